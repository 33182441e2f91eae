#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <opgate/rules/acl/vocabulary.hpp>
#include <opgate/shape/detail/lstm_operands.hpp>
#include <opgate/shape/infer.hpp>

/// Shape inference where Compute Library parts from TFLite, and for the operators that only it has.
namespace opgate::detail::acl {

/// The axes of `shape` outside its innermost `replaced`, and then `inner`.
constexpr Dims with_inner(const Shape& shape, int replaced, std::initializer_list<std::int64_t> inner) {
  Dims dims;
  shapes::append_axes(dims, shape, 0, shape.rank() - replaced);
  for (const std::int64_t size : inner) dims.push_back(size);
  return dims;
}

/// The product of the three innermost dimensions.
constexpr std::int64_t volume(const Shape& shape) { return shape.product(std::max(shape.rank() - 3, 0), shape.rank()); }

struct Plane {
  std::int64_t h = 0;
  std::int64_t w = 0;
};

/// How many places the window takes in `image`; below 1 if it does not fit.
constexpr Plane positions(const OpView& op, const TensorView& image) {
  const Kernel& k = op.kernel;
  if (!shapes::is_positive(k.stride)) return {};
  const auto [h, w] = op.kernel_size();
  const Border& pad = k.border;
  return {
      shapes::positions(op, image.height(), dilated(h, k.dilation.h), k.stride.h, saturating_add(pad.top, pad.bottom)),
      shapes::positions(op, image.width(), dilated(w, k.dilation.w), k.stride.w, saturating_add(pad.left, pad.right))};
}

/// A convolution's output is never smaller than 1x1, however large its kernel.
constexpr Plane convolved(const OpView& op) {
  const Plane size = positions(op, op.input());
  return {std::max<std::int64_t>(size.h, 1), std::max<std::int64_t>(size.w, 1)};
}

/// The channels that an operator with weights, or a product, puts out.
constexpr std::int64_t output_channels(const OpView& op) {
  if (ops::convolutions.contains(op.type)) return shapes::output_channels(op);
  return op.weights().shape.from_end(op.type == OpType::fully_connected && !op.library.transposed_weights ? 1 : 0);
}

constexpr Dims window_shape(const OpView& op) {
  const bool pool = ops::pools.contains(op.type);
  const Plane size = pool ? positions(op, op.input()) : convolved(op);
  return shapes::image_like(op.input(), size.h, size.w, pool ? op.input().channels() : output_channels(op));
}

/// One row for each place of the window.
constexpr Dims im2col_shape(const OpView& op) {
  const Plane size = convolved(op);
  const std::int64_t patch = saturating_mul(std::int64_t{op.kernel.size.h} * op.kernel.size.w, op.input().channels());
  return with_inner(op.input().shape, 3,
                    {1, saturating_mul(size.h, size.w), saturating_add(patch, op.library.bias_column ? 1 : 0)});
}

/// `kernel.size` holds the height and width that the rows fold into.
constexpr Dims col2im_shape(const OpView& op) {
  return with_inner(op.input().shape, 3, {op.input().shape.from_end(0), op.kernel.size.h, op.kernel.size.w});
}

/// One column for each filter, with its bias at the foot.
constexpr Dims weights_reshape_shape(const OpView& op) {
  const Shape& weights = op.input().shape;
  return with_inner(weights, 4, {saturating_add(volume(weights), op.input(1).present() ? 1 : 0), weights.from_end(3)});
}

constexpr Dims flattened_shape(const OpView& op) { return with_inner(op.input().shape, 3, {volume(op.input().shape)}); }

constexpr Dims fully_connected_shape(const OpView& op) {
  const std::int64_t depth = op.weights().shape.from_end(op.library.transposed_weights ? 1 : 0);
  return with_inner(op.input().shape, volume(op.input().shape) == depth ? 3 : 1, {output_channels(op)});
}

/// A's rows, which span two axes if it is read as 3-D.
constexpr std::int64_t product_rows(const OpView& op) {
  const Shape& a = op.input().shape;
  return a.from_end(1) * (op.library.input_3d ? a.from_end(2) : 1);
}

constexpr Dims product_shape(const OpView& op) {
  const Shape& a = op.input().shape;
  const Interleaving& blocks = op.library.interleaving;
  if (blocks.k != 0) return with_inner(a, 2, {blocks.m, blocks.n});
  const std::int64_t depth = op.library.output_depth;
  const int matrix_axes = op.library.input_3d ? 3 : 2;
  if (depth > 0) return with_inner(a, matrix_axes, {depth, product_rows(op) / depth, output_channels(op)});
  return with_inner(a, matrix_axes, {product_rows(op), output_channels(op)});
}

inline constexpr OpSet products{OpType::gemm, OpType::gemm_lowp, OpType::matrix_multiply};

/// The shape that the library gives the output. A reshape and a resize have none of their own.
[[gnu::noinline]] constexpr Inferred output_shape(const OpView& op, std::size_t output = 0) {
  constexpr OpSet windowed = ops::pools | OpSet{OpType::conv_2d, OpType::depthwise_conv_2d};
  if (windowed.contains(op.type)) return window_shape(op);
  if (products.contains(op.type)) return product_shape(op);
  if ((ops::reshapes | ops::resizes).contains(op.type)) return {};
  switch (op.type) {
    case OpType::fully_connected: return fully_connected_shape(op);
    case OpType::weights_reshape: return weights_reshape_shape(op);
    case OpType::im2col: return im2col_shape(op);
    case OpType::col2im: return col2im_shape(op);
    case OpType::rnn: return Dims{op.input().shape.from_end(1), op.weights().shape.from_end(1)};
    case OpType::lstm: return Dims{op.input(lstm_cell_state - 1).shape};
    case OpType::select:
    case OpType::select_v2: return Dims{op.input(1).shape};
    default: return infer_shape(op, output);
  }
}

}  // namespace opgate::detail::acl
