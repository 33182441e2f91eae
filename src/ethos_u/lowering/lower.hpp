#pragma once

#include <opgate/analysis/segments.hpp>
#include <opgate/compiler/lower.hpp>

namespace opgate::detail::lowering {

/// As lower(), but the operators of the `ignored` types stay on the CPU.
Program lower_all_but(const OpSet& ignored, const Graph& graph, const Target& target, const Target& hardware,
                      Turn turn = Turn::earliest);

}  // namespace opgate::detail::lowering
