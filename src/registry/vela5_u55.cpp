#include <array>
#include <span>
#include <string_view>

#include <opgate/bind/fused.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/targets/ethos_u55.hpp>

namespace opgate::detail {
namespace {

constexpr std::array<std::string_view, 4> u55_sizes{"ethos-u55-32", "ethos-u55-64", "ethos-u55-128", "ethos-u55-256"};
constexpr std::array<std::string_view, 2> u65_sizes{"ethos-u65-256", "ethos-u65-512"};

/// The two NPUs share one table of rules.
constexpr Target as_u65(Target u55) {
  u55.name = "ethos-u65";
  u55.summary = "Arm Ethos-U65, as Vela compiles for it";
  return u55;
}

}  // namespace

std::span<const Prebuilt> vela5_u55_targets() {
  static constexpr std::array targets{
      Prebuilt{fused_target<EthosU55Vela52, ops::conv_2d, ops::depthwise_conv_2d>, "5.2", u55_sizes},
      Prebuilt{as_u65(fused_target<EthosU55Vela52, ops::conv_2d, ops::depthwise_conv_2d>), "5.2", u65_sizes},
      Prebuilt{fused_target<EthosU55Vela51, ops::conv_2d, ops::depthwise_conv_2d>, "5.1", u55_sizes},
      Prebuilt{as_u65(fused_target<EthosU55Vela51, ops::conv_2d, ops::depthwise_conv_2d>), "5.1", u65_sizes},
  };
  return targets;
}

}  // namespace opgate::detail
