#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "ethos_u/stream/commands.hpp"
#include "ethos_u/stream/registers.hpp"
#include "ethos_u/stream/stream.hpp"

namespace opgate::detail::stream {
namespace {

/// The values that the commands so far have set. It notes the first that is read without having been set.
class Registers {
 public:
  void set(const Command& command) {
    const std::uint64_t parameter = command.parameter;
    slot(command.opcode, command.has_data) = {command.has_data ? parameter << 32 | command.data : parameter, true};
  }

  std::uint64_t operator[](const Register& source) {
    const Slot& held = slot(source.opcode, source.has_data);
    if (!held.set && unset_ == nullptr) unset_ = source.name;
    return held.value;
  }

  const char* take_unset() { return std::exchange(unset_, nullptr); }

 private:
  struct Slot {
    std::uint64_t value = 0;
    bool set = false;
  };

  Slot& slot(std::uint16_t opcode, bool has_data) { return slots_[has_data ? 1 : 0][opcode % Command::first_register]; }

  std::array<std::array<Slot, Command::first_register>, 2> slots_{};
  const char* unset_ = nullptr;
};

/// Reads only the registers that bear on one step, since the others hold whatever an earlier one left.
class StepReader {
 public:
  StepReader(Registers& registers, const Hardware& hardware) : registers_(registers), hardware_(hardware) {}
  StepReader(const StepReader&) = delete;
  StepReader& operator=(const StepReader&) = delete;

  Transfer transfer(std::size_t position) {
    const std::int64_t length = address(reg::transfer_length);
    const auto range = [&](const Register& region, const Register& offset) {
      if (get(region, field::transfer_dimensions) != 0) {
        throw Error(ErrorCode::not_modelled, "the transfer at byte " + std::to_string(position) +
                                                 " of the command stream has two or three dimensions, which Vela "
                                                 "never uses and opgate does not model");
      }
      return ByteRange{flag(region, field::in_shared_buffer) ? shared_buffer : get(region, field::region),
                       address(offset), length};
    };
    return {range(reg::source_region, reg::source), range(reg::destination_region, reg::destination)};
  }

  const Operation& operation(PrimitiveType type) {
    primitive_.type = type;
    FeatureMap& output = primitive_.output;
    output.height = size(reg::output_height);
    output.width = size(reg::output_width);
    output.depth = size(reg::output_depth);
    read_elements(reg::output, output);
    operation_.output = read_placement(reg::output, output);
    read_input();
    if (is_binary(type)) read_input2();
    if (has_weights(type)) read_constants();
    if (type == PrimitiveType::add || type == PrimitiveType::sub) read_input_scales();
    read_output_scale();
    read_function();
    read_block();
    return operation_;
  }

 private:
  std::int32_t get(const Register& source, Field bits) {
    return static_cast<std::int32_t>(bits.of(registers_[source]));
  }
  bool flag(const Register& source, Field bit) { return get(source, bit) != 0; }
  std::int32_t size(const Register& source, Field bits = field::half) { return get(source, bits) + 1; }
  std::int64_t address(const Register& source) { return Field{0, hardware_.address_bits}.of(registers_[source]); }
  std::int64_t stride(const Register& source) { return Field{0, hardware_.address_bits}.signed_of(registers_[source]); }

  /// Sixteen bits, which have a sign if the type has.
  std::int32_t element(const Register& source, DataType type) {
    const std::uint64_t value = registers_[source];
    return static_cast<std::int32_t>(range_of(type).min < 0 ? field::half.signed_of(value) : field::half.of(value));
  }

  Scale scale(const Register& source) {
    return {static_cast<std::uint32_t>(field::word.of(registers_[source])), get(source, field::shift)};
  }

  void unmodelled_if(bool condition, const char* mode) {
    if (condition && operation_.unmodelled == nullptr) operation_.unmodelled = mode;
  }

  void read_elements(const MapRegisters& source, FeatureMap& map) {
    const bool is_signed = flag(source.precision, field::is_signed);
    const std::int32_t log_bytes = get(source.precision, source.size);
    unmodelled_if(log_bytes > 2 || (log_bytes == 2 && !is_signed), "elements that are unsigned 32-bit, or wider");
    map.type = log_bytes == 0   ? (is_signed ? DataType::int8 : DataType::uint8)
               : log_bytes == 1 ? (is_signed ? DataType::int16 : DataType::uint16)
                                : DataType::int32;
    map.zero_point = element(source.zero_point, map.type);
  }

  /// The map must have its type and its shape.
  Placement read_placement(const MapRegisters& source, FeatureMap& map) {
    Placement placement;
    const std::int32_t layout = get(source.precision, field::layout);
    unmodelled_if(layout > 1, "a layout that is neither linear nor bricks");
    map.buffer = get(source.region, field::region);
    map.offset = address(source.bases[0]);
    map.row_stride = stride(source.row_stride);
    if (layout == 1) {
      placement.layout = Layout::brick;
      placement.brick_stride = stride(source.brick_stride);
      map.column_stride = evaluator::brick_depth * element_size(map.type);
    } else {
      map.column_stride = stride(source.column_stride);
    }
    const auto split = [&](const Register& first_part, std::int32_t whole, std::int32_t& at, int second_tile) {
      if (size(first_part) >= whole) return false;
      at = size(first_part);
      placement.later_tiles[second_tile - 1] = address(source.bases[second_tile]);
      return true;
    };
    split(source.top_heights[0], map.height, placement.top_heights[0], 2);
    if (split(source.left_width, map.width, placement.left_width, 1)) {
      split(source.top_heights[1], map.height, placement.top_heights[1], 3);
    }
    return placement;
  }

  void read_kernel() {
    Kernel& kernel = primitive_.kernel;
    const auto bits = [this](Field part) { return get(reg::kernel_stride, part); };
    kernel.stride = {1 + bits(field::stride_y_low) + 2 * bits(field::stride_y_high),
                     1 + bits(field::stride_x_low) + 2 * bits(field::stride_x_high)};
    kernel.dilation = {1 + bits(field::dilates_y), 1 + bits(field::dilates_x)};
    const auto taps = [this](const Register& span, std::int32_t dilation) {
      unmodelled_if(get(span, field::half) % dilation != 0, "a dilated kernel that ends between two taps");
      return get(span, field::half) / dilation + 1;
    };
    kernel.size = {taps(reg::kernel_height, kernel.dilation.h), taps(reg::kernel_width, kernel.dilation.w)};
    kernel.border = {get(reg::pad_top, field::padding_before), get(reg::pad_bottom, field::padding_after),
                     get(reg::pad_left, field::padding_before), get(reg::pad_right, field::padding_after)};
    operation_.part_kernel_first = primitive_.type == PrimitiveType::conv && bits(field::part_kernel_first) != 0;
    unmodelled_if(has_weights(primitive_.type) && bits(field::small_sub_kernels) != 0, "4x4 sub-kernels");
  }

  /// The input's shape is in no register: it is what the output needs.
  void read_input() {
    const PrimitiveType type = primitive_.type;
    const FeatureMap& output = primitive_.output;
    const Kernel& kernel = primitive_.kernel;
    const std::int32_t upscale = get(reg::upscale, field::two_bits);
    const bool can_upscale = has_window(type) && upscale <= static_cast<int>(Upscale::zeros);
    unmodelled_if(upscale != 0 && !can_upscale, "an upscaling that Vela does not use with this operation");
    if (can_upscale) operation_.modes.upscale = static_cast<Upscale>(upscale);
    if (!is_elementwise(type)) read_kernel();
    if (type == PrimitiveType::reduce_sum) {
      unmodelled_if(kernel.size != Extent{} || kernel.stride != Extent{} || !kernel.border.empty(),
                    "a window in a sum over channels");
      primitive_.kernel = {};
    }

    const auto stored = [this](std::int64_t read) {
      unmodelled_if(read < 1, "padding that leaves no input");
      const std::int64_t factor = operation_.modes.upscale == Upscale::none ? 1 : 2;
      return static_cast<std::int32_t>(ceil_div(std::max<std::int64_t>(read, 1), factor));
    };
    FeatureMap& input = primitive_.input;
    input.height = stored(evaluator::rows_read(primitive_));
    input.width = stored(evaluator::columns_read(primitive_));
    input.depth = mixes_channels(type) ? size(reg::input_depth) : output.depth;
    unmodelled_if(type == PrimitiveType::reduce_sum && output.depth != 1, "a sum over channels into several");
    read_elements(reg::input, input);
    operation_.input = read_placement(reg::input, input);
  }

  void read_input2() {
    FeatureMap& input2 = primitive_.input2;
    read_elements(reg::input2, input2);
    primitive_.reversed = flag(reg::broadcast, field::reversed);
    if (flag(reg::broadcast, field::uses_scalar)) {
      operation_.scalar = element(reg::scalar, input2.type);
      return;
    }
    if (!flag(reg::broadcast, field::one_row)) input2.height = primitive_.output.height;
    if (!flag(reg::broadcast, field::one_column)) input2.width = primitive_.output.width;
    if (!flag(reg::broadcast, field::one_channel)) input2.depth = primitive_.output.depth;
    operation_.input2 = read_placement(reg::input2, input2);
    operation_.banks.input2_start = get(reg::input2_banks_start, field::bank);
  }

  void read_constants() {
    primitive_.weights.type = DataType::int8;
    for (int core = 0; core < std::min(cores_in_use(), primitive_.output.depth); ++core) {
      const CoreRegisters& source = reg::cores[core];
      operation_.cores[core] = {{get(reg::weight_region, field::region), address(source.weight_base),
                                 field::word.of(registers_[source.weight_length])},
                                {get(reg::scale_region, field::region), address(source.scale_base),
                                 get(source.scale_length, field::scale_length)}};
    }
  }

  std::int32_t cores_in_use() { return hardware_.cores > 1 && flag(reg::parallel_mode, field::second_core) ? 2 : 1; }

  /// The registers speak of the left and the right operand, whichever input each is.
  void read_input_scales() {
    const int left = primitive_.reversed ? 1 : 0;
    const std::int32_t scaled = get(reg::input.precision, field::scaled_operand);
    unmodelled_if(scaled > 2, "an unknown way to scale the inputs");
    if (scaled == 0) {
      operation_.modes.input_factors[left] = get(reg::left_scale, field::half);
      operation_.modes.input_factors[1 - left] = get(reg::right_scale, field::half);
      return;
    }
    primitive_.input_scale = InputScale{scaled == 1 ? left : 1 - left, scale(reg::left_scale)};
    const std::int32_t rounding = get(reg::input.precision, field::rounding);
    unmodelled_if(rounding != code::round_twice && rounding != code::round_naturally, "an input scale that truncates");
    if (rounding == code::round_naturally) operation_.modes.input_rounding = Rounding::natural;
  }

  void read_output_scale() {
    const PrimitiveType type = primitive_.type;
    const std::int32_t rounding = get(reg::output.precision, field::rounding);
    unmodelled_if(rounding > code::round_naturally, "an unknown rounding");
    primitive_.rounding = rounding == code::round_twice ? Rounding::twice : Rounding::natural;
    operation_.modes.truncates = rounding == code::truncate;

    const bool divides_by_itself = type == PrimitiveType::average_pool && !primitive_.kernel.border.empty();
    if (!flag(reg::output.precision, field::uses_output_scale) || divides_by_itself) return;
    unmodelled_if(has_weights(type), "one scale for all the channels of a convolution");
    primitive_.scale = scale(reg::output_scale);
    if (is_elementwise(type) && primitive_.input.type == DataType::int32) primitive_.scale.multiplier = 1;
  }

  DataType clamped_type() {
    switch (get(reg::activation, field::forced_range)) {
      case code::uint8_range: return DataType::uint8;
      case code::int8_range: return DataType::int8;
      case code::int16_range: return DataType::int16;
      case code::own_range: break;
      default: unmodelled_if(true, "an unknown range for the activation");
    }
    return primitive_.output.type;
  }

  void read_function() {
    FeatureMap& output = primitive_.output;
    const DataType clamped = clamped_type();
    const auto bound = [&](const Register& source) {
      return clamp_to(range_of(output.type), clamp_to(range_of(clamped), element(source, output.type)));
    };
    const Range clamp{bound(reg::clamp_min), bound(reg::clamp_max)};
    const std::int32_t function = get(reg::activation, field::function);
    if (Range{code::first_table, code::last_table}.contains(function)) {
      primitive_.function = OutputFunction::table;
      primitive_.table = hardware_.shared_buffer.table_address() +
                         (function - code::first_table) * Hardware::SharedBuffer::table_slot_bytes;
      unmodelled_if(clamped != table_index_type(output.type) || clamp != range_of(clamped),
                    "a table together with another range or a clamp");
      return;
    }
    if (function == code::tanh || function == code::sigmoid) {
      primitive_.function = function == code::tanh ? OutputFunction::tanh : OutputFunction::sigmoid;
      unmodelled_if(output.type != DataType::int16, "a built-in tanh or sigmoid whose output is not int16");
    } else {
      unmodelled_if(function != code::clamp, "an unknown activation");
    }
    if (output.type == DataType::int32) output.zero_point = 0;
    if (clamped == DataType::int32) return;
    primitive_.clamp = clamp;
    operation_.modes.clamps_int32 = output.type == DataType::int32;
  }

  void read_block() {
    operation_.core_count = cores_in_use();
    operation_.block = {size(reg::block_height, field::block_height), size(reg::block_width, field::block_width),
                        size(reg::block_depth, field::block_depth)};
    operation_.banks.input_end = get(reg::input_banks_end, field::bank);
    operation_.banks.accumulators_start = get(reg::accumulator_banks_start, field::bank);
    operation_.block_dependency = get(reg::block_dependency, field::two_bits);
    if (is_elementwise(primitive_.type)) return;
    const std::int32_t format = get(reg::accumulator, field::two_bits);
    unmodelled_if(format > code::accumulator_40, "a 16-bit float accumulator");
    operation_.accumulator_bits = format == code::accumulator_40 ? 40 : 32;
  }

  Registers& registers_;
  const Hardware& hardware_;
  Operation operation_;
  Primitive& primitive_ = operation_.primitive;
};

PrimitiveType selected(const Command& command, std::span<const PrimitiveType> modes, const char* kind) {
  if (command.parameter < modes.size()) return modes[command.parameter];
  damaged(command.position, std::string{"there is no "} + kind + " number " + std::to_string(command.parameter));
}

decltype(Step::action) read_step(const Command& command, StepReader reader) {
  const auto wait = [&command](Wait::For what, Field unfinished) {
    return Wait{what, static_cast<std::int32_t>(unfinished.of(command.parameter))};
  };
  switch (static_cast<Action>(command.opcode)) {
    case Action::conv: return reader.operation(PrimitiveType::conv);
    case Action::depthwise: return reader.operation(PrimitiveType::depthwise);
    case Action::pool: return reader.operation(selected(command, pool_modes, "pool"));
    case Action::elementwise: return reader.operation(selected(command, elementwise_modes, "elementwise operation"));
    case Action::start_transfer: return reader.transfer(command.position);
    case Action::wait_for_transfers: return wait(Wait::For::transfers, field::unfinished_transfers);
    case Action::wait_for_operations: return wait(Wait::For::operations, field::unfinished_operations);
    default: damaged(command.position, "this NPU has no operation number " + std::to_string(command.opcode));
  }
}

bool is(const Command& command, Action action) {
  return command.is_action() && static_cast<Action>(command.opcode) == action;
}

bool starts_a_step(const Command& command) {
  return command.is_action() && !is(command, Action::stop) && !is(command, Action::interrupt) &&
         !is(command, Action::mask_counters);
}

/// Finds the STOP, and refuses what is past the limit before any memory is spent on it.
Stream with_room_for(std::span<const std::byte> commands, const Hardware& hardware) {
  Stream stream{.hardware = hardware, .stop_position = commands.size()};
  std::int64_t steps = 0;
  for_each_command(commands, [&](const Command& command) {
    if (!command.is_action() && !sets_a_register(command)) {
      damaged(command.position, "this NPU has no register number " + std::to_string(command.opcode));
    }
    if (starts_a_step(command)) ++steps;
    if (is(command, Action::stop)) stream.stop_position = command.position;
    return !is(command, Action::stop);
  });
  if (stream.stop_position == commands.size()) damaged(commands.size(), "it ends without a STOP");
  if (steps > limits::steps) {
    throw Error(ErrorCode::over_limit,
                "the command stream has more than " + std::to_string(limits::steps) + " steps, which is the limit");
  }
  stream.steps.reserve(steps);
  return stream;
}

}  // namespace

Stream decode(std::span<const std::byte> commands, const Hardware& hardware) {
  if (hardware.family == Hardware::Family::ethos_u85) {
    throw Error(ErrorCode::not_modelled, "the operations of an Ethos-U85 are not modelled");
  }
  Stream stream = with_room_for(commands, hardware);
  Registers registers;
  for_each_command(commands.first(stream.stop_position), [&](const Command& command) {
    if (!command.is_action()) registers.set(command);
    if (starts_a_step(command)) {
      stream.steps.push_back({command.position, read_step(command, {registers, hardware}), registers.take_unset()});
    }
    return true;
  });
  return stream;
}

}  // namespace opgate::detail::stream
