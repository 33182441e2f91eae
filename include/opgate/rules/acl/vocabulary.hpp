#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <opgate/view/op_view.hpp>

/// How Compute Library sees an operator: its types, its idea of rank, and its activations.
namespace opgate::rules::acl {

/// The library's data types, which say how an element is stored and also how it is quantised.
// clang-format off
enum class Element : std::uint8_t {
  unknown, u8, s8, u16, s16, u32, s32, u64, s64, f16, bfloat16, f32, f64,
  qasymm8, qasymm8_signed, qasymm16, qsymm8, qsymm8_per_channel, qsymm16, qs8, qs16,
};
// clang-format on

using Elements = EnumSet<Element, 64>;
using Functions = EnumSet<ActivationFunction, 64>;

/// The library's spelling, such as "QASYMM8".
constexpr const char* label(Element type) {
  // clang-format off
  constexpr std::array labels{
    "UNKNOWN", "U8", "S8", "U16", "S16", "U32", "S32", "U64", "S64", "F16", "BFLOAT16", "F32", "F64",
    "QASYMM8", "QASYMM8_SIGNED", "QASYMM16", "QSYMM8", "QSYMM8_PER_CHANNEL", "QSYMM16", "QS8", "QS16"};
  // clang-format on
  return labels[std::min(static_cast<std::size_t>(type), labels.size()) % labels.size()];
}

constexpr const char* label(ActivationFunction function) {
  // clang-format off
  constexpr std::array labels{
    "NONE", "RELU", "BOUNDED_RELU", "LU_BOUNDED_RELU", "LEAKY_RELU", "LOGISTIC", "TANH", "HARD_SWISH", "GELU",
    "SOFT_RELU", "ELU", "ABS", "SQUARE", "SQRT", "LINEAR", "IDENTITY", "SWISH"};
  // clang-format on
  return labels[std::min(static_cast<std::size_t>(function), labels.size()) % labels.size()];
}

constexpr const char* label(ConvMethod method) {
  constexpr std::array labels{"AUTOMATIC", "GEMM", "GEMM_CONV2D", "WINOGRAD", "DIRECT"};
  return labels[std::min(static_cast<std::size_t>(method), labels.size()) % labels.size()];
}

namespace elements {

using enum Element;

inline constexpr Elements fp{f16, f32};
inline constexpr Elements q8{qasymm8, qasymm8_signed};
inline constexpr Elements asymmetric = q8 | Elements{qasymm16};
inline constexpr Elements quantized = asymmetric | Elements{qsymm8, qsymm8_per_channel, qsymm16};
inline constexpr Elements fixed_point{qs8, qs16};
inline constexpr Elements known = fp | quantized | Elements{u8, s8, u16, s16, u32, s32, u64, s64, bfloat16, f64};

}  // namespace elements
}  // namespace opgate::rules::acl

namespace opgate::detail::acl {

using rules::acl::Element;

/// The most dimensions that the library's descriptors hold.
inline constexpr int max_dimensions = 6;

/// The library records no axis for per-channel scales. This stands for none, and so marks them even
/// where there is only one.
inline constexpr int unnamed_axis = -1;

constexpr Element int8_element(const TensorView& tensor) {
  const Quantization& quantization = tensor.quantization;
  if (!quantization.present()) return Element::s8;
  if (quantization.per_axis() || quantization.axis() == unnamed_axis) return Element::qsymm8_per_channel;
  return tensor.symmetric ? Element::qsymm8 : Element::qasymm8_signed;
}

/// Like the other large helpers it is kept out of line, so that each rule does not get a copy.
[[gnu::noinline]] constexpr Element element(const TensorView& tensor) {
  const bool quantized = tensor.quantization.present();
  switch (tensor.type) {
    case DataType::float32: return Element::f32;
    case DataType::float16: return Element::f16;
    case DataType::bfloat16: return Element::bfloat16;
    case DataType::float64: return Element::f64;
    case DataType::boolean: return Element::u8;
    case DataType::int8: return int8_element(tensor);
    case DataType::uint8: return quantized ? Element::qasymm8 : Element::u8;
    case DataType::int16: return quantized ? Element::qsymm16 : Element::s16;
    case DataType::uint16: return quantized ? Element::qasymm16 : Element::u16;
    case DataType::int32: return Element::s32;
    case DataType::uint32: return Element::u32;
    case DataType::int64: return Element::s64;
    case DataType::uint64: return Element::u64;
    case DataType::qs8: return Element::qs8;
    case DataType::qs16: return Element::qs16;
    default: return Element::unknown;
  }
}

constexpr bool is(const TensorView& tensor, const rules::acl::Elements& types) {
  return types.contains(element(tensor));
}
constexpr const char* type_name(const TensorView& tensor) { return rules::acl::label(element(tensor)); }

/// The library's rank, in which outer axes of size 1 do not count.
[[gnu::noinline]] constexpr int dimensions(const Shape& shape) {
  int count = shape.rank();
  while (count > 1 && shape.from_end(count - 1) == 1) --count;
  return count;
}

/// The library's number for an axis: 0 is the innermost. It is negative for an axis past that one.
constexpr std::int64_t dimension_of(std::int64_t axis, int rank) { return axis < 0 ? -1 - axis : rank - 1 - axis; }

/// Equal but for outer axes of size 1.
[[gnu::noinline]] constexpr bool same_shape(const Shape& a, const Shape& b) {
  for (int d = 0; d < std::max(a.rank(), b.rank()); ++d) {
    if (a.from_end(d) != b.from_end(d)) return false;
  }
  return true;
}

inline constexpr OpSet selects{OpType::select, OpType::select_v2};
inline constexpr OpSet splits{OpType::split, OpType::split_v};
inline constexpr OpSet dividers = splits | OpSet{OpType::unpack};
inline constexpr OpSet joins{OpType::concatenation, OpType::pack};
inline constexpr OpSet batch_shuffles{OpType::space_to_batch_nd, OpType::batch_to_space_nd};
/// The functions that read no tensor.
inline constexpr OpSet sources{OpType::fill, OpType::range};
/// The functions of two tensors that hold data of one kind.
inline constexpr OpSet pairs =
    ops::binary_arithmetic | ops::comparisons |
    OpSet{OpType::prelu,        OpType::logical_and,     OpType::logical_or,     OpType::bitwise_xor,
          OpType::batch_matmul, OpType::matrix_multiply, OpType::weights_reshape};
/// The functions of data, weights and perhaps a bias.
inline constexpr OpSet biased = ops::weighted | OpSet{OpType::conv_3d, OpType::gemm, OpType::gemm_lowp};

/// The inputs from `first` up to `last`.
struct InputRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// The inputs that the library takes as tensors. The rest, such as axes, are options to it.
constexpr InputRange tensor_inputs(const OpView& op) {
  constexpr OpSet tensors_only = joins | selects | biased | OpSet{OpType::rnn, OpType::lstm, OpType::custom};
  if (sources.contains(op.type)) return {};
  const std::size_t first = op.type == OpType::transpose_conv || op.type == OpType::split ? 1 : 0;
  if (tensors_only.contains(op.type)) return {first, op.inputs.size()};
  return {first,
          first + (pairs.contains(op.type) || op.type == OpType::gather || op.type == OpType::reverse_v2 ? 2 : 1)};
}

/// The operand whose type chooses the kernel.
constexpr Operand data_operand(const OpView& op) {
  if (sources.contains(op.type)) return Operand::output();
  return selects.contains(op.type) ? Operand::input(1) : op.data_operand();
}
constexpr const TensorView& data(const OpView& op) { return op[data_operand(op)]; }

/// The function that the operator is, or applies to its result; `none` if the library has no such.
constexpr ActivationFunction function_of(const OpView& op) {
  using Function = ActivationFunction;
  if (op.library.activation != Function::none) return op.library.activation;
  if (op.type == OpType::relu || op.activation == Activation::relu) return Function::relu;
  if (op.type == OpType::tanh || op.activation == Activation::tanh) return Function::tanh;
  if (ops::relus.contains(op.type) || op.activation == Activation::relu6 || op.activation == Activation::relu_n1_to_1) {
    return Function::lu_bounded_relu;
  }
  switch (op.type) {
    case OpType::leaky_relu: return Function::leaky_relu;
    case OpType::logistic: return Function::logistic;
    case OpType::hard_swish: return Function::hard_swish;
    case OpType::gelu: return Function::gelu;
    case OpType::elu: return Function::elu;
    case OpType::square: return Function::square;
    case OpType::sqrt: return Function::sqrt;
    default: return Function::none;
  }
}

/// Text that is put together at compile time, for a limit that is neither a number nor a TypeSet.
class Text {
 public:
  constexpr Text& operator<<(const char* words) {
    for (; *words != '\0'; ++words) characters_[size_++] = *words;
    return *this;
  }
  constexpr Text& operator<<(std::int64_t number) {
    if (number < 0) return *this << "-" << -number;
    if (number >= 10) *this << number / 10;
    characters_[size_++] = static_cast<char>('0' + number % 10);
    return *this;
  }
  /// "A, B or C"
  template <class Member>
  constexpr Text& operator<<(const EnumSet<Member, 64>& set) {
    std::size_t left = set.size();
    for (const Member member : set) {
      *this << rules::acl::label(member);
      if (--left > 0) *this << (left > 1 ? ", " : " or ");
    }
    return *this;
  }
  constexpr const char* c_str() const { return characters_.data(); }

 private:
  std::array<char, 512> characters_{};
  std::size_t size_ = 0;
};

template <auto Set>
inline constexpr Text spelt = Text{} << Set;

}  // namespace opgate::detail::acl

namespace opgate::rules::acl {
namespace lib = opgate::detail::acl;
}  // namespace opgate::rules::acl
