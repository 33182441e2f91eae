#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "advice/phrases.hpp"

namespace opgate::detail::reporting {

struct FailedGate {
  std::string_view gate{};  ///< "malformed", "refused", or one of gate_names.
  std::span<const NodeRef> operators{};
  std::string message{};  ///< For a log that does not show the report.
};

inline std::vector<FailedGate> failed_gates(const Report& report) {
  std::vector<FailedGate> failed;
  const auto add = [&](std::string_view gate, std::span<const NodeRef> operators, std::span<const std::size_t> own) {
    if (operators.empty() && own.empty()) return;
    std::vector<std::string> culprits;
    for (const std::size_t index : own) {
      const ModelViolation& violation = report.verdicts.violations[index];
      culprits.push_back(fmt::format("{} ({})", describe_owner(violation), violation.rule().id));
    }
    if (!operators.empty()) culprits.push_back(describe_members(report, operators));
    failed.push_back(
        {gate, operators,
         fmt::format("{} on {}: {}{}: {}", report.model, report.target().name,
                     gate == "malformed" || gate == "refused" ? "" : "--fail-on ", gate, join_words(culprits, "and"))});
  };
  add("malformed", report.breaches.malformed, {});
  add("refused", report.breaches.refused, {});
  add("cpu", report.breaches.on_cpu, {});
  add("hazard", report.breaches.hazards, report.breaches.model_hazards);
  add("firmware", report.breaches.firmware, {});
  return failed;
}

}  // namespace opgate::detail::reporting
