#pragma once

#include <type_traits>

#include <opgate/bind/target.hpp>
#include <opgate/targets/ethos_u55.hpp>
#include <opgate/targets/ethos_u55_python_core.hpp>

/// Vela 3.12's rules, grouped under the named sets of Vela 5. That is how opgate 0.1.0 had them, so a sheet that
/// extends this one may bind to `ethos_u::Weighted`, `ethos_u::Mean` and the rest.
namespace opgate {

namespace detail::vela312 {

using namespace ethos_u;
using Release = python_core::EthosU55Vela312;

/// The named sets that hold rules. The others are listed, and empty.
using Holders = Sets<Fusing, Weighted, FullyConnected, TransposeConv, Pools, AveragePool, Mean, Softmax, StridedSlice,
                     Transpose, Lstm, Custom, Resizes, Bilinear, u55::ArgMax, u55::Depthwise>;

template <class Named, class Set>
concept Holds = is_among<Named>(Holders{}) && (Named::ops & Release::ops) == (Set::ops & Release::ops);

template <class Set, class... Named>
constexpr bool is_held(Sets<Named...> /*holders*/) {
  return (Holds<Named, Set> || ...);
}

template <class... Set>
auto held(Sets<Set...> /*sets*/) -> Joined<Sets<>, std::conditional_t<is_held<Set>(Holders{}), Sets<Set>, Sets<>>...>;

template <class Named, class... Set>
auto held_by(Sets<Set...> /*sets*/) -> Joined<Sets<>, std::conditional_t<Holds<Named, Set>, Sets<Set>, Sets<>>...>;

constexpr auto rules_of(Sets<> /*sets*/) { return make_rules(); }

template <class First, class... Rest>
constexpr auto rules_of(Sets<First, Rest...> /*sets*/) {
  return concat(Binding<Release, First>::rules, rules_of(Sets<Rest...>{}));
}

using NamedSets = Joined<CommonSets, Sets<u55::Narrow, u55::Int32, u55::ArgMax, u55::Unrollable, u55::Depthwise,
                                          u55::Matmuls, u55::ExpandDims, u55::Reverse>>;

template <class Set>
concept Named = is_among<Set>(NamedSets{});

}  // namespace detail::vela312

struct EthosU55Vela312 : Follows<detail::vela312::Release> {
  static constexpr std::string_view release = base::release;
  using lifts = decltype(detail::vela312::held(detail::sets_of<base>()));
  using sets = detail::vela312::NamedSets;
};

template <detail::vela312::Named Set>
struct Binding<EthosU55Vela312, Set> {
  static constexpr auto rules =
      detail::vela312::rules_of(decltype(detail::vela312::held_by<Set>(detail::sets_of<EthosU55Vela312::base>())){});
};

}  // namespace opgate
