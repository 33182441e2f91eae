#include "ethos_u/timing/memory_system.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/graph/error.hpp>
#include <opgate/report/inspection.hpp>

namespace opgate::detail::timing {
namespace {

constexpr Memory sram{.name = "SRAM", .burst_bytes = 32, .read_latency = 32, .write_latency = 32};
constexpr Memory flash{.name = "flash", .burst_bytes = 128, .read_latency = 64};
constexpr Memory dram{.name = "DRAM", .burst_bytes = 128, .read_latency = 500, .write_latency = 250};

/// SRAM, which keeps up with the NPU's bus, and a second memory, which manages a share of that.
struct System {
  std::string_view name;
  double clock_hz;
  Memory second;
  double share;
};

constexpr auto systems = std::to_array<System>({
    {"Ethos_U55_Deep_Embedded", 200e6, flash, 1.0 / 16},
    {"Ethos_U55_High_End_Embedded", 500e6, flash, 2.0 / 16},
    {"Ethos_U65_Embedded", 500e6, flash, 1.0 / 16},
    {"Ethos_U65_Mid_End", 500e6, dram, 7.5 / 16},
    {"Ethos_U65_High_End", 1e9, dram, 3.75 / 16},
    {"Ethos_U65_Client_Server", 1e9, dram, 12.0 / 16},
});

/// What lies in the second memory, and the size of any dedicated SRAM.
struct Mode {
  std::string_view name;
  bool constants;
  bool arena;
  std::int64_t staging_kib = 0;
};

constexpr auto modes = std::to_array<Mode>({
    {"Sram_Only", false, false},
    {"Shared_Sram", true, false},
    {"Dedicated_Sram", true, true, 384},
    {"Dedicated_Sram_256KB", true, true, 256},
    {"Dedicated_Sram_384KB", true, true, 384},
    {"Dedicated_Sram_512KB", true, true, 512},
});

template <class Table>
std::vector<std::string_view> names_in(const Table& table) {
  std::vector<std::string_view> names(table.size());
  std::ranges::transform(table, names.begin(), &Table::value_type::name);
  return names;
}

template <class Table>
const auto& named(const Table& table, std::string_view what, std::string_view name, std::string_view usual) {
  if (name.empty() || name == "internal-default") name = usual;
  const auto found = std::ranges::find(table, name, &Table::value_type::name);
  if (found != table.end()) return *found;
  throw Error(ErrorCode::unknown_name,
              fmt::format("there is no {} \"{}\" for an Ethos-U55 or U65; give the nearest of {}", what, name,
                          fmt::join(names_in(table), ", ")));
}

}  // namespace

MemorySystem memory_system(const Hardware& chip, std::string_view system_config, std::string_view memory_mode) {
  const bool u55 = chip.family == Hardware::Family::ethos_u55;
  const System& system = named(systems, "system configuration", system_config,
                               u55 ? "Ethos_U55_High_End_Embedded" : "Ethos_U65_Client_Server");
  const Mode& mode = named(modes, "memory mode", memory_mode, u55 ? "Shared_Sram" : "Dedicated_Sram_384KB");
  if (mode.arena && system.second.name == flash.name) {
    throw Error(ErrorCode::invalid,
                fmt::format("the memory mode {} puts the arena in the second memory, but that of {} is flash, which "
                            "cannot be written; give Shared_Sram, or a system with DRAM",
                            mode.name, system.name));
  }
  MemorySystem result{system.name, mode.name, system.clock_hz, {sram, mode.constants ? system.second : sram}};
  result.ports[0].bytes_per_cycle = chip.bus_bytes;
  result.ports[1].bytes_per_cycle = chip.bus_bytes * (mode.constants ? system.share : 1);
  result.arena_port = mode.arena ? 1 : 0;
  result.staging_bytes = mode.staging_kib << 10;
  return result;
}

}  // namespace opgate::detail::timing

namespace opgate {

std::vector<std::string_view> system_config_names() { return detail::timing::names_in(detail::timing::systems); }
std::vector<std::string_view> memory_mode_names() { return detail::timing::names_in(detail::timing::modes); }

}  // namespace opgate
