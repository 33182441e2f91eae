#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <forward_list>
#include <span>
#include <string>
#include <vector>

#include <opgate/frontend/attributes.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/prebuilt.hpp>

#include "boundary.hpp"

/// From the caller's structs to views, copying no shape, scale or value.
namespace opgate::c {

/// Reads a struct from a caller built against any release. Fields that the caller lacks are zero;
/// fields that we lack must be zero, since we could not honour them.
template <class Struct>
Struct read_sized(const void* source, const char* name) {
  std::size_t size = 0;
  std::memcpy(&size, source, sizeof size);
  constexpr std::size_t largest_plausible = 4096;
  if (size <= sizeof size || size > largest_plausible)
    throw Error(ErrorCode::invalid, std::string{name} + " has no valid struct_size");

  Struct known{};
  const std::span bytes{static_cast<const unsigned char*>(source), size};
  const std::size_t shared = std::min(size, sizeof known);
  std::memcpy(&known, source, shared);
  if (std::ranges::any_of(bytes.subspan(shared), [](unsigned char byte) { return byte != 0; })) {
    throw Error(ErrorCode::not_modelled, std::string{name} + " sets a field that this release of opgate does not have");
  }
  return known;
}

template <class T>
std::span<const T> array_of(const T* first, std::size_t count, const char* name) {
  return {count == 0 ? first : required(first, name), count};
}

/// The caller's elements may be larger or smaller than ours, so each says where the next begins.
template <class Struct, class Visit>
void for_each_sized(const Struct* first, std::size_t count, const char* name, Visit visit) {
  const auto* next = reinterpret_cast<const unsigned char*>(array_of(first, count, name).data());
  for (std::size_t i = 0; i < count; ++i) {
    const auto element = read_sized<Struct>(next, name);
    visit(element);
    next += element.struct_size;
  }
}

/// The zero points of tensors that give none.
using Zeros = std::forward_list<std::vector<std::int64_t>>;

inline Quantization quantization_of(const opgate_tensor& tensor, Zeros& zeros) {
  const std::size_t count = tensor.scale_count;
  if (count == 0) return {};
  if (tensor.scales == nullptr) return Quantization::unknown(static_cast<std::uint32_t>(count), tensor.quantized_axis);
  const std::int64_t* zero_points =
      tensor.zero_points != nullptr ? tensor.zero_points : zeros.emplace_front(count).data();
  return {{tensor.scales, count}, {zero_points, count}, tensor.quantized_axis};
}

inline TensorView view_of(const opgate_tensor& tensor, Zeros& zeros) {
  if (tensor.type == nullptr) return absent_tensor;
  const auto type = parse_data_type(tensor.type);
  if (!type) throw Error(ErrorCode::unknown_name, std::string{"unknown tensor type '"} + tensor.type + "'");
  constexpr std::uint32_t known_flags = OPGATE_CONSTANT | OPGATE_VARIABLE | OPGATE_NCHW;
  if ((tensor.flags & ~known_flags) != 0)
    throw Error(ErrorCode::not_modelled, "a tensor sets a flag that this release of opgate does not have");

  TensorView view{*type, array_of(tensor.shape, tensor.rank, "a tensor's shape"), quantization_of(tensor, zeros)};
  if (tensor.data != nullptr) {
    view.values = Values{{static_cast<const std::byte*>(tensor.data), tensor.data_size}};
  } else if ((tensor.flags & OPGATE_CONSTANT) != 0) {
    view.values = Values::unknown();
  }
  view.dynamic_axes = tensor.dynamic_axes;
  view.variable = (tensor.flags & OPGATE_VARIABLE) != 0;
  view.layout = (tensor.flags & OPGATE_NCHW) != 0 ? Layout::nchw : Layout::nhwc;
  return view;
}

inline AttributeValue value_of(const opgate_attribute& attribute) {
  if (attribute.word != nullptr) return std::string_view{attribute.word};
  if (attribute.count == 0) return attribute.real;
  return array_of(attribute.integers, attribute.count, "an attribute's integers");
}

inline void set_attributes(OpView& op, const opgate_attribute* attributes, std::size_t count) {
  set_implied_attributes(op);
  for_each_sized(attributes, count, "op.attributes", [&op](const opgate_attribute& attribute) {
    set_attribute(op, required(attribute.name, "an attribute's name"), value_of(attribute));
  });
}

/// The view may point into `zeros`.
inline HeldOpView view_of(const opgate_op* given, Zeros& zeros) {
  const auto views_of = [&zeros](const opgate_tensor* tensors, std::size_t count, const char* name) {
    std::vector<TensorView> views;
    views.reserve(count);
    for_each_sized(tensors, count, name, [&](const opgate_tensor& tensor) { views.push_back(view_of(tensor, zeros)); });
    return views;
  };
  const auto op = read_sized<opgate_op>(required(given, "op"), "op");
  HeldOpView view{{require_op_type(required(op.type, "op.type"))},
                  views_of(op.inputs, op.input_count, "op.inputs"),
                  views_of(op.outputs, op.output_count, "op.outputs"),
                  views_of(op.intermediates, op.intermediate_count, "op.intermediates")};
  set_attributes(view, op.attributes, op.attribute_count);
  return view;
}

}  // namespace opgate::c
