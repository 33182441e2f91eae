#include "ethos_u/evaluator/products.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "ethos_u/evaluator/filter.hpp"
#include "ethos_u/evaluator/vectorised.hpp"

namespace opgate::detail::evaluator {
namespace {

using Channels = Rows<const std::int16_t>;

/// Some patches by one group of channels, so that each value that is loaded serves several products. Compilers turn
/// each sum into multiply-add instructions.
template <int Patches, class Value>
[[gnu::always_inline]] inline void add_tile(Rows<const Value> patches, Channels channels, std::size_t length,
                                            std::int64_t* totals) {
  std::array<std::array<Sum<Value>, Filter::channel_group>, Patches> sums{};
  for (std::size_t i = 0; i < length / Filter::weight_group * Filter::weight_group; ++i) {
    for (int p = 0; p < Patches; ++p) {
      for (int c = 0; c < Filter::channel_group; ++c) sums[p][c] += Sum<Value>{patches[p][i]} * channels[c][i];
    }
  }
  for (int p = 0; p < Patches; ++p) {
    for (int c = 0; c < Filter::channel_group; ++c) totals[p * channels.count + c] += sums[p][c];
  }
}

}  // namespace

template <class Value>
void add_products(Rows<const Value> patches, Channels channels, std::int64_t length, std::int64_t* totals) {
  vectorised([=] {
    for (std::int64_t c = 0; c < channels.count; c += Filter::channel_group) {
      const Channels group{channels[c], channels.count, channels.stride};
      const auto from = [&patches](std::int64_t p) { return Rows<const Value>{patches[p], 0, patches.stride}; };
      std::int64_t p = 0;
      for (; p + 2 <= patches.count; p += 2) add_tile<2>(from(p), group, length, totals + p * channels.count + c);
      if (p < patches.count) add_tile<1>(from(p), group, length, totals + p * channels.count + c);
    }
  });
}

template <class Value>
void add_channel_products(std::span<const Tap<Value>> taps, std::int64_t depth, std::int64_t* totals) {
  vectorised([=] {
    constexpr std::int64_t most = 256;
    std::array<Sum<Value>, most> sums;
    for (std::int64_t first = 0; first < depth; first += most) {
      const std::int64_t count = std::min(most, depth - first);
      std::fill_n(sums.begin(), count, 0);
      for (const auto [values, weights] : taps) {
        for (std::int64_t c = 0; c < count; ++c) sums[c] += Sum<Value>{values[first + c]} * weights[first + c];
      }
      for (std::int64_t c = 0; c < count; ++c) totals[first + c] += sums[c];
    }
  });
}

template void add_products(Rows<const std::int16_t>, Channels, std::int64_t, std::int64_t*);
template void add_products(Rows<const std::int64_t>, Channels, std::int64_t, std::int64_t*);
template void add_channel_products(std::span<const Tap<std::int16_t>>, std::int64_t, std::int64_t*);
template void add_channel_products(std::span<const Tap<std::int64_t>>, std::int64_t, std::int64_t*);

}  // namespace opgate::detail::evaluator
