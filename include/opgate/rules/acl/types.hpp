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
  if (element(op[operand]) == element(data(op))) return pass();
  return fail("{} is {} but {} is {}", data_operand(op), type_name(data(op)), operand, type_name(op[operand]));
}

/// The weights have the input's type, or are quantised per channel under a quantised input.
constexpr bool weights_suit_input(const OpView& op) {
  const Element weights = element(op.weights());
  return weights == element(op.data()) ||
         (weights == Element::qsymm8_per_channel && is(op.data(), rules::acl::elements::q8));
}

/// The type that the library gives an output that has none; `unknown` where it is the caller's choice.
constexpr Element output_type(const OpView& op) {
  const Element input = element(data(op));
  if (ops::comparisons.contains(op.type)) return Element::u8;
  switch (op.type) {
    case OpType::cast:
    case OpType::quantize:
    case OpType::gemm_lowp: return Element::unknown;
    case OpType::custom:
    case OpType::dequantize: return Element::f32;
    case OpType::arg_max:
    case OpType::arg_min: return Element::s32;
    case OpType::conv_2d:
    case OpType::gemm: return input == Element::bfloat16 ? Element::f32 : input;
    default: return input;
  }
}

struct Casts {
  rules::acl::Elements from;
  rules::acl::Elements to;
};

inline constexpr auto casts = [] {
  using namespace rules::acl::elements;
  return std::to_array<Casts>({{{u8, qasymm8}, {u16, s16, s32, f16, f32}},
                               {{qasymm8_signed}, {s16, s32, f16, f32}},
                               {{u16}, {u8, u32}},
                               {{s16}, {u8, s32, qasymm8_signed}},
                               {{s32}, {u8, s64, f16, f32, qasymm8, qasymm8_signed}},
                               {{u64, s64}, {f32}},
                               {{f16}, {u8, s32, f32, qasymm8, qasymm8_signed}},
                               {{f32}, {u8, s32, f16, qasymm8, qasymm8_signed}}});
}();

inline constexpr Text casts_text = [] {
  Text text;
  const char* separator = "";
  for (const Casts& row : casts) {
    text << separator << "from " << row.from << " to " << row.to;
    separator = "; ";
  }
  return text;
}();

}  // namespace opgate::detail::acl

/// Compute Library's rules on data types.
namespace opgate::rules::acl {

template <Elements Allowed>
struct InputType {
  static constexpr std::string_view id = "acl.input-type", doc = "The input must be {types}.",
                                    why = "The library has a kernel for no other type.",
                                    remedy = "Cast or quantise the input to one of those, or use another backend.";
  constexpr auto limits() const { return std::array{Limit{"types", lib::spelt<Allowed>.c_str()}}; }
  constexpr Result operator()(const OpView& op) const { return lib::has_type(op, lib::data_operand(op), Allowed); }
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
  static constexpr std::string_view id = "acl.cpu-features", doc = "No tensor that is computed on may be {types}.",
                                    why = "Computing in those takes instructions that this CPU lacks.",
                                    remedy = "Use float32, or a newer CPU.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.type == OpType::concatenation && lib::function_of(op) == ActivationFunction::none) return pass();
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
    const std::size_t count = lib::biased.contains(op.type) ? 2 : lib::tensor_inputs(op).last;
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
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 1; i < op.outputs.size() && lib::dividers.contains(op.type); ++i) {
      if (Result result = lib::follows_input(op, Operand::output(i)); !result) return result;
    }
    return lib::follows_input(op, Operand::output());
  }
};

struct WeightsAgree {
  static constexpr std::string_view
      id = "acl.weights-agree",
      doc = "The weights must have the input's type, or be quantised per channel if the input is quantised.",
      why = "The library has no such kernel for mixed types.", remedy = "Quantise the whole model, or none of it.";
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
    Element wanted = lib::element(op.data());
    // An input that has no kernel has no bias type either.
    if (!op.bias().present() || !(is_float(op.data().type) || elements::q8.contains(wanted))) return pass();
    if (wanted == Element::bfloat16) wanted = Element::f32;
    if (elements::q8.contains(wanted)) wanted = op.output().type == DataType::float32 ? Element::f32 : Element::s32;
    return lib::element(op.bias()) == wanted ? pass()
                                             : fail("the bias is {}, not {}", lib::type_name(op.bias()), label(wanted));
  }
};

struct SameQuantization {
  static constexpr std::string_view
      id = "acl.same-quantization",
      doc = "The output must have the input's scale and zero point, unless a reduction keeps its axis.",
      why = "The kernel copies stored values as they are.", remedy = "Requantise in an operator of its own.";
  constexpr Result operator()(const OpView& op) const {
    if (ops::reductions.contains(op.type) && op.attributes.keep_dims) return pass();
    const Quantization& out = op.output().quantization;
    for (std::size_t i = 0; i < (op.type == OpType::pack ? op.inputs.size() : 1); ++i) {
      const Quantization& in = op.input(i).quantization;
      if (!lib::is(op.input(i), elements::quantized) || same_quantization(in, out)) continue;
      return fail("the input has scale {} and zero point {}, the output {} and {}", in.scale(), in.zero_point(),
                  out.scale(), out.zero_point());
    }
    return pass();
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

struct CastPair {
  static constexpr std::string_view id = "acl.cast", doc = "A cast must be {table}.",
                                    why = "The library has a kernel for no other pair.",
                                    remedy = "Cast in two steps, through S32 or F32.";
  constexpr auto limits() const { return std::array{Limit{"table", lib::casts_text.c_str()}}; }
  constexpr Result operator()(const OpView& op) const {
    for (const lib::Casts& row : lib::casts) {
      if (lib::is(op.input(), row.from) && lib::is(op.output(), row.to)) return pass();
    }
    return fail("the input is {} and the output {}", lib::type_name(op.input()), lib::type_name(op.output()));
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
