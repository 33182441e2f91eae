#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>

namespace opgate::rules {

namespace detail {

/// What a permutation does, in terms of the last three axes: height, width and channels.
enum class Shuffle : std::uint8_t { none, height_and_width, width_and_channels, within_image, outer_axes };

/// A permutation that is not known counts as none.
constexpr Shuffle shuffle_of(const OpView& op) {
  const TensorView& permutation = op.input(1);
  const std::size_t rank = std::min<std::size_t>(permutation.value_count(), max_rank);
  std::uint32_t moved = 0;  // Bit 0 is the channels.
  for (std::size_t axis = 0; axis < rank; ++axis) {
    if (permutation.integer(axis) != static_cast<std::int64_t>(axis)) moved |= 1U << (rank - 1 - axis);
  }
  switch (moved) {
    case 0: return Shuffle::none;
    case 0b110: return Shuffle::height_and_width;
    case 0b011: return Shuffle::width_and_channels;
    default: return moved <= 0b111 ? Shuffle::within_image : Shuffle::outer_axes;
  }
}

}  // namespace detail

struct TransposeRank {
  static constexpr std::string_view id = "transpose.rank", doc = "The permutation must have at most {max} entries.",
                                    why = "The compiler packs a permutation into one word.",
                                    remedy = "Merge axes that stay next to each other with a RESHAPE.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t entries = op.input(1).elements();
    return entries <= max ? pass() : fail("it has {}", entries);
  }
};

struct NarrowTransposeSize {
  static constexpr std::string_view
      id = "transpose.size",
      doc =
          "To transpose 8-bit or 16-bit data, each axis of a single image must be at most {max}. For any other "
          "tensor, so must the product of all but its two smallest axes.",
      why = "A transpose is a series of swaps, each of which folds the remaining axes into one.",
      remedy = "Merge axes that stay next to each other with a RESHAPE, or split the tensor and transpose each part.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    // A compiler fixes an open first axis at 1.
    const std::int64_t elements = shape.product(op.data().is_dynamic(0) ? 1 : 0, shape.rank());
    if (bit_width(op.data().type) > 16 || elements <= max) return pass();
    const detail::Shuffle shuffle = detail::shuffle_of(op);
    if (shuffle == detail::Shuffle::none) return pass();
    if (shuffle != detail::Shuffle::outer_axes && shape.product(0, shape.rank() - 3) == 1) {
      const std::int64_t longest = std::max({shape.from_end(0), shape.from_end(1), shape.from_end(2)});
      return longest <= max ? pass() : fail("{} has an axis of {}", shape, longest);
    }
    const std::int64_t folded = product_but_two_smallest(shape);
    return folded <= max ? pass() : fail("for {} that product is {}", shape, folded);
  }

  static constexpr std::int64_t product_but_two_smallest(const Shape& shape) {
    std::int64_t smallest = std::min(shape[0], shape[1]), second = std::max(shape[0], shape[1]), product = 1;
    for (int axis = 2; axis < shape.rank(); ++axis) {
      product = saturating_mul(product, std::max(second, shape[axis]));
      second = std::clamp(shape[axis], smallest, second);
      smallest = std::min(smallest, shape[axis]);
    }
    return product;
  }
};

struct WideTransposeOrder {
  static constexpr std::string_view
      id = "transpose.int32-order",
      doc =
          "A transpose of int32 must have at most 4 axes, and may only swap width with channels or, at batch size 1, "
          "height with width.",
      why = "The NPU moves int32 as pairs of 16-bit values, which only those swaps keep together.",
      remedy = "Write it as a chain of those swaps, or transpose before widening to int32.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& input = op.data();
    if (input.type != DataType::int32) return pass();
    if (input.rank() > 4) return fail("the input has {} axes", input.rank());
    const detail::Shuffle shuffle = detail::shuffle_of(op);
    if (shuffle == detail::Shuffle::none || shuffle == detail::Shuffle::width_and_channels) return pass();
    if (shuffle != detail::Shuffle::height_and_width)
      return fail("it turns {} into {} another way", input.shape, op.output().shape);
    return input.batch() <= 1 ? pass() : fail("it swaps height with width at batch size {}", input.batch());
  }
};

struct WideTransposeSize {
  static constexpr std::string_view
      id = "transpose.int32-size",
      doc =
          "In a swap of int32, batch x height, width and channels must each be at most {max}. Channels must be at "
          "most {max_carried} if height and width swap, and at most {max_copied} if nothing moves.",
      why = "The NPU moves int32 as several narrower channels, which must fit a hardware register.",
      remedy = "Split the tensor and transpose each part, or transpose before widening to int32.";
  std::int64_t max = no_default;
  std::int64_t max_carried = no_default;
  std::int64_t max_copied = no_default;
  constexpr auto limits() const {
    return std::array{Limit{"max", max}, Limit{"max_carried", max_carried}, Limit{"max_copied", max_copied}};
  }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& input = op.data();
    if (input.type != DataType::int32 || input.elements() <= max_carried || !op.input(1).values.known()) return pass();
    return fits(input, detail::shuffle_of(op)) ? pass() : fail("the input is {}", input.shape);
  }

  constexpr bool fits(const TensorView& input, detail::Shuffle shuffle) const {
    if (shuffle == detail::Shuffle::none) return input.channels() <= max_copied;
    return input.batch() * input.height() <= max && input.width() <= max &&
           input.channels() <= (shuffle == detail::Shuffle::height_and_width ? max_carried : max);
  }
};

}  // namespace opgate::rules
