#pragma once

#include <cstdint>
#include <limits>

namespace opgate {

/// What the saturating operations give for a result that does not fit.
inline constexpr std::int64_t saturated = std::numeric_limits<std::int64_t>::max();

/// Sizes come from files, so their products are taken with this and not with `*`.
constexpr std::int64_t saturating_mul(std::int64_t a, std::int64_t b) {
  const auto x = static_cast<std::uint64_t>(a), y = static_cast<std::uint64_t>(b);
  if ((x | y) >> 31U == 0) [[likely]] {
    return a * b;
  }
  const bool negative = (a < 0) != (b < 0);
  const std::uint64_t most = static_cast<std::uint64_t>(saturated) + (negative ? 1 : 0);
  if (a == 0 || (b < 0 ? 0 - y : y) <= most / (a < 0 ? 0 - x : x)) return a * b;
  return negative ? -saturated : saturated;
}

constexpr std::int64_t saturating_add(std::int64_t a, std::int64_t b) {
  if (b > 0) return a > saturated - b ? saturated : a + b;
  return a < std::numeric_limits<std::int64_t>::min() - b ? -saturated : a + b;
}

/// For a >= 0. A divisor that is not positive gives 0.
constexpr std::int64_t ceil_div(std::int64_t a, std::int64_t b) { return b > 0 ? a / b + (a % b > 0 ? 1 : 0) : 0; }

/// Both ends are included.
struct Range {
  std::int64_t min = 0;
  std::int64_t max = 0;

  constexpr bool contains(std::int64_t value) const { return value >= min && value <= max; }
  friend constexpr bool operator==(const Range&, const Range&) = default;
};

}  // namespace opgate
