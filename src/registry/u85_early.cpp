#include <array>
#include <span>

#include <opgate/targets/ethos_u85_early.hpp>

#include "registry/families.hpp"

namespace opgate::detail {

std::span<const Target> u85_early_releases() {
  static constexpr std::array releases{target<EthosU85Vela40>, target<EthosU85Vela41>, target<EthosU85Vela42>};
  return releases;
}

}  // namespace opgate::detail
