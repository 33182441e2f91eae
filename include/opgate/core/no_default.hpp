#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <opgate/view/arithmetic.hpp>
#include <opgate/view/data_type.hpp>
#include <opgate/view/op_set.hpp>

namespace opgate {

namespace detail {

/// Becomes a value that no data sheet gives, which target<Sheet> then refuses. Zero would not do: it is a real limit.
struct NoDefault {
  static constexpr std::int32_t number = 0x7EF7'0FF5;
  static constexpr auto data_type = static_cast<DataType>(63);
  static_assert(!is_defined(data_type));

  template <std::integral T>
    requires(sizeof(T) >= sizeof(number))
  constexpr operator T() const {
    return number;
  }
  template <std::same_as<double> T>
  constexpr operator T() const {
    return number;
  }
  constexpr operator Range() const { return {number, number}; }
  constexpr operator DataType() const { return data_type; }
  constexpr operator TypeSet() const { return {data_type}; }
  constexpr operator OpSet() const {
    OpSet every_bit;
    every_bit.words.fill(~std::uint64_t{0});
    return every_bit;
  }
  template <std::size_t N>
  constexpr operator std::array<std::int64_t, N>() const {
    return {number};
  }
};

}  // namespace detail

/// The default of a limit that every sheet must give, as in `std::int64_t lanes = no_default;`. A target that binds the
/// rule without it does not compile.
inline constexpr detail::NoDefault no_default{};

}  // namespace opgate
