#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <opgate/analysis/cause.hpp>
#include <opgate/core/check.hpp>

namespace opgate {
namespace detail {

/// Whether the target runs the operator, with no hazard either.
constexpr bool runs_cleanly(const Target& target, const OpView& op) {
  return std::ranges::all_of(target.rules_for(op.type), [&op](const RuleInfo* rule) { return rule->holds(op); });
}

inline bool takes_as_it_is(const Target& target, const Node& node) {
  if (node.op.type == OpType::var_handle && target.graph.resolves_variable_handles) return true;
  if (!is_converted(node) && !has_blanks(node.op)) return runs_cleanly(target, node.op);
  const Verdict verdict = check_node(node, std::span{&target, 1}, {});
  return verdict.supported() && verdict.violations.empty();
}

}  // namespace detail

/// Another chip or compiler release, and how many of a cause's operators it runs as they are.
struct Alternative {
  Target target{};
  std::size_t operators = 0;
};

/// The candidates that run more of the cause's operators than every candidate before them.
inline std::vector<Alternative> find_alternatives(const Graph& graph, const Cause& cause,
                                                  std::span<const Target> candidates) {
  std::vector<Alternative> found;
  std::size_t most = 0;
  for (const Target& candidate : candidates) {
    if (most == cause.operators.size()) break;
    const auto count = static_cast<std::size_t>(std::ranges::count_if(cause.operators, [&](NodeRef at) {
      return detail::takes_as_it_is(candidate, graph.subgraphs()[at.subgraph].nodes[at.index]);
    }));
    if (count > most) found.push_back({candidate, most = count});
  }
  return found;
}

}  // namespace opgate
