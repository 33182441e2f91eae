#pragma once

#include <string_view>
#include <type_traits>

#include <opgate/bind/binding.hpp>
#include <opgate/core/target.hpp>

/// Reads a data sheet, falling back on its base for whatever it leaves out.
namespace opgate::detail {

template <class Sheet>
constexpr OpSet ops_of() {
  if constexpr (requires { Sheet::ops; }) {
    return Sheet::ops;
  } else {
    static_assert(HasBase<Sheet>, "a target lists its operators in `static constexpr OpSet ops`");
    return ops_of<typename Sheet::base>();
  }
}

template <class Sheet>
constexpr OpSet unmodelled_of() {
  if constexpr (requires { Sheet::unmodelled; }) {
    return Sheet::unmodelled;
  } else if constexpr (HasBase<Sheet>) {
    return unmodelled_of<typename Sheet::base>();
  } else {
    return {};
  }
}

template <class Sheet>
constexpr std::string_view release_of() {
  if constexpr (requires { Sheet::release; }) {
    return Sheet::release;
  } else if constexpr (HasBase<Sheet>) {
    return release_of<typename Sheet::base>();
  } else {
    return {};
  }
}

template <class Sheet>
constexpr std::string_view summary_of() {
  if constexpr (requires { Sheet::summary; }) return Sheet::summary;
  return {};
}

template <class Sheet>
constexpr GraphTraits graph_traits_of() {
  if constexpr (requires { Sheet::graph; }) {
    return Sheet::graph;
  } else if constexpr (HasBase<Sheet>) {
    return graph_traits_of<typename Sheet::base>();
  } else {
    return {};
  }
}

template <class Sheet>
constexpr const Hardware* hardware_of() {
  if constexpr (requires { Sheet::hardware; }) {
    return Sheet::hardware;
  } else if constexpr (HasBase<Sheet>) {
    return hardware_of<typename Sheet::base>();
  } else {
    return nullptr;
  }
}

template <class... Inherited, class... Lifted>
constexpr bool has_all(Sets<Inherited...> inherited, Sets<Lifted...> /*lifted*/) {
  return (is_among<Lifted>(inherited) && ...);
}

/// The base's sets and then the sheet's own, each once.
template <class Sheet>
constexpr auto sets_of() {
  const auto inherited = [] {
    if constexpr (HasBase<Sheet>) {
      return sets_of<typename Sheet::base>();
    } else {
      return Sets<>{};
    }
  }();
  if constexpr (requires { typename Sheet::lifts; }) {
    static_assert(has_all(decltype(inherited){}, typename Sheet::lifts{}),
                  "a sheet lifts only sets that its base lists");
  }
  if constexpr (requires { typename Sheet::sets; }) {
    return merge_sets(inherited, typename Sheet::sets{});
  } else {
    return inherited;
  }
}

template <class Sheet, class... Set>
constexpr bool lists_all(Sets<Set...> /*sets*/) {
  return (lists<Sheet, Set>() && ...);
}

template <class Sheet, class Parent, class... Set>
constexpr bool misses_a_binding(Sets<Set...> /*sets*/) {
  return ((!Inherits<Parent, Set> && Inherits<Sheet, Set>) || ...);
}

template <class Parent>
concept IsExtends = std::is_same_v<Parent, Extends<typename Parent::base>>;

/// Sheet, a plain subclass of Parent, is without one of its bindings or, if Parent is a target, one of its sets.
template <class Sheet, class Parent>
concept LosesRules = misses_a_binding<Sheet, Parent>(sets_of<Sheet>()) ||
                     (requires { Parent::name; } && !lists_all<Sheet>(sets_of<Parent>()));

/// Converts to a class that Sheet would lose rules by inheriting from. A sheet is an aggregate, whose first
/// initialisers go to its bases, so this finds them without knowing their names.
template <class Sheet>
struct LossyParent {
  template <class Parent>
    requires std::is_base_of_v<Parent, Sheet> && (!std::is_same_v<Parent, Sheet>) &&
             (!IsExtends<Parent>) && LosesRules<Sheet, Parent>
  operator Parent() const;
};

template <class Sheet>
constexpr bool subclasses_a_sheet() {
  bool found = requires { Sheet{LossyParent<Sheet>{}}; } || requires { Sheet{{}, LossyParent<Sheet>{}}; };
  if constexpr (HasBase<Sheet>) found = found || subclasses_a_sheet<typename Sheet::base>();
  return found;
}

}  // namespace opgate::detail
