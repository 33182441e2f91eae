#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <opgate/rewrite/forecast.hpp>

#include "rewrite/operands.hpp"
#include "rewrite/search.hpp"

/// Trying a rewrite takes time in proportion to its subgraph, so a forecast tries each on a small excerpt.
namespace opgate::detail::rewriting {
namespace {

constexpr std::int64_t forecast_effort = 60'000;

/// Some nodes of a draft as a subgraph of their own, with their tensors numbered anew.
class Excerpt {
 public:
  Excerpt(GraphEditor& whole, const std::set<NodeId>& nodes) : whole_(&whole) {
    for (const NodeId id : nodes) {
      Node& node = graph.nodes.emplace_back(whole.source().nodes[id]);
      for (auto* ids : {&node.inputs, &node.outputs, &node.intermediates}) *ids = renumbered(*ids);
    }
    const auto is_outside = [&nodes](NodeId id) { return !nodes.contains(id); };
    for (const auto& [old, id] : ids_) {
      const TensorView& view = graph.tensor(id).view;
      if (view.constant()) continue;
      const bool is_written = std::ranges::count_if(whole.writers(old), is_outside) < std::ssize(whole.writers(old));
      if (!is_written) graph.inputs.push_back(id);
      if (is_written && (view.graph_output || std::ranges::any_of(whole.readers(old), is_outside)))
        graph.outputs.push_back(id);
    }
    for (Node& node : graph.nodes) {
      if (!is_converted(node)) node.op.inputs = views_of(graph, node.inputs, arena_);
    }
  }

  Subgraph graph;

 private:
  std::span<const TensorId> renumbered(std::span<const TensorId> ids) {
    const std::span<TensorId> local = arena_.allocate<TensorId>(ids.size());
    std::ranges::transform(ids, local.begin(), [this](TensorId id) {
      if (id == no_tensor) return id;
      const auto [entry, is_new] = ids_.try_emplace(id, static_cast<TensorId>(ids_.size()));
      if (is_new) fill_in(graph.tensors.emplace_back(whole_->tensor(id)).view);
      return entry->second;
    });
    return local;
  }

  /// An operator that is described in JSON may leave out its weights, whose values do not bear on a rewrite's form.
  void fill_in(TensorView& view) {
    constexpr std::int64_t most_bytes = 1 << 20;
    if (!view.constant() || view.values.known() || view.external || bit_width(view.type) > 8) return;
    if (view.byte_size() > most_bytes) return;
    const std::span<std::byte> bytes = arena_.allocate<std::byte>(view.byte_size());
    std::ranges::fill(bytes, std::byte{1});
    view.values = Values{std::span<const std::byte>{bytes}};
  }

  GraphEditor* whole_;
  std::map<TensorId, TensorId> ids_;
  Arena arena_;
};

/// Adds the nodes next to `from` that `joins(neighbour, is_earlier)` picks, while there is room.
template <class Joins>
void grow(GraphEditor& graph, std::vector<NodeId>& nodes, NodeId from, std::size_t room, Joins joins) {
  const auto consider = [&](std::span<const NodeId> neighbours, bool is_earlier) {
    for (const NodeId id : neighbours.first(std::min(neighbours.size(), room))) {
      if (nodes.size() < room && std::ranges::count(nodes, id) == 0 && joins(id, is_earlier)) nodes.push_back(id);
    }
  };
  const Node& node = graph.source().nodes[from];
  for (const TensorId id : node.inputs.first(std::min(node.inputs.size(), room))) consider(graph.writers(id), true);
  for (const TensorId id : node.outputs.first(std::min(node.outputs.size(), room))) consider(graph.readers(id), false);
}

/// Whether some rewrite could take it. In a float model none can, which this tells quickly.
bool touches_integers(const OpView& op) {
  const auto is_narrow = [](const TensorView& tensor) { return !tensor.constant() && is_integer(tensor.type); };
  return std::ranges::any_of(op.inputs, is_narrow) || std::ranges::any_of(op.outputs, is_narrow);
}

class Forecaster {
 public:
  Forecaster(const Target& target, const CheckOptions& check, bool change_ports)
      : search_(target,
                {.fix = {.change_ports = change_ports}, .check = check, .proves = false, .effort = forecast_effort}) {}

  /// What is left of the subgraph's trouble. `found` gains a mend for each node that has none yet.
  Trouble forecast(Draft draft, std::map<NodeRef, FixForecast::Mend>& found, bool& drops_initialiser) {
    found_ = &found;
    subgraph_ = draft.setting.subgraph;
    stored_nodes_ = draft.marks.size();
    needs_ports_ = false;
    for (const RewriteRule& rule : subgraph_rewrites()) {
      std::vector<Applied> applied;
      std::optional<Draft> restated = search_.restate(rule, draft, applied);
      if (!restated || Trouble::of(restated->verdicts) > Trouble::of(draft.verdicts)) continue;
      draft = std::move(*restated);
      needs_ports_ = needs_ports_ || rule.changes_ports;
      record(applied, [](std::size_t identity) { return identity; });
    }
    drops_initialiser = drops_initialiser || draft.drops_initialiser;
    left_ = Trouble::of(draft.verdicts);

    GraphEditor whole{draft.graph};
    std::vector<bool> waiting(draft.marks.size());
    for (NodeId id = 0; id < waiting.size(); ++id) waiting[id] = Trouble::of(draft.verdicts[id]).any();
    for (NodeId id = 0; id < waiting.size() && !search_.is_exhausted(); ++id) {
      if (waiting[id] && touches_integers(draft.graph.nodes[id].op)) try_around(draft, whole, id, waiting);
    }
    return left_;
  }

 private:
  /// Troubled nodes that are linked go together, with the two nodes on each side that rules and rewrites look at, and
  /// the elementwise ones before them that a table could take in.
  void try_around(const Draft& draft, GraphEditor& whole, NodeId first, std::vector<bool>& waiting) {
    constexpr std::size_t most_troubled = 32, most_nodes = 96;
    std::vector<NodeId> nodes{first};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      waiting[nodes[i]] = false;
      grow(whole, nodes, nodes[i], most_troubled, [&waiting](NodeId id, bool) { return waiting[id]; });
    }
    const std::set<NodeId> troubled{nodes.begin(), nodes.end()};
    constexpr int near = 2, far = 5;
    for (std::size_t ring = 0, begin = 0; ring < far; ++ring) {
      for (const std::size_t end = nodes.size(); begin < end; ++begin) {
        grow(whole, nodes, nodes[begin], most_nodes, [&](NodeId id, bool is_earlier) {
          return ring < near || (is_earlier && is_elementwise(draft.graph.nodes[id].op.type));
        });
      }
    }
    std::ranges::sort(nodes);
    const Excerpt excerpt{whole, {nodes.begin(), nodes.end()}};
    Draft part{excerpt.graph, {}, draft.setting};
    search_.judge(part);
    std::vector<Applied> applied;
    search_.mend_operators(part, applied, [&](std::size_t identity) { return troubled.contains(nodes[identity]); });

    for (Applied& each : applied) {
      std::erase_if(each.mended, [&](std::size_t identity) {
        return identity >= nodes.size() || !troubled.contains(nodes[identity]);
      });
      for (const std::size_t identity : each.mended) {
        const std::optional<NodeId> stayed = part.find(identity);
        const Trouble was = Trouble::of(draft.verdicts[nodes[identity]]),
                      now = stayed ? Trouble::of(part.verdicts[*stayed]) : Trouble{};
        left_.hazards -= was.hazards > now.hazards && left_.hazards > 0 ? 1 : 0;
        left_.refused -= was.refused > now.refused && left_.refused > 0 ? 1 : 0;
      }
    }
    record(applied, [&](std::size_t identity) { return draft.marks[nodes[identity]].identity; });
  }

  template <class ToNode>
  void record(const std::vector<Applied>& applied, ToNode to_node) {
    for (const Applied& each : applied) {
      for (const std::size_t identity : each.mended) {
        if (to_node(identity) >= stored_nodes_) continue;
        found_->try_emplace(
            {subgraph_, to_node(identity)},
            FixForecast::Mend{each.change.rewrites[0], each.change.description, needs_ports_ || each.changes_ports});
      }
    }
  }

  Search search_;
  std::map<NodeRef, FixForecast::Mend>* found_ = nullptr;
  std::size_t subgraph_ = 0, stored_nodes_ = 0;
  bool needs_ports_ = false;
  Trouble left_;
};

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

  const std::vector<Setting> settings = Setting::of(graph, {});
  const auto left_after = [&](bool change_ports) {
    Forecaster forecaster{verdicts.targets.front(), options, change_ports};
    FixForecast::Left left;
    for (const ModelViolation& violation : verdicts.violations) {
      left.hazards += is_stray(graph, violation) || is_meant_for(memory_plan_rewrite, violation.rule().id) ? 0 : 1;
    }
    bool drops_initialiser = false;
    for (std::size_t s = 0; s < settings.size(); ++s) {
      Trouble trouble = Trouble::of(verdicts.subgraphs[s]);
      if (drops_initialiser) {
        const FixForecast::Mend mend{"state-io", "It goes with the variables that it sets up.", true};
        for (NodeId id = 0; id < verdicts.subgraphs[s].size(); ++id) forecast.operators.try_emplace({s, id}, mend);
        continue;
      }
      if (trouble.any() && std::ssize(verdicts.subgraphs[s]) < forecast_effort / 4) {
        trouble = forecaster.forecast({graph.subgraphs()[s], verdicts.subgraphs[s], settings[s]}, forecast.operators,
                                      drops_initialiser);
      }
      left = {left.cpu_operators + trouble.refused, left.hazards + trouble.hazards};
    }
    return left;
  };
  forecast.fixed = forecast.with_changed_ports = left_after(false);
  if (forecast.fixed != FixForecast::Left{} && has_changeable_ports(graph))
    forecast.with_changed_ports = left_after(true);
  return forecast;
}
