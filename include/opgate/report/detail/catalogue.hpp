#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <opgate/core/target.hpp>
#include <opgate/report/detail/nearest_name.hpp>
#include <opgate/report/wording.hpp>

namespace opgate::detail {

/// The rules of some targets, gathered by id for documentation. It needs no model.
struct Catalogue {
  /// One rule with one set of limits and one consequence.
  struct Variant {
    const RuleInfo* rule = nullptr;
    std::string constraint{};
    std::vector<OpSet> ops{};  ///< For each of the catalogue's targets; empty where it does not apply.
  };

  struct Entry {
    std::string_view id{};
    std::vector<Variant> variants{};
  };

  std::vector<Target> targets{};
  OpSet ops{};                   ///< The operators that it covers.
  std::vector<Entry> entries{};  ///< In order of first appearance.

  const Entry* find(std::string_view id) const {
    const auto found = std::ranges::find(entries, id, &Entry::id);
    return found == entries.end() ? nullptr : &*found;
  }
};

inline Catalogue make_catalogue(std::span<const Target> targets, const OpSet& only = OpSet::all()) {
  Catalogue catalogue{{targets.begin(), targets.end()}, only};
  for (std::size_t index = 0; index < targets.size(); ++index) {
    for (const RuleInfo& rule : targets[index].rules) {
      if ((rule.ops & only).empty()) continue;
      auto entry = std::ranges::find(catalogue.entries, rule.id, &Catalogue::Entry::id);
      if (entry == catalogue.entries.end()) entry = catalogue.entries.insert(entry, Catalogue::Entry{rule.id});

      const std::string constraint = doc(rule);
      auto variant = std::ranges::find_if(entry->variants, [&](const Catalogue::Variant& known) {
        return known.rule->kind == rule.kind && known.constraint == constraint;
      });
      if (variant == entry->variants.end()) {
        variant = entry->variants.insert(variant, {&rule, constraint, std::vector<OpSet>(targets.size())});
      }
      variant->ops[index] = variant->ops[index] | (rule.ops & only);
    }
  }
  return catalogue;
}

/// Such as "ethos-u55 (Vela 5.1)".
inline std::string target_label(const Target& target) {
  return target.release.empty() ? std::string{target.name} : fmt::format("{} ({})", target.name, target.release);
}

/// A rule is generic on a target if it covers most of what the target runs.
inline bool is_generic(const OpSet& covered, const Target& target) {
  return (covered & target.ops).size() * 2 > target.ops.size();
}

/// "CONV_2D and MAX_POOL_2D", or "every operator but PAD".
inline std::string describe_scope(const OpSet& covered, const Target& target) {
  if (covered == OpSet::all() - target.ops) return "every operator that the target does not list";
  if (!is_generic(covered, target)) return join_words(op_names(covered), "and");
  const OpSet exempt = target.ops - covered;
  return exempt.empty() ? "every operator" : "every operator but " + join_words(op_names(exempt), "and");
}

/// The targets' names, each once. The releases of one target share its name.
inline std::vector<std::string_view> families_of(std::span<const Target> targets) {
  std::vector<std::string_view> families;
  for (const Target& target : targets) {
    if (std::ranges::count(families, target.name) == 0) families.push_back(target.name);
  }
  return families;
}

/// "Vela 3.9 to 3.12 and 5.2", for the chosen releases of a family whose newest comes first; "all" for all of them.
inline std::string describe_releases(std::span<const Target> targets, std::string_view family,
                                     const std::vector<std::size_t>& chosen) {
  std::vector<std::vector<std::string_view>> runs(1);
  for (std::size_t index = targets.size(); index-- > 0;) {
    if (targets[index].name != family) continue;
    if (std::ranges::count(chosen, index) > 0) {
      runs.back().push_back(targets[index].release);
    } else {
      runs.emplace_back();
    }
  }
  if (runs.size() == 1) return "all";

  std::vector<std::string> words;
  std::string_view product;  // Such as "Vela ", which is said once.
  const auto shorten = [&product](std::string_view release) {
    if (!product.empty() && release.starts_with(product)) return release.substr(product.size());
    product = release.substr(0, release.rfind(' ') + 1);
    return release;
  };
  for (const std::vector<std::string_view>& run : runs) {
    if (run.size() > 2) {
      words.emplace_back(shorten(run.front()));
      words.back() += fmt::format(" to {}", shorten(run.back()));
    } else {
      for (const std::string_view release : run) words.emplace_back(shorten(release));
    }
  }
  return join_words(words, "and");
}

/// "ethos-u55 (Vela 5.1 and 5.2) and acl-neon", for the chosen ones among the targets.
inline std::string describe_targets(std::span<const Target> targets, const std::vector<std::size_t>& chosen) {
  if (chosen.size() == targets.size() && targets.size() > 1) return "all";
  const std::vector<std::string_view> families = families_of(targets);
  std::vector<std::string> labels;
  for (const std::string_view family : families) {
    const std::string releases = describe_releases(targets, family, chosen);
    if (releases == "all") {
      labels.emplace_back(family);
    } else if (!releases.empty()) {
      labels.push_back(families.size() == 1 ? releases : fmt::format("{} ({})", family, releases));
    }
  }
  return join_words(labels, "and");
}

/// The targets on which a variant covers the same operators.
struct Scope {
  std::string operators{};
  std::vector<std::size_t> targets{};
};

inline std::vector<Scope> scopes_of(const Catalogue& catalogue, const Catalogue::Variant& variant) {
  std::vector<Scope> scopes;
  for (std::size_t index = 0; index < catalogue.targets.size(); ++index) {
    if (variant.ops[index].empty()) continue;
    const std::string operators = describe_scope(variant.ops[index], catalogue.targets[index]);
    auto scope = std::ranges::find(scopes, operators, &Scope::operators);
    if (scope == scopes.end()) scope = scopes.insert(scope, Scope{operators});
    scope->targets.push_back(index);
  }
  return scopes;
}

/// The catalogue's id that is nearest to a misspelt or partial one; empty if none is near.
inline std::string_view nearest_id(const Catalogue& catalogue, std::string_view given) {
  const std::string id = bare_spelling(given);
  const auto distance = [&id](const Catalogue::Entry& entry) {
    const std::size_t edits = edit_distance(entry.id, id);
    const bool part = bare_spelling(entry.id).find(id) != std::string::npos;
    return std::tuple{!part && edits * 2 > id.size(), !part, edits};
  };
  const auto nearest = std::ranges::min_element(catalogue.entries, {}, distance);
  return nearest == catalogue.entries.end() || std::get<0>(distance(*nearest)) ? std::string_view{} : nearest->id;
}

}  // namespace opgate::detail
