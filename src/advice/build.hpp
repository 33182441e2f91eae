#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <opgate/analysis/causes.hpp>
#include <opgate/analysis/rewrites.hpp>

#include "advice/advice.hpp"

namespace opgate::detail::reporting {

inline void add_rewrites(Report& report, const Cause& cause, rewrites::Finder& finder) {
  if (cause.kind != CauseKind::limits && cause.kind != CauseKind::missing_operator && !is_hazard(cause.kind)) return;
  for (const NodeRef at : cause.operators) {
    if (!report.node(at).faults.empty()) continue;
    if (auto rewrite = finder.find(report.target(), report.node(at).op)) {
      report.rewrites.try_emplace(at, std::move(rewrite->advice));
    }
  }
}

/// `upgrades` are the targets to ask about what the first one leaves.
inline Report build_report(const Graph& graph, std::span<const Target> targets, std::span<const Target> upgrades,
                           const ReportOptions& options) {
  Report report{
      .model = options.model, .subgraphs = graph.subgraphs(), .verdicts = check_model(graph, targets, options.check)};
  report.as_compiled = runs_as_compiled(graph, report.verdicts);
  const std::vector<PlacedSubgraph> model = place(graph, report.verdicts);
  for (const PlacedSubgraph& placed : model) {
    report.partitions.push_back(partition(placed.graph, placed.dependencies, placed.placements));
    add_cost(report.cost, report.partitions.size() - 1, placed, report.partitions.back());
    std::vector<std::int64_t>& macs = report.macs.emplace_back(placed.graph.nodes.size());
    for (std::size_t node = 0; node < macs.size(); ++node) macs[node] = placed.macs(node);
  }

  Activations activations;
  rewrites::Finder finder;
  for (Cause& cause : causes::find(model, targets)) {
    add_rewrites(report, cause, finder);
    auto [title, fix] = Adviser{report, cause, activations}.advise();
    const bool own_choice = cause.kind == CauseKind::ignored || cause.kind == CauseKind::undecided;
    auto alternatives = own_choice ? std::vector<Alternative>{} : find_alternatives(graph, cause, upgrades);
    report.findings.push_back({std::move(cause), std::move(title), std::move(fix), std::move(alternatives)});
  }
  return report;
}

}  // namespace opgate::detail::reporting
