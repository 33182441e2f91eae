#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include <opgate/core/rule_info.hpp>
#include <opgate/report/detail/escape.hpp>

/// The text of rules and reasons. Nothing is formatted until one of these is called.
namespace opgate {

/// Such as "[1,8,8,4]", with "?" for a dimension that is not known.
inline std::string to_string(const Shape& shape) {
  std::string text;
  for (const std::int32_t size : shape.stored()) {
    text += text.empty() ? "" : ",";
    text += size == unknown_dim ? "?" : fmt::to_string(size);
  }
  return "[" + text + "]";
}

/// Such as "input 1".
inline std::string to_string(Operand operand) {
  if (operand.role == Operand::Role::intermediate) return fmt::format("intermediate {}", operand.index);
  return fmt::format("{} {}", operand.role == Operand::Role::input ? "input" : "output", operand.index);
}

/// Such as "3 segments".
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// A name from a model, or a path, made safe for a terminal: control characters are spelt out, as in "\x1b".
inline std::string printable(std::string_view text) { return detail::escape_terminal(text); }

namespace detail {

using opgate::counted;

/// "a, b or c"
inline std::string join_words(const std::vector<std::string>& words, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
    text += words[i];
  }
  return text;
}

/// Words any alternative of Limit::Value or Seen.
struct ValueFormatter {
  std::span<const std::int32_t> dims{};

  std::string operator()(std::int64_t value) const { return fmt::to_string(value); }
  std::string operator()(double value) const { return fmt::format("{:.8g}", value); }
  std::string operator()(const char* text) const { return text; }
  std::string operator()(DataType type) const { return std::string{name(type)}; }
  std::string operator()(OpType type) const { return std::string{name(type)}; }
  std::string operator()(Operand operand) const { return to_string(operand); }
  std::string operator()(Range range) const { return fmt::format("[{}, {}]", range.min, range.max); }
  std::string operator()(const TypeSet& types) const { return one_of(types); }
  std::string operator()(const OpSet& types) const { return one_of(types); }
  std::string operator()(std::span<const std::int64_t> values) const { return one_of(values); }
  std::string operator()(SeenShape shape) const {
    std::string text = to_string(Shape{dims.subspan(shape.first, shape.kept)});
    if (shape.kept < shape.rank) text.insert(text.size() - 1, shape.kept > 0 ? ",..." : "...");
    return text;
  }

  template <class Members>
  std::string one_of(const Members& members) const {
    std::vector<std::string> words;
    words.reserve(members.size());
    for (const auto member : members) words.push_back((*this)(member));
    return join_words(words, "or");
  }
};

/// The text with `fill(name)` in the place of each `{name}`. Templates were checked when compiled.
template <class Fill>
std::string substitute(std::string_view text, Fill fill) {
  std::string result;
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const std::size_t close = text.find('}', open);
    result += text.substr(0, open);
    result += fill(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  return result += text;
}

inline std::string fill_limits(std::string_view text, std::span<const Limit> limits) {
  return substitute(text, [limits](std::string_view placeholder) {
    for (const Limit& limit : limits) {
      if (limit.name == placeholder) return std::visit(ValueFormatter{}, limit.value);
    }
    return std::string{};
  });
}

}  // namespace detail

inline std::string to_string(const Limit& limit) { return std::visit(detail::ValueFormatter{}, limit.value); }

/// The constraint, with its limits filled in: "Strides must be in [1, 3]."
inline std::string doc(const RuleInfo& rule) { return detail::fill_limits(rule.doc, rule.limits); }
inline std::string why(const RuleInfo& rule) { return detail::fill_limits(rule.why, rule.limits); }
inline std::string remedy(const RuleInfo& rule) { return detail::fill_limits(rule.remedy, rule.limits); }

/// What was seen: "stride is 4x4". `name_operand` spells each Operand, so a report can add its name.
template <class NameOperand>
std::string to_string(const Reason& reason, NameOperand name_operand) {
  const detail::Evidence evidence = reason.evidence();
  std::size_t next = 0;
  const std::string text = detail::substitute(evidence.format, [&](std::string_view /*placeholder*/) -> std::string {
    const detail::Seen& seen = evidence.seen[next++];
    if (const auto* operand = seen.operand()) return name_operand(*operand);
    return seen.visit(detail::ValueFormatter{evidence.dims});
  });
  return reason.step().empty() ? text : fmt::format("{}: {}", reason.step(), text);
}

inline std::string to_string(const Reason& reason) {
  return to_string(reason, [](Operand operand) { return to_string(operand); });
}

}  // namespace opgate
