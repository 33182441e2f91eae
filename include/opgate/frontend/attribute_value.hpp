#pragma once

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include <opgate/graph/error.hpp>
#include <opgate/view/attributes.hpp>
#include <opgate/view/kernel.hpp>

namespace opgate {

/// A flag, a whole number, a real number, a word, or several whole numbers.
using AttributeValue = std::variant<bool, std::int64_t, double, std::string_view, std::span<const std::int64_t>>;

namespace detail {

inline bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

/// JSON and C's doubles do not tell 3 from 3.0.
inline bool is_whole(double number) {
  constexpr double largest_exact = 0x1p53;
  return number == std::trunc(number) && std::abs(number) <= largest_exact;
}

/// The whole numbers in a value; none if it holds anything else.
inline std::span<const std::int64_t> whole_numbers(const AttributeValue& value) {
  if (const auto* one = std::get_if<std::int64_t>(&value)) return {one, 1};
  const auto* several = std::get_if<std::span<const std::int64_t>>(&value);
  return several != nullptr ? *several : std::span<const std::int64_t>{};
}

inline bool is_word(const AttributeValue& value, std::string_view word) {
  const auto* given = std::get_if<std::string_view>(&value);
  return given != nullptr && same_word(*given, word);
}

inline bool fit_32_bits(std::span<const std::int64_t> numbers) {
  return std::ranges::all_of(numbers, [](std::int64_t number) { return std::in_range<std::int32_t>(number); });
}

// Each of these throws an Error that says what it expected, and then leaves its field as it was.

inline void assign(std::int32_t& field, const AttributeValue& value) {
  const auto numbers = whole_numbers(value);
  if (numbers.size() != 1 || !fit_32_bits(numbers))
    throw Error(ErrorCode::invalid, "expected a whole number that fits in 32 bits");
  field = static_cast<std::int32_t>(numbers[0]);
}

inline void assign(float& field, const AttributeValue& value) {
  const auto numbers = whole_numbers(value);
  const auto* real = std::get_if<double>(&value);
  if (numbers.size() == 1) {
    field = static_cast<float>(numbers[0]);
  } else if (real != nullptr && std::abs(*real) <= std::numeric_limits<float>::max()) {
    field = static_cast<float>(*real);
  } else {
    throw Error(ErrorCode::invalid, "expected a number that fits in float32");
  }
}

/// C has no other flag than 0 and 1.
inline void assign(bool& field, const AttributeValue& value) {
  const auto numbers = whole_numbers(value);
  if (const auto* flag = std::get_if<bool>(&value)) {
    field = *flag;
  } else if (numbers.size() == 1 && Range{0, 1}.contains(numbers[0])) {
    field = numbers[0] == 1;
  } else {
    throw Error(ErrorCode::invalid, "expected true or false");
  }
}

inline void assign(Extent& field, const AttributeValue& value) {
  const auto numbers = whole_numbers(value);
  if (numbers.empty() || numbers.size() > 2 || !fit_32_bits(numbers)) {
    throw Error(ErrorCode::invalid, "expected [height, width], or one whole number for both, within 32 bits");
  }
  field = {static_cast<std::int32_t>(numbers.front()), static_cast<std::int32_t>(numbers.back())};
}

inline void assign(Activation& field, const AttributeValue& value) {
  std::string known;
  for (std::uint8_t code = 0; code < static_cast<std::uint8_t>(Activation::unknown); ++code) {
    const auto activation = static_cast<Activation>(code);
    if (is_word(value, name(activation))) {
      field = activation;
      return;
    }
    known.append(known.empty() ? "" : ", ").append(name(activation));
  }
  throw Error(ErrorCode::invalid, "expected one of " + known);
}

inline void assign_padding(Kernel& kernel, const AttributeValue& value) {
  const auto sides = whole_numbers(value);
  if (is_word(value, "same") || is_word(value, "valid")) {
    kernel.padding = is_word(value, "same") ? Padding::same : Padding::valid;
    kernel.border = {};
  } else if (sides.size() == 4 && fit_32_bits(sides)) {
    kernel.padding = Padding::given;
    kernel.border = {sides[0], sides[1], sides[2], sides[3]};
  } else {
    throw Error(ErrorCode::invalid, "expected SAME, VALID or [top, bottom, left, right]");
  }
}

inline void assign_mirror_mode(Attributes& attributes, const AttributeValue& value) {
  if (!is_word(value, "reflect") && !is_word(value, "symmetric"))
    throw Error(ErrorCode::invalid, "expected REFLECT or SYMMETRIC");
  attributes.reflect = is_word(value, "reflect");
}

}  // namespace detail
}  // namespace opgate
