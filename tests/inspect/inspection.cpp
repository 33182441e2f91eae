#include <random>

#include <nlohmann/json.hpp>

#include <opgate/frontend/load.hpp>
#include <opgate/report/inspection.hpp>

#include "cli/command.hpp"
#include "steps.hpp"
#include "support/compiled_writer.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test::inspection_test {

const std::string example = "models/compiled/keyword_spotter_vela.tflite";
const Tensor row{DataType::int8, {1, 32}};

/// The NPU copies x to a, the CPU makes b of a, and the NPU copies b to `destination`, where y should be.
Graph relay(CompiledWriter writer, std::uint32_t destination = 96, const std::string& input_name = "x") {
  const TensorId x = writer.place(row, input_name, 0), a = writer.place(row, "a", 32);
  const TensorId b = writer.place(row, "b", 64), y = writer.place(row, "y", 96);
  writer.segment(Words{}.copy(0, 32, 32).stop().bytes(), {x}, {a});
  writer.cpu_operator({.type = OpType::abs}, {a}, {b});
  writer.segment(Words{}.copy(64, destination, 32).stop().bytes(), {b}, {y});
  return std::move(writer).finish({x}, {y});
}

Inspection inspected(Graph graph, const InspectOptions& options = {}) {
  return inspect(CompiledModel{std::move(graph)}, options);
}

TEST_CASE("an inspection has the segments, the CPU's operators and the time of both segments") {
  const Inspection found = inspected(relay({chips::ethos_u55_256, 128}), {.commands = true});
  CHECK(found.target == "ethos-u55-256");
  REQUIRE(found.segments.size() == 2);
  CHECK(found.segments[1].index == 2);
  CHECK(found.segments[1].inputs.at(0).name == "b");
  CHECK(found.segments[1].commands.at(0).operands == "32 B arena+64 -> arena+96");
  CHECK(found.segments[1].commands.back().name == "stop");
  CHECK(found.cpu_operators.at(0).type == "ABS");
  CHECK(found.estimate.value().cycles == 2 * found.segments[0].estimated_cycles.value());
  CHECK(found.estimate->costliest.at(0).count == 2);
  CHECK(found.estimate->costliest[0].cycles == found.estimate->cycles);
  CHECK(found.violations.empty());
  CHECK(found.notes.empty());
  CHECK(contains(inspection_text(found), "the commands break none"));
}

TEST_CASE("the compiler is told from the description and the name of the commands") {
  const auto compiler = [](const std::string& description, const std::string& payload_name) {
    CompiledWriter writer{chips::ethos_u55_128, 128};
    writer.description = description;
    writer.payload_name = payload_name;
    const Inspection found = inspected(relay(std::move(writer)));
    return found.compiler + "/" + found.compiler_core;
  };
  CHECK(compiler("Vela 3.11.0 Optimised", "main_split_1_command_stream") == "Vela 3.11.0/Python");
  CHECK(compiler("Vela Optimised", "main_split_1_command_stream") == "Vela/Python");
  CHECK(compiler("Vela Optimised", "ethos_u_command_stream") == "Vela/C++");
  CHECK(compiler("Another tool", "ethos_u_command_stream") == "/");
}

TEST_CASE("a write outside the arena is reported with its segment") {
  const Inspection found = inspected(relay({chips::ethos_u55_128, 128}, 128));
  REQUIRE_FALSE(found.violations.empty());
  CHECK(found.violations[0].segment == 1);
  const std::string id{found.violations[0].rule->id};
  CHECK(contains(inspection_text(found), id + " is broken in segment 1"));
  CHECK(nlohmann::json::parse(inspection_json(found))["violations"][0]["rule"] == id);
}

TEST_CASE("segments may pass data that the file does not list, and write one output in parts") {
  const auto violations = [](std::uint32_t second_half_from) {
    CompiledWriter writer{chips::ethos_u55_128, 128};
    const TensorId x = writer.place(row, "x", 0), y = writer.place(row, "y", 96);
    writer.segment(Words{}.copy(0, 96, 16).copy(16, 48, 16).stop().bytes(), {x}, {y});
    writer.segment(Words{}.copy(second_half_from, 112, 16).stop().bytes(), {}, {y});
    return inspected(std::move(writer).finish({x}, {y})).violations.size();
  };
  CHECK(violations(48) == 0);
  CHECK(violations(64) == 1);
}

TEST_CASE("an Ethos-U85's model gets no estimate, and is not said to pass the rules") {
  const Inspection found = inspected(relay({chips::ethos_u85_512, 128}));
  CHECK(found.segments.at(0).transfers == 1);
  CHECK(nlohmann::json::parse(inspection_json(found)).at("estimated_cycles").is_null());
  CHECK_FALSE(contains(inspection_text(found), "break none"));
}

TEST_CASE("a missing plan, and a memory mode that the file cannot have had, get a note") {
  CompiledWriter writer{chips::ethos_u55_128, 128};
  writer.planned = false;
  const auto unplanned = inspected(relay(std::move(writer)));
  CHECK(contains(unplanned.notes.at(0), "no memory plan"));
  CHECK(contains(inspected(relay({chips::ethos_u65_256, 128})).notes.at(0), "uses no dedicated SRAM"));
  CHECK(inspected(relay({chips::ethos_u65_256, 128}), {.memory_mode = "Shared_Sram"}).notes.empty());
}

TEST_CASE("names stay text in an inspection") {
  const Inspection found = inspected(relay({chips::ethos_u55_128, 128}, 96, "\x1b[2J\"\xff"), {"\x1b", "", "", true});
  CHECK_FALSE(contains(inspection_text(found), "\x1b"));
  CHECK(nlohmann::json::parse(inspection_json(found))["inputs"][0]["name"] == "\x1b[2J\"\xef\xbf\xbd");
}

TEST_CASE("a compiled file with any bytes changed is inspected or refused") {
  const Bytes sound = write_tflite(load_model(OPGATE_SOURCE_DIR "/examples/" + example));
  std::mt19937 random{14};
  int refused = 0;
  constexpr int rounds = 200;
  for (int round = 0; round < rounds; ++round) {
    Bytes file = sound;
    for (int i = 0; i < 4; ++i) file[random() % file.size()] = static_cast<std::byte>(random());
    refused +=
        error_of([&] { inspection_text(inspect(load_compiled_model(file), {.commands = true})); }).empty() ? 0 : 1;
  }
  CHECK(refused > 0);
  CHECK(refused < rounds);
}

TEST_CASE("the command inspects what Vela wrote", "[posix]") {
  const Sandbox box;
  const Outcome json = box.run("opgate inspect - --format json < " + example);
  REQUIRE(json.status == 0);
  const auto found = nlohmann::json::parse(json.out);
  CHECK(found["format"] == 1);
  CHECK(found["target"] == "ethos-u55-128");
  CHECK(found["compiler"] == "Vela");
  CHECK(found["violations"].empty());
  // Vela's own summary of this file.
  CHECK(found["arena_bytes"] == 10080);
  CHECK(found["constant_bytes"] == 7456);
  CHECK(std::abs(found["estimated_cycles"].get<double>() / 30401 - 1) < 0.1);

  CHECK(contains(box.run("opgate inspect --commands " + example).out, "depthwise"));
  CHECK(contains(box.run("opgate inspect --system-config Ethos_U55_Deep_Embedded " + example).out, "at 200 MHz"));
  for (const auto& [arguments, cause] :
       {std::pair<std::string, std::string>{"models/segmenter.tflite", "not been compiled"},
        {"--memory-mode Fast " + example, "Sram_Only"}}) {
    const Outcome refused = box.run("opgate inspect " + arguments);
    CHECK(refused.status == 2);
    CHECK(contains(refused.err, cause));
  }
}

}  // namespace opgate::test::inspection_test
