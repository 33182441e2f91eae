#pragma once

#include <algorithm>
#include <cstdint>

#include "ethos_u/lowering/filter.hpp"

/// Maxima and sums over any axes. Bit i of `axes` stands for axis i, and reduced axes keep size 1.
namespace opgate::detail::lowering {

/// Reduces each run of neighbouring axes, last first. `fold` takes [outer, n, inner] to [outer, 1, inner].
template <class Fold>
Array fold_axes(Emitter& emitter, Array array, std::uint32_t axes, Fold fold) {
  require(array.elements() > 0, "it reduces an empty tensor");
  Sizes shape = array.shape;
  std::int64_t inner = 1;
  for (int axis = array.rank() - 1; axis >= 0; --axis) {
    std::int64_t length = 1;
    for (; axis >= 0 && (((axes >> axis) & 1U) != 0 || shape[axis] == 1); --axis)
      length *= std::exchange(shape[axis], 1);
    if (length > 1) array = fold(reshape(emitter, array, {array.elements() / length / inner, length, inner}));
    if (axis >= 0) inner *= shape[axis];
  }
  return reshape(emitter, array, shape);
}

/// Shortens the middle axis by `reduce(output, input)` on up to `most` elements at a time.
template <class Reduce>
Array fold_parts(Emitter& emitter, const Array& input, DataType type, std::int64_t most, Reduce reduce) {
  const std::int64_t length = input.shape[1];
  most = std::min(most, emitter.capacity().axis);
  Array parts = emitter.temporary(type, {input.shape[0], ceil_div(length, most), input.shape[2]});
  for (std::int64_t part = 0; part < parts.shape[1]; ++part) {
    reduce(parts.slice(1, part, 1), input.slice(1, part * most, std::min(most, length - part * most)));
  }
  return parts;
}

/// The largest stored values, with the input's quantisation.
inline Array largest(Emitter& emitter, const Array& input, std::uint32_t axes) {
  const auto pool_row = [&](const Array& to, const Array& from) {
    pool(emitter, as(PrimitiveType::max_pool), to, from, {.columns = {from.shape[1]}});
  };
  return fold_axes(emitter, input, axes,
                   [&](Array rows) {
                     while (rows.shape[1] > 1)
                       rows = fold_parts(emitter, rows, rows.type, emitter.capacity().pool.area, pool_row);
                     return rows;
                   })
      .quantized_as(input);
}

/// Sums the last axis of [height, width, n], which is contiguous and within the hardware's size.
inline void sum_depth(Emitter& emitter, const Array& output, const Array& input, const Primitive& output_stage = {}) {
  for_each_piece(emitter, input, output, {}, false,
                 [&](const Piece& piece) { emitter.emit(piece.placed(as(PrimitiveType::reduce_sum, output_stage))); });
}

/// Sums the middle axis of [height, n, depth] with a depthwise of ones. A deep input is taken as a batch of shallow
/// ones, which share a small filter.
inline void sum_columns(Emitter& emitter, const Array& output, const Array& input) {
  constexpr std::int64_t most_weights = 1 << 20;
  const std::int64_t taps = input.shape[1];
  for (std::int64_t first = 0; first < input.shape[2];) {
    const std::int64_t depth = std::clamp<std::int64_t>(most_weights / taps, 1, input.shape[2] - first);
    const std::int64_t images = (input.shape[2] - first) / depth;
    const auto batch_of = [&](const Array& array) {
      return array.slice(2, first, images * depth).split(2, images).permuted({2, 0, 1, 3});
    };
    convolve(emitter, uniform_filter(emitter, depth, Sizes(taps, 1), {}), batch_of(output), batch_of(input),
             {.columns = {taps}});
    first += images * depth;
  }
}

/// One pass over the middle axis of [outer, n, inner], to int32.
inline Array partial_sums(Emitter& emitter, const Array& rows) {
  const bool along_depth = rows.shape[2] == 1;
  if (rows.type != DataType::int32 && !(along_depth && rows.zero_point == 0 && rows.type == DataType::int16)) {
    return fold_parts(emitter, rows, DataType::int32, emitter.capacity().kernel.area,
                      [&](const Array& to, const Array& from) { sum_columns(emitter, to, from); });
  }
  const Array contiguous = along_depth ? rows : dense_copy(emitter, rows.swapped(1, 2)).swapped(1, 2);
  return fold_parts(
      emitter, contiguous, DataType::int32, emitter.capacity().axis,
      [&](const Array& to, const Array& from) { sum_depth(emitter, to.swapped(1, 2), from.swapped(1, 2)); });
}

/// The sums of the values less their zero point, as int32.
inline Array total(Emitter& emitter, const Array& input, std::uint32_t axes) {
  const Array sums = fold_axes(emitter, input, axes, [&](Array rows) {
    while (rows.shape[1] > 1) rows = partial_sums(emitter, rows);
    return rows;
  });
  return sums.type == DataType::int32 ? sums : Formula{emitter, DataType::int32}.scaled(sums, {});
}

inline std::uint32_t last_axis(const Array& array) { return 1U << array.resolve(-1); }

}  // namespace opgate::detail::lowering
