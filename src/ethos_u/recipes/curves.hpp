#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "ethos_u/lowering/fixed_point.hpp"
#include "ethos_u/lowering/recipe.hpp"
#include "ethos_u/lowering/tables.hpp"

/// Smooth functions of one input.
namespace opgate::detail::lowering {

/// Takes an int16 input to the unit of the built-in curves, 1/12288, as TFLite's kernels do.
inline Scale to_curve_unit(float input_scale, OutputFunction curve) {
  const auto exponent = exponent_of(input_scale);
  if (exponent == -12) return {3, 0};
  if (exponent == -11 && curve == OutputFunction::tanh) return {6, 0};
  double multiplier = 12288.0 * input_scale;
  int shift = 0;
  for (; multiplier <= 32767.0 / 2 && shift <= 30; ++shift) multiplier *= 2;
  return {static_cast<std::uint32_t>(round_into({0, largest_multiplier}, std::trunc(multiplier))), shift};
}

inline void squash(Emitter& emitter, OutputFunction curve, const Array& output, const Array& input) {
  if (input.type != DataType::int16) {
    return tabulate(emitter, output, input,
                    [curve](float x) { return curve == OutputFunction::tanh ? std::tanh(x) : 1 / (1 + std::exp(-x)); });
  }
  const Array unit_interval{.type = DataType::int16,
                            .scale = exponent_of(output.scale) == -15 ? output.scale : 0x1p-15F};
  write_as(emitter, unit_interval, output, Primitive::widest_clamp, [&](const Array& result, Range /*clamp*/) {
    map_elements(emitter, {.scale = to_curve_unit(input.scale, curve), .function = curve}, result, input);
  });
}

using Sigmoids = Only<ops::logistic, ops::tanh>;

template <>
struct Recipe<Sigmoids> {
  static void lower(Emitter& emitter, const Job& job) {
    squash(emitter, job.op.type == OpType::tanh ? OutputFunction::tanh : OutputFunction::sigmoid, job.output(),
           job.input());
  }
};

using RealFunctions = Only<ops::exp, ops::log, ops::elu, ops::gelu>;

template <>
struct Recipe<RealFunctions> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array& output = job.output();
    const float lowest =
        (static_cast<float>(range_of(output.type).min) - static_cast<float>(output.zero_point)) * output.scale;
    tabulate(emitter, output, job.input(), [&](float x) {
      switch (job.op.type) {
        case OpType::exp: return std::exp(x);
        case OpType::log: return x > 0 ? std::log(x) : lowest;
        case OpType::elu: return x < 0 ? std::expm1(x) : x;
        default: return gelu(x, job.op.attributes.approximate);
      }
    });
  }

 private:
  static float gelu(float x, bool approximate) {
    constexpr float root_half = std::numbers::sqrt2_v<float> / 2;
    constexpr auto root_two_over_pi = static_cast<float>(std::numbers::sqrt2 * std::numbers::inv_sqrtpi);
    if (!approximate) return 0.5F * x * std::erfc(-x * root_half);
    return 0.5F * x * (1 + std::tanh(root_two_over_pi * (x + 0.044715F * x * x * x)));
  }
};

using InverseRoot = Only<ops::rsqrt>;

/// An input that is not positive gives the largest output.
template <>
struct Recipe<InverseRoot> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const Array& output = job.output();
    if (input.type == DataType::int16) {
      const float highest = (32767 - static_cast<float>(output.zero_point)) * output.scale;
      return tabulate(emitter, output, input, [highest](float x) { return x > 0 ? 1 / std::sqrt(x) : highest; });
    }
    const Scale scale = to_scale(std::ldexp(1.0 / (std::sqrt(input.scale) * output.scale), -20));
    look_up(emitter, output, input, [scale](std::int64_t value) {
      return value > 0 ? rescale(fixed::inverse_root(value), scale, Rounding::twice) : saturated;
    });
  }
};

using HardSwish = Only<ops::hard_swish>;

template <>
struct Recipe<HardSwish> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const fixed::HardSwish method{input.scale, job.output().scale};
    if (element_size(input.type) == 1 && method.applies()) return look_up(emitter, job.output(), input, method);
    tabulate(emitter, job.output(), input, [](float x) { return x * std::clamp(x + 3, 0.0F, 6.0F) / 6; });
  }
};

}  // namespace opgate::detail::lowering
