#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "ethos_u/lowering/scales.hpp"

/// The fixed-point methods that define some of TFLite's results. Tables are filled by them, since
/// the true functions would differ in the last bit. "Qn" has n fraction bits.
namespace opgate::detail::lowering::fixed {

inline std::int64_t from_real(double value, int fraction_bits) {
  return std::llround(std::ldexp(value, fraction_bits));
}

/// a x b / 2^shift, with ties going up.
constexpr std::int64_t multiply(std::int64_t a, std::int64_t b, int shift = 31) {
  return (a * b + (std::int64_t{1} << (shift - 1))) >> shift;
}

/// value / 2^shift, with ties going away from zero.
constexpr std::int64_t halve(std::int64_t value, int shift) {
  if (shift <= 0) return value;
  return (value + (std::int64_t{1} << (shift - 1)) - (value < 0 ? 1 : 0)) >> shift;
}

/// exp(-x) in Q31, for x >= 0 in Q26. A Taylor series about -1/8 covers the last quarter, and each
/// bit of the whole quarters contributes a factor.
inline std::int64_t exp_of_minus(std::int64_t x) {
  constexpr int quarter_bit = 24;
  if (x == 0) return largest_multiplier;
  const std::int64_t quarters = (x - 1) >> quarter_bit;
  const std::int64_t t = ((quarters << quarter_bit) - x) * 32 + from_real(0.125, 31);
  const std::int64_t square = multiply(t, t);
  const std::int64_t high_terms = halve(multiply(square, square), 2) + multiply(square, t);
  const std::int64_t series = t + halve(multiply(high_terms, from_real(1.0 / 3, 31)) + square, 1);
  const std::int64_t centre = from_real(std::exp(-0.125), 31);
  std::int64_t result = centre + multiply(centre, series);
  for (int bit = 0; (quarters >> bit) != 0; ++bit) {
    if (((quarters >> bit) & 1) != 0) result = multiply(result, from_real(std::exp(-std::ldexp(0.25, bit)), 31));
  }
  return result;
}

/// 1 / sqrt(value) in Q20, for a value in [1, 2^27), by five of Newton's steps in Q28.
inline std::int64_t inverse_root(std::int64_t value) {
  if (value == 1) return std::int64_t{1} << 20;
  const int pairs = (31 - static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value)))) / 2 - 1;
  const std::int64_t half = halve((value << (2 * pairs)) >> 1, 1);
  std::int64_t x = from_real(1, 28);
  for (int step = 0; step < 5; ++step) {
    const std::int64_t cube = clamp_to(range_of(DataType::int32), multiply(multiply(x, x), x) * 64);
    x = clamp_to(range_of(DataType::int32), (multiply(from_real(1.5, 28), x) - multiply(half, cube)) * 8);
  }
  const auto root = static_cast<std::uint32_t>(multiply(x, from_real(std::sqrt(0.5), 31)));
  return rescale(1, {root, 22 - pairs}, Rounding::natural);
}

/// x * relu6(x + 3) / 6 in 16 bits, from and to stored values less their zero points.
class HardSwish {
 public:
  HardSwish(float input_scale, float output_scale)
      : to_output_(to_scale(input_scale / 128 / output_scale)),
        to_ramp_(to_scale(input_scale / 128 / (3.0F / 32768))) {}

  /// TFLite refuses an output scale so fine that it would have to shift left.
  bool applies() const { return to_output_.shift >= 31 && to_ramp_.shift >= 16; }

  std::int64_t operator()(std::int64_t value) const {
    const Range word = range_of(DataType::int16);
    const std::int64_t x = value * 128;
    const int gain = 31 - to_ramp_.shift;
    std::int64_t ramp = gain > 0 ? clamp_to(word, x * (1 << (gain - 1))) : x;
    ramp = multiply(ramp, shortened(to_ramp_).multiplier, 15);
    ramp = gain > 0 ? clamp_to(word, ramp * 2) : halve(ramp, -gain);
    const std::int64_t fraction = (ramp + 32768) >> 1;
    return halve(fraction * multiply(x, shortened(to_output_).multiplier, 15) / 32768, to_output_.shift - 31);
  }

 private:
  Scale to_output_;
  Scale to_ramp_;
};

}  // namespace opgate::detail::lowering::fixed
