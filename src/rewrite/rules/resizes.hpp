#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "rewrite/steps.hpp"

/// Resizes. One that blends no pixels can also just pick them: see movement.hpp.
namespace opgate::detail::rewriting::resizes {

/// The whole numbers by which the resize enlarges.
inline Extent factors_of(const OpView& op) {
  expect(op.input().rank() == 4 && is_quantized(op.input()) && Format::of(op.input()) == Format::of(op.output()));
  const auto along = [&op](int axis) {
    const std::int64_t ends = op.attributes.align_corners ? 1 : 0;
    const std::int64_t from = op.input().shape[axis] - ends, to = op.output().shape[axis] - ends;
    expect(from == to || (from > 0 && to > 0 && to % from == 0));
    return static_cast<std::int32_t>(from == to ? 1 : to / from);
  };
  return {along(1), along(2)};
}

/// Only if both steps sample on one grid do they give what the single resize gives.
inline std::string chain(RewriteSite& site) {
  Steps steps{site};
  const OpView& op = steps.op;
  const Extent factor = factors_of(op);
  const auto whole = static_cast<std::uint32_t>(factor.h);
  if (op.type == OpType::resize_bilinear ? op.attributes.half_pixel_centers : op.attributes.align_corners) return {};
  if (factor.h != factor.w || whole < 4 || !std::has_single_bit(whole)) return {};
  const std::int64_t first = std::int64_t{1} << (std::countr_zero(whole) / 2),
                     ends = op.attributes.align_corners ? 1 : 0;
  const Sizes midway{(op.input().height() - ends) * first + ends, (op.input().width() - ends) * first + ends};
  const TensorId half_done = steps.add(op, {steps.data, steps.list(midway)});
  steps.finish(steps.add(op, {half_done, steps.list({op.output().height(), op.output().width()})}));
  return fmt::format("Resize by {}, to {}x{}, and then by {}.", first, midway[0], midway[1], whole / first);
}

/// The weights that one phase gives the pixel before, the pixel itself and the one after, in halves of an output pixel.
inline std::array<std::int64_t, 3> taps_of(std::int64_t phase, std::int64_t factor, bool centred) {
  const std::int64_t offset = 2 * phase + (centred ? 1 - factor : 0);
  return {std::max<std::int64_t>(-offset, 0), 2 * factor - std::abs(offset), std::max<std::int64_t>(offset, 0)};
}

/// Each of the pixels that one becomes is a fixed blend of its 3x3 neighbours.
inline std::string phases(RewriteSite& site) {
  Steps steps{site};
  const OpView& op = steps.op;
  const Extent factor = factors_of(op);
  constexpr std::int32_t largest_factor = 16;
  if (op.attributes.align_corners || factor == Extent{} || std::max(factor.h, factor.w) > largest_factor) return {};
  const std::int64_t depth = op.input().channels(), blocks = std::int64_t{factor.h} * factor.w;
  Sizes blends;
  for (std::int64_t phase = 0; phase < blocks; ++phase) {
    for (const std::int64_t y : taps_of(phase / factor.w, factor.h, op.attributes.half_pixel_centers)) {
      for (const std::int64_t x : taps_of(phase % factor.w, factor.w, op.attributes.half_pixel_centers))
        blends.push_back(y * x);
    }
  }
  // A weight that is too large for int8 is shared among copies of the input.
  const std::int64_t copies = ceil_div(std::ranges::max(blends), 127);
  const TensorId border = steps.constant(int32_list({0, 0, 1, 1, 1, 1, 0, 0}).with_shape({4, 2}));
  const TensorId framed =
      steps.add({.type = OpType::mirror_pad, .attributes = {.reflect = false}}, {steps.as_signed(steps.data), border});
  const Format format = steps.format(framed);
  Filter filter = Filter::whole(OpType::conv_2d, {blocks * depth, 3, 3, copies * depth}, format,
                                0.25 / static_cast<double>(blocks));
  for (std::int64_t i = 0; i < std::ssize(blends); ++i) {
    for (std::int64_t input = 0; input < copies * depth; ++input) {
      filter.at(i / 9 * depth + input % depth, i / 3 % 3, i % 3, input) =
          static_cast<Filter::Weight>((blends[i] + input / depth) / copies);
    }
  }
  const TensorId blended = steps.convolve(steps.join(std::vector(copies, framed), 3), filter, format);
  steps.finish(steps.convert(steps.to_space(blended, factor), Format::of(op.output())));
  return fmt::format(
      "MIRROR_PAD by 1, make each {} block of output pixels as {} channels of a 3x3 CONV_2D, then spread "
      "those out.",
      spell(factor), blocks * depth);
}

/// With half-pixel centres, shrinking by an even factor takes the mean of the four pixels in the middle of each block.
inline std::string shrink(RewriteSite& site) {
  Steps steps{site};
  const TensorView &from = steps.op.input(), &to = steps.op.output();
  if (from.rank() != 4 || !is_quantized(from) || !steps.op.attributes.half_pixel_centers) return {};
  if (from.height() % to.height() != 0 || from.width() % to.width() != 0) return {};
  const Extent stride{static_cast<std::int32_t>(from.height() / to.height()),
                      static_cast<std::int32_t>(from.width() / to.width())};
  const Extent size{2 - stride.h % 2, 2 - stride.w % 2};
  const std::int64_t top = (stride.h - 1) / 2, left = (stride.w - 1) / 2;
  const TensorId middle = steps.slice(steps.data, {0, top, left, 0},
                                      {from.batch(), from.height() - top, from.width() - left, from.channels()});
  steps.finish(steps.add({.type = OpType::average_pool_2d, .kernel = {.size = size, .stride = stride}}, {middle}));
  return fmt::format("Use a {} AVERAGE_POOL_2D with stride {}, which takes the same means.", spell(size),
                     spell(stride));
}

}  // namespace opgate::detail::rewriting::resizes
