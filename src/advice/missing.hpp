#pragma once

#include <algorithm>
#include <string>

#include <opgate/analysis/detail/causes/structure.hpp>
#include <opgate/passes/drop_unused.hpp>

#include "advice/phrases.hpp"
#include "advice/tosa.hpp"
#include "advice/vocabulary.hpp"

/// Ways around an operator that the target lacks.
namespace opgate::detail::reporting {

/// Whether several convolutions read one SPACE_TO_BATCH_ND, in the subgraph of the cause's example.
inline bool shares_a_split(const Report& report, const Cause& cause) {
  GraphEditor live{report.subgraphs[cause.example.subgraph]};
  passes::drop_unused(live);
  const auto readers = [&live](NodeId node) {
    return live.readers(live.node(node).outputs.empty() ? no_tensor : live.node(node).outputs.front());
  };
  return std::ranges::any_of(cause.operators, [&](NodeRef at) {
    if (at.subgraph != cause.example.subgraph || report.node(at).op.type != OpType::space_to_batch_nd) return false;
    // A 1-D convolution reads it through a reshape.
    const auto next = readers(at.index);
    const bool reshaped = next.size() == 1 && ops::reshapes.contains(live.node(next.front()).op.type);
    return readers(reshaped ? next.front() : at.index).size() > 1;
  });
}

inline std::string dilation_fix(const Report& report, const Cause& cause, const Vocabulary& words) {
  if (shares_a_split(report, cause)) {
    return "Dilated convolutions share a SPACE_TO_BATCH_ND, as in a gated unit, so the converter cannot fold it. Use "
           "one convolution with all their filters, then split its channels and apply the activations.";
  }
  if (report.node(cause.example).op.input().dynamic_axes != 0) {
    return "It is usually part of a dilated convolution, which the converter makes one operator if the input's shape "
           "is fixed. Convert with every dimension fixed.";
  }
  return fmt::format("It is usually part of a dilated convolution. {}, with its activation in a layer of its own.",
                     words.dilate);
}

/// Empty if opgate knows of no way.
inline std::string missing_operator_fix(const Report& report, const Cause& cause, const Vocabulary& words) {
  const Node& example = report.node(cause.example);
  if (dialect_of(example.op.type) == Dialect::tosa) return std::string{missing_tosa_fix(example.op.type)};
  if (causes::dilation_ops.contains(example.op.type))
    return is_converted(example) ? "" : dilation_fix(report, cause, words);
  const auto final_scores = [&report](NodeRef at) {
    const OpView& op = report.node(at).op;
    return op.type == OpType::log_softmax && op.output().graph_output;
  };
  if (std::ranges::all_of(cause.operators, final_scores)) {
    return "It ends the model and keeps the scores' order, so leave it out. Apply it in the application if you need "
           "the values.";
  }
  return "";
}

/// For float operators of these types, in a network with 16-bit activations or with 8-bit ones.
inline std::string island_fix(const OpSet& types, bool int16, const Target& target, const Vocabulary& words) {
  // The converter leaves these in float even in an int8 model, whatever its settings.
  constexpr OpSet never_quantized{OpType::add_n, OpType::cast, OpType::div,  OpType::elu,
                                  OpType::neg,   OpType::pow,  OpType::sqrt, OpType::square};
  const OpSet inside = types - causes::conversions;
  const OpSet to_replace = int16 ? inside : (inside - target.ops) | (inside & never_quantized);
  if (words.tflite_converter && !int16 && inside.contains(OpType::split) && to_replace.empty()) {
    return "The converter now and then leaves a SPLIT in float if one of its outputs is unused, as in an unrolled GRU "
           "whose biases are still zero. Convert again, or slice out the parts that you need.";
  }
  if (to_replace.empty()) {
    return fmt::format("{} runs that on integers. {} If it stays in float, write it with other operators.",
                       capitalised(std::string{device(target)}), words.quantise_the_rest);
  }
  return fmt::format(
      "The converter leaves in float what it has no {} form of. Use other operators, or move that work out of the "
      "model.",
      int16 ? "16x8" : "integer");
}

}  // namespace opgate::detail::reporting
