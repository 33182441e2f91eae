#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/analysis/detail/causes/once_fixed.hpp>
#include <opgate/rules/armnn/weights.hpp>
#include <opgate/rules/common/weights.hpp>
#include <opgate/rules/ethos_u/shapes.hpp>
#include <opgate/rules/ethos_u/types.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/reading.hpp>
#include <opgate/rules/vela312/windows.hpp>

#include "advice/phrases.hpp"
#include "advice/substitutes.hpp"

/// A rule's remedy is for the usual way to break it. These are for the other ways.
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

/// The operand that the rule's remedy asks to have frozen, if it does.
inline std::optional<Operand> operand_to_freeze(const RuleInfo& rule, const OpView& op) {
  constexpr std::array of_weights{rules::ConstantWeights::id, rules::vela::WeightsToEncode::id,
                                  rules::vela::WeightsToRewrite::id};
  if (std::ranges::count(of_weights, rule.id) > 0) return op.weights_operand();
  if (rule.id == rules::vela312::FlatBias::id) return op.bias_operand();
  return std::nullopt;
}

/// The model's first input with a dynamic dimension, or null.
inline const GraphTensor* dynamic_input(const Report& report) {
  const Subgraph& main = report.subgraphs[0];
  const auto input =
      std::ranges::find_if(main.inputs, [&main](TensorId id) { return main.tensor(id).view.dynamic_axes != 0; });
  return input == main.inputs.end() ? nullptr : &main.tensor(*input);
}

inline bool only_batch_is_dynamic(const GraphTensor& input) { return input.view.dynamic_axes == 1; }

inline std::string fixed_shape_fix(const GraphTensor& input) {
  return fmt::format("Convert with {}, as with keras.Input(shape, batch_size=1).",
                     only_batch_is_dynamic(input) ? "a fixed batch size" : "every dimension fixed");
}

/// For a rule that is broken by the model's shapes in an unusual way.
inline std::optional<std::string> shape_remedy(const Report& report, const Node& node, const RuleInfo& rule) {
  const bool of_batch = rule.id == rules::UnitBatch::id || rule.id == rules::vela::SingleImage::id;
  if (of_batch && node.op.data().rank() > 4 && node.op.data().shape[0] == 1) {
    return "Every axis before the last three counts towards the batch. Merge neighbouring axes with a reshape, to "
           "leave four, of which the first has size 1.";
  }
  if (rule.id != rules::vela::StoredShapesAgree::id || is_converted(node)) return std::nullopt;
  const GraphTensor* input = dynamic_input(report);
  return input == nullptr ? std::nullopt : std::optional{fixed_shape_fix(*input)};
}

inline std::string remedy_at(const Report& report, NodeRef at, const RuleInfo& rule, Activations& activations) {
  const Node& node = report.node(at);
  if (rule.id == rules::FeatureMapTypes::id && !causes::computes_in_float(node.op)) {
    return fill_limits(
        "Nothing here is in float, so quantising will not help. Keep its tensors to {types}, and do what needs "
        "another type in the application.",
        rule.limits);
  }
  if (rule.id == rules::armnn::FullyConnectedWeights::id && is_converted(node)) {
    return "Give the weights the input's type, with one scale.";
  }
  if (const auto sentence = shape_remedy(report, node, rule)) return *sentence;
  if (rule.id == rules::vela::ExpectedInputType::id) {
    const std::string way = describe_substitutes({node.op.type}, report.target());
    if (!way.empty()) return fmt::format("{} For 16-bit activations, write {}.", remedy(rule), way);
  }
  const auto frozen = operand_to_freeze(rule, node.op);
  if (!frozen || !activations.contains(report.subgraphs[at.subgraph], causes::input_id(node, *frozen)))
    return remedy(rule);
  if (*frozen == node.op.bias_operand()) return "The bias is an activation, so add it with an ADD of its own.";
  return fmt::format(
      "It multiplies two activations, as attention does, so there are no weights to freeze. Use a target or release "
      "that takes such a product, or keep it off {}{}.",
      device(report.target()), is_hazard(rule.kind) ? " with --ignore-ops" : "");
}

}  // namespace opgate::detail::reporting
