#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/graph/builder.hpp>
#include <opgate/graph/detail/dependencies.hpp>
#include <opgate/graph/detail/use_lists.hpp>

namespace opgate {

/// Edits one subgraph, which it leaves untouched: it copies the lists of nodes and tensors at the first edit, and
/// never a constant. An id stays valid for the editor's life, and those of the source keep their meaning. Views stay
/// valid while the editor and the source live; references and use lists, until the next edit.
/// An id that is out of range throws Error.
class GraphEditor {
 public:
  explicit GraphEditor(const Subgraph& source) : source_(&source), states_(source.nodes.size()) {}
  explicit GraphEditor(const Subgraph&&) = delete;

  // Reading

  const Subgraph& source() const { return *source_; }

  /// Ids run from 0 to this, over the source's nodes and then the added ones, whether erased or not.
  std::size_t node_count() const { return states_.size(); }
  std::size_t tensor_count() const { return current().tensors.size(); }

  /// The nodes of these types that have not been erased.
  std::vector<NodeId> find(const OpSet& types) const {
    std::vector<NodeId> found;
    for (NodeId id = 0; id < node_count(); ++id) {
      if (present(id) && types.contains(current().nodes[id].op.type)) found.push_back(id);
    }
    return found;
  }

  const Node& node(NodeId id) {
    if (state(id).stale) refresh(id);
    return current().nodes[id];
  }
  const GraphTensor& tensor(TensorId id) const { return current().tensor(checked(id)); }
  std::span<const TensorId> outputs() const { return current().outputs; }

  /// The nodes that read a tensor, once for each input that names it.
  std::span<const NodeId> readers(TensorId id) { return uses(readers_, id); }
  /// The nodes that write a tensor. In a sound model there is at most one.
  std::span<const NodeId> writers(TensorId id) { return uses(writers_, id); }

  bool present(NodeId id) const { return !state(id).erased; }
  /// Whether set_operator() or set_input() or set_output() has changed what the node does.
  bool rewritten(NodeId id) const { return state(id).rewritten; }
  /// The node of the source that this one is, or does a part of.
  NodeId origin(NodeId id) const { return state(id).origin.value_or(id); }
  std::span<const NodeId> absorbed(NodeId id) const { return state(id).absorbed; }
  std::optional<NodeId> merged_into(NodeId id) const { return state(id).merged_into; }

  // Editing

  /// Adds a copy of the tensor, values included.
  TensorId add_tensor(const Tensor& added, std::string_view name = {}) {
    copy().tensors.push_back({arena_.copy(name), detail::stored_view(added, arena_)});
    return static_cast<TensorId>(tensor_count() - 1);
  }

  /// Gives a tensor another shape, which every node that uses it then sees.
  void set_shape(TensorId id, const Shape& shape) {
    if (id == no_tensor) return;
    copy().tensors[static_cast<std::size_t>(checked(id))].view.shape = arena_.copy(shape.stored());
    for (const NodeId reader : readers(id)) state(reader).stale = true;
    for (const NodeId writer : writers(id)) state(writer).stale = true;
  }

  /// Adds a node with the type and options of `op`, which does a part of the work of `instead_of`.
  NodeId add_node(OpView op, const Links& links, NodeId instead_of) {
    const NodeId id = node_count(), first = origin(instead_of);
    op.custom_code = arena_.copy(op.custom_code);
    op.context = nullptr;
    copy().nodes.push_back({op, keep(links.inputs), keep(links.outputs), keep(links.intermediates),
                            arena_.copy(std::span{links.callees})});
    states_.push_back({.origin = first, .stale = true});
    for (const TensorId input : links.inputs) readers_.add(id, input);
    for (const TensorId output : links.outputs) writers_.add(id, output);
    return id;
  }

  void set_input(NodeId id, std::size_t index, TensorId input) {
    relink(id, &Node::inputs, readers_, index, input);
    state(id).stale = state(id).rewritten = true;
  }

  void set_output(NodeId id, std::size_t index, TensorId output) {
    relink(id, &Node::outputs, writers_, index, output);
    state(id).stale = state(id).rewritten = true;
  }

  /// The node no longer waits for an input, but still knows its description.
  void detach_input(NodeId id, std::size_t index) { relink(id, &Node::inputs, readers_, index, no_tensor); }

  /// Gives a node the type and options of `op`. If `op` has inputs or outputs, the node sees its tensors as those
  /// describe them, until one is edited; what they point at must outlive the editor, as it does in arena().
  void set_operator(NodeId id, OpView op) {
    const OpView old = node(id).op;
    op.inputs = op.inputs.empty() ? old.inputs : arena_.copy(op.inputs);
    op.outputs = op.outputs.empty() ? old.outputs : arena_.copy(op.outputs);
    op.intermediates = old.intermediates;
    op.custom_code = arena_.copy(op.custom_code);
    op.context = nullptr;
    copy().nodes[id].op = op;
    state(id).rewritten = true;
  }

  void erase(NodeId id) {
    state(id).erased = true;
    readers_.note_erased(current().nodes[id]);
    writers_.note_erased(current().nodes[id]);
  }

  /// Notes that `host` does the work of `other` too, which rules see as OpView::absorbed(). `other` stays, for any
  /// other reader.
  void absorb(NodeId host, NodeId other) {
    require_node(other);
    state(host).absorbed.push_back(other);
  }

  /// As absorb(), and erases `other`.
  void merge(NodeId host, NodeId other) {
    absorb(host, other);
    erase(other);
    state(other).merged_into = host;
  }

  /// Storage that lives as long as the editor.
  detail::Arena& arena() { return arena_; }

  // The result

  /// The subgraph as it now is: the source itself if nothing was edited. Erased nodes are left out, added ones are in
  /// an order that can be run, and each has its Node::origin. Tensors keep their ids. Valid until the next call.
  const Subgraph& result() {
    const auto is_erased = [](const State& each) { return each.erased; };
    if (!copy_ && std::ranges::none_of(states_, is_erased)) return *source_;

    result_ =
        std::make_unique<Subgraph>(Subgraph{source_->name, current().tensors, {}, source_->inputs, source_->outputs});
    std::vector<Node>& nodes = result_->nodes;
    for (NodeId id = 0; id < node_count(); ++id) {
      if (present(id)) nodes.emplace_back(node(id)).origin = source_->nodes[origin(id)].origin.value_or(origin(id));
    }
    if (node_count() > source_->nodes.size()) put_in_order(*result_);
    return *result_;
  }

 private:
  struct State {
    std::optional<NodeId> origin{};
    std::optional<NodeId> merged_into{};
    std::vector<NodeId> absorbed{};
    bool erased = false;
    bool rewritten = false;
    bool stale = false;  // Its views are behind its tensors.
  };

  static void put_in_order(Subgraph& subgraph) {
    std::stable_sort(subgraph.nodes.begin(), subgraph.nodes.end(),
                     [](const Node& a, const Node& b) { return a.origin < b.origin; });
    const detail::Dependencies dependencies{subgraph};
    std::vector<Node> ordered;
    ordered.reserve(subgraph.nodes.size());
    for (const std::size_t position : dependencies.order()) ordered.push_back(subgraph.nodes[position]);
    subgraph.nodes = std::move(ordered);
  }

  const Subgraph& current() const { return copy_ ? *copy_ : *source_; }
  Subgraph& copy() {
    if (!copy_) copy_ = std::make_unique<Subgraph>(*source_);
    return *copy_;
  }

  NodeId require_node(NodeId id) const {
    detail::require_index("node", static_cast<std::int64_t>(id), node_count());
    return id;
  }
  const State& state(NodeId id) const { return states_[require_node(id)]; }
  State& state(NodeId id) { return states_[require_node(id)]; }

  TensorId checked(TensorId id) const {
    if (id != no_tensor) detail::require_index("tensor", id, tensor_count());
    return id;
  }

  std::span<const TensorId> keep(std::span<const TensorId> ids) {
    for (const TensorId id : ids) checked(id);
    return arena_.copy(ids);
  }

  std::span<const NodeId> uses(detail::UseLists& lists, TensorId id) {
    return lists.of(checked(id), current(), [this](NodeId user) { return present(user); });
  }

  void relink(NodeId id, std::span<const TensorId> Node::*operands, detail::UseLists& lists, std::size_t index,
              TensorId linked) {
    const std::span<const TensorId> old = node(id).*operands;
    detail::require_index("operand", static_cast<std::int64_t>(index), old.size());
    const std::span<TensorId> ids = arena_.allocate<TensorId>(old.size());
    std::ranges::copy(old, ids.begin());
    ids[index] = checked(linked);
    copy().nodes[id].*operands = ids;
    if (!present(id)) return;
    lists.remove(id, old[index]);
    lists.add(id, linked);
  }

  void refresh(NodeId id) {
    states_[id].stale = false;
    Node& stale = copy().nodes[id];
    if (detail::is_converted(stale)) return;  // Its operands are not its tensors.
    stale.op.inputs = detail::views_of(*copy_, stale.inputs, arena_);
    stale.op.outputs = detail::views_of(*copy_, stale.outputs, arena_);
    stale.op.intermediates = detail::views_of(*copy_, stale.intermediates, arena_);
  }

  const Subgraph* source_;
  std::unique_ptr<Subgraph> copy_, result_;
  std::vector<State> states_;
  detail::UseLists readers_{&Node::inputs}, writers_{&Node::outputs};
  detail::Arena arena_;
};

}  // namespace opgate
