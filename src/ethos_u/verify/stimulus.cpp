#include "ethos_u/verify/stimulus.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/graph/error.hpp>

#include "ethos_u/run/noise.hpp"
#include "io/real_numbers.hpp"

namespace opgate::detail::verifying {
namespace {

enum class Pattern : std::uint8_t { random, near_zero, extremes, lowest, highest };

constexpr std::array pattern_names{"random", "random, near zero", "random extremes", "all lowest", "all highest"};

/// Small values keep a network from saturating, and so from hiding a fault. Uniform ones need trying only once.
Pattern pattern_of(const Stimulus& stimulus) {
  if (stimulus.given) return Pattern::random;
  constexpr std::int64_t random_patterns = 3;
  const std::int64_t later = stimulus.index - std::ssize(pattern_names);
  return static_cast<Pattern>(later < 0 ? stimulus.index : later % random_patterns);
}

/// Wider integers stay within 16 bits, so that their sums and products do not overflow.
Range range_for(DataType type) {
  if (type == DataType::boolean) return {0, 1};
  if (bit_width(type) == 8) return range_of(type);
  const Range words = range_of(DataType::int16);
  return {is_unsigned(type) ? 0 : words.min, words.max};
}

}  // namespace

std::string Stimulus::describe() const {
  if (given) return "given input " + std::to_string(index);
  return "generated input " + std::to_string(index) + " (" +
         pattern_names[static_cast<std::size_t>(pattern_of(*this))] + ")";
}

std::uint64_t Stimulus::seed_for(std::uint64_t use) const {
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
  return (seed * odd + static_cast<std::uint64_t>(index)) * odd + use;
}

Bytes Stimulus::generate(const TensorView& tensor, std::uint64_t use) const {
  if (tensor.byte_size() > program_limits::buffer_bytes) {
    throw Error(ErrorCode::over_limit, "a tensor takes more than " + std::to_string(program_limits::buffer_bytes) +
                                           " bytes, which is the limit");
  }
  const Pattern pattern = pattern_of(*this);
  Range range = range_for(tensor.type);
  if (pattern == Pattern::near_zero) {
    const std::int64_t zero = clamp_to(range, tensor.quantization.zero_point()),
                       reach = (range.max - range.min) / 16 + 1;
    range = {clamp_to(range, zero - reach), clamp_to(range, zero + reach)};
  }
  running::Noise noise{seed_for(use)};
  const auto next = [&] {
    if (pattern == Pattern::random || pattern == Pattern::near_zero) return noise.within(range);
    const bool high = pattern == Pattern::extremes ? noise.within({0, 1}) == 1 : pattern == Pattern::highest;
    return high ? range.max : range.min;
  };
  Bytes values(tensor.byte_size());
  const auto count = static_cast<std::size_t>(element_size(tensor.type) > 0 ? tensor.elements() : 0);
  for (std::size_t i = 0; i < count && !values.empty(); ++i) {
    const std::int64_t value = next();
    const auto real = std::bit_cast<std::int32_t>(static_cast<float>(value) / 32768);
    io::store_integer(values, tensor.type, i, tensor.type == DataType::float32 ? real : value);
  }
  return values;
}

}  // namespace opgate::detail::verifying
