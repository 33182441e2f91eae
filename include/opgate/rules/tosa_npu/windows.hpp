#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/tosa/detail/window.hpp>

/// What Vela asks of TOSA's convolutions, pools and resizes.
namespace opgate::rules::tosa_npu {

namespace detail {

using tosa::detail::ResizeAxis, tosa::detail::WindowAxis;

/// The height and the width.
constexpr std::array<WindowAxis, 2> image_axes(const OpView& op) {
  const int width = tosa::detail::last_window_axis(op);
  return {WindowAxis{op, width - 1}, WindowAxis{op, width}};
}

// A stride means nothing to one output, nor a dilation to one tap.
constexpr std::int64_t stride_of(const WindowAxis& axis) {
  return axis.stride() > 1 && axis.output() > 1 ? axis.stride() : 1;
}
constexpr std::int64_t dilation_of(const WindowAxis& axis) {
  return axis.dilation() > 1 && axis.taps() > 1 ? axis.dilation() : 1;
}

/// Vela takes a large dilation apart into phases, whose strides may be smaller.
constexpr bool strides_within(const OpView& op, std::int64_t most_stride, std::int64_t most_dilation) {
  const auto [rows, columns] = image_axes(op);
  if (rows.stride() <= most_stride && columns.stride() <= most_stride) return true;
  const bool phased = std::max(dilation_of(rows), dilation_of(columns)) > most_dilation;
  const auto fits = [&](const WindowAxis& axis) {
    return stride_of(axis) / (phased ? std::gcd(stride_of(axis), dilation_of(axis)) : 1) <= most_stride;
  };
  return fits(rows) && fits(columns);
}

/// Padding as wide as a convolution's window becomes a PAD of its own.
constexpr bool keeps_padding(const OpView& op) {
  const auto wide = [](const WindowAxis& axis) { return std::max(axis.before(), axis.after()) >= axis.span(); };
  return !op.kernel.border.empty() && std::ranges::none_of(image_axes(op), wide);
}

/// Whether Vela makes the PAD before a convolution its padding.
constexpr bool folds_pad(const OpView& op) {
  const OpView* pad = op.producer();
  if (pad == nullptr || pad->type != OpType::tosa_pad || pad->input(2).integer() != 0) return false;
  const TensorView& sides = pad->input(1);
  if (!op.kernel.border.empty() || (sides.integer(0) | sides.integer(1) | sides.integer(6) | sides.integer(7)) != 0)
    return false;
  OpView folded = op;
  folded.kernel.border = {sides.integer(2), sides.integer(3), sides.integer(4), sides.integer(5)};
  return keeps_padding(folded);
}

/// Whether Vela can make an operation of each output pixel, were there no padding or dilation.
constexpr bool can_unroll(const OpView& op) {
  const TosaOptions::Depth& depth = op.tosa.depth;
  if (op.type == OpType::tosa_conv3d) return depth.stride == 1 && depth.front == 0 && depth.back == 0;
  return op.type != OpType::tosa_depthwise_conv2d || (op.input().channels() == 1 && op.output().channels() > 1);
}

}  // namespace detail

struct Stride {
  static constexpr std::string_view
      id = "tosa-npu.stride",
      doc =
          "A stride above {stride} needs a window with no padding and no dilation, and one that is not depthwise. It "
          "does not count on an axis with one output, and a dilation above {dilation} divides it by their common "
          "factor.",
      why =
          "The NPU steps by at most {stride}. Vela makes a larger stride by computing each output pixel alone, which "
          "it does only for a plain window.",
      remedy = "Use a stride of at most {stride} and pool afterwards, or set padding=0 and dilation=1.";
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& /*around*/) {
    if (op.type != OpType::tosa_depthwise_conv2d) return {};
    return "Use a stride of at most {stride} and pool afterwards, as with stride=2 and then nn.AvgPool2d(2) for a "
           "stride of 4.";
  }
  std::int64_t stride = no_default, dilation = no_default;
  constexpr auto limits() const { return std::array{Limit{"stride", stride}, Limit{"dilation", dilation}}; }
  constexpr Result operator()(const OpView& op) const {
    if (detail::strides_within(op, stride, dilation)) return pass();
    const Extent step = op.kernel.stride;
    if (!detail::can_unroll(op)) return fail("the stride is {}x{}", step.h, step.w);
    if (detail::keeps_padding(op)) return fail("the stride is {}x{}, with padding", step.h, step.w);
    const auto [rows, columns] = detail::image_axes(op);
    const bool dilated = detail::dilation_of(rows) > 1 || detail::dilation_of(columns) > 1;
    return dilated ? fail("the stride is {}x{}, with dilation", step.h, step.w) : pass();
  }
};

struct StrideAfterPad {
  static constexpr Kind kind = Kind::aborts;
  static constexpr std::string_view
      id = "tosa-npu.stride-after-pad",
      doc = "A convolution with a stride above {stride} must not read a PAD of zeros that could be its own padding.",
      why = "Vela folds the PAD into the convolution, and then cannot make that stride.",
      remedy = "Use a stride of at most {stride} and pool afterwards, or leave the padding out.";
  std::int64_t stride = no_default, dilation = no_default;
  constexpr auto limits() const { return std::array{Limit{"stride", stride}}; }
  constexpr Result operator()(const OpView& op) const {
    if (!detail::folds_pad(op) || detail::strides_within(op, stride, dilation)) return pass();
    return fail("the stride is {}x{}", op.kernel.stride.h, op.kernel.stride.w);
  }
};

struct PaddedAverage {
  static constexpr std::string_view
      id = "tosa-npu.padded-average",
      doc = "With padding, the window must be at most {max} x {max}.",
      why = "The NPU then counts the elements under the window by itself, and only so many.",
      remedy = "Pool with padding=0 and ceil_mode=False, or use two smaller pools.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Extent size = op.kernel.size;
    return op.kernel.border.empty() || std::max(size.h, size.w) <= max ? pass() : fail("it is {}x{}", size.h, size.w);
  }
};

struct InputChannels {
  static constexpr std::string_view
      id = "tosa-npu.channels",
      doc = "The input must have at most {max} channels.", why = "Vela cannot split the axis that is summed over.",
      remedy = "Pool before nn.Flatten, or split the features between two layers and add their results.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.input().channels() <= max ? pass() : fail("it has {}", op.input().channels());
  }
};

struct FlatKernel {
  static constexpr std::string_view
      id = "tosa-npu.kernel-depth",
      doc = "The kernel's depth must be 1. With int16, there must also be no stride or padding along the depth.",
      why = "Each layer of the kernel is a convolution, and this NPU cannot carry a sum from one to the next.",
      remedy =
          "Factor nn.Conv3d into a (1, h, w) kernel and a convolution along the depth, with the depth moved to the "
          "height.";
  constexpr Result operator()(const OpView& op) const {
    if (op.weights().shape[1] != 1) return fail("it is {}", op.weights().shape[1]);
    const bool sliced = op.input().type == DataType::int16 && !detail::can_unroll(op);
    return sliced ? fail("it has one of those, for int16") : pass();
  }
};

struct TransposedStride {
  static constexpr std::string_view id = "tosa-npu.transposed-stride",
                                    doc =
                                        "The strides must both be 1 or both {upscale}. One may be 1 beside {upscale} "
                                        "if the input and the kernel have size 1 on its axis.",
                                    why = "The NPU spreads its input out by {upscale} along both axes, or not at all.",
                                    remedy =
                                        "Use nn.ConvTranspose2d with stride={upscale}, several times if need be, or "
                                        "nn.Conv2d and then nn.PixelShuffle.";
  std::int64_t upscale = no_default;
  constexpr auto limits() const { return std::array{Limit{"upscale", upscale}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto step = [](const detail::WindowAxis& axis) {
      const std::int64_t added =
          saturating_add(std::max<std::int64_t>(axis.before(), 0), std::max<std::int64_t>(axis.after(), 0));
      return axis.stride() > 1 && axis.output() - 1 > added ? axis.stride() : 1;
    };
    const auto spreads = [&](const detail::WindowAxis& axis) {
      return step(axis) == upscale || (step(axis) == 1 && axis.taps() == 1 && axis.input() == 1);
    };
    const auto [rows, columns] = detail::image_axes(op);
    if ((step(rows) == 1 && step(columns) == 1) || (spreads(rows) && spreads(columns))) return pass();
    const Extent stride = op.kernel.stride;
    return fail("they are {}x{}", stride.h, stride.w);
  }
};

/// For the release before Vela learnt to drop such a stride.
struct IdleStride {
  static constexpr std::string_view id = "tosa-npu.idle-stride",
                                    doc = "The limits on a stride hold even on an axis with one output.",
                                    why = "This release does not see that such a stride has no effect.",
                                    remedy = "Set the stride on that axis to 1, which gives the same result.";
  Stride forward{};
  TransposedStride transposed{};
  constexpr Result operator()(const OpView& op) const {
    const auto fits = [this](const OpView& view) {
      return (view.type == OpType::tosa_transpose_conv2d ? transposed(view) : forward(view)).valid;
    };
    Dims larger{op.output().shape};
    for (const int from_end : {2, 3}) larger.set(larger.rank() - from_end, saturated);
    const TensorView output{op.output().type, larger.shape()};
    OpView moving = op;
    moving.outputs = {&output, 1};
    return fits(moving) || !fits(op) ? pass() : fail("the stride is {}x{}", op.kernel.stride.h, op.kernel.stride.w);
  }
};

struct NearestOnly {
  static constexpr std::string_view
      id = "tosa-npu.bilinear",
      doc = "The mode must be NEAREST.",
      why = "Vela needs the RESCALE after a bilinear resize to fuse with it, and never lets it.",
      remedy = "Use mode='nearest', with an nn.Conv2d after it if the result must be smooth.";
  constexpr Result operator()(const OpView& op) const {
    return op.tosa.mode == TosaOptions::Resize::bilinear ? fail("it is BILINEAR") : pass();
  }
};

struct ResizeFactor {
  static constexpr std::string_view id = "tosa-npu.resize",
                                    doc =
                                        "Unless its input is one pixel, a resize must have a batch of 1 and enlarge by "
                                        "{factors}, with half-pixel centres or aligned corners.",
                                    why = "The NPU can only double an image, up to three times.",
                                    remedy = "Use nn.Upsample with scale_factor={factors}, on a batch of 1.";
  std::array<std::int64_t, 3> factors{};
  constexpr auto limits() const { return std::array{Limit{"factors", std::span<const std::int64_t>{factors}}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView &input = op.input(), &output = op.output();
    if (!detail::ResizeAxis::known(op) || (input.height() == 1 && input.width() == 1)) return pass();
    const auto y = detail::ResizeAxis::of(op, 0), x = detail::ResizeAxis::of(op, 1);
    const auto keeps = [](const detail::ResizeAxis& axis) {
      return axis.n == axis.d && axis.offset == 0 && axis.border == 0;
    };
    if (!y.in_range() || !x.in_range() || (keeps(y) && keeps(x))) return pass();
    if (input.batch() != 1) return fail("the batch is {}", input.batch());

    const auto centred = [](const detail::ResizeAxis& axis) {
      return axis.d == 2 && axis.n % 2 == 0 && axis.offset == 1 - axis.n / 2;
    };
    const bool centres = centred(y) && centred(x);
    const std::int64_t rows = centres ? y.n / 2 : y.n, columns = centres ? x.n / 2 : x.n,
                       factor = std::max(rows, columns);
    const auto excess = [factor](std::int64_t from, std::int64_t to) {
      return to - 1 - factor * std::max<std::int64_t>(from - 1, 1);
    };
    const bool corners = std::max(excess(input.height(), output.height()), excess(input.width(), output.width())) == 0;
    const bool both = (rows > 1 || input.height() == 1) && (columns > 1 || input.width() == 1);
    if ((centres || corners) && both && std::ranges::count(factors, factor) > 0) return pass();
    return fail("it takes {}x{} to {}x{}", input.height(), input.width(), output.height(), output.width());
  }
};

}  // namespace opgate::rules::tosa_npu
