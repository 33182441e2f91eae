#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include <opgate/core/rule_info.hpp>

namespace opgate::rules {

namespace detail {

/// How one axis of an image is resized.
struct ResizedAxis {
  std::int64_t input = 1;
  std::int64_t output = 1;
  bool align_corners = false;

  /// The factor is numerator / denominator. Aligned corners count the gaps between pixels.
  constexpr std::int64_t numerator() const { return align_corners && input > 1 ? output - 1 : output; }
  constexpr std::int64_t denominator() const { return align_corners && input > 1 ? input - 1 : input; }

  /// The factor, rounded down.
  constexpr std::int64_t factor() const { return denominator() > 0 ? numerator() / denominator() : 0; }
  constexpr bool has_factor(std::int64_t wanted) const { return numerator() == wanted * denominator(); }

  /// It ends as one pixel that needs no interpolation.
  constexpr bool flat() const { return output == 1 && (input == 1 || align_corners); }
};

struct Resizing {
  ResizedAxis rows;
  ResizedAxis columns;

  constexpr explicit Resizing(const OpView& op)
      : rows{op.data().height(), op.output().height(), op.attributes.align_corners},
        columns{op.data().width(), op.output().width(), op.attributes.align_corners} {}

  constexpr bool from_one_pixel() const { return rows.input == 1 && columns.input == 1; }
  /// A broadcast or a copy does it.
  constexpr bool trivial() const {
    return from_one_pixel() || (rows.input == rows.output && columns.input == columns.output);
  }

  constexpr Result refuse() const {
    return fail("it resizes {}x{} to {}x{}{}", rows.input, columns.input, rows.output, columns.output,
                rows.align_corners ? " with align_corners" : "");
  }
};

}  // namespace detail

namespace detail {

/// With half-pixel centres, two bilinear resizes do not make one.
inline constexpr std::string_view retrain_half_pixel =
    "Train the model with a chain of smaller resizes, or without half_pixel_centers. Either change would alter the "
    "results of a trained model.";

}  // namespace detail

struct ResizeFactors {
  static constexpr std::string_view
      id = "resize.factor",
      doc =
          "The image must keep its size, start as one pixel, or grow by a factor of {factors}. With align_corners "
          "the factor is (output - 1) / (input - 1).",
      why = "The NPU can only double an image, a few times over.",
      remedy = "Choose sizes that differ by such a factor, or chain several resizes. To shrink, use a strided pool.";
  std::array<std::int64_t, 3> factors = no_default;
  constexpr auto limits() const { return std::array{Limit{"factors", std::span<const std::int64_t>{factors}}}; }
  constexpr Result operator()(const OpView& op) const {
    const detail::Resizing resizing{op};
    const auto fits = [this](const detail::ResizedAxis& axis) {
      if (axis.flat()) return true;
      if (axis.align_corners && axis.input == 1) return false;  // One pixel has no gap to stretch.
      return std::ranges::any_of(factors, [&axis](std::int64_t factor) { return axis.has_factor(factor); });
    };
    const bool grows = !resizing.rows.flat() || !resizing.columns.flat();
    return resizing.trivial() || (grows && fits(resizing.rows) && fits(resizing.columns)) ? pass() : resizing.refuse();
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& /*around*/) {
    const bool interpolates = op.type == OpType::resize_bilinear && op.attributes.half_pixel_centers;
    return interpolates && op.output().elements() > op.input().elements() ? detail::retrain_half_pixel : "";
  }
};

struct UniformResize {
  static constexpr std::string_view id = "resize.uniform",
                                    doc =
                                        "Height and width must grow by the same factor, unless one of them stays at 1.",
                                    why = "The NPU enlarges both axes together.",
                                    remedy = "Resize both by the larger factor, then pool the axis that grew too much.";
  constexpr Result operator()(const OpView& op) const {
    const detail::Resizing resizing{op};
    const auto& [rows, columns] = resizing;
    if (resizing.trivial() || rows.flat() || columns.flat()) return pass();
    const bool uniform = rows.numerator() * columns.denominator() == columns.numerator() * rows.denominator();
    return uniform ? pass() : resizing.refuse();
  }
};

struct HalfPixelFactor {
  static constexpr std::string_view
      id = "resize.half-pixel",
      doc = "With half_pixel_centers, the image must start as one pixel or grow by exactly {factor} on both axes.",
      why = "Half-pixel interpolation is built from convolutions that exist for that factor only.",
      remedy = detail::retrain_half_pixel;
  std::int64_t factor = no_default;
  constexpr auto limits() const { return std::array{Limit{"factor", factor}}; }
  constexpr Result operator()(const OpView& op) const {
    const detail::Resizing resizing{op};
    if (!op.attributes.half_pixel_centers || resizing.from_one_pixel()) return pass();
    return resizing.rows.has_factor(factor) && resizing.columns.has_factor(factor) ? pass() : resizing.refuse();
  }
};

struct OneResizeFlag {
  static constexpr std::string_view id = "resize.flags",
                                    doc = "At most one of align_corners and half_pixel_centers may be set.",
                                    why =
                                        "They place the samples differently, so both together have no defined result.",
                                    remedy = "Clear the flag that the model was not trained with.";
  constexpr Result operator()(const OpView& op) const {
    return op.attributes.align_corners && op.attributes.half_pixel_centers ? fail("both are set") : pass();
  }
};

struct ResizeFactorAtMost {
  static constexpr std::string_view
      id = "resize.largest-factor",
      doc =
          "Each axis's factor must be above 0 and at most {max}; at most {max_half_pixel} with half_pixel_centers, "
          "and for nearest neighbour without align_corners.",
      why = "The factor must fit a hardware register, and half-pixel sampling doubles it.",
      remedy = "Resize in two steps. To shrink an axis to 1, use a SLICE.";
  std::int64_t max = no_default;
  std::int64_t max_half_pixel = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}, Limit{"max_half_pixel", max_half_pixel}}; }
  constexpr Result operator()(const OpView& op) const {
    const bool half_pixel = op.attributes.half_pixel_centers ||
                            (op.type == OpType::resize_nearest_neighbor && !op.attributes.align_corners);
    const auto fits = [largest = half_pixel ? max_half_pixel : max](const detail::ResizedAxis& axis) {
      return axis.numerator() > 0 && axis.factor() <= largest;
    };
    const detail::Resizing resizing{op};
    return fits(resizing.rows) && fits(resizing.columns) ? pass() : resizing.refuse();
  }
};

struct PowerOfTwoResize {
  static constexpr std::string_view
      id = "resize.power-of-two",
      doc = "Unless the image starts as one pixel, each axis's factor must be 1, 2, 4 or a higher power of two.",
      why = "The interpolated sum is divided by a shift.",
      remedy = "Choose sizes that differ by a power of two, or use nearest-neighbour resizing.";
  constexpr Result operator()(const OpView& op) const {
    const auto fits = [](const detail::ResizedAxis& axis) {
      return std::has_single_bit(static_cast<std::uint64_t>(axis.factor())) && axis.has_factor(axis.factor());
    };
    const detail::Resizing resizing{op};
    return resizing.from_one_pixel() || (fits(resizing.rows) && fits(resizing.columns)) ? pass() : resizing.refuse();
  }
};

}  // namespace opgate::rules
