#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <opgate/core/decide.hpp>
#include <opgate/graph/graph.hpp>

namespace opgate {

/// The id of the rule that an operator breaks if opgate cannot answer for it.
inline constexpr std::string_view not_modelled_id = "op.not-modelled";

struct Violation {
  Reason reason{};
  std::size_t target = 0;  ///< Whose rule it is: a position in ModelVerdicts::targets.

  const RuleInfo& rule() const { return reason.rule(); }
};

struct Verdict {
  /// The first target that runs the operator: a position in ModelVerdicts::targets.
  std::optional<std::size_t> backend{};
  /// The first target's compiler does not need it, and drops it.
  bool unused = false;
  /// Those of every target that was asked, in the order of asking.
  std::vector<Violation> violations{};
  /// The facts that a target lacked to give an answer. No later target was asked.
  std::vector<Need> needs{};
  /// The node of the same subgraph that the first target's compiler folds this one into.
  std::optional<std::size_t> merged_into{};

  bool supported() const { return backend.has_value(); }
  bool undecided() const { return !needs.empty(); }
};

/// A hazard that belongs to no operator: one of the model itself, or of a tensor that no operator uses.
struct ModelViolation {
  Reason reason{};  ///< Where it speaks of input 0, it means `tensor`.
  std::size_t subgraph = 0;
  TensorId tensor = no_tensor;

  const RuleInfo& rule() const { return reason.rule(); }
};

/// A verdict for every operator, in the graph's order: `subgraphs[s][i]` is for node i of subgraph s.
struct ModelVerdicts {
  std::vector<Target> targets{};
  std::vector<std::vector<Verdict>> subgraphs{};
  /// By the first target's rules. Each rule is listed once for a subgraph, with the first tensor that breaks it.
  std::vector<ModelViolation> violations{};
};

struct CheckOptions {
  /// Operator types that the user keeps off the target, as with Vela's --ignore-ops.
  OpSet ignored{};
};

}  // namespace opgate
