#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/analysis/segments.hpp>
#include <opgate/analysis/work.hpp>
#include <opgate/passes/settle_dynamic_sizes.hpp>

namespace opgate {

/// An operator's place in its model.
struct NodeRef {
  std::size_t subgraph = 0;
  std::size_t index = 0;

  friend constexpr auto operator<=>(const NodeRef&, const NodeRef&) = default;
};

struct LargestTensor {
  std::size_t subgraph = 0;
  TensorId id = no_tensor;
  std::int64_t bytes = 0;
};

/// What a placement costs for one run of every subgraph. Dropped operators count for nothing.
struct Cost {
  std::size_t npu_operators = 0;
  std::size_t cpu_operators = 0;
  std::int64_t npu_macs = 0;
  std::int64_t cpu_macs = 0;
  std::size_t segments = 0;  ///< The fewest that will do. A compiler may make more.
  /// The tensors that one side writes and the other reads, each counted once.
  std::int64_t crossing_bytes = 0;
  /// The largest that must exist whole in memory. One that stays inside a segment need not.
  std::optional<LargestTensor> largest_tensor{};
};

namespace detail {

/// A subgraph with its verdicts, and what every analysis wants to know about the two.
struct PlacedSubgraph {
  PlacedSubgraph(const Subgraph& source, std::span<const Verdict> results, bool as_compiled)
      : graph(source), verdicts(results), placements(results.size()), dependencies(source), editor(source) {
    passes::settle_dynamic_sizes(editor);
    settled = &editor.result();
    for (std::size_t i = 0; i < results.size(); ++i) {
      placements[i] = where_it_runs(source.nodes[i].op, results[i], as_compiled);
    }
  }

  /// The graph with the sizes to count by.
  const Subgraph& sized() const { return *settled; }
  std::int64_t macs(std::size_t node) const { return multiply_accumulates(sized().nodes[node].op); }

  const Subgraph& graph;
  std::span<const Verdict> verdicts;
  std::vector<Placement> placements;
  Dependencies dependencies;
  GraphEditor editor;
  const Subgraph* settled = nullptr;
};

inline std::vector<PlacedSubgraph> place(const Graph& graph, const ModelVerdicts& verdicts) {
  const bool as_compiled = runs_as_compiled(graph, verdicts);
  std::vector<PlacedSubgraph> placed;
  placed.reserve(verdicts.subgraphs.size());
  for (std::size_t s = 0; s < verdicts.subgraphs.size(); ++s) {
    placed.emplace_back(graph.subgraphs()[s], verdicts.subgraphs[s], as_compiled);
  }
  return placed;
}

/// The bytes that cross between CPU and NPU, kept up to date as operators move.
class Traffic {
 public:
  explicit Traffic(const PlacedSubgraph& placed) : graph_(&placed.sized()), tensors_(placed.graph.tensors.size()) {
    for (std::size_t node = 0; node < placed.placements.size(); ++node) {
      move(node, Placement::dropped, placed.placements[node]);
    }
  }

  std::int64_t bytes() const { return bytes_; }

  /// Whether the tensor passes through memory that the CPU can see.
  bool exposed(std::size_t id) const {
    return tensors_[id].writer == Placement::cpu || tensors_[id].readers[side(Placement::cpu)] > 0;
  }

  void move(std::size_t node, Placement from, Placement to) {
    change(graph_->nodes[node].inputs, [&](Ends& ends) {
      --ends.readers[side(from)];
      ++ends.readers[side(to)];
    });
    change(graph_->nodes[node].outputs, [&](Ends& ends) { ends.writer = to; });
  }

 private:
  struct Ends {
    Placement writer = Placement::dropped;
    std::array<std::int32_t, 3> readers{};
  };

  static std::size_t side(Placement placement) { return static_cast<std::size_t>(placement); }

  std::int64_t crossing(std::size_t id) const {
    const Ends& ends = tensors_[id];
    if (ends.writer == Placement::dropped) return 0;
    const Placement other = ends.writer == Placement::npu ? Placement::cpu : Placement::npu;
    return ends.readers[side(other)] > 0 ? counted_bytes(graph_->tensors[id].view) : 0;
  }

  template <class Change>
  void change(std::span<const TensorId> ids, Change edit) {
    for_each_tensor(ids, [&](std::size_t id) {
      bytes_ -= crossing(id);
      edit(tensors_[id]);
      bytes_ += crossing(id);
    });
  }

  const Subgraph* graph_;
  std::vector<Ends> tensors_;
  std::int64_t bytes_ = 0;
};

/// TOSA spells a layer as a convolution, a RESCALE and perhaps a CLAMP, which count as one.
inline bool continues_a_layer(const OpView& op, const Verdict& verdict) {
  return verdict.merged_into && dialect_of(op.type) == Dialect::tosa;
}

inline void add_cost(Cost& cost, std::size_t index, const PlacedSubgraph& placed, const Partition& partition) {
  for (std::size_t node = 0; node < placed.placements.size(); ++node) {
    if (placed.placements[node] == Placement::dropped) continue;
    const bool on_npu = placed.placements[node] == Placement::npu;
    if (!continues_a_layer(placed.graph.nodes[node].op, placed.verdicts[node]))
      ++(on_npu ? cost.npu_operators : cost.cpu_operators);
    std::int64_t& macs = on_npu ? cost.npu_macs : cost.cpu_macs;
    macs = saturating_add(macs, placed.macs(node));
  }
  cost.segments += partition.segments.size();

  const Traffic traffic{placed};
  cost.crossing_bytes = saturating_add(cost.crossing_bytes, traffic.bytes());
  const auto consider = [&](std::size_t id) {
    const TensorView& tensor = placed.sized().tensors[id].view;
    const std::int64_t bytes = tensor.constant() && !tensor.variable ? 0 : counted_bytes(tensor);
    if (bytes > cost.largest_tensor.value_or(LargestTensor{}).bytes) {
      cost.largest_tensor = LargestTensor{index, static_cast<TensorId>(id), bytes};
    }
  };
  for (std::size_t id = 0; id < placed.graph.tensors.size(); ++id) {
    if (traffic.exposed(id)) consider(id);
  }
  for (const Segment& segment : partition.segments) {
    for (const auto* ports : {&segment.inputs, &segment.outputs, &segment.variables}) for_each_tensor(*ports, consider);
  }
}

}  // namespace detail

inline Cost cost_of(const Graph& graph, const ModelVerdicts& verdicts) {
  Cost cost;
  std::size_t index = 0;
  for (const detail::PlacedSubgraph& placed : detail::place(graph, verdicts)) {
    detail::add_cost(cost, index++, placed, detail::partition(placed.graph, placed.dependencies, placed.placements));
  }
  return cost;
}

}  // namespace opgate
