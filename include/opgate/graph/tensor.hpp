#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <opgate/view/detail/borrow.hpp>
#include <opgate/view/host_shape.hpp>
#include <opgate/view/tensor_view.hpp>

namespace opgate {

/// A tensor that owns its description. Each modifier returns a changed copy:
///
///     Tensor{DataType::int8, {8, 3, 3, 4}}.quantized(0.02F).filled(1)
struct Tensor {
  enum class Contents : std::uint8_t { run_time, constant, unknown_constant };

  DataType type = DataType::none;
  std::vector<std::int32_t> shape{};
  std::vector<float> scales{};
  std::vector<std::int64_t> zero_points{};
  int quantized_axis = 0;
  /// If not 0, the tensor has this many scales and zero points, which are not known yet.
  std::uint32_t unknown_scales = 0;
  Contents contents = Contents::run_time;
  std::vector<std::byte> data{};
  /// The layout and the flags. view() overwrites its type, shape, quantisation and values.
  TensorView traits{};

  /// A tensor with a host's dimensions, read as HostShape::from() reads them.
  template <class Sizes>
  static std::optional<Tensor> from(DataType element_type, const Sizes& sizes) {
    const std::optional<HostShape> narrowed = HostShape::from(sizes);
    if (!narrowed) return std::nullopt;
    return copy_of(narrowed->tensor(element_type));
  }

  Tensor quantized(float scale, std::int64_t zero_point = 0) const { return per_axis({scale}, {zero_point}); }

  Tensor per_axis(std::vector<float> new_scales, std::vector<std::int64_t> new_zero_points, int axis = 0) const {
    Tensor copy = *this;
    copy.scales = std::move(new_scales);
    copy.zero_points = std::move(new_zero_points);
    copy.quantized_axis = axis;
    copy.unknown_scales = 0;
    return copy;
  }

  /// As per_axis(), from a host's own lists: scales of any floating-point type, and zero points of any integer type.
  template <class Scales, class ZeroPoints>
  Tensor quantized_from(const Scales& host_scales, const ZeroPoints& host_zero_points, int axis = 0) const {
    Tensor copy = per_axis({}, {}, axis);
    for (const auto scale : host_scales) copy.scales.push_back(static_cast<float>(scale));
    for (const auto zero_point : host_zero_points) copy.zero_points.push_back(static_cast<std::int64_t>(zero_point));
    return copy;
  }

  /// Quantised, with scales and zero points that are not known yet.
  Tensor quantized_somehow(std::uint32_t count = 1, int axis = 0) const {
    Tensor copy = per_axis({}, {}, axis);
    copy.unknown_scales = count;
    return copy;
  }

  /// A constant with these bytes.
  Tensor with_bytes(std::span<const std::byte> bytes) const {
    Tensor copy = *this;
    copy.contents = Contents::constant;
    copy.data.assign(bytes.begin(), bytes.end());
    return copy;
  }

  /// A constant with these values, each cut to the width of the tensor's integer type.
  Tensor with_values(const std::vector<std::int64_t>& values) const {
    Tensor copy = with_bytes({});
    const auto bits = static_cast<std::size_t>(bit_width(type));
    copy.data.resize((values.size() * bits + 7) / 8);
    if (bits == 8) {  // Weights, which may be millions.
      std::byte* next = copy.data.data();
      for (const std::int64_t value : values) *next++ = static_cast<std::byte>(value);
      return copy;
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto value = static_cast<std::uint64_t>(values[i]) & (bits < 8 ? (1U << bits) - 1 : ~std::uint64_t{0});
      for (std::size_t bit = 0; bit < bits && bit < 64; bit += 8) {
        copy.data[(i * bits + bit) / 8] |= static_cast<std::byte>((value >> bit << (i * bits % 8)) & 0xFFU);
      }
    }
    return copy;
  }

  /// A constant with `value` in every element.
  Tensor filled(std::int64_t value) const {
    const std::int64_t count = Shape{shape}.elements();
    return with_values(std::vector<std::int64_t>(static_cast<std::size_t>(count > 0 ? count : 0), value));
  }

  /// A constant whose values are not known yet.
  Tensor constant_somehow() const {
    Tensor copy = with_bytes({});
    copy.contents = Contents::unknown_constant;
    return copy;
  }

  Tensor with_type(DataType new_type) const {
    Tensor copy = *this;
    copy.type = new_type;
    return copy;
  }

  Tensor with_shape(std::vector<std::int32_t> new_shape) const {
    Tensor copy = *this;
    copy.shape = std::move(new_shape);
    return copy;
  }

  Tensor with_layout(Layout layout) const {
    Tensor copy = *this;
    copy.traits.layout = layout;
    return copy;
  }

  /// Valid until this tensor changes or dies.
  TensorView view() const OPGATE_BORROWS {
    TensorView tensor = traits;
    tensor.type = type;
    tensor.shape = shape;
    tensor.quantization = unknown_scales > 0 ? Quantization::unknown(unknown_scales, quantized_axis)
                                             : Quantization{scales, zero_points, quantized_axis};
    tensor.values = contents == Contents::constant ? Values{data} : Values{};
    if (contents == Contents::unknown_constant) tensor.values = Values::unknown();
    return tensor;
  }

  /// A copy of everything that the view sees, values included.
  static Tensor copy_of(const TensorView& tensor) {
    const Quantization& quantization = tensor.quantization;
    return {
        .type = tensor.type,
        .shape = copied(tensor.shape.stored()),
        .scales = copied(quantization.scales()),
        .zero_points = copied(quantization.zero_points()),
        .quantized_axis = quantization.axis(),
        .unknown_scales = quantization.known() ? 0 : static_cast<std::uint32_t>(quantization.scale_count()),
        .contents = contents_of(tensor.values),
        .data = copied(tensor.values.bytes()),
        .traits = tensor,
    };
  }

 private:
  template <class T>
  static std::vector<T> copied(std::span<const T> elements) {
    return {elements.begin(), elements.end()};
  }

  static Contents contents_of(const Values& values) {
    if (!values.constant()) return Contents::run_time;
    return values.known() ? Contents::constant : Contents::unknown_constant;
  }
};

/// A constant list, as an operator takes its axes, sizes or permutation.
inline Tensor int32_list(const std::vector<std::int64_t>& values) {
  return Tensor{DataType::int32, {static_cast<std::int32_t>(values.size())}}.with_values(values);
}

inline Tensor int32_scalar(std::int64_t value) { return Tensor{DataType::int32}.with_values({value}); }

}  // namespace opgate
