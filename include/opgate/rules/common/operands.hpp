#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>

/// Which of an operator's tensors play which part. A feature map is a data input or an output;
/// weights, biases and parameters (axes, shapes, paddings) are not.
namespace opgate::rules {

/// An operand, or none. It fits one register, where std::optional would go through memory and take
/// longer than the search.
class Found {
 public:
  constexpr Found() = default;
  constexpr Found(Operand operand) : code_(std::int64_t{operand.index} * roles + static_cast<int>(operand.role)) {}

  constexpr explicit operator bool() const { return code_ >= 0; }
  constexpr Operand operator*() const {
    return {static_cast<Operand::Role>(code_ % roles), static_cast<std::uint32_t>(code_ / roles)};
  }

 private:
  static constexpr int roles = 4;
  std::int64_t code_ = -1;
};

namespace detail {

/// The operators whose other inputs are all weights, biases or parameters.
inline constexpr OpSet one_data_input = ops::weighted | ops::resizes | ops::reshapes | ops::pads | ops::reductions |
                                        OpSet{ops::arg_max,
                                              ops::arg_min,
                                              ops::prelu,
                                              ops::reverse_v2,
                                              ops::slice,
                                              ops::split,
                                              ops::strided_slice,
                                              ops::tile,
                                              ops::split_v,
                                              ops::transpose,
                                              ops::unidirectional_sequence_lstm};

/// The inputs [first, last).
struct InputSpan {
  std::size_t first = 0;
  std::size_t last = 0;
};

constexpr InputSpan data_inputs(const OpView& op) {
  if (one_data_input.contains(op.type)) return {op.data_operand().index, op.data_operand().index + std::size_t{1}};
  switch (op.type) {
    case OpType::scatter_nd: return {0, 2};
    case OpType::read_variable: return {0, 0};
    case OpType::assign_variable: return {1, 2};
    default: return {0, op.inputs.size()};
  }
}

template <class Predicate>
constexpr Found find_in(std::span<const TensorView> tensors, InputSpan span, Operand::Role role, Predicate matches) {
  for (std::size_t i = span.first; i < span.last && i < tensors.size(); ++i) {
    if (tensors[i].present() && matches(tensors[i])) return Operand{role, static_cast<std::uint32_t>(i)};
  }
  return {};
}

}  // namespace detail

// Each of these gives the first tensor of its kind for which `matches(tensor)` holds.

template <class Predicate>
constexpr Found find_data_input(const OpView& op, Predicate matches) {
  return detail::find_in(op.inputs, detail::data_inputs(op), Operand::Role::input, matches);
}

template <class Predicate>
constexpr Found find_input(const OpView& op, Predicate matches) {
  return detail::find_in(op.inputs, {0, op.inputs.size()}, Operand::Role::input, matches);
}

template <class Predicate>
constexpr Found find_output(const OpView& op, Predicate matches) {
  return detail::find_in(op.outputs, {0, op.outputs.size()}, Operand::Role::output, matches);
}

template <class Predicate>
constexpr Found find_feature_map(const OpView& op, Predicate matches) {
  const auto input = find_data_input(op, matches);
  return input ? input : find_output(op, matches);
}

template <class Predicate>
constexpr Found find_tensor(const OpView& op, Predicate matches) {
  const auto input = find_input(op, matches);
  return input ? input : find_output(op, matches);
}

/// The first input that is not a feature map and for which `matches(tensor)` holds.
template <class Predicate>
constexpr Found find_parameter(const OpView& op, Predicate matches) {
  const detail::InputSpan data = detail::data_inputs(op);
  const auto before = detail::find_in(op.inputs, {0, data.first}, Operand::Role::input, matches);
  return before ? before : detail::find_in(op.inputs, {data.last, op.inputs.size()}, Operand::Role::input, matches);
}

constexpr bool is_run_time(const TensorView& tensor) { return tensor.present() && !tensor.constant(); }

struct ConstantParameters {
  static constexpr std::string_view
      id = "parameter.constant",
      doc = "Axes, bounds, paddings, permutations and other parameters must be constant.",
      why = "The NPU's program is fixed at compile time, and parameters decide which elements it reads and writes.",
      remedy = "Export the model with fixed input shapes, so that the converter folds the parameter to a constant.";
  constexpr Result operator()(const OpView& op) const {
    if (const auto computed = find_parameter(op, is_run_time)) return fail("{} is computed at run time", *computed);
    return pass();
  }
};

struct ParameterTypes {
  static constexpr std::string_view id = "parameter.type", doc = "The axis or the paddings must be {types}.",
                                    why = "The compiler takes them in no other type.",
                                    remedy = "Give the parameter as {types} before converting the model.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const DataType type = op.input(1).type;
    return types.contains(type) ? pass() : fail("{} is {}", Operand::input(1), type);
  }
};

}  // namespace opgate::rules
