#pragma once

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
      : emitter_(&emitter), words_(emitter, DataType::int16), wide_(emitter, DataType::int32) {}

  Array sigmoid(const Array& x, int integer_bits) const {
    const Array upper = words_.mul(two_over_one_plus(exp_of_minus_magnitude(x, integer_bits)), words_.number(2));
    // Below zero it is 32767 - upper, and at zero 16384.
    const Array distance = words_.mul(upper.quantized(1, 16384), sign(x));
    const Array borrow = words_.scaled(x, {.clamp = {-1, 0}});
    return words_.add(distance.quantized(1, -16384), borrow);
  }

  Array tanh(const Array& x, int integer_bits) const {
    const Array ratio = two_over_one_plus(exp_of_minus_magnitude(x, integer_bits + 1));
    return words_.mul(words_.mul(ratio.quantized(1, one_q13), words_.number(4)), sign(x));
  }

 private:
  static constexpr std::int64_t one_q13 = 1 << 13;

  Array sign(const Array& x) const { return words_.scaled(x, {.clamp = {-1, 1}}); }
  Array times(const Array& a, const Array& b) const { return words_.mul(a, b, 15); }
  Array halved(const Array& a, int shift) const { return words_.scaled(a, {.scale = dividing_by(1 << shift)}); }

  /// A constant is first rounded to 32 bits, and then to 16.
  static std::int64_t constant(double value, int bits) { return fixed::halve(fixed::from_real(value, bits + 16), 16); }

  /// As fixed::exp_of_minus(). What it gives for 0 is never used.
  Array exp_of_minus_magnitude(const Array& x, int integer_bits) const {
    const int quarter_bit = 13 - integer_bits;
    // One less than the magnitude always fits. Taking half a quarter off it turns rounding into a floor.
    const Array below = emitter_->temporary(DataType::int16, x.shape);
    map_elements(*emitter_, as(PrimitiveType::abs), below.quantized(1, -1), x);
    const Array quarters = words_.scaled(below.quantized(1, 1 << (quarter_bit - 1)), {.scale = {1, quarter_bit}});
    const Array rest = words_.sub(words_.mul(quarters, words_.number(1 << quarter_bit)), below);
    const Array t = words_.mul(rest.quantized(1, 1 - (1 << (quarter_bit - 1))), words_.number(1 << integer_bits));

    const Array square = times(t, t);
    const Array fourth = halved(times(square, square), 2);
    const Array high_terms = times(words_.add(fourth, times(square, t)), words_.number(constant(1.0 / 3, 15)));
    const Array series = words_.add(t, halved(words_.add(high_terms, square), 1));
    const Array centre = words_.number(constant(std::exp(-0.125), 15));
    Array result = wide_.scaled(words_.add(times(series, centre), centre), {});
    for (int bit = 0; bit < integer_bits + 2 && bit < 7; ++bit) result = wide_.mul(result, factors(quarters, bit), 15);
    return result;
  }

  /// exp(-2^bit / 4) wherever that bit of `quarters` is set, and 1 elsewhere. The table takes more
  /// than 127 quarters for 127, which gives 0 all the same.
  Array factors(const Array& quarters, int bit) const {
    const std::int64_t factor = constant(std::exp(-std::ldexp(0.25, bit)), 15);
    return wide_.scaled(quarters, byte_table(*emitter_, DataType::int32, [&](std::int64_t index) {
                          return ((index >> bit) & 1) != 0 ? factor : std::int64_t{1} << 15;
                        }));
  }

  /// 2 / (1 + x) in Q13, for an int32 x in [0, 1), by three of Newton's steps.
  Array two_over_one_plus(const Array& x) const {
    const Array half = words_.apply({.type = PrimitiveType::add, .scale = {1, 1}}, x, wide_.number(32767));
    Array y = words_.add(times(half, words_.number(constant(-32.0 / 17, 13))), words_.number(constant(48.0 / 17, 13)));
    for (int step = 0; step < 3; ++step) {
      const Array correction = times(y, words_.sub(words_.number(one_q13), times(half, y)));
      y = words_.add(y, words_.mul(correction, words_.number(4)));
    }
    return y;
  }

  Emitter* emitter_;
  Formula words_;
  Formula wide_;
};

}  // namespace opgate::detail::lowering
