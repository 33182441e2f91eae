#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <fmt/format.h>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/targets/hardware.hpp>

#include "advice/strides.hpp"
#include "rewrite/steps.hpp"

/// Convolutions and pools.
namespace opgate::detail::rewriting::windows {

inline bool is_on_image(const OpView& op) {
  constexpr Range modest{1, 1 << 15};
  for (const Extent extent : {op.kernel.stride, op.kernel.dilation, op.kernel_size()}) {
    if (!modest.contains(extent.h) || !modest.contains(extent.w)) return false;
  }
  return op.data().rank() == 4 && op.output().rank() == 4 && is_quantized(op.data());
}

/// The operator with VALID padding and this stride, after a PAD that does what its own padding did.
inline TensorId padded_apart(Steps& steps, Extent stride) {
  const OpView& op = steps.op;
  expect(op.type != OpType::average_pool_2d || op.border().empty());  // An average leaves its padding out.
  std::optional<std::int64_t> fill;
  if (op.type == OpType::max_pool_2d) fill = range_of(op.data().type).min;
  OpView valid = op;
  valid.kernel.padding = Padding::valid;
  valid.kernel.stride = stride;
  return steps.again(steps.pad(steps.data, op.border(), fill), valid);
}

inline TensorId keep_pixels(Steps& steps, TensorId image, std::int64_t top, std::int64_t left, Extent step) {
  return steps.slice(image, {0, top, left, 0}, sizes_of(steps.op.output()), {1, step.h, step.w, 1});
}

/// The weights regrouped for an image whose blocks of pixels have become channels.
inline std::string convolve_blocks(Steps& steps) {
  const OpView& op = steps.op;
  if (op.type != OpType::conv_2d || op.kernel.dilation != Extent{} || op.data().channels() != op.weights().channels())
    return {};
  const Extent block = op.kernel.stride, size = op.kernel_size();
  const std::int64_t depth = op.data().channels(), rows = ceil_div(size.h, block.h),
                     columns = ceil_div(size.w, block.w);
  Filter old = Filter::of(op), regrouped = old.blank({old.outputs(), rows, columns, depth * block.h * block.w});
  for (std::int64_t tap = 0; tap * depth < std::ssize(old.weights); ++tap) {
    const std::int64_t x = tap % size.w, y = tap / size.w % size.h,
                       first = (y % block.h * block.w + x % block.w) * depth;
    std::copy_n(&old.weights[tap * depth], depth,
                &regrouped.at(tap / size.w / size.h, y / block.h, x / block.w, first));
  }

  // Whole blocks, as many as the outputs read.
  Border border = op.border();
  const std::int64_t height = (op.output().height() + rows - 1) * block.h - border.top;
  const std::int64_t width = (op.output().width() + columns - 1) * block.w - border.left;
  const Sizes kept{op.data().batch(), std::min(height, op.data().height()), std::min(width, op.data().width()), depth};
  border.bottom = height - kept[1];
  border.right = width - kept[2];
  const TensorId blocks = steps.to_depth(steps.pad(steps.slice(steps.data, {0, 0, 0, 0}, kept), border), block);
  steps.finish(steps.convolve(blocks, regrouped, Format::of(op.output()), {}, op.activation));
  return fmt::format("{} each {} block of pixels into the channels, then use stride 1 with the weights regrouped.",
                     border.empty() ? "Move" : "PAD the input and move", spell(block));
}

inline std::string large_stride(RewriteSite& site) {
  Steps steps{site};
  if (!is_on_image(steps.op)) return {};
  const OpView& op = steps.op;
  const Extent stride = op.kernel.stride;
  const std::int64_t most = site.target.hardware != nullptr ? site.target.hardware->limits.stride : 1;
  if (stride.h <= most && stride.w <= most) return {};
  if (site.form == 0) return convolve_blocks(steps);
  if (site.form < 3) {
    const auto part = [most](std::int32_t whole) {
      auto divisor = static_cast<std::int32_t>(most);
      while (whole % divisor != 0) --divisor;
      return divisor;
    };
    const Extent first{part(stride.h), part(stride.w)}, second{stride.h / first.h, stride.w / first.w};
    const TensorId dense = padded_apart(steps, first);
    const bool slices = site.form == 1;
    steps.finish(slices ? keep_pixels(steps, dense, 0, 0, second)
                        : steps.add({.type = OpType::max_pool_2d, .kernel = {.stride = second}}, {dense}));
    return fmt::format("{} stride {}, then keep one pixel in each {} with a {}.",
                       op.border().empty() ? "Use" : "PAD the input and use", spell(first), spell(second),
                       slices ? "STRIDED_SLICE" : "1x1 MAX_POOL_2D");
  }
  if (op.kernel.padding != Padding::same) return {};
  OpView dense = op;
  dense.kernel.stride = {};
  const std::int64_t top = dense.border().top - op.border().top, left = dense.border().left - op.border().left;
  steps.finish(keep_pixels(steps, steps.again(steps.data, dense), top, left, stride));
  return fmt::format("Use stride 1x1, then take x[:, {}::{}, {}::{}, :].", top, stride.h, left, stride.w);
}

inline std::string patch_convolution(RewriteSite& site) {
  Steps steps{site};
  if (reporting::unrolled_pixels(steps.op, site.target) <= 0 || !is_on_image(steps.op)) return {};
  return convolve_blocks(steps);
}

inline std::string explicit_padding(RewriteSite& site) {
  Steps steps{site};
  if (!is_on_image(steps.op)) return {};
  const Border border = steps.op.border();
  if (border.empty()) return {};
  steps.finish(padded_apart(steps, steps.op.kernel.stride));
  return fmt::format("PAD the input by [[0,0],[{},{}],[{},{}],[0,0]], and use VALID padding.", border.top,
                     border.bottom, border.left, border.right);
}

inline std::string padded_batches(RewriteSite& site) {
  Steps steps{site};
  const Sizes amounts = integers_of(steps.op.input(2));
  if (steps.op.input().rank() != 4 || amounts.size() != 4 || std::ranges::max(amounts) <= 0) return {};
  const TensorId padded = steps.pad(steps.data, {amounts[0], amounts[1], amounts[2], amounts[3]});
  const TensorId none = steps.constant(int32_list({0, 0, 0, 0}).with_shape({2, 2}));
  steps.finish(steps.add(steps.op, {padded, steps.node.inputs[1], none}));
  return "PAD the input first, and have it add no padding of its own.";
}

/// The window's mean with zeros for padding, and then a factor for each pixel that makes up for them.
inline std::string padded_average(RewriteSite& site) {
  Steps steps{site};
  if (!is_on_image(steps.op)) return {};
  const OpView& op = steps.op;
  const Format format = Format::of(op.input());
  if (op.kernel.padding != Padding::same || format != Format::of(op.output())) return {};
  const Extent size = op.kernel.size;
  const auto inside = [](std::int64_t start, std::int64_t window, std::int64_t length) {
    return static_cast<double>(std::min(start + window, length) - std::max<std::int64_t>(start, 0));
  };
  std::vector<double> counts;
  for (std::int64_t y = 0; y < op.output().height(); ++y) {
    for (std::int64_t x = 0; x < op.output().width(); ++x) {
      counts.push_back(inside(y * op.kernel.stride.h - op.border().top, size.h, op.input().height()) *
                       inside(x * op.kernel.stride.w - op.border().left, size.w, op.input().width()));
    }
  }
  const auto [fewest, most] = std::ranges::minmax(counts);
  Sizes factors;
  for (const double count : counts) factors.push_back(std::llround(32767 * fewest / count));
  const Tensor correction =
      Format::int16_up_to(most / fewest).tensor({1, op.output().height(), op.output().width(), 1});

  const Format wide = format.type == DataType::int16 ? format : Format{DataType::int16, format.scale / 128};
  Filter ones = Filter::whole(OpType::depthwise_conv_2d, {1, size.h, size.w, op.input().channels()}, wide, 1 / most);
  std::ranges::fill(ones.weights, 1);
  const TensorId sums = steps.convolve(steps.convert(steps.data, wide), ones, wide,
                                       {.stride = op.kernel.stride, .padding = Padding::same});
  const TensorId means = steps.add({.type = OpType::mul, .activation = op.activation},
                                   {sums, steps.constant(correction.with_values(factors))});
  steps.finish(steps.convert(means, format));
  return "Sum each window with a DEPTHWISE_CONV_2D of ones in int16, and MUL each pixel by one over its real elements.";
}

/// Along one axis, output `block * stride + phase` takes tap `phase + crop - offset * stride` of input `block +
/// offset`.
struct Phases {
  Phases(const OpView& op, int axis) : stride(axis == 1 ? op.kernel.stride.h : op.kernel.stride.w) {
    const std::int64_t outputs = op.output().shape[axis], taps = op.weights().shape[axis];
    blocks = ceil_div(outputs, stride);
    // TFLite crops what the convolution that this one reverses would have padded.
    const std::int64_t inputs = op.kernel.padding == Padding::same ? blocks : (outputs + stride - taps) / stride;
    crop = std::max<std::int64_t>((inputs - 1) * stride + taps - outputs, 0) / 2;
    // The kernel is filled out until SAME padding, which puts its smaller half first, suits it.
    const std::int64_t ahead = (stride - 1 + crop) / stride;
    before = std::max((taps - 1 - crop) / stride, std::max<std::int64_t>(ahead - 1, 0));
    size = before + std::max(ahead, before) + 1;
    after = std::max<std::int64_t>(blocks - op.data().shape[axis], 0);
  }

  std::int64_t phase(std::int64_t tap) const { return ((tap - crop) % stride + stride) % stride; }
  std::int64_t position(std::int64_t tap) const { return before + (phase(tap) + crop - tap) / stride; }

  std::int64_t stride, blocks = 0, crop = 0, before = 0, after = 0, size = 0;
};

inline std::string transpose_conv(RewriteSite& site) {
  Steps steps{site};
  if (!is_on_image(steps.op)) return {};
  const OpView& op = steps.op;
  const Phases rows{op, 1}, columns{op, 2};
  const Extent taps = op.kernel_size();
  const std::int64_t depth = op.data().channels(), outputs = op.output().channels();
  const Filter old = Filter::of(op);
  if (old.outputs() != outputs || old.sizes[3] != depth || op.output().batch() != op.data().batch()) return {};
  Filter phased = old.blank({rows.stride * columns.stride * outputs, rows.size, columns.size, depth});
  for (std::int64_t tap = 0; tap * depth < std::ssize(old.weights); ++tap) {
    const std::int64_t x = tap % taps.w, y = tap / taps.w % taps.h, output = tap / taps.w / taps.h;
    const std::int64_t channel = (rows.phase(y) * columns.stride + columns.phase(x)) * outputs + output;
    std::copy_n(&old.weights[tap * depth], depth, &phased.at(channel, rows.position(y), columns.position(x), 0));
  }
  const TensorId padded = steps.pad(steps.data, {.bottom = rows.after, .right = columns.after});
  const TensorId blocks =
      steps.convolve(padded, phased, Format::of(op.output()), {.padding = Padding::same}, op.activation);
  steps.finish(keep_pixels(steps, steps.to_space(blocks, op.kernel.stride), 0, 0, {}));
  return fmt::format(
      "Use a {}x{} CONV_2D with stride 1 that gives each {} block of output pixels as {} channels, then "
      "spread those out.",
      rows.size, columns.size, spell(op.kernel.stride), phased.outputs());
}

/// Groups, a depth multiplier and dilation all leave weights out, which this writes as zeros.
inline std::string full_convolution(RewriteSite& site) {
  Steps steps{site};
  if (!is_on_image(steps.op)) return {};
  const OpView& op = steps.op;
  Filter old = Filter::of(op);
  const bool is_depthwise = op.type == OpType::depthwise_conv_2d, spreads = site.form == 1;
  const std::int64_t depth = op.data().channels(), outputs = old.outputs(), per_group = is_depthwise ? 1 : old.sizes[3];
  const std::int64_t groups = depth / per_group;
  const bool stays_depthwise = is_depthwise && spreads;
  if (groups <= 0 || outputs % groups != 0 || (spreads ? op.kernel.dilation == Extent{} : groups == 1)) return {};

  Kernel kernel = op.kernel;
  const Extent size = op.kernel_size(), gap = spreads ? std::exchange(kernel.dilation, {}) : Extent{};
  Filter full = old.blank({outputs, dilated(size.h, gap.h), dilated(size.w, gap.w), stays_depthwise ? 1 : depth});
  if (stays_depthwise) {
    full.type = op.type;
    std::swap(full.sizes[0], full.sizes[3]);
  }
  for (std::int64_t i = 0; i < std::ssize(old.weights); ++i) {
    const std::int64_t last = i % old.sizes[3], pixel = i / old.sizes[3];
    const std::int64_t y = pixel / size.w % size.h * gap.h, x = pixel % size.w * gap.w;
    const std::int64_t output = is_depthwise ? last : pixel / size.w / size.h;
    const std::int64_t input = output / (outputs / groups) * per_group + (is_depthwise ? 0 : last);
    (stays_depthwise ? full.at(0, y, x, output) : full.at(output, y, x, input)) = old.weights[i];
  }
  steps.finish(steps.convolve(steps.data, full, Format::of(op.output()), kernel, op.activation));
  if (spreads)
    return fmt::format("Spread the kernel out to {}x{} with zeros, and use no dilation.", full.sizes[1], full.sizes[2]);
  return fmt::format("Use one CONV_2D of all {} input channels, with zeros for the weights between groups.", depth);
}

inline std::string constant_matmul(RewriteSite& site) {
  Steps steps{site};
  const OpView& op = steps.op;
  const TensorView& matrix = op.input(1);
  const bool is_dense = op.type == OpType::fully_connected;
  const std::int64_t units = op.output().channels(), depth = matrix.elements() / units;
  if (!is_quantized(op.input()) || matrix.type != DataType::int8 || !matrix.quantization.present() ||
      op.attributes.shuffled_weights)
    return {};
  if (!is_dense && (op.attributes.adj_x || matrix.shape.product(0, matrix.rank() - 2) != 1)) return {};
  const auto is_zero = [](std::int64_t zero_point) { return zero_point == 0; };
  if (!std::ranges::all_of(matrix.quantization.zero_points(), is_zero)) return {};

  Filter filter = Filter::whole(OpType::conv_2d, {units, 1, 1, depth}, steps.format(steps.data));
  const std::vector stored = Filter::weights_in(matrix);
  for (std::int64_t i = 0; i < std::ssize(stored); ++i) {
    filter.weights.at(is_dense || op.attributes.adj_y ? i : i % units * depth + i / units) = stored[i];
  }
  filter.scales.assign(matrix.quantization.scales().begin(), matrix.quantization.scales().end());
  if (is_dense && op.bias().present()) {
    filter.biases = integers_of(op.bias());
    filter.bias_type = op.bias().type;
  }
  const TensorId rows = steps.reshape(steps.data, {1, 1, op.input().elements() / depth, depth});
  steps.finish(steps.convolve(rows, filter, Format::of(op.output()), {}, op.activation));
  return "The matrix is constant, so make it the weights of a 1x1 CONV_2D.";
}

}  // namespace opgate::detail::rewriting::windows
