#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <opgate/report/report.hpp>

/// No field of a model says what it was written in, so that is inferred from what converters leave behind.
namespace opgate::detail::reporting {

/// Whether the name lies in a Keras model that was given no name of its own, as "functional_3/dense/MatMul" does.
inline bool is_keras_name(std::string_view name) {
  if (name.starts_with("serving_default_keras_tensor") || name.starts_with("keras_tensor")) return true;
  const std::size_t slash = name.find('/');
  if (slash == std::string_view::npos) return false;
  std::string_view scope = name.substr(0, slash);
  scope = scope.substr(0, scope.find_last_not_of("_0123456789") + 1);
  return scope == "functional" || scope == "sequential" || scope == "model";
}

/// ExecuTorch names tensors after the nodes of its graph.
inline bool is_from_executorch(const Subgraph& block) {
  return std::ranges::any_of(block.tensors, [](const GraphTensor& tensor) {
    return tensor.name.starts_with("aten_") || (tensor.name.starts_with("tosa_") && tensor.name.ends_with("_default"));
  });
}

inline Framework framework_of(const Graph& graph) {
  if (graph.subgraphs().empty()) return Framework::unknown;
  const Subgraph& main = graph.subgraphs()[0];
  if (!main.nodes.empty() && is_converted(main.nodes[0])) return Framework::nnapi;
  if (is_tosa(graph)) return is_from_executorch(main) ? Framework::pytorch : Framework::unknown;
  if (graph.description().starts_with("TinyNeuralNetwork")) return Framework::pytorch;

  // PyTorch's own exporter ends in TensorFlow's converter, and so leaves the same description.
  bool tensorflow = graph.description().starts_with("MLIR Converted") || graph.description().starts_with("TOCO");
  constexpr std::size_t most_operators = 24, most_letters = 64;
  std::vector<std::string_view> names;
  if (!main.inputs.empty()) names.push_back(main.tensor(main.inputs[0]).name);
  for (const Node& node : std::span{main.nodes}.first(std::min(main.nodes.size(), most_operators))) {
    names.push_back(main.name_of(node).substr(0, most_letters));
  }
  for (const std::string_view name : names) {
    if (name.starts_with("torch") || name.find("torch.") != std::string_view::npos) return Framework::pytorch;
    if (is_keras_name(name)) return Framework::keras;
    // That exporter names its inputs so, but a bare tf.function does too.
    if (name.starts_with("serving_default_args_")) tensorflow = false;
  }
  return tensorflow ? Framework::tensorflow : Framework::unknown;
}

}  // namespace opgate::detail::reporting
