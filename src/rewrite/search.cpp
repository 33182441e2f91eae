#include "rewrite/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/prebuilt.hpp>

#include "rewrite/cost.hpp"
#include "rewrite/excerpt.hpp"
#include "rewrite/proof.hpp"
#include "rewrite/shapes.hpp"

namespace opgate::detail::rewriting {
namespace {

/// How many rewrites may build on each other at one place.
constexpr std::size_t deepest = 4;
/// A sound operator is rewritten only for this share of its cost, or less.
constexpr double worthwhile_share = 0.7;
/// The cost is rough, so of two forms that come close the one with fewer rewrites is taken.
constexpr double complication_share = 0.05;

/// Each node's trouble, by its identity.
std::vector<Trouble> troubles_of(const Draft& draft, std::size_t identities) {
  std::vector<Trouble> troubles(identities);
  for (NodeId id = 0; id < draft.marks.size(); ++id)
    troubles[draft.marks[id].identity] = Trouble::of(draft.verdicts[id]);
  return troubles;
}

/// The first node that is worse off than before, or that was to be mended and is not. The site may keep a lesser
/// trouble, if it is rid of its gravest.
std::optional<NodeId> first_unsettled(const Draft& before, const Draft& after, std::size_t site) {
  std::vector<Trouble> allowed = troubles_of(before, after.next_mark);
  Trouble& own = allowed[site];
  (own.hazards > 0 ? own.hazards : own.firmware > 0 ? own.firmware : own.refused) = 0;
  for (NodeId id = 0; id < after.marks.size(); ++id) {
    if (Trouble::of(after.verdicts[id]).exceeds(allowed[after.marks[id].identity])) return id;
  }
  return std::nullopt;
}

std::vector<std::size_t> mended_between(const Draft& before, const Draft& after) {
  const std::vector<Trouble> now = troubles_of(after, after.next_mark);
  std::vector<std::size_t> mended;
  for (NodeId id = 0; id < before.marks.size(); ++id) {
    const std::size_t identity = before.marks[id].identity;
    if (now[identity] < Trouble::of(before.verdicts[id])) mended.push_back(identity);
  }
  std::ranges::sort(mended);
  return mended;
}

bool touches_port(const Node& node) {
  return std::ranges::any_of(node.op.inputs, &TensorView::graph_input) ||
         std::ranges::any_of(node.op.outputs, &TensorView::graph_output);
}

std::int64_t constant_bytes_of(const OpView& op) {
  std::int64_t bytes = 0;
  for (const TensorView& input : op.inputs) bytes += std::ssize(input.values.bytes());
  return bytes;
}

}  // namespace

bool is_meant_for(const RewriteRule& rewrite, std::string_view rule) {
  for (std::string_view rest = rewrite.rules; !rest.empty();) {
    const std::string_view listed = rest.substr(0, rest.find(' '));
    if (listed == rule) return true;
    rest.remove_prefix(std::min(rest.size(), listed.size() + 1));
  }
  return false;
}

bool may_change_ports(const Node& node) {
  return std::ranges::any_of(operator_rewrites(), [&node](const RewriteRule& rule) {
    return rule.changes_ports && rule.ops.contains(node.op.type);
  });
}

bool is_stray(const Graph& graph, const ModelViolation& violation) {
  const TensorView& tensor = graph.subgraphs()[violation.subgraph].tensor(violation.tensor).view;
  return violation.tensor != no_tensor && !tensor.graph_input && !tensor.graph_output;
}

Trouble Trouble::of(const Verdict& verdict) {
  Trouble trouble{.refused = !verdict.unused && verdict.backend != std::size_t{0} ? 1U : 0U};
  for (const Violation& violation : verdict.violations) {
    if (violation.rule().kind == Kind::malformed) trouble.malformed = 1;
    if (violation.target == 0 && is_hazard(violation.rule().kind)) trouble.hazards = 1;
    if (violation.target > 0) trouble.firmware = 1;
  }
  return trouble;
}

Trouble Trouble::of(std::span<const Verdict> verdicts) {
  Trouble total;
  for (const Verdict& verdict : verdicts) total += of(verdict);
  return total;
}

Trouble& Trouble::operator+=(const Trouble& more) {
  return *this = {malformed + more.malformed, hazards + more.hazards, firmware + more.firmware, refused + more.refused};
}

bool Trouble::exceeds(const Trouble& other) const {
  return malformed > other.malformed || hazards > other.hazards || firmware > other.firmware || refused > other.refused;
}

std::vector<std::string_view> broken_rules(const Verdict& verdict) {
  std::vector<std::string_view> ids;
  for (const Violation& violation : verdict.violations) {
    if (std::ranges::count(ids, violation.rule().id) == 0) ids.push_back(violation.rule().id);
  }
  return ids;
}

Search::Search(const Target& target, const Options& options) : target_(target), options_(options) {
  if (options.proves && target.graph.npu) firmware_ = require_target("tflite-micro");
}

void Search::judge(Draft& draft) {
  options_.effort -= std::ssize(draft.marks) + std::ssize(draft.graph.tensors) / 8;
  draft.verdicts = check_subgraph(draft.graph, std::span{&target_, 1}, options_.check);
  for (NodeId id = 0; firmware_ && id < draft.verdicts.size(); ++id) {
    Verdict& verdict = draft.verdicts[id];
    if (Trouble::of(verdict).refused == 0 || has_blanks(draft.graph.nodes[id].op)) continue;
    for_each_violation(*firmware_, draft.graph.nodes[id].op, [&verdict](const Reason& reason) {
      verdict.violations.push_back({reason, 1});
    });
  }
}

bool Search::allows(const RewriteRule& rule, const Draft& draft) const {
  return !is_exhausted() && (!rule.changes_ports || (options_.fix.change_ports && draft.setting.is_entry));
}

void Search::note(const Draft& draft, NodeId at, std::string why, bool overrides) {
  std::string& obstacle = obstacles_[draft.marks[at].identity];
  if (overrides || obstacle.empty()) obstacle = std::move(why);
}

Search::Stack Search::rules_for(const Draft& draft, NodeId at, const Stack& within) const {
  const Node& node = draft.graph.nodes[at];
  const Trouble trouble = Trouble::of(draft.verdicts[at]);
  const auto is_tried = [&](const RewriteRule& rule) {
    if (!rule.ops.contains(node.op.type) || !allows(rule, draft)) return false;
    if (within.empty()) return trouble.any() || rule.saves_work;
    // Only a whole result is proven, so a later step cannot be shown exact by itself.
    return std::ranges::count(within, &rule) == 0 && !rule.changes_ports &&
           !(options_.fix.exact && rule.fidelity != Fidelity::exact);
  };
  Stack rules;
  for (const std::span<const RewriteRule> list : {operator_rewrites(), options_.fix.rewrites}) {
    for (const RewriteRule& rule : list) {
      if (is_tried(rule)) rules.push_back(&rule);
    }
  }
  return trouble.malformed > 0 || options_.check.ignored.contains(node.op.type) ? Stack{} : rules;
}

std::vector<Search::Candidate> Search::candidates(const Draft& draft, NodeId at, const Stack& within) {
  const Node& node = draft.graph.nodes[at];
  const Trouble trouble = Trouble::of(draft.verdicts[at]);
  const Stack rules = rules_for(draft, at, within);
  if (rules.empty()) return {};
  if (is_converted(node) || !is_ordinary(node.op) || (doubts_shapes_ && node.op.output().provisional)) return {};

  std::vector<Candidate> found;
  for (const RewriteRule* rule : rules) {
    for (int form = 0; form < rule->forms && !is_exhausted(); ++form) {
      options_.effort -= 1 + std::ssize(draft.marks) / 16;
      std::optional<Edited> edited = apply(*rule, form, draft, at, target_);
      if (!edited) continue;
      options_.effort -= constant_bytes_of(node.op) / 256;
      judge(edited->draft);
      if (auto whole = complete({std::move(*edited), {rule}}, draft, at, within)) found.push_back(std::move(*whole));
    }
  }
  for (Candidate& each : found) {
    const Draft& after = each.edited.draft;
    if (const auto stayed = after.find(draft.marks[at].identity)) each.left = Trouble::of(after.verdicts[*stayed]);
    const double old_cost = cost_of(difference(draft, after), target_);
    const double complication = 1 + complication_share * static_cast<double>(each.rules.size() - 1);
    each.cost =
        cost_of(difference(after, draft), target_) * complication - old_cost * (trouble.any() ? 1 : worthwhile_share);
  }
  if (!trouble.any()) std::erase_if(found, [](const Candidate& each) { return each.cost >= 0; });
  std::ranges::stable_sort(found, {}, [](const Candidate& each) { return std::pair{each.left, each.cost}; });
  return found;
}

/// Mends in turn whatever the target does not take of a rewrite's result.
std::optional<Search::Candidate> Search::complete(Candidate candidate, const Draft& before, NodeId at,
                                                  const Stack& within) {
  Edited& edited = candidate.edited;
  const std::size_t site = before.marks[at].identity;
  const auto stayed = edited.draft.find(site);
  if (stayed && edited.draft.verdicts[*stayed].violations.size() >= before.verdicts[at].violations.size()) return {};

  Stack stack = within;
  stack.push_back(candidate.rules[0]);
  while (const std::optional<NodeId> next = first_unsettled(before, edited.draft, site)) {
    std::vector<Candidate> ways;
    if (stack.size() < deepest) ways = candidates(edited.draft, *next, stack);
    if (ways.empty()) {
      // That is news only if it is another rule than the operator broke as it was.
      const std::vector<std::string_view> broken = broken_rules(edited.draft.verdicts[*next]),
                                          known = broken_rules(before.verdicts[at]);
      if (within.empty() && !broken.empty() && std::ranges::count(known, broken[0]) == 0) {
        note(before, at,
             fmt::format("After {}, the {} would break {}.", stack[0]->id,
                         display_type(edited.draft.graph.nodes[*next].op), broken[0]),
             false);
      }
      return std::nullopt;
    }
    for (const RewriteRule* rule : ways[0].rules) {
      if (std::ranges::count(candidate.rules, rule) == 0) candidate.rules.push_back(rule);
    }
    edited.restates = edited.restates && ways[0].edited.restates;
    edited.draft = std::move(ways[0].edited.draft);
  }
  return candidate;
}

std::optional<Change> Search::prove(const Candidate& candidate, const Draft& before, NodeId at) {
  const Draft& after = candidate.edited.draft;
  const std::string_view id = candidate.rules[0]->id;
  const auto refuse = [&](std::string why) -> std::optional<Change> {
    note(before, at, std::move(why), true);
    return std::nullopt;
  };
  Change change{.rules = broken_rules(before.verdicts[at]), .description = candidate.edited.description};
  bool declared_exact = true;
  for (const RewriteRule* rule : candidate.rules) {
    change.rewrites.push_back(rule->id);
    declared_exact = declared_exact && rule->fidelity == Fidelity::exact;
  }
  change.before = work_of(difference(before, after), target_);
  change.after = work_of(difference(after, before), target_);
  if (candidate.edited.restates || (!options_.proves && !before.setting.open_batch)) return change;

  const Replacement replacement{before, after};
  if (!replacement.keeps_sizes_open()) return refuse(fmt::format("{} needs a fixed batch size.", id));
  if (!options_.proves) return change;
  Measurement measured;
  try {
    measured = replacement.measure();
  } catch (const Error& error) {
    return refuse(fmt::format("{} could not be proven: {}.", id, error.what()));
  }
  if (std::isinf(measured.error)) return refuse(fmt::format("{} gives other results here.", id));
  if (measured.error > (declared_exact || options_.fix.exact ? 0 : 1)) {
    return refuse(fmt::format("{} would be {} step{} off here.", id, measured.error, measured.error == 1 ? "" : "s"));
  }
  if (options_.fix.exact && !declared_exact && measured.proof != Change::Proof::every_input) {
    return refuse(fmt::format("{} may be one step off, which --exact does not allow.", id));
  }
  change.proof = measured.proof;
  change.values_compared = measured.values;
  change.error = static_cast<std::int64_t>(measured.error);
  return change;
}

void Search::mend_operators(Draft& draft, std::vector<Applied>& applied,
                            const std::function<bool(std::size_t)>& wanted) {
  std::vector<std::size_t> identities;
  for (const Draft::Mark& mark : draft.marks) {
    if (wanted(mark.identity)) identities.push_back(mark.identity);
  }
  std::vector<NodeId> positions;
  for (const std::size_t identity : identities) {
    if (positions.empty()) {
      positions.assign(draft.next_mark, no_node);
      for (NodeId id = 0; id < draft.marks.size(); ++id) positions[draft.marks[id].identity] = id;
    }
    const NodeId at = positions[identity];
    if (at == no_node) continue;
    for (Candidate& candidate : candidates(draft, at, {})) {
      std::optional<Change> change = prove(candidate, draft, at);
      if (!change) continue;
      applied.push_back({std::move(*change), draft.graph.nodes[at].origin,
                         mended_between(draft, candidate.edited.draft), candidate.rules[0]->changes_ports});
      draft = std::move(candidate.edited.draft);
      positions.clear();
      break;
    }
  }
}

std::optional<Draft> Search::restate(const RewriteRule& rule, const Draft& draft, std::vector<Applied>& applied) {
  if (!allows(rule, draft) || !Trouble::of(draft.verdicts).any()) return std::nullopt;
  std::optional<Edited> edited = apply(rule, 0, draft, 0, target_);
  if (!edited) return std::nullopt;
  judge(edited->draft);
  Applied& done = applied.emplace_back(Applied{{.rewrites = {rule.id}, .description = std::move(edited->description)},
                                               std::nullopt,
                                               mended_between(draft, edited->draft),
                                               rule.changes_ports});
  for (NodeId id = 0; id < draft.marks.size(); ++id) {
    if (!std::ranges::binary_search(done.mended, draft.marks[id].identity)) continue;
    for (const std::string_view broken : broken_rules(draft.verdicts[id])) {
      if (std::ranges::count(done.change.rules, broken) == 0) done.change.rules.push_back(broken);
    }
  }
  return std::move(edited->draft);
}

/// Gives the identities of the nodes that need the whole subgraph around them. If the whole does not bear the excerpts
/// out, it gives none and changes nothing.
std::optional<std::set<std::size_t>> Search::mend_in_excerpts(Draft& draft, std::vector<Applied>& applied) {
  const auto is_troubled = [&draft](NodeId id) {
    return id < draft.verdicts.size() && Trouble::of(draft.verdicts[id]).any();
  };
  GraphEditor whole{draft.graph};
  Setting setting = draft.setting;
  setting.is_entry = false;
  std::set<std::size_t> left;
  std::vector<Applied> done;
  std::map<std::size_t, std::string> obstacles;
  Trouble taken_out, put_in;
  for (NodeId id = 0; id < draft.marks.size() && !is_exhausted(); ++id) {
    const std::size_t identity = draft.marks[id].identity;
    if (!whole.present(id) || rules_for(draft, id, {}).empty()) continue;
    if (options_.fix.change_ports && may_change_ports(whole.node(id)) && touches_port(whole.node(id))) {
      left.insert(identity);
      continue;
    }
    const std::size_t reach = is_troubled(id) ? longest_chain : 0;
    Excerpt excerpt{whole, surroundings_of(whole, group_of(whole, id, is_troubled), reach), setting};
    const auto site = static_cast<NodeId>(std::ranges::find(excerpt.nodes(), id) - excerpt.nodes().begin());
    Draft part = excerpt.draft();
    judge(part);
    if (Trouble::of(part.verdicts[site]) != Trouble::of(draft.verdicts[id])) {
      left.insert(identity);
      continue;
    }

    const Trouble before = Trouble::of(part.verdicts);
    std::vector<Applied> here;
    mend_operators(part, here, [site](std::size_t each) { return each == site; });
    if (auto obstacle = obstacles_.extract(site)) obstacles[identity] = std::move(obstacle.mapped());
    if (here.empty()) continue;
    excerpt.put_back(part);
    draft.storage.insert(draft.storage.end(), part.storage.begin(), part.storage.end());
    done.push_back({std::move(here.front().change), draft.graph.nodes[id].origin});
    taken_out += before;
    put_in += Trouble::of(part.verdicts);
  }

  if (!done.empty()) {
    Draft mended = finish(draft, whole, {draft.setting});
    judge(mended);
    Trouble found = Trouble::of(mended.verdicts), foreseen = Trouble::of(draft.verdicts);
    found += taken_out;  // A count cannot go below 0, so it is added here and not taken from the other.
    foreseen += put_in;
    if (found.exceeds(foreseen)) return std::nullopt;
    draft = std::move(mended);
  }
  applied.insert(applied.end(), done.begin(), done.end());
  obstacles_ = std::move(obstacles);
  return left;
}

void Search::mend_all(Draft& draft, std::vector<Applied>& applied) {
  obstacles_.clear();
  doubts_shapes_ = has_stale_shapes(draft.graph);
  std::optional<std::set<std::size_t>> left;
  // A host's rewrite may look any distance from its site.
  if (draft.marks.size() > most_excerpt_nodes && options_.fix.rewrites.empty()) left = mend_in_excerpts(draft, applied);
  mend_operators(draft, applied, [&left](std::size_t identity) { return !left || left->contains(identity); });
}

void Search::mend(Draft& draft, std::vector<Applied>& applied) {
  if (firmware_ && Trouble::of(draft.verdicts).any()) judge(draft);
  mend_all(draft, applied);
  // Such a rewrite may only open the way for others, or bring a hazard to light, so it is judged by where it leads.
  for (const RewriteRule& rule : subgraph_rewrites()) {
    std::vector<Applied> further;
    std::optional<Draft> restated = restate(rule, draft, further);
    if (!restated) continue;
    auto obstacles = std::move(obstacles_);
    mend_all(*restated, further);
    if (Trouble::of(restated->verdicts) < Trouble::of(draft.verdicts)) {
      draft = std::move(*restated);
      applied.insert(applied.end(), further.begin(), further.end());
    } else {
      obstacles_ = std::move(obstacles);
    }
  }
}

}  // namespace opgate::detail::rewriting
