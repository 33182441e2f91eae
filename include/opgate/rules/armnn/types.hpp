#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <opgate/core/rule_info.hpp>

namespace opgate::rules::detail {

/// Arm NN has two int8 types. A tensor has the symmetric one (QSymmS8) if it is declared so, as
/// NNAPI can, or if it has a scale for each channel, which is how Arm NN reads TFLite's.
constexpr bool is_symmetric_int8(const TensorView& tensor) {
  return tensor.type == DataType::int8 && (tensor.symmetric || tensor.quantization.per_axis());
}

constexpr bool same_type(const TensorView& a, const TensorView& b) {
  return a.type == b.type && is_symmetric_int8(a) == is_symmetric_int8(b);
}

/// Static, for use in a reason.
constexpr const char* type_name(const TensorView& tensor) {
  return is_symmetric_int8(tensor) ? "symmetric int8" : name(tensor.type).data();
}

constexpr Result types_differ(const OpView& op, Operand a, Operand b) {
  return fail("{} is {} but {} is {}", a, type_name(op[a]), b, type_name(op[b]));
}

}  // namespace opgate::rules::detail

/// The element types that an Arm NN layer takes.
namespace opgate::rules::armnn {

struct InputType {
  static constexpr std::string_view id = "armnn.input-type", doc = "The input must be {types}.",
                                    why = "The backend has no kernel for this layer on any other type.",
                                    remedy = "Cast or quantise the input to {types}.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    return types.contains(op.data().type) ? pass() : fail("{} is {}", op.data_operand(), op.data().type);
  }
};

struct OutputType {
  static constexpr std::string_view id = "armnn.output-type", doc = "The output must be {types}.",
                                    why = "The backend's kernel for this layer writes no other type.",
                                    remedy = "Have the operator produce {types}, and convert that afterwards.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    return types.contains(op.output().type) ? pass() : fail("the output is {}", op.output().type);
  }
};

struct KnownTypes {
  static constexpr std::string_view id = "armnn.tensor-type", doc = "Every tensor must be {types}.",
                                    why = "Arm NN cannot describe a tensor of any other type.",
                                    remedy = "Cast the tensor to one of those.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      const TensorView& input = op.inputs[i];
      if (input.present() && !types.contains(input.type)) return fail("{} is {}", Operand::input(i), input.type);
    }
    for (std::size_t i = 0; i < op.outputs.size(); ++i) {
      if (!types.contains(op.outputs[i].type)) return fail("{} is {}", Operand::output(i), op.outputs[i].type);
    }
    return pass();
  }
};

struct AsymmetricInput {
  static constexpr std::string_view id = "armnn.symmetric-input",
                                    doc = "An int8 input must have one scale, and not be declared symmetric.",
                                    why = "Symmetric int8 is a type of its own in Arm NN, and few layers take it.",
                                    remedy = "Give the input one scale and a zero point, which may be 0.";
  constexpr Result operator()(const OpView& op) const {
    return detail::is_symmetric_int8(op.data()) ? fail("{} is symmetric int8", op.data_operand()) : pass();
  }
};

struct AsymmetricOutput {
  static constexpr std::string_view id = "armnn.symmetric-output",
                                    doc = "An int8 output must have one scale, and not be declared symmetric.",
                                    why = AsymmetricInput::why,
                                    remedy = "Give the output one scale and a zero point, which may be 0.";
  constexpr Result operator()(const OpView& op) const {
    return detail::is_symmetric_int8(op.output()) ? fail("the output is symmetric int8") : pass();
  }
};

struct InputsAlike {
  static constexpr std::string_view id = "armnn.mixed-inputs", doc = "All inputs must have one type.",
                                    why = "The layer converts none of them.",
                                    remedy = "Cast or requantise the inputs to one type.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 1; i < op.inputs.size(); ++i) {
      if (op.inputs[i].present() && !detail::same_type(op.inputs[0], op.inputs[i]))
        return detail::types_differ(op, Operand::input(), Operand::input(i));
    }
    return pass();
  }
};

struct KeepsType {
  static constexpr std::string_view id = "armnn.type-change", doc = "Every output must have the input's type.",
                                    why = "The layer converts nothing.",
                                    remedy = "Keep the type, and follow the operator with a CAST or a QUANTIZE.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& data = op.data();
    for (std::size_t i = 0; i < op.outputs.size(); ++i) {
      if (!detail::same_type(data, op.outputs[i]))
        return detail::types_differ(op, op.data_operand(), Operand::output(i));
    }
    return pass();
  }
};

struct IndexType {
  static constexpr std::string_view id = "armnn.index-type", doc = "The indices must be {types}.",
                                    why = "The backend reads no other kind of index.",
                                    remedy = "Cast the indices to {types}.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    return types.contains(op.input(1).type) ? pass() : fail("the indices are {}", op.input(1).type);
  }
};

struct OneInputScale {
  static constexpr std::string_view id = "armnn.per-axis-input", doc = "The input must have one scale.",
                                    why = "The layer does not dequantise channel by channel.",
                                    remedy = "Quantise the tensor as a whole, or store it as floats.";
  constexpr Result operator()(const OpView& op) const {
    const Quantization& quantization = op.data().quantization;
    return quantization.scale_count() > 1 ? fail("it has {} scales", quantization.scale_count()) : pass();
  }
};

}  // namespace opgate::rules::armnn
