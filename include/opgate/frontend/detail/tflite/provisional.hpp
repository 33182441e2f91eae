#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <opgate/graph/graph.hpp>
#include <opgate/rules/semantic/shapes.hpp>

namespace opgate::detail::tflite {

/// Whether the shape stored for an output is the one that TFLite will compute from the inputs' stored shapes.
inline bool confirms(const OpView& op, std::size_t index) {
  const TensorView& output = op.output(index);
  if (keeps_only_elements(op)) return output.rank() > 0 && output.elements() == op.input().elements();
  if (index > 0 && !has_many_outputs(op.type)) return false;
  const Inferred inferred = infer_shape(op, index);
  return inferred.known() && inferred.dims == output.shape;
}

/// TFLite computes every operator's output shape as it loads a model, so the stored ones may be missing
/// or stale. This marks those that cannot be confirmed from the model's inputs and constants.
inline void mark_provisional_shapes(opgate::Subgraph& subgraph, bool is_main) {
  const auto view_of = [&subgraph](TensorId id) -> TensorView& {
    return subgraph.tensors[static_cast<std::size_t>(id)].view;
  };
  const auto gather = [&subgraph](std::span<const TensorId> ids, std::vector<TensorView>& views) {
    views.clear();
    for (const TensorId id : ids) views.push_back(subgraph.tensor(id).view);
    return std::span<const TensorView>{views};
  };

  // A body's input with no shape takes its caller's.
  for (const TensorId id : subgraph.inputs) view_of(id).provisional = !is_main && view_of(id).rank() == 0;

  std::vector<TensorView> inputs;
  std::vector<TensorView> outputs;
  for (const Node& node : subgraph.nodes) {
    OpView op = node.op;
    op.inputs = gather(node.inputs, inputs);
    op.outputs = gather(node.outputs, outputs);
    bool doubtful = false;
    for (const TensorView& input : inputs) doubtful = doubtful || input.provisional;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      // Once one output is in doubt so are the rest, which also keeps the work linear.
      doubtful = doubtful || !confirms(op, i);
      if (node.outputs[i] != no_tensor) view_of(node.outputs[i]).provisional = doubtful;
    }
  }
}

}  // namespace opgate::detail::tflite
