#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ethos_u/stream/stream.hpp"

namespace opgate::test {

/// A dense int8 map in the arena.
inline FeatureMap dense_map(std::int32_t height, std::int32_t width, std::int32_t depth, std::int64_t offset = 0) {
  return {1, offset, DataType::int8, 0, height, width, depth, std::int64_t{width} * depth, depth};
}

/// 16x16x32 to 16x16x32 in four blocks, with a 1x1 kernel and 1,344 bytes of weights and scales in `region`.
inline detail::stream::Operation pointwise_conv(int region) {
  detail::stream::Operation conv;
  conv.primitive = {.type = PrimitiveType::conv, .input = dense_map(16, 16, 32), .output = dense_map(16, 16, 32, 8192)};
  conv.cores[0] = {{region, 320, 1024}, {region, 0, 320}};
  conv.block = {8, 8, 32};
  return conv;
}

/// Commands by their numbers, which suits every Ethos-U.
class Words {
 public:
  Words& command(std::uint32_t opcode, std::uint32_t parameter = 0) {
    words_.push_back(opcode | parameter << 16U);
    return *this;
  }

  Words& datum(std::uint32_t opcode, std::uint32_t data) {
    words_.insert(words_.end(), {opcode | 0x4000U, data});
    return *this;
  }

  /// From the arena to the arena, and waited for.
  Words& copy(std::uint32_t from, std::uint32_t to, std::uint32_t size) {
    return command(0x130, 1)
        .command(0x131, 1)
        .datum(0x30, from)
        .datum(0x31, to)
        .datum(0x32, size)
        .command(0x10)
        .command(0x11);
  }

  Words& stop() { return command(0, 0xFFFF); }

  std::span<const std::byte> bytes() const { return std::as_bytes(std::span{words_}); }

 private:
  std::vector<std::uint32_t> words_;
};

}  // namespace opgate::test
