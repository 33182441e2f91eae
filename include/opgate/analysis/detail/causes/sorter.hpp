#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <opgate/analysis/detail/causes/once_fixed.hpp>
#include <opgate/analysis/detail/causes/structure.hpp>

namespace opgate::detail::causes {

/// A cause while it is being put together.
struct DraftCause {
  Cause cause{};
  std::vector<NodeRef> moves{};  ///< The operators that have no other cause.
  std::int64_t most_work = -1;
  std::int64_t score = 0;
};

/// Sorts each violation of a model under its cause.
class Sorter {
 public:
  Sorter(std::span<const PlacedSubgraph> model, std::span<const Target> targets)
      : targets_(targets), unquantized_(unquantized_kind(model)), floats_refused_(!runs_floats(targets.front())) {
    for (std::size_t s = 0; s < model.size(); ++s) sort_subgraph(s, model[s]);
  }

  std::vector<DraftCause> drafts() && { return std::move(drafts_); }

 private:
  using Rules = std::vector<const RuleInfo*>;
  using Ids = std::vector<std::string_view>;

  /// The operator in hand.
  struct Item {
    NodeRef at;
    const Node& node;
    const Verdict& verdict;
    const Structure& structure;
    std::vector<std::size_t> drafts{};  ///< Those that it is in, in order.
  };

  template <class Test>
  static Rules broken(const Item& item, Test test) {
    Rules rules;
    for (const Violation& violation : item.verdict.violations) {
      if (test(violation)) rules.push_back(&violation.rule());
    }
    return rules;
  }

  /// Takes out of `rules` those that the changed operator keeps.
  static Rules take_cured(Rules& rules, const OpView& changed) {
    const auto cured =
        std::ranges::stable_partition(rules, [&](const RuleInfo* rule) { return !rule->holds(changed); });
    Rules taken{cured.begin(), cured.end()};
    rules.erase(cured.begin(), cured.end());
    return taken;
  }

  /// Operators share a cause if they agree in kind, `type` and `key`.
  void add(Item& item, CauseKind kind, const Rules& rules, OpType type = OpType::unknown, Ids key = {}) {
    const auto [entry, is_new] = index_.try_emplace({kind, type, std::move(key)}, drafts_.size());
    if (is_new) drafts_.push_back({.cause = {.kind = kind}});
    DraftCause& draft = drafts_[entry->second];
    Cause& cause = draft.cause;
    if (cause.operators.empty() || cause.operators.back() != item.at) cause.operators.push_back(item.at);
    item.drafts.push_back(entry->second);
    if (const std::int64_t work = cpu_work(item.node.op); work > draft.most_work) {
      draft.most_work = work;
      cause.example = item.at;
    }
    for (const RuleInfo* rule : rules) {
      if (std::ranges::find(cause.rules, rule->id) == cause.rules.end()) cause.rules.push_back(rule->id);
    }
  }

  void add_own(Item& item, const Rules& rules) {
    const OpType type = item.node.op.type;
    if (dialect_of(type) != Dialect::tosa && is_index_arithmetic(item.node.op, rules))
      return add(item, CauseKind::index_arithmetic, rules);
    if (!targets_.front().ops.contains(type)) {
      return add(item, CauseKind::missing_operator, rules,
                 dilation_ops.contains(type) ? OpType::space_to_batch_nd : type);
    }
    Ids ids;
    for (const RuleInfo* rule : rules) ids.push_back(rule->id);
    add(item, CauseKind::limits, rules, type, std::move(ids));
  }

  /// The one cause of all that is wrong with the operator, if it has such a cause.
  static std::optional<CauseKind> sole_cause(const Item& item) {
    const OpView& op = item.node.op;
    if (state_ops.contains(op.type)) return CauseKind::state_variables;
    if (control_ops.contains(op.type)) return CauseKind::control_flow;
    if (item.structure.in_tail(item.at.index)) return CauseKind::post_processing;
    if (op.type == OpType::custom) return CauseKind::custom_operator;
    if (item.structure.shape_arithmetic(item.at.index)) return CauseKind::dynamic_shape;
    return std::nullopt;
  }

  /// Takes out of `rules` those that float tensors account for.
  void sort_floats(Item& item, Rules& rules) {
    const OpView& op = item.node.op;
    if (!floats_refused_ || !computes_in_float(op)) return;
    const CauseKind kind = unquantized_ ? *unquantized_ : item.structure.float_kind(item.at.index);
    // Elsewhere the advice is to be rid of the operator, so its own faults do not matter.
    const bool stays = (unquantized_ || kind == CauseKind::partly_quantized) && !conversions.contains(op.type) &&
                       op.type != OpType::cast && op.type != OpType::densify;
    // No setting of the converter helps layers that the target lacks, and their neighbours are in float for them.
    const OpSet layers = item.structure.float_layers(item.at.index);
    const bool lacked = kind == CauseKind::partly_quantized && (layers & targets_.front().ops).empty();
    const Rules taken = stays && !(lacked && layers.contains(op.type))
                            ? take_cured(rules, with_integers(item.node, item.structure))
                            : std::exchange(rules, {});
    if (lacked) return add(item, CauseKind::missing_operator, taken, *layers.begin());
    add(item, kind, taken);
  }

  /// Takes out of `rules` those that dynamic shapes account for.
  void sort_shapes(Item& item, Rules& rules) {
    const bool reads_shapes =
        std::ranges::any_of(item.node.inputs, [&](TensorId id) { return item.structure.from_shapes(id); });
    const bool dynamic = any_operand(item.node.op, [](const TensorView& t) { return t.dynamic_axes != 0; });
    if (rules.empty() || !(dynamic || reads_shapes)) return;
    // The converter folds these into a dilated convolution once it knows the shapes.
    const bool folds = dilation_ops.contains(item.node.op.type);
    const Rules cured = folds && reads_shapes ? std::exchange(rules, {})
                                              : take_cured(rules, with_fixed_shapes(item.node, item.structure));
    if (!cured.empty()) add(item, CauseKind::dynamic_shape, cured);
  }

  /// Whether it works only on indices, counters or flags, and is refused for that.
  bool is_index_arithmetic(const OpView& op, Rules rules) const {
    const auto data = [](const TensorView& t) { return t.present() && !t.constant() && !is_plain_integer(t); };
    const auto scalar = [](const TensorView& t) { return t.present() && !t.constant() && t.rank() == 0; };
    if (!floats_refused_ || op.outputs.empty() || any_operand(op, data)) return false;
    return !targets_.front().ops.contains(op.type) || any_operand(op, scalar) ||
           !take_cured(rules, with_narrow_integers(op)).empty();
  }

  /// The operator's work weighs for the cause to be fixed first, but it moves only if that is its only one.
  void credit(const Item& item) {
    if (item.drafts.empty()) return;
    DraftCause& first = drafts_[item.drafts.front()];
    first.score = saturating_add(first.score, cpu_work(item.node.op));
    if (item.drafts.size() == 1) first.moves.push_back(item.at);
  }

  void sort_refusals(Item& item, Rules rules) {
    if (std::ranges::find(rules, not_modelled_id, &RuleInfo::id) != rules.end()) {
      return add(item, CauseKind::not_modelled, rules, item.node.op.type);
    }
    if (const auto kind = sole_cause(item)) return add(item, *kind, rules);
    if (dialect_of(item.node.op.type) == Dialect::tosa && computes_in_float(item.node.op)) {
      return add(item, unquantized_.value_or(CauseKind::float_island), rules);
    }
    sort_floats(item, rules);
    sort_shapes(item, rules);
    if (!rules.empty()) add_own(item, rules);
  }

  void sort_fallback(Item& item) {
    Rules rules = broken(item, [](const Violation& v) { return v.target == 0 && !is_hazard(v.rule().kind); });
    item.drafts.clear();
    const auto malformed = std::ranges::find(rules, Kind::malformed, &RuleInfo::kind);
    if (malformed != rules.end()) return add(item, CauseKind::malformed, rules, item.node.op.type, {(*malformed)->id});
    if (item.verdict.undecided()) add(item, CauseKind::undecided, {});
    if (rules.empty() && item.verdict.undecided()) return;

    if (is_compiled(item.node.op)) return add(item, CauseKind::already_compiled, rules);

    // An ignored operator keeps its other causes, or heeding it again would seem to be enough.
    const bool ignored = std::erase_if(rules, [](const RuleInfo* rule) { return rule->id == ignored_rule.id; }) > 0;
    if (!ignored || !rules.empty()) sort_refusals(item, std::move(rules));
    if (ignored) add(item, CauseKind::ignored, {&ignored_rule});
    credit(item);
    if (targets_.size() > 1 && !item.verdict.supported()) {
      const Rules later = broken(item, [](const Violation& v) { return v.target > 0 && !is_hazard(v.rule().kind); });
      if (!later.empty()) add(item, CauseKind::no_backend, later, item.node.op.type);
    }
  }

  void sort_subgraph(std::size_t subgraph, const PlacedSubgraph& placed) {
    const auto clean = [](const Verdict& verdict) { return verdict.violations.empty() && verdict.supported(); };
    if (std::ranges::all_of(placed.verdicts, clean)) return;
    const Structure structure{placed};
    for (std::size_t index = 0; index < placed.verdicts.size(); ++index) {
      Item item{{subgraph, index}, placed.graph.nodes[index], placed.verdicts[index], structure};
      for (const Violation& violation : item.verdict.violations) {
        const RuleInfo& rule = violation.rule();
        if (!is_hazard(rule.kind)) continue;
        const CauseKind kind = rule.kind == Kind::aborts ? CauseKind::aborts : CauseKind::miscompiles;
        add(item, kind, {&rule}, OpType::unknown, {rule.id});
      }
      const bool malformed = std::ranges::any_of(item.verdict.violations,
                                                 [](const Violation& v) { return v.rule().kind == Kind::malformed; });
      if (malformed || placement_of(item.verdict) == Placement::cpu) sort_fallback(item);
    }
  }

  std::span<const Target> targets_;
  std::optional<CauseKind> unquantized_;
  bool floats_refused_;
  std::vector<DraftCause> drafts_;
  std::map<std::tuple<CauseKind, OpType, Ids>, std::size_t> index_;
};

}  // namespace opgate::detail::causes
