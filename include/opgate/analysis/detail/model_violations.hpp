#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <opgate/analysis/verdict.hpp>
#include <opgate/core/check.hpp>
#include <opgate/graph/detail/dependencies.hpp>

/// A compiler reads a whole file, so what it meets there need not be in any operator.
namespace opgate::detail {

inline std::vector<TensorId> tensors_of_no_operator(const Subgraph& subgraph) {
  std::vector<bool> used(subgraph.tensors.size());
  for (const Node& node : subgraph.nodes) {
    for (const std::span<const TensorId> ids : {node.inputs, node.outputs, node.intermediates}) {
      for_each_tensor(ids, [&used](std::size_t id) { used[id] = true; });
    }
  }
  std::vector<TensorId> unused;
  for (std::size_t id = 0; id < used.size(); ++id) {
    if (!used[id]) unused.push_back(static_cast<TensorId>(id));
  }
  return unused;
}

/// Puts the model, and each tensor that no operator uses, to the hazards of reading that hold whatever the operator.
inline std::vector<ModelViolation> model_violations(const Graph& graph, const Target& target) {
  std::vector<const RuleInfo*> rules;
  for (const RuleInfo* rule : target.rules_for(OpType::unknown)) {
    if (rule->stage == Stage::reading && is_hazard(rule->kind)) rules.push_back(rule);
  }
  std::vector<ModelViolation> found;
  if (rules.empty()) return found;

  const Context whole{.model = &graph};
  for (const RuleInfo* rule : rules) {
    if (const Result result = explain(*rule, {.context = &whole}); !result.valid) found.push_back({result.reason});
  }
  for (std::size_t s = 0; s < graph.subgraphs().size(); ++s) {
    const Subgraph& subgraph = graph.subgraphs()[s];
    const std::vector<TensorId> unused = tensors_of_no_operator(subgraph);
    for (const RuleInfo* rule : rules) {
      for (const TensorId id : unused) {
        const OpView holder{.inputs = {&subgraph.tensor(id).view, 1}};
        if (has_blanks(holder) || rule->holds(holder)) continue;
        found.push_back({explain(*rule, holder).reason, s, id});
        break;
      }
    }
  }
  return found;
}

}  // namespace opgate::detail
