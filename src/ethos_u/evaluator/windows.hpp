#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <vector>

#include "ethos_u/evaluator/memory.hpp"

/// conv, depthwise, the pools and reduce_sum.
namespace opgate::detail::evaluator {

/// Calls `visit(tap, y, x)` for each tap of an output's window that is not padding.
template <class Visit>
void for_each_tap(const Primitive& primitive, std::int64_t output_y, std::int64_t output_x, Visit visit) {
  const Kernel& kernel = primitive.kernel;
  for (std::int64_t row = 0; row < kernel.size.h; ++row) {
    const std::int64_t y = output_y * kernel.stride.h + row * kernel.dilation.h - kernel.border.top;
    if (y < 0 || y >= primitive.input.height) continue;
    for (std::int64_t column = 0; column < kernel.size.w; ++column) {
      const std::int64_t x = output_x * kernel.stride.w + column * kernel.dilation.w - kernel.border.left;
      if (x >= 0 && x < primitive.input.width) visit(row * kernel.size.w + column, y, x);
    }
  }
}

/// A conv or a depthwise. Inputs and weights are unpacked without their zero points, so that the
/// inner loops are plain products of Value that add up in Sum, which the compiler vectorises.
template <class Value, class Sum>
class Convolution {
 public:
  Convolution(const Memory& memory, const Primitive& primitive)
      : primitive_(primitive),
        depth_(primitive.input.depth),
        image_(elements_of(primitive.input)),
        weights_(taps_of(primitive) * primitive.output.depth),
        patch_(primitive.type == PrimitiveType::conv ? taps_of(primitive) : 0),
        sums_(primitive.output.depth) {
    for (std::int64_t y = 0; y < primitive.input.height; ++y) {
      for (std::int64_t x = 0; x < primitive.input.width; ++x) read_pixel(memory, primitive.input, y, x, pixel(y, x));
    }
    const std::byte* constants = memory.constants.data();
    const Weights stored = primitive.weights;
    with_element_type(stored.type, [&]<class T>(T) {
      for (std::int64_t i = 0; i < std::ssize(weights_); ++i) {
        weights_[i] = static_cast<Value>(load<T>(constants + stored.values, i) - stored.zero_point);
      }
    });
    for (std::int64_t c = 0; c < primitive.output.depth; ++c) {
      biases_.push_back(load<std::int64_t>(constants + stored.biases, c));
      scales_.push_back(
          {load<std::uint32_t>(constants + stored.multipliers, c), load<std::uint8_t>(constants + stored.shifts, c)});
    }
  }

  void run(Memory& memory) {
    for_each_pixel(memory, primitive_, [&](std::int64_t y, std::int64_t x, std::span<std::int64_t> values) {
      primitive_.type == PrimitiveType::conv ? across_channels(y, x) : channel_by_channel(y, x);
      const Rounding rounding = primitive_.rounding;
      for (std::size_t c = 0; c < values.size(); ++c)
        values[c] = rescale(saturating_add(sums_[c], biases_[c]), scales_[c], rounding);
    });
  }

 private:
  Value* pixel(std::int64_t y, std::int64_t x) { return &image_[(y * primitive_.input.width + x) * depth_]; }

  void across_channels(std::int64_t output_y, std::int64_t output_x) {
    if (!primitive_.kernel.border.empty()) std::ranges::fill(patch_, Value{});
    for_each_tap(primitive_, output_y, output_x, [&](std::int64_t tap, std::int64_t y, std::int64_t x) {
      std::copy_n(pixel(y, x), depth_, &patch_[tap * depth_]);
    });
    const std::size_t taps = patch_.size();
    const Value* patch = patch_.data();
    const Value* weights = weights_.data();
    for (Sum& result : sums_) {
      Sum sum = 0;
      for (std::size_t i = 0; i < taps; ++i) sum += Sum{patch[i]} * weights[i];
      result = sum;
      weights += taps;
    }
    require_accumulator();
  }

  void channel_by_channel(std::int64_t output_y, std::int64_t output_x) {
    std::ranges::fill(sums_, Sum{});
    for_each_tap(primitive_, output_y, output_x,
                 [&, sums = sums_.data(), depth = depth_](std::int64_t tap, std::int64_t y, std::int64_t x) {
                   const Value* values = pixel(y, x);
                   const Value* weights = &weights_[tap * depth];
                   for (std::int64_t c = 0; c < depth; ++c) sums[c] += Sum{values[c]} * weights[c];
                 });
    require_accumulator();
  }

  void require_accumulator() const {
    if constexpr (sizeof(Sum) == sizeof(std::int64_t)) {
      const std::int64_t reach = std::int64_t{1} << (primitive_.input.type == DataType::int16 ? 39 : 31);
      for (const Sum sum : sums_) {
        if (sum < -reach || sum >= reach) overflow(sum, "the accumulator");
      }
    }
  }

  const Primitive& primitive_;
  std::int64_t depth_;
  std::vector<Value> image_, weights_, patch_;
  std::vector<Sum> sums_;
  Channels biases_;
  std::vector<Scale> scales_;
};

inline void run_convolution(Memory& memory, const Primitive& primitive) {
  constexpr std::int64_t largest_weight = 255;
  const Range stored = range_of(primitive.input.type);
  const std::int64_t largest =
      std::max(stored.max - primitive.input.zero_point, primitive.input.zero_point - stored.min);
  const std::int64_t largest_sum = saturating_mul(largest * largest_weight, taps_of(primitive));
  if (largest_sum == saturated) throw Error("its sums could overflow 64 bits");
  if (largest <= range_of(DataType::int16).max && largest_sum <= range_of(DataType::int32).max) {
    Convolution<std::int16_t, std::int32_t>{memory, primitive}.run(memory);
  } else {
    Convolution<std::int64_t, std::int64_t>{memory, primitive}.run(memory);
  }
}

inline void run_pool(Memory& memory, const Primitive& primitive) {
  const bool averages = primitive.type == PrimitiveType::average_pool;
  Channels tap(primitive.input.depth);
  for_each_pixel(memory, primitive, [&](std::int64_t output_y, std::int64_t output_x, std::span<std::int64_t> values) {
    std::int64_t count = 0;
    for_each_tap(primitive, output_y, output_x, [&](std::int64_t /*tap*/, std::int64_t y, std::int64_t x) {
      if (count++ == 0) return read_pixel(memory, primitive.input, y, x, values.data());
      read_pixel(memory, primitive.input, y, x, tap.data());
      for (std::size_t c = 0; c < values.size(); ++c) {
        values[c] = averages ? saturating_add(values[c], tap[c]) : std::max(values[c], tap[c]);
      }
    });
    if (averages && count > 1) require_int32(values, "the accumulator");
    if (averages && !primitive.kernel.border.empty()) {
      for (std::int64_t& sum : values) sum = (sum + (sum < 0 ? -count : count) / 2) / count;
    }
    apply_scale(primitive, values);
  });
}

inline void run_reduce_sum(Memory& memory, const Primitive& primitive) {
  Channels channels(primitive.input.depth);
  for_each_pixel(memory, primitive, [&](std::int64_t y, std::int64_t x, std::span<std::int64_t> values) {
    read_pixel(memory, primitive.input, y, x, channels.data());
    values[0] = std::accumulate(channels.begin(), channels.end(), std::int64_t{0});
    require_int32(values, "the accumulator");
    apply_scale(primitive, values);
  });
}

}  // namespace opgate::detail::evaluator
