#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <opgate/rewrite/fix.hpp>

#include "rewrite/draft.hpp"

namespace opgate::detail::rewriting {

/// The built-in rewrites that work on a whole subgraph, and on the file. builtin_rewrites() ends with them.
std::span<const RewriteRule> subgraph_rewrites();
std::span<const RewriteRule> operator_rewrites();
extern const RewriteRule memory_plan_rewrite, unused_tensors_rewrite;

/// Whether the rewrite lists this rule.
bool is_meant_for(const RewriteRule& rewrite, std::string_view rule);

/// Whether some rewrite that changes ports is tried at operators of its type.
bool may_change_ports(const Node& node);

/// Whether the violation is of a tensor that writing the file would drop.
bool is_stray(const Graph& graph, const ModelViolation& violation);

/// How many operators have each kind of trouble, the gravest first.
struct Trouble {
  std::size_t malformed = 0, hazards = 0;
  std::size_t firmware = 0;  ///< An NPU leaves it to the CPU, where TensorFlow Lite Micro cannot run it either.
  std::size_t refused = 0;

  static Trouble of(const Verdict& verdict);
  static Trouble of(std::span<const Verdict> verdicts);
  Trouble& operator+=(const Trouble& more);
  /// Whether it has more of any kind.
  bool exceeds(const Trouble& other) const;
  bool any() const { return *this != Trouble{}; }
  friend auto operator<=>(const Trouble&, const Trouble&) = default;
};

std::vector<std::string_view> broken_rules(const Verdict& verdict);

/// A change, whose `source` is not yet filled in.
struct Applied {
  Change change;
  std::optional<NodeId> origin{};
  std::vector<std::size_t> mended{};  ///< The identities of the troubled nodes that are gone or sound.
  bool changes_ports = false;
};

/// Finds, for a subgraph's troubled operators, the cheapest rewrites that the target accepts.
class Search {
 public:
  struct Options {
    FixOptions fix{};
    CheckOptions check{};
    bool proves = true;
    std::int64_t effort = 0;  ///< Each trial spends one for each node of its subgraph, and some for its constants.
  };

  Search(const Target& target, const Options& options);

  /// Does all that it can, and adds its changes to `applied`.
  void mend(Draft& draft, std::vector<Applied>& applied);

  /// Works only at the nodes that `wanted` picks by their identities.
  void mend_operators(Draft& draft, std::vector<Applied>& applied, const std::function<bool(std::size_t)>& wanted);

  /// One of subgraph_rewrites(), whether or not it helps.
  std::optional<Draft> restate(const RewriteRule& rule, const Draft& draft, std::vector<Applied>& applied);

  void judge(Draft& draft);
  const Target& target() const { return target_; }
  bool is_exhausted() const { return options_.effort <= 0; }

  /// By identity, why the last mend() left a node as it was, if there is more to say than that nothing matched.
  const std::map<std::size_t, std::string>& obstacles() const { return obstacles_; }

 private:
  struct Candidate {
    Edited edited;
    std::vector<const RewriteRule*> rules;
    Trouble left{};  ///< At the site.
    double cost = 0;
  };
  using Stack = std::vector<const RewriteRule*>;

  void mend_all(Draft& draft, std::vector<Applied>& applied);
  std::optional<std::set<std::size_t>> mend_in_excerpts(Draft& draft, std::vector<Applied>& applied);
  Stack rules_for(const Draft& draft, NodeId at, const Stack& within) const;
  bool allows(const RewriteRule& rule, const Draft& draft) const;
  std::vector<Candidate> candidates(const Draft& draft, NodeId at, const Stack& within);
  std::optional<Candidate> complete(Candidate candidate, const Draft& before, NodeId at, const Stack& within);
  std::optional<Change> prove(const Candidate& candidate, const Draft& before, NodeId at);
  void note(const Draft& draft, NodeId at, std::string why, bool overrides);

  Target target_;
  std::optional<Target> firmware_;
  Options options_;
  bool doubts_shapes_ = false;  ///< Some stored shapes are stale, so those that cannot be confirmed may be too.
  std::map<std::size_t, std::string> obstacles_;
};

}  // namespace opgate::detail::rewriting
