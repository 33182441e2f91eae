#include "ethos_u/compiled/container.hpp"

#include <opgate/frontend/load.hpp>

#include "ethos_u/compiled/memory_maps.hpp"
#include "support/checks.hpp"
#include "support/compiled_writer.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test::container_test {

using detail::Container;

const auto stop = to_bytes(std::array{0xFFFF0000U});
const Tensor row{DataType::int8, {1, 16}};

Graph one_segment(CompiledWriter writer, std::span<const std::byte> payload) {
  const TensorId x = writer.place(row, "x", 16), y = writer.place(row, "y", 32);
  writer.segment_with_payload(payload, {x}, {y});
  return std::move(writer).finish({x}, {y});
}

Graph one_segment(CompiledWriter writer) {
  const Bytes payload = payload_of(stop, writer.chip, writer.framing);
  return one_segment(std::move(writer), payload);
}

Error refusal(Graph graph) {
  try {
    const CompiledModel model{std::move(graph)};
  } catch (const Error& error) {
    return error;
  }
  return Error{"it was accepted"};
}

TEST_CASE("a compiled file names its NPU in either framing") {
  for (const Hardware* chip : chips::all) {
    for (const Framing framing : {Framing::cop1, Framing::cop2}) {
      CompiledWriter writer{*chip, 64, stop};
      writer.framing = framing;
      const Bytes file = write_tflite(one_segment(std::move(writer)));
      const CompiledModel model{load_model(file)};
      const Container& container = model.container();
      CHECK(model.target() == chip->name);
      CHECK(container.arena_bytes == 64);
      CHECK(container.constant_bytes == 4);
      CHECK(container.command_bytes == (framing == Framing::cop1 ? 36 : 68));
      CHECK_FALSE(container.staging_bytes);
      CHECK(std::ranges::equal(container.segments.at(0).payload.commands, stop));
      CHECK(container.segments[0].inputs.at(0).offset == 16);
      CHECK(container.segments[0].outputs.at(0).offset == 32);
    }
  }
}

TEST_CASE("the arena covers every planned tensor, and not the dedicated SRAM") {
  const CompiledModel model{one_segment({chips::ethos_u65_256, 40, {}, 4096})};
  CHECK(model.container().arena_bytes == 48);
  CHECK(model.container().staging_bytes == 4096);
}

TEST_CASE("a constant is not in the arena, whatever the plan says") {
  CompiledWriter writer{chips::ethos_u55_128, 64};
  writer.place(int32_scalar(1), "divisor", 4096);
  const CompiledModel model{one_segment(std::move(writer))};
  CHECK(model.container().arena_bytes == 64);
}

TEST_CASE("an Ethos-U65 is known by its commands if its header names no product") {
  const auto commands = to_bytes(std::array{0x123U, 0xFFFF0000U});
  for (Hardware chip : {chips::ethos_u65_256, chips::ethos_u65_512}) {
    chip.configuration_word &= 0xFFFFU;
    CHECK(CompiledModel{one_segment({chip, 64}, payload_of(commands, chip))}.target() == chip.name);
  }
}

TEST_CASE("separate regions hold the inputs and the outputs") {
  CompiledWriter writer{chips::ethos_u55_64, 8};
  writer.framing = Framing::cop2_separate_io;
  const CompiledModel model{one_segment(std::move(writer))};
  CHECK(model.container().arena_bytes == 8);
  CHECK(model.container().segments[0].region_bytes == std::array<std::int64_t, 8>{0, 8, 8, 32, 48});
}

TEST_CASE("a tensor that waits for a later operator is live across a segment") {
  CompiledWriter writer{chips::ethos_u55_128, 64};
  const TensorId x = writer.place(row, "x", 0), a = writer.place(row, "a", 16);
  const TensorId b = writer.place(row, "b", 32), y = writer.place(row, "y", 48);
  writer.cpu_operator({.type = OpType::abs}, {x}, {a});
  writer.segment(stop, {x}, {b});
  writer.cpu_operator({.type = OpType::add}, {a, b}, {y});
  const CompiledModel model{std::move(writer).finish({x}, {y})};
  const auto map = detail::memory_maps(model.graph(), model.container()).at(0);
  REQUIRE(map.live.size() == 1);
  CHECK(map.live[0].name == "a");
  CHECK(map.live[0].bytes.offset == 16);
  CHECK(map.inputs.at(0).name == "x");
  CHECK(map.outputs.at(0).name == "b");
}

TEST_CASE("a payload that is cut off anywhere is refused as damaged") {
  for (const Framing framing : {Framing::cop1, Framing::cop2}) {
    const Bytes payload = payload_of(stop, chips::ethos_u55_128, framing);
    for (std::size_t size = 0; size < payload.size(); ++size) {
      const Error error = refusal(one_segment({chips::ethos_u55_128, 64}, std::span{payload}.first(size)));
      CHECK(error.code() == ErrorCode::damaged);
      CHECK(contains(error.what(), "NPU segment 0: "));
    }
  }
}

TEST_CASE("what is no compiled model for one known NPU is refused with the cause") {
  CHECK(contains(refusal(graph_of({OpType::abs, {row}, {row}})).what(), "has not been compiled"));
  CHECK(contains(refusal(CompiledWriter{chips::ethos_u55_32, 0}.finish({}, {})).what(), "put nothing"));

  Hardware unheard_of = chips::ethos_u55_128;
  unheard_of.configuration_word = 0x70001807;
  CHECK(contains(refusal(one_segment({unheard_of, 64})).what(), "0x70001807"));

  CompiledWriter mixed{chips::ethos_u55_32, 64};
  mixed.segment(stop, {}, {});
  mixed.chip = chips::ethos_u55_64;
  const Error mismatch = refusal(one_segment(std::move(mixed)));
  CHECK(contains(mismatch.what(), "segments before it are for ethos-u55-32"));

  CompiledWriter huge{chips::ethos_u55_32, 64};
  huge.place({DataType::int32, {1 << 20, 1 << 20}}, "huge", 0);
  const Error excess = refusal(one_segment(std::move(huge)));
  CHECK(excess.code() == ErrorCode::over_limit);
}

}  // namespace opgate::test::container_test
