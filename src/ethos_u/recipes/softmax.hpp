#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "ethos_u/lowering/fixed_point.hpp"
#include "ethos_u/lowering/folds.hpp"
#include "ethos_u/lowering/recipe.hpp"
#include "ethos_u/lowering/tables.hpp"

namespace opgate::detail::lowering {

using Softmax = Only<ops::softmax>;

/// Both forms take the exponential of each value less its row's largest, and scale the sum into
/// [1, 2) by counting its leading zeros, where its reciprocal is easy to find.
template <>
struct Recipe<Softmax> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input().raw().with_rank(job.output().rank());
    const Array peak = largest(emitter, input, last_axis(input));
    const float beta = job.op.attributes.beta;
    write_as(emitter, natural_form(input, job.output()), job.output(), Primitive::widest_clamp,
             [&](const Array& output, Range /*clamp*/) {
               (input.type == DataType::int16 ? from_int16 : from_bytes)(emitter, output, input, peak, beta);
             });
  }

 private:
  /// The type and quantisation that the method gives. TFLite demands them, give or take a little.
  static Array natural_form(const Array& input, const Array& output) {
    const bool from_words = input.type == DataType::int16;
    const DataType type = from_words || output.type == DataType::int32 ? DataType::int16 : output.type;
    const float unit = std::ldexp(1.0F, from_words ? -15 : -bit_width(type));
    return {.type = type,
            .zero_point = from_words ? 0 : range_of(type).min,
            .scale = std::abs(output.scale / unit - 1) < 0.01F ? output.scale : unit};
  }

  /// Exponentials in Q31, for differences from -255 up to 0.
  static Primitive exponentials(Emitter& emitter, double factor) {
    const Scale to_q26 = to_scale(std::ldexp(factor, 26));
    const double farthest = std::ldexp(31.0, to_q26.shift - 5);
    return byte_table(emitter, DataType::int32, [&](std::int64_t index) {
      const std::int64_t difference = index - (byte_table_entries - 1);
      return static_cast<double>(-difference) > farthest
                 ? 0
                 : fixed::exp_of_minus(-rescale(difference, to_q26, Rounding::twice));
    });
  }

  /// 1 / d in Q29, for d in [1/2, 1) in Q31, by three of Newton's steps.
  static Array reciprocal(const Formula& wide, const Array& d) {
    const Array line = wide.mul(d, wide.number(fixed::from_real(-32.0 / 17, 29)), 31);
    Array x = wide.add(line, wide.number(fixed::from_real(48.0 / 17, 29)));
    const Array one = wide.number(fixed::from_real(1, 29));
    for (int step = 0; step < 3; ++step) {
      const Array correction = wide.mul(x, wide.sub(one, wide.mul(x, d, 31)), 31);
      x = wide.add(x, wide.mul(correction, wide.number(4)));
    }
    return x;
  }

  /// 4096 terms of one in Q19 overflow. From 1024 on every 8-bit share is zero, so the sum may as well stop growing.
  static Array saturated_total(Emitter& emitter, const Array& terms) {
    constexpr std::int64_t safe = 4095;
    const Formula wide{emitter, DataType::int32};
    const auto part = [&](std::int64_t first) {
      return total(emitter, terms.slice(-1, first, std::min(safe, terms.size(-1) - first)), last_axis(terms));
    };
    // A product saturates, so this is the lesser of a sum and 1024.
    const auto capped = [&](const Array& value) { return wide.shr(wide.mul(value, wide.number(4)), wide.number(2)); };
    Array sum = part(0);
    for (std::int64_t first = safe; first < terms.size(-1); first += safe)
      sum = wide.add(capped(sum), capped(part(first)));
    return sum;
  }

  static void from_bytes(Emitter& emitter, const Array& output, const Array& input, const Array& peak, float beta) {
    const Formula wide{emitter, DataType::int32};
    const Array powers = emitter.temporary(DataType::int32, input.shape);
    map_elements(emitter, as(PrimitiveType::sub, exponentials(emitter, double{beta} * input.scale)),
                 powers.quantized(1, range_of(DataType::int8).max), input, peak);

    const Array terms = wide.shr(powers, wide.number(12));
    const Array sum =
        output.type == DataType::int16 ? total(emitter, terms, last_axis(input)) : saturated_total(emitter, terms);
    const Array zeros = wide.clz(sum);
    Array inverse = reciprocal(wide, wide.shl(sum, wide.sub(zeros, wide.number(1))));
    Array shift = wide.sub(wide.number(43 - bit_width(output.type)), zeros);
    // Only a long row can ask for a shift past 31, which would leave nothing.
    if (constexpr std::int64_t long_row = 512; output.type != DataType::int16 && input.size(-1) >= long_row) {
      const auto within = [&](const Array& values, Range range) {
        return wide.scaled(Formula{emitter, DataType::int16}.scaled(values, {.clamp = range}), {});
      };
      inverse = wide.mul(inverse, within(wide.sub(wide.number(32), shift), {0, 1}));
      shift = within(shift, {0, 31});
    }
    const Array shares = wide.mul(powers, inverse, 30);
    if (output.type != DataType::int16) return map_elements(emitter, as(PrimitiveType::shr), output, shares, shift);
    map_elements(emitter, as(PrimitiveType::add), output.raw(), wide.shr(shares, shift),
                 wide.number(output.zero_point));
  }

  static void from_int16(Emitter& emitter, const Array& output, const Array& input, const Array& peak, float beta) {
    constexpr double steps = 65535;
    const Formula wide{emitter, DataType::int32};
    const Formula words{emitter, DataType::int16};
    const auto unit = Interval<double>::of(2 / steps, 0);
    const Primitive exponential =
        int16_table(emitter, Interval<double>::of(10 / steps, 32767), unit, 0, [](double x) { return std::exp(x); });
    const Primitive inverse_of_one_plus =
        int16_table(emitter, Interval<double>::of(1 / steps, -32768), unit, 0, [](double x) { return 1 / (1 + x); });

    const Array exponents = wide.scaled(wide.sub(input, peak), scaling(input.scale * beta / (10 / steps)));
    const Array powers = words.apply(as(PrimitiveType::add, exponential), exponents, wide.number(32767));
    const Array sum = total(emitter, powers, last_axis(input));
    const Array zeros = wide.clz(sum);
    const Array normalised = wide.shr(wide.shl(sum, wide.sub(zeros, wide.number(1))), wide.number(14));
    const Array inverse =
        words.apply(as(PrimitiveType::sub, inverse_of_one_plus), normalised, wide.number(65536 + 32768));
    const Array shares = wide.mul(powers, inverse);
    map_elements(emitter, {.type = PrimitiveType::shr, .clamp = {0, 32767}}, output, shares,
                 wide.sub(wide.number(31), zeros));
  }
};

}  // namespace opgate::detail::lowering
