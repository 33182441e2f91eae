#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <opgate/rewrite/forecast.hpp>

#include "rewrite/excerpt.hpp"
#include "rewrite/operands.hpp"
#include "rewrite/search.hpp"

namespace opgate::detail::rewriting {
namespace {

constexpr std::int64_t forecast_effort = 60'000;

/// Whether some rewrite could take it. In a float model none can, which this tells quickly.
bool touches_integers(const OpView& op) {
  const auto is_narrow = [](const TensorView& tensor) { return !tensor.constant() && is_integer(tensor.type); };
  return std::ranges::any_of(op.inputs, is_narrow) || std::ranges::any_of(op.outputs, is_narrow);
}

/// Whether a rewrite of a whole subgraph is worth trying. The one that lists no rule drops unused operators.
bool is_called_for(const RewriteRule& rewrite, std::span<const Verdict> verdicts, const Target& target) {
  std::set<const RuleInfo*> broken;
  for (const Verdict& verdict : verdicts) {
    if (rewrite.rules.empty() && (verdict.unused || !target.graph.drops_unused) && Trouble::of(verdict).any())
      return true;
    for (const Violation& violation : verdict.violations) broken.insert(&violation.rule());
  }
  return std::ranges::any_of(broken, [&rewrite](const RuleInfo* rule) { return is_meant_for(rewrite, rule->id); });
}

/// Takes one subgraph as far as it can with its ports as they are, and then on from there with --change-ports.
class Forecaster {
 public:
  using Mends = std::map<NodeRef, FixForecast::Mend>;

  /// `found` gains a mend for each node that has none yet.
  Forecaster(Draft draft, Mends& found)
      : draft_(std::move(draft)), stored_nodes_(draft_.marks.size()), found_(&found) {}

  /// What is left of the subgraph's trouble. A search that may change ports comes second.
  Trouble advance(Search& search) {
    bool is_restated = false;
    for (const RewriteRule& rule : subgraph_rewrites()) {
      if (is_tried_ && !rule.changes_ports && !is_restated) continue;
      is_restated = restate(search, rule) || is_restated;
    }
    if (is_restated) settled_.clear();
    is_tried_ = true;

    Trouble left = Trouble::of(draft_.verdicts);
    GraphEditor whole{draft_.graph};
    std::vector<bool> waiting(draft_.marks.size());
    for (NodeId id = 0; id < waiting.size(); ++id) waiting[id] = Trouble::of(draft_.verdicts[id]).any();
    for (NodeId id = 0; id < waiting.size() && !search.is_exhausted(); ++id) {
      if (!waiting[id] || !touches_integers(draft_.graph.nodes[id].op)) continue;
      const std::vector<NodeId> group = group_of(whole, id, [&waiting](NodeId each) { return waiting[each]; });
      for (const NodeId each : group) waiting[each] = false;
      const Trouble mended = settled_.contains(id) ? settled_[id] : try_around(search, whole, group);
      if (std::ranges::none_of(group, [this](NodeId each) { return may_change_ports(draft_.graph.nodes[each]); }))
        settled_[id] = mended;
      left.hazards -= std::min(left.hazards, mended.hazards);
      left.refused -= std::min(left.refused, mended.refused);
    }
    return left;
  }

  bool drops_initialiser() const { return draft_.drops_initialiser; }

 private:
  bool restate(Search& search, const RewriteRule& rule) {
    if (!rule.changes_ports && !is_called_for(rule, draft_.verdicts, search.target())) return false;
    std::vector<Applied> applied;
    std::optional<Draft> restated = search.restate(rule, draft_, applied);
    if (!restated || Trouble::of(restated->verdicts) > Trouble::of(draft_.verdicts)) return false;
    draft_ = std::move(*restated);
    needs_ports_ = needs_ports_ || rule.changes_ports;
    record(applied, [](std::size_t identity) { return identity; });
    return true;
  }

  /// How much it mends of a group of troubled nodes.
  Trouble try_around(Search& search, GraphEditor& whole, const std::vector<NodeId>& group) {
    constexpr std::size_t reach = 5;
    const std::set<NodeId> troubled{group.begin(), group.end()};
    const Excerpt excerpt{whole, surroundings_of(whole, group, reach), draft_.setting};
    const std::span<const NodeId> nodes = excerpt.nodes();
    Draft part = excerpt.draft();
    search.judge(part);
    std::vector<Applied> applied;
    search.mend_operators(part, applied, [&](std::size_t identity) { return troubled.contains(nodes[identity]); });

    Trouble mended;
    for (Applied& each : applied) {
      std::erase_if(each.mended, [&](std::size_t identity) {
        return identity >= nodes.size() || !troubled.contains(nodes[identity]);
      });
      for (const std::size_t identity : each.mended) {
        const std::optional<NodeId> stayed = part.find(identity);
        const Trouble was = Trouble::of(draft_.verdicts[nodes[identity]]),
                      now = stayed ? Trouble::of(part.verdicts[*stayed]) : Trouble{};
        mended.hazards += was.hazards > now.hazards ? 1 : 0;
        mended.refused += was.refused > now.refused ? 1 : 0;
      }
    }
    record(applied, [&](std::size_t identity) { return draft_.marks[nodes[identity]].identity; });
    return mended;
  }

  template <class ToNode>
  void record(const std::vector<Applied>& applied, ToNode to_node) {
    for (const Applied& each : applied) {
      for (const std::size_t identity : each.mended) {
        if (to_node(identity) >= stored_nodes_) continue;
        found_->try_emplace(
            {draft_.setting.subgraph, to_node(identity)},
            FixForecast::Mend{each.change.rewrites[0], each.change.description, needs_ports_ || each.changes_ports});
      }
    }
  }

  Draft draft_;
  std::size_t stored_nodes_;
  Mends* found_;
  std::map<NodeId, Trouble> settled_;  // What was mended of each group to which ports make no difference.
  bool is_tried_ = false, needs_ports_ = false;
};

/// Whether a Forecaster could get anywhere, which spares copying the subgraph for one.
bool is_worth_trying(const Setting& setting, std::span<const Verdict> verdicts, const Target& target) {
  if (!Trouble::of(verdicts).any() || std::ssize(verdicts) >= forecast_effort / 4) return false;
  if (setting.open_batch) return true;
  const Subgraph& subgraph = setting.model->subgraphs()[setting.subgraph];
  for (NodeId id = 0; id < verdicts.size(); ++id) {
    if (touches_integers(subgraph.nodes[id].op) && Trouble::of(verdicts[id]).any()) return true;
  }
  return std::ranges::any_of(subgraph_rewrites(),
                             [&](const RewriteRule& rule) { return is_called_for(rule, verdicts, target); });
}

/// Whether it is in TFLite's own operators, and not yet compiled.
bool is_fixable(const Graph& graph) {
  const auto is_foreign = [](const Node& node) {
    return is_converted(node) || !ops::all.contains(node.op.type) || is_compiled(node.op);
  };
  return std::ranges::none_of(graph.subgraphs(),
                              [&](const Subgraph& each) { return std::ranges::any_of(each.nodes, is_foreign); });
}

/// Whether --change-ports could make any difference.
bool has_changeable_ports(const Graph& graph) {
  for (const Subgraph& subgraph : graph.subgraphs()) {
    for (const auto* ids : {&subgraph.inputs, &subgraph.outputs}) {
      for (const TensorId id : *ids) {
        if (const TensorView& port = subgraph.tensor(id).view; !is_quantized(port) || port.dynamic_axes != 0)
          return true;
      }
    }
    if (std::ranges::any_of(subgraph.nodes, [](const Node& node) { return node.op.type == OpType::var_handle; }))
      return true;
  }
  return false;
}

}  // namespace
}  // namespace opgate::detail::rewriting

opgate::FixForecast opgate::detail::forecast_fix(const Graph& graph, const ModelVerdicts& verdicts,
                                                 const CheckOptions& options) {
  using namespace rewriting;
  FixForecast forecast{.now = {.hazards = verdicts.violations.size()}};
  for (const std::vector<Verdict>& subgraph : verdicts.subgraphs) {
    forecast.now.cpu_operators += Trouble::of(subgraph).refused;
    forecast.now.hazards += Trouble::of(subgraph).hazards;
  }
  forecast.fixed = forecast.with_changed_ports = forecast.now;
  if (forecast.now == FixForecast::Left{} || !is_fixable(graph)) return forecast;

  const Target& target = verdicts.targets.front();
  const auto search = [&](bool change_ports) {
    return Search{
        target, {.fix = {.change_ports = change_ports}, .check = options, .proves = false, .effort = forecast_effort}};
  };
  Search keeping_ports = search(false), changing_ports = search(true);
  const auto add = [](FixForecast::Left& left, const Trouble& trouble) {
    left = {left.cpu_operators + trouble.refused, left.hazards + trouble.hazards};
  };
  forecast.fixed = {};
  for (const ModelViolation& violation : verdicts.violations) {
    forecast.fixed.hazards +=
        is_stray(graph, violation) || is_meant_for(memory_plan_rewrite, violation.rule().id) ? 0 : 1;
  }
  forecast.with_changed_ports = forecast.fixed;

  const bool ports_matter = has_changeable_ports(graph);
  bool drops_initialiser = false;
  for (const Setting& setting : Setting::of(graph, {})) {
    const std::size_t s = setting.subgraph;
    Trouble left = Trouble::of(verdicts.subgraphs[s]);
    std::optional<Forecaster> forecaster;
    if (is_worth_trying(setting, verdicts.subgraphs[s], target)) {
      left = forecaster.emplace(Draft{graph.subgraphs()[s], verdicts.subgraphs[s], setting}, forecast.operators)
                 .advance(keeping_ports);
    }
    add(forecast.fixed, left);
    if (drops_initialiser) {
      const FixForecast::Mend mend{"state-io", "It goes with the variables that it sets up.", true};
      for (NodeId id = 0; id < verdicts.subgraphs[s].size(); ++id) forecast.operators.try_emplace({s, id}, mend);
      continue;
    }
    if (forecaster && ports_matter && left.any()) {
      left = forecaster->advance(changing_ports);
      drops_initialiser = forecaster->drops_initialiser();
    }
    add(forecast.with_changed_ports, left);
  }
  return forecast;
}
