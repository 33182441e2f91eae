#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "compiler/harness.hpp"
#include "ethos_u/stream/executor.hpp"
#include "support/stream_writer.hpp"

namespace opgate::test {

inline constexpr std::array runnable_chips{&chips::ethos_u55_32,  &chips::ethos_u55_64,  &chips::ethos_u55_128,
                                           &chips::ethos_u55_256, &chips::ethos_u65_256, &chips::ethos_u65_512};

/// A dense linear map in the arena.
inline FeatureMap arena_map(std::int64_t offset, DataType type, std::int32_t height, std::int32_t width,
                            std::int32_t depth) {
  const std::int64_t pixel = depth * bit_width(type) / 8;
  return {1, offset, type, 0, height, width, depth, width * pixel, pixel};
}

/// With a block and banks that suit an Ethos-U55-128.
inline stream::Operation operation_of(PrimitiveType type, const FeatureMap& input, const FeatureMap& output) {
  const bool elementwise = detail::is_elementwise(type);
  return {.primitive = {.type = type, .input = input, .output = output},
          .block = {1, 2, 16},
          .banks = {elementwise ? 22 : 6, 10, elementwise ? 22 : 14}};
}

/// Memory to run streams in. It works out addresses by itself, and not as the executor does.
struct Bench {
  Hardware chip = chips::ethos_u55_128;
  std::vector<std::byte> constants{};
  std::vector<std::byte> arena = std::vector<std::byte>(1 << 18);

  stream::Regions regions() { return {stream::Region::read_only(constants), stream::Region::read_write(arena)}; }

  void run(const std::vector<StreamAction>& actions) {
    const stream::Stream decoded = stream::decode(commands_of(actions, chip), chip);
    stream::Executor{decoded}.run(regions());
  }

  stream::ByteRange add_constant(std::vector<std::byte> bytes) {
    bytes.resize((bytes.size() + 15) / 16 * 16);
    const stream::ByteRange range{0, std::ssize(constants), std::ssize(bytes)};
    constants.insert(constants.end(), bytes.begin(), bytes.end());
    return range;
  }

  void store(const FeatureMap& map, const Numbers& values, const stream::Placement& placement = {}) {
    for (std::int64_t i = 0; i < std::ssize(values); ++i)
      std::memcpy(element(map, placement, i), &values[i], bit_width(map.type) / 8);
  }

  Numbers load(const FeatureMap& map, const stream::Placement& placement = {}) {
    Numbers values(std::int64_t{map.height} * map.width * map.depth);
    for (std::int64_t i = 0; i < std::ssize(values); ++i) {
      std::memcpy(&values[i], element(map, placement, i), bit_width(map.type) / 8);
      if (values[i] > limits_of(map.type).max) values[i] -= std::int64_t{1} << bit_width(map.type);
    }
    return values;
  }

  std::byte* element(const FeatureMap& map, const stream::Placement& placement, std::int64_t index) {
    const std::int64_t size = bit_width(map.type) / 8;
    const std::int64_t c = index % map.depth;
    std::int64_t x = index / map.depth % map.width;
    std::int64_t y = index / map.depth / map.width;
    int tile = 0;
    if (x >= placement.left_width) {
      x -= placement.left_width;
      tile = 1;
    }
    if (y >= placement.top_heights[tile]) {
      y -= placement.top_heights[tile];
      tile += 2;
    }
    const std::int64_t base = tile == 0 ? map.offset : placement.later_tiles[tile - 1];
    const std::int64_t within_row = placement.layout == stream::Layout::linear
                                        ? x * map.column_stride + c * size
                                        : c / 16 * placement.brick_stride + (x * 16 + c % 16) * size;
    return &arena.at(base + y * map.row_stride + within_row);
  }
};

}  // namespace opgate::test
