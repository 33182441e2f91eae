#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/view/arithmetic.hpp>
#include <opgate/view/data_type.hpp>
#include <opgate/view/kernel.hpp>
#include <opgate/view/shape.hpp>

/// A model as Ethos-U55/U65 primitives. docs/program-format.md gives the arithmetic of every field.
namespace opgate {

enum class PrimitiveType : std::uint8_t {
  // clang-format off
  conv, depthwise, max_pool, average_pool, reduce_sum, abs, lrelu, clz, add, sub, mul, min, max, shl, shr,
  // clang-format on
};

enum class Rounding : std::uint8_t {
  natural,  ///< To the nearest; ties go up.
  twice,    ///< As TFLite's 32-bit rescale, which rounds at bit 31 and again at the shift.
};

/// What a primitive does last with each result.
enum class OutputFunction : std::uint8_t { clamp, table, tanh, sigmoid };

/// multiplier / 2^shift
struct Scale {
  static constexpr int max_shift = 63;

  std::uint32_t multiplier = 1;
  int shift = 0;

  friend constexpr bool operator==(const Scale&, const Scale&) = default;
};

/// Stands for Program::constants where a buffer is named.
inline constexpr std::int32_t constant_buffer = -1;

/// Element (y, x, c) is at byte `offset + y * row_stride + x * column_stride + c * element size`.
struct FeatureMap {
  std::int32_t buffer = 0;
  std::int64_t offset = 0;
  DataType type = DataType::none;
  std::int32_t zero_point = 0;
  std::int32_t height = 1;
  std::int32_t width = 1;
  std::int32_t depth = 1;
  std::int64_t row_stride = 0;
  std::int64_t column_stride = 0;
};

/// The constants of a conv or a depthwise. The last four members are offsets into Program::constants.
struct Weights {
  DataType type = DataType::none;
  std::int32_t zero_point = 0;
  std::int64_t values = 0;       ///< conv: [output depth, h, w, input depth]. depthwise: [h, w, depth].
  std::int64_t biases = 0;       ///< An int64 for each output channel.
  std::int64_t multipliers = 0;  ///< A uint32 for each.
  std::int64_t shifts = 0;       ///< A uint8 for each.
};

/// Brings one input of an add or a sub to the scale of the other.
struct InputScale {
  int input = 0;  ///< 0 for Primitive::input, 1 for Primitive::input2.
  Scale scale{};
};

struct Primitive {
  static constexpr Range widest_clamp{-32768, 32767};

  PrimitiveType type = PrimitiveType::average_pool;
  std::size_t source = 0;  ///< The operator that it comes from: a position in its subgraph.
  FeatureMap input{};
  FeatureMap input2{};    ///< Of a binary primitive. An axis of size 1 is broadcast.
  bool reversed = false;  ///< input2 is the left operand.
  FeatureMap output{};
  Kernel kernel{};  ///< Of a primitive with a window. Its padding is in `border`.
  Weights weights{};
  std::optional<InputScale> input_scale{};
  Scale scale{};
  Rounding rounding = Rounding::natural;
  OutputFunction function = OutputFunction::clamp;
  Range clamp = widest_clamp;
  std::int64_t table = 0;  ///< An offset into Program::constants.
};

/// A dense tensor that goes into or out of a model or a segment.
struct Port {
  std::string name{};
  std::int32_t tensor = 0;  ///< Its position in the subgraph.
  DataType type = DataType::none;
  std::vector<std::int32_t> shape{};
  double scale = 0;  ///< 0 unless it has exactly one.
  std::int64_t zero_point = 0;
  std::int32_t buffer = 0;  ///< For a port of a segment, the buffer that holds it.

  std::int64_t byte_size() const { return saturating_mul(Shape{shape}.elements(), bit_width(type) / 8); }
};

/// An operator of the model, as a label.
struct SourceOperator {
  std::size_t subgraph = 0;
  std::size_t index = 0;
  std::string type{};
  std::string name{};
};

/// What the NPU runs in one go.
struct ProgramSegment {
  std::size_t subgraph = 0;
  std::vector<SourceOperator> operators{};
  std::vector<Port> inputs{};
  std::vector<Port> outputs{};
  std::vector<Port> variables{};        ///< Kept between runs. Each starts at its zero point.
  std::vector<std::int64_t> buffers{};  ///< Sizes in bytes. Where they lie is left to a code generator.
  std::vector<Primitive> primitives{};
};

/// An operator that the host runs, after the segments before `before_segment` and ahead of the rest.
struct CpuOperator {
  SourceOperator source{};
  std::size_t before_segment = 0;
};

struct Program {
  std::string target{};
  std::string release{};
  std::vector<Port> inputs{};  ///< Of the model's first subgraph, in its order.
  std::vector<Port> outputs{};
  std::vector<ProgramSegment> segments{};
  std::vector<CpuOperator> cpu_operators{};
  std::vector<std::byte> constants{};
};

namespace detail {

/// Far above what real models need. docs/lowering.md states the same figures.
namespace program_limits {

inline constexpr std::int64_t primitives = 250'000;
inline constexpr std::int64_t buffer_bytes = std::int64_t{1} << 30;
inline constexpr std::int64_t constant_bytes = std::int64_t{1} << 30;
/// Checking a primitive reads its weights, and any number of primitives may share them.
inline constexpr std::int64_t weight_bytes = std::int64_t{1} << 32;
inline constexpr std::int64_t port_name_bytes = std::int64_t{1} << 26;
inline constexpr std::int64_t evaluator_bytes = std::int64_t{1} << 31;
inline constexpr std::int64_t evaluator_steps = std::int64_t{1} << 37;

}  // namespace program_limits

inline constexpr std::array<std::string_view, 15> primitive_names{
    "conv", "depthwise", "max_pool", "average_pool", "reduce_sum", "abs", "lrelu", "clz",
    "add",  "sub",       "mul",      "min",          "max",        "shl", "shr"};
inline constexpr std::array<std::string_view, 2> rounding_names{"natural", "double"};
inline constexpr std::array<std::string_view, 4> function_names{"clamp", "table", "tanh", "sigmoid"};

constexpr bool has_weights(PrimitiveType type) { return type <= PrimitiveType::depthwise; }
constexpr bool has_window(PrimitiveType type) { return type <= PrimitiveType::average_pool; }
constexpr bool is_binary(PrimitiveType type) { return type >= PrimitiveType::add; }

}  // namespace detail

constexpr std::string_view name(PrimitiveType type) { return detail::primitive_names[static_cast<std::size_t>(type)]; }
constexpr std::string_view name(Rounding mode) { return detail::rounding_names[static_cast<std::size_t>(mode)]; }
constexpr std::string_view name(OutputFunction last) { return detail::function_names[static_cast<std::size_t>(last)]; }

}  // namespace opgate
