#pragma once

#include <bit>
#include <cstdint>

#include <opgate/shape/detail/axes.hpp>

/// Operators that cut a region out of their input, or grow it.
namespace opgate::detail::shapes {

constexpr Inferred pad(const OpView& op) {
  const Shape& input = op.input().shape;
  const IndexList paddings{op.input(1)};
  if (!paddings.known()) return untold();
  if (paddings.size() != std::int64_t{2} * input.rank()) return inconsistent(1, "each axis needs two paddings");
  Dims dims;
  for (std::int64_t axis = 0; axis < input.rank(); ++axis) {
    const std::int64_t before = paddings[2 * axis];
    const std::int64_t after = paddings[2 * axis + 1];
    if (before < 0 || after < 0) return inconsistent(1, "a padding is negative");
    dims.push_back(before + input[axis] + after);
  }
  return dims;
}

constexpr Inferred tile(const OpView& op) {
  const Shape& input = op.input().shape;
  const IndexList multiples{op.input(1)};
  if (!multiples.known()) return untold();
  if (multiples.size() != input.rank()) return inconsistent(1, "each axis needs one multiple");
  Dims dims;
  for (int axis = 0; axis < input.rank(); ++axis) {
    if (multiples[axis] < 0) return inconsistent(1, "a multiple is negative");
    dims.push_back(saturating_mul(input[axis], multiples[axis]));
  }
  return dims;
}

constexpr Inferred slice(const OpView& op) {
  const Shape& input = op.input().shape;
  const IndexList begin{op.input(1)};
  const IndexList size{op.input(2)};
  if (!begin.known() || !size.known()) return untold();
  if (begin.size() != size.size() || begin.size() < input.rank()) {
    return inconsistent(1, "each axis needs a beginning and a size");
  }
  Dims dims;
  for (int axis = 0; axis < input.rank(); ++axis) {
    const std::int64_t rest = input[axis] - begin[axis];
    const std::int64_t taken = size[axis] == -1 ? rest : size[axis];
    if (taken < 0 || taken > rest) return inconsistent(2, "the slice does not lie within the input");
    dims.push_back(taken);
  }
  return dims;
}

/// Python's rule for one end of a slice: negative counts from the back, and beyond is clamped.
constexpr std::int64_t slice_bound(std::int64_t index, std::int64_t size, bool forwards) {
  const std::int64_t lowest = forwards ? 0 : -1;
  if (index < 0) index += size;
  if (index < lowest) return lowest;
  return index > size + lowest ? size + lowest : index;
}

/// How many elements entry `entry` of a STRIDED_SLICE takes from an axis of `size`. Its stride is not 0.
constexpr std::int64_t strided_length(const OpView& op, std::int64_t entry, std::int64_t size) {
  const Attributes& masks = op.attributes;
  const std::int64_t stride = IndexList{op.input(3)}[entry];
  const bool forwards = stride > 0;
  std::int64_t begin = forwards ? 0 : size - 1;
  std::int64_t end = forwards ? size : -1;
  if (!has_bit(static_cast<std::uint32_t>(masks.begin_mask), entry)) {
    begin = slice_bound(IndexList{op.input(1)}[entry], size, forwards);
  }
  if (!has_bit(static_cast<std::uint32_t>(masks.end_mask), entry)) {
    end = slice_bound(IndexList{op.input(2)}[entry] + (masks.offset ? begin : 0), size, forwards);
  }
  const std::int64_t distance = forwards ? end - begin : begin - end;
  return distance > 0 ? ceil_div(distance, forwards ? stride : -stride) : 0;
}

constexpr Inferred strided_slice(const OpView& op) {
  const Shape& input = op.input().shape;
  const IndexList begin{op.input(1)};
  const IndexList end{op.input(2)};
  const IndexList strides{op.input(3)};
  const std::int64_t entries = begin.size();
  if (!begin.known() || !end.known() || !strides.known() || entries > max_rank) return untold();
  // TFLite lets lists of unequal length pass.
  if (end.size() != entries || strides.size() != entries) return untold();

  const std::uint32_t listed = (1U << entries) - 1;
  const std::uint32_t ellipsis = static_cast<std::uint32_t>(op.attributes.ellipsis_mask) & listed;
  const std::uint32_t added = static_cast<std::uint32_t>(op.attributes.new_axis_mask) & listed & ~ellipsis;
  const int skipped = input.rank() - std::popcount(listed & ~ellipsis & ~added);
  if (skipped < 0 || std::popcount(ellipsis) > 1 || input.rank() + std::popcount(added) > max_rank) return untold();

  Dims dims;
  int axis = 0;
  for (std::int64_t entry = 0; entry < entries; ++entry) {
    if (has_bit(ellipsis, entry)) {
      append_axes(dims, input, axis, axis + skipped);
      axis += skipped;
    } else if (has_bit(added, entry)) {
      dims.push_back(1);
    } else if (strides[entry] == 0) {
      return inconsistent(3, "a stride is 0");
    } else if (has_bit(static_cast<std::uint32_t>(op.attributes.shrink_axis_mask), entry)) {
      ++axis;
    } else {
      dims.push_back(strided_length(op, entry, input[axis++]));
    }
  }
  append_axes(dims, input, axis, input.rank());
  return dims;
}

}  // namespace opgate::detail::shapes
