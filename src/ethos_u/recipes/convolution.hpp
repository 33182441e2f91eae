#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <opgate/rules/common/weights.hpp>

#include "ethos_u/lowering/filter.hpp"
#include "ethos_u/lowering/recipe.hpp"

namespace opgate::detail::lowering {

/// TFLite multiplies the input's scale by the weights' in float for uint8 and for a FULLY_CONNECTED
/// with one scale, and in double otherwise.
inline Scale channel_scale(const OpView& op, std::int64_t channel) {
  const float input = op.data().quantization.scale();
  const float weights = op.weights().quantization.scale(channel);
  const bool in_float = op.data().type == DataType::uint8 ||
                        (op.type == OpType::fully_connected && !op.weights().quantization.per_axis());
  return to_scale((in_float ? double{input * weights} : double{input} * weights) / op.output().quantization.scale());
}

/// The constants of a convolution or a FULLY_CONNECTED. The weights stay in the model's order.
inline Filter filter_of(const Emitter& emitter, const Job& job, std::int64_t channels, std::int64_t depth) {
  const OpView& op = job.op;
  emitter.enforce<rules::ConstantWeights>(op);
  emitter.enforce<rules::WeightTypes>(op);
  emitter.enforce<rules::ConstantBias>(op);
  const auto weights = Tensors::bytes_of(op.weights());
  require(channels > 0 && channels <= std::ssize(weights), shapes_disagree);
  emitter.expect_constants(std::ssize(weights) + channels * std::int64_t{sizeof(Channel)});

  const bool wide = op.data().type == DataType::int16 && op.bias().type != DataType::int32;
  Filter filter{
      op.weights().type, depth, {}, {weights.begin(), weights.end()}, wide ? Rounding::natural : Rounding::twice,
      job.clamp()};
  for (std::int64_t channel = 0; channel < channels; ++channel) {
    const Scale scale = channel_scale(op, channel);
    filter.channels.push_back(
        {op.bias().integer(channel), wide ? shortened(scale) : scale, op.weights().quantization.zero_point(channel)});
  }
  return filter;
}

using Convolutions = Only<ops::conv_2d, ops::depthwise_conv_2d>;

template <>
struct Recipe<Convolutions> {
  static void lower(Emitter& emitter, const Job& job) {
    const TensorView& weights = job.op.weights();
    const bool depthwise = job.op.type == OpType::depthwise_conv_2d;
    Filter filter = depthwise ? filter_of(emitter, job, weights.channels(), 1)
                              : filter_of(emitter, job, weights.batch(), weights.channels());
    if (depthwise) filter.weights = transposed(filter.weights, filter.taps());
    convolve(emitter, filter, job.output(), job.input(), window_of(job.op));
  }
};

using TransposedConvolution = Only<ops::transpose_conv>;

/// Outputs that lie a stride apart meet the same taps. Each such phase is an ordinary convolution
/// with those taps in reverse, so no multiplication is spent on inserted zeros.
template <>
struct Recipe<TransposedConvolution> {
  static void lower(Emitter& emitter, const Job& job) {
    const OpView& op = job.op;
    const Filter whole = filter_of(emitter, job, op.weights().batch(), op.weights().channels());
    const auto [size, stride] = std::array{op.kernel_size(), op.kernel.stride};
    const Array& output = job.output();
    const bool same = op.kernel.padding == Padding::same;
    emitter.expect_primitives(std::min<std::int64_t>(stride.h, output.size(-3)) *
                              std::min<std::int64_t>(stride.w, output.size(-2)));
    for (std::int64_t y = 0; y < std::min<std::int64_t>(stride.h, output.size(-3)); ++y) {
      for (std::int64_t x = 0; x < std::min<std::int64_t>(stride.w, output.size(-2)); ++x) {
        const Phase rows = phase_of(y, output.size(-3), size.h, stride.h, same);
        const Phase columns = phase_of(x, output.size(-2), size.w, stride.w, same);
        const Array part = output.slice(-3, y, rows.outputs, stride.h).slice(-2, x, columns.outputs, stride.w);
        convolve(emitter, filter_for(whole, size, rows, columns), part, job.input(2), {rows.slide, columns.slide});
      }
    }
  }

 private:
  struct Phase {
    std::int64_t outputs;
    Slide slide;
    Run taps;  ///< Of the whole kernel, in the order that they slide. There may be none.
  };

  static Phase phase_of(std::int64_t first, std::int64_t outputs, std::int64_t size, std::int64_t stride, bool same) {
    const std::int64_t position = first + (same ? same_padding(outputs, size, stride) / 2 : 0);
    const std::int64_t lowest = position % stride;
    const std::int64_t taps = lowest < size ? ceil_div(size - lowest, stride) : 0;
    const Slide slide{.taps = std::max<std::int64_t>(taps, 1), .before = taps - 1 - position / stride};
    return {ceil_div(outputs - first, stride), slide, {lowest + (taps - 1) * stride, taps, -stride}};
  }

  /// A phase that meets no tap gets weights of zero, and so gives the bias.
  static Filter filter_for(const Filter& whole, Extent size, const Phase& rows, const Phase& columns) {
    require(whole.taps() == saturating_mul(std::int64_t{size.h} * size.w, whole.depth), shapes_disagree);
    Filter part{whole.type, whole.depth, whole.channels, {}, whole.rounding, whole.clamp};
    const std::int64_t taps = rows.slide.taps * columns.slide.taps * whole.depth;
    for (std::int64_t channel = 0; channel < std::ssize(whole.channels); ++channel) {
      for (std::int64_t y = 0; y < rows.taps.count; ++y) {
        for (std::int64_t x = 0; x < columns.taps.count; ++x) {
          const std::int64_t tap =
              (rows.taps.first + y * rows.taps.step) * size.w + columns.taps.first + x * columns.taps.step;
          const auto weights = whole.weights_of(channel).subspan(tap * whole.depth, whole.depth);
          part.weights.insert(part.weights.end(), weights.begin(), weights.end());
        }
      }
      part.weights.resize((channel + 1) * taps, static_cast<std::byte>(whole.channels[channel].zero_point));
    }
    return part;
  }
};

}  // namespace opgate::detail::lowering
