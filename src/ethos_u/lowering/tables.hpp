#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "ethos_u/lowering/elementwise.hpp"

/// Functions of one value, as tables.
namespace opgate::detail::lowering {

/// An output stage that ends in a table of 256 entries, from the lowest index up.
template <class Entry>
Primitive byte_table(Emitter& emitter, DataType entry_type, Entry entry) {
  Sizes entries;
  for (std::int64_t index = 0; index < byte_table_entries; ++index) {
    entries.push_back(clamp_to(range_of(entry_type), entry(index)));
  }
  return {.function = OutputFunction::table, .table = emitter.constant(entry_type, entries).offset};
}

/// For an 8-bit input. `function` takes a value less its zero point, and gives one likewise.
template <class Function>
void look_up(Emitter& emitter, const Array& output, const Array& input, Function function) {
  require(element_size(input.type) == 1 && Primitive::widest_clamp.contains(input.zero_point),
          "no table takes its input");
  const std::int64_t lowest = range_of(input.type).min;
  const Array entries = output.type == DataType::int16 ? emitter.temporary(DataType::int32, output.shape) : output;
  const Primitive output_stage = byte_table(emitter, entries.type, [&](std::int64_t index) {
    return saturating_add(function(lowest + index - input.zero_point), output.zero_point);
  });
  // The lowest input must become the lowest index, whichever of the two types is signed.
  requantize(emitter, output_stage, entries.quantized(1, range_of(table_index_type(entries.type)).min),
             input.quantized(1, lowest));
  if (entries.type != output.type) requantize(emitter, {}, output.raw(), entries);
}

/// The real values that an int16 tensor can stand for.
template <class Real>
struct Interval {
  Real low;
  Real high;

  static Interval of(Real scale, std::int64_t zero_point) {
    const Range stored = range_of(DataType::int16);
    return {scale * (static_cast<Real>(stored.min) - static_cast<Real>(zero_point)),
            scale * (static_cast<Real>(stored.max) - static_cast<Real>(zero_point))};
  }
};

/// An output stage that interpolates a real function between 513 samples, as TFLite's int16 kernels
/// do. Each sample is moved by half the error that a straight line makes midway to the next.
template <class Real, class Function>
Primitive int16_table(Emitter& emitter, Interval<Real> from, Interval<Real> to, std::int64_t zero_point,
                      Function function) {
  const Range stored = range_of(DataType::int16);
  const Real step = (from.high - from.low) / int16_table_entries;
  const Real gain = 65536 / (to.high - to.low);
  const auto stored_as = [&](Real sample) { return round_into(stored, sample + static_cast<Real>(zero_point)); };
  const auto sample = [&](std::int64_t index) {
    if (index == int16_table_entries) return stored_as(function(from.high) * gain);
    const Real x = from.low + static_cast<Real>(index) * step;
    const Real here = std::round(function(x) * gain);
    const Real line = std::round((function(from.low + static_cast<Real>(index + 1) * step) * gain + here) / 2);
    const Real error = line - std::round(function(x + step / 2) * gain);
    return stored_as(std::isfinite(error) ? here - std::round(error / 2) : here);
  };
  Sizes entries;
  for (std::int64_t index = 0; index < int16_table_entries; ++index) {
    entries.insert(entries.end(), {sample(index), clamp_to(stored, sample(index + 1) - sample(index))});
  }
  return {.function = OutputFunction::table, .table = emitter.constant(DataType::int16, entries).offset};
}

/// output = function(input) in real terms, to within the table's precision.
template <class Function>
void tabulate(Emitter& emitter, const Array& output, const Array& input, Function function) {
  if (input.type != DataType::int16) {
    const float gain = 1 / output.scale;
    return look_up(emitter, output, input, [&](std::int64_t value) {
      return round_into(range_of(DataType::int32), function(input.scale * static_cast<float>(value)) * gain);
    });
  }
  const Primitive output_stage =
      int16_table(emitter, Interval<float>::of(input.scale, input.zero_point),
                  Interval<float>::of(output.scale, output.zero_point), output.zero_point, function);
  if (output.type == DataType::int16) return map_elements(emitter, output_stage, output.raw(), input.raw());
  requantize(emitter, {}, output.raw(), Formula{emitter, DataType::int16}.scaled(input.raw(), output_stage));
}

}  // namespace opgate::detail::lowering
