#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/ranges.h>

#include <opgate/frontend/detail/json_input.hpp>

#include "ethos_u/format/write_json.hpp"

/// The fields of program.json, each checked for its type and range. consistency.hpp checks the rest.
namespace opgate::detail::program_json {

template <class Enum>
Enum read_choice(const JsonField& field, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, field.text());
  if (found == names.end()) field.expected(fmt::format("one of {}", fmt::join(names, ", ")));
  return static_cast<Enum>(found - names.begin());
}

inline DataType read_type(const JsonField& field) {
  if (const auto type = parse_data_type(field.text())) return *type;
  field.expected("a data type, such as \"int8\"");
}

template <class T, std::size_t Count>
std::array<T, Count> read_tuple(const JsonField& field) {
  const std::vector<T> numbers = field.integers<T>();
  if (numbers.size() != Count) field.fail(fmt::format("expected {} numbers, found {}", Count, numbers.size()));
  std::array<T, Count> tuple{};
  std::ranges::copy(numbers, tuple.begin());
  return tuple;
}

template <class Read>
auto read_list(const JsonField& field, Read read) {
  std::vector<decltype(read(field))> items;
  for (std::size_t i = 0, count = field.size(); i < count; ++i) items.push_back(read(field.item(i)));
  return items;
}

inline FeatureMap read_feature_map(const JsonField& field) {
  field.allow_keys({"buffer", "offset", "type", "zero_point", "shape", "strides"});
  const JsonField buffer = field["buffer"];
  const auto [height, width, depth] = read_tuple<std::int32_t, 3>(field["shape"]);
  const auto [row_stride, column_stride] = read_tuple<std::int64_t, 2>(field["strides"]);
  const bool is_constant = buffer.json().is_string() && buffer.text() == "constants";
  return {is_constant ? constant_buffer : buffer.integer<std::int32_t>(0),
          field["offset"].integer<std::int64_t>(0),
          read_type(field["type"]),
          field["zero_point"].integer<std::int32_t>(),
          height,
          width,
          depth,
          row_stride,
          column_stride};
}

inline Kernel read_kernel(const JsonField& field) {
  field.allow_keys({"size", "stride", "dilation", "padding"});
  const auto extent = [&field](std::string_view key) {
    const auto [h, w] = read_tuple<std::int32_t, 2>(field[key]);
    return Extent{h, w};
  };
  const auto [top, bottom, left, right] = read_tuple<std::int32_t, 4>(field["padding"]);
  return {extent("size"), extent("stride"), extent("dilation"), Padding::given, {top, bottom, left, right}};
}

inline Weights read_weights(const JsonField& field) {
  field.allow_keys({"type", "zero_point", "values", "biases", "multipliers", "shifts"});
  const auto offset = [&field](std::string_view key) { return field[key].integer<std::int64_t>(0); };
  return {read_type(field["type"]), field["zero_point"].integer<std::int32_t>(),
          offset("values"),         offset("biases"),
          offset("multipliers"),    offset("shifts")};
}

inline InputScale read_input_scale(const JsonField& field) {
  field.allow_keys({"input", "multiplier", "shift"});
  return {field["input"].integer(0, 1),
          {field["multiplier"].integer<std::uint32_t>(), field["shift"].integer(0, Scale::max_shift)}};
}

inline Primitive read_primitive(const JsonField& field) {
  field.allow_keys({"type", "source", "input", "input2", "reversed", "output", "kernel", "weights", "input_scale",
                    "multiplier", "shift", "rounding", "activation", "clamp", "table"});
  const auto has = [&field](std::string_view key, bool wanted) {
    if (!wanted && field.find(key)) field[key].fail("this primitive takes none");
    return wanted;
  };
  Primitive p{.type = read_choice<PrimitiveType>(field["type"], primitive_names),
              .source = field["source"].integer<std::size_t>(),
              .input = read_feature_map(field["input"]),
              .output = read_feature_map(field["output"]),
              .function = read_choice<OutputFunction>(field["activation"], function_names)};
  if (has("input2", is_binary(p.type))) p.input2 = read_feature_map(field["input2"]);
  if (has("reversed", is_binary(p.type))) p.reversed = field["reversed"].boolean();
  if (has("kernel", has_window(p.type))) p.kernel = read_kernel(field["kernel"]);
  if (has("weights", has_weights(p.type))) p.weights = read_weights(field["weights"]);
  if (const auto scale = field.find("input_scale")) p.input_scale = read_input_scale(*scale);
  if (has("multiplier", takes_multiplier(p))) p.scale.multiplier = field["multiplier"].integer<std::uint32_t>();
  if (has("shift", takes_shift(p))) p.scale.shift = field["shift"].integer(0, Scale::max_shift);
  if (has("rounding", takes_rounding(p))) p.rounding = read_choice<Rounding>(field["rounding"], rounding_names);
  if (has("table", p.function == OutputFunction::table)) p.table = field["table"].integer<std::int64_t>(0);
  if (has("clamp", takes_clamp(p))) {
    const auto [min, max] = read_tuple<std::int16_t, 2>(field["clamp"]);
    p.clamp = {min, max};
  }
  return p;
}

inline std::vector<Port> read_ports(const JsonField& list, bool with_buffer) {
  return read_list(list, [with_buffer](const JsonField& field) {
    field.allow_keys({"name", "tensor", "type", "shape", "scale", "zero_point", with_buffer ? "buffer" : "name"});
    return Port{std::string{field["name"].text()},
                field["tensor"].integer<std::int32_t>(0),
                read_type(field["type"]),
                field["shape"].integers<std::int32_t>(),
                field["scale"].number(),
                field["zero_point"].integer(),
                with_buffer ? field["buffer"].integer<std::int32_t>(0) : 0};
  });
}

inline SourceOperator read_operator(const JsonField& field, std::size_t subgraph) {
  return {subgraph, field["index"].integer<std::size_t>(), std::string{field["type"].text()},
          std::string{field["name"].text()}};
}

inline ProgramSegment read_segment(const JsonField& field) {
  field.allow_keys({"subgraph", "operators", "inputs", "outputs", "variables", "buffers", "primitives"});
  const auto subgraph = field["subgraph"].integer<std::size_t>();
  const auto read_source = [subgraph](const JsonField& op) {
    op.allow_keys({"index", "type", "name"});
    return read_operator(op, subgraph);
  };
  return {subgraph,
          read_list(field["operators"], read_source),
          read_ports(field["inputs"], true),
          read_ports(field["outputs"], true),
          read_ports(field["variables"], true),
          field["buffers"].integers<std::int64_t>(0, program_limits::buffer_bytes),
          read_list(field["primitives"], read_primitive)};
}

inline CpuOperator read_cpu_operator(const JsonField& field) {
  field.allow_keys({"subgraph", "index", "type", "name", "before_segment"});
  return {read_operator(field, field["subgraph"].integer<std::size_t>()),
          field["before_segment"].integer<std::size_t>()};
}

inline void require_matching(const JsonField& field, std::span<const std::byte> constants) {
  field.allow_keys({"bytes", "adler32"});
  const auto bytes = field["bytes"].integer<std::size_t>(0, program_limits::constant_bytes * 2);
  if (bytes != constants.size())
    field.fail(fmt::format("{} has {} bytes, not {}", constants_file, constants.size(), bytes));
  if (field["adler32"].integer<std::uint32_t>() != adler32(constants)) {
    field.fail(fmt::format("{} is damaged, or belongs to another program", constants_file));
  }
}

/// Throws Error with the path to the fault.
inline Program read_program(std::string_view text, std::span<const std::byte> constants) {
  constexpr std::array lists{ListLimit{"segments", "primitives", program_limits::primitives}};
  const nlohmann::json document = parse_json(text, lists);
  const JsonField root{document};
  root.require_format(format);
  root.allow_keys({"format", "target", "release", "constants", "inputs", "outputs", "cpu_operators", "segments"});
  require_matching(root["constants"], constants);
  Program program{std::string{root["target"].text()},        std::string{root["release"].text()},
                  read_ports(root["inputs"], false),         read_ports(root["outputs"], false),
                  read_list(root["segments"], read_segment), read_list(root["cpu_operators"], read_cpu_operator),
                  {constants.begin(), constants.end()}};
  require_consistent(program);
  return program;
}

}  // namespace opgate::detail::program_json
