#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/tosa/detail/output_shape.hpp>
#include <opgate/rules/tosa_npu/detail/swaps.hpp>

/// What Vela asks of the TOSA operators that reduce or reorder axes, for an Ethos-U55 or U65.
namespace opgate::rules::tosa_npu {

struct ArgMaxShape {
  static constexpr std::string_view
      id = "tosa-npu.argmax",
      doc =
          "The axis must be the last, with at most {max} elements, and any axis before the last three must have size "
          "1.",
      why = "Vela packs each value with its position into 16 bits, and takes the maximum of those.",
      remedy = "Return the scores, and take the argmax in the application.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.input().shape;
    if (op.attributes.axis != shape.rank() - 1) return fail("it reduces axis {} of {}", op.attributes.axis, shape);
    if (shape.from_end(0) > max) return fail("the axis has {} elements", shape.from_end(0));
    return shape.product(0, shape.rank() - 3) == 1 ? pass() : fail("the input is {}", shape);
  }
};

struct ReversedAxis {
  static constexpr std::string_view
      id = "tosa-npu.reverse",
      doc = "The axis must not be the last, unless the input has more than four axes, or four with a batch above 1.",
      why = "The NPU can write rows and columns backwards, but not channels.",
      remedy = "Swap the axis with another before torch.flip, and back afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.input().shape;
    if (op.attributes.axis != shape.rank() - 1 || shape.rank() > 4 || (shape.rank() == 4 && shape[0] > 1))
      return pass();
    return fail("it reverses the last axis of {}", shape);
  }
};

struct TransposeSize {
  static constexpr std::string_view
      id = "tosa-npu.transpose",
      doc =
          "Each step of a transpose sees the tensor as three axes, which must each be at most {max}. For int32, the "
          "third must be at most {wide} while the first two change places.",
      why =
          "Vela merges the axes that a step leaves alone, and cannot split the result. It also transposes to sum along "
          "any axis but the last, for MATMUL's second input, and after a depthwise convolution with a multiplier.",
      remedy =
          "Reduce the height and width first, or split the tensor with torch.chunk and join the results with "
          "torch.cat.";
  std::int64_t max = no_default, wide = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}, Limit{"wide", wide}}; }
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.input().shape;
    const int axis = op.attributes.axis;
    switch (op.type) {
      case OpType::tosa_reduce_sum:
        if (!tosa::detail::has_axis(op) || axis == shape.rank() - 1) return pass();
        return fits({shape.product(0, axis), shape[axis], shape.product(axis + 1, shape.rank())}, {{0, 2, 1}, 3},
                    op.input());
      case OpType::tosa_matmul: return fits(Dims{op.input(1).shape}, {{0, 2, 1}, 3}, op.input());
      case OpType::tosa_depthwise_conv2d: {
        const Shape &weights = op.weights().shape, &output = op.output().shape;
        if (weights[3] == 1 || weights[2] == 1) return pass();
        return fits({weights[3], output[1], output[2], weights[2]}, {{1, 2, 3, 0}, 4}, op.output());
      }
      default:
        if (!tosa::detail::is_permutation(op.tosa.perms, shape.rank()) || only_reshapes(shape, op.tosa.perms))
          return pass();
        return fits(Dims{shape}, op.tosa.perms, op.input());
    }
  }

 private:
  /// Only axes of size 1 change places.
  static constexpr bool only_reshapes(const Shape& shape, const TosaOptions::Permutation& perms) {
    for (int axis = 0, previous = -1; axis < perms.size; ++axis) {
      if (shape[perms[axis]] == 1) continue;
      if (perms[axis] < previous) return false;
      previous = perms[axis];
    }
    return true;
  }

  constexpr Result fits(const Dims& shape, const TosaOptions::Permutation& perms, const TensorView& data) const {
    if (shape.rank() != perms.size) return pass();
    const Dims misfit = detail::Swaps{max, wide, bit_width(data.type) >= 32}.misfit(shape, perms);
    return misfit.rank() == 0 ? pass() : fail("one step sees it as {}{}", data.type, misfit);
  }
};

}  // namespace opgate::rules::tosa_npu
