#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include <opgate/view/op_view.hpp>

#include "ethos_u/lowering/elementwise.hpp"

/// Cuts a convolution or a pool into pieces whose sizes, strides and dilations the hardware has.
namespace opgate::detail::lowering {

/// Along one axis, tap j of output o reads input `o * stride + j * dilation - before`.
struct Slide {
  std::int64_t taps = 1;
  std::int64_t stride = 1;
  std::int64_t dilation = 1;
  std::int64_t before = 0;

  std::int64_t span() const { return (taps - 1) * dilation + 1; }
};

struct Window {
  Slide rows{};
  Slide columns{};
};

inline Window window_of(const OpView& op) {
  const auto [size, stride, dilation] = std::array{op.kernel_size(), op.kernel.stride, op.kernel.dilation};
  const Border border = op.border();
  return {{size.h, stride.h, dilation.h, border.top}, {size.w, stride.w, dilation.w, border.left}};
}

/// Evenly spaced indices along an axis.
struct Run {
  std::int64_t first = 0;
  std::int64_t count = 0;
  std::int64_t step = 1;
};

/// Some of an axis's outputs, the inputs that they read, and how the window slides over those.
struct Stretch {
  Run outputs;
  Run inputs;
  Slide slide;
  std::int64_t after;
};

/// `slide` is already in terms of inputs `step` apart, of which the first, perhaps padding, is `start`.
inline Stretch stretch_of(Run outputs, Slide slide, std::int64_t start, std::int64_t step, std::int64_t inputs) {
  if (outputs.count == 1) slide.stride = 1;
  const std::int64_t extent = (outputs.count - 1) * slide.stride + slide.span();
  slide.before = start < 0 ? std::min(ceil_div(-start, step), extent) : 0;
  const std::int64_t first = start + slide.before * step;
  const std::int64_t read = std::min(first < inputs ? ceil_div(inputs - first, step) : 0, extent - slide.before);
  return {outputs, {first, read, step}, slide, extent - slide.before - read};
}

/// A large dilation goes by reading every nth input, in as many phases as it takes. A large stride
/// goes the same way if there is one tap, and otherwise by taking one output at a time, unless
/// the caller has a better way and asks to `keep_stride`.
inline std::vector<Stretch> cut_axis(const Emitter& emitter, Slide slide, std::int64_t inputs, std::int64_t outputs,
                                     bool keep_stride) {
  require(std::min({slide.taps, slide.stride, slide.dilation}) > 0, "its window is empty");
  const Hardware::Limits& capacity = emitter.capacity();
  if (slide.taps == 1) slide.dilation = slide.stride > capacity.stride ? slide.stride : 1;
  const std::int64_t step = slide.dilation > capacity.dilation ? slide.dilation : 1;
  const std::int64_t phases = step / std::gcd(slide.stride, step);
  const Slide native{slide.taps, phases * slide.stride / step, slide.dilation / step};
  const bool singly = (native.stride > capacity.stride && !keep_stride) || native.span() > capacity.axis;
  const std::int64_t longest = singly ? 1 : (capacity.axis - native.span()) / native.stride + 1;

  std::vector<Stretch> stretches;
  for (std::int64_t phase = 0; phase < std::min(phases, outputs); ++phase) {
    for (std::int64_t first = phase; first < outputs; first += longest * phases) {
      const Run run{first, std::min(longest, ceil_div(outputs - first, phases)), phases};
      stretches.push_back(stretch_of(run, native, first * slide.stride - slide.before, step, inputs));
      emitter.expect_primitives(std::ssize(stretches));
    }
  }
  return stretches;
}

/// What one primitive would do: arrays of rank 3, and a kernel whose padding is given.
struct Piece {
  Array input;
  Array output;
  Kernel kernel;

  Primitive placed(Primitive primitive) const {
    primitive.input = input.feature_map();
    primitive.output = output.feature_map();
    primitive.kernel = kernel;
    return primitive;
  }
};

inline Piece piece_of(const Array& input, const Array& output, const Stretch& rows, const Stretch& columns) {
  const auto crop = [](const Array& image, Run y, Run x) {
    return image.slice(0, y.first, y.count, y.step).slice(1, x.first, x.count, x.step);
  };
  const auto both = [&](std::int64_t Slide::*field) {
    return Extent{static_cast<std::int32_t>(rows.slide.*field), static_cast<std::int32_t>(columns.slide.*field)};
  };
  const Border border{rows.slide.before, rows.after, columns.slide.before, columns.after};
  return {crop(input, rows.inputs, columns.inputs),
          crop(output, rows.outputs, columns.outputs),
          {both(&Slide::taps), both(&Slide::stride), both(&Slide::dilation), Padding::given, border}};
}

/// The arrays are images with any number of batch axes in front.
template <class Visit>
void for_each_piece(Emitter& emitter, const Array& input, const Array& output, const Window& window, bool keep_stride,
                    Visit visit) {
  const int rank = std::max({input.rank(), output.rank(), 3});
  const Array from = input.with_rank(rank);
  const Array to = output.with_rank(rank);
  const auto rows = cut_axis(emitter, window.rows, from.size(-3), to.size(-3), keep_stride);
  const auto columns = cut_axis(emitter, window.columns, from.size(-2), to.size(-2), keep_stride);
  const Sizes batches(to.shape.begin(), to.shape.end() - 3);
  emitter.expect_primitives(saturating_mul(product(batches), std::ssize(rows) * std::ssize(columns)));
  Sizes batch(batches.size());
  do {
    for (const Stretch& y : rows) {
      for (const Stretch& x : columns) visit(piece_of(pick(from, batch), pick(to, batch), y, x));
    }
  } while (advance(batch, batches));
}

/// The same piece, with its padding written out as `value`.
inline Piece without_padding(Emitter& emitter, Piece piece, std::int64_t value) {
  const Border border = std::exchange(piece.kernel.border, {});
  if (border.empty()) return piece;
  const Array& input = piece.input;
  const Sizes shape{border.top + input.shape[0] + border.bottom, border.left + input.shape[1] + border.right,
                    input.shape[2]};
  const Array padded = emitter.temporary(input.type, shape).quantized_as(input);
  pad_into(emitter, padded, input, {border.top, border.left, 0}, value);
  piece.input = padded;
  return piece;
}

/// A max_pool or an average_pool of the stored values.
inline void pool(Emitter& emitter, Primitive primitive, const Array& output, const Array& input, const Window& window) {
  const std::int64_t depth = input.size(-1);
  for (std::int64_t first = 0; first < depth; first += emitter.capacity().axis) {
    const auto channels = [&](const Array& image) {
      return image.raw().slice(-1, first, std::min(depth - first, emitter.capacity().axis));
    };
    for_each_piece(emitter, channels(input), channels(output), window, false, [&](const Piece& piece) {
      if (primitive.type == PrimitiveType::average_pool) {
        // Only with padding does the hardware divide. Without, it sums.
        primitive.scale = piece.kernel.border.empty() ? dividing_by(window.rows.taps * window.columns.taps) : Scale{};
        emitter.emit(piece.placed(primitive));
      } else if (!emitter.try_emit(piece.placed(primitive))) {
        emitter.emit(without_padding(emitter, piece, range_of(input.type).min).placed(primitive));
      }
    });
  }
}

}  // namespace opgate::detail::lowering
