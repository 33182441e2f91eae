#pragma once

#include <opgate/passes/pass.hpp>

namespace opgate::passes {

/// Has each reshape and resize that the target runs go by its output's stored shape, and not wait for its second
/// input. What only computed that input is then unused.
inline void ignore_shape_operands(GraphEditor& editor, const Placer& placer) {
  for (NodeId id = 0; id < editor.node_count(); ++id) {
    const Node& node = editor.node(id);
    if (!(ops::reshapes | ops::resizes).contains(node.op.type) || node.inputs.size() < 2) continue;
    if (!editor.writers(node.inputs[1]).empty() && placer.runs(editor, id)) editor.detach_input(id, 1);
  }
}

}  // namespace opgate::passes
