#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include <opgate/core/rule_info.hpp>

namespace opgate {

namespace detail {

template <class Pointer>
concept StaticText =
    std::is_pointer_v<Pointer> && std::convertible_to<std::remove_pointer_t<Pointer>, std::string_view>;

template <class R>
concept HasId = StaticText<decltype(&R::id)>;
template <class R>
concept HasDoc = StaticText<decltype(&R::doc)>;
template <class R>
concept HasRemedy = StaticText<decltype(&R::remedy)>;
template <class R>
concept HasTest = std::same_as<decltype(std::declval<const R&>()(std::declval<const OpView&>())), Result>;

}  // namespace detail

/// A predicate that carries its own wording:
///
///     struct StrideRange {
///       static constexpr std::string_view id = "conv.stride-range", doc = "Strides must be in {range}.",
///                                         why = "...", remedy = "Use a smaller stride, then pool.";
///       Range range = no_default;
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
concept Rule = detail::HasId<R> && detail::HasDoc<R> && detail::HasRemedy<R> && detail::HasTest<R>;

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

/// A bit for each limit that the text names as `{name}`, or nothing if its braces hold anything else.
constexpr std::optional<std::uint64_t> limits_named(std::string_view text, std::span<const Limit> limits) {
  std::uint64_t named = 0;
  const char* name = nullptr;
  bool inside = false;
  // By pointer, since a call for each character is slow to evaluate at compile time.
  for (const char *c = text.data(), *const end = c + text.size(); c != end; ++c) {
    if (*c != '{' && *c != '}') continue;
    if (inside == (*c == '{')) return std::nullopt;
    if (inside) {
      std::uint64_t found = 0;
      for (std::size_t i = 0; i < limits.size(); ++i) {
        if (limits[i].name == std::string_view{name, static_cast<std::size_t>(c - name)})
          found |= std::uint64_t{1} << i;
      }
      if (found == 0) return std::nullopt;
      named |= found;
    }
    inside = !inside;
    name = c + 1;
  }
  return inside ? std::nullopt : std::optional{named};
}

/// Every placeholder names a limit, and every limit appears in the doc.
constexpr bool wording_matches_limits(std::string_view doc, std::string_view why, std::string_view remedy,
                                      std::span<const Limit> limits) {
  return limits_named(doc, limits) == (std::uint64_t{1} << limits.size()) - 1 && limits_named(why, limits) &&
         limits_named(remedy, limits);
}

template <class R, Kind K, Stage S>
struct Reclassified : R {
  static constexpr Kind kind = K;
  static constexpr Stage stage = S;
};

}  // namespace detail

/// The same rule with another consequence: what one release sends to the CPU, another aborts on.
template <Kind K, Stage S = detail::usual_stage(K), class R>
constexpr auto as(R rule) {
  return detail::Reclassified<R, K, S>{rule};
}

}  // namespace opgate
