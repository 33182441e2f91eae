#pragma once

#include <cstdint>
#include <span>
#include <type_traits>

/// The multiplications of a conv and a depthwise, where nearly all the time goes. Value is int16_t or int64_t.
namespace opgate::detail::evaluator {

/// What products are added up in before they join their totals. The caller keeps them few enough to fit.
template <class Value>
using Sum = std::conditional_t<sizeof(Value) == 2, std::int32_t, std::int64_t>;

template <class T>
struct Rows {
  T* first;
  std::int64_t count;
  std::int64_t stride;

  T* operator[](std::int64_t row) const { return first + row * stride; }
};

/// Adds the dot product of patch p and channel c to `totals[p * channels.count + c]`. The channels, and the length,
/// come in a Filter's whole groups.
template <class Value>
void add_products(Rows<const Value> patches, Rows<const std::int16_t> channels, std::int64_t length,
                  std::int64_t* totals);

/// One position of a depthwise's window.
template <class Value>
struct Tap {
  const Value* values;
  const std::int16_t* weights;
};

/// Adds each channel's products, over all the taps, to its total.
template <class Value>
void add_channel_products(std::span<const Tap<Value>> taps, std::int64_t depth, std::int64_t* totals);

}  // namespace opgate::detail::evaluator
