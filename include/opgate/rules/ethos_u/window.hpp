#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>

/// How a convolution or a pool slides over its input. Pairs are written height x width.
namespace opgate::rules {

struct StrideRange {
  static constexpr std::string_view id = "window.stride", doc = "Strides must be in {range}.",
                                    why = "The hardware steps no further between outputs.",
                                    remedy = "Use a smaller stride, then pool or slice the result.";
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const {
    const Extent stride = op.kernel.stride;
    if (range.contains(stride.h) && range.contains(stride.w)) return pass();
    return fail("the stride is {}x{}", stride.h, stride.w);
  }
};

namespace detail {

/// Whether the window steps further than `max` along an axis that has several outputs.
constexpr bool steps_beyond(const OpView& op, std::int64_t max) {
  const Extent stride = op.kernel.stride;
  return (stride.h > max && op.output().height() != 1) || (stride.w > max && op.output().width() != 1);
}

}  // namespace detail

struct LargeStride {
  static constexpr std::string_view
      id = "window.large-stride",
      doc =
          "With a stride above {max} there must be no padding and no dilation, unless the output has size 1 along that "
          "axis.",
      why = "The hardware steps at most {max}. Beyond that each output is computed by itself, from a plain window.",
      remedy = "Use a stride of at most {max} and pool the result, or train with no padding here.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (!detail::steps_beyond(op, max)) return pass();
    const auto [stride, dilation] = std::array{op.kernel.stride, op.kernel.dilation};
    if (dilation != Extent{1, 1}) {
      return fail("the stride is {}x{} with dilation {}x{}", stride.h, stride.w, dilation.h, dilation.w);
    }
    const Border border = op.border();
    if (border.empty()) return pass();
    return fail("the stride is {}x{}, and padding adds {} rows and {} columns", stride.h, stride.w,
                saturating_add(border.top, border.bottom), saturating_add(border.left, border.right));
  }
};

struct DilationRange {
  static constexpr std::string_view id = "window.dilation", doc = "Dilations must be in {range}.",
                                    why = "The hardware spaces a kernel's taps no further apart.",
                                    remedy = "Write the dilation into a larger kernel, with zeros between the taps.";
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const {
    const Extent dilation = op.kernel.dilation;
    if (range.contains(dilation.h) && range.contains(dilation.w)) return pass();
    return fail("the dilation is {}x{}", dilation.h, dilation.w);
  }
};

struct WindowSize {
  static constexpr std::string_view
      id = "window.size",
      doc = "The window, with any dilation, must be at most {max_height} high and cover at most {max_area} elements.",
      why = "The hardware walks no larger window for one output.",
      remedy = "Use two smaller windows, one after the other.";
  std::int64_t max_height = no_default;
  std::int64_t max_area = no_default;
  constexpr auto limits() const { return std::array{Limit{"max_height", max_height}, Limit{"max_area", max_area}}; }
  constexpr Result operator()(const OpView& op) const {
    const Extent size = op.kernel_size();
    const std::int64_t height = dilated(size.h, op.kernel.dilation.h);
    const std::int64_t width = dilated(size.w, op.kernel.dilation.w);
    if (height <= max_height && saturating_mul(height, width) <= max_area) return pass();
    return fail("the window is {}x{}", height, width);
  }
};

struct PaddedWindowSize {
  static constexpr std::string_view
      id = "window.padded-size",
      doc = "With padding, the window must be at most {max} high and {max} wide.",
      why = "At a border the average is over fewer elements, and the hardware has divisors for small windows only.",
      remedy = "Train with VALID padding, or with a window of at most {max}x{max}.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Extent size = op.kernel_size();
    if ((size.h <= max && size.w <= max) || op.border().empty()) return pass();
    return fail("the window is {}x{} and padded", size.h, size.w);
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& /*around*/) {
    if (op.type != OpType::average_pool_2d) return {};
    return "Train with VALID padding, or with a window of at most {max}x{max}. To keep a trained model's results, "
           "QUANTIZE to int16, sum with a DEPTHWISE_CONV_2D of ones, and MUL each pixel by 1 over the number of real "
           "elements in its window. Padding with zeros beforehand would spoil the edges.";
  }
};

struct TransposedStride {
  static constexpr std::string_view
      id = "transpose-conv.stride",
      doc =
          "The stride must be 1 or {factor} on both axes. It may differ only by being 1 on an axis where both the "
          "input and the kernel have size 1.",
      why = "The hardware enlarges its input by {factor} along both axes, or not at all.",
      remedy =
          "Convolve with stride 1 to stride x stride times the channels, then reshape and transpose those into pixels. "
          "For a power of {factor}, a chain of stride {factor} also runs, but needs retraining.";
  std::int64_t factor = no_default;
  constexpr auto limits() const { return std::array{Limit{"factor", factor}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.stride;
    const Extent size = op.kernel_size();
    if (h == w && (h == 1 || h == factor)) return pass();
    if (h == 1 && w == factor && size.h == 1 && op.data().height() == 1) return pass();
    if (w == 1 && h == factor && size.w == 1 && op.data().width() == 1) return pass();
    return fail("the stride is {}x{}", h, w);
  }
};

struct TransposedOutputSize {
  static constexpr std::string_view
      id = "transpose-conv.output-size",
      doc =
          "Each output axis must be the input's times the stride; with VALID padding, plus whatever the kernel "
          "exceeds the stride by.",
      why = "Several output sizes convolve back to one input size, and the compiler pads for only this one.",
      remedy = "Ask for that output size, then crop with a SLICE.";
  constexpr Result operator()(const OpView& op) const {
    const auto full = [&op](std::int64_t input, std::int64_t stride, std::int64_t taps) {
      return input * stride + (op.kernel.padding == Padding::same ? 0 : std::max<std::int64_t>(taps - stride, 0));
    };
    const std::int64_t height = full(op.data().height(), op.kernel.stride.h, op.kernel_size().h);
    const std::int64_t width = full(op.data().width(), op.kernel.stride.w, op.kernel_size().w);
    if (op.output().height() == height && op.output().width() == width) return pass();
    return fail("the output is {}x{}, not {}x{}", op.output().height(), op.output().width(), height, width);
  }
};

}  // namespace opgate::rules
