#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/tosa/detail/window.hpp>

/// A level is how much an implementation of TOSA promises to take. A graph beyond one is still well formed.
namespace opgate::rules::tosa {

struct Level {
  std::int64_t rank = 0;
  std::int64_t kernel = 0;  ///< A window's taps times its dilation, and each padding.
  std::int64_t stride = 0;
  std::int64_t scale = 0;  ///< The factor of a resize.
  std::int64_t bytes = 0;  ///< Of one tensor.
  std::int64_t list = 0;   ///< An operator's inputs, and its outputs.
};

inline constexpr Level level_8k{
    .rank = 6, .kernel = 8192, .stride = 8192, .scale = 256, .bytes = (std::int64_t{1} << 31) - 1, .list = 64};

namespace detail {

inline constexpr std::string_view beyond_the_level = "An implementation need take no more.";

}  // namespace detail

struct LevelRank {
  static constexpr std::string_view id = "level.rank", doc = "A tensor must have at most {max} axes.",
                                    why = detail::beyond_the_level, remedy = "Merge axes that stay next to each other.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Found found = find_tensor(op, [this](const TensorView& tensor) { return tensor.rank() > max; });
    return found ? fail("{} has {}", *found, op[*found].rank()) : pass();
  }
};

struct LevelSize {
  static constexpr std::string_view id = "level.size", doc = "A tensor must take at most {max} bytes.",
                                    why = detail::beyond_the_level, remedy = "Split the tensor, and work on each part.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Found found = find_tensor(op, [this](const TensorView& tensor) { return tensor.byte_size() > max; });
    return found ? fail("{} takes {}", *found, op[*found].byte_size()) : pass();
  }
};

struct LevelWindow {
  static constexpr std::string_view id = "level.window",
                                    doc =
                                        "A window's size times its dilation, and each padding, must be at most "
                                        "{kernel}, and each stride at most {stride}.",
                                    why = detail::beyond_the_level,
                                    remedy = "Use two smaller windows, one after the other.";
  std::int64_t kernel = no_default, stride = no_default;
  constexpr auto limits() const { return std::array{Limit{"kernel", kernel}, Limit{"stride", stride}}; }
  constexpr Result operator()(const OpView& op) const {
    return detail::along_window(op, [&](const detail::WindowAxis& axis) {
      const std::int64_t size = tosa_ops::transforms.contains(op.type) ? axis.input() : axis.taps() * axis.dilation();
      if (size > kernel) return fail("the window's {} is {}", axis.name(), size);
      const std::int64_t padding = std::max(axis.before(), axis.after());
      if (padding > kernel) return fail("the {} is padded by {}", axis.name(), padding);
      return axis.stride() <= stride ? pass() : fail("the stride along the {} is {}", axis.name(), axis.stride());
    });
  }
};

struct LevelScale {
  static constexpr std::string_view id = "level.scale", doc = "A resize must enlarge by at most {max}.",
                                    why = detail::beyond_the_level, remedy = "Resize in two steps.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    for (int axis = 0; axis < 2 && detail::ResizeAxis::known(op); ++axis) {
      const auto each = detail::ResizeAxis::of(op, axis);
      if (each.d > 0 && each.n / each.d > max) return fail("axis {} has the scale {}/{}", axis + 1, each.n, each.d);
    }
    return pass();
  }
};

struct LevelList {
  static constexpr std::string_view id = "level.list",
                                    doc = "A list of inputs or outputs must have at most {max} tensors.",
                                    why = detail::beyond_the_level, remedy = "Join the tensors in groups first.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t condition = op.type == OpType::tosa_cond_if ? 1 : 0;
    const std::int64_t count = std::max<std::int64_t>(std::ssize(op.inputs) - condition, std::ssize(op.outputs));
    return count <= max ? pass() : fail("it has {}", count);
  }
};

}  // namespace opgate::rules::tosa
