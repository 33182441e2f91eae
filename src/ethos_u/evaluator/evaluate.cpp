#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include <opgate/compiler/detail/consistency.hpp>
#include <opgate/compiler/evaluate.hpp>
#include <opgate/report/wording.hpp>

#include "ethos_u/evaluator/segment.hpp"

namespace opgate {
namespace {

using detail::counted;

void require_fitting(const std::vector<Port>& ports, Evaluator::Inputs inputs, const std::string& owner) {
  if (inputs.size() != ports.size()) {
    throw Error(owner + " takes " + counted(ports.size(), "input") + ", not " + std::to_string(inputs.size()));
  }
  for (std::size_t i = 0; i < ports.size(); ++i) {
    const Port& port = ports[i];
    if (std::ssize(inputs[i]) == port.byte_size()) continue;
    std::string shape;
    for (const std::int32_t size : port.shape) shape.append(shape.empty() ? "" : ",").append(std::to_string(size));
    throw Error("input " + std::to_string(i) + " (" + port.name + ") has " + counted(inputs[i].size(), "byte") +
                ", but " + std::string{name(port.type)} + "[" + shape + "] takes " + std::to_string(port.byte_size()));
  }
}

Evaluator::Bytes at_zero_point(const Port& port) {
  const auto zero = std::as_bytes(std::span{&port.zero_point, 1});
  const std::size_t size = detail::element_size(port.type);
  Evaluator::Bytes bytes(port.byte_size());
  for (std::size_t byte = 0; byte < size; ++byte) {
    for (std::size_t i = byte; i < bytes.size(); i += size) bytes[i] = zero[byte % zero.size()];
  }
  return bytes;
}

/// A model may list one tensor as many outputs, and each gets a copy.
void require_room_for(const std::vector<Port>& outputs) {
  std::int64_t total = 0;
  for (const Port& port : outputs) total = saturating_add(total, std::max<std::int64_t>(port.byte_size(), 0));
  if (total <= detail::program_limits::evaluator_bytes) return;
  throw Error("the outputs take more than " + std::to_string(detail::program_limits::evaluator_bytes) +
              " bytes, which is the evaluator's limit");
}

}  // namespace

Evaluator::Evaluator(Program program) : program_(std::move(program)) { detail::require_consistent(program_); }

std::vector<Evaluator::Bytes> Evaluator::run_segment(std::size_t index, Inputs inputs) {
  if (index >= program_.segments.size()) {
    throw Error("there is no segment " + std::to_string(index) + ": the program has " +
                std::to_string(program_.segments.size()));
  }
  const ProgramSegment& segment = program_.segments[index];
  require_fitting(segment.inputs, inputs, "segment " + std::to_string(index));
  const std::vector<std::size_t> last_uses = detail::evaluator::last_uses(segment);
  detail::evaluator::require_affordable(segment, last_uses);

  detail::evaluator::Memory memory{program_.constants, std::vector<Bytes>(segment.buffers.size())};
  for (std::size_t i = 0; i < inputs.size(); ++i)
    memory.buffers[segment.inputs[i].buffer].assign(inputs[i].begin(), inputs[i].end());
  for (const Port& port : segment.outputs) memory.buffers[port.buffer].resize(port.byte_size());
  for (const Port& port : segment.variables) {
    const auto kept = variables_.find({segment.subgraph, port.tensor});
    const bool has_value = kept != variables_.end() && std::ssize(kept->second) == port.byte_size();
    memory.buffers[port.buffer] = has_value ? kept->second : at_zero_point(port);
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
  for (const CpuOperator& op : program_.cpu_operators) {
    if (op.source.subgraph != 0) continue;
    throw Error("the model leaves operators to the CPU, starting with " + op.source.type + " #" +
                std::to_string(op.source.index) + ", so it can only be run one segment at a time; it has " +
                counted(program_.segments.size(), "segment"));
  }
  require_fitting(program_.inputs, inputs, "the model");
  require_room_for(program_.outputs);
  std::map<std::int32_t, std::span<const std::byte>> values;
  for (std::size_t i = 0; i < inputs.size(); ++i) values[program_.inputs[i].tensor] = inputs[i];
  const auto values_of = [&values](const std::vector<Port>& ports) {
    std::vector<std::span<const std::byte>> found;
    for (const Port& port : ports) {
      const auto subject = [&port] { return "tensor " + std::to_string(port.tensor) + " (" + port.name + ")"; };
      if (!values.contains(port.tensor)) throw Error(subject() + " is neither an input nor computed");
      if (std::ssize(values[port.tensor]) != port.byte_size()) throw Error(subject() + " has ports of different sizes");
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
