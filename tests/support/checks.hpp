#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/core/check.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/operator.hpp>

#include "support/catch.hpp"

namespace opgate::test {

using Ids = std::vector<std::string>;

/// The ids of the rules that the operator breaks, in order.
inline Ids broken(const Target& target, const Operator& op) {
  Ids ids;
  for_each_violation(target, op.view(), [&ids](const Reason& reason) { ids.emplace_back(reason.rule().id); });
  return ids;
}

inline bool breaks(const Target& target, const Operator& op, std::string_view id) {
  const Ids ids = broken(target, op);
  return std::ranges::find(ids, id) != ids.end();
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The message of the Error that `action` throws, or "" if it throws none.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

/// The corpus folder, for a test tagged [.corpus]. ctest runs those apart, and shows them as skipped if there is none.
inline std::string corpus() {
  constexpr int skipped = 77;
  const char* folder = std::getenv("OPGATE_CORPUS");
  if (folder != nullptr && *folder != '\0') return folder;
  std::fputs("skipped: OPGATE_CORPUS does not name the corpus\n", stderr);
  std::_Exit(skipped);
}

}  // namespace opgate::test
