#include "ethos_u/backend/occupancy.hpp"

#include <algorithm>
#include <map>
#include <string>

namespace opgate::detail::backend {
namespace {

/// Names are the user's, and may be long and shared.
constexpr std::size_t most_occupants = 16;

std::vector<Footprint::Occupant> occupants_at(const Subgraph& subgraph, const Plan& plan, std::int64_t time) {
  struct Content {
    std::string_view name;
    const char* kind;
  };
  // A claim goes by what was last put in it.
  std::map<BufferId, Content> contents;
  const auto note = [&](BufferId buffer, std::string_view writer) {
    const TensorId tensor = plan.flow.buffers[buffer].tensor;
    contents[plan.owners[buffer]] = {tensor == no_tensor ? writer : subgraph.tensor(tensor).name,
                                     plan.rings.contains(buffer) ? "rows" : "tensor"};
  };
  for (BufferId buffer = 0; buffer < std::ssize(plan.flow.buffers); ++buffer) {
    if (plan.flow.buffers[buffer].from_start) note(buffer, {});
  }
  for (std::int64_t then = 0; then < std::ssize(plan.moves); ++then) {
    const Move& move = plan.moves[then];
    const Task& task = plan.flow.tasks[move.stripe.task];
    const std::string_view name = subgraph.name_of(subgraph.nodes[task.primitive.source]);
    if (then <= time) for_each_write(task, [&](BufferId buffer) { note(buffer, name); });
    if (move.weights) contents[*move.weights] = {name, "weights"};
  }
  std::vector<BufferId> present;
  for (const auto& [id, content] : contents) {
    const Lifetime life = plan.claims[id].life;
    if (plan.arena.offsets[id] != Allocation::unplaced && life.first <= time && time <= life.last)
      present.push_back(id);
  }
  std::ranges::stable_sort(present, {}, [&plan](BufferId id) { return -plan.claims[id].bytes; });
  present.resize(std::min(present.size(), most_occupants));
  std::vector<Footprint::Occupant> occupants;
  occupants.reserve(present.size());
  for (const BufferId id : present)
    occupants.push_back({std::string{contents[id].name}, contents[id].kind, plan.claims[id].bytes});
  return occupants;
}

}  // namespace

void describe_occupancy(const Graph& graph, std::span<const Plan> plans, Footprint& footprint) {
  std::int64_t most = 0;
  for (const Plan& plan : plans) {
    const Subgraph& subgraph = graph.subgraphs()[plan.flow.subgraph];
    const std::vector<std::int64_t> claimed = plan.arena_in_use();
    std::map<std::size_t, std::size_t> moments;  // By operator.
    for (std::size_t time = 0; time < plan.moves.size(); ++time) {
      const std::size_t node = plan.flow.tasks[plan.moves[time].stripe.task].primitive.source;
      const auto [entry, fresh] = moments.try_emplace(node, footprint.timeline.size());
      if (fresh)
        footprint.timeline.push_back({plan.flow.subgraph, node, std::string{name(subgraph.nodes[node].op.type)}});
      std::int64_t& bytes = footprint.timeline[entry->second].bytes;
      bytes = std::max(bytes, claimed[time]);
    }
    const auto peak = std::ranges::max_element(claimed);
    if (*peak <= most) continue;
    most = *peak;
    footprint.peak = occupants_at(subgraph, plan, peak - claimed.begin());
  }
}

}  // namespace opgate::detail::backend
