#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include <opgate/core/target.hpp>

namespace opgate {

namespace detail {

constexpr Result explain(const RuleInfo& rule, const OpView& op) {
  Result result = rule.test(op);
  result.reason.attribute_to(rule);
  return result;
}

constexpr Result first_failure(std::span<const RuleInfo* const> rules, const OpView& op) {
  for (const RuleInfo* rule : rules) {
    if (is_hazard(rule->kind)) continue;
    if (Result result = rule->test(op); !result.valid) [[unlikely]] {
      result.reason.attribute_to(*rule);
      return result;
    }
  }
  return pass();
}

/// How many of rules_for(op.type), from the first, need not be asked unless they are hazards.
constexpr std::size_t known_to_pass(const Target& target, const OpView& op) {
  for (const FusedCheck& fused : target.answering(op.type).index.fused) {
    if (fused.type == op.type && !std::is_constant_evaluated()) return fused.count_passed(op);
  }
  return 0;
}

}  // namespace detail

// None of these allocates, formats, throws or prints. All are thread-safe and work at compile time.

/// Whether the target runs the operator and, if not, the first rule that says no.
constexpr Result check(const Target& target, const OpView& op) {
  return detail::first_failure(target.rules_for(op.type).subspan(detail::known_to_pass(target, op)), op);
}

/// As check(), but only the target's own limits, for a host that has already verified its operators.
constexpr Result check_limits(const Target& target, const OpView& op) {
  return detail::first_failure(target.limits_for(op.type), op);
}

/// Calls `visit(reason)` for every rule that the operator breaks, hazards included, and returns
/// whether the target runs it.
template <std::invocable<const Reason&> Visitor>
constexpr bool for_each_violation(const Target& target, const OpView& op, Visitor&& visit) {
  bool supported = true;
  for (const RuleInfo* rule : target.rules_for(op.type)) {
    if (rule->stage == Stage::lowering && !supported) break;
    const Result result = detail::explain(*rule, op);
    if (result.valid) continue;
    visit(result.reason);
    supported = supported && is_hazard(rule->kind);
    if (rule->stage == Stage::structure) break;
  }
  return supported;
}

}  // namespace opgate
