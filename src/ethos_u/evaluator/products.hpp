#pragma once

#include <cstdint>
#include <type_traits>

#include "ethos_u/evaluator/filter.hpp"
#include "ethos_u/evaluator/vectors.hpp"

/// The multiplications of a conv and a depthwise. Value is int16_t or int64_t.
namespace opgate::detail::evaluator {

/// What products are added up in. The caller keeps them few enough to fit.
template <class Value>
using Sum = std::conditional_t<sizeof(Value) == 2, std::int32_t, std::int64_t>;

/// The loops take this many pixels at a time, and any others one by one.
inline constexpr int pixel_group = 6;

/// Some pixels' products with some of a filter's taps and input channels.
template <class Value>
struct Products {
  const Filter* filter;
  bool is_conv;
  std::int64_t channels;
  std::int64_t pixels;
  /// At `tap * pixels + pixel`, the input pixel under that tap. A Filter::channel_group past its end can be read.
  const Value* const* under;
  std::int64_t first_tap, end_tap;
  std::int64_t first_input, end_input;  ///< The first is even.
};

/// Writes the sum for each pixel and channel. Each pixel takes whole groups of channels.
template <class Value>
void sum_products(Vectors vectors, const Products<Value>& products, Sum<Value>* sums);

}  // namespace opgate::detail::evaluator
