#pragma once

#include <cstddef>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/micro/quantization.hpp>

/// What TensorFlow Lite Micro runs without a word, and gets wrong. Each was found by comparing its results with
/// LiteRT's.
namespace opgate::rules::micro {

struct Int32Activation {
  static constexpr std::string_view id = "micro.int32-activation",
                                    doc = "An int32 addition must have no fused activation.",
                                    why = "The kernel does not apply it.",
                                    remedy = "Clamp the sum with a MAXIMUM and a MINIMUM.";
  static constexpr Kind kind = Kind::miscompiles;
  constexpr Result operator()(const OpView& op) const {
    if (op.output().type != DataType::int32 || op.activation == Activation::none) return pass();
    return fail("it has {}", name(op.activation));
  }
};

struct Relu6Rescales {
  static constexpr std::string_view id = "micro.relu6-rescale",
                                    doc = "A quantised RELU6 must keep its scale and zero point.",
                                    why = "The kernel clamps the stored values, and does not rescale them.",
                                    remedy = "Give the output the input's quantisation, and rescale with a QUANTIZE.";
  static constexpr Kind kind = Kind::miscompiles;
  constexpr Result operator()(const OpView& op) const {
    return SameQuantization{{DataType::int8, DataType::int16}}(op);
  }
};

struct PaddedBatches {
  static constexpr std::string_view
      id = "micro.batch-padding",
      doc = "The paddings must all be 0.",
      why = "The kernel fills the border with a value that it never sets, and so with whatever the arena held.",
      remedy = "Pad with a PAD first, or give the convolution a dilation of its own.";
  static constexpr Kind kind = Kind::miscompiles;
  constexpr Result operator()(const OpView& op) const {
    const TensorView& paddings = op.input(2);
    for (std::size_t i = 0; i < paddings.value_count(); ++i) {
      if (paddings.integer(i) != 0) return fail("one is {}", paddings.integer(i));
    }
    return pass();
  }
};

struct NarrowBias {
  static constexpr std::string_view id = "micro.int32-bias", doc = "With int16 data, the bias must not be int32.",
                                    why = "The kernel reads it as int64.",
                                    remedy = "Convert the model with int64 biases, which is the converter's default.";
  static constexpr Kind kind = Kind::miscompiles;
  constexpr Result operator()(const OpView& op) const {
    const bool narrow = op.data().type == DataType::int16 && op.bias().type == DataType::int32;
    return narrow ? fail("{} is int32", op.bias_operand()) : pass();
  }
};

}  // namespace opgate::rules::micro
