#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <opgate/passes/detail/dilated_convolution.hpp>
#include <opgate/passes/pass.hpp>

namespace opgate::detail {

inline bool only_moves_unit_axes(const OpView& op) {
  const auto squeezed = [](const Shape& shape) {
    Dims sizes;
    for (const std::int64_t size : shape) {
      if (size != 1) sizes.push_back(size);
    }
    return sizes;
  };
  return ops::reshapes.contains(op.type) && squeezed(op.input().shape) == squeezed(op.output().shape);
}

inline TensorId first_of(std::span<const TensorId> ids) { return ids.empty() ? no_tensor : ids.front(); }

/// Two nodes are in a chain if the first output of one is the first input of the other, and nothing else reads it.
inline std::optional<NodeId> previous_in_chain(GraphEditor& editor, NodeId node) {
  const TensorId link = first_of(editor.node(node).inputs);
  if (editor.readers(link).size() != 1 || editor.writers(link).empty()) return std::nullopt;
  const NodeId writer = editor.writers(link).front();
  return first_of(editor.node(writer).outputs) == link ? std::optional{writer} : std::nullopt;
}

inline std::optional<NodeId> next_in_chain(GraphEditor& editor, NodeId node) {
  const std::span<const NodeId> readers = editor.readers(first_of(editor.node(node).outputs));
  if (readers.size() != 1 || previous_in_chain(editor, readers.front()) != node) return std::nullopt;
  return readers.front();
}

/// Steps from a convolution to a node of the wanted type, and adds the nodes on the way to `passed`. Around a 1-D
/// convolution there are reshapes, which add and remove an axis of size 1.
inline bool reach(GraphEditor& editor, NodeId from, std::optional<NodeId> (*step)(GraphEditor&, NodeId), OpType wanted,
                  std::vector<NodeId>& passed) {
  std::optional<NodeId> node = step(editor, from);
  if (node && only_moves_unit_axes(editor.node(*node).op)) {
    passed.push_back(*node);
    node = step(editor, *node);
  }
  if (!node || editor.node(*node).op.type != wanted) return false;
  passed.push_back(*node);
  return true;
}

inline void merge_dilation_around(GraphEditor& editor, NodeId convolution, const Placer& placer) {
  std::vector<NodeId> around;
  if (!reach(editor, convolution, previous_in_chain, OpType::space_to_batch_nd, around)) return;
  const Node split = editor.node(around.back());
  if (!reach(editor, convolution, next_in_chain, OpType::batch_to_space_nd, around)) return;
  const Node join = editor.node(around.back());

  const auto may_rewrite = [&](NodeId node) { return placer.may_rewrite(editor, node); };
  if (!split.op.input(1).values.known() || !may_rewrite(convolution) || !std::ranges::all_of(around, may_rewrite))
    return;
  const OpView dilated = DilatedConvolution{split.op, editor.node(convolution).op, join.op}.view(editor.arena());
  if (!placer.target.graph.merges_dilation_on_cpu && !check_limits(placer.target, dilated)) return;

  for (const NodeId node : around) editor.merge(convolution, node);
  editor.set_input(convolution, 0, first_of(split.inputs));
  editor.set_output(convolution, 0, first_of(join.outputs));
  editor.set_operator(convolution, dilated);
}

}  // namespace opgate::detail

namespace opgate::passes {

/// Makes one dilated convolution of SPACE_TO_BATCH_ND, a convolution and BATCH_TO_SPACE_ND, which is how TensorFlow
/// spells a dilation, if the target runs it. As in Vela, a fused activation defeats this.
inline void merge_dilation(GraphEditor& editor, const Placer& placer) {
  if (editor.find({OpType::space_to_batch_nd}).empty()) return;
  for (const NodeId id : editor.find({ops::conv_2d, ops::depthwise_conv_2d})) {
    if (editor.node(id).op.activation == Activation::none) detail::merge_dilation_around(editor, id, placer);
  }
}

}  // namespace opgate::passes
