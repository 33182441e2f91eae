#pragma once

#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/vela/stages.hpp>

/// READ_VARIABLE and ASSIGN_VARIABLE, which Vela turns into copies to and from a tensor that persists.
namespace opgate::rules::vela {

struct ShapedVariable : AbortsOnLowering {
  static constexpr std::string_view id = "vela.scalar-variable", doc = "A variable must have at least one axis.",
                                    why = "Vela accepts a scalar, and crashes when it lays it out.",
                                    remedy = "Give the variable the shape [1].";
  constexpr Result operator()(const OpView& op) const {
    const auto scalar = find_feature_map(op, [](const TensorView& t) { return t.rank() == 0 && !t.constant(); });
    return scalar ? fail("{} is a scalar", *scalar) : pass();
  }
};

struct VariableInOnePlace : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.shared-variable",
      doc = "If the NPU reads or assigns a variable, the CPU must not.",
      why = "Vela then keeps the variable's handle, and crashes when it gives that to the NPU.",
      remedy = "Name both READ_VARIABLE and ASSIGN_VARIABLE in --ignore-ops, or neither.";
  constexpr Result operator()(const OpView& op) const {
    for (const OpView* reader : op.flow(Operand::input()).readers) {
      if (reader == nullptr) return fail("an operator on the CPU uses the same handle");
    }
    return pass();
  }
};

}  // namespace opgate::rules::vela
