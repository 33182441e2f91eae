#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace opgate::detail::evaluator {

/// The instructions that the inner loops use. Results never depend on them, and a machine that has one has all before.
enum class Vectors : std::uint8_t {
  plain,     ///< Standard C++.
  baseline,  ///< What the build is for: SSE2, NEON or WebAssembly's SIMD, and otherwise plain.
  avx2,
  avx512,  ///< With VNNI.
};

/// The last that this machine can run.
Vectors widest_vectors();

/// A vector that straddles two cache lines takes twice as long to load.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  LineAllocator() = default;
  template <class Other>
  LineAllocator(LineAllocator<Other> /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), line)); }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, line); }
  friend bool operator==(LineAllocator, LineAllocator) = default;
};

template <class T>
using Aligned = std::vector<T, LineAllocator<T>>;

}  // namespace opgate::detail::evaluator
