#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <random>
#include <span>

#include <opgate/view/arithmetic.hpp>

namespace opgate::detail::running {

/// Random numbers that are the same on every machine, as those of the standard distributions are not.
class Noise {
 public:
  explicit Noise(std::uint64_t seed) : engine_(seed) {}

  std::int64_t within(Range range) {
    return range.min + static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(range.max - range.min + 1));
  }

  void fill(std::span<std::byte> bytes) {
    for (std::size_t i = 0; i < bytes.size(); i += sizeof(std::uint64_t)) {
      const std::uint64_t word = engine_();
      std::memcpy(&bytes[i], &word, std::min(sizeof word, bytes.size() - i));
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace opgate::detail::running
