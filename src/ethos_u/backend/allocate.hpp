#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ethos_u/backend/flow.hpp"

namespace opgate::detail::backend {

/// Something that needs memory for a while.
struct Claim {
  std::int64_t bytes = 0;
  Lifetime life{};
};

/// The last bytes of one claim may be the first of another, which has been read by the time that they are written.
struct Overlap {
  BufferId lower = 0;
  BufferId upper = 0;
  std::int64_t bytes = 0;
};

struct Allocation {
  static constexpr std::int64_t unplaced = -1;

  std::vector<std::int64_t> offsets{};  ///< By claim. One that is empty, or never alive, is unplaced.
  std::int64_t bytes = 0;
};

/// The bytes that are claimed at each time from 0 up to `end`.
std::vector<std::int64_t> claimed_bytes(std::span<const Claim> claims, std::span<const Overlap> overlaps,
                                        std::int64_t end);

/// Places the largest first, and then searches for a better order until the result has at most `enough` bytes.
/// Throws Error if so many claims are alive at once that it would take too long.
Allocation allocate(std::span<const Claim> claims, std::span<const Overlap> overlaps, std::int64_t enough);

/// Places those of the claims in `order` that still fit when their turn comes.
Allocation allocate_within(std::span<const Claim> claims, std::span<const BufferId> order, std::int64_t capacity);

}  // namespace opgate::detail::backend
