#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include <opgate/view/attributes.hpp>

#include "ethos_u/lowering/array.hpp"

/// Real factors as the integers that the hardware takes. Whether a factor is formed in float or in
/// double decides the last bit of some results, so each recipe forms it as TFLite's kernel does.
namespace opgate::detail::lowering {

inline constexpr std::uint32_t largest_multiplier = std::numeric_limits<std::int32_t>::max();

/// With a multiplier in [2^30, 2^31). A factor too large for that saturates any result anyway.
inline Scale to_scale(double factor) {
  require(factor >= 0, "its scales give a factor that is negative or not a number");
  if (factor >= largest_multiplier) return {largest_multiplier, 0};
  int exponent = 0;
  auto multiplier = static_cast<std::uint32_t>(std::llround(std::ldexp(std::frexp(factor, &exponent), 31)));
  if (multiplier > largest_multiplier) {
    multiplier /= 2;
    ++exponent;
  }
  return exponent < -31 ? Scale{0, 31} : Scale{multiplier, 31 - exponent};
}

/// Cut to 15 bits, as TFLite does for a 64-bit accumulator.
inline Scale shortened(Scale scale) {
  const std::uint32_t multiplier = std::min((scale.multiplier + (1U << 15)) >> 16, 32767U);
  return scale.shift >= 16 ? Scale{multiplier, scale.shift - 16} : Scale{multiplier << 16, scale.shift};
}

/// With natural rounding this divides by `count`, and sends ties away from zero.
inline Scale dividing_by(std::int64_t count) {
  const int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count - 1)));
  require(count > 0 && bits <= 31, shapes_disagree);
  const std::int64_t scaled = (std::int64_t{1} << (31 + bits)) + (std::int64_t{1} << bits);
  return {static_cast<std::uint32_t>(scaled / count), 31 + bits};
}

/// The exponent of a scale that TFLite takes for a power of two.
inline std::optional<int> exponent_of(float scale) {
  const float exponent = std::log2(scale);
  if (std::abs(exponent - std::round(exponent)) < 1e-3F) return static_cast<int>(std::round(exponent));
  return std::nullopt;
}

/// A real number rounded into a range. One that is not a number gives the least.
template <class Real>
std::int64_t round_into(Range range, Real value) {
  const double whole = std::round(value);
  if (whole >= static_cast<double>(range.max)) return range.max;
  return whole > static_cast<double>(range.min) ? static_cast<std::int64_t>(whole) : range.min;
}

/// The stored values of `output` that stand for the real interval [low, high].
inline Range clamp_between(const Array& output, float low, float high) {
  const auto stored = [&output](float real) {
    return round_into(Primitive::widest_clamp,
                      double{std::round(real / output.scale)} + static_cast<double>(output.zero_point));
  };
  return {stored(low), stored(high)};
}

inline constexpr float unbounded = std::numeric_limits<float>::infinity();

inline Range clamp_for(Activation activation, const Array& output) {
  switch (activation) {
    case Activation::none: return Primitive::widest_clamp;
    case Activation::relu: return clamp_between(output, 0, unbounded);
    case Activation::relu6: return clamp_between(output, 0, 6);
    case Activation::relu_n1_to_1: return clamp_between(output, -1, 1);
    default: refuse(std::string{"the hardware has no fused "} + name(activation));
  }
}

}  // namespace opgate::detail::lowering
