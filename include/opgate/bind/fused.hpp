#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <utility>

#include <opgate/bind/target.hpp>

namespace opgate {

namespace detail {

/// Whether the operator gets past the Nth rule for its type. The rule's result is built in place, since copying
/// a reason takes as long as several rules.
template <class Sheet, OpType Type, std::size_t N>
bool passes(const OpView& op, Result& result) {
  constexpr const RuleInfo& rule = *target<Sheet>.rules_for(Type)[N];
  if constexpr (constexpr auto test = rule.test; !is_hazard(rule.kind)) {
    if (op.type != Type) return true;  // Never, but from this the optimiser knows the type.
    new (&result) Result(test(op));
    if (!result.valid) [[unlikely]] {
      result.reason.attribute_to(rule);
      return false;
    }
  }
  return true;
}

/// check() for one operator type, with the walk over the table done at compile time. With the rules inlined
/// and the type known, the optimiser shares their loads and drops their dispatch.
template <class Sheet, OpType Type>
[[gnu::flatten]] Result check_fused(const OpView& op) {
  Result result = pass();
  [&]<std::size_t... N>(std::index_sequence<N...>) {
    (void)(passes<Sheet, Type, N>(op, result) && ...);
  }(std::make_index_sequence<target<Sheet>.rules_for(Type).size()>{});
  return result;
}

template <class Sheet, OpType... Types>
inline constexpr std::array fused_checks{FusedCheck{Types, check_fused<Sheet, Types>}...};

}  // namespace detail

/// `target<Sheet>` with a check() about twice as quick for some operator types, each of which adds
/// about a second to the build. The prebuilt Ethos-U targets have this for their convolutions.
template <class Sheet, OpType... Types>
inline constexpr Target fused_target = [] {
  Target fused = target<Sheet>;
  fused.index.fused = detail::fused_checks<Sheet, Types...>;
  return fused;
}();

}  // namespace opgate
