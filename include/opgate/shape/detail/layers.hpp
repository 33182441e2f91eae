#pragma once

#include <cstddef>
#include <cstdint>

#include <opgate/shape/inferred.hpp>

/// Operators with a window or with weights.
namespace opgate::detail::shapes {

constexpr bool is_positive(Extent extent) { return extent.h > 0 && extent.w > 0; }

/// How many places a window takes along one axis; negative if it is far too large for it.
constexpr std::int64_t positions(const OpView& op, std::int64_t input, std::int64_t span, std::int64_t stride,
                                 std::int64_t border) {
  if (op.kernel.padding == Padding::same) return stride == 1 ? input : ceil_div(input, stride);
  std::int64_t reach = input + stride - span + (op.library.round_up ? stride - 1 : 0);
  if (op.kernel.padding == Padding::given) reach = saturating_add(reach, border);
  return stride == 1 ? reach : reach / stride;  // spares most operators a division
}

[[gnu::flatten]] constexpr Inferred slide_window(const OpView& op, Extent size, std::int64_t channels) {
  const Kernel& kernel = op.kernel;
  if (!is_positive(size) || !is_positive(kernel.stride) || !is_positive(kernel.dilation)) {
    return named_fault(0, "a window's size, stride or dilation is not positive");
  }
  const TensorView& image = op.input();
  const std::int64_t height = positions(op, image.height(), dilated(size.h, kernel.dilation.h), kernel.stride.h,
                                        saturating_add(kernel.border.top, kernel.border.bottom));
  const std::int64_t width = positions(op, image.width(), dilated(size.w, kernel.dilation.w), kernel.stride.w,
                                       saturating_add(kernel.border.left, kernel.border.right));
  if (height < 0 || width < 0) return inconsistent(0, "the kernel is larger than the padded input");
  return image_like(image, height, width, channels);
}

/// For the convolutions and FULLY_CONNECTED.
constexpr std::int64_t output_channels(const OpView& op) {
  const TensorView& weights = op.weights();
  if (op.type == OpType::depthwise_conv_2d) return weights.channels();
  if (op.type != OpType::fully_connected) return weights.batch();
  return op.library.transposed_weights ? weights.shape.from_end(0) : weights.shape[0];
}

constexpr Inferred pool(const OpView& op) { return slide_window(op, op.kernel.size, op.input().channels()); }

/// Whether `whole` is some number of `part`s, with no division where they are equal.
constexpr bool is_multiple(std::int64_t whole, std::int64_t part) {
  return part > 0 && (whole == part || whole % part == 0);
}

[[gnu::flatten]] constexpr Inferred conv_2d(const OpView& op) {
  const std::int64_t depth = op.input().channels();
  const std::int64_t filter_depth = op.weights().channels();
  const std::int64_t filters = op.weights().batch();
  if (depth != filter_depth) {
    if (!is_multiple(depth, filter_depth)) return inconsistent(1, "the input's depth is no multiple of the filters'");
    if (!is_multiple(filters, depth / filter_depth))
      return inconsistent(1, "the groups do not share the filters evenly");
  }
  return slide_window(op, op.kernel_size(), filters);
}

/// As in TFLite, the weights decide the depth multiplier and the attribute is not consulted.
constexpr Inferred depthwise_conv_2d(const OpView& op) {
  const std::int64_t filters = op.weights().channels();
  if (!is_multiple(filters, op.input().channels())) {
    return inconsistent(1, "the weights' depth is no multiple of the input's");
  }
  return slide_window(op, op.kernel_size(), filters);
}

/// The output size of a transposed convolution along one axis.
constexpr std::int64_t spread(std::int64_t input, std::int64_t size, std::int64_t stride, Padding padding,
                              std::int64_t border) {
  if (padding == Padding::same) return input * stride;
  const std::int64_t whole = (input - 1) * stride + size;
  return padding == Padding::given ? saturating_add(whole, saturating_mul(border, -1)) : whole;
}

/// The first input spells out the shape. Where a toolchain omits it, the padding decides.
constexpr Inferred transpose_conv(const OpView& op) {
  const Kernel& kernel = op.kernel;
  const TensorView& image = op.data();
  const TensorView& weights = op.weights();
  if (!is_positive(kernel.stride)) return named_fault(2, "a stride is not positive");
  if (image.channels() != weights.channels()) return inconsistent(1, "the input's depth is not the filters'");
  if (op.input(0).present()) return spelt_by(op, 0);

  const std::int64_t height = spread(image.height(), weights.height(), kernel.stride.h, kernel.padding,
                                     saturating_add(kernel.border.top, kernel.border.bottom));
  const std::int64_t width = spread(image.width(), weights.width(), kernel.stride.w, kernel.padding,
                                    saturating_add(kernel.border.left, kernel.border.right));
  if (height < 0 || width < 0) return inconsistent(2, "the padding is larger than the output");
  return image_like(image, height, width, weights.batch());
}

/// The weights are [units, depth], and the input is read as rows of that depth.
constexpr Inferred fully_connected(const OpView& op) {
  const Shape& input = op.input().shape;
  const std::int64_t units = output_channels(op);
  const std::int64_t depth = op.library.transposed_weights ? op.weights().shape[0] : op.weights().shape.from_end(0);
  if (op.attributes.keep_dims) {
    if (input.from_end(0) != depth) return inconsistent(1, "the input's last axis is not the weights' depth");
    return with_size(input, input.rank() - 1, units);
  }
  if (depth <= 0 || input.elements() % depth != 0) {
    return inconsistent(1, "the input does not divide into rows of the weights' depth");
  }
  return Dims{input.elements() / depth, units};
}

constexpr Inferred sequence_lstm(const OpView& op) {
  constexpr std::size_t recurrent_to_output = 8;
  const TensorView& weights = op.input(recurrent_to_output);
  if (weights.rank() != 2) return untold();
  return with_size(op.input().shape, op.input().rank() - 1, weights.shape[1]);
}

constexpr Inferred resize(const OpView& op) {
  const IndexList size{op.input(1)};
  if (!size.known()) return untold();
  if (size.size() < 2 || size[0] < 0 || size[1] < 0) return inconsistent(1, "the size is not a height and a width");
  return image_like(op.input(), size[0], size[1], op.input().channels());
}

}  // namespace opgate::detail::shapes
