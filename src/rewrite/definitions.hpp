#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include <opgate/graph/graph.hpp>

#include "rewrite/operands.hpp"

/// What operators compute, as TFLite's reference kernels define it. Those with a recipe for their arithmetic run on the
/// evaluator. The rest, and all that only move values, are written out here as plainly as can be.
namespace opgate::detail::rewriting {

/// A tensor's stored values, whatever its type. NaN stands for a result that is not defined, such as a root of -1.
using Numbers = std::vector<double>;

Numbers numbers_of(const TensorView& constant);
std::vector<std::byte> bytes_of(const Numbers& numbers, DataType type);

/// A few operators, ready to be run.
class Computation {
 public:
  using Tensors = std::map<TensorId, Numbers>;

  /// They are in an order that can be run, and what they point into must outlive this. It gives up, with the cause, on
  /// one that has no definition here.
  explicit Computation(std::span<const Node> nodes);

  /// Adds their results to `values`, which holds what they read apart from constants.
  void run(Tensors& values) const;

  using Operands = std::span<const Numbers* const>;
  using Definition = std::function<std::vector<Numbers>(Operands)>;

 private:
  struct Step {
    Node node;
    Definition definition;
    std::vector<Numbers> constants;
  };

  std::vector<Step> steps_;
};

}  // namespace opgate::detail::rewriting
