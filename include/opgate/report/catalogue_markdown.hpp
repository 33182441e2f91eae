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

inline std::string summary_table(const Catalogue& catalogue) {
  std::string header = "| Operator |";
  std::string line = "|---|";
  for (const Target& target : catalogue.targets) {
    header += fmt::format(" {} |", catalogue_cell(detail::target_label(target)));
    line += ":-:|";
  }
  std::string table = header + "\n" + line + "\n";
  for (const OpType type : documented_ops(catalogue)) {
    table += fmt::format("| [{}](#{}) |", name(type), lower_case(name(type)));
    for (const Target& target : catalogue.targets) table += target.ops.contains(type) ? " yes |" : " |";
    table += "\n";
  }
  return table;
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
      for (const Scope& scope : scopes_of(catalogue, variant)) {
        rows += fmt::format("{} {} | {} |\n", rule_cells(variant), describe_targets(catalogue.targets, scope.targets),
                            scope.operators);
      }
    }
  }
  return rows.empty() ? "" : "| Rule | Kind | Constraint | Targets | Applies to |\n|---|---|---|---|---|\n" + rows;
}

inline std::string operator_table(const Catalogue& catalogue, OpType type) {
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
      if (!users.empty())
        rows += fmt::format("{} {} |\n", rule_cells(variant), describe_targets(catalogue.targets, users));
    }
  }
  return rows.empty() ? "Only the generic rules apply.\n"
                      : "| Rule | Kind | Constraint | Targets |\n|---|---|---|---|\n" + rows;
}

}  // namespace detail

/// A manual page: operators against targets, the generic rules, then each operator's own.
inline std::string catalogue_markdown(std::span<const Target> targets, const OpSet& only = OpSet::all()) {
  const detail::Catalogue catalogue = detail::make_catalogue(targets, only);
  std::string page =
      "# Supported operators\n\n"
      "Generated from the rules by `opgate rules --format markdown`. `opgate explain ID` gives a rule's reason and "
      "remedy.\n\n"
      "A target runs an operator that it lists if the operator keeps every `malformed` and `unsupported` rule. The "
      "kinds\n"
      "`aborts` and `miscompiles` warn of what the named compiler release does, and leave the placement as it is.\n\n"
      "## Summary\n\n" +
      detail::summary_table(catalogue);
  if (const std::string generic = detail::generic_table(catalogue); !generic.empty()) {
    page += "\n## Generic rules\n\n" + generic;
  }
  page += "\n## Operators\n";
  for (const OpType type : detail::documented_ops(catalogue)) {
    page += fmt::format("\n### {}\n\n{}", name(type), detail::operator_table(catalogue, type));
  }
  return page;
}

}  // namespace opgate
