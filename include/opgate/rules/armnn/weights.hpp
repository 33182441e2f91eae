#pragma once

#include <array>
#include <string_view>

#include <opgate/rules/armnn/types.hpp>
#include <opgate/rules/common/weights.hpp>

/// The weights and biases of Arm NN's convolutions and its FullyConnected layer.
namespace opgate::rules::armnn {

struct ConvolutionWeights {
  static constexpr std::string_view
      id = "armnn.conv-weights",
      doc = "The weights must have the input's type, unless each of the two is {bytes}.",
      why = "The backend has no kernel for float inputs with quantised weights, or for 16-bit inputs with 8-bit ones.",
      remedy = "Quantise both weights and activations to 8 bits, or neither.";
  TypeSet bytes = no_default;
  constexpr auto limits() const { return std::array{Limit{"bytes", bytes}}; }
  constexpr Result operator()(const OpView& op) const {
    const DataType data = op.data().type;
    const DataType weights = op.weights().type;
    if (data == weights || (bytes.contains(data) && bytes.contains(weights))) return pass();
    return fail("the input is {} but the weights are {}", data, weights);
  }
};

/// The same test, in words that fit a backend which also computes in float.
struct ConvolutionBias : rules::BiasTypes {
  static constexpr std::string_view id = "armnn.conv-bias", doc = "A bias must be {types}.",
                                    why = "The backend adds no other type of bias.",
                                    remedy = "Store the bias as {types}.";
};

struct FullyConnectedWeights {
  static constexpr std::string_view
      id = "armnn.fc-weights",
      doc = "The weights must have the input's type, and int8 ones must have one scale.",
      why = "Unlike the convolutions, this layer takes no mixed types and no symmetric int8.",
      remedy =
          "Quantise weights and activations alike, with the converter's "
          "_experimental_disable_per_channel_quantization_for_dense_layers set.";
  constexpr Result operator()(const OpView& op) const {
    if (detail::same_type(op.data(), op.weights())) return pass();
    return fail("the input is {} but the weights are {}", detail::type_name(op.data()),
                detail::type_name(op.weights()));
  }
  static constexpr std::string_view remedy_for(const OpView& /*op*/, const Surroundings& around) {
    return around.converted ? "Give the weights the input's type, with one scale." : "";
  }
};

struct FullyConnectedBias {
  static constexpr std::string_view
      id = "armnn.fc-bias",
      doc = "A bias must have one dimension, and be {quantized} or, with float weights, of their type.",
      why = "The backend derives the bias's type from that of the weights.",
      remedy = "Flatten the bias, and store it in that type.";
  DataType quantized = no_default;
  constexpr auto limits() const { return std::array{Limit{"quantized", quantized}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& bias = op.bias();
    const DataType weights = op.weights().type;
    if (!bias.present()) return pass();
    // Arm NN takes a scalar for a vector of one.
    if (bias.rank() > 1) return fail("the bias is {}", bias.shape);
    if (bias.type == (is_float(weights) ? weights : quantized)) return pass();
    return fail("the bias is {} and the weights are {}", bias.type, weights);
  }
};

}  // namespace opgate::rules::armnn
