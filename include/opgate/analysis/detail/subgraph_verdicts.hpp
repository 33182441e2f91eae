#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include <opgate/analysis/detail/neighbourhood.hpp>
#include <opgate/analysis/detail/node_verdict.hpp>
#include <opgate/graph/editor.hpp>

namespace opgate::detail {

/// Gives each node of the source its verdict, once the first target's passes have run. That target's compiler reads
/// an operator as it is stored, places what the passes made of it, and lowers that among its neighbours.
/// Later targets see the operator as it is stored.
class SubgraphVerdicts {
 public:
  SubgraphVerdicts(GraphEditor& editor, std::span<const Target> targets, const CheckOptions& options)
      : editor_(editor), targets_(targets), options_(options), on_target_(editor.node_count()) {
    for (NodeId id = editor.source().nodes.size(); id < editor.node_count(); ++id) {
      if (editor.present(id)) added_[editor.origin(id)].push_back(id);
    }
  }

  std::vector<Verdict> judge() {
    std::vector<Verdict> verdicts;
    verdicts.reserve(editor_.source().nodes.size());
    for (NodeId id = 0; id < editor_.source().nodes.size(); ++id) verdicts.push_back(place(id));
    if (std::find(on_target_.begin(), on_target_.end(), true) != on_target_.end()) add_hazards_of_lowering(verdicts);
    return verdicts;
  }

 private:
  static constexpr bool waits_for_neighbours(const RuleInfo& rule) {
    return rule.stage == Stage::lowering && is_hazard(rule.kind);
  }

  Verdict place(NodeId id) {
    const Node& stored = editor_.source().nodes[id];
    const bool edited = editor_.rewritten(id) || editor_.merged_into(id) || added_.contains(id);
    const bool stands_alone = !edited && (is_converted(stored) || has_blanks(stored.op));
    Verdict verdict = stands_alone ? check_node(stored, targets_, options_)
                                   : check_node(stored.op, targets_, options_, [&] { return ask_first(id, edited); });
    if (const auto host = editor_.merged_into(id)) verdict.merged_into = editor_.origin(*host);
    verdict.unused = is_dropped(id);
    if (verdict.unused) {
      forget(Stage::preparing, verdict);
      forget(Stage::lowering, verdict);
    } else if (verdict.backend == 0U && !stands_alone) {
      on_target_[id] = editor_.present(id) || editor_.merged_into(id);
      for (const NodeId part : added_for(id)) on_target_[part] = true;
    }
    return verdict;
  }

  bool is_dropped(NodeId id) const {
    // Bounded, since a host's pass could merge two nodes into each other.
    for (std::size_t steps = 0; editor_.merged_into(id) && steps < editor_.node_count(); ++steps) {
      id = *editor_.merged_into(id);
    }
    return !editor_.present(id) && !added_.contains(id);
  }

  std::span<const NodeId> added_for(NodeId id) const {
    const auto found = added_.find(id);
    return found == added_.end() ? std::span<const NodeId>{} : found->second;
  }

  Decision ask_first(NodeId id, bool edited) {
    OpView stored = editor_.source().nodes[id].op;
    std::vector<const OpView*> absorbed;
    for (const NodeId other : editor_.absorbed(id)) absorbed.push_back(&editor_.node(other).op);
    const Context context{.absorbed = absorbed, .ignored = options_.ignored.contains(stored.type)};
    stored.context = &context;
    const Target& target = targets_.front();
    const std::span<const RuleInfo* const> rules = target.rules_for(stored.type);

    Decision decision{.answer = Answer::yes};
    if (!edited) {
      apply(rules, stored, "", decision, known_to_pass(target, stored));
      return decision;
    }
    apply(rules.first(rules.size() - target.limits_for(stored.type).size()), stored, "", decision);
    if (decision.answer != Answer::yes) return decision;
    if (editor_.present(id) || (!editor_.merged_into(id) && !added_.contains(id))) apply_limits(id, decision);
    for (const NodeId part : added_for(id)) apply_limits(part, decision);
    return decision;
  }

  void apply_limits(NodeId id, Decision& decision) {
    const OpView& op = editor_.node(id).op;
    apply(targets_.front().limits_for(op.type), op, step_of(id), decision);
  }

  static void apply(std::span<const RuleInfo* const> rules, const OpView& op, const char* step, Decision& decision,
                    std::size_t passed = 0) {
    for (std::size_t i = 0; i < rules.size(); ++i) {
      const RuleInfo* rule = rules[i];
      if (i < passed && !is_hazard(rule->kind)) continue;
      if (rule->stage == Stage::lowering && decision.answer != Answer::yes) break;
      if (waits_for_neighbours(*rule) || rule->holds(op)) continue;
      decision.violations.push_back(reason_for(*rule, op, step));
      if (!is_hazard(rule->kind)) decision.answer = Answer::no;
      if (rule->stage == Stage::structure) break;
    }
  }

  void add_hazards_of_lowering(std::span<Verdict> verdicts) {
    const Neighbourhood placed{editor_, on_target_};
    for (NodeId id = 0; id < editor_.node_count(); ++id) {
      if (!on_target_[id] || !editor_.present(id)) continue;
      for (const RuleInfo* rule : targets_.front().limits_for(placed[id].type)) {
        if (!waits_for_neighbours(*rule) || rule->holds(placed[id])) continue;
        verdicts[editor_.origin(id)].violations.push_back({reason_for(*rule, placed[id], step_of(id))});
      }
    }
  }

  /// The operands of an added node are not those of its origin, and a report must not name them so.
  const char* step_of(NodeId id) const { return editor_.origin(id) == id ? "" : "as rewritten"; }

  static Reason reason_for(const RuleInfo& rule, const OpView& op, const char* step) {
    Reason reason = explain(rule, op).reason;
    if (*step != '\0') reason.set_step(step);
    return reason;
  }

  GraphEditor& editor_;
  std::span<const Target> targets_;
  const CheckOptions& options_;
  std::map<NodeId, std::vector<NodeId>> added_;  // by origin
  std::vector<bool> on_target_;
};

}  // namespace opgate::detail
