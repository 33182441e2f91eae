#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace opgate {

/// A set of enumerators whose values are below Capacity. It can be part of a template argument,
/// which is why its bits are public.
template <class Enum, std::size_t Capacity>
struct EnumSet {
  static constexpr std::size_t word_bits = 64;
  std::array<std::uint64_t, (Capacity + word_bits - 1) / word_bits> words{};

  // In a template argument g++ 12 compares only the words that were written, wherever they lie.
  constexpr EnumSet() { words.fill(0); }
  constexpr EnumSet(std::initializer_list<Enum> members) : EnumSet() {
    for (const Enum member : members) insert(member);
  }

  /// From a set that a program spelt with the capacity of an earlier release.
  template <std::size_t Fewer>
    requires(Fewer < Capacity)
  constexpr EnumSet(const EnumSet<Enum, Fewer>& members) : EnumSet() {
    for (const Enum member : members) insert(member);
  }

  static constexpr EnumSet all() {
    EnumSet set;
    for (std::size_t value = 0; value < Capacity; ++value) {
      if (is_defined(static_cast<Enum>(value))) set.insert(static_cast<Enum>(value));
    }
    return set;
  }

  constexpr void insert(Enum member) {
    const auto value = static_cast<std::size_t>(member);
    if (value < Capacity) words[value / word_bits] |= std::uint64_t{1} << (value % word_bits);
  }

  constexpr bool contains(Enum member) const {
    const auto value = static_cast<std::size_t>(member);
    return value < Capacity && ((words[value / word_bits] >> (value % word_bits)) & 1U) != 0;
  }

  constexpr std::size_t size() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words) count += static_cast<std::size_t>(std::popcount(word));
    return count;
  }

  constexpr bool empty() const { return begin() == end(); }

  /// Visits the members in order of value.
  class Iterator {
   public:
    constexpr Iterator(const EnumSet& set, std::size_t from) : words_(set.words.data()), value_(from - 1) { ++*this; }
    constexpr Enum operator*() const { return static_cast<Enum>(value_); }

    // It skips a word at a time, since building a target takes this step thousands of times at compile time.
    constexpr Iterator& operator++() {
      for (++value_; value_ < Capacity; value_ += word_bits - value_ % word_bits) {
        if (const std::uint64_t rest = words_[value_ / word_bits] >> (value_ % word_bits); rest != 0) {
          value_ += (rest & 1U) != 0 ? 0 : static_cast<std::size_t>(std::countr_zero(rest));
          return *this;
        }
      }
      value_ = Capacity;
      return *this;
    }
    constexpr bool operator==(const Iterator& other) const { return value_ == other.value_; }

   private:
    const std::uint64_t* words_;
    std::size_t value_;
  };

  constexpr Iterator begin() const { return {*this, 0}; }
  constexpr Iterator end() const { return {*this, Capacity}; }

  friend constexpr EnumSet operator|(EnumSet a, const EnumSet& b) {
    for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] |= b.words[i];
    return a;
  }
  friend constexpr EnumSet operator-(EnumSet a, const EnumSet& b) {
    for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] &= ~b.words[i];
    return a;
  }
  friend constexpr EnumSet operator&(const EnumSet& a, const EnumSet& b) { return a - (a - b); }
  friend constexpr bool operator==(const EnumSet&, const EnumSet&) = default;
};

}  // namespace opgate
