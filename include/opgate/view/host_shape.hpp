#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include <opgate/view/tensor_view.hpp>

namespace opgate {

/// A host's dimensions, of any integer type, narrowed to the 32 bits that a view holds. It allocates nothing.
///
///     const std::optional shape = HostShape::from(type.getShape());
///     if (!shape) return false;
///     const TensorView input = shape->tensor(DataType::int8);
class HostShape {
 public:
  /// A negative size is one that changes at run time, as MLIR, ONNX and TFLite write it; unknown_dim keeps its meaning.
  /// Gives nothing, rather than another shape, for a size beyond 32 bits or more than max_rank axes.
  template <class Sizes>
  static constexpr std::optional<HostShape> from(const Sizes& sizes) {
    HostShape shape;
    for (const std::integral auto size : sizes) {
      if (shape.rank_ == shape.sizes_.size() || std::cmp_greater(size, std::numeric_limits<std::int32_t>::max())) {
        return std::nullopt;
      }
      const bool dynamic = std::cmp_less(size, 0) && std::cmp_not_equal(size, unknown_dim);
      if (dynamic) shape.dynamic_axes_ |= 1U << shape.rank_;
      shape.sizes_[shape.rank_++] = dynamic ? 1 : static_cast<std::int32_t>(size);
    }
    return shape;
  }

  /// A tensor of this shape, valid while this object lives.
  constexpr TensorView tensor(DataType type, Quantization quantization = {}, Values values = {}) const& {
    return {.type = type,
            .shape = std::span{sizes_}.first(rank_),
            .quantization = quantization,
            .values = values,
            .dynamic_axes = dynamic_axes_};
  }

  TensorView tensor(DataType, Quantization = {}, Values = {}) const&& = delete;  // It would dangle: keep the HostShape.

 private:
  std::array<std::int32_t, max_rank> sizes_{};
  std::size_t rank_ = 0;
  std::uint32_t dynamic_axes_ = 0;
};

}  // namespace opgate
