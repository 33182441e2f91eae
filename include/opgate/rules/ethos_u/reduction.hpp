#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>

/// MEAN, ARG_MAX and the other operators whose second input lists axes.
namespace opgate::rules {

namespace detail {

/// An entry of the list of axes, counted from the front; -1 if it is out of range or not known.
constexpr int listed_axis(const OpView& op, std::size_t entry = 0) {
  if (entry >= op.input(1).value_count()) return -1;
  const int rank = op.data().rank();
  const std::int64_t axis = op.input(1).integer(entry);
  if (axis < -rank || axis >= rank || rank > max_rank) return -1;
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

/// The input's shape with 1 for each axis that is not reduced.
constexpr Dims reduced_sizes(const OpView& op) {
  const Shape& shape = op.data().shape;
  Dims sizes;
  for (int axis = 0; axis < shape.rank() && axis < max_rank; ++axis) sizes.push_back(1);
  const std::size_t entries = op.input(1).value_count();
  for (std::size_t entry = 0; entry < entries; ++entry) {
    const int axis = listed_axis(op, entry);
    sizes.set(axis, shape[axis]);
  }
  return sizes;
}

}  // namespace detail

struct ReducedAxisSize {
  static constexpr std::string_view id = "mean.axis-size", doc = "Each reduced axis must have at most {max} elements.",
                                    why = "The axis is summed by one convolution, whose kernel can be no larger.",
                                    remedy = "Reshape the axis into two and reduce both, or pool it first.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Dims sizes = detail::reduced_sizes(op);
    for (int axis = 0; axis < sizes.rank(); ++axis) {
      if (sizes[axis] > max) return fail("axis {} has {} elements", axis, sizes[axis]);
    }
    return pass();
  }
};

struct ReducedElements {
  static constexpr std::string_view id = "mean.elements", doc = "A mean of {type} must be over at most {max} elements.",
                                    why = "The sum of more could overflow 32 bits.",
                                    remedy = "Take the mean in two steps, one axis at a time.";
  DataType type = no_default;
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"type", type}, Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.data().type != type) return pass();
    const std::int64_t count = detail::reduced_sizes(op).shape().elements();
    return count <= max ? pass() : fail("it is over {} elements", count);
  }
};

struct ReducedChannels {
  static constexpr std::string_view
      id = "mean.channels",
      doc = "To reduce the channels of an image, its height, width or depth must be 1.",
      why = "The NPU averages over height and width, so the channels must be moved into an axis that is free.",
      remedy = "Reshape the input to [1, height x width, 1, channels] first.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& input = op.data();
    const bool open_height = input.rank() == 3 && input.is_dynamic(0);  // A compiler fixes it at 1.
    if (input.rank() > 4 || open_height || input.height() == 1 || input.width() == 1) return pass();
    return detail::reduced_sizes(op).shape().from_end(0) == 1 ? pass()
                                                              : fail("it reduces the last axis of {}", input.shape);
  }
};

struct ArgMaxAxis {
  static constexpr std::string_view id = "argmax.axis", doc = "The axis must be the last one.",
                                    why = "The NPU finds a maximum's position only among channels.",
                                    remedy = "Move the axis to the end with a TRANSPOSE.";
  constexpr Result operator()(const OpView& op) const {
    const int axis = detail::listed_axis(op);
    const int last = op.data().rank() - 1;
    return axis < 0 || axis == last ? pass() : fail("it reduces axis {}, and the last is {}", axis, last);
  }
};

struct ArgMaxDepth {
  static constexpr std::string_view
      id = "argmax.depth",
      doc = "The reduced axis must have at most {max} elements.",
      why = "Each value is packed with its position into 16 bits, which leaves 7 for the position.",
      remedy = "End the model before the ARG_MAX, and find the maximum in the application.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const int axis = detail::listed_axis(op);
    const std::int64_t depth = axis < 0 ? op.data().shape.from_end(0) : op.data().shape[axis];
    return depth <= max ? pass() : fail("that axis has {} elements", depth);
  }
};

struct ReversesNothing {
  static constexpr std::string_view
      id = "reverse.axes",
      doc = "The list of axes to reverse must be empty.",
      why = "The compiler lists the operator, but refuses every axis on this NPU.",
      remedy = "Slice out each step along the axis, and concatenate the slices in reverse order.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& axes = op.input(1);
    return axes.constant() && axes.elements() > 0 ? fail("the list has length {}", axes.elements()) : pass();
  }
};

}  // namespace opgate::rules
