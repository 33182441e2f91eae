#pragma once

#include <span>

#include <opgate/core/check.hpp>
#include <opgate/core/decide.hpp>
#include <opgate/graph/editor.hpp>

namespace opgate {

/// What a pass may ask about the target that it prepares a graph for.
struct Placer {
  Target target{};
  OpSet ignored{};  ///< The operator types that the user keeps off the target.

  /// Whether a pass may rewrite the node: it is well formed, fully known, and not kept off the target.
  bool may_rewrite(GraphEditor& editor, NodeId id) const {
    const Node& node = id < editor.source().nodes.size() ? editor.source().nodes[id] : editor.node(id);
    if (detail::is_converted(node) || ignored.contains(node.op.type) || has_blanks(node.op)) return false;
    const std::span<const RuleInfo* const> rules = target.rules_for(node.op.type);
    return detail::first_failure(rules.first(rules.size() - target.limits_for(node.op.type).size()), node.op).valid;
  }

  /// Whether the target runs the node as it now is.
  bool runs(GraphEditor& editor, NodeId id) const {
    return editor.merged_into(id) || (may_rewrite(editor, id) && check_limits(target, editor.node(id).op).valid);
  }
};

}  // namespace opgate
