#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/compiler/detail/consistency.hpp>
#include <opgate/compiler/program.hpp>
#include <opgate/report/detail/escape.hpp>
#include <opgate/report/wording.hpp>

namespace opgate {

namespace detail::listing {

/// Such as "b3+16 int8[8,8,4] step(64,4) zero -3". The steps are left out where it is dense.
inline std::string describe(const FeatureMap& map) {
  std::string text = map.buffer == constant_buffer ? "const" : fmt::format("b{}", map.buffer);
  if (map.offset != 0) text += fmt::format("+{}", map.offset);
  text += fmt::format(" {}[{},{},{}]", name(map.type), map.height, map.width, map.depth);
  const std::int64_t pixel = map.depth * element_size(map.type);
  if ((map.width > 1 && map.column_stride != pixel) || (map.height > 1 && map.row_stride != pixel * map.width)) {
    text += fmt::format(" step({},{})", map.row_stride, map.column_stride);
  }
  return map.zero_point == 0 ? text : fmt::format("{} zero {}", text, map.zero_point);
}

inline std::string describe(const Kernel& kernel) {
  const auto [size, stride, dilation, padding, border] = kernel;
  std::string text = fmt::format("  kernel {}x{}", size.h, size.w);
  if (stride != Extent{}) text += fmt::format(" stride {}x{}", stride.h, stride.w);
  if (dilation != Extent{}) text += fmt::format(" dilation {}x{}", dilation.h, dilation.w);
  if (!border.empty()) text += fmt::format(" pad({},{},{},{})", border.top, border.bottom, border.left, border.right);
  return text;
}

inline std::string describe_output_stage(const Primitive& primitive) {
  std::string text;
  if (const auto& input = primitive.input_scale) {
    text += fmt::format("  {} x{}>>{}", input->input == 0 ? "input" : "input2", input->scale.multiplier,
                        input->scale.shift);
  }
  if (has_weights(primitive.type)) {
    text += fmt::format("  weights const+{}  x per channel {}", primitive.weights.values, name(primitive.rounding));
  } else if (primitive.scale != Scale{}) {
    text += fmt::format("  x{}>>{} {}", primitive.scale.multiplier, primitive.scale.shift, name(primitive.rounding));
  }
  if (primitive.function == OutputFunction::table) return fmt::format("{}  table const+{}", text, primitive.table);
  if (primitive.function != OutputFunction::clamp) return fmt::format("{}  {}", text, name(primitive.function));
  if (!takes_clamp(primitive) || primitive.clamp == range_of(primitive.output.type)) return text;
  return fmt::format("{}  clamp({},{})", text, primitive.clamp.min, primitive.clamp.max);
}

inline std::string describe(const Primitive& primitive) {
  std::string inputs = describe(primitive.input);
  if (is_binary(primitive.type))
    inputs += fmt::format(", {}{}", describe(primitive.input2), primitive.reversed ? " reversed" : "");
  return fmt::format("{:<12} {} -> {}{}{}", name(primitive.type), inputs, describe(primitive.output),
                     has_window(primitive.type) ? describe(primitive.kernel) : "", describe_output_stage(primitive));
}

inline std::string describe(const SourceOperator& op) {
  return escape_terminal(fmt::format("{} #{} {}", op.type, op.index, op.name));
}

inline std::string describe_ports(std::string_view role, const std::vector<Port>& ports, bool in_buffers = true) {
  std::string text;
  for (const Port& port : ports) {
    text += fmt::format("  {:<8} {}{}[{}] {}\n", role, in_buffers ? fmt::format("b{} ", port.buffer) : "",
                        name(port.type), fmt::join(port.shape, ","), escape_terminal(port.name));
  }
  return text;
}

inline std::string describe(const ProgramSegment& segment) {
  std::unordered_map<std::size_t, std::string> by_source;
  for (std::size_t i = 0; i < segment.primitives.size(); ++i) {
    by_source[segment.primitives[i].source] += fmt::format("  {:>5}  {}\n", i, describe(segment.primitives[i]));
  }
  std::string text = describe_ports("input", segment.inputs) + describe_ports("variable", segment.variables) +
                     describe_ports("output", segment.outputs);
  for (const SourceOperator& op : segment.operators) text += fmt::format("  {}\n{}", describe(op), by_source[op.index]);
  return text;
}

/// The model's own ports, unless its only segment shows just those.
inline std::string describe_model_ports(const Program& program) {
  const auto same = [](const std::vector<Port>& a, const std::vector<Port>& b) {
    return std::ranges::equal(a, b, {}, &Port::tensor, &Port::tensor);
  };
  if (program.segments.size() == 1 && same(program.inputs, program.segments[0].inputs) &&
      same(program.outputs, program.segments[0].outputs)) {
    return {};
  }
  return "\nmodel\n" + describe_ports("input", program.inputs, false) +
         describe_ports("output", program.outputs, false);
}

}  // namespace detail::listing

/// One line, such as "2 NPU segments with 40 primitives, 1 CPU operator, 1024 bytes of constants".
inline std::string program_summary(const Program& program) {
  std::size_t primitives = 0;
  for (const ProgramSegment& segment : program.segments) primitives += segment.primitives.size();
  return fmt::format("{} with {}, {}, {} of constants", counted(program.segments.size(), "NPU segment"),
                     counted(primitives, "primitive"), counted(program.cpu_operators.size(), "CPU operator"),
                     counted(program.constants.size(), "byte"));
}

/// The program for people to read, in the order that it runs.
inline std::string program_listing(const Program& program) {
  const auto in_subgraph = [](std::size_t subgraph) {
    return subgraph > 0 ? fmt::format(" (subgraph {})", subgraph) : "";
  };
  const std::string release = program.release.empty() ? "" : ", " + program.release;
  std::string text = detail::escape_terminal(program.target + release) + ": " + program_summary(program) + "\n" +
                     detail::listing::describe_model_ports(program);
  auto on_cpu = program.cpu_operators.begin();
  for (std::size_t index = 0; index <= program.segments.size(); ++index) {
    for (const char* gap = "\n"; on_cpu != program.cpu_operators.end() && on_cpu->before_segment <= index;
         ++on_cpu, gap = "") {
      text += fmt::format("{}cpu {}{}\n", gap, detail::listing::describe(on_cpu->source),
                          in_subgraph(on_cpu->source.subgraph));
    }
    if (index == program.segments.size()) break;
    const ProgramSegment& segment = program.segments[index];
    text += fmt::format("\nsegment {}{}\n{}", index, in_subgraph(segment.subgraph), detail::listing::describe(segment));
  }
  return text;
}

}  // namespace opgate
