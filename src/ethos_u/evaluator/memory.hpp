#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/graph/error.hpp>

#include "ethos_u/evaluator/curves.hpp"

/// How a primitive reads its inputs and stores its results, one pixel's channels at a time.
namespace opgate::detail::evaluator {

/// Wide results, before or after the output scale.
using Channels = std::vector<std::int64_t>;

struct Memory {
  std::span<const std::byte> constants;
  std::vector<std::vector<std::byte>> buffers;

  static std::int64_t offset_of(const FeatureMap& map, std::int64_t y, std::int64_t x) {
    // An axis of size 1 is broadcast.
    return map.offset + (map.height > 1 ? y * map.row_stride : 0) + (map.width > 1 ? x * map.column_stride : 0);
  }

  const std::byte* pixel(const FeatureMap& map, std::int64_t y, std::int64_t x) const {
    return (map.buffer == constant_buffer ? constants.data() : buffers[map.buffer].data()) + offset_of(map, y, x);
  }
};

/// Calls `visit` with a value of the C++ type that holds an element.
template <class Visit>
void with_element_type(DataType type, Visit visit) {
  switch (type) {
    case DataType::int8: return visit(std::int8_t{});
    case DataType::uint8: return visit(std::uint8_t{});
    case DataType::int16: return visit(std::int16_t{});
    default: return visit(std::int32_t{});
  }
}

/// A pixel's channels, less the zero point.
template <class Value>
void read_pixel(const Memory& memory, const FeatureMap& map, std::int64_t y, std::int64_t x, Value* values) {
  with_element_type(map.type, [=, bytes = memory.pixel(map, y, x)]<class T>(T) {
    for (std::int64_t c = 0; c < map.depth; ++c)
      values[c] = static_cast<Value>(std::int64_t{load<T>(bytes, c)} - map.zero_point);
  });
}

/// It is not known whether the hardware wraps or saturates, so neither is guessed.
[[noreturn]] inline void overflow(std::int64_t value, const char* where) {
  throw Error("the value " + std::to_string(value) + " overflows " + where);
}

inline void require_int32(std::span<const std::int64_t> values, const char* where) {
  for (const std::int64_t value : values) {
    if (!range_of(DataType::int32).contains(value)) overflow(value, where);
  }
}

inline std::int64_t table_entry(const std::byte* table, DataType type, std::int64_t value) {
  const Range indices = range_of(table_index_type(type));
  const std::int64_t index = clamp_to(indices, value) - indices.min;
  if (type == DataType::int32) return load<std::int32_t>(table, index);
  if (type != DataType::int16) return load<std::uint8_t>(table, index);
  const std::int64_t base = load<std::int16_t>(table, index / 128 * 2);
  const std::int64_t slope = load<std::int16_t>(table, index / 128 * 2 + 1);
  return clamp_to(indices, base + ((slope * (index % 128) + 64) >> 7));
}

/// The output stage after the scale: the zero point, the function and the store.
inline void write_pixel(Memory& memory, const Primitive& primitive, std::int64_t y, std::int64_t x,
                        std::span<std::int64_t> values) {
  const FeatureMap& output = primitive.output;
  const auto finish = [values, zero_point = output.zero_point](auto function) {
    for (std::int64_t& value : values) value = function(value + zero_point);
  };
  if (primitive.function == OutputFunction::table) {
    finish([&](std::int64_t value) { return table_entry(&memory.constants[primitive.table], output.type, value); });
  } else if (primitive.function != OutputFunction::clamp) {
    finish(primitive.function == OutputFunction::tanh ? builtin_tanh : builtin_sigmoid);
  } else if (output.type == DataType::int32) {
    finish([](std::int64_t value) { return value; });
    require_int32(values, "int32");
  } else {
    finish([clamp = primitive.clamp](std::int64_t value) { return clamp_to(clamp, value); });
  }
  std::byte* bytes = memory.buffers[output.buffer].data() + Memory::offset_of(output, y, x);
  with_element_type(output.type, [bytes, values]<class T>(T) {
    for (std::size_t c = 0; c < values.size(); ++c) {
      const auto element = static_cast<T>(values[c]);
      std::memcpy(bytes + c * sizeof(T), &element, sizeof(T));
    }
  });
}

/// Stores what `compute(y, x, values)` leaves in `values`, for each pixel of the output.
template <class Compute>
void for_each_pixel(Memory& memory, const Primitive& primitive, Compute compute) {
  Channels values(primitive.output.depth);
  for (std::int64_t y = 0; y < primitive.output.height; ++y) {
    for (std::int64_t x = 0; x < primitive.output.width; ++x) {
      compute(y, x, std::span{values});
      write_pixel(memory, primitive, y, x, values);
    }
  }
}

inline void apply_scale(const Primitive& primitive, std::span<std::int64_t> values) {
  if (primitive.scale == Scale{}) return;
  for (std::int64_t& value : values) value = rescale(value, primitive.scale, primitive.rounding);
}

}  // namespace opgate::detail::evaluator
