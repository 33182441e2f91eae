#pragma once

#include <cstddef>

#include <opgate/passes/pass.hpp>
#include <opgate/shape/infer.hpp>

namespace opgate::detail {

inline bool differs_only_where_dynamic(const TensorView& tensor, const Dims& inferred) {
  bool fits = inferred.rank() == tensor.rank();
  for (int axis = 0; fits && axis < tensor.rank(); ++axis) {
    fits = tensor.is_dynamic(axis) || tensor.shape[axis] == inferred[axis];
  }
  return fits;
}

}  // namespace opgate::detail

namespace opgate::passes {

/// Gives each dynamic size the value that follows from the sizes stored for the inputs. A file stores 1 for it, which
/// is right for the batch of the model's input, but not, say, for the batch that SPACE_TO_BATCH_ND makes of that.
inline void settle_dynamic_sizes(GraphEditor& editor, const Placer& /*placer*/ = {}) {
  for (NodeId id = 0; id < editor.node_count(); ++id) {
    const Node node = editor.node(id);
    if (!editor.present(id) || detail::is_converted(node)) continue;
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
      const TensorView output = editor.tensor(node.outputs[i]).view;
      if (output.dynamic_axes == 0) continue;
      const Inferred inferred = infer_shape(node.op, i);
      if (!inferred.known() || !detail::differs_only_where_dynamic(output, inferred.dims)) break;
      if (inferred.dims != output.shape) editor.set_shape(node.outputs[i], inferred.dims.shape());
    }
  }
}

}  // namespace opgate::passes
