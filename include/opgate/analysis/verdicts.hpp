#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <opgate/analysis/detail/dilation_pattern.hpp>
#include <opgate/analysis/detail/folded_shapes.hpp>
#include <opgate/analysis/detail/liveness.hpp>
#include <opgate/analysis/detail/neighbours.hpp>
#include <opgate/core/check.hpp>
#include <opgate/core/decide.hpp>
#include <opgate/graph/graph.hpp>

namespace opgate {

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

/// A verdict for every operator, in the graph's order: `subgraphs[s][i]` is for node i of subgraph s.
struct ModelVerdicts {
  std::vector<Target> targets{};
  std::vector<std::vector<Verdict>> subgraphs{};
};

struct CheckOptions {
  /// Operator types that the user keeps off the target, as with Vela's --ignore-ops.
  OpSet ignored{};
};

namespace detail {

constexpr Result ignored_on_request(const OpView& op) { return fail("{} is among the ignored operators", op.type); }

inline constexpr RuleInfo ignored_rule{
    .id = "op.ignored",
    .doc = "The operator's type must not be one that was asked to stay on the CPU.",
    .why = "The compiler leaves alone the types that it is told to ignore.",
    .remedy = "Take the type out of --ignore-ops.",
    .ops = OpSet::all(),
    .test = ignored_on_request,
};

/// decide() for any operator, without its cost for one that has no blanks.
inline Decision ask(const Target& target, const OpView& op) {
  if (has_blanks(op)) return decide(target, op);
  Decision decision;
  const auto keep = [&decision](const Reason& reason) { decision.violations.push_back(reason); };
  decision.answer = for_each_violation(target, op, keep) ? Answer::yes : Answer::no;
  return decision;
}

inline void forget(Stage stage, Verdict& verdict) {
  std::erase_if(verdict.violations, [stage](const Violation& found) { return found.rule().stage == stage; });
}

inline bool is_malformed(const Verdict& verdict) {
  return std::ranges::any_of(verdict.violations,
                             [](const Violation& found) { return found.rule().kind == Kind::malformed; });
}

inline Verdict check_node(const OpView& op, std::span<const Target> targets, const CheckOptions& options) {
  Verdict verdict;
  for (std::size_t index = 0; index < targets.size() && !verdict.supported() && !verdict.undecided(); ++index) {
    Decision decision = ask(targets[index], op);
    const bool known_malformed = is_malformed(verdict);
    for (const Reason& reason : decision.violations) {
      // Only the first target that finds it malformed says so.
      if (!known_malformed || reason.rule().kind != Kind::malformed) verdict.violations.push_back({reason, index});
    }
    if (index == 0 && options.ignored.contains(op.type)) {
      forget(Stage::lowering, verdict);
      verdict.violations.push_back({explain(ignored_rule, op).reason, index});
      continue;
    }
    if (decision.answer == Answer::yes) verdict.backend = index;
    verdict.needs = std::move(decision.needs);
  }
  return verdict;
}

inline bool is_repeated(const Violation& violation, const Verdict& verdict) {
  return std::ranges::any_of(verdict.violations, [&violation](const Violation& found) {
    return &found.rule() == &violation.rule() && found.target == violation.target &&
           found.reason.step() == violation.reason.step();
  });
}

/// A node that became several layers needs a backend for each, and goes by its main layer's.
/// The groups of a convolution may be thousands, so what they have in common is said once.
inline Verdict check_node(const Node& node, std::span<const Target> targets, const CheckOptions& options) {
  if (!is_converted(node)) return check_node(node.op, targets, options);
  Verdict verdict;
  bool refused = !node.faults.empty();
  for (const Layer& layer : node.layers) {
    Verdict part = check_node(layer.op, targets, options);
    for (Violation& violation : part.violations) {
      if (*layer.role != '\0') violation.reason.set_step(layer.role);
      if (!is_repeated(violation, verdict)) verdict.violations.push_back(violation);
    }
    refused = refused || (!part.supported() && !part.undecided());
    if (part.needs != verdict.needs) verdict.needs.insert(verdict.needs.end(), part.needs.begin(), part.needs.end());
    if (*layer.role == '\0' && !verdict.backend) verdict.backend = part.backend;
  }
  for (const Reason& fault : node.faults) verdict.violations.push_back({fault});
  if (refused) verdict.needs.clear();
  if (refused || verdict.undecided()) verdict.backend.reset();
  return verdict;
}

/// Revises one subgraph's verdicts for what the first target's compiler does across operators.
class GraphRewrites {
 public:
  GraphRewrites(const Subgraph& subgraph, const Target& target, const CheckOptions& options,
                std::span<Verdict> verdicts)
      : subgraph_(&subgraph), target_(&target), ignored_(options.ignored), verdicts_(verdicts) {}

  void apply() {
    if (target_->graph.merges_dilation_pattern) {
      for (const DilationPattern& pattern : find_dilation_patterns(*subgraph_)) merge(pattern);
    }
    if (target_->graph.folds_padding) fold_paddings();
    if (target_->graph.resolves_variable_handles) resolve_variable_handles();
    if (target_->graph.drops_unused) mark_unused();
  }

 private:
  bool can_rewrite(std::size_t node) const {
    const OpView& op = subgraph_->nodes[node].op;
    return !ignored_.contains(op.type) && !has_blanks(op) && !is_malformed(verdicts_[node]);
  }

  /// The compiler has read the operator as it stands, but never places or lowers it so.
  void accept(std::size_t node, std::optional<std::size_t> merged_into) {
    Verdict& verdict = verdicts_[node];
    std::erase_if(verdict.violations,
                  [](const Violation& found) { return found.target != 0 || found.rule().stage >= Stage::limits; });
    verdict.backend = 0;
    verdict.merged_into = merged_into;
  }

  void merge(const DilationPattern& pattern) {
    std::vector<std::size_t> absorbed = pattern.reshapes;
    absorbed.insert(absorbed.end(), {pattern.space_to_batch, pattern.batch_to_space});
    const auto rewritable = [this](std::size_t node) { return can_rewrite(node); };
    if (!rewritable(pattern.convolution) || !std::ranges::all_of(absorbed, rewritable)) return;

    const DilatedConvolution convolution{*subgraph_, pattern};
    const auto op = convolution.view();
    if (!check_limits(*target_, op)) return;

    for (const std::size_t node : absorbed) accept(node, pattern.convolution);
    accept(pattern.convolution, std::nullopt);
    lower_as(pattern.convolution, op);
  }

  /// Finds the hazards of lowering anew, for what the operator has become.
  void lower_as(std::size_t node, const OpView& op) {
    forget(Stage::lowering, verdicts_[node]);
    for (const RuleInfo* rule : target_->limits_for(op.type)) {
      if (rule->stage != Stage::lowering || rule->holds(op)) continue;
      verdicts_[node].violations.push_back({explain(*rule, op).reason});
    }
  }

  bool on_target(std::size_t node) const { return verdicts_[node].backend == 0U; }

  void fold_paddings() {
    const std::vector<std::size_t> producer = producers(*subgraph_);
    for (std::size_t node = 0; node < verdicts_.size(); ++node) {
      const Node& convolution = subgraph_->nodes[node];
      const bool convolves = OpSet{ops::conv_2d, ops::depthwise_conv_2d}.contains(convolution.op.type);
      if (!convolves || !on_target(node) || !convolution.op.data().present()) continue;
      const std::size_t pad = producer[static_cast<std::size_t>(convolution.inputs[0])];
      if (pad == no_node || subgraph_->nodes[pad].op.type != OpType::pad || !on_target(pad)) continue;
      const OpView& padding = subgraph_->nodes[pad].op;
      if (!can_rewrite(node) || !same_quantization(padding.input().quantization, padding.output().quantization))
        continue;
      OpView op = convolution.op;
      op.intermediates = {&padding.input(1), 1};
      lower_as(node, op);
    }
  }

  void resolve_variable_handles() {
    const auto is_handle = [](const Node& node) { return node.op.type == OpType::var_handle; };
    if (std::ranges::none_of(subgraph_->nodes, is_handle)) return;
    const Neighbours neighbours{*subgraph_};
    const auto accepted = [this](std::size_t reader) { return on_target(reader); };
    std::vector<std::optional<bool>> resolved(subgraph_->tensors.size());  // Many handles may write one tensor.
    for (std::size_t node = 0; node < verdicts_.size(); ++node) {
      if (!is_handle(subgraph_->nodes[node]) || !can_rewrite(node)) continue;
      const std::span<const std::size_t> readers = neighbours.readers(node);
      if (readers.empty()) continue;
      std::optional<bool>& resolves = resolved[static_cast<std::size_t>(subgraph_->nodes[node].outputs[0])];
      if (!resolves) resolves = std::ranges::all_of(readers, accepted);
      if (*resolves) accept(node, readers.front());
    }
  }

  std::span<const TensorId> inputs_read(std::size_t node) const {
    const std::span<const TensorId> inputs = subgraph_->nodes[node].inputs;
    const bool has_shape_operand =
        (ops::reshapes | ops::resizes).contains(subgraph_->nodes[node].op.type) && inputs.size() > 1;
    return target_->graph.ignores_shape_operands && has_shape_operand && on_target(node) ? inputs.first(1) : inputs;
  }

  void mark_unused() {
    const std::vector<bool> live = live_nodes(*subgraph_, [this](std::size_t node) { return inputs_read(node); });
    for (std::size_t node = 0; node < verdicts_.size(); ++node) {
      verdicts_[node].unused = !live[node];
      if (live[node]) continue;
      forget(Stage::preparing, verdicts_[node]);
      forget(Stage::lowering, verdicts_[node]);
    }
  }

  const Subgraph* subgraph_;
  const Target* target_;
  OpSet ignored_;
  std::span<Verdict> verdicts_;
};

}  // namespace detail

/// Gives each operator to the first of the targets that runs it, and keeps the earlier ones' reasons.
inline ModelVerdicts check_model(const Graph& graph, std::span<const Target> targets,
                                 const CheckOptions& options = {}) {
  ModelVerdicts model{.targets = {targets.begin(), targets.end()}};
  const bool folds = !targets.empty() && targets.front().graph.folds_shape && !options.ignored.contains(OpType::shape);
  for (const Subgraph& stored : graph.subgraphs()) {
    detail::Arena arena;
    const auto folded = folds ? std::optional{detail::fold_shapes(stored, targets.front(), arena)} : std::nullopt;
    const Subgraph& subgraph = folded ? *folded : stored;
    std::vector<Verdict>& verdicts = model.subgraphs.emplace_back();
    verdicts.reserve(subgraph.nodes.size());
    for (const Node& node : subgraph.nodes) verdicts.push_back(detail::check_node(node, targets, options));
    if (!targets.empty()) detail::GraphRewrites{subgraph, targets.front(), options, verdicts}.apply();
  }
  return model;
}

inline ModelVerdicts check_model(const Graph& graph, const Target& target, const CheckOptions& options = {}) {
  return check_model(graph, std::span{&target, 1}, options);
}

}  // namespace opgate
