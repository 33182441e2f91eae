#pragma once

#include <algorithm>
#include <map>
#include <span>

#include <opgate/passes/pass.hpp>

namespace opgate::passes {

/// Merges each VAR_HANDLE into its first reader, if the target runs every operator that reads it.
inline void resolve_variable_handles(GraphEditor& editor, const Placer& placer) {
  const auto runs = [&](NodeId reader) { return placer.runs(editor, reader); };
  std::map<TensorId, bool> resolves;  // Many handles may write one tensor.
  for (const NodeId id : editor.find({OpType::var_handle})) {
    if (editor.node(id).outputs.empty() || !placer.may_rewrite(editor, id)) continue;
    const TensorId handle = editor.node(id).outputs[0];
    const std::span<const NodeId> readers = editor.readers(handle);
    if (!resolves.contains(handle)) resolves[handle] = !readers.empty() && std::ranges::all_of(readers, runs);
    if (resolves[handle]) editor.merge(readers.front(), id);
  }
}

}  // namespace opgate::passes
