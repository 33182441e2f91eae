#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include <opgate/analysis/cost.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/rewrite/fix.hpp>
#include <opgate/rewrite/forecast.hpp>

#include "ethos_u/format/ports.hpp"
#include "io/mapped_file.hpp"
#include "io/staged_file.hpp"
#include "io/tflite/writer.hpp"
#include "rewrite/search.hpp"

namespace opgate::detail::rewriting {
namespace {

// docs/fix.md states the same figures.
constexpr std::int64_t fixing_effort = 5'000'000;
constexpr std::size_t largest_file = std::size_t{1} << 31U;

Standing standing_of(const Graph& graph, const ModelVerdicts& verdicts, std::size_t file_bytes) {
  Standing standing{
      .hazards = verdicts.violations.size(), .segments = cost_of(graph, verdicts).segments, .file_bytes = file_bytes};
  for (const std::vector<Verdict>& subgraph : verdicts.subgraphs) {
    const Trouble trouble = Trouble::of(subgraph);
    standing.operators += subgraph.size();
    standing.cpu_operators += trouble.refused;
    standing.hazards += trouble.hazards;
  }
  return standing;
}

Port open_port(const Subgraph& subgraph, TensorId id) {
  Port port = port_of(subgraph, id);
  for (int axis = 0; axis < std::ssize(port.shape); ++axis) {
    if (subgraph.tensor(id).view.is_dynamic(axis)) port.shape[axis] = -1;
  }
  return port;
}

void require_declared(const RewriteRule& rule) {
  if (rule.id.empty() || rule.apply == nullptr || rule.forms < 1) {
    throw Error(ErrorCode::invalid, "a rewrite needs an id, a function to apply and at least one form");
  }
}

/// Rewrites a model and writes it, round after round, until the file that it reads back gives nothing more to do.
class Fixer {
 public:
  Fixer(std::span<const std::byte> file, const Target& target, const FixOptions& options)
      : given_(load_model(file)), options_(options), search_(target, {.fix = options, .effort = fixing_effort}) {
    if (file.size() >= largest_file) throw Error(ErrorCode::over_limit, "fix takes a file of under 2 GiB");
    result_.target = target;
    result_.file.assign(file.begin(), file.end());
    for (const Subgraph& subgraph : given_.subgraphs()) {
      std::vector<NodeId>& origins = origins_.emplace_back(subgraph.nodes.size());
      std::iota(origins.begin(), origins.end(), NodeId{0});
    }
    if (is_compiled(given_)) {
      throw Error(ErrorCode::invalid, "Vela has already compiled this model; fix the file that was given to Vela");
    }
  }

  FixedModel fix() && {
    for (bool first = true;; first = false) {
      const Graph graph = load_model(std::span<const std::byte>{result_.file});
      const ModelVerdicts verdicts = check_model(graph, result_.target);
      result_.after = standing_of(graph, verdicts, result_.file.size());
      if (first) result_.before = result_.after;
      if (mend(graph, verdicts)) continue;
      list_ports(graph);
      list_leftovers(graph, verdicts);
      return std::move(result_);
    }
  }

 private:
  using Place = std::tuple<std::size_t, bool, std::size_t>;  ///< A subgraph, whether an input, and a position.

  SourceOperator source_of(std::size_t subgraph, NodeId node) const {
    return label(given_.subgraphs()[subgraph], subgraph, origins_[subgraph][node]);
  }

  /// One round. If it changes anything it writes the file anew, after which `graph` is of no use.
  bool mend(const Graph& graph, const ModelVerdicts& verdicts) {
    const std::size_t earlier_changes = result_.changes.size();
    const std::vector<Setting> settings = Setting::of(graph, result_.file);
    std::vector<Draft> drafts;
    obstacles_.clear();
    for (std::size_t s = 0; s < settings.size() && !(s > 0 && drafts[0].drops_initialiser); ++s) {
      std::vector<Applied> applied;
      search_.mend(drafts.emplace_back(graph.subgraphs()[s], verdicts.subgraphs[s], settings[s]), applied);
      obstacles_.push_back(search_.obstacles());
      for (Applied& each : applied) {
        if (each.origin) each.change.source = source_of(s, *each.origin);
        result_.changes.push_back(std::move(each.change));
      }
    }
    io::ModelEdit edit{graph};
    mend_file(graph, edit, verdicts, result_.changes.size() > earlier_changes);
    if (result_.changes.size() == earlier_changes) return false;

    edit.subgraphs.resize(drafts.size());
    for (std::size_t s = 0; s < drafts.size(); ++s) {
      edit.set(s, drafts[s].graph);
      follow(s, drafts[s]);
    }
    result_.file = io::write_edited_tflite(result_.file, graph, edit);
    return true;
  }

  /// Writing a file drops its unused tensors by itself.
  void mend_file(const Graph& graph, io::ModelEdit& edit, const ModelVerdicts& verdicts, bool has_changed) {
    Change tensors{.rewrites = {unused_tensors_rewrite.id}, .description = "Drop the tensors that nothing uses."};
    Change plan{
        .rewrites = {memory_plan_rewrite.id},
        .description = "Drop the model's own memory plan, so that the compiler or the runtime makes a new one."};
    for (const ModelViolation& violation : verdicts.violations) {
      if (is_meant_for(memory_plan_rewrite, violation.rule().id)) plan.rules.push_back(violation.rule().id);
      if (is_stray(graph, violation)) tensors.rules.push_back(violation.rule().id);
    }
    if (!tensors.rules.empty() && !std::exchange(has_dropped_tensors_, true)) result_.changes.push_back(tensors);
    if (plan.rules.empty() && tensors.rules.empty() && !has_changed) return;
    const auto is_plan = [](const Metadata& entry) { return entry.name == io::memory_plan_entry; };
    if (std::erase_if(edit.metadata, is_plan) > 0) result_.changes.push_back(plan);
  }

  /// Keeps what the report needs of a draft, whose ids the next file will not have.
  void follow(std::size_t s, const Draft& draft) {
    std::vector<NodeId> origins;
    origins.reserve(draft.graph.nodes.size());
    for (const Node& node : draft.graph.nodes) origins.push_back(origins_[s][*node.origin]);
    origins_[s] = std::move(origins);
    for (const bool is_input : {true, false}) {
      const std::vector<TensorId>& ids = is_input ? draft.graph.inputs : draft.graph.outputs;
      for (std::size_t i = 0; i < ids.size(); ++i) {
        if (draft.port_notes.contains(ids[i])) notes_.try_emplace({s, is_input, i}, draft.port_notes.at(ids[i]));
      }
    }
  }

  void list_ports(const Graph& graph) {
    const std::vector<Setting> settings = Setting::of(graph, {});
    for (std::size_t s = 0; s < settings.size(); ++s) {
      const Subgraph &old = given_.subgraphs()[s], &now = graph.subgraphs()[s];
      for (const bool is_input : {true, false}) {
        const auto ports = is_input ? &Subgraph::inputs : &Subgraph::outputs;
        for (std::size_t i = 0; settings[s].is_entry && i < (now.*ports).size(); ++i) {
          PortChange change{is_input, s, i, {}, open_port(now, (now.*ports)[i]), notes_[{s, is_input, i}]};
          if (i < (old.*ports).size()) change.before = open_port(old, (old.*ports)[i]);
          const auto traits = [](const Port& port) {
            return std::tie(port.type, port.shape, port.scale, port.zero_point);
          };
          if (!change.before || traits(*change.before) != traits(change.after))
            result_.ports.push_back(std::move(change));
        }
      }
    }
  }

  void list_leftovers(const Graph& graph, const ModelVerdicts& verdicts) {
    for (const ModelViolation& violation : verdicts.violations) {
      result_.left.push_back({std::nullopt, {violation.rule().id}, "No rewrite applies."});
    }
    const FixForecast forecast = options_.change_ports ? FixForecast{} : forecast_fix(graph, verdicts, {});
    for (std::size_t s = 0; s < verdicts.subgraphs.size(); ++s) {
      for (NodeId id = 0; id < verdicts.subgraphs[s].size(); ++id) {
        const Trouble trouble = Trouble::of(verdicts.subgraphs[s][id]);
        if (!trouble.any()) continue;
        const auto mend = forecast.operators.find({s, id});
        std::string why =
            search_.is_exhausted() ? "The search reached its limit; fix the result again." : "No rewrite applies.";
        if (obstacles_[s].contains(id)) why = obstacles_[s].at(id);
        if (mend != forecast.operators.end() && mend->second.changes_ports) {
          why = std::string{mend->second.rewrite} + " would mend it, with --change-ports.";
        }
        if (trouble.malformed > 0) why = "It is malformed, so what it should compute is not known.";
        result_.left.push_back({source_of(s, id), broken_rules(verdicts.subgraphs[s][id]), std::move(why)});
      }
    }
  }

  Graph given_;
  FixOptions options_;
  Search search_;
  FixedModel result_;
  std::vector<std::vector<NodeId>> origins_;  ///< For each node of the latest file, the one that was given.
  std::vector<std::map<std::size_t, std::string>> obstacles_;
  std::map<Place, std::string> notes_;
  bool has_dropped_tensors_ = false;
};

}  // namespace
}  // namespace opgate::detail::rewriting

namespace opgate {

FixedModel fix_model(std::span<const std::byte> file, const Target& target, const FixOptions& options) {
  std::ranges::for_each(options.rewrites, detail::rewriting::require_declared);
  constexpr std::string_view mark = "TFL3";
  if (file.size() < 8 || !std::ranges::equal(file.subspan(4, 4), std::as_bytes(std::span{mark}))) {
    static_cast<void>(load_model(file));  // It knows best what to say of other files.
    throw Error(ErrorCode::unknown_format, "only a .tflite file can be fixed");
  }
  return detail::rewriting::Fixer{file, target, options}.fix();
}

FixedModel fix_model(const std::string& path, const Target& target, const FixOptions& options) {
  const std::string name = path == "-" ? "standard input" : path;
  try {
    FixedModel fixed = fix_model(detail::MappedFile{path}.bytes(), target, options);
    fixed.model = name;
    return fixed;
  } catch (const Error& error) {
    throw error.in_file(name);
  }
}

void FixedModel::save(const std::string& path) const { io::StagedFile{path, file}.commit(); }

}  // namespace opgate
