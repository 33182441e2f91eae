#pragma once

#include <string_view>

#include <opgate/bind/binding.hpp>
#include <opgate/core/graph_traits.hpp>

/// Reads a data sheet, falling back on its base for whatever it leaves out.
namespace opgate::detail {

template <class Sheet>
concept HasBase = requires { typename Sheet::base; };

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
  if constexpr (requires { typename Sheet::sets; }) {
    return merge_sets(inherited, typename Sheet::sets{});
  } else {
    return inherited;
  }
}

}  // namespace opgate::detail
