#include <array>
#include <span>
#include <string_view>

#include <opgate/bind/fused.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/targets/ethos_u85.hpp>

namespace opgate::detail {

std::span<const Prebuilt> vela5_u85_targets() {
  static constexpr std::array<std::string_view, 5> sizes{"ethos-u85-128", "ethos-u85-256", "ethos-u85-512",
                                                         "ethos-u85-1024", "ethos-u85-2048"};
  static constexpr std::array targets{
      Prebuilt{fused_target<EthosU85Vela52, ops::conv_2d, ops::depthwise_conv_2d>, "5.2", sizes},
      Prebuilt{fused_target<EthosU85Vela51, ops::conv_2d, ops::depthwise_conv_2d>, "5.1", sizes}};
  return targets;
}

}  // namespace opgate::detail
