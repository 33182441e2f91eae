#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <opgate/compiler/program.hpp>

#include "ethos_u/stream/commands.hpp"

/// The commands of an Ethos-U55 or U65, and what their bits mean, for whatever reads or writes a stream.
namespace opgate::detail::stream {

/// The commands that do something. Every other sets a register.
enum class Action : std::uint16_t {
  stop = 0x00,
  interrupt = 0x01,
  conv = 0x02,
  depthwise = 0x03,
  pool = 0x05,
  elementwise = 0x06,
  start_transfer = 0x10,
  wait_for_transfers = 0x11,
  wait_for_operations = 0x12,
  mask_counters = 0x13,
};

// What an action's parameter selects.
inline constexpr std::array pool_modes{PrimitiveType::max_pool, PrimitiveType::average_pool, PrimitiveType::reduce_sum};
inline constexpr std::array elementwise_modes{
    PrimitiveType::mul,   PrimitiveType::add, PrimitiveType::sub, PrimitiveType::min, PrimitiveType::max,
    PrimitiveType::lrelu, PrimitiveType::abs, PrimitiveType::clz, PrimitiveType::shr, PrimitiveType::shl};

/// It keeps its value from one operation to the next. One with data holds the data word, with the parameter above it.
struct Register {
  const char* name = "";  ///< As Vela prints it.
  std::uint16_t opcode = 0;
  bool has_data = false;
};

/// Some bits of a register.
struct Field {
  int first = 0;
  int bits = 1;

  constexpr std::uint64_t mask() const { return (std::uint64_t{1} << bits) - 1; }
  constexpr std::int64_t of(std::uint64_t value) const { return static_cast<std::int64_t>(value >> first & mask()); }
  constexpr std::int64_t signed_of(std::uint64_t value) const {
    const std::int64_t sign = std::int64_t{1} << (bits - 1);
    return (of(value) ^ sign) - sign;
  }
  constexpr std::uint64_t holding(std::int64_t value) const {
    return (static_cast<std::uint64_t>(value) & mask()) << first;
  }
};

/// Where one feature map lies, and what its elements are. A name that ends in _M1 holds a size less one.
struct MapRegisters {
  Register precision, zero_point, region, left_width;
  std::array<Register, 2> top_heights;
  std::array<Register, 4> bases;
  Register column_stride, row_stride, brick_stride;
  Field size;  ///< In `precision`: the logarithm of an element's bytes.
};

struct CoreRegisters {
  Register weight_base, weight_length, scale_base, scale_length;
};

namespace reg {

inline constexpr bool data = true;

// clang-format off
inline constexpr MapRegisters input{
    {"IFM_PRECISION", 0x105}, {"IFM_ZERO_POINT", 0x109}, {"IFM_REGION", 0x10F}, {"IFM_WIDTH0_M1", 0x10A},
    {{{"IFM_HEIGHT0_M1", 0x10B}, {"IFM_HEIGHT1_M1", 0x10C}}},
    {{{"IFM_BASE0", 0x00, data}, {"IFM_BASE1", 0x01, data}, {"IFM_BASE2", 0x02, data}, {"IFM_BASE3", 0x03, data}}},
    {"IFM_STRIDE_X", 0x04, data}, {"IFM_STRIDE_Y", 0x05, data}, {"IFM_STRIDE_C", 0x06, data}, {2, 2}};
inline constexpr MapRegisters input2{
    {"IFM2_PRECISION", 0x185}, {"IFM2_ZERO_POINT", 0x189}, {"IFM2_REGION", 0x18F}, {"IFM2_WIDTH0_M1", 0x18A},
    {{{"IFM2_HEIGHT0_M1", 0x18B}, {"IFM2_HEIGHT1_M1", 0x18C}}},
    {{{"IFM2_BASE0", 0x80, data}, {"IFM2_BASE1", 0x81, data}, {"IFM2_BASE2", 0x82, data}, {"IFM2_BASE3", 0x83, data}}},
    {"IFM2_STRIDE_X", 0x84, data}, {"IFM2_STRIDE_Y", 0x85, data}, {"IFM2_STRIDE_C", 0x86, data}, {2, 2}};
inline constexpr MapRegisters output{
    {"OFM_PRECISION", 0x114}, {"OFM_ZERO_POINT", 0x118}, {"OFM_REGION", 0x11F}, {"OFM_WIDTH0_M1", 0x11A},
    {{{"OFM_HEIGHT0_M1", 0x11B}, {"OFM_HEIGHT1_M1", 0x11C}}},
    {{{"OFM_BASE0", 0x10, data}, {"OFM_BASE1", 0x11, data}, {"OFM_BASE2", 0x12, data}, {"OFM_BASE3", 0x13, data}}},
    {"OFM_STRIDE_X", 0x14, data}, {"OFM_STRIDE_Y", 0x15, data}, {"OFM_STRIDE_C", 0x16, data}, {1, 2}};

inline constexpr std::array<CoreRegisters, 2> cores{{
    {{"WEIGHT_BASE", 0x20, data}, {"WEIGHT_LENGTH", 0x21, data}, {"SCALE_BASE", 0x22, data}, {"SCALE_LENGTH", 0x23, data}},
    {{"WEIGHT1_BASE", 0x90, data}, {"WEIGHT1_LENGTH", 0x91, data}, {"SCALE1_BASE", 0x92, data}, {"SCALE1_LENGTH", 0x93, data}}}};

inline constexpr Register
    pad_top{"IFM_PAD_TOP", 0x100}, pad_left{"IFM_PAD_LEFT", 0x101},
    pad_right{"IFM_PAD_RIGHT", 0x102}, pad_bottom{"IFM_PAD_BOTTOM", 0x103},
    input_depth{"IFM_DEPTH_M1", 0x104}, upscale{"IFM_UPSCALE", 0x107},
    output_width{"OFM_WIDTH_M1", 0x111}, output_height{"OFM_HEIGHT_M1", 0x112}, output_depth{"OFM_DEPTH_M1", 0x113},
    block_width{"OFM_BLK_WIDTH_M1", 0x115}, block_height{"OFM_BLK_HEIGHT_M1", 0x116}, block_depth{"OFM_BLK_DEPTH_M1", 0x117},
    kernel_width{"KERNEL_WIDTH_M1", 0x120}, kernel_height{"KERNEL_HEIGHT_M1", 0x121}, kernel_stride{"KERNEL_STRIDE", 0x122},
    parallel_mode{"PARALLEL_MODE", 0x123}, accumulator{"ACC_FORMAT", 0x124},
    activation{"ACTIVATION", 0x125}, clamp_min{"ACTIVATION_MIN", 0x126}, clamp_max{"ACTIVATION_MAX", 0x127},
    weight_region{"WEIGHT_REGION", 0x128}, scale_region{"SCALE_REGION", 0x129},
    input_banks_end{"IFM_IB_END", 0x10D}, input2_banks_start{"IFM2_IB_START", 0x18D}, accumulator_banks_start{"AB_START", 0x12D},
    block_dependency{"BLOCKDEP", 0x12F},
    broadcast{"IFM2_BROADCAST", 0x180}, scalar{"IFM2_SCALAR", 0x181},
    output_scale{"OFM_SCALE", 0x24, data}, left_scale{"OPA_SCALE", 0x25, data}, right_scale{"OPB_SCALE", 0x26, data},
    source_region{"DMA0_SRC_REGION", 0x130}, destination_region{"DMA0_DST_REGION", 0x131},
    source{"DMA0_SRC", 0x30, data}, destination{"DMA0_DST", 0x31, data}, transfer_length{"DMA0_LEN", 0x32, data};
// clang-format on

}  // namespace reg

namespace field {

inline constexpr Field half{0, 16}, word{0, 32};
inline constexpr Field address{0, 40};  ///< Vela writes all of it for an Ethos-U55 too.
inline constexpr Field region{0, 3}, in_shared_buffer{8}, transfer_dimensions{9, 2};

// Of the three precisions.
inline constexpr Field is_signed{0}, layout{6, 2}, rounding{14, 2};
inline constexpr Field scaled_operand{8, 2};  ///< The input's: neither, the left one or the right one.
inline constexpr Field uses_output_scale{8};  ///< The output's.

// Of KERNEL_STRIDE. A stride less one is split into its lowest bit and the rest.
inline constexpr Field stride_x_low{0}, stride_y_low{1}, stride_x_high{6, 3}, stride_y_high{9, 3};
inline constexpr Field part_kernel_first{2}, dilates_x{3}, dilates_y{4}, small_sub_kernels{5};

// Of ACTIVATION.
inline constexpr Field function{0, 5}, forced_range{12, 3};

// Of IFM2_BROADCAST.
inline constexpr Field one_row{0}, one_column{1}, one_channel{2}, reversed{6}, uses_scalar{7};

// Of the scales, with `word` or `half` for the multiplier.
inline constexpr Field shift{32, 6};

inline constexpr Field padding_before{0, 7}, padding_after{0, 8}, two_bits{0, 2}, bank{0, 6};
inline constexpr Field block_width{0, 6}, block_height{0, 5}, block_depth{0, 7}, scale_length{0, 20};
inline constexpr Field second_core{0}, unfinished_transfers{0, 4}, unfinished_operations{0, 2};

}  // namespace field

/// The values of the fields that select.
namespace code {

inline constexpr std::int64_t round_twice = 0, truncate = 1, round_naturally = 2;
inline constexpr std::int64_t clamp = 0, tanh = 3, sigmoid = 4, first_table = 16, last_table = 23;
inline constexpr std::int64_t own_range = 0, uint8_range = 2, int8_range = 3, int16_range = 5;
inline constexpr std::int64_t accumulator_32 = 0, accumulator_40 = 1;
inline constexpr std::int64_t table_region = 0x103;  ///< What Vela gives a transfer to the shared buffer.

}  // namespace code

/// Whether the chips have the register that a command sets. A few that Vela never uses have no name above.
constexpr bool sets_a_register(const Command& command) {
  constexpr std::array<Range, 13> without_data{{{0x100, 0x105},
                                                {0x107, 0x107},
                                                {0x109, 0x10D},
                                                {0x10F, 0x10F},
                                                {0x111, 0x118},
                                                {0x11A, 0x11C},
                                                {0x11F, 0x129},
                                                {0x12D, 0x12D},
                                                {0x12F, 0x133},
                                                {0x180, 0x181},
                                                {0x185, 0x185},
                                                {0x189, 0x18D},
                                                {0x18F, 0x18F}}};
  constexpr std::array<Range, 6> with_data{
      {{0x00, 0x06}, {0x10, 0x16}, {0x20, 0x26}, {0x30, 0x34}, {0x80, 0x86}, {0x90, 0x93}}};
  const auto has_it = [&command](Range opcodes) { return opcodes.contains(command.opcode); };
  return command.has_data ? std::ranges::any_of(with_data, has_it) : std::ranges::any_of(without_data, has_it);
}

}  // namespace opgate::detail::stream
