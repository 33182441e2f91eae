#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <opgate/core/reason.hpp>

#include "ethos_u/stream/stream.hpp"

/// Judges a stream by the rules, without running it.
namespace opgate::detail::stream {

/// A tensor that the runtime, and not the stream, has placed.
struct HostTensor {
  std::string name{};
  ByteRange bytes{};
};

/// What a stream finds in memory, and what it must leave there.
struct MemoryMap {
  std::array<std::int64_t, region_count> region_bytes{};  ///< 0 for a region that the stream is not given.
  std::array<bool, region_count> constant{true};          ///< Such a region is all written, and may only be read.
  std::vector<HostTensor> inputs{};                       ///< Written before it starts: its inputs and variables.
  std::vector<HostTensor> outputs{};                      ///< It must write all of each.
  /// Written before it starts and read after it ends, so it must leave them alone. Variables are not among them.
  std::vector<HostTensor> live{};
};

/// A rule that the stream breaks.
struct Finding {
  Reason reason{};           ///< With its rule. It describes the first step that breaks it.
  std::size_t step = 0;      ///< That step's index, or the number of steps for what is wrong at the STOP.
  std::size_t position = 0;  ///< Of that step's command.
  std::size_t count = 1;     ///< How many steps break the rule.
  std::string tensor{};      ///< The name of the HostTensor that is concerned, if one is.
};

/// One finding for each rule that is broken, in the order of their first steps. Throws Error past the limits.
std::vector<Finding> check(const Stream& stream, const MemoryMap& memory);

}  // namespace opgate::detail::stream
