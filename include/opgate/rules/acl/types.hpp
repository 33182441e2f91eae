#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <opgate/rules/acl/tensors.hpp>

namespace opgate::detail::acl {

/// Names the type as a model does and as the library does.
constexpr Result has_type(const OpView& op, Operand operand, const rules::acl::Elements& allowed) {
  const TensorView& tensor = op[operand];
  if (is(tensor, allowed)) return pass();
  if (!tensor.present()) return fail("{} has no type", operand);
  if (element(tensor) == Element::unknown) return fail("{} is {}, which the library lacks", operand, tensor.type);
  return fail("{} is {}, the library's {}", operand, tensor.type, type_name(tensor));
}

constexpr Result follows_input(const OpView& op, Operand operand) {
  if (element(op[operand]) == element(op.input())) return pass();
  return fail("{} is {} but {} is {}", Operand::input(), type_name(op.input()), operand, type_name(op[operand]));
}

/// The weights have the input's type, or are quantised per channel under a quantised input.
constexpr bool weights_suit_input(const OpView& op) {
  const Element weights = element(op.weights());
  return weights == element(op.input()) ||
         (weights == Element::qsymm8_per_channel && is(op.input(), rules::acl::elements::q8));
}

/// The type that the library gives an output that has none; `unknown` where it is the caller's choice.
constexpr Element output_type(const OpView& op) {
  const Element input = element(op.input());
  switch (op.type) {
    case OpType::quantize:
    case OpType::gemm_lowp: return Element::unknown;
    case OpType::dequantize: return Element::f32;
    case OpType::arg_max:
    case OpType::arg_min: return Element::s32;
    case OpType::conv_2d:
    case OpType::gemm: return input == Element::bfloat16 ? Element::f32 : input;
    default: return input;
  }
}

}  // namespace opgate::detail::acl

/// Compute Library's rules on data types.
namespace opgate::rules::acl {

template <Elements Allowed>
struct InputType {
  static constexpr std::string_view id = "acl.input-type", doc = "The input must be {types}.",
                                    why = "The library has a kernel for no other type.",
                                    remedy = "Cast or quantise the input to one of those, or use another backend.";
  constexpr auto limits() const { return std::array{Limit{"types", lib::spelt<Allowed>.c_str()}}; }
  constexpr Result operator()(const OpView& op) const { return lib::has_type(op, Operand::input(), Allowed); }
};

template <Elements Allowed>
struct WeightsType {
  static constexpr std::string_view id = "acl.weights-type", doc = "The weights must be {types}.",
                                    why = "The library has a kernel for no other type.",
                                    remedy = "Store the weights in the input's type.";
  constexpr auto limits() const { return std::array{Limit{"types", lib::spelt<Allowed>.c_str()}}; }
  constexpr Result operator()(const OpView& op) const { return lib::has_type(op, OpView::weights_operand(), Allowed); }
};

template <Elements Allowed>
struct OutputType {
  static constexpr std::string_view id = "acl.output-type", doc = "The output must be {types}.",
                                    why = "The library has a kernel for no other type.",
                                    remedy = "Ask for one of those, and cast the result.";
  constexpr auto limits() const { return std::array{Limit{"types", lib::spelt<Allowed>.c_str()}}; }
  constexpr Result operator()(const OpView& op) const { return lib::has_type(op, Operand::output(), Allowed); }
};

struct MissingArithmetic {
  static constexpr std::string_view id = "acl.cpu-features", doc = "No tensor may be {types}.",
                                    why = "Computing in those takes instructions that this CPU lacks.",
                                    remedy = "Use float32, or a newer CPU.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    return lib::each_tensor(op, [this](Operand operand, const TensorView& tensor) {
      return types.contains(tensor.type) ? fail("{} is {}", operand, tensor.type) : pass();
    });
  }
};

struct InputsAgree {
  static constexpr std::string_view
      id = "acl.inputs-agree",
      doc = "The inputs must have one type, a bias that is added to a product aside.",
      why = "The kernel is chosen by the first input's type alone.",
      remedy = "Give the inputs one type. Quantise a fully connected layer's weights per tensor, and its input too.";
  constexpr Result operator()(const OpView& op) const {
    const std::size_t count = op.type == OpType::concatenation ? op.inputs.size() : 2;
    for (std::size_t i = 1; i < count; ++i) {
      if (op.type == OpType::weights_reshape && !op.input(i).present()) continue;
      if (Result result = lib::follows_input(op, Operand::input(i)); !result) return result;
    }
    return pass();
  }
};

struct OutputAgrees {
  static constexpr std::string_view id = "acl.output-agrees", doc = "The output must have the input's type.",
                                    why = "The kernel does not convert.", remedy = "Convert in an operator of its own.";
  constexpr Result operator()(const OpView& op) const { return lib::follows_input(op, Operand::output()); }
};

struct WeightsAgree {
  static constexpr std::string_view
      id = "acl.weights-agree",
      doc = "The weights must have the input's type, or be quantised per channel if the input is quantised.",
      why = "The library has no depthwise kernel for mixed types.", remedy = "Quantise the whole model, or none of it.";
  constexpr Result operator()(const OpView& op) const {
    return lib::weights_suit_input(op) ? pass() : lib::follows_input(op, OpView::weights_operand());
  }
};

struct BiasType {
  static constexpr std::string_view
      id = "acl.bias-type",
      doc =
          "A bias must be S32 where a quantised input gives a quantised output, F32 where the input is BFLOAT16 or is "
          "dequantised, and otherwise of the input's type.",
      why = "It is added to the accumulators.", remedy = "Store the bias in that type.";
  constexpr Result operator()(const OpView& op) const {
    Element wanted = lib::element(op.input());
    // An input that has no kernel has no bias type either.
    if (!op.bias().present() || !(is_float(op.input().type) || elements::q8.contains(wanted))) return pass();
    if (wanted == Element::bfloat16) wanted = Element::f32;
    if (elements::q8.contains(wanted)) wanted = op.output().type == DataType::float32 ? Element::f32 : Element::s32;
    return lib::element(op.bias()) == wanted ? pass()
                                             : fail("the bias is {}, not {}", lib::type_name(op.bias()), label(wanted));
  }
};

struct SameQuantization {
  static constexpr std::string_view id = "acl.same-quantization",
                                    doc = "The output must have the input's scale and zero point.",
                                    why = "The kernel copies stored values as they are.",
                                    remedy = "Requantise in an operator of its own.";
  constexpr Result operator()(const OpView& op) const {
    const Quantization& in = op.input().quantization;
    const Quantization& out = op.output().quantization;
    if (!lib::is(op.input(), elements::quantized) || same_quantization(in, out)) return pass();
    return fail("the input has scale {} and zero point {}, the output {} and {}", in.scale(), in.zero_point(),
                out.scale(), out.zero_point());
  }
};

struct SameFixedPoint {
  static constexpr std::string_view id = "acl.fixed-point-position",
                                    doc = "Fixed-point tensors must have the same number of fraction bits.",
                                    why = "The kernel shifts by one amount for all of them.",
                                    remedy = "Convert them to one fixed-point position.";
  constexpr Result operator()(const OpView& op) const {
    if (!lib::is(op.input(), elements::fixed_point)) return pass();
    return lib::each_tensor(op, [bits = op.input().fixed_point_position](Operand operand, const TensorView& tensor) {
      if (tensor.fixed_point_position == bits) return pass();
      return fail("{} has {} fraction bits but {} has {}", Operand::input(), bits, operand,
                  tensor.fixed_point_position);
    });
  }
};

struct SymmetricFromFloat {
  static constexpr std::string_view id = "acl.symmetric-source", doc = "Only F32 may be quantised to QSYMM8.",
                                    why = "The library has no kernel for any other source.",
                                    remedy = "Convert the input to F32 first.";
  constexpr Result operator()(const OpView& op) const {
    if (lib::element(op.output()) != Element::qsymm8) return pass();
    return lib::has_type(op, Operand::input(), {Element::f32});
  }
};

}  // namespace opgate::rules::acl
