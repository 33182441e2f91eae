#include "ethos_u/run/npu.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "ethos_u/compiled/memory_maps.hpp"
#include "ethos_u/evaluator/primitive.hpp"
#include "ethos_u/format/ports.hpp"
#include "ethos_u/run/noise.hpp"
#include "ethos_u/stream/commands.hpp"

namespace opgate::detail::running {

namespace {

/// Vela lists the run-time output shape of a TRANSPOSE_CONV as an input, which it neither reads nor places.
bool is_image_shape(const TensorView& tensor) {
  return tensor.type == DataType::int32 && tensor.rank() == 1 && tensor.elements() == 4;
}

/// Towards program_limits::evaluator_steps. Any number of segments and tensors may cover the same large memory.
std::int64_t work_of(const NpuSegment& segment, const stream::Stream& stream) {
  std::int64_t work = 0;
  for (const stream::Step& step : stream.steps) {
    if (const auto* operation = step.operation())
      work = saturating_add(work, evaluator::steps_of(operation->primitive));
    if (const auto* transfer = step.transfer()) work = saturating_add(work, transfer->source.size);
  }
  for (const auto* tensors : {&segment.inputs, &segment.outputs}) {
    for (const PlacedTensor& placed : *tensors) work = saturating_add(work, placed.bytes);
  }
  return work;
}

}  // namespace

Npu::Npu(CompiledModel model) : model_(std::move(model)) {
  if (container().hardware->family == Hardware::Family::ethos_u85) {
    throw Error(ErrorCode::not_modelled,
                fmt::format("this model is compiled for {}, and opgate executes only the command streams of the "
                            "Ethos-U55 and U65; its source model can be run, and this file inspected",
                            model_.target()));
  }
  std::array<std::int64_t, regions::count> sizes{};
  sizes[regions::arena] = container().arena_bytes;
  std::int64_t steps = 0;
  for (const NpuSegment& compiled : container().segments) {
    try {
      segments_.push_back({stream::decode(compiled.payload.commands, *container().hardware)});
    } catch (const Error& error) {
      throw error.within(fmt::format("segment {}", segments_.size()));
    }
    work_ = saturating_add(work_, work_of(compiled, segments_.back().stream));
    steps += std::ssize(segments_.back().stream.steps);
    if (steps > stream::limits::steps) {
      throw Error(ErrorCode::over_limit,
                  fmt::format("the segments have more than {} operations, transfers and waits, which is the limit",
                              stream::limits::steps));
    }
    for (int region = regions::arena; region < regions::count; ++region) {
      sizes[region] = std::max(sizes[region], compiled.region_bytes[region]);
    }
    const auto add_ports = [&](const std::vector<PlacedTensor>& tensors, std::vector<TensorId>& ports) {
      for (const PlacedTensor& placed : tensors) {
        if (is_port(compiled, placed)) ports.push_back(placed.tensor);
        if (placed.offset) sizes[placed.region] = std::max(sizes[placed.region], *placed.offset + placed.bytes);
      }
    };
    add_ports(compiled.inputs, segments_.back().inputs);
    add_ports(compiled.outputs, segments_.back().outputs);
    for (const TensorId id : subgraph_of(compiled).nodes[compiled.node].inputs.first(npu_first_tensor)) {
      working_memories_.emplace(compiled.subgraph, id);
    }
  }
  std::int64_t total = 0;
  for (const std::int64_t size : sizes) total += size;
  if (total > program_limits::evaluator_bytes) {
    throw Error(ErrorCode::over_limit,
                fmt::format("the model's regions take more than {} bytes, which is the evaluator's limit",
                            program_limits::evaluator_bytes));
  }
  const Subgraph& main = model_.graph().subgraphs().front();
  for (const GraphTensor& tensor : main.tensors) {
    if (tensor.view.variable) work_ = saturating_add(work_, tensor.view.byte_size());
  }
  if (work_ > program_limits::evaluator_steps) {
    throw Error(ErrorCode::over_limit, fmt::format("the model needs more than {} steps, which is the evaluator's limit",
                                                   program_limits::evaluator_steps));
  }
  for (int region = 0; region < regions::count; ++region) memory_[region].resize(sizes[region]);
  reset();
}

std::optional<std::size_t> Npu::segment_at(std::size_t subgraph, std::size_t node) const {
  const auto place = [](const NpuSegment& segment) { return std::pair{segment.subgraph, segment.node}; };
  const std::vector<NpuSegment>& all = container().segments;
  const auto found = std::ranges::lower_bound(all, std::pair{subgraph, node}, {}, place);
  if (found == all.end() || place(*found) != std::pair{subgraph, node}) return std::nullopt;
  return static_cast<std::size_t>(found - all.begin());
}

TensorValues Npu::values_for(std::size_t subgraph) {
  const Subgraph& graph = model_.graph().subgraphs()[subgraph];
  TensorValues values{graph};
  for (TensorId id = 0; shares_arena() && id < std::ssize(graph.tensors); ++id) {
    const auto bytes = bytes_of(in_arena(subgraph, id));
    if (bytes && !graph.tensor(id).view.constant()) values.place(id, *bytes);
  }
  return values;
}

void Npu::require_planned(std::size_t segment) const {
  const NpuSegment& compiled = container().segments[segment];
  for (const auto* tensors : {&compiled.inputs, &compiled.outputs}) {
    for (const PlacedTensor& placed : *tensors) {
      if (placed.offset || !is_port(compiled, placed)) continue;
      if (tensors == &compiled.inputs && is_image_shape(subgraph_of(compiled).tensor(placed.tensor).view)) continue;
      throw Error(ErrorCode::damaged,
                  fmt::format("the file's memory plan gives {} no place, so the commands cannot find it",
                              subgraph_of(compiled).tensor(placed.tensor).name));
    }
  }
}

bool Npu::stands_alone(std::size_t segment) {
  std::optional<bool>& known = segments_[segment].stands_alone;
  if (known || segments_.size() == 1) return known.value_or(true);
  if (maps_.empty()) maps_ = memory_maps(model_.graph(), container());
  const NpuSegment& compiled = container().segments[segment];
  stream::MemoryMap alone{.region_bytes = compiled.region_bytes};
  for (const PlacedTensor& placed : compiled.inputs) {
    if (placed.offset) alone.inputs.push_back({{}, {placed.region, *placed.offset, placed.bytes}});
  }
  for (const PlacedTensor& placed : compiled.outputs) {
    if (placed.offset && is_port(compiled, placed))
      alone.outputs.push_back({{}, {placed.region, *placed.offset, placed.bytes}});
  }
  const auto faults = [&](const stream::MemoryMap& map) {
    std::size_t count = 0;
    for (const stream::Finding& finding : stream::check(stream(segment), map, checking_)) count += finding.count;
    return count;
  };
  stream::MemoryMap in_place = maps_[segment];
  in_place.live.clear();
  return known.emplace(faults(alone) <= faults(in_place));
}

void Npu::run(std::size_t segment, TensorValues& values, const Observer& after, const Observer& before) {
  require_planned(segment);
  const NpuSegment& compiled = container().segments[segment];
  for (const PlacedTensor& placed : compiled.inputs) {
    if (!is_port(compiled, placed) || !placed.offset || !values.has(placed.tensor) || placed.bytes == 0) continue;
    // It may be in its place already.
    std::memmove(bytes_of(placed)->data(), values[placed.tensor].data(), placed.bytes);
  }

  stream::Regions given{stream::Region::read_only(compiled.constants)};
  for (int region = regions::arena; region < regions::count; ++region) {
    given[region] = stream::Region::read_write(memory_[region]);
  }
  Segment& decoded = segments_[segment];
  if (!decoded.executor) decoded.executor.emplace(decoded.stream);
  const auto on_steps = [&](const Observer& observer) -> stream::Executor::Observer {
    if (!observer) return {};
    return [&](std::size_t step) {
      if (const auto* operation = decoded.stream.steps[step].operation())
        observer({*operation, given, *decoded.executor});
    };
  };
  decoded.executor->run(given, on_steps(after), on_steps(before));

  for (const PlacedTensor& placed : compiled.outputs) {
    if (!is_port(compiled, placed)) continue;
    const std::span<std::byte> result = *bytes_of(placed);
    values.set(placed.tensor, {result.begin(), result.end()});
  }
}

void Npu::reset(std::optional<std::uint64_t> noise) {
  for (Bytes& region : memory_) {
    if (noise) {
      Noise{*noise}.fill(region);
    } else if (!region.empty()) {
      std::memset(region.data(), 0, region.size());
    }
  }
  const auto start = [this](const Subgraph& subgraph, const PlacedTensor& placed) {
    const auto bytes = subgraph.tensor(placed.tensor).view.variable ? bytes_of(placed) : std::nullopt;
    if (bytes) std::ranges::copy(at_zero_point(port_of(subgraph, placed.tensor)), bytes->begin());
  };
  for (const NpuSegment& compiled : container().segments) {
    for (const PlacedTensor& placed : compiled.inputs) start(subgraph_of(compiled), placed);
  }
  // These may be known only to operators on the CPU.
  const Subgraph& main = model_.graph().subgraphs().front();
  for (TensorId id = 0; shares_arena() && id < std::ssize(main.tensors); ++id) start(main, in_arena(0, id));
}

bool Npu::is_port(const NpuSegment& segment, const PlacedTensor& placed) const {
  const TensorView& tensor = subgraph_of(segment).tensor(placed.tensor).view;
  return tensor.present() && !tensor.variable && !tensor.constant();
}

std::optional<std::span<std::byte>> Npu::bytes_of(const PlacedTensor& placed) {
  Bytes& region = memory_[placed.region];
  if (!placed.offset || placed.bytes > std::ssize(region) - *placed.offset) return std::nullopt;
  return std::span{region}.subspan(*placed.offset, placed.bytes);
}

PlacedTensor Npu::in_arena(std::size_t subgraph, TensorId id) const {
  const TensorView& tensor = model_.graph().subgraphs()[subgraph].tensor(id).view;
  return {id, regions::arena, container().offset_of(subgraph, id), tensor.byte_size()};
}

}  // namespace opgate::detail::running
