#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/vela/detail/shapes.hpp>

/// STRIDED_SLICE, which Vela reads differently from TFLite.
namespace opgate::rules::vela {

namespace detail {

/// What is taken from one axis: from `begin`, every `stride`th index below `end`.
struct Cut {
  std::int64_t begin = 0;
  std::int64_t end = 0;
  std::int64_t stride = 1;

  constexpr std::int64_t count() const { return end > begin ? ceil_div(end - begin, stride) : 0; }
  constexpr bool takes_the_same_as(const Cut& other) const {
    return begin == other.begin && count() == other.count() && (count() == 1 || stride == other.stride);
  }
};

/// Vela does not look at new_axis_mask or at `offset`.
enum class Reader : std::uint8_t { tflite, vela };

constexpr bool has_bit(std::int32_t mask, int entry) { return ((mask >> entry) & 1) != 0; }

constexpr Cut cut_of(const OpView& op, int entry, std::int64_t size, Reader reader) {
  const Attributes& masks = op.attributes;
  const auto bound = [entry, &op](std::size_t input) {
    return std::clamp<std::int64_t>(op.input(input).integer(static_cast<std::size_t>(entry)), INT32_MIN, INT32_MAX);
  };
  const auto wrapped = [size](std::int64_t index, std::int64_t lowest, std::int64_t highest) {
    return std::max(lowest, std::min(index < 0 ? index + size : index, highest));
  };
  const bool shrinks = has_bit(masks.shrink_axis_mask, entry);
  const std::int64_t begin = has_bit(masks.begin_mask, entry) && !shrinks ? 0 : wrapped(bound(1), 0, size - 1);
  if (shrinks) return {begin, begin + 1, bound(3)};
  if (has_bit(masks.end_mask, entry)) return {begin, size, bound(3)};
  return {begin, wrapped(bound(2) + (reader == Reader::tflite && masks.offset ? begin : 0), 1, size), bound(3)};
}

/// One cut for each axis of the input, for positive strides.
constexpr std::array<Cut, max_rank> cuts_of(const OpView& op, Reader reader) {
  const Shape& shape = op.data().shape;
  const int rank = std::min(shape.rank(), max_rank);
  std::array<Cut, max_rank> cuts{};
  for (int axis = 0; axis < rank; ++axis) cuts[axis].end = shape[axis];

  const auto entries = static_cast<int>(
      std::min({op.input(1).value_count(), op.input(2).value_count(), op.input(3).value_count(), std::size_t{31}}));
  const std::int32_t new_axes = reader == Reader::tflite ? op.attributes.new_axis_mask : 0;
  int axis = 0;
  for (int entry = 0; entry < entries; ++entry) {
    if (has_bit(op.attributes.ellipsis_mask, entry)) {
      axis = rank;
      for (int later = entry + 1; later < entries; ++later) axis -= has_bit(new_axes, later) ? 0 : 1;
    } else if (!has_bit(new_axes, entry)) {
      if (axis >= 0 && axis < rank) cuts[axis] = cut_of(op, entry, shape[axis], reader);
      ++axis;
    }
  }
  return cuts;
}

/// Fails for the first range that `is_fatal`, if Vela may read the slice otherwise than TFLite does.
template <class Test>
constexpr Result refuse_misread(const OpView& op, Test is_fatal) {
  if (op.attributes.new_axis_mask == 0 && !op.attributes.offset) return pass();
  const auto cuts = cuts_of(op, Reader::vela);
  for (int axis = 0; axis < std::min(op.data().rank(), max_rank); ++axis) {
    if (is_fatal(cuts[axis])) return fail("Vela takes {}:{} of axis {}", cuts[axis].begin, cuts[axis].end, axis);
  }
  return pass();
}

}  // namespace detail

struct SliceStrides {
  static constexpr std::string_view
      id = "slice.strides",
      doc = "Strides must be positive, and 1 on every axis but height and width.",
      why = "The NPU reads forwards, and can skip only rows and columns.",
      remedy = "Reshape so that the strided axis is the last but one. To reverse, concatenate slices in reverse order.";
  constexpr Result operator()(const OpView& op) const {
    const auto cuts = detail::cuts_of(op, detail::Reader::vela);
    const int rank = std::min(op.data().rank(), max_rank);
    for (int axis = 0; axis < rank; ++axis) {
      const std::int64_t stride = cuts[axis].stride;
      const bool may_skip = axis == rank - 2 || axis == rank - 3;
      if (stride < 0 || (stride != 1 && !may_skip)) return fail("axis {} has stride {}", axis, stride);
    }
    return pass();
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& /*around*/) {
    const auto cuts = detail::cuts_of(op, detail::Reader::vela);
    for (int axis = 0; axis < std::min(op.data().rank(), max_rank); ++axis) {
      if (cuts[axis].stride >= 0) continue;
      return "Take a SLICE for each position along the reversed axis, and concatenate the slices in reverse order. To "
             "reverse channels, use a 1x1 CONV_2D whose weights are 0 and 1.";
    }
    return {};
  }
};

struct SliceNotEmpty {
  static constexpr std::string_view id = "slice.empty", doc = "The slice must take something from at least one axis.",
                                    why = "The NPU cannot write an empty tensor.",
                                    remedy = "Remove the slice and whatever reads it.";
  constexpr Result operator()(const OpView& op) const {
    const auto takes_some = [](const detail::Cut& cut) { return cut.end > cut.begin || cut.stride < 0; };
    if (op.data().rank() == 0 || std::ranges::any_of(detail::cuts_of(op, detail::Reader::vela), takes_some))
      return pass();
    return fail("it ends before it begins");
  }
};

struct SliceMisreadAsEmpty {
  static constexpr Kind kind = Kind::aborts;
  static constexpr std::string_view id = "vela.reversed-slice",
                                    doc = "Read without new_axis_mask and offset, no range may end before it begins.",
                                    why = "Vela ignores both, and crashes on the region that it is left with.",
                                    remedy = "Slice with plain bounds, and add axes with EXPAND_DIMS or RESHAPE.";
  constexpr Result operator()(const OpView& op) const {
    return detail::refuse_misread(op, [](const detail::Cut& cut) { return cut.end <= cut.begin; });
  }
};

struct SliceMisreadAsClosed {
  static constexpr Kind kind = Kind::aborts;
  static constexpr std::string_view id = "vela.emptied-slice",
                                    doc = "Read without new_axis_mask and offset, no range may end where it begins.",
                                    why = SliceMisreadAsEmpty::why, remedy = SliceMisreadAsEmpty::remedy;
  constexpr Result operator()(const OpView& op) const {
    return detail::refuse_misread(op, [](const detail::Cut& cut) { return cut.end == cut.begin; });
  }
};

struct SliceMisread {
  static constexpr Kind kind = Kind::miscompiles;
  static constexpr std::string_view
      id = "vela.slice-region",
      doc = "The slice must not rely on new_axis_mask or on offset.",
      why = "Vela ignores both, and copies the region that the bounds would mean without them.",
      remedy = "Slice with plain bounds, and add axes with EXPAND_DIMS or RESHAPE instead of indexing with None.";
  constexpr Result operator()(const OpView& op) const {
    if (op.attributes.new_axis_mask == 0 && !op.attributes.offset) return pass();
    const auto meant = detail::cuts_of(op, detail::Reader::tflite);
    const auto read = detail::cuts_of(op, detail::Reader::vela);
    if (stays_in_place(op, read)) return pass();
    for (std::size_t axis = 0; axis < meant.size(); ++axis) {
      if (meant[axis].takes_the_same_as(read[axis])) continue;
      return fail("Vela takes {}:{} of axis {}, not {}:{}", read[axis].begin, read[axis].end, axis, meant[axis].begin,
                  meant[axis].end);
    }
    return pass();
  }

 private:
  /// Vela gives a slice of everything its input's memory if it can, and then it does no harm to copy too little.
  static constexpr bool stays_in_place(const OpView& op, const std::array<detail::Cut, max_rank>& read) {
    const TensorView &input = op.data(), &output = op.output();
    if (!detail::same_once_padded(input.shape, output.shape) || op.flow(Operand::input()).readers.size() != 1)
      return false;
    if (input.graph_output) return false;
    return std::ranges::all_of(read, [](const detail::Cut& cut) { return cut.begin == 0 && cut.stride == 1; });
  }
};

}  // namespace opgate::rules::vela
