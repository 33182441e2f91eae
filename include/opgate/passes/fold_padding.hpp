#pragma once

#include <span>

#include <opgate/passes/pass.hpp>

namespace opgate::passes {

/// Has each convolution absorb the PAD or PADV2 that it reads, if the target runs that and it only pads with zero.
inline void fold_padding(GraphEditor& editor, const Placer& placer) {
  if (editor.find({OpType::pad, OpType::padv2}).empty()) return;
  for (const NodeId id : editor.find({ops::conv_2d, ops::depthwise_conv_2d})) {
    if (editor.node(id).inputs.empty()) continue;
    const std::span<const NodeId> writers = editor.writers(editor.node(id).inputs[0]);
    if (writers.empty()) continue;
    const NodeId pad = writers.front();
    const OpView& op = editor.node(pad).op;
    const bool pads_with_zero =
        op.type == OpType::pad || (op.type == OpType::padv2 && op.input(2).value_count() > 0 &&
                                   op.input(2).integer() == op.output().quantization.zero_point());
    if (!pads_with_zero || !same_quantization(op.input().quantization, op.output().quantization)) continue;
    if (placer.runs(editor, pad) && placer.may_rewrite(editor, id)) editor.absorb(id, pad);
  }
}

}  // namespace opgate::passes
