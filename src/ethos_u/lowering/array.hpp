#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>

#include "ethos_u/lowering/refusal.hpp"

namespace opgate::detail::lowering {

using Sizes = std::vector<std::int64_t>;

inline constexpr const char* shapes_disagree = "its shapes do not fit together";

inline std::int64_t product(const Sizes& sizes) {
  std::int64_t count = 1;
  for (const std::int64_t size : sizes) count = saturating_mul(count, size);
  return count;
}

inline Sizes sizes_of(const Shape& shape) { return {shape.stored().begin(), shape.stored().end()}; }

inline Sizes broadcast_sizes(Sizes a, Sizes b) {
  if (a.size() < b.size()) std::swap(a, b);
  for (std::size_t i = 0, skipped = a.size() - b.size(); i < b.size(); ++i) {
    if (a[skipped + i] == 1) a[skipped + i] = b[i];
  }
  return a;
}

/// A strided view of any rank, as in NumPy. Recipes rearrange these for nothing, and every
/// rearrangement stays within the original or refuses.
struct Array {
  std::int32_t buffer = 0;
  std::int64_t offset = 0;
  DataType type = DataType::none;
  Sizes shape{};
  Sizes strides{};  ///< In bytes.
  std::int64_t zero_point = 0;
  float scale = 1;

  static Array dense(std::int32_t buffer, std::int64_t offset, DataType type, Sizes shape) {
    Sizes strides(shape.size());
    std::int64_t bytes = element_size(type);
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      require(shape[axis] >= 0, shapes_disagree);
      strides[axis] = bytes;
      bytes = saturating_mul(bytes, std::max<std::int64_t>(shape[axis], 1));
    }
    require_within(bytes, program_limits::buffer_bytes, "bytes for one tensor");
    return {buffer, offset, type, std::move(shape), std::move(strides)};
  }

  int rank() const { return static_cast<int>(shape.size()); }
  std::int64_t elements() const { return product(shape); }
  bool is_dense() const { return strides == dense(buffer, offset, type, shape).strides; }

  bool repeats_along(int axis) const { return shape[axis] > 1 && strides[axis] == 0; }
  bool repeats() const {
    for (int axis = 0; axis < rank(); ++axis) {
      if (repeats_along(axis)) return true;
    }
    return false;
  }

  /// A negative axis counts from the end.
  int resolve(std::int64_t axis) const {
    require(axis >= -rank() && axis < rank(), "an axis is out of range");
    return static_cast<int>(axis < 0 ? axis + rank() : axis);
  }
  std::int64_t size(std::int64_t axis) const { return shape[resolve(axis)]; }

  Array quantized(float new_scale, std::int64_t new_zero_point) const {
    return {buffer, offset, type, shape, strides, new_zero_point, new_scale};
  }
  Array quantized_as(const Array& other) const { return quantized(other.scale, other.zero_point); }
  /// The stored values, with no zero point taken off.
  Array raw() const { return quantized(scale, 0); }

  /// `count` elements of an axis, `step` apart. A step of 0 repeats one, and a negative one goes backwards.
  Array slice(std::int64_t axis, std::int64_t first, std::int64_t count, std::int64_t step = 1) const {
    const int at = resolve(axis);
    const Range indices{0, shape[at] - 1};
    const std::int64_t last = saturating_add(first, saturating_mul(count - 1, step));
    require(count == 0 || (count > 0 && indices.contains(first) && indices.contains(last)), shapes_disagree);
    Array part = *this;
    part.shape[at] = count;
    if (count > 0) part.offset += first * strides[at];
    if (count > 1) part.strides[at] *= step;
    return part;
  }

  Array reversed(std::int64_t axis) const { return slice(axis, size(axis) - 1, size(axis), -1); }

  /// One index of an axis, which is dropped.
  Array at(std::int64_t axis, std::int64_t index) const {
    Array part = slice(axis, index, 1);
    part.shape.erase(part.shape.begin() + resolve(axis));
    part.strides.erase(part.strides.begin() + resolve(axis));
    return part;
  }

  /// With a new axis before `position`, by default one along which the array repeats.
  Array with_axis(int position, std::int64_t count = 1, std::int64_t stride = 0) const {
    Array wider = *this;
    wider.shape.insert(wider.shape.begin() + position, count);
    wider.strides.insert(wider.strides.begin() + position, stride);
    return wider;
  }

  /// An axis as two: `outer` runs of equal length.
  Array split(int axis, std::int64_t outer) const {
    require(outer > 0 && size(axis) % outer == 0, shapes_disagree);
    const std::int64_t inner = shape[axis] / outer;
    return slice(axis, 0, inner).with_axis(axis, outer, inner * strides[axis]);
  }

  Array permuted(const Sizes& order) const {
    require(order.size() == shape.size(), shapes_disagree);
    Array moved = *this;
    std::vector<bool> seen(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      const int axis = resolve(order[i]);
      require(!seen[axis], "an axis is repeated");
      seen[axis] = true;
      moved.shape[i] = shape[axis];
      moved.strides[i] = strides[axis];
    }
    return moved;
  }

  Array swapped(std::int64_t a, std::int64_t b) const {
    Array moved = *this;
    std::swap(moved.shape[resolve(a)], moved.shape[resolve(b)]);
    std::swap(moved.strides[resolve(a)], moved.strides[resolve(b)]);
    return moved;
  }

  /// With leading axes of size 1 added or dropped.
  Array with_rank(int wanted) const {
    Array result = *this;
    while (result.rank() < wanted) result = result.with_axis(0);
    while (result.rank() > wanted) {
      require(result.shape[0] == 1, shapes_disagree);
      result = result.at(0, 0);
    }
    return result;
  }

  Array broadcast_to(const Sizes& wanted) const {
    Array result = with_rank(static_cast<int>(wanted.size()));
    for (std::size_t axis = 0; axis < wanted.size(); ++axis) {
      require(result.shape[axis] == wanted[axis] || result.shape[axis] == 1, shapes_disagree);
      if (result.shape[axis] == 1) result.strides[axis] = 0;
    }
    result.shape = wanted;
    return result;
  }

  /// Only for a dense array.
  Array reshaped(Sizes wanted) const {
    require(product(wanted) == elements() && is_dense(), shapes_disagree);
    return dense(buffer, offset, type, std::move(wanted)).quantized_as(*this);
  }

  /// Each element as a new last axis of narrower ones, lowest first.
  Array as_lanes(DataType lane) const {
    Array lanes = with_axis(rank(), element_size(type) / element_size(lane), element_size(lane));
    lanes.type = lane;
    return lanes.raw();
  }

  /// For an array of rank 3 whose last axis is contiguous.
  FeatureMap feature_map() const {
    const auto narrow = [](std::int64_t value) {
      return static_cast<std::int32_t>(clamp_to(range_of(DataType::int32), value));
    };
    require(rank() == 3 && (shape[2] == 1 || strides[2] == element_size(type)), shapes_disagree);
    return {buffer,
            offset,
            type,
            narrow(zero_point),
            narrow(shape[0]),
            narrow(shape[1]),
            narrow(shape[2]),
            shape[0] > 1 ? strides[0] : 0,
            shape[1] > 1 ? strides[1] : 0};
  }
};

/// Steps `index` through a shape, last axis fastest. False once it has wrapped round.
inline bool advance(Sizes& index, const Sizes& shape) {
  for (std::size_t axis = index.size(); axis-- > 0;) {
    if (++index[axis] < shape[axis]) return true;
    index[axis] = 0;
  }
  return false;
}

/// What is left of the array once its leading axes are fixed.
inline Array pick(Array array, const Sizes& index) {
  for (const std::int64_t i : index) array = array.at(0, i);
  return array;
}

}  // namespace opgate::detail::lowering
