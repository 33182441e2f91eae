#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>

#include "ethos_u/evaluator/filter.hpp"
#include "ethos_u/stream/stream.hpp"

/// The constants of a conv or a depthwise as one core reads them. docs/command-streams.md gives the formats.
namespace opgate::detail::stream {

/// The widths in bits, and the special values, of the fields that start a slice of a compressed weight stream.
namespace slice {

inline constexpr int run_mode_bits = 3, count_bits = 15, index_mode_bits = 3;
inline constexpr int offset_bits = 5, palette_size_bits = 5, entry_width_bits = 3;

/// A mode up to the widest is the number of remainder bits.
inline constexpr int widest_run_remainder = 3, no_runs = 6, padding = 7;
inline constexpr int widest_index_remainder = 5, raw_indices = 7;
inline constexpr int narrowest_entry = 2;
inline constexpr int codes = 512;  ///< A code is a magnitude above a sign bit.

/// Quotients come in rounds of this many steps. Indices wait while they are too far ahead of the runs.
inline constexpr int round = 12, short_round = 8, longest_lead = 8;

constexpr int indices_in_round(int index_bits) { return index_bits > widest_index_remainder ? short_round : round; }
constexpr int run_steps_in_round(int run_mode) { return run_mode == widest_run_remainder ? short_round : round; }

}  // namespace slice

/// Expands a compressed stream, which must hold exactly `count` weights. Throws Error.
std::vector<std::int16_t> decompress_weights(std::span<const std::byte> compressed, std::int64_t count);

/// Each weight is in -255..255. The result is a multiple of 16 bytes.
std::vector<std::byte> compress_weights(std::span<const std::int16_t> weights);

/// What a scale stream holds for each output channel.
struct ChannelRecord {
  static constexpr std::int64_t bytes = 10;

  std::int64_t bias = 0;  ///< 40 bits.
  Scale scale{};

  static ChannelRecord read(const std::byte* record) {
    const std::int64_t top = load<std::int8_t>(record + 4);
    return {top * (std::int64_t{1} << 32) + load<std::uint32_t>(record),
            {load<std::uint32_t>(record + 5), load<std::uint8_t>(record + 9) & Scale::max_shift}};
  }

  void write(std::byte* record) const {
    std::memcpy(record, &bias, 5);
    std::memcpy(record + 5, &scale.multiplier, 4);
    record[9] = static_cast<std::byte>(scale.shift);
  }
};

/// The order in which one core takes its weights. It pads them with zeros to whole groups of channels and taps.
class WeightOrder {
 public:
  /// Weights that follow each other in the stream: those that one output channel gives to some inputs at one tap.
  struct Run {
    std::int64_t position;  ///< Of the first, in the stream.
    evaluator::Filter::Place first;
    std::int64_t count;
  };

  WeightOrder(const Operation& operation, int core, const Hardware& hardware)
      : kernel_(operation.primitive.kernel.size),
        part_{hardware.sub_kernel / operation.primitive.kernel.dilation.h,
              hardware.sub_kernel / operation.primitive.kernel.dilation.w},
        core_(core),
        cores_(operation.core_count),
        outputs_(share(operation.primitive.output.depth)),
        output_block_(std::max<std::int64_t>(share(operation.block.depth), 1)),
        output_group_(hardware.micro_block.depth) {
    if (operation.primitive.type == PrimitiveType::depthwise) return;
    const bool wide = element_size(operation.primitive.input.type) > 1;
    inputs_ = operation.primitive.input.depth;
    input_group_ = hardware.input_micro_block.depth;
    input_block_ = operation.channels_at_once();
    inputs_at_a_tap_ = operation.part_kernel_first ? input_group_ : input_block_;
    tap_group_ = !operation.part_kernel_first ? 1 : wide ? 2 : 4;
  }

  /// How many output channels the core has, and the operation's number for one of them.
  std::int64_t channels() const { return outputs_; }
  std::int64_t channel(std::int64_t own) const { return own * cores_ + core_; }

  /// The number of weights in the stream, with the padding.
  std::int64_t size() const {
    const std::int64_t outputs = outputs_ / output_block_ * evaluator::round_up(output_block_, output_group_) +
                                 evaluator::round_up(outputs_ % output_block_, output_group_);
    // A whole sub-kernel's side is a multiple of the group, so only the one in the corner is padded.
    const std::int64_t taps = evaluator::round_up(std::int64_t{kernel_.h} * kernel_.w, tap_group_);
    return saturating_mul(outputs * evaluator::round_up(inputs_, inputs_at_a_tap_), taps);
  }

  /// Calls `visit(run)` for all but the padding, in the stream's order.
  template <class Visit>
  void for_each_run(Visit visit) const {
    std::int64_t position = 0;
    for (std::int64_t output = 0; output < outputs_; output += output_block_) {
      for (std::int64_t input = 0; input < inputs_; input += input_block_) {
        for (std::int32_t top = 0; top < kernel_.h; top += part_.h) {
          for (std::int32_t left = 0; left < kernel_.w; left += part_.w) {
            for_sub_kernel(output, input, {top, left}, position, visit);
          }
        }
      }
    }
  }

 private:
  std::int64_t share(std::int64_t channels) const { return (channels + cores_ - 1 - core_) / cores_; }

  template <class Visit>
  void for_sub_kernel(std::int64_t first_output, std::int64_t first_input, Extent corner, std::int64_t& position,
                      Visit& visit) const {
    const std::int32_t width = std::min(part_.w, kernel_.w - corner.w);
    const std::int32_t taps = std::min(part_.h, kernel_.h - corner.h) * width;
    const std::int64_t outputs_end = std::min(outputs_, first_output + output_block_);
    const std::int64_t inputs_end = std::min(inputs_, first_input + input_block_);
    const std::int64_t at_a_tap = inputs_at_a_tap_ * output_group_;
    for (std::int64_t input = first_input; input < inputs_end; input += inputs_at_a_tap_) {
      const std::int64_t inputs = std::min(inputs_at_a_tap_, inputs_end - input);
      for (std::int64_t output = first_output; output < outputs_end; output += output_group_) {
        const std::int64_t outputs = std::min(output_group_, outputs_end - output);
        for (std::int32_t t = 0; t < taps; ++t) {
          const std::int64_t tap = std::int64_t{corner.h + t / width} * kernel_.w + corner.w + t % width;
          for (std::int64_t i = 0; i < inputs; i += input_group_) {
            for (std::int64_t o = 0; o < outputs; ++o) {
              visit(Run{position + t * at_a_tap + i * output_group_ + o * input_group_,
                        {channel(output + o), tap, input + i},
                        std::min(input_group_, inputs - i)});
            }
          }
        }
        position += evaluator::round_up(taps, tap_group_) * at_a_tap;
      }
    }
  }

  Extent kernel_, part_;
  std::int64_t core_, cores_;
  std::int64_t outputs_, output_block_, output_group_;
  // These start as a depthwise has them.
  std::int64_t inputs_ = 1, input_block_ = 1, input_group_ = 1, inputs_at_a_tap_ = 1, tap_group_ = 4;
};

/// The bytes that an operation's CoreConstants name.
struct CoreBytes {
  std::span<const std::byte> weights{};
  std::span<const std::byte> scales{};
};

/// Throws Error if the weights are damaged or past the limit, or the scales too few.
evaluator::Filter read_filter(const Operation& operation, const std::array<CoreBytes, 2>& cores,
                              const Hardware& hardware);

// One core's share of a filter, as read_filter() takes it.
std::vector<std::byte> write_weights(const evaluator::Filter& filter, const WeightOrder& order);
std::vector<std::byte> write_scales(const evaluator::Filter& filter, const WeightOrder& order);

}  // namespace opgate::detail::stream
