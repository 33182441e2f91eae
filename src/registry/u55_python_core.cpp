#include <array>
#include <span>

#include <opgate/targets/ethos_u55_python_core.hpp>

#include "registry/families.hpp"

namespace opgate::detail {

std::span<const Target> u55_python_core_releases() {
  static constexpr std::array releases{target<EthosU55Vela312>};
  return releases;
}

}  // namespace opgate::detail
