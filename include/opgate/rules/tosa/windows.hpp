#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include <opgate/rules/tosa/detail/window.hpp>
#include <opgate/rules/tosa/operands.hpp>

/// TOSA's rules for convolutions, pools, products, resizes and transforms.
namespace opgate::rules::tosa {

struct PositiveWindow : Malformed {
  static constexpr std::string_view id = "tosa.window",
                                    doc = "A window's size, strides and dilations must be at least 1.",
                                    why = "Otherwise it covers nothing, or does not move forwards.",
                                    remedy = detail::mend_the_exporter;
  constexpr Result operator()(const OpView& op) const {
    return detail::along_window(op, [&op](const detail::WindowAxis& axis) {
      if (axis.stride() < 1) return fail("the stride along the {} is {}", axis.name(), axis.stride());
      if (axis.dilation() < 1) return fail("the dilation along the {} is {}", axis.name(), axis.dilation());
      const bool empty = tosa_ops::pools.contains(op.type) && axis.taps() < 1;
      return empty ? fail("the window's {} is {}", axis.name(), axis.taps()) : pass();
    });
  }
};

struct WindowPadding : Malformed {
  static constexpr std::string_view id = "tosa.padding",
                                    doc =
                                        "Padding must not be negative, and a pool's must be smaller than its window. "
                                        "TRANSPOSE_CONV2D may instead crop each side by less than its kernel.",
                                    why = "Otherwise an output would depend on no input, or an input on no output.",
                                    remedy = "Pad with a PAD, or crop with a SLICE.";
  constexpr Result operator()(const OpView& op) const {
    return detail::along_window(op, [&op](const detail::WindowAxis& axis) {
      const std::int64_t least = std::min(axis.before(), axis.after()), most = std::max(axis.before(), axis.after());
      const bool too_little = least < 0 && (op.type != OpType::tosa_transpose_conv2d || least <= -axis.taps());
      if (!too_little && (!tosa_ops::pools.contains(op.type) || most < axis.taps())) return pass();
      return fail("the {} is padded by {} and {}, for a window of {}", axis.name(), axis.before(), axis.after(),
                  axis.taps());
    });
  }
};

struct ExactStride : Malformed {
  static constexpr std::string_view
      id = "tosa.exact-stride",
      doc = "The window's last step must end at the edge of the padded input.",
      why = "TOSA does not drop the rows or columns that no window covers, as TFLite and PyTorch do.",
      remedy = "Take them off with a SLICE, or pad the far side less.";
  constexpr Result operator()(const OpView& op) const {
    return detail::along_window(op, [](const detail::WindowAxis& axis) {
      if (axis.stride() < 1 || axis.dilation() < 1) return pass();
      if (axis.travel() < 0)
        return fail("the window spans {} of the {}, which is more than there is", axis.span(), axis.name());
      const std::int64_t left = axis.travel() % axis.stride();
      return left == 0 ? pass() : fail("a stride of {} leaves {} of the {} over", axis.stride(), left, axis.name());
    });
  }
};

struct Channels : Malformed {
  static constexpr std::string_view
      id = "tosa.channels",
      doc =
          "The weights must be for the input's channels, and the bias must have one value, or one for each output "
          "channel.",
      why = "TOSA has no grouped convolution.",
      remedy = "Write a grouped convolution as one convolution for each group, between SLICEs and a CONCAT.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t expected = op.weights().shape.from_end(op.type == OpType::tosa_depthwise_conv2d ? 1 : 0);
    if (op.input().channels() != expected)
      return fail("the input has {} channels and the weights {}", op.input().channels(), expected);
    const std::int64_t biases = op.bias().elements();
    if (biases == 1 || biases == detail::output_channels(op)) return pass();
    return fail("there are {} biases for {} channels", biases, detail::output_channels(op));
  }
};

struct ResizeParameters : Malformed {
  static constexpr std::string_view
      id = "tosa.resize",
      doc =
          "On each axis the sizes must be at most {size}, and the scale n/d must have n in [1, {numerator}] and d in "
          "[1, {shrinkage}n). The offset must be in [-n, {shrinkage}n) and the border in [-{shrinkage}n, n), and d "
          "must divide (size - 1) x n - offset + border.",
      why = "Positions are worked out exactly, in 32 bits.",
      remedy = "Reduce the fraction, choose the border that makes it exact, or resize in two steps.";
  using Axis = detail::ResizeAxis;
  constexpr auto limits() const {
    return std::array{Limit{"size", Axis::most_size}, Limit{"numerator", Axis::most_numerator},
                      Limit{"shrinkage", Axis::most_shrinkage}};
  }
  constexpr Result operator()(const OpView& op) const {
    for (int axis = 0; axis < 2; ++axis) {
      const std::int64_t size = op.input().shape[axis + 1], largest = std::max(size, op.output().shape[axis + 1]);
      if (largest > Axis::most_size) return fail("axis {} has {} elements", axis + 1, largest);
      if (!Axis::known(op)) continue;
      const Axis each = Axis::of(op, axis);
      if (each.in_range() && each.travel(size) % each.d == 0) continue;
      return fail("axis {}, of {}, has the scale {}/{}, the offset {} and the border {}", axis + 1, size, each.n,
                  each.d, each.offset, each.border);
    }
    return pass();
  }
};

struct ResizeMode : Malformed {
  static constexpr std::string_view
      id = "tosa.resize-mode",
      doc = "An integer RESIZE must keep its type if it is NEAREST, and widen it if it is BILINEAR.",
      why = "A bilinear result is left multiplied by both numerators of the scale.",
      remedy = "Give a bilinear result as int32, or int48 for int16, and narrow it with a RESCALE.";
  constexpr Result operator()(const OpView& op) const {
    const DataType input = op.input().type, output = op.output().type;
    const bool nearest = op.tosa.mode == TosaOptions::Resize::nearest;
    if (!is_integer(input) || nearest == (input == output)) return pass();
    return fail("{} takes {} to {}", nearest ? "NEAREST" : "BILINEAR", input, output);
  }
};

struct PowerOfTwo : Malformed {
  static constexpr std::string_view id = "tosa.fft-size", doc = "The height and the width must be powers of two.",
                                    why = "The transform halves them at each step.",
                                    remedy = "Pad the input to the next power of two.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.input().shape;
    const auto halves = [&shape](int axis) { return std::has_single_bit(static_cast<std::uint64_t>(shape[axis])); };
    return halves(1) && halves(2) ? pass() : fail("the input is {}", shape);
  }
};

}  // namespace opgate::rules::tosa
