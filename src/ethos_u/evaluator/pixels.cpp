#include "ethos_u/evaluator/pixels.hpp"

#include <cstring>
#include <string>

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

}  // namespace

void require_bits(Wide values, int bits, const char* where) {
  const std::int64_t reach = std::int64_t{1} << (bits - 1);
  for (const std::int64_t value : values) {
    if (value < -reach || value >= reach)
      throw UnknownResult("the value " + std::to_string(value) + " overflows " + where);
  }
}

void apply_scale(const Job& job, Wide values) {
  if (job.primitive.scale == Scale{}) return;
  std::ranges::transform(values, values.begin(), job.rescaler(job.primitive.scale));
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

  with_element_type(output.type, [&, memory = job.output.memory]<class T>(T) {
    // Narrowing all the values at once is quicker than narrowing each run, which may be short.
    std::byte* elements = room(workspace.results, std::ssize(values) * std::int64_t{sizeof(T)}).data();
    vectorised([values, elements, bounds, zero_point] {
      const auto [least, most] = bounds;
      const std::int64_t offset = zero_point;
      const std::int64_t* __restrict from = values.data();
      std::byte* __restrict to = elements;
      for (std::size_t i = 0, size = values.size(); i < size; ++i) {
        const auto element = static_cast<T>(clamp_to({least, most}, from[i] + offset));
        std::memcpy(to + i * sizeof(T), &element, sizeof(T));
      }
    });
    for_each_run<T>(output, job.output.placement, first, count,
                    [=](std::int64_t offset, std::int64_t index, std::int64_t n) {
                      std::memcpy(memory + offset, elements + index * sizeof(T), n * sizeof(T));
                    });
  });
}

}  // namespace opgate::detail::evaluator
