#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "ethos_u/lowering/filter.hpp"
#include "ethos_u/lowering/gate_curves.hpp"
#include "ethos_u/lowering/recipe.hpp"

namespace opgate::detail::lowering {

using Lstm = Only<ops::unidirectional_sequence_lstm>;

/// Unrolled over time. The four gates lie side by side, so one convolution serves them all, and
/// what the input contributes is found for several steps at once.
template <>
struct Recipe<Lstm> {
  static void lower(Emitter& emitter, const Job& job) {
    const auto by_step = [&](const Array& sequence) {
      return job.op.attributes.time_major ? sequence.with_rank(3) : sequence.with_rank(3).swapped(0, 1);
    };
    const Array input = job.input().with_rank(3);
    const Array outputs = by_step(job.output());
    const Sizes state_shape{outputs.shape[1], outputs.shape[2]};
    require(job.op.input(hidden_state).variable && job.op.input(cell_state).variable, "its states are not variables");
    const Array hidden = job.input(hidden_state).reshaped(state_shape);
    const Array cell = job.input(cell_state).reshaped(state_shape);
    const Filter recurrent = gate_filter(emitter, job.op, recurrent_weights, hidden);
    const Filter feeding = gate_filter(emitter, job.op, input_weights, input);
    const std::int64_t steps = outputs.shape[0], channels = std::ssize(recurrent.channels);
    require(input.elements() == saturating_mul(steps * state_shape[0], input.size(-1)), shapes_disagree);

    const GateCurves curves{emitter};
    Array fed;
    for (std::int64_t step = 0; step < steps; ++step) {
      if (step % steps_at_once == 0) {
        const Array part = by_step(input).slice(0, step, std::min(steps_at_once, steps - step));
        fed = emitter.temporary(DataType::int16, {part.shape[0], part.shape[1], channels});
        convolve(emitter, feeding, fed, part, {});
      }
      advance_state(emitter, job.op, curves, with_recalled(emitter, recurrent, fed.at(0, step % steps_at_once), hidden),
                    cell, hidden);
      copy(emitter, outputs.at(0, step), hidden);
    }
  }

 private:
  // Positions among the inputs. Each gate's tensors come in the order input, forget, cell, output.
  static constexpr std::size_t input_weights = 1, recurrent_weights = 5, biases = 12, hidden_state = 18,
                               cell_state = 19;
  /// The three that take a sigmoid go first.
  static constexpr std::array<std::size_t, 4> gate_order{0, 1, 3, 2};
  static constexpr int gate_integer_bits = 3;
  static constexpr std::int64_t steps_at_once = 4;

  static Filter gate_filter(const Emitter& emitter, const OpView& op, std::size_t first_weights, const Array& input) {
    Filter filter{.depth = input.size(-1)};
    for (const std::size_t gate : gate_order) {
      const TensorView& weights = op.input(first_weights + gate);
      const TensorView& bias = first_weights == input_weights ? op.input(biases + gate) : absent_tensor;
      require(weights.type == DataType::int8 && weights.elements() > 0, "a gate's weights are not int8");
      require(!bias.present() || bias.constant(), "a gate's bias is computed at run time");
      const auto bytes = Tensors::bytes_of(weights);
      emitter.expect_constants(std::ssize(bytes) + weights.shape[0] * std::int64_t{sizeof(Channel)});
      filter.weights.insert(filter.weights.end(), bytes.begin(), bytes.end());
      for (std::int64_t unit = 0; unit < weights.shape[0]; ++unit) {
        const float factor = std::ldexp(weights.quantization.scale(unit) * input.scale, 15 - gate_integer_bits);
        filter.channels.push_back({bias.integer(unit), to_scale(factor)});
      }
    }
    return filter;
  }

  /// The kernel saturates only the sum. What is recalled may need 17 bits, so its two signs come one after the other.
  static Array with_recalled(Emitter& emitter, const Filter& recurrent, Array gates, const Array& hidden) {
    const Range stored = range_of(DataType::int16);
    for (const std::int64_t zero_point : {stored.min, stored.max}) {
      const Array recalled = emitter.temporary(DataType::int16, gates.shape).quantized(1, zero_point);
      convolve(emitter, recurrent, recalled, hidden, {});
      gates = Formula{emitter, DataType::int16}.add(recalled, gates);
    }
    return gates;
  }

  /// `gates` is [batch, 4 x units], before the curves.
  static void advance_state(Emitter& emitter, const OpView& op, const GateCurves& curves, const Array& gates,
                            const Array& cell, const Array& hidden) {
    const Formula words{emitter, DataType::int16};
    const auto [sigmoids, candidate] = curves.apply(gates, gate_integer_bits, 3 * cell.size(-1));
    const Array opened = sigmoids.split(1, 3);

    // TFLite takes only a cell whose scale is a power of two, with at most 6 integer bits.
    const int cell_bits = exponent_of(cell.scale).value_or(0) + 15;
    const bool usual = Range{0, 6}.contains(cell_bits);
    const Scale to_cell = usual ? dividing_by(std::int64_t{1} << (15 + cell_bits)) : to_scale(0x1p-30 / cell.scale);
    const Array kept = words.apply({.type = PrimitiveType::mul, .scale = dividing_by(1 << 15)}, opened.at(1, 1), cell);
    const Array added = words.apply({.type = PrimitiveType::mul, .scale = to_cell}, opened.at(1, 0), candidate);
    const std::int64_t clip = round_into({0, 32767}, std::trunc(op.attributes.cell_clip / cell.scale));
    map_elements(emitter,
                 {.type = PrimitiveType::add, .clamp = clip > 0 ? Range{-clip, clip} : Primitive::widest_clamp}, cell,
                 kept, added);

    const Array in_range = usual ? cell : words.scaled(cell, scaling(std::ldexp(cell.scale, 15 - gate_integer_bits)));
    const Array squashed = curves.apply(in_range, usual ? cell_bits : gate_integer_bits, 0).tanh;
    const Quantization& stated = op[Operand::intermediate(4)].quantization;
    const Array result = stated.present() ? hidden.quantized(stated.scale(), stated.zero_point()) : hidden;
    map_elements(emitter, as(PrimitiveType::mul, scaling(0x1p-30F / result.scale)), result, opened.at(1, 2), squashed);
  }
};

}  // namespace opgate::detail::lowering
