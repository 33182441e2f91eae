#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "ethos_u/evaluator/elementwise.hpp"
#include "ethos_u/evaluator/windows.hpp"

/// Runs the primitives of one segment, holding each buffer only while it is needed.
namespace opgate::detail::evaluator {

template <class Visit>
void for_each_buffer(const Primitive& primitive, Visit visit) {
  visit(primitive.output.buffer);
  if (primitive.input.buffer != constant_buffer) visit(primitive.input.buffer);
  if (is_binary(primitive.type) && primitive.input2.buffer != constant_buffer) visit(primitive.input2.buffer);
}

/// For each buffer, the last primitive that needs it. A port's outlives them all.
inline std::vector<std::size_t> last_uses(const ProgramSegment& segment) {
  std::vector<std::size_t> last(segment.buffers.size());
  for (std::size_t i = 0; i < segment.primitives.size(); ++i) {
    for_each_buffer(segment.primitives[i], [&](std::int32_t buffer) { last[buffer] = i; });
  }
  for (const std::vector<Port>* ports : {&segment.inputs, &segment.outputs, &segment.variables}) {
    for (const Port& port : *ports) last[port.buffer] = segment.primitives.size();
  }
  return last;
}

/// A step is a multiplication in a convolution. Any other element costs several, and so does each move of a window's
/// tap to another pixel, which is most of the work where there are few channels.
inline std::int64_t steps_of(const Primitive& primitive) {
  constexpr std::int64_t per_element = 16;
  const std::int64_t outputs = elements_of(primitive.output);
  const std::int64_t moved = saturating_mul(saturating_add(outputs, elements_of(primitive.input)), per_element);
  if (!has_window(primitive.type)) return moved;
  const std::int64_t taps = saturating_mul(outputs, taps_of(primitive));
  if (!has_weights(primitive.type)) return saturating_add(moved, saturating_mul(taps, per_element));
  const std::int64_t window = std::int64_t{primitive.kernel.size.h} * primitive.kernel.size.w;
  const std::int64_t visits = saturating_mul(std::int64_t{primitive.output.height} * primitive.output.width, window);
  return saturating_add(saturating_add(moved, taps), saturating_mul(visits, per_element));
}

/// What a primitive holds besides its buffers: its channels, and a convolution its unpacked operands.
inline std::int64_t working_bytes(const Primitive& primitive) {
  std::int64_t values = 4 * (std::int64_t{primitive.input.depth} + primitive.output.depth);
  if (has_weights(primitive.type)) {
    values = saturating_add(saturating_add(values, elements_of(primitive.input)),
                            taps_of(primitive) * (primitive.output.depth + std::int64_t{1}));
  }
  return saturating_mul(values, sizeof(std::int64_t));
}

/// Refuses, before any of it is done, work that is past the limits.
inline void require_affordable(const ProgramSegment& segment, const std::vector<std::size_t>& last) {
  std::vector<bool> held(segment.buffers.size());
  std::int64_t bytes = 0;
  const auto hold = [&](std::size_t buffer, bool wanted) {
    if (held[buffer] != wanted) bytes += wanted ? segment.buffers[buffer] : -segment.buffers[buffer];
    held[buffer] = wanted;
  };
  for (std::size_t buffer = 0; buffer < last.size(); ++buffer) hold(buffer, last[buffer] == segment.primitives.size());
  std::int64_t peak = bytes;
  std::int64_t steps = 0;
  for (std::size_t i = 0; i < segment.primitives.size(); ++i) {
    const Primitive& primitive = segment.primitives[i];
    for_each_buffer(primitive, [&](std::int32_t buffer) {
      steps = saturating_add(steps, held[buffer] ? 0 : segment.buffers[buffer]);
      hold(buffer, true);
    });
    peak = std::max(peak, saturating_add(bytes, working_bytes(primitive)));
    steps = saturating_add(steps, steps_of(primitive));
    for_each_buffer(primitive, [&](std::int32_t buffer) { hold(buffer, last[buffer] != i); });
  }
  const auto require = [](std::int64_t count, std::int64_t limit, const char* what) {
    if (count > limit)
      throw Error("the segment needs more than " + std::to_string(limit) + what + ", which is the evaluator's limit");
  };
  require(peak, program_limits::evaluator_bytes, " bytes at once");
  require(steps, program_limits::evaluator_steps, " steps");
}

inline void run_primitive(Memory& memory, const Primitive& primitive) {
  if (has_weights(primitive.type)) return run_convolution(memory, primitive);
  if (has_window(primitive.type)) return run_pool(memory, primitive);
  if (primitive.type == PrimitiveType::reduce_sum) return run_reduce_sum(memory, primitive);
  is_binary(primitive.type) ? run_binary(memory, primitive) : run_unary(memory, primitive);
}

/// The segment must be consistent, and `memory` must hold its inputs and variables.
inline void run_primitives(Memory& memory, const ProgramSegment& segment, const std::vector<std::size_t>& last) {
  for (std::size_t i = 0; i < segment.primitives.size(); ++i) {
    const Primitive& primitive = segment.primitives[i];
    for_each_buffer(primitive, [&](std::int32_t buffer) { memory.buffers[buffer].resize(segment.buffers[buffer]); });
    try {
      run_primitive(memory, primitive);
    } catch (const Error& error) {
      throw Error("primitive " + std::to_string(i) + " (" + std::string{name(primitive.type)} + ", from operator " +
                  std::to_string(primitive.source) + "): " + error.what());
    }
    for_each_buffer(primitive, [&](std::int32_t buffer) {
      if (last[buffer] == i) memory.buffers[buffer] = std::vector<std::byte>{};
    });
  }
}

}  // namespace opgate::detail::evaluator
