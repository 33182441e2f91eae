#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/rules/armnn/detail/neon_calls.hpp>
#include <opgate/rules/armnn/layers.hpp>

/// What Arm NN's CpuAcc backend asks of a layer, beside what Compute Library does.
namespace opgate::rules::armnn {

/// `Library::get()` is the target that speaks for Compute Library.
template <class Library>
struct NeonFunction {
  static constexpr std::string_view
      id = "armnn.neon-function",
      doc = "The function of Compute Library that runs the layer must accept it, by the rules of acl-neon.",
      why = "The backend has no kernels of its own.", remedy = "Follow the rule that the function reports.";
  static constexpr Stage stage = Stage::lowering;
  constexpr Result operator()(const OpView& op) const {
    Result result = detail::check_neon_call(Library::get(), op);
    if (!result && result.reason.step().empty()) result.reason.set_step("Compute Library");
    return result;
  }
};

struct NeonRank {
  static constexpr std::string_view
      id = "armnn.neon-rank",
      doc = "The input's rank must be in {range}, outer axes of size 1 included.",
      why = "The backend gives Compute Library every axis, and the function takes no others.",
      remedy = "Merge neighbouring axes with a RESHAPE.";
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const {
    return range.contains(op.data().rank()) ? pass() : fail("{} is {}", op.data_operand(), op.data().shape);
  }
};

struct NeonSplitRank {
  static constexpr std::string_view id = "armnn.neon-split",
                                    doc = "A tensor that is split along its last axis may have at most {max} axes.",
                                    why = "Only that split runs a function of Compute Library.",
                                    remedy = "Merge the outer axes with a RESHAPE.";
  int max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.data().rank() <= max || detail::shares_memory(op)) return pass();
    return fail("{} is {}", op.data_operand(), op.data().shape);
  }
};

struct TimeMajorSequence {
  static constexpr std::string_view
      id = "armnn.neon-sequence",
      doc = "A quantised sequence must be time-major, unless it has as many steps as batches.",
      why = "The backend checks its transposition of the input against a shape that it has not transposed.",
      remedy = "Convert the LSTM with time_major set, or keep it in float32.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.input().shape;
    if (op.input().type != DataType::int8 || op.attributes.time_major || shape[0] == shape[1]) return pass();
    return fail("the input is {}, with its batches first", shape);
  }
};

struct SharedQuantization {
  static constexpr std::string_view
      id = "armnn.shared-quantization",
      doc =
          "The scale and zero point must not change in a GATHER_ND, in a join along the fourth axis from the end, or "
          "in a split, unless that is along the last of three or more axes.",
      why = "The parts are views of the whole tensor, or copies of its stored values.",
      remedy = "Requantise in an operator of its own.";
  constexpr Result operator()(const OpView& op) const {
    const bool joins = op.type == OpType::concatenation;
    const TensorView& whole = joins ? op.output() : op.data();
    if (bit_width(whole.type) > 16 || !is_integer(whole.type) || !detail::shares_memory(op)) return pass();
    for (const TensorView& part : joins ? op.inputs : op.outputs) {
      if (same_quantization(whole.quantization, part.quantization)) continue;
      return fail("the whole has scale {} and zero point {}, a part {} and {}", whole.quantization.scale(),
                  whole.quantization.zero_point(), part.quantization.scale(), part.quantization.zero_point());
    }
    return pass();
  }
};

/// The same rule, for every input that Compute Library takes as a tensor.
struct ConstantTensors : ConstantInputType {
  constexpr Result operator()(const OpView& op) const {
    const auto [first, last] = acl::lib::tensor_inputs(op);
    for (std::size_t i = first; i < last; ++i) {
      if (op.input(i).constant() && !types.contains(op.input(i).type))
        return fail("{} is a constant of type {}", Operand::input(i), op.input(i).type);
    }
    return pass();
  }
};

struct ConstantBias {
  static constexpr std::string_view id = "armnn.constant-bias", doc = "A convolution's bias must be constant.",
                                    why = "The backend turns down any other before it asks Compute Library.",
                                    remedy = "Fold whatever computes the bias into a constant, or add it afterwards.";
  constexpr Result operator()(const OpView& op) const {
    return !op.bias().present() || op.bias().constant() ? pass()
                                                        : fail("{} is computed at run time", op.bias_operand());
  }
};

}  // namespace opgate::rules::armnn
