#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/report/detail/escape.hpp>

#include "render/comparison.hpp"
#include "render/summary.hpp"

namespace opgate::detail::reporting {

/// Headings, labelled lines and tables for a terminal. It escapes all that it is given.
class Terminal {
 public:
  explicit Terminal(bool colour = false) : colour_(colour) {}

  std::string finish() && { return std::move(text_); }

  void write_heading(std::string_view raw) {
    leave_gap();
    put(escape_terminal(raw), bold);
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

  void write_table(Table table) {
    std::vector<std::size_t> widths(table.numeric.size());
    for (std::vector<std::string>& row : table.rows) {
      for (std::size_t i = 0; i < row.size(); ++i)
        widths[i] = std::max(widths[i], length(row[i] = escape_terminal(row[i])));
    }
    write_heading(table.title);
    for (const std::vector<std::string>& row : table.rows) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        const std::size_t spare = widths[i] - length(row[i]);
        text_.append(2 + (table.numeric[i] ? spare : 0), ' ').append(row[i]);
        if (!table.numeric[i] && i + 1 < row.size()) text_.append(spare, ' ');
      }
      text_ += '\n';
    }
  }

 protected:
  static constexpr std::string_view bold = "1";

  static std::string_view colour_of(Tone tone) {
    switch (tone) {
      case Tone::good: return "32";
      case Tone::warning: return "33";
      case Tone::bad: return "31";
      default: return "";
    }
  }

  void put(std::string_view safe, std::string_view code) {
    if (colour_ && !code.empty()) {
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

  std::string text_;

 private:
  static constexpr std::size_t width = 116;

  /// In characters, which for most scripts is in columns.
  static std::size_t length(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80U; }));
  }

  bool colour_;
};

}  // namespace opgate::detail::reporting
