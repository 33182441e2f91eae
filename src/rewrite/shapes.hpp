#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include <opgate/graph/graph.hpp>

namespace opgate::detail::rewriting {

/// A subgraph's tensors with the shapes that TFLite works out when it loads the model.
struct SettledShapes {
  std::map<TensorId, TensorView> changed{};
  std::vector<NodeId> folded{};  ///< The operators whose results are now constants.
  std::size_t corrected = 0;     ///< How many tensors had another shape, or a signature that contradicted it.
};

/// With `closes_sizes`, what is open stays as the inputs store it, and whatever is computed from sizes is folded.
/// The views point into `arena`.
SettledShapes settle_shapes(const Subgraph& graph, bool closes_sizes, Arena& arena);

/// Whether a size that the file states as fixed is not the true one.
bool has_stale_shapes(const Subgraph& graph);

}  // namespace opgate::detail::rewriting
