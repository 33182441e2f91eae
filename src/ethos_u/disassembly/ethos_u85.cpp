// The Ethos-U85's commands, as Vela's register generator for it writes them. They are only spelt out, never run.

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "ethos_u/disassembly/disassembly.hpp"
#include "ethos_u/disassembly/notation.hpp"
#include "ethos_u/stream/commands.hpp"

namespace opgate::detail::disassembly {
namespace {

using stream::Command;

// clang-format off
enum Action : std::uint16_t {
  stop = 0x00, interrupt = 0x01, conv = 0x02, depthwise = 0x03, pool = 0x05, elementwise = 0x06, resize = 0x07,
  dma = 0x10, dma_wait = 0x11, kernel_wait = 0x12, counters = 0x13,
  branch = 0x100,  // The one action that has a data word.
};

enum Setting : std::uint16_t {
  pad_top = 0x100, pad_left, pad_right, pad_bottom, input_depth, upscale = 0x107,
  output_width = 0x111, output_height, output_depth, block_width = 0x115, block_height, block_depth,
  kernel_width = 0x120, kernel_height, kernel_stride, accumulators = 0x124, activation, clamp_min, clamp_max,
  weight_region, weight_format = 0x12E, source_region = 0x130, destination_region, dma_rows, dma_planes,
};

enum Datum : std::uint16_t {
  weight_base = 0x20, weight_length, output_scale = 0x24, scalar = 0x27, dma_source = 0x30, dma_destination, dma_length,
  weight_length_1 = 0x91, weight_length_2 = 0x93, weight_length_3 = 0x95,
};

/// The registers of one operand. Its two heights follow its width, and its strides its four bases.
struct Registers { std::uint16_t precision, broadcast, zero_point, tile_width, region, base; };
constexpr Registers first_input {0x105, 0x108, 0x109, 0x10A, 0x10F, 0x00};
constexpr Registers second_input{0x185, 0x180, 0x189, 0x18A, 0x18F, 0x80};
constexpr Registers output      {0x114,     0, 0x118, 0x11A, 0x11F, 0x10};

constexpr auto pool_names = std::to_array<std::string_view>({
    "max_pool", "average_pool", "reduce_sum", "sum_pool", "copy", "min_pool", "arg_max_x", "arg_max_y"});
constexpr auto resize_names = std::to_array<std::string_view>({"bilinear", "replicate", "nearest"});
constexpr auto axis_orders = std::to_array<std::string_view>({"", "WHC", "HCW", "WCH", "?", "?", "CHW", "CWH"});

struct Elementwise { std::uint16_t mode; std::string_view name; bool binary = true; };
constexpr auto elementwise_modes = std::to_array<Elementwise>({
    {0, "mul"}, {1, "add"}, {2, "sub"}, {3, "min"}, {4, "max"}, {5, "lrelu", false}, {6, "abs", false},
    {7, "clz", false}, {8, "shr"}, {9, "shl"}, {10, "lsr"}, {11, "div"}, {16, "equal"}, {17, "not_equal"},
    {18, "at_least"}, {19, "greater"}, {33, "and"}, {34, "or"}, {35, "xor"}, {36, "not", false}, {42, "and_not"}});
// clang-format on

constexpr std::int32_t bits(std::int64_t word, int first, int count) {
  return static_cast<std::int32_t>((word >> first) & ((1 << count) - 1));
}

struct Size {
  std::int32_t height, width, depth;
};

class Disassembler {
 public:
  /// A line, unless the command only sets a register.
  std::optional<Line> take(const Command& command) {
    if (command.is_action() || (command.has_data && command.opcode == branch)) return describe_action(command);
    (command.has_data ? data_ : settings_).at(command.opcode) =
        command.has_data ? std::int64_t{command.parameter} << 32 | command.data : command.parameter;
    return std::nullopt;
  }

 private:
  Line describe_action(const Command& command) const {
    const auto control = [&](std::string_view name, const std::string& text = {}) {
      return Line{command.position, Line::Kind::control, name, text};
    };
    switch (command.opcode) {
      case stop: return control("stop");
      case interrupt: return control("interrupt");
      case counters: return control("counters", bits(command.parameter, 0, 1) != 0 ? "on" : "off");
      case dma_wait: return control("wait", spell_wait(true, bits(command.parameter, 0, 2)));
      case kernel_wait: return control("wait", spell_wait(false, bits(command.parameter, 0, 1)));
      case branch:
        return control("branch", fmt::format("to byte {}{}", command.data,
                                             bits(command.parameter, 0, 1) != 0 ? " if the last result is true" : ""));
      case dma: return {command.position, Line::Kind::transfer, "dma", spell_transfer()};
      default: return describe_operation(command);
    }
  }

  Line describe_operation(const Command& command) const {
    const Size made{count(output_height), count(output_width), count(output_depth)};
    const std::size_t mode = command.parameter;
    const auto arithmetic = std::ranges::find(elementwise_modes, mode, &Elementwise::mode);
    std::string_view name;
    std::string inputs, how;
    if (command.opcode == elementwise && arithmetic != elementwise_modes.end()) {
      name = arithmetic->name;
      inputs =
          spell_broadcast(first_input, made) + (arithmetic->binary ? ", " + spell_broadcast(second_input, made) : "");
    } else if (command.opcode == resize && mode < resize_names.size()) {
      name = "resize";
      inputs = spell_operand(first_input, {count(kernel_height), count(kernel_width), made.depth});
      how = fmt::format("  {}", resize_names.at(mode));
    } else if (command.opcode == conv || command.opcode == depthwise || (command.opcode == pool && mode < 8)) {
      name = command.opcode == pool ? pool_names.at(mode) : command.opcode == conv ? "conv" : "depthwise";
      const Size read = window_input(made, name == "conv" || name == "reduce_sum");
      const bool input_weights = command.opcode == conv && bits(command.parameter, 0, 1) != 0;
      inputs = spell_operand(first_input, read);
      if (input_weights) inputs += ", " + spell_operand(second_input, {1, made.depth, read.depth});
      if (bits(settings_[accumulators], 4, 2) == 2) inputs += ", added to " + spell_operand(second_input, made);
      if (bits(settings_[accumulators], 4, 2) == 1) inputs += ", added to the accumulators";
      how = spell_kernel(kernel(), bits(settings_[upscale], 0, 2));
      if (command.opcode != pool && !input_weights) how += spell_weights();
    } else {
      stream::damaged(command.position, fmt::format("an Ethos-U85 has no operation {:#x} with the parameter {}",
                                                    command.opcode, command.parameter));
    }
    const std::string text =
        fmt::format("{} -> {}{}{}  block {}x{}x{}", inputs, spell_output(made), how, spell_arithmetic(),
                    count(block_height), count(block_width), count(block_depth));
    return {command.position, Line::Kind::operation, name, text};
  }

  /// The register holds one less.
  std::int32_t count(std::uint16_t setting) const { return bits(settings_.at(setting), 0, 16) + 1; }
  std::int64_t address(std::size_t datum) const { return data_.at(datum) << 24 >> 24; }

  Kernel kernel() const {
    const std::int64_t word = settings_[kernel_stride];
    const Extent dilation{1 + bits(word, 4, 1), 1 + bits(word, 3, 1)};
    return {{(count(kernel_height) - 1) / dilation.h + 1, (count(kernel_width) - 1) / dilation.w + 1},
            {1 + bits(word, 1, 1) + 2 * bits(word, 9, 1), 1 + bits(word, 0, 1) + 2 * bits(word, 6, 1)},
            dilation,
            Padding::given,
            {settings_[pad_top], settings_[pad_bottom], settings_[pad_left], settings_[pad_right]}};
  }

  Size window_input(const Size& made, bool sums_depth) const {
    const Kernel window = kernel();
    const auto span = [this](std::int32_t outputs, std::int32_t stride, std::int32_t reach, std::int64_t padding) {
      const std::int64_t upscaled = std::max<std::int64_t>((outputs - 1) * stride + reach - padding, 0);
      return static_cast<std::int32_t>(ceil_div(upscaled, settings_[upscale] == 0 ? 1 : 2));
    };
    return {span(made.height, window.stride.h, count(kernel_height), window.border.top + window.border.bottom),
            span(made.width, window.stride.w, count(kernel_width), window.border.left + window.border.right),
            sums_depth ? count(input_depth) : made.depth};
  }

  DataType type_of(const Registers& operand) const {
    using enum DataType;
    constexpr std::array types{uint8, int8, uint16, int16, uint32, int32, uint64, int64};
    const std::int64_t precision = settings_.at(operand.precision);
    return types.at(2 * bits(precision, operand.precision == output.precision ? 1 : 2, 2) + bits(precision, 0, 1));
  }

  /// A value of 16 bits, which is signed if the operand is.
  std::int32_t value_for(const Registers& operand, std::uint16_t setting) const {
    const std::int32_t value = bits(settings_.at(setting), 0, 16);
    return bits(settings_.at(operand.precision), 0, 1) != 0 ? static_cast<std::int16_t>(value) : value;
  }

  std::string spell_operand(const Registers& operand, const Size& size) const {
    constexpr int chained = 2, nowhere = 3;
    const FeatureMap map{.buffer = bits(settings_.at(operand.region), 0, 3),
                         .offset = address(operand.base),
                         .type = type_of(operand),
                         .zero_point = value_for(operand, operand.zero_point),
                         .height = size.height,
                         .width = size.width,
                         .depth = size.depth,
                         .row_stride = address(operand.base + 5),
                         .column_stride = address(operand.base + 4)};
    const std::int64_t precision = settings_.at(operand.precision);
    switch (bits(precision, 14, 2)) {
      case chained: return fmt::format("{} chain {}{}", spell_shape(map), map.buffer, spell_zero_point(map));
      case nowhere: return spell_shape(map) + " not stored";
      default:
        const bool tiled = count(operand.tile_width) < size.width || count(operand.tile_width + 1) < size.height;
        return spell_shape(map) + spell_storage(map, bits(precision, 6, 2) == 1, tiled);
    }
  }

  std::string spell_broadcast(const Registers& operand, const Size& made) const {
    const std::int64_t mode = settings_.at(operand.broadcast);
    if (bits(mode, 3, 1) != 0) {
      return fmt::format("{} {}{}", name(type_of(operand)), static_cast<std::int32_t>(data_[scalar]),
                         spell_zero_point({.zero_point = value_for(operand, operand.zero_point)}));
    }
    const auto along = [mode](int axis, std::int32_t size) { return bits(mode, axis, 1) != 0 ? 1 : size; };
    return spell_operand(operand, {along(0, made.height), along(1, made.width), along(2, made.depth)});
  }

  /// The size registers give the output before it is transposed.
  std::string spell_output(const Size& made) const {
    const std::string_view order = axis_orders.at(bits(settings_[output.precision], 11, 3));
    const auto along = [&](std::size_t axis) {
      return order[axis] == 'H' ? made.height : order[axis] == 'W' ? made.width : made.depth;
    };
    std::string text = spell_operand(output, order.size() == 3 ? Size{along(0), along(1), along(2)} : made);
    if (!order.empty()) text += fmt::format(" transposed {}", order);
    if (const int axis = bits(settings_[output.precision], 9, 2)) text += fmt::format(" reversed {}", " HWC"[axis]);
    return text;
  }

  std::string spell_weights() const {
    std::int64_t bytes = 0;
    for (const Datum length : {weight_length, weight_length_1, weight_length_2, weight_length_3}) {
      bytes += static_cast<std::uint32_t>(data_.at(length));
    }
    return fmt::format("  weights {} B {}{}{}", bytes,
                       spell_address(bits(settings_[weight_region], 0, 3), address(weight_base)),
                       bits(settings_[weight_format], 0, 1) != 0 ? " fast" : "",
                       bits(settings_[weight_format], 4, 1) != 0 ? " sparse" : "");
  }

  std::string spell_arithmetic() const {
    constexpr int tanh = 10, sigmoid = 11;
    const std::int64_t multiplier = data_[output_scale] & 0x7FFFFFFF;
    const int shift = bits(data_[output_scale], 32, 6);
    const bool one_scale = bits(settings_[output.precision], 8, 1) != 0 && (multiplier != 1 || shift != 0);
    std::string text = one_scale ? fmt::format("  x{}>>{}", multiplier, shift) : "";
    if (const int function = bits(settings_[activation], 0, 5)) {
      if (function == tanh || function == sigmoid) return text + (function == tanh ? "  tanh" : "  sigmoid");
      return fmt::format("{}  table {}", text, bits(settings_[activation], 5, 3));
    }
    if (bits(settings_[activation], 12, 1) != 0) return text;
    return text + spell_clamp({value_for(output, clamp_min), value_for(output, clamp_max)}, type_of(output));
  }

  std::string spell_transfer() const {
    const auto end = [this](Setting region, Datum offset) {
      const std::int64_t word = settings_.at(region);
      return spell_address(bits(word, 8, 1) != 0 ? stream::shared_buffer : bits(word, 0, 3), address(offset)) +
             (bits(word, 11, 1) != 0 ? " indexed" : "");
    };
    const int more_axes = bits(settings_[source_region], 9, 2);
    const std::string planes = more_axes > 1 ? fmt::format("{} x ", settings_[dma_planes]) : "";
    const std::string rows = more_axes > 0 ? fmt::format("{} x ", settings_[dma_rows]) : "";
    return fmt::format("{}{}{} B {} -> {}", planes, rows, address(dma_length), end(source_region, dma_source),
                       end(destination_region, dma_destination));
  }

  static constexpr std::size_t opcodes = 1024;
  std::array<std::int64_t, opcodes> settings_{};
  std::array<std::int64_t, opcodes> data_{};  ///< With the command's parameter above bit 32.
};

}  // namespace

void describe_u85(std::span<const std::byte> commands, const std::function<void(Line)>& visit) {
  Disassembler disassembler;
  bool stopped = false;
  // A branch can lead past a STOP, so this goes on to the end.
  stream::for_each_command(commands, [&](const Command& command) {
    std::optional<Line> line = disassembler.take(command);
    if (!line) return true;
    stopped = stopped || line->name == "stop";
    visit(std::move(*line));
    return true;
  });
  if (!stopped) stream::damaged(commands.size(), "it ends without a STOP");
}

}  // namespace opgate::detail::disassembly
