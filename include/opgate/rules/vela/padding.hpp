#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/lowering.hpp>

/// Vela folds a PAD into the unpadded convolution that reads it, after it has placed both.
namespace opgate::rules::vela {

namespace detail {

/// At stride 1 a transposed convolution is a padded one with its kernel flipped.
constexpr Border transposed_border(const OpView& op) {
  if (op.kernel.stride != Extent{1, 1}) return {};
  const std::int64_t height = op.kernel_size().h, width = op.kernel_size().w;
  if (op.kernel.padding == Padding::same) return {height / 2, (height - 1) / 2, width / 2, (width - 1) / 2};
  return {height - 1, height - 1, width - 1, width - 1};
}

}  // namespace detail

struct UnpaddedLargeStride {
  static constexpr Kind kind = Kind::aborts;
  static constexpr std::string_view id = "vela.folded-padding",
                                    doc = "A convolution with a stride above {max} must not read straight from a PAD.",
                                    why = "Vela accepts it as unpadded, then folds the PAD into it and stops.",
                                    remedy =
                                        "Use a stride of at most {max}, or pad the input before it reaches the model.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (!rules::detail::steps_beyond(op, max) || vela::detail::folded_border(op).empty()) return pass();
    return fail("the stride is {}x{}", op.kernel.stride.h, op.kernel.stride.w);
  }
};

struct PaddedGroups {
  static constexpr Kind kind = Kind::miscompiles;
  static constexpr std::string_view
      id = "vela.grouped-padding",
      doc = "A grouped convolution of several images must have no padding at the top or the left.",
      why = "Vela loses that padding when it splits the batch, which shifts the result.",
      remedy = "Export the model with batch size 1.";
  constexpr Result operator()(const OpView& op) const {
    if (!vela::detail::splits_into_groups(op) || vela::detail::images_in(op.data()) <= 1) return pass();
    const Border border = vela::detail::folded_border(op);
    if (border.top == 0 && border.left == 0) return pass();
    return fail("it pads {} by {} at the top and {} at the left", op.data().shape, border.top, border.left);
  }
};

struct PaddingFitsRegister {
  static constexpr Kind kind = Kind::miscompiles;
  static constexpr std::string_view
      id = "vela.truncated-padding",
      doc = "The padding at the top and at the left must be at most {max}, counting a PAD just before a convolution.",
      why = "Vela writes larger padding to a register that is too narrow for it, which shifts the result.",
      remedy = "Use a smaller window or dilation, or pad the input before it reaches the model.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Border border =
        op.type == OpType::transpose_conv ? vela::detail::transposed_border(op) : vela::detail::folded_border(op);
    if (border.top <= max && border.left <= max) return pass();
    return fail("it is {} at the top and {} at the left", border.top, border.left);
  }
};

}  // namespace opgate::rules::vela
