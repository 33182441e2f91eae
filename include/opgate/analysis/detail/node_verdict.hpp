#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <opgate/analysis/verdict.hpp>
#include <opgate/core/check.hpp>

/// The verdict on one node, by itself.
namespace opgate::detail {

constexpr Result ignored_on_request(const OpView& op) { return fail("{} is among the ignored operators", op.type); }

inline constexpr RuleInfo ignored_rule{
    .id = "op.ignored",
    .doc = "The operator's type must not be one that was asked to stay on the CPU.",
    .why = "The compiler leaves alone the types that it is told to ignore.",
    .remedy = "Take the type out of --ignore-ops.",
    .ops = OpSet::all(),
    .test = ignored_on_request,
};

/// decide() for any operator, without its cost for one that has no blanks.
inline Decision ask(const Target& target, const OpView& op) {
  if (has_blanks(op)) return decide(target, op);
  Decision decision;
  const auto keep = [&decision](const Reason& reason) { decision.violations.push_back(reason); };
  decision.answer = for_each_violation(target, op, keep) ? Answer::yes : Answer::no;
  return decision;
}

inline void forget(Stage stage, Verdict& verdict) {
  std::erase_if(verdict.violations, [stage](const Violation& found) { return found.rule().stage == stage; });
}

inline bool is_malformed(const Verdict& verdict) {
  return std::ranges::any_of(verdict.violations,
                             [](const Violation& found) { return found.rule().kind == Kind::malformed; });
}

/// Asks the targets in turn. `ask_first()` gives the first one's answer.
template <class AskFirst>
Verdict check_node(const OpView& op, std::span<const Target> targets, const CheckOptions& options, AskFirst ask_first) {
  Verdict verdict;
  for (std::size_t index = 0; index < targets.size() && !verdict.supported() && !verdict.undecided(); ++index) {
    Decision decision = index == 0 ? ask_first() : ask(targets[index], op);
    const bool known_malformed = is_malformed(verdict);
    for (const Reason& reason : decision.violations) {
      // Only the first target that finds it malformed says so.
      if (!known_malformed || reason.rule().kind != Kind::malformed) verdict.violations.push_back({reason, index});
    }
    if (index == 0 && options.ignored.contains(op.type)) {
      forget(Stage::lowering, verdict);
      verdict.violations.push_back({explain(ignored_rule, op).reason, index});
      continue;
    }
    if (decision.answer == Answer::yes) verdict.backend = index;
    verdict.needs = std::move(decision.needs);
  }
  return verdict;
}

inline Verdict check_node(const OpView& op, std::span<const Target> targets, const CheckOptions& options) {
  const Context context{.ignored = options.ignored.contains(op.type)};
  OpView asked = op;
  asked.context = &context;
  return check_node(op, targets, options, [&] { return ask(targets.front(), asked); });
}

inline bool is_repeated(const Violation& violation, const Verdict& verdict) {
  return std::ranges::any_of(verdict.violations, [&violation](const Violation& found) {
    return &found.rule() == &violation.rule() && found.target == violation.target &&
           found.reason.step() == violation.reason.step();
  });
}

/// A node that became several layers needs a backend for each, and goes by its main layer's.
/// The groups of a convolution may be thousands, so what they have in common is said once.
inline Verdict check_node(const Node& node, std::span<const Target> targets, const CheckOptions& options) {
  if (!is_converted(node)) return check_node(node.op, targets, options);
  Verdict verdict;
  bool refused = !node.faults.empty();
  for (const Layer& layer : node.layers) {
    Verdict part = check_node(layer.op, targets, options);
    for (Violation& violation : part.violations) {
      if (*layer.role != '\0') violation.reason.set_step(layer.role);
      if (!is_repeated(violation, verdict)) verdict.violations.push_back(violation);
    }
    refused = refused || (!part.supported() && !part.undecided());
    if (part.needs != verdict.needs) verdict.needs.insert(verdict.needs.end(), part.needs.begin(), part.needs.end());
    if (*layer.role == '\0' && !verdict.backend) verdict.backend = part.backend;
  }
  for (const Reason& fault : node.faults) verdict.violations.push_back({fault});
  if (refused) verdict.needs.clear();
  if (refused || verdict.undecided()) verdict.backend.reset();
  return verdict;
}

}  // namespace opgate::detail
