#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/weights.hpp>
#include <opgate/rules/ethos_u/quantization.hpp>
#include <opgate/rules/python_core/former_name.hpp>

namespace opgate::rules::detail {

/// A pool whose window and stride are its whole input. The compiler gives it stride 1 and no padding.
constexpr bool is_global_pool(const OpView& op) {
  const Extent size = op.kernel.size;
  return ops::pools.contains(op.type) && size == op.kernel.stride && size.h == op.data().height() &&
         size.w == op.data().width();
}

/// Whether the stride across is at most `max`, once as many columns as can be are folded into the channels.
constexpr bool folds_into_width(const OpView& op, std::int64_t max) {
  const std::int64_t stride = op.kernel.stride.w;
  bool folds = stride <= max;
  for (std::int64_t step = 1; !folds && step <= max; ++step) {
    folds = stride % step == 0 && op.data().width() % (stride / step) == 0;
  }
  return folds;
}

}  // namespace opgate::rules::detail

/// Convolutions and pools in Vela's Python core. Pairs are written height x width.
namespace opgate::rules::python_core {

struct FoldableStride {
  static constexpr std::string_view
      id = "legacy.stride",
      doc =
          "Along an axis with more than one output, the stride must be at most {max}. A wider one must divide the "
          "input's width, or be 2 or 3 times a number that does.",
      why = "The NPU steps at most {max}. The compiler shortens a step by folding columns into the channels.",
      remedy = "Pad the input's width to a multiple of the stride, or use a smaller stride and then pool.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    if (h > max && op.output().height() != 1) return fail("the stride is {}x{}", h, w);
    if (op.output().width() == 1 || detail::folds_into_width(op, max)) return pass();
    return fail("the stride is {}x{} and the input's width is {}", h, w, op.data().width());
  }
};

struct MaxPoolStride {
  static constexpr std::string_view
      id = "legacy.max-pool-stride",
      doc = "Strides must be at most {max}, unless the window and the stride are both the whole input.",
      why = "The NPU steps at most {max}.", remedy = "Pool in two steps, or move to Vela 5.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    return (h <= max && w <= max) || detail::is_global_pool(op) ? pass() : fail("the stride is {}x{}", h, w);
  }
};

struct PaddedAverage {
  static constexpr std::string_view
      id = "legacy.padded-average",
      doc =
          "Unless its padding is VALID or it covers the whole input in one step, the window must be at most "
          "{max_size} high and wide, and its stride at most {max_stride} across.",
      why =
          "With padding the NPU divides by the count of real elements, which it can do only for small windows. The "
          "compiler goes by the word SAME, even where that adds nothing.",
      remedy = "Use VALID padding.";
  std::int64_t max_size = no_default;
  std::int64_t max_stride = no_default;
  constexpr auto limits() const { return std::array{Limit{"max_size", max_size}, Limit{"max_stride", max_stride}}; }
  constexpr Result operator()(const OpView& op) const {
    const Kernel& kernel = op.kernel;
    if (kernel.padding == Padding::valid) return pass();
    const bool small = kernel.size.h <= max_size && kernel.size.w <= max_size && kernel.stride.w <= max_stride;
    if (small || detail::is_global_pool(op)) return pass();
    return fail("the window is {}x{} with stride {}x{}", kernel.size.h, kernel.size.w, kernel.stride.h,
                kernel.stride.w);
  }
};

struct UpsamplesWidth {
  static constexpr std::string_view id = "legacy.transposed-stride",
                                    doc = "The stride must not be larger down the height than across the width.",
                                    why = "The compiler takes a one-dimensional signal to lie along the width.",
                                    remedy = "Lay the signal along the width, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    return h <= w ? pass() : fail("the stride is {}x{}", h, w);
  }
};

struct DepthMultiplier {
  static constexpr std::string_view
      id = "legacy.depth-multiplier",
      doc = "A depth multiplier above 1 needs an input with one channel.",
      why = "The NPU has no multiplier. With one channel the compiler can use an ordinary convolution instead.",
      remedy = "Use an ordinary convolution, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t stored = op.attributes.depth_multiplier;
    if (stored == 1) return pass();
    const std::int64_t depth = op.data().channels();
    const std::int64_t multiplier = stored == 0 && depth > 0 ? op.weights().channels() / depth : stored;
    if (multiplier <= 1 || (depth == 1 && op.output().channels() == multiplier)) return pass();
    return fail("it is {} and the input has {} channels", multiplier, depth);
  }
};

struct SymmetricWeights {
  static constexpr std::string_view
      id = "legacy.symmetric-weights",
      doc = "With a signed input, the weights' zero points must be 0.",
      why = "TFLite's quantisation scheme has symmetric signed weights, and the compiler holds models to it.",
      remedy =
          "Quantise the weights symmetrically, or move to Vela 5. Vela's --force-symmetric-int-weights accepts them, "
          "but changes the results.";
  constexpr Result operator()(const OpView& op) const {
    if (!types::signed_integers.contains(op.data().type)) return pass();
    const auto zero_point = rules::detail::zero_point_outside(op.weights(), {0, 0});
    return zero_point ? fail("one is {}", *zero_point) : pass();
  }
};

struct DepthwiseWeightSum {
  static constexpr std::string_view
      id = "legacy.depthwise-sum",
      doc = "The magnitudes of all the weights, less their zero point, must add up to at most {max}.",
      why = "The limit guards one channel's accumulator, but the compiler adds up every channel together.",
      remedy = "Split the operator along its channels, or move to Vela 5.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& weights = op.weights();
    if (bit_width(weights.type) != 8 || saturating_mul(weights.elements(), detail::byte_span) <= max) return pass();
    const std::int64_t sum = detail::magnitude_sum(weights.values.bytes().first(weights.value_count()), 1,
                                                   weights.type == DataType::int8, weights.quantization.zero_point());
    return sum <= max ? pass() : fail("they add up to {}", sum);
  }
};

struct FlatBias {
  static constexpr std::string_view id = "legacy.bias-shape",
                                    doc = "A bias that is computed at run time must have one axis.",
                                    why = "The compiler flattens only a constant bias.",
                                    remedy = "Freeze the bias when exporting the model.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& bias = op.bias();
    return !is_run_time(bias) || bias.rank() == 1 ? pass() : fail("the bias is {}", bias.shape);
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& around) {
    return around.is_activation(op.bias_operand()) ? "The bias is an activation, so add it with an ADD of its own."
                                                   : "";
  }
};

struct FoldableStrideAtAnySize {
  static constexpr std::string_view
      id = "legacy.stride-of-one-output",
      doc = "Even along an axis with one output, the stride must be at most {max}, or fold into the input's width.",
      why = "The compiler does not see that such a stride is never taken.",
      remedy = "Use stride 1 along that axis, or move to Vela 3.10.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    const bool rows_fit = h <= max || op.output().height() != 1;
    const bool columns_fit = op.output().width() != 1 || detail::folds_into_width(op, max);
    return rows_fit && columns_fit ? pass() : fail("the stride is {}x{}", h, w);
  }
};

struct GlobalPoolLikeAnyOther {
  static constexpr std::string_view
      id = "legacy.global-pool",
      doc =
          "A pool of the whole input in one step must have a stride of at most {max} across, unless it is an average "
          "with VALID padding; and so must a maximum down the height.",
      why = "The compiler does not see that the stride is never taken.",
      remedy = "Use stride 1 and VALID padding, or move to Vela 3.10.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    const bool fits =
        op.type == OpType::max_pool_2d ? h <= max && w <= max : w <= max || op.kernel.padding == Padding::valid;
    return fits || !detail::is_global_pool(op) ? pass() : fail("the stride is {}x{}", h, w);
  }
};

struct UpsamplesBothAxes {
  static constexpr std::string_view
      id = "legacy.transposed-doubling",
      doc = "The stride must be {factor} on both axes.", why = "The compiler always has the NPU enlarge the input.",
      remedy = "Write a stride of 1 as a CONV_2D with the kernel reversed, or move to Vela 3.10.";
  std::int64_t factor = no_default;
  constexpr auto limits() const { return std::array{Limit{"factor", factor}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    return h == factor && w == factor ? pass() : fail("the stride is {}x{}", h, w);
  }
};

}  // namespace opgate::rules::python_core
