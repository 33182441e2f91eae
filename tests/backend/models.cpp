#include <algorithm>
#include <string>
#include <vector>

#include <opgate/report/inspection.hpp>
#include <opgate/targets/hardware.hpp>

#include "network.hpp"

namespace opgate::test::models_test {

using Image = Network::Image;

TEST_CASE("a network is exact on every chip, for either goal") {
  const Bytes model = bottlenecks();
  for (const Hardware* chip : std::span{chips::all}.first(6)) {
    for (const Optimise goal : {Optimise::speed, Optimise::size}) {
      CAPTURE(chip->name, goal);
      const Compilation compiled = compile(model, {std::string{chip->name}, goal});
      CHECK(is_exact(model, compiled));
      const Inspection found = inspect(load_compiled_model(compiled.file));
      CHECK(found.target == chip->name);
      CHECK(found.compiler == "opgate");
      CHECK(found.arena_bytes == compiled.footprint.arena_bytes);
      CHECK(found.notes.empty());
    }
  }
}

TEST_CASE("more SRAM buys time, and too little is refused with the least that would do") {
  const Bytes model = bottlenecks();
  const Footprint smallest = compile(model, {.optimise = Optimise::size}).footprint;
  const Compilation fastest = compile(model);
  CHECK(smallest.arena_bytes < 27'648 / 2);
  CHECK(fastest.footprint.arena_bytes > 2 * 27'648);
  CHECK(compile(model, {.sram_bytes = fastest.footprint.arena_bytes}).file == fastest.file);

  const Compilation between = compile(model, {.sram_bytes = 30'000});
  CHECK(between.footprint.arena_bytes <= 30'000);
  CHECK(between.footprint.estimated_cycles < smallest.estimated_cycles);
  CHECK(is_exact(model, between));

  CHECK(compile(model, {.sram_bytes = smallest.arena_bytes}).footprint.arena_bytes == smallest.arena_bytes);
  try {
    compile(model, {.sram_bytes = 4096});
    FAIL("it fits");
  } catch (const DoesNotFit& misfit) {
    CHECK(misfit.smallest().arena_bytes == smallest.arena_bytes);
    CHECK(contains(misfit.what(), "the smallest plan takes " + std::to_string(smallest.arena_bytes)));
    CHECK(contains(misfit.what(), smallest.peak.at(0).name));
  }
}

TEST_CASE("a branch waits for a later segment, if its result would lie beside the CPU's large tensors") {
  Network net;
  const Image x = net.input(8, 8, 1);
  const Image narrow = net.conv(net.on_cpu(net.conv(x, 128)), 1), branch = net.conv(x, 32);
  const Bytes model = net.finish(net.join(narrow, branch));
  const Footprint smallest = compile(model, {.optimise = Optimise::size}).footprint;
  CHECK(smallest.segments == 2);
  CHECK(smallest.arena_bytes == 2 * 8192 + 64);
}

TEST_CASE("weights are copied to SRAM only if they would be read again from a slower memory") {
  const auto transfers = [](int side, const char* mode) {
    Network net;
    const Bytes model = net.finish(net.conv(net.input(side, side, 64), 128));
    const Compilation compiled = compile(model, {.system_config = "Ethos_U55_Deep_Embedded", .memory_mode = mode});
    CHECK(is_exact(model, compiled));
    return inspect(load_compiled_model(compiled.file)).segments.at(0).transfers;
  };
  CHECK(transfers(16, "Shared_Sram") > 1);
  CHECK(transfers(16, "Sram_Only") == 0);
  CHECK(transfers(1, "Shared_Sram") == 0);
}

TEST_CASE("a dedicated SRAM is used, and never overfilled") {
  const Bytes model = bottlenecks();
  for (const std::int64_t bytes : {16, 5000, 100'000}) {
    const Compilation compiled = compile(model, {.target = "ethos-u65-512", .sram_bytes = bytes});
    CHECK(compiled.footprint.staging_bytes.value() <= bytes);
    CHECK((compiled.footprint.arena_bytes < 27'648) == (bytes == 100'000));
    CHECK(is_exact(model, compiled));
  }
}

TEST_CASE("the CPU's operators and the metadata stay, and the source's own memory plan goes") {
  Network net;
  const Image x = net.conv(net.input(6, 6, 3), 8, 3);
  const Bytes note{std::byte{7}, std::byte{8}}, stale_plan(12);
  net.builder().borrow_metadata({"note", note});
  net.builder().borrow_metadata({"OfflineMemoryAllocation", stale_plan});
  const Bytes model = net.finish(net.sum(x, net.conv(net.on_cpu(x), 8)));
  const Compilation compiled = compile(model);
  const Graph graph = load_model(compiled.file);
  Numbers inputs;
  for (const Node& node : graph.subgraphs()[0].nodes) inputs.push_back(std::ssize(node.inputs));
  CHECK(inputs == Numbers{5, 1, 6});
  CHECK(graph.subgraphs()[0].nodes[1].op.custom_code == "VENDOR");
  CHECK(std::ranges::equal(graph.metadata("note").value(), note));
  CHECK(graph.metadata().size() == 2);
  CHECK(compiled.footprint.segments == 2);
  CHECK(compiled.footprint.timeline.size() == 4);
  CHECK(is_exact(model, compiled));
}

TEST_CASE("a variable is guarded by a last segment, if an operator on the CPU would follow the others") {
  for (const bool has_state : {false, true}) {
    Network net;
    Tensor form = Tensor{DataType::int8, {1, 2, 2, 4}}.quantized(0.05F);
    form.traits.variable = has_state;
    const Image other{net.builder().add_tensor(has_state ? form : form.filled(1)), form.shape};
    const Bytes model = net.finish(net.on_cpu(net.sum(net.input(2, 2, 4), other)));
    const Compilation compiled = compile(model);
    const Graph graph = load_model(compiled.file);
    CHECK(graph.subgraphs()[0].nodes.back().op.custom_code == (has_state ? "ethos-u" : "VENDOR"));
    CHECK(is_exact(model, compiled));
  }
}

TEST_CASE("elementwise operators work in place") {
  Network net;
  const Image a = net.input(1, 1, 4096), b = net.input(1, 1, 4096);
  const Bytes model = net.finish(net.unary(OpType::abs, net.sum(net.sum(a, b), b)));
  const Compilation compiled = compile(model);
  CHECK(compiled.footprint.arena_bytes == 2 * 4096);
  CHECK(is_exact(model, compiled));
}

TEST_CASE("a model with nothing for the NPU is still planned") {
  Network net;
  const Compilation compiled = compile(net.finish(net.on_cpu(net.input(4, 4, 4))));
  CHECK(compiled.footprint.segments == 0);
  CHECK(compiled.footprint.arena_bytes == 128);
  CHECK_FALSE(is_compiled_model(load_model(compiled.file)));
}

TEST_CASE("what cannot be compiled is refused with the cause") {
  const Bytes model = bottlenecks();
  const auto refusal = [](const Bytes& bytes, const CompileOptions& options) {
    return error_of([&] { compile(bytes, options); });
  };
  CHECK(contains(refusal(model, {"ethos-u85-256"}), "and not ethos-u85-256"));
  CHECK(contains(refusal(model, {"acl-neon"}), "and not acl-neon"));
  CHECK(contains(refusal(model, {.memory_mode = "Dedicated_Sram"}), "cannot be written"));
  CHECK(contains(refusal(model, {.sram_bytes = -1}), "negative"));
  CHECK(contains(refusal(compile(model).file, {}), "already compiled"));
  CHECK(contains(error_of([] { compile(OPGATE_SOURCE_DIR "/examples/operators/strided_conv.json"); }),
                 "takes a .tflite"));
}

TEST_CASE("a tensor with no source, or with two, is refused") {
  const auto refusal = [](const std::vector<TensorId>& inputs) {
    const Tensor image = Tensor{DataType::int8, {1, 2, 2, 4}}.quantized(0.1F);
    GraphBuilder builder;
    const TensorId x = builder.add_tensor(image, "x"), y = builder.add_tensor(image, "y");
    builder.add_node({.type = OpType::relu}, {{x}, {y}});
    builder.set_inputs(inputs);
    builder.set_outputs({y});
    const Bytes model = write_tflite(std::move(builder).finish());
    return error_of([&model] { compile(model); });
  };
  CHECK(refusal({0}).empty());
  CHECK(contains(refusal({}), "(x) is neither an input nor computed"));
  CHECK(contains(refusal({0, 1}), "(y) gets its value in two places"));
}

TEST_CASE("a size that an operator on the CPU will not keep to is refused") {
  const auto refusal = [](const std::vector<std::int32_t>& given, bool is_reshaped) {
    const Tensor image = Tensor{DataType::int8, {1, 2, 2, 4}}.quantized(0.1F);
    const Tensor real{DataType::float32, image.shape};
    GraphBuilder builder;
    TensorId last = builder.add_tensor({DataType::float32, given});
    builder.set_inputs({last});
    const auto add = [&](OpType type, const Tensor& output, std::vector<TensorId> inputs = {}) {
      inputs.insert(inputs.begin(), last);
      last = builder.add_tensor(output, name(type));
      builder.add_node({.type = type}, {inputs, {last}});
    };
    add(OpType::sin, real);
    if (is_reshaped)
      add(OpType::reshape, real, {builder.add_tensor(Tensor{DataType::int32, {4}}.with_values({1, 2, 2, 4}))});
    add(OpType::quantize, image);
    add(OpType::relu, image);
    builder.set_outputs({last});
    const Bytes model = write_tflite(std::move(builder).finish());
    return error_of([&model] { compile(model); });
  };
  CHECK(refusal({1, 2, 2, 4}, false).empty());
  CHECK(refusal({4, 4}, true).empty());
  CHECK(contains(refusal({1, 3, 2, 4}, false),
                 "(QUANTIZE) is stored as [1,2,2,4], but the operators before it give [1,3,2,4]"));
  CHECK(contains(refusal({}, false), "(QUANTIZE) is stored as [1,2,2,4], but the operators before it give []"));
}

TEST_CASE("sizes are read as people write them") {
  CHECK(parse_size("4096") == 4096);
  CHECK(parse_size("256K") == 256 * 1024);
  CHECK(parse_size("256kB") == 256 * 1024);
  CHECK(parse_size("1.5MiB") == 1536 * 1024);
  for (const char* text : {"", "K", "-1", "1.5", "1.2.3K", "2T", "1 K", "9999999999999999999999", ".K"})
    CHECK(contains(error_of([text] { parse_size(text); }), "is no size"));
}

}  // namespace opgate::test::models_test
