#include <array>
#include <span>

#include <opgate/bind/fused.hpp>
#include <opgate/targets/ethos_u55.hpp>

#include "registry/families.hpp"

namespace opgate::detail {

std::span<const Target> u55_regor_releases() {
  static constexpr std::array releases{target<EthosU55Vela50>,
                                       fused_target<EthosU55Vela51, ops::conv_2d, ops::depthwise_conv_2d>,
                                       fused_target<EthosU55Vela52, ops::conv_2d, ops::depthwise_conv_2d>};
  return releases;
}

}  // namespace opgate::detail
