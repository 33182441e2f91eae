#pragma once

#include <cstddef>
#include <string>
#include <utility>

#include <opgate/core/reason.hpp>

namespace opgate::detail::lowering {

/// Why an operator cannot be lowered: a broken rule, or else `text`. lower() words it as a Declined.
struct Refusal {
  Reason reason{};
  std::string text{};
  /// A limit on the size of programs, which no rule foresees.
  bool too_large = false;
  std::size_t subgraph = 0;
  std::size_t node = 0;
};

[[noreturn]] inline void refuse(std::string text) { throw Refusal{.text = std::move(text)}; }

inline void require(bool holds, const char* otherwise) {
  if (!holds) refuse(otherwise);
}

inline void require_within(std::int64_t count, std::int64_t limit, const char* what) {
  if (count <= limit) return;
  throw Refusal{.text = "it needs more than " + std::to_string(limit) + " " + what + ", which is the limit",
                .too_large = true};
}

}  // namespace opgate::detail::lowering
