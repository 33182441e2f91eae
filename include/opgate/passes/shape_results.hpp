#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <opgate/passes/pass.hpp>

namespace opgate::passes {

/// An operator of one of these types whose result is stored as a scalar gets its shape from its inputs, so the
/// operators that read it meet no scalar. They are shown a list of one, which agrees with the stored shape.
inline void shape_results(GraphEditor& editor, const Placer& placer, const OpSet& writers) {
  static constexpr std::array<std::int32_t, 1> one{1};
  const auto has_axes = [](const TensorView& tensor) { return tensor.rank() > 0; };
  for (const NodeId id : editor.find(writers)) {
    if (editor.node(id).outputs.empty() || has_axes(editor.node(id).op.output())) continue;
    const Node writer = editor.node(id);
    if (std::ranges::none_of(writer.op.inputs, has_axes)) continue;
    for (const NodeId reader : editor.readers(writer.outputs[0])) {
      if (!placer.may_rewrite(editor, reader)) continue;
      Node node = editor.node(reader);
      std::vector<TensorView> inputs(node.op.inputs.begin(), node.op.inputs.end());
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (node.inputs[i] == writer.outputs[0]) inputs[i].shape = Shape{one};
      }
      node.op.inputs = inputs;
      editor.set_operator(reader, node.op);
    }
  }
}

}  // namespace opgate::passes
