#include <array>
#include <span>

#include <opgate/bind/fused.hpp>
#include <opgate/targets/ethos_u85.hpp>

#include "registry/families.hpp"

namespace opgate::detail {

std::span<const Target> u85_regor_releases() {
  static constexpr std::array releases{target<EthosU85Vela43>,
                                       target<EthosU85Vela44>,
                                       target<EthosU85Vela45>,
                                       target<EthosU85Vela50>,
                                       fused_target<EthosU85Vela51, ops::conv_2d, ops::depthwise_conv_2d>,
                                       fused_target<EthosU85Vela52, ops::conv_2d, ops::depthwise_conv_2d>};
  return releases;
}

}  // namespace opgate::detail
