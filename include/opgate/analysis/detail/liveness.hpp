#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <opgate/graph/graph.hpp>

namespace opgate::detail {

/// For each node, whether it reaches an output of the subgraph. One that has no output is there
/// for its effect, and counts as live. `inputs_read(node)` gives the tensors that it depends on.
template <class InputsRead>
std::vector<bool> live_nodes(const Subgraph& subgraph, InputsRead inputs_read) {
  std::vector<std::vector<std::size_t>> producers(subgraph.tensors.size());
  std::vector<bool> live(subgraph.nodes.size());
  std::vector<TensorId> wanted = subgraph.outputs;
  const auto revive = [&](std::size_t node) {
    if (live[node]) return;
    live[node] = true;
    const std::span<const TensorId> inputs = inputs_read(node);
    wanted.insert(wanted.end(), inputs.begin(), inputs.end());
  };

  for (std::size_t node = 0; node < subgraph.nodes.size(); ++node) {
    if (subgraph.nodes[node].outputs.empty()) revive(node);
    for (const TensorId id : subgraph.nodes[node].outputs) {
      if (id != no_tensor) producers[static_cast<std::size_t>(id)].push_back(node);
    }
  }
  while (!wanted.empty()) {
    const TensorId id = wanted.back();
    wanted.pop_back();
    if (id == no_tensor) continue;
    for (const std::size_t node : std::exchange(producers[static_cast<std::size_t>(id)], {})) revive(node);
  }
  return live;
}

inline std::vector<bool> live_nodes(const Subgraph& subgraph) {
  return live_nodes(subgraph, [&subgraph](std::size_t node) { return subgraph.nodes[node].inputs; });
}

}  // namespace opgate::detail
