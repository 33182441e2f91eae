#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/semantic/structure.hpp>
#include <opgate/rules/tosa/detail/signatures.hpp>

/// TOSA's rules for the number, the ranks and the types of operands.
namespace opgate::rules::tosa {

using semantic::Malformed, semantic::Structural;

namespace detail {

inline constexpr std::string_view mend_the_exporter =
    "Export the model again, or mend the tool that wrote this operator.";

}  // namespace detail

struct OperandCount : Structural {
  static constexpr std::string_view id = "tosa.operands",
                                    doc = "The operator must have just the inputs and outputs that its type takes.",
                                    why = "Operands are told apart by their position, and none is optional.",
                                    remedy = detail::mend_the_exporter;
  constexpr Result operator()(const OpView& op) const {
    const detail::Signature& takes = detail::signature_of(op.type);
    const std::size_t inputs = op.inputs.size(), outputs = op.outputs.size();
    if (op.type == OpType::tosa_concat ? inputs == 0 : inputs != takes.input_count) {
      return fail("{} takes {} and has {} inputs", op.type, takes.input_count, inputs);
    }
    if (outputs != takes.output_count)
      return fail("{} takes {} and has {} outputs", op.type, takes.output_count, outputs);
    for (std::size_t i = 0; i < inputs + outputs; ++i) {
      const Operand operand = i < inputs ? Operand::input(i) : Operand::output(i - inputs);
      if (!op[operand].present()) return fail("{} is omitted", operand);
    }
    return pass();
  }
};

struct Dimensions : Structural {
  static constexpr std::string_view id = "tosa.dimensions",
                                    doc = "Every axis of a tensor must have a size of at least 1.",
                                    why = "TOSA 1.0 has neither empty tensors nor dynamic shapes.",
                                    remedy = "Export the model with fixed input shapes, and leave out empty tensors.";
  constexpr Result operator()(const OpView& op) const {
    const Found found = find_tensor(op, [](const TensorView& tensor) {
      bool empty = false;
      // The shape of a scalar is an empty list.
      for (const std::int64_t size : tensor.shape) empty = empty || size < (tensor.type == detail::shape_type ? 0 : 1);
      return empty;
    });
    return found ? fail("{} is {}", *found, op[*found].shape) : pass();
  }
};

struct OperandRanks : Structural {
  static constexpr std::string_view id = "tosa.rank",
                                    doc =
                                        "Each input must have the rank that its place calls for. A zero point, a "
                                        "padding value and MUL's shift have the shape [1].",
                                    why = "TOSA never adds or drops an axis by itself.",
                                    remedy = "Put a RESHAPE before the operator.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      const detail::Slot& slot = detail::slot_of(op, i);
      const TensorView& input = op.inputs[i];
      if (input.rank() < slot.least_rank || input.rank() > slot.most_rank) {
        return fail("{} is {}, and needs {} {} axes", Operand::input(i), input.shape,
                    input.rank() < slot.least_rank ? "at least" : "at most",
                    input.rank() < slot.least_rank ? slot.least_rank : slot.most_rank);
      }
      if (slot.part >= detail::Part::number && input.shape[0] != 1)
        return fail("{} is {}", Operand::input(i), input.shape);
    }
    return pass();
  }
};

struct AttributeTable : Structural {
  static constexpr std::string_view id = "tosa.attributes",
                                    doc =
                                        "The operator must have its attributes, each list with one number for each "
                                        "axis or side, and each mode one that TOSA defines.",
                                    why = "They have no defaults.", remedy = detail::mend_the_exporter;
  constexpr Result operator()(const OpView& op) const {
    if (op.options_omitted) return fail("it has no attributes");
    if (op.tosa.misshapen) return fail("a list is too short or too long");
    if (op.tosa.mode == TosaOptions::Resize::unknown) return fail("the mode is not defined");
    return op.tosa.rounding_mode == TosaOptions::Rounding::unknown ? fail("the rounding mode is not defined") : pass();
  }
};

struct Types : Malformed {
  static constexpr std::string_view
      id = "tosa.types",
      doc =
          "The types of the data, the weights and the output must be a combination that the operator has in some "
          "profile or extension.",
      why =
          "Each operator has only a few. Integer ADD, SUB, MAXIMUM, MINIMUM, ABS and REDUCE_SUM have only int32, and "
          "the curves such as SIGMOID have no integer form.",
      remedy = "Convert the operands with a RESCALE or a CAST, and compute a curve of integers with a TABLE.";
  constexpr Result operator()(const OpView& op) const {
    const bool weighted = tosa_ops::convolutions.contains(op.type);
    const DataType data = detail::data_type(op), output = op.output().type, weights = op.weights().type;
    const auto allows = [data](const TypeSet& types, DataType type) {
      return types.empty() ? type == data : types.contains(type);
    };
    for (const detail::Typing& typing : detail::typings) {
      if (!typing.ops.contains(op.type) || !typing.data.contains(data)) continue;
      if (allows(typing.output, output) && (!weighted || allows(typing.weights, weights))) return pass();
    }
    if (weighted) return fail("it takes {} with {} weights to {}", data, weights, output);
    return fail("it takes {} to {}", data, output);
  }
};

struct OperandTypes : Malformed {
  static constexpr std::string_view
      id = "tosa.operand-type",
      doc =
          "Data operands must have one type, a zero point that of its tensor, and a bias that of the output. Indices "
          "are int32, shifts int8, and multipliers int32 with scale32 and int16 without.",
      why = "No operator converts an operand.", remedy = "Give the operand the type that its place calls for.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      const DataType type = op.inputs[i].type, wanted = detail::expected_type(op, detail::slot_of(op, i).type);
      if (type != wanted) return fail("{} is {}, not {}", Operand::input(i), type, wanted);
    }
    const DataType first = op.output().type, second = op.output(1).type;
    return op.outputs.size() < 2 || first == second ? pass() : fail("the outputs are {} and {}", first, second);
  }
};

struct Accumulator : Malformed {
  static constexpr std::string_view
      id = "tosa.accumulator",
      doc =
          "acc_type must be the output's type for an integer convolution, int32 for an integer AVG_POOL2D, float16 for "
          "8-bit floats, and otherwise float32, or float16 for float16.",
      why = "It sets the precision of the sum.", remedy = detail::mend_the_exporter;
  constexpr Result operator()(const OpView& op) const {
    const DataType data = op.input().type, given = op.tosa.acc_type;
    DataType usual = bit_width(data) == 8 ? DataType::float16 : DataType::float32;
    if (is_integer(data))
      usual = data == DataType::int8 || op.type == OpType::tosa_avg_pool2d ? DataType::int32 : DataType::int48;
    const bool suits = given == DataType::none || given == usual || (given == data && data == DataType::float16);
    return suits ? pass() : fail("it is {} for {}", given, data);
  }
};

struct ZeroPoints : Malformed {
  static constexpr std::string_view
      id = "tosa.zero-point",
      doc = "A zero point must be 0 unless its tensor is int8. RESCALE also takes 32768 for unsigned int16.",
      why = "Wider types are symmetric.", remedy = "Quantise 16-bit activations symmetrically.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      const detail::Slot& slot = detail::slot_of(op, i);
      const TensorView& zero = op.inputs[i];
      if (slot.part != detail::Part::zero_point || zero.type == DataType::int8 || zero.value_count() == 0) continue;
      const bool is_unsigned = slot.type == detail::Typed::as_output ? op.tosa.output_unsigned : op.tosa.input_unsigned;
      if (is_unsigned && zero.type == DataType::int16 && zero.values.load<std::uint16_t>(0) == 1U << 15U) continue;
      if (is_float(zero.type) && !is_float_zero(zero)) return fail("{} is not 0", Operand::input(i));
      if (zero.integer() != 0) return fail("{} is {} for {}", Operand::input(i), zero.integer(), zero.type);
    }
    return pass();
  }

 private:
  /// Every bit but the sign is clear.
  static constexpr bool is_float_zero(const TensorView& tensor) {
    const auto last = static_cast<std::size_t>(bit_width(tensor.type) / 8 - 1);
    bool zero = (tensor.values.load<std::uint8_t>(last) & 0x7FU) == 0;
    for (std::size_t i = 0; i < last; ++i) zero = zero && tensor.values.load<std::uint8_t>(i) == 0;
    return zero;
  }
};

struct ConstantData : Malformed {
  static constexpr std::string_view id = "tosa.constant", doc = "A constant must have data that fills its shape.",
                                    why = "Nothing else gives it a value.", remedy = detail::mend_the_exporter;
  constexpr Result operator()(const OpView& op) const {
    const TensorView& tensor = op.output();
    const bool filled =
        tensor.constant() && !tensor.values.shorter_than(static_cast<std::uint64_t>(tensor.byte_size()));
    return filled ? pass() : fail("{} is {}{}, and has too little", Operand::output(), tensor.type, tensor.shape);
  }
};

struct Condition : Malformed {
  static constexpr std::string_view id = "tosa.condition", doc = "The condition must be one bool.",
                                    why = "It picks one branch for all the operands.",
                                    remedy =
                                        "Reduce the condition to one value, or choose element by element with SELECT.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& condition = op.input();
    if (condition.type == DataType::boolean && condition.elements() == 1) return pass();
    return fail("it is {}{}", condition.type, condition.shape);
  }
};

}  // namespace opgate::rules::tosa
