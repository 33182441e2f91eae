#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/frontend/detail/json_input.hpp>
#include <opgate/frontend/nnapi.hpp>

/// NNAPI models as JSON. docs/nnapi.md describes the format.
namespace opgate::nnapi {

namespace detail {

using opgate::detail::Allowance;
using opgate::detail::JsonField;
namespace input_limits = opgate::detail::input_limits;

/// A code is its number, or its name with or without NNAPI's prefix.
template <class Code, std::size_t Count>
Code read_code(const JsonField& field, const std::array<const char*, Count>& names, std::string_view example) {
  constexpr std::string_view prefix = "ANEURALNETWORKS_";
  if (field.json().is_number()) return static_cast<Code>(field.integer<std::int32_t>(0));
  if (field.json().is_string()) {
    const std::string_view text = field.text().substr(field.text().starts_with(prefix) ? prefix.size() : 0);
    for (std::size_t code = 0; code < Count; ++code) {
      if (text == names[code]) return static_cast<Code>(code);
    }
  }
  field.expected("one of NNAPI's codes, or a name such as " + std::string{example});
}

/// The element's bits, of which its type keeps the lowest.
inline std::int64_t read_element(const JsonField& field, DataType type) {
  if (type == DataType::float32) return std::bit_cast<std::uint32_t>(field.float32());
  if (type == DataType::float16) {
    if (std::abs(field.number()) > half::largest) field.expected("a number that fits in float16");
    return half::from_double(field.number());
  }
  if (type == DataType::boolean && !field.json().is_number()) return field.boolean() ? 1 : 0;
  const auto [lowest, highest] = integer_bounds(type);
  return field.integer(lowest, highest);
}

inline std::vector<std::byte> read_value(const JsonField& field, OperandType type) {
  const DataType element = storage_of(type).element;
  if (element == DataType::unknown) field.fail("an operand of this type cannot have a value");
  std::vector<std::int64_t> elements;
  if (field.json().is_array()) {
    if (field.size() == 0) field.fail("the list is empty; to omit an operand, give it the lifetime NO_VALUE");
    for (std::size_t i = 0; i < field.size(); ++i) elements.push_back(read_element(field.item(i), element));
  } else {
    elements.push_back(read_element(field, element));
  }
  return Tensor{element}.with_values(elements).data;
}

inline void read_quantization(const JsonField& field, Operand& operand) {
  if (const auto scale = field.given("scale")) operand.scale = scale->float32();
  if (const auto zero_point = field.given("zero_point")) operand.zero_point = zero_point->integer<std::int32_t>();
  if (const auto axis = field.given("channel_dimension")) operand.channel_dimension = axis->integer<std::uint32_t>();
  if (const auto scales = field.given("channel_scales")) {
    if (operand.type != OperandType::tensor_quant8_symm_per_channel) {
      scales->fail("only a TENSOR_QUANT8_SYMM_PER_CHANNEL has these");
    }
    for (std::size_t i = 0; i < scales->size(); ++i) operand.channel_scales.push_back(scales->item(i).float32());
  }
}

inline Operand read_operand(const JsonField& field) {
  field.allow_keys({"name", "type", "dimensions", "lifetime", "value", "scale", "zero_point", "channel_scales",
                    "channel_dimension"});
  Operand operand{read_code<OperandType>(field["type"], operand_type_names, "TENSOR_FLOAT32")};
  if (const auto label = field.given("name")) operand.name = label->text();
  if (const auto dimensions = field.given("dimensions")) {
    dimensions->size(input_limits::rank);
    operand.dimensions = dimensions->integers<std::uint32_t>(0, int32_max);
  }
  read_quantization(field, operand);

  const auto value = field.given("value");
  if (value) operand.lifetime = Lifetime::constant_copy;
  if (const auto lifetime = field.given("lifetime")) {
    operand.lifetime = read_code<Lifetime>(*lifetime, lifetime_names, "CONSTANT_COPY");
    if (operand.lifetime > Lifetime::pointer) lifetime->expected("one of NNAPI's lifetimes");
    if (value && !operand.constant()) value->fail("only a constant has a value");
  }
  if (value) operand.value = read_value(*value, operand.type);
  return operand;
}

inline Operation read_operation(const JsonField& field) {
  field.allow_keys({"type", "inputs", "outputs"});
  return {read_code<OperationType>(field["type"], operation_names, "CONV_2D"), field["inputs"].integers<OperandIndex>(),
          field["outputs"].integers<OperandIndex>()};
}

/// Declares an operation's operands, or the model's own. An index that is out of range is left for the converter.
inline void declare_uses(const Model& model, std::span<const OperandIndex> indices, Allowance& allowance) {
  allowance.add_operands(indices.size());
  for (const OperandIndex index : indices) {
    if (index >= model.operands.size()) continue;
    const Operand& operand = model.operands[index];
    allowance.add_entries(operand.channel_scales.size());
    allowance.use_tensor({operand.name, {.values = Values{operand.value}}});
  }
}

/// Refuses a model whose operations share large operands so often that it would cost far more than its file.
inline void require_proportion(const Model& model, std::size_t file_size) {
  // The allowance reckons with four bytes to a number, and JSON can do with two.
  Allowance allowance{2 * file_size};
  const auto declare_named = [&](std::span<const OperandIndex> indices) {
    declare_uses(model, indices, allowance);
    for (const OperandIndex index : indices) {
      if (index < model.operands.size()) allowance.use_text(model.operands[index].name);
    }
  };
  declare_named(model.inputs);
  declare_named(model.outputs);
  for (const Operation& operation : model.operations) {
    declare_uses(model, operation.inputs, allowance);
    declare_named(operation.outputs);
    // The converter refuses any other list that is long.
    const bool reads_list = operation.type == OperationType::gather;
    if (reads_list && !operation.inputs.empty() && operation.inputs.back() < model.operands.size()) {
      allowance.use_list(model.operands[operation.inputs.back()].value.size());
    }
  }
}

inline Model read_model(const JsonField& root, std::size_t file_size) {
  root.require_format(1);
  root.allow_keys({"format", "operands", "operations", "inputs", "outputs"});
  Model model;
  for (const JsonField& field : root["operands"].items()) model.operands.push_back(read_operand(field));
  for (const JsonField& field : root["operations"].items()) model.operations.push_back(read_operation(field));
  model.inputs = root["inputs"].integers<OperandIndex>();
  model.outputs = root["outputs"].integers<OperandIndex>();
  require_proportion(model, file_size);
  return model;
}

}  // namespace detail

/// Throws Error with the path of the field that is at fault.
inline Model parse_model(std::string_view json) {
  const nlohmann::json document = opgate::detail::parse_json(json);
  return detail::read_model(detail::JsonField{document}, json.size());
}

}  // namespace opgate::nnapi
