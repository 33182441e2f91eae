#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <opgate/analysis/rewrites/chain.hpp>

/// Other ways to resize an image, or to rearrange its pixels. All take NHWC.
namespace opgate::detail::rewrites {

inline Sizes image_sizes(const TensorView& like, std::int64_t height, std::int64_t width) {
  return {like.batch(), height, width, like.channels()};
}

/// The whole number by which the resize enlarges both axes, or 0.
inline std::int64_t resize_factor(const OpView& op) {
  const std::int64_t corner = op.attributes.align_corners ? 1 : 0;
  const std::int64_t from_h = op.input().height() - corner, from_w = op.input().width() - corner;
  if (from_h == 0 || from_w == 0) return 0;
  const std::int64_t factor = (op.output().height() - corner) / from_h;
  const bool even = from_h * factor == op.output().height() - corner && from_w * factor == op.output().width() - corner;
  return even ? factor : 0;
}

inline std::string describe_factors(const Sizes& factors) {
  if (factors.front() != factors.back()) return fmt::format("by {}", fmt::join(factors, ", then by "));
  if (factors.size() == 2) return fmt::format("by {} twice", factors.front());
  return fmt::format("by {}, {} times", factors.front(), factors.size());
}

inline Rewrite resize_in_steps(const OpView& op, const Sizes& factors) {
  const std::int64_t corner = op.attributes.align_corners ? 1 : 0;
  std::int64_t height = op.input().height(), width = op.input().width();
  std::vector<std::string> stops{fmt::format("{}x{}", height, width)};
  Chain chain{op};
  for (const std::int64_t factor : factors) {
    height = (height - corner) * factor + corner;
    width = (width - corner) * factor + corner;
    Operator step = Operator::copy_of(op);
    step.inputs[1] = int32_list({height, width});
    chain.apply(std::move(step), image_sizes(op.input(), height, width));
    stops.push_back(fmt::format("{}x{}", height, width));
  }
  return chain.advise(fmt::format("Resize {}: {}.", describe_factors(factors), fmt::join(stops, " to ")));
}

inline void propose_resize_steps(const OpView& op, Proposals& proposals) {
  const auto factor = static_cast<std::uint64_t>(resize_factor(op));
  // Only if all the steps sample on one grid do they give what the single resize gives.
  const bool one_grid =
      op.type == OpType::resize_bilinear ? !op.attributes.half_pixel_centers : !op.attributes.align_corners;
  if (!one_grid || !std::has_single_bit(factor)) return;
  const int doublings = std::countr_zero(factor);
  for (int count = 2; count <= doublings; ++count) {
    Sizes factors;
    for (int step = count; step-- > 0;) factors.push_back(std::int64_t{1} << ((doublings + step) / count));
    proposals.push_back(resize_in_steps(op, factors));
  }
}

/// With half-pixel centres, each of the 16 pixels that one becomes is a fixed blend of its 3x3 neighbours.
inline void propose_phases(const OpView& op, Proposals& proposals) {
  constexpr std::int64_t factor = 4;
  const TensorView &from = op.input(), &to = op.output();
  if (op.type != OpType::resize_bilinear || !op.attributes.half_pixel_centers || op.attributes.align_corners) return;
  if (resize_factor(op) != factor || from.type != DataType::int8) return;
  const std::int64_t run = factor * from.channels(), channels = factor * run;
  const Tensor weights = passed_on(Tensor{DataType::int8}.quantized(1.0F / 64), {channels, 3, 3, from.channels()});
  const Sizes split{from.batch() * from.height(), from.width(), factor, run};
  proposals.push_back(
      Chain{op}
          .then(OpType::mirror_pad, image_sizes(from, from.height() + 2, from.width() + 2),
                {int32_list({0, 0, 1, 1, 1, 1, 0, 0}).with_shape({4, 2})})
          .apply({OpType::conv_2d, {{}, weights.constant_somehow(), {}}, {Tensor::copy_of(to)}},
                 {from.batch(), from.height(), from.width(), channels})
          .reshape(split)
          .transpose({0, 2, 1, 3})
          .reshape(sizes_of(to))
          .advise(fmt::format(
              "MIRROR_PAD by 1 (SYMMETRIC), and make each 4x4 block of output pixels as {} channels of a 3x3 CONV_2D, "
              "whose taps along each axis are (3,5,0), (1,7,0), (0,7,1) and (0,5,3), over 8. Then reshape to {}, "
              "transpose by [0,2,1,3] and reshape to {}.",
              channels, describe(split), describe(sizes_of(to)))));
}

inline void propose_repeating(const OpView& op, Proposals& proposals) {
  const TensorView &from = op.input(), &to = op.output();
  if (op.type != OpType::resize_nearest_neighbor || op.attributes.align_corners) return;
  if (to.height() % from.height() != 0 || to.width() % from.width() != 0) return;
  const Sizes rows{from.batch() * from.height(), 1, from.width(), from.channels()};
  const Sizes repeats{1, to.height() / from.height(), 1, to.width() / from.width()};
  proposals.push_back(
      Chain{op}
          .reshape(rows)
          .then(OpType::tile, {rows[0], repeats[1], rows[2], rows[3] * repeats[3]}, {int32_list(repeats)})
          .reshape(sizes_of(to))
          .advise(fmt::format("Repeat the pixels instead: reshape to {}, TILE by {} and reshape to {}.", describe(rows),
                              describe(repeats), describe(sizes_of(to)))));
}

inline void propose_pooling(const OpView& op, Proposals& proposals) {
  const TensorView &from = op.input(), &to = op.output();
  if (op.attributes.align_corners || from.height() % to.height() != 0 || from.width() % to.width() != 0) return;
  const Extent stride{static_cast<std::int32_t>(from.height() / to.height()),
                      static_cast<std::int32_t>(from.width() / to.width())};
  if (!op.attributes.half_pixel_centers) {
    proposals.push_back(Chain{op}
                            .then(OpType::max_pool_2d, sizes_of(to), {}, {.stride = stride})
                            .advise(fmt::format("Use a 1x1 MAX_POOL_2D with stride {}x{}, which keeps the same pixels.",
                                                stride.h, stride.w)));
  } else if (op.type == OpType::resize_bilinear && stride == Extent{2, 2}) {
    proposals.push_back(Chain{op}
                            .then(OpType::average_pool_2d, sizes_of(to), {}, {.size = stride, .stride = stride})
                            .advise("Use a 2x2 AVERAGE_POOL_2D with stride 2x2, which takes the same means."));
  }
}

/// Sizes such as 17 and 33 differ by a whole factor only when it is the gaps between pixels that are counted.
inline void propose_aligned_corners(const OpView& op, Proposals& proposals) {
  if (op.type != OpType::resize_bilinear || op.attributes.align_corners) return;
  Operator aligned = Operator::copy_of(op);
  aligned.attributes.align_corners = true;
  aligned.attributes.half_pixel_centers = false;
  if (resize_factor(aligned.view()) < 2) return;
  proposals.push_back(
      {"Resize with align_corners, and without half_pixel_centers. That samples at other points and changes the "
       "results, so retrain.",
       {std::move(aligned)},
       "In TensorFlow that is tf.compat.v1.image.resize_bilinear with align_corners=True."});
}

inline void propose_for_resize(const OpView& op, Proposals& proposals) {
  if (op.inputs.size() != 2) return;
  propose_resize_steps(op, proposals);
  propose_phases(op, proposals);
  propose_repeating(op, proposals);
  propose_pooling(op, proposals);
  propose_aligned_corners(op, proposals);
}

/// A permutation of blocks of pixels and channels, spelt out.
inline void propose_for_block_move(const OpView& op, Proposals& proposals) {
  const std::int64_t block = op.attributes.block_size;
  const bool to_space = op.type == OpType::depth_to_space;
  const TensorView &deep = to_space ? op.input() : op.output(), &wide = to_space ? op.output() : op.input();
  if (block <= 0 || block > wide.height()) return;
  const std::int64_t rows = deep.batch() * deep.height(), run = block * wide.channels();
  const Sizes split = to_space ? Sizes{rows, deep.width(), block, run} : Sizes{rows, block, deep.width(), run};
  proposals.push_back(Chain{op}
                          .reshape(split)
                          .transpose({0, 2, 1, 3})
                          .reshape(sizes_of(op.output()))
                          .advise(fmt::format("Reshape to {}, transpose by [0,2,1,3] and reshape to {}.",
                                              describe(split), describe(sizes_of(op.output())))));
}

}  // namespace opgate::detail::rewrites
