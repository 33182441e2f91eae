#pragma once

#include <span>

#include <opgate/passes/pass.hpp>

namespace opgate::passes {

/// Merges into each TOSA convolution or MATMUL the RESCALE that alone reads it, and then the CLAMP that alone reads
/// that, if the target runs them. Together they are one layer of the network, and one operation of an NPU.
inline void fuse_rescale(GraphEditor& editor, const Placer& placer) {
  using enum OpType;
  const auto fuse = [&](NodeId layer, OpType type) {
    const TensorId result = editor.node(layer).outputs[0];
    const std::span<const NodeId> readers = editor.readers(result);
    if (readers.size() != 1 || editor.tensor(result).view.graph_output) return false;
    const NodeId next = readers[0];
    if (editor.node(next).op.type != type || !placer.runs(editor, next) || editor.node(next).inputs[0] != result)
      return false;
    editor.set_output(layer, 0, editor.node(next).outputs[0]);
    editor.merge(layer, next);
    return true;
  };
  for (const NodeId layer :
       editor.find({tosa_conv2d, tosa_conv3d, tosa_depthwise_conv2d, tosa_transpose_conv2d, tosa_matmul})) {
    if (placer.may_rewrite(editor, layer) && fuse(layer, tosa_rescale)) fuse(layer, tosa_clamp);
  }
}

}  // namespace opgate::passes
