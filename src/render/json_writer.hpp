#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace opgate::detail::reporting {

/// Writes JSON as it goes, since a tree of a large model's report would take many times its text.
class JsonWriter {
 public:
  std::string finish() && { return std::move(text_); }

  void value(std::nullptr_t) { token("null"); }
  void value(const char* text) { value(std::string_view{text}); }
  void value(const std::string& text) { value(std::string_view{text}); }

  /// Bytes that are not UTF-8 become U+FFFD.
  void value(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
      token("\"");
      text_.append(text) += '"';
    } else {
      token(nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
    }
  }

  template <std::integral Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      token(number ? "true" : "false");
    } else {
      token(fmt::format_int{number}.c_str());
    }
  }

  /// It must be finite.
  void value(double number) { token(fmt::to_string(number)); }

  template <class T>
  void value(const std::optional<T>& maybe) {
    maybe ? value(*maybe) : value(nullptr);
  }

  JsonWriter& key(std::string_view name) {
    value(name);
    text_ += ':';
    return *this;
  }

  /// `members()` writes the keys and values.
  template <class Members>
  void object(Members members) {
    token("{");
    members();
    text_ += '}';
  }

  template <class Elements>
  void array(Elements elements) {
    token("[");
    elements();
    text_ += ']';
  }

  /// An array of whatever `write(element)` writes for each element.
  template <class Range, class Write>
  void array_of(const Range& range, Write write) {
    array([&] {
      for (const auto& element : range) write(element);
    });
  }

  template <class Range>
  void array_of(const Range& range) {
    array_of(range, [this](const auto& element) { this->value(element); });
  }

  /// Starts the next value on a line of its own, so that grep and diff are of use.
  void break_line() { line_break_ = true; }

 private:
  void token(std::string_view text) {
    if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') text_ += ',';
    if (std::exchange(line_break_, false)) text_ += '\n';
    text_ += text;
  }

  std::string text_;
  bool line_break_ = false;
};

}  // namespace opgate::detail::reporting
