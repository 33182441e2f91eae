#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ethos_u/stream/stream.hpp"
#include "ethos_u/timing/memory_system.hpp"

namespace opgate::detail::timing {

struct StepTime {
  /// By how much the step puts off the end of all that came before it. Work that overlaps earlier work is free.
  std::int64_t cycles = 0;
  /// What sets its pace: "MACs", "output unit", "latency", or the name of a memory. Empty for a wait.
  std::string_view limit{};
};

/// One entry for each step, which add up to the time of the whole stream. Operations follow one another, and
/// transfers run beside them as far as the stream's waits and the memory ports allow.
std::vector<StepTime> time_steps(const stream::Stream& stream, const MemorySystem& system);

}  // namespace opgate::detail::timing
