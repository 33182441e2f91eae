#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/stages.hpp>

/// Types that Vela accepts for an operator, and then treats as if they were others.
namespace opgate::rules::vela {

struct SignedTranspose : Miscompiles {
  static constexpr std::string_view
      id = "vela.unsigned-transpose",
      doc =
          "Quantised uint8 data must not be transposed, as the result of a depth multiplier is before its activation.",
      why = "Vela moves the bytes as int8 but clamps them as uint8, so every value from 128 becomes 0.",
      remedy = "Quantise the model to int8, or QUANTIZE to int8 around this operator.";
  constexpr Result operator()(const OpView& op) const {
    if (op.output().type != DataType::uint8 || !op.output().quantization.present()) return pass();
    if (op.type == OpType::depthwise_conv_2d) {
      if (!detail::splits_by_multiplier(op) || op.activation == Activation::none) return pass();
      if (detail::images_in(op.data()) > 1) return pass();  // Then the activation is a step of its own.
      return fail("it has a depth multiplier and {} is fused to it", name(op.activation));
    }
    return detail::reorders(op) ? fail("it turns {} into {}", op.data().shape, op.output().shape) : pass();
  }
};

struct PlainWideArithmetic : Miscompiles {
  static constexpr std::string_view
      id = "vela.quantized-int32",
      doc = "Arithmetic on int32 must not have quantisation parameters on all of its tensors.",
      why = "Vela rescales by a multiplier and a shift, but on 32-bit data the NPU applies only the shift.",
      remedy = "Remove the scale and the zero point from the int32 tensors. TFLite ignores them.";
  constexpr Result operator()(const OpView& op) const {
    const auto bare = [](const TensorView& tensor) { return !tensor.quantization.present(); };
    if (op.data().type != DataType::int32 || find_feature_map(op, bare)) return pass();
    const std::int32_t first = op.flow(Operand::input(0)).tensor;
    const bool always_zero = op.type == OpType::sub && first >= 0 && first == op.flow(Operand::input(1)).tensor;
    if (always_zero) return pass();
    return fail("the output has scale {}", op.output().quantization.scale());
  }
};

struct NarrowIndices : Miscompiles {
  static constexpr std::string_view
      id = "vela.int64-indices",
      doc =
          "If the NPU has already computed one of the model's outputs, a later one that holds positions must be int32, "
          "not int64.",
      why = "Vela reserves 4 bytes for each element and writes 8, over whatever lies behind the tensor.",
      remedy = "Ask for int32 positions, as with tf.argmax(x, output_type=tf.int32).";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& output = op.output();
    if (output.type != DataType::int64 || !output.graph_output || output.byte_size() <= detail::least_tensor_bytes)
      return pass();
    return follows_an_output(op) ? fail("it is {} of int64", output.shape) : pass();
  }

  /// Tensors are numbered much as they are computed. Searching back from the operator's own keeps the work linear.
  static constexpr bool follows_an_output(const OpView& op) {
    for (std::int32_t tensor = op.flow(Operand::output()).tensor - 1; tensor >= 0; --tensor) {
      const Flow& flow = op.context->flows[static_cast<std::size_t>(tensor)];
      if (flow.producer == nullptr || ops::reshapes.contains(flow.producer->type)) continue;
      if (flow.producer->output(flow.output).graph_output) return true;
    }
    return false;
  }
};

}  // namespace opgate::rules::vela
