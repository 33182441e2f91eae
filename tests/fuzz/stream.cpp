// A command stream and its constants, through the decoder, the rules and the executor. If it breaks no rule, what it
// computes must not depend on what its memory held before.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "ethos_u/stream/check.hpp"
#include "ethos_u/stream/executor.hpp"
#include "exercise.hpp"
#include "stream_input.hpp"

namespace opgate::fuzz {
namespace {

using namespace detail::stream;

constexpr std::int64_t memory_bytes = 1 << 15, input_bytes = 1 << 12;

/// The output of each operation, as far as the stream runs.
std::vector<std::vector<std::byte>> results_of(const Stream& stream, std::span<const std::byte> constants,
                                               std::byte stale) {
  std::vector<std::byte> arena(memory_bytes, stale), staging(memory_bytes, stale);
  for (std::int64_t i = 0; i < input_bytes; ++i) arena[i] = static_cast<std::byte>(i * i / 7);
  const Regions regions{Region::read_only(constants), Region::read_write(arena), Region::read_write(staging)};
  std::vector<std::vector<std::byte>> results;
  unless_refused([&] {
    Executor{stream}.run(regions, [&](std::size_t step) {
      if (const Operation* operation = stream.steps[step].operation())
        results.push_back(read_output(*operation, regions));
    });
    return true;
  });
  return results;
}

void exercise(Numbered input) {
  const Hardware& chip = *chips::all[input.number % 256 % chips::all.size()];
  const auto commands = input.bytes.first(std::min<std::size_t>(input.number / 256, input.bytes.size()));
  const auto constants = input.bytes.subspan(commands.size());
  const auto stream = unless_refused([&] { return decode(commands, chip); });
  if (!stream) return;
  const MemoryMap memory{.region_bytes = {std::ssize(constants), memory_bytes, memory_bytes},
                         .inputs = {{"input", {1, 0, input_bytes}}},
                         .live = {{"live", {1, input_bytes - 16, 16}}}};
  Budget budget;
  budget.spend(limits::checking_work - (1 << 22));
  const auto findings = unless_refused([&] { return check(*stream, memory, budget); });
  if (!is_quick(*stream)) return;
  const auto results = results_of(*stream, constants, std::byte{0});
  if (findings && findings->empty() && results != results_of(*stream, constants, std::byte{0xA5})) std::abort();
}

}  // namespace
}  // namespace opgate::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  opgate::fuzz::exercise(opgate::fuzz::Numbered::read(std::as_bytes(std::span{data, size})));
  return 0;
}
