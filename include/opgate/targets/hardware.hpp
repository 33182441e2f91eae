#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

/// The Ethos-U NPUs as plain values. Each limit of a chip is written here and nowhere else: data sheets, lowering
/// and the tools for command streams all read it. The figures are those that Vela, Arm's compiler, works with.
namespace opgate {

/// One size of one NPU.
struct Hardware {
  /// Each has the number by which the driver knows the product.
  enum class Family : std::uint8_t { ethos_u55 = 0, ethos_u65 = 1, ethos_u85 = 2 };

  /// A part of a feature map, in elements.
  struct Block {
    int height = 0;
    int width = 0;
    int depth = 0;
    friend constexpr bool operator==(const Block&, const Block&) = default;
  };

  /// The largest window that an operation walks for one output, with any dilation.
  struct Window {
    std::int64_t height = 0;
    std::int64_t area = 0;
  };

  /// The most that one operation can do. A compiler may accept more, and cut the work to fit.
  struct Limits {
    std::int64_t axis = 0;  ///< Elements along the height, the width or the depth.
    std::int64_t stride = 0;
    std::int64_t dilation = 0;
    std::int64_t upscale = 0;         ///< The one factor by which an input can be enlarged as it is read.
    std::int64_t padding_before = 0;  ///< At the top, and at the left.
    std::int64_t padding_after = 0;   ///< At the bottom, and at the right.
    Window kernel{};
    Window pool{};
    std::int64_t padded_average = 0;    ///< The height, and the width, of an average pool that has padding.
    std::int64_t weight = 0;            ///< The magnitude of a weight, less its zero point.
    std::int64_t weight_sum = 0;        ///< The sum of those magnitudes for one output channel, with an 8-bit input.
    std::int64_t weight_sum_int16 = 0;  ///< The same with an int16 input.
    int bias_bits = 0;
    std::int64_t resize = 0;  ///< The largest factor of the primitive that resizes, which only an Ethos-U85 has.
  };

  /// The multiples of banks in which each use takes its share of the shared buffer.
  struct Granules {
    int input = 0;  ///< Of 8 or 16 bits.
    int input_32 = 0;
    int accumulator_32 = 0;
    int accumulator_40 = 0;
  };

  /// One core's own RAM, which holds blocks of output, input and accumulators, and then the lookup tables.
  struct SharedBuffer {
    static constexpr int bank_bytes = 1024;
    static constexpr int output_banks = 2;  ///< The first ones.
    static constexpr int table_banks = 2;   ///< The last ones.
    static constexpr int table_slot_bytes = 256;

    int banks = 0;
    Granules granules{};
    /// An operation without a table may use the tables' banks, and so destroys them.
    bool lends_table_banks = false;

    constexpr int bytes() const { return banks * bank_bytes; }
    constexpr int table_address() const { return banks == 0 ? 0 : (banks - table_banks) * bank_bytes; }

    /// The bank before which an operation's inputs and accumulators must end.
    constexpr int usable_banks(bool uses_table) const {
      return banks == 0 || (lends_table_banks && !uses_table) ? banks : banks - table_banks;
    }
  };

  std::string_view name{};  ///< As Vela spells it, such as "ethos-u55-128".
  Family family = Family::ethos_u55;
  int macs = 0;  ///< Multiply-accumulates in a cycle, over all cores.
  int cores = 1;
  /// What a compiled file states of its NPU, and the driver compares with the chip's CONFIG register.
  std::uint32_t configuration_word = 0;

  /// An operation makes its output block by block, and a block is a whole number of micro-blocks. An Ethos-U85 has
  /// two or three shapes of micro-block to choose from, of which this is the first.
  Block micro_block{};
  Block input_micro_block{};
  Block max_block{};
  /// A larger kernel is walked in parts of this height and width.
  int sub_kernel = 0;
  /// It has no banks on an Ethos-U85, which has a separate RAM for each use.
  SharedBuffer shared_buffer{};

  int address_bits = 0;
  int bus_bytes = 0;  ///< What one memory port moves in a cycle.
  int kernels_in_flight = 0;
  int transfers_in_flight = 0;  ///< DMA transfers.

  Limits limits{};
};

constexpr std::string_view name(Hardware::Family family) {
  switch (family) {
    case Hardware::Family::ethos_u55: return "ethos-u55";
    case Hardware::Family::ethos_u65: return "ethos-u65";
    default: return "ethos-u85";
  }
}

namespace detail {

inline constexpr Hardware::Limits ethos_u55_limits{.axis = 1 << 16,
                                                   .stride = 3,
                                                   .dilation = 2,
                                                   .upscale = 2,
                                                   .padding_before = 127,
                                                   .padding_after = 255,
                                                   .kernel = {.height = 64, .area = 4096},
                                                   .pool = {.height = 256, .area = 1 << 16},
                                                   .padded_average = 8,
                                                   .weight = 255,
                                                   .weight_sum = 127 << 16,
                                                   .weight_sum_int16 = 127 << 16,
                                                   .bias_bits = 40};

/// Every family's word has the logarithm of the MACs at the bottom, and the product at the top.
constexpr std::uint32_t configuration_word(const Hardware& chip, int middle) {
  const int log_macs = std::countr_zero(static_cast<unsigned>(chip.macs));
  return static_cast<std::uint32_t>(static_cast<int>(chip.family) << 28 | middle | log_macs);
}

constexpr Hardware ethos_u55(std::string_view name, int macs, Hardware::Block micro_block,
                             Hardware::SharedBuffer shared_buffer) {
  Hardware chip{.name = name,
                .family = Hardware::Family::ethos_u55,
                .macs = macs,
                .micro_block = micro_block,
                .input_micro_block = {micro_block.height, micro_block.width, 8},
                .max_block = {32, 64, 128},
                .sub_kernel = 8,
                .shared_buffer = shared_buffer,
                .address_bits = 32,
                .bus_bytes = 8,
                .kernels_in_flight = 2,
                .transfers_in_flight = 1,
                .limits = ethos_u55_limits};
  chip.configuration_word = configuration_word(chip, shared_buffer.banks << 8);
  return chip;
}

/// One or two cores of the largest Ethos-U55, on a wider bus.
constexpr Hardware ethos_u65(std::string_view name, int cores, const Hardware& core) {
  Hardware chip = core;
  chip.name = name;
  chip.family = Hardware::Family::ethos_u65;
  chip.macs = cores * core.macs;
  chip.cores = cores;
  chip.address_bits = 40;
  chip.bus_bytes = 16;
  chip.transfers_in_flight = 2;
  chip.configuration_word = configuration_word(chip, cores * core.shared_buffer.banks << 8);
  return chip;
}

/// The counts that an Ethos-U85 states in its configuration word.
struct EthosU85Units {
  unsigned sram_ports, external_ports, weight_decoders;
};

constexpr Hardware ethos_u85(std::string_view name, int macs, Hardware::Block micro_block,
                             Hardware::Block input_micro_block, EthosU85Units units) {
  Hardware chip{.name = name,
                .family = Hardware::Family::ethos_u85,
                .macs = macs,
                .micro_block = micro_block,
                .input_micro_block = input_micro_block,
                .max_block = {128, 128, 1024},
                .sub_kernel = 8,
                .address_bits = 40,
                .bus_bytes = 16,
                .kernels_in_flight = 2,
                .transfers_in_flight = 4,
                .limits = ethos_u55_limits};
  chip.limits.weight_sum_int16 = 127 << 24;
  chip.limits.bias_bits = 48;
  chip.limits.resize = 2048;
  constexpr int stream_version = 1;
  chip.configuration_word = configuration_word(chip, stream_version << 4 | std::countr_zero(units.sram_ports) << 8 |
                                                         std::countr_zero(units.external_ports) << 10 |
                                                         std::countr_zero(units.weight_decoders) << 12);
  return chip;
}

}  // namespace detail

namespace chips {

// clang-format off
//                                                                           MACs  micro-block  banks, granules
inline constexpr Hardware ethos_u55_32   = detail::ethos_u55("ethos-u55-32",     32, {1, 1, 4},  {16, {2,  4,  4,  4}, true});
inline constexpr Hardware ethos_u55_64   = detail::ethos_u55("ethos-u55-64",     64, {1, 1, 8},  {16, {2,  4,  4,  8}, true});
inline constexpr Hardware ethos_u55_128  = detail::ethos_u55("ethos-u55-128",   128, {1, 2, 8},  {24, {4,  8,  8, 12}});
inline constexpr Hardware ethos_u55_256  = detail::ethos_u55("ethos-u55-256",   256, {2, 2, 8},  {48, {8, 16, 16, 20}});

inline constexpr Hardware ethos_u65_256  = detail::ethos_u65("ethos-u65-256", 1, ethos_u55_256);
inline constexpr Hardware ethos_u65_512  = detail::ethos_u65("ethos-u65-512", 2, ethos_u55_256);

//                                                                           MACs  micro-block  input's     units
inline constexpr Hardware ethos_u85_128  = detail::ethos_u85("ethos-u85-128",   128, {1, 2,  8}, {1, 2,  8}, {2, 1, 1});
inline constexpr Hardware ethos_u85_256  = detail::ethos_u85("ethos-u85-256",   256, {1, 2, 16}, {2, 2,  8}, {2, 1, 1});
inline constexpr Hardware ethos_u85_512  = detail::ethos_u85("ethos-u85-512",   512, {2, 2, 16}, {2, 2, 16}, {2, 1, 2});
inline constexpr Hardware ethos_u85_1024 = detail::ethos_u85("ethos-u85-1024", 1024, {2, 2, 32}, {4, 2, 16}, {2, 2, 4});
inline constexpr Hardware ethos_u85_2048 = detail::ethos_u85("ethos-u85-2048", 2048, {2, 2, 64}, {4, 4, 16}, {4, 2, 4});
// clang-format on

/// By family, and then by size.
inline constexpr std::array all{&ethos_u55_32,  &ethos_u55_64,   &ethos_u55_128, &ethos_u55_256,
                                &ethos_u65_256, &ethos_u65_512,  &ethos_u85_128, &ethos_u85_256,
                                &ethos_u85_512, &ethos_u85_1024, &ethos_u85_2048};

}  // namespace chips

/// The chip with exactly this name, such as "ethos-u55-128", or null.
constexpr const Hardware* find_hardware(std::string_view name) {
  for (const Hardware* chip : chips::all) {
    if (chip->name == name) return chip;
  }
  return nullptr;
}

/// The chip that a compiled file's configuration word names, or null. The bit by which a chip says that it has its
/// maker's own DMA does not count.
constexpr const Hardware* find_hardware(std::uint32_t configuration_word) {
  constexpr std::uint32_t custom_dma = 1U << 27;
  for (const Hardware* chip : chips::all) {
    if (chip->configuration_word == (configuration_word & ~custom_dma)) return chip;
  }
  return nullptr;
}

}  // namespace opgate
