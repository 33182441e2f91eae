#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

/// What several fuzzers take: a number, and then bytes. For a stream, the number has the chip in its low byte and the
/// length of the commands above, and the constants follow those. For weights, it is their count. For a compiled model,
/// it is the length of the source, which comes first.
namespace opgate::fuzz {

struct Numbered {
  std::uint32_t number = 0;
  std::span<const std::byte> bytes{};

  static Numbered read(std::span<const std::byte> input) {
    Numbered parts;
    const std::size_t header = std::min(input.size(), sizeof parts.number);
    std::ranges::copy(input.first(header), std::as_writable_bytes(std::span{&parts.number, 1}).begin());
    parts.bytes = input.subspan(header);
    return parts;
  }

  std::vector<std::byte> written() const {
    std::vector<std::byte> input(sizeof number + bytes.size());
    std::ranges::copy(bytes, std::ranges::copy(std::as_bytes(std::span{&number, 1}), input.begin()).out);
    return input;
  }
};

}  // namespace opgate::fuzz
