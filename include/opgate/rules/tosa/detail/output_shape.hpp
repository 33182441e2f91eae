#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <opgate/rules/tosa/detail/window.hpp>
#include <opgate/view/dims.hpp>

/// The shape that a TOSA operator's inputs give. There is none if it depends on values that only come at run time, or
/// if the inputs or attributes break a rule of their own.
namespace opgate::rules::tosa::detail {

using MaybeDims = std::optional<Dims>;

constexpr bool has_axis(const OpView& op) { return op.attributes.axis >= 0 && op.attributes.axis < op.input().rank(); }

constexpr bool is_permutation(const TosaOptions::Permutation& perms, int rank) {
  unsigned seen = 0;
  for (int i = 0; i < perms.size; ++i) seen |= perms[i] >= 0 && perms[i] < perms.size ? 1U << perms[i] : 0U;
  return perms.size == rank && seen + 1 == 1U << perms.size;
}

/// Whether the values of a list are known, and there are `count` of them.
constexpr bool has_values(const TensorView& list, int count) {
  return list.values.known() && list.elements() == count && list.value_count() == static_cast<std::size_t>(count);
}

constexpr std::int64_t entry(const TensorView& list, int index) {
  return list.integer(static_cast<std::size_t>(index));
}

/// The inputs that are paired element by element.
constexpr std::size_t broadcast_inputs(const OpView& op) { return op.type == OpType::tosa_select ? 3 : 2; }

template <class Size>
constexpr Dims each_axis(int rank, Size size) {
  Dims dims;
  for (int axis = 0; axis < rank && axis < max_rank; ++axis) dims.push_back(size(axis));
  return dims;
}

constexpr MaybeDims window_shape(const OpView& op) {
  Dims dims{op.input().shape[0]};
  for (int position = 1; position <= last_window_axis(op); ++position) {
    const WindowAxis axis{op, position};
    if (axis.stride() < 1 || axis.dilation() < 1) return std::nullopt;
    if (op.type == OpType::tosa_transpose_conv2d) {
      dims.push_back(saturating_add((axis.input() - 1) * axis.stride() + axis.taps(),
                                    saturating_add(axis.before(), axis.after())));
    } else {
      if (axis.travel() < 0) return std::nullopt;
      dims.push_back(saturating_add(axis.travel() / axis.stride(), 1));
    }
  }
  dims.push_back(output_channels(op));
  return dims;
}

constexpr MaybeDims resized_shape(const OpView& op) {
  if (!ResizeAxis::known(op)) return std::nullopt;
  Dims dims{op.input().shape};
  for (int axis = 0; axis < 2; ++axis) {
    const ResizeAxis each = ResizeAxis::of(op, axis);
    if (!each.in_range()) return std::nullopt;
    dims.set(axis + 1, each.travel(dims[axis + 1]) / each.d + 1);
  }
  return dims;
}

constexpr MaybeDims broadcast_shape(const OpView& op) {
  Dims dims{op.input().shape};
  for (std::size_t i = 1; i < broadcast_inputs(op); ++i) {
    if (op.input(i).rank() != dims.rank()) return std::nullopt;
    for (int axis = 0; axis < dims.rank(); ++axis) dims.set(axis, std::max(dims[axis], op.input(i).shape[axis]));
  }
  return dims;
}

constexpr MaybeDims shape_along_axis(const OpView& op) {
  if (!has_axis(op)) return std::nullopt;
  const Shape& input = op.input().shape;
  const int chosen = op.attributes.axis;
  if (op.type == OpType::tosa_argmax) {
    return each_axis(input.rank() - 1, [&](int axis) { return input[axis < chosen ? axis : axis + 1]; });
  }
  std::int64_t total = 0;
  for (const TensorView& part : op.inputs) total += part.shape[chosen];
  Dims dims{input};
  dims.set(chosen, tosa_ops::reductions.contains(op.type) ? 1 : total);
  return dims;
}

constexpr MaybeDims output_shape(const OpView& op) {
  if (tosa_ops::windowed.contains(op.type)) return window_shape(op);
  if (tosa_ops::broadcasting.contains(op.type)) return broadcast_shape(op);
  if (tosa_ops::along_an_axis.contains(op.type)) return shape_along_axis(op);

  const Shape& input = op.input().shape;
  const int rank = std::min(input.rank(), max_rank);
  const TensorView &second = op.input(1), &third = op.input(2);
  const auto given = [](bool known, int axes, auto size) {
    return known ? MaybeDims{each_axis(axes, size)} : std::nullopt;
  };
  switch (op.type) {
    case OpType::tosa_matmul: return Dims{input[0], input[1], second.shape[2]};
    case OpType::tosa_rfft2d: return Dims{input[0], input[1], input[2] / 2 + 1};
    case OpType::tosa_gather: return Dims{input[0], second.shape[1], input[2]};
    case OpType::tosa_resize: return resized_shape(op);
    case OpType::tosa_transpose:
      return given(is_permutation(op.tosa.perms, rank), rank, [&](int axis) { return input[op.tosa.perms[axis]]; });
    case OpType::tosa_pad:
      return given(has_values(second, 2 * rank), rank, [&](int axis) {
        return saturating_add(input[axis], saturating_add(entry(second, 2 * axis), entry(second, 2 * axis + 1)));
      });
    case OpType::tosa_slice: return given(has_values(third, rank), rank, [&](int axis) { return entry(third, axis); });
    case OpType::tosa_tile:
      return given(has_values(second, rank), rank,
                   [&](int axis) { return saturating_mul(input[axis], entry(second, axis)); });
    case OpType::tosa_reshape: {
      const auto axes = static_cast<int>(std::clamp<std::int64_t>(second.elements(), 0, max_rank));
      return given(has_values(second, axes), axes, [&](int axis) { return entry(second, axis); });
    }
    default: return Dims{input};
  }
}

}  // namespace opgate::rules::tosa::detail
