#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include <opgate/frontend/attribute_value.hpp>
#include <opgate/view/op_view.hpp>

/// The attributes that only TOSA has, from values that a host gives by name.
namespace opgate::detail {

/// `words` are for the enumerators after `unknown`.
template <class Choice>
void assign_choice(Choice& field, const AttributeValue& value, std::initializer_list<std::string_view> words) {
  std::string known;
  std::uint8_t code = 0;
  for (const std::string_view word : words) {
    ++code;
    if (is_word(value, word)) {
      field = static_cast<Choice>(code);
      return;
    }
    known.append(known.empty() ? "" : ", ").append(word);
  }
  throw Error(ErrorCode::invalid, "expected one of " + known);
}

inline void assign(TosaOptions::Resize& field, const AttributeValue& value) {
  assign_choice(field, value, {"NEAREST", "BILINEAR"});
}

inline void assign(TosaOptions::NanMode& field, const AttributeValue& value) {
  assign_choice(field, value, {"PROPAGATE", "IGNORE"});
}

inline void assign(TosaOptions::Rounding& field, const AttributeValue& value) {
  assign_choice(field, value, {"SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"});
}

inline void assign(DataType& field, const AttributeValue& value) {
  for (const DataType type : types::integers | types::floats) {
    if (!is_word(value, name(type))) continue;
    field = type;
    return;
  }
  throw Error(ErrorCode::invalid, "expected a type such as int32");
}

inline void assign(TosaOptions::Permutation& field, const AttributeValue& value) {
  if (whole_numbers(value).empty()) throw Error(ErrorCode::invalid, "expected a list of axes");
  field = {};
  for (const std::int64_t axis : whole_numbers(value)) field.push_back(axis);
}

/// CONV3D has a number for the depth before the other two.
template <auto in_image, auto in_depth>
void set_along_window(OpView& op, const AttributeValue& value) {
  if (op.type != OpType::tosa_conv3d) return assign(op.kernel.*in_image, value);
  const std::span<const std::int64_t> numbers = whole_numbers(value);
  if (numbers.size() != 3 || !fit_32_bits(numbers))
    throw Error(ErrorCode::invalid, "expected [depth, height, width], within 32 bits");
  assign(op.tosa.depth.*in_depth, numbers[0]);
  assign(op.kernel.*in_image, numbers.subspan(1));
}

inline void set_tosa_padding(OpView& op, const AttributeValue& value) {
  const bool deep = op.type == OpType::tosa_conv3d;
  const std::span<const std::int64_t> sides = whole_numbers(value);
  if (sides.size() != (deep ? 6U : 4U) || !fit_32_bits(sides)) {
    throw Error(ErrorCode::invalid,
                std::string{"expected ["} + (deep ? "front, back, " : "") + "top, bottom, left, right]");
  }
  if (deep) {
    assign(op.tosa.depth.front, sides[0]);
    assign(op.tosa.depth.back, sides[1]);
  }
  assign_padding(op.kernel, sides.last(4));
}

}  // namespace opgate::detail
