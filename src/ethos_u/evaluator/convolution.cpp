#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "ethos_u/evaluator/pixels.hpp"
#include "ethos_u/evaluator/products.hpp"

namespace opgate::detail::evaluator {
namespace {

constexpr std::int64_t largest_weight = 255;

/// A conv or a depthwise. The input is unpacked without its zero point, so that the inner loops are plain products of
/// Value, and padding is a pixel of zeros.
template <class Value>
class Convolution {
 public:
  Convolution(const Job& job, std::int64_t largest_input, Unpacked<Value>& unpacked, Workspace& workspace)
      : job_(job),
        filter_(*job.filter),
        workspace_(workspace),
        window_(job),
        taps_(window_of(job.primitive)),
        inputs_(inputs_at_a_tap(job.primitive)),
        channels_(job.primitive.output.depth),
        padded_channels_(round_up(channels_, Filter::channel_group)),
        largest_product_(largest_input * largest_weight),
        batch_(batch_size()),
        under_(room(unpacked.taps, taps_ * batch_).data()),
        sums_(room(unpacked.sums, batch_ * padded_channels_).data()) {
    const FeatureMap& input = job.primitive.input;
    const std::int64_t elements = elements_of(input), zeros = input.depth + Filter::channel_group;
    image_ = room(unpacked.image, elements + zeros).data();
    padding_ = image_ + elements;
    std::fill_n(padding_, zeros, Value{});
    read_pixels(workspace.vectors, input, job.input, 0, pixels_of(input), image_);
  }

  void run() {
    if constexpr (std::is_same_v<Sum<Value>, std::int32_t>) {
      if (largest_sum() <= filter_.narrow_scales().reach()) return run_narrow();
    }
    run_wide();
  }

 private:
  std::int64_t largest_sum() const { return largest_product_ * taps_ * inputs_; }

  /// All the weights are read for each batch, so it has several pixels even if they are deep.
  std::int64_t batch_size() const {
    const std::int64_t wanted = round_up(std::max<std::int64_t>(batch_of(padded_channels_), 12), pixel_group);
    const std::int64_t most = std::max<std::int64_t>(1, 65536 / std::max(taps_, padded_channels_));
    return std::min({wanted, most, pixels_of(job_.primitive.output)});
  }

  /// All the products of some output pixels.
  Products<Value> products_of(std::int64_t first, std::int64_t count) {
    const std::int64_t width = job_.primitive.input.width, depth = job_.primitive.input.depth;
    window_.tabulate<const Value*>(first, count, under_, padding_, [=, image = image_](std::int64_t y, std::int64_t x) {
      return image + (y * width + x) * depth;
    });
    return {&filter_, job_.primitive.type == PrimitiveType::conv, channels_, count, under_, 0, taps_, 0, inputs_};
  }

  /// Everything fits 32 bits.
  void run_narrow() {
    const std::int64_t pixels = pixels_of(job_.primitive.output);
    const Narrow values = room(workspace_.narrow_values, batch_ * padded_channels_);
    for (std::int64_t first = 0; first < pixels; first += batch_) {
      const std::int64_t count = std::min(batch_, pixels - first);
      sum_products(workspace_.vectors, products_of(first, count), sums_);
      filter_.narrow_scales().apply(workspace_.vectors, count, sums_, values.data());
      write_pixels(job_, first, count, values.first(count * channels_), workspace_);
    }
  }

  void run_wide() {
    const int accumulator_bits = element_size(job_.primitive.input.type) == 2 ? 40 : 32;
    const bool may_overflow = largest_sum() >= std::int64_t{1} << (accumulator_bits - 1);
    for_each_batch(job_, batch_, workspace_, [&](std::int64_t first, std::int64_t count, Wide totals) {
      add_up(products_of(first, count), totals);
      if (may_overflow) require_bits(totals, accumulator_bits, "the accumulator");
      scale(count, totals);
    });
  }

  /// In parts that cannot overflow a Sum.
  void add_up(Products<Value> part, Wide totals) const {
    const std::int64_t safe = std::numeric_limits<Sum<Value>>::max() / largest_product_ / 2 * 2;
    const std::int64_t taps_at_once = std::max<std::int64_t>(1, safe / inputs_);
    std::ranges::fill(totals, 0);
    for (part.first_tap = 0; part.first_tap < taps_; part.first_tap = part.end_tap) {
      part.end_tap = std::min(taps_, part.first_tap + taps_at_once);
      for (part.first_input = 0; part.first_input < inputs_; part.first_input = part.end_input) {
        part.end_input = std::min(inputs_, part.first_input + safe);
        sum_products(workspace_.vectors, part, sums_);
        for (std::int64_t p = 0, channels = channels_, stride = padded_channels_; p < part.pixels; ++p) {
          for (std::int64_t c = 0; c < channels; ++c) totals[p * channels + c] += sums_[p * stride + c];
        }
      }
    }
  }

  void scale(std::int64_t count, Wide totals) const {
    constexpr std::int64_t far = saturated - (std::int64_t{1} << 40);  // Any accumulator can be added to it.
    const std::int64_t channels = channels_;
    for (std::int64_t c = 0; c < channels; ++c) {
      const Rescaler rescaler = filter_.rescaler(c);
      const std::int64_t bias = clamp_to({-far, far}, filter_.bias(c));
      for (std::int64_t p = 0; p < count; ++p) totals[p * channels + c] = rescaler(totals[p * channels + c] + bias);
    }
  }

  const Job& job_;
  const Filter& filter_;
  Workspace& workspace_;
  Window window_;
  std::int64_t taps_, inputs_, channels_, padded_channels_;
  std::int64_t largest_product_, batch_;
  const Value** under_;
  Sum<Value>* sums_;
  Value* image_ = nullptr;
  Value* padding_ = nullptr;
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
    Convolution{job, largest, workspace.unpacked, workspace}.run();
  } else {
    Unpacked<std::int64_t> unpacked;
    Convolution{job, largest, unpacked, workspace}.run();
  }
}

}  // namespace opgate::detail::evaluator
