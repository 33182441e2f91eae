#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/python_core/former_name.hpp>
#include <opgate/shape/infer.hpp>

/// The operators that only move values, in Vela's Python core.
namespace opgate::rules::python_core {

struct StoredOutput {
  static constexpr std::string_view
      id = "legacy.stored-shape",
      doc = "The shape that the file stores for the output must be the one that the inputs give.",
      why = "TFLite works out an output's shape when it loads a model. The compiler trusts the file.",
      remedy = "Convert the model again with fixed input shapes.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& output = op.output();
    if (output.rank() == 0) return pass();  // The rule on scalars reports it.
    if (ops::reshapes.contains(op.type)) {
      return output.elements() == op.data().elements() ? pass() : fail("{} becomes {}", op.data().shape, output.shape);
    }
    const Inferred inferred = infer_shape(op);
    if (inferred.inconsistent()) return fail("with the stored shapes, {}", inferred.fault);
    if (!inferred.known() || agrees(op, inferred.dims)) return pass();
    return fail("it is {}, and they give {}", output.shape, inferred.dims);
  }

 private:
  /// Of some operators' outputs the compiler compares only a part.
  static constexpr bool agrees(const OpView& op, const Dims& inferred) {
    const Shape& stored = op.output().shape;
    if (ops::resizes.contains(op.type)) return stored[1] == inferred[1] && stored[2] == inferred[2];
    if (op.type == OpType::fully_connected) return !op.attributes.keep_dims || stored.rank() == inferred.rank();
    if (ops::binary_arithmetic.contains(op.type)) return stored.elements() == inferred.shape().elements();
    return inferred == stored;
  }
};

struct PadsWithinImage {
  static constexpr std::string_view id = "legacy.pad-batch",
                                    doc = "The input must have three or four axes, and its batch must not be padded.",
                                    why = "The compiler writes borders only around one image.",
                                    remedy = "Join a constant with CONCATENATION instead, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const int rank = op.data().rank();
    if (rank < 3) return fail("the input is {}", op.data().shape);
    return rank > 3 && is_padded(op, 0) ? fail("it pads the batch") : pass();
  }

  static constexpr bool is_padded(const OpView& op, int axis) {
    const std::size_t before = 2 * static_cast<std::size_t>(axis);
    return op.input(1).integer(before) != 0 || op.input(1).integer(before + 1) != 0;
  }
};

struct PadsImageAxes {
  static constexpr std::string_view
      id = "legacy.pad-axes",
      doc = "The input must have three or four axes, and only its height and width may be padded.",
      why = "The compiler writes borders only above, below and beside an image.",
      remedy = "Join a constant with CONCATENATION instead. Vela 4.1 takes a PAD of the channels.";
  constexpr Result operator()(const OpView& op) const {
    const int rank = op.data().rank();
    return rank >= 3 && PadsWithinImage::is_padded(op, rank - 1) ? fail("it pads the channels") : PadsWithinImage{}(op);
  }
};

struct MirrorsWithinInput {
  static constexpr std::string_view id = "legacy.mirror-size",
                                    doc = "No padding may be larger than the axis that it mirrors.",
                                    why = "There would be nothing left to mirror.", remedy = "Pad in several steps.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& paddings = op.input(1);
    for (std::size_t i = 0, count = paddings.value_count(); i < count; ++i) {
      const std::int64_t size = op.data().shape[static_cast<std::int64_t>(i / 2)];
      if (paddings.integer(i) > size)
        return fail("axis {} has size {} and padding {}", i / 2, size, paddings.integer(i));
    }
    return pass();
  }
};

struct SliceMasks {
  static constexpr std::string_view
      id = "legacy.slice-ellipsis",
      doc = "A slice must have no ellipsis, and must not both add and drop axes.",
      why = "The compiler reads one plain range for each axis.",
      remedy = "Write out a range for every axis, and add or drop axes with a RESHAPE afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const Attributes& masks = op.attributes;
    if (masks.ellipsis_mask != 0) return fail("it has an ellipsis");
    return masks.new_axis_mask != 0 && masks.shrink_axis_mask != 0 ? fail("it both adds and drops axes") : pass();
  }
};

struct PlainSlice {
  static constexpr std::string_view
      id = "legacy.slice-masks",
      doc = "A slice must have no ellipsis and no offset, and must not both add and drop axes.", why = SliceMasks::why,
      remedy = SliceMasks::remedy;
  constexpr Result operator()(const OpView& op) const {
    return op.attributes.offset ? fail("its ends are offsets") : SliceMasks{}(op);
  }
};

struct UnitStrides {
  static constexpr std::string_view id = "legacy.unit-strides", doc = "Every stride of a slice must be 1.",
                                    why = "The compiler reads only whole ranges.",
                                    remedy =
                                        "Use a 1x1 pool with that stride, or move to a release that lifts the limit: "
                                        "3.12 for an Ethos-U55 or U65, 4.3 for an Ethos-U85.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& strides = op.input(3);
    for (std::size_t axis = 0, count = strides.value_count(); axis < count; ++axis) {
      if (strides.integer(axis) != 1) return fail("that of axis {} is {}", axis, strides.integer(axis));
    }
    return pass();
  }
};

struct ForwardRanges {
  static constexpr std::string_view id = "legacy.slice-range",
                                    doc = "On every axis that is kept, the slice must end after it begins.",
                                    why = "The NPU reads only forwards, and cannot write an empty tensor.",
                                    remedy = "Remove an empty slice, and leave a reversal to the CPU.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    const auto is_set = [](std::int32_t mask, int axis) {
      return ((static_cast<std::uint32_t>(mask) >> axis) & 1U) != 0;
    };
    const auto bound = [&](std::size_t input, int axis) {
      const std::int64_t index = op.input(input).integer(static_cast<std::size_t>(axis));
      return index < 0 ? saturating_add(index, shape[axis]) : index;
    };
    const std::size_t entries = op.input(2).values.known() ? op.input(1).value_count() : 0;
    for (int axis = 0; axis < shape.rank() && axis < max_rank && static_cast<std::size_t>(axis) < entries; ++axis) {
      if (is_set(op.attributes.shrink_axis_mask, axis)) continue;
      const std::int64_t begin = is_set(op.attributes.begin_mask, axis) ? 0 : bound(1, axis);
      const std::int64_t end = is_set(op.attributes.end_mask, axis) ? shape[axis] : bound(2, axis);
      if (end <= begin) return fail("axis {} runs from {} to {}", axis, begin, end);
    }
    return pass();
  }
};

struct ImageStrides {
  static constexpr std::string_view id = "legacy.slice-strides",
                                    doc = "The last stride must be 1, and so must the first of four.",
                                    why = "The NPU skips only rows and columns.",
                                    remedy = "Reshape so that the strided axis is the width.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& strides = op.input(3);
    const std::size_t count = strides.value_count();
    if (count > 0 && strides.integer(count - 1) != 1) return fail("the last is {}", strides.integer(count - 1));
    return count > 3 && strides.integer(0) != 1 ? fail("the first is {}", strides.integer(0)) : pass();
  }
};

struct SwapsTwoAxes {
  static constexpr std::string_view
      id = "legacy.transpose",
      doc =
          "A transpose must be of a matrix, or swap an image's height with its width, or swap its channels with one "
          "of those where the other has size 1.",
      why = "The compiler transposes in one pass, by exchanging two strides.",
      remedy = "Export the model with channels last so that no transpose is needed, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    const TensorView& order = op.input(1);
    if (shape.rank() == 2 || shape.rank() > 4 || !order.values.known()) return pass();
    const int h = shape.rank() - 3;
    const int w = h + 1;
    const int c = h + 2;
    const auto swaps = [&order](int a, int b) {
      return order.integer(static_cast<std::size_t>(a)) == b && order.integer(static_cast<std::size_t>(b)) == a;
    };
    const bool keeps_batch = h == 0 || (h == 1 && order.integer(0) == 0);
    if (keeps_batch && (swaps(h, w) || (swaps(w, c) && shape[h] == 1) || (swaps(h, c) && shape[w] == 1))) return pass();
    Dims axes;
    for (int axis = 0; axis < shape.rank(); ++axis) axes.push_back(order.integer(static_cast<std::size_t>(axis)));
    return fail("it permutes {} by {}", shape, axes);
  }
};

}  // namespace opgate::rules::python_core
