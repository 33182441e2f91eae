#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "ethos_u/stream/encode.hpp"

/// Lets tests build their own streams.
namespace opgate::test {

namespace stream = detail::stream;

using StreamAction = decltype(stream::Step::action);

inline std::vector<std::byte> commands_of(const std::vector<StreamAction>& actions, const Hardware& chip) {
  stream::Encoder encoder{chip};
  for (const StreamAction& action : actions) std::visit([&encoder](const auto& step) { encoder.add(step); }, action);
  return std::move(encoder).finish();
}

/// The simplest valid weight stream: slices of nine-bit codes, with no palette and no runs.
inline std::vector<std::byte> plain_weights(std::span<const std::int16_t> weights) {
  std::vector<bool> bits;
  const auto put = [&bits](std::int64_t value, int count) {
    for (int bit = 0; bit < count; ++bit) bits.push_back((value >> bit & 1) != 0);
  };
  for (std::size_t first = 0; first < weights.size(); first += 32767) {
    const auto slice = weights.subspan(first, std::min<std::size_t>(32767, weights.size() - first));
    put(6, 3);
    put(std::ssize(slice) - 1, 15);
    put(0b1'0'111, 5);
    put(7 << 10, 13);
    for (const int weight : slice) put(weight < 0 ? 1 - 2 * weight : 2 * weight, 9);
  }
  bits.resize((bits.size() + 127) / 128 * 128, true);
  std::vector<std::byte> bytes(bits.size() / 8);
  for (std::size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= static_cast<std::byte>(bits[i] ? 1 << i % 8 : 0);
  return bytes;
}

}  // namespace opgate::test
