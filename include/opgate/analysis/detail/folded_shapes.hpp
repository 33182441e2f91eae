#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <opgate/core/check.hpp>
#include <opgate/graph/detail/arena.hpp>
#include <opgate/graph/graph.hpp>

namespace opgate::detail {

/// The contents of a SHAPE's output, from the shape that is stored for its input.
inline Values shape_values(const OpView& shape, Arena& arena) {
  const std::span<const std::int32_t> sizes = shape.input().shape.stored();
  if (shape.output().type != DataType::int64) return Values{std::as_bytes(sizes)};
  const std::span<std::int64_t> wide = arena.allocate<std::int64_t>(sizes.size());
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) wide[axis] = sizes[axis];
  return Values{std::as_bytes(wide)};
}

/// Gives a node the folded values of its shape operands. Only these operators are examined for
/// constants after the folding; the rest have been refused by then.
inline void read_folded(Node& node, std::span<const Values> folded, Arena& arena) {
  if (!(ops::resizes | OpSet{ops::reshape, ops::slice}).contains(node.op.type)) return;
  const std::span<TensorView> views = arena.allocate<TensorView>(node.inputs.size());
  for (std::size_t i = 0; i < views.size(); ++i) {
    views[i] = node.op.inputs[i];
    if (i == 0 || node.inputs[i] == no_tensor) continue;
    if (const Values& values = folded[static_cast<std::size_t>(node.inputs[i])]; values.constant()) {
      views[i].values = values;
      views[i].provisional = true;  // The real sizes may be others, so these make nothing malformed.
    }
  }
  node.op.inputs = views;
}

/// The subgraph as a compiler sees it once each SHAPE that it accepts is a constant, which no longer
/// keeps its input alive. The nodes keep their positions. The result points into `arena`.
inline Subgraph fold_shapes(Subgraph subgraph, const Target& target, Arena& arena) {
  std::vector<Values> folded(subgraph.tensors.size());
  for (Node& node : subgraph.nodes) {
    read_folded(node, folded, arena);
    if (node.op.type != OpType::shape || !check(target, node.op).valid || node.outputs[0] == no_tensor) continue;
    folded[static_cast<std::size_t>(node.outputs[0])] = shape_values(node.op, arena);
    node.inputs = {};
  }
  return subgraph;
}

}  // namespace opgate::detail
