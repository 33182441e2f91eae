#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include <opgate/graph/editor.hpp>

#include "rewrite/draft.hpp"

/// Trying a rewrite takes time in proportion to its subgraph, so a large one is worked on in small excerpts.
namespace opgate::detail::rewriting {

inline constexpr std::size_t most_excerpt_nodes = 96;

/// `first`, and the nodes that are linked to it through those that `joins` picks, while they are few.
std::vector<NodeId> group_of(GraphEditor& whole, NodeId first, const std::function<bool(NodeId)>& joins);

/// The group with the two nodes on each side that rules and rewrites look at, and with the elementwise ones, up to
/// `reach` before it, that a table could take in.
std::vector<NodeId> surroundings_of(GraphEditor& whole, std::vector<NodeId> group, std::size_t reach);

/// Some nodes as a subgraph of their own, with their tensors numbered anew. What is read elsewhere is an output.
class Excerpt {
 public:
  Excerpt(GraphEditor& whole, std::vector<NodeId> nodes, const Setting& setting);

  /// It has no verdicts yet, and points into the excerpt.
  Draft draft() const { return {graph_, {}, setting_}; }

  /// For each node of draft(), its id in the whole.
  std::span<const NodeId> nodes() const { return nodes_; }

  /// Does to the whole what was done to draft(), whose `storage` the whole then needs.
  void put_back(const Draft& edited);

 private:
  void put_in_order();
  std::span<const TensorId> renumbered(std::span<const TensorId> ids);
  void fill_in(TensorView& view);

  GraphEditor* whole_;
  std::vector<NodeId> nodes_;
  Setting setting_;
  Subgraph graph_;
  std::map<TensorId, TensorId> local_ids_;
  Arena arena_;
};

}  // namespace opgate::detail::rewriting
