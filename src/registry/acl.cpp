#include <array>

#include <opgate/prebuilt.hpp>
#include <opgate/targets/acl_neon_fixed_point.hpp>

namespace opgate::detail {

std::span<const Prebuilt> acl_targets() {
  static constexpr std::array<Prebuilt, 3> targets{{{target<AclNeon>},
                                                    {.target = target<AclNeonArmv80>, .variant = true},
                                                    {.target = target<AclNeonFixedPoint>, .variant = true}}};
  return targets;
}

}  // namespace opgate::detail
