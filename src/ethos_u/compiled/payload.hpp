#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace opgate::detail {

/// What the driver is handed for one segment: a header that names the chip, and then the commands.
struct Payload {
  int framing = 1;                        ///< 1 for COP1, 2 for COP2.
  std::uint32_t configuration = 0;        ///< The word that the driver compares with its NPU's.
  std::uint32_t architecture = 0;         ///< The version of the command set, packed as the NPU's ID register is.
  bool separate_io = false;               ///< Inputs and outputs are in regions of their own, and not in the arena.
  std::span<const std::byte> commands{};  ///< Whole little-endian words, at any alignment.
};

/// Throws Error with the cause.
Payload read_payload(std::span<const std::byte> bytes);

/// As COP1, which every driver takes, with the commands 16-byte aligned.
std::vector<std::byte> write_payload(std::uint32_t configuration_word, std::span<const std::byte> stream);

}  // namespace opgate::detail
