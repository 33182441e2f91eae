#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/common/weights.hpp>
#include <opgate/rules/ethos_u/matmul.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/rules/ethos_u/shapes.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/stages.hpp>

/// What Vela 5 gives to the NPU and then cannot compile. By then it has no way back to the CPU.
namespace opgate::rules::vela {

namespace detail {

/// How many groups a CONV_2D splits its input channels into.
constexpr std::int64_t groups_of(const OpView& op) {
  const std::int64_t depth = op.weights().channels();
  return op.type == OpType::conv_2d && depth > 0 ? op.data().channels() / depth : 1;
}

/// Whether Vela makes a convolution of each group. One with a single channel in each may become a depthwise one.
constexpr bool splits_into_groups(const OpView& op) {
  const bool depthwise = op.weights().channels() == 1 && op.output().channels() == op.data().channels();
  return groups_of(op) > 1 && !(depthwise && op.kernel.dilation.h <= 2 && op.kernel.dilation.w <= 2);
}

/// Whether Vela makes a step for each multiple of a depthwise convolution's input. With one channel it need not.
constexpr bool splits_by_multiplier(const OpView& op) {
  const std::int64_t depth = op.data().channels();
  return op.type == OpType::depthwise_conv_2d && depth > 1 && op.output().channels() / depth > 1;
}

/// Whether Vela makes a PRELU the larger of its input and its product with the slopes: they differ, and are at most 1.
constexpr bool has_gentle_slopes(const OpView& op) {
  const TensorView& slopes = op.input(1);
  const auto [lowest, highest] = rules::detail::value_range(slopes);
  const double steps = static_cast<double>(highest) - static_cast<double>(slopes.quantization.zero_point());
  return lowest < highest && steps * slopes.quantization.scale() <= 1;
}

}  // namespace detail

struct NoEmptyTensors : AbortsOnLowering {
  static constexpr std::string_view id = "vela.empty-tensor", doc = "No feature map may have an axis of size 0.",
                                    why = "Vela crashes when it schedules one.",
                                    remedy = "Remove the empty branch from the model.";
  constexpr Result operator()(const OpView& op) const {
    const auto empty = find_feature_map(op, [](const TensorView& tensor) { return tensor.elements() == 0; });
    return empty ? fail("{} is {}", *empty, op[*empty].shape) : pass();
  }
};

struct LowerableInputs : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.lowered-type",
      doc = "No data input may be {types}.",
      why = "Vela accepts the type, then finds no NPU operation for it and stops or crashes.",
      remedy = "Use another type here, or keep this operator on the CPU with Vela's --ignore-ops.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    if (ops::resizes.contains(op.type) && rules::detail::Resizing{op}.trivial()) return pass();
    const auto found = find_data_input(op, [this](const TensorView& tensor) { return types.contains(tensor.type); });
    return found ? fail("{} is {}", *found, op[*found].type) : pass();
  }
};

struct ScalesToLowerWith : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.missing-scale",
      doc = "Every feature map must be quantised, wide ones included.",
      why = "Vela lets int32 and int64 pass without a scale, and crashes when it needs one.",
      remedy = "Give the tensor scale 1 and zero point 0, or keep this operator on the CPU with Vela's --ignore-ops.";
  constexpr Result operator()(const OpView& op) const {
    const auto bare = find_feature_map(op, [](const TensorView& tensor) { return !tensor.quantization.present(); });
    return bare ? fail("{} is {} with no quantisation", *bare, op[*bare].type) : pass();
  }
};

struct ChangingCast : AbortsOnLowering {
  static constexpr std::string_view id = "vela.bool-cast", doc = "A CAST must not turn bool into bool.",
                                    why = "Vela makes it an addition, which the NPU does not have for bool.",
                                    remedy = "Remove the CAST, which does nothing.";
  constexpr Result operator()(const OpView& op) const {
    return op.data().type == DataType::boolean && op.output().type == DataType::boolean ? fail("it does") : pass();
  }
};

struct NarrowFusedActivation : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.wide-activation",
      doc = "An int32 output with a fused activation must not be quantised, nor a batch of them come from a broadcast.",
      why = "Vela then makes the activation a step of its own, and crashes because that cannot read int32.",
      remedy = "Clamp with MAXIMUM and MINIMUM instead, or use a narrower output.";
  constexpr Result operator()(const OpView& op) const {
    if (!clamps_int32(op)) return pass();
    const auto is_broadcast = [&op](const TensorView& input) {
      return input.elements() != 1 && input.shape != op.output().shape;
    };
    const bool loops = detail::images_in(op.output()) > 1 && (is_broadcast(op.input(0)) || is_broadcast(op.input(1)));
    return loops || op.output().quantization.present() ? fused_to(op) : pass();
  }

 protected:
  static constexpr bool clamps_int32(const OpView& op) {
    return op.activation != Activation::none && op.output().type == DataType::int32;
  }

  static constexpr Result fused_to(const OpView& op) { return fail("{} is fused to it", name(op.activation)); }

  static constexpr bool reads_a_slice(const OpView& op) {
    const auto is_slice = [&op](std::size_t i) {
      return op.input(i).elements() != 1 && detail::part_read(op, Operand::input(i));
    };
    return is_slice(0) || is_slice(1);
  }
};

struct UnslicedWideActivation : NarrowFusedActivation {
  static constexpr std::string_view id = "regor.sliced-activation",
                                    doc = "An int32 output with a fused activation must not come from a slice.";
  constexpr Result operator()(const OpView& op) const {
    return clamps_int32(op) && reads_a_slice(op) ? fused_to(op) : pass();
  }
};

struct UnmergedWideActivation : NarrowFusedActivation {
  static constexpr std::string_view id = "vela.merged-activation",
                                    doc =
                                        "A batch of int32 outputs with a fused activation must not come from a slice. "
                                        "One image of under 8 channels and over 16 elements must not go straight into "
                                        "a concatenation or a padding.";
  constexpr Result operator()(const OpView& op) const {
    if (!clamps_int32(op)) return pass();
    const TensorView& output = op.output();
    // Found by compiling a grid of sizes; it is the same for each size of NPU.
    const bool is_shallow = output.channels() < 8 && output.elements() > 16;
    const bool merged = (detail::images_in(output) > 1 && reads_a_slice(op)) || (is_shallow && detail::part_joined(op));
    return merged ? fused_to(op) : pass();
  }
};

struct WeightsToEncode : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.run-time-weights",
      doc = "The convolution's weights must be constant.",
      why = "Vela accepts run-time weights, then stops because it cannot encode them.",
      remedy = "Freeze the weights when exporting, or keep this operator on the CPU with Vela's --ignore-ops.";
  constexpr Result operator()(const OpView& op) const {
    return op.weights().external ? fail("they are in another file, which Vela does not read") : ConstantWeights{}(op);
  }
  static constexpr std::string_view remedy_for(const OpView& /*op*/, const Surroundings& around) {
    if (!around.is_activation(OpView::weights_operand())) return {};
    return "It multiplies two activations, as attention does, so there are no weights to freeze. Use a target or "
           "release that takes such a product, or keep it on the CPU with Vela's --ignore-ops.";
  }
};

struct WeightsToRewrite : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.rewritten-weights",
      doc = "With groups, or a dilation above {max}, the weights must be constant.",
      why = "Vela rewrites the weights of such a convolution, and crashes when there are none.",
      remedy = WeightsToEncode::remedy;
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const bool rewritten = op.kernel.dilation.h > max || op.kernel.dilation.w > max || vela::detail::groups_of(op) > 1;
    return rewritten ? WeightsToEncode{}(op) : pass();
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& around) {
    return WeightsToEncode::remedy_for(op, around);
  }
};

struct LstmWeightsToEncode : AbortsOnLowering {
  static constexpr std::string_view id = "vela.lstm-weights", doc = "The gates' weights and biases must be constant.",
                                    why = WeightsToEncode::why, remedy = WeightsToEncode::remedy;
  constexpr Result operator()(const OpView& op) const {
    constexpr std::size_t last_bias = 15;
    for (std::size_t i = 1; i <= last_bias; ++i) {
      if (is_run_time(op.input(i))) return fail("{} is computed at run time", Operand::input(i));
    }
    return pass();
  }
};

struct GroupsHaveBias : AbortsOnLowering {
  static constexpr std::string_view id = "vela.grouped-bias", doc = "A grouped convolution must have a bias.",
                                    why = "Vela crashes when it shares a missing bias among the groups.",
                                    remedy = "Add a bias of zeros, or use Vela 5.2.";
  constexpr Result operator()(const OpView& op) const {
    return op.bias().present() || vela::detail::groups_of(op) <= 1
               ? pass()
               : fail("it has {} groups and no bias", vela::detail::groups_of(op));
  }
};

struct GroupedStride : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.grouped-stride",
      doc = "A grouped convolution's stride must be at most {max}.",
      why = "Vela can split a convolution by group or by output, but stops when it needs both.",
      remedy = "Write each group as a convolution of its own, or use a stride of at most {max}.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (!rules::detail::steps_beyond(op, max) || vela::detail::groups_of(op) <= 1) return pass();
    return fail("it has {} groups and stride {}x{}", vela::detail::groups_of(op), op.kernel.stride.h,
                op.kernel.stride.w);
  }
};

struct AccumulatedDepth : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.summed-depth",
      doc = "Each output must be summed over at most {max} input channels.",
      why = "Vela splits other long axes but not this one, and stops.",
      remedy = "Split the input channels between several operators, and combine their results.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.type == OpType::fully_connected && rules::detail::multiplies_feature_maps(op)) return pass();
    const std::int64_t depth = (op.type == OpType::softmax ? op.data() : op.weights()).channels();
    return depth <= max ? pass() : fail("there are {}", depth);
  }
};

struct TransposableSum : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.sum-size",
      doc =
          "To sum over an axis other than the last, that axis, the axes before it and the axes after it must each "
          "hold at most {max} elements.",
      why = "Vela moves the axis to the end with a transpose, and stops if that is too large.",
      remedy = "Split the tensor, and sum each part.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    const int axis = rules::detail::listed_axis(op);
    if (axis < 0 || axis == shape.rank() - 1) return pass();
    const std::int64_t before = shape.product(0, axis), after = shape.product(axis + 1, shape.rank());
    if (before <= max && shape[axis] <= max && after <= max) return pass();
    return fail("it sums over axis {} of {}", axis, shape);
  }
};

struct SingleImage : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.batch",
      doc = "The input must be a single image: any axis before the last three has size 1.",
      why = "Vela accepts a batch, then stops because it does not loop over one for this operator.",
      remedy = "Export the model with batch size 1, or fold the batch into the height.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& input = op.data();
    if (ops::resizes.contains(op.type) && rules::detail::Resizing{op}.trivial()) return pass();
    const std::int64_t images = input.shape.product(input.is_dynamic(0) ? 1 : 0, input.rank() - 3);
    return images <= 1 ? pass() : fail("the input is {}", input.shape);
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& around) {
    if (!ops::resizes.contains(op.type)) return UnitBatch::remedy_for(op, around);
    return "Export the model with batch size 1. Or SLICE out each image, resize it, join the results with a "
           "CONCATENATION along the height, and RESHAPE. Joining them along the batch would stop Vela again.";
  }
};

struct NoCollapsedAxis : AbortsOnLowering {
  static constexpr std::string_view id = "vela.resize-to-line",
                                    doc = "With align_corners, a resize must not shrink an axis to 1.",
                                    why = "Vela takes the factor for 1 when it places the operator, and crashes later.",
                                    remedy = "Take the first row or column with a SLICE, then resize that.";
  constexpr Result operator()(const OpView& op) const {
    const rules::detail::Resizing resizing{op};
    return resizing.rows.numerator() == 0 || resizing.columns.numerator() == 0 ? resizing.refuse() : pass();
  }
};

struct ParametersToLowerWith : AbortsOnLowering {
  static constexpr std::string_view id = "vela.lowered-parameter", doc = "The axes or the multiples must be constant.",
                                    why = "Vela accepts run-time ones, then stops or crashes when it reads them.",
                                    remedy = ConstantParameters::remedy;
  constexpr Result operator()(const OpView& op) const { return ConstantParameters{}(op); }
};

struct SlopesOfOneSign : AbortsOnLowering {
  static constexpr std::string_view id = "vela.slope-type",
                                    doc = "Slopes that differ must be signed if, and only if, the input is.",
                                    why = "Vela multiplies the two, and the NPU cannot mix signed and unsigned data.",
                                    remedy = "Give the slopes the input's type.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView &input = op.data(), &slopes = op.input(1);
    if (is_unsigned(input.type) == is_unsigned(slopes.type)) return pass();
    const auto [lowest, highest] = rules::detail::value_range(slopes);
    return lowest < highest ? fail("the input is {} and the slopes are {}", input.type, slopes.type) : pass();
  }
};

struct UnsignedPrelu : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.unsigned-prelu",
      doc = "A uint8 PRELU whose constant slopes differ, and are at most 1, must keep its input's quantisation.",
      why = "Vela rescales by multiplying with a signed constant, which the NPU cannot mix with unsigned data.",
      remedy = "Quantise the model to int8.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& input = op.data();
    if (input.type != DataType::uint8 || same_quantization(input.quantization, op.output().quantization)) return pass();
    return detail::has_gentle_slopes(op) ? fail("it rescales, and no slope is above 1") : pass();
  }
};

struct SymmetricWideSoftmax : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.softmax-zero-point",
      doc = "An int16 input and its output must have zero point 0.",
      why = "Vela carries the zero point into 32-bit steps that cannot have one, and stops.",
      remedy = "Quantise int16 tensors symmetrically.";
  constexpr Result operator()(const OpView& op) const {
    if (op.data().type != DataType::int16) return pass();
    const auto offset = find_feature_map(op, [](const TensorView& t) { return t.quantization.zero_point() != 0; });
    return offset ? fail("{} has zero point {}", *offset, op[*offset].quantization.zero_point()) : pass();
  }
};

}  // namespace opgate::rules::vela
