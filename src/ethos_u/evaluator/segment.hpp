#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ethos_u/evaluator/primitive.hpp"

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
  require_within_limits(peak, steps);
}

struct Memory {
  std::span<const std::byte> constants;
  std::vector<std::vector<std::byte>> buffers;

  const std::byte* of(const FeatureMap& map) const {
    return map.buffer == constant_buffer ? constants.data() : buffers[map.buffer].data();
  }
};

inline void run_primitive(Memory& memory, const Primitive& primitive, Workspace& workspace) {
  Job job{.primitive = primitive,
          .input = {memory.of(primitive.input)},
          .output = {memory.buffers[primitive.output.buffer].data()}};
  std::optional<Filter> filter;
  if (is_binary(primitive.type)) job.input2.memory = memory.of(primitive.input2);
  if (has_weights(primitive.type)) job.filter = &filter.emplace(primitive, memory.constants);
  if (primitive.function == OutputFunction::table) job.table = &memory.constants[primitive.table];
  run(job, workspace);
}

/// The segment must be consistent, and `memory` must hold its inputs and variables.
inline void run_primitives(Memory& memory, const ProgramSegment& segment, const std::vector<std::size_t>& last,
                           Vectors vectors = widest_vectors()) {
  Workspace workspace{vectors};
  for (std::size_t i = 0; i < segment.primitives.size(); ++i) {
    const Primitive& primitive = segment.primitives[i];
    for_each_buffer(primitive, [&](std::int32_t buffer) { memory.buffers[buffer].resize(segment.buffers[buffer]); });
    try {
      run_primitive(memory, primitive, workspace);
    } catch (const Error& error) {
      throw error.within("primitive " + std::to_string(i) + " (" + std::string{name(primitive.type)} +
                         ", from operator " + std::to_string(primitive.source) + ")");
    }
    for_each_buffer(primitive, [&](std::int32_t buffer) {
      if (last[buffer] == i) memory.buffers[buffer] = std::vector<std::byte>{};
    });
  }
}

}  // namespace opgate::detail::evaluator
