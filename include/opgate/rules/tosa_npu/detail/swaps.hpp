#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <opgate/view/dims.hpp>
#include <opgate/view/tosa_options.hpp>

namespace opgate::rules::tosa_npu::detail {

/// Follows Vela as it takes a transpose apart for an Ethos-U55. It swaps two axes at a time, and makes each swap of
/// swaps on three-axis views, which merge the other axes and so can outgrow the NPU.
class Swaps {
 public:
  /// `deepest` is the most that the third axis may have while the first two change places.
  constexpr Swaps(std::int64_t longest, std::int64_t deepest, bool wide)
      : longest_(longest), deepest_(deepest), wide_(wide) {}

  /// A view that is too large, or a scalar's shape if all fit.
  constexpr Dims misfit(Dims shape, TosaOptions::Permutation perms) && {
    std::array<int, max_rank> held{};  // The input's axis that is now at each place.
    for (int axis = 0; axis < max_rank; ++axis) held[static_cast<std::size_t>(axis)] = axis;
    for (int axis = 0; axis < perms.size; ++axis) {
      const auto from = static_cast<int>(std::ranges::find(held, perms[axis]) - held.begin());
      if (from == axis) continue;
      swap(shape, axis, from);
      shape = swapped(shape, axis, from);
      std::swap(held[static_cast<std::size_t>(axis)], held[static_cast<std::size_t>(from)]);
    }
    return misfit_;
  }

 private:
  static constexpr Dims swapped(Dims shape, int a, int b) {
    const std::int64_t size = shape[a];
    shape.set(a, shape[b]);
    shape.set(b, size);
    return shape;
  }

  static constexpr Dims moved(Dims shape, int from, int to) {
    for (const int step = from < to ? 1 : -1; from != to; from += step) shape = swapped(shape, from, from + step);
    return shape;
  }

  /// The axes before `first`, those before `second`, and the rest.
  static constexpr Dims view(const Dims& dims, int first, int second) {
    const Shape shape = dims.shape();
    return {shape.product(0, first), shape.product(first, second), shape.product(second, shape.rank())};
  }

  constexpr void swap_in_view(const Dims& sizes, int a, int b) {
    if (wide_ && b - a == 2) {
      swap_in_view(swapped(sizes, 1, 2), 0, 1);
    } else if (std::max({sizes[0], sizes[1], sizes[2]}) > longest_ || (wide_ && b == 1 && sizes[2] > deepest_)) {
      if (misfit_.rank() == 0) misfit_ = sizes;
    }
  }

  constexpr void swap(const Dims& shape, int a, int b) {
    const int rank = shape.rank(), outer = rank - 3, last = rank - 1;
    if (a >= outer && shape.shape().product(0, outer) == 1)
      return swap_in_view(view(shape, rank - 2, last), a - outer, b - outer);
    if (b == 1) return swap_in_view(view(shape, 1, 2), 0, 1);
    if (a == rank - 2) return swap_in_view(view(shape, a, b), 1, 2);
    if (a != 0) {
      swap_in_view(view(shape, a, a + 1), 0, 1);
      const Dims at_front = moved(shape, a, 0);
      swap(at_front, 0, b);
      return swap_in_view(view(swapped(at_front, 0, b), 1, a + 1), 0, 1);
    }
    if (b != last) {
      swap_in_view(view(shape, b, b + 1), 1, 2);
      const Dims at_back = moved(shape, b, last);
      swap(at_back, 0, last);
      return swap_in_view(view(swapped(at_back, 0, last), b, last), 1, 2);
    }
    swap_in_view(view(shape, 1, last), 0, 2);
  }

  std::int64_t longest_, deepest_;
  bool wide_;  // The elements have 32 bits.
  Dims misfit_{};
};

}  // namespace opgate::rules::tosa_npu::detail
