#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

#include "support/boundary.hpp"
#include "support/checks.hpp"

namespace opgate::test::catalogue_test {

/// A rule with other limits is another thing to test.
std::string identity(const RuleInfo& rule) { return std::string{rule.id} + ": " + doc(rule); }

std::string violations(const Target& target, const Operator& op) {
  std::string text;
  for_each_violation(target, op.view(), [&text](const Reason& reason) {
    text += fmt::format("[{}: {}] ", reason.rule().id, to_string(reason));
  });
  return text;
}

/// The rules with this id that the operator breaks. A composed rule is broken if one of its stages is.
std::vector<const RuleInfo*> broken_rules(const Target& target, const Operator& op, std::string_view id) {
  const auto view = op.view();
  std::vector<const RuleInfo*> found;
  for_each_violation(target, view, [&](const Reason& reason) {
    if (reason.rule().id == id) found.push_back(&reason.rule());
    if (reason.step().empty()) return;
    for (const RuleInfo* rule : target.rules_for(op.type)) {
      if (rule->id == id && !rule->holds(view)) found.push_back(rule);
    }
  });
  return found;
}

std::vector<const RuleInfo*> broken_rules(const Target& target, const Graph& graph, std::string_view id) {
  std::vector<const RuleInfo*> found;
  const auto keep = [&](const auto& violations) {
    for (const auto& violation : violations) {
      if (violation.rule().id == id) found.push_back(&violation.rule());
    }
  };
  const ModelVerdicts model = check_model(graph, target);
  keep(model.violations);
  for (const std::vector<Verdict>& verdicts : model.subgraphs) {
    for (const Verdict& verdict : verdicts) keep(verdict.violations);
  }
  return found;
}

TEST_CASE("each boundary between models passes at its limit and fails just past it") {
  for (const ModelBoundary& boundary : Boundaries::models()) {
    INFO(boundary.where << ": " << boundary.rule << " on " << boundary.target.name << " " << boundary.target.release);
    CHECK(broken_rules(boundary.target, boundary.at_limit, boundary.rule).empty());
    CHECK_FALSE(broken_rules(boundary.target, boundary.past_limit, boundary.rule).empty());
  }
}

TEST_CASE("each boundary passes at its limit and fails just past it") {
  for (const Boundary& boundary : Boundaries::all()) {
    INFO(boundary.where << ": " << boundary.rule << " on " << boundary.target.name << " " << boundary.target.release);
    INFO("at the limit: " << violations(boundary.target, boundary.at_limit));
    INFO("past it: " << violations(boundary.target, boundary.past_limit));
    CHECK(broken_rules(boundary.target, boundary.at_limit, boundary.rule).empty());
    CHECK_FALSE(broken_rules(boundary.target, boundary.past_limit, boundary.rule).empty());

    // A malformed operator could pass a rule by never reaching it.
    for_each_violation(boundary.target, boundary.at_limit.view(),
                       [](const Reason& reason) { CHECK(reason.rule().kind != Kind::malformed); });
  }
}

TEST_CASE("every rule of every target is reached by a boundary") {
  std::set<std::string> reached;
  const auto reach = [&reached](const auto& boundary) {
    for (const RuleInfo* rule : broken_rules(boundary.target, boundary.past_limit, boundary.rule)) {
      reached.insert(identity(*rule));
    }
  };
  std::ranges::for_each(Boundaries::all(), reach);
  std::ranges::for_each(Boundaries::models(), reach);
  std::string missing;
  for (const Prebuilt& entry : prebuilt_targets()) {
    for (const RuleInfo& rule : entry.target.rules) {
      if (reached.insert(identity(rule)).second)
        missing += fmt::format("{} {} {}\n", entry.target.name, entry.vela, identity(rule));
    }
  }
  INFO(missing);
  CHECK(missing.empty());
}

TEST_CASE("an id belongs to one rule, whose wording is whole") {
  std::map<std::string_view, std::string_view> doc_of_id;
  for (const Prebuilt& entry : prebuilt_targets()) {
    for (const RuleInfo& rule : entry.target.rules) {
      INFO(rule.id);
      CHECK(doc_of_id.try_emplace(rule.id, rule.doc).first->second == rule.doc);
      CHECK(std::ranges::count(rule.id, '.') == 1);
      CHECK(rule.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string_view::npos);
      for (const std::string_view sentence : {rule.doc, rule.why, rule.remedy}) CHECK(sentence.ends_with('.'));
    }
  }
}

TEST_CASE("no operator meets the same rule twice") {
  for (const Prebuilt& entry : prebuilt_targets()) {
    std::string repeats;
    for (const OpType type : ops::all) {
      std::set<std::pair<std::string, Kind>> seen;
      for (const RuleInfo* rule : entry.target.rules_for(type)) {
        if (!seen.emplace(identity(*rule), rule->kind).second) repeats += fmt::format("{} {}\n", name(type), rule->id);
      }
    }
    INFO(entry.target.name << " " << entry.vela << "\n" << repeats);
    CHECK(repeats.empty());
  }
}

}  // namespace opgate::test::catalogue_test
