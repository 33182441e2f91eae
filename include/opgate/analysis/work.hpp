#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <opgate/view/op_view.hpp>

/// How much one operator computes. A dimension that is not known counts as 1.
namespace opgate {

namespace detail {

inline constexpr OpSet recurrent_ops{OpType::lstm,
                                     OpType::rnn,
                                     OpType::svdf,
                                     OpType::unidirectional_sequence_lstm,
                                     OpType::unidirectional_sequence_rnn,
                                     OpType::bidirectional_sequence_lstm,
                                     OpType::bidirectional_sequence_rnn};

/// The operators that do the bulk of a network's arithmetic.
inline constexpr OpSet layer_ops = ops::weighted | recurrent_ops |
                                   OpSet{OpType::batch_matmul, OpType::conv_3d, OpType::conv_3d_transpose} |
                                   OpSet{OpType::tosa_conv2d, OpType::tosa_conv3d, OpType::tosa_depthwise_conv2d,
                                         OpType::tosa_transpose_conv2d, OpType::tosa_matmul};

/// The elements in the axes [first, last).
constexpr std::int64_t counted_elements(const TensorView& tensor, int first = 0, int last = max_rank) {
  if (!tensor.present()) return 0;
  std::int64_t count = 1;
  for (int axis = first; axis < last && axis < tensor.rank(); ++axis) {
    count = saturating_mul(count, tensor.shape[axis] < 0 ? 1 : tensor.shape[axis]);
  }
  return count;
}

/// Capped at a tebibyte, so that a sum over every tensor of a model fits.
constexpr std::int64_t counted_bytes(const TensorView& tensor) {
  constexpr std::int64_t cap = std::int64_t{1} << 40;
  return std::min(ceil_div(saturating_mul(counted_elements(tensor), bit_width(tensor.type)), 8), cap);
}

/// Each weight matrix is applied once for each row of the input.
constexpr std::int64_t recurrent_macs(const OpView& op) {
  std::int64_t weights = 0;
  for (std::size_t i = 1; i < op.inputs.size(); ++i) {
    const TensorView& tensor = op.inputs[i];
    if (tensor.rank() == 2 && !tensor.variable) weights = saturating_add(weights, counted_elements(tensor));
  }
  return saturating_mul(counted_elements(op.input(), 0, op.input().rank() - 1), weights);
}

/// The weights that meet one element, when `axis` of the weights runs over that element's channels.
constexpr std::int64_t weights_per_channel(const TensorView& weights, int axis) {
  return saturating_mul(counted_elements(weights, 0, axis), counted_elements(weights, axis + 1));
}

}  // namespace detail

/// Those of a convolution, a matrix product, a recurrent layer or a bilinear resize; otherwise 0.
constexpr std::int64_t multiply_accumulates(const OpView& op) {
  using detail::counted_elements;
  const TensorView& weights = op.weights();
  const int channel_axis = weights.layout == Layout::nhwc ? weights.rank() - 1 : 1;
  const auto for_each_output = [&op](std::int64_t macs) { return saturating_mul(counted_elements(op.output()), macs); };
  switch (op.type) {
    case OpType::conv_2d:
    case OpType::tosa_conv2d:
    case OpType::tosa_conv3d:
    case OpType::fully_connected: return for_each_output(detail::weights_per_channel(weights, 0));
    case OpType::depthwise_conv_2d:
    case OpType::conv_3d: return for_each_output(detail::weights_per_channel(weights, channel_axis));
    case OpType::transpose_conv:
    case OpType::conv_3d_transpose:
      return saturating_mul(counted_elements(op.input(2)), detail::weights_per_channel(weights, channel_axis));
    case OpType::tosa_depthwise_conv2d: return for_each_output(counted_elements(weights, 0, 2));
    case OpType::tosa_transpose_conv2d:
      return saturating_mul(counted_elements(op.input()), detail::weights_per_channel(weights, channel_axis));
    case OpType::tosa_matmul:
    case OpType::batch_matmul:
      return for_each_output(std::max<std::int64_t>(op.input().shape.from_end(op.attributes.adj_x ? 1 : 0), 1));
    case OpType::resize_bilinear: return for_each_output(4);
    default: return detail::recurrent_ops.contains(op.type) ? detail::recurrent_macs(op) : 0;
  }
}

namespace detail {

/// A rough measure of the time that a CPU spends on the operator, good enough to rank by.
constexpr std::int64_t cpu_work(const OpView& op) {
  std::int64_t work = multiply_accumulates(op);
  if (op.type == OpType::shape || op.type == OpType::rank) return 1;
  for (const std::span<const TensorView> tensors : {op.inputs, op.outputs}) {
    for (const TensorView& tensor : tensors) {
      if (!tensor.constant()) work = saturating_add(work, counted_elements(tensor));
    }
  }
  return work;
}

}  // namespace detail
}  // namespace opgate
