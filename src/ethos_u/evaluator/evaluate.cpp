#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include <opgate/compiler/detail/consistency.hpp>
#include <opgate/compiler/evaluate.hpp>

#include "ethos_u/evaluator/segment.hpp"
#include "ethos_u/format/ports.hpp"

namespace opgate {
Evaluator::Evaluator(Program program) : program_(std::move(program)) { detail::require_consistent(program_); }

std::vector<Evaluator::Bytes> Evaluator::run_segment(std::size_t index, Inputs inputs) {
  detail::require_segment(index, program_.segments.size());
  const ProgramSegment& segment = program_.segments[index];
  detail::require_fitting(segment.inputs, inputs, "segment " + std::to_string(index));
  const std::vector<std::size_t> last_uses = detail::evaluator::last_uses(segment);
  detail::evaluator::require_affordable(segment, last_uses);

  detail::evaluator::Memory memory{program_.constants, std::vector<Bytes>(segment.buffers.size())};
  for (std::size_t i = 0; i < inputs.size(); ++i)
    memory.buffers[segment.inputs[i].buffer].assign(inputs[i].begin(), inputs[i].end());
  for (const Port& port : segment.outputs) memory.buffers[port.buffer].resize(port.byte_size());
  for (const Port& port : segment.variables) {
    const auto kept = variables_.find({segment.subgraph, port.tensor});
    const bool has_value = kept != variables_.end() && std::ssize(kept->second) == port.byte_size();
    memory.buffers[port.buffer] = has_value ? kept->second : detail::at_zero_point(port);
  }

  detail::evaluator::run_primitives(memory, segment, last_uses);

  for (const Port& port : segment.variables)
    variables_[{segment.subgraph, port.tensor}] = std::move(memory.buffers[port.buffer]);
  std::vector<Bytes> outputs;
  outputs.reserve(segment.outputs.size());
  for (const Port& port : segment.outputs) outputs.push_back(std::move(memory.buffers[port.buffer]));
  return outputs;
}

std::vector<Evaluator::Bytes> Evaluator::run(Inputs inputs) {
  detail::require_no_cpu_operators(program_);
  detail::require_fitting(program_.inputs, inputs, "the model");
  detail::require_room_for(program_.outputs);
  std::map<std::int32_t, std::span<const std::byte>> values;
  for (std::size_t i = 0; i < inputs.size(); ++i) values[program_.inputs[i].tensor] = inputs[i];
  const auto values_of = [&values](const std::vector<Port>& ports) {
    std::vector<std::span<const std::byte>> found;
    for (const Port& port : ports) {
      const auto subject = [&port] { return "tensor " + std::to_string(port.tensor) + " (" + port.name + ")"; };
      if (!values.contains(port.tensor))
        throw Error(ErrorCode::damaged, subject() + " is neither an input nor computed");
      if (std::ssize(values[port.tensor]) != port.byte_size())
        throw Error(ErrorCode::damaged, subject() + " has ports of different sizes");
      found.push_back(values[port.tensor]);
    }
    return found;
  };

  // With nothing on the CPU, the first subgraph is at most one segment.
  std::vector<Bytes> computed;
  if (!program_.segments.empty() && program_.segments[0].subgraph == 0) {
    computed = run_segment(0, values_of(program_.segments[0].inputs));
    for (std::size_t i = 0; i < computed.size(); ++i) values[program_.segments[0].outputs[i].tensor] = computed[i];
  }
  std::vector<Bytes> outputs;
  for (const auto bytes : values_of(program_.outputs)) outputs.emplace_back(bytes.begin(), bytes.end());
  return outputs;
}

}  // namespace opgate
