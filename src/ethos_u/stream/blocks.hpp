#pragma once

#include <algorithm>
#include <cstdint>

#include "ethos_u/stream/footprint.hpp"
#include "ethos_u/stream/stream.hpp"

/// An operation makes its output one block at a time: along the depth first, then the width, then the height.
namespace opgate::detail::stream {

/// The part of the input that the NPU holds at once, to make one block. It takes a large kernel in parts.
constexpr Block input_block(const Operation& operation, const Hardware& chip) {
  const Primitive& primitive = operation.primitive;
  const Kernel& kernel = primitive.kernel;
  const Upscale upscale = operation.modes.upscale;
  const auto side = [&](int outputs, std::int64_t stride, std::int64_t span, int multiple) {
    std::int64_t read = (outputs - 1) * stride + std::min<std::int64_t>(span, chip.sub_kernel);
    if (upscale != Upscale::none) read = ceil_div(read + (upscale == Upscale::nearest ? 1 : 0), chip.limits.upscale);
    return static_cast<int>(evaluator::round_up(read, multiple));
  };
  const Block& micro = chip.input_micro_block;
  Block block{side(operation.block.height, kernel.stride.h, dilated(kernel.size.h, kernel.dilation.h), micro.height),
              side(operation.block.width, kernel.stride.w, dilated(kernel.size.w, kernel.dilation.w), micro.width),
              operation.block.depth};
  if (mixes_channels(primitive.type)) {
    const int multiple = element_size(primitive.input.type) == 2 ? micro.depth / 2 : micro.depth;
    block.depth =
        static_cast<int>(evaluator::round_up(std::min(primitive.input.depth, operation.channels_at_once()), multiple));
  }
  return block;
}

/// In banks of the shared buffer. Each holds two blocks, so that one can be filled while the other is used.
struct BanksNeeded {
  std::int64_t input = 0;  ///< For each input that is in memory.
  std::int64_t accumulators = 0;
};

constexpr BanksNeeded banks_needed(const Operation& operation, const Hardware& chip) {
  using evaluator::round_up;
  const Primitive& primitive = operation.primitive;
  const Hardware::Granules& granules = chip.shared_buffer.granules;
  const auto banks = [](std::int64_t bytes, int granule) {
    return round_up(2 * ceil_div(bytes, Hardware::SharedBuffer::bank_bytes), granule);
  };
  const Block in = input_block(operation, chip);
  const std::int64_t element = element_size(primitive.input.type);
  BanksNeeded needed{
      banks(in.height * in.width * round_up(in.depth * element, 8), element == 4 ? granules.input_32 : granules.input)};
  if (is_elementwise(primitive.type)) return needed;

  const Block& out = operation.block;
  const bool one_row = chip.micro_block.height == 2 && primitive.output.height == 1 && primitive.kernel.size.h == 1;
  const int bits = operation.accumulator_bits;
  needed.accumulators = banks((one_row ? 1 : out.height) * out.width * round_up(out.depth, 8) * bits / 8,
                              bits == 32 ? granules.accumulator_32 : granules.accumulator_40);
  return needed;
}

/// The output block that has `later` others after it; an empty part if there are not so many.
constexpr Part block_from_the_end(const Operation& operation, std::int64_t later) {
  const FeatureMap& output = operation.primitive.output;
  const Block& block = operation.block;
  const std::int64_t deep = ceil_div(output.depth, block.depth);
  const std::int64_t wide = ceil_div(output.width, block.width);
  const std::int64_t index = ceil_div(output.height, block.height) * wide * deep - 1 - later;
  if (index < 0) return {};
  const auto nth = [](std::int64_t n, std::int64_t size) { return Interval{n * size, (n + 1) * size}; };
  return {nth(index / deep / wide, block.height), nth(index / deep % wide, block.width),
          nth(index % deep, block.depth)};
}

/// What an operation reads of an input before anything else: no more than the first input block.
constexpr Part first_read(const Operation& operation, const Hardware& chip) {
  const Kernel& kernel = operation.primitive.kernel;
  const auto side = [&](int outputs, std::int64_t stride, std::int64_t span, std::int64_t padding) {
    const std::int64_t read = (outputs - 1) * stride + std::min<std::int64_t>(span, chip.sub_kernel) - padding;
    return Interval{0, operation.modes.upscale == Upscale::none ? read : read / chip.limits.upscale};
  };
  return {side(operation.block.height, kernel.stride.h, dilated(kernel.size.h, kernel.dilation.h), kernel.border.top),
          side(operation.block.width, kernel.stride.w, dilated(kernel.size.w, kernel.dilation.w), kernel.border.left),
          {0, input_block(operation, chip).depth}};
}

}  // namespace opgate::detail::stream
