#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/report/detail/catalogue.hpp>

namespace opgate {

namespace detail {

/// One paragraph, with `label` in a margin and the text folded beside it.
inline std::string labelled_paragraph(std::string_view label, std::string_view text) {
  constexpr std::size_t margin = 10;
  constexpr std::size_t width = 100 - margin;
  std::string folded;
  for (; !text.empty(); label = "") {
    const std::size_t stop = text.size() <= width ? text.size() : std::min(text.rfind(' ', width), text.size());
    folded += fmt::format("  {:<{}}{}\n", label, margin - 2, text.substr(0, stop));
    text.remove_prefix(std::min(stop + 1, text.size()));
  }
  return folded;
}

inline std::string scope_paragraphs(const Catalogue& catalogue, const Catalogue::Variant& variant) {
  std::string text;
  for (const Scope& scope : scopes_of(catalogue, variant)) {
    const std::string targets = describe_targets(catalogue.targets, scope.targets);
    const std::string where =
        catalogue.targets.size() == 1 ? "" : ", on " + (targets == "all" ? "every target" : targets);
    text += labelled_paragraph("for", scope.operators + where);
  }
  return text;
}

constexpr std::string_view consequence(Kind kind) {
  switch (kind) {
    case Kind::malformed: return "the operator is invalid on any target";
    case Kind::unsupported: return "the target does not run the operator";
    case Kind::aborts: return "the compiler or library stops or crashes";
    default: return "the compiler accepts the operator and emits a wrong program";
  }
}

/// One rule in full: its limits on each target and release, why it exists and what to do.
inline std::string explain_entry(const Catalogue& catalogue, const Catalogue::Entry& entry) {
  std::string text = fmt::format("{}\n", entry.id);
  std::vector<std::string> advice;
  for (const Catalogue::Variant& variant : entry.variants) {
    const RuleInfo& rule = *variant.rule;
    text += "\n" + labelled_paragraph("rule", variant.constraint) + scope_paragraphs(catalogue, variant);
    text += labelled_paragraph("or else", fmt::format("{}: {}", name(rule.kind), consequence(rule.kind)));
    advice.push_back(labelled_paragraph("why", why(rule)) + labelled_paragraph("fix", remedy(rule)));
    // Advice that quotes a limit belongs with that limit; the rest is said once, at the end.
    if (rule.why.find('{') != std::string_view::npos || rule.remedy.find('{') != std::string_view::npos) {
      text += advice.back();
      advice.pop_back();
    }
  }
  return advice.empty() ? text : text + "\n" + advice.front();
}

}  // namespace detail

/// Every rule, with its constraint and what it applies to.
inline std::string catalogue_text(std::span<const Target> targets, const OpSet& only = OpSet::all()) {
  const detail::Catalogue catalogue = detail::make_catalogue(targets, only);
  std::vector<std::string> labels;
  for (const std::string_view family : detail::families_of(targets)) {
    const auto releases = std::ranges::count(targets, family, &Target::name);
    labels.push_back(releases == 1 ? detail::target_label(*std::ranges::find(targets, family, &Target::name))
                                   : fmt::format("{} ({} releases)", family, releases));
  }
  std::string text = fmt::format("{} rules of {}\n", catalogue.entries.size(), detail::join_words(labels, "and"));
  for (const auto& entry : catalogue.entries) {
    for (const auto& variant : entry.variants) {
      text += fmt::format("\n{} ({})\n", entry.id, name(variant.rule->kind));
      text += detail::labelled_paragraph("rule", variant.constraint) + detail::scope_paragraphs(catalogue, variant);
    }
  }
  return text;
}

}  // namespace opgate
