#include "ethos_u/backend/model_file.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/graph/error.hpp>

#include "ethos_u/backend/commands.hpp"
#include "ethos_u/compiled/container.hpp"
#include "ethos_u/stream/encode.hpp"
#include "io/tflite/writer.hpp"

namespace opgate::detail::backend {
namespace {

/// The integer 1 as a FlexBuffer, by which the kernel knows that the operator is for an Ethos-U.
constexpr std::array kernel_options{std::byte{1}, std::byte{4}, std::byte{1}};

/// What all the segments of a model share.
struct SharedRegions {
  std::span<const std::byte> constants;
  std::int64_t arena_bytes;
  std::int64_t staging_bytes;  ///< 0 without a dedicated SRAM.
};

class SubgraphWriter {
 public:
  SubgraphWriter(io::SubgraphEdit& edit, Arena& storage) : edit_(edit), storage_(storage) {}

  void write(const Plan& plan, std::int64_t base, const Program& program, const SharedRegions& shared,
             const std::map<std::size_t, std::vector<std::byte>>& payloads) {
    for (BufferId id = 0; id < std::ssize(plan.flow.buffers); ++id) {
      const Buffer& buffer = plan.flow.buffers[id];
      const std::int64_t offset = plan.arena.offsets[plan.owners[id]];
      if (buffer.tensor != no_tensor && offset != Allocation::unplaced)
        edit_.arena_offsets[buffer.tensor] = static_cast<std::int32_t>(base + offset);
    }
    const std::vector<Node> source = std::exchange(edit_.graph.nodes, {});
    for (const Task& task : plan.flow.tasks) {
      if (task.kind == Task::Kind::cpu) edit_.graph.nodes.push_back(source[task.primitive.source]);
      if (task.kind == Task::Kind::entry)
        add_segment(program.segments[task.segment], payloads.at(task.segment), shared);
    }
  }

  void add_segment(const ProgramSegment& segment, std::span<const std::byte> payload, const SharedRegions& shared) {
    if (operands_.empty()) {
      operands_ = {add_bytes("read_only", std::ssize(shared.constants), shared.constants),
                   add_bytes("scratch", shared.arena_bytes)};
      operands_.push_back(shared.staging_bytes > 0 ? add_bytes("scratch_fast", shared.staging_bytes)
                                                   : operands_.back());
    }
    std::vector<TensorId> inputs{add_bytes("ethos_u_command_stream", std::ssize(payload), payload)}, outputs;
    inputs.insert(inputs.end(), operands_.begin(), operands_.end());
    add_ports(segment.inputs, inputs);
    add_ports(segment.variables, inputs);
    add_ports(segment.outputs, outputs);
    edit_.custom_options[edit_.graph.nodes.size()].assign(kernel_options.begin(), kernel_options.end());
    edit_.graph.nodes.push_back({{.type = OpType::custom, .custom_code = compiled_operator},
                                 storage_.copy(std::span<const TensorId>{inputs}),
                                 storage_.copy(std::span<const TensorId>{outputs})});
  }

 private:
  TensorId add_bytes(std::string_view name, std::int64_t size, std::span<const std::byte> values = {}) {
    const std::array shape{static_cast<std::int32_t>(size)};
    const auto id = static_cast<TensorId>(edit_.graph.tensors.size());
    TensorView view{.type = DataType::uint8, .shape = storage_.copy(std::span<const std::int32_t>{shape})};
    if (values.empty()) {
      edit_.arena_offsets[id] = 0;
    } else {
      view.values = Values{values};
    }
    edit_.graph.tensors.push_back({name, view});
    return id;
  }

  /// A port takes the shape that the segment worked with, which the source may have left to the runtime.
  void add_ports(const std::vector<Port>& ports, std::vector<TensorId>& operands) {
    for (const Port& port : ports) {
      TensorView& view = edit_.graph.tensors[port.tensor].view;
      if (view.byte_size() != port.byte_size()) {
        view.shape = storage_.copy(std::span{port.shape});
        view.dynamic_axes = 0;
      }
      operands.push_back(port.tensor);
    }
  }

  io::SubgraphEdit& edit_;
  Arena& storage_;
  std::vector<TensorId> operands_;  ///< The operands that stand for the regions.
};

/// After the last segment, Micro takes the arena for free but for the tensors still to be read, and may put a kernel's
/// working memory over a variable. A segment at the very end keeps it from that.
bool needs_closing_segment(const Graph& graph, std::span<const Plan> plans) {
  const auto keeps_state = [&](const Plan& plan) {
    const Subgraph& subgraph = graph.subgraphs()[plan.flow.subgraph];
    return std::ranges::any_of(plan.flow.buffers, [&](const Buffer& buffer) {
      return buffer.bytes > 0 && subgraph.tensor(buffer.tensor).view.variable;
    });
  };
  const std::vector<Task>& tasks = plans.front().flow.tasks;
  return !tasks.empty() && tasks.back().kind == Task::Kind::cpu && std::ranges::any_of(plans, keeps_state);
}

/// Vela writes no empty stream, so this has a transfer that nothing reads.
std::vector<std::byte> idle_payload(const Hardware& chip) {
  stream::Encoder encoder{chip};
  encoder.add(stream::Transfer{{regions::constants, 0, alignment},
                               {stream::shared_buffer, chip.shared_buffer.table_address(), alignment}});
  encoder.add(stream::Wait{stream::Wait::For::transfers, 0});
  return write_payload(chip.configuration_word, std::move(encoder).finish());
}

void require_size(std::int64_t bytes, std::int64_t limit, const char* what) {
  if (bytes <= limit) return;
  throw Error(ErrorCode::over_limit, std::string{what} + " would take " + std::to_string(bytes) +
                                         " bytes, and the limit is " + std::to_string(limit));
}

}  // namespace

std::vector<std::int64_t> bases_of(std::span<const Plan> plans) {
  std::vector<std::int64_t> bases{0};
  for (const Plan& plan : plans) bases.push_back(bases.back() + plan.arena.bytes);
  return bases;
}

std::vector<std::byte> write_model(std::span<const std::byte> source, const Graph& graph, const Program& program,
                                   std::span<const Plan> plans, Setting& setting) {
  const std::vector<std::int64_t> bases = bases_of(plans);
  require_size(bases.back(), container_limits::memory_bytes - alignment, "the arena");
  ConstantRegion constants;
  std::map<std::size_t, std::vector<std::byte>> payloads;
  std::int64_t staging_bytes = setting.system.has_dedicated_sram() ? alignment : 0;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    staging_bytes = std::max(staging_bytes, plans[i].staging.bytes);
    for (const auto& [segment, commands] : commands_for(plans[i], bases[i], setting, constants)) {
      require_size(std::ssize(commands), stream::limits::command_bytes - alignment, "one segment's commands");
      payloads[segment] = write_payload(setting.chip.configuration_word, commands);
    }
  }
  // The driver wants an aligned address for each region, which a runtime need not give to an empty tensor.
  static constexpr std::array<std::byte, alignment> filler{};
  if (constants.bytes().empty()) constants.add(filler);
  require_size(std::ssize(constants.bytes()), program_limits::constant_bytes, "the constants");

  io::ModelEdit edit{graph};
  edit.description = opgate_description;
  std::erase_if(edit.metadata, [](const Metadata& entry) { return entry.name == memory_plan_name; });
  Arena storage;
  const SharedRegions shared{constants.bytes(), std::max(bases.back(), alignment), staging_bytes};
  const std::vector<std::byte> idle = idle_payload(setting.chip);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    SubgraphWriter writer{edit.subgraphs[i], storage};
    writer.write(plans[i], bases[i], program, shared, payloads);
    if (i == 0 && needs_closing_segment(graph, plans)) writer.add_segment({}, idle, shared);
  }
  return io::write_edited_tflite(source, graph, edit);
}

}  // namespace opgate::detail::backend
