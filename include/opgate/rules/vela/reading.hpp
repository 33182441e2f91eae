#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/ethos_u/types.hpp>
#include <opgate/rules/vela/stages.hpp>
#include <opgate/rules/vela/stored_shapes.hpp>
#include <opgate/shape/infer.hpp>

/// What stops Vela 5 while it reads a model. These hold for operators bound for the CPU as well.
namespace opgate::rules::vela {

struct NotCompiledYet {
  static constexpr Stage stage = Stage::structure;  // Nothing else is worth saying about it.
  static constexpr std::string_view
      id = "vela.already-compiled",
      doc = "The model must not have been through Vela already.",
      why = "An ethos-u operator holds a finished NPU program, so the operators that it came from cannot be checked.",
      remedy = "Check the model that went into Vela. This operator runs on the NPU that it was compiled for.";
  constexpr Result operator()(const OpView& op) const {
    return op.custom_code == "ethos-u" ? fail("this is a part of the network that is already compiled") : pass();
  }
};

struct FiniteScales : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.finite-scales",
      doc = "Scales must be finite, and so must the input's scale divided by the output's.",
      why = "Vela rejects the whole model otherwise.",
      remedy = "Calibrate with data that gives the tensor a finite range of more than one value.";
  constexpr Result operator()(const OpView& op) const {
    const auto infinite = find_tensor(op, [](const TensorView& tensor) {
      return !std::ranges::all_of(tensor.quantization.scales(), [](float scale) {
        constexpr std::uint32_t exponent = 0x7F80'0000;  // A model has thousands of scales, so this must be quick.
        return (std::bit_cast<std::uint32_t>(scale) & exponent) != exponent;
      });
    });
    if (infinite) return fail("{} has a scale that is not finite", *infinite);

    const Quantization &input = op.data().quantization, &output = op.output().quantization;
    if (!input.present() || !output.present() || !has_known_data.contains(op.type)) return pass();
    if (output.scale() != 0 && magnitude(input.scale()) <= magnitude(output.scale()) * largest) return pass();
    return fail("the input's scale is {} and the output's is {}", input.scale(), output.scale());
  }

  static constexpr double largest = std::numeric_limits<float>::max();
  static constexpr double magnitude(double value) { return value < 0 ? -value : value; }
  /// Vela does not know which input holds the data of an operator that TFLite added after CUMSUM.
  static constexpr OpSet has_known_data = [] {
    OpSet types;
    for (int code = 0; !types.contains(OpType::cumsum); ++code) types.insert(op_type_from_builtin(code));
    return types;
  }();
};

struct ReadableConstants : AbortsOnReading {
  static constexpr std::string_view id = "vela.constant-type", doc = "No constant may be {types}.",
                                    why = "Vela divides by the size of an element in bytes, which it takes to be 0.",
                                    remedy = "Quantise weights to 8 bits, and keep strings out of the model.";
  TypeSet types{DataType::int4, DataType::string, DataType::resource, DataType::variant};
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto found = find_input(
        op, [this](const TensorView& t) { return types.contains(t.type) && t.constant() && t.elements() != 0; });
    return found ? fail("{} is a constant of {}", *found, op[*found].type) : pass();
  }
};

struct NoBooleanPorts : AbortsIfUsed {
  static constexpr std::string_view
      id = "vela.bool-port",
      doc = "No input or output of the model, or of a subgraph, may be a bool tensor with axes.",
      why = "Vela converts it with an operation that this NPU lacks, even if only the CPU touches it.",
      remedy = "Pass the tensor as int8, with a CAST inside the model.";
  constexpr Result operator()(const OpView& op) const {
    const auto port = find_tensor(op, [](const TensorView& tensor) {
      return tensor.type == DataType::boolean && (tensor.graph_input || tensor.graph_output) && tensor.rank() > 0 &&
             !tensor.constant();
    });
    return port ? fail("{} is a bool {} of the graph", *port, op[*port].graph_input ? "input" : "output") : pass();
  }
};

struct KnownActivation : AbortsIfUsed {
  static constexpr std::string_view id = "vela.fused-activation",
                                    doc = "A fused activation must be one of the ReLUs or TANH.",
                                    why = "Vela can neither compile another nor leave it to the CPU.",
                                    remedy = "Apply the activation as an operator of its own.";
  constexpr Result operator()(const OpView& op) const {
    return op.activation <= Activation::tanh || op.ignored() ? pass() : fail("it is {}", name(op.activation));
  }
};

struct ExpectedInputType : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.input-type",
      doc = "The input must be {types}, even if the operator is to stay on the CPU.",
      why = "Vela takes any other type for a broken model, and rejects the whole of it.",
      remedy = "Quantise this operator to {types}, or cut it out of the model that goes to Vela.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const { return DataInputTypes{types}(op); }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& /*around*/) {
    if (op.type != OpType::hard_swish) return {};
    return "Quantise this operator to {types}. In a model with 16-bit activations, write HARD_SWISH as x * clip(x / 6 "
           "+ 0.5, 0, 1).";
  }
};

struct ExpectedOutputType : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.output-type",
      doc = "The output must have the input's type, even on the CPU. A SOFTMAX may also widen int8 to int16.",
      why = ExpectedInputType::why, remedy = KeepsType::remedy;
  constexpr Result operator()(const OpView& op) const {
    const bool widens = op.data().type == DataType::int8 && op.output().type == DataType::int16;
    return op.type == OpType::softmax && widens ? pass() : KeepsType{}(op);
  }
};

struct ExpectedIndexType : AbortsOnReading {
  static constexpr std::string_view id = "vela.index-type",
                                    doc = "The permutation or the positions must be {types}, even on the CPU.",
                                    why = ExpectedInputType::why,
                                    remedy = "Give them as int32 before converting the model.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const Operand indices = op.type == OpType::arg_max ? Operand::output() : Operand::input(1);
    return types.contains(op[indices].type) ? pass() : fail("{} is {}", indices, op[indices].type);
  }
};

struct NonNegativeBeta : AbortsOnReading {
  static constexpr std::string_view id = "vela.softmax-beta", doc = "Beta must not be negative, even on the CPU.",
                                    why = "Vela rejects the whole model otherwise.",
                                    remedy = "Negate the input with a MUL, and use a positive beta.";
  constexpr Result operator()(const OpView& op) const {
    return op.attributes.beta < 0 ? fail("it is {}", op.attributes.beta) : pass();
  }
};

struct KeepsSignedness : AbortsOnReading {
  static constexpr std::string_view id = "vela.signedness",
                                    doc = "Signed inputs need a signed output; unsigned ones, their own type or int32.",
                                    why = ExpectedInputType::why, remedy = KeepsType::remedy;
  constexpr Result operator()(const OpView& op) const {
    const DataType first = op.input(0).type, output = op.output().type;
    const bool fits = is_unsigned(first) ? output == first || output == DataType::int32
                                         : !is_integer(first) || types::signed_integers.contains(output);
    return fits ? pass() : fail("inputs of {} give {}", first, output);
  }
};

struct ReshapeKeepsScale : AbortsOnReading {
  static constexpr std::string_view id = "vela.reshape-scale", doc = "The output must have the input's scale.",
                                    why = "Vela rejects the whole model otherwise.",
                                    remedy = "Keep the scale, and change it with a QUANTIZE afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const Quantization &input = op.data().quantization, &output = op.output().quantization;
    if (!input.present() || !output.present() || !input.known() || !output.known()) return pass();
    return input.scale() == output.scale() ? pass() : fail("{} becomes {}", input.scale(), output.scale());
  }
};

struct StoredDepthMultiplier : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.depth-multiplier",
      doc = "The stored depth multiplier must be the output's depth over the input's.",
      why = "TFLite ignores the stored value, and some exporters leave it at 0. Vela rejects the whole model.",
      remedy = "Set depth_multiplier in the file, or convert the model again with TensorFlow's converter.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t multiplier = op.attributes.depth_multiplier;
    if (op.data().channels() * multiplier == op.output().channels()) return pass();
    return fail("it is {}, but {} channels become {}", multiplier, op.data().channels(), op.output().channels());
  }
};

struct SplitAxisSpelling : AbortsOnReading {
  static constexpr std::string_view id = "vela.split-axis",
                                    doc = "The first axis must be named as 0, not as minus the rank.",
                                    why = "Vela's range check is off by one, and rejects the whole model.",
                                    remedy = "Split along axis 0.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t axis = op.input(0).integer();
    return axis < 0 && axis == -op.data().rank() ? fail("the axis is {}", axis) : pass();
  }
};

struct ParameterKnownEarly : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.run-time-parameter",
      doc =
          "The axes of a reduction or a SPLIT, the sizes of a SPLIT_V, and the paddings of a PAD with a static output "
          "must be constant, even on the CPU.",
      why = "Vela reads their values before it places the operator, and stops or crashes when there are none.",
      remedy = ConstantParameters::remedy;
  constexpr Result operator()(const OpView& op) const {
    if (op.type == OpType::pad && detail::is_open(op.output())) return pass();
    // It reads these axes with the options, which it skips for an operator that it is told to ignore.
    if (op.ignored() && (ops::reductions.contains(op.type) || op.type == OpType::arg_max)) return pass();
    const Operand parameter = Operand::input(op.type == OpType::split ? 0 : 1);
    return is_run_time(op[parameter]) ? fail("{} is computed at run time", parameter) : pass();
  }
};

struct LstmOperands : AbortsOnReading {
  static constexpr std::string_view id = "vela.lstm-operands",
                                    doc = "The operator must list {inputs} inputs and {intermediates} intermediates.",
                                    why = "Vela rejects the whole model if it meets an older form of the operator.",
                                    remedy = "Convert the model again with a current converter, fully quantised.";
  std::size_t inputs = 24;
  std::size_t intermediates = 5;
  constexpr auto limits() const { return std::array{Limit{"inputs", inputs}, Limit{"intermediates", intermediates}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.inputs.size() == inputs && op.intermediates.size() == intermediates) return pass();
    return fail("it lists {} and {}", op.inputs.size(), op.intermediates.size());
  }
};

}  // namespace opgate::rules::vela
