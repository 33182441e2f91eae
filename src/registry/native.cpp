#include <array>
#include <span>

#include <opgate/prebuilt.hpp>
#include <opgate/targets/ethos_u55_native.hpp>

namespace opgate::detail {

std::span<const Prebuilt> native_targets() {
  static constexpr std::array targets{Prebuilt{.target = target<EthosU55Native>, .variant = true}};
  return targets;
}

}  // namespace opgate::detail
