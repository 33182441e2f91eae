#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>

/// The element types that TensorFlow Lite Micro's kernels are written for.
namespace opgate::rules::micro {

namespace detail {

/// The input whose type chooses the kernel.
constexpr Operand typed_operand(const OpView& op) {
  constexpr OpSet second{ops::embedding_lookup, ops::fill, ops::select_v2};
  return second.contains(op.type) ? Operand::input(1) : op.data_operand();
}

inline constexpr std::string_view few_kernels =
    "To stay small, Micro has each kernel for a few types only. Many look at the type only when they are invoked, so a "
    "model that loads can still fail.";

}  // namespace detail

struct InputTypes {
  static constexpr std::string_view id = "micro.input-type", doc = "The data must be {types}.",
                                    why = detail::few_kernels,
                                    remedy = "Convert the model so that this operator works on {types}.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const Operand data = detail::typed_operand(op);
    return types.contains(op[data].type) ? pass() : fail("{} is {}", data, op[data].type);
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& /*around*/) {
    if (op[detail::typed_operand(op)].type != DataType::uint8) return {};
    return "Quantise the model to int8 in place of uint8, for which Micro has almost no kernels.";
  }
};

struct OutputTypes {
  static constexpr std::string_view id = "micro.output-type", doc = "The output must be {types}.",
                                    why = detail::few_kernels,
                                    remedy = "Ask for an output of {types} when you build the model.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    return types.contains(op.output().type) ? pass() : fail("{} is {}", Operand::output(), op.output().type);
  }
};

struct Conversion {
  static constexpr std::string_view id = "micro.conversion", doc = "From {from}, the output must be {to}.",
                                    why = detail::few_kernels,
                                    remedy = "Convert in two steps, by way of int8, or convert in the application.";
  DataType from = no_default;
  TypeSet to = no_default;
  constexpr auto limits() const { return std::array{Limit{"from", from}, Limit{"to", to}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op[detail::typed_operand(op)].type != from || to.contains(op.output().type)) return pass();
    return fail("{} is {}", Operand::output(), op.output().type);
  }
};

struct OneType {
  static constexpr std::string_view
      id = "micro.one-type",
      doc = "The outputs must have the type of the data.",
      why = "A kernel is written for one type. It either refuses another or writes past the end of the output.",
      remedy = "Keep the type, and change it with a QUANTIZE or a CAST before or after.";
  constexpr Result operator()(const OpView& op) const {
    const DataType type = op[detail::typed_operand(op)].type;
    const auto other = find_output(op, [type](const TensorView& tensor) { return tensor.type != type; });
    return other ? fail("the data is {} and {} is {}", type, *other, op[*other].type) : pass();
  }
};

struct IndexType {
  static constexpr std::string_view id = "micro.index-type",
                                    doc = "Input {input}, which holds indices or sizes, must be int32.",
                                    why = "The kernel either refuses int64, or reads it as twice as many int32.",
                                    remedy = "Cast the indices or sizes to int32 before converting the model.";
  std::size_t input = no_default;
  constexpr auto limits() const { return std::array{Limit{"input", input}}; }
  constexpr Result operator()(const OpView& op) const {
    const DataType type = op.input(input).type;
    return type == DataType::int32 ? pass() : fail("{} is {}", Operand::input(input), type);
  }
};

struct WeightTypes {
  static constexpr std::string_view
      id = "micro.weight-type",
      doc = "With {data} data, the weights must be {weights}.",
      why = "Micro has few kernels that mix types, and no hybrid ones, with float data and quantised weights.",
      remedy = "Quantise the whole model to int8 with a representative dataset, or leave all of it in float32.";
  DataType data = no_default;
  TypeSet weights = no_default;
  constexpr auto limits() const { return std::array{Limit{"data", data}, Limit{"weights", weights}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.data().type != data || weights.contains(op.weights().type)) return pass();
    return fail("{} is {}", op.weights_operand(), op.weights().type);
  }
};

}  // namespace opgate::rules::micro
