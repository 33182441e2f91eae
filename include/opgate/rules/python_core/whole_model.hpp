#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <opgate/core/rule_info.hpp>
#include <opgate/graph/graph.hpp>
#include <opgate/rules/python_core/aborts.hpp>

/// Where Vela's Python core stops at the form of a whole model, and at no one operator.
namespace opgate::rules::python_core {

struct CalledSubgraphs : AbortsOnReading {
  static constexpr std::string_view
      id = "legacy.second-signature",
      doc = "A quantised subgraph other than the first must be run by an operator, such as WHILE.",
      why = "Vela gives addresses only to the tensors that the first subgraph reaches, and stops at any other.",
      remedy = "Export each signature as a model of its own, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const std::size_t stray = op.model() == nullptr ? 0 : first_uncalled(*op.model());
    return stray == 0 ? pass() : fail("nothing runs subgraph {}", stray);
  }

 private:
  /// Zero if there is none.
  static std::size_t first_uncalled(const Graph& model) {
    const auto& subgraphs = model.subgraphs();
    std::vector<bool> called(subgraphs.size());
    for (const Subgraph& subgraph : subgraphs) {
      for (const Node& node : subgraph.nodes) {
        for (const std::int32_t callee : node.callees) {
          if (static_cast<std::size_t>(callee) < called.size()) called[static_cast<std::size_t>(callee)] = true;
        }
      }
    }
    const auto is_quantised = [](const Node& node) { return node.op.output().quantization.present(); };
    for (std::size_t index = 1; index < subgraphs.size(); ++index) {
      if (!called[index] && std::ranges::any_of(subgraphs[index].nodes, is_quantised)) return index;
    }
    return 0;
  }
};

struct ShallowGraph : AbortsOnReading {
  static constexpr std::string_view
      id = "legacy.recursion",
      doc = "No chain of operators may be longer than {max}, not counting those that Vela merges with a neighbour.",
      why = "Vela walks back from the outputs by recursion, and Python stops it after 1000 nested calls.",
      remedy = "Give Vela a larger --recursion-limit, such as four times the number of operators, or move to Vela 5.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t depth = op.model() == nullptr ? 0 : deepest_walk(*op.model());
    return depth <= max ? pass() : fail("one has {}", depth);
  }

 private:
  static std::int64_t deepest_walk(const Graph& model) {
    std::int64_t deepest = 0;
    for (const Subgraph& subgraph : model.subgraphs()) deepest = std::max(deepest, deepest_walk(subgraph));
    return deepest;
  }

  /// Vela enters an operator from the last of its readers that it comes to, and takes its inputs in order.
  static std::int64_t deepest_walk(const Subgraph& subgraph) {
    constexpr OpSet merged = ops::reshapes | ops::relus |
                             OpSet{ops::pad, ops::slice, ops::split, ops::split_v, ops::strided_slice, ops::unpack};
    const std::size_t nobody = subgraph.nodes.size();
    std::vector<std::size_t> writers(subgraph.tensors.size(), nobody), readings(nobody + 1);
    const auto writer_of = [&](TensorId tensor) {
      return tensor == no_tensor ? nobody : writers[static_cast<std::size_t>(tensor)];
    };
    for (std::size_t node = 0; node < nobody; ++node) {
      for (const TensorId tensor : subgraph.nodes[node].outputs) {
        if (tensor != no_tensor) writers[static_cast<std::size_t>(tensor)] = node;
      }
    }
    for (const Node& node : subgraph.nodes) {
      for (const TensorId tensor : node.inputs) ++readings[writer_of(tensor)];
    }

    struct Call {
      std::size_t node;
      std::int64_t depth;
    };
    std::vector<Call> calls;
    for (std::size_t i = subgraph.outputs.size(); i-- > 0;) {
      calls.push_back({writer_of(subgraph.outputs[i]), 0});
      ++readings[calls.back().node];
    }
    std::int64_t deepest = 0;
    while (!calls.empty()) {
      const Call call = calls.back();
      calls.pop_back();
      if (call.node == nobody || --readings[call.node] > 0) continue;
      const Node& node = subgraph.nodes[call.node];
      const std::int64_t depth = call.depth + (merged.contains(node.op.type) ? 0 : 1);
      deepest = std::max(deepest, depth);
      for (std::size_t i = node.inputs.size(); i-- > 0;) calls.push_back({writer_of(node.inputs[i]), depth});
    }
    return deepest;
  }
};

}  // namespace opgate::rules::python_core
