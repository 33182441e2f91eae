#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "ethos_u/lowering/elementwise.hpp"
#include "ethos_u/lowering/recipe.hpp"

/// Elementwise operators with two inputs. As in TFLite, int32 inputs are plain integers.
namespace opgate::detail::lowering {

using AddOrSub = Only<ops::add, ops::sub>;

template <>
struct Recipe<AddOrSub> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array a = job.input(0);
    const Array b = job.input(1);
    const Array& output = job.output();
    const Primitive plain{.type = job.op.type == OpType::add ? PrimitiveType::add : PrimitiveType::sub,
                          .clamp = job.clamp()};
    if (a.type == DataType::int32) return map_elements(emitter, plain, output, a, b);
    if (only_shifts(job))
      return map_elements(emitter, plain, output, shifted(emitter, a, output), shifted(emitter, b, output));

    // Both inputs go to half the larger scale, with extra fraction bits.
    const double common = 2.0 * std::max(a.scale, b.scale);
    const int bits = input_scale_bits(a.type);
    const Scale finer = to_scale(std::min(a.scale, b.scale) / common);
    Primitive scaled = as(plain.type, scaling(std::ldexp(common / output.scale, -bits), plain.clamp));
    scaled.input_scale = {a.scale < b.scale ? 0 : 1, {finer.multiplier, finer.shift - bits}};
    map_elements_scaled(emitter, scaled, output, a, b);
  }

 private:
  /// TFLite has a kernel of its own for int16 scales that are all powers of two.
  static bool only_shifts(const Job& job) {
    const auto a = exponent_of(job.input(0).scale);
    const auto b = exponent_of(job.input(1).scale);
    const auto output = exponent_of(job.output().scale);
    return job.op.attributes.pot_scale_int16 && job.input().type == DataType::int16 &&
           job.output().type == DataType::int16 && a && b && output == std::max(a, b) && std::abs(*a - *b) < 31;
  }

  static Array shifted(Emitter& emitter, const Array& input, const Array& output) {
    const int places = *exponent_of(output.scale) - *exponent_of(input.scale);
    if (places == 0) return input;
    return Formula{emitter, input.type}.scaled(input, {.scale = dividing_by(std::int64_t{1} << places)});
  }
};

using Multiply = Only<ops::mul>;

template <>
struct Recipe<Multiply> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array a = job.input(0);
    const Array b = job.input(1);
    if (a.type == DataType::int32 || !job.op.output().quantization.present()) {
      return map_elements(emitter, {.type = PrimitiveType::mul, .clamp = job.clamp()}, job.output(), a, b);
    }
    // TFLite Micro works in double and TensorFlow 2.19 in float. The results seldom differ below 16 bits.
    const double factor = a.type == DataType::int16 ? double{a.scale} * b.scale / job.output().scale
                                                    : a.scale * b.scale / job.output().scale;
    const Primitive output_stage = scaling(factor, job.clamp());
    map_elements_scaled(emitter, as(PrimitiveType::mul, output_stage), job.output(), a, b);
  }
};

using MinOrMax = Only<ops::minimum, ops::maximum>;

/// The rules make sure that all three tensors are quantised alike.
template <>
struct Recipe<MinOrMax> {
  static void lower(Emitter& emitter, const Job& job) {
    const PrimitiveType type = job.op.type == OpType::minimum ? PrimitiveType::min : PrimitiveType::max;
    map_elements(emitter, as(type), job.output().raw(), job.input(0).raw(), job.input(1).raw());
  }
};

using SquaredDifference = Only<ops::squared_difference>;

template <>
struct Recipe<SquaredDifference> {
  static void lower(Emitter& emitter, const Job& job) {
    const Formula wide{emitter, DataType::int32};
    const int bits = job.input().type == DataType::int16 ? 0 : 7;
    const double common = 2.0 * std::max(job.input(0).scale, job.input(1).scale);
    const auto aligned = [&](const Array& input) {
      return wide.scaled(wide.scaled(input, {.scale = {1U << bits, 0}}), scaling(input.scale / common));
    };
    const Array a = aligned(job.input(0));
    const Array difference = wide.sub(a, aligned(job.input(1)));
    const Primitive output_stage = scaling(std::ldexp(common * common / job.output().scale, -2 * bits));
    requantize(emitter, output_stage, job.output(), wide.mul(difference, difference));
  }
};

}  // namespace opgate::detail::lowering
