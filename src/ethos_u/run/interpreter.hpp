#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <opgate/compiler/evaluate.hpp>
#include <opgate/graph/graph.hpp>

#include "ethos_u/run/tensor_values.hpp"

namespace opgate::detail::running {

/// Computes the operators of a subgraph one at a time, as TFLite's reference kernels would. Each goes through its
/// recipe and the evaluator, wherever a target would place it, since Vela's releases differ in what they take.
class Interpreter {
 public:
  /// What `stored` points into must outlive it.
  explicit Interpreter(Subgraph stored);

  /// With the shapes that TFLite would work out, where the file's are stale or left open.
  const Subgraph& subgraph() const { return subgraph_; }

  /// The tensors whose values a node needs.
  const std::vector<TensorId>& reads(std::size_t node) const { return kernels_[node].reads; }

  /// The first node that writes a tensor, if one does.
  std::optional<std::size_t> producer(TensorId id) const;

  /// Why a node cannot be computed; empty if it can. Asking prepares the node.
  const std::string& obstacle(std::size_t node) { return prepared(node).obstacle; }

  /// The nodes that `wanted` depend on, in the model's order, going no further back than what is `known`.
  std::vector<std::size_t> nodes_for(std::vector<TensorId> wanted, const std::function<bool(TensorId)>& known) const;

  /// Throws Error with the cause, which does not name the operator.
  void run(std::size_t node, TensorValues& values);

 private:
  /// With neither an obstacle nor an evaluator, it converts floats, or is lowered when its operands' values are known.
  struct Kernel {
    std::vector<TensorId> reads{};
    bool prepared = false;
    std::string obstacle{};
    std::optional<Evaluator> evaluator{};
  };

  void settle_shapes(Node& node);
  void fold(std::size_t node);
  Kernel& prepared(std::size_t node);
  void count(const Program& program);

  Arena arena_;
  Subgraph subgraph_;
  std::vector<std::size_t> producers_;
  std::vector<Kernel> kernels_;
  std::int64_t primitives_ = 0;
  std::int64_t constant_bytes_ = 0;
};

}  // namespace opgate::detail::running
