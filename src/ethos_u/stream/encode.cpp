#include "ethos_u/stream/encode.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace opgate::detail::stream {
namespace {

bool uses_output_scale(PrimitiveType type) {
  using enum PrimitiveType;
  return !has_weights(type) && type != min && type != max && type != clz && type != shl && type != shr;
}

std::int64_t rounding_code(Rounding rounding) {
  return rounding == Rounding::twice ? code::round_twice : code::round_naturally;
}

}  // namespace

Encoder::Encoder(const Hardware& chip) : chip_(chip) {
  if (chip.family == Hardware::Family::ethos_u65) set(reg::parallel_mode, chip.cores - 1);
}

void Encoder::act(Action action, std::int64_t parameter) {
  words_.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(action) | parameter << 16));
}

void Encoder::set(const Register& target, std::int64_t value) {
  set_bits(target, (target.has_data ? field::address : field::half).holding(value));
}

void Encoder::set(const Register& target, Scale scale) {
  set_bits(target, scale.multiplier | field::shift.holding(scale.shift));
}

std::optional<std::uint64_t>& Encoder::slot_of(const Register& target) {
  return held_[target.has_data ? 1 : 0][target.opcode % Command::first_register];
}

void Encoder::set_bits(const Register& target, std::uint64_t bits) {
  if (std::exchange(slot_of(target), bits) == bits) return;
  const std::uint64_t parameter = target.has_data ? bits >> 32 : bits;
  words_.push_back(
      static_cast<std::uint32_t>(target.opcode | (target.has_data ? Command::data_flag : 0) | parameter << 16));
  if (target.has_data) words_.push_back(static_cast<std::uint32_t>(bits));
}

void Encoder::add(const Wait& wait) {
  act(wait.what == Wait::For::transfers ? Action::wait_for_transfers : Action::wait_for_operations, wait.unfinished);
}

void Encoder::add(const Transfer& transfer) {
  const auto region = [](const ByteRange& range) {
    return range.region == shared_buffer ? code::table_region : range.region;
  };
  set(reg::source_region, region(transfer.source));
  set(reg::source, transfer.source.offset);
  set(reg::destination_region, region(transfer.destination));
  set(reg::destination, transfer.destination.offset);
  set(reg::transfer_length, transfer.source.size);
  act(Action::start_transfer);
}

void Encoder::set_elements(const MapRegisters& target, const FeatureMap& map, Layout layout, std::uint64_t modes) {
  const int log_bytes = std::countr_zero(static_cast<unsigned>(element_size(map.type)));
  set_bits(target.precision, modes | field::is_signed.holding(range_of(map.type).min < 0) |
                                 target.size.holding(log_bytes) | field::layout.holding(layout == Layout::brick));
  set(target.zero_point, map.zero_point);
}

/// An axis of one element has no stride of its own. It may as well be a slice of whatever came before, if that is no
/// narrower.
void Encoder::set_stride(const Register& target, std::int64_t stride, std::int64_t size, std::int64_t dense,
                         std::int64_t element) {
  if (size > 1 || stride != 0) return set(target, stride);
  const std::int64_t held = field::address.signed_of(slot_of(target).value_or(0));
  if (held < dense || held % element != 0) set(target, dense);
}

void Encoder::set_placement(const MapRegisters& target, const FeatureMap& map, const Placement& placement) {
  const std::int64_t element = element_size(map.type);
  set(target.region, map.buffer);
  for (const int tile : {0, 1, 2, 3}) set(target.bases[tile], placement.base(map, tile));
  for (const int side : {0, 1}) set(target.top_heights[side], std::min(placement.top_heights[side], map.height) - 1);
  set(target.left_width, std::min(placement.left_width, map.width) - 1);
  set_stride(target.row_stride, map.row_stride, map.height, element * map.depth * map.width, element);
  set_stride(target.column_stride, map.column_stride, map.width, element * map.depth, element);
  set(target.brick_stride, placement.layout == Layout::brick ? placement.brick_stride : element);
}

void Encoder::set_kernel(const Operation& operation) {
  const auto [size, stride, dilation, padding, border] = operation.primitive.kernel;
  set(reg::pad_top, border.top);
  set(reg::pad_left, border.left);
  set(reg::pad_bottom, border.bottom);
  set(reg::pad_right, border.right);
  set(reg::kernel_height, dilated(size.h, dilation.h) - 1);
  set(reg::kernel_width, dilated(size.w, dilation.w) - 1);
  set_bits(reg::kernel_stride,
           field::stride_x_low.holding(stride.w - 1) | field::stride_x_high.holding((stride.w - 1) / 2) |
               field::stride_y_low.holding(stride.h - 1) | field::stride_y_high.holding((stride.h - 1) / 2) |
               field::dilates_x.holding(dilation.w - 1) | field::dilates_y.holding(dilation.h - 1) |
               field::part_kernel_first.holding(operation.part_kernel_first));
}

void Encoder::set_constants(const Operation& operation) {
  set(reg::weight_region, operation.cores[0].weights.region);
  set(reg::scale_region, operation.cores[0].scales.region);
  for (int core = 0; core < chip_.cores; ++core) {
    const auto& [weights, scales] = operation.cores[core];
    set(reg::cores[core].weight_base, weights.offset);
    set(reg::cores[core].weight_length, weights.size);
    set(reg::cores[core].scale_base, scales.offset);
    set(reg::cores[core].scale_length, scales.size);
  }
}

void Encoder::set_input2(const Operation& operation) {
  const Primitive& primitive = operation.primitive;
  const FeatureMap &map = primitive.input2, &whole = primitive.output;
  set_elements(reg::input2, map, operation.input2.layout, 0);
  const std::uint64_t order = field::reversed.holding(primitive.reversed);
  if (operation.scalar) {
    set(reg::scalar, *operation.scalar);
    set_bits(reg::broadcast, order | field::uses_scalar.holding(1));
  } else {
    set_placement(reg::input2, map, operation.input2);
    set_bits(reg::broadcast, order | field::one_row.holding(map.height != whole.height) |
                                 field::one_column.holding(map.width != whole.width) |
                                 field::one_channel.holding(map.depth != whole.depth));
    set(reg::input2_banks_start, operation.banks.input2_start);
  }
  if (primitive.type != PrimitiveType::add && primitive.type != PrimitiveType::sub) return;
  const int left = primitive.reversed ? 1 : 0;
  const Scale left_factor{static_cast<std::uint32_t>(operation.modes.input_factors[left])};
  set(reg::left_scale, primitive.input_scale ? primitive.input_scale->scale : left_factor);
  set(reg::right_scale, primitive.input_scale ? 0 : operation.modes.input_factors[1 - left]);
}

void Encoder::set_function(const Operation& operation) {
  const Primitive& primitive = operation.primitive;
  const DataType type = primitive.output.type;
  const std::int64_t slot =
      (primitive.table - chip_.shared_buffer.table_address()) / Hardware::SharedBuffer::table_slot_bytes;
  const std::array functions{code::clamp, code::first_table + slot, code::tanh, code::sigmoid};
  const bool narrows = type == DataType::int32 && operation.uses_table();
  const std::int64_t range = narrows                        ? code::int8_range
                             : operation.modes.clamps_int32 ? code::int16_range
                                                            : code::own_range;
  set_bits(reg::activation, field::function.holding(functions[static_cast<std::size_t>(primitive.function)]) |
                                field::forced_range.holding(range));
  const Range bounds = range_of(narrows ? table_index_type(type) : type);
  set(reg::clamp_min, clamp_to(bounds, primitive.clamp.min));
  set(reg::clamp_max, clamp_to(bounds, primitive.clamp.max));
}

void Encoder::add(const Operation& operation) {
  const Primitive& primitive = operation.primitive;
  const PrimitiveType type = primitive.type;
  const std::optional<InputScale>& scaled = primitive.input_scale;
  // The registers speak of the left and the right operand, whichever input each is.
  const int scaled_operand = !scaled ? 0 : (scaled->input == 1) == primitive.reversed ? 1 : 2;
  set_elements(reg::input, primitive.input, operation.input.layout,
               field::scaled_operand.holding(scaled_operand) |
                   field::rounding.holding(rounding_code(operation.modes.input_rounding)));
  set_placement(reg::input, primitive.input, operation.input);
  set(reg::input_depth, primitive.input.depth - 1);
  set(reg::upscale, static_cast<int>(operation.modes.upscale));

  const std::int64_t rounding = operation.modes.truncates ? code::truncate : rounding_code(primitive.rounding);
  set_elements(reg::output, primitive.output, operation.output.layout,
               field::rounding.holding(rounding) | field::uses_output_scale.holding(uses_output_scale(type)));
  set_placement(reg::output, primitive.output, operation.output);
  set(reg::output_height, primitive.output.height - 1);
  set(reg::output_width, primitive.output.width - 1);
  set(reg::output_depth, primitive.output.depth - 1);

  if (!is_elementwise(type)) set_kernel(operation);
  has_weights(type) ? set_constants(operation) : set(reg::output_scale, primitive.scale);
  if (is_binary(type)) set_input2(operation);
  set_function(operation);

  set(reg::block_height, operation.block.height - 1);
  set(reg::block_width, operation.block.width - 1);
  set(reg::block_depth, operation.block.depth - 1);
  set(reg::input_banks_end, operation.banks.input_end);
  set(reg::accumulator_banks_start, operation.banks.accumulators_start);
  set(reg::accumulator, operation.accumulator_bits == 40 ? code::accumulator_40 : code::accumulator_32);
  set(reg::block_dependency, operation.block_dependency);

  const auto among = [type](const auto& modes) { return std::ranges::find(modes, type) - modes.begin(); };
  if (is_elementwise(type)) return act(Action::elementwise, among(elementwise_modes));
  if (!has_weights(type)) return act(Action::pool, among(pool_modes));
  act(type == PrimitiveType::conv ? Action::conv : Action::depthwise);
}

std::vector<std::byte> Encoder::finish() && {
  act(Action::stop, field::half.of(~std::uint64_t{0}));
  const auto bytes = std::as_bytes(std::span{words_});
  return {bytes.begin(), bytes.end()};
}

}  // namespace opgate::detail::stream
