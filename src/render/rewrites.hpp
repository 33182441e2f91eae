#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <opgate/report/catalogue_text.hpp>
#include <opgate/rewrite/rule.hpp>

#include "render/json_writer.hpp"

/// The built-in rewrites, as `opgate rules` and `explain` show them.
namespace opgate::detail::reporting {

inline std::vector<std::string> rule_ids_of(const RewriteRule& rewrite) {
  std::vector<std::string> ids;
  for (std::string_view rest = rewrite.rules; !rest.empty();) {
    rest.remove_prefix(std::min(ids.emplace_back(rest.substr(0, rest.find(' '))).size() + 1, rest.size()));
  }
  return ids;
}

/// Those for these operators that are meant for a rule of these targets, or for none in particular.
inline std::vector<const RewriteRule*> rewrites_for(std::span<const Target> targets, const OpSet& only) {
  std::vector<const RewriteRule*> found;
  const auto takes_tflite = [](const Target& each) { return !(each.ops & (ops::all - OpSet{OpType::custom})).empty(); };
  if (std::ranges::none_of(targets, takes_tflite)) return found;
  for (const RewriteRule& rewrite : builtin_rewrites()) {
    const auto is_listed = [&](const std::string& id) {
      return std::ranges::any_of(
          targets, [&id](const Target& each) { return std::ranges::count(each.rules, id, &RuleInfo::id) > 0; });
    };
    const bool has_operator = rewrite.ops.empty() ? only == OpSet::all() : !(rewrite.ops & only).empty();
    if (has_operator && (rewrite.rules.empty() || std::ranges::any_of(rule_ids_of(rewrite), is_listed)))
      found.push_back(&rewrite);
  }
  return found;
}

inline std::string rewrite_text(const RewriteRule& rewrite) {
  std::string types = rewrite.ops.empty() ? "the whole model" : "any operator";
  if (!rewrite.ops.empty() && rewrite.ops != ops::all) types = join_words(op_names(rewrite.ops), "and");
  return fmt::format("{} (a rewrite of opgate fix; {}{})\n", rewrite.id,
                     rewrite.fidelity == Fidelity::exact ? "exact" : "within one step",
                     rewrite.changes_ports ? "; needs --change-ports" : "") +
         labelled_paragraph("does", rewrite.doc) + labelled_paragraph("for", types) +
         labelled_paragraph("answers", join_words(rule_ids_of(rewrite), "and"));
}

inline std::string rewrites_text(std::span<const RewriteRule* const> rewrites) {
  std::string text;
  for (const RewriteRule* rewrite : rewrites) text += "\n" + rewrite_text(*rewrite);
  return text;
}

inline std::string rewrites_of_rule(std::string_view id) {
  std::vector<std::string> names;
  for (const RewriteRule& rewrite : builtin_rewrites()) {
    if (std::ranges::count(rule_ids_of(rewrite), id) > 0) names.emplace_back(rewrite.id);
  }
  return names.empty() ? "" : labelled_paragraph("or", fmt::format("opgate fix tries {}.", join_words(names, "and")));
}

/// Adds the member "rewrites" to a JSON object.
inline std::string with_rewrites_json(std::string object, std::span<const RewriteRule* const> rewrites) {
  JsonWriter json;
  json.key("rewrites").array_of(rewrites, [&json](const RewriteRule* rewrite) {
    json.object([&] {
      json.key("id").value(rewrite->id);
      json.key("description").value(rewrite->doc);
      json.key("fidelity").value(name(rewrite->fidelity));
      json.key("changes_ports").value(rewrite->changes_ports);
      json.key("operators").array_of(op_names(rewrite->ops));
      json.key("rules").array_of(rule_ids_of(*rewrite));
    });
  });
  return object.insert(object.rfind('}'), "," + std::move(json).finish());
}

}  // namespace opgate::detail::reporting
