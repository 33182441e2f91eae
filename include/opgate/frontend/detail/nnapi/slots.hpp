#pragma once

#include <cstdint>
#include <limits>

#include <opgate/view/arithmetic.hpp>

/// The vocabulary in which signatures.hpp says what each input of an operation is.
namespace opgate::nnapi::detail {

/// Every scalar that some operation takes, with the value that holds where it is left out.
struct Parameters {
  static constexpr std::int32_t explicit_padding = 0, same_padding = 1, valid_padding = 2;

  std::int32_t scheme = explicit_padding;
  std::int32_t left = 0, right = 0, top = 0, bottom = 0;
  std::int32_t stride_w = 1, stride_h = 1, dilation_w = 1, dilation_h = 1;
  std::int32_t width = 0, height = 0;
  std::int32_t activation = 0, nchw = 0;
  std::int32_t axis = -1, count = 1, multiplier = 1, block = 0, keep_dims = 0;
  std::int32_t begin_mask = 0, end_mask = 0, shrink_mask = 0;
  std::int32_t align_corners = 0, half_pixel = 0, adj_x = 0, adj_y = 0, time_major = 0;
  float alpha = 0, beta = 1, width_scale = 0, height_scale = 0, cell_clip = 0, proj_clip = 0;
};

enum class Holds : std::uint8_t {
  tensor,
  constant_tensor,
  list,           ///< A constant TENSOR_INT32.
  axes,           ///< A list of axes of the first input.
  integer,        ///< INT32
  axis,           ///< An INT32 that is an axis of the first input,
  new_axis,       ///< or of a tensor with one more.
  flag,           ///< BOOL
  real,           ///< FLOAT16 if the first input is, and otherwise FLOAT32.
  size_or_scale,  ///< An integer or a real.
  element,        ///< One element of the output: a real, or an INT32 for any other type.
  refused,        ///< An option that NNAPI has and the converter does not take.
};

enum class Need : std::uint8_t { required, optional, with_previous };

inline constexpr std::int64_t int32_max = std::numeric_limits<std::int32_t>::max();
inline constexpr Range any_value{-int32_max - 1, int32_max};
inline constexpr Range non_negative{0, int32_max};
inline constexpr Range positive{1, int32_max};

/// One input of an operation: what it must be, and where it goes.
struct Slot {
  static constexpr int nowhere = -1, any_rank = -1;

  const char* name = "";
  Holds holds = Holds::tensor;
  int input = nowhere;  ///< Its place among the layer's inputs, which are in TFLite's order.
  std::int32_t Parameters::*integer = nullptr;
  float Parameters::*real = nullptr;
  Range range = any_value;  ///< Of an integer, or of each entry of a list.
  int rank = any_rank;
  /// A list has `entries`, or `entries_per_axis` for each axis of the first input; any number if both are 0.
  int entries = 0;
  int entries_per_axis = 0;
  Need need = Need::required;
};

namespace slots {

using P = Parameters;

constexpr Slot tensor(const char* name, int input, int rank = Slot::any_rank) {
  return {.name = name, .input = input, .rank = rank};
}
constexpr Slot integer(const char* name, std::int32_t P::*field, Range range = any_value) {
  return {.name = name, .holds = Holds::integer, .integer = field, .range = range};
}
constexpr Slot flag(const char* name, std::int32_t P::*field) {
  return {.name = name, .holds = Holds::flag, .integer = field};
}
constexpr Slot real(const char* name, float P::*field = nullptr) {
  return {.name = name, .holds = Holds::real, .real = field};
}
constexpr Slot size_or_scale(const char* name, std::int32_t P::*size, float P::*scale) {
  return {.name = name, .holds = Holds::size_or_scale, .integer = size, .real = scale, .range = positive};
}
constexpr Slot list(const char* name, int input, int entries, Range range, int rank = 1) {
  return {.name = name, .holds = Holds::list, .input = input, .range = range, .rank = rank, .entries = entries};
}
constexpr Slot per_axis(const char* name, int input, Range range = any_value) {
  return {.name = name, .holds = Holds::list, .input = input, .range = range, .rank = 1, .entries_per_axis = 1};
}
constexpr Slot axis(int input = Slot::nowhere) {
  return {.name = "axis", .holds = Holds::axis, .input = input, .integer = &P::axis};
}

constexpr Slot constant(Slot slot) {
  slot.holds = Holds::constant_tensor;
  return slot;
}
constexpr Slot optional(Slot slot, Need need = Need::optional) {
  slot.need = need;
  return slot;
}

}  // namespace slots
}  // namespace opgate::nnapi::detail
