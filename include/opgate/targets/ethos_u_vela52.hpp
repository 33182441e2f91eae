#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/targets/ethos_u_common.hpp>
#include <opgate/targets/ethos_u_hazards.hpp>

/// What Vela 5.2 changes from 5.1 on every Ethos-U: it runs GELU and ELU, and mends some hazards.
namespace opgate::ethos_u {

struct Gelu {
  static constexpr OpSet ops{ops::gelu};
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{{types::int8, types::uint8}}, rules::KeepsShape{});
};

struct Elu {
  static constexpr OpSet ops{ops::elu};
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{{types::int8}}, rules::KeepsShape{});
};

template <class Vela51>
struct Vela52 : Extends<Vela51> {
  static constexpr std::string_view release = "Vela 5.2";
  static constexpr OpSet ops = Vela51::ops | Gelu::ops | Elu::ops;
  using sets = Joined<Sets<Gelu, Elu>, NewIn52>;
  using lifts = MendedIn52;
};

}  // namespace opgate::ethos_u
