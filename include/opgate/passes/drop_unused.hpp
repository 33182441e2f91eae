#pragma once

#include <cstddef>
#include <vector>

#include <opgate/passes/pass.hpp>

namespace opgate::passes {

/// Erases the nodes that reach no output. One that has no output is there for its effect, and stays.
inline void drop_unused(GraphEditor& editor, const Placer& /*placer*/ = {}) {
  std::vector<bool> live(editor.node_count()), wanted(editor.tensor_count());
  std::vector<NodeId> waiting;
  const auto keep = [&](NodeId node) {
    if (!live[node]) waiting.push_back(node);
    live[node] = true;
  };
  const auto want = [&](std::size_t tensor) {
    if (wanted[tensor]) return;
    wanted[tensor] = true;
    for (const NodeId writer : editor.writers(static_cast<TensorId>(tensor))) keep(writer);
  };

  detail::for_each_tensor(editor.outputs(), want);
  for (NodeId node = 0; node < live.size(); ++node) {
    if (editor.present(node) && editor.node(node).outputs.empty()) keep(node);
  }
  while (!waiting.empty()) {
    const NodeId node = waiting.back();
    waiting.pop_back();
    detail::for_each_tensor(editor.node(node).inputs, want);
    for (const NodeId other : editor.absorbed(node)) keep(other);
  }
  for (NodeId node = 0; node < live.size(); ++node) {
    if (!live[node]) editor.erase(node);
  }
}

}  // namespace opgate::passes
