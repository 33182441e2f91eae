#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <opgate/analysis/detail/causes/structure.hpp>
#include <opgate/graph/operator.hpp>

/// An operator as it would be once a cause was fixed. A rule that it then keeps was broken by that cause.
namespace opgate::detail::causes {

template <class Change>
HeldOpView with_operands(const OpView& op, Change change) {
  std::vector<TensorView> inputs{op.inputs.begin(), op.inputs.end()};
  std::vector<TensorView> outputs{op.outputs.begin(), op.outputs.end()};
  for (std::size_t i = 0; i < inputs.size(); ++i) change(Operand::input(i), inputs[i]);
  for (std::size_t i = 0; i < outputs.size(); ++i) change(Operand::output(i), outputs[i]);
  return {op, std::move(inputs), std::move(outputs), {op.intermediates.begin(), op.intermediates.end()}};
}

inline TensorId input_id(const Node& node, Operand operand) {
  return operand.role == Operand::Role::input && operand.index < node.inputs.size() ? node.inputs[operand.index]
                                                                                    : no_tensor;
}

inline HeldOpView with_fixed_shapes(const Node& node, const Structure& structure) {
  return with_operands(node.op, [&](Operand operand, TensorView& tensor) {
    tensor.dynamic_axes = 0;
    if (structure.from_shapes(input_id(node, operand))) tensor.values = Values::unknown();
  });
}

inline HeldOpView with_narrow_integers(const OpView& op) {
  return with_operands(op, [](Operand /*operand*/, TensorView& tensor) {
    if (is_plain_integer(tensor)) tensor.type = DataType::int8;
  });
}

inline HeldOpView with_integers(const Node& node, const Structure& structure) {
  return with_operands(node.op, [&](Operand operand, TensorView& tensor) {
    if (!is_real(tensor)) return;
    const bool bias = ops::weighted.contains(node.op.type) && operand == node.op.bias_operand();
    tensor.type = bias ? DataType::int32 : DataType::int8;
    tensor.quantization = Quantization::unknown();
    if (tensor.constant() || structure.widened_constant(input_id(node, operand))) tensor.values = Values::unknown();
  });
}

}  // namespace opgate::detail::causes
