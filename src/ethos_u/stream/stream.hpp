#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/targets/hardware.hpp>

#include "ethos_u/evaluator/placement.hpp"

/// An Ethos-U55 or U65 command stream with its registers resolved. docs/command-streams.md says what is modelled.
namespace opgate::detail::stream {

using Block = Hardware::Block;
using evaluator::Layout;
using evaluator::Modes;
using evaluator::Placement;
using evaluator::Upscale;

/// Every address is an offset into one of the regions that the driver is given.
inline constexpr int region_count = 8;
/// Stands for the NPU's own RAM where a region is named. Only a transfer can address it.
inline constexpr int shared_buffer = region_count;

/// As in "byte 16 of the arena". The first three are used as Vela uses them.
constexpr const char* region_name(int region) {
  constexpr std::array<const char*, region_count + 1> names{"the constants", "the arena", "the staging memory",
                                                            "region 3",      "region 4",  "region 5",
                                                            "region 6",      "region 7",  "the shared buffer"};
  return names[region];
}

struct ByteRange {
  int region = 0;
  std::int64_t offset = 0;
  std::int64_t size = 0;

  constexpr std::int64_t end() const { return offset + size; }
  friend constexpr auto operator<=>(const ByteRange&, const ByteRange&) = default;
};

/// It is empty, at offset 0, if they have no byte in common.
constexpr ByteRange intersection(ByteRange a, ByteRange b) {
  const std::int64_t start = std::max(a.offset, b.offset);
  const std::int64_t end = std::min(a.end(), b.end());
  return a.region == b.region && start < end ? ByteRange{a.region, start, end - start} : ByteRange{a.region};
}

/// How an operation divides the shared buffer, in banks of 1 KiB.
struct Banks {
  std::int32_t input_end = 0;
  std::int32_t input2_start = 0;
  std::int32_t accumulators_start = 0;
};

/// One core's share of a conv or a depthwise. Of two cores, core k has output channels k, k + 2 and so on.
struct CoreConstants {
  ByteRange weights{};  ///< Compressed.
  ByteRange scales{};   ///< A bias, a multiplier and a shift for each channel.
};

/// A convolution, a pool or an elementwise operation.
struct Operation {
  /// A FeatureMap's `buffer` is its region, and an upscaled input has its stored size. `table` is an offset into the
  /// shared buffer. `source` and the offsets in `weights` are unused. A field that the hardware would ignore has its
  /// default.
  Primitive primitive{};
  Placement input{};
  Placement input2{};
  Placement output{};
  std::optional<std::int32_t> scalar{};  ///< The value of a 1x1x1 input2 that is in no memory.
  Modes modes{};

  std::array<CoreConstants, 2> cores{};  ///< Empty ranges for a core that has no channels.
  std::int32_t core_count = 1;
  bool part_kernel_first = false;  ///< The order of a conv's weights; otherwise depth first.

  Block block{};  ///< The part of its output that it makes at a time.
  Banks banks{};
  std::int32_t accumulator_bits = 32;
  std::int32_t block_dependency = 0;  ///< How many blocks of the previous operation may be unfinished at its start.

  /// Static text that names a mode whose result is not known, such as "a 16-bit float accumulator"; or null.
  const char* unmodelled = nullptr;

  constexpr bool uses_table() const { return primitive.function == OutputFunction::table; }
  constexpr bool reads_input2() const { return is_binary(primitive.type) && !scalar; }

  /// Whether it destroys the tables, by working in their part of the shared buffer.
  constexpr bool takes_table_banks(const Hardware& chip) const {
    return chip.shared_buffer.lends_table_banks && !uses_table();
  }

  /// How many input channels a conv or a reduce_sum takes at a time.
  constexpr std::int32_t channels_at_once() const {
    return part_kernel_first || element_size(primitive.input.type) == 2 ? 16 : 32;
  }
};

/// A copy by DMA.
struct Transfer {
  ByteRange source{};
  ByteRange destination{};
};

/// Holds up the commands after it.
struct Wait {
  enum class For : std::uint8_t { transfers, operations };

  For what = For::transfers;
  std::int32_t unfinished = 0;  ///< How many of the latest may go on.
};

struct Step {
  std::size_t position = 0;  ///< Of the command that starts it, in bytes from the first command.
  std::variant<Operation, Transfer, Wait> action{};
  const char* unset_register = nullptr;  ///< The name of one that it reads and no command has set. It is taken for 0.

  const Operation* operation() const { return std::get_if<Operation>(&action); }
  const Transfer* transfer() const { return std::get_if<Transfer>(&action); }
  const Wait* wait() const { return std::get_if<Wait>(&action); }
};

/// It owns everything, so it outlives the commands.
struct Stream {
  Hardware hardware{};
  std::vector<Step> steps{};
  std::size_t stop_position = 0;
};

/// Reads the commands, without the driver's header, up to their STOP. It looks at no other memory.
/// Throws Error if they are damaged, past a limit or for another kind of NPU.
Stream decode(std::span<const std::byte> commands, const Hardware& hardware);

}  // namespace opgate::detail::stream
