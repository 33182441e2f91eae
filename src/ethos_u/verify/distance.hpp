#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

#include <opgate/view/tensor_view.hpp>

namespace opgate::detail::verifying {

/// How far apart two values of one tensor are, in steps of its stored integers.
struct Distance {
  std::int64_t largest = 0;
  std::int64_t beyond = 0;   ///< How many elements are further apart than the tolerance.
  std::int64_t element = 0;  ///< The first of those that are furthest apart.
  std::int64_t expected = 0;
  std::int64_t actual = 0;
};

/// Booleans go by their truth, since Vela writes 255 for it, and floats by their bytes.
/// It stops once `enough` elements are beyond the tolerance.
inline Distance distance(DataType type, std::span<const std::byte> expected, std::span<const std::byte> actual,
                         std::int64_t tolerance, std::int64_t enough = std::numeric_limits<std::int64_t>::max()) {
  Distance found;
  if (expected.empty() || std::memcmp(expected.data(), actual.data(), expected.size()) == 0) return found;
  const bool by_truth = type == DataType::boolean;
  if (!is_integer(type)) type = DataType::uint8;
  const TensorView left{.type = type, .values = Values{expected}}, right{.type = type, .values = Values{actual}};
  for (std::size_t i = 0; i < std::uint64_t{expected.size()} * 8 / bit_width(type) && found.beyond < enough; ++i) {
    const std::int64_t a = by_truth ? left.integer(i) != 0 : left.integer(i);
    const std::int64_t b = by_truth ? right.integer(i) != 0 : right.integer(i);
    const std::uint64_t gap = static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
    const auto steps =
        static_cast<std::int64_t>(std::min<std::uint64_t>(gap, std::numeric_limits<std::int64_t>::max()));
    if (steps > tolerance) ++found.beyond;
    if (steps > found.largest) found = {steps, found.beyond, static_cast<std::int64_t>(i), a, b};
  }
  return found;
}

}  // namespace opgate::detail::verifying
