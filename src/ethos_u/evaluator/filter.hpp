#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>

namespace opgate::detail::evaluator {

/// The constants of a conv or a depthwise, unpacked for the inner loops.
struct Filter {
  /// A conv's loops take this many output channels, and this many of a channel's weights, at a time.
  static constexpr std::int64_t channel_group = 4;
  static constexpr std::int64_t weight_group = 16;

  /// All zeros, for the caller to fill in.
  explicit Filter(const Primitive& primitive);
  /// From a program's constants.
  Filter(const Primitive& primitive, std::span<const std::byte> constants);

  /// Where the weight lies that an output channel gives to one input channel at one tap, counted row by row.
  /// A depthwise has only input channel 0.
  std::int64_t index(std::int64_t output_channel, std::int64_t tap, std::int64_t input_channel) const {
    return output_channel * channel_stride + tap * tap_stride + input_channel;
  }

  /// The memory that it holds.
  std::int64_t bytes() const {
    return static_cast<std::int64_t>(sizeof(Filter) + std::span{weights}.size_bytes() + std::span{biases}.size_bytes() +
                                     std::span{rescalers}.size_bytes());
  }

  std::int64_t channel_stride = 1;
  std::int64_t tap_stride = 1;
  std::vector<std::int16_t> weights;  ///< Less their zero point, and padded with zeros to whole groups.
  std::vector<std::int64_t> biases;
  std::vector<Rescaler> rescalers;
};

}  // namespace opgate::detail::evaluator
