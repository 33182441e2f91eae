#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include <opgate/core/reason.hpp>

#include "ethos_u/backend/plan.hpp"

namespace opgate::detail::backend {

/// An operation that breaks a rule, and the operator that it comes from.
struct Unprecedented {
  Reason reason{};
  std::size_t subgraph = 0;
  std::size_t node = 0;
};

/// The commands of each of a plan's segments, by its position in Program::segments. Every operation waits for the one
/// before it to finish; only transfers run beside them. The plan's arena starts at `base`. Throws Unprecedented.
std::map<std::size_t, std::vector<std::byte>> commands_for(const Plan& plan, std::int64_t base, Setting& setting,
                                                           ConstantRegion& constants);

}  // namespace opgate::detail::backend
