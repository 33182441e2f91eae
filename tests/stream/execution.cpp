#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench.hpp"

namespace opgate::test::execution_test {

using stream::Operation;
using enum PrimitiveType;

/// On rows of values, with the inputs at 0 and 256 and the output at 512.
Operation on_rows(PrimitiveType type, DataType from, DataType to, std::int32_t length) {
  Operation operation = operation_of(type, arena_map(0, from, 1, 1, length), arena_map(512, to, 1, 1, length));
  operation.primitive.input2 = arena_map(256, from, 1, 1, length);
  return operation;
}

Numbers result_of(const Operation& operation, const Numbers& first, const Numbers& second = {}) {
  Bench bench;
  bench.store(operation.primitive.input, first);
  bench.store(operation.primitive.input2, second);
  bench.run({operation});
  return bench.load(operation.primitive.output);
}

TEST_CASE("the input scales go with the left and the right operand, whichever input each is") {
  Operation operation = on_rows(sub, DataType::int8, DataType::int16, 2);
  operation.primitive.reversed = GENERATE(false, true);
  const int sign = operation.primitive.reversed ? -1 : 1;
  SECTION("two factors") {
    operation.modes.input_factors = {100, 3};
    CHECK(result_of(operation, {1, -2}, {5, 7}) == Numbers{sign * 85, sign * -221});
  }
  SECTION("one scale, and a half for the other") {
    operation.primitive.input_scale = InputScale{1, {1 << 30, 13}};  // An eighth, with 20 fraction bits.
    operation.primitive.scale = {1, 17};
    CHECK(result_of(operation, {1, -2}, {5, 7}) == Numbers{sign * -1, sign * -15});
  }
}

TEST_CASE("a scalar has its sign and loses its zero point") {
  Operation operation = on_rows(mul, DataType::int8, DataType::int16, 2);
  operation.scalar = -7;
  operation.primitive.input2.zero_point = 3;
  CHECK(result_of(operation, {2, -3}) == Numbers{-20, 30});
}

TEST_CASE("the second input repeats along any axis") {
  Operation operation =
      operation_of(add, arena_map(0, DataType::int8, 2, 2, 2), arena_map(512, DataType::int8, 2, 2, 2));
  const auto sums = [&](std::int32_t height, std::int32_t width, std::int32_t depth) {
    operation.primitive.input2 = arena_map(256, DataType::int8, height, width, depth);
    return result_of(operation, Numbers(8, 10), {1, 2});
  };
  CHECK(sums(2, 1, 1) == Numbers{11, 11, 11, 11, 12, 12, 12, 12});
  CHECK(sums(1, 2, 1) == Numbers{11, 11, 12, 12, 11, 11, 12, 12});
  CHECK(sums(1, 1, 2) == Numbers{11, 12, 11, 12, 11, 12, 11, 12});
}

TEST_CASE("int32 takes a shift, but no multiplier, zero point or clamp, and its product saturates") {
  Operation operation = on_rows(mul, DataType::int32, DataType::int32, 3);
  operation.primitive.scale = {1 << 30, 1};
  operation.primitive.output.zero_point = 5;
  CHECK(result_of(operation, {1000, 1 << 30, -(1 << 30)}, {1000, 4, 8}) == Numbers{500'000, INT32_MAX, INT32_MIN});

  operation.modes.clamps_int32 = true;
  operation.primitive.clamp = {0, 600};
  CHECK(result_of(operation, {1000, 10, -1}, {1000, 4, 8}) == Numbers{600, 20, 0});
}

TEST_CASE("each rounding treats a tie in its own way") {
  Operation operation = on_rows(average_pool, DataType::int8, DataType::int8, 3);
  operation.primitive.scale = {1U << 31, 32};
  CHECK(result_of(operation, {3, -3, -1}) == Numbers{2, -1, 0});
  operation.primitive.rounding = Rounding::twice;
  CHECK(result_of(operation, {3, -3, -1}) == Numbers{2, -2, -1});
  operation.modes.truncates = true;
  CHECK(result_of(operation, {3, -3, -1}) == Numbers{1, -1, 0});
}

TEST_CASE("a padded average divides by its real elements, whatever the scale says") {
  Operation operation =
      operation_of(average_pool, arena_map(0, DataType::int8, 1, 3, 1), arena_map(512, DataType::int8, 1, 3, 1));
  operation.primitive.kernel = {.size = {1, 3}, .border = {.left = 1, .right = 1}};
  operation.primitive.scale = {1, 4};
  CHECK(result_of(operation, {-10, -3, 40}) == Numbers{-7, 9, 19});
}

TEST_CASE("a negative stride reverses, with addresses of either width") {
  Bench bench{*GENERATE(&chips::ethos_u55_128, &chips::ethos_u65_256)};
  Operation operation =
      operation_of(average_pool, arena_map(0, DataType::int8, 1, 3, 1), arena_map(514, DataType::int8, 1, 3, 1));
  operation.primitive.output.column_stride = -1;
  bench.store(operation.primitive.input, {1, 2, 3});
  bench.run({operation});
  CHECK(bench.load(arena_map(512, DataType::int8, 1, 3, 1)) == Numbers{3, 2, 1});
}

TEST_CASE("a table is read from the slot to which it was transferred") {
  Bench bench{*GENERATE(from_range(runnable_chips))};
  std::vector<std::byte> table(256);
  for (int entry = 0; entry < 256; ++entry) table[entry] = static_cast<std::byte>(entry / 2);
  Operation operation = on_rows(average_pool, DataType::int8, DataType::int8, 3);
  operation.primitive.function = OutputFunction::table;
  operation.primitive.table = bench.chip.shared_buffer.table_address() + 3 * 256;
  bench.store(operation.primitive.input, {-128, 0, 127});
  bench.run({stream::Transfer{bench.add_constant(table), {stream::shared_buffer, operation.primitive.table, 256}},
             operation});
  CHECK(bench.load(operation.primitive.output) == Numbers{0, 64, 127});
}

TEST_CASE("a step with no known result stops the run, and says whether the values are to blame") {
  Bench bench;
  bench.constants.resize(1024);
  Operation operation = on_rows(add, DataType::int32, DataType::int32, 1);
  const auto require_failure = [&](std::string_view cause, bool overflowed) {
    const auto commands = commands_of({stream::Wait{}, operation}, bench.chip);
    const stream::Stream decoded = stream::decode(commands, bench.chip);
    try {
      stream::Executor{decoded}.run(bench.regions());
      FAIL("it ran");
    } catch (const stream::StepError& error) {
      CHECK(contains(error.what(), "the add at byte " + std::to_string(commands.size() - 8)));
      CHECK(contains(error.what(), cause));
      CHECK(error.step == 1);
      CHECK(error.overflowed == overflowed);
    }
  };
  SECTION("an overflow") {
    bench.store(operation.primitive.input, {INT32_MAX});
    bench.store(operation.primitive.input2, {1});
    require_failure("overflows int32", true);
  }
  SECTION("past its region") {
    operation.primitive.input2.offset = std::ssize(bench.arena) - 3;
    require_failure("of the arena for its second input", false);
  }
  SECTION("in no region") {
    operation.primitive.input.buffer = 5;
    require_failure("of region 5", false);
  }
  SECTION("in the constants") {
    operation.primitive.output.buffer = 0;
    require_failure("may only read", false);
  }
  SECTION("not modelled") {
    operation.primitive.function = OutputFunction::tanh;
    require_failure("whose output is not int16", false);
  }
}

TEST_CASE("a stream that would take hours is refused before it starts") {
  FeatureMap vast = arena_map(0, DataType::int8, 65536, 65536, 64);
  vast.row_stride = vast.column_stride = 0;
  CHECK(contains(error_of([&] { Bench{}.run({operation_of(average_pool, vast, vast)}); }), "the evaluator's limit"));
}

std::string error_decoding(const std::vector<std::uint32_t>& words, const Hardware& chip = chips::ethos_u55_128) {
  return error_of([&] { stream::decode(std::as_bytes(std::span{words}), chip); });
}

TEST_CASE("damaged commands are refused with the place and the cause") {
  constexpr std::uint32_t stop = 0xFFFF0000;
  CHECK(error_decoding({stop}).empty());
  CHECK(error_decoding({0x01, 0x13, stop, 0xDEADBEEF}).empty());
  CHECK(error_decoding({}) == "the command stream is damaged at byte 0: it ends without a STOP");
  CHECK(error_decoding({0x100, 0x4000}) == "the command stream is damaged at byte 4: it ends within a command");
  CHECK(contains(error_decoding({0x8000, stop}), "no command"));
  CHECK(contains(error_decoding({0x106, stop}), "no register number 262"));
  CHECK(contains(error_decoding({0x04, stop}), "no operation number 4"));
  CHECK(contains(error_decoding({0x30005, stop}), "no pool number 3"));
  CHECK(contains(error_decoding({0xA0006, stop}), "no elementwise operation number 10"));
  CHECK(contains(error_decoding({0x2000130, 0x10, stop}), "two or three dimensions"));
  CHECK(contains(error_decoding({stop}, chips::ethos_u85_256), "Ethos-U85"));

  std::vector<std::uint32_t> endless(stream::limits::steps + 1, 0x02);
  endless.push_back(stop);
  CHECK(contains(error_decoding(endless), "more than 1000000 steps"));
}

}  // namespace opgate::test::execution_test
