#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <opgate/graph/graph.hpp>

namespace opgate::detail {

inline constexpr std::size_t no_node = std::numeric_limits<std::size_t>::max();

/// Calls `visit(position)` for each operand that is not omitted.
template <class Visit>
void for_each_tensor(std::span<const TensorId> ids, Visit visit) {
  for (const TensorId id : ids) {
    if (id != no_tensor) visit(static_cast<std::size_t>(id));
  }
}

/// For each tensor, the first node that writes it, or no_node.
inline std::vector<std::size_t> producers(const Subgraph& subgraph) {
  std::vector<std::size_t> producer(subgraph.tensors.size(), no_node);
  for (std::size_t node = subgraph.nodes.size(); node-- > 0;) {
    for_each_tensor(subgraph.nodes[node].outputs, [&](std::size_t tensor) { producer[tensor] = node; });
  }
  return producer;
}

/// Which nodes must run before which: a tensor's writer before its readers, and the uses of a
/// variable in the model's order.
class Dependencies {
 public:
  explicit Dependencies(const Subgraph& subgraph) {
    link(subgraph);
    sort();
  }

  std::span<const std::size_t> before(std::size_t node) const {
    return std::span{edges_}.subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

  /// Every node after those that it depends on. It is the model's own order if that will do, and a
  /// cycle is cut where it closes.
  std::span<const std::size_t> order() const { return order_; }

 private:
  struct Uses {
    std::size_t writer = no_node;
    std::vector<std::size_t> readers{};  // since the last write
  };

  void depend_on(std::size_t node) {
    if (node != no_node) edges_.push_back(node);
  }

  void read(Uses& uses, std::size_t node) {
    depend_on(uses.writer);
    uses.readers.push_back(node);
  }

  void write(Uses& uses, std::size_t node) {
    depend_on(std::exchange(uses.writer, node));
    for (const std::size_t reader : std::exchange(uses.readers, {})) depend_on(reader);
  }

  void link(const Subgraph& subgraph) {
    const std::vector<std::size_t> producer = producers(subgraph);
    std::vector<Uses> uses(subgraph.tensors.size());
    Uses resources;  // A called subgraph may touch any of them.
    for (std::size_t index = 0; index < subgraph.nodes.size(); ++index) {
      const Node& node = subgraph.nodes[index];
      for_each_tensor(node.inputs, [&](std::size_t id) {
        const TensorView& tensor = subgraph.tensors[id].view;
        const bool resource = tensor.type == DataType::resource;
        if (resource) read(resources, index);
        if (tensor.variable || (resource && node.op.type != OpType::read_variable)) {
          write(uses[id], index);
        } else if (uses[id].writer != no_node || tensor.graph_input) {
          read(uses[id], index);
        } else {
          depend_on(producer[id]);
        }
      });
      for_each_tensor(node.outputs, [&](std::size_t id) { write(uses[id], index); });
      if (!node.callees.empty() && (!resources.readers.empty() || node.op.type == OpType::call_once)) {
        write(resources, index);
      }
      starts_.push_back(edges_.size());
    }
  }

  void sort() {
    const std::size_t count = starts_.size() - 1;
    std::vector<bool> seen(count);
    std::vector<std::pair<std::size_t, std::size_t>> path;  // a node, and its next edge
    const auto enter = [&](std::size_t node) {
      if (!seen[node]) path.emplace_back(node, starts_[node]);
      seen[node] = true;
    };
    order_.reserve(count);
    for (std::size_t root = 0; root < count; ++root) {
      for (enter(root); !path.empty();) {
        auto& [node, edge] = path.back();
        if (edge < starts_[node + 1]) {
          enter(edges_[edge++]);
        } else {
          order_.push_back(node);
          path.pop_back();
        }
      }
    }
  }

  std::vector<std::size_t> starts_{0};
  std::vector<std::size_t> edges_;
  std::vector<std::size_t> order_;
};

}  // namespace opgate::detail
