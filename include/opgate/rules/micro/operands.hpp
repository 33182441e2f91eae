#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/ethos_u/lstm.hpp>

/// The ranks, operands and options that TensorFlow Lite Micro's kernels take.
namespace opgate::rules::micro {

struct Rank {
  static constexpr std::string_view id = "micro.rank", doc = "Inputs and outputs must have at most {max} axes.",
                                    why = "The kernel has a loop for each axis, and no more.",
                                    remedy = "Merge neighbouring axes with a RESHAPE, and part them again afterwards.";
  int max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto deep = find_tensor(op, [this](const TensorView& tensor) { return tensor.rank() > max; });
    return deep ? fail("{} has {}", *deep, op[*deep].rank()) : pass();
  }
};

struct FloatRank {
  static constexpr std::string_view id = "micro.float-rank",
                                    doc = "In float32, the tensors must have at most {max} axes.",
                                    why = "The float kernel has a loop for each axis, and crashes on more.",
                                    remedy = Rank::remedy;
  int max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.data().type == DataType::float32 ? Rank{max}(op) : pass();
  }
};

struct NonEmptyOutputs {
  static constexpr std::string_view id = "micro.empty-output", doc = "An output of several axes must not be empty.",
                                    why = "Micro takes a size of 0 for one that is known only at run time.",
                                    remedy = "Remove the operator, or export the model with every dimension fixed.";
  constexpr Result operator()(const OpView& op) const {
    const auto empty =
        find_output(op, [](const TensorView& tensor) { return tensor.rank() > 1 && tensor.elements() == 0; });
    return empty ? fail("{} is {}", *empty, op[*empty].shape) : pass();
  }
};

struct Constant {
  static constexpr std::string_view
      id = "micro.constant",
      doc = "Input {input} must be constant.",
      why = "It decides the output's shape, and Micro plans all its memory before the model first runs.",
      remedy =
          "Export the model with every dimension of its inputs fixed, so that the converter folds it to a constant.";
  std::size_t input = no_default;
  constexpr auto limits() const { return std::array{Limit{"input", input}}; }
  constexpr Result operator()(const OpView& op) const {
    return is_run_time(op.input(input)) ? fail("{} is computed at run time", Operand::input(input)) : pass();
  }
};

struct DenseConstants {
  static constexpr std::string_view
      id = "micro.stored-constant",
      doc = "A constant must be stored whole, in the model's own file.",
      why = "Micro reads a constant where it lies in the file, and knows neither sparse nor external ones.",
      remedy = "Convert the model without sparsity and without external buffers.";
  constexpr Result operator()(const OpView& op) const {
    const auto odd = find_input(op, [](const TensorView& tensor) { return tensor.sparse || tensor.external; });
    return odd ? fail("{} is {}", *odd, op[*odd].sparse ? "sparse" : "in another file") : pass();
  }
};

struct NoOmittedBias {
  static constexpr std::string_view id = "micro.omitted-bias",
                                    doc = "If the operator lists a bias, the bias must be a tensor.",
                                    why =
                                        "The kernel goes by the number of inputs, and crashes on one that is omitted.",
                                    remedy = "Give the layer a bias of zeros.";
  constexpr Result operator()(const OpView& op) const {
    const Operand bias = op.bias_operand();
    return bias.index < op.inputs.size() && !op.bias().present() ? fail("{} is omitted", bias) : pass();
  }
};

struct PlainSlice {
  static constexpr std::string_view
      id = "micro.plain-slice",
      doc = "The slice must give a begin and an end for every axis, with no new axis, ellipsis or offset.",
      why = "The kernel ignores those options, and then finds that the shapes disagree.",
      remedy = "Name every axis in the slice, and add new ones with a RESHAPE.";
  constexpr Result operator()(const OpView& op) const {
    const Attributes& options = op.attributes;
    if (options.new_axis_mask != 0) return fail("new_axis_mask is {}", options.new_axis_mask);
    if (options.ellipsis_mask != 0) return fail("ellipsis_mask is {}", options.ellipsis_mask);
    if (options.offset) return fail("each end is an offset from its begin");
    if (op.input(1).elements() >= op.input().rank()) return pass();
    return fail("it names {} of {} axes", op.input(1).elements(), op.input().rank());
  }
};

struct OneResizeFlag {
  static constexpr std::string_view id = "micro.resize-flags",
                                    doc = "At most one of align_corners and half_pixel_centers must be set.",
                                    why = "They place the pixels in two ways that contradict each other.",
                                    remedy = "Set only the one that the model was trained with.";
  constexpr Result operator()(const OpView& op) const {
    return op.attributes.align_corners && op.attributes.half_pixel_centers ? fail("both are") : pass();
  }
};

struct NoActivation {
  static constexpr std::string_view id = "micro.activation", doc = "There must be no fused activation.",
                                    why = "The kernel only copies.",
                                    remedy = "Apply the activation as an operator of its own.";
  constexpr Result operator()(const OpView& op) const {
    return op.activation == Activation::none ? pass() : fail("it is {}", name(op.activation));
  }
};

struct JoinedInputs {
  static constexpr std::string_view id = "micro.input-count", doc = "There must be at most {max} inputs.",
                                    why = "The kernel keeps its inputs in an array of that size.",
                                    remedy = "Join at most {max} tensors at a time, and then join the results.";
  std::size_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.inputs.size() <= max ? pass() : fail("there are {}", op.inputs.size());
  }
};

struct PlainLstm {
  static constexpr std::string_view
      id = "micro.lstm",
      doc = "The cell must have four gates, and no peepholes, projection or layer normalisation.",
      why = "Micro has only the plain LSTM cell.", remedy = "Train the layer as a plain LSTM.";
  constexpr Result operator()(const OpView& op) const {
    for (const Result& result :
         {LstmInputGate{}(op), LstmNoPeepholes{}(op), LstmNoProjection{}(op), LstmNoNormalization{}(op)}) {
      if (!result.valid) return result;
    }
    return pass();
  }
};

}  // namespace opgate::rules::micro
