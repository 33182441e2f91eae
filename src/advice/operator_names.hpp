#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include <opgate/graph/graph.hpp>

/// People name an operator as a report shows it, which for a custom or an NNAPI one is not by its type.
namespace opgate::detail {

inline bool has_operator_named(const Graph& graph, std::string_view word) {
  return std::ranges::any_of(graph.subgraphs(), [word](const Subgraph& subgraph) {
    return std::ranges::any_of(subgraph.nodes, [word](const Node& node) { return display_type(node.op) == word; });
  });
}

/// Adds the types that the node is checked as, leaving out the layers that only serve its main ones.
inline void add_types(const Node& node, OpSet& types) {
  if (!is_converted(node)) types.insert(node.op.type);
  for (const Layer& layer : node.layers) {
    if (*layer.role == '\0') types.insert(layer.op.type);
  }
}

/// The types among the words, and those of the model's operators that go by one of them.
inline OpSet types_named(std::span<const std::string> words, const Graph& graph) {
  OpSet types;
  for (const std::string& word : words) {
    if (const auto type = parse_op_type(word)) types.insert(*type);
    for (const Subgraph& subgraph : graph.subgraphs()) {
      for (const Node& node : subgraph.nodes) {
        if (display_type(node.op) == word) add_types(node, types);
      }
    }
  }
  return types;
}

}  // namespace opgate::detail
