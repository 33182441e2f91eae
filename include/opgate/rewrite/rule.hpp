#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <opgate/core/target.hpp>
#include <opgate/graph/graph.hpp>

namespace opgate {

class GraphEditor;

namespace detail::rewriting {
struct ModelAccess;
}  // namespace detail::rewriting

/// How far a rewrite's results may be from those of the operators that it replaces.
enum class Fidelity : std::uint8_t {
  exact,
  one_step,  ///< One unit of the output's integer type.
};

constexpr std::string_view name(Fidelity fidelity) { return fidelity == Fidelity::exact ? "exact" : "one-step"; }

/// Where a rewrite is asked to work. Include graph/editor.hpp to write one.
struct RewriteSite {
  GraphEditor& editor;
  NodeId node;  ///< It is well formed and fully known, and its stored shapes are its true ones.
  int form;     ///< From 0, and below RewriteRule::forms.
  const Target& target;
  detail::rewriting::ModelAccess& model;
};

/// A way to replace operators with others that compute the same. Its text must outlive any report that names it.
///
/// It need not ask whether the target takes what it builds, nor whether that is right: fix_model() keeps a result only
/// if the target's rules accept it and it meets `fidelity` on the model's own numbers.
struct RewriteRule {
  std::string_view id{};
  std::string_view doc{};    ///< What becomes what.
  OpSet ops{};               ///< It is tried at each operator of these types that breaks any rule.
  std::string_view rules{};  ///< The ids of the rules that it is meant for, with spaces between them.
  Fidelity fidelity = Fidelity::exact;
  int forms = 1;  ///< How many alternatives it has. The cheapest is kept.
  bool changes_ports = false;
  bool saves_work = false;  ///< It is tried where no rule is broken too, and kept if it saves much.
  /// Edits the graph so that each tensor that stays holds what it did, and says what it has done in a sentence. It
  /// gives an empty one, or throws Error, if it does not apply. Operators that it leaves unread are dropped for it.
  std::string (*apply)(RewriteSite&) = nullptr;
};

/// Those that opgate ships, in opgate::prebuilt.
std::span<const RewriteRule> builtin_rewrites();

}  // namespace opgate
