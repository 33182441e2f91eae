#include "ethos_u/backend/preconditions.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/compiler/compile.hpp>
#include <opgate/graph/detail/dependencies.hpp>
#include <opgate/rules/semantic/shapes.hpp>

#include "ethos_u/format/ports.hpp"

namespace opgate::detail::backend {
namespace {

/// By tensor, the shapes that TFLite works out as it loads the model, where they follow from the inputs and are not
/// simply those that the file stores.
std::map<TensorId, Dims> recomputed_shapes(const Subgraph& subgraph) {
  std::map<TensorId, Dims> shapes;
  std::vector<TensorView> inputs;
  for (const Node& node : subgraph.nodes) {
    inputs.assign(node.op.inputs.begin(), node.op.inputs.end());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const auto found = shapes.find(node.inputs[i]);
      if (found == shapes.end()) continue;
      inputs[i].shape = found->second.shape();
      inputs[i].provisional = false;
    }
    if (std::ranges::any_of(inputs, &TensorView::provisional)) continue;
    OpView op = node.op;
    op.inputs = inputs;
    for (std::size_t i = 0; i < node.outputs.size() && (i == 0 || has_many_outputs(op.type)); ++i) {
      if (!op.output(i).provisional) continue;
      if (const Inferred inferred = infer_shape(op, i); inferred.known()) shapes[node.outputs[i]] = inferred.dims;
    }
  }
  return shapes;
}

}  // namespace

void require_one_source_each(const Graph& graph, const Program& program) {
  std::vector<std::vector<int>> sources;
  for (const Subgraph& subgraph : graph.subgraphs()) {
    std::vector<int>& counts = sources.emplace_back();
    for (const auto& [name, view] : subgraph.tensors) counts.push_back(view.graph_input || view.constant() ? 1 : 0);
    for (const Node& node : subgraph.nodes) for_each_tensor(node.outputs, [&counts](std::size_t id) { ++counts[id]; });
  }
  for (const ProgramSegment& segment : program.segments) {
    const Subgraph& subgraph = graph.subgraphs()[segment.subgraph];
    for (const SourceOperator& op : segment.operators) {
      const auto require = [&](std::size_t id) {
        const int count = sources[segment.subgraph][id];
        const auto& [name, view] = subgraph.tensors[id];
        if (count == 1 || view.variable) return;
        throw Declined(fmt::format("cannot compile {}: tensor {} ({}) {}", describe(op), id, name,
                                   count == 0 ? "is neither an input nor computed" : "gets its value in two places"),
                       {});
      };
      for_each_tensor(subgraph.nodes[op.index].inputs, require);
      for_each_tensor(subgraph.nodes[op.index].outputs, require);
    }
  }
}

void require_true_sizes(const Graph& graph, const Program& program) {
  std::vector<std::map<TensorId, Dims>> shapes;
  for (const Subgraph& subgraph : graph.subgraphs()) shapes.push_back(recomputed_shapes(subgraph));
  for (const ProgramSegment& segment : program.segments) {
    for (const Port& port : segment.inputs) {
      const auto found = shapes[segment.subgraph].find(port.tensor);
      if (found == shapes[segment.subgraph].end() || found->second.shape().elements() == Shape{port.shape}.elements())
        continue;
      throw Declined(fmt::format("cannot compile: tensor {} ({}) is stored as [{}], but the operators before it give "
                                 "[{}]; export the model again, or try opgate fix",
                                 port.tensor, port.name, fmt::join(port.shape, ","),
                                 fmt::join(found->second.shape().stored(), ",")),
                     {});
    }
  }
}

}  // namespace opgate::detail::backend
