#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/frontend/attributes.hpp>
#include <opgate/frontend/detail/json_input.hpp>
#include <opgate/frontend/detail/json_tensor.hpp>
#include <opgate/graph/operator.hpp>

namespace opgate {
namespace detail::operator_json {

inline OpType read_op_type(const JsonField& field) {
  const std::optional<OpType> type = parse_op_type(field.text());
  if (!type) field.expected("a TFLite operator such as CONV_2D (`opgate rules` lists them)");
  return *type;
}

inline std::vector<Tensor> read_tensors(const JsonField& list) {
  std::vector<Tensor> tensors;
  for (const JsonField& each : list.items()) tensors.push_back(read_tensor(each));
  return tensors;
}

/// A list is kept in `storage`.
inline AttributeValue read_value(const JsonField& field, std::vector<std::int64_t>& storage) {
  if (field.json().is_boolean()) return field.boolean();
  if (field.json().is_string()) return field.text();
  if (field.json().is_array()) {
    storage = field.integers();
    return storage;
  }
  if (!field.json().is_number()) field.expected("a number, a word, true, false or a list of whole numbers");
  const double number = field.number();
  return is_whole(number) ? AttributeValue{static_cast<std::int64_t>(number)} : AttributeValue{number};
}

inline void read_attributes(const JsonField& object, Operator& op) {
  std::vector<std::int64_t> storage;
  for (const auto& [attribute, field] : object.members()) {
    const AttributeValue value = read_value(field, storage);
    try {
      set_named(op, attribute, value);
    } catch (const Error& error) {
      const bool wrong_word = field.json().is_string() && error.code() == ErrorCode::invalid;
      field.fail(error.what() + (wrong_word ? ", found " + excerpt(field.text()) : ""));
    }
  }
}

inline Operator read_operator(const JsonField& root) {
  root.require_format(1);
  root.allow_keys({"format", "operator", "custom_code", "inputs", "outputs", "intermediates", "attributes"});
  Operator op{read_op_type(root["operator"])};
  op.inputs = read_tensors(root["inputs"]);
  op.outputs = read_tensors(root["outputs"]);
  if (const auto intermediates = root.given("intermediates")) op.intermediates = read_tensors(*intermediates);
  if (const auto code = root.given("custom_code")) {
    if (op.type != OpType::custom) code->fail("only a CUSTOM operator has one");
    op.custom_code = code->text();
  }
  set_implied_attributes(op);
  if (const auto attributes = root.given("attributes")) read_attributes(*attributes, op);
  return op;
}

}  // namespace detail::operator_json

/// Reads the description of one operator (docs/operator-json.md), or throws an Error that names the field at fault.
inline Operator read_operator_json(std::string_view text) {
  const nlohmann::json document = detail::parse_json(text);
  return detail::operator_json::read_operator(detail::JsonField{document});
}

}  // namespace opgate
