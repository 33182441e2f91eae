#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <opgate/graph/error.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/prebuilt_docs.hpp>
#include <opgate/report/catalogue_text.hpp>

namespace opgate {
namespace {

/// A rule, with the operators that it holds for under only one of two releases.
struct RuleChange {
  const RuleInfo* rule;
  OpSet ops;
};

struct Section {
  std::string_view key, title;
  std::vector<RuleChange> rules{};
};

struct Changes {
  Changes(const Target& one, const Target& other, const OpSet& only)
      : from(one), to(other), gained((to.ops - from.ops) & only), lost((from.ops - to.ops) & only) {
    const std::array targets{from, to};
    for (const auto& entry : detail::make_catalogue(targets, only).entries) {
      for (const auto& variant : entry.variants) {
        const bool hazard = is_hazard(variant.rule->kind);
        // The limits of an operator that is gained or lost are part of that change.
        const OpSet compared = hazard ? OpSet::all() : from.ops & to.ops;
        add(sections[hazard ? 2 : 0], variant.rule, (variant.ops[0] - variant.ops[1]) & compared);
        add(sections[hazard ? 3 : 1], variant.rule, (variant.ops[1] - variant.ops[0]) & compared);
      }
    }
  }

  static void add(Section& section, const RuleInfo* rule, const OpSet& ops) {
    if (!ops.empty()) section.rules.push_back({rule, ops});
  }

  void keep_only_hazards() {
    gained = lost = {};
    sections[0].rules.clear();
    sections[1].rules.clear();
  }

  bool empty() const {
    return gained.empty() && lost.empty() &&
           std::ranges::all_of(sections, [](const Section& s) { return s.rules.empty(); });
  }

  Target from, to;
  OpSet gained, lost;
  std::array<Section, 4> sections{{{"limits_lifted", "Limits that no longer hold"},
                                   {"limits_added", "New limits"},
                                   {"hazards_mended", "Hazards that are gone"},
                                   {"hazards_added", "New hazards"}}};
};

/// Those that the query names, or else every NPU that both releases compile for.
std::vector<std::string> npus_of(const RuleQuery& query, std::string_view against) {
  if (!query.targets.empty() && std::ranges::count(query.targets, "all") == 0)
    return {query.targets.begin(), query.targets.end()};
  std::vector<std::string> names{"ethos-u55"};  // Which also speaks for the Ethos-U65.
  if (find_target("ethos-u85", query.vela) && find_target("ethos-u85", against)) names.emplace_back("ethos-u85");
  return names;
}

std::string listed(const OpSet& ops) { return detail::join_words(detail::op_names(ops), "and"); }

std::string as_text(const Changes& changes, bool markdown) {
  const std::string_view heading = markdown ? "### " : "";
  std::string text = fmt::format("{}{}, from {} to {}\n", markdown ? "## " : "", changes.from.name,
                                 changes.from.release, changes.to.release);
  if (changes.empty()) return text + "\nNothing that opgate models changes.\n";
  for (const auto& [title, ops] :
       {std::pair{"Operators gained", changes.gained}, std::pair{"Operators lost", changes.lost}}) {
    if (ops.empty()) continue;
    text += fmt::format("\n{}{}\n\n{}", heading, title,
                        markdown ? listed(ops) + "\n" : detail::labelled_paragraph("", listed(ops)));
  }
  for (const Section& section : changes.sections) {
    if (!section.rules.empty()) text += fmt::format("\n{}{}\n\n", heading, section.title);
    for (const auto& [rule, ops] : section.rules) {
      const std::string scope = detail::describe_scope(ops, {.ops = changes.from.ops & changes.to.ops});
      text += markdown ? fmt::format("- `{}` ({}), for {}: {}\n", rule->id, name(rule->kind), scope, doc(*rule))
                       : fmt::format("  {} ({})\n{}{}", rule->id, name(rule->kind),
                                     detail::labelled_paragraph("  rule", doc(*rule)),
                                     detail::labelled_paragraph("  for", scope));
    }
  }
  return text;
}

nlohmann::ordered_json as_json(const Changes& changes) {
  nlohmann::ordered_json json{{"target", changes.from.name},
                              {"from", changes.from.release},
                              {"to", changes.to.release},
                              {"operators_gained", detail::op_names(changes.gained)},
                              {"operators_lost", detail::op_names(changes.lost)}};
  for (const Section& section : changes.sections) {
    auto& rules = json[std::string{section.key}] = nlohmann::ordered_json::array();
    for (const auto& [rule, ops] : section.rules) {
      rules.push_back({{"id", rule->id},
                       {"kind", name(rule->kind)},
                       {"constraint", doc(*rule)},
                       {"operators", detail::op_names(ops)}});
    }
  }
  return json;
}

}  // namespace

std::string document_changes(const RuleQuery& query, std::string_view against, DocFormat format) {
  OpSet only = query.ops.empty() ? OpSet::all() : OpSet{};
  for (const std::string& word : query.ops) only.insert(require_op_type(word));

  std::string text;
  auto json = nlohmann::ordered_json::array();
  for (const std::string& name : npus_of(query, against)) {
    Changes changes{require_target(name, query.vela), require_target(name, against), only};
    if (query.hazards) changes.keep_only_hazards();
    if (changes.from.release.empty()) {
      throw Error(ErrorCode::invalid,
                  fmt::format("{} does not depend on Vela, so it has no releases to compare", name));
    }
    if (format == DocFormat::json) {
      json.push_back(as_json(changes));
    } else {
      text += (text.empty() ? "" : "\n") + as_text(changes, format == DocFormat::markdown);
    }
  }
  return format == DocFormat::json ? nlohmann::ordered_json{{"format", 1}, {"changes", json}}.dump() + "\n" : text;
}

}  // namespace opgate
