#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <opgate/report/detail/escape.hpp>

#include "render/comparison.hpp"
#include "render/entries.hpp"

/// A comment for a pull request. Each line starts with markup of ours, so no name can start a block.
namespace opgate::detail::reporting {

inline void append_markdown(std::string& text, const Table& table) {
  text += fmt::format("### {}\n\n", escape_markdown(table.title));
  for (const std::vector<std::string>& row : table.rows) {
    for (const std::string& cell : row) text += fmt::format("| {} ", escape_markdown(cell));
    text += "|\n";
    if (&row != &table.rows.front()) continue;
    for (const bool numeric : table.numeric) text += numeric ? "|--:" : "|---";
    text += "|\n";
  }
  text += '\n';
}

inline void append_markdown(std::string& text, const std::vector<Line>& lines, std::string_view indent = {}) {
  for (const Line& line : lines) {
    text += fmt::format("{}- **{}**: {}\n", indent, escape_markdown(line.label), escape_markdown(line.text));
  }
}

inline void append_markdown_causes(std::string& text, const Report& report, bool verbose) {
  constexpr std::size_t most_causes = 12;
  std::vector<Entry> entries = entries_of(report);
  const std::size_t count = entries.size(), shown = verbose ? count : std::min(count, most_causes);
  for (std::size_t i = 0; i < shown; ++i) {
    Entry& entry = entries[i];
    if (!entry.subject.empty()) entry.lines.insert(entry.lines.begin(), {"operator", entry.subject});
    text += fmt::format("#### {}. {}\n\n", i + 1, escape_markdown(entry.title));
    append_markdown(text, entry.lines);
    text += '\n';
  }
  if (shown < count) text += fmt::format("`--verbose` explains {} more.\n\n", count - shown);
}

inline void append_markdown(std::string& text, const Report& report, bool verbose) {
  text += fmt::format("### {}\n\n", escape_markdown(heading(report)));
  append_markdown(text, summary(report));
  text += '\n';
  append_markdown_causes(text, report, verbose);
  if (!verbose) return;
  text += "#### Operators\n\n";
  for_each_operator(report, [&](NodeRef at) {
    const Entry entry = operator_entry(report, at);
    append_markdown(text, {{"operator", entry.subject}});
    append_markdown(text, entry.lines, "  ");
  });
  text += '\n';
}

inline std::string markdown(std::span<const Report> reports, const RenderOptions& options) {
  std::string text;
  append_markdown(text, unreadable_lines(options));
  if (!text.empty()) text += '\n';
  for (const Table& table : tables(reports)) append_markdown(text, table);
  for (const Report& report : reports) {
    if (reports.size() == 1 || options.verbose) append_markdown(text, report, options.verbose);
  }
  if (!text.empty()) text.pop_back();
  return text;
}

}  // namespace opgate::detail::reporting
