#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>

#include "ethos_u/evaluator/narrow_scales.hpp"
#include "ethos_u/evaluator/vectors.hpp"

namespace opgate::detail::evaluator {

/// The constants of a conv or a depthwise, unpacked for the inner loops. The weights are less their zero point, and
/// lie by group of output channels, tap, pair of input channels, output channel and input channel, padded with zeros.
class Filter {
 public:
  static constexpr std::int64_t channel_group = NarrowScales::channel_group;
  static constexpr std::int64_t pair_stride = 2 * channel_group;

  /// An output channel, a tap counted row by row, and an input channel. A depthwise has only input channel 0.
  struct Place {
    std::int64_t output_channel = 0;
    std::int64_t tap = 0;
    std::int64_t input_channel = 0;
  };

  /// All zeros, for the caller to fill in.
  explicit Filter(const Primitive& primitive);
  /// From a program's constants.
  Filter(const Primitive& primitive, std::span<const std::byte> constants);

  const std::int16_t& weight(Place place) const { return weights_[index(place)]; }
  std::int64_t tap_stride() const { return tap_stride_; }

  // The weights for `count` input channels, from an even one.
  void get_weights(Place first, std::int64_t count, std::int16_t* to) const {
    copy_pairs(&weight(first), pair_stride, count, to, 2);
  }
  void set_weights(Place first, std::int64_t count, const std::int16_t* from) {
    copy_pairs(from, 2, count, &weights_[index(first)], pair_stride);
  }

  std::int64_t bias(std::int64_t channel) const { return biases_[channel]; }
  Rescaler rescaler(std::int64_t channel) const { return rescalers_[channel]; }
  const NarrowScales& narrow_scales() const { return narrow_scales_; }
  void set_channel(std::int64_t channel, std::int64_t bias, Rescaler rescaler);

  /// The memory that it holds.
  std::int64_t bytes() const;

 private:
  std::size_t index(Place place) const {
    const auto output = static_cast<std::size_t>(place.output_channel);
    const auto input = static_cast<std::size_t>(place.input_channel);
    return static_cast<std::size_t>(output / channel_group * group_stride_ + place.tap * tap_stride_ +
                                    input / 2 * pair_stride + output % channel_group * 2 + input % 2);
  }

  static void copy_pairs(const std::int16_t* from, std::int64_t from_stride, std::int64_t count, std::int16_t* to,
                         std::int64_t to_stride) {
    const std::int64_t pairs = count / 2;
    for (std::int64_t i = 0; i < pairs; ++i) std::memcpy(to + i * to_stride, from + i * from_stride, 2 * sizeof *to);
    if (count % 2 != 0) to[pairs * to_stride] = from[pairs * from_stride];
  }

  std::int64_t tap_stride_, group_stride_;
  Aligned<std::int16_t> weights_;
  std::vector<std::int64_t> biases_;
  std::vector<Rescaler> rescalers_;
  NarrowScales narrow_scales_;
};

}  // namespace opgate::detail::evaluator
