#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "ethos_u/lowering/filter.hpp"
#include "ethos_u/lowering/recipe.hpp"

namespace opgate::detail::lowering {

struct Resizes {
  static constexpr OpSet ops = ops::resizes;
};

/// With a whole factor, outputs that lie that far apart blend their neighbours in the same
/// proportions. Each such phase is a copy, or a depthwise of at most 2x2.
template <>
struct Recipe<Resizes> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array output = job.output().with_rank(4).raw();
    Array input = job.input().with_rank(4).raw();
    const std::vector<Phase> rows = phases(emitter, job.op, input.shape[1], output.shape[1]);
    const std::vector<Phase> columns = phases(emitter, job.op, input.shape[2], output.shape[2]);
    emitter.expect_primitives(std::ssize(rows) * std::ssize(columns));
    const bool bordered = overreach(rows, input.shape[1]) || overreach(columns, input.shape[2]);
    if (bordered) input = with_repeated_edges(emitter, input);
    const std::int64_t margin = bordered ? 1 : 0;

    for (const Phase& y : rows) {
      for (const Phase& x : columns) {
        blend(emitter, y, x, crop(output, y.outputs, x.outputs, 0), crop(input, y.inputs, x.inputs, margin));
      }
    }
  }

 private:
  struct Phase {
    Run outputs;
    Run inputs;  ///< It may start one before the first input, and end one after the last.
    Sizes weights;
  };

  static std::vector<Phase> phases(const Emitter& emitter, const OpView& op, std::int64_t inputs,
                                   std::int64_t outputs) {
    require(inputs > 0, shapes_disagree);
    if (inputs == 1) return {{{0, outputs}, {0, outputs, 0}, {1}}};
    const bool aligned = op.attributes.align_corners;
    if (aligned && outputs == 1) return {{{0, 1}, {0, 1}, {1}}};
    const std::int64_t ends = aligned ? 1 : 0;
    const std::int64_t factor = (outputs - ends) / (inputs - ends);
    require(factor * (inputs - ends) == outputs - ends, "it does not enlarge by a whole factor");
    emitter.expect_primitives(factor);

    std::vector<Phase> all;
    for (std::int64_t first = 0; first < factor; ++first)
      all.push_back(phase(op, {first, ceil_div(outputs - first, factor), factor}));
    return all;
  }

  /// Positions are in halves of an output pixel, of which an input pixel has `whole`.
  static Phase phase(const OpView& op, Run outputs) {
    const std::int64_t whole = 2 * outputs.step;
    const bool centred = op.attributes.half_pixel_centers;
    const std::int64_t position = 2 * outputs.first + (centred ? 1 : 0);
    if (op.type == OpType::resize_nearest_neighbor) {
      return {outputs, {(position + (op.attributes.align_corners ? whole / 2 : 0)) / whole, outputs.count}, {1}};
    }
    const std::int64_t fraction = (position + (centred ? whole / 2 : 0)) % whole;
    if (fraction == 0) return {outputs, {0, outputs.count}, {1}};
    const std::int64_t unit = centred ? 1 : 2;
    return {outputs,
            {centred && position < whole / 2 ? -1 : 0, outputs.count + 1},
            {(whole - fraction) / unit, fraction / unit}};
  }

  static bool overreach(const std::vector<Phase>& phases, std::int64_t inputs) {
    return std::ranges::any_of(phases, [inputs](const Phase& phase) {
      return phase.inputs.first < 0 || phase.inputs.first + (phase.inputs.count - 1) * phase.inputs.step >= inputs;
    });
  }

  static Array with_repeated_edges(Emitter& emitter, const Array& input) {
    Array framed =
        emitter.temporary(input.type, {input.shape[0], input.shape[1] + 2, input.shape[2] + 2, input.shape[3]});
    copy(emitter, framed.slice(1, 1, input.shape[1]).slice(2, 1, input.shape[2]), input);
    for (const int axis : {1, 2}) {
      const Array part = axis == 1 ? framed.slice(2, 1, input.shape[2]) : framed;
      const std::int64_t size = input.shape[axis];
      copy(emitter, part.slice(axis, 0, 2, size + 1), part.slice(axis, 1, 2, size - 1));
    }
    return framed;
  }

  static Array crop(const Array& image, Run rows, Run columns, std::int64_t margin) {
    return image.slice(1, rows.first + margin, rows.count, rows.step)
        .slice(2, columns.first + margin, columns.count, columns.step);
  }

  static void blend(Emitter& emitter, const Phase& rows, const Phase& columns, const Array& output,
                    const Array& input) {
    Sizes taps;
    std::int64_t sum = 0;
    for (const std::int64_t y : rows.weights) {
      for (const std::int64_t x : columns.weights) sum += taps.emplace_back(y * x);
    }
    if (taps.size() == 1) return copy(emitter, output, input);
    require(range_of(DataType::uint8).contains(std::ranges::max(taps)), "its factor is too large for 8-bit weights");
    convolve(emitter, uniform_filter(emitter, input.shape[3], taps, dividing_by(sum)), output,
             input.repeats() ? dense_copy(emitter, input) : input,
             {{std::ssize(rows.weights)}, {std::ssize(columns.weights)}});
  }
};

}  // namespace opgate::detail::lowering
