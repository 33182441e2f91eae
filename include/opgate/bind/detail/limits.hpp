#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include <opgate/bind/rule.hpp>

/// Looks at the limits that a sheet gives a rule.
namespace opgate::detail {

using Numbers = std::span<const std::int64_t>;

template <class T>
constexpr bool is(const Limit& limit, const T& value) {
  return std::holds_alternative<T>(limit.value) && std::get<T>(limit.value) == value;
}

/// Whether a limit is still what `no_default` made it.
constexpr bool any_left_out(std::span<const Limit> limits) {
  for (const Limit& limit : limits) {
    if (std::holds_alternative<Numbers>(limit.value)) {
      const Numbers numbers = std::get<Numbers>(limit.value);
      if (!numbers.empty() && numbers.front() == NoDefault::number) return true;
    } else if (is<std::int64_t>(limit, no_default) || is<double>(limit, no_default) || is<Range>(limit, no_default) ||
               is<TypeSet>(limit, no_default) ||
               (std::holds_alternative<OpSet>(limit.value) && is<OpSet>(limit, no_default))) {
      return true;
    }
  }
  return false;
}

constexpr bool any_zero(std::span<const Limit> limits) {
  for (const Limit& limit : limits) {
    if (is<std::int64_t>(limit, 0)) return true;
  }
  return false;
}

template <class R>
constexpr bool answers_a_plain_convolution(const R& rule) {
  const std::array<std::int32_t, 4> sizes{1, 1, 1, 1};
  const std::array tensors{TensorView{DataType::int8, sizes}, TensorView{DataType::int8, sizes}};
  static_cast<void>(rule(OpView{OpType::conv_2d, tensors, std::span{tensors}.first(1)}));
  return true;
}

template <class R>
constexpr R without_zeros() {
  std::array<std::uint8_t, sizeof(R)> bytes{};
  bytes.fill(1);
  return std::bit_cast<R>(bytes);
}

/// A member with no default that a sheet leaves out is 0, just as if the sheet had said so. That is surely a mistake
/// if the test has a value at compile time without the zeros and none with them, as when it divides by one.
template <class Bound, class R = typename Bound::R>
concept UndefinedAtZero = any_zero(Bound::limits) && std::is_trivially_copyable_v<R> && !requires {
  typename std::bool_constant<answers_a_plain_convolution(Bound::value)>;
} && requires { typename std::bool_constant<answers_a_plain_convolution(without_zeros<R>())>; };

template <class R>
constexpr bool same_limits(const R& a, const R& b) {
  const auto of_a = limits_of(a), of_b = limits_of(b);
  bool same = true;
  for (std::size_t i = 0; i < of_a.size(); ++i) {
    const auto compare = [&]<class T>(const T& mine) {
      const T& theirs = std::get<T>(of_b[i].value);
      if constexpr (std::is_same_v<T, Numbers>) {
        same = same && mine.size() == theirs.size();
        for (std::size_t n = 0; same && n < mine.size(); ++n) same = mine[n] == theirs[n];
      } else if constexpr (std::is_pointer_v<T>) {
        same = same && std::string_view{mine} == theirs;
      } else {
        same = same && mine == theirs;
      }
    };
    std::visit(compare, of_a[i].value);
  }
  return same;
}

}  // namespace opgate::detail
