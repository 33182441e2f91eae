#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/tosa/detail/signatures.hpp>

/// What Vela asks of a TOSA operator's operands. Most TOSA for an Ethos-U comes from PyTorch, so the remedies in
/// this directory are in its terms.
namespace opgate::rules::tosa_npu {

struct IntegersOnly {
  static constexpr std::string_view id = "tosa-npu.float", doc = "No tensor may be floating-point.",
                                    why = "The NPU has only integer arithmetic.",
                                    remedy = "Quantise the layer, or keep it on the CPU.";
  constexpr Result operator()(const OpView& op) const {
    const Found found = find_tensor(op, [](const TensorView& tensor) { return is_float(tensor.type); });
    return found ? fail("{} is {}", *found, op[*found].type) : pass();
  }
};

struct NoFlags {
  static constexpr std::string_view id = "tosa-npu.bool", doc = "No tensor may be bool.",
                                    why = "Vela converts every bool tensor with a comparison, which this NPU lacks.",
                                    remedy =
                                        "Use torch.maximum, torch.minimum or torch.clamp in place of a comparison and "
                                        "torch.where, or multiply by a mask of numbers.";
  constexpr Result operator()(const OpView& op) const {
    const Found found = find_tensor(op, [](const TensorView& tensor) { return tensor.type == DataType::boolean; });
    return found ? fail("{} is bool", *found) : pass();
  }
};

struct InputTypes {
  static constexpr std::string_view id = "tosa-npu.type", doc = "An integer input must be {types}.",
                                    why = "Vela builds the operator from primitives that have no other type.",
                                    remedy = "Quantise or convert this layer's input to {types}.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const DataType type = op.input().type;
    return types.contains(type) || !is_integer(type) ? pass() : fail("it is {}", type);
  }
};

struct ConstantParameters {
  static constexpr std::string_view
      id = "tosa-npu.parameter",
      doc = "Zero points, multipliers, shifts, shapes and padding values must be constant.",
      why = "They become a part of the NPU's program. Vela crashes on a multiplier that is not.",
      remedy = "Use static quantisation and fixed input shapes.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      if (tosa::detail::slot_of(op, i).part == tosa::detail::Part::tensor || op.inputs[i].constant()) continue;
      return fail("{} is computed at run time", Operand::input(i));
    }
    return pass();
  }
};

/// It sees a convolution after passes::fuse_rescale() has given it the RESCALE's output.
struct FusedAccumulator {
  static constexpr Kind kind = Kind::aborts;
  static constexpr std::string_view id = "tosa-npu.int48",
                                    doc =
                                        "An int48 tensor must go from a convolution to one RESCALE, and nowhere else.",
                                    why = "This NPU cannot store so wide a sum, and must scale it as it is made.",
                                    remedy =
                                        "Quantise the convolution's result once, and let every later layer read that.";
  constexpr Result operator()(const OpView& op) const {
    if (op.output().type == DataType::int48) return fail("{} has to be stored", Operand::output());
    const TensorView& input = op.input();
    const bool stored = input.type == DataType::int48 && (input.graph_input || input.constant());
    return stored ? fail("{} comes from no convolution", Operand::input()) : pass();
  }
};

}  // namespace opgate::rules::tosa_npu
