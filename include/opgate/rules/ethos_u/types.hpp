#pragma once

#include <array>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>

namespace opgate::rules {

struct FeatureMapTypes {
  static constexpr std::string_view
      id = "tensor.type",
      doc = "Data inputs and outputs must be {types}.",
      why = "The NPU computes on integers only, and few of its operations take the wider ones.",
      remedy = "Convert the model with full-integer quantisation, so that this operator works on {types}.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto other = find_feature_map(op, [this](const TensorView& tensor) { return !types.contains(tensor.type); });
    return other ? fail("{} is {}", *other, op[*other].type) : pass();
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& /*around*/) {
    const auto real = [](const TensorView& t) {
      return is_float(t.type) || t.type == DataType::complex64 || t.type == DataType::complex128;
    };
    if (find_feature_map(op, real)) return {};
    return "Nothing here is in float, so quantising will not help. Keep its tensors to {types}, and do what needs "
           "another type in the application.";
  }
};

struct DataInputTypes {
  static constexpr std::string_view id = "tensor.input-type", doc = "The data input must be {types}.",
                                    why = "The operator is built from NPU operations that read no other type.",
                                    remedy = "Quantise the input to {types}.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    return types.contains(op.data().type) ? pass() : fail("{} is {}", op.data_operand(), op.data().type);
  }
};

struct KeepsType {
  static constexpr std::string_view id = "tensor.keeps-type", doc = "The output must have the input's type.",
                                    why = "The operator is compiled for one element type.",
                                    remedy = "Keep the type, and change it with a QUANTIZE before or after.";
  constexpr Result operator()(const OpView& op) const {
    if (op.data().type == op.output().type) return pass();
    return fail("the input is {} and the output is {}", op.data().type, op.output().type);
  }
};

}  // namespace opgate::rules
