#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/targets/hardware.hpp>

/// Estimates of how long an Ethos-U55 or U65 takes. docs/inspect.md gives the model and its limits.
namespace opgate::detail::timing {

/// A memory as the NPU sees it through one of its two ports. Times are in NPU cycles.
struct Memory {
  std::string_view name{};
  double bytes_per_cycle = 0;
  int burst_bytes = 0;  ///< A shorter access holds the port for as long.
  int read_latency = 0;
  int write_latency = 0;
};

/// What surrounds the NPU. A compiled file does not record it.
struct MemorySystem {
  static constexpr std::size_t port_count = 2;

  std::string_view system_config{};
  std::string_view memory_mode{};
  double clock_hz = 0;
  std::array<Memory, port_count> ports{};
  std::size_t arena_port = 0;
  std::int64_t staging_bytes = 0;  ///< The size of a dedicated SRAM.

  /// Constants come through port 1, and the staging memory through port 0. Any other region is beside the arena.
  constexpr std::size_t port_of(int region) const { return region == 0 ? 1 : region == 2 ? 0 : arena_port; }
  constexpr bool has_dedicated_sram() const { return arena_port != 0; }
  constexpr bool has_second_memory() const { return ports[0].name != ports[1].name; }
  constexpr const Memory& memory_of(int region) const { return ports[port_of(region)]; }
};

/// The names are those of Vela's Arm/vela.ini, and an empty one stands for Vela's default for the chip.
/// Throws Error, with the names that there are, if one is unknown or the two do not go together.
MemorySystem memory_system(const Hardware& chip, std::string_view system_config, std::string_view memory_mode);

}  // namespace opgate::detail::timing
