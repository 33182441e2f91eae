#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/weights.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/rules/python_core/former_name.hpp>
#include <opgate/rules/python_core/tensors.hpp>

/// Where Vela's Python core stops with an exception: as it reads the model, in its own checks, or after them.
namespace opgate::rules::python_core {

struct AbortsOnReading {
  static constexpr Kind kind = Kind::aborts;
  static constexpr Stage stage = Stage::reading;
};

struct AbortsIfUsed {
  static constexpr Kind kind = Kind::aborts;
  static constexpr Stage stage = Stage::preparing;
};

struct AbortsOnLowering {
  static constexpr Kind kind = Kind::aborts;
};

/// A hazard that lies in one of Vela's checks, and so spares an operator that fails an earlier one.
template <class Hazard, auto... Earlier>
struct After : Hazard {
  constexpr Result operator()(const OpView& op) const {
    const Result result = Hazard::operator()(op);
    return result.valid || (Earlier(op).valid && ...) ? result : pass();
  }
};

struct KnownOperator : AbortsOnReading {
  static constexpr std::string_view
      id = "legacy.operator-code",
      doc = "The operator must be one that this release of Vela knows by name, even if it is to stay on the CPU.",
      why = "Vela looks up every operator code of the file in a table, and stops at one that is not there.",
      remedy = "Cut the operator out of the model that goes to Vela, or express it with older operators.";
  constexpr Result operator()(const OpView& op) const {
    // The model itself and each tensor that nothing uses are shown as an unknown operator with no outputs.
    return op.type == OpType::unknown && op.outputs.empty() ? pass() : fail("it is {}", op.type);
  }
};

struct KnownTypes : AbortsOnReading {
  static constexpr std::string_view
      id = "legacy.tensor-type",
      doc = "No tensor may be {types}, even on the CPU.",
      why = "Vela looks up every tensor's type in a table, and stops at one that is not there.",
      remedy = "Quantise to 8 or 16 bits, and use float32 for what stays on the CPU.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto found = find_tensor(op, [this](const TensorView& tensor) { return types.contains(tensor.type); });
    return found ? fail("{} is {}", *found, op[*found].type) : pass();
  }
};

struct ReadableConstants : AbortsOnReading {
  static constexpr std::string_view id = "legacy.constant-type", doc = "No constant may be {types}, even on the CPU.",
                                    why = "Vela reads each constant into a NumPy array, and NumPy has no such type.",
                                    remedy = "Quantise weights to 8 bits.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto found = find_input(op, [this](const TensorView& t) { return types.contains(t.type) && t.constant(); });
    return found ? fail("{} is a constant of {}", *found, op[*found].type) : pass();
  }
};

struct CustomOptionsStored : AbortsIfUsed {
  static constexpr std::string_view id = "legacy.custom-options",
                                    doc =
                                        "A custom operator must have its options in the file, even if they are empty.",
                                    why = "Vela takes the length of missing options when it writes its output.",
                                    remedy = "Give the operator an empty list of custom options, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const { return op.options_omitted ? fail("it has none") : pass(); }
};

struct WeightsReadyFirst : AbortsIfUsed {
  static constexpr std::string_view
      id = "legacy.hoisted-operator",
      doc = "A convolution of one of the model's inputs must not have weights that another operator computes.",
      why = "Vela moves it to the front because its data is ready, and stops when its weights then come too late.",
      remedy = "Quantise the whole model to integers, and not its weights to float16, or move to Vela 4.2.";
  constexpr Result operator()(const OpView& op) const {
    if (!op.data().graph_input || !is_run_time(op.weights()) || op.weights().graph_input) return pass();
    return fail("{} is computed at run time", OpView::weights_operand());
  }
};

struct ComparableScales : AbortsIfUsed {
  static constexpr std::string_view
      id = "legacy.scale-counts",
      doc = "If the data and the output both have several scales, they must have as many.",
      why = "Vela divides one list by the other before it sees that the operator must stay on the CPU.",
      remedy = "Quantise feature maps per tensor.";
  constexpr Result operator()(const OpView& op) const {
    const std::size_t input = (op.type == OpType::concatenation ? op.input(1) : op.data()).quantization.scale_count();
    const std::size_t output = op.output().quantization.scale_count();
    return input > 1 && output > 1 && input != output ? fail("they have {} and {}", input, output) : pass();
  }
};

struct OneScaleToCompare : AbortsIfUsed {
  static constexpr std::string_view id = "legacy.reshape-scales",
                                    doc = "The input and the output must each have one scale.",
                                    why = "Vela compares their scales as two numbers, and stops if one is a list.",
                                    remedy = ComparableScales::remedy;
  constexpr Result operator()(const OpView& op) const { return OneScale{}(op); }
};

struct ReadableParameters : AbortsIfUsed {
  static constexpr std::string_view
      id = "legacy.run-time-parameter",
      doc = "If the NPU could otherwise take the operator, its axes, sizes or paddings must be constant.",
      why = "Vela reads their values without asking whether there are any.", remedy = ConstantParameters::remedy;
  constexpr Result operator()(const OpView& op) const { return ConstantParameters{}(op); }
};

struct BoundsForEveryAxis : AbortsIfUsed {
  static constexpr std::string_view
      id = "legacy.short-slice",
      doc = "A slice must list a beginning and an end for every axis of its input, unless its masks leave them open.",
      why = "TFLite takes the whole of an axis that is not listed. Vela reads past the end of the list.",
      remedy = "Write out a range for every axis, as in x[1:3, :, :].";
  constexpr Result operator()(const OpView& op) const {
    const auto open = static_cast<std::uint32_t>(op.attributes.begin_mask & op.attributes.end_mask);
    const std::int64_t entries = op.input(1).elements();
    for (int axis = 0; axis < std::min(op.data().rank(), max_rank); ++axis) {
      if (axis >= entries && (open >> axis & 1U) == 0) return fail("it lists {} of {} axes", entries, op.data().rank());
    }
    return pass();
  }
};

struct RowsToAlign : AbortsIfUsed {
  static constexpr std::string_view
      id = "legacy.resize-one-row",
      doc = "With align_corners, an image of one row must keep its size or be one pixel.",
      why = "Vela divides by the number of gaps between rows, and cannot make an integer of the result.",
      remedy = "Lay the signal along the height, which leaves it to the CPU, or move to Vela 4.2.";
  constexpr Result operator()(const OpView& op) const {
    const detail::Resizing resizing{op};
    return op.attributes.align_corners && resizing.rows.input == 1 && !resizing.trivial() ? resizing.refuse() : pass();
  }
};

struct BiasToEncode : AbortsOnLowering {
  static constexpr std::string_view id = "legacy.run-time-bias", doc = "A bias must be constant.",
                                    why = "Vela accepts a run-time bias, then stops because it cannot encode it.",
                                    remedy = ConstantBias::remedy;
  constexpr Result operator()(const OpView& op) const { return ConstantBias{}(op); }
};

struct EncodableBias : AbortsOnLowering {
  static constexpr std::string_view id = "legacy.bias-bits", doc = "Each value of an int64 bias must be in {range}.",
                                    why = "Vela's check forgets the sign bit, and its encoder then asserts.",
                                    remedy = BiasRange::remedy;
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const { return detail::bias_within(op, range); }
};

struct OneScaleForFeatureMaps : AbortsOnLowering {
  static constexpr std::string_view
      id = "legacy.feature-map-scales",
      doc = "The data and the output must each have one scale.",
      why = "Vela lets a convolution have lists of scales for its weights' sake, and then takes these two for numbers.",
      remedy = ComparableScales::remedy;
  constexpr Result operator()(const OpView& op) const {
    const auto found =
        find_feature_map(op, [](const TensorView& tensor) { return tensor.quantization.scale_count() > 1; });
    return found ? fail("{} has {}", *found, op[*found].quantization.scale_count()) : pass();
  }
};

struct GroupsHaveOwnScales : AbortsOnLowering {
  static constexpr std::string_view
      id = "legacy.grouped-scales",
      doc = "The weights and the bias of a grouped convolution must have a scale for each channel.",
      why = "Vela gives each group a part of the list of scales, and cannot take a part of a single number.",
      remedy = "Quantise the weights per channel, or move to Vela 4.5.";
  constexpr Result operator()(const OpView& op) const {
    if (op.data().channels() <= op.weights().channels()) return pass();
    const auto shared = detail::find_in(op.inputs, {1, 3}, Operand::Role::input, [](const TensorView& tensor) {
      return tensor.quantization.scale_count() <= 1 || tensor.quantization.zero_point_count() <= 1;
    });
    return shared ? fail("{} is not quantised per channel", *shared) : pass();
  }
};

struct ScalesToCopyWith : AbortsOnLowering {
  static constexpr std::string_view
      id = "legacy.missing-scale",
      doc = "Every data input and every output must be quantised, though the operator only moves values.",
      why = "Vela lets them pass without a scale, then copies them with a pool that needs one.",
      remedy = "Give the tensor scale 1 and zero point 0, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const auto bare = find_feature_map(op, [](const TensorView& tensor) { return !tensor.quantization.present(); });
    return bare ? fail("{} is {} with no quantisation", *bare, op[*bare].type) : pass();
  }
};

struct FourAxesToMirror : AbortsOnLowering {
  static constexpr std::string_view id = "legacy.mirror-rank", doc = "The input must have four axes.",
                                    why = "Vela accepts three, then takes the paddings apart as four pairs.",
                                    remedy = "Add a batch axis with a RESHAPE, or move to Vela 4.2.";
  constexpr Result operator()(const OpView& op) const {
    return op.data().rank() == 4 ? pass() : fail("the input is {}", op.data().shape);
  }
};

struct ThreeAxesToSlice : AbortsOnLowering {
  static constexpr std::string_view id = "legacy.slice-rank", doc = "The input must have at least three axes.",
                                    why =
                                        "Vela reads the strides of a height and a width whether or not there are any.",
                                    remedy = "Use a SLICE, add axes with a RESHAPE, or move to Vela 4.0.";
  constexpr Result operator()(const OpView& op) const {
    return op.input(3).elements() >= 3 ? pass() : fail("the input is {}", op.data().shape);
  }
};

struct UnpackAxisSpelling : AbortsOnLowering {
  static constexpr std::string_view id = "legacy.unpack-axis", doc = "The last axis must not be named as -1.",
                                    why = "Vela counts a negative axis from one place too far, and runs off the shape.",
                                    remedy = "Count the axis from the front, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    return op.attributes.axis == -1 && op.outputs.size() > 1 ? fail("it is") : pass();
  }
};

struct OneChannelToAlign : AbortsOnLowering {
  static constexpr std::string_view
      id = "legacy.nearest-corners",
      doc = "With align_corners, an image that grows from more than one pixel must have one channel.",
      why = "Vela builds a convolution for it with the weights of one channel, and fails to give them their shape.",
      remedy = "Turn align_corners off, which moves some pixels by one place, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    if (!op.attributes.align_corners || detail::Resizing{op}.trivial() || op.data().channels() == 1) return pass();
    return fail("it has {}", op.data().channels());
  }
};

struct NarrowShapeOutput : AbortsOnLowering {
  static constexpr std::string_view
      id = "legacy.wide-shape",
      doc = "A shape that is an output of the model must be int32.",
      why = "Vela folds it to a constant, and copies that out with an addition that has no 64-bit form.",
      remedy = "Ask for an int32 shape, or take it out of the model's outputs.";
  constexpr Result operator()(const OpView& op) const {
    return op.output().graph_output && op.output().type == DataType::int64 ? fail("it is int64") : pass();
  }
};

}  // namespace opgate::rules::python_core
