#pragma once

#include <algorithm>
#include <cctype>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include <opgate/frontend/detail/json_precheck.hpp>
#include <opgate/frontend/detail/limits.hpp>
#include <opgate/graph/error.hpp>

/// What every JSON reader needs:
///
///     const nlohmann::json document = parse_json(text);
///     const JsonField root{document};
///     root.require_format(1);
///     root.allow_keys({"format", "inputs"});
///     for (const JsonField& input : root["inputs"].items()) use(input["shape"].integers<std::int32_t>(1, 65536));
///
/// A fault throws an Error such as "inputs[0].shape[2]: expected a whole number from 1 to 65536, found -1".
namespace opgate::detail {

/// Parses UTF-8 text, with or without a byte order mark, within the limits on size, nesting and lists.
inline nlohmann::json parse_json(std::string_view text, std::span<const ListLimit> limits = model_lists) {
  if (text.empty()) throw Error(ErrorCode::damaged, "this is not valid JSON: it is empty");
  require_at_most(text.size(), input_limits::json_bytes, "bytes of JSON");
  // The parser would take it for the end of the text, and pass over what follows.
  if (const std::size_t null = text.find('\0'); null != std::string_view::npos) {
    const auto line = std::ranges::count(text.substr(0, null), '\n') + 1;
    throw Error(ErrorCode::damaged, "this is not valid JSON: line " + std::to_string(line) + " has a null character" +
                                        (null == 1 ? "; if it is UTF-16 text, save it as UTF-8" : ""));
  }
  JsonPrecheck precheck{text, limits};
  nlohmann::json::sax_parse(text.begin(), text.end(), &precheck);
  return nlohmann::json::parse(text.begin(), text.end());
}

/// A value in a document that outlives it, with the path that leads there.
class JsonField {
 public:
  explicit JsonField(const nlohmann::json& value, std::string path = {}) : value_(&value), path_(std::move(path)) {}
  explicit JsonField(nlohmann::json&&, std::string = {}) = delete;

  const nlohmann::json& json() const { return *value_; }
  const std::string& path() const { return path_; }
  bool is_null() const { return value_->is_null(); }

  [[noreturn]] void fail(const std::string& problem, ErrorCode code = ErrorCode::damaged) const {
    throw Error(code, path_.empty() ? problem : path_ + ": " + problem);
  }
  [[noreturn]] void expected(const std::string& what) const { fail("expected " + what + ", found " + found()); }

  /// A member that must be there.
  JsonField operator[](std::string_view key) const {
    if (auto member = find(key)) return *std::move(member);
    fail("the key " + excerpt(key) + " is missing");
  }

  /// A member that may be left out. One that is null is there.
  std::optional<JsonField> find(std::string_view key) const {
    const auto member = object().find(std::string{key});
    return member == value_->end() ? std::nullopt : std::optional{child(*member, key)};
  }

  /// A member that may be left out, or be null, as serialisers write a field that was not set.
  std::optional<JsonField> given(std::string_view key) const {
    std::optional<JsonField> member = find(key);
    return member && !member->is_null() ? member : std::nullopt;
  }

  std::vector<std::pair<std::string_view, JsonField>> members() const {
    std::vector<std::pair<std::string_view, JsonField>> all;
    for (auto member = object().begin(); member != value_->end(); ++member) {
      all.emplace_back(member.key(), child(*member, member.key()));
    }
    return all;
  }

  /// Refuses any other key, so that a misspelt one cannot pass for one that was left out.
  void allow_keys(std::initializer_list<std::string_view> keys) const {
    for (auto member = object().begin(); member != value_->end(); ++member) {
      if (std::ranges::find(keys, member.key()) != keys.end()) continue;
      std::string known;
      for (const std::string_view key : keys) known.append(known.empty() ? "" : ", ").append(key);
      fail("unknown key " + excerpt(member.key()) + "; the keys here are " + known);
    }
  }

  /// Check this first: a later format may have other keys.
  void require_format(std::int64_t version) const {
    const JsonField format = (*this)["format"];
    if (const auto given = format.integer<std::int64_t>(); given != version) {
      format.fail("this opgate reads format " + std::to_string(version) + ", not " + std::to_string(given),
                  ErrorCode::unknown_format);
    }
  }

  /// The length of a list.
  std::size_t size(std::size_t at_most = unlimited) const {
    if (!value_->is_array()) expected("a list");
    if (value_->size() > at_most)
      fail("more than " + std::to_string(at_most) + " entries, which is the limit", ErrorCode::over_limit);
    return value_->size();
  }

  JsonField item(std::size_t index) const {
    if (index >= size()) fail("expected at least " + std::to_string(index + 1) + " entries");
    return JsonField{(*value_)[index], path_ + "[" + std::to_string(index) + "]"};
  }

  std::vector<JsonField> items(std::size_t at_most = unlimited) const {
    std::vector<JsonField> all;
    all.reserve(size(at_most));
    for (std::size_t index = 0; index < value_->size(); ++index) all.push_back(item(index));
    return all;
  }

  bool boolean() const {
    if (!value_->is_boolean()) expected("true or false");
    return value_->get<bool>();
  }

  std::string_view text() const {
    if (!value_->is_string()) expected("text in quotes");
    return value_->get_ref<const std::string&>();
  }

  double number() const {
    if (!value_->is_number()) expected("a number");
    return value_->get<double>();
  }

  float float32() const {
    if (std::abs(number()) > std::numeric_limits<float>::max()) expected("a number that fits in float32");
    return static_cast<float>(number());
  }

  /// 3.0 and 3e0 are whole numbers too.
  template <std::integral T = std::int64_t>
  T integer(T min = std::numeric_limits<T>::min(), T max = std::numeric_limits<T>::max()) const {
    if (const std::optional<T> whole = whole_number(*value_, min, max)) return *whole;
    const bool any_int64 =
        std::cmp_equal(min, std::numeric_limits<std::int64_t>::min()) && max == std::numeric_limits<T>::max();
    if (any_int64) expected("a whole number that fits in 64 bits");
    expected("a whole number from " + std::to_string(min) + " to " + std::to_string(max));
  }

  template <std::integral T = std::int64_t>
  std::vector<T> integers(T min = std::numeric_limits<T>::min(), T max = std::numeric_limits<T>::max()) const {
    std::vector<T> all(size());
    for (std::size_t index = 0; index < all.size(); ++index) {
      const std::optional<T> whole = whole_number((*value_)[index], min, max);
      all[index] = whole ? *whole : item(index).integer(min, max);  // Only a fault pays for its path.
    }
    return all;
  }

 private:
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  template <class T>
  static std::optional<T> whole_number(const nlohmann::json& value, T min, T max) {
    const auto within = [min, max](auto whole) -> std::optional<T> {
      if (std::cmp_less(whole, min) || std::cmp_greater(whole, max)) return std::nullopt;
      return static_cast<T>(whole);
    };
    if (value.is_number_unsigned()) return within(value.get<std::uint64_t>());
    if (value.is_number_integer()) return within(value.get<std::int64_t>());
    if (!value.is_number_float()) return std::nullopt;
    constexpr double largest_exact = 0x1p53;
    const auto real = value.get<double>();
    if (real != std::trunc(real) || std::abs(real) > largest_exact) return std::nullopt;
    return within(static_cast<std::int64_t>(real));
  }

  const nlohmann::json& object() const {
    if (!value_->is_object()) expected("an object");
    return *value_;
  }

  JsonField child(const nlohmann::json& value, std::string_view key) const {
    const auto in_word = [](char c) { return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0; };
    const bool plain = key.size() <= longest_excerpt && std::ranges::all_of(key, in_word);
    return JsonField{value, (path_.empty() ? "" : path_ + ".") + (plain ? std::string{key} : excerpt(key))};
  }

  std::string found() const {
    if (value_->is_object()) return "an object";
    if (value_->is_array()) return "a list";
    return value_->is_string() ? excerpt(value_->get_ref<const std::string&>()) : value_->dump();
  }

  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace opgate::detail
