#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/report/detail/catalogue.hpp>

namespace opgate {

namespace detail {

/// A rule's wording as the text of a table cell.
inline std::string catalogue_cell(std::string_view text) {
  std::string cell;
  for (const char c : text) {
    if (c == '|' || c == '*' || c == '<' || c == '\\') cell += '\\';
    cell += c;
  }
  return cell;
}

inline std::string rule_cells(const Catalogue::Variant& variant) {
  return fmt::format("| `{}` | {} | {} |", variant.rule->id, name(variant.rule->kind),
                     catalogue_cell(variant.constraint));
}

/// The catalogue's operators that some target runs, in alphabetical order.
inline std::vector<OpType> documented_ops(const Catalogue& catalogue) {
  OpSet listed;
  for (const Target& target : catalogue.targets) listed = listed | target.ops;
  std::vector<OpType> types;
  // Those that were asked for by name get their row even so.
  for (const OpType type : catalogue.ops == OpSet::all() ? listed : catalogue.ops) types.push_back(type);
  std::ranges::sort(types, {}, [](OpType type) { return name(type); });
  return types;
}

/// A column for each target, whose cells name the releases that list the operator, unless all do.
inline std::string summary_table(const Catalogue& catalogue) {
  const std::vector<std::string_view> families = families_of(catalogue.targets);
  std::string header = "| Operator |";
  std::string line = "|---|";
  for (const std::string_view family : families) {
    const bool alone = std::ranges::count(catalogue.targets, family, &Target::name) == 1;
    const Target& first = *std::ranges::find(catalogue.targets, family, &Target::name);
    header += fmt::format(" {} |", catalogue_cell(alone ? target_label(first) : std::string{family}));
    line += ":-:|";
  }
  std::string table = header + "\n" + line + "\n";
  for (const OpType type : documented_ops(catalogue)) {
    std::vector<std::size_t> listing;
    for (std::size_t index = 0; index < catalogue.targets.size(); ++index) {
      if (catalogue.targets[index].ops.contains(type)) listing.push_back(index);
    }
    table += fmt::format("| [{}](#{}) |", name(type), lower_case(name(type)));
    for (const std::string_view family : families) {
      const std::string releases = describe_releases(catalogue.targets, family, listing);
      const auto rules = std::ranges::find(catalogue.targets, family, &Target::name)->limits_for(type);
      if (!releases.empty()) {
        table += fmt::format(" {} |", releases == "all" ? "yes" : catalogue_cell(releases));
      } else {
        table += !rules.empty() && rules.front()->id == "op.not-modelled" ? " not modelled |" : " |";
      }
    }
    table += "\n";
  }
  return table;
}

/// The operators that a variant covers, and on which targets if not on all.
inline std::string scope_cell(const Catalogue& catalogue, const Catalogue::Variant& variant) {
  std::string cell;
  for (const Scope& scope : scopes_of(catalogue, variant)) {
    if (!cell.empty()) cell += "<br>";
    if (scope.targets.size() < catalogue.targets.size()) {
      cell += fmt::format("*{}:* ", catalogue_cell(describe_targets(catalogue.targets, scope.targets)));
    }
    cell += scope.operators;
  }
  return cell;
}

inline std::string generic_table(const Catalogue& catalogue) {
  std::string rows;
  for (const Catalogue::Entry& entry : catalogue.entries) {
    for (Catalogue::Variant variant : entry.variants) {
      for (std::size_t index = 0; index < variant.ops.size(); ++index) {
        const Target& target = catalogue.targets[index];
        const bool unlisted = variant.ops[index] == OpSet::all() - target.ops;
        if (!unlisted && !is_generic(variant.ops[index], target)) variant.ops[index] = {};
      }
      if (const std::string scope = scope_cell(catalogue, variant); !scope.empty()) {
        rows += fmt::format("{} {} |\n", rule_cells(variant), scope);
      }
    }
  }
  return rows.empty() ? "" : "| Rule | Kind | Constraint | Applies to |\n|---|---|---|---|\n" + rows;
}

inline std::string operator_table(const Catalogue& catalogue, OpType type) {
  const bool several = catalogue.targets.size() > 1;
  std::string rows;
  for (const Catalogue::Entry& entry : catalogue.entries) {
    for (const Catalogue::Variant& variant : entry.variants) {
      std::vector<std::size_t> users;
      for (std::size_t index = 0; index < variant.ops.size(); ++index) {
        const Target& target = catalogue.targets[index];
        const OpSet& covered = variant.ops[index];
        if (covered.contains(type) && !is_generic(covered, target) && covered != OpSet::all() - target.ops) {
          users.push_back(index);
        }
      }
      if (users.empty()) continue;
      rows += rule_cells(variant);
      rows += several ? fmt::format(" {} |\n", catalogue_cell(describe_targets(catalogue.targets, users))) : "\n";
    }
  }
  if (rows.empty()) return "Only the generic rules apply.\n";
  return (several ? "| Rule | Kind | Constraint | On |\n|---|---|---|---|\n"
                  : "| Rule | Kind | Constraint |\n|---|---|---|\n") +
         rows;
}

/// Nothing, if no rule is of that kind and strikes in those stages.
inline std::string hazard_section(const Catalogue& catalogue, std::string_view heading, Kind kind, Stage first,
                                  Stage last) {
  std::string rows;
  for (const Catalogue::Entry& entry : catalogue.entries) {
    for (const Catalogue::Variant& variant : entry.variants) {
      const RuleInfo& rule = *variant.rule;
      if (rule.kind != kind || rule.stage < first || rule.stage > last) continue;
      rows += fmt::format("| `{}` | {} | {} | {} |\n", rule.id, catalogue_cell(variant.constraint),
                          catalogue_cell(why(rule)), scope_cell(catalogue, variant));
    }
  }
  return rows.empty() ? ""
                      : fmt::format("\n## {}\n\n| Rule | What must hold | Why | Applies to |\n|---|---|---|---|\n{}",
                                    heading, rows);
}

}  // namespace detail

/// A manual page: operators against targets, the generic rules, then each operator's own.
inline std::string catalogue_markdown(std::span<const Target> targets, const OpSet& only = OpSet::all()) {
  const detail::Catalogue catalogue = detail::make_catalogue(targets, only);
  const std::vector<std::string_view> families = detail::families_of(targets);
  std::string page = fmt::format(
      "# Supported operators{}\n\n"
      "This page is generated from the rules. `opgate explain ID` says why a rule exists and what to change.\n\n"
      "A target runs an operator that it lists if the operator keeps every `malformed` and `unsupported` rule. The\n"
      "kinds `aborts` and `miscompiles` warn of what the named compiler release does, and leave the placement as it "
      "is.\n\n"
      "## Summary\n\n{}",
      families.size() == 1 ? " on " + detail::catalogue_cell(families.front()) : "", detail::summary_table(catalogue));
  if (const std::string generic = detail::generic_table(catalogue); !generic.empty()) {
    page += "\n## Generic rules\n\n" + generic;
  }
  page += "\n## Operators\n";
  for (const OpType type : detail::documented_ops(catalogue)) {
    page += fmt::format("\n### {}\n\n{}", name(type), detail::operator_table(catalogue, type));
  }
  return page;
}

/// A manual page of the rules whose kind is `aborts` or `miscompiles`, by what goes wrong.
inline std::string hazards_markdown(std::span<const Target> targets, const OpSet& only = OpSet::all()) {
  const detail::Catalogue catalogue = detail::make_catalogue(targets, only);
  return "# Hazards\n\n"
         "This page is generated from the rules. `opgate explain ID` says what to change.\n\n"
         "A hazard is something in a model that makes the target's compiler stop, or emit a wrong program. It does "
         "not\n"
         "change where the operator is placed. `opgate check --fail-on hazard` turns one into exit status 1.\n" +
         detail::hazard_section(catalogue, "The compiler stops, wherever the operator is placed", Kind::aborts,
                                Stage::structure, Stage::preparing) +
         detail::hazard_section(catalogue, "The compiler accepts the operator, then stops", Kind::aborts, Stage::limits,
                                Stage::lowering) +
         detail::hazard_section(catalogue, "The compiler emits a wrong program", Kind::miscompiles, Stage::structure,
                                Stage::lowering);
}

}  // namespace opgate
