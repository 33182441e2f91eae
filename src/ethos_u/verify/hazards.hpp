#pragma once

#include <vector>

#include <opgate/compiler/verify.hpp>

namespace opgate::detail::verifying {

/// What `opgate check` says will be miscompiled, by any release of Vela that may have written the file.
std::vector<Verification::Hazard> foreseen_hazards(const Graph& source, const CompiledModel& compiled);

}  // namespace opgate::detail::verifying
