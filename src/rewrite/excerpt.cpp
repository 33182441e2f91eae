#include "rewrite/excerpt.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "rewrite/operands.hpp"

namespace opgate::detail::rewriting {
namespace {

/// Adds the nodes next to `from` that `joins(neighbour, is_earlier)` picks, while there is room.
template <class Joins>
void grow(GraphEditor& graph, std::vector<NodeId>& nodes, NodeId from, std::size_t room, Joins joins) {
  const auto consider = [&](std::span<const NodeId> neighbours, bool is_earlier) {
    for (const NodeId id : neighbours.first(std::min(neighbours.size(), room))) {
      if (nodes.size() < room && std::ranges::count(nodes, id) == 0 && joins(id, is_earlier)) nodes.push_back(id);
    }
  };
  const std::span<const TensorId> inputs = graph.node(from).inputs, outputs = graph.node(from).outputs;
  for (const TensorId id : inputs.first(std::min(inputs.size(), room))) consider(graph.writers(id), true);
  for (const TensorId id : outputs.first(std::min(outputs.size(), room))) consider(graph.readers(id), false);
}

}  // namespace

std::vector<NodeId> group_of(GraphEditor& whole, NodeId first, const std::function<bool(NodeId)>& joins) {
  constexpr std::size_t most_nodes = 32;
  std::vector<NodeId> nodes{first};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    grow(whole, nodes, nodes[i], most_nodes, [&joins](NodeId id, bool) { return joins(id); });
  }
  return nodes;
}

std::vector<NodeId> surroundings_of(GraphEditor& whole, std::vector<NodeId> group, std::size_t reach) {
  constexpr std::size_t near = 2;
  for (std::size_t ring = 0, begin = 0; ring < std::max(near, reach); ++ring) {
    for (const std::size_t end = group.size(); begin < end; ++begin) {
      grow(whole, group, group[begin], most_excerpt_nodes, [&](NodeId id, bool is_earlier) {
        return ring < near || (is_earlier && is_elementwise(whole.node(id).op.type));
      });
    }
  }
  return group;
}

Excerpt::Excerpt(GraphEditor& whole, std::vector<NodeId> nodes, const Setting& setting)
    : whole_(&whole), nodes_(std::move(nodes)), setting_(setting) {
  std::ranges::sort(nodes_);
  for (const NodeId id : nodes_) {
    Node& node = graph_.nodes.emplace_back(whole.node(id));
    for (auto* ids : {&node.inputs, &node.outputs, &node.intermediates}) *ids = renumbered(*ids);
  }
  const auto is_inside = [this](NodeId id) { return std::ranges::binary_search(nodes_, id); };
  for (const auto& [old, id] : local_ids_) {
    const TensorView& view = graph_.tensor(id).view;
    if (view.constant()) continue;
    if (std::ranges::none_of(whole.writers(old), is_inside)) {
      graph_.inputs.push_back(id);
    } else if (view.graph_output || !std::ranges::all_of(whole.readers(old), is_inside)) {
      graph_.outputs.push_back(id);
    }
  }
  for (Node& node : graph_.nodes) {
    if (!is_converted(node)) node.op.inputs = views_of(graph_, node.inputs, arena_);
  }
  if (nodes_.back() >= whole.source().nodes.size()) put_in_order();
  setting_.tensors_elsewhere += whole.tensor_count() - graph_.tensors.size();
}

void Excerpt::put_back(const Draft& edited) {
  std::vector<TensorId> ids(edited.graph.tensors.size());
  for (const auto& [old, id] : local_ids_) ids[id] = old;
  for (std::size_t id = local_ids_.size(); id < ids.size(); ++id) {
    const auto& [name, view] = edited.graph.tensors[id];
    ids[id] = whole_->add_tensor(Tensor::copy_of(view), name);
  }
  const auto in_whole = [&ids](std::span<const TensorId> local) {
    std::vector<TensorId> found;
    for (const TensorId id : local) found.push_back(id == no_tensor ? id : ids[id]);
    return found;
  };

  std::vector<bool> stays(nodes_.size());
  for (NodeId at = 0; at < edited.marks.size(); ++at) {
    const auto [identity, version] = edited.marks[at];
    if (identity < stays.size()) stays[identity] = true;
    if (version < stays.size()) continue;
    const Node& node = edited.graph.nodes[at];
    const Links links{in_whole(node.inputs), in_whole(node.outputs), in_whole(node.intermediates)};
    if (identity >= stays.size()) {
      whole_->add_node(node.op, links, nodes_[*node.origin]);
      continue;
    }
    whole_->set_operator(nodes_[identity], node.op);
    for (std::size_t i = 0; i < links.inputs.size(); ++i) whole_->set_input(nodes_[identity], i, links.inputs[i]);
    for (std::size_t i = 0; i < links.outputs.size(); ++i) whole_->set_output(nodes_[identity], i, links.outputs[i]);
  }
  for (std::size_t identity = 0; identity < stays.size(); ++identity) {
    if (!stays[identity]) whole_->erase(nodes_[identity]);
  }
}

/// The ids of added nodes say nothing of when they run.
void Excerpt::put_in_order() {
  const auto arrange = [this](std::span<const std::size_t> order) {
    const std::vector<Node> nodes = graph_.nodes;
    const std::vector<NodeId> ids = nodes_;
    for (std::size_t i = 0; i < order.size(); ++i) {
      graph_.nodes[i] = nodes[order[i]];
      nodes_[i] = ids[order[i]];
    }
  };
  std::vector<std::size_t> by_origin(nodes_.size());
  std::iota(by_origin.begin(), by_origin.end(), std::size_t{0});
  std::ranges::stable_sort(by_origin, {}, [this](std::size_t at) { return whole_->origin(nodes_[at]); });
  arrange(by_origin);
  arrange(Dependencies{graph_}.order());
}

std::span<const TensorId> Excerpt::renumbered(std::span<const TensorId> ids) {
  const std::span<TensorId> local = arena_.allocate<TensorId>(ids.size());
  std::ranges::transform(ids, local.begin(), [this](TensorId id) {
    if (id == no_tensor) return id;
    const auto [entry, is_new] = local_ids_.try_emplace(id, static_cast<TensorId>(local_ids_.size()));
    if (is_new) fill_in(graph_.tensors.emplace_back(whole_->tensor(id)).view);
    return entry->second;
  });
  return local;
}

/// An operator that is described in JSON may leave out its weights, whose values do not bear on a forecast.
void Excerpt::fill_in(TensorView& view) {
  constexpr std::int64_t most_bytes = 1 << 20;
  if (!setting_.file.empty() || !view.constant() || view.values.known() || view.external) return;
  if (bit_width(view.type) > 8 || view.byte_size() > most_bytes) return;
  const std::span<std::byte> bytes = arena_.allocate<std::byte>(view.byte_size());
  std::ranges::fill(bytes, std::byte{1});
  view.values = Values{std::span<const std::byte>{bytes}};
}

}  // namespace opgate::detail::rewriting
