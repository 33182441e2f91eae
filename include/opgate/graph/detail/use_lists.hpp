#pragma once

#include <algorithm>
#include <cstddef>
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
    if (list.has_erased) std::erase_if(list.nodes, [&is_present](NodeId node) { return !is_present(node); });
    list.has_erased = false;
    return list.nodes;
  }

  void add(NodeId node, TensorId tensor) {
    if (built_ && tensor != no_tensor) at(tensor).nodes.push_back(node);
  }

  void remove(NodeId node, TensorId tensor) {
    if (!built_ || tensor == no_tensor) return;
    std::vector<NodeId>& nodes = at(tensor).nodes;
    if (const auto found = std::ranges::find(nodes, node); found != nodes.end()) nodes.erase(found);
  }

  void note_erased(const Node& node) {
    for (const TensorId tensor : node.*operands_) {
      if (built_ && tensor != no_tensor) at(tensor).has_erased = true;
    }
  }

 private:
  struct List {
    std::vector<NodeId> nodes{};
    bool has_erased = true;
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
  bool built_ = false;
};

}  // namespace opgate::detail
