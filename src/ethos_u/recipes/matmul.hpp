#pragma once

#include <algorithm>
#include <cstdint>

#include "ethos_u/lowering/folds.hpp"
#include "ethos_u/recipes/convolution.hpp"

namespace opgate::detail::lowering {

/// results[r, c] = the sum over k of left[r, k] x right[c, k], through the output stage, for operands that are both
/// computed at run time. Each row of the shorter operand multiplies all of the other, and the products are summed along
/// the depth.
inline void dot_products(Emitter& emitter, const Primitive& output_stage, const Array& results, const Array& left,
                         const Array& right) {
  if (left.shape[0] > right.shape[0]) return dot_products(emitter, output_stage, results.swapped(0, 1), right, left);
  emitter.expect_primitives(2 * left.shape[0]);
  for (std::int64_t row = 0; row < left.shape[0]; ++row) {
    const Array products = Formula{emitter, DataType::int32}.mul(right, left.at(0, row)).with_rank(3);
    const Array result = results.at(0, row).with_axis(1).with_rank(3);
    if (products.shape[2] <= emitter.capacity().axis) {
      sum_depth(emitter, result, products, output_stage);
    } else {
      requantize(emitter, output_stage, result, total(emitter, products, last_axis(products)));
    }
  }
}

/// As dot_products(), for each matrix of a batch that is broadcast to the output's shape.
inline void multiply_matrices(Emitter& emitter, const Primitive& output_stage, const Array& output, Array left,
                              Array right) {
  require(output.rank() >= 2 && left.size(-1) == right.size(-1) && right.elements() > 0, shapes_disagree);
  const bool mixed = left.type != right.type;
  const Sizes batches(output.shape.begin(), output.shape.end() - 2);
  for (Array* operand : {&left, &right}) {
    Sizes full = batches;
    full.insert(full.end(), {operand->size(-2), operand->size(-1)});
    if (!operand->is_dense()) *operand = dense_copy(emitter, *operand);
    if (mixed) *operand = Formula{emitter, DataType::int32}.scaled(*operand, {});
    *operand = operand->broadcast_to(full);
  }
  emitter.expect_primitives(product(batches));
  Sizes batch(batches.size());
  do {
    dot_products(emitter, output_stage, pick(output, batch), pick(left, batch), pick(right, batch));
  } while (advance(batch, batches));
}

using FullyConnected = Only<ops::fully_connected>;

template <>
struct Recipe<FullyConnected> {
  static void lower(Emitter& emitter, const Job& job) {
    const TensorView& weights = job.op.weights();
    const std::int64_t channels = weights.shape[0];
    const std::int64_t depth = weights.shape.from_end(0);
    require(channels > 0 && depth > 0, shapes_disagree);
    require(!job.op.attributes.shuffled_weights, "its weights are shuffled for a CPU kernel");
    const std::int64_t rows = job.input().elements() / depth;
    const Array input = job.input().reshaped({rows, depth});
    const Array output = job.output().reshaped({rows, channels});
    if (weights.constant()) return convolve(emitter, filter_of(emitter, job, channels, depth), output, input, {});

    const auto zero_points = weights.quantization.zero_points();
    if (std::ranges::adjacent_find(zero_points, std::not_equal_to{}) != zero_points.end()) {
      emitter.enforce<rules::ConstantWeights>(job.op);
    }
    const Array sums = emitter.temporary(DataType::int32, output.shape);
    multiply_matrices(emitter, {}, sums, input, job.input(1).reshaped({channels, depth}));
    rescale_channels(emitter, job, output, with_bias(emitter, job.op, sums));
  }

 private:
  static Array with_bias(Emitter& emitter, const OpView& op, const Array& sums) {
    if (!op.bias().present()) return sums;
    emitter.enforce<rules::ConstantBias>(op);
    Sizes bias(op.bias().value_count());
    for (std::size_t i = 0; i < bias.size(); ++i) bias[i] = op.bias().integer(i);
    return Formula{emitter, DataType::int32}.add(sums, emitter.constant(DataType::int32, bias));
  }

  /// A mul has one shift, so it takes a run of channels that share theirs.
  static void rescale_channels(Emitter& emitter, const Job& job, const Array& output, const Array& sums) {
    for (std::int64_t first = 0, end = 0; first < output.shape[1]; first = end) {
      const int shift = channel_scale(job.op, first).shift;
      Sizes multipliers;
      for (; end < output.shape[1] && channel_scale(job.op, end).shift == shift; ++end) {
        multipliers.push_back(channel_scale(job.op, end).multiplier);
      }
      const Primitive output_stage{
          .type = PrimitiveType::mul, .scale = {1, shift}, .rounding = Rounding::twice, .clamp = job.clamp()};
      map_elements(emitter, output_stage, output.slice(1, first, end - first), sums.slice(1, first, end - first),
                   emitter.constant(DataType::int32, multipliers));
    }
  }
};

using BatchMatmul = Only<ops::batch_matmul>;

template <>
struct Recipe<BatchMatmul> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array& output = job.output();
    if (output.type == DataType::int32) {
      // TFLite's kernel for this type multiplies the stored values, and leaves the sums as they are.
      return multiply_matrices(emitter, {}, output.raw(), left_of(job).raw(), right_of(job).raw());
    }
    const Array left = left_of(job);
    const Primitive output_stage = scaling(double{left.scale * job.op.input(1).quantization.scale()} / output.scale);
    if (is_one_weight_matrix(job.op.input(1)) && left.type != DataType::int32) {
      return with_weights(emitter, job, left, output_stage);
    }
    multiply_matrices(emitter, output_stage, output, left, right_of(job));
  }

 private:
  /// Both have the axis that is summed over last.
  static Array left_of(const Job& job) { return job.op.attributes.adj_x ? job.input().swapped(-1, -2) : job.input(); }
  static Array right_of(const Job& job) {
    return job.op.attributes.adj_y ? job.input(1) : job.input(1).swapped(-1, -2);
  }

  /// Longer sums could break the limit on a channel's weights, which does not bind this operator.
  static bool is_one_weight_matrix(const TensorView& tensor) {
    constexpr std::int64_t short_side = 1 << 14;
    return tensor.constant() && bit_width(tensor.type) == 8 &&
           range_of(tensor.type).contains(tensor.quantization.zero_point()) && tensor.elements() > 0 &&
           tensor.shape.product(0, tensor.rank() - 2) == 1 &&
           std::max(tensor.shape.from_end(0), tensor.shape.from_end(1)) <= short_side;
  }

  static void with_weights(Emitter& emitter, const Job& job, const Array& left, const Primitive& output_stage) {
    const TensorView& matrix = job.op.input(1);
    const std::int64_t depth = left.size(-1);
    const std::int64_t channels = job.output().size(-1);
    require(saturating_mul(depth, channels) == matrix.elements(), shapes_disagree);
    const auto weights = Tensors::bytes_of(matrix);
    const Filter filter{
        matrix.type, depth, std::vector<Channel>(channels, {0, output_stage.scale, matrix.quantization.zero_point()}),
        job.op.attributes.adj_y ? std::vector(weights.begin(), weights.end()) : transposed(weights, depth)};
    const std::int64_t rows = left.elements() / depth;
    convolve(emitter, filter, job.output().reshaped({rows, channels}), reshape(emitter, left, {rows, depth}), {});
  }
};

}  // namespace opgate::detail::lowering
