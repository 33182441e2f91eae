#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/stages.hpp>

/// Vela has the operator before a CONCATENATION or a padding write its part straight into the joined tensor. Some then
/// take the whole of that for their own output.
namespace opgate::rules::vela {

inline constexpr std::string_view copy_before_joining =
    "Put an operator that changes nothing, such as a MAXIMUM with the lowest value, between this one and the "
    "CONCATENATION or the padding.";

struct JoinedStops : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.joined-shape",
      doc =
          "A resize in several steps must not be joined into a batch, nor a nearest one with align_corners along any "
          "other axis. A depthwise convolution with a multiplier must not be joined into an uneven depth.",
      why = "Vela builds the steps for the shape of the joined tensor, and stops because they do not fit.",
      remedy = copy_before_joining;
  constexpr Result operator()(const OpView& op) const {
    const auto part = detail::part_written(op);
    if (!part) return pass();
    const bool fits =
        ops::resizes.contains(op.type) ? resize_fits(op, part->whole.shape()) : depth_fits(op, part->whole.shape());
    return fits ? pass() : fail("its output becomes part of {}", part->whole);
  }

 private:
  static constexpr bool resize_fits(const OpView& op, const Shape& joined) {
    const rules::detail::Resizing resizing{op};
    if (resizing.trivial()) return true;
    const bool nearest = op.type == OpType::resize_nearest_neighbor;
    const std::int64_t factor = std::max(resizing.rows.factor(), resizing.columns.factor());
    if (joined.from_end(3) > 1) return factor == 2 && (nearest || !op.attributes.half_pixel_centers);
    if (!nearest || !op.attributes.align_corners) return true;
    // Vela knows align_corners only by the larger of the two ratios of the gaps between pixels.
    const auto spare = [factor](std::int64_t output, std::int64_t input) {
      return output - 1 - saturating_mul(factor, std::max<std::int64_t>(input - 1, 1));
    };
    return joined.from_end(0) == op.data().channels() &&
           std::max(spare(joined.from_end(2), op.data().height()), spare(joined.from_end(1), op.data().width())) == 0;
  }

  /// Vela divides the depth by the multiplier until what is left is less than twice the input's.
  static constexpr bool depth_fits(const OpView& op, const Shape& joined) {
    if (!detail::splits_by_multiplier(op)) return true;
    const std::int64_t input = op.data().channels();
    std::int64_t depth = joined.from_end(0) / (op.output().channels() / input);
    while (depth / input > 1) depth /= depth / input;
    return depth <= input;
  }
};

struct JoinedAstray : Miscompiles {
  static constexpr std::string_view
      id = "vela.joined-offset",
      doc =
          "A bilinear resize with half_pixel_centers, a depthwise convolution with a multiplier, a matrix product of "
          "four axes, and a maximum along "
          "any axis but the width must not write straight into a CONCATENATION or a padding.",
      why = "Vela forgets which part of the joined tensor is theirs, and they write to another.",
      remedy = copy_before_joining;
  constexpr Result operator()(const OpView& op) const {
    const auto part = detail::part_written(op);
    return part && strays(op, *part) ? fail("its output becomes part of {}", part->whole) : pass();
  }

 private:
  static constexpr bool strays(const OpView& op, const detail::Part& part) {
    if (op.type == OpType::reduce_max) {
      const std::size_t entries = op.input(1).value_count();
      const int last = entries == 0 ? -1 : rules::detail::listed_axis(op, entries - 1);
      return last >= 0 && last != op.data().rank() - 2 && !part.is_prefix();
    }
    if (op.type == OpType::batch_matmul || op.type == OpType::fully_connected) {
      if (!part.offset && part.whole.shape().product(1, 4) == part.size.shape().product(1, 4)) return false;
      return op.output().rank() == 4 && (op.type == OpType::batch_matmul || !op.weights().constant());
    }
    if (!JoinedStops{}(op).valid) return false;
    if (op.type == OpType::resize_bilinear) {
      return op.attributes.half_pixel_centers && part.offset && !rules::detail::Resizing{op}.trivial();
    }
    const bool whole_images = part.whole.shape().product(1, 4) == part.size.shape().product(1, 4);
    return detail::splits_by_multiplier(op) && !whole_images && !part.is_prefix();
  }
};

}  // namespace opgate::rules::vela
