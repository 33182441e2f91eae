#pragma once

#include <span>
#include <vector>

#include <opgate/analysis/detail/model_violations.hpp>
#include <opgate/analysis/detail/subgraph_verdicts.hpp>
#include <opgate/analysis/verdict.hpp>
#include <opgate/passes/pipeline.hpp>

namespace opgate {

/// Whether the model's operators are TOSA's. A reader does not mix them with others.
inline bool is_tosa(const Graph& graph) {
  for (const Subgraph& subgraph : graph.subgraphs()) {
    if (!subgraph.nodes.empty()) return dialect_of(subgraph.nodes.front().op.type) == Dialect::tosa;
  }
  return false;
}

/// A verdict for each node of one subgraph: see check_model().
inline std::vector<Verdict> check_subgraph(const Subgraph& subgraph, std::span<const Target> targets,
                                           const CheckOptions& options = {}) {
  GraphEditor editor{subgraph};
  if (!targets.empty()) run_passes(editor, {targets.front(), options.ignored});
  return detail::SubgraphVerdicts{editor, targets, options}.judge();
}

/// Runs the first target's passes, gives each operator to the first of the targets that runs it, and keeps the
/// earlier ones' reasons. For a TOSA model, each target gives way to its Target::tosa, which goes by its name.
inline ModelVerdicts check_model(const Graph& graph, std::span<const Target> targets,
                                 const CheckOptions& options = {}) {
  ModelVerdicts model{.targets = {targets.begin(), targets.end()}};
  for (Target& target : model.targets) {
    if (target.tosa == nullptr || !is_tosa(graph)) continue;
    const Target asked = target;
    target = *asked.tosa;
    target.name = asked.name;
    target.hardware = asked.hardware;
  }
  targets = model.targets;
  for (const Subgraph& subgraph : graph.subgraphs())
    model.subgraphs.push_back(check_subgraph(subgraph, targets, options));
  if (!targets.empty()) model.violations = detail::model_violations(graph, targets.front());
  return model;
}

inline ModelVerdicts check_model(const Graph& graph, const Target& target, const CheckOptions& options = {}) {
  return check_model(graph, std::span{&target, 1}, options);
}

}  // namespace opgate
