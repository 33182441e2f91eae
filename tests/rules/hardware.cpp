#include <cstdint>
#include <string_view>

#include <opgate/prebuilt.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/targets/hardware.hpp>

#include "support/catch.hpp"

namespace opgate::test::hardware_test {

TEST_CASE("each chip is found by its name, and by the word that Vela writes for it") {
  const auto [spelling, word] = GENERATE(table<std::string_view, std::uint32_t>({
      {"ethos-u55-32", 0x1005},
      {"ethos-u55-64", 0x1006},
      {"ethos-u55-128", 0x1807},
      {"ethos-u55-256", 0x3008},
      {"ethos-u65-256", 0x10003008},
      {"ethos-u65-512", 0x10006009},
      {"ethos-u85-128", 0x20000117},
      {"ethos-u85-256", 0x20000118},
      {"ethos-u85-512", 0x20001119},
      {"ethos-u85-1024", 0x2000251a},
      {"ethos-u85-2048", 0x2000261b},
  }));
  const Hardware* chip = find_hardware(spelling);
  REQUIRE(chip != nullptr);
  CHECK(find_hardware(word) == chip);
  CHECK(find_hardware(word | 1U << 27) == chip);
  CHECK(spelling.starts_with(name(chip->family)));

  // Each position of the micro-block takes 8 input channels in a cycle.
  const Hardware::Block block = chip->micro_block;
  CHECK(chip->cores * block.height * block.width * block.depth * 8 == chip->macs);
}

TEST_CASE("a family's name and an unknown word name no chip") {
  CHECK(find_hardware("ethos-u55") == nullptr);
  CHECK(find_hardware(0x1808U) == nullptr);
}

TEST_CASE("tables lie in the last two banks, which the smallest chips also use for blocks") {
  CHECK(chips::ethos_u55_64.shared_buffer.table_address() == 14336);
  CHECK(chips::ethos_u55_128.shared_buffer.table_address() == 22528);
  CHECK(chips::ethos_u65_512.shared_buffer.table_address() == 47104);
  CHECK(chips::ethos_u55_64.shared_buffer.usable_banks(false) == 16);
  CHECK(chips::ethos_u55_64.shared_buffer.usable_banks(true) == 14);
  CHECK(chips::ethos_u55_128.shared_buffer.usable_banks(false) == 22);
}

TEST_CASE("each size is a target that knows its chip and its release") {
  for (const Hardware* chip : chips::all) {
    const Target target = require_target(chip->name, "5.1.0");
    CHECK(target.hardware == chip);
    CHECK(target.version() == Version{5, 1});
    CHECK(require_target(name(chip->family)).hardware->family == chip->family);
  }
  CHECK(require_target("armnn-cpuref").hardware == nullptr);
  CHECK(require_target("tflite-micro").version() == Version{});
}

TEST_CASE("releases are ordered by number") {
  CHECK(parse_version("3.9") < parse_version("3.10.0"));
  CHECK(parse_version("5") == Version{5, 0});
  for (const char* text : {"", "5.", ".1", "5..1", "5.1.0.0", "5.-1", "five", "99999999999"})
    CHECK_FALSE(parse_version(text));
}

TEST_CASE("a bound rule gives its limits only under its own type") {
  std::vector<std::int64_t> strides;
  for (const RuleInfo* rule : require_target("ethos-u55-native").limits_for(ops::conv_2d)) {
    if (const auto* bound = rule->get_if<rules::StrideRange>()) strides.push_back(bound->range.max);
  }
  CHECK(strides == std::vector{chips::ethos_u55_128.limits.stride});
}

}  // namespace opgate::test::hardware_test
