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

/// Empty if it is known to fit.
inline std::string describe_misfit(const Fit& fit) {
  if (!fit.footprint) return "its needs are not known: " + fit.obstacle;
  std::vector<std::string> excesses;
  const auto add = [&excesses](std::int64_t bytes, std::optional<std::int64_t> limit, const char* memory) {
    if (limit && bytes > *limit)
      excesses.push_back(fmt::format("{} bytes of {} where there are {}", bytes, memory, *limit));
  };
  add(fit.footprint->sram_bytes(), fit.sram_limit, "SRAM");
  add(fit.footprint->file_bytes, fit.flash_limit, "flash");
  return excesses.empty() ? "" : "it needs " + join_words(excesses, "and");
}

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
  if (const std::string misfit = report.fit && report.fit->gates ? describe_misfit(*report.fit) : ""; !misfit.empty())
    failed.push_back(
        {"memory", {}, fmt::format("{} on {}: --fail-on memory: {}", report.model, report.target().name, misfit)});
  return failed;
}

}  // namespace opgate::detail::reporting
