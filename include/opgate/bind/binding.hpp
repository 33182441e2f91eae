#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <opgate/bind/detail/limits.hpp>
#include <opgate/bind/rule.hpp>
#include <opgate/view/op_set.hpp>

namespace opgate {

namespace hana = boost::hana;

namespace detail {

/// Naming its size says in plain words what keeps R from being a Rule, which the concept would bury in notes.
template <class R>
struct MustBeRule {
  static constexpr bool id = HasId<R>, doc = HasDoc<R>, remedy = HasRemedy<R>, test = HasTest<R>;
  static_assert(id, "a rule needs `static constexpr std::string_view id`");
  static_assert(doc, "a rule needs `static constexpr std::string_view doc`");
  static_assert(remedy, "a rule needs `static constexpr std::string_view remedy`");
  static_assert(test, "a rule needs `constexpr Result operator()(const OpView&) const`");
};

}  // namespace detail

/// A Hana tuple of rules. Hana's basic_tuple costs far less to compile than its tuple, and either
/// may be bound.
template <class... Rules>
constexpr auto make_rules(Rules... rules) {
  if constexpr ((Rule<Rules> && ...)) {
    return hana::make_basic_tuple(rules...);
  } else {
    // With no rules to go on with, the compiler stops at this one error.
    static_assert((sizeof(detail::MustBeRule<Rules>) + ...) > 0);
    return hana::make_basic_tuple();
  }
}

/// A tag that names a set of operator types: `struct Pools { static constexpr OpSet ops{...}; };`
template <class S>
concept OperatorSet = std::is_convertible_v<decltype(S::ops), OpSet>;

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

template <class Set, class... Listed>
constexpr bool is_among(Sets<Listed...> /*sets*/) {
  return (std::is_same_v<Set, Listed> || ...);
}

template <class Sheet, class Set>
concept Adds = is_among<Set>(typename Sheet::sets{});

/// A sheet may lift a whole list, and add a part of it again.
template <class Sheet, class Set>
concept Lifts = is_among<Set>(typename Sheet::lifts{}) && !Adds<Sheet, Set>;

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

namespace detail {

template <class Sheet, class Set>
void check_binding();

/// Always true. A compiler instantiates a function only once the declaration that names it is complete, so
/// check_binding() sees whether a mention of Binding<Sheet, Set> specialised it or only read it.
template <class Sheet, class Set>
inline constexpr bool checked_later = (static_cast<void>(&check_binding<Sheet, Set>), true);

}  // namespace detail

/// The rules that a data sheet applies to a set. Specialise it, in the header that holds the sheet,
/// with `static constexpr auto rules = make_rules(...)`. Where a sheet does not, its base's holds.
/// A set can also bring rules of its own, in a member `rules`, which any sheet may override.
template <class Sheet, class Set>
  requires detail::checked_later<Sheet, Set>
struct Binding;

namespace detail {

template <class Sheet>
concept HasBase = requires { typename Sheet::base; };

template <class Set>
struct RulesOfSet {
  static constexpr auto rules = make_rules();
};
template <class Set>
  requires requires { Set::rules; }
struct RulesOfSet<Set> {
  static constexpr auto rules = Set::rules;
};

template <class Sheet, class Set>
constexpr bool is_lifted() {
  if constexpr (HasBase<Sheet> && !Lifts<Sheet, Set> && !Adds<Sheet, Set>) {
    return is_lifted<typename Sheet::base, Set>();
  } else {
    return Lifts<Sheet, Set>;
  }
}

/// Where a binding that is not specialised gets its rules.
template <class Sheet, class Set>
struct Fallback {
  using type = RulesOfSet<Set>;
};
template <HasBase Sheet, class Set>
struct Fallback<Sheet, Set> {
  using type = Binding<typename Sheet::base, Set>;
};
template <HasBase Sheet, class Set>
  requires Lifts<Sheet, Set>
struct Fallback<Sheet, Set> {
  using type = RulesOfSet<void>;
};
/// A set that a base has lifted gets its own rules back when a sheet adds it again.
template <HasBase Sheet, class Set>
  requires Adds<Sheet, Set> && (is_lifted<typename Sheet::base, Set>())
struct Fallback<Sheet, Set> {
  using type = RulesOfSet<Set>;
};

}  // namespace detail

template <class Sheet, class Set>
  requires detail::checked_later<Sheet, Set>
struct Binding {
  using unspecialised = Binding;
  static constexpr auto rules = detail::Fallback<Sheet, Set>::type::rules;
};

namespace detail {

template <class Sheet, class Set>
concept Inherits = std::is_same_v<typename Binding<Sheet, Set>::unspecialised, Binding<Sheet, Set>>;

template <class Sheet, class Set>
constexpr bool lists() {
  bool listed = false;
  if constexpr (requires { typename Sheet::sets; }) listed = is_among<Set>(typename Sheet::sets{});
  if constexpr (HasBase<Sheet>) listed = listed || lists<typename Sheet::base, Set>();
  return listed;
}

struct NoSet {
  static constexpr OpSet ops{};
};

/// A binding that would be ignored. A sheet with no name is only a base, whose heirs may list the set, and a partial
/// specialisation for every set means none in particular.
template <class Sheet, class Set>
concept BindsUnlisted =
    !Inherits<Sheet, Set> && requires { Sheet::name; } && (!lists<Sheet, Set>()) && Inherits<Sheet, NoSet>;

template <class Sheet, class Set>
void check_binding() {
  constexpr bool ignored = BindsUnlisted<Sheet, Set>;
  static_assert(!ignored, "this Binding would be ignored: add its set to the sheet's `sets`");
#ifdef __clang__
  // Clang does not say which declaration led here. This second error points at it.
  if constexpr (ignored) typename Binding<Sheet, Set>::rules here;
#endif
}

template <class A, class B>
inline constexpr bool same_id = std::string_view{A::id} == std::string_view{B::id};

template <class Rules, class Wanted>
inline constexpr std::size_t count_with_id = 0;
template <template <class...> class Tuple, class... R, class Wanted>
inline constexpr std::size_t count_with_id<Tuple<R...>, Wanted> = (std::size_t{0} + ... + same_id<R, Wanted>);

template <class Rules, class Wanted>
inline constexpr std::size_t count_of_type = 0;
template <template <class...> class Tuple, class... R, class Wanted>
inline constexpr std::size_t count_of_type<Tuple<R...>, Wanted> = (std::size_t{0} + ... + std::is_same_v<R, Wanted>);

// Not constexpr, so that the compiler's error shows their names.
inline void no_rule_of_this_binding_has_the_old_limits() {}
inline void several_rules_of_this_binding_have_the_old_limits() {}

}  // namespace detail

/// The rules, and then some more.
template <class Rules, class... More>
constexpr auto append(const Rules& rules, More... more) {
  return hana::unpack(rules, [&](auto... kept) { return make_rules(kept..., more...); });
}

/// One tuple of rules after the other.
template <class First, class Second>
constexpr auto concat(const First& first, const Second& second) {
  return hana::unpack(second, [&](auto... more) { return append(first, more...); });
}

/// The rules, with `replacement` in the place of the only one that has its id.
template <class Rules, class New>
constexpr auto replace(const Rules& rules, New replacement) {
  if constexpr (Rule<New>) {
    constexpr std::size_t matches = detail::count_with_id<Rules, New>;
    static_assert(matches > 0, "this binding has no rule with the replacement's id");
    static_assert(matches < 2, "several rules of this binding have that id: say which with replace(rules, old, new)");
    const auto choose = [&]<class R>(R rule) {
      if constexpr (detail::same_id<R, New>) {
        return replacement;
      } else {
        return rule;
      }
    };
    return hana::unpack(rules, [&](auto... rule) { return make_rules(choose(rule)...); });
  } else {
    return make_rules(replacement);
  }
}

/// The rules, with `replacement` in the place of the one that has the type and the limits of `old`.
template <class Rules, Rule Old, class New>
constexpr auto replace(const Rules& rules, Old old, New replacement) {
  constexpr std::size_t candidates = detail::count_of_type<Rules, Old>;
  static_assert(candidates < 2 || std::is_same_v<Old, New>,
                "one of several rules of a type can be replaced only by another of that type");
  std::size_t matches = 0;
  const auto choose = [&]<class R>(R rule) {
    if constexpr (std::is_same_v<R, Old>) {
      const bool match = detail::same_limits(rule, old);
      if (match) ++matches;
      if constexpr (std::is_same_v<Old, New>) {
        if (!match) return rule;
      }
      return replacement;
    } else {
      return rule;
    }
  };
  const auto replaced = hana::unpack(rules, [&](auto... rule) { return make_rules(choose(rule)...); });
  if (matches == 0) detail::no_rule_of_this_binding_has_the_old_limits();
  if (matches > 1) detail::several_rules_of_this_binding_have_the_old_limits();
  return replaced;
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

/// The rules, less all those that have the ids of Dropped and More.
template <Rule Dropped, Rule... More, class Rules>
constexpr auto drop(const Rules& rules) {
  static_assert(detail::count_with_id<Rules, Dropped> > 0, "this binding has no such rule to drop");
  const auto rest = hana::unpack(rules, [](auto... rule) { return detail::without<Dropped>(rule...); });
  if constexpr (sizeof...(More) > 0) {
    return drop<More...>(rest);
  } else {
    return rest;
  }
}

}  // namespace opgate
