#pragma once

namespace opgate::detail::evaluator {

// On Windows, g++ does not align the stack for the wider vectors (its bug 54412).
#if defined(__x86_64__) && !defined(__AVX2__) && !defined(_WIN32)

template <class Loop>
[[gnu::target("avx2"), gnu::flatten]] void compiled_for_avx2(const Loop& loop) {
  loop();
}

/// Runs a loop with the widest vectors that the processor has. It is the same integer code either way.
template <class Loop>
void vectorised(const Loop& loop) {
  __builtin_cpu_supports("avx2") ? compiled_for_avx2(loop) : loop();
}

#else

template <class Loop>
void vectorised(const Loop& loop) {
  loop();
}

#endif

}  // namespace opgate::detail::evaluator
