#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <vector>

#include <opgate/bind/target.hpp>
#include <opgate/rules/python_core/miscompiles.hpp>
#include <opgate/rules/python_core/windows.hpp>

#include "registry/families.hpp"

namespace opgate::detail {
namespace {

using rules::python_core::NoZeroPointToForce;
using rules::python_core::SymmetricWeights;

/// A release's table with one rule exchanged. Making it at run time spares the library a second table for each release.
struct ForcedTable {
  explicit ForcedTable(const Target& release) {
    OpSet ops;
    for (const RuleInfo& rule : release.rules) {
      if (rule.id == SymmetricWeights::id) {
        ops = rule.ops;
      } else {
        rules.push_back(rule);
      }
    }
    rules.push_back(Erased<NoZeroPointToForce{}>::bound_to(ops));  // Its stage is the last.
    slices = slice_by_operator(rules);
    order.resize(slices.back().last);
    auto next = slices;
    for (const RuleInfo& rule : rules) {
      for (const OpType type : rule.ops) order[next[static_cast<std::size_t>(type)].first++] = &rule;
    }
  }

  std::vector<RuleInfo> rules;
  std::vector<const RuleInfo*> order;
  std::array<RuleSlice, op_type_capacity> slices{};
};

}  // namespace

Target forcing_symmetric_weights(const Target& release) {
  if (std::ranges::count(release.rules, SymmetricWeights::id, &RuleInfo::id) == 0) return release;

  static std::mutex guard;
  static std::map<Version, ForcedTable> tables;
  const std::scoped_lock lock{guard};
  const ForcedTable& table = tables.try_emplace(release.version(), release).first->second;
  Target forced = release;
  forced.rules = table.rules;
  forced.index = {table.order, table.slices};
  return forced;
}

}  // namespace opgate::detail
