#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include <opgate/frontend/detail/limits.hpp>
#include <opgate/graph/error.hpp>

namespace opgate::detail {

inline constexpr std::size_t longest_excerpt = 60;

/// A user's text as it can stand in a message: short, in quotes, on one line and valid UTF-8.
inline std::string excerpt(std::string_view text) {
  const nlohmann::json cut =
      std::string{text.substr(0, longest_excerpt)} + (text.size() > longest_excerpt ? "..." : "");
  return cut.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// What people often write in JSON that it does not have, if that is what the parser met at `fault`; otherwise empty.
inline std::string_view usual_slip(std::string_view text, std::size_t fault) {
  if (fault >= text.size()) return {};
  const std::string_view rest = text.substr(fault);
  const std::size_t previous = text.substr(0, fault).find_last_not_of(" \t\r\n");
  const bool after_comma = previous != std::string_view::npos && text[previous] == ',';
  if (after_comma && (rest[0] == '}' || rest[0] == ']')) return "take out the comma before this bracket";
  if (rest.starts_with("NaN") || rest.starts_with("Infinity")) return "JSON has no NaN or Infinity";
  if (rest.starts_with("//") || rest.starts_with("/*") || rest[0] == '#') return "JSON has no comments";
  if (rest[0] == '\'' || rest.starts_with("\xe2\x80\x9c")) return "text goes in straight double quotes";
  if (rest.starts_with("True") || rest.starts_with("False") || rest.starts_with("None"))
    return "JSON spells these true, false and null";
  return {};
}

/// The most entries that the lists under `key` may have between them, in a document whose root has the key `mark`.
struct ListLimit {
  std::string_view mark;
  std::string_view key;
  std::uint64_t entries;
};

inline constexpr auto model_lists = std::to_array<ListLimit>({
    {"operator", "inputs", input_limits::described_operands},
    {"operator", "outputs", input_limits::described_operands},
    {"operator", "intermediates", input_limits::described_operands},
    {"operations", "operations", input_limits::operators},
    {"operands", "operands", input_limits::tensors},
    {"operands", "inputs", input_limits::operands},
    {"operands", "outputs", input_limits::operands},
});

/// A pass over JSON text that stores no value, and throws for what a plain parse would let through: deep nesting,
/// lists that would fill the memory, and a key given twice, of which it would keep the last.
/// (The parser's callback could do this, but takes quadratic time over a list of objects.)
class JsonPrecheck final : public nlohmann::json::json_sax_t {
 public:
  JsonPrecheck(std::string_view text, std::span<const ListLimit> limits) : text_(text) {
    for (const ListLimit& limit : limits) tallies_.push_back({limit});
  }

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool start_object(std::size_t /*size*/) override { return open({}); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override { return open(levels_.empty() ? "" : levels_.back().last_key); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    const auto [kept, is_new] = levels_.back().keys.insert(name);
    if (!is_new) throw Error(ErrorCode::damaged, "the key " + excerpt(name) + " appears twice in one object");
    levels_.back().last_key = *kept;
    for (Tally& tally : tallies_) {
      if (levels_.size() > 1 || tally.limit.mark != name) continue;
      tally.applies = true;
      tally.enforce();
    }
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library's text starts with its error number, and may end with raw input of any length.
    constexpr std::size_t longest = 200;
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    std::string message{cause.substr(0, cause.find("; last read")).substr(0, longest)};
    if (const std::string_view slip = usual_slip(text_, bytes_read - 1); !slip.empty()) {
      message = message.substr(0, message.find(": ")).append(": ").append(slip);
    }
    throw Error(ErrorCode::damaged, "this is not valid JSON: " + message);
  }

 private:
  /// The mark may come after the lists, so they are counted before the limit is known to apply.
  struct Tally {
    ListLimit limit;
    std::uint64_t entries = 0;
    bool applies = false;

    void enforce() const {
      if (applies) require_at_most(entries, limit.entries, limit.key);
    }
  };

  /// An object or a list that is open.
  struct Level {
    std::string_view list_name{};
    std::set<std::string> keys{};
    std::string_view last_key{};
  };

  bool count() {
    if (levels_.empty() || levels_.back().list_name.empty()) return true;
    for (Tally& tally : tallies_) {
      if (tally.limit.key != levels_.back().list_name) continue;
      ++tally.entries;
      tally.enforce();
    }
    return true;
  }

  bool open(std::string_view list_name) {
    count();
    levels_.push_back({list_name});
    require_at_most(levels_.size(), input_limits::json_depth, "levels of nesting in the JSON");
    return true;
  }

  bool close() {
    levels_.pop_back();
    return true;
  }

  std::string_view text_;
  std::vector<Tally> tallies_;
  std::deque<Level> levels_;  ///< A level's views point into the keys of others, which must not move.
};

}  // namespace opgate::detail
