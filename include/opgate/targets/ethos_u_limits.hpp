#pragma once

#include <array>
#include <cstdint>

#include <opgate/targets/hardware.hpp>
#include <opgate/view/arithmetic.hpp>
#include <opgate/view/data_type.hpp>

/// The figures that several Ethos-U sheets have in common. A chip's own are in hardware.hpp; the rest follow from how
/// every compiler builds an operator out of the chip's primitives.
namespace opgate::ethos_u {

inline constexpr TypeSet narrow_types{types::int8, types::uint8, types::int16};
inline constexpr TypeSet wide_types{types::int32, types::int64};

/// What every Ethos-U can do.
inline constexpr const Hardware::Limits& common_limits = chips::ethos_u55_32.limits;

/// A mean is summed in 32 bits.
inline constexpr std::int64_t mean_elements_int8 = 1 << 24, mean_elements_uint8 = 1 << 23,
                              mean_elements_int16 = 1 << 16;

/// The biases that the chip can hold.
constexpr Range bias_range(const Hardware::Limits& limits) {
  const std::int64_t reach = std::int64_t{1} << (limits.bias_bits - 1);
  return {-reach, reach - 1};
}

/// Vela counts a bias's bits without its sign, and so accepts more than the chip can hold.
constexpr std::int64_t largest_accepted_bias(const Hardware::Limits& limits) {
  return (std::int64_t{1} << limits.bias_bits) - 1;
}

/// These hold for every size of Ethos-U55 and Ethos-U65.
namespace u55 {

inline constexpr const Hardware* usual_size = &chips::ethos_u55_128;
inline constexpr const Hardware::Limits& limits = usual_size->limits;
inline constexpr std::int64_t max_stride = limits.stride;

/// A value and its position share 16 bits.
inline constexpr std::int64_t arg_max_depth = 127;

/// A resize is up to three enlargements in a row.
inline constexpr std::array<std::int64_t, 3> resize_factors{limits.upscale, limits.upscale* limits.upscale,
                                                            limits.upscale* limits.upscale* limits.upscale};

}  // namespace u55

namespace u85 {

inline constexpr const Hardware* usual_size = &chips::ethos_u85_256;
inline constexpr const Hardware::Limits& limits = usual_size->limits;

}  // namespace u85
}  // namespace opgate::ethos_u
