#pragma once

#include <bit>
#include <cstdint>

#include <opgate/shape/detail/regions.hpp>

#include "ethos_u/lowering/elementwise.hpp"
#include "ethos_u/lowering/recipe.hpp"

/// Operators that cut a region out of their input, or put a border round it.
namespace opgate::detail::lowering {

/// The first of each pair in a list of paddings.
inline Sizes leading(const Sizes& pairs) {
  Sizes firsts;
  for (std::size_t i = 0; i < pairs.size(); i += 2) firsts.push_back(pairs[i]);
  return firsts;
}

using Slice = Only<ops::slice>;

template <>
struct Recipe<Slice> {
  static void lower(Emitter& emitter, const Job& job) {
    Array region = job.input();
    const Array output = job.output().with_rank(region.rank());
    const Sizes begin = job.parameter(1, region.rank());
    for (int axis = 0; axis < region.rank(); ++axis) region = region.slice(axis, begin[axis], output.shape[axis]);
    copy(emitter, output, region);
  }
};

using StridedSlice = Only<ops::strided_slice>;

template <>
struct Recipe<StridedSlice> {
  static void lower(Emitter& emitter, const Job& job) {
    const Attributes& masks = job.op.attributes;
    const Sizes begin = job.parameter(1);
    const std::int64_t entries = std::ssize(begin);
    const Sizes strides = job.parameter(3, entries);
    require(entries <= max_rank && std::ssize(job.parameter(2)) == entries, shapes_disagree);
    const auto set = [](std::int32_t mask, std::int64_t entry) {
      return shapes::has_bit(static_cast<std::uint32_t>(mask), entry);
    };
    const auto axisless = static_cast<std::uint32_t>(masks.ellipsis_mask | masks.new_axis_mask) & ((1U << entries) - 1);

    // New axes and dropped ones have size 1, so they change no element's place in the output.
    Array region = job.input();
    const std::int64_t elided = region.rank() - (entries - std::popcount(axisless));
    for (std::int64_t entry = 0, axis = 0; entry < entries; ++entry) {
      if (set(masks.ellipsis_mask, entry)) axis += elided;
      if (shapes::has_bit(axisless, entry)) continue;
      const std::int64_t size = region.size(axis);
      const bool forwards = strides[entry] > 0;
      const std::int64_t first =
          set(masks.begin_mask, entry) ? (forwards ? 0 : size - 1) : shapes::slice_bound(begin[entry], size, forwards);
      const std::int64_t count = set(masks.shrink_axis_mask, entry) ? 1 : shapes::strided_length(job.op, entry, size);
      region = region.slice(axis++, first, count, strides[entry]);
    }
    copy(emitter, job.output().reshaped(region.shape), region);
  }
};

using ConstantPads = Only<ops::pad, ops::padv2>;

template <>
struct Recipe<ConstantPads> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const std::int64_t value = job.op.input(2).present() ? job.parameter(2, 1)[0] : job.output().zero_point;
    pad_into(emitter, job.output().with_rank(input.rank()), input, leading(job.parameter(1, 2 * input.rank())), value);
  }
};

using MirrorPad = Only<ops::mirror_pad>;

/// The interior comes first. Then each axis in turn reflects what has been written so far.
template <>
struct Recipe<MirrorPad> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input();
    const Sizes before = leading(job.parameter(1, 2 * input.rank()));
    const auto within = [&](int first_axis) {
      Array part = job.output().with_rank(input.rank());
      for (int axis = first_axis; axis < input.rank(); ++axis) part = part.slice(axis, before[axis], input.shape[axis]);
      return part;
    };
    copy(emitter, within(0), input);

    const std::int64_t edge = job.op.attributes.reflect ? 1 : 0;
    for (int axis = 0; axis < input.rank(); ++axis) {
      const Array whole = within(axis + 1);
      const Array source = within(axis);
      const std::int64_t size = input.shape[axis];
      const std::int64_t after = whole.shape[axis] - before[axis] - size;
      copy(emitter, whole.slice(axis, before[axis] - 1, before[axis], -1), source.slice(axis, edge, before[axis]));
      copy(emitter, whole.slice(axis, whole.shape[axis] - 1, after, -1),
           source.slice(axis, size - edge - after, after));
    }
  }
};

using BatchShuffles = Only<ops::space_to_batch_nd, ops::batch_to_space_nd>;

/// These reach the NPU only round a convolution, where they spell a dilation. Moving the data as
/// they say keeps their paddings and crops, whatever those are.
template <>
struct Recipe<BatchShuffles> {
  static void lower(Emitter& emitter, const Job& job) {
    const bool to_batch = job.op.type == OpType::space_to_batch_nd;
    const Array batched = to_batch ? job.output() : job.input();
    const Array spatial = (to_batch ? job.input() : job.output()).with_rank(batched.rank());
    const Sizes block = job.parameter(1);
    const int axes = static_cast<int>(block.size());
    require(axes < batched.rank(), shapes_disagree);
    Sizes before = leading(job.parameter(2, 2 * axes));
    before.insert(before.begin(), 0);
    before.resize(batched.rank());

    Sizes shape = spatial.shape;
    for (int i = 0; i < axes; ++i) shape[i + 1] = saturating_mul(batched.shape[i + 1], block[i]);
    Array whole = emitter.temporary(spatial.type, shape);
    const Array blocks = by_place_in_block(whole, block);
    if (to_batch) {
      pad_into(emitter, whole, spatial, before, batched.zero_point);
      return copy(emitter, batched.reshaped(blocks.shape), blocks);
    }
    copy(emitter, blocks, batched.reshaped(blocks.shape));
    for (int axis = 1; axis <= axes; ++axis) whole = whole.slice(axis, before[axis], spatial.shape[axis]);
    copy(emitter, spatial, whole);
  }

 private:
  /// [n, h * bh, w * bw, c] seen as [bh, bw, n, h, w, c].
  static Array by_place_in_block(Array image, const Sizes& block) {
    for (int i = 0; i < std::ssize(block); ++i) {
      const int axis = 2 * i + 1;
      const std::int64_t stride = image.strides[axis];
      image = image.slice(axis, 0, image.shape[axis] / std::max<std::int64_t>(block[i], 1), block[i])
                  .with_axis(i, block[i], stride);
    }
    return image;
  }
};

}  // namespace opgate::detail::lowering
