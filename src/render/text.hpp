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

namespace opgate::detail::reporting {

/// Lays reports out for a terminal.
class TextWriter {
 public:
  explicit TextWriter(const RenderOptions& options) : options_(options) {}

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
  static constexpr std::size_t width = 116;
  static constexpr std::size_t most_lines = 60;
  static constexpr std::string_view bold = "1";

  static std::string_view colour_of(Tone tone) {
    switch (tone) {
      case Tone::good: return "32";
      case Tone::warning: return "33";
      case Tone::bad: return "31";
      default: return "";
    }
  }

  /// In characters, which for most scripts is in columns.
  static std::size_t length(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80U; }));
  }

  std::size_t lines_since(std::size_t start) const {
    return static_cast<std::size_t>(std::ranges::count(std::string_view{text_}.substr(start), '\n'));
  }

  void put(std::string_view safe, std::string_view code) {
    if (options_.colour && !code.empty()) {
      text_ += fmt::format("\x1b[{}m{}\x1b[0m", code, safe);
    } else {
      text_ += safe;
    }
  }

  void leave_gap() {
    if (!text_.empty()) text_ += '\n';
  }

  /// Finishes the line, which has got to `column`, and goes on under that column where it is too long.
  void put_wrapped(std::string_view raw, std::size_t column, std::string_view code = {}) {
    const std::string safe = escape_terminal(raw);
    const std::size_t room = width - std::min(column, width / 2);
    std::string_view rest = safe;
    while (rest.size() > room) {
      std::size_t cut = rest.rfind(' ', room);
      if (cut == std::string_view::npos) cut = rest.find(' ');
      if (cut == std::string_view::npos) break;
      put(rest.substr(0, cut), code);
      text_.append("\n").append(column, ' ');
      rest.remove_prefix(cut + 1);
    }
    put(rest, code);
    text_ += '\n';
  }

  void write_lines(const std::vector<Line>& lines, std::size_t indent) {
    std::size_t label_width = 0;
    for (const Line& line : lines) label_width = std::max(label_width, line.label.size());
    for (const Line& line : lines) {
      text_.append(indent, ' ');
      put(escape_terminal(line.label), colour_of(line.tone));
      text_.append(label_width + 2 - line.label.size(), ' ');
      put_wrapped(line.text, indent + label_width + 2);
    }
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
    const std::size_t count = report.findings.size();
    std::size_t next = 0;
    for (; next < count; ++next) {
      const std::size_t before = text_.size(), later = count - next - 1;
      write_cause(next + 1, cause_entry(report, report.findings[next]));
      if (options_.verbose || next == 0) continue;
      if (lines_since(start) + (later > 0 ? std::min(later, most_titles) + 2 : 0) <= most_lines) continue;
      text_.resize(before);
      break;
    }
    if (next == count) return;
    leave_gap();
    const std::size_t last = std::min(count, next + most_titles);
    for (; next < last; ++next) write_title(next + 1, cause_entry(report, report.findings[next]));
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

  void write_table(Table table) {
    std::vector<std::size_t> widths(table.numeric.size());
    for (std::vector<std::string>& row : table.rows) {
      for (std::size_t i = 0; i < row.size(); ++i)
        widths[i] = std::max(widths[i], length(row[i] = escape_terminal(row[i])));
    }
    leave_gap();
    put(escape_terminal(table.title), bold);
    text_ += '\n';
    for (const std::vector<std::string>& row : table.rows) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        const std::size_t spare = widths[i] - length(row[i]);
        text_.append(2 + (table.numeric[i] ? spare : 0), ' ').append(row[i]);
        if (!table.numeric[i] && i + 1 < row.size()) text_.append(spare, ' ');
      }
      text_ += '\n';
    }
  }

  const RenderOptions& options_;
  std::string text_;
};

}  // namespace opgate::detail::reporting
