#include "ethos_u/disassembly/notation.hpp"

#include <array>

#include <fmt/format.h>

#include "ethos_u/disassembly/disassembly.hpp"

namespace opgate::detail::disassembly {

std::string_view region_name(int region) {
  constexpr std::array<std::string_view, stream::region_count + 1> names{
      "const", "arena", "staging", "inputs", "outputs", "region5", "region6", "region7", "npu"};
  return names.at(static_cast<std::size_t>(region));
}

std::string spell_address(int region, std::int64_t offset) {
  return fmt::format("{}{:+}", region_name(region), offset);
}

std::string spell_shape(const FeatureMap& map) {
  return fmt::format("{}[{},{},{}]", name(map.type), map.height, map.width, map.depth);
}

std::string spell_zero_point(const FeatureMap& map) {
  return map.zero_point == 0 ? "" : fmt::format(" zero {}", map.zero_point);
}

std::string spell_storage(const FeatureMap& map, bool bricks, bool tiled) {
  std::string text = " " + spell_address(map.buffer, map.offset);
  const std::int64_t pixel = std::int64_t{map.depth} * bit_width(map.type) / 8;
  if (bricks) {
    text += " bricks";
  } else if ((map.width > 1 && map.column_stride != pixel) || (map.height > 1 && map.row_stride != pixel * map.width)) {
    text += fmt::format(" step({},{})", map.row_stride, map.column_stride);
  }
  return text + (tiled ? " tiled" : "") + spell_zero_point(map);
}

std::string spell_kernel(const Kernel& kernel, int upscale) {
  const auto& [size, stride, dilation, padding, border] = kernel;
  std::string text = fmt::format("  kernel {}x{}", size.h, size.w);
  if (stride != Extent{}) text += fmt::format(" stride {}x{}", stride.h, stride.w);
  if (dilation != Extent{}) text += fmt::format(" dilation {}x{}", dilation.h, dilation.w);
  if (!border.empty()) text += fmt::format(" pad({},{},{},{})", border.top, border.bottom, border.left, border.right);
  if (upscale != 0) text += upscale == 1 ? " upscale nearest" : " upscale zeros";
  return text;
}

std::string spell_clamp(Range clamp, DataType type) {
  const Range whole = range_of(type);
  return clamp.min <= whole.min && clamp.max >= whole.max ? "" : fmt::format("  clamp({},{})", clamp.min, clamp.max);
}

std::string spell_wait(bool transfers, int unfinished) {
  const std::string_view what = transfers ? "transfers" : "operations";
  return unfinished == 0 ? fmt::format("for all {}", what)
                         : fmt::format("for all {} but the last {}", what, unfinished);
}

}  // namespace opgate::detail::disassembly
