#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/python_core/former_name.hpp>

namespace opgate::rules::detail {

/// The Python core keeps two inputs of an operator in view, and most of its rules see no others. For
/// a CONCATENATION those are the second and the third.
constexpr InputSpan examined_inputs(const OpView& op) {
  constexpr OpSet two_inputs = ops::binary_arithmetic | ops::weighted |
                               OpSet{ops::mirror_pad, ops::prelu, ops::transpose, ops::unidirectional_sequence_lstm};
  if (op.type == OpType::concatenation || op.type == OpType::transpose_conv) return {1, 3};
  if (op.type == OpType::split) return {1, 2};
  return {0, two_inputs.contains(op.type) ? 2U : 1U};
}

/// The first of the examined inputs, or else the first output, for which `matches(tensor)` holds.
template <class Predicate>
constexpr Found find_examined(const OpView& op, Predicate matches) {
  const auto input = find_in(op.inputs, examined_inputs(op), Operand::Role::input, matches);
  return input ? input : find_in(op.outputs, {0, 1}, Operand::Role::output, matches);
}

/// Such a QUANTIZE is computed while compiling, before sizes are checked.
constexpr bool is_folded(const OpView& op) {
  const TensorView& input = op.input();
  return op.type == OpType::quantize && input.constant() && input.type == op.output().type &&
         types::signed_integers.contains(input.type);
}

}  // namespace opgate::rules::detail

/// What Vela's Python core asks of the tensors of any operator.
namespace opgate::rules::python_core {

struct Rank {
  static constexpr std::string_view id = "legacy.rank", doc = "A tensor must have at most {max} axes.",
                                    why = "The compiler takes every tensor as a batch of images.",
                                    remedy = "Merge neighbouring axes in the model, or move to Vela 5.";
  int max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto found = find_tensor(op, [this](const TensorView& tensor) { return tensor.rank() > max; });
    return found ? fail("{} is {}", *found, op[*found].shape) : pass();
  }
};

struct NoComputedScalars {
  static constexpr std::string_view id = "legacy.scalar",
                                    doc = "A tensor that is computed at run time must have at least one axis.",
                                    why = "The compiler cannot tell a scalar from a tensor whose shape is not known.",
                                    remedy = "Give the tensor shape [1], and export the model with fixed input shapes.";
  constexpr Result operator()(const OpView& op) const {
    const auto found =
        find_tensor(op, [](const TensorView& tensor) { return tensor.rank() == 0 && !tensor.constant(); });
    return found ? fail("{} is a scalar", *found) : pass();
  }
};

struct NoConstantScalars {
  static constexpr std::string_view id = "legacy.constant-scalar",
                                    doc = "A constant input must have at least one axis.",
                                    why = "The compiler expects a scalar only in simple arithmetic and as an axis.",
                                    remedy = "Give the constant shape [1], or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const auto found = find_input(op, [](const TensorView& tensor) { return tensor.rank() == 0 && tensor.constant(); });
    return found ? fail("{} is a scalar", *found) : pass();
  }
};

struct Dimensions {
  static constexpr std::string_view
      id = "legacy.dimension",
      doc = "Each axis of the data, the weights and the output must have a size in {range}.",
      why = "The NPU's registers hold 16-bit sizes, and the compiler does not split an operator to fit them.",
      remedy = "Reshape the long axis into two, or move to Vela 5.";
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const {
    if (detail::is_folded(op)) return pass();
    auto found = detail::find_examined(op, [this](const TensorView& tensor) {
      bool fits = true;
      for (const std::int64_t size : tensor.shape) fits = fits && range.contains(size);
      return !fits;
    });
    // An empty constant, such as a list of no axes, has no values to read.
    if (!found) found = find_input(op, [](const TensorView& t) { return t.constant() && t.elements() == 0; });
    return found ? fail("{} is {}", *found, op[*found].shape) : pass();
  }
};

struct SingleBatch {
  static constexpr std::string_view id = "legacy.batch", doc = "A data input with four axes must have batch size 1.",
                                    why = "The NPU works on one image at a time, and the compiler does not loop.",
                                    remedy = "Export the model with batch size 1, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const auto batched = [](const TensorView& tensor) { return tensor.rank() == 4 && tensor.shape[0] != 1; };
    const detail::InputSpan inputs =
        ops::weighted.contains(op.type) ? detail::data_inputs(op) : detail::examined_inputs(op);
    const auto found = detail::find_in(op.inputs, inputs, Operand::Role::input, batched);
    return found && !detail::is_folded(op) ? fail("{} is {}", *found, op[*found].shape) : pass();
  }
};

struct HasQuantization {
  static constexpr std::string_view
      id = "legacy.quantized",
      doc = "Integer data, weights and outputs must be quantised, whatever their width.",
      why = "The compiler rescales every result, even of an operator that only moves values.",
      remedy = "Quantise the model with a representative data set. Vela 5 takes int32 with no quantisation.";
  constexpr Result operator()(const OpView& op) const {
    const auto bare = detail::find_examined(op, [](const TensorView& tensor) {
      return is_integer(tensor.type) && tensor.quantization.scale_count() + tensor.quantization.zero_point_count() == 0;
    });
    return bare ? fail("{} is {} with no quantisation", *bare, op[*bare].type) : pass();
  }
};

struct OneScale {
  static constexpr std::string_view
      id = "legacy.per-tensor",
      doc = "The data, the weights and the output must each have one scale and zero point.",
      why = "The compiler gives each channel its own scale only in a convolution.",
      remedy =
          "Quantise this operator per tensor. For FULLY_CONNECTED, Vela 4.0 takes per-channel weights as they are.";
  constexpr Result operator()(const OpView& op) const {
    const auto found =
        detail::find_examined(op, [](const TensorView& tensor) { return tensor.quantization.per_axis(); });
    return found ? fail("{} has {} scales", *found, op[*found].quantization.scale_count()) : pass();
  }
};

struct UsableScales {
  static constexpr std::string_view
      id = "legacy.scale",
      doc = "Scales must be finite, the output's must be positive, and the input's over the output's must be finite.",
      why = "The compiler turns that ratio into a multiplier and a shift.",
      remedy = "Calibrate with data that gives the tensor a finite range of more than one value.";
  constexpr Result operator()(const OpView& op) const {
    const auto infinite = detail::find_examined(op, [](const TensorView& tensor) {
      return std::ranges::any_of(tensor.quantization.scales(), [](float scale) { return overflows(scale); });
    });
    if (infinite) return fail("{} has an infinite scale", *infinite);

    const Quantization& output = op.output().quantization;
    if (!output.present()) return pass();
    if (output.scale() < Float::min()) return fail("the output's scale is {}", output.scale());
    const double input = op.data().quantization.scale();
    return overflows(input / output.scale()) ? fail("the scale goes from {} to {}", input, output.scale()) : pass();
  }

 private:
  using Float = std::numeric_limits<float>;
  static constexpr bool overflows(double value) { return value > Float::max() || value < -Float::max(); }
};

struct FusedActivation {
  static constexpr std::string_view id = "legacy.activation",
                                    doc = "A fused activation must be a ReLU or TANH, on an output of {types}.",
                                    why = "The NPU clamps and looks up only 8-bit and 16-bit results.",
                                    remedy =
                                        "Apply the activation as an operator of its own, after narrowing the result.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    // A float output is no fault of the activation's, and the rule on types reports it.
    const DataType output = op.output().type;
    if (op.activation == Activation::none || is_float(output)) return pass();
    if (op.activation <= Activation::tanh && types.contains(output)) return pass();
    return fail("{} is fused to an output of {}", name(op.activation), output);
  }
};

struct HasOptions {
  static constexpr std::string_view id = "legacy.options", doc = "The operator's options must be in the file.",
                                    why = "TFLite takes their defaults. The compiler takes the operator for broken.",
                                    remedy = "Convert the model with TensorFlow's converter, which always writes them.";
  constexpr Result operator()(const OpView& op) const {
    const bool needless = op.type == OpType::reshape && op.input(1).present();
    return op.options_omitted && !needless ? fail("it has none") : pass();
  }
};

}  // namespace opgate::rules::python_core
