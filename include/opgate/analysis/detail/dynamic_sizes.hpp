#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include <opgate/graph/detail/arena.hpp>
#include <opgate/graph/graph.hpp>
#include <opgate/shape/infer.hpp>

/// A file stores 1 for a dynamic size, whatever it comes to. That is right for the batch of the model's
/// input, but not, say, for the batch that SPACE_TO_BATCH_ND makes of it.
namespace opgate::detail {

inline bool differs_only_where_dynamic(const TensorView& tensor, const Dims& inferred) {
  bool fits = inferred.rank() == tensor.rank();
  for (int axis = 0; fits && axis < tensor.rank(); ++axis) {
    fits = tensor.is_dynamic(axis) || tensor.shape[axis] == inferred[axis];
  }
  return fits;
}

/// The subgraph with each dynamic size as it follows from the sizes stored for the inputs, or nothing if
/// it has none. The result points into `arena`.
inline std::optional<Subgraph> settle_dynamic_sizes(const Subgraph& stored, Arena& arena) {
  const auto is_dynamic = [](const GraphTensor& tensor) { return tensor.view.dynamic_axes != 0; };
  if (std::ranges::none_of(stored.tensors, is_dynamic)) return std::nullopt;

  Subgraph subgraph = stored;
  for (Node& node : subgraph.nodes) {
    if (is_converted(node)) continue;  // Its operands are not its tensors.
    node.op.inputs = views_of(subgraph, node.inputs, arena);
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
      if (!is_dynamic(subgraph.tensor(node.outputs[i]))) continue;
      TensorView& output = subgraph.tensors[static_cast<std::size_t>(node.outputs[i])].view;
      const Inferred inferred = infer_shape(node.op, i);
      if (!inferred.known() || !differs_only_where_dynamic(output, inferred.dims)) break;
      output.shape = arena.copy(inferred.dims.shape().stored());
    }
    node.op.outputs = views_of(subgraph, node.outputs, arena);
  }
  return subgraph;
}

}  // namespace opgate::detail
