#pragma once

#include <cstdint>

#include <opgate/analysis/work.hpp>
#include <opgate/core/target.hpp>
#include <opgate/targets/hardware.hpp>

namespace opgate::detail::reporting {

/// Whether Vela compiles for this chip with its older core.
inline bool uses_python_core(const Target& target) {
  return target.hardware != nullptr && !target.release.empty() &&
         target.hardware->family != Hardware::Family::ethos_u85 && target.version() < Version{5, 0};
}

/// Past the hardware's stride, Vela's newer core, which came with the Ethos-U85, gives each output pixel of an unpadded
/// window an operation of its own. This counts those: 0 where it does not, or where they are too few to matter.
inline std::int64_t unrolled_pixels(const OpView& op, const Target& target) {
  constexpr OpSet striding{OpType::conv_2d, OpType::average_pool_2d, OpType::max_pool_2d};
  if (target.hardware == nullptr || target.release.empty() || !striding.contains(op.type)) return 0;
  const std::int64_t most = target.hardware->limits.stride;
  if (op.kernel.stride.h <= most && op.kernel.stride.w <= most) return 0;
  if (uses_python_core(target)) return 0;
  if (op.type == OpType::conv_2d && (!op.weights().constant() || op.kernel.dilation != Extent{1, 1})) return 0;
  const std::int64_t pixels = counted_elements(op.output(), 0, op.output().rank() - 1);
  constexpr std::int64_t least_pixels = 16;
  return pixels >= least_pixels && op.border().empty() ? pixels : 0;
}

}  // namespace opgate::detail::reporting
