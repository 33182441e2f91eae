#pragma once

#include <algorithm>
#include <string_view>

#include <opgate/analysis/segments.hpp>

/// Models that are Vela's output. Their verdicts say what Vela would do next, and not where operators run.
namespace opgate::detail {

inline constexpr std::string_view compiled_operator = "ethos-u";

constexpr bool is_compiled(const OpView& op) {
  return op.type == OpType::custom && op.custom_code == compiled_operator;
}

inline bool is_compiled(const Graph& graph) {
  return std::ranges::any_of(graph.subgraphs(), [](const Subgraph& subgraph) {
    return std::ranges::any_of(subgraph.nodes, [](const Node& node) { return is_compiled(node.op); });
  });
}

/// Only an NPU runs what Vela has compiled.
inline bool runs_as_compiled(const Graph& graph, const ModelVerdicts& verdicts) {
  return !verdicts.targets.empty() && verdicts.targets.front().graph.npu && is_compiled(graph);
}

/// What is still in Vela's output is there to stay, whatever the NPU could do with it.
inline Placement where_it_runs(const OpView& op, const Verdict& verdict, bool as_compiled) {
  if (!as_compiled) return placement_of(verdict);
  return is_compiled(op) ? Placement::npu : Placement::cpu;
}

}  // namespace opgate::detail
