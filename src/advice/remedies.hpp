#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "advice/phrases.hpp"

/// What a rule needs to know of the model to fit its remedy to one operator.
namespace opgate::detail::reporting {

/// Tells which tensors operators work out from their subgraph's inputs. It walks a subgraph once, when first asked.
class Activations {
 public:
  bool contains(const Subgraph& subgraph, TensorId tensor) {
    if (tensor == no_tensor || subgraph.tensor(tensor).view.graph_input) return false;
    const auto [known, is_new] = varying_.try_emplace(&subgraph);
    if (is_new) known->second = find_varying(subgraph);
    return known->second[tensor];
  }

 private:
  static std::vector<bool> find_varying(const Subgraph& subgraph) {
    std::vector<bool> varies(subgraph.tensors.size());
    for_each_tensor(subgraph.inputs, [&varies](std::size_t id) { varies[id] = true; });
    const Dependencies dependencies{subgraph};
    for (const std::size_t index : dependencies.order()) {
      const Node& node = subgraph.nodes[index];
      if (std::ranges::none_of(node.inputs, [&varies](TensorId id) { return id != no_tensor && varies[id]; })) continue;
      for_each_tensor(node.outputs, [&varies](std::size_t id) { varies[id] = true; });
    }
    return varies;
  }

  std::map<const Subgraph*, std::vector<bool>> varying_;
};

/// The model's first input with a dynamic dimension, or null.
inline const GraphTensor* dynamic_input(const Report& report) {
  const Subgraph& main = report.subgraphs[0];
  const auto input =
      std::ranges::find_if(main.inputs, [&main](TensorId id) { return main.tensor(id).view.dynamic_axes != 0; });
  return input == main.inputs.end() ? nullptr : &main.tensor(*input);
}

inline std::string remedy_at(const Report& report, NodeRef at, const RuleInfo& rule, Activations& activations) {
  if (rule.remedy_for == nullptr) return remedy(rule);
  const Node& node = report.node(at);
  Surroundings around{.open_model_input = dynamic_input(report) != nullptr, .converted = is_converted(node)};
  for (std::size_t i = 0; i < std::min<std::size_t>(node.inputs.size(), 32); ++i) {
    if (activations.contains(report.subgraphs[at.subgraph], node.inputs[i])) around.activations |= 1U << i;
  }
  const std::string_view fitted = rule.remedy_for(node.op, around);
  return fitted.empty() ? remedy(rule) : fill_limits(fitted, rule.limits);
}

}  // namespace opgate::detail::reporting
