#include <array>
#include <span>

#include <opgate/prebuilt.hpp>
#include <opgate/targets/armnn_cpuref.hpp>

namespace opgate::detail {

std::span<const Prebuilt> armnn_targets() {
  static constexpr std::array targets{Prebuilt{target<ArmnnCpuRef>},
                                      Prebuilt{.target = target<ArmnnCpuRef2308>, .variant = true}};
  return targets;
}

}  // namespace opgate::detail
