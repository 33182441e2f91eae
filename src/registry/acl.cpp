#include <array>

#include <opgate/prebuilt.hpp>
#include <opgate/targets/acl_neon_fixed_point.hpp>
#include <opgate/targets/armnn_cpuacc.hpp>

namespace opgate::detail {

std::span<const Prebuilt> acl_targets() {
  // CpuAcc is here so that Compute Library's sheet is compiled once.
  static constexpr std::array<Prebuilt, 5> targets{{{target<ArmnnCpuAcc>},
                                                    {target<AclNeon>},
                                                    {.target = target<AclNeonArmv80>, .variant = true},
                                                    {.target = target<AclNeon2411>, .variant = true},
                                                    {.target = target<AclNeonFixedPoint>, .variant = true}}};
  return targets;
}

}  // namespace opgate::detail
