#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>

#include <opgate/view/detail/borrow.hpp>
#include <opgate/view/shape.hpp>

namespace opgate {

/// A shape that owns its dimensions without allocating, as shape inference returns.
/// A size beyond 32 bits is clamped, and axes beyond max_rank are dropped.
class Dims {
 public:
  constexpr Dims() = default;
  constexpr Dims(std::initializer_list<std::int64_t> sizes) {
#pragma GCC unroll 4
    for (const std::int64_t size : sizes) push_back(size);
  }
  constexpr explicit Dims(const Shape& shape) {
    for (int axis = 0; axis < shape.rank() && axis < max_rank; ++axis) push_back(shape[axis]);
  }

  constexpr int rank() const { return rank_; }
  constexpr std::int64_t operator[](std::int64_t axis) const { return shape()[axis]; }

  constexpr void set(std::int64_t axis, std::int64_t size) {
    constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
    if (axis < 0 || axis >= rank_) return;
    if (size > largest) size = largest;
    if (size < -largest) size = -largest;
    sizes_[static_cast<std::size_t>(axis)] = static_cast<std::int32_t>(size);
  }

  constexpr void push_back(std::int64_t size) {
    if (rank_ < max_rank) set(rank_++, size);
  }

  /// Valid while this object lives.
  constexpr Shape shape() const OPGATE_BORROWS { return std::span{sizes_.data(), static_cast<std::size_t>(rank_)}; }

  friend constexpr bool operator==(const Dims& a, const Dims& b) { return a.shape() == b.shape(); }
  friend constexpr bool operator==(const Dims& a, const Shape& b) { return a.shape() == b; }

 private:
  std::array<std::int32_t, max_rank> sizes_{};
  int rank_ = 0;
};

}  // namespace opgate
