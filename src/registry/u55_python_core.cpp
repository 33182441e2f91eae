#include <array>
#include <span>

#include <opgate/targets/ethos_u55_python_core.hpp>

#include "registry/families.hpp"

namespace opgate::detail {

std::span<const Target> u55_python_core_releases() {
  static constexpr std::array releases{
      target<EthosU55Vela39>, target<EthosU55Vela310>, target<EthosU55Vela311>, target<python_core::EthosU55Vela312>,
      target<EthosU55Vela40>, target<EthosU55Vela41>,  target<EthosU55Vela42>,  target<EthosU55Vela43>,
      target<EthosU55Vela44>, target<EthosU55Vela45>};
  return releases;
}

}  // namespace opgate::detail
