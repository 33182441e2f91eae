#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <opgate/prebuilt_docs.hpp>
#include <opgate/report/wording.hpp>

#include "bench.hpp"
#include "ethos_u/stream/check.hpp"

namespace opgate::test::rules_test {

using stream::Operation;
using stream::Transfer;
using stream::Wait;

/// A sound stream with one of everything: weights and a table by transfer, a conv into bricks, and an add in place.
struct Sample {
  enum Index : std::uint8_t { load_weights, load_table, await_loads, conv, look_up, await_conv, reload, add };

  Hardware chip = chips::ethos_u55_128;
  std::vector<StreamAction> actions;
  stream::MemoryMap memory{.region_bytes = {2048, 4096},
                           .inputs = {{"image", {1, 0, 128}}},
                           .outputs = {{"scores", {1, 1024, 128}}},
                           .live = {{"kept", {1, 1200, 64}}}};
  std::optional<std::uint16_t> omitted;  ///< A register that is never set.

  Sample() {
    const FeatureMap image = arena_map(0, DataType::int8, 4, 4, 8), scores = arena_map(1024, DataType::int8, 4, 4, 8);
    const FeatureMap bricks{1, 256, DataType::int8, 0, 4, 4, 8, 64, 16};
    const stream::Placement in_bricks{.layout = stream::Layout::brick, .brick_stride = 64};

    Operation first = operation_of(PrimitiveType::conv, image, bricks);
    first.output = in_bricks;
    first.cores[0] = {{1, 2128, 304}, {1, 2048, 80}};
    Operation second = operation_of(PrimitiveType::average_pool, bricks, scores);
    second.input = in_bricks;
    second.primitive.function = OutputFunction::table;
    second.primitive.table = chip.shared_buffer.table_address();
    second.block_dependency = 3;
    Operation third = operation_of(PrimitiveType::add, scores, scores);
    third.primitive.input2 = image;
    actions = {Transfer{{0, 0, 384}, {1, 2048, 384}},
               Transfer{{0, 512, 256}, {stream::shared_buffer, second.primitive.table, 256}},
               Wait{Wait::For::transfers, 0},
               first,
               second,
               Wait{Wait::For::operations, 1},
               Transfer{{0, 1024, 384}, {1, 2048, 384}},
               third};
  }

  Operation& operation(Index index) { return std::get<Operation>(actions[index]); }
  Primitive& primitive(Index index) { return operation(index).primitive; }
  Transfer& transfer(Index index) { return std::get<Transfer>(actions[index]); }
  Wait& wait(Index index) { return std::get<Wait>(actions[index]); }

  /// The same stream for a chip with 16 banks, whose conv must then come before the table.
  void shrink_to_16_banks() {
    chip = chips::ethos_u55_64;
    transfer(load_table).destination.offset = primitive(look_up).table = chip.shared_buffer.table_address();
    operation(conv).banks = operation(look_up).banks = {4, 0, 10};
    operation(add).banks = {16, 4, 16};
    actions = {actions[load_weights], actions[await_loads], actions[conv],    Wait{Wait::For::operations, 0},
               actions[load_table],   actions[await_loads], actions[look_up], actions[add]};
  }

  std::vector<stream::Finding> findings() const {
    std::vector<std::byte> commands = commands_of(actions, chip);
    stream::for_each_command(commands, [&](const stream::Command& command) {
      if (!command.has_data && command.opcode == omitted) commands[command.position] = std::byte{};  // IFM_PAD_TOP
      return true;
    });
    return stream::check(stream::decode(commands, chip), memory);
  }
};

struct Mutation {
  std::string_view id;
  std::size_t step;
  std::string_view reason;
  void (*apply)(Sample&);
};

using S = Sample;

// Each breaks one rule and no other.
// clang-format off
const std::vector<Mutation> mutations{
    {"window.stride", S::conv, "4", [](S& s) { s.primitive(S::conv).kernel = {.stride = {4, 1}, .border = {.bottom = 9}}; }},
    {"hardware.mixed-inputs", S::add, "int8 and uint8", [](S& s) { s.primitive(S::add).input2.type = DataType::uint8; }},
    {"stream.unset-register", S::conv, "nothing has set IFM_PAD_LEFT", [](S& s) { s.omitted = stream::reg::pad_left.opcode; }},
    {"stream.unmodelled", S::look_up, "a table together with", [](S& s) { s.primitive(S::look_up).clamp = {0, 6}; }},
    {"stream.alignment", S::reload, "the length of its source is 380, and no multiple of 16", [](S& s) { s.transfer(S::reload).source.size = 380; }},
    {"stream.alignment", S::conv, "the address of its output is 264", [](S& s) { s.primitive(S::conv).output.offset = s.primitive(S::look_up).input.offset = 264; }},
    {"stream.scales", S::conv, "core 0 has 64 bytes for 8 channels", [](S& s) { s.operation(S::conv).cores[0].scales.size = 64; }},
    {"stream.sum-layout", 8, "it reads bricks", [](S& s) {
       Operation sum = operation_of(PrimitiveType::reduce_sum, arena_map(0, DataType::int32, 1, 1, 16), arena_map(3000, DataType::int32, 1, 1, 1));
       sum.input.layout = stream::Layout::brick;
       sum.banks.input_end = 10;
       s.actions.emplace_back(sum); }},
    {"stream.block-shape", S::conv, "it is 1x3x16, and a micro-block is 1x2x8", [](S& s) { s.operation(S::conv).block.width = 3; }},
    {"stream.shared-buffer", S::conv, "its accumulators take 16 banks, from bank 14, and must end by bank 22", [](S& s) { s.operation(S::conv).block = {9, 8, 16}; s.operation(S::look_up).block_dependency = 0; }},
    {"stream.shared-buffer", S::conv, "its input takes 4 banks, from bank 2, and must end by bank 5", [](S& s) { s.operation(S::conv).banks.input_end = 5; }},
    {"stream.shared-buffer", S::add, "its second input takes 4 banks", [](S& s) { s.operation(S::add).banks = {24, 19, 24}; }},
    {"stream.region", S::add, "second input at bytes 3969 to 4096 of the arena, and may use only 0 to 4095", [](S& s) { s.primitive(S::add).input2.offset = 3969; }},
    {"stream.region", S::reload, "the staging memory, which it is not given", [](S& s) { s.transfer(S::reload).destination.region = 2; }},
    {"stream.region", S::reload, "of the shared buffer", [](S& s) { s.transfer(S::reload).destination.region = stream::shared_buffer; }},
    {"stream.constant-write", S::add, "its output at byte 64 of the constants", [](S& s) { s.primitive(S::add).output.buffer = 0; s.primitive(S::add).output.offset = 64; }},
    {"stream.live-tensor", S::look_up, "it writes byte 1151 of the arena", [](S& s) { s.memory.live[0].bytes.offset = 1151; }},
    {"stream.in-place", S::add, "its output and its input share byte 1032", [](S& s) { s.primitive(S::add).output.offset += 8; }},
    {"stream.unwritten-read", S::conv, "it reads byte 127 of the arena for its input", [](S& s) { s.memory.inputs[0].bytes.size = 127; }},
    // The conv leaves half of each brick as it was.
    {"stream.unwritten-read", S::add, "it reads byte 264 of the arena for its second input", [](S& s) { s.primitive(S::add).input2.offset = 256; }},
    // A transfer may move what was never written, and then that is still unwritten.
    {"stream.unwritten-read", S::conv, "byte 2176 of the arena for its weights", [](S& s) { s.transfer(S::load_weights).source.region = 1; }},
    {"stream.table", S::look_up, "slot 1 holds no table", [](S& s) { s.primitive(S::look_up).table += 256; }},
    {"stream.table", 8, "slot 0 holds no table", [](S& s) { s.shrink_to_16_banks(); s.actions.push_back(s.actions[6]); std::get<Operation>(s.actions[8]).block_dependency = 0; }},
    {"stream.dma-wait", S::conv + 1, "is in its table, and in the destination of the unfinished step", [](S& s) { s.wait(S::await_loads).unfinished = 1; }},
    {"stream.dma-wait", S::add, "is in its output, and in the source", [](S& s) { s.wait(S::await_conv).unfinished = 0; s.transfer(S::reload).source = {1, 1024, 16}; }},
    {"stream.kernel-wait", S::reload, "is in its destination, and in the weights", [](S& s) { s.wait(S::await_conv).unfinished = 2; }},
    {"stream.kernel-wait", 4, "in the working memory", [](S& s) { s.shrink_to_16_banks(); std::get<Wait>(s.actions[3]).unfinished = 1; }},
    {"stream.block-dependency", S::look_up, "BLOCKDEP is 3, and at most 2 is safe", [](S& s) { s.operation(S::look_up).block = {3, 4, 16}; }},
    {"stream.block-dependency", 7, "takes the banks of the earlier table", [](S& s) { s.shrink_to_16_banks(); s.operation(S::add).block_dependency = 1; }},
    {"stream.unwritten-output", 8, "nothing writes byte 128 of its 130", [](S& s) { s.memory.outputs[0].bytes.size = 130; }},
    {"stream.output-overlap", 8, "64 of its 64 bytes are also another output's", [](S& s) { s.memory.outputs.push_back({"more", {1, 1088, 64}}); }},
};
// clang-format on

Ids ids_of(const std::vector<stream::Finding>& findings) {
  Ids ids;
  for (const stream::Finding& finding : findings) ids.emplace_back(finding.reason.rule().id);
  return ids;
}

TEST_CASE("a sound stream breaks no rule") {
  Sample sample;
  SECTION("as it is") {}
  SECTION("with 16 banks") { sample.shrink_to_16_banks(); }
  SECTION("with a live tensor in the unused half of a brick") { sample.memory.live[0].bytes = {1, 264, 8}; }
  SECTION("with an output under two names") { sample.memory.outputs.push_back({"reshaped", {1, 1024, 128}}); }
  SECTION("with one pixel widened in place") {
    Operation widen = operation_of(PrimitiveType::add, arena_map(2048, DataType::int16, 1, 1, 2),
                                   arena_map(2048, DataType::int32, 1, 1, 2));
    widen.primitive.input2 = arena_map(0, DataType::int16, 1, 1, 2);
    sample.actions.insert(sample.actions.end(), {Wait{Wait::For::transfers, 0}, widen});
  }
  SECTION("with the greatest safe BLOCKDEP") {
    sample.operation(S::look_up).block = {3, 4, 16};
    sample.operation(S::look_up).block_dependency = 2;
  }
  CHECK(ids_of(sample.findings()).empty());
}

TEST_CASE("each fault in a stream is found by its own rule") {
  for (const Mutation& mutation : mutations) {
    CAPTURE(mutation.id, mutation.reason);
    Sample sample;
    mutation.apply(sample);
    const std::vector<stream::Finding> findings = sample.findings();
    CHECK(ids_of(findings) == Ids{std::string{mutation.id}});
    if (findings.empty()) continue;
    const std::string reason = to_string(findings[0].reason);
    CAPTURE(reason);
    CHECK(contains(reason, mutation.reason));
    CHECK(findings[0].step == mutation.step);
    CHECK_FALSE(findings[0].advisory);
  }
}

// clang-format off
const std::vector<Mutation> novelties{
    {"precedent.input-stride", S::conv, "a stride is 0", [](S& s) { s.primitive(S::conv).input.row_stride = 0; }},
    {"precedent.input-stride", S::add, "a stride is -8", [](S& s) { s.primitive(S::add).input2.column_stride = -8; }},
    {"precedent.overlapping-view", S::conv, "runs of 32 bytes are 24 apart", [](S& s) { s.primitive(S::conv).input.row_stride = 24; }},
    {"precedent.types", S::conv, "from int8 to int32", [](S& s) { s.primitive(S::conv).output.type = DataType::int32; }},
    {"precedent.types", S::add, "int8 and int16", [](S& s) { s.primitive(S::add).input2 = arena_map(0, DataType::int16, 4, 4, 8); }},
    {"precedent.multiplier", S::add, "it is 3", [](S& s) { s.primitive(S::add).output.type = DataType::int32; s.primitive(S::add).scale = {3, 0}; }},
};
// clang-format on

TEST_CASE("what Vela never asks for has no precedent") {
  for (const Mutation& novelty : novelties) {
    CAPTURE(novelty.reason);
    Sample sample;
    const Operation& operation = sample.operation(static_cast<Sample::Index>(novelty.step));
    CHECK(stream::check_precedent(operation).valid);
    novelty.apply(sample);
    const Result result = stream::check_precedent(operation);
    REQUIRE_FALSE(result.valid);
    CHECK(result.reason.rule().id == novelty.id);
    CHECK(contains(to_string(result.reason), novelty.reason));
  }
}

TEST_CASE("every rule of streams has a mutation, and is in the catalogue") {
  const std::string listing = document_rules({}, DocFormat::text);
  const std::string json = document_rules({}, DocFormat::json);
  for (const RuleInfo& rule : stream::rule_sheet().rules) {
    CAPTURE(rule.id);
    CHECK(std::ranges::count(mutations, rule.id, &Mutation::id) +
              std::ranges::count(novelties, rule.id, &Mutation::id) >
          0);
    CHECK(contains(listing, rule.id));
    CHECK(contains(json, rule.id));
    CHECK(contains(explain_rule(rule.id), "fix"));
    CHECK_FALSE(contains(doc(rule), "{"));
  }
}

TEST_CASE("a finding names its tensor, and counts the steps that repeat it") {
  Sample sample;
  sample.memory.live[0].bytes.offset = 1100;
  const stream::Finding finding = sample.findings().at(0);
  CHECK(finding.tensor == "kept");
  CHECK(finding.count == 2);
}

TEST_CASE("a convolution's window past the native limit is only a warning") {
  Sample sample;
  sample.primitive(S::conv).kernel = {.size = {65, 1}, .border = {.top = 32, .bottom = 32}};
  const std::vector<stream::Finding> findings = sample.findings();
  REQUIRE(ids_of(findings) == Ids{"window.size"});
  CHECK(findings[0].advisory);
}

TEST_CASE("a stream that touches too much to follow is refused") {
  Sample sample;
  sample.memory.region_bytes[1] = 1 << 30;
  Primitive& primitive = sample.primitive(S::add);
  primitive.input = primitive.output = {1, 0, DataType::int8, 0, 65536, 65536, 1, 3, 2};
  primitive.input2 = arena_map(0, DataType::int8, 1, 1, 1);
  CHECK(contains(error_of([&] { sample.findings(); }), "within their limit"));
}

}  // namespace opgate::test::rules_test
