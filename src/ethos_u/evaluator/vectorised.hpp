#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "ethos_u/evaluator/vectors.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <immintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// On Windows, g++ does not align the stack for the wider vectors (its bug 54412).
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define OPGATE_WIDE_VECTORS
#include <cpuid.h>
#endif

// For what a vectorised loop calls. Left out of line, it would be compiled for the baseline.
#if defined(__GNUC__)
#define OPGATE_IN_LOOP [[gnu::always_inline]] inline
#else
#define OPGATE_IN_LOOP inline
#endif

/// All that the evaluator knows of processors and compilers. Compilers vectorise its plain loops well, except for sums
/// of products, so each set of instructions has a class that does what PlainSums does.
namespace opgate::detail::evaluator {

/// The sums of some neighbouring channels, which start at zero. Each channel has a pair of weights.
template <class Value, class Sum>
struct PlainSums {
  static constexpr int lanes = 4;
  std::array<Sum, lanes> sums{};

  /// Every channel takes the same pair of values.
  void add_pair(const Value* pair, const std::int16_t* weights) {
    for (int i = 0; i < lanes; ++i) sums[i] += Sum{pair[0]} * weights[2 * i] + Sum{pair[1]} * weights[2 * i + 1];
  }
  /// Each channel takes a value of its own. Its second weight must be zero.
  void add_each(const Value* values, const std::int16_t* weights) {
    for (int i = 0; i < lanes; ++i) sums[i] += Sum{values[i]} * weights[2 * i];
  }
};

inline std::int32_t as_word(const std::int16_t* pair) {
  std::int32_t word = 0;
  std::memcpy(&word, pair, sizeof word);
  return word;
}

#if defined(__SSE2__) || defined(_M_X64)

struct BaselineSums {
  static constexpr int lanes = 4;
  __m128i sums{};

  void add_pair(const std::int16_t* pair, const std::int16_t* weights) { add(_mm_set1_epi32(as_word(pair)), weights); }
  void add_each(const std::int16_t* values, const std::int16_t* weights) {
    add(_mm_unpacklo_epi16(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(values)), __m128i{}), weights);
  }
  void add(__m128i pairs, const std::int16_t* weights) {
    sums = _mm_add_epi32(sums, _mm_madd_epi16(pairs, _mm_loadu_si128(reinterpret_cast<const __m128i*>(weights))));
  }
};

#elif defined(__ARM_NEON)

struct BaselineSums {
  static constexpr int lanes = 4;
  int32x4_t sums{};

  void add_pair(const std::int16_t* pair, const std::int16_t* weights) {
    const int16x4x2_t halves = vld2_s16(weights);
    sums = vmlal_n_s16(vmlal_n_s16(sums, halves.val[0], pair[0]), halves.val[1], pair[1]);
  }
  void add_each(const std::int16_t* values, const std::int16_t* weights) {
    sums = vmlal_s16(sums, vld2_s16(weights).val[0], vld1_s16(values));
  }
};

#elif defined(__wasm_simd128__)

struct BaselineSums {
  static constexpr int lanes = 4;
  v128_t sums{};

  void add_pair(const std::int16_t* pair, const std::int16_t* weights) { add(wasm_v128_load32_splat(pair), weights); }
  void add_each(const std::int16_t* values, const std::int16_t* weights) { add(wasm_u32x4_load16x4(values), weights); }
  void add(v128_t pairs, const std::int16_t* weights) {
    sums = wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(pairs, wasm_v128_load(weights)));
  }
};

#else

using BaselineSums = PlainSums<std::int16_t, std::int32_t>;

#endif

#ifdef OPGATE_WIDE_VECTORS

#define OPGATE_AVX2 gnu::target("avx2")
#define OPGATE_AVX512 gnu::target("avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")

struct Avx2Sums {
  static constexpr int lanes = 8;
  __m256i sums{};

  [[OPGATE_AVX2]] void add_pair(const std::int16_t* pair, const std::int16_t* weights) {
    add(_mm256_set1_epi32(as_word(pair)), weights);
  }
  [[OPGATE_AVX2]] void add_each(const std::int16_t* values, const std::int16_t* weights) {
    add(_mm256_cvtepu16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(values))), weights);
  }
  [[OPGATE_AVX2]] void add(const __m256i& pairs, const std::int16_t* weights) {
    const __m256i factors = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(weights));
    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, factors));
  }
};

struct Avx512Sums {
  static constexpr int lanes = 16;
  __m512i sums{};

  [[OPGATE_AVX512]] void add_pair(const std::int16_t* pair, const std::int16_t* weights) {
    add(_mm512_set1_epi32(as_word(pair)), weights);
  }
  [[OPGATE_AVX512]] void add_each(const std::int16_t* values, const std::int16_t* weights) {
    add(_mm512_maskz_cvtepu16_epi32(0xFFFF, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(values))), weights);
  }
  [[OPGATE_AVX512]] void add(const __m512i& pairs, const std::int16_t* weights) {
    sums = _mm512_dpwssd_epi32(sums, pairs, _mm512_loadu_si512(weights));
  }
};

template <class Loop, class... Arguments>
[[OPGATE_AVX2, gnu::flatten]] void compiled_for_avx2(const Loop& loop, Arguments... arguments) {
  loop(arguments...);
}

template <class Loop, class... Arguments>
[[OPGATE_AVX512, gnu::flatten]] void compiled_for_avx512(const Loop& loop, Arguments... arguments) {
  loop(arguments...);
}

#undef OPGATE_AVX2
#undef OPGATE_AVX512

/// __builtin_cpu_supports would question the processor as every command starts, which is slow in a virtual machine.
[[gnu::target("xsave")]] inline Vectors detect_vectors() {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || (ecx & bit_OSXSAVE) == 0) return Vectors::baseline;
  const auto saved = static_cast<unsigned>(_xgetbv(0));  // The registers that the operating system keeps.
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0 || !has(ebx, bit_AVX2) || !has(saved, 0x06))
    return Vectors::baseline;
  const bool has_avx512 = has(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL) &&
                          has(ecx, bit_AVX512VNNI) && has(saved, 0xE0);
  return has_avx512 ? Vectors::avx512 : Vectors::avx2;
}

#else

inline Vectors detect_vectors() { return Vectors::baseline; }

#endif

/// Runs a plain loop, compiled for these vectors.
template <class Loop>
void vectorised([[maybe_unused]] Vectors vectors, const Loop& loop) {
#ifdef OPGATE_WIDE_VECTORS
  if (vectors == Vectors::avx512) return compiled_for_avx512(loop);
  if (vectors == Vectors::avx2) return compiled_for_avx2(loop);
#endif
  loop();
}

/// The same for a loop that takes the `std::type_identity` of their class of sums.
template <class Loop>
void with_sums(Vectors vectors, const Loop& loop) {
#ifdef OPGATE_WIDE_VECTORS
  if (vectors == Vectors::avx512) return compiled_for_avx512(loop, std::type_identity<Avx512Sums>{});
  if (vectors == Vectors::avx2) return compiled_for_avx2(loop, std::type_identity<Avx2Sums>{});
#endif
  if (vectors == Vectors::baseline) return loop(std::type_identity<BaselineSums>{});
  loop(std::type_identity<PlainSums<std::int16_t, std::int32_t>>{});
}

}  // namespace opgate::detail::evaluator
