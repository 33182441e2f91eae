#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/stages.hpp>

/// Where Vela loses track of an axis: one that a reduction drops, or one beyond the four that it was written for.
namespace opgate::rules::vela {

namespace detail {

/// A shape as three sizes: all before an axis, that axis, and all after it.
struct Around {
  std::int64_t before, along, after;
  constexpr Around(const Shape& shape, int axis)
      : before(shape.product(0, axis)), along(shape[axis]), after(shape.product(axis + 1, shape.rank())) {}
  friend constexpr bool operator==(const Around&, const Around&) = default;
};

/// With leading axes of size 1 until it has `rank`.
constexpr Dims with_rank(const Shape& shape, int rank) {
  Dims dims;
  for (int axis = std::max(rank, shape.rank()) - 1; axis >= 0; --axis) dims.push_back(shape.from_end(axis));
  return dims;
}

/// Whether Vela gives a SUM to the NPU with the shapes that the model has for it.
constexpr bool sums_directly(const OpView& op) {
  const TensorView& input = op.data();
  const bool symmetric = input.quantization.zero_point() == 0 || bit_width(input.type) >= 32;
  return symmetric && input.rank() <= 3 && rules::detail::listed_axis(op) == input.rank() - 1;
}

/// Vela drops the stride along an axis that has one output.
constexpr bool takes_a_stride(const OpView& op) {
  return (op.kernel.stride.h > 1 && op.output().height() > 1) || (op.kernel.stride.w > 1 && op.output().width() > 1);
}

}  // namespace detail

struct KeptAxes : Miscompiles {
  static constexpr std::string_view
      id = "vela.dropped-axis",
      doc = "Without keep_dims, dropping the reduced axes must not move an axis that is longer than 1.",
      why = "Vela reduces into the output's shape as if it had kept them, and so pools the wrong values.",
      remedy = "Reduce with keepdims=True, and drop the axes later in the model.";
  constexpr Result operator()(const OpView& op) const {
    const std::size_t entries = op.input(1).value_count();
    const int last = entries == 0 ? -1 : rules::detail::listed_axis(op, entries - 1);
    if (op.attributes.keep_dims || last < 0) return pass();

    // Vela reduces one axis at a time, and only the last step writes the output.
    Dims kept{op.data().shape};
    for (std::size_t entry = 0; entry < entries; ++entry) kept.set(rules::detail::listed_axis(op, entry), 1);
    const Dims wanted = detail::with_rank(kept.shape(), 4), written = detail::with_rank(op.output().shape, 4);
    const int axis = last + wanted.rank() - kept.rank();
    if (detail::Around{wanted.shape(), axis} == detail::Around{written.shape(), axis}) return pass();
    return fail("{} becomes {}, not {}", op.data().shape, op.output().shape, kept);
  }
};

struct KeptSumAxis : KeptAxes {
  constexpr Result operator()(const OpView& op) const {
    if (op.attributes.keep_dims || !detail::sums_directly(op)) return pass();
    Dims kept{op.data().shape};
    kept.set(kept.rank() - 1, 1);
    if (detail::same_from_end(kept.shape(), op.output().shape)) return pass();
    return fail("{} becomes {}, not {}", op.data().shape, op.output().shape, kept);
  }
};

struct ShortMovedAxis : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.dropped-long-axis",
      doc = "Without keep_dims, a reduction of the last axis must not leave one of more than {max} elements last.",
      why = "Vela takes that for the reduced axis of the output, which it does not split, and stops.",
      remedy = KeptAxes::remedy;
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::size_t entries = op.input(1).value_count();
    if (entries == 0 || rules::detail::listed_axis(op, entries - 1) != op.data().rank() - 1) return pass();
    return op.output().channels() <= max ? pass() : fail("the output is {}", op.output().shape);
  }
};

struct BatchedGroups : Miscompiles {
  static constexpr std::string_view
      id = "vela.grouped-batch",
      doc = "A grouped 1x1 convolution of stride 1 must read a single image.",
      why = "Vela lays the pixels of such a batch out as one square image, but reads the input by its old shape.",
      remedy = "Export the model with batch size 1, or fold the batch into the height with a RESHAPE.";
  constexpr Result operator()(const OpView& op) const {
    if (!detail::splits_into_groups(op) || detail::images_in(op.data()) <= 1) return pass();
    if (op.kernel_size() != Extent{1, 1} || op.kernel.stride != Extent{1, 1}) return pass();
    return fail("it has {} groups and reads {}", detail::groups_of(op), op.data().shape);
  }
};

struct FlatRows : Miscompiles {
  static constexpr std::string_view
      id = "vela.unflattened-input",
      doc = "With run-time weights, the input must be one matrix, whose rows are as long as those of the weights.",
      why = "TFLite flattens the input into such a matrix. Vela multiplies it in the shape that it has.",
      remedy = "RESHAPE the input to two axes first.";
  constexpr Result operator()(const OpView& op) const {
    const bool flat = op.data().elements() == saturating_mul(op.data().width(), op.weights().channels());
    if (op.weights().constant() || (flat && op.data().channels() == op.weights().channels())) return pass();
    return fail("the input is {} and the weights are {}", op.data().shape, op.weights().shape);
  }
};

struct BatchedPointwise : Miscompiles {
  static constexpr std::string_view
      id = "vela.strided-batch",
      doc =
          "A 1x1 depthwise convolution of several one-channel images must not use a stride to take one row or column.",
      why = "Vela drops a stride that is taken only once, and then treats every pixel as an image of the batch.",
      remedy = "Export the model with batch size 1, or take the row or the column with a SLICE.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView &input = op.data(), &output = op.output();
    if (input.channels() != 1 || output.channels() == 1 || detail::images_in(input) <= 1) return pass();
    if (op.kernel_size() != Extent{1, 1} || detail::takes_a_stride(op) ||
        saturating_mul(input.elements(), output.channels()) == output.elements())
      return pass();
    return fail("it turns {} into {}", input.shape, output.shape);
  }
};

struct MeanOuterAxes : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.mean-rank",
      doc =
          "A mean of more than 4 axes must have one image for each index of its first axis, and a mean of its channels "
          "one row.",
      why = "Vela splits a mean along its first axis only, and crashes if that does not leave one image.",
      remedy = "RESHAPE the input to at most 4 axes first.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    if (shape.rank() <= 4) return pass();
    Dims moved{shape};
    if (rules::detail::reduced_sizes(op).shape().from_end(0) > 1) {
      // It makes room for the channels by positions that are right for 4 axes.
      if (shape.from_end(1) != 1) moved.set(1, shape[2]);
      moved.set(2, shape[3]);
      moved.set(3, 1);
    }
    return moved.shape().product(1, shape.rank() - 3) == 1 ? pass() : fail("the input is {}", shape);
  }
};

struct MeanWithinImage : Miscompiles {
  static constexpr std::string_view
      id = "vela.mean-axes",
      doc = "With more than 4 axes, only height and width may be reduced.",
      why = "Vela averages over height and width alone, and fails to move another axis there.",
      remedy = MeanOuterAxes::remedy;
  constexpr Result operator()(const OpView& op) const {
    const int rank = op.data().rank();
    if (rank <= 4 || !MeanOuterAxes{}(op).valid) return pass();
    const Dims sizes = rules::detail::reduced_sizes(op);
    for (int axis = 0; axis < sizes.rank(); ++axis) {
      if (sizes[axis] > 1 && axis != rank - 2 && axis != rank - 3)
        return fail("it reduces axis {} of {}", axis, op.data().shape);
    }
    return pass();
  }
};

struct FourAxes : Miscompiles {
  static constexpr std::string_view id = "vela.outer-axes", doc = "Any axis before the last four must have size 1.",
                                    why = "Vela computes only the part at index 0 of those axes.",
                                    remedy = "Merge the leading axes with a RESHAPE, and part them again afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.output().shape;
    return shape.product(0, shape.rank() - 4) <= 1 ? pass() : fail("the output is {}", shape);
  }
};

}  // namespace opgate::rules::vela
