#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/analysis/causes.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/report.hpp>

#include "advice/compiled.hpp"
#include "advice/framework.hpp"
#include "advice/steps.hpp"

namespace opgate {
namespace {

Outlook outlook_of(const ModelVerdicts& verdicts) {
  Outlook worst = Outlook::no_known_fault;
  const auto weigh = [&worst](Kind kind) {
    if (kind == Kind::miscompiles) worst = std::max(worst, Outlook::miscompiles);
    if (kind == Kind::aborts) worst = std::max(worst, Outlook::aborts);
    if (kind == Kind::malformed) worst = Outlook::malformed;
  };
  for (const ModelViolation& violation : verdicts.violations) weigh(violation.rule().kind);
  for (const std::vector<Verdict>& subgraph : verdicts.subgraphs) {
    for (const Verdict& verdict : subgraph) {
      for (const Violation& violation : verdict.violations) weigh(violation.rule().kind);
    }
  }
  return worst;
}

void add_costs(Report& report, std::span<const detail::PlacedSubgraph> model) {
  for (const detail::PlacedSubgraph& placed : model) {
    report.partitions.push_back(detail::partition(placed.graph, placed.dependencies, placed.placements));
    detail::add_cost(report.cost, report.partitions.size() - 1, placed, report.partitions.back());
    std::vector<std::int64_t>& macs = report.macs.emplace_back(placed.graph.nodes.size());
    for (std::size_t node = 0; node < macs.size(); ++node) macs[node] = placed.macs(node);
  }
}

/// Vela's Python core has a reader for TOSA too, as had Regor for version 0.80, and their limits are others.
void require_tosa_rules(const Graph& graph, const Target& target) {
  if (!is_tosa(graph) || !target.release.starts_with("Vela ") || target.tosa != nullptr || target.graph.all_or_nothing)
    return;
  throw Error(ErrorCode::not_modelled, "opgate does not know what " + std::string{target.release} +
                                           " makes of TOSA; it answers for Vela 5.0 and later");
}

void add_alternatives(Report& report, const Graph& graph) {
  if (report.findings.empty()) return;
  std::vector<Target> upgrades = upgrades_from(report.target());
  if (is_tosa(graph)) {
    std::erase_if(upgrades, [&](const Target& other) {
      return other.tosa == nullptr || other.tosa->rules.data() == report.target().rules.data();
    });
  }
  for (Finding& finding : report.findings) {
    const bool own_choice = finding.cause.kind == CauseKind::ignored || finding.cause.kind == CauseKind::undecided;
    if (!own_choice) finding.alternatives = find_alternatives(graph, finding.cause, upgrades);
  }
}

Report build_report(const Graph& graph, std::span<const Target> targets, const ReportOptions& options,
                    bool lists_backends) {
  require_tosa_rules(graph, targets.front());
  Report report{.model = options.model,
                .subgraphs = graph.subgraphs(),
                .verdicts = check_model(graph, targets, options.check),
                .lists_backends = lists_backends};
  report.as_compiled = detail::runs_as_compiled(graph, report.verdicts);
  report.compiled = advice::ask_driver(graph, report.verdicts);
  report.outlook = outlook_of(report.verdicts);
  report.framework = detail::reporting::framework_of(graph);
  report.breaches = find_breaches(graph, report.verdicts, options.policy);
  if (!report.breaches.refused.empty()) report.outlook = std::max(report.outlook, Outlook::aborts);

  const std::vector<detail::PlacedSubgraph> model = detail::place(graph, report.verdicts);
  add_costs(report, model);
  std::vector<Cause> causes = detail::causes::find(model, report.verdicts.targets);
  if (!is_tosa(graph)) report.fix = detail::forecast_fix(graph, report.verdicts, options.check);
  for (const auto& [at, mend] : report.fix.operators) report.rewrites.emplace(at, mend.description);
  report.findings = detail::reporting::advise(report, std::move(causes));
  add_alternatives(report, graph);
  report.warnings = detail::reporting::find_warnings(report);
  detail::reporting::add_firmware_faults(report, options.policy);
  return report;
}

}  // namespace

Report make_report(const Graph& graph, const Target& target, const ReportOptions& options) {
  return build_report(graph, std::span{&target, 1}, options, false);
}

Report make_report(const Graph& graph, std::span<const Target> backends, const ReportOptions& options) {
  if (backends.empty()) throw Error(ErrorCode::invalid, "a report needs at least one backend");
  return build_report(graph, backends, options, true);
}

}  // namespace opgate
