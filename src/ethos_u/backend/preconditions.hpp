#pragma once

#include <opgate/compiler/program.hpp>
#include <opgate/graph/graph.hpp>

/// What a file needs of a model beyond what lowering does. Each throws Declined.
namespace opgate::detail::backend {

/// A plan gives a tensor its place from where it is made to where it is last read, so it must be made exactly once.
void require_one_source_each(const Graph& graph, const Program& program);

/// The NPU reads as much as the file states, whatever an operator on the CPU has left for it.
void require_true_sizes(const Graph& graph, const Program& program);

}  // namespace opgate::detail::backend
