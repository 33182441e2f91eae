#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/graph/graph.hpp>

namespace opgate::io {

inline constexpr std::string_view memory_plan_entry = "OfflineMemoryAllocation";

/// What one subgraph of a file is to become. GraphEditor::result() is of this form.
///
/// A tensor with an id that the source has is that tensor, and keeps each field that its view leaves as it was. A node
/// with the type and options of its Node::origin keeps that operator's tables. All else is written from the views.
struct SubgraphEdit {
  Subgraph graph{};
  /// For the CUSTOM operators that are new, by position in `graph.nodes`.
  std::map<NodeId, std::vector<std::byte>> custom_options{};
  /// For a new memory plan: where these tensors lie in the arena. The runtime places the others.
  std::map<TensorId, std::int32_t> arena_offsets{};
};

/// What a file is to become. It points into the source and into whatever the edits were made with.
struct ModelEdit {
  /// No change yet: each node is its own origin.
  explicit ModelEdit(const Graph& source);

  /// Gives a subgraph the result of an editor, which may be the unedited source.
  void set(std::size_t index, const Subgraph& edited);

  /// In the source's order. Those at the end may be left out if nothing runs them.
  std::vector<SubgraphEdit> subgraphs;
  std::vector<Metadata> metadata;
  std::string description;
};

/// The TFLite file `source`, from which `read` was read, after an edit.
///
/// Tensors and buffers that nothing uses are dropped, and buffers are aligned to 16 bytes. Signatures follow the ports
/// by position, and gain those that were added. Files that are packed after the model, such as labels, stay. If any
/// subgraph has `arena_offsets`, they become the memory plan, in place of any other.
///
/// Throws Error for what it would otherwise lose or falsify: a field that is newer than this library, or metadata that
/// counts on tensors or operators that have moved.
std::vector<std::byte> write_edited_tflite(std::span<const std::byte> source, const Graph& read, const ModelEdit& edit);

}  // namespace opgate::io
