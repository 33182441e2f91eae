#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/python_core/movement.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/miscompiles.hpp>
#include <opgate/rules/vela/reading.hpp>

/// Where Regor, Vela's C++ core, stopped or emitted a wrong program in a release from 4.0 to 5.0, and no longer does.
namespace opgate::rules::early_regor {

struct WritableOnCpu : vela::AbortsIfUsed {
  static constexpr std::string_view id = "regor.rewritten-type",
                                    doc = "The data must not be {types}, even if the operator is to stay on the CPU.",
                                    why =
                                        "Vela rewrites the operator before it finds that the NPU lacks the type, and "
                                        "cannot write the result to a file.",
                                    remedy = "Quantise this operator to 8 or 16 bits, or move to Vela 4.3.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    // Any other reshape just disappears.
    if (ops::reshapes.contains(op.type) && !(op.data().graph_input && op.output().graph_output)) return pass();
    return types.contains(op.output().type) ? fail("it is {}", op.output().type) : pass();
  }
};

/// For a type that the NPU takes once it has a scale.
struct WritableUnlessQuantized : WritableOnCpu {
  constexpr Result operator()(const OpView& op) const {
    return op.output().quantization.present() ? pass() : WritableOnCpu::operator()(op);
  }
};

struct WritableOperator : vela::AbortsIfUsed {
  static constexpr std::string_view id = "regor.unwritable-operator",
                                    doc =
                                        "The model must not have this operator, even though it would stay on the CPU.",
                                    why = "This release reads it as something that it cannot write back to a file.",
                                    remedy =
                                        "Cut the operator out of the model that goes to Vela, or move to Vela 4.2.";
  constexpr Result operator()(const OpView& op) const { return fail("it is {}", op.type); }
};

struct ShapedOperands : vela::AbortsOnLowering {
  static constexpr std::string_view
      id = "regor.scalar",
      doc =
          "An operator must not work on run-time scalars alone. Plain arithmetic may if they are wider than 8 bits or "
          "one is constant. Nor may the second input of a SUB or a logical operator be one.",
      why = "Vela takes a scalar for a tensor without a shape, and crashes where it reads that shape.",
      remedy = "Give the tensor the shape [1], or move to Vela 4.1.";
  constexpr Result operator()(const OpView& op) const {
    constexpr OpSet ordered{ops::logical_and, ops::logical_or, ops::sub};
    if (ordered.contains(op.type) && op.data().rank() != 1 && op.input(1).rank() == 0 && is_run_time(op.input(1)))
      return fail("{} is a scalar", Operand::input(1));
    if (op.data().rank() != 0 || !is_run_time(op.data())) return pass();
    const bool binary = op.inputs.size() > 1 && op.type != OpType::pack && op.type != OpType::squared_difference;
    const bool spared = binary && (bit_width(op.data().type) > 8 || op.input(1).constant() || op.input(1).rank() > 0);
    return spared ? pass() : fail("{} is a scalar", op.data_operand());
  }
};

struct RangeForEachAxis : vela::AbortsOnReading {
  static constexpr std::string_view
      id = "regor.slice-range",
      doc =
          "Taking one entry for each axis of the input, whatever the masks add or skip, a slice must end after it "
          "begins.",
      why =
          "Vela rejects the whole model otherwise. It knows nothing of ellipses, new axes and negative strides there.",
      remedy = "Write out a forward range for every axis, or move to Vela 4.2.";
  constexpr Result operator()(const OpView& op) const {
    const auto open = static_cast<std::uint32_t>(op.attributes.begin_mask & op.attributes.end_mask);
    const auto entries = static_cast<int>(std::clamp<std::int64_t>(op.input(1).elements(), 0, max_rank));
    for (int axis = entries; axis < std::min(op.data().rank(), max_rank); ++axis) {
      if ((open >> axis & 1U) == 0) return fail("it lists {} of {} axes", entries, op.data().rank());
    }
    return python_core::ForwardRanges{}(op);
  }
};

struct JoinAxisSpelling : vela::AbortsOnReading {
  static constexpr std::string_view id = "regor.concatenation-axis", doc = vela::SplitAxisSpelling::doc,
                                    why = vela::SplitAxisSpelling::why,
                                    remedy = "Join along axis 0, or move to Vela 4.5.";
  constexpr Result operator()(const OpView& op) const {
    const int axis = op.attributes.axis;
    return axis < 0 && axis == -op.output().rank() ? fail("the axis is {}", axis) : pass();
  }
};

struct ActivationFollowsToNpu : vela::AbortsOnLowering {
  static constexpr std::string_view
      id = "regor.stranded-activation",
      doc = "With a fused activation, the output must be of 8 or 16 bits, with no axis of more than {max} elements.",
      why = "Vela splits the activation off, leaves it to the CPU, and crashes when it writes it back.",
      remedy = "Apply the activation as an operator of its own.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& output = op.output();
    bool fits = bit_width(output.type) <= 16;
    for (const std::int64_t size : output.shape) fits = fits && size <= max;
    if (op.activation == Activation::none || fits) return pass();
    return fail("{} is fused to {} of {}", name(op.activation), output.shape, output.type);
  }
};

struct SoftmaxRows : vela::AbortsOnLowering {
  static constexpr std::string_view
      id = "regor.softmax-rows",
      doc = "The axes before the last must hold at most {max} elements together.",
      why = "Vela folds them into one, leaves a part of the operator to the CPU, and crashes when it writes that out.",
      remedy = "Split the input, and join the results.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t rows = op.data().shape.product(0, op.data().rank() - 1);
    return rows <= max ? pass() : fail("they hold {}", rows);
  }
};

struct GroupsHaveOwnScales : vela::AbortsOnLowering {
  static constexpr std::string_view
      id = "regor.grouped-scales",
      doc = "The weights of a grouped convolution must have a scale for each channel.",
      why = "Vela gives each group a part of the list of scales, and reads past the end of a list of one.",
      remedy = "Quantise the weights per channel, or move to Vela 4.5.";
  constexpr Result operator()(const OpView& op) const {
    const bool grouped = op.data().channels() > op.weights().channels();
    return grouped && !op.weights().quantization.per_axis() ? fail("they have one") : pass();
  }
};

struct StridedGroupsHaveOwnScales : vela::AbortsOnLowering {
  static constexpr std::string_view
      id = "regor.strided-groups",
      doc = "With a stride above {max}, the weights of a grouped convolution must have a scale for each channel.",
      why = "Vela reads past the end of a list of one scale, and then usually crashes.",
      remedy = GroupsHaveOwnScales::remedy;
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    return rules::detail::steps_beyond(op, max) ? GroupsHaveOwnScales{}(op) : pass();
  }
};

struct FoldableBatch : vela::AbortsOnLowering {
  static constexpr std::string_view
      id = "regor.transpose-batch",
      doc =
          "To move the height of a batch of images, the product of any two axes must be at most {max}. The height may "
          "make more with the axis that takes its place, and so may the batch with the channels if the width stays.",
      why =
          "A transpose is a series of swaps, each of which folds two axes into one, and this release does not check "
          "those.",
      remedy = "Export the model with batch size 1, or move to Vela 5.1, which leaves it to the CPU.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  /// Found by compiling each permutation at many sizes.
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    const TensorView& order = op.input(1);
    if (shape.rank() != 4 || shape[0] <= 1 || order.value_count() != 4 || bit_width(op.data().type) > 16) return pass();
    if (order.integer(0) != 0 || order.integer(1) == 1) return pass();
    for (int a = 0; a < 4; ++a) {
      for (int b = a + 1; b < 4; ++b) {
        const bool is_free = (a == 1 && b == order.integer(1)) || (a == 0 && b == 3 && order.integer(2) == 2);
        if (!is_free && shape[a] * shape[b] > max) return fail("axes {} and {} of {} make more", a, b, shape);
      }
    }
    return pass();
  }
};

struct NoReshapedScalar : vela::AbortsOnReading {
  static constexpr std::string_view id = "regor.reshaped-scalar",
                                    doc = "A scalar must not be given axes, nor a tensor lose all of its own.",
                                    why =
                                        "Vela counts no elements in a scalar, and rejects the model for the mismatch.",
                                    remedy = "Give the scalar the shape [1], or move to Vela 4.5.";
  constexpr Result operator()(const OpView& op) const {
    const Shape &input = op.data().shape, &output = op.output().shape;
    return (input.rank() == 0) == (output.rank() == 0) ? pass() : fail("{} becomes {}", input, output);
  }
};

struct NarrowBiasToShare : vela::AbortsOnLowering {
  static constexpr std::string_view
      id = "regor.sliced-bias",
      doc = "With a depth multiplier above 1 and several input channels, the bias must be int32.",
      why = "Vela gives each pass a part of the bias, and crashes when it takes a part of an int64 one.",
      remedy = "Convert the model with an int32 bias, or move to Vela 4.3.";
  constexpr Result operator()(const OpView& op) const {
    const bool in_passes = op.data().channels() > 1 && op.output().channels() > op.data().channels();
    return in_passes && op.bias().type == DataType::int64 ? fail("it is int64") : pass();
  }
};

struct NarrowBiasInSteps : vela::AbortsOnLowering {
  static constexpr std::string_view
      id = "regor.stepped-bias",
      doc = "With several channels, and a batch or a stride above {max}, the bias must be int32.",
      why = NarrowBiasToShare::why, remedy = "Convert the model with an int32 bias, or move to Vela 4.2.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const bool in_steps = op.data().batch() > 1 || op.kernel.stride.h > max || op.kernel.stride.w > max;
    return in_steps && op.data().channels() > 1 && op.bias().type == DataType::int64 ? fail("it is int64") : pass();
  }
};

}  // namespace opgate::rules::early_regor
