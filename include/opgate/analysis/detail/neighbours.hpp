#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <opgate/analysis/detail/dependencies.hpp>
#include <opgate/analysis/detail/liveness.hpp>
#include <opgate/graph/graph.hpp>

namespace opgate::detail {

/// Who writes and who reads each tensor. Nodes that reach no output do not count as readers.
class Neighbours {
 public:
  explicit Neighbours(const Subgraph& subgraph)
      : nodes_(subgraph.nodes), producers_(producers(subgraph)), readers_(subgraph.tensors.size()) {
    const std::vector<bool> live = detail::live_nodes(subgraph);
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (!live[node]) continue;
      for_each_tensor(nodes_[node].inputs, [&](std::size_t tensor) { readers_[tensor].push_back(node); });
    }
  }

  /// The nodes that read this one's first output.
  std::span<const std::size_t> readers(std::size_t node) const { return readers_of_first(nodes_[node].outputs); }

  /// The node that reads this one's first output, if only one does.
  std::optional<std::size_t> sole_reader(std::size_t node) const {
    const std::span<const std::size_t> all = readers(node);
    return all.size() == 1 ? std::optional{all[0]} : std::nullopt;
  }

  /// The node that writes this one's first input, if nothing else reads that.
  std::optional<std::size_t> sole_feeder(std::size_t node) const {
    if (readers_of_first(nodes_[node].inputs).size() != 1) return std::nullopt;
    const std::size_t producer = producers_[static_cast<std::size_t>(nodes_[node].inputs[0])];
    return producer == no_node ? std::nullopt : std::optional{producer};
  }

  /// The node that this one alone feeds, if it reads that as its first input.
  std::optional<std::size_t> next_in_chain(std::size_t node) const {
    const std::optional<std::size_t> next = sole_reader(node);
    return next && sole_feeder(*next) == node ? next : std::nullopt;
  }

  std::optional<std::size_t> previous_in_chain(std::size_t node) const {
    const std::optional<std::size_t> previous = sole_feeder(node);
    return previous && sole_reader(*previous) == node ? previous : std::nullopt;
  }

 private:
  std::span<const std::size_t> readers_of_first(std::span<const TensorId> ids) const {
    if (ids.empty() || ids[0] == no_tensor) return {};
    return readers_[static_cast<std::size_t>(ids[0])];
  }

  std::span<const Node> nodes_;
  std::vector<std::size_t> producers_;
  std::vector<std::vector<std::size_t>> readers_;
};

}  // namespace opgate::detail
