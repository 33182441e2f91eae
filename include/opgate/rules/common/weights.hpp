#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>

/// The weights and the bias of the convolutions and FULLY_CONNECTED.
namespace opgate::rules {

struct WeightTypes {
  static constexpr std::string_view id = "weights.type", doc = "Weights must be {types}.",
                                    why = "The NPU's multipliers take no other weights.",
                                    remedy = "Quantise the weights to {types}.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    return types.contains(op.weights().type) ? pass() : fail("the weights are {}", op.weights().type);
  }
};

struct ConstantWeights {
  static constexpr std::string_view id = "weights.constant", doc = "Weights must be constant.",
                                    why = "The NPU reads weights that were reordered and compressed at compile time.",
                                    remedy = "Freeze the weights when exporting the model.";
  constexpr Result operator()(const OpView& op) const {
    return op.weights().constant() ? pass() : fail("{} is computed at run time", OpView::weights_operand());
  }
  static constexpr std::string_view remedy_for(const OpView& /*op*/, const Surroundings& around) {
    if (!around.is_activation(OpView::weights_operand())) return {};
    return "It multiplies two activations, as attention does, so there are no weights to freeze. Use a target or "
           "release that takes such a product, or leave it on the CPU.";
  }
};

namespace detail {

inline constexpr std::int64_t byte_span = 255;

/// Flipping the top bit makes a signed byte an unsigned one 128 higher.
constexpr int distance(std::byte weight, std::uint8_t flip, std::uint8_t centre) {
  const int difference = static_cast<std::uint8_t>(std::to_integer<std::uint8_t>(weight) ^ flip) - centre;
  return difference < 0 ? -difference : difference;
}

inline constexpr std::size_t sum_block = 1024;

/// Out of line, since only with these narrow types in sight does g++ use the processor's sum of
/// absolute differences.
[[gnu::noinline]] constexpr int block_sum(std::span<const std::byte, sum_block> weights, std::uint8_t flip,
                                          std::uint8_t centre) {
  int sum = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < sum_block; ++i) sum += distance(weights[i], flip, centre);
  return sum;
}

/// The sum of |weight - zero point| over every `step`th byte.
constexpr std::int64_t magnitude_sum(std::span<const std::byte> bytes, std::size_t step, bool is_signed,
                                     std::int64_t zero_point) {
  constexpr std::int64_t farthest = 1 << 16;
  const std::uint8_t flip = is_signed ? 0x80 : 0;
  const std::int64_t centre = std::clamp(zero_point, -farthest, farthest) + flip;
  const auto nearest = static_cast<std::uint8_t>(std::clamp<std::int64_t>(centre, 0, byte_span));

  // A centre that is no byte is that much further from every weight.
  const std::int64_t count = ceil_div(std::ssize(bytes), static_cast<std::int64_t>(step));
  std::int64_t sum = count * (centre < 0 ? -centre : centre - nearest);
  std::size_t next = 0;
  for (; step == 1 && next + sum_block <= bytes.size(); next += sum_block) {
    sum += block_sum(bytes.subspan(next).first<sum_block>(), flip, nearest);
  }
  for (; next < bytes.size(); next += step) sum += distance(bytes[next], flip, nearest);
  return sum;
}

/// By whole blocks, which the compiler vectorises. The readers' limit on shared constants counts on that.
constexpr Range byte_range(std::span<const std::byte> bytes, bool is_signed) {
  const std::uint8_t flip = is_signed ? 0x80 : 0;
  std::uint8_t least = byte_span, greatest = 0;
  const auto take = [&](std::byte stored) {
    const auto value = static_cast<std::uint8_t>(std::to_integer<std::uint8_t>(stored) ^ flip);
    least = value < least ? value : least;
    greatest = value > greatest ? value : greatest;
  };
  std::size_t next = 0;
  for (; next + sum_block <= bytes.size(); next += sum_block) {
    for (std::size_t i = 0; i < sum_block; ++i) take(bytes[next + i]);
  }
  for (; next < bytes.size(); ++next) take(bytes[next]);
  return {least - flip, greatest - flip};
}

/// The least and the greatest value of an integer constant; an empty range if it has none.
constexpr Range value_range(const TensorView& tensor) {
  const std::size_t count = tensor.value_count();
  if (bit_width(tensor.type) == 8) return byte_range(tensor.values.bytes().first(count), tensor.type == DataType::int8);
  Range range{saturated, -saturated};
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t value = tensor.integer(i);
    range = {std::min(range.min, value), std::max(range.max, value)};
  }
  return range;
}

}  // namespace detail

struct WeightSum {
  static constexpr std::string_view
      id = "weights.sum",
      doc =
          "With an input of {inputs}, the magnitudes of one output channel's weights, less their zero point, must "
          "add up to at most {max}.",
      why = "A larger sum could overflow the accumulator.",
      remedy = "Split the input channels between two operators, and add their results.";
  std::int64_t max = no_default;
  TypeSet inputs{DataType::int8, DataType::uint8, DataType::int16};
  constexpr auto limits() const { return std::array{Limit{"inputs", inputs}, Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& weights = op.weights();
    const bool interleaved = op.type == OpType::depthwise_conv_2d;  // Its channels are the last axis.
    const int rank = weights.rank();
    const std::int64_t taps = interleaved ? weights.shape.product(0, rank - 1) : weights.shape.product(1, rank);
    if (saturating_mul(taps, detail::byte_span) <= max || !inputs.contains(op.data().type)) return pass();
    return bit_width(weights.type) == 8 ? sum_channels(weights, static_cast<std::size_t>(taps), interleaved) : pass();
  }

  [[gnu::noinline]] constexpr Result sum_channels(const TensorView& weights, std::size_t taps, bool interleaved) const {
    const std::span<const std::byte> bytes = weights.values.bytes().first(weights.value_count());
    const std::size_t channels = bytes.size() / taps;
    for (std::size_t channel = 0; channel < channels; ++channel) {
      const auto own = interleaved ? bytes.subspan(channel) : bytes.subspan(channel * taps, taps);
      const std::int64_t sum = detail::magnitude_sum(own, interleaved ? channels : 1, weights.type == DataType::int8,
                                                     weights.quantization.zero_point(channel));
      if (!interleaved || channel + 1 == channels) weights.values.done_with(own);
      if (sum > max) return fail("those of channel {} add up to {}", channel, sum);
    }
    return pass();
  }
};

struct WeightMatrix {
  static constexpr std::string_view id = "weights.matrix",
                                    doc =
                                        "Weights must be a matrix: any axis between the first and the last has size 1.",
                                    why = "The operator runs as a 1x1 convolution.",
                                    remedy = "Reshape the weights to [outputs, inputs].";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.weights().shape;
    return shape.rank() >= 2 && shape.product(1, shape.rank() - 1) == 1 ? pass() : fail("the weights are {}", shape);
  }
};

struct BiasTypes {
  static constexpr std::string_view id = "bias.type", doc = "A bias must be {types}.",
                                    why = "It is added to an integer accumulator.",
                                    remedy = "Quantise the bias with the rest of the operator.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& bias = op.bias();
    return !bias.present() || types.contains(bias.type) ? pass() : fail("the bias is {}", bias.type);
  }
};

struct ConstantBias {
  static constexpr std::string_view id = "bias.constant", doc = "A bias must be constant.",
                                    why = "It is packed with each channel's scale at compile time.",
                                    remedy = "Leave the bias out, and add it with an ADD afterwards.";
  constexpr Result operator()(const OpView& op) const {
    return is_run_time(op.bias()) ? fail("{} is computed at run time", op.bias_operand()) : pass();
  }
};

struct BiasVector {
  static constexpr std::string_view id = "bias.shape", doc = "A bias must have all its elements on its last axis.",
                                    why = "The NPU adds one value to each output channel.",
                                    remedy = "Reshape the bias to [channels].";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.bias().shape;
    return shape.product(0, shape.rank() - 1) <= 1 ? pass() : fail("the bias is {}", shape);
  }
};

namespace detail {

/// Only an int64 bias is read: every limit admits any int32.
constexpr Result bias_within(const OpView& op, Range range) {
  const TensorView& bias = op.bias();
  const std::size_t count = bias.type == DataType::int64 ? bias.value_count() : 0;
  for (std::size_t channel = 0; channel < count; ++channel) {
    const std::int64_t value = bias.integer(channel);
    if (!range.contains(value)) return fail("the bias of channel {} is {}", channel, value);
  }
  return pass();
}

}  // namespace detail

struct BiasRange {
  static constexpr std::string_view
      id = "bias.range",
      doc = "Each value of an int64 bias must be in {range}.", why = "The NPU stores a bias in fewer than 64 bits.",
      remedy = "A bias grows as its scale shrinks: prune or rescale channels whose weights are nearly all zero.";
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const { return detail::bias_within(op, range); }
};

/// For a compiler that has no lower bound.
struct BiasAtMost {
  static constexpr std::string_view id = "bias.maximum", doc = "Each value of an int64 bias must be at most {max}.",
                                    why = BiasRange::why, remedy = BiasRange::remedy;
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    return detail::bias_within(op, {std::numeric_limits<std::int64_t>::min(), max});
  }
};

}  // namespace opgate::rules
