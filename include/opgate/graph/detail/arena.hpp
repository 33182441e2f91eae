#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

namespace opgate::detail {

/// Storage that views can point into: nothing in it moves, even when the arena does.
class Arena {
 public:
  template <class T>
  std::span<T> allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (count == 0) return {};
    if (!memory_) memory_ = std::make_unique<std::pmr::monotonic_buffer_resource>();
    T* first = static_cast<T*>(memory_->allocate(count * sizeof(T), alignof(T)));
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
  }

  template <class T>
  std::span<const T> copy(std::span<const T> source) {
    const std::span<T> stored = allocate<T>(source.size());
    std::uninitialized_copy(source.begin(), source.end(), stored.begin());
    return stored;
  }

  std::string_view copy(std::string_view text) {
    const std::span<const char> stored = copy(std::span{text});
    return {stored.data(), stored.size()};
  }

 private:
  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_;
};

}  // namespace opgate::detail
