#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/entries.hpp"

/// Several reports side by side.
namespace opgate::detail::reporting {

struct Table {
  std::string title{};
  std::vector<std::vector<std::string>> rows{};  ///< The first holds the headings.
  std::vector<bool> numeric{};                   ///< For each column.
};

inline bool one_model(std::span<const Report> reports) {
  return std::ranges::all_of(reports, [&](const Report& report) { return report.model == reports[0].model; });
}

inline bool one_target(std::span<const Report> reports) {
  const std::string first = describe_target_list(reports[0]);
  return std::ranges::all_of(reports, [&first](const Report& report) { return describe_target_list(report) == first; });
}

/// The gravest of what the full report would list.
inline std::string leading_title(const Report& report) {
  if (report.outlook == Outlook::aborts || report.outlook == Outlook::miscompiles) {
    const bool aborts = report.outlook == Outlook::aborts;
    if (const Finding* hazard = finding_of(report, aborts ? CauseKind::aborts : CauseKind::miscompiles))
      return hazard->title;
    for (const ModelViolation& violation : report.verdicts.violations) {
      if ((violation.rule().kind == Kind::aborts) == aborts) return model_entry(report, violation).title;
    }
  }
  if (const Finding* obstacle = main_obstacle(report)) return obstacle->title;
  return report.warnings.empty() ? "none known" : report.warnings.front().title;
}

inline std::vector<std::string> figures(const Report& report) {
  const Cost& cost = report.cost;
  if (report.as_compiled) return {"-", "-", "-", "-", "-", leading_title(report)};
  const bool npu = is_npu(report.target());
  const std::size_t hazards =
      operators_where(report, [](const Verdict& verdict) {
        return std::ranges::any_of(verdict.violations, [](const Violation& v) { return is_hazard(v.rule().kind); });
      }).size();
  return {
      fmt::format("{} of {}", cost.npu_operators, cost.npu_operators + cost.cpu_operators),
      cost.npu_macs > 0 || cost.cpu_macs > 0 ? percent(cost.npu_macs, cost.cpu_macs) : "-",
      npu ? fmt::format("{}{}", cost.segments > 0 ? segment_bound(report) : "", cost.segments) : "-",
      npu ? describe_bytes(cost.crossing_bytes) : "-",
      knows_hazards(report.target()) || hazards > 0 ? fmt::to_string(hazards + report.verdicts.violations.size()) : "-",
      leading_title(report)};
}

/// One row for each report. What they all share goes in the title. If any will fail, that comes before its figures.
inline Table comparison(std::span<const Report> reports) {
  const bool by_target = !one_target(reports), by_model = !by_target || !one_model(reports);
  const auto failing = static_cast<std::size_t>(std::ranges::count_if(reports, will_fail));
  Table table{.title = fmt::format("What runs on {}", by_target ? "each target" : describe_target_list(reports[0]))};
  if (!by_model) table.title = fmt::format("What each target runs of {}", reports[0].model);
  if (failing > 0) table.title += fmt::format(": {} of {} will fail", failing, reports.size());
  const auto add_row = [&](const std::string& model, const std::string& target, std::string_view outlook,
                           std::vector<std::string> cells) {
    const std::size_t numbers = cells.size() - 1;
    if (failing > 0) cells.emplace(cells.begin(), outlook.empty() ? "-" : outlook);
    if (by_target) cells.insert(cells.begin(), target);
    if (by_model) cells.insert(cells.begin(), model);
    table.numeric.assign(cells.size(), false);
    std::fill_n(table.numeric.rbegin() + 1, numbers, true);
    table.rows.push_back(std::move(cells));
  };
  add_row("model", "target", "fault", {"operators", "MACs", "segments", "crossing", "hazards", "main obstacle"});
  for (const Report& report : reports) {
    add_row(report.model, describe_target_list(report), describe_outlook(report), figures(report));
  }
  return table;
}

/// For one model: how many operators of each type each target leaves.
inline Table refusals_by_type(std::span<const Report> reports) {
  Table table{.title = "Operators that each target leaves", .rows = {{"type"}}, .numeric = {false}};
  std::map<std::string_view, std::vector<std::size_t>> counts;
  for (std::size_t column = 0; column < reports.size(); ++column) {
    table.rows[0].emplace_back(reports[column].target().name);
    table.numeric.push_back(true);
    for (const auto& [type, count] : tally(reports[column], fallbacks(reports[column]))) {
      counts.try_emplace(type, reports.size()).first->second[column] = count;
    }
  }
  for (const auto& [type, row] : counts) {
    std::vector<std::string>& cells = table.rows.emplace_back(1, shortened(type));
    for (const std::size_t count : row) cells.push_back(count > 0 ? fmt::to_string(count) : "-");
  }
  return table;
}

inline Table needs_of(std::span<const Report> reports) {
  Table table{.title = "What each needs, as opgate compile plans it or as it is already compiled",
              .rows = {{"model", "target", "SRAM", "flash", "NPU time", "fits"}},
              .numeric = {false, false, true, true, true, false}};
  for (const Report& report : reports) {
    if (!report.fit) continue;
    const Fit& fit = *report.fit;
    std::vector<std::string>& row =
        table.rows.emplace_back(std::vector{report.model, std::string{report.target().name}});
    if (const auto& needs = fit.footprint) {
      row.insert(row.end(), {describe_bytes(needs->sram_bytes()), describe_bytes(needs->file_bytes),
                             needs->estimated_cycles > 0 ? duration(needs->estimated_seconds()) : "-",
                             !fit.sram_limit && !fit.flash_limit   ? "-"
                             : fit.fits_sram() && fit.fits_flash() ? "yes"
                                                                   : "no"});
    } else {
      row.insert(row.end(), {"-", "-", "-", "not known"});
    }
  }
  return table;
}

inline std::vector<Table> tables(std::span<const Report> reports) {
  if (reports.size() < 2) return {};
  std::vector<Table> all{comparison(reports)};
  if (Table needs = needs_of(reports); needs.rows.size() > 1) all.push_back(std::move(needs));
  if (!one_model(reports) || one_target(reports)) return all;
  if (Table types = refusals_by_type(reports); types.rows.size() > 1) all.push_back(std::move(types));
  return all;
}

}  // namespace opgate::detail::reporting
