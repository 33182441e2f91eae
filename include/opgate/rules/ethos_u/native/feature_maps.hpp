#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>

/// What one Ethos-U primitive can read and write.
namespace opgate::rules::hardware {

struct AxisSizes {
  static constexpr std::string_view id = "hardware.axis-size",
                                    doc = "The height, width and depth of each feature map must be in {range}.",
                                    why = "Each is held in a 16-bit register.",
                                    remedy = "Split the tensor along that axis, and run the operation on each part.";
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto outside = find_feature_map(op, [this](const TensorView& map) {
      return !range.contains(map.height()) || !range.contains(map.width()) || !range.contains(map.channels());
    });
    return outside ? fail("{} is {}", *outside, op[*outside].shape) : pass();
  }
};

struct SingleImage {
  static constexpr std::string_view
      id = "hardware.batch",
      doc = "Each feature map must be one image: any axis before its last three has size 1.",
      why = "The hardware has a height, a width and a depth, and no batch axis.",
      remedy = "Run the operation once for each image, or fold the batch into the height.";
  constexpr Result operator()(const OpView& op) const {
    const auto batched =
        find_feature_map(op, [](const TensorView& map) { return map.shape.product(0, map.rank() - 3) != 1; });
    return batched ? fail("{} is {}", *batched, op[*batched].shape) : pass();
  }
};

struct InputTypes {
  static constexpr std::string_view id = "hardware.input-type", doc = "Data inputs must be {types}.",
                                    why = "This unit of the hardware reads no other type.",
                                    remedy = "Requantise the input to {types} first.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto other = find_data_input(op, [this](const TensorView& input) { return !types.contains(input.type); });
    return other ? fail("{} is {}", *other, op[*other].type) : pass();
  }
};

struct InputsOfOneType {
  static constexpr std::string_view id = "hardware.mixed-inputs", doc = "Both inputs must have the same type.",
                                    why = "The elementwise unit is set to one width and sign.",
                                    remedy = "Widen the narrower input first.";
  constexpr Result operator()(const OpView& op) const {
    if (op.input(0).type == op.input(1).type) return pass();
    return fail("they are {} and {}", op.input(0).type, op.input(1).type);
  }
};

struct OneSidedBroadcast {
  static constexpr std::string_view id = "hardware.broadcast", doc = "At most one of the inputs may be broadcast.",
                                    why = "Only the second operand can repeat, though the two can change places.",
                                    remedy = "Expand one input to the output's shape first.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& a = op.input(0).shape;
    const Shape& b = op.input(1).shape;
    if (!repeats(a, b) || !repeats(b, a)) return pass();
    return fail("they are {} and {}", a, b);
  }

  static constexpr bool repeats(const Shape& shape, const Shape& other) {
    for (int distance = 0; distance < other.rank(); ++distance) {
      if (shape.from_end(distance) == 1 && other.from_end(distance) > 1) return true;
    }
    return false;
  }
};

struct NativeActivation {
  static constexpr std::string_view
      id = "hardware.activation",
      doc = "A fused activation must be a clamp or TANH, on an output narrower than int32.",
      why = "The output stage clamps to 16-bit bounds or looks up a table, and skips both for int32.",
      remedy = "Narrow the output, or apply the activation separately on the CPU.";
  constexpr Result operator()(const OpView& op) const {
    if (op.activation == Activation::none) return pass();
    if (op.activation <= Activation::tanh && op.output().type != DataType::int32) return pass();
    return fail("it is {} on {}", name(op.activation), op.output().type);
  }
};

struct DepthReduction {
  static constexpr std::string_view id = "hardware.reduce-axis",
                                    doc = "The only reduced axis must be the last, given as a constant.",
                                    why = "The hardware sums along the depth.",
                                    remedy = "Transpose that axis to the end first.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& axes = op.input(1);
    if (!axes.constant()) return fail("the axis is computed at run time");
    if (axes.elements() != 1) return fail("{} axes are listed", axes.elements());
    const std::int64_t axis = axes.values.known() ? axes.integer() : -1;
    return axis == -1 || axis == op.input().rank() - 1 ? pass() : fail("it is axis {}", axis);
  }
};

}  // namespace opgate::rules::hardware
