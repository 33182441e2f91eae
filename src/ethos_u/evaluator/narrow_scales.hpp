#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include <opgate/compiler/detail/arithmetic.hpp>

#include "ethos_u/evaluator/vectors.hpp"

namespace opgate::detail::evaluator {

/// Each channel's bias and Rescaler in a form that suits vectors: one widening multiplication, and the rest in 32 bits.
/// It gives the same results for sums up to its reach, which in real models is nearly always all of them.
class NarrowScales {
 public:
  static constexpr std::int64_t channel_group = 16;

  explicit NarrowScales(std::int64_t channels);

  void set(std::int64_t channel, std::int64_t bias, Rescaler rescaler);

  /// The largest magnitude of a sum that every channel can take. It is negative if one can take none.
  std::int64_t reach() const { return reach_; }

  /// Each pixel has whole groups of `sums`. Its `values` have no padding, but there must be room for the last pixel's.
  void apply(Vectors vectors, std::int64_t pixels, const std::int32_t* sums, std::int32_t* values) const;

  std::int64_t bytes() const { return static_cast<std::int64_t>(std::span{groups_}.size_bytes()); }

 private:
  /// A value is `((((sum + 2^31) * multiplier + offset) >> 31) - (sum < threshold)) >> shift`. The offset holds the
  /// bias and the rounding, and takes the 2^31 off again: every machine can multiply unsigned numbers.
  struct Group {
    std::array<std::uint64_t, channel_group> offsets{};
    std::array<std::uint32_t, channel_group> multipliers{};
    std::array<std::int32_t, channel_group> thresholds{};
    std::array<std::int32_t, channel_group> shifts{};
  };

  std::int64_t channels_;
  Aligned<Group> groups_;
  std::int64_t reach_ = std::numeric_limits<std::int32_t>::max() - 1;
};

}  // namespace opgate::detail::evaluator
