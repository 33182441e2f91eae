#pragma once

#include <algorithm>
#include <cstdint>

#include <opgate/view/tensor_view.hpp>

/// How Vela compares and counts shapes.
namespace opgate::rules::vela::detail {

constexpr bool same_from_end(const Shape& a, const Shape& b) {
  for (int distance = 0; distance < std::max(a.rank(), b.rank()); ++distance) {
    if (a.from_end(distance) != b.from_end(distance)) return false;
  }
  return true;
}

/// The rank that Vela gives a tensor when it schedules an operator.
constexpr int padded_rank(const Shape& shape) { return std::max(shape.rank(), 4); }

constexpr bool same_once_padded(const Shape& a, const Shape& b) {
  return padded_rank(a) == padded_rank(b) && same_from_end(a, b);
}

/// How many images a tensor holds. Vela takes an open first axis for 1.
constexpr std::int64_t images_in(const TensorView& tensor) {
  return tensor.shape.product(tensor.is_dynamic(0) ? 1 : 0, tensor.rank() - 3);
}

}  // namespace opgate::rules::vela::detail
