#pragma once

#include <span>
#include <vector>

#include <opgate/analysis/detail/model_violations.hpp>
#include <opgate/analysis/detail/subgraph_verdicts.hpp>
#include <opgate/analysis/verdict.hpp>
#include <opgate/passes/pipeline.hpp>

namespace opgate {

/// A verdict for each node of one subgraph: see check_model().
inline std::vector<Verdict> check_subgraph(const Subgraph& subgraph, std::span<const Target> targets,
                                           const CheckOptions& options = {}) {
  GraphEditor editor{subgraph};
  if (!targets.empty()) run_passes(editor, {targets.front(), options.ignored});
  return detail::SubgraphVerdicts{editor, targets, options}.judge();
}

/// Runs the first target's passes, gives each operator to the first of the targets that runs it, and keeps the
/// earlier ones' reasons.
inline ModelVerdicts check_model(const Graph& graph, std::span<const Target> targets,
                                 const CheckOptions& options = {}) {
  ModelVerdicts model{.targets = {targets.begin(), targets.end()}};
  for (const Subgraph& subgraph : graph.subgraphs())
    model.subgraphs.push_back(check_subgraph(subgraph, targets, options));
  if (!targets.empty()) model.violations = detail::model_violations(graph, targets.front());
  return model;
}

inline ModelVerdicts check_model(const Graph& graph, const Target& target, const CheckOptions& options = {}) {
  return check_model(graph, std::span{&target, 1}, options);
}

}  // namespace opgate
