#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <opgate/kernel/detail/edge.hpp>

/// Where a kernel iterates, what it touches, and the padding that this takes.
namespace opgate::kernel {

/// `end` is not included.
struct Dimension {
  std::int64_t start = 0;
  std::int64_t end = 1;
  std::int64_t step = 1;

  friend bool operator==(const Dimension&, const Dimension&) = default;
};

using Window = std::array<Dimension, detail::acl::max_dimensions>;

/// The elements that a kernel handles in one iteration. A step below 1 counts as 1.
struct Steps {
  std::int32_t x = 1;
  std::int32_t y = 1;
  std::int32_t z = 1;
};

/// The window that covers a tensor, less a `skipped` border. In x and y it is a whole number of steps,
/// so it can overrun the tensor.
inline Window max_window(const TensorInfo& tensor, Steps steps = {}, const Border& skipped = {}) {
  const auto rounded = [](std::int64_t size, std::int64_t before, std::int64_t after, std::int64_t step) {
    step = std::max<std::int64_t>(step, 1);
    return Dimension{before, before + ceil_div(std::max<std::int64_t>(size - before - after, 0), step) * step, step};
  };
  Window window{rounded(tensor[0], skipped.left, skipped.right, steps.x),
                rounded(tensor[1], skipped.top, skipped.bottom, steps.y)};
  for (std::size_t d = 2; d < window.size(); ++d) window[d].end = tensor[d];
  window[2].step = std::max(steps.z, 1);
  return window;
}

/// The part of a tensor's x-y plane that a kernel touches in each iteration.
class Access {
 public:
  /// At (x, y) from the iteration's place, once that has been scaled.
  static Access rectangle(int x, int y, std::int64_t width, std::int64_t height, double scale_x = 1,
                          double scale_y = 1) {
    return {{x, width, scale_x}, {y, height, scale_y}};
  }

  static Access horizontal(int x, std::int64_t width, double scale_x = 1) { return rectangle(x, 0, width, 1, scale_x); }

  /// A static access: the same region whatever the window. The ends are not included.
  static Access fixed(int start_x, int start_y, std::int64_t end_x, std::int64_t end_y) {
    return rectangle(start_x, start_y, end_x - start_x, end_y - start_y, 0, 0);
  }

  /// How far the accesses of a whole window reach outside the tensor.
  Border padding_needed(const Window& window, const TensorInfo& tensor) const {
    return {.top = y_.before(window[1]),
            .bottom = y_.after(window[1], tensor[1]),
            .left = x_.before(window[0]),
            .right = x_.after(window[0], tensor[0])};
  }

 private:
  struct Reach {
    std::int64_t offset;
    std::int64_t extent;
    double scale;

    std::int64_t at(std::int64_t place, std::int64_t more) const {
      return static_cast<std::int64_t>(static_cast<double>(place) * scale + static_cast<double>(offset + more));
    }
    std::int64_t before(const Dimension& d) const { return std::max<std::int64_t>(-at(d.start, 0), 0); }
    std::int64_t after(const Dimension& d, std::int64_t size) const {
      return std::max<std::int64_t>(at(d.end - d.step, extent) - size, 0);
    }
  };

  Access(Reach x, Reach y) : x_(x), y_(y) {}

  Reach x_;
  Reach y_;
};

/// The padding that suits any of the library's kernels, for a tensor allocated before it meets them.
inline Border automatic_padding(const TensorInfo& tensor) {
  constexpr std::int64_t margin = 4;
  constexpr std::int64_t widest_step = 32;
  const std::int64_t rows = detail::acl::to_tensor(tensor).shape.size() > 1 ? margin : 0;
  return {.top = rows, .bottom = rows, .left = margin, .right = margin + widest_step};
}

inline constexpr RuleInfo padding_rule{
    .id = "kernel.padding",
    .doc = "A tensor that is already allocated must have the padding that the kernel needs.",
    .why = "The kernel works in whole steps, and the last one can overrun the tensor.",
    .remedy = "Configure every kernel that uses a tensor before allocating it."};

/// Grows a resizable tensor's padding to `needed`. Any other must have it already. `operand` is the
/// tensor's name in the reason.
inline Result provide_padding(TensorInfo& tensor, const Border& needed, Operand operand) {
  const Border& has = tensor.padding;
  const Border grown{std::max(has.top, needed.top), std::max(has.bottom, needed.bottom),
                     std::max(has.left, needed.left), std::max(has.right, needed.right)};
  if (grown != has && !tensor.resizable) {
    const auto sides = [](const Border& b) { return Dims{b.top, b.right, b.bottom, b.left}; };
    return detail::acl::broken(padding_rule,
                               fail("insufficient padding: {} needs {} and has {} (top, right, bottom, left)", operand,
                                    sides(needed), sides(has)));
  }
  tensor.padding = grown;
  return pass();
}

}  // namespace opgate::kernel
