#pragma once

#include <cstddef>
#include <span>

#include <opgate/targets/hardware.hpp>

#include "ethos_u/backend/flow.hpp"

namespace opgate::detail::backend {

/// Whether a task may use a part of a larger buffer in place of a copy of that part, as with a slice or a
/// concatenation. That saves time, but all of the larger buffer must then be held.
enum class Parts : std::uint8_t { shared, copied };

/// Has the neighbours of paddings, copies, clamps and tables do their work. No result changes.
void fuse(Flow& flow, std::span<const std::byte> constants, const Hardware& chip, Parts parts);

}  // namespace opgate::detail::backend
