#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <opgate/shape/inferred.hpp>

/// Operators that add, remove, join or split along the axes that they name.
namespace opgate::detail::shapes {

constexpr Inferred bad_axis(std::size_t input) { return named_fault(input, "an axis is out of range"); }

/// One bit for each axis in the list, or nothing if one is out of range.
constexpr std::optional<std::uint32_t> axis_mask(const IndexList& axes, int rank) {
  std::uint32_t mask = 0;
  for (std::int64_t i = 0; i < axes.size(); ++i) {
    const std::optional<int> axis = resolve_axis(axes[i], rank);
    if (!axis) return std::nullopt;
    mask |= 1U << *axis;
  }
  return mask;
}

constexpr bool has_bit(std::uint32_t mask, std::int64_t bit) { return ((mask >> bit) & 1U) != 0; }

constexpr Dims without_axes(const Shape& shape, std::uint32_t mask, bool keep_as_ones = false) {
  Dims dims;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (!has_bit(mask, axis) || keep_as_ones) dims.push_back(has_bit(mask, axis) ? 1 : shape[axis]);
  }
  return dims;
}

/// The shape with a new axis, which counts in the rank that `axis` is resolved against.
constexpr Inferred with_new_axis(const Shape& shape, std::int64_t axis, std::int64_t size) {
  const std::optional<int> place = resolve_axis(axis, shape.rank() + 1);
  if (!place) return bad_axis(0);
  if (shape.rank() == max_rank) return untold();
  Dims dims;
  append_axes(dims, shape, 0, *place);
  dims.push_back(size);
  append_axes(dims, shape, *place, shape.rank());
  return dims;
}

/// Also ARG_MAX and ARG_MIN. A scalar stays one, whatever the axes.
constexpr Inferred reduce(const OpView& op, bool keep_dims) {
  const Shape& input = op.input().shape;
  if (input.rank() == 0) return Dims{};
  const IndexList axes{op.input(1)};
  if (!axes.known()) return untold();
  const std::optional<std::uint32_t> mask = axis_mask(axes, input.rank());
  if (!mask) return bad_axis(1);
  return without_axes(input, *mask, keep_dims);
}

/// The axes are the second input. With none, every axis of size 1 goes.
constexpr Inferred squeeze(const OpView& op) {
  const Shape& input = op.input().shape;
  std::uint32_t ones = 0;
  for (int axis = 0; axis < input.rank(); ++axis) ones |= input[axis] == 1 ? 1U << axis : 0U;
  const IndexList axes{op.input(1)};
  if (!op.input(1).present() || axes.size() == 0) return without_axes(input, ones);
  if (!axes.known()) return untold();
  const std::optional<std::uint32_t> mask = axis_mask(axes, input.rank());
  if (!mask) return bad_axis(1);
  if ((*mask & ~ones) != 0) return inconsistent(1, "a squeezed axis does not have size 1");
  return without_axes(input, *mask);
}

constexpr Inferred expand_dims(const OpView& op) {
  const IndexList axis{op.input(1)};
  return axis.known() ? with_new_axis(op.input().shape, axis[0], 1) : untold();
}

constexpr Inferred pack(const OpView& op) {
  if (op.attributes.count != 0 && op.attributes.count != std::ssize(op.inputs))
    return inconsistent(0, "values_count is not the number of inputs");
  for (std::size_t input = 1; input < op.inputs.size(); ++input) {
    if (op.input(input).shape != op.input().shape) return inconsistent(input, "the inputs differ in shape");
  }
  return with_new_axis(op.input().shape, op.attributes.axis, static_cast<std::int64_t>(op.inputs.size()));
}

constexpr Inferred unpack(const OpView& op) {
  const Shape& input = op.input().shape;
  const std::optional<int> axis = resolve_axis(op.attributes.axis, input.rank());
  if (!axis) return bad_axis(0);
  return without_axes(input, 1U << *axis);
}

constexpr Inferred concatenation(const OpView& op) {
  const Shape& first = op.input().shape;
  // TFLite joins scalars into a list.
  if (first.rank() == 0 && op.attributes.axis == 0) return Dims{static_cast<std::int64_t>(op.inputs.size())};
  const std::optional<int> joined = resolve_axis(op.attributes.axis, first.rank());
  if (!joined) return bad_axis(0);
  std::int64_t total = 0;
  for (std::size_t input = 0; input < op.inputs.size(); ++input) {
    const Shape& part = op.input(input).shape;
    if (part.rank() != first.rank()) return inconsistent(input, "the inputs differ in rank");
    for (int axis = 0; axis < first.rank(); ++axis) {
      if (axis != *joined && part[axis] != first[axis])
        return inconsistent(input, "an axis that is not joined differs");
    }
    total = saturating_add(total, part[*joined]);
  }
  return with_size(first, *joined, total);
}

constexpr Inferred split(const OpView& op) {
  const Shape& input = op.data().shape;
  const IndexList named{op.input(0)};
  if (!named.known()) return untold();
  const std::optional<int> axis = resolve_axis(named[0], input.rank());
  if (!axis) return bad_axis(0);
  const std::int64_t parts = op.attributes.count > 0 ? op.attributes.count : std::ssize(op.outputs);
  if (parts == 0 || input[*axis] % parts != 0) return inconsistent(1, "the axis does not split evenly");
  return with_size(input, *axis, input[*axis] / parts);
}

/// What the sizes leave for the one that is -1, or nothing if they cannot add up to `whole`.
constexpr std::optional<std::int64_t> remainder_of(const IndexList& sizes, std::int64_t whole) {
  bool stretches = false;
  for (std::int64_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] < -1 || (sizes[i] == -1 && stretches)) return std::nullopt;
    stretches = stretches || sizes[i] == -1;
    whole -= sizes[i] == -1 ? 0 : sizes[i];
    if (whole < 0) return std::nullopt;
  }
  return stretches || whole == 0 ? std::optional{whole} : std::nullopt;
}

/// The sum is verified with the first output, so that inferring them all takes linear time.
constexpr Inferred split_v(const OpView& op, std::size_t output) {
  const Shape& input = op.input().shape;
  const IndexList sizes{op.input(1)};
  const IndexList named{op.input(2)};
  if (!sizes.known() || !named.known()) return untold();
  const std::optional<int> axis = resolve_axis(named[0], input.rank());
  if (!axis) return bad_axis(2);
  const auto part = static_cast<std::int64_t>(output);
  if (part >= sizes.size()) return inconsistent(1, "there are more outputs than sizes");
  if (part > 0 && sizes[part] >= 0) return with_size(input, *axis, sizes[part]);
  const std::optional<std::int64_t> rest = remainder_of(sizes, input[*axis]);
  if (!rest) return inconsistent(1, "the sizes do not add up to the axis");
  return with_size(input, *axis, sizes[part] >= 0 ? sizes[part] : *rest);
}

constexpr Inferred gather(const OpView& op) {
  const Shape& input = op.input(0).shape;
  const Shape& indices = op.input(1).shape;
  const std::optional<int> axis = resolve_axis(op.attributes.axis, input.rank());
  if (!axis) return bad_axis(0);
  const int batches = op.attributes.batch_dims + (op.attributes.batch_dims < 0 ? indices.rank() : 0);
  if (batches < 0 || batches > *axis || batches > indices.rank()) return inconsistent(1, "batch_dims is out of range");
  for (int batch = 0; batch < batches; ++batch) {
    if (input[batch] != indices[batch]) return inconsistent(1, "the batch axes differ");
  }
  if (input.rank() - 1 + indices.rank() - batches > max_rank) return untold();
  Dims dims;
  append_axes(dims, input, 0, *axis);
  append_axes(dims, indices, batches, indices.rank());
  append_axes(dims, input, *axis + 1, input.rank());
  return dims;
}

}  // namespace opgate::detail::shapes
