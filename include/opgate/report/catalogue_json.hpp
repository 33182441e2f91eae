#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <opgate/report/detail/catalogue.hpp>

namespace opgate {

namespace detail {

inline OpSet covered_anywhere(const Catalogue::Variant& variant) {
  OpSet covered;
  for (const OpSet& set : variant.ops) covered = covered | set;
  return covered;
}

/// A limit as data: a number, {"min", "max"}, or a list.
struct LimitAsJson {
  using Json = nlohmann::ordered_json;

  Json operator()(Range range) const { return {{"min", range.min}, {"max", range.max}}; }
  Json operator()(const OpSet& set) const { return op_names(set); }
  Json operator()(std::span<const std::int64_t> values) const { return std::vector(values.begin(), values.end()); }
  Json operator()(const TypeSet& set) const {
    Json names = Json::array();
    for (const DataType type : set) names.push_back(name(type));
    return names;
  }
  template <class Scalar>
  Json operator()(Scalar value) const {
    return value;
  }
};

inline nlohmann::ordered_json variant_json(const Catalogue& catalogue, const Catalogue::Variant& variant) {
  using Json = nlohmann::ordered_json;
  Json limits = Json::object();
  for (const Limit& limit : variant.rule->limits)
    limits[std::string{limit.name}] = std::visit(LimitAsJson{}, limit.value);
  Json targets = Json::array();
  for (std::size_t index = 0; index < variant.ops.size(); ++index) {
    if (variant.ops[index].empty()) continue;
    const Target& target = catalogue.targets[index];
    targets.push_back(
        {{"target", target.name}, {"release", target.release}, {"operators", op_names(variant.ops[index])}});
  }
  return {{"kind", name(variant.rule->kind)},
          {"constraint", variant.constraint},
          {"remedy", remedy(*variant.rule)},
          {"limits", limits},
          {"targets", targets}};
}

/// The entry's constraint or, if its limits vary, each of them with where it holds.
inline std::string overall_constraint(const Catalogue& catalogue, const Catalogue::Entry& entry) {
  const std::string& first = entry.variants.front().constraint;
  if (std::ranges::count(entry.variants, first, &Catalogue::Variant::constraint) == std::ssize(entry.variants))
    return first;
  std::string text;
  for (const Catalogue::Variant& variant : entry.variants) {
    for (const Scope& scope : scopes_of(catalogue, variant)) {
      text += fmt::format("{}For {} on {}: {}", text.empty() ? "" : " ", scope.operators,
                          describe_targets(catalogue.targets, scope.targets), variant.constraint);
    }
  }
  return text;
}

}  // namespace detail

/// `{"format": 1, "rules": [...]}`, with one element for each id. See docs/rules.md.
inline std::string catalogue_json(std::span<const Target> targets, const OpSet& only = OpSet::all()) {
  const detail::Catalogue catalogue = detail::make_catalogue(targets, only);
  using Json = nlohmann::ordered_json;
  Json rules = Json::array();
  for (const auto& entry : catalogue.entries) {
    OpSet covered;
    Json variants = Json::array();
    for (const auto& variant : entry.variants) {
      covered = covered | detail::covered_anywhere(variant);
      variants.push_back(detail::variant_json(catalogue, variant));
    }
    const RuleInfo& first = *entry.variants.front().rule;
    rules.push_back({{"id", entry.id},
                     {"kind", name(first.kind)},
                     {"constraint", detail::overall_constraint(catalogue, entry)},
                     {"why", why(first)},
                     {"remedy", remedy(first)},
                     {"operators", detail::op_names(covered)},
                     {"variants", variants}});
  }
  return Json{{"format", 1}, {"rules", rules}}.dump() + "\n";
}

}  // namespace opgate
