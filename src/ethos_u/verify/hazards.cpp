#include "ethos_u/verify/hazards.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/format/ports.hpp"

namespace opgate::detail::verifying {
namespace {

/// Newest first. A file of the C++ core states no release.
std::vector<Target> possible_releases(const CompiledModel& compiled) {
  const Container& container = compiled.container();
  if (!container.release.empty()) {
    if (const auto stated = find_target(compiled.target(), container.release)) return {*stated};
  }
  std::vector<Target> targets;
  for (const Prebuilt& entry : prebuilt_targets()) {
    const VelaCore core = entry.vela < "5" ? VelaCore::python : VelaCore::cxx;
    if (entry.vela.empty() || core != container.core ||
        std::ranges::count(entry.configurations, compiled.target()) == 0)
      continue;
    targets.push_back(require_target(compiled.target(), entry.vela));
  }
  return targets;
}

}  // namespace

std::vector<Verification::Hazard> foreseen_hazards(const Graph& source, const CompiledModel& compiled) {
  std::vector<Verification::Hazard> hazards;
  std::set<std::tuple<std::string_view, std::size_t, std::optional<std::size_t>>> seen;
  for (const Target& target : possible_releases(compiled)) {
    const auto add = [&](const Reason& reason, std::size_t subgraph, std::optional<std::size_t> node) {
      if (reason.rule().kind != Kind::miscompiles || !seen.emplace(reason.rule().id, subgraph, node).second) return;
      hazards.push_back({&reason.rule(), to_string(reason), std::string{target.release}});
      if (node) hazards.back().op = label(source.subgraphs()[subgraph], subgraph, *node);
    };
    const ModelVerdicts model = check_model(source, target);
    for (std::size_t subgraph = 0; subgraph < model.subgraphs.size(); ++subgraph) {
      for (std::size_t node = 0; node < model.subgraphs[subgraph].size(); ++node) {
        for (const Violation& violation : model.subgraphs[subgraph][node].violations)
          add(violation.reason, subgraph, node);
      }
    }
    for (const ModelViolation& violation : model.violations) add(violation.reason, violation.subgraph, std::nullopt);
  }
  return hazards;
}

}  // namespace opgate::detail::verifying
