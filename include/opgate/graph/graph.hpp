#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/core/reason.hpp>
#include <opgate/graph/detail/arena.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate {

/// A tensor's position in its subgraph.
using TensorId = std::int32_t;

/// A node's position in its subgraph.
using NodeId = std::size_t;

/// Stands for an omitted operand.
inline constexpr TensorId no_tensor = -1;

struct GraphTensor {
  std::string_view name{};
  TensorView view{};
};

/// One of the operators that a frontend made of a node.
struct Layer {
  OpView op{};
  const char* role = "";  ///< Static text, such as "fused activation"; empty for the node's own work.
};

/// An operator in its place. Each id is no_tensor or a valid position.
struct Node {
  OpView op{};
  std::span<const TensorId> inputs{};
  std::span<const TensorId> outputs{};
  std::span<const TensorId> intermediates{};
  /// The subgraphs that a control-flow operator runs.
  std::span<const std::int32_t> callees{};
  /// For an operation converted from another toolchain: why that failed, which no target can mend,
  std::span<const Reason> faults{};
  /// or the layers that it became, which are checked in place of `op`.
  std::span<const Layer> layers{};
  /// In an edited subgraph: the node of the model as it was read that this one is, or does a part of.
  std::optional<NodeId> origin{};
  /// What the file says of where in the user's program the operator came from, in its exporter's own notation.
  std::string_view location{};
};

struct Subgraph {
  std::string_view name{};
  std::vector<GraphTensor> tensors{};
  std::vector<Node> nodes{};  ///< In the model's order.
  std::vector<TensorId> inputs{};
  std::vector<TensorId> outputs{};
  /// By tensor, each shape_signature that contradicts its shape, with a negative size for an open axis. It may be
  /// short.
  std::vector<Shape> stale_signatures{};

  const GraphTensor& tensor(TensorId id) const {
    static constexpr GraphTensor omitted{};
    return id == no_tensor ? omitted : tensors[static_cast<std::size_t>(id)];
  }

  /// An operator goes by the name of its first output.
  std::string_view name_of(const Node& node) const { return node.outputs.empty() ? "" : tensor(node.outputs[0]).name; }
};

/// Bytes that a tool has left in a model under a name, such as a memory plan.
struct Metadata {
  std::string_view name{};
  std::span<const std::byte> bytes{};
};

/// A whole model. It hands out views, which stay valid when it is moved. GraphBuilder makes one.
class Graph {
 public:
  std::span<const Subgraph> subgraphs() const { return subgraphs_; }

  /// What the file says of its maker, such as "MLIR Converted."; often empty.
  std::string_view description() const { return description_; }

  std::span<const Metadata> metadata() const { return metadata_; }

  /// The bytes of the first entry with this name.
  std::optional<std::span<const std::byte>> metadata(std::string_view name) const {
    for (const Metadata& entry : metadata_) {
      if (entry.name == name) return entry.bytes;
    }
    return std::nullopt;
  }

  /// Ties the life of whatever the graph borrows from, such as a mapped file, to its own.
  void keep_alive(std::shared_ptr<const void> owner) { owners_.push_back(std::move(owner)); }

 private:
  friend class GraphBuilder;

  std::vector<Subgraph> subgraphs_;
  std::string_view description_;
  std::vector<Metadata> metadata_;
  detail::Arena arena_;
  std::vector<std::shared_ptr<const void>> owners_;
};

namespace detail {

/// Whether the node came from another toolchain, so that its layers or its faults stand for `op`.
inline bool is_converted(const Node& node) { return !node.layers.empty() || !node.faults.empty(); }

/// The views of these tensors, side by side in `arena`.
inline std::span<const TensorView> views_of(const Subgraph& subgraph, std::span<const TensorId> ids, Arena& arena) {
  const std::span<TensorView> views = arena.allocate<TensorView>(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) views[i] = subgraph.tensor(ids[i]).view;
  return views;
}

}  // namespace detail

/// The name that people know an operator by: a custom or converted operator's own, or else its type's.
constexpr std::string_view display_type(const OpView& op) {
  return op.custom_code.empty() ? name(op.type) : op.custom_code;
}

}  // namespace opgate
