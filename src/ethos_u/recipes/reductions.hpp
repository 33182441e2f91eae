#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

#include "ethos_u/lowering/folds.hpp"
#include "ethos_u/lowering/recipe.hpp"

namespace opgate::detail::lowering {

using Sum = Only<ops::sum>;

template <>
struct Recipe<Sum> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const Array& output = job.output();
    const Array sums = total(emitter, input, job.axes_of(input)).reshaped(output.shape);
    const bool plain = input.type == DataType::int32 || !job.op.output().quantization.present();
    requantize(emitter, {.scale = plain ? Scale{} : to_scale(input.scale / output.scale)}, output, sums);
  }
};

using Mean = Only<ops::mean>;

template <>
struct Recipe<Mean> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const Array& output = job.output();
    const Array sums = total(emitter, input, job.axes_of(input)).reshaped(output.shape);

    // The division joins the rescale, with as many extra bits as keep the multiplier in 31.
    const auto count = static_cast<std::uint64_t>(input.elements() / output.elements());
    Primitive output_stage = scaling(double{input.scale} / output.scale);
    const int bits =
        std::min(static_cast<int>(std::bit_width(count)) - 1, Scale::max_shift - 1 - output_stage.scale.shift);
    output_stage.scale = {static_cast<std::uint32_t>((std::uint64_t{output_stage.scale.multiplier} << bits) / count),
                          output_stage.scale.shift + bits};
    requantize(emitter, output_stage, output, sums);
  }
};

using Extremes = Only<ops::reduce_max, ops::reduce_min>;

template <>
struct Recipe<Extremes> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const std::uint32_t axes = job.axes_of(input);
    write_as(emitter, input, job.output(), Primitive::widest_clamp, [&](const Array& output, Range /*clamp*/) {
      if (job.op.type == OpType::reduce_max)
        return copy(emitter, output, largest(emitter, input, axes).reshaped(output.shape));
      // Subtracting from this reverses the order of the type's values.
      const Array mirror = emitter.scalar(input.type, range_of(input.type).min + range_of(input.type).max);
      const Array peak = largest(emitter, Formula{emitter, input.type}.sub(mirror, input.raw()), axes);
      map_elements(emitter, as(PrimitiveType::sub), output.raw(), mirror, peak.reshaped(output.shape));
    });
  }
};

using ArgMax = Only<ops::arg_max>;

/// A largest value scores minus its index, and any other scores lower than all of those. So the
/// best score names the first of the largest.
template <>
struct Recipe<ArgMax> {
  static void lower(Emitter& emitter, const Job& job) {
    const Formula words{emitter, DataType::int16};
    const Array input = job.input().raw();
    const int axis = input.resolve(job.parameter(1, 1)[0]);
    require_within(input.shape[axis], range_of(DataType::int16).max, "indices");
    Sizes indices(input.shape[axis]);
    std::iota(indices.begin(), indices.end(), 0);
    const Array positions = emitter.constant(DataType::int16, indices).with_rank(input.rank()).swapped(axis, -1);

    const Primitive spread{.type = PrimitiveType::sub, .scale = {static_cast<std::uint32_t>(indices.size()), 0}};
    const auto widened = [&words](const Array& array) {
      return element_size(array.type) == 1 ? words.scaled(array, {}) : array;
    };
    const Array peak = widened(largest(emitter, input, 1U << axis));
    const Array shortfall = words.apply(spread, widened(input), peak);
    const Array best = largest(emitter, words.sub(shortfall, positions), 1U << axis);

    Array output = job.output().raw();
    if (output.type == DataType::int64) {
      fill(emitter, output, 0);
      output = output.as_lanes(DataType::int32).at(-1, 0);
    }
    map_elements(emitter, as(PrimitiveType::sub), output, words.number(0), best.reshaped(output.shape));
  }
};

}  // namespace opgate::detail::lowering
