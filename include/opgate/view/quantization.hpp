#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <opgate/view/detail/blank.hpp>
#include <opgate/view/detail/borrow.hpp>

namespace opgate {

/// A view of affine quantisation: real = scale x (stored - zero point), with one scale and zero
/// point for the tensor, or one for each index along an axis.
class Quantization {
 public:
  /// Not quantised.
  constexpr Quantization() = default;

  constexpr Quantization(std::span<const float> scales, std::span<const std::int64_t> zero_points, int axis = 0)
      : scales_(scales.data()),
        zero_points_(zero_points.data()),
        scale_count_(static_cast<std::uint32_t>(scales.size())),
        zero_point_count_(static_cast<std::uint32_t>(zero_points.size())),
        axis_(axis) {}

  template <std::convertible_to<std::span<const float>> Scales = std::span<const float>,
            std::convertible_to<std::span<const std::int64_t>> ZeroPoints = std::span<const std::int64_t>>
    requires detail::TemporaryStorage<Scales> || detail::TemporaryStorage<ZeroPoints>
  [[deprecated("the view would dangle: keep the scales and zero points in variables")]] constexpr Quantization(
      Scales&& scales, ZeroPoints&& zero_points, int axis = 0)
      : Quantization(std::span<const float>{scales}, std::span<const std::int64_t>{zero_points}, axis) {}

  /// Quantised with `count` scales and zero points that the caller does not know yet. See decide().
  static constexpr Quantization unknown(std::uint32_t count = 1, int axis = 0) {
    Quantization blank;
    blank.scale_count_ = blank.zero_point_count_ = count;
    blank.axis_ = axis;
    blank.blank_ = true;
    return blank;
  }

  /// Has both a scale and a zero point.
  constexpr bool present() const { return scale_count_ > 0 && zero_point_count_ > 0; }
  constexpr bool per_axis() const { return scale_count_ > 1 || zero_point_count_ > 1; }
  constexpr std::size_t scale_count() const { return scale_count_; }
  constexpr std::size_t zero_point_count() const { return zero_point_count_; }
  constexpr int axis() const { return axis_; }

  /// A channel past the end has the first scale. With no scale, or an unknown one, this is 1.
  constexpr float scale(std::size_t channel = 0) const {
    return known() && scale_count_ > 0 ? scales_[channel < scale_count_ ? channel : 0] : 1.0F;
  }

  /// A channel past the end has the first zero point. With none, or an unknown one, this is 0.
  constexpr std::int64_t zero_point(std::size_t channel = 0) const {
    return known() && zero_point_count_ > 0 ? zero_points_[channel < zero_point_count_ ? channel : 0] : 0;
  }

  constexpr bool known() const {
    if (blank_) [[unlikely]] {
      watch_.note_read();
    }
    return !blank_;
  }

  /// Empty if unknown.
  constexpr std::span<const float> scales() const { return {scales_, known() ? scale_count_ : 0}; }
  constexpr std::span<const std::int64_t> zero_points() const {
    return {zero_points_, known() ? zero_point_count_ : 0};
  }

  /// The same scales and zero points. An unknown side is given the benefit of the doubt.
  friend constexpr bool same_quantization(const Quantization& a, const Quantization& b) {
    if (a.scale_count_ != b.scale_count_ || a.zero_point_count_ != b.zero_point_count_) return false;
    if (!a.known() || !b.known()) return true;
    bool same = true;
    for (std::size_t i = 0; same && i < a.scale_count_; ++i) same = a.scales_[i] == b.scales_[i];
    for (std::size_t i = 0; same && i < a.zero_point_count_; ++i) same = a.zero_points_[i] == b.zero_points_[i];
    return same;
  }

 private:
  friend struct detail::BlankAccess;

  const float* scales_ = nullptr;
  const std::int64_t* zero_points_ = nullptr;
  std::uint32_t scale_count_ = 0;
  std::uint32_t zero_point_count_ = 0;
  int axis_ = 0;
  bool blank_ = false;
  detail::BlankWatch watch_;
};

}  // namespace opgate
