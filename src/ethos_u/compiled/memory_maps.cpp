#include "ethos_u/compiled/memory_maps.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <opgate/graph/error.hpp>

#include "ethos_u/stream/footprint.hpp"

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

/// Joins the ranges that touch.
std::vector<stream::ByteRange> joined(std::vector<stream::ByteRange> ranges) {
  std::ranges::sort(ranges, {}, [](const stream::ByteRange& range) { return std::pair{range.region, range.offset}; });
  std::vector<stream::ByteRange> result;
  for (const stream::ByteRange& range : ranges) {
    if (result.empty() || result.back().region != range.region || result.back().end() < range.offset) {
      result.push_back(range);
    } else {
      result.back().size = std::max(result.back().end(), range.end()) - result.back().offset;
    }
  }
  return result;
}

class MapMaker {
 public:
  MapMaker(const Graph& graph, const Container& container) : graph_(&graph), container_(&container) {}

  stream::MemoryMap map_of(const NpuSegment& segment) {
    if (previous_ != nullptr && previous_->subgraph == segment.subgraph) {
      add_writes_of(*previous_);
    } else {
      enter_subgraph(segment.subgraph);
    }
    previous_ = &segment;
    stream::MemoryMap map{.region_bytes = segment.region_bytes};
    std::set<std::int64_t> own_variables;  // By offset, since one variable can appear as many tensors.
    for (const auto& [placed, list] : {std::pair{&segment.inputs, &map.inputs}, {&segment.outputs, &map.outputs}}) {
      for (const PlacedTensor& tensor : *placed) {
        if (!tensor.offset) continue;
        const bool variable = subgraph_->tensor(tensor.tensor).view.variable;
        if (variable && !own_variables.insert(*tensor.offset).second) continue;
        if (!variable && list == &map.outputs && last_writer_.at(tensor.tensor) != segment.node) continue;
        (variable ? map.inputs : *list).push_back(described(tensor.tensor, tensor.region, *tensor.offset));
      }
    }
    spend(left_behind_.size() * sizeof(stream::HostTensor));
    for (const stream::ByteRange& range : left_behind_) map.inputs.push_back({{}, range});
    if (segment.payload.separate_io) return map;  // No other tensor is in its regions.

    spend(lifetimes_.size());
    const auto now = static_cast<std::int64_t>(segment.node);
    std::set<TensorId> own_outputs;
    for (const PlacedTensor& output : segment.outputs) own_outputs.insert(output.tensor);
    for (const Lifetime& life : lifetimes_) {
      if (own_outputs.contains(life.tensor)) continue;
      const std::int64_t offset = container_->plan[segment.subgraph][life.tensor];
      const bool updated = subgraph_->tensor(life.tensor).view.variable && own_variables.contains(offset);
      if (life.written < now && life.last_read > now && !updated) {
        map.live.push_back(described(life.tensor, regions::arena, offset));
      }
    }
    return map;
  }

 private:
  void enter_subgraph(std::size_t index) {
    subgraph_ = &graph_->subgraphs()[index];
    lifetimes_ = lifetimes_in(*graph_, *container_, index);
    left_behind_.clear();
    last_writer_.clear();
    for (const NpuSegment& segment : std::ranges::equal_range(container_->segments, index, {}, &NpuSegment::subgraph)) {
      for (const PlacedTensor& output : segment.outputs) last_writer_[output.tensor] = segment.node;
    }
  }

  void add_writes_of(const NpuSegment& segment) {
    stream::Stream decoded;
    try {
      decoded = stream::decode(segment.payload.commands, *container_->hardware);
    } catch (const Error&) {
      return;  // Whoever checks that segment decodes it too, and can say which one is at fault.
    }
    spend(decoded.steps.size() * sizeof(stream::HostTensor));
    for (const stream::Step& step : decoded.steps) {
      stream::for_each_access(step, [this](const stream::Access& access) {
        const stream::ByteRange hull = access.bytes.hull();
        if (access.writes() && hull.region != stream::shared_buffer) left_behind_.push_back(hull);
      });
    }
    left_behind_ = joined(std::move(left_behind_));
  }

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
  const NpuSegment* previous_ = nullptr;
  /// What earlier segments wrote. Vela lists no tensor that only the NPU uses, even one that passes between segments.
  std::vector<stream::ByteRange> left_behind_;
  /// Several segments can each write a part of a concatenation, which is whole only after the last.
  std::map<TensorId, std::size_t> last_writer_;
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
