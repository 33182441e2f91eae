#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <opgate/graph/editor.hpp>

namespace opgate::detail {

/// The operators of a placed subgraph as views whose contexts lead to one another.
class Neighbourhood {
 public:
  /// `on_target` says of each node whether the target runs it, or has merged it into one that it runs.
  Neighbourhood(GraphEditor& editor, const std::vector<bool>& on_target)
      : views_(editor.node_count()), contexts_(editor.node_count()), flows_(editor.tensor_count()) {
    for (std::size_t id = 0; id < flows_.size(); ++id) flows_[id].tensor = static_cast<TensorId>(id);
    for (NodeId id = 0; id < views_.size(); ++id) {
      if (on_target[id]) describe(editor, id);
    }
    list_readers(editor, on_target);
    walk_back(editor, on_target);
  }

  /// For a node on the target.
  const OpView& operator[](NodeId id) const { return views_[id]; }

 private:
  void describe(GraphEditor& editor, NodeId id) {
    const Node& node = editor.node(id);
    const std::span<const NodeId> others = editor.absorbed(id);
    const std::span<const OpView*> absorbed = arena_.allocate<const OpView*>(others.size());
    for (std::size_t i = 0; i < others.size(); ++i) absorbed[i] = &editor.node(others[i]).op;
    contexts_[id] = {.absorbed = absorbed, .flows = flows_, .inputs = node.inputs, .outputs = node.outputs};
    views_[id] = node.op;
    views_[id].context = &contexts_[id];

    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
      if (node.outputs[i] == no_tensor) continue;
      Flow& flow = flows_[static_cast<std::size_t>(node.outputs[i])];
      if (flow.producer != nullptr && !editor.present(id)) continue;
      flow.producer = &views_[id];
      flow.output = static_cast<std::uint32_t>(i);
    }
  }

  /// Counts each tensor's readers, and then fills one array with them all.
  void list_readers(GraphEditor& editor, const std::vector<bool>& on_target) {
    const auto for_each_reading = [&](auto visit) {
      std::vector<NodeId> last_reader(flows_.size(), no_node);
      for (NodeId id = 0; id < views_.size(); ++id) {
        if (!editor.present(id)) continue;
        for_each_tensor(editor.node(id).inputs, [&](std::size_t tensor) {
          if (last_reader[tensor] != id) visit(tensor, on_target[id] ? &views_[id] : nullptr);
          last_reader[tensor] = id;
        });
      }
    };
    std::vector<std::size_t> starts(flows_.size() + 1);
    for_each_reading([&](std::size_t tensor, const OpView* /*reader*/) { ++starts[tensor + 1]; });
    for (std::size_t tensor = 0; tensor < flows_.size(); ++tensor) starts[tensor + 1] += starts[tensor];

    const std::span<const OpView*> all = arena_.allocate<const OpView*>(starts.back());
    for_each_reading([&](std::size_t tensor, const OpView* reader) {
      const std::size_t count = flows_[tensor].readers.size();
      all[starts[tensor] + count] = reader;
      flows_[tensor].readers = all.subspan(starts[tensor], count + 1);
    });
  }

  void walk_back(GraphEditor& editor, const std::vector<bool>& on_target) {
    struct Way {
      TensorId tensor;
      const OpView* reader;
      std::uint32_t input;
    };
    std::vector<Way> ways;
    for (const TensorId output : editor.source().outputs) ways.push_back({output, nullptr, 0});
    std::vector<bool> met(flows_.size()), entered(views_.size());
    while (!ways.empty()) {
      const Way way = ways.back();
      ways.pop_back();
      const auto tensor = static_cast<std::size_t>(way.tensor);
      if (way.tensor == no_tensor || met[tensor]) continue;
      met[tensor] = true;
      flows_[tensor].reached_from = way.reader;
      flows_[tensor].reached_as = way.input;
      for (const NodeId writer : editor.writers(way.tensor)) {
        if (entered[writer]) continue;
        entered[writer] = true;
        const std::span<const TensorId> inputs = editor.node(writer).inputs;
        for (std::uint32_t i = 0; i < inputs.size(); ++i) {
          ways.push_back({inputs[i], on_target[writer] ? &views_[writer] : nullptr, i});
        }
      }
    }
  }

  std::vector<OpView> views_;
  std::vector<Context> contexts_;
  std::vector<Flow> flows_;
  Arena arena_;
};

}  // namespace opgate::detail
