#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>

/// What the Ethos-U's convolution and pooling unit does with no compiler's help.
namespace opgate::rules::hardware {

struct PaddingSize {
  static constexpr std::string_view
      id = "hardware.padding",
      doc = "Padding must be at most {before} at the top and the left, and {after} at the bottom and the right.",
      why = "The registers that hold it are no wider.", remedy = "Pad the input with a separate operation.";
  std::int64_t before = no_default;
  std::int64_t after = no_default;
  constexpr auto limits() const { return std::array{Limit{"before", before}, Limit{"after", after}}; }
  constexpr Result operator()(const OpView& op) const {
    const Border border = op.border();
    if (std::max(border.top, border.left) <= before && std::max(border.bottom, border.right) <= after) return pass();
    return fail("it is {} and {} rows, and {} and {} columns", border.top, border.bottom, border.left, border.right);
  }
};

struct Ungrouped {
  static constexpr std::string_view id = "hardware.groups", doc = "Each output channel must read every input channel.",
                                    why = "The hardware has no groups.",
                                    remedy = "Run one convolution for each group, on a slice of the channels.";
  constexpr Result operator()(const OpView& op) const {
    if (op.weights().channels() == op.data().channels()) return pass();
    return fail("the weights read {} of {}", op.weights().channels(), op.data().channels());
  }
};

struct NoDepthMultiplier {
  static constexpr std::string_view id = "hardware.depth-multiplier",
                                    doc = "The output must have as many channels as the input.",
                                    why = "The hardware makes one output channel from each input channel.",
                                    remedy =
                                        "Repeat the input's channels first. With one input channel, use a CONV_2D.";
  constexpr Result operator()(const OpView& op) const {
    if (op.weights().channels() == op.data().channels()) return pass();
    return fail("it makes {} from {}", op.weights().channels(), op.data().channels());
  }
};

struct WeightRange {
  static constexpr std::string_view
      id = "hardware.weight-range",
      doc = "Any weight of its type, less the zero point, must be at most {max} from zero.",
      why = "Weights are encoded with their zero point taken off, as a sign and a magnitude.",
      remedy = "Quantise the weights with a zero point that their type can hold.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t lowest = op.weights().type == DataType::int8 ? -128 : 0;
    for (const std::int64_t zero_point : op.weights().quantization.zero_points()) {
      if (!Range{lowest + 255 - max, lowest + max}.contains(zero_point))
        return fail("the zero point is {}", zero_point);
    }
    return pass();
  }
};

struct PoolKeepsType {
  static constexpr std::string_view id = "hardware.pool-type",
                                    doc = "The output must have the input's type, unless this is a 1x1 average.",
                                    why = "Only a 1x1 average, which serves as a copy, is known to convert.",
                                    remedy = "Change the type with a separate 1x1 average.";
  constexpr Result operator()(const OpView& op) const {
    const bool copies = op.type == OpType::average_pool_2d && op.kernel.size == Extent{1, 1};
    if (copies || op.input().type == op.output().type) return pass();
    return fail("the input is {} and the output is {}", op.input().type, op.output().type);
  }
};

}  // namespace opgate::rules::hardware
