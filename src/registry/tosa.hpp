#pragma once

#include <span>

#include <opgate/prebuilt.hpp>

namespace opgate::detail {

/// The specification, and each NPU's rules for TOSA once for each release of Vela that has them.
std::span<const Prebuilt> tosa_targets();

/// The one of those that answers for this release of an NPU, or null.
const Target* tosa_target_of(const Target& npu);

}  // namespace opgate::detail
