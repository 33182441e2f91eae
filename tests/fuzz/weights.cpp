// A compressed weight stream, through its decoder.

#include "ethos_u/stream/weights.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "exercise.hpp"
#include "stream_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace opgate;
  const auto input = fuzz::Numbered::read(std::as_bytes(std::span{data, size}));
  const auto weights =
      fuzz::unless_refused([input] { return detail::stream::decompress_weights(input.bytes, input.number); });
  const auto in_range = [](int weight) { return std::abs(weight) <= 255; };
  if (weights && (weights->size() != input.number || !std::ranges::all_of(*weights, in_range))) std::abort();
  return 0;
}
