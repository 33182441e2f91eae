#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "ethos_u/evaluator/pixels.hpp"
#include "ethos_u/evaluator/products.hpp"

namespace opgate::detail::evaluator {
namespace {

constexpr std::int64_t largest_weight = 255;

/// A conv or a depthwise. The input is unpacked without its zero point, so that the inner loops are plain products of
/// Value. They add up in Sum for as many taps as cannot overflow it, and then join a wide total.
template <class Value>
class Convolution {
 public:
  Convolution(const Job& job, std::int64_t largest_input, std::vector<Value>& unpacked)
      : job_(job),
        filter_(*job.filter),
        window_(job),
        depth_(job.primitive.input.depth),
        channels_(job.primitive.output.depth),
        is_conv_(job.primitive.type == PrimitiveType::conv),
        totals_stride_(is_conv_ ? round_up(channels_, Filter::channel_group) : channels_),
        safe_taps_(std::numeric_limits<Sum<Value>>::max() / (largest_input * largest_weight)) {
    const Primitive& primitive = job.primitive;
    const std::int64_t accumulator = std::int64_t{1} << (accumulator_bits() - 1);
    may_overflow_ = saturating_mul(largest_input * largest_weight, taps_of(primitive)) >= accumulator;

    // A conv reads all its weights for each batch, so it takes several pixels even if they are deep.
    batch_ = batch_of(channels_);
    if (is_conv_) {
      const std::int64_t most = std::max<std::int64_t>(1, 65536 / std::max(filter_.channel_stride, channels_));
      batch_ = std::min(std::max<std::int64_t>(round_up(batch_, 2), 8), most);
    }
    batch_ = std::min(batch_, pixels_of(primitive.output));

    // A pointwise conv's last patch runs on into the patches, where its weights are zero.
    const std::int64_t image = elements_of(primitive.input);
    image_ = room(unpacked, image + (is_conv_ ? batch_ * filter_.channel_stride : 0)).data();
    patches_ = image_ + image;
    read_pixels(primitive.input, job.input, 0, pixels_of(primitive.input), image_);
  }

  void run(Workspace& workspace) {
    for_each_batch(job_, batch_, workspace, [&](std::int64_t first, std::int64_t count, Wide values) {
      const Wide totals = room(workspace.values2, count * totals_stride_);
      std::ranges::fill(totals, 0);
      is_conv_ ? across_channels(first, count, totals.data()) : channel_by_channel(first, count, totals.data());
      if (may_overflow_) require_bits(totals, accumulator_bits(), "the accumulator");
      scale(count, totals.data(), values.data());
    });
  }

 private:
  int accumulator_bits() const { return element_size(job_.primitive.input.type) == 2 ? 40 : 32; }

  const Value* pixel(std::int64_t y, std::int64_t x) const {
    return image_ + (y * job_.primitive.input.width + x) * depth_;
  }

  /// Lays out what each pixel's window covers as one vector, in the order of a channel's weights.
  void gather_patches(std::int64_t first, std::int64_t count) {
    std::fill_n(patches_, count * filter_.channel_stride, Value{});
    for (std::int64_t p = 0; p < count; ++p) {
      window_.for_each_tap(first + p, [&](std::int64_t tap, std::int64_t y, std::int64_t x) {
        std::copy_n(pixel(y, x), depth_, patches_ + p * filter_.channel_stride + tap * depth_);
      });
    }
  }

  void across_channels(std::int64_t first, std::int64_t count, std::int64_t* totals) {
    const bool pointwise = is_pointwise(job_.primitive, job_.modes);
    if (!pointwise) gather_patches(first, count);
    const std::int64_t length = filter_.channel_stride;
    const std::int64_t stride = pointwise ? depth_ : length;
    const Value* patches = pointwise ? image_ + first * depth_ : patches_;
    const std::int64_t part = safe_taps_ / Filter::weight_group * Filter::weight_group;
    for (std::int64_t start = 0; start < length; start += part) {
      add_products(Rows<const Value>{patches + start, count, stride}, {&filter_.weights[start], totals_stride_, length},
                   std::min(part, length - start), totals);
    }
  }

  void channel_by_channel(std::int64_t first, std::int64_t count, std::int64_t* totals) {
    for (std::int64_t p = 0; p < count; ++p, totals += depth_) {
      std::array<Tap<Value>, 16> taps;  // So few cannot overflow a Sum.
      std::size_t waiting = 0;
      const auto flush = [&] {
        add_channel_products(std::span<const Tap<Value>>{taps}.first(std::exchange(waiting, 0)), depth_, totals);
      };
      window_.for_each_tap(first + p, [&](std::int64_t tap, std::int64_t y, std::int64_t x) {
        taps[waiting++] = {pixel(y, x), &filter_.weights[tap * depth_]};
        if (waiting == taps.size()) flush();
      });
      flush();
    }
  }

  void scale(std::int64_t count, const std::int64_t* totals, std::int64_t* values) const {
    constexpr std::int64_t far = saturated - (std::int64_t{1} << 40);  // Any accumulator can be added to it.
    const std::int64_t channels = channels_;
    const std::int64_t stride = totals_stride_;
    for (std::int64_t c = 0; c < channels; ++c) {
      const Rescaler rescaler = filter_.rescalers[c];
      const std::int64_t bias = clamp_to({-far, far}, filter_.biases[c]);
      for (std::int64_t p = 0; p < count; ++p) {
        values[p * channels + c] = rescaler(totals[p * stride + c] + bias);
      }
    }
  }

  const Job& job_;
  const Filter& filter_;
  Window window_;
  std::int64_t depth_, channels_;
  bool is_conv_;
  std::int64_t totals_stride_, safe_taps_;
  bool may_overflow_ = false;
  std::int64_t batch_ = 1;
  Value* image_ = nullptr;
  Value* patches_ = nullptr;
};

}  // namespace

void run_convolution(const Job& job, Workspace& workspace) {
  const FeatureMap& input = job.primitive.input;
  const Range stored = range_of(input.type);
  const Range values{stored.min - input.zero_point, stored.max - input.zero_point};
  const std::int64_t largest = std::max(values.max, -values.min);
  if (saturating_mul(largest * largest_weight, taps_of(job.primitive)) == saturated) {
    throw UnknownResult("its sums could overflow 64 bits");
  }
  if (const Range narrow = range_of(DataType::int16); narrow.contains(values.min) && narrow.contains(values.max)) {
    Convolution<std::int16_t>{job, largest, workspace.narrow}.run(workspace);
  } else {
    std::vector<std::int64_t> unpacked;
    Convolution<std::int64_t>{job, largest, unpacked}.run(workspace);
  }
}

}  // namespace opgate::detail::evaluator
