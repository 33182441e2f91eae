#pragma once

#include <cmath>
#include <cstdint>

#include "ethos_u/lowering/recipe.hpp"
#include "ethos_u/lowering/tables.hpp"

/// Functions that are linear on each side of zero.
namespace opgate::detail::lowering {

/// -1 or 1, in a type that may be unsigned.
inline Array sign_constant(Emitter& emitter, DataType type, bool negative) {
  const std::int64_t zero_point = type == DataType::uint8 ? 1 : 0;
  return emitter.scalar(type, zero_point + (negative ? -1 : 1)).quantized(1, zero_point);
}

/// Values below zero are multiplied by `slope` and scaled by `factor`. One of the two halves is
/// always zero, so their sum is exact.
inline void rectify(Emitter& emitter, const Array& output, const Array& input, const Array& slope, double factor) {
  const Array negative = emitter.temporary_like(input);
  map_elements(emitter, {.clamp = clamp_between(input, -unbounded, 0)}, negative, input);
  const Array below = emitter.temporary_like(output);
  map_elements_scaled(emitter, as(PrimitiveType::mul, scaling(factor)), below, negative, slope);
  const Array above = emitter.temporary_like(output);
  requantize(emitter, scaling(input.scale / output.scale, clamp_between(output, 0, unbounded)), above, input);
  map_elements(emitter, as(PrimitiveType::add), output, below, above);
}

using Quantize = Only<ops::quantize>;

template <>
struct Recipe<Quantize> {
  static void lower(Emitter& emitter, const Job& job) { convert(emitter, job.output(), job.input()); }
};

struct Relus {
  static constexpr OpSet ops = ops::relus;
};

template <>
struct Recipe<Relus> {
  static void lower(Emitter& emitter, const Job& job) {
    const OpType type = job.op.type;
    const float high = type == OpType::relu ? unbounded : type == OpType::relu6 ? 6.0F : 1.0F;
    const Range clamp = clamp_between(job.output(), type == OpType::relu_n1_to_1 ? -1.0F : 0.0F, high);
    requantize(emitter, scaling(job.input().scale / job.output().scale, clamp), job.output(), job.input());
  }
};

using Absolute = Only<ops::abs>;

template <>
struct Recipe<Absolute> {
  static void lower(Emitter& emitter, const Job& job) {
    map_elements(emitter, as(PrimitiveType::abs, scaling(job.input().scale / job.output().scale)), job.output(),
                 job.input());
  }
};

using Negate = Only<ops::neg>;

template <>
struct Recipe<Negate> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const Array minus_one = sign_constant(emitter, input.type, true);
    if (input.type == DataType::int32)
      return map_elements(emitter, as(PrimitiveType::mul), job.output(), input, minus_one);
    const Primitive output_stage = scaling(double{input.scale} / job.output().scale);
    map_elements_scaled(emitter, as(PrimitiveType::mul, output_stage), job.output(), input, minus_one);
  }
};

using LeakyRelu = Only<ops::leaky_relu>;

template <>
struct Recipe<LeakyRelu> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const Array& output = job.output();
    const bool flips = job.op.attributes.alpha < 0;
    const float factor = input.scale * std::abs(job.op.attributes.alpha) / output.scale;
    if (element_size(input.type) == 1) {
      return look_up(emitter, output, input, [&](std::int64_t value) {
        if (value >= 0) return rescale(value, to_scale(input.scale / output.scale), Rounding::twice);
        return rescale(flips ? -value : value, to_scale(factor), Rounding::twice);
      });
    }
    if (input.scale == output.scale && !flips)
      return map_elements(emitter, as(PrimitiveType::lrelu, scaling(factor)), output, input);
    rectify(emitter, output, input, sign_constant(emitter, input.type, flips), factor);
  }
};

using Prelu = Only<ops::prelu>;

template <>
struct Recipe<Prelu> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array slope = job.input(1);
    rectify(emitter, job.output(), job.input(), slope, job.input().scale * slope.scale / job.output().scale);
  }
};

}  // namespace opgate::detail::lowering
