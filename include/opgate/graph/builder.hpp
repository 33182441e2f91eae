#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>
#include <opgate/graph/operator.hpp>

namespace opgate {

/// Which tensors an operator reads and writes, and which subgraphs it runs.
struct Links {
  std::vector<TensorId> inputs{};
  std::vector<TensorId> outputs{};
  std::vector<TensorId> intermediates{};
  std::vector<std::int32_t> callees{};
};

namespace detail {

[[noreturn]] inline void refuse_index(const char* what, std::int64_t index, std::size_t count) {
  throw Error(ErrorCode::damaged, std::string{"the model refers to "} + what + " " + std::to_string(index) +
                                      " but has only " + std::to_string(count));
}

inline void require_index(const char* what, std::int64_t index, std::size_t count) {
  if (index < 0 || static_cast<std::size_t>(index) >= count) refuse_index(what, index, count);
}

/// A view of a copy of the tensor in `arena`.
inline TensorView stored_view(const Tensor& tensor, Arena& arena) {
  TensorView view = tensor.view();
  view.shape = arena.copy(view.shape.stored());
  if (const Quantization given = view.quantization; given.known()) {
    view.quantization = {arena.copy(given.scales()), arena.copy(given.zero_points()), given.axis()};
  }
  if (view.values.known()) view.values = Values{arena.copy(view.values.bytes())};
  return view;
}

}  // namespace detail

/// Builds a Graph, one subgraph after another. An index that is out of range throws Error.
class GraphBuilder {
 public:
  /// Starts the next subgraph. Adding to a builder that has none starts the first.
  void begin_subgraph(std::string_view name = {}) { graph_.subgraphs_.push_back({.name = arena().copy(name)}); }

  /// Adds a tensor without copying anything: the view and the name must outlive the graph, as they
  /// do if they point into arena() or into what the graph keeps alive.
  TensorId borrow_tensor(const TensorView& view, std::string_view name = {}) {
    current().tensors.push_back({name, view});
    return static_cast<TensorId>(current().tensors.size() - 1);
  }

  /// Adds a copy of the tensor, values included.
  TensorId add_tensor(const Tensor& tensor, std::string_view name = {}) {
    return borrow_tensor(detail::stored_view(tensor, arena()), arena().copy(name));
  }

  /// Adds an operator with the type and options of `op`, and the tensors that `links` names.
  void add_node(OpView op, const Links& links) {
    op.custom_code = arena().copy(op.custom_code);
    op.inputs = op.outputs = {};
    current().nodes.push_back({op, keep_ids(links.inputs), keep_ids(links.outputs), keep_ids(links.intermediates),
                               arena().copy(std::span{links.callees})});
  }

  void set_inputs(std::vector<TensorId> ids) { current().inputs = ports(std::move(ids), &TensorView::graph_input); }
  void set_outputs(std::vector<TensorId> ids) { current().outputs = ports(std::move(ids), &TensorView::graph_output); }

  void set_description(std::string_view text) { graph_.description_ = arena().copy(text); }

  /// The name and the bytes must outlive the graph, as for borrow_tensor().
  void borrow_metadata(const Metadata& entry) { graph_.metadata_.push_back(entry); }

  /// The subgraph so far. Its nodes get their tensor views from finish(), unless they are given some here.
  Subgraph& current() {
    if (graph_.subgraphs_.empty()) begin_subgraph();
    return graph_.subgraphs_.back();
  }

  /// Storage that lives as long as the graph.
  detail::Arena& arena() { return graph_.arena_; }

  Graph finish() && {
    for (Subgraph& subgraph : graph_.subgraphs_) {
      for (Node& node : subgraph.nodes) {
        if (node.op.inputs.empty()) node.op.inputs = detail::views_of(subgraph, node.inputs, arena());
        if (node.op.outputs.empty()) node.op.outputs = detail::views_of(subgraph, node.outputs, arena());
        node.op.intermediates = detail::views_of(subgraph, node.intermediates, arena());
        for (const std::int32_t callee : node.callees)
          detail::require_index("subgraph", callee, graph_.subgraphs_.size());
      }
    }
    return std::move(graph_);
  }

 private:
  std::span<const TensorId> keep_ids(std::span<const TensorId> ids) {
    for (const TensorId id : ids) {
      if (id != no_tensor) detail::require_index("tensor", id, current().tensors.size());
    }
    return arena().copy(ids);
  }

  std::vector<TensorId> ports(std::vector<TensorId> ids, bool TensorView::*flag) {
    std::erase(ids, no_tensor);
    for (const TensorId id : ids) {
      detail::require_index("tensor", id, current().tensors.size());
      current().tensors[static_cast<std::size_t>(id)].view.*flag = true;
    }
    return ids;
  }

  Graph graph_;
};

/// A model that holds one operator. Its run-time inputs and its outputs are the model's.
inline Graph graph_of(const Operator& op) {
  GraphBuilder builder;
  const auto add_all = [&builder](const std::vector<Tensor>& tensors, const std::string& role) {
    std::vector<TensorId> ids;
    ids.reserve(tensors.size());
    for (const Tensor& tensor : tensors) {
      const std::string name = role + std::to_string(ids.size());
      ids.push_back(tensor.type == DataType::none ? no_tensor : builder.add_tensor(tensor, name));
    }
    return ids;
  };
  const Links links{add_all(op.inputs, "input"), add_all(op.outputs, "output"), add_all(op.intermediates, "temporary")};
  builder.add_node(op.view(), links);

  std::vector<TensorId> fed = links.inputs;
  std::erase_if(fed, [&builder](TensorId id) {
    const TensorView& tensor = builder.current().tensor(id).view;
    return tensor.constant() || tensor.variable;
  });
  builder.set_inputs(std::move(fed));
  builder.set_outputs(links.outputs);
  return std::move(builder).finish();
}

}  // namespace opgate
