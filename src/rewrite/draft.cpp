#include "rewrite/draft.hpp"

#include <algorithm>
#include <utility>

#include <opgate/frontend/detail/tflite/provisional.hpp>
#include <opgate/graph/editor.hpp>

namespace opgate::detail::rewriting {
namespace {

/// Erases what the edit has left unread. What was unread before is not its business.
void drop_orphans(GraphEditor& editor, std::span<const TensorId> new_outputs) {
  std::vector<TensorId> freed;
  const auto release = [&freed](const Node& node) {
    freed.insert(freed.end(), node.inputs.begin(), node.inputs.end());
  };
  for (NodeId id = 0; id < editor.source().nodes.size(); ++id) {
    if (!editor.present(id) || editor.rewritten(id)) release(editor.source().nodes[id]);
  }
  for (auto id = static_cast<TensorId>(editor.source().tensors.size());
       id < static_cast<TensorId>(editor.tensor_count()); ++id) {
    freed.push_back(id);
  }
  const auto is_needed = [&](TensorId id) {
    return !editor.readers(id).empty() ||
           std::ranges::count(editor.outputs(), id) + std::ranges::count(new_outputs, id) > 0;
  };
  while (!freed.empty()) {
    const TensorId id = freed.back();
    freed.pop_back();
    if (id == no_tensor || editor.writers(id).empty()) continue;
    const NodeId writer = editor.writers(id).front();
    const Node node = editor.node(writer);
    if (may_have_effects(node) || std::ranges::any_of(node.outputs, is_needed)) continue;
    editor.erase(writer);
    release(node);
  }
}

void redescribe(Draft& draft, const ModelAccess& access, Arena& arena) {
  Subgraph& graph = draft.graph;
  graph.inputs.insert(graph.inputs.end(), access.new_inputs.begin(), access.new_inputs.end());
  graph.outputs.insert(graph.outputs.end(), access.new_outputs.begin(), access.new_outputs.end());
  for (const auto& [id, view] : access.redescribed) {
    TensorView& old = graph.tensors[id].view;
    const bool is_input = old.graph_input, is_output = old.graph_output;
    old = view;
    old.graph_input = is_input;
    old.graph_output = is_output;
  }
  for (const TensorId id : access.new_inputs) graph.tensors[id].view.graph_input = true;
  for (const TensorId id : access.new_outputs) graph.tensors[id].view.graph_output = true;
  tflite::mark_provisional_shapes(graph, draft.setting.subgraph == 0);
  for (Node& node : graph.nodes) {
    node.op.inputs = views_of(graph, node.inputs, arena);
    node.op.outputs = views_of(graph, node.outputs, arena);
  }
  const auto is_open = [&graph](TensorId id) { return graph.tensor(id).view.dynamic_axes != 0; };
  if (std::ranges::any_of(graph.inputs, [&access](TensorId id) { return access.redescribed.contains(id); })) {
    draft.setting.open_batch = std::ranges::any_of(graph.inputs, is_open);
  }
}

/// As GraphEditor::result(), but it also tells which node is which.
Draft next_draft(const Draft& old, GraphEditor& editor, const ModelAccess& access) {
  Draft draft{Subgraph{old.graph.name, {}, {}, old.graph.inputs, old.graph.outputs}, {}, old.setting};
  draft.next_mark = old.next_mark;
  draft.graph.tensors.reserve(editor.tensor_count());
  for (std::size_t id = 0; id < editor.tensor_count(); ++id) {
    draft.graph.tensors.push_back(editor.tensor(static_cast<TensorId>(id)));
  }

  std::vector<NodeId> ids = editor.find(OpSet::all());
  std::ranges::stable_sort(ids, {}, [&editor](NodeId id) { return editor.origin(id); });
  draft.graph.nodes.reserve(ids.size());
  for (const NodeId id : ids) draft.graph.nodes.push_back(editor.node(id));
  const Dependencies dependencies{draft.graph};
  draft.graph.nodes.clear();
  for (const std::size_t position : dependencies.order()) {
    const NodeId id = ids[position];
    draft.graph.nodes.emplace_back(editor.node(id)).origin = old.graph.nodes[editor.origin(id)].origin;
    const bool is_new = id >= old.marks.size();
    const std::size_t version = is_new || editor.rewritten(id) ? draft.next_mark++ : old.marks[id].version;
    draft.marks.push_back({is_new ? version : old.marks[id].identity, version});
  }

  if (!access.redescribed.empty() || !access.new_inputs.empty()) redescribe(draft, access, editor.arena());
  draft.port_notes = old.port_notes;
  for (const auto& [id, note] : access.port_notes) draft.port_notes.try_emplace(id, note);
  draft.drops_initialiser = old.drops_initialiser || access.drops_initialiser;
  draft.storage = old.storage;
  draft.storage.push_back(std::make_shared<const Arena>(std::move(editor.arena())));
  return draft;
}

}  // namespace

bool may_have_effects(const Node& node) {
  const auto holds_state = [](const TensorView& tensor) {
    return tensor.variable || tensor.type == DataType::resource;
  };
  return node.op.type == OpType::custom || !node.callees.empty() || std::ranges::any_of(node.op.inputs, holds_state);
}

std::vector<Setting> Setting::of(const Graph& model, std::span<const std::byte> file) {
  std::vector<Setting> settings;
  for (const Subgraph& subgraph : model.subgraphs()) {
    const auto is_open = [&subgraph](TensorId id) { return subgraph.tensor(id).view.dynamic_axes != 0; };
    settings.push_back({&model, file, settings.size(), true, std::ranges::any_of(subgraph.inputs, is_open)});
  }
  for (const Subgraph& subgraph : model.subgraphs()) {
    for (const Node& node : subgraph.nodes) {
      for (const std::int32_t callee : node.callees) settings[callee].is_entry = false;
    }
  }
  return settings;
}

Draft::Draft(const Subgraph& source, std::vector<Verdict> source_verdicts, const Setting& source_setting)
    : graph(source), verdicts(std::move(source_verdicts)), setting(source_setting), next_mark(source.nodes.size()) {
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    graph.nodes[id].origin = id;
    marks.push_back({id, id});
  }
}

std::optional<NodeId> Draft::find(std::size_t identity) const {
  const auto found = std::ranges::find(marks, identity, &Mark::identity);
  return found == marks.end() ? std::nullopt : std::optional<NodeId>{found - marks.begin()};
}

Draft finish(const Draft& draft, GraphEditor& editor, const ModelAccess& access) {
  drop_orphans(editor, access.new_outputs);
  return next_draft(draft, editor, access);
}

std::optional<Edited> apply(const RewriteRule& rule, int form, const Draft& draft, NodeId at, const Target& target) {
  GraphEditor editor{draft.graph};
  ModelAccess access{draft.setting, draft.verdicts.at(at).violations};
  RewriteSite site{editor, at, form, target, access};
  try {
    std::string description = rule.apply(site);
    if (description.empty()) return std::nullopt;
    return Edited{finish(draft, editor, access), std::move(description), access.restates};
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<Node> difference(const Draft& a, const Draft& b) {
  std::vector<bool> in_b(std::max(a.next_mark, b.next_mark));
  for (const Draft::Mark& mark : b.marks) in_b[mark.version] = true;
  std::vector<Node> nodes;
  for (NodeId id = 0; id < a.marks.size(); ++id) {
    if (!in_b[a.marks[id].version]) nodes.push_back(a.graph.nodes[id]);
  }
  return nodes;
}

}  // namespace opgate::detail::rewriting
