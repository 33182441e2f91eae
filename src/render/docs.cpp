#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <vector>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/frontend/nnapi/faults.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/kernel/detail/edge.hpp>
#include <opgate/kernel/window.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/prebuilt_docs.hpp>
#include <opgate/report/catalogue_json.hpp>
#include <opgate/report/catalogue_markdown.hpp>
#include <opgate/report/catalogue_text.hpp>

#include "advice/compiled.hpp"
#include "ethos_u/stream/check.hpp"
#include "render/rewrites.hpp"

namespace opgate {
namespace {

std::vector<Target> every_target(std::string_view vela) {
  if (!vela.empty()) static_cast<void>(require_target(prebuilt_targets().front().target.name, vela));
  std::vector<Target> targets;
  for (const Prebuilt& entry : prebuilt_targets()) {
    const auto asked_for = find_target(entry.target.name, vela);
    if (vela.empty() || (asked_for && asked_for->release == entry.target.release)) targets.push_back(entry.target);
  }
  return targets;
}

std::vector<Target> targets_of(const RuleQuery& query) {
  const bool every_release = query.vela == "all";
  const std::string_view vela = every_release ? "" : query.vela;
  if (query.targets.empty() || std::ranges::count(query.targets, "all") > 0) return every_target(vela);
  std::vector<Target> targets;
  for (const std::string& name : query.targets) {
    if (name == detail::stream::rule_sheet().name) {
      targets.push_back(detail::stream::rule_sheet());
      continue;
    }
    const Target newest = require_target(name, vela);
    targets.push_back(newest);
    if (!every_release) continue;
    for (const Prebuilt& entry : prebuilt_targets()) {
      const bool named = entry.target.name == newest.name || std::ranges::count(entry.configurations, newest.name) > 0;
      if (named && entry.target.release != newest.release) targets.push_back(require_target(name, entry.vela));
    }
  }
  return targets;
}

/// Leaves the targets only their hazards, which are then kept in `storage`.
void keep_hazards(std::vector<Target>& targets, std::vector<std::vector<RuleInfo>>& storage) {
  for (Target& target : targets) {
    std::vector<RuleInfo>& hazards = storage.emplace_back(target.rules.begin(), target.rules.end());
    std::erase_if(hazards, [](const RuleInfo& rule) { return !is_hazard(rule.kind); });
    target.rules = hazards;
  }
}

OpSet ops_of(const RuleQuery& query) {
  OpSet chosen;
  for (const std::string& word : query.ops) chosen.insert(require_op_type(word));
  return query.ops.empty() ? OpSet::all() : chosen;
}

}  // namespace

OpType require_op_type(std::string_view word) {
  if (const auto type = parse_op_type(word)) return *type;
  throw Error(ErrorCode::unknown_name,
              fmt::format("unknown operator type '{}'; did you mean {}?", word, detail::nearest_op_name(word)));
}

std::string document_rules(const RuleQuery& query, DocFormat format) {
  std::vector<Target> targets = targets_of(query);
  const OpSet only = ops_of(query);
  if (!query.targets.empty() && (only & ops::all).empty()) {
    for (Target& target : targets) target = Target{target.answering(*only.begin())};
  }
  std::vector<std::vector<RuleInfo>> hazards;
  if (query.hazards) keep_hazards(targets, hazards);
  const std::vector<const RewriteRule*> rewrites = detail::reporting::rewrites_for(targets, only);
  // The rules of command streams bear on no operator of a model, so only the list of everything has them.
  const bool lists_everything = query.targets.empty() && query.ops.empty() && query.vela.empty() && !query.hazards;
  const std::array streams{detail::stream::rule_sheet()};
  if (format == DocFormat::json) {
    if (lists_everything) targets.push_back(streams[0]);
    return detail::reporting::with_rewrites_json(catalogue_json(targets, only), rewrites);
  }
  if (format == DocFormat::text)
    return catalogue_text(targets, only) + (lists_everything ? "\n" + catalogue_text(streams) : "") +
           detail::reporting::rewrites_text(rewrites);
  return query.hazards ? hazards_markdown(targets, only) : catalogue_markdown(targets, only);
}

std::string explain_rule(std::string_view id) {
  const auto rewrite = std::ranges::find(builtin_rewrites(), id, &RewriteRule::id);
  if (rewrite != builtin_rewrites().end()) return detail::reporting::rewrite_text(*rewrite);

  // Reports also cite rules that belong to no target.
  std::vector<RuleInfo> others{nnapi::rules().begin(), nnapi::rules().end()};
  others.insert(others.end(),
                {detail::ignored_rule, advice::driver_npu_rule, detail::acl::operands_rule, kernel::padding_rule});
  std::ranges::copy(detail::stream::rule_sheet().rules, std::back_inserter(others));
  for (RuleInfo& rule : others) rule.ops = OpSet::all();
  std::vector<Target> targets{Target{.ops = OpSet::all(), .rules = others}};
  if (std::ranges::count(others, id, &RuleInfo::id) == 0) targets = every_target({});

  const detail::Catalogue catalogue = detail::make_catalogue(targets);
  if (const auto* entry = catalogue.find(id))
    return detail::explain_entry(catalogue, *entry) + detail::reporting::rewrites_of_rule(entry->id);
  if (parse_op_type(id))
    throw Error(ErrorCode::unknown_name, fmt::format("{0} is an operator, not a rule; see opgate rules --op {0}", id));
  const std::string_view nearest = detail::nearest_id(catalogue, id);
  throw Error(ErrorCode::unknown_name, fmt::format("no rule is called '{}'{} (opgate rules lists them)", id,
                                                   nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest)));
}

std::string document_targets() {
  std::string text;
  for (const Prebuilt& entry : prebuilt_targets()) {
    const Target& target = entry.target;
    if (require_target(target.name).release != target.release) continue;

    std::vector<std::string> releases;
    for (const Prebuilt& other : prebuilt_targets()) {
      if (other.target.name != target.name || other.vela.empty()) continue;
      releases.push_back(fmt::format("{} ({}{} operators)", other.vela, releases.empty() ? "the default, " : "",
                                     other.target.ops.size()));
    }
    text += fmt::format("{}{}\n", text.empty() ? "" : "\n", target.name);
    text += detail::labelled_paragraph("is", target.summary);
    text += detail::labelled_paragraph(
        "also", detail::join_words({entry.configurations.begin(), entry.configurations.end()}, "or"));
    text += releases.empty() ? detail::labelled_paragraph("lists", fmt::format("{} operators", target.ops.size()))
                             : detail::labelled_paragraph("--vela", detail::join_words(releases, "or"));
  }
  return text;
}

}  // namespace opgate
