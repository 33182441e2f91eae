#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include <opgate/compiler/program.hpp>

/// What a program's numbers mean. The recipes and the evaluator share it.
namespace opgate::detail {

inline constexpr TypeSet feature_map_types{DataType::int8, DataType::uint8, DataType::int16, DataType::int32};

constexpr std::int64_t element_size(DataType type) { return bit_width(type) / 8; }

/// Any type that is not 8 or 16 bits wide is taken for int32.
constexpr Range range_of(DataType type) {
  switch (type) {
    case DataType::int8: return {-128, 127};
    case DataType::uint8: return {0, 255};
    case DataType::int16: return {-32768, 32767};
    case DataType::uint16: return {0, 65535};
    default: return {std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::max()};
  }
}

constexpr std::int64_t clamp_to(Range range, std::int64_t value) {
  return std::min(std::max(value, range.min), range.max);
}

template <class T>
T load(const std::byte* bytes, std::int64_t index = 0) {
  T value{};
  std::memcpy(&value, bytes + index * std::int64_t{sizeof(T)}, sizeof(T));
  return value;
}

/// The output stage's multiplication, made ready for many values. The result saturates far outside int32.
class Rescaler {
 public:
  constexpr Rescaler() = default;
  /// Rounding twice first rounds at bit 31 of the product, less any fraction bits that the value is taken to have.
  constexpr Rescaler(Scale scale, Rounding rounding, int fraction_bits = 0)
      : multiplier_(scale.multiplier), shift_(scale.shift & Scale::max_shift) {
    const std::int64_t half = shift_ > 0 ? std::int64_t{1} << (shift_ - 1) : 0;
    const int first_shift = 31 - fraction_bits;
    const std::int64_t first_rounding =
        rounding == Rounding::twice && shift_ > first_shift ? 1 << (first_shift - 1) : 0;
    nudge_ = half + first_rounding;
    if_negative_ = -2 * first_rounding;
  }

  static constexpr Rescaler towards_zero(Scale scale) {
    Rescaler rescaler{scale, Rounding::natural};
    rescaler.nudge_ = 0;
    rescaler.if_negative_ = saturated >> (Scale::max_shift - rescaler.shift_);
    return rescaler;
  }

  constexpr Scale scale() const { return {multiplier_, shift_}; }

  /// What is added to the product before the shift. Only the value's sign matters.
  constexpr std::int64_t nudge(std::int64_t value) const { return nudge_ + (if_negative_ & (value >> 63)); }

  /// Such a value needs only 64 bits.
  static constexpr bool is_small(std::int64_t value) { return value > -(1 << 30) && value < 1 << 30; }
  constexpr std::int64_t of_small(std::int64_t value) const { return (value * multiplier_ + nudge(value)) >> shift_; }

  constexpr std::int64_t operator()(std::int64_t value) const {
    if (is_small(value)) [[likely]] {
      return of_small(value);
    }
    return in_two_words(value, nudge(value));
  }

 private:
  /// The same for a product of up to 96 bits, with the result held within 2^62 either way.
  constexpr std::int64_t in_two_words(std::int64_t value, std::int64_t nudge) const {
    const std::uint64_t low =
        std::uint64_t{static_cast<std::uint32_t>(value)} * multiplier_ + static_cast<std::uint32_t>(nudge);
    const std::int64_t high = (value >> 32) * multiplier_ + (nudge >> 32) + static_cast<std::int64_t>(low >> 32U);
    constexpr std::int64_t bound = std::int64_t{1} << 62;
    if (shift_ >= 32) return std::clamp(high >> (shift_ - 32), -bound, bound);
    const int spare = 32 - shift_;
    if (high >= bound >> spare) return bound;
    if (high < -bound >> spare) return -bound;
    return (high << spare) + (static_cast<std::uint32_t>(low) >> shift_);
  }

  std::uint32_t multiplier_ = 1;
  int shift_ = 0;
  std::int64_t nudge_ = 0;
  std::int64_t if_negative_ = 0;
};

constexpr std::int64_t rescale(std::int64_t value, Scale scale, Rounding rounding) {
  return Rescaler{scale, rounding}(value);
}

/// The fraction bits that an add or a sub with an InputScale gives its inputs.
constexpr int input_scale_bits(DataType type) { return element_size(type) == 2 ? 15 : 20; }

/// The type that a primitive's result is clamped to before it indexes a table.
constexpr DataType table_index_type(DataType output) { return output == DataType::int32 ? DataType::int8 : output; }

inline constexpr std::int64_t byte_table_entries = 256;
inline constexpr std::int64_t int16_table_entries = 512;

/// An entry for an int16 output is a base and a slope.
constexpr std::int64_t table_bytes(DataType output) {
  return element_size(output) == 2 ? int16_table_entries * 4 : byte_table_entries * element_size(output);
}

constexpr bool is_elementwise(PrimitiveType type) { return type > PrimitiveType::reduce_sum; }

/// Whether an output channel comes from all the input's channels, and not from the one of the same number.
constexpr bool mixes_channels(PrimitiveType type) {
  return type == PrimitiveType::conv || type == PrimitiveType::reduce_sum;
}

/// How many weights a conv or a depthwise has for one output channel.
constexpr std::int64_t taps_of(const Primitive& primitive) {
  const std::int64_t depth = primitive.type == PrimitiveType::conv ? primitive.input.depth : 1;
  return saturating_mul(std::int64_t{primitive.kernel.size.h} * primitive.kernel.size.w, depth);
}

/// A primitive's weights, with each channel's bias, multiplier and shift.
constexpr std::int64_t weight_bytes_of(const Primitive& primitive) {
  constexpr std::int64_t per_channel = sizeof(std::int64_t) + sizeof(std::uint32_t) + sizeof(std::uint8_t);
  if (!has_weights(primitive.type)) return 0;
  return saturating_mul(saturating_add(taps_of(primitive), per_channel), primitive.output.depth);
}

constexpr std::int64_t elements_of(const FeatureMap& map) {
  return saturating_mul(std::int64_t{map.height} * map.width, map.depth);
}

}  // namespace opgate::detail
