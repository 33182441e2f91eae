#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <type_traits>

#include <opgate/core/detail/evidence.hpp>

namespace opgate {

struct RuleInfo;

namespace detail {

// Not constexpr, so that the compiler's error shows its name.
inline void the_reason_needs_one_placeholder_for_each_value() {}

/// A literal with one `{}` for each of Count values.
template <std::size_t Count>
struct ReasonFormat {
  const char* text;

  consteval ReasonFormat(const char* literal) : text(literal) {
    std::size_t placeholders = 0;
    for (const char* c = literal; *c != '\0'; ++c) {
      if (*c == '{' && c[1] == '}') ++placeholders;
      if (*c == '{' && c[1] != '}') the_reason_needs_one_placeholder_for_each_value();
    }
    if (placeholders != Count) the_reason_needs_one_placeholder_for_each_value();
  }
};

}  // namespace detail

/// Why an operator broke a rule. It outlives the operator; report/wording.hpp turns it into text.
class Reason {
 public:
  /// No reason: the operator passed.
  constexpr Reason() {}  // Not defaulted, or `Reason{}` would zero the evidence first.
  constexpr explicit Reason(const detail::Evidence& evidence) : storage_(evidence), failed_(true) {}
  constexpr Reason(const char* format, std::initializer_list<detail::Observed> values)
      : storage_(format, values), failed_(true) {}

  /// The rule that was broken. Only for a reason that a check gave with a failure.
  constexpr const RuleInfo& rule() const { return *rule_; }
  constexpr bool has_rule() const { return has_rule_; }

  /// For a composed operator, the step that failed; otherwise empty.
  constexpr std::string_view step() const { return step_; }

  constexpr bool empty() const { return !failed_; }
  constexpr detail::Evidence evidence() const { return failed_ ? storage_.evidence : detail::Evidence{}; }

  /// Keeps the first rule that it is given, which in a composed operator is the step's own.
  constexpr void attribute_to(const RuleInfo& rule) {
    if (!has_rule_) rule_ = &rule;
    has_rule_ = true;
  }

  /// `step` must be static text.
  constexpr void set_step(const char* step) { step_ = step; }

  // The former names of step() and set_step(). They have nothing to do with a rule's Stage.
  constexpr std::string_view stage() const { return step(); }
  constexpr void set_stage(const char* step) { set_step(step); }

 private:
  // A union, so that a pass writes none of the evidence.
  union Storage {
    // Given a constant to store, g++ would zero the whole union, which takes longer than most rules do.
    constexpr Storage() {
      if (std::is_constant_evaluated()) nothing = 0;
    }
    constexpr explicit Storage(const detail::Evidence& seen) : evidence(seen) {}
    constexpr Storage(const char* format, std::initializer_list<detail::Observed> values) : evidence(format, values) {}
    char nothing;
    detail::Evidence evidence;
  };

  Storage storage_;
  const RuleInfo* rule_ = nullptr;
  const char* step_ = "";
  bool failed_ = false;
  bool has_rule_ = false;  // With UBSan, g++ cannot compare a pointer with null in a constant expression.
};

static_assert(std::is_trivially_copyable_v<Reason>);

/// `auto [valid, reason] = check(target, op);`
struct [[nodiscard]] Result {
  bool valid = true;
  Reason reason{};

  constexpr explicit operator bool() const { return valid; }
};

constexpr Result pass() {
  Result result;  // Not `{}`, which zeroes it all.
  return result;
}

namespace detail {

[[gnu::noinline, gnu::pure]] constexpr Reason reason_from(const char* format, std::initializer_list<Observed> values) {
  return {format, values};
}

}  // namespace detail

/// A failure that keeps what was seen and formats nothing. Each value is a number, a string literal,
/// a DataType, an OpType, an Operand, a Shape or Dims.
template <class... Seen>
constexpr Result fail(detail::ReasonFormat<sizeof...(Seen)> format, Seen... seen) {
  static_assert(sizeof...(Seen) <= detail::Evidence::capacity, "a reason holds at most six values");
  return {false, detail::reason_from(format.text, {seen...})};
}

}  // namespace opgate
