#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <opgate/view/detail/blank.hpp>
#include <opgate/view/detail/borrow.hpp>

namespace opgate {

static_assert(std::endian::native == std::endian::little, "constants are read in place, as little-endian bytes");

/// A view of a tensor's contents. Being constant and having known values are separate facts,
/// since a compiler often asks before it has weights.
class Values {
 public:
  /// Told of bytes that a rule has scanned and will not need soon, so that a mapped file can drop their pages.
  using Evict = void (*)(std::span<const std::byte>) noexcept;

  /// Computed at run time.
  constexpr Values() = default;

  /// A constant. The bytes need no alignment.
  constexpr explicit Values(std::span<const std::byte> bytes) : bytes_(bytes), state_(State::known) {}

  template <detail::TemporaryStorage Storage>
    requires std::convertible_to<const Storage&, std::span<const std::byte>>
  [[deprecated("the view would dangle: keep the bytes in a variable")]] constexpr explicit Values(Storage&& bytes)
      : Values(std::span<const std::byte>{bytes}) {}

  constexpr Values(std::span<const std::byte> bytes, Evict evict)
      : bytes_(bytes), evict_(evict), state_(State::known) {}

  /// A constant whose values the caller does not know yet. See decide().
  static constexpr Values unknown() {
    Values blank;
    blank.state_ = State::blank;
    return blank;
  }

  constexpr bool constant() const { return state_ != State::run_time; }

  /// A rule that needs the values passes when this is false.
  constexpr bool known() const {
    if (state_ == State::blank) [[unlikely]] {
      watch_.note_read();
    }
    return state_ == State::known;
  }

  /// Empty unless known.
  constexpr std::span<const std::byte> bytes() const { return known() ? bytes_ : std::span<const std::byte>{}; }

  /// Whether known values are stored in fewer bytes than `size`. Unknown ones are taken to fit their
  /// tensor, so this does not count as reading them.
  constexpr bool shorter_than(std::uint64_t size) const { return state_ == State::known && bytes_.size() < size; }

  /// The element at `index`, taking the contents as an array of T; 0 past the end.
  template <class T>
  constexpr T load(std::size_t index) const {
    if (index >= bytes().size() / sizeof(T)) return T{};
    std::array<std::byte, sizeof(T)> element{};
    for (std::size_t i = 0; i < sizeof(T); ++i) element[i] = bytes_[index * sizeof(T) + i];
    return std::bit_cast<T>(element);
  }

  /// A rule that scans weights calls this as it goes. The part stays readable.
  constexpr void done_with(std::span<const std::byte> part) const {
    if (!std::is_constant_evaluated() && evict_ != nullptr) evict_(part);
  }

 private:
  friend struct detail::BlankAccess;
  enum class State : std::uint8_t { run_time, known, blank };

  std::span<const std::byte> bytes_;
  Evict evict_ = nullptr;
  detail::BlankWatch watch_;
  State state_ = State::run_time;
};

/// An array's bytes, for Values in a constant expression, where std::as_bytes cannot be used.
template <class T, std::size_t N>
constexpr auto to_bytes(const std::array<T, N>& elements) {
  return std::bit_cast<std::array<std::byte, sizeof(T) * N>>(elements);
}

}  // namespace opgate
