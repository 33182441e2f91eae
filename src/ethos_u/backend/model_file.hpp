#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ethos_u/backend/plan.hpp"

namespace opgate::detail::backend {

/// Where each subgraph's plan starts in the arena, and then where the last ends. One may call another, so none overlap.
std::vector<std::int64_t> bases_of(std::span<const Plan> plans);

/// The source with an `ethos-u` operator for each segment, and a memory plan. There is a plan for each subgraph.
/// Throws Unprecedented.
std::vector<std::byte> write_model(std::span<const std::byte> source, const Graph& graph, const Program& program,
                                   std::span<const Plan> plans, Setting& setting);

}  // namespace opgate::detail::backend
