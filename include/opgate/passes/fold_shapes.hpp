#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <opgate/passes/pass.hpp>

namespace opgate::detail {

/// The contents of a SHAPE's output, from the shape that is stored for its input.
inline Values shape_values(const OpView& shape, Arena& arena) {
  const std::span<const std::int32_t> sizes = shape.input().shape.stored();
  if (shape.output().type != DataType::int64) return Values{std::as_bytes(sizes)};
  const std::span<std::int64_t> wide = arena.allocate<std::int64_t>(sizes.size());
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) wide[axis] = sizes[axis];
  return Values{std::as_bytes(wide)};
}

/// Gives a node the folded values of its shape operands.
inline void read_folded(GraphEditor& editor, NodeId id, std::span<const Values> folded) {
  const Node node = editor.node(id);
  std::vector<TensorView> inputs;
  for (std::size_t i = 1; i < node.inputs.size(); ++i) {
    if (node.inputs[i] == no_tensor || !folded[static_cast<std::size_t>(node.inputs[i])].constant()) continue;
    if (inputs.empty()) inputs.assign(node.op.inputs.begin(), node.op.inputs.end());
    inputs[i].values = folded[static_cast<std::size_t>(node.inputs[i])];
    inputs[i].provisional = true;  // The real sizes may be others.
  }
  if (inputs.empty()) return;
  OpView op = node.op;
  op.inputs = inputs;
  editor.set_operator(id, op);
}

}  // namespace opgate::detail

namespace opgate::passes {

/// Makes a constant of each SHAPE that the target accepts, which then no longer keeps its input alive.
inline void fold_shapes(GraphEditor& editor, const Placer& placer) {
  std::vector<Values> folded;
  for (const NodeId id : editor.find({OpType::shape})) {
    const Node shape = editor.node(id);
    if (!placer.runs(editor, id) || shape.inputs.empty() || shape.outputs.empty() || shape.outputs[0] == no_tensor)
      continue;
    folded.resize(editor.tensor_count());
    folded[static_cast<std::size_t>(shape.outputs[0])] = detail::shape_values(shape.op, editor.arena());
    editor.detach_input(id, 0);
  }
  if (folded.empty()) return;
  // Only these are examined for constants after the folding; the rest have been refused by then.
  for (const NodeId id : editor.find(ops::resizes | OpSet{ops::reshape, ops::slice})) {
    if (placer.may_rewrite(editor, id)) detail::read_folded(editor, id, folded);
  }
}

}  // namespace opgate::passes
