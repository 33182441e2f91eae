#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/semantic/detail/operand_lists.hpp>

/// What must hold before any other rule can make sense of an operator.
namespace opgate::rules::semantic {

namespace detail = opgate::detail;  // and not the rules' own

struct Malformed {
  static constexpr Kind kind = Kind::malformed;
};

struct Structural : Malformed {
  static constexpr Stage stage = Stage::structure;
};

struct OperandCount : Structural {
  static constexpr std::string_view
      id = "operands.count",
      doc = "The operator must have the inputs that its type takes, and an output.",
      why = "Operands are told apart by their position, so a missing or extra one leaves the operator undefined.",
      remedy = "Export the model again, or mend the tool that wrote this operator.";

  constexpr Result operator()(const OpView& op) const {
    const detail::OperandList list = detail::operand_list(op.type);
    const bool variadic = list.most == detail::OperandList::any_number;
    const std::size_t count = op.inputs.size();
    if (count < list.least) return fail("{} takes at least {} and has {} inputs", op.type, list.least, count);
    if (count > list.most && !variadic) return fail("{} takes at most {} and has {} inputs", op.type, list.most, count);

    // TRANSPOSE_CONV may leave its shape to be inferred, and an LSTM omits the features that it lacks.
    std::size_t required = variadic ? count : list.least;
    if (op.type == OpType::unidirectional_sequence_lstm) required = 1;
    for (std::size_t i = op.type == OpType::transpose_conv ? 1 : 0; i < required; ++i) {
      if (!op.inputs[i].present()) return fail("{} is omitted", Operand::input(i));
    }
    return op.outputs.empty() ? fail("there is no output") : pass();
  }
};

struct TensorShape : Structural {
  static constexpr std::string_view
      id = "tensor.shape",
      doc = "A tensor must have at most {rank} axes, and none of a negative size.",
      why = "No runtime can lay out any other. An axis whose size varies is marked in the shape signature instead.",
      remedy = "Export the model again with fixed input shapes, merging axes if there are too many.";

  constexpr auto limits() const { return std::array{Limit{"rank", max_rank}}; }

  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      if (!sound(op.inputs[i])) return refuse(Operand::input(i), op.inputs[i]);
    }
    for (std::size_t i = 0; i < op.outputs.size(); ++i) {
      if (!sound(op.outputs[i])) return refuse(Operand::output(i), op.outputs[i]);
    }
    return pass();
  }

 private:
  /// A dimension that is not known yet stands for a valid one, so this need not count as reading it.
  /// Taken as unsigned, every other negative size lies above it.
  static constexpr bool sound(const TensorView& tensor) {
    if (tensor.rank() > max_rank) return false;
    for (const std::int32_t size : tensor.shape.stored()) {
      if (static_cast<std::uint32_t>(size) > static_cast<std::uint32_t>(unknown_dim)) return tensor.provisional;
    }
    return true;
  }

  static constexpr Result refuse(Operand operand, const TensorView& tensor) {
    if (tensor.rank() > max_rank) return fail("{} has {} axes", operand, tensor.rank());
    return fail("{} is {}", operand, tensor.shape);
  }
};

struct DataSize : Structural {
  static constexpr std::string_view id = "tensor.data-size",
                                    doc = "A constant must hold enough data to fill its shape.",
                                    why = "A kernel would read past the end of it.",
                                    remedy = "Export the model again: its weights and shapes no longer match.";

  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      const TensorView& tensor = op.inputs[i];
      if (!tensor.constant() || tensor.sparse) continue;
      if (!tensor.values.shorter_than(static_cast<std::uint64_t>(tensor.byte_size()))) continue;
      return fail("{} is {}{}, which takes {} bytes, but holds {}", Operand::input(i), tensor.type, tensor.shape,
                  tensor.byte_size(), tensor.values.bytes().size());
    }
    return pass();
  }
};

}  // namespace opgate::rules::semantic
