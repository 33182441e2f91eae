#pragma once

#include <array>

#include <opgate/targets/hardware.hpp>

#include "ethos_u/stream/stream.hpp"
#include "ethos_u/timing/memory_system.hpp"

namespace opgate::detail::timing {

/// The cycles for which one operation keeps each part of the NPU busy. The parts work on successive blocks at
/// once, so the busiest sets the pace.
struct OperationCost {
  double macs = 0;
  double output = 0;  ///< The unit that scales and clamps results, and does all elementwise arithmetic.
  std::array<double, MemorySystem::port_count> ports{};
  /// For its first block to reach the busiest part and its last to leave, unless a neighbour's work hides that.
  double fill_and_drain = 0;
};

OperationCost cost_of(const stream::Operation& operation, const Hardware& chip, const MemorySystem& system);

}  // namespace opgate::detail::timing
