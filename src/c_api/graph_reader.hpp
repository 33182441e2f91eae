#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/graph/builder.hpp>

#include "op_reader.hpp"

namespace opgate::c {

inline std::vector<TensorId> ids_of(const std::int32_t* first, std::size_t count, const char* name) {
  const std::span<const std::int32_t> ids = array_of(first, count, name);
  return {ids.begin(), ids.end()};
}

inline void add_node(GraphBuilder& builder, const opgate_node& node) {
  const Links links{ids_of(node.inputs, node.input_count, "inputs"), ids_of(node.outputs, node.output_count, "outputs"),
                    ids_of(node.intermediates, node.intermediate_count, "intermediates")};
  // Only the numbers of operands matter here; the builder fills in their views.
  HeldOpView op{{require_op_type(required(node.type, "type"))},
                std::vector<TensorView>(links.inputs.size()),
                std::vector<TensorView>(links.outputs.size())};
  if (node.custom_code != nullptr) op.custom_code = node.custom_code;
  set_attributes(op, node.attributes, node.attribute_count);
  builder.add_node(op, links);
}

/// The graph points into the caller's arrays, and into `zeros`.
inline Graph graph_from(const opgate_graph* given, Zeros& zeros) {
  const auto graph = read_sized<opgate_graph>(required(given, "graph"), "graph");
  GraphBuilder builder;
  for_each_sized(graph.tensors, graph.tensor_count, "graph.tensors", [&](const opgate_tensor& tensor) {
    const char* name = graph.tensor_names == nullptr ? nullptr : graph.tensor_names[builder.current().tensors.size()];
    builder.borrow_tensor(view_of(tensor, zeros), name == nullptr ? "" : name);
  });
  for_each_sized(graph.nodes, graph.node_count, "graph.nodes", [&builder](const opgate_node& node) {
    try {
      add_node(builder, node);
    } catch (const Error& error) {
      throw error.within("node " + std::to_string(builder.current().nodes.size()));
    }
  });
  builder.set_inputs(ids_of(graph.inputs, graph.input_count, "graph.inputs"));
  builder.set_outputs(ids_of(graph.outputs, graph.output_count, "graph.outputs"));
  return std::move(builder).finish();
}

}  // namespace opgate::c
