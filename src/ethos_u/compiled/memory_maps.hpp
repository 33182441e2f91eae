#pragma once

#include <vector>

#include <opgate/graph/graph.hpp>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/stream/check.hpp"

namespace opgate::detail {

/// What each segment finds in memory and must leave there, going by the plan and by which operators use each tensor.
/// A tensor that the plan does not place is left out. Throws Error past the limits.
std::vector<stream::MemoryMap> memory_maps(const Graph& graph, const Container& container);

}  // namespace opgate::detail
