#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/report/inspection.hpp>
#include <opgate/report/wording.hpp>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/compiled/executorch_program.hpp"
#include "ethos_u/compiled/memory_maps.hpp"
#include "ethos_u/disassembly/disassembly.hpp"
#include "ethos_u/inspect/costliest.hpp"
#include "ethos_u/stream/commands.hpp"
#include "ethos_u/timing/timeline.hpp"

namespace opgate::detail::inspecting {
namespace {

constexpr std::size_t most_costliest = 10;

class Inspector {
 public:
  Inspector(const CompiledModel& model, const InspectOptions& options)
      : graph_(model.graph()), container_(model.container()), options_(options) {}

  Inspection inspect() && {
    describe_file();
    list_cpu_operators();
    if (container_.hardware->family == Hardware::Family::ethos_u85) {
      note("opgate only disassembles an Ethos-U85's commands: it has no estimate and no rules for them.");
    } else {
      choose_system();
      attempt_check([this] { maps_ = memory_maps(graph_, container_); });
    }
    for (const NpuSegment& segment : container_.segments) {
      const std::size_t number = found_.segments.size();
      try {
        add_segment(number, segment);
      } catch (const Error& error) {
        throw error.within(fmt::format("NPU segment {}", number));
      }
    }
    if (found_.estimate) found_.estimate->costliest = costliest_.first(most_costliest);
    return std::move(found_);
  }

 private:
  void note(std::string sentence) {
    if (std::ranges::count(found_.notes, sentence) == 0) found_.notes.push_back(std::move(sentence));
  }

  void describe_file() {
    found_.model = options_.model;
    found_.target = container_.hardware->name;
    if (container_.by_vela) found_.compiler = container_.release.empty() ? "Vela" : "Vela " + container_.release;
    if (container_.by_opgate) found_.compiler = "opgate";
    if (container_.core != VelaCore::unknown)
      found_.compiler_core = container_.core == VelaCore::cxx ? "C++" : "Python";
    const bool delegates = graph_.description() == executorch_description;
    found_.container = delegates ? "pte" : container_.raw ? "raw" : "tflite";
    found_.payload = fmt::format("COP{}", container_.segments.front().payload.framing);
    found_.arena_bytes = container_.arena_bytes;
    found_.staging_bytes = container_.staging_bytes;
    found_.constant_bytes = container_.constant_bytes;
    found_.command_bytes = container_.command_bytes;
    add_ports(graph_.subgraphs()[0].inputs, regions::inputs, found_.inputs);
    add_ports(graph_.subgraphs()[0].outputs, regions::outputs, found_.outputs);
    if (container_.product_omitted) {
      note(
          "The commands are for an Ethos-U65, but their header names no product, as in early 3.x releases of Vela. "
          "Today's driver takes that for an Ethos-U55 and refuses it.");
    }
    if (delegates) {
      note(
          "Each Ethos-U delegate of the ExecuTorch program is a segment here. What runs on the CPU is not shown, and "
          "the inputs and outputs are the first delegate's.");
      if (container_.staging_bytes)
        note("The dedicated SRAM is what Vela was offered. The file does not say how much of it is used.");
    }
    if (container_.raw) {
      note(
          "Vela's raw output holds one segment and no CPU operators. Its tensors have no names, and are shown as "
          "signed, since it gives only the size of their elements.");
    }
  }

  void add_ports(const std::vector<TensorId>& ports, int own_region, std::vector<Inspection::PlacedTensor>& list) {
    const int region = container_.segments.front().payload.separate_io ? own_region : regions::arena;
    for (const TensorId id : ports) {
      if (!container_.working_memories.contains({0, id}))
        list.push_back(describe(0, {id, region, container_.offset_of(0, id)}));
    }
  }

  Inspection::PlacedTensor describe(std::size_t subgraph, const PlacedTensor& placed) {
    const GraphTensor& tensor = graph_.subgraphs()[subgraph].tensor(placed.tensor);
    // Any number of segments can share a tensor with a long name.
    spend(name_bytes_, std::ssize(tensor.name) + 1, container_limits::name_bytes, "bytes of tensor names");
    const std::span<const std::int32_t> shape = tensor.view.shape.stored();
    return {std::string{tensor.name},
            tensor.view.type,
            {shape.begin(), shape.end()},
            std::string{disassembly::region_name(placed.region)},
            placed.offset};
  }

  void list_cpu_operators() {
    auto segment = container_.segments.begin();
    for (std::size_t s = 0; s < graph_.subgraphs().size(); ++s) {
      const Subgraph& subgraph = graph_.subgraphs()[s];
      for (std::size_t n = 0; n < subgraph.nodes.size(); ++n) {
        if (segment != container_.segments.end() && segment->subgraph == s && segment->node == n) {
          ++segment;
          continue;
        }
        const Node& node = subgraph.nodes[n];
        found_.cpu_operators.push_back({s, n, std::string{display_type(node.op)}, std::string{subgraph.name_of(node)}});
      }
    }
  }

  void choose_system() {
    const timing::MemorySystem& system =
        system_.emplace(timing::memory_system(*container_.hardware, options_.system_config, options_.memory_mode));
    const auto memory = [&system](int region) {
      return Inspection::Memory{std::string{system.memory_of(region).name}, system.memory_of(region).bytes_per_cycle};
    };
    found_.estimate = {.system_config = std::string{system.system_config},
                       .memory_mode = std::string{system.memory_mode},
                       .clock_hz = system.clock_hz,
                       .constants = memory(regions::constants),
                       .arena = memory(regions::arena)};
    if (system.has_dedicated_sram() != container_.staging_bytes.has_value()) {
      note(fmt::format("The estimate assumes {}, but the file {}. Give the memory mode that it was compiled with.",
                       system.memory_mode,
                       container_.staging_bytes ? "needs a dedicated SRAM" : "uses no dedicated SRAM"));
    }
  }

  void add_segment(std::size_t number, const NpuSegment& compiled) {
    Inspection::Segment& segment = found_.segments.emplace_back();
    segment.subgraph = compiled.subgraph;
    segment.index = compiled.node;
    segment.command_bytes = compiled.command_bytes;
    bool all_placed = true;
    for (const auto& [tensors, list] :
         {std::pair{&compiled.inputs, &segment.inputs}, {&compiled.outputs, &segment.outputs}}) {
      for (const PlacedTensor& placed : *tensors) {
        list->push_back(describe(compiled.subgraph, placed));
        all_placed = all_placed && placed.offset;
      }
    }
    if (!all_placed) {
      note(
          "The file has no memory plan for some of the NPU's inputs and outputs, so the runtime will not put them "
          "where the commands look. Vela writes no plan if the source model has an OfflineMemoryAllocation of its "
          "own.");
    }
    if (!system_) return list_u85_commands(compiled, segment);

    const stream::Stream decoded = stream::decode(compiled.payload.commands, *container_.hardware);
    count_steps(std::ssize(decoded.steps));
    time_and_list(number, decoded, segment);
    if (!maps_.empty()) segment.checked = attempt_check([&] { check(number, decoded); });
  }

  void list_u85_commands(const NpuSegment& compiled, Inspection::Segment& segment) {
    disassembly::describe_u85(compiled.payload.commands, [&](disassembly::Line line) {
      count_steps(1);
      segment.operations += line.kind == disassembly::Line::Kind::operation ? 1 : 0;
      segment.transfers += line.kind == disassembly::Line::Kind::transfer ? 1 : 0;
      if (options_.commands)
        segment.commands.push_back({line.position, std::string{line.name}, std::move(line.operands)});
    });
  }

  void time_and_list(std::size_t number, const stream::Stream& decoded, Inspection::Segment& segment) {
    const std::vector<timing::StepTime> times = timing::time_steps(decoded, *system_);
    std::int64_t cycles = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
      const stream::Step& step = decoded.steps[i];
      segment.operations += step.operation() != nullptr ? 1 : 0;
      segment.transfers += step.transfer() != nullptr ? 1 : 0;
      cycles += times[i].cycles;
      costliest_.add(number, step, times[i]);
      if (!options_.commands) continue;
      segment.commands.push_back(
          {step.position, std::string{disassembly::name_of(step)}, disassembly::operands_of(step)});
      if (step.wait() == nullptr) segment.commands.back().estimated_cycles = times[i].cycles;
    }
    if (options_.commands) segment.commands.push_back({decoded.stop_position, "stop"});
    segment.estimated_cycles = cycles;
    found_.estimate->cycles += cycles;
  }

  void check(std::size_t number, const stream::Stream& decoded) {
    for (stream::Finding& finding : stream::check(decoded, maps_[number], budget_)) {
      found_.violations.push_back({&finding.reason.rule(), to_string(finding.reason), number, finding.position,
                                   finding.count, std::move(finding.tensor), finding.advisory});
    }
  }

  /// A model that is too large for the rules still gets the rest. They are not tried again, so the work stays bounded.
  template <class Step>
  bool attempt_check(Step step) {
    try {
      step();
      return true;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::over_limit) throw;
      note(fmt::format("Not every segment was checked by the rules: {}.", error.what()));
      maps_.clear();
      return false;
    }
  }

  void count_steps(std::int64_t steps) {
    spend(steps_, steps, stream::limits::steps, "operations, transfers and waits");
  }

  static void spend(std::int64_t& total, std::int64_t amount, std::int64_t limit, std::string_view what) {
    total += amount;
    if (total <= limit) return;
    throw Error(ErrorCode::over_limit, fmt::format("the model has more than {} {}, which is the limit", limit, what));
  }

  const Graph& graph_;
  const Container& container_;
  const InspectOptions& options_;
  std::optional<timing::MemorySystem> system_;
  std::vector<stream::MemoryMap> maps_;
  stream::Budget budget_;
  Costliest costliest_;
  std::int64_t steps_ = 0;
  std::int64_t name_bytes_ = 0;
  Inspection found_;
};

}  // namespace
}  // namespace opgate::detail::inspecting

namespace opgate {

Inspection inspect(const CompiledModel& model, const InspectOptions& options) {
  return detail::inspecting::Inspector{model, options}.inspect();
}

}  // namespace opgate
