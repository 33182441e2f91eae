#pragma once

#include <span>

#include <opgate/compiler/footprint.hpp>

#include "ethos_u/backend/plan.hpp"

namespace opgate::detail::backend {

/// Fills in the timeline and the peak, in the source's terms.
void describe_occupancy(const Graph& graph, std::span<const Plan> plans, Footprint& footprint);

}  // namespace opgate::detail::backend
