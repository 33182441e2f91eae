#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>

#include "ethos_u/evaluator/memory.hpp"

namespace opgate::detail::evaluator {

inline void run_unary(Memory& memory, const Primitive& primitive) {
  for_each_pixel(memory, primitive, [&](std::int64_t y, std::int64_t x, std::span<std::int64_t> values) {
    read_pixel(memory, primitive.input, y, x, values.data());
    for (std::int64_t& value : values) {
      if (primitive.type == PrimitiveType::clz) {
        value = std::countl_zero(static_cast<std::uint32_t>(value));
      } else if (primitive.type == PrimitiveType::abs || value < 0) {
        value = rescale(primitive.type == PrimitiveType::abs ? std::abs(value) : value, primitive.scale,
                        primitive.rounding);
      }
    }
  });
}

/// One input takes the InputScale, and the other a half, both with extra fraction bits.
inline void scale_inputs(const Primitive& primitive, std::span<std::int64_t> first, std::span<std::int64_t> second) {
  const int bits = input_scale_bits(primitive.input.type);
  const auto [input, scale] = *primitive.input_scale;
  for (std::int64_t& value : input == 0 ? first : second) {
    value = rescale(value * (1 << bits), {scale.multiplier, scale.shift + bits}, Rounding::twice);
  }
  for (std::int64_t& value : input == 0 ? second : first) value *= 1 << (bits - 1);
}

inline int shift_amount(std::int64_t amount, int most) {
  if (amount < 0 || amount > most)
    throw Error("it shifts by " + std::to_string(amount) + ", which has no known result");
  return static_cast<int>(amount);
}

inline void combine(PrimitiveType type, std::span<std::int64_t> results, const Channels& left, const Channels& right) {
  const auto each = [&](auto function) { std::ranges::transform(left, right, results.begin(), function); };
  using Wide = std::int64_t;
  switch (type) {
    case PrimitiveType::add: return each([](Wide a, Wide b) { return a + b; });
    case PrimitiveType::sub: return each([](Wide a, Wide b) { return a - b; });
    case PrimitiveType::mul:
      return each([](Wide a, Wide b) { return clamp_to({-saturated / 2, saturated / 2}, saturating_mul(a, b)); });
    case PrimitiveType::min: return each([](Wide a, Wide b) { return std::min(a, b); });
    case PrimitiveType::max: return each([](Wide a, Wide b) { return std::max(a, b); });
    case PrimitiveType::shl:
      return each([](Wide a, Wide b) { return rescale(a, {1U << shift_amount(b, 31), 0}, Rounding::natural); });
    default:
      return each([](Wide a, Wide b) { return rescale(a, {1, shift_amount(b, Scale::max_shift)}, Rounding::natural); });
  }
}

inline void run_binary(Memory& memory, const Primitive& primitive) {
  Channels first(primitive.input.depth);
  Channels second(primitive.input.depth);
  for_each_pixel(memory, primitive, [&](std::int64_t y, std::int64_t x, std::span<std::int64_t> values) {
    read_pixel(memory, primitive.input, y, x, first.data());
    read_pixel(memory, primitive.input2, y, x, second.data());
    if (primitive.input2.depth == 1) std::ranges::fill(second, std::int64_t{second[0]});
    if (primitive.input_scale) scale_inputs(primitive, first, second);
    combine(primitive.type, values, primitive.reversed ? second : first, primitive.reversed ? first : second);
    apply_scale(primitive, values);
  });
}

}  // namespace opgate::detail::evaluator
