#pragma once

#include <span>

#include <opgate/prebuilt.hpp>

/// Each of these is defined in a file of its own, so that the data sheets compile side by side.
namespace opgate::detail {

// The releases of Vela, oldest first. An Ethos-U65 has the Ethos-U55's.
std::span<const Target> u55_python_core_releases();
std::span<const Target> u55_regor_releases();
std::span<const Target> u85_early_releases();
std::span<const Target> u85_regor_releases();

/// The release as it behaves with --force-symmetric-int-weights.
Target forcing_symmetric_weights(const Target& release);

std::span<const Prebuilt> native_targets();
std::span<const Prebuilt> micro_targets();
std::span<const Prebuilt> armnn_targets();
std::span<const Prebuilt> acl_targets();

}  // namespace opgate::detail
