#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace opgate {

/// What a model needs once opgate has compiled it. docs/compile.md explains each member under its name in the JSON.
struct Footprint {
  /// The most that the arena holds while one operator of the source runs.
  struct Moment {
    std::size_t subgraph = 0;
    std::size_t index = 0;
    std::string type{};
    std::int64_t bytes = 0;
  };

  struct Occupant {
    std::string name{};  ///< A tensor's, or that of the operator whose work it holds.
    std::string kind{};  ///< "tensor", "rows" for a few rows of one, or "weights".
    std::int64_t bytes = 0;
  };

  std::string target{};  ///< Such as "ethos-u55-128".
  std::string system_config{};
  std::string memory_mode{};
  std::int64_t arena_bytes = 0;                 ///< For tensors; the runtime needs a little more for itself.
  std::optional<std::int64_t> staging_bytes{};  ///< What it uses of a dedicated SRAM, if the mode has one.
  std::int64_t file_bytes = 0;
  std::int64_t estimated_cycles = 0;  ///< Of the NPU alone.
  double clock_hz = 0;
  std::size_t segments = 0;
  std::size_t npu_operators = 0;
  std::size_t cpu_operators = 0;
  std::vector<Moment> timeline{};  ///< In the order in which the operators start.
  std::vector<Occupant> peak{};    ///< What the arena holds when it is fullest, the largest first.

  /// With a dedicated SRAM, the arena lies in other memory.
  std::int64_t sram_bytes() const { return staging_bytes.value_or(arena_bytes); }
  double estimated_seconds() const { return clock_hz > 0 ? static_cast<double>(estimated_cycles) / clock_hz : 0; }
};

}  // namespace opgate
