#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "ethos_u/stream/registers.hpp"
#include "ethos_u/stream/stream.hpp"

/// Writes the commands for some steps, so that tests build their own streams. Like Vela, it leaves out a write that
/// would change nothing.
namespace opgate::test {

namespace stream = detail::stream;

using StreamAction = decltype(stream::Step::action);

class StreamWriter {
 public:
  explicit StreamWriter(const Hardware& chip) : chip_(chip) { set(stream::reg::parallel_mode, chip.cores - 1); }

  /// A register that is never written.
  std::string_view omitted;

  StreamWriter& add(const StreamAction& action) {
    std::visit([this](const auto& step) { write(step); }, action);
    return *this;
  }

  std::vector<std::byte> finish() {
    act(stream::Action::stop, 0xFFFF);
    const auto bytes = std::as_bytes(std::span{words_});
    return {bytes.begin(), bytes.end()};
  }

 private:
  void act(stream::Action action, std::int64_t parameter = 0) {
    words_.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(action) | parameter << 16));
  }

  void set(const stream::Register& target, std::uint64_t value) {
    if (target.name == omitted || (held_.contains(target.name) && held_[target.name] == value)) return;
    held_[target.name] = value;
    const std::uint64_t parameter = (target.has_data ? value >> 32 : value) & 0xFFFF;
    words_.push_back(static_cast<std::uint32_t>(target.opcode | (target.has_data ? 0x4000 : 0) | parameter << 16));
    if (target.has_data) words_.push_back(static_cast<std::uint32_t>(value));
  }

  void set(const stream::Register& target, Scale scale) {
    set(target, scale.multiplier | stream::field::shift.holding(scale.shift));
  }

  void write(const stream::Wait& wait) {
    const bool transfers = wait.what == stream::Wait::For::transfers;
    act(transfers ? stream::Action::wait_for_transfers : stream::Action::wait_for_operations, wait.unfinished);
  }

  void write(const stream::Transfer& transfer) {
    using namespace stream;
    const auto region = [](const ByteRange& range) { return range.region == shared_buffer ? 0x103 : range.region; };
    set(reg::source_region, region(transfer.source));
    set(reg::source, transfer.source.offset);
    set(reg::destination_region, region(transfer.destination));
    set(reg::destination, transfer.destination.offset);
    set(reg::transfer_length, transfer.source.size);
    act(Action::start_transfer);
  }

  void write_map(const stream::MapRegisters& target, const FeatureMap& map, const stream::Placement& placement,
                 std::uint64_t modes) {
    using namespace stream;
    set(target.precision,
        modes | field::is_signed.holding(detail::range_of(map.type).min < 0) |
            target.size.holding(std::countr_zero(static_cast<unsigned>(detail::element_size(map.type)))) |
            field::layout.holding(placement.layout == stream::Layout::brick));
    set(target.zero_point, map.zero_point);
    set(target.region, map.buffer);
    set(target.left_width, std::min(placement.left_width, map.width) - 1);
    for (const int side : {0, 1}) set(target.top_heights[side], std::min(placement.top_heights[side], map.height) - 1);
    for (const int tile : {0, 1, 2, 3}) set(target.bases[tile], placement.base(map, tile));
    set(target.column_stride, map.column_stride);
    set(target.row_stride, map.row_stride);
    set(target.brick_stride, placement.brick_stride);
  }

  void write_kernel(const stream::Operation& operation) {
    using namespace stream;
    const auto [size, stride, dilation, padding, border] = operation.primitive.kernel;
    set(reg::kernel_height, dilated(size.h, dilation.h) - 1);
    set(reg::kernel_width, dilated(size.w, dilation.w) - 1);
    set(reg::kernel_stride,
        field::stride_x_low.holding(stride.w - 1) | field::stride_x_high.holding((stride.w - 1) / 2) |
            field::stride_y_low.holding(stride.h - 1) | field::stride_y_high.holding((stride.h - 1) / 2) |
            field::dilates_x.holding(dilation.w - 1) | field::dilates_y.holding(dilation.h - 1) |
            field::part_kernel_first.holding(operation.part_kernel_first));
    set(reg::pad_top, border.top);
    set(reg::pad_bottom, border.bottom);
    set(reg::pad_left, border.left);
    set(reg::pad_right, border.right);
    set(reg::input_depth, operation.primitive.input.depth - 1);
    set(reg::accumulator, operation.accumulator_bits == 40 ? code::accumulator_40 : code::accumulator_32);
    set(reg::weight_region, operation.cores[0].weights.region);
    set(reg::scale_region, operation.cores[0].scales.region);
    for (int core = 0; core < chip_.cores; ++core) {
      set(reg::cores[core].weight_base, operation.cores[core].weights.offset);
      set(reg::cores[core].weight_length, operation.cores[core].weights.size);
      set(reg::cores[core].scale_base, operation.cores[core].scales.offset);
      set(reg::cores[core].scale_length, operation.cores[core].scales.size);
    }
  }

  void write_input2(const stream::Operation& operation) {
    using namespace stream;
    const Primitive& primitive = operation.primitive;
    const FeatureMap& map = primitive.input2;
    write_map(reg::input2, map, operation.input2, 0);
    set(reg::broadcast, field::one_row.holding(map.height == 1) | field::one_column.holding(map.width == 1) |
                            field::one_channel.holding(map.depth == 1) | field::reversed.holding(primitive.reversed) |
                            field::uses_scalar.holding(operation.scalar.has_value()));
    set(reg::scalar, operation.scalar.value_or(0));
    const int left = primitive.reversed ? 1 : 0;
    const Scale left_factor{static_cast<std::uint32_t>(operation.modes.input_factors[left])};
    set(reg::left_scale, primitive.input_scale ? primitive.input_scale->scale : left_factor);
    set(reg::right_scale, operation.modes.input_factors[1 - left]);
    set(reg::input2_banks_start, operation.banks.input2_start);
  }

  void write_function(const stream::Operation& operation) {
    using namespace stream;
    const Primitive& primitive = operation.primitive;
    const bool wide = primitive.output.type == DataType::int32;
    const std::int64_t slot =
        (primitive.table - chip_.shared_buffer.table_address()) / Hardware::SharedBuffer::table_slot_bytes;
    const std::array functions{code::clamp, code::first_table + slot, code::tanh, code::sigmoid};
    const std::int64_t range = wide && operation.uses_table() ? code::int8_range
                               : operation.modes.clamps_int32 ? code::int16_range
                                                              : code::own_range;
    set(reg::activation, functions[static_cast<int>(primitive.function)] | field::forced_range.holding(range));
    set(reg::clamp_min, detail::clamp_to(detail::range_of(primitive.output.type), primitive.clamp.min));
    set(reg::clamp_max, detail::clamp_to(detail::range_of(primitive.output.type), primitive.clamp.max));
  }

  void write(const stream::Operation& operation) {
    using namespace stream;
    const Primitive& primitive = operation.primitive;
    const PrimitiveType type = primitive.type;
    const auto& scaled = primitive.input_scale;
    const int scaled_operand = !scaled ? 0 : (scaled->input == 1) == primitive.reversed ? 1 : 2;
    const std::int64_t rounding = operation.modes.truncates               ? code::truncate
                                  : primitive.rounding == Rounding::twice ? code::round_twice
                                                                          : code::round_naturally;
    write_map(reg::input, primitive.input, operation.input, field::scaled_operand.holding(scaled_operand));
    write_map(reg::output, primitive.output, operation.output,
              field::rounding.holding(rounding) | field::uses_output_scale.holding(primitive.scale != Scale{}));
    set(reg::output_height, primitive.output.height - 1);
    set(reg::output_width, primitive.output.width - 1);
    set(reg::output_depth, primitive.output.depth - 1);
    set(reg::upscale, static_cast<int>(operation.modes.upscale));
    set(reg::output_scale, primitive.scale);
    if (!detail::is_elementwise(type)) write_kernel(operation);
    if (detail::is_binary(type)) write_input2(operation);
    write_function(operation);
    set(reg::block_height, operation.block.height - 1);
    set(reg::block_width, operation.block.width - 1);
    set(reg::block_depth, operation.block.depth - 1);
    set(reg::input_banks_end, operation.banks.input_end);
    set(reg::accumulator_banks_start, operation.banks.accumulators_start);
    set(reg::block_dependency, operation.block_dependency);

    const auto among = [type](const auto& modes) { return std::ranges::find(modes, type) - modes.begin(); };
    if (detail::is_elementwise(type)) return act(Action::elementwise, among(elementwise_modes));
    if (!detail::has_weights(type)) return act(Action::pool, among(pool_modes));
    act(type == PrimitiveType::conv ? Action::conv : Action::depthwise);
  }

  Hardware chip_;
  std::vector<std::uint32_t> words_;
  std::map<std::string_view, std::uint64_t> held_;
};

inline std::vector<std::byte> commands_of(const std::vector<StreamAction>& actions, const Hardware& chip) {
  StreamWriter writer{chip};
  for (const StreamAction& action : actions) writer.add(action);
  return writer.finish();
}

/// The simplest valid weight stream: slices of nine-bit codes, with no palette and no runs.
inline std::vector<std::byte> plain_weights(std::span<const std::int16_t> weights) {
  std::vector<bool> bits;
  const auto put = [&bits](std::int64_t value, int count) {
    for (int bit = 0; bit < count; ++bit) bits.push_back((value >> bit & 1) != 0);
  };
  for (std::size_t first = 0; first < weights.size(); first += 32767) {
    const auto slice = weights.subspan(first, std::min<std::size_t>(32767, weights.size() - first));
    put(6, 3);
    put(std::ssize(slice) - 1, 15);
    put(0b1'0'111, 5);
    put(7 << 10, 13);
    for (const int weight : slice) put(weight < 0 ? 1 - 2 * weight : 2 * weight, 9);
  }
  bits.resize((bits.size() + 127) / 128 * 128, true);
  std::vector<std::byte> bytes(bits.size() / 8);
  for (std::size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= static_cast<std::byte>(bits[i] ? 1 << i % 8 : 0);
  return bytes;
}

}  // namespace opgate::test
