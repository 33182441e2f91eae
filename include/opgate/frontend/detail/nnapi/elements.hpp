#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include <opgate/frontend/nnapi/codes.hpp>
#include <opgate/view/data_type.hpp>

/// How each of NNAPI's operand types stores its elements.
namespace opgate::nnapi::detail {

struct Storage {
  enum class Scaling : std::uint8_t { none, asymmetric, symmetric };

  DataType element = DataType::unknown;
  bool tensor = false;
  Scaling scaling = Scaling::none;
};

constexpr Storage storage_of(OperandType type) {
  using enum Storage::Scaling;
  switch (type) {
    case OperandType::float32: return {DataType::float32};
    case OperandType::float16: return {DataType::float16};
    case OperandType::int32: return {DataType::int32};
    case OperandType::uint32: return {DataType::uint32};
    case OperandType::boolean: return {DataType::boolean};
    case OperandType::tensor_float32: return {DataType::float32, true};
    case OperandType::tensor_float16: return {DataType::float16, true};
    case OperandType::tensor_int32: return {DataType::int32, true};
    case OperandType::tensor_bool8: return {DataType::boolean, true};
    case OperandType::tensor_quant8_asymm: return {DataType::uint8, true, asymmetric};
    case OperandType::tensor_quant8_asymm_signed: return {DataType::int8, true, asymmetric};
    case OperandType::tensor_quant16_asymm: return {DataType::uint16, true, asymmetric};
    case OperandType::tensor_quant8_symm:
    case OperandType::tensor_quant8_symm_per_channel: return {DataType::int8, true, symmetric};
    case OperandType::tensor_quant16_symm: return {DataType::int16, true, symmetric};
    default: return {};
  }
}

/// The values of an integer or bool type of at most 32 bits.
constexpr std::pair<std::int64_t, std::int64_t> integer_bounds(DataType type) {
  if (type == DataType::boolean) return {0, 1};
  const std::int64_t count = std::int64_t{1} << bit_width(type);
  if (is_unsigned(type)) return {0, count - 1};
  return {-count / 2, count / 2 - 1};
}

/// IEEE binary16, for which C++20 has no type.
namespace half {

inline constexpr int fraction_bits = 10;
inline constexpr int lowest_exponent = -14;
inline constexpr int sign_bit = 0x8000;
inline constexpr int infinity = 0x7C00;
inline constexpr double largest = 65504;

inline float to_float(std::uint16_t bits) {
  const int magnitude = bits & ~sign_bit;
  const int binade = std::max((magnitude >> fraction_bits) - 1, 0);
  float value =
      std::ldexp(static_cast<float>(magnitude - (binade << fraction_bits)), binade + lowest_exponent - fraction_bits);
  if (magnitude == infinity) value = std::numeric_limits<float>::infinity();
  if (magnitude > infinity) value = std::numeric_limits<float>::quiet_NaN();
  return (bits & sign_bit) != 0 ? -value : value;
}

/// The nearest, for a value no further from 0 than `largest`.
inline std::uint16_t from_double(double value) {
  const int exponent = value == 0 ? lowest_exponent : std::max(std::ilogb(value), lowest_exponent);
  const long steps = std::lrint(std::ldexp(std::abs(value), fraction_bits - exponent));
  const long magnitude = ((exponent - lowest_exponent) << fraction_bits) + steps;
  return static_cast<std::uint16_t>(std::signbit(value) ? magnitude | sign_bit : magnitude);
}

}  // namespace half
}  // namespace opgate::nnapi::detail
