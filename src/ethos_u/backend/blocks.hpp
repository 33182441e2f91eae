#pragma once

#include <cstddef>
#include <span>

#include "ethos_u/stream/stream.hpp"
#include "ethos_u/timing/memory_system.hpp"

namespace opgate::detail::backend {

/// With the modes that follow from the primitive alone. It has no block yet, and no weights.
stream::Operation operation_of(const Primitive& primitive, std::span<const std::byte> constants, const Hardware& chip);

/// Sets the block and divides the shared buffer for it. False if it does not fit.
bool set_block(stream::Operation& operation, stream::Block block, const Hardware& chip);

/// Sets the block with which the timing model finds the operation quickest, and returns its cycles. Its feature maps
/// must name regions. A `depth` other than 0 is kept to, if any block of that depth fits.
double choose_block(stream::Operation& operation, const Hardware& chip, const timing::MemorySystem& system,
                    int depth = 0);

}  // namespace opgate::detail::backend
