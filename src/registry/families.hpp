#pragma once

#include <array>
#include <span>

#include <opgate/prebuilt.hpp>

namespace opgate::detail {

// Each is defined in a file of its own, so that the data sheets compile side by side.
std::span<const Prebuilt> vela5_u55_targets();
std::span<const Prebuilt> vela312_targets();
std::span<const Prebuilt> vela5_u85_targets();
std::span<const Prebuilt> native_targets();
std::span<const Prebuilt> armnn_targets();
std::span<const Prebuilt> acl_targets();

/// A target's newest release comes first, which makes it the default.
inline constexpr std::array families{vela5_u55_targets, vela312_targets, vela5_u85_targets,
                                     native_targets,    armnn_targets,   acl_targets};

}  // namespace opgate::detail
