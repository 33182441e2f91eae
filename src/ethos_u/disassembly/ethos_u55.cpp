#include <fmt/format.h>

#include "ethos_u/disassembly/disassembly.hpp"
#include "ethos_u/disassembly/notation.hpp"

namespace opgate::detail::disassembly {
namespace {

using stream::Operation;

std::string spell_map(const FeatureMap& map, const stream::Placement& placement) {
  const bool tiled = placement.left_width < map.width || placement.top_heights[0] < map.height;
  return spell_shape(map) + spell_storage(map, placement.layout == stream::Layout::brick, tiled);
}

/// `spell(map, placement)` gives each operand that is in memory.
template <class Spell>
std::string spell_flow(const Operation& operation, Spell spell) {
  const Primitive& primitive = operation.primitive;
  std::string inputs = spell(primitive.input, operation.input);
  if (is_binary(primitive.type)) {
    const std::string second = operation.scalar ? fmt::format("{} {}{}", name(primitive.input2.type), *operation.scalar,
                                                              spell_zero_point(primitive.input2))
                                                : spell(primitive.input2, operation.input2);
    inputs = primitive.reversed ? second + ", " + inputs : inputs + ", " + second;
  }
  const int upscale = static_cast<int>(operation.modes.upscale);
  return fmt::format("{} -> {}{}", inputs, spell(primitive.output, operation.output),
                     has_window(primitive.type) ? spell_kernel(primitive.kernel, upscale) : "");
}

std::string spell_weights(const Operation& operation) {
  std::int64_t bytes = 0;
  for (const stream::CoreConstants& core : operation.cores) bytes += core.weights.size;
  const stream::ByteRange& first = operation.cores[0].weights;
  return fmt::format("  weights {} B {}", bytes, spell_address(first.region, first.offset));
}

std::string spell_arithmetic(const Operation& operation) {
  const Primitive& primitive = operation.primitive;
  std::string text = has_weights(primitive.type) ? spell_weights(operation) : "";
  const auto side = [&](int input) { return (input == 0) != primitive.reversed ? "left" : "right"; };
  if (const auto& scaled = primitive.input_scale) {
    text += fmt::format("  {} x{}>>{}", side(scaled->input), scaled->scale.multiplier, scaled->scale.shift);
  }
  for (const int input : {0, 1}) {
    const std::int32_t factor = operation.modes.input_factors.at(input);
    if (factor != 1) text += fmt::format("  {} x{}", side(input), factor);
  }
  if (!has_weights(primitive.type) && primitive.scale != Scale{}) {
    text += fmt::format("  x{}>>{} {}", primitive.scale.multiplier, primitive.scale.shift,
                        operation.modes.truncates ? "truncated" : name(primitive.rounding));
  }
  switch (primitive.function) {
    case OutputFunction::table: return text + "  table " + spell_address(stream::shared_buffer, primitive.table);
    case OutputFunction::clamp:
      return primitive.output.type == DataType::int32 ? text
                                                      : text + spell_clamp(primitive.clamp, primitive.output.type);
    default: return fmt::format("{}  {}", text, name(primitive.function));
  }
}

}  // namespace

std::string_view name_of(const stream::Step& step) {
  if (const Operation* operation = step.operation()) return name(operation->primitive.type);
  return step.transfer() != nullptr ? "dma" : "wait";
}

std::string summary_of(const stream::Step& step) {
  if (const Operation* operation = step.operation()) {
    return spell_flow(*operation, [](const FeatureMap& map, const stream::Placement&) { return spell_shape(map); });
  }
  if (const stream::Transfer* transfer = step.transfer()) {
    return fmt::format("{} B {} -> {}", transfer->source.size, region_name(transfer->source.region),
                       region_name(transfer->destination.region));
  }
  return spell_wait(step.wait()->what == stream::Wait::For::transfers, step.wait()->unfinished);
}

std::string operands_of(const stream::Step& step) {
  if (const Operation* operation = step.operation()) {
    const stream::Block& block = operation->block;
    return fmt::format("{}{}  block {}x{}x{}{}", spell_flow(*operation, spell_map), spell_arithmetic(*operation),
                       block.height, block.width, block.depth,
                       operation->unmodelled == nullptr ? "" : fmt::format("  with {}", operation->unmodelled));
  }
  if (const stream::Transfer* transfer = step.transfer()) {
    const stream::ByteRange &from = transfer->source, &to = transfer->destination;
    return fmt::format("{} B {} -> {}", from.size, spell_address(from.region, from.offset),
                       spell_address(to.region, to.offset));
  }
  return summary_of(step);
}

}  // namespace opgate::detail::disassembly
