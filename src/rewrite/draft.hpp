#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <opgate/analysis/verdict.hpp>
#include <opgate/rewrite/rule.hpp>

namespace opgate::detail::rewriting {

/// What the built-in rewrites know of the model around a subgraph.
struct Setting {
  const Graph* model = nullptr;
  std::span<const std::byte> file{};  ///< Empty in a forecast, which has only the graph.
  std::size_t subgraph = 0;
  bool is_entry = true;     ///< The application calls it, and no operator does.
  bool open_batch = false;  ///< The application may resize an input.
  /// How many an excerpt leaves out. A new tensor's name has its number in the whole.
  std::size_t tensors_elsewhere = 0;

  static std::vector<Setting> of(const Graph& model, std::span<const std::byte> file);
};

/// What a built-in rewrite may do beyond what a GraphEditor can.
struct ModelAccess {
  const Setting& setting;
  std::span<const Violation> violations{};  ///< Those of the operator at the site.
  std::map<TensorId, TensorView> redescribed{};
  std::vector<TensorId> new_inputs{}, new_outputs{};
  std::map<TensorId, std::string> port_notes{};
  bool restates = false;  ///< It stores the same arithmetic in another way, so there is nothing to compare.
  bool drops_initialiser = false;
};

/// A subgraph after some rewrites. Tensors keep the ids that they have in the file.
struct Draft {
  /// A node keeps its identity when it is edited, but not its version.
  struct Mark {
    std::size_t identity = 0, version = 0;
  };

  /// A node's identity is its position.
  Draft(const Subgraph& source, std::vector<Verdict> source_verdicts, const Setting& source_setting);

  std::optional<NodeId> find(std::size_t identity) const;

  Subgraph graph;
  std::vector<Mark> marks;
  std::vector<Verdict> verdicts;
  Setting setting;
  std::map<TensorId, std::string> port_notes;
  bool drops_initialiser = false;

  std::size_t next_mark;
  std::vector<std::shared_ptr<const Arena>> storage;  ///< What the edits point into.
};

struct Edited {
  Draft draft;  ///< It has no verdicts yet.
  std::string description;
  bool restates = false;
};

/// Whether it could matter though nothing reads its outputs.
bool may_have_effects(const Node& node);

/// None if the rewrite does not apply.
std::optional<Edited> apply(const RewriteRule& rule, int form, const Draft& draft, NodeId at, const Target& target);

/// What the editor has made of the draft. It has no verdicts yet.
Draft finish(const Draft& draft, GraphEditor& editor, const ModelAccess& access);

/// The nodes of `a` that `b` does not have as they are.
std::vector<Node> difference(const Draft& a, const Draft& b);

}  // namespace opgate::detail::rewriting
