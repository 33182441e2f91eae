#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <opgate/compiler/detail/consistency.hpp>

/// The text of program.json, with one port, operator or primitive to a line.
namespace opgate::detail::program_json {

inline constexpr int format = 1;
inline constexpr std::string_view text_file = "program.json";
inline constexpr std::string_view constants_file = "constants.bin";

/// The checksum of RFC 1950.
inline std::uint32_t adler32(std::span<const std::byte> bytes) {
  constexpr std::uint64_t modulus = 65521;
  constexpr std::size_t block = 1U << 20U;  // Short enough that neither sum overflows.
  std::uint64_t low = 1;
  std::uint64_t high = 0;
  for (std::size_t first = 0; first < bytes.size(); first += block) {
    for (const std::byte byte : bytes.subspan(first, std::min(block, bytes.size() - first))) {
      low += static_cast<std::uint64_t>(byte);
      high += low;
    }
    low %= modulus;
    high %= modulus;
  }
  return static_cast<std::uint32_t>(high << 16U | low);
}

inline std::string text_of(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <class Item, class Write>
std::string list_of(const std::vector<Item>& items, std::size_t indent, Write write) {
  std::string text = "[";
  for (const Item& item : items)
    text += fmt::format("{}\n{:{}}{}", &item == items.data() ? "" : ",", "", indent + 2, write(item));
  return items.empty() ? "[]" : fmt::format("{}\n{:{}}]", text, "", indent);
}

inline std::string text_of(const FeatureMap& map) {
  return fmt::format(
      R"({{"buffer": {}, "offset": {}, "type": "{}", "zero_point": {}, "shape": [{}, {}, {}], "strides": [{}, {}]}})",
      map.buffer == constant_buffer ? R"("constants")" : fmt::to_string(map.buffer), map.offset, name(map.type),
      map.zero_point, map.height, map.width, map.depth, map.row_stride, map.column_stride);
}

inline std::string text_of(const Kernel& kernel) {
  const auto [size, stride, dilation, padding, border] = kernel;
  return fmt::format(R"({{"size": [{}, {}], "stride": [{}, {}], "dilation": [{}, {}], "padding": [{}, {}, {}, {}]}})",
                     size.h, size.w, stride.h, stride.w, dilation.h, dilation.w, border.top, border.bottom, border.left,
                     border.right);
}

inline std::string text_of(const Weights& weights) {
  return fmt::format(
      R"({{"type": "{}", "zero_point": {}, "values": {}, "biases": {}, "multipliers": {}, "shifts": {}}})",
      name(weights.type), weights.zero_point, weights.values, weights.biases, weights.multipliers, weights.shifts);
}

inline std::string text_of(const Primitive& primitive) {
  std::string text = fmt::format(R"({{"type": "{}", "source": {})", name(primitive.type), primitive.source);
  const auto add = [&text](std::string_view key, const auto& value) {
    text += fmt::format(R"(, "{}": {})", key, value);
  };
  add("input", text_of(primitive.input));
  if (is_binary(primitive.type)) add("input2", text_of(primitive.input2));
  if (is_binary(primitive.type)) add("reversed", primitive.reversed);
  add("output", text_of(primitive.output));
  if (has_window(primitive.type)) add("kernel", text_of(primitive.kernel));
  if (has_weights(primitive.type)) add("weights", text_of(primitive.weights));
  if (const auto& scaled = primitive.input_scale) {
    add("input_scale", fmt::format(R"({{"input": {}, "multiplier": {}, "shift": {}}})", scaled->input,
                                   scaled->scale.multiplier, scaled->scale.shift));
  }
  if (takes_multiplier(primitive)) add("multiplier", primitive.scale.multiplier);
  if (takes_shift(primitive)) add("shift", primitive.scale.shift);
  if (takes_rounding(primitive)) add("rounding", fmt::format(R"("{}")", name(primitive.rounding)));
  add("activation", fmt::format(R"("{}")", name(primitive.function)));
  if (takes_clamp(primitive)) add("clamp", fmt::format("[{}, {}]", primitive.clamp.min, primitive.clamp.max));
  if (primitive.function == OutputFunction::table) add("table", primitive.table);
  return text + "}";
}

inline std::string ports_of(const std::vector<Port>& ports, std::size_t indent, bool with_buffer) {
  return list_of(ports, indent, [with_buffer](const Port& port) {
    return fmt::format(R"({{"name": {}, "tensor": {}, "type": "{}", "shape": [{}], "scale": {}, "zero_point": {}{}}})",
                       text_of(port.name), port.tensor, name(port.type), fmt::join(port.shape, ", "), port.scale,
                       port.zero_point, with_buffer ? fmt::format(R"(, "buffer": {})", port.buffer) : "");
  });
}

inline std::string fields_of(const SourceOperator& op) {
  return fmt::format(R"("index": {}, "type": {}, "name": {})", op.index, text_of(op.type), text_of(op.name));
}

inline std::string text_of(const ProgramSegment& segment) {
  return fmt::format(R"({{
      "subgraph": {},
      "operators": {},
      "inputs": {},
      "outputs": {},
      "variables": {},
      "buffers": [{}],
      "primitives": {}
    }})",
                     segment.subgraph,
                     list_of(segment.operators, 6, [](const SourceOperator& op) { return "{" + fields_of(op) + "}"; }),
                     ports_of(segment.inputs, 6, true), ports_of(segment.outputs, 6, true),
                     ports_of(segment.variables, 6, true), fmt::join(segment.buffers, ", "),
                     list_of(segment.primitives, 6, [](const Primitive& p) { return text_of(p); }));
}

inline std::string text_of(const Program& program) {
  const auto on_cpu = [](const CpuOperator& op) {
    return fmt::format(R"({{"subgraph": {}, {}, "before_segment": {}}})", op.source.subgraph, fields_of(op.source),
                       op.before_segment);
  };
  return fmt::format(R"({{
  "format": {},
  "target": {},
  "release": {},
  "constants": {{"bytes": {}, "adler32": {}}},
  "inputs": {},
  "outputs": {},
  "cpu_operators": {},
  "segments": {}
}}
)",
                     format, text_of(program.target), text_of(program.release), program.constants.size(),
                     adler32(program.constants), ports_of(program.inputs, 2, false),
                     ports_of(program.outputs, 2, false), list_of(program.cpu_operators, 2, on_cpu),
                     list_of(program.segments, 2, [](const ProgramSegment& segment) { return text_of(segment); }));
}

}  // namespace opgate::detail::program_json
