#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include <opgate/compiler/detail/arithmetic.hpp>

/// Where a feature map's elements lie. A program's maps are one linear tile; a command stream's can be more.
namespace opgate::detail::evaluator {

enum class Layout : std::uint8_t {
  linear,  ///< NHWC: a pixel's channels are contiguous.
  brick,   ///< NHCWB16: they come in groups of 16, Placement::brick_stride apart.
};

inline constexpr std::int32_t brick_depth = 16;

/// Tiles 0 and 2 are the top and bottom of the first `left_width` columns, and tiles 1 and 3 those of the rest.
struct Placement {
  static constexpr std::int32_t unsplit = std::numeric_limits<std::int32_t>::max();

  Layout layout = Layout::linear;
  std::int32_t left_width = unsplit;
  std::array<std::int32_t, 2> top_heights{unsplit, unsplit};  ///< Of tiles 0 and 1.
  std::array<std::int64_t, 3> later_tiles{};  ///< The offsets of tiles 1 to 3. Tile 0's is the map's own.
  std::int64_t brick_stride = 0;

  constexpr std::int64_t base(const FeatureMap& map, int tile) const {
    return tile == 0 ? map.offset : later_tiles[tile - 1];
  }

  /// The offset of a pixel's first channel.
  constexpr std::int64_t pixel(const FeatureMap& map, std::int64_t y, std::int64_t x) const {
    const int right = x >= left_width ? 1 : 0;
    const int lower = y >= top_heights[right] ? 1 : 0;
    return base(map, right + 2 * lower) + (y - lower * top_heights[right]) * map.row_stride +
           (x - right * left_width) * map.column_stride;
  }
};

/// Pixels of one row and one tile, and channels that are contiguous in each.
struct Strip {
  std::int64_t offset;  ///< Of its first element. The next pixel is a column stride further on.
  std::int64_t pixel;   ///< How many pixels were visited before its first.
  std::int64_t pixels;
  std::int64_t channel;
  std::int64_t channels;
};

constexpr std::int64_t round_up(std::int64_t value, std::int64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

// How far an output's windows reach into the input, after any upscaling.
constexpr std::int64_t rows_read(const Primitive& primitive) {
  const Kernel& kernel = primitive.kernel;
  return (primitive.output.height - 1) * std::int64_t{kernel.stride.h} + dilated(kernel.size.h, kernel.dilation.h) -
         kernel.border.top - kernel.border.bottom;
}
constexpr std::int64_t columns_read(const Primitive& primitive) {
  const Kernel& kernel = primitive.kernel;
  return (primitive.output.width - 1) * std::int64_t{kernel.stride.w} + dilated(kernel.size.w, kernel.dilation.w) -
         kernel.border.left - kernel.border.right;
}

/// How many taps a window has, and how many input channels an output channel takes at each.
constexpr std::int64_t window_of(const Primitive& primitive) {
  return std::int64_t{primitive.kernel.size.h} * primitive.kernel.size.w;
}
constexpr std::int64_t inputs_at_a_tap(const Primitive& primitive) {
  return primitive.type == PrimitiveType::conv ? primitive.input.depth : 1;
}

constexpr std::int64_t pixels_of(const FeatureMap& map) { return std::int64_t{map.height} * map.width; }

/// How many of a pixel's channels are contiguous.
constexpr std::int64_t group_depth(const FeatureMap& map, const Placement& placement) {
  return placement.layout == Layout::brick ? brick_depth : map.depth;
}

/// Calls `visit(strip)` to cover `count` pixels, from the one that is `first` in reading order.
template <class Visit>
constexpr void for_each_strip(const FeatureMap& map, const Placement& placement, std::int64_t first, std::int64_t count,
                              Visit visit) {
  const std::int64_t group = group_depth(map, placement);
  std::int64_t y = first == 0 ? 0 : first / map.width;
  std::int64_t x = first - y * map.width;
  for (std::int64_t done = 0; done < count;) {
    const std::int64_t edge = x < placement.left_width ? std::min(placement.left_width, map.width) : map.width;
    const std::int64_t pixels = std::min(count - done, edge - x);
    std::int64_t offset = placement.pixel(map, y, x);
    for (std::int64_t c = 0; c < map.depth; c += group, offset += placement.brick_stride) {
      visit(Strip{offset, done, pixels, c, std::min(group, map.depth - c)});
    }
    done += pixels;
    x += pixels;
    if (x == map.width) {
      x = 0;
      ++y;
    }
  }
}

/// Doubles an input's height and width before it is padded.
enum class Upscale : std::uint8_t {
  none,
  nearest,  ///< Each sample is repeated.
  zeros,    ///< The samples keep the even positions, and the gaps contribute nothing.
};

/// What the hardware can do and a program never asks for.
struct Modes {
  Upscale upscale = Upscale::none;
  /// For an add or a sub with no InputScale: what Primitive::input and input2 are multiplied by.
  std::array<std::int32_t, 2> input_factors{1, 1};
  Rounding input_rounding = Rounding::twice;  ///< Of an InputScale.
  bool truncates = false;     ///< The output scale rounds towards zero, whatever Primitive::rounding says.
  bool clamps_int32 = false;  ///< Primitive::clamp applies to an int32 output too.

  constexpr Rescaler rescaler(Scale scale, Rounding rounding) const {
    return truncates ? Rescaler::towards_zero(scale) : Rescaler{scale, rounding};
  }
};

/// Whether each output pixel's window is the input pixel in the same place.
constexpr bool is_pointwise(const Primitive& primitive, const Modes& modes) {
  const Kernel& kernel = primitive.kernel;
  return kernel.size == Extent{} && kernel.stride == Extent{} && kernel.border.empty() &&
         modes.upscale == Upscale::none;
}

}  // namespace opgate::detail::evaluator
