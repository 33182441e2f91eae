#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

/// Marks a function whose result points into its object, so that clang warns if that is a temporary.
#if __has_cpp_attribute(clang::lifetimebound)
#define OPGATE_BORROWS [[clang::lifetimebound]]
#else
#define OPGATE_BORROWS
#endif

namespace opgate::detail {

template <class Storage>
inline constexpr bool owns_elements = std::is_array_v<Storage> || !std::is_trivially_destructible_v<Storage>;
template <class T, std::size_t N>
inline constexpr bool owns_elements<std::array<T, N>> = true;

/// An argument, as a forwarding reference deduces it, whose elements are gone at the end of the statement.
/// A span, or a host's own kind of span, is not one.
template <class Argument>
concept TemporaryStorage = !std::is_reference_v<Argument> && owns_elements<std::remove_const_t<Argument>>;

}  // namespace opgate::detail
