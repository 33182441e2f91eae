#pragma once

#include <cstdint>

#include <opgate/rules/tosa/groups.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate::rules::tosa::detail {

/// One of the axes along which a convolution or a pool slides. It reads a size only when asked, so that a rule
/// depends on no more than it uses.
class WindowAxis {
 public:
  /// `axis` is a position in the input, from 1 to last_window_axis().
  constexpr WindowAxis(const OpView& op, int axis) : op_(op), axis_(axis) {}

  constexpr const char* name() const { return pick("depth", "height", "width"); }
  constexpr std::int64_t input() const { return op_.input().shape[axis_]; }
  constexpr std::int64_t output() const { return op_.output().shape[axis_]; }
  constexpr std::int64_t stride() const {
    return pick(op_.tosa.depth.stride, op_.kernel.stride.h, op_.kernel.stride.w);
  }
  constexpr std::int64_t dilation() const {
    return pick(op_.tosa.depth.dilation, op_.kernel.dilation.h, op_.kernel.dilation.w);
  }
  constexpr std::int64_t before() const {
    return pick<std::int64_t>(op_.tosa.depth.front, op_.kernel.border.top, op_.kernel.border.left);
  }
  constexpr std::int64_t after() const {
    return pick<std::int64_t>(op_.tosa.depth.back, op_.kernel.border.bottom, op_.kernel.border.right);
  }

  constexpr std::int64_t taps() const {
    if (tosa_ops::pools.contains(op_.type)) return pick(1, op_.kernel.size.h, op_.kernel.size.w);
    return op_.weights().shape[op_.type == OpType::tosa_depthwise_conv2d ? axis_ - 1 : axis_];
  }
  /// The input that the taps cover.
  constexpr std::int64_t span() const { return (taps() - 1) * dilation() + 1; }
  /// How far the window moves from its first place to its last.
  constexpr std::int64_t travel() const { return saturating_add(saturating_add(before(), after()), input() - span()); }

 private:
  template <class T>
  constexpr T pick(T depth, T height, T width) const {
    const int among_three = op_.type == OpType::tosa_conv3d ? axis_ : axis_ + 1;
    if (among_three == 1) return depth;
    return among_three == 2 ? height : width;
  }

  const OpView& op_;
  int axis_;
};

constexpr int last_window_axis(const OpView& op) { return op.type == OpType::tosa_conv3d ? 3 : 2; }

/// The first result of `test(axis)` that is a failure.
template <class Test>
constexpr auto along_window(const OpView& op, Test test) {
  for (int axis = 1; axis < last_window_axis(op); ++axis) {
    if (auto result = test(WindowAxis{op, axis}); !result) return result;
  }
  return test(WindowAxis{op, last_window_axis(op)});
}

constexpr std::int64_t output_channels(const OpView& op) {
  if (tosa_ops::pools.contains(op.type)) return op.input().channels();
  const Shape& weights = op.weights().shape;
  return op.type == OpType::tosa_depthwise_conv2d ? weights[2] * weights[3] : weights[0];
}

/// RESIZE along the height (0) or the width (1): output i reads the input at (i * d + offset) / n.
struct ResizeAxis {
  std::int64_t n, d, offset, border;

  static constexpr bool known(const OpView& op) {
    return op.input(1).value_count() == 4 && op.input(2).value_count() == 2 && op.input(3).value_count() == 2;
  }
  static constexpr ResizeAxis of(const OpView& op, int axis) {
    const auto at = static_cast<std::size_t>(axis);
    return {op.input(1).integer(2 * at), op.input(1).integer(2 * at + 1), op.input(2).integer(at),
            op.input(3).integer(at)};
  }

  static constexpr std::int64_t most_numerator = 2048, most_shrinkage = 16, most_size = 16383;

  constexpr bool in_range() const {
    if (n <= 0 || n > most_numerator) return false;
    const std::int64_t reach = most_shrinkage * n;
    return d > 0 && d < reach && offset >= -n && offset < reach && border >= -reach && border < n;
  }
  /// For an axis that is in range.
  constexpr std::int64_t travel(std::int64_t input) const { return (input - 1) * n - offset + border; }
};

}  // namespace opgate::rules::tosa::detail
