#pragma once

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/view/op_set.hpp>

/// What someone meant by a name that they mistyped.
namespace opgate::detail {

inline std::string lower_case(std::string_view word) {
  std::string lower{word};
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return lower;
}

/// Without letter case or punctuation, so that Conv2D and CONV_2D are alike.
inline std::string bare_spelling(std::string_view word) {
  constexpr std::size_t longest_worth_comparing = 100;
  std::string bare = lower_case(word.substr(0, longest_worth_comparing));
  std::erase_if(bare, [](unsigned char c) { return std::ispunct(c) != 0; });
  return bare;
}

/// How many letters of one's bare spelling must be added, dropped or changed to give the other's.
inline std::size_t edit_distance(std::string_view one, std::string_view other) {
  const std::string a = bare_spelling(one), b = bare_spelling(other);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

/// In alphabetical order.
inline std::vector<std::string> op_names(const OpSet& set) {
  std::vector<std::string> names;
  names.reserve(set.size());
  for (const OpType type : set) names.emplace_back(name(type));
  std::ranges::sort(names);
  return names;
}

inline std::string nearest_op_name(std::string_view word) {
  return std::ranges::min(op_names(OpSet::all()), {}, [word](const auto& known) { return edit_distance(known, word); });
}

}  // namespace opgate::detail
