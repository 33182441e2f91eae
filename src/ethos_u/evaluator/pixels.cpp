#include "ethos_u/evaluator/pixels.hpp"

#include <cstring>
#include <string>
#include <type_traits>

#include "ethos_u/evaluator/curves.hpp"
#include "ethos_u/evaluator/vectorised.hpp"

namespace opgate::detail::evaluator {
namespace {

template <class T>
std::int64_t table_entry(const std::byte* table, DataType type, std::int64_t value) {
  const Range indices = range_of(table_index_type(type));
  const std::int64_t index = clamp_to(indices, value) - indices.min;
  if constexpr (sizeof(T) == sizeof(std::int16_t)) {
    const std::int64_t base = load<std::int16_t>(table, index / 128 * 2);
    const std::int64_t slope = load<std::int16_t>(table, index / 128 * 2 + 1);
    return clamp_to(indices, base + ((slope * (index % 128) + 64) >> 7));
  } else {
    return load<T>(table, index);
  }
}

Range bounds_of(const Job& job) {
  const Primitive& primitive = job.primitive;
  const bool clamps = primitive.output.type != DataType::int32 || job.modes.clamps_int32;
  return clamps ? primitive.clamp : range_of(DataType::int32);
}

/// Calls `visit(offset, index, count)` for each run of `count` elements that are contiguous both in memory and among
/// the pixels' values, which `index` counts.
template <class T, class Visit>
OPGATE_IN_LOOP void for_each_run(const FeatureMap& map, const Placement& placement, std::int64_t first,
                                 std::int64_t count, Visit visit) {
  const std::int64_t depth = map.depth;
  const std::int64_t stride = map.column_stride;
  for_each_strip(map, placement, first, count, [=](Strip strip) {
    const std::int64_t index = strip.pixel * depth + strip.channel;
    if (strip.channels == depth && stride == depth * std::int64_t{sizeof(T)}) {
      return visit(strip.offset, index, strip.pixels * depth);
    }
    const auto each_pixel = [=](auto channels) {
      for (std::int64_t x = 0; x < strip.pixels; ++x) visit(strip.offset + x * stride, index + x * depth, channels);
    };
    // The compiler does much better with the two commonest lengths in sight.
    if (strip.channels == brick_depth) return each_pixel(std::integral_constant<std::int64_t, brick_depth>{});
    if (strip.channels == 1) return each_pixel(std::integral_constant<std::int64_t, 1>{});
    each_pixel(strip.channels);
  });
}

template <class T, class Value>
OPGATE_IN_LOOP void unpack(const std::byte* __restrict from, std::int64_t count, std::int32_t zero_point,
                           Value* __restrict to) {
  for (std::int64_t i = 0; i < count; ++i) to[i] = static_cast<Value>(std::int64_t{load<T>(from, i)} - zero_point);
}

template <class T, class Value>
OPGATE_IN_LOOP void pack(const Value* __restrict from, std::int64_t count, Value least, Value most, Value zero_point,
                         std::byte* __restrict to) {
  for (std::int64_t i = 0; i < count; ++i) {
    const auto element = static_cast<T>(std::min(std::max(Value{from[i]}, least), most) + zero_point);
    std::memcpy(to + i * sizeof(T), &element, sizeof(T));
  }
}

/// Adds the zero point and clamps. The bounds, less the zero point, must fit a Value.
template <class Value>
void store(const Job& job, std::int64_t first, std::int64_t count, std::span<Value> values, std::int64_t zero_point,
           Range bounds, Workspace& workspace) {
  const FeatureMap& output = job.primitive.output;
  with_element_type(output.type, [&, memory = job.output.memory]<class T>(T) {
    // Narrowing all the values at once is quicker than narrowing each run, which may be short.
    std::byte* elements = room(workspace.results, std::ssize(values) * std::int64_t{sizeof(T)}).data();
    vectorised(workspace.vectors, [=] {
      pack<T>(values.data(), std::ssize(values), static_cast<Value>(bounds.min - zero_point),
              static_cast<Value>(bounds.max - zero_point), static_cast<Value>(zero_point), elements);
    });
    for_each_run<T>(output, job.output.placement, first, count, [=](std::int64_t offset, std::int64_t index, auto n) {
      std::memcpy(memory + offset, elements + index * sizeof(T), n * sizeof(T));
    });
  });
}

}  // namespace

template <class Value>
void read_pixels(Vectors vectors, const FeatureMap& map, const Placed<const std::byte>& placed, std::int64_t first,
                 std::int64_t count, Value* values) {
  with_element_type(map.type, [&, memory = placed.memory, zero_point = map.zero_point]<class T>(T) {
    vectorised(vectors, [&] {
      for_each_run<T>(map, placed.placement, first, count, [=](std::int64_t offset, std::int64_t index, auto n) {
        unpack<T>(memory + offset, n, zero_point, values + index);
      });
    });
  });
}

template void read_pixels(Vectors, const FeatureMap&, const Placed<const std::byte>&, std::int64_t, std::int64_t,
                          std::int16_t*);
template void read_pixels(Vectors, const FeatureMap&, const Placed<const std::byte>&, std::int64_t, std::int64_t,
                          std::int64_t*);

void require_bits(Wide values, int bits, const char* where) {
  const std::int64_t reach = std::int64_t{1} << (bits - 1);
  for (const std::int64_t value : values) {
    if (value < -reach || value >= reach)
      throw UnknownResult("the value " + std::to_string(value) + " overflows " + where);
  }
}

void rescale_each(Vectors vectors, Rescaler rescaler, Wide values) {
  vectorised(vectors, [rescaler, values] {
    const Rescaler scale = rescaler;  // A copy, which no store can change.
    std::int64_t large = 0;
    for (const std::int64_t value : values) large += Rescaler::is_small(value) ? 0 : 1;
    if (large == 0) {
      for (std::int64_t& value : values) value = scale.of_small(value);
    } else {
      for (std::int64_t& value : values) value = scale(value);
    }
  });
}

void apply_scale(Vectors vectors, const Job& job, Wide values) {
  if (job.primitive.scale != Scale{}) rescale_each(vectors, job.rescaler(job.primitive.scale), values);
}

void write_pixels(const Job& job, std::int64_t first, std::int64_t count, Wide values, Workspace& workspace) {
  const Primitive& primitive = job.primitive;
  const FeatureMap& output = primitive.output;
  std::int64_t zero_point = output.zero_point;
  const auto apply = [&](auto function) {
    for (std::int64_t& value : values) value = function(value + zero_point);
    zero_point = 0;
  };
  Range bounds = bounds_of(job);
  if (primitive.function == OutputFunction::table) {
    with_element_type(output.type, [&]<class T>(T) {
      apply([table = job.table, type = output.type](std::int64_t value) { return table_entry<T>(table, type, value); });
    });
    bounds = range_of(output.type);
  } else if (primitive.function != OutputFunction::clamp) {
    apply(primitive.function == OutputFunction::tanh ? builtin_tanh : builtin_sigmoid);
  } else if (output.type == DataType::int32 && !job.modes.clamps_int32 && primitive.type != PrimitiveType::mul) {
    // Only a product is known to saturate.
    apply([](std::int64_t value) { return value; });
    require_bits(values, 32, "int32");
  }
  store(job, first, count, values, zero_point, bounds, workspace);
}

void write_pixels(const Job& job, std::int64_t first, std::int64_t count, Narrow values, Workspace& workspace) {
  const Primitive& primitive = job.primitive;
  const FeatureMap& output = primitive.output;
  if (primitive.function == OutputFunction::clamp && output.type != DataType::int32 &&
      Rescaler::is_small(output.zero_point)) {
    return store(job, first, count, values, output.zero_point, primitive.clamp, workspace);
  }
  const Wide wide = room(workspace.values, std::ssize(values));
  std::ranges::copy(values, wide.begin());
  write_pixels(job, first, count, wide, workspace);
}

}  // namespace opgate::detail::evaluator
