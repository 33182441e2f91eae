#include "ethos_u/disassembly/disassembly.hpp"

#include "steps.hpp"
#include "support/checks.hpp"

namespace opgate::test::disassembly_test {

using namespace detail::disassembly;
using detail::stream::Operation;
using detail::stream::Step;

std::vector<std::string> u85_lines(const Words& words) {
  std::vector<std::string> lines;
  describe_u85(words.bytes(),
               [&lines](const Line& line) { lines.push_back(std::string{line.name} + " " + line.operands); });
  return lines;
}

TEST_CASE("a convolution is spelt with its shapes, addresses, window and weights") {
  Operation conv = pointwise_conv(0);
  conv.primitive.kernel = {.size = {3, 5}, .stride = {1, 2}, .border = {1, 1, 0, 2}};
  conv.primitive.input.zero_point = -3;
  conv.primitive.clamp = {0, 127};
  conv.output.layout = detail::stream::Layout::brick;
  const Step step{.action = conv};
  CHECK(name_of(step) == "conv");
  CHECK(summary_of(step) == "int8[16,16,32] -> int8[16,16,32]  kernel 3x5 stride 1x2 pad(1,1,0,2)");
  CHECK(operands_of(step) ==
        "int8[16,16,32] arena+0 zero -3 -> int8[16,16,32] arena+8192 bricks  kernel 3x5 stride 1x2 pad(1,1,0,2)  "
        "weights 1024 B const+320  clamp(0,127)  block 8x8x32");
}

TEST_CASE("the operands of a subtraction are spelt left to right") {
  Operation sub;
  sub.primitive = {.type = PrimitiveType::sub,
                   .input = dense_map(1, 2, 4),
                   .input2 = dense_map(1, 1, 1),
                   .reversed = true,
                   .output = dense_map(1, 2, 4, 16)};
  sub.primitive.input.column_stride = 8;
  sub.modes.input_factors = {5, 1};
  sub.scalar = 7;
  sub.block = {1, 2, 8};
  CHECK(operands_of({.action = sub}) ==
        "int8 7, int8[1,2,4] arena+0 step(8,8) -> int8[1,2,4] arena+16  right x5  block 1x2x8");
}

TEST_CASE("an Ethos-U85's input has the size that its output and its window need") {
  Words words;
  words.command(0x105, 1).command(0x114, 1).command(0x10F, 1).command(0x11F, 1).command(0x125, 1U << 12U);
  words.command(0x112, 3).command(0x111, 3).command(0x113, 15).datum(0x10, 2048).datum(0x14, 16).datum(0x15, 64);
  words.command(0x10A, 7).command(0x10B, 7).command(0x11A, 3).command(0x11B, 3).datum(0x04, 16).datum(0x05, 128);
  words.command(0x120, 1).command(0x121, 1).command(0x122, 3).command(0x05, 5).copy(0, 64, 32).stop();
  CHECK(u85_lines(words) ==
        std::vector<std::string>{
            "min_pool int8[8,8,16] arena+0 -> int8[4,4,16] arena+2048  kernel 2x2 stride 2x2  block 1x1x1",
            "dma 32 B arena+0 -> arena+64", "wait for all transfers", "stop "});
}

TEST_CASE("an Ethos-U85's damaged stream is refused") {
  CHECK(contains(error_of([] { u85_lines(Words{}.command(0x06, 63).stop()); }), "has no operation 0x6"));
  CHECK(contains(error_of([] { u85_lines(Words{}.copy(0, 16, 16)); }), "without a STOP"));
}

}  // namespace opgate::test::disassembly_test
