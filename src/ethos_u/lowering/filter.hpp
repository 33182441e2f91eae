#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ethos_u/lowering/windows.hpp"

/// Convolution of any size and grouping, as conv and depthwise primitives.
namespace opgate::detail::lowering {

struct Channel {
  std::int64_t bias = 0;
  Scale scale{};
  std::int64_t zero_point = 0;  ///< Of its weights.
};

struct Filter {
  DataType type = DataType::int8;
  std::int64_t depth = 1;  ///< The input channels that one output channel reads.
  std::vector<Channel> channels{};
  std::vector<std::byte> weights{};  ///< [channel, row, column, depth]
  Rounding rounding = Rounding::twice;
  Range clamp = Primitive::widest_clamp;

  std::int64_t taps() const { return std::ssize(weights) / std::ssize(channels); }
  std::span<const std::byte> weights_of(std::int64_t first, std::int64_t count = 1) const {
    return std::span{weights}.subspan(first * taps(), count * taps());
  }
};

/// A matrix of bytes with its two axes exchanged, a band of rows at a time so that writes stay in the cache.
inline std::vector<std::byte> transposed(std::span<const std::byte> matrix, std::int64_t rows) {
  constexpr std::int64_t band = 16;
  std::vector<std::byte> result(matrix.size());
  const std::int64_t columns = std::ssize(matrix) / rows;
  for (std::int64_t first = 0; first < rows; first += band) {
    const std::int64_t last = std::min(first + band, rows);
    for (std::int64_t column = 0; column < columns; ++column) {
      for (std::int64_t row = first; row < last; ++row) result[column * rows + row] = matrix[row * columns + column];
    }
  }
  return result;
}

/// A filter that does the same to each of `channels` on its own.
inline Filter uniform_filter(const Emitter& emitter, std::int64_t channels, const Sizes& taps, Scale scale) {
  emitter.expect_constants(saturating_mul(channels, std::ssize(taps) + std::int64_t{sizeof(Channel)}));
  Filter filter{.type = DataType::uint8,
                .channels = std::vector<Channel>(channels, {.scale = scale}),
                .rounding = Rounding::natural};
  filter.weights.resize(channels * taps.size());
  for (auto next = filter.weights.begin(); next != filter.weights.end();) {
    next = std::ranges::transform(taps, next, [](std::int64_t tap) { return static_cast<std::byte>(tap); }).out;
  }
  return filter;
}

/// Output channels that one primitive can compute.
struct ChannelRun {
  const Filter& filter;
  std::int64_t first;
  std::int64_t count;

  /// The primitive but for its feature maps and kernel. `weights` are laid out as it reads them.
  Primitive stored(Emitter& emitter, PrimitiveType type, std::span<const std::byte> weights) const {
    std::vector<std::int64_t> biases;
    std::vector<std::uint32_t> multipliers;
    std::vector<std::uint8_t> shifts;
    for (const Channel& channel : std::span{filter.channels}.subspan(first, count)) {
      biases.push_back(channel.bias);
      multipliers.push_back(channel.scale.multiplier);
      shifts.push_back(static_cast<std::uint8_t>(channel.scale.shift));
    }
    const auto zero_point =
        static_cast<std::int32_t>(clamp_to(range_of(DataType::int32), filter.channels[first].zero_point));
    return {.type = type,
            .weights = {filter.type, zero_point, emitter.store(weights), emitter.store(biases),
                        emitter.store(multipliers), emitter.store(shifts)},
            .rounding = filter.rounding,
            .clamp = filter.clamp};
  }
};

/// The way round a kernel, a stride or a padding that the hardware lacks. One row at a time, each
/// window is gathered into a vector, and those are convolved with a flat kernel. Every sum still
/// stays in one accumulator, so nothing is lost.
inline void convolve_gathered(Emitter& emitter, const ChannelRun& run, const Piece& padded) {
  const std::int64_t taps = run.filter.taps();
  const std::int64_t parts = ceil_div(taps, emitter.capacity().axis);
  const std::int64_t depth = ceil_div(taps, parts);
  std::vector<std::byte> weights(run.count * parts * depth,
                                 static_cast<std::byte>(run.filter.channels[run.first].zero_point));
  for (std::int64_t i = 0; i < run.count; ++i) {
    std::ranges::copy(run.filter.weights_of(run.first + i), weights.begin() + i * parts * depth);
  }
  const Primitive primitive = run.stored(emitter, PrimitiveType::conv, weights);

  const Piece piece = without_padding(emitter, padded, padded.input.zero_point);
  const auto [size, stride, dilation, padding, border] = piece.kernel;
  Array output = piece.output;
  Array windows = piece.input.slice(0, 0, size.h, dilation.h)
                      .slice(1, 0, size.w, dilation.w)
                      .with_axis(0, output.shape[1], stride.w * piece.input.strides[1])
                      .with_axis(0, output.shape[0], stride.h * piece.input.strides[0]);
  // One copy takes windows that are so many apart, since no input may overlap itself.
  std::int64_t phases = ceil_div(dilated(size.w, dilation.w), stride.w);
  if (output.shape[0] > output.shape[1]) {
    phases = ceil_div(dilated(size.h, dilation.h), stride.h);
    output = output.swapped(0, 1);
    windows = windows.swapped(0, 1);
  }
  const Array vectors = emitter.temporary(windows.type, {output.shape[1], parts * depth}).quantized_as(windows);
  fill(emitter, vectors.slice(1, taps, parts * depth - taps), 0);
  for (std::int64_t row = 0; row < output.shape[0]; ++row) {
    for (std::int64_t phase = 0; phase < std::min(phases, output.shape[1]); ++phase) {
      const auto of_phase = [&](const Array& all) {
        return all.slice(0, phase, ceil_div(all.shape[0] - phase, phases), phases);
      };
      copy(emitter, of_phase(vectors.slice(1, 0, taps).split(1, size.h).split(2, size.w)),
           of_phase(windows.at(0, row)));
    }
    const Kernel flat{.size = {1, static_cast<std::int32_t>(parts)}, .padding = Padding::given};
    emitter.emit(Piece{vectors.split(1, parts), output.at(0, row).with_axis(1), flat}.placed(primitive));
  }
}

inline void convolve_dense(Emitter& emitter, const ChannelRun& run, const Array& output, const Array& input,
                           const Window& window) {
  const Primitive primitive = run.stored(emitter, PrimitiveType::conv, run.filter.weights_of(run.first, run.count));
  for_each_piece(emitter, input, output, window, true, [&](const Piece& piece) {
    if (!emitter.try_emit(piece.placed(primitive))) convolve_gathered(emitter, run, piece);
  });
}

inline void convolve_depthwise(Emitter& emitter, const ChannelRun& run, const Array& output, const Array& input,
                               const Window& window) {
  const std::vector<std::byte> weights = transposed(run.filter.weights_of(run.first, run.count), run.count);
  const Primitive primitive = run.stored(emitter, PrimitiveType::depthwise, weights);
  for_each_piece(emitter, input, output, window, false, [&](const Piece& piece) {
    if (emitter.try_emit(piece.placed(primitive))) return;
    const Piece plain = without_padding(emitter, piece, input.zero_point);
    if (emitter.try_emit(plain.placed(primitive))) return;
    for (std::int64_t i = 0; i < run.count; ++i) {
      const Piece channel{plain.input.slice(2, i, 1), plain.output.slice(2, i, 1), plain.kernel};
      convolve_gathered(emitter, {run.filter, run.first + i, 1}, channel);
    }
  });
}

/// The input's depth over the filter's is the number of groups.
inline void convolve(Emitter& emitter, const Filter& filter, const Array& output, Array input, const Window& window) {
  const std::int64_t channels = std::ssize(filter.channels);
  const std::int64_t groups = filter.depth > 0 ? input.size(-1) / filter.depth : 0;
  require(groups > 0 && channels > 0 && channels % groups == 0 && channels == output.size(-1) &&
              filter.taps() == saturating_mul(window.rows.taps * window.columns.taps, filter.depth),
          shapes_disagree);
  const std::int64_t per_group = channels / groups;
  const bool depthwise = filter.depth == 1 && (groups > 1 || channels == 1);
  if (depthwise && per_group > 1) {
    // The hardware has no depth multiplier, so each input channel is repeated first.
    Sizes shape = input.shape;
    shape.back() = channels;
    input = dense_copy(emitter, input.with_axis(input.rank(), per_group)).reshaped(shape);
  }

  for (std::int64_t first = 0, end = 1; first < channels; first = end++) {
    const std::int64_t group = first / per_group;
    const std::int64_t limit =
        std::min(first + emitter.capacity().axis, depthwise ? channels : (group + 1) * per_group);
    while (end < limit && filter.channels[end].zero_point == filter.channels[first].zero_point) ++end;
    const ChannelRun run{filter, first, end - first};
    const Array part = output.slice(-1, first, run.count);
    if (depthwise) {
      convolve_depthwise(emitter, run, part, input.slice(-1, first, run.count), window);
    } else {
      convolve_dense(emitter, run, part, input.slice(-1, group * filter.depth, filter.depth), window);
    }
  }
}

}  // namespace opgate::detail::lowering
