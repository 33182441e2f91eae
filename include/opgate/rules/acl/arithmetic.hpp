#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <opgate/rules/acl/types.hpp>

namespace opgate::detail::acl {

/// The quantisation that a kernel's output has whatever its descriptor says.
struct FixedOutput {
  OpType op;
  Element type;
  std::int64_t steps;  ///< The scale is 1 / steps.
  std::int64_t offset;

  constexpr float scale() const { return 1.0F / static_cast<float>(steps); }
};

inline constexpr std::array<FixedOutput, 10> fixed_outputs{{
    {OpType::tanh, Element::qasymm8, 128, 128},
    {OpType::tanh, Element::qasymm8_signed, 128, 0},
    {OpType::tanh, Element::qsymm16, 32768, 0},
    {OpType::logistic, Element::qasymm8, 256, 0},
    {OpType::logistic, Element::qasymm8_signed, 256, -128},
    {OpType::logistic, Element::qsymm16, 32768, 0},
    {OpType::softmax, Element::qasymm8, 256, 0},
    {OpType::softmax, Element::qasymm8_signed, 256, -128},
    {OpType::log_softmax, Element::qasymm8, 16, 255},
    {OpType::log_softmax, Element::qasymm8_signed, 16, 127},
}};

inline constexpr Text fixed_outputs_text = [] {
  Text text;
  const char* separator = "";
  for (const FixedOutput& row : fixed_outputs) {
    text << separator << "1/" << row.steps << " and " << row.offset << " for " << rules::acl::label(row.type) << " "
         << name(row.op).data();
    separator = "; ";
  }
  return text;
}();

constexpr std::optional<FixedOutput> fixed_output(OpType op, Element type) {
  for (const FixedOutput& row : fixed_outputs) {
    if (row.op == op && row.type == type) return row;
  }
  return std::nullopt;
}

}  // namespace opgate::detail::acl

/// Compute Library's rules for activations and elementwise arithmetic. A TFLite operator's fused
/// activation runs as a layer of its own, in place on the output; LibraryOptions::activation asks
/// the library's function to apply it.
namespace opgate::rules::acl {

template <Elements Free, Functions OnAsymmetric, Functions OnSymmetric>
struct ActivationKernel {
  static constexpr std::string_view id = "acl.activation",
                                    doc =
                                        "An activation needs {free} data, or 8-bit asymmetric data if it is "
                                        "{asymmetric}, or QSYMM16 if it is {symmetric}.",
                                    why = "The library has a kernel for no other pairing.",
                                    remedy = "Dequantise before the activation.";
  constexpr auto limits() const {
    return std::array{Limit{"free", lib::spelt<Free>.c_str()}, Limit{"asymmetric", lib::spelt<OnAsymmetric>.c_str()},
                      Limit{"symmetric", lib::spelt<OnSymmetric>.c_str()}};
  }
  constexpr Result operator()(const OpView& op) const {
    const ActivationFunction function = lib::function_of(op);
    if (function == ActivationFunction::none) {
      return op.activation == Activation::none ? pass() : fail("the library has no {}", name(op.activation));
    }
    const Element type = lib::element(op.output());
    const bool runs = Free.contains(type) || (elements::q8.contains(type) && OnAsymmetric.contains(function)) ||
                      (type == Element::qsymm16 && OnSymmetric.contains(function));
    return runs ? pass() : fail("the activation is {} on {}", label(function), label(type));
  }
};

struct FixedQuantization {
  static constexpr std::string_view id = "acl.fixed-quantization",
                                    doc = "The output's scale and zero point must be {table}.",
                                    why = "These kernels always spread their result over the whole stored range.",
                                    remedy = "Give the output that quantisation, and requantise afterwards.";
  constexpr auto limits() const { return std::array{Limit{"table", lib::fixed_outputs_text.c_str()}}; }
  constexpr Result operator()(const OpView& op) const {
    const ActivationFunction function = lib::function_of(op);
    OpType kernel = function == ActivationFunction::none ? op.type : OpType::unknown;
    if (function == ActivationFunction::tanh) kernel = OpType::tanh;
    if (function == ActivationFunction::logistic) kernel = OpType::logistic;
    const auto fixed = lib::fixed_output(kernel, lib::element(op.output()));
    const Quantization& given = op.output().quantization;
    if (!fixed || (given.scale() == fixed->scale() && given.zero_point() == fixed->offset)) return pass();
    return fail("the output has scale {} and zero point {}, not 1/{} and {}", given.scale(), given.zero_point(),
                fixed->steps, fixed->offset);
  }
};

struct NothingFused {
  static constexpr std::string_view id = "acl.fused-activation",
                                    doc = "The function must not be asked to apply an activation itself.",
                                    why = "Its kernels have no such step.",
                                    remedy =
                                        "Run an activation layer on the output, as is done for a model's operator.";
  constexpr Result operator()(const OpView& op) const {
    const ActivationFunction function = op.library.activation;
    return function == ActivationFunction::none ? pass() : fail("the function is asked to apply {}", label(function));
  }
};

template <Functions Allowed>
struct FusedClamp {
  static constexpr std::string_view id = "acl.fused-clamp",
                                    doc = "On quantised data the function can apply only {functions} itself.",
                                    why = "The activation becomes the bounds of the output stage.",
                                    remedy = "Run an activation layer on the output.";
  constexpr auto limits() const { return std::array{Limit{"functions", lib::spelt<Allowed>.c_str()}}; }
  constexpr Result operator()(const OpView& op) const {
    const ActivationFunction function = op.library.activation;
    if (function == ActivationFunction::none || Allowed.contains(function)) return pass();
    return lib::is(op.input(), elements::quantized) ? fail("the function is asked to apply {}", label(function))
                                                    : pass();
  }
};

struct Saturates {
  static constexpr std::string_view id = "acl.overflow", doc = "Quantised arithmetic must saturate.",
                                    why = "The quantised kernels cannot wrap round.", remedy = "Ask for saturation.";
  constexpr Result operator()(const OpView& op) const {
    if (!op.library.wrap || !lib::is(op.input(), elements::quantized)) return pass();
    return fail("the function is asked to wrap on {}", lib::type_name(op.input()));
  }
};

struct MulTypes {
  static constexpr std::string_view id = "acl.mul-types",
                                    doc =
                                        "The inputs and the output must have one type, except that U8 and S16 in any "
                                        "mix may give S16, and QSYMM16 may give S32.",
                                    why = "The library has a kernel for no other combination.",
                                    remedy = "Convert the inputs first.";
  constexpr Result operator()(const OpView& op) const {
    constexpr Elements narrow{Element::u8, Element::s16};
    const Element a = lib::element(op.input(0));
    const Element b = lib::element(op.input(1));
    const Element out = lib::element(op.output());
    const bool widens = (out == Element::s16 && narrow.contains(a) && narrow.contains(b)) ||
                        (out == Element::s32 && a == Element::qsymm16 && b == a);
    return (a == b && a == out) || widens ? pass() : fail("{} times {} gives {}", label(a), label(b), label(out));
  }
};

template <Elements Refused>
struct MulBroadcast {
  static constexpr std::string_view id = "acl.mul-broadcast",
                                    doc = "If the first input is {types}, the innermost axis must not be broadcast.",
                                    why = "The kernels for those types read both inputs a row at a time.",
                                    remedy = "Tile the smaller input along that axis.";
  constexpr auto limits() const { return std::array{Limit{"types", lib::spelt<Refused>.c_str()}}; }
  constexpr Result operator()(const OpView& op) const {
    const Shape& a = op.input(0).shape;
    const Shape& b = op.input(1).shape;
    if (!lib::is(op.input(), Refused) || a.from_end(0) == b.from_end(0) || lib::has_dynamic_axis(op)) return pass();
    return fail("the inputs are {} {} and {}", lib::type_name(op.input()), a, b);
  }
};

struct NoBroadcast {
  static constexpr std::string_view id = "acl.same-shapes", doc = "The inputs must have one shape.",
                                    why = "The kernel does not broadcast.", remedy = "Tile the smaller input first.";
  constexpr Result operator()(const OpView& op) const {
    if (lib::same_shape(op.input(0).shape, op.input(1).shape) || lib::has_dynamic_axis(op)) return pass();
    return fail("they are {} and {}", op.input(0).shape, op.input(1).shape);
  }
};

struct MulScale {
  static constexpr std::string_view
      id = "acl.mul-scale",
      doc =
          "The product's scale must be 1/2^n for n in {shifts}, rounding to zero; or 1/{divisor}, rounding to nearest "
          "and not on S32.",
      why = "The integer kernels scale by a shift, and have one special case for 8-bit images.",
      remedy = "Multiply by the scale in an operator of its own.";
  Range shifts = no_default;
  std::int64_t divisor = no_default;
  constexpr auto limits() const { return std::array{Limit{"shifts", shifts}, Limit{"divisor", divisor}}; }
  constexpr Result operator()(const OpView& op) const {
    constexpr float tolerance = 1e-5F;
    const float scale = op.library.scale;
    const bool to_zero = op.library.rounding == RoundingPolicy::to_zero;
    for (std::int64_t shift = shifts.min; to_zero && shift <= shifts.max; ++shift) {
      if (scale == 1.0F / static_cast<float>(std::int64_t{1} << shift)) return pass();
    }
    const float special = 1.0F / static_cast<float>(divisor);
    if (!to_zero && scale > special - tolerance && scale < special + tolerance && op.input().type != DataType::int32) {
      return pass();
    }
    return fail("the scale is {} on {}, rounding to {}", scale, lib::type_name(op.input()),
                to_zero ? "zero" : "nearest");
  }
};

}  // namespace opgate::rules::acl
