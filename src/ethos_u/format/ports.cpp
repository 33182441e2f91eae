#include "ethos_u/format/ports.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <fmt/format.h>

#include <opgate/graph/error.hpp>
#include <opgate/report/wording.hpp>

#include "advice/phrases.hpp"
#include "io/real_numbers.hpp"
#include "io/tensor_file.hpp"

namespace opgate::detail {

Port port_of(const Subgraph& subgraph, TensorId id) {
  const auto& [name, view] = subgraph.tensor(id);
  const auto shape = view.shape.stored();
  const float scale = view.quantization.scale();
  const bool has_scale = view.quantization.present() && !view.quantization.per_axis() && std::isfinite(scale);
  return {std::string{name},
          id,
          view.type,
          {shape.begin(), shape.end()},
          has_scale ? scale : 0,
          view.quantization.zero_point()};
}

std::vector<Port> ports_of(const Subgraph& subgraph, std::span<const TensorId> ids) {
  std::vector<Port> ports;
  std::int64_t named = 0;
  for (const TensorId id : ids) {
    named += std::ssize(ports.emplace_back(port_of(subgraph, id)).name);
    if (named <= program_limits::port_name_bytes) continue;
    throw Error(ErrorCode::over_limit, fmt::format("the names of the ports take more than {} bytes, which is the limit",
                                                   program_limits::port_name_bytes));
  }
  return ports;
}

SourceOperator label(const Subgraph& subgraph, std::size_t subgraph_index, std::size_t node) {
  const Node& source = subgraph.nodes[node];
  return {subgraph_index, source.origin.value_or(node), std::string{display_type(source.op)},
          std::string{subgraph.name_of(source)}};
}

std::string describe(const SourceOperator& op) {
  return fmt::format("{} #{}{}{}", op.type, op.index,
                     op.subgraph > 0 ? fmt::format(" of subgraph {}", op.subgraph) : "",
                     op.name.empty() ? "" : " (" + reporting::shortened(op.name) + ")");
}

void require_fitting(const std::vector<Port>& ports, std::span<const std::span<const std::byte>> inputs,
                     std::string_view owner) {
  if (inputs.size() != ports.size()) {
    throw Error(ErrorCode::invalid,
                fmt::format("{} takes {}, not {}", owner, counted(ports.size(), "input"), inputs.size()));
  }
  for (std::size_t i = 0; i < ports.size(); ++i) {
    const Port& port = ports[i];
    if (std::ssize(inputs[i]) == port.byte_size()) continue;
    throw Error(ErrorCode::invalid,
                fmt::format("input {} ({}) has {}, but {} takes {}", i, port.name, counted(inputs[i].size(), "byte"),
                            io::type_and_shape(port), port.byte_size()));
  }
}

void require_sized(const std::vector<Port>& ports) {
  for (const Port& port : ports) {
    if (std::ranges::none_of(port.shape, [](std::int32_t size) { return size < 0; })) continue;
    throw Error(ErrorCode::damaged, fmt::format("tensor {} ({}) has a negative size: {}", port.tensor, port.name,
                                                io::type_and_shape(port)));
  }
}

void require_room_for(const std::vector<Port>& outputs) {
  std::int64_t total = 0;
  for (const Port& port : outputs) total = saturating_add(total, std::max<std::int64_t>(port.byte_size(), 0));
  if (total <= program_limits::evaluator_bytes) return;
  throw Error(ErrorCode::over_limit, fmt::format("the outputs take more than {} bytes, which is the evaluator's limit",
                                                 program_limits::evaluator_bytes));
}

void require_segment(std::size_t index, std::size_t count) {
  if (index >= count)
    throw Error(ErrorCode::invalid, fmt::format("there is no segment {}: the program has {}", index, count));
}

void require_no_cpu_operators(const Program& program) {
  for (const CpuOperator& op : program.cpu_operators) {
    if (op.source.subgraph != 0) continue;
    throw Error(ErrorCode::not_modelled,
                fmt::format("the model leaves operators to the CPU, starting with {} #{}, so it can only be run one "
                            "segment at a time; it has {}",
                            op.source.type, op.source.index, counted(program.segments.size(), "segment")));
  }
}

std::vector<std::byte> at_zero_point(const Port& port) {
  std::vector<std::byte> bytes(std::max<std::int64_t>(port.byte_size(), 0));
  const std::size_t count = bytes.empty() || port.zero_point == 0 ? 0 : bytes.size() / element_size(port.type);
  for (std::size_t i = 0; i < count; ++i) io::store_integer(bytes, port.type, i, port.zero_point);
  return bytes;
}

}  // namespace opgate::detail
