#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <opgate/rules/armnn/types.hpp>

/// What follows from the way that Arm NN makes layers of an operator.
namespace opgate::rules::armnn {

struct TensorRank {
  static constexpr std::string_view id = "armnn.rank", doc = "A tensor may have at most {max} dimensions.",
                                    why = "Arm NN cannot describe a tensor with more.",
                                    remedy = "Merge neighbouring axes with a RESHAPE.";
  int max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      if (op.inputs[i].rank() > max) return fail("{} has {}", Operand::input(i), op.inputs[i].rank());
    }
    for (std::size_t i = 0; i < op.outputs.size(); ++i) {
      if (op.outputs[i].rank() > max) return fail("{} has {}", Operand::output(i), op.outputs[i].rank());
    }
    return pass();
  }
};

struct FusedActivation {
  static constexpr std::string_view
      id = "armnn.fused-activation",
      doc = "A fused activation must be a ReLU or TANH, on an output that is {types} and not symmetric int8.",
      why = "It becomes an Activation layer, which takes fewer types than the layer before it.",
      remedy = "Drop the activation, and clamp with MAXIMUM and MINIMUM.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.activation == Activation::none) return pass();
    const TensorView& output = op.output();
    if (op.activation <= Activation::tanh && types.contains(output.type) && !detail::is_symmetric_int8(output))
      return pass();
    return fail("{} is fused on {}", name(op.activation), detail::type_name(output));
  }
};

struct ConstantInputType {
  static constexpr std::string_view id = "armnn.constant-type", doc = "A constant input must be {types}.",
                                    why = "It becomes a Constant layer, which holds no other type.",
                                    remedy = "Fold the constant away, or feed it as an input of the model.";
  TypeSet types = no_default;
  /// How many of the leading inputs are tensors of the layer, as opposed to its parameters.
  std::size_t tensors = 1;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < tensors; ++i) {
      const TensorView& input = op.input(i);
      if (input.constant() && !types.contains(input.type)) {
        return fail("{} is a constant of type {}", Operand::input(i), input.type);
      }
    }
    return pass();
  }
};

struct ConstantParameters {
  static constexpr std::string_view
      id = "armnn.constant-parameter",
      doc = "Axes, sizes, paddings and other parameters must be constant.",
      why = "They go into the layer's descriptor, which is fixed when the network is built.",
      remedy = "Convert the model with static shapes, so that they fold to constants.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      if (Operand::input(i) == op.data_operand() || !op.inputs[i].present() || op.inputs[i].constant()) continue;
      return fail("{} is computed at run time", Operand::input(i));
    }
    return pass();
  }
};

}  // namespace opgate::rules::armnn
