#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <opgate/graph/graph.hpp>

namespace opgate::detail::verifying {

/// What stands for what, between a subgraph and its compiled form. Vela renames, merges and reorders the tensors that
/// only the NPU sees, so this goes by what it must keep: the subgraph's ports, and the operators on the CPU.
struct Correspondence {
  struct Pair {
    TensorId compiled = no_tensor;
    TensorId source = no_tensor;
  };

  std::vector<Pair> inputs{};
  std::vector<Pair> outputs{};
  bool reordered = false;  ///< The ports are in another order.
  /// For each compiled node, the source's node, unless it is an NPU segment.
  std::vector<std::optional<std::size_t>> nodes{};
  bool guessed = false;  ///< Some of those have no name, and are so alike that they were paired by their order.
};

/// `compiled_inputs` leaves out any that are the NPU's working memory. Throws Error if they are not the same model.
Correspondence correspond(const Subgraph& source, const Subgraph& compiled, std::span<const TensorId> compiled_inputs);

/// The subgraph of the source that became this one. Throws Error if there is none.
std::size_t source_subgraph(const Graph& source, const Graph& compiled, std::size_t index);

}  // namespace opgate::detail::verifying
