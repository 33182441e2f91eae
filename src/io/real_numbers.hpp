#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/compiler/program.hpp>
#include <opgate/view/tensor_view.hpp>

/// Between float32 and a port's stored integers, as TFLite's QUANTIZE and DEQUANTIZE go.
namespace opgate::io {

/// Whether the port's integers stand for real numbers.
inline bool is_quantized(const Port& port) { return port.scale > 0 && detail::feature_map_types.contains(port.type); }

/// Keeps the low bytes of `value`.
inline void store_integer(std::span<std::byte> tensor, DataType type, std::size_t index, std::int64_t value) {
  const std::size_t size = std::min<std::size_t>(detail::element_size(type), sizeof value);
  std::memcpy(&tensor[index * detail::element_size(type)], &value, size);
}

/// Rounds half away from zero and saturates. What is not a number gives the zero point.
inline std::vector<std::byte> quantize(const Port& port, std::span<const std::byte> reals) {
  const std::size_t size = detail::element_size(port.type);
  const Range range = detail::range_of(port.type);
  std::vector<std::byte> stored(reals.size() / sizeof(float) * size);
  for (std::size_t i = 0; i < stored.size() / size; ++i) {
    const double steps = std::round(detail::load<float>(reals.data(), i) / static_cast<float>(port.scale));
    const double wanted = (std::isnan(steps) ? 0 : steps) + static_cast<double>(port.zero_point);
    const double value = std::clamp(wanted, static_cast<double>(range.min), static_cast<double>(range.max));
    store_integer(stored, port.type, i, static_cast<std::int64_t>(value));
  }
  return stored;
}

inline std::vector<std::byte> dequantize(const Port& port, std::span<const std::byte> stored) {
  const TensorView tensor{.type = port.type, .values = Values{stored}};
  std::vector<std::byte> reals(stored.size() / detail::element_size(port.type) * sizeof(float));
  for (std::size_t i = 0; i < reals.size() / sizeof(float); ++i) {
    const auto steps = static_cast<double>(tensor.integer(i)) - static_cast<double>(port.zero_point);
    const auto real = static_cast<float>(port.scale * steps);
    std::memcpy(&reals[i * sizeof(float)], &real, sizeof(float));
  }
  return reals;
}

}  // namespace opgate::io
