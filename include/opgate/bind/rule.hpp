#pragma once

#include <array>
#include <concepts>
#include <string_view>

#include <opgate/core/rule_info.hpp>

namespace opgate {

/// A predicate that carries its own wording:
///
///     struct StrideRange {
///       static constexpr std::string_view id = "conv.stride-range", doc = "Strides must be in {range}.",
///                                         why = "...", remedy = "Use a smaller stride, then pool.";
///       Range range;
///       constexpr auto limits() const { return std::array{Limit{"range", range}}; }
///       constexpr Result operator()(const OpView& op) const;
///     };
///
/// `why` and `limits()` are optional, and so are `kind` (unsupported) and `stage` (from the kind).
/// A rule that can be broken in several ways may fit its remedy to the operator, and return `{}` for the usual one:
///
///     static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& around);
///
/// A rule becomes a template argument, so its data members are public and hold no pointers.
template <class R>
concept Rule = requires(const R rule, const OpView& op) {
  { R::id } -> std::convertible_to<std::string_view>;
  { R::doc } -> std::convertible_to<std::string_view>;
  { R::remedy } -> std::convertible_to<std::string_view>;
  { rule(op) } -> std::same_as<Result>;
};

namespace detail {

constexpr Stage usual_stage(Kind kind) {
  if (is_hazard(kind)) return Stage::lowering;
  return kind == Kind::malformed ? Stage::semantics : Stage::limits;
}

template <Rule R>
constexpr Kind kind_of() {
  if constexpr (requires { R::kind; }) return R::kind;
  return Kind::unsupported;
}

template <Rule R>
constexpr Stage stage_of() {
  if constexpr (requires { R::stage; }) return R::stage;
  return usual_stage(kind_of<R>());
}

template <Rule R>
constexpr std::string_view why_of() {
  if constexpr (requires { R::why; }) return R::why;
  return {};
}

template <Rule R>
constexpr decltype(RuleInfo::remedy_for) remedy_fitter_of() {
  if constexpr (requires { &R::remedy_for; }) return &R::remedy_for;
  return nullptr;
}

template <Rule R>
constexpr auto limits_of(const R& rule) {
  if constexpr (requires { rule.limits(); }) {
    return rule.limits();
  } else {
    return std::array<Limit, 0>{};
  }
}

/// Whether `accept` holds for the name in every `{name}` of the text.
template <class Predicate>
constexpr bool all_placeholders(std::string_view text, Predicate accept) {
  std::size_t open = 0;
  bool inside = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '{' && text[i] != '}') continue;
    if (inside == (text[i] == '{') || (inside && !accept(text.substr(open, i - open)))) return false;
    inside = !inside;
    open = i + 1;
  }
  return !inside;
}

/// Every placeholder names a limit, and every limit appears in the doc.
template <Rule R>
constexpr bool wording_matches_limits(const R& rule) {
  const auto limits = limits_of(rule);
  const auto is_limit = [&limits](std::string_view placeholder) {
    bool found = false;
    for (const Limit& limit : limits) found = found || limit.name == placeholder;
    return found;
  };
  for (const Limit& limit : limits) {
    if (all_placeholders(R::doc, [&limit](std::string_view other) { return other != limit.name; })) return false;
  }
  return all_placeholders(R::doc, is_limit) && all_placeholders(why_of<R>(), is_limit) &&
         all_placeholders(R::remedy, is_limit);
}

template <Rule R, Kind K, Stage S>
struct Reclassified : R {
  static constexpr Kind kind = K;
  static constexpr Stage stage = S;
};

}  // namespace detail

/// The same rule with another consequence: what one release sends to the CPU, another aborts on.
template <Kind K, Stage S = detail::usual_stage(K), Rule R>
constexpr auto as(R rule) {
  return detail::Reclassified<R, K, S>{rule};
}

}  // namespace opgate
