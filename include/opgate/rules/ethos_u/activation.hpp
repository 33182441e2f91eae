#pragma once

#include <array>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/ethos_u/quantization.hpp>

/// A fused activation is placed as an operator of its own, which reads and writes the output
/// tensor. If the NPU cannot run that one, both stay on the CPU.
namespace opgate::rules {

struct FusedActivationOutput {
  static constexpr std::string_view id = "activation.output",
                                    doc = "With a fused activation, the output must be {types}, quantised per tensor.",
                                    why =
                                        "The activation has to run on the NPU as well, and cannot on any other tensor.",
                                    remedy =
                                        "Apply the activation as an operator of its own, so that only it falls back.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& output = op.output();
    // A float output is no fault of the activation's, and the rule on types reports it.
    if (op.activation == Activation::none || is_float(output.type)) return pass();
    if (!types.contains(output.type)) return fail("{} is fused to an output of {}", name(op.activation), output.type);
    if (!output.quantization.per_axis()) return pass();
    return fail("{} is fused to an output with {} scales", name(op.activation), output.quantization.scale_count());
  }
};

struct FusedActivationZeroPoint : detail::ZeroPointLimit {
  static constexpr std::string_view
      id = "activation.zero-point",
      doc = "With a fused activation, the zero point of an output of {types} must be in {range}.",
      why = "The activation reads the output, so the limits on an input's zero point hold for it.";
  constexpr Result operator()(const OpView& op) const {
    return op.activation == Activation::none ? pass() : verdict(op, find_output(op, is_outside()));
  }
};

}  // namespace opgate::rules
