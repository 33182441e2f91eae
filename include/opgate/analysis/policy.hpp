#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/analysis/cost.hpp>

namespace opgate {

/// What a build accepts of a model. It never accepts a malformed operator.
struct Policy {
  bool fail_on_cpu = false;
  bool fail_on_hazard = false;
  OpSet allowed_types{};
  /// Rule ids, and the names of custom operators.
  std::vector<std::string> allowed_names{};
  bool fail_on_firmware = false;  ///< Only a report knows of the firmware, so find_breaches() leaves this to it.

  bool allows(std::string_view name) const { return std::ranges::find(allowed_names, name) != allowed_names.end(); }
  bool allows(const OpView& op) const { return allowed_types.contains(op.type) || allows(display_type(op)); }
};

/// The operators that a policy does not accept, in the model's order.
struct Breaches {
  std::vector<NodeRef> malformed{}, on_cpu{}, hazards{};
  std::vector<std::size_t> model_hazards{};  ///< Positions in ModelVerdicts::violations.
  /// Those that a target with GraphTraits::all_or_nothing does not run. No policy excuses them.
  std::vector<NodeRef> refused{};
  std::vector<NodeRef> firmware{};

  bool empty() const {
    return malformed.empty() && on_cpu.empty() && hazards.empty() && model_hazards.empty() && refused.empty() &&
           firmware.empty();
  }
};

/// An operator is excused if its type is allowed, or else every rule at issue.
inline Breaches find_breaches(const Graph& graph, const ModelVerdicts& verdicts, const Policy& policy) {
  const auto malformed = [](const Violation& v) { return v.rule().kind == Kind::malformed; };
  const auto refuses = [](const Violation& v) { return v.target == 0 && !is_hazard(v.rule().kind); };
  const auto bars = [&](const Violation& v) {
    // Release 0.1 had the one id for both.
    const bool renamed = v.rule().id == not_modelled_id && policy.allows("op.unsupported");
    return refuses(v) && !policy.allows(v.rule().id) && !renamed;
  };
  const auto endangers = [&](const Violation& v) { return is_hazard(v.rule().kind) && !policy.allows(v.rule().id); };

  const bool as_compiled = detail::runs_as_compiled(graph, verdicts);
  const bool all_or_nothing = !verdicts.targets.empty() && verdicts.targets.front().graph.all_or_nothing;
  const auto stops = [](const Violation& v) { return v.target == 0 && v.rule().kind == Kind::aborts; };
  Breaches breaches;
  for (std::size_t s = 0; s < verdicts.subgraphs.size(); ++s) {
    for (std::size_t i = 0; i < verdicts.subgraphs[s].size(); ++i) {
      const Verdict& verdict = verdicts.subgraphs[s][i];
      const OpView& op = graph.subgraphs()[s].nodes[i].op;
      const auto any = [&verdict](auto test) { return std::ranges::any_of(verdict.violations, test); };
      if (any(malformed)) breaches.malformed.push_back({s, i});
      if (all_or_nothing && !any(malformed) && (any(stops) || (any(refuses) && !verdict.unused))) {
        breaches.refused.push_back({s, i});
      }
      if (policy.allows(op)) continue;
      // An undecided operator breaks no rule, and is not known to stay off the CPU either.
      const bool on_cpu =
          detail::where_it_runs(op, verdict, as_compiled) == Placement::cpu && (any(bars) || !any(refuses));
      if (policy.fail_on_cpu && on_cpu) breaches.on_cpu.push_back({s, i});
      if (policy.fail_on_hazard && any(endangers)) breaches.hazards.push_back({s, i});
    }
  }
  for (std::size_t i = 0; policy.fail_on_hazard && i < verdicts.violations.size(); ++i) {
    if (!policy.allows(verdicts.violations[i].rule().id)) breaches.model_hazards.push_back(i);
  }
  return breaches;
}

}  // namespace opgate
