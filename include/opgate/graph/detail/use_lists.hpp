#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <opgate/graph/graph.hpp>

namespace opgate::detail {

/// For each tensor, the nodes that name it among their inputs, or else among their outputs.
/// It is built when first asked, since most passes find nothing to ask about.
class UseLists {
 public:
  explicit UseLists(std::span<const TensorId> Node::*operands) : operands_(operands) {}

  template <class IsPresent>
  std::span<const NodeId> of(TensorId tensor, const Subgraph& subgraph, IsPresent is_present) {
    if (tensor == no_tensor) return {};
    if (!built_) build(subgraph);
    List& list = at(tensor);
    // Erased nodes are taken out here and together, as thousands may share one constant.
    if (list.has_erased)
      list.size -= static_cast<std::uint32_t>(std::ranges::remove_if(list.nodes(), std::not_fn(is_present)).size());
    list.has_erased = false;
    return list.nodes();
  }

  void add(NodeId node, TensorId tensor) {
    if (!built_ || tensor == no_tensor) return;
    List& list = at(tensor);
    if (list.size == list.room.size()) {
      const std::span<NodeId> larger = arena_.allocate<NodeId>(2 * list.size + 1);
      std::ranges::copy(list.room, larger.begin());
      list.room = larger;
    }
    list.room[list.size++] = node;
  }

  void remove(NodeId node, TensorId tensor) {
    if (!built_ || tensor == no_tensor) return;
    const std::span<NodeId> nodes = at(tensor).nodes();
    const auto found = std::ranges::find(nodes, node);
    if (found == nodes.end()) return;
    std::copy(found + 1, nodes.end(), found);
    --at(tensor).size;
  }

  void note_erased(const Node& node) {
    for (const TensorId tensor : node.*operands_) {
      if (built_ && tensor != no_tensor) at(tensor).has_erased = true;
    }
  }

 private:
  struct List {
    std::span<NodeId> room{};
    std::uint32_t size = 0;
    bool has_erased = true;

    std::span<NodeId> nodes() const { return room.first(size); }
  };

  void build(const Subgraph& subgraph) {
    built_ = true;
    lists_.resize(subgraph.tensors.size());
    for (NodeId node = 0; node < subgraph.nodes.size(); ++node) {
      for (const TensorId tensor : subgraph.nodes[node].*operands_) add(node, tensor);
    }
  }

  List& at(TensorId tensor) {
    const auto index = static_cast<std::size_t>(tensor);
    if (index >= lists_.size()) lists_.resize(index + 1);
    return lists_[index];
  }

  std::span<const TensorId> Node::*operands_;
  std::vector<List> lists_;
  Arena arena_;  // A vector for each list would take longer than most passes do.
  bool built_ = false;
};

}  // namespace opgate::detail
