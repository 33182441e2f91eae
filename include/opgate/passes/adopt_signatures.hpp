#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <opgate/passes/pass.hpp>

namespace opgate::detail {

/// The views again, with each size that a stale shape_signature fixes in place of the stored one.
inline std::vector<TensorView> as_signed(GraphEditor& editor, std::span<const TensorId> ids,
                                         std::span<const TensorView> stored) {
  const std::vector<Shape>& stale = editor.source().stale_signatures;
  std::vector<TensorView> views(stored.begin(), stored.end());
  for (std::size_t i = 0; i < views.size(); ++i) {
    if (!views[i].stale_signature || static_cast<std::size_t>(ids[i]) >= stale.size()) continue;
    const Shape& signature = stale[ids[i]];
    if (signature.rank() != views[i].rank()) continue;
    std::vector<std::int32_t> sizes(static_cast<std::size_t>(signature.rank()));
    for (int axis = 0; axis < signature.rank(); ++axis)
      sizes[axis] = static_cast<std::int32_t>(signature[axis] < 0 ? views[i].shape[axis] : signature[axis]);
    views[i].shape = editor.arena().copy(std::span<const std::int32_t>{sizes});
  }
  return views;
}

}  // namespace opgate::detail

namespace opgate::passes {

/// Operators are placed by their tensors' shape_signature, where that contradicts the shape.
inline void adopt_signatures(GraphEditor& editor, const Placer& placer) {
  const auto has_stale = [](std::span<const TensorView> views) {
    return std::ranges::any_of(views, &TensorView::stale_signature);
  };
  if (editor.source().stale_signatures.empty()) return;
  for (NodeId id = 0; id < editor.node_count(); ++id) {
    Node node = editor.node(id);
    if (!(has_stale(node.op.inputs) || has_stale(node.op.outputs)) || !placer.may_rewrite(editor, id)) continue;
    const std::vector<TensorView> inputs = detail::as_signed(editor, node.inputs, node.op.inputs);
    const std::vector<TensorView> outputs = detail::as_signed(editor, node.outputs, node.op.outputs);
    node.op.inputs = inputs;
    node.op.outputs = outputs;
    editor.set_operator(id, node.op);
  }
}

}  // namespace opgate::passes
