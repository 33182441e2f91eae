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
};

/// The operators that a policy does not accept, in the model's order.
struct Breaches {
  std::vector<NodeRef> malformed{}, on_cpu{}, hazards{};
  std::vector<std::size_t> model_hazards{};  ///< Positions in ModelVerdicts::violations.
  /// Those that a target with GraphTraits::all_or_nothing does not run. No policy excuses them.
  std::vector<NodeRef> refused{};

  bool empty() const {
    return malformed.empty() && on_cpu.empty() && hazards.empty() && model_hazards.empty() && refused.empty();
  }
};

/// An operator is excused if its type is allowed, or else every rule at issue.
inline Breaches find_breaches(const Graph& graph, const ModelVerdicts& verdicts, const Policy& policy) {
  const auto allowed = [&policy](std::string_view word) {
    return std::ranges::find(policy.allowed_names, word) != policy.allowed_names.end();
  };
  const auto malformed = [](const Violation& v) { return v.rule().kind == Kind::malformed; };
  const auto refuses = [](const Violation& v) { return v.target == 0 && !is_hazard(v.rule().kind); };
  const auto bars = [&](const Violation& v) { return refuses(v) && !allowed(v.rule().id); };
  const auto endangers = [&](const Violation& v) { return is_hazard(v.rule().kind) && !allowed(v.rule().id); };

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
      if (policy.allowed_types.contains(op.type) || allowed(display_type(op))) continue;
      // An undecided operator breaks no rule, and is not known to stay off the CPU either.
      const bool on_cpu =
          detail::where_it_runs(op, verdict, as_compiled) == Placement::cpu && (any(bars) || !any(refuses));
      if (policy.fail_on_cpu && on_cpu) breaches.on_cpu.push_back({s, i});
      if (policy.fail_on_hazard && any(endangers)) breaches.hazards.push_back({s, i});
    }
  }
  for (std::size_t i = 0; policy.fail_on_hazard && i < verdicts.violations.size(); ++i) {
    if (!allowed(verdicts.violations[i].rule().id)) breaches.model_hazards.push_back(i);
  }
  return breaches;
}

}  // namespace opgate
