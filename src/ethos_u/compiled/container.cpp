#include "ethos_u/compiled/container.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include <fmt/format.h>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/graph/error.hpp>

#include "ethos_u/compiled/raw_output.hpp"
#include "ethos_u/stream/registers.hpp"

namespace opgate::detail {
namespace {

constexpr int product_shift = 28;

/// TensorFlow Lite Micro's format: a version, the number of subgraphs, the number of tensors, and their offsets.
/// It refuses a plan for another number of tensors, which is what Vela leaves if the source model had one.
std::vector<std::vector<std::int32_t>> read_plan(const Graph& graph) {
  constexpr std::size_t header_words = 3;
  const Values words{graph.metadata(memory_plan_name).value_or(std::span<const std::byte>{})};
  std::size_t tensors = 0;
  for (const Subgraph& subgraph : graph.subgraphs()) tensors += subgraph.tensors.size();
  if (words.shorter_than((header_words + tensors) * sizeof(std::int32_t)) || words.load<std::uint32_t>(2) != tensors) {
    return {};
  }
  std::vector<std::vector<std::int32_t>> plan;
  std::size_t next = header_words;
  for (const Subgraph& subgraph : graph.subgraphs()) {
    std::vector<std::int32_t>& offsets = plan.emplace_back();
    for (const GraphTensor& tensor : subgraph.tensors) {
      const auto offset = words.load<std::int32_t>(next++);
      offsets.push_back(tensor.view.constant() ? -1 : offset);  // Vela gives some constants their place in the flash.
    }
  }
  return plan;
}

/// The description is "Vela 3.11.0 Optimised", or "Vela Optimised".
std::string release_in(std::string_view description) {
  constexpr std::string_view before = "Vela ", after = " Optimised";
  constexpr std::size_t longest = 80;
  if (description.size() <= before.size() + after.size() || description.size() > longest) return {};
  if (!description.starts_with(before) || !description.ends_with(after)) return {};
  return std::string{description.substr(before.size(), description.size() - before.size() - after.size())};
}

VelaCore core_of(std::string_view description, std::string_view payload_name) {
  if (!description.starts_with("Vela ")) return VelaCore::unknown;
  if (payload_name.starts_with("ethos_u_command_stream")) return VelaCore::cxx;
  return payload_name.ends_with("_command_stream") ? VelaCore::python : VelaCore::unknown;
}

/// Whether a command points an operand, the weights, the scales or a transfer at the staging memory.
bool addresses_staging(std::span<const std::byte> commands) {
  namespace reg = stream::reg;
  constexpr std::array region_registers{reg::input.region,      reg::input2.region, reg::output.region,
                                        reg::weight_region,     reg::scale_region,  reg::source_region,
                                        reg::destination_region};
  bool found = false;
  stream::for_each_command(commands, [&](const stream::Command& command) {
    found = !command.has_data && command.parameter == regions::staging &&
            std::ranges::count(region_registers, command.opcode, &stream::Register::opcode) > 0;
    return !found;
  });
  return found;
}

/// Early 3.x releases of Vela leave the product out of the configuration word, so that an Ethos-U65's reads as a U55's.
/// Its stream still starts by setting a register that only a U65 has.
bool omits_product(const Payload& payload) {
  bool sets_cores = false;
  stream::for_each_command(payload.commands, [&](const stream::Command& first) {
    sets_cores = !first.has_data && first.opcode == stream::reg::parallel_mode.opcode;
    return false;
  });
  return sets_cores && payload.configuration >> product_shift == 0;
}

/// Where `bytes` at `offset` end.
std::int64_t end_of(std::int64_t offset, std::int64_t bytes) {
  if (bytes <= container_limits::memory_bytes - offset) return offset + bytes;
  throw Error(ErrorCode::over_limit, fmt::format("it needs more than {} GiB of memory, which is the limit",
                                                 container_limits::memory_bytes >> 30));
}

/// Each tensor's position in a list of ports.
using Ranks = std::map<TensorId, std::size_t>;

Ranks ranks_in(const std::vector<TensorId>& ports) {
  Ranks ranks;
  for (const TensorId id : ports) ranks.emplace(id, ranks.size());
  return ranks;
}

/// Vela keeps the order of the model's inputs and outputs for the subgraph, but not for the operator.
void put_ports_first(std::vector<PlacedTensor>& tensors, const Ranks& ranks) {
  std::ranges::stable_sort(tensors, {}, [&ranks](const PlacedTensor& placed) {
    const auto found = ranks.find(placed.tensor);
    return found == ranks.end() ? ranks.size() : found->second;
  });
}

class ContainerReader {
 public:
  explicit ContainerReader(const Graph& graph) : graph_(&graph) {}

  Container read() && {
    container_.plan = read_plan(*graph_);
    for (std::size_t s = 0; s < graph_->subgraphs().size(); ++s) {
      const std::vector<Node>& nodes = graph_->subgraphs()[s].nodes;
      input_ranks_ = ranks_in(graph_->subgraphs()[s].inputs);
      output_ranks_ = ranks_in(graph_->subgraphs()[s].outputs);
      for (std::size_t n = 0; n < nodes.size(); ++n) {
        try {
          if (is_compiled(nodes[n].op)) add_segment(s, n);
        } catch (const Error& error) {
          throw error.within(fmt::format("NPU segment {}", container_.segments.size()));
        }
      }
    }
    if (container_.segments.empty()) {
      throw Error(
          ErrorCode::unknown_format,
          graph_->description().starts_with("Vela ") || graph_->description() == opgate_description
              ? "the compiler put nothing of this model on the NPU, so it has no commands; opgate check says why"
              : "this model has not been compiled: it has no ethos-u operator; give the file that Vela wrote");
    }
    if (!container_.segments.front().payload.separate_io) cover_planned_tensors();
    const NpuSegment& first = container_.segments.front();
    const Subgraph& subgraph = graph_->subgraphs()[first.subgraph];
    container_.by_vela = graph_->description().starts_with("Vela ");
    container_.by_opgate = graph_->description() == opgate_description;
    container_.raw = graph_->description() == raw_output_description;
    container_.release = release_in(graph_->description());
    container_.core = core_of(graph_->description(), subgraph.tensor(subgraph.nodes[first.node].inputs[0]).name);
    return std::move(container_);
  }

 private:
  void add_segment(std::size_t subgraph, std::size_t index) {
    const Node& node = graph_->subgraphs()[subgraph].nodes[index];
    if (node.inputs.size() < npu_first_tensor ||
        std::ranges::count(node.inputs.first(npu_first_tensor), no_tensor) > 0) {
      throw Error(ErrorCode::damaged,
                  "it lacks one of the four inputs for its commands, its constants and its two working memories");
    }
    const std::span<const std::byte> payload = node.op.inputs[npu_payload].values.bytes();
    count_commands(payload);
    NpuSegment segment{subgraph, index, read_payload(payload), node.op.inputs[npu_constants].values.bytes()};
    segment.command_bytes = std::ssize(payload);
    identify_chip(segment.payload);
    size_regions(segment, node);
    for (const TensorId id : node.inputs.subspan(npu_first_tensor)) place(segment, id, segment.inputs, regions::inputs);
    for (const TensorId id : node.outputs) place(segment, id, segment.outputs, regions::outputs);
    put_ports_first(segment.inputs, input_ranks_);
    put_ports_first(segment.outputs, output_ranks_);
    container_.segments.push_back(std::move(segment));
  }

  void count_commands(std::span<const std::byte> payload) {
    container_.command_bytes += std::ssize(payload);
    if (std::ssize(container_.segments) == container_limits::segments) {
      throw Error(ErrorCode::over_limit,
                  fmt::format("the model has more than {} segments, which is the limit", container_limits::segments));
    }
    if (container_.command_bytes > container_limits::command_bytes) {
      throw Error(ErrorCode::over_limit, fmt::format("the model has more than {} MiB of commands, which is the limit",
                                                     container_limits::command_bytes >> 20));
    }
  }

  void identify_chip(const Payload& payload) {
    constexpr auto as_u65 = static_cast<std::uint32_t>(Hardware::Family::ethos_u65) << product_shift;
    const Hardware* chip = omits_product(payload) ? find_hardware(payload.configuration | as_u65) : nullptr;
    if (chip != nullptr) container_.product_omitted = true;
    if (chip == nullptr) chip = find_hardware(payload.configuration);
    if (chip == nullptr) {
      throw Error(ErrorCode::not_modelled,
                  fmt::format("its configuration word, {:#010x}, is that of no Ethos-U that opgate knows",
                              payload.configuration));
    }
    if (container_.hardware != nullptr && container_.hardware->name != chip->name) {
      throw Error(ErrorCode::damaged, fmt::format("it is for {}, but the segments before it are for {}", chip->name,
                                                  container_.hardware->name));
    }
    if (!container_.segments.empty() && container_.segments.front().payload.separate_io != payload.separate_io) {
      throw Error(ErrorCode::damaged,
                  "it finds its inputs and outputs in other regions than the segments before it do");
    }
    container_.hardware = chip;
  }

  void size_regions(NpuSegment& segment, const Node& node) {
    const std::int64_t arena = end_of(0, node.op.inputs[npu_arena].byte_size());
    const std::int64_t staging = end_of(0, node.op.inputs[npu_staging].byte_size());
    segment.region_bytes = {end_of(0, std::ssize(segment.constants)), arena, staging};
    container_.arena_bytes = std::max(container_.arena_bytes, arena);
    if (counted_constants_.insert(segment.constants.data()).second) {
      container_.constant_bytes += std::ssize(segment.constants);
    }
    container_.working_memories.insert(
        {{segment.subgraph, node.inputs[npu_arena]}, {segment.subgraph, node.inputs[npu_staging]}});
    // With no dedicated SRAM, the C++ core names the arena twice, and the Python core gives it a twin.
    if (node.inputs[npu_staging] == node.inputs[npu_arena]) return;
    if (staging != arena || addresses_staging(segment.payload.commands)) {
      container_.staging_bytes = std::max(container_.staging_bytes.value_or(0), staging);
    }
    staging_tensors_.emplace(segment.subgraph, node.inputs[npu_staging]);
  }

  void place(NpuSegment& segment, TensorId id, std::vector<PlacedTensor>& list, int own_region) const {
    if (id == no_tensor) return;
    const Subgraph& subgraph = graph_->subgraphs()[segment.subgraph];
    const TensorView& view = subgraph.tensor(id).view;
    PlacedTensor placed{id, regions::arena, container_.offset_of(segment.subgraph, id), view.byte_size()};
    const std::int64_t end = end_of(placed.offset.value_or(0), placed.bytes);
    if (segment.payload.separate_io) {
      placed.region = view.variable ? regions::inputs : own_region;
      segment.region_bytes[placed.region] = std::max(segment.region_bytes[placed.region], end);
    } else if (container_.offset_of(segment.subgraph, subgraph.nodes[segment.node].inputs[npu_arena]) != 0) {
      placed.offset.reset();  // The stream counts from the scratch tensor, and the plan from the arena's start.
    }
    list.push_back(placed);
  }

  void cover_planned_tensors() {
    for (std::size_t s = 0; s < container_.plan.size(); ++s) {
      const Subgraph& subgraph = graph_->subgraphs()[s];
      for (TensorId id = 0; id < std::ssize(subgraph.tensors); ++id) {
        const std::optional<std::int64_t> offset = container_.offset_of(s, id);
        if (!offset || staging_tensors_.contains({s, id})) continue;
        container_.arena_bytes =
            std::max(container_.arena_bytes, end_of(*offset, subgraph.tensor(id).view.byte_size()));
      }
    }
  }

  const Graph* graph_;
  Container container_;
  Ranks input_ranks_, output_ranks_;  ///< Of the subgraph that is being read.
  std::set<const std::byte*> counted_constants_;
  std::set<std::pair<std::size_t, TensorId>> staging_tensors_;  ///< Planned at 0, but the driver moves them.
};

}  // namespace

Container read_container(const Graph& graph) { return ContainerReader{graph}.read(); }

}  // namespace opgate::detail
