#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <opgate/bind/rule.hpp>
#include <opgate/view/op_set.hpp>

namespace opgate {

namespace hana = boost::hana;

/// A Hana tuple of rules. Hana's basic_tuple costs far less to compile than its tuple, and either
/// may be bound.
template <Rule... Rules>
constexpr auto make_rules(Rules... rules) {
  return hana::make_basic_tuple(rules...);
}

/// A tag that names a set of operator types: `struct Pools { static constexpr OpSet ops{...}; };`
template <class S>
concept OperatorSet = std::convertible_to<decltype(S::ops), OpSet>;

/// The sets that a target binds rules to, generic ones first.
template <OperatorSet... Tags>
struct Sets {};

/// A set with no name that brings its rules along, for those that concern an operator or two.
template <OpSet Ops, auto... Rules>
struct On {
  static constexpr OpSet ops = Ops;
  static constexpr auto rules = make_rules(Rules...);
};

namespace detail {

template <class... Known, class Next>
constexpr auto operator+(Sets<Known...> /*known*/, Sets<Next> /*next*/) {
  return std::conditional_t<(std::is_same_v<Known, Next> || ...), Sets<Known...>, Sets<Known..., Next>>{};
}

template <class Known, class... Next, class... Rest>
constexpr auto merge_sets(Known known, Sets<Next...> /*next*/, Rest... rest) {
  const auto merged = (known + ... + Sets<Next>{});
  if constexpr (sizeof...(Rest) == 0) {
    return merged;
  } else {
    return merge_sets(merged, rest...);
  }
}

}  // namespace detail

/// The sets of several lists, in order and each once.
template <class... Lists>
using Joined = decltype(detail::merge_sets(Lists{}...));

/// Makes a data sheet start from Base's operators, sets and bindings. It names Base without
/// inheriting from it, so that a binding is always looked up under the sheet that declared it.
template <class Base>
struct Extends {
  using base = Base;
};

/// The rules that a data sheet applies to a set. Specialise it, in the header that holds the sheet,
/// with `static constexpr auto rules = make_rules(...)`. Where a sheet does not, its base's holds.
/// A set can also bring rules of its own, in a member `rules`, which any sheet may override.
template <class Sheet, class Set>
struct Binding {
  static constexpr auto rules = [] {
    if constexpr (requires { typename Sheet::base; }) {
      return Binding<typename Sheet::base, Set>::rules;
    } else if constexpr (requires { Set::rules; }) {
      return Set::rules;
    } else {
      return make_rules();
    }
  }();
};

namespace detail {

template <class A, class B>
inline constexpr bool same_id = std::string_view{A::id} == std::string_view{B::id};

template <class Wanted, class Rules>
constexpr bool has_rule(const Rules& rules) {
  return hana::unpack(rules, []<class... R>(const R&...) { return (same_id<R, Wanted> || ...); });
}

}  // namespace detail

/// The rules, and then some more.
template <class Rules, Rule... More>
constexpr auto append(const Rules& rules, More... more) {
  return hana::unpack(rules, [&](auto... kept) { return make_rules(kept..., more...); });
}

/// One tuple of rules after the other.
template <class First, class Second>
constexpr auto concat(const First& first, const Second& second) {
  return hana::unpack(second, [&](auto... more) { return append(first, more...); });
}

/// The rules, with `replacement` in the place of the one that has its id.
template <class Rules, Rule Replacement>
constexpr auto replace(const Rules& rules, Replacement replacement) {
  static_assert(detail::has_rule<Replacement>(Rules{}), "this binding has no rule with the replacement's id");
  const auto choose = [&]<class R>(R rule) {
    if constexpr (detail::same_id<R, Replacement>) {
      return replacement;
    } else {
      return rule;
    }
  };
  return hana::unpack(rules, [&](auto... rule) { return make_rules(choose(rule)...); });
}

namespace detail {

template <class Dropped>
constexpr auto without() {
  return make_rules();
}

template <class Dropped, class First, class... Rest>
constexpr auto without(First first, Rest... rest) {
  if constexpr (same_id<First, Dropped>) {
    return without<Dropped>(rest...);
  } else {
    return concat(make_rules(first), without<Dropped>(rest...));
  }
}

}  // namespace detail

/// The rules, less those that have the ids of Dropped and More.
template <Rule Dropped, Rule... More, class Rules>
constexpr auto drop(const Rules& rules) {
  static_assert(detail::has_rule<Dropped>(Rules{}), "this binding has no such rule to drop");
  const auto rest = hana::unpack(rules, [](auto... rule) { return detail::without<Dropped>(rule...); });
  if constexpr (sizeof...(More) > 0) {
    return drop<More...>(rest);
  } else {
    return rest;
  }
}

}  // namespace opgate
