#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ethos_u/evaluator/primitive.hpp"

/// How a primitive reads its inputs and stores its results, a batch of pixels at a time.
namespace opgate::detail::evaluator {

/// Wide results, one pixel's channels after another.
using Wide = std::span<std::int64_t>;
/// The same where they are known to fit, so that a vector holds twice as many.
using Narrow = std::span<std::int32_t>;

/// Calls `visit` with a value of the C++ type that holds an element.
template <class Visit>
void with_element_type(DataType type, Visit visit) {
  switch (type) {
    case DataType::int8: return visit(std::int8_t{});
    case DataType::uint8: return visit(std::uint8_t{});
    case DataType::int16: return visit(std::int16_t{});
    case DataType::uint16: return visit(std::uint16_t{});
    default: return visit(std::int32_t{});
  }
}

/// The channels of `count` pixels from the `first`, less the zero point. Value is int16_t or int64_t.
template <class Value>
void read_pixels(Vectors vectors, const FeatureMap& map, const Placed<const std::byte>& placed, std::int64_t first,
                 std::int64_t count, Value* values);

/// Throws UnknownResult unless each value is a signed number of that many bits.
void require_bits(Wide values, int bits, const char* where);

void rescale_each(Vectors vectors, Rescaler rescaler, Wide values);
void apply_scale(Vectors vectors, const Job& job, Wide values);

/// The output stage after the scale: the zero point, the function and the store.
void write_pixels(const Job& job, std::int64_t first, std::int64_t count, Wide values, Workspace& workspace);
void write_pixels(const Job& job, std::int64_t first, std::int64_t count, Narrow values, Workspace& workspace);

/// How many pixels of this many values each stay in the processor's nearest cache.
constexpr std::int64_t batch_of(std::int64_t values) { return std::max<std::int64_t>(1, 2048 / values); }

/// Stores what `compute(first, count, values)` leaves in `values`, for each batch of the output's pixels.
template <class Compute>
void for_each_batch(const Job& job, std::int64_t batch, Workspace& workspace, Compute compute) {
  const FeatureMap& output = job.primitive.output;
  const std::int64_t pixels = pixels_of(output);
  for (std::int64_t first = 0; first < pixels; first += batch) {
    const std::int64_t count = std::min(batch, pixels - first);
    const Wide values = room(workspace.values, count * output.depth);
    compute(first, count, values);
    write_pixels(job, first, count, values, workspace);
  }
}

/// Finds the input pixels under an output pixel's window.
class Window {
 public:
  explicit Window(const Job& job)
      : kernel_(job.primitive.kernel),
        width_(job.primitive.output.width),
        rows_(rows_read(job.primitive)),
        columns_(columns_read(job.primitive)),
        halve_(job.modes.upscale == Upscale::none ? 0 : 1),
        gaps_(job.modes.upscale == Upscale::zeros ? 1 : 0) {}

  /// Calls `visit(tap, y, x)` for each tap that is neither padding nor a gap of upscaling.
  template <class Visit>
  void for_each_tap(std::int64_t pixel, Visit visit) const {
    const std::int64_t top = pixel / width_ * kernel_.stride.h - kernel_.border.top;
    const std::int64_t left = pixel % width_ * kernel_.stride.w - kernel_.border.left;
    for (std::int64_t row = 0; row < kernel_.size.h; ++row) {
      const std::int64_t y = top + row * kernel_.dilation.h;
      if (!is_sample(y, rows_)) continue;
      for (std::int64_t column = 0; column < kernel_.size.w; ++column) {
        const std::int64_t x = left + column * kernel_.dilation.w;
        if (is_sample(x, columns_)) visit(row * kernel_.size.w + column, y >> halve_, x >> halve_);
      }
    }
  }

  /// The same for `count` pixels at once, as a table by tap and pixel of `pixel_at(y, x)`, or else of `none`.
  template <class T, class PixelAt>
  void tabulate(std::int64_t first, std::int64_t count, T* table, T none, PixelAt pixel_at) const {
    const Window window = *this;  // A copy, which no store can change.
    const Kernel& kernel = window.kernel_;
    for (std::int64_t done = 0, run = 0; done < count; done += run) {
      const std::int64_t column = (first + done) % width_;
      const std::int64_t top = (first + done) / width_ * kernel.stride.h - kernel.border.top;
      run = std::min(count - done, width_ - column);
      T* entries = table + done;
      for (std::int64_t row = 0; row < kernel.size.h; ++row) {
        const std::int64_t y = top + row * kernel.dilation.h;
        const std::int64_t columns = window.is_sample(y, window.rows_) ? window.columns_ : 0;
        for (std::int64_t tap = 0; tap < kernel.size.w; ++tap, entries += count) {
          std::int64_t x = column * kernel.stride.w - kernel.border.left + tap * kernel.dilation.w;
          for (std::int64_t p = 0; p < run; ++p, x += kernel.stride.w)
            entries[p] = window.is_sample(x, columns) ? pixel_at(y >> window.halve_, x >> window.halve_) : none;
        }
      }
    }
  }

 private:
  bool is_sample(std::int64_t position, std::int64_t size) const {
    return position >= 0 && position < size && (position & gaps_) == 0;
  }

  Kernel kernel_;
  std::int64_t width_;
  std::int64_t rows_, columns_;  // Of the input, after any upscaling.
  int halve_, gaps_;
};

}  // namespace opgate::detail::evaluator
