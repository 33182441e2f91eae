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

/// Whether Sheet, a plain subclass of Parent, is without a set or a binding that Parent has.
template <class Sheet, class Parent, class... Set>
constexpr bool loses_rules(Sets<Set...> /*of_parent*/) {
  return ((!lists<Sheet, Set>() || (!Inherits<Parent, Set> && Inherits<Sheet, Set>)) || ...);
}

/// Converts to a class that Sheet would lose rules by inheriting from. A sheet is an aggregate, whose first
/// initialisers go to its bases, so this finds them without knowing their names.
template <class Sheet>
struct LossyParent {
  template <class Parent>
    requires requires { Parent::name; } && (!std::is_same_v<Parent, Sheet>) &&
             (loses_rules<Sheet, Parent>(sets_of<Parent>()))
  operator Parent() const;
};

template <class Sheet>
constexpr bool subclasses_a_sheet() {
  bool found = requires { Sheet{LossyParent<Sheet>{}}; } || requires { Sheet{{}, LossyParent<Sheet>{}}; };
  if constexpr (HasBase<Sheet>) found = found || subclasses_a_sheet<typename Sheet::base>();
  return found;
}

}  // namespace opgate::detail
