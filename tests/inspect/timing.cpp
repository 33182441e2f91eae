#include <numeric>

#include "ethos_u/timing/operation_cost.hpp"
#include "ethos_u/timing/timeline.hpp"
#include "steps.hpp"
#include "support/checks.hpp"

namespace opgate::test::timing_test {

using namespace detail::timing;
using detail::stream::Operation, detail::stream::Step, detail::stream::Transfer, detail::stream::Wait;

const Hardware& chip = chips::ethos_u55_128;
const MemorySystem usual = memory_system(chip, "", "");

std::int64_t cycles_of(std::vector<Step> steps) {
  const std::vector<StepTime> times = time_steps({chip, std::move(steps)}, usual);
  return std::transform_reduce(times.begin(), times.end(), std::int64_t{0}, std::plus{},
                               [](const StepTime& time) { return time.cycles; });
}

TEST_CASE("a convolution of whole micro-blocks keeps every MAC busy") {
  for (const Hardware* each : chips::all) {
    if (each->family == Hardware::Family::ethos_u85) continue;
    CHECK(cost_of(pointwise_conv(1), *each, memory_system(*each, "", "")).macs == 16.0 * 16 * 32 * 32 / each->macs);
  }
}

TEST_CASE("weights are fetched again for each block, so flash can set the pace") {
  CHECK(cost_of(pointwise_conv(0), chip, usual).ports[1] == 4 * 1344);
  const MemorySystem slow = memory_system(chip, "Ethos_U55_Deep_Embedded", "");
  const StepTime time = time_steps({chip, {{.action = pointwise_conv(0)}}}, slow).at(0);
  CHECK(time.cycles == 2 * 4 * 1344);
  CHECK(time.limit == "flash");
}

TEST_CASE("a transfer is free beside an operation, unless the stream waits for it") {
  const Step conv{.action = pointwise_conv(1)}, fetch{.action = Transfer{{0, 0, 1024}, {1, 16384, 1024}}};
  CHECK(cycles_of({fetch}) == 1024 + 64);
  CHECK(cycles_of({conv, fetch}) == cycles_of({conv}));
  CHECK(cycles_of({fetch, {.action = Wait{}}, conv}) == cycles_of({fetch}) + cycles_of({conv}));
}

TEST_CASE("an operation that does not depend on the last one hides its latency") {
  Operation unrelated = pointwise_conv(1);
  unrelated.block_dependency = 3;
  const Step first{.action = pointwise_conv(1)};
  CHECK(cycles_of({first, first}) == 2 * cycles_of({first}));
  CHECK(cycles_of({first, {.action = unrelated}}) == cycles_of({first}) + 16 * 16 * 32 / 2);
}

TEST_CASE("memory systems have Vela's names and defaults") {
  CHECK(usual.system_config == "Ethos_U55_High_End_Embedded");
  CHECK(usual.memory_mode == "Shared_Sram");
  const MemorySystem server = memory_system(chips::ethos_u65_512, "", "");
  CHECK(server.memory_of(1).name == "DRAM");
  CHECK(server.memory_of(1).bytes_per_cycle == 12);
  CHECK(server.memory_of(2).bytes_per_cycle == 16);
  CHECK(memory_system(chip, "", "Sram_Only").memory_of(0).bytes_per_cycle == 8);
  CHECK(contains(error_of([] { memory_system(chip, "", "Shared"); }), "Sram_Only, Shared_Sram"));
  CHECK(contains(error_of([] { memory_system(chip, "", "Dedicated_Sram"); }), "cannot be written"));
}

}  // namespace opgate::test::timing_test
