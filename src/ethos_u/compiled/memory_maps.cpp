#include "ethos_u/compiled/memory_maps.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <string>
#include <utility>

#include <opgate/graph/error.hpp>

namespace opgate::detail {
namespace {

/// The operators between which a planned tensor holds something that is still to be read.
struct Lifetime {
  static constexpr std::int64_t for_ever = std::numeric_limits<std::int64_t>::max();

  TensorId tensor = no_tensor;
  std::int64_t written = for_ever;  ///< -1 for an input of the subgraph, and for a variable.
  std::int64_t last_read = -1;
};

std::vector<Lifetime> lifetimes_in(const Graph& graph, const Container& container, std::size_t index) {
  const Subgraph& subgraph = graph.subgraphs()[index];
  std::vector<Lifetime> lives(subgraph.tensors.size());
  for (TensorId id = 0; id < std::ssize(lives); ++id) {
    const TensorView& view = subgraph.tensor(id).view;
    lives[id] = {id, view.graph_input || view.variable ? -1 : Lifetime::for_ever,
                 view.graph_output || view.variable ? Lifetime::for_ever : -1};
  }
  for (std::int64_t n = 0; n < std::ssize(subgraph.nodes); ++n) {
    for (const TensorId id : subgraph.nodes[n].inputs) {
      if (id != no_tensor) lives[id].last_read = std::max(lives[id].last_read, n);
    }
    for (const TensorId id : subgraph.nodes[n].outputs) {
      if (id != no_tensor) lives[id].written = std::min(lives[id].written, n);
    }
  }
  std::erase_if(lives, [&](const Lifetime& life) {
    return life.written >= life.last_read || !container.offset_of(index, life.tensor) ||
           container.working_memories.contains({index, life.tensor});
  });
  return lives;
}

class MapMaker {
 public:
  MapMaker(const Graph& graph, const Container& container) : graph_(&graph), container_(&container) {}

  stream::MemoryMap map_of(const NpuSegment& segment) {
    if (subgraph_ != &graph_->subgraphs()[segment.subgraph]) {
      subgraph_ = &graph_->subgraphs()[segment.subgraph];
      lifetimes_ = lifetimes_in(*graph_, *container_, segment.subgraph);
    }
    stream::MemoryMap map{.region_bytes = segment.region_bytes};
    std::set<std::int64_t> own_variables;  // By offset, since one variable can appear as many tensors.
    for (const auto& [placed, list] : {std::pair{&segment.inputs, &map.inputs}, {&segment.outputs, &map.outputs}}) {
      for (const PlacedTensor& tensor : *placed) {
        if (!tensor.offset) continue;
        const bool variable = subgraph_->tensor(tensor.tensor).view.variable;
        if (variable && !own_variables.insert(*tensor.offset).second) continue;
        (variable ? map.inputs : *list).push_back(described(tensor.tensor, tensor.region, *tensor.offset));
      }
    }
    if (segment.payload.separate_io) return map;  // No other tensor is in its regions.

    spend(lifetimes_.size());
    const auto now = static_cast<std::int64_t>(segment.node);
    for (const Lifetime& life : lifetimes_) {
      const std::int64_t offset = container_->plan[segment.subgraph][life.tensor];
      const bool updated = subgraph_->tensor(life.tensor).view.variable && own_variables.contains(offset);
      if (life.written < now && life.last_read > now && !updated) {
        map.live.push_back(described(life.tensor, regions::arena, offset));
      }
    }
    return map;
  }

 private:
  stream::HostTensor described(TensorId id, int region, std::int64_t offset) {
    const GraphTensor& tensor = subgraph_->tensor(id);
    spend(sizeof(stream::HostTensor) + tensor.name.size());
    return {std::string{tensor.name}, {region, offset, tensor.view.byte_size()}};
  }

  /// Any number of tensors can be live across any number of segments.
  void spend(std::size_t bytes) {
    if (bytes > budget_)
      throw Error(ErrorCode::over_limit, "the model keeps more tensors live across its segments than can be checked");
    budget_ -= bytes;
  }

  const Graph* graph_;
  const Container* container_;
  const Subgraph* subgraph_ = nullptr;
  std::vector<Lifetime> lifetimes_;
  std::size_t budget_ = std::size_t{1} << 28;
};

}  // namespace

std::vector<stream::MemoryMap> memory_maps(const Graph& graph, const Container& container) {
  MapMaker maker{graph, container};
  std::vector<stream::MemoryMap> maps;
  maps.reserve(container.segments.size());
  for (const NpuSegment& segment : container.segments) maps.push_back(maker.map_of(segment));
  return maps;
}

}  // namespace opgate::detail
