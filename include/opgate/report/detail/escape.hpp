#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include <fmt/format.h>

/// Text from a model stays text, wherever it is written.
namespace opgate::detail {

/// Control characters, invisible ones and bytes that are not UTF-8 are spelt out, as in "\x1b".
inline std::string escape_terminal(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string{text};
  const std::string literal = fmt::format("{:?}", text);
  std::string safe;
  for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
    // Outside a literal, a quote and a backslash can stand for themselves.
    if (literal[i] == '\\' && (literal[i + 1] == '"' || literal[i + 1] == '\\')) ++i;
    safe += literal[i];
  }
  return safe;
}

/// For the content of an element or a quoted attribute.
inline std::string escape_html(std::string_view text) {
  std::string safe;
  for (const char c : escape_terminal(text)) {
    switch (c) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      case '\'': safe += "&#39;"; break;
      default: safe += c;
    }
  }
  return safe;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_alphanumeric(char c) { return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Whether the character at `i` could start markup or a link in the middle of a line.
constexpr bool is_markdown(std::string_view text, std::size_t i) {
  const std::string_view before = text.substr(0, i), after = text.substr(i + 1);
  switch (text[i]) {
    case '_': return before.empty() || after.empty() || !is_alphanumeric(before.back()) || !is_alphanumeric(after[0]);
    case ':': return !after.empty() && after[0] != ' ' && after[0] != ',';
    case '.': return before.ends_with("www");
    default: return std::string_view{"\\`*[]|~$#!"}.find(text[i]) != std::string_view::npos;
  }
}

/// For the middle of a line or a table's cell. In a comment on a pull request, "#12" links to no
/// issue and "@name" notifies nobody.
inline std::string escape_markdown(std::string_view raw) {
  const std::string text = escape_terminal(raw);
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '#' && is_digit(text[i + 1])) {
      const std::size_t end = std::min(text.find_first_not_of("0123456789:", i + 1), text.size());
      safe += fmt::format("`{}`", text.substr(i, end - i));
      i = end - 1;
    } else if (c == '&' || c == '<') {
      safe += c == '&' ? "&amp;" : "&lt;";
    } else if (c == '@') {
      safe += "@&#8288;";
    } else {
      if (is_markdown(text, i)) safe += '\\';
      safe += c;
    }
  }
  return safe;
}

}  // namespace opgate::detail
