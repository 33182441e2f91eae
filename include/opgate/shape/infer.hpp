#pragma once

#include <cstddef>

#include <opgate/shape/detail/axes.hpp>
#include <opgate/shape/detail/broadcasts.hpp>
#include <opgate/shape/detail/layers.hpp>
#include <opgate/shape/detail/regions.hpp>
#include <opgate/shape/detail/shuffles.hpp>
#include <opgate/shape/inferred.hpp>

namespace opgate {

namespace detail::shapes::groups {

using enum OpType;

// clang-format off
/// The output has the shape of the first input.
inline constexpr OpSet shape_keepers = ops::relus | OpSet{
    abs, cast, ceil, channel_shuffle, cos, count_leading_zeros, cumsum, dequantize, elu, exp, fake_quant, floor, gelu,
    hard_swish, instance_normalization, l2_normalization, leaky_relu, local_response_normalization, log, log_softmax,
    logical_not, logistic, neg, quantize, reverse_v2, round, rsqrt, sign, sin, softmax, sqrt, square, tanh, zeros_like};

/// The output has the common shape of the first two inputs.
inline constexpr OpSet broadcasters = ops::binary_arithmetic | ops::comparisons | OpSet{
    bitwise_xor, floor_div, floor_mod, left_shift, logical_and, logical_or, prelu, right_shift};
// clang-format on

}  // namespace detail::shapes::groups

/// The shape that an operator's inputs and attributes give one of its outputs. The outputs' own
/// shapes are not read, and a dynamic axis counts with the size that is stored for it.
/// It is kept out of line so that a target compiles it once, however many rules call it.
[[gnu::noinline]] constexpr Inferred infer_shape(const OpView& op, std::size_t output = 0) {
  namespace shapes = detail::shapes;
  if (!op.data().present() || op.data().rank() > max_rank || op.input(1).rank() > max_rank) return shapes::untold();
  if (op.type == OpType::conv_2d) return shapes::conv_2d(op);  // The commonest comes first.
  if (shapes::groups::shape_keepers.contains(op.type)) return Dims{op.input().shape};
  if (shapes::groups::broadcasters.contains(op.type)) return shapes::broadcast_inputs(op, 2);
  if (ops::reductions.contains(op.type)) return shapes::reduce(op, op.attributes.keep_dims);

  switch (op.type) {
    case OpType::depthwise_conv_2d: return shapes::depthwise_conv_2d(op);
    case OpType::transpose_conv: return shapes::transpose_conv(op);
    case OpType::average_pool_2d:
    case OpType::max_pool_2d:
    case OpType::l2_pool_2d: return shapes::pool(op);
    case OpType::fully_connected: return shapes::fully_connected(op);
    case OpType::unidirectional_sequence_lstm: return shapes::sequence_lstm(op);
    case OpType::resize_bilinear:
    case OpType::resize_nearest_neighbor: return shapes::resize(op);
    case OpType::batch_matmul: return shapes::batch_matmul(op);
    case OpType::select: return shapes::select(op);
    case OpType::select_v2: return shapes::broadcast_inputs(op, 3);
    case OpType::arg_max:
    case OpType::arg_min: return shapes::reduce(op, false);
    case OpType::squeeze: return shapes::squeeze(op);
    case OpType::expand_dims: return shapes::expand_dims(op);
    case OpType::pack: return shapes::pack(op);
    case OpType::unpack: return shapes::unpack(op);
    case OpType::concatenation: return shapes::concatenation(op);
    case OpType::split: return shapes::split(op);
    case OpType::split_v: return shapes::split_v(op, output);
    case OpType::gather: return shapes::gather(op);
    case OpType::pad:
    case OpType::padv2:
    case OpType::mirror_pad: return shapes::pad(op);
    case OpType::tile: return shapes::tile(op);
    case OpType::slice: return shapes::slice(op);
    case OpType::strided_slice: return shapes::strided_slice(op);
    case OpType::reshape: return shapes::reshape(op);
    case OpType::transpose: return shapes::transpose(op);
    case OpType::space_to_depth: return shapes::space_to_depth(op);
    case OpType::depth_to_space: return shapes::depth_to_space(op);
    case OpType::space_to_batch_nd:
    case OpType::batch_to_space_nd: return shapes::batch_shuffle(op);
    case OpType::fill: return shapes::spelt_by(op, 0);
    case OpType::broadcast_to: return shapes::spelt_by(op, 1);
    case OpType::scatter_nd: return shapes::spelt_by(op, 2);
    case OpType::rank: return Dims{};
    case OpType::shape: return Dims{op.input().rank()};
    default: return shapes::untold();
  }
}

}  // namespace opgate
