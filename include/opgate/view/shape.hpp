#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include <opgate/view/arithmetic.hpp>
#include <opgate/view/detail/blank.hpp>
#include <opgate/view/detail/borrow.hpp>

namespace opgate {

/// The highest rank that a tensor may have. Anything higher is malformed.
inline constexpr int max_rank = 16;

/// A dimension that will be fixed, but that the caller does not know yet. See decide().
inline constexpr std::int32_t unknown_dim = std::numeric_limits<std::int32_t>::min();

/// A view of a tensor's dimensions, outermost first.
///
/// They are stored in 32 bits and read in 64, so a product of two cannot overflow.
class Shape {
 public:
  constexpr Shape() = default;

  /// Borrows an array, vector or span of int32. HostShape takes sizes of any other width.
  template <class Storage>
    requires std::convertible_to<const Storage&, std::span<const std::int32_t>>
  constexpr Shape(const Storage& dims) : dims_(dims) {}

  template <detail::TemporaryStorage Storage>
    requires std::convertible_to<const Storage&, std::span<const std::int32_t>>
  [[deprecated("the view would dangle: keep the dimensions in a variable")]] constexpr Shape(Storage&& dims)
      : dims_(dims) {}

  constexpr int rank() const { return static_cast<int>(dims_.size()); }

  /// An axis that the shape lacks has size 1.
  constexpr std::int64_t operator[](std::int64_t axis) const {
    if (static_cast<std::uint64_t>(axis) >= dims_.size()) return 1;
    const std::int32_t size = dims_[static_cast<std::size_t>(axis)];
    if (size == unknown_dim) [[unlikely]] {
      watch_.note_read();
    }
    return size;
  }

  /// from_end(0) is the innermost dimension.
  constexpr std::int64_t from_end(int distance) const {
    return (*this)[static_cast<std::int64_t>(dims_.size()) - 1 - distance];
  }

  /// The product over the axes [first, last), saturating.
  constexpr std::int64_t product(int first, int last) const {
    std::int64_t count = 1;
    for (int axis = first; axis < last && axis < rank(); ++axis) count = saturating_mul(count, (*this)[axis]);
    return count;
  }

  constexpr std::int64_t elements() const {
    // While no size and no partial product has more than 31 bits, none is negative or unknown, and nothing overflows.
    std::uint64_t count = 1, bits = 0;
    for (const std::int32_t size : dims_) {
      count *= static_cast<std::uint32_t>(size);
      bits |= count | static_cast<std::uint32_t>(size);
    }
    return bits >> 31U == 0 ? static_cast<std::int64_t>(count) : product(0, rank());
  }

  class Iterator {
   public:
    constexpr Iterator(const Shape& shape, int axis) : shape_(&shape), axis_(axis) {}
    constexpr std::int64_t operator*() const { return (*shape_)[axis_]; }
    constexpr Iterator& operator++() {
      ++axis_;
      return *this;
    }
    constexpr bool operator==(const Iterator& other) const { return axis_ == other.axis_; }

   private:
    const Shape* shape_;
    int axis_;
  };

  constexpr Iterator begin() const { return {*this, 0}; }
  constexpr Iterator end() const { return {*this, rank()}; }

  /// The storage itself, for copying and printing. A rule must not branch on it: decide() would
  /// not see it read an unknown dimension.
  constexpr std::span<const std::int32_t> stored() const { return dims_; }

  friend constexpr bool operator==(const Shape& a, const Shape& b) {
    bool same = a.rank() == b.rank();
    for (int axis = 0; same && axis < a.rank(); ++axis) same = a[axis] == b[axis];
    return same;
  }

 private:
  friend struct detail::BlankAccess;

  std::span<const std::int32_t> dims_;
  detail::BlankWatch watch_;
};

}  // namespace opgate
