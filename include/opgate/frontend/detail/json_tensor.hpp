#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/frontend/attribute_value.hpp>
#include <opgate/frontend/detail/json_input.hpp>
#include <opgate/graph/tensor.hpp>

/// One tensor of an operator that is described in JSON.
namespace opgate::detail::operator_json {

/// A fact that the writer does not know yet.
inline bool is_blank(const JsonField& field) { return field.json().is_string() && field.text() == "?"; }

/// Visits a lone number, or the numbers of a list. Lists may nest, as NumPy's tolist() nests them.
template <class Visit>
void for_each_number(const JsonField& field, const Visit& visit) {
  if (!field.json().is_array()) return visit(field);
  for (std::size_t index = 0; index < field.size(); ++index) for_each_number(field.item(index), visit);
}

inline DataType read_type(const JsonField& field) {
  std::string known;
  for (const DataType type : TypeSet::all() - TypeSet{DataType::none, DataType::unknown}) {
    if (same_word(field.text(), name(type))) return type;
    known.append(known.empty() ? "" : ", ").append(name(type));
  }
  field.expected("one of " + known);
}

inline void read_shape(const JsonField& field, Tensor& tensor) {
  constexpr std::int32_t dynamic = -1;
  for (const JsonField& size : field.items(max_rank)) {
    if (!is_blank(size) && !size.json().is_number()) {
      size.expected("a size, \"?\" for one that is not known yet, or -1 for one that changes at run time");
    }
    const std::int32_t value = is_blank(size) ? unknown_dim : size.integer<std::int32_t>(dynamic);
    if (value == dynamic) tensor.traits.dynamic_axes |= 1U << tensor.shape.size();
    tensor.shape.push_back(value == dynamic ? 1 : value);  // As TFLite's converter stores it.
  }
}

inline Layout read_layout(const JsonField& field) {
  if (same_word(field.text(), "nchw")) return Layout::nchw;
  if (!same_word(field.text(), "nhwc")) field.expected("NHWC or NCHW");
  return Layout::nhwc;
}

/// How many scales there will be: one for each index along the axis.
inline std::uint32_t channels_along(const JsonField& axis, const Tensor& tensor) {
  const std::int64_t size = Shape{tensor.shape}[tensor.quantized_axis];
  if (size < 1) axis.fail("the size of this axis must be known and above 0, since it is the number of scales");
  return static_cast<std::uint32_t>(size);
}

inline void read_quantization(const JsonField& field, Tensor& tensor) {
  const auto scale = field.given("scale");
  const auto zero_point = field.given("zero_point");
  const auto axis = field.given("quantized_axis");
  if (!scale && (zero_point || axis)) field.fail("the key \"scale\" is missing; give \"?\" if it is not known yet");
  if (!scale) return;

  if (axis) tensor.quantized_axis = axis->integer(0, std::max(Shape{tensor.shape}.rank() - 1, 0));
  if (!is_blank(*scale)) {
    for_each_number(*scale, [&](const JsonField& each) { tensor.scales.push_back(each.float32()); });
    if (tensor.scales.empty()) scale->fail("expected at least one scale");
  }
  if (zero_point && !is_blank(*zero_point)) {
    for_each_number(*zero_point, [&](const JsonField& each) { tensor.zero_points.push_back(each.integer()); });
  }

  if (is_blank(*scale) || (zero_point && is_blank(*zero_point))) {
    const auto listed =
        static_cast<std::uint32_t>(std::max({tensor.scales.size(), tensor.zero_points.size(), std::size_t{1}}));
    tensor =
        tensor.quantized_somehow(axis && listed == 1 ? channels_along(*axis, tensor) : listed, tensor.quantized_axis);
  } else if (tensor.zero_points.size() <= 1) {
    tensor.zero_points.resize(tensor.scales.size(), tensor.zero_points.empty() ? 0 : tensor.zero_points[0]);
  }
}

inline Range range_of(DataType type) {
  if (type == DataType::boolean) return {0, 1};
  const int magnitude_bits = std::min(bit_width(type) - (is_unsigned(type) ? 0 : 1), 63);
  const auto largest = static_cast<std::int64_t>((std::uint64_t{1} << magnitude_bits) - 1);
  return {is_unsigned(type) ? 0 : -largest - 1, largest};
}

inline void require_filled(const JsonField& values, const Tensor& tensor, std::size_t count) {
  if (std::ranges::count(tensor.shape, unknown_dim) > 0) values.fail("a tensor with known values needs a known shape");
  if (const std::int64_t wanted = Shape{tensor.shape}.elements(); std::cmp_not_equal(count, wanted)) {
    values.fail("the shape has " + std::to_string(wanted) + " elements but there are " + std::to_string(count) +
                " values; give \"?\" if they are not known yet");
  }
}

inline Tensor with_floats(const JsonField& field, const Tensor& tensor) {
  std::vector<float> values;
  for_each_number(field, [&](const JsonField& each) { values.push_back(each.float32()); });
  require_filled(field, tensor, values.size());
  return tensor.with_bytes(std::as_bytes(std::span{values}));
}

inline Tensor with_integers(const JsonField& field, const Tensor& tensor) {
  const Range range = range_of(tensor.type);
  std::vector<std::int64_t> values;
  for_each_number(field, [&](const JsonField& each) {
    const bool is_flag = tensor.type == DataType::boolean && each.json().is_boolean();
    values.push_back(is_flag ? std::int64_t{each.boolean()} : each.integer(range.min, range.max));
  });
  require_filled(field, tensor, values.size());
  return tensor.with_values(values);
}

inline Tensor with_contents(const JsonField& field, const Tensor& tensor) {
  if (is_blank(field)) return tensor.constant_somehow();
  if (tensor.type == DataType::float32) return with_floats(field, tensor);
  if (is_integer(tensor.type) || tensor.type == DataType::boolean) return with_integers(field, tensor);
  field.fail("values can be listed for integers, bool and float32; give \"?\" for " + std::string{name(tensor.type)});
}

/// null stands for an omitted operand.
inline Tensor read_tensor(const JsonField& field) {
  if (field.is_null()) return {};
  field.allow_keys({"type", "shape", "scale", "zero_point", "quantized_axis", "values", "layout", "variable"});
  Tensor tensor{read_type(field["type"])};
  read_shape(field["shape"], tensor);
  read_quantization(field, tensor);
  if (const auto layout = field.given("layout")) tensor.traits.layout = read_layout(*layout);
  if (const auto variable = field.given("variable")) tensor.traits.variable = variable->boolean();
  const auto values = field.given("values");
  return values ? with_contents(*values, tensor) : tensor;
}

}  // namespace opgate::detail::operator_json
