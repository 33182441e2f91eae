#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/graph/detail/dependencies.hpp>
#include <opgate/graph/graph.hpp>

namespace opgate {

/// Where an operator runs. With several backends, `npu` is the first and `cpu` is everything else.
enum class Placement : std::uint8_t { npu, cpu, dropped };

constexpr std::string_view name(Placement placement) {
  if (placement == Placement::dropped) return "dropped";
  return placement == Placement::npu ? "npu" : "cpu";
}

inline Placement placement_of(const Verdict& verdict) {
  if (verdict.unused) return Placement::dropped;
  return verdict.backend == std::size_t{0} ? Placement::npu : Placement::cpu;
}

inline std::vector<Placement> placements_of(std::span<const Verdict> verdicts) {
  std::vector<Placement> placements(verdicts.size());
  std::ranges::transform(verdicts, placements.begin(), placement_of);
  return placements;
}

/// Operators that the NPU runs in one go. Each tensor is listed once, in order of first use.
struct Segment {
  std::vector<std::size_t> nodes{};   ///< In an order in which they can run.
  std::vector<TensorId> inputs{};     ///< What it reads from outside, apart from constants and variables.
  std::vector<TensorId> outputs{};    ///< What it writes for a later step or for the subgraph's caller.
  std::vector<TensorId> variables{};  ///< The state that it keeps between invocations.
};

/// A whole segment, or one operator on the CPU.
struct Step {
  Placement placement = Placement::cpu;
  std::size_t index = 0;  ///< Into Partition::segments for the NPU, and into Subgraph::nodes for the CPU.
};

/// A subgraph cut into NPU segments. Dropped operators appear nowhere in it.
struct Partition {
  std::vector<Segment> segments{};
  std::vector<Step> steps{};  ///< In an order in which they can run.
};

namespace detail {

/// For each node, how many segments must have finished before it starts. Running everything as early
/// as it can needs as many segments as the path that returns to the NPU most often, so no fewer will do.
inline std::vector<std::size_t> rounds(const Dependencies& dependencies, std::span<const Placement> placements) {
  std::vector<std::size_t> round(placements.size());
  std::vector<bool> done(placements.size());
  for (const std::size_t node : dependencies.order()) {
    for (const std::size_t earlier : dependencies.before(node)) {
      if (!done[earlier]) continue;
      const bool leaves_npu = placements[earlier] == Placement::npu && placements[node] == Placement::cpu;
      round[node] = std::max(round[node], round[earlier] + (leaves_npu ? 1 : 0));
    }
    done[node] = placements[node] != Placement::dropped;
  }
  return round;
}

inline std::size_t count_segments(std::span<const std::size_t> round, std::span<const Placement> placements) {
  std::size_t count = 0;
  for (std::size_t node = 0; node < placements.size(); ++node) {
    if (placements[node] == Placement::npu) count = std::max(count, round[node] + 1);
  }
  return count;
}

/// Moves each node to the last round that it can have without adding a segment.
inline void put_off(std::vector<std::size_t>& round, const Dependencies& dependencies,
                    std::span<const Placement> placements) {
  std::vector<std::size_t> latest(round.size(), count_segments(round, placements));
  const auto& order = dependencies.order();
  for (std::size_t position = order.size(); position-- > 0;) {
    const std::size_t node = order[position];
    const bool on_npu = placements[node] == Placement::npu;
    if (placements[node] == Placement::dropped) continue;
    // `latest` counts the segments that may have finished when the node has, its own among them.
    round[node] = std::max(round[node] + on_npu, latest[node]) - on_npu;
    for (const std::size_t earlier : dependencies.before(node)) {
      const bool shares_segment = on_npu && placements[earlier] == Placement::npu;
      latest[earlier] = std::min(latest[earlier], round[node] + shares_segment);
    }
  }
}

/// Which of the segments that could take an operator does.
enum class Turn : std::uint8_t { earliest, latest };

/// The tensors that only dropped operators write. An operator that stays may list one, but does not read it.
inline std::vector<bool> never_written(const Subgraph& subgraph, std::span<const Placement> placements) {
  std::vector<bool> unwritten(subgraph.tensors.size());
  for (const bool dropped : {true, false}) {
    for (std::size_t node = 0; node < placements.size(); ++node) {
      if ((placements[node] == Placement::dropped) != dropped) continue;
      for_each_tensor(subgraph.nodes[node].outputs, [&](std::size_t id) { unwritten[id] = dropped; });
    }
  }
  return unwritten;
}

inline void find_ports(const Subgraph& subgraph, std::span<const Placement> placements, Partition& partition) {
  const std::vector<bool> unwritten = never_written(subgraph, placements);
  // These hold a segment's position, or no_node for none.
  std::vector<std::size_t> writer(subgraph.tensors.size(), no_node);
  std::vector<std::size_t> known_to(subgraph.tensors.size(), no_node);
  const auto export_once = [&](std::size_t id) {
    const std::size_t from = std::exchange(writer[id], no_node);
    if (from != no_node) partition.segments[from].outputs.push_back(static_cast<TensorId>(id));
  };
  const auto run_in_segment = [&](const Node& node, std::size_t index) {
    Segment& segment = partition.segments[index];
    for_each_tensor(node.inputs, [&](std::size_t id) {
      const TensorView& tensor = subgraph.tensors[id].view;
      if (std::exchange(known_to[id], index) == index || (tensor.constant() && !tensor.variable)) return;
      if (unwritten[id] && !tensor.variable) return;
      (tensor.variable ? segment.variables : segment.inputs).push_back(static_cast<TensorId>(id));
      export_once(id);
    });
    for_each_tensor(node.outputs, [&](std::size_t id) { writer[id] = known_to[id] = index; });
  };

  for (const Step& step : partition.steps) {
    if (step.placement == Placement::cpu) {
      for_each_tensor(subgraph.nodes[step.index].inputs, export_once);
      continue;
    }
    for (const std::size_t node : partition.segments[step.index].nodes)
      run_in_segment(subgraph.nodes[node], step.index);
  }
  for_each_tensor(subgraph.outputs, export_once);
}

inline Partition partition(const Subgraph& subgraph, const Dependencies& dependencies,
                           std::span<const Placement> placements, Turn turn = Turn::earliest) {
  std::vector<std::size_t> round = rounds(dependencies, placements);
  if (turn == Turn::latest) put_off(round, dependencies, placements);
  Partition result{.segments = std::vector<Segment>(count_segments(round, placements))};
  std::vector<std::vector<Step>> on_cpu(result.segments.size() + 1);
  for (const std::size_t node : dependencies.order()) {
    if (placements[node] == Placement::npu) result.segments[round[node]].nodes.push_back(node);
    if (placements[node] == Placement::cpu) on_cpu[round[node]].push_back({Placement::cpu, node});
  }
  for (std::size_t index = 0; index < on_cpu.size(); ++index) {
    result.steps.insert(result.steps.end(), on_cpu[index].begin(), on_cpu[index].end());
    if (index < result.segments.size()) result.steps.push_back({Placement::npu, index});
  }
  find_ports(subgraph, placements, result);
  return result;
}

}  // namespace detail

/// The fewest NPU segments that the dependencies allow, in linear time. `placements[i]` is for node i.
/// The nodes need not be in order, and a cycle is cut where it closes.
inline Partition partition(const Subgraph& subgraph, std::span<const Placement> placements) {
  return detail::partition(subgraph, detail::Dependencies{subgraph}, placements);
}

}  // namespace opgate
