#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/report/detail/escape.hpp>

#include "render/comparison.hpp"
#include "render/entries.hpp"
#include "render/terminal.hpp"

namespace opgate::detail::reporting {

/// Lays reports out for a terminal.
class TextWriter : Terminal {
 public:
  explicit TextWriter(const RenderOptions& options) : Terminal(options.colour), options_(options) {}

  std::string write(std::span<const Report> reports) && {
    for (const Table& table : tables(reports)) write_table(table);
    if (reports.size() == 1 || options_.verbose) {
      for (const Report& report : reports) write_report(report);
    }
    if (!options_.unreadable.empty()) leave_gap();
    write_lines(unreadable_lines(options_), 0);
    return std::move(text_);
  }

 private:
  static constexpr std::size_t most_lines = 60;

  std::size_t lines_since(std::size_t start) const {
    return static_cast<std::size_t>(std::ranges::count(std::string_view{text_}.substr(start), '\n'));
  }

  void write_title(std::size_t number, const Entry& entry) {
    const std::string mark = fmt::format("{}. ", number);
    put(mark, colour_of(entry.tone));
    put_wrapped(entry.title, mark.size(), bold);
  }

  void write_cause(std::size_t number, const Entry& entry) {
    leave_gap();
    write_title(number, entry);
    if (!entry.subject.empty()) text_ += fmt::format("   {}\n", escape_terminal(entry.subject));
    write_lines(entry.lines, 3);
  }

  /// Causes in full while they fit, keeping a line for each of the next few.
  void write_causes(const Report& report, std::size_t start) {
    constexpr std::size_t most_titles = 6;
    const std::vector<Entry> entries = entries_of(report);
    const std::size_t count = entries.size();
    std::size_t next = 0;
    for (; next < count; ++next) {
      const std::size_t before = text_.size(), later = count - next - 1;
      write_cause(next + 1, entries[next]);
      if (options_.verbose || next == 0) continue;
      if (lines_since(start) + (later > 0 ? std::min(later, most_titles) + 2 : 0) <= most_lines) continue;
      text_.resize(before);
      break;
    }
    if (next == count) return;
    leave_gap();
    const std::size_t last = std::min(count, next + most_titles);
    for (; next < last; ++next) write_title(next + 1, entries[next]);
    text_ += last < count ? fmt::format("--verbose explains these and {} more.\n", count - last)
                          : "--verbose explains these too.\n";
  }

  void write_report(const Report& report) {
    leave_gap();
    const std::size_t start = text_.size();
    put(escape_terminal(heading(report)), bold);
    text_ += '\n';
    write_lines(summary(report), 2);
    write_causes(report, start);
    if (!options_.verbose) return;
    leave_gap();
    for_each_operator(report, [&](NodeRef at) {
      const Entry entry = operator_entry(report, at);
      put(escape_terminal(entry.subject), colour_of(entry.tone));
      text_ += '\n';
      write_lines(entry.lines, 2);
    });
  }

  const RenderOptions& options_;
};

}  // namespace opgate::detail::reporting
