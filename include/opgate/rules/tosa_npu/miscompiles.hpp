#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/rules/tosa_npu/windows.hpp>

/// TOSA that Vela compiles to commands whose results are not those of TOSA's reference model.
namespace opgate::rules::tosa_npu {

struct Miscompiles {
  static constexpr Kind kind = Kind::miscompiles;
};

struct NarrowingCast : Miscompiles {
  static constexpr std::string_view
      id = "tosa-npu.narrowing-cast",
      doc = "A CAST must not make an integer narrower.",
      why = "TOSA and PyTorch keep the low bits of a value that does not fit, and this NPU saturates it.",
      remedy = "Convert in the application, unless every value is known to fit.";
  constexpr Result operator()(const OpView& op) const {
    const DataType from = op.input().type, to = op.output().type;
    if (!is_integer(from) || !is_integer(to) || bit_width(to) >= bit_width(from)) return pass();
    return fail("it takes {} to {}", from, to);
  }
};

struct RoundedShift : Miscompiles {
  static constexpr std::string_view
      id = "tosa-npu.shift-rounding",
      doc = "The shift must have round set.",
      why = "Vela has this NPU round the result either way, so half the results are 1 too high.",
      remedy = "Shift in the application, unless an error of 1 does not matter.";
  constexpr Result operator()(const OpView& op) const { return op.tosa.round ? pass() : fail("it does not round"); }
};

struct EvenResize : Miscompiles {
  static constexpr std::string_view
      id = "tosa-npu.uneven-resize",
      doc = "The height and the width must grow by the same factor, unless the one that grows less has size 1.",
      why = "Vela enlarges both by the greater factor, and keeps a corner of the result.",
      remedy = "Use one scale_factor for both axes, and pool the axis that is then too long.";
  constexpr Result operator()(const OpView& op) const {
    if (!detail::ResizeAxis::known(op)) return pass();
    const auto y = detail::ResizeAxis::of(op, 0), x = detail::ResizeAxis::of(op, 1);
    const TensorView &input = op.input(), &output = op.output();
    const bool unchanged = y.n == y.d && x.n == x.d;
    if (y.n == x.n || unchanged || (y.n < x.n ? input.height() : input.width()) == 1) return pass();
    return fail("it takes {}x{} to {}x{}", input.height(), input.width(), output.height(), output.width());
  }
};

struct LeadingOutPad : Miscompiles {
  static constexpr std::string_view id = "tosa-npu.out-pad",
                                    doc = "out_pad must not be positive at the top or the left.",
                                    why = "Vela then writes the result in the wrong place.",
                                    remedy = "Add those rows and columns with a PAD afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const Border& sides = op.kernel.border;
    return sides.top <= 0 && sides.left <= 0 ? pass()
                                             : fail("it is {} at the top and {} at the left", sides.top, sides.left);
  }
};

struct WidePadding : Miscompiles {
  static constexpr std::string_view id = "tosa-npu.padding",
                                    doc = "Padding at the top or the left must be at most {max}.",
                                    why = "The NPU's register holds no more, and Vela does not check.",
                                    remedy = "Use two smaller windows, one after the other.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t most = std::max(op.kernel.border.top, op.kernel.border.left);
    return most <= max || !detail::keeps_padding(op) ? pass() : fail("it is {}", most);
  }
};

struct DepthPadding : Miscompiles {
  static constexpr std::string_view id = "tosa-npu.depth-padding", doc = "There must be no padding along the depth.",
                                    why = "The layers of the output that see only padding can come out wrong.",
                                    remedy = "Pad the depth beforehand, with torch.nn.functional.pad.";
  constexpr Result operator()(const OpView& op) const {
    const TosaOptions::Depth& depth = op.tosa.depth;
    return depth.front == 0 && depth.back == 0 ? pass() : fail("it is {} and {}", depth.front, depth.back);
  }
};

struct FoldedPadValue : Miscompiles {
  static constexpr std::string_view id = "tosa-npu.pad-value",
                                    doc =
                                        "A convolution whose input zero point is not 0 must not read a PAD of the "
                                        "integer 0 that could be its own padding.",
                                    why = "Vela folds that PAD into the convolution, which pads with the zero point.",
                                    remedy = "Pad with the real number 0, as the padding argument of nn.Conv2d does.";
  constexpr Result operator()(const OpView& op) const {
    return !detail::folds_pad(op) || op.input(3).integer() == 0 ? pass()
                                                                : fail("the zero point is {}", op.input(3).integer());
  }
};

}  // namespace opgate::rules::tosa_npu
