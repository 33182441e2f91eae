#include "ethos_u/evaluator/products.hpp"

#include <array>
#include <cstring>

#include "ethos_u/evaluator/placement.hpp"
#include "ethos_u/evaluator/vectorised.hpp"

namespace opgate::detail::evaluator {
namespace {

/// Some pixels by some vectors of channels. The sums stay in registers, and each load serves several of them.
template <class Sums, bool IsConv, int Pixels, int Width, class Value>
OPGATE_IN_LOOP void sum_tile(const Products<Value>& products, std::int64_t pixel, std::int64_t channel,
                             Sum<Value>* sums) {
  std::array<std::array<Sums, Width>, Pixels> tile{};
  std::array<const std::int16_t*, Width> weights{};
  for (int w = 0; w < Width; ++w) weights[w] = &products.filter->weight({channel + w * Sums::lanes});

  for (std::int64_t tap = products.first_tap; tap < products.end_tap; ++tap) {
    const Value* const* under = products.under + tap * products.pixels + pixel;
    const std::int64_t at_tap = tap * products.filter->tap_stride();
    if constexpr (IsConv) {
      for (std::int64_t i = products.first_input; i < products.end_input; i += 2) {
        for (int p = 0; p < Pixels; ++p) {
          for (int w = 0; w < Width; ++w)
            tile[p][w].add_pair(under[p] + i, weights[w] + at_tap + i * Filter::channel_group);
        }
      }
    } else {
      for (int p = 0; p < Pixels; ++p) {
        for (int w = 0; w < Width; ++w) tile[p][w].add_each(under[p] + channel + w * Sums::lanes, weights[w] + at_tap);
      }
    }
  }

  const std::int64_t stride = round_up(products.channels, Filter::channel_group);
  for (int p = 0; p < Pixels; ++p) {
    for (int w = 0; w < Width; ++w)
      std::memcpy(sums + (pixel + p) * stride + channel + w * Sums::lanes, &tile[p][w].sums, sizeof(Sums));
  }
}

template <class Sums, bool IsConv, int Width, class Value>
OPGATE_IN_LOOP void sum_channels(const Products<Value>& products, std::int64_t channel, Sum<Value>* sums) {
  std::int64_t pixel = 0;
  for (; pixel + pixel_group <= products.pixels; pixel += pixel_group)
    sum_tile<Sums, IsConv, pixel_group, Width>(products, pixel, channel, sums);
  for (; pixel < products.pixels; ++pixel) sum_tile<Sums, IsConv, 1, Width>(products, pixel, channel, sums);
}

template <class Sums, bool IsConv, class Value>
OPGATE_IN_LOOP void sum_all(const Products<Value> products, Sum<Value>* sums) {
  std::int64_t channel = 0;
  for (; channel + Sums::lanes < products.channels; channel += 2 * Sums::lanes)
    sum_channels<Sums, IsConv, 2>(products, channel, sums);
  if (channel < products.channels) sum_channels<Sums, IsConv, 1>(products, channel, sums);
}

}  // namespace

template <class Value>
void sum_products([[maybe_unused]] Vectors vectors, const Products<Value>& products, Sum<Value>* sums) {
  const auto loop = [&products, sums]<class Sums>(std::type_identity<Sums>) {
    products.is_conv ? sum_all<Sums, true>(products, sums) : sum_all<Sums, false>(products, sums);
  };
  if constexpr (std::is_same_v<Value, std::int16_t>) {
    with_sums(vectors, loop);
  } else {
    loop(std::type_identity<PlainSums<Value, Sum<Value>>>{});
  }
}

template void sum_products(Vectors, const Products<std::int16_t>&, std::int32_t*);
template void sum_products(Vectors, const Products<std::int64_t>&, std::int64_t*);

}  // namespace opgate::detail::evaluator
