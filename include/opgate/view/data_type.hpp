#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <opgate/view/enum_set.hpp>

namespace opgate {

/// How one element is stored. Whether it stands for a real number is the tensor's Quantization.
enum class DataType : std::uint8_t {
  none,     ///< No tensor: an omitted operand, or an output that is yet to be inferred.
  unknown,  ///< A type newer than this library.
  float32,
  float16,
  bfloat16,
  float64,
  int4,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  boolean,
  string,
  complex64,
  complex128,
  resource,
  variant,
  qs8,  ///< Signed fixed point, as Compute Library once had.
  qs16,
  int2,
  uint4,
  float8_e4m3fn,
  float8_e5m2,
  int48,  ///< TOSA's wide accumulator, stored in six bytes.
};

namespace detail {

struct TypeFacts {
  std::string_view name;
  int bits;
};

// clang-format off
inline constexpr std::array<TypeFacts, static_cast<std::size_t>(DataType::int48) + 1> type_facts{{
  {"none", 0}, {"unknown", 0}, {"float32", 32}, {"float16", 16}, {"bfloat16", 16}, {"float64", 64},
  {"int4", 4}, {"int8", 8}, {"int16", 16}, {"int32", 32}, {"int64", 64},
  {"uint8", 8}, {"uint16", 16}, {"uint32", 32}, {"uint64", 64}, {"bool", 8}, {"string", 0},
  {"complex64", 64}, {"complex128", 128}, {"resource", 0}, {"variant", 0}, {"qs8", 8}, {"qs16", 16},
  {"int2", 2}, {"uint4", 4}, {"float8_e4m3fn", 8}, {"float8_e5m2", 8}, {"int48", 48},
}};
// clang-format on

}  // namespace detail

/// Whether the value is one of the enumerators.
constexpr bool is_defined(DataType type) { return static_cast<std::size_t>(type) < detail::type_facts.size(); }

using TypeSet = EnumSet<DataType, 64>;

namespace types {

using enum DataType;

inline constexpr TypeSet floats{float32, float16, bfloat16, float64, float8_e4m3fn, float8_e5m2};
inline constexpr TypeSet signed_integers{int2, int4, int8, int16, int32, int48, int64};
inline constexpr TypeSet unsigned_integers{uint4, uint8, uint16, uint32, uint64};
inline constexpr TypeSet integers = signed_integers | unsigned_integers;

}  // namespace types

/// Such as "int8". The text is static and ends in a null.
constexpr std::string_view name(DataType type) {
  return detail::type_facts[static_cast<std::size_t>(is_defined(type) ? type : DataType::unknown)].name;
}

/// The width of an element, or 0 if it has no fixed one.
constexpr int bit_width(DataType type) {
  return is_defined(type) ? detail::type_facts[static_cast<std::size_t>(type)].bits : 0;
}

constexpr bool is_float(DataType type) { return types::floats.contains(type); }
constexpr bool is_integer(DataType type) { return types::integers.contains(type); }
constexpr bool is_unsigned(DataType type) { return types::unsigned_integers.contains(type); }

/// The inverse of name().
constexpr std::optional<DataType> parse_data_type(std::string_view text) {
  for (const DataType type : TypeSet::all()) {
    if (name(type) == text) return type;
  }
  return std::nullopt;
}

}  // namespace opgate
