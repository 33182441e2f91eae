#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

/// The documentation of the prebuilt targets, as `opgate rules`, `explain` and `targets` print it.
/// These are in the library opgate::prebuilt. Each throws Error for a name that it does not know.
namespace opgate {

enum class DocFormat : std::uint8_t { text, markdown, json };

struct RuleQuery {
  /// With none, or "all", every target; and then, unless `vela` names one, every release.
  std::span<const std::string> targets{};
  /// "all" stands for every release.
  std::string_view vela{};
  /// With none, every operator type.
  std::span<const std::string> ops{};
  bool hazards = false;  ///< Only the rules whose kind is `aborts` or `miscompiles`.
};

std::string document_rules(const RuleQuery& query, DocFormat format);
std::string explain_rule(std::string_view id);
std::string document_targets();

/// What changes for a user who goes from the query's release of Vela to the release `against`.
std::string document_changes(const RuleQuery& query, std::string_view against, DocFormat format);

}  // namespace opgate
