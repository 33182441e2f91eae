#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "ethos_u/lowering/fixed_point.hpp"
#include "ethos_u/lowering/tables.hpp"

namespace opgate::detail::lowering {

/// The sigmoid and tanh of TFLite's LSTM kernel, which works them out in 16-bit fixed point. The
/// hardware's built-in curves differ from those in the last bits, and a recurrence feeds any
/// difference back, so these take the same steps as the kernel. Results are Q15.
class GateCurves {
 public:
  explicit GateCurves(Emitter& emitter)
      : emitter_(&emitter),
        words_(emitter, DataType::int16),
        last_quarter_(last_quarter_table()),
        factors_(factor_table()) {}

  struct Results {
    Array sigmoid{};
    Array tanh{};
  };

  /// The sigmoid of the first `sigmoids` channels and the tanh of the rest. Both start from an exponential, of |x| and
  /// of 2|x|, so most steps serve all the channels at once.
  Results apply(const Array& x, int integer_bits, std::int64_t sigmoids) const {
    const auto first = [sigmoids](const Array& all) { return all.slice(-1, 0, sigmoids); };
    const auto rest = [sigmoids](const Array& all) { return all.slice(-1, sigmoids, all.size(-1) - sigmoids); };
    const int bits = std::min(integer_bits + (sigmoids > 0 ? 0 : 1), tabled_bits);
    const Array magnitude = emitter_->temporary(DataType::int16, x.shape).quantized(1, lowest);
    const auto measure = [&](const Array& to, const Array& from, int shift) {
      map_elements(*emitter_, {.type = PrimitiveType::abs, .scale = {1U << shift, 0}}, to, from);
    };
    if (sigmoids > 0) measure(first(magnitude), first(x), integer_bits - bits);
    measure(rest(magnitude), rest(x), integer_bits + 1 - bits);

    // Both of these have the opposite sign, so their product has the right one.
    const Array excess = minus_two_over_one_plus(exp_of_minus(magnitude, bits)).quantized(1, -one_q13);
    const Array sign = words_.apply({.type = PrimitiveType::mul, .clamp = {-1, 1}}, x, words_.number(-1));
    const auto signed_excess = [&](auto part, std::uint32_t gain, std::int64_t most) {
      return words_.apply({.type = PrimitiveType::mul, .scale = {gain, 0}, .clamp = {-most, most}}, part(excess),
                          part(sign));
    };
    Results results{.tanh = signed_excess(rest, 4, 32767)};
    if (sigmoids == 0) return results;
    // Below zero it is 32767 less what it is above.
    const Array distance = signed_excess(first, 2, 16383);
    const Array borrow = words_.apply({.type = PrimitiveType::mul, .clamp = {-1, 0}}, first(x), words_.number(1));
    results.sigmoid = words_.add(distance.quantized(1, -16384), borrow);
    return results;
  }

 private:
  static constexpr std::int64_t one_q13 = 1 << 13, lowest = -32768;
  /// With this many integer bits a quarter has 1024 values, which is as many as a table can give exactly.
  static constexpr int tabled_bits = 3;
  /// The exponential of any more quarters than these bits hold is 0.
  static constexpr int quarter_bits = 6;
  static constexpr std::int64_t entry_width = 65536 / int16_table_entries;

  Array times(const Array& a, const Array& b) const { return words_.mul(a, b, 15); }
  Array halved(const Array& a, int shift) const { return words_.scaled(a, {.scale = dividing_by(1 << shift)}); }

  /// (a / 2^shift - b) x 2^gain, with nothing lost.
  static Primitive scaled_difference(int shift, int gain, Primitive output_stage = {}) {
    const int bits = input_scale_bits(DataType::int16) - 1;
    output_stage.input_scale = InputScale{0, {1U << 30, 30 - bits + shift}};
    output_stage.scale = {1U << 30, 30 + bits - gain};
    return as(PrimitiveType::sub, output_stage);
  }

  /// A constant is first rounded to 32 bits, and then to 16.
  static std::int64_t constant(double value, int bits) { return fixed::halve(fixed::from_real(value, bits + 16), 16); }

  Primitive table_of(const Sizes& entries) const {
    return {.function = OutputFunction::table, .table = emitter_->constant(DataType::int16, entries).offset};
  }

  /// What series() gives, at the start and in the middle of each entry.
  Primitive last_quarter_table() const {
    const auto product = [](std::int64_t a, std::int64_t b) { return rescale(a * b, {1, 15}, Rounding::natural); };
    const auto value = [&](std::int64_t index) {
      const std::int64_t t = (int16_table_entries - 1 - index) * (1 << tabled_bits), square = product(t, t);
      const std::int64_t high_terms =
          product(fixed::halve(product(square, square), 2) + product(square, t), constant(1.0 / 3, 15));
      const std::int64_t centre = constant(std::exp(-0.125), 15);
      return std::min<std::int64_t>(centre + product(t + fixed::halve(high_terms + square, 1), centre), 32767);
    };
    Sizes entries;
    for (std::int64_t i = 0; i < 2 * int16_table_entries; i += 2)
      entries.insert(entries.end(), {value(i), 2 * (value(i + 1) - value(i))});
    return table_of(entries);
  }

  /// For each bit and each number of quarters, one less than exp(-2^bit / 4) if that bit is set, and than 1 otherwise.
  Primitive factor_table() const {
    Sizes entries;
    for (std::int64_t i = 0; i < int16_table_entries; ++i) {
      const auto bit = static_cast<int>(i >> quarter_bits);
      entries.insert(entries.end(),
                     {(i >> bit & 1) != 0 ? constant(std::exp(-std::ldexp(0.25, bit)), 15) - 1 : 32767, 0});
    }
    return table_of(entries);
  }

  /// exp(t - 1/8), by Taylor's series.
  Array series(const Array& t) const {
    const Array square = times(t, t);
    const Array fourth = halved(times(square, square), 2);
    const Array high_terms = times(words_.add(fourth, times(square, t)), words_.number(constant(1.0 / 3, 15)));
    const Array centre = words_.number(constant(std::exp(-0.125), 15));
    return words_.add(times(words_.add(t, halved(words_.add(high_terms, square), 1)), centre), centre);
  }

  /// As fixed::exp_of_minus(). What it gives for 0 is never used.
  Array exp_of_minus(const Array& magnitude, int integer_bits) const {
    const int quarter_bit = 13 - integer_bits;
    const Array below = magnitude.quantized(1, lowest + 1);
    // Taking half a quarter off turns rounding into a floor.
    const Array quarters =
        words_.apply({.type = PrimitiveType::sub, .scale = {1, quarter_bit}, .clamp = {0, (1 << quarter_bits) - 1}},
                     below, words_.number(1 << (quarter_bit - 1)));
    // The part of a quarter that is left over, spread over all of int16.
    const bool tabled = integer_bits == tabled_bits;
    Array result = emitter_->temporary(DataType::int16, magnitude.shape);
    map_elements(*emitter_, scaled_difference(quarter_bit, 16, tabled ? last_quarter_ : Primitive{}),
                 result.quantized(1, lowest), below, quarters);
    if (!tabled)
      result = series(
          words_.apply({.type = PrimitiveType::sub, .scale = {1, 3}}, words_.number(-(8 << integer_bits)), result));

    // Alike steps in a row take fewer commands, which counts for more than memory if the array is small.
    const int at_once = magnitude.elements() <= 128 ? quarter_bits : 1;
    for (int first = 0; first < quarter_bits; first += at_once) {
      const Array factors = emitter_->temporary(DataType::int16, magnitude.with_axis(0, at_once).shape);
      for (int i = 0; i < at_once; ++i) {
        const std::int64_t first_entry = lowest + ((first + i) * entry_width << quarter_bits);
        map_elements(*emitter_, as(PrimitiveType::mul, factors_), factors.at(0, i).quantized(1, first_entry), quarters,
                     words_.number(entry_width));
      }
      for (int i = 0; i < at_once; ++i) result = times(result, factors.at(0, i).quantized(1, -1));
    }
    return result;
  }

  /// -2 / (1 + x) in Q13, for x in [0, 1), by three of Newton's steps. With that sign, a zero point can stand for the
  /// subtraction from one and every product still rounds as the kernel's.
  Array minus_two_over_one_plus(const Array& x) const {
    const Array minus_half = words_.apply({.type = PrimitiveType::sub, .scale = {1, 1}}, words_.number(lowest), x);
    Array y = words_.sub(words_.number(-constant(48.0 / 17, 13)),
                         times(minus_half, words_.number(-constant(-32.0 / 17, 13))));
    for (int step = 0; step < 3; ++step)
      y = words_.apply(scaled_difference(2, 2), y, times(times(y, minus_half).quantized(1, one_q13), y));
    return y;
  }

  Emitter* emitter_;
  Formula words_;
  Primitive last_quarter_, factors_;
};

}  // namespace opgate::detail::lowering
