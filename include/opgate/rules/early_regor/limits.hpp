#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/ethos_u/transpose.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/rules/vela/detail/parts.hpp>

/// The limits of Regor, Vela's C++ core, that releases up to 5.1 lifted one by one.
namespace opgate::rules::early_regor {

struct PoolTypes {
  static constexpr std::string_view
      id = "regor.pool-types",
      doc = "The input must be of 8 or 16 bits and the output of the same type, or else 8 bits must become 32 or 64.",
      why = "The operator runs as a pool, and the compiler's table of types for pools has no other pair.",
      remedy = "Keep one type throughout the model, or move to Vela 4.3.";
  constexpr Result operator()(const OpView& op) const {
    const DataType input = op.data().type, output = op.output().type;
    if (is_float(input) || is_float(output)) return pass();  // The rule on types reports it.
    const bool widens = bit_width(input) == 8 && (output == DataType::int32 || output == DataType::int64);
    return widens || (input == output && bit_width(input) <= 16) ? pass() : fail("{} becomes {}", input, output);
  }
};

struct PoolStride {
  static constexpr std::string_view
      id = "regor.pool-stride",
      doc = "Strides must be at most {max}, unless the window and the stride are both the whole input.",
      why = "The NPU steps at most {max}, and this release does not split a pool to fit.",
      remedy = "Pool in two steps, or move to Vela 4.4.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    const bool whole = op.kernel.size == op.kernel.stride && h == op.data().height() && w == op.data().width();
    return (h <= max && w <= max) || whole ? pass() : fail("the stride is {}x{}", h, w);
  }
};

struct ValidLargeStride {
  static constexpr std::string_view
      id = "regor.valid-stride",
      doc = "With a stride above {max}, the padding must be VALID, with no PAD before it, and the dilation 1.",
      why = "The compiler then computes each output by itself. It goes by the word SAME, even where that adds nothing.",
      remedy = "Pad the input before it reaches the model and use VALID padding, or move to Vela 4.1.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    const bool plain = op.kernel.padding == Padding::valid && op.kernel.dilation == Extent{1, 1} &&
                       vela::detail::folded_border(op).empty();
    return (h <= max && w <= max) || plain ? pass() : fail("the stride is {}x{}", h, w);
  }
};

struct StrideBeyondDilation {
  static constexpr std::string_view
      id = "regor.dilated-stride",
      doc = "Each stride must be at most {max}, once any factor that it shares with the dilation is taken out.",
      why = "The compiler splits a dilated convolution into plain ones, and the NPU steps at most {max} in each.",
      remedy = "Use a smaller stride and a pool, or move to Vela 4.3.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto fits = [this](std::int64_t stride, std::int64_t dilation) {
      return stride >= 1 && stride / std::gcd(stride, dilation) <= max;
    };
    const auto [h, w] = op.kernel.stride;
    return fits(h, op.kernel.dilation.h) && fits(w, op.kernel.dilation.w) ? pass() : fail("the stride is {}x{}", h, w);
  }
};

struct LargeStrideOfOneOutput {
  static constexpr std::string_view
      id = "regor.stride-of-one-output",
      doc = "Even along an axis with one output, a stride above {max} must come with no padding and no dilation.",
      why = "The compiler does not see that such a stride is never taken.",
      remedy = "Use stride 1 along that axis, or move to Vela 5.1.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    if ((h <= max && w <= max) || detail::steps_beyond(op, max)) return pass();  // LargeStride judges the latter.
    return op.kernel.dilation == Extent{1, 1} && op.border().empty() ? pass() : fail("the stride is {}x{}", h, w);
  }
};

struct SumAxesFit {
  static constexpr std::string_view
      id = "regor.sum-size",
      doc = "Neither the first axis nor one that is summed over may have more than {max} elements.",
      why = "The NPU takes no longer axis, and this release splits a SUM only along the others.",
      remedy = "Reshape the long axis into two, or move to Vela 4.3.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    bool fits = shape[0] <= max;
    for (std::size_t entry = 0; entry < std::min<std::size_t>(op.input(1).value_count(), max_rank); ++entry)
      fits = fits && shape[rules::detail::listed_axis(op, entry)] <= max;
    return fits ? pass() : fail("the input is {}", shape);
  }
};

struct AxesFit {
  static constexpr std::string_view
      id = "regor.axis-size",
      doc =
          "No axis of the output, or of any weights, may have more than {max} elements, but for an 8-bit LOGISTIC or "
          "TANH.",
      why = "The NPU takes no longer axis, and this release does not split this operator to fit.",
      remedy = "Reshape the long axis into two, or split the operator along it.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const bool is_table = OpSet{ops::logistic, ops::tanh}.contains(op.type) && bit_width(op.data().type) == 8;
    if (is_table) return pass();
    const TensorView& tensor = op.type == OpType::fully_connected ? op.weights() : op.output();
    for (const std::int64_t size : tensor.shape) {
      if (size > max) return fail("{} has an axis of {}", tensor.shape, size);
    }
    return pass();
  }
};

struct TransposesImages {
  static constexpr std::string_view
      id = "regor.transpose-axes",
      doc =
          "The input must have at most four axes. The first of four must stay in place, unless Vela finds an axis of "
          "size 1 to leave out.",
      why = "The NPU permutes the axes of an image, and this release does not chain such steps.",
      remedy = "Merge axes that stay next to each other with a RESHAPE, or move to Vela 4.1.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    const bool fits = shape.rank() < 4 || (shape.rank() == 4 && (op.input(1).integer() % 4 == 0 || drops_an_axis(op)));
    return fits ? pass() : fail("it turns {} into {}", shape, op.output().shape);
  }

 private:
  /// Vela picks one axis of size 1, and can leave it out if no other comes before it in the output. Which it picks was
  /// found by compiling every order of such shapes.
  static constexpr bool drops_an_axis(const OpView& op) {
    const auto unit = [&op](std::int64_t axis) { return op.data().shape[axis] == 1; };
    const int picked = unit(0) ? 0 : unit(2) && (unit(1) || unit(3)) ? 2 : unit(1) && !unit(3) ? 1 : -1;
    for (std::size_t entry = 0; entry < 4; ++entry) {
      const std::int64_t axis = op.input(1).integer(entry) & 3;
      if (unit(axis)) return axis == picked;
    }
    return false;
  }
};

struct NarrowTransposeSize {
  static constexpr std::string_view
      id = "regor.transpose-size",
      doc =
          "To transpose the images of 8-bit or 16-bit data with at most four axes, batch x height, width and channels "
          "must each be at most {max}. Any other transpose must be of at most {max} elements.",
      why = "A transpose is a series of swaps, each of which folds the remaining axes into one.",
      remedy = "Split the tensor and transpose each part. Vela 5.1 takes larger tensors.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& input = op.data();
    if (bit_width(input.type) > 16 || input.elements() <= max) return pass();
    const detail::Shuffle shuffle = detail::shuffle_of(op);
    if (shuffle == detail::Shuffle::none) return pass();
    const bool fits = input.rank() <= 4 && shuffle != detail::Shuffle::outer_axes &&
                      std::max({input.batch() * input.height(), input.width(), input.channels()}) <= max;
    return fits ? pass() : fail("the input is {}", input.shape);
  }
};

struct ReversesOneImageAxis {
  static constexpr std::string_view
      id = "regor.reverse-axis",
      doc = "It must reverse one axis, of the last three.",
      why = "The NPU reverses one axis of an image, and this release does not chain such steps.",
      remedy = "Reverse one axis at a time, or move to Vela 4.1.";
  constexpr Result operator()(const OpView& op) const {
    if (op.input(1).elements() != 1) return fail("it reverses {}", op.input(1).elements());
    const int axis = detail::listed_axis(op);
    return axis < 0 || axis >= op.data().rank() - 3 ? pass() : fail("it reverses axis {} of {}", axis, op.data().shape);
  }
};

}  // namespace opgate::rules::early_regor
