#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/report.hpp>

#include "analysis/network.hpp"
#include "report/reports.hpp"
#include "support/checks.hpp"

namespace opgate::test::formats_test {

using enum OpType;
using nlohmann::json;

std::ptrdiff_t line_count(const std::string& text) { return std::ranges::count(text, '\n'); }

std::string first_lines(const std::string& text, int count) {
  std::size_t end = 0;
  for (int i = 0; i < count && end < text.size(); ++i) end = text.find('\n', end) + 1;
  return text.substr(0, end);
}

Graph segmenter() { return load_model(OPGATE_SOURCE_DIR "/examples/models/segmenter.tflite"); }

TEST_CASE("An operation that the NNAPI converter refuses is reported, though its rule has no test") {
  const std::string_view text = R"({"format": 1, "inputs": [0], "outputs": [1],
      "operands": [{"type": "TENSOR_FLOAT32", "dimensions": [4]}, {"type": "TENSOR_FLOAT32", "dimensions": [4]}],
      "operations": [{"type": "CONV_2D", "inputs": [0], "outputs": [1]}]})";
  const Graph graph = load_model(std::as_bytes(std::span{text}));
  CHECK(contains(render_text(on(graph)), "nnapi.operand-type"));
  CHECK_FALSE(on(graph)[0].verdict({0, 0}).violations.back().rule().holds(OpView{}));
}

TEST_CASE("The text leads with the share and the obstacle, and says each cause once") {
  CHECK(render_text(on(alternating(2, {zeros_like}))) == R"(net.tflite on ethos-u55 (Vela 5.1)
  on the NPU     3 of 5 operators (60.0%) and 100% of the 3.1 k multiply-accumulates, in at least 3 segments
  main obstacle  The NPU has no ZEROS_LIKE, and the model has 2. That cuts the network into at least 3 segments
                 where 1 could do.
  on the CPU     ZEROS_LIKE #1 and ZEROS_LIKE #3
  crossing       512 B passes between the CPU and the NPU
  memory         at least 128 B, for one int8[1,4,4,8] alone; the compiled model may need many times that

1. The NPU has no ZEROS_LIKE, and the model has 2
   ZEROS_LIKE  #1  int8[1,4,4,8] -> int8[1,4,4,8]  runs on the CPU
   op.unsupported  the target has no ZEROS_LIKE
   also            #3
   gain            2 operators off the CPU, as few as 1 segment in place of 3 or more, 512 B less crossing
   fix             Express it with operators that the target has, or run it elsewhere.
)");
}

TEST_CASE("Only --verbose lists every operator, and only a terminal gets colour") {
  const Graph graph = alternating(1);
  CHECK_FALSE(contains(render_text(on(graph)), "CONV_2D"));
  CHECK(contains(render_text(on(graph), {.verbose = true}),
                 "CONV_2D  #2  int8[1,4,4,8] -> int8[1,4,4,8]  runs on the NPU\n"));
  CHECK_FALSE(contains(render_text(on(graph)), "\x1b"));
  CHECK(contains(render_text(on(graph), {.colour = true}), "\x1b[32mfix\x1b[0m"));
}

TEST_CASE("A share reads 100% only if that is exact") {
  Network net;
  TensorId x = net.input(int8s({1, 1, 1, 1}));
  for (int i = 0; i < 3000; ++i) x = net.conv(x);
  const Graph graph = net.finish({net.map({sin}, {x})});
  CHECK(contains(render_text(on(graph)), "3000 of 3001 operators (>99.9%) and 100% of the 3.0 k"));
}

TEST_CASE("A model with many causes still fits in 60 lines") {
  Network net;
  TensorId x = net.conv(net.input(int8s({1, 4, 4, 8})));
  for (const OpType type : {sin, cos, floor, ceil, round, elu, sqrt, square, sign, zeros_like, log_softmax, gelu,
                            l2_normalization, local_response_normalization, fake_quant, cast, stablehlo_abs}) {
    x = net.conv(net.map({type}, {x}));
  }
  const Graph graph = net.finish({x});
  CHECK(line_count(render_text(on(graph))) <= 60);
  CHECK(contains(render_text(on(graph)), "--verbose explains these and"));
  CHECK(contains(render_text(on(graph), {.verbose = true}), "\n17. "));
}

TEST_CASE("Another chip is named only if it runs the operator") {
  const Graph graph = segmenter(), hopeless = alternating(1);
  CHECK(contains(render_text(on(graph)), "ethos-u85 runs it as it is."));
  CHECK(on(graph, "ethos-u85")[0].findings.empty());
  CHECK(on(hopeless)[0].findings[0].alternatives.empty());
}

TEST_CASE("A newer Vela is named if it takes the operator") {
  const Graph graph = graph_of({neg, {int8s({4})}, {int8s({4})}});
  CHECK(contains(render_text(on(graph, "ethos-u55-64", "3.12")), "Vela 5.2 takes it as it is."));
  CHECK(on(graph, "ethos-u55-64", "5.2")[0].findings.empty());
}

TEST_CASE("JSON has every operator, with the cost, causes and segments") {
  const Graph graph = alternating(1, {sin}, "wave");
  const json document = json::parse(render_json(on(graph)));
  const json& report = document["reports"][0];
  CHECK(document["format"] == 1);
  CHECK(report["model"] == "net.tflite");
  CHECK(report["target"] == "ethos-u55");
  CHECK(report["release"] == "Vela 5.1");
  CHECK(report["summary"] == R"({"operators": 3, "supported": 2, "segments": 2, "unused": 0, "undecided": 0,
    "malformed": 0, "aborts": 0, "miscompiles": 0})"_json);
  CHECK(report["cost"] == R"({"npu_operators": 2, "cpu_operators": 1, "npu_macs": 2048, "cpu_macs": 0,
    "crossing_bytes": 256, "at_least": {"segments": 2, "memory_bytes": 128},
    "largest_tensor": {"subgraph": 0, "index": 3, "name": "", "bytes": 128}})"_json);
  CHECK(report["segments"] == R"([{"subgraph": 0, "operators": [0], "inputs": [0], "outputs": [3]},
    {"subgraph": 0, "operators": [2], "inputs": [4], "outputs": [7]}])"_json);
  CHECK(report["causes"] == R"([{"kind": "missing-operator", "title": "The NPU has no SIN",
    "fix": "Express it with operators that the target has, or run it elsewhere.", "rules": ["op.unsupported"],
    "gain": {"operators": 1, "macs": 0, "crossing_bytes_saved": 256, "segments_after": 1}, "alternatives": [],
    "example": {"subgraph": 0, "index": 1}, "operators": [{"subgraph": 0, "index": 1}], "layers": []}])"_json);
  CHECK(report["operators"].size() == 3);
  CHECK(report["operators"][1] == R"({"subgraph": 0, "index": 1, "type": "SIN", "name": "wave", "supported": false,
    "placement": "cpu", "unused": false, "answer": "no", "needs": [], "merged_into": null, "macs": 0, "rewrite": null,
    "origin": null,
    "violations": [{"rule": "op.unsupported", "kind": "unsupported", "reason": "the target has no SIN",
      "constraint": "The operator must be one that the target implements.",
      "remedy": "Express it with operators that the target has, or run it elsewhere."}]})"_json);
}

TEST_CASE("An undecided operator is neither on the NPU nor on the CPU") {
  const Tensor vague = int8s({1, unknown_dim, 10});
  const Graph graph = graph_of({softmax, {vague}, {vague}});
  CHECK(contains(render_text(on(graph)), "is undecided\n   needs  the dimensions of input 0"));
  CHECK_FALSE(contains(render_text(on(graph)), "CPU"));
  const json op = json::parse(render_json(on(graph)))["reports"][0]["operators"][0];
  CHECK(op["answer"] == "undecided");
  CHECK(op["supported"] == false);
  CHECK(op["needs"][0] == R"({"operand": "input 0", "fact": "dimensions"})"_json);
}

TEST_CASE("With backends, each operator has its own and keeps the earlier ones' reasons") {
  Network net;
  const Graph graph =
      net.finish({net.map(custom_op("Mine"), {net.dequantize(net.conv(net.input(int8s({1, 4, 4, 8}))))})});
  const std::vector reports{
      make_report(graph, std::vector{require_target("ethos-u55"), require_target("armnn-cpuref")})};
  const json operators = json::parse(render_json(reports))["reports"][0]["operators"];
  CHECK(operators[0]["backend"] == "ethos-u55");
  CHECK(operators[1]["backend"] == "armnn-cpuref");
  CHECK(operators[1]["violations"][0]["target"] == "ethos-u55");
  CHECK(operators[2]["backend"].is_null());
  CHECK(operators[2]["violations"].back()["target"] == "armnn-cpuref");
  CHECK(contains(render_text(reports), "on armnn-cpuref  DEQUANTIZE #1\n  on no backend    Mine #2\n"));
  CHECK(error_of([&graph] { make_report(graph, std::span<const Target>{}); }) == "a report needs at least one backend");
}

TEST_CASE("A report tells an operator that is lacking from one that is not modelled") {
  const Tensor row{DataType::float32, {4}};
  const Graph lacked = graph_of({OpType::cos, {row}, {row}});
  CHECK(contains(render_text(on(lacked, "acl-neon")), "acl-neon has no COS"));

  const Graph unmodelled = graph_of({OpType::broadcast_to, {row, int32_list({2, 4})}, {row.with_shape({2, 4})}});
  const std::vector reports = on(unmodelled, "acl-neon");
  CHECK(reports[0].findings.at(0).cause.kind == CauseKind::not_modelled);
  CHECK(contains(render_text(reports), "BROADCAST_TO #0 is not modelled for acl-neon"));
  CHECK_FALSE(contains(render_text(reports), "has no"));

  const auto passes = [](const Graph& graph, const char* allowed) {
    return make_report(graph, require_target("acl-neon"), {.policy = {.fail_on_cpu = true, .allowed_names = {allowed}}})
        .breaches.empty();
  };
  CHECK(passes(unmodelled, "op.not-modelled"));
  CHECK(passes(unmodelled, "op.unsupported"));
  CHECK_FALSE(passes(unmodelled, "acl.rank"));
  CHECK_FALSE(passes(lacked, "op.not-modelled"));
}

TEST_CASE("A kernel library's report does not speak of an NPU") {
  const Graph graph = alternating(1, custom_op("Mine"));
  const std::string text = render_text(on(graph, "armnn-cpuref"), {.verbose = true});
  CHECK(contains(text, "is not supported"));
  CHECK_FALSE(contains(text, "PU"));

  const Tensor wide{DataType::int64, {2, 2}};
  const Graph permuted = graph_of({transpose, {wide, int32_list({1, 0})}, {wide}});
  CHECK(contains(render_text(on(permuted, "acl-neon")), "acl-neon will stop on TRANSPOSE #0."));
}

TEST_CASE("The resolver has exactly the kernels that the CPU needs") {
  const Graph graph = segmenter(), custom = alternating(2, custom_op("Mine")),
              compiled = alternating(1, custom_op("ethos-u"));
  CHECK(render_resolver(on(graph)) == R"(// For net.tflite on ethos-u55 (Vela 5.1).
static tflite::MicroMutableOpResolver<4> resolver;
resolver.AddEthosU();
resolver.AddArgMax();
resolver.AddConv2D();
resolver.AddResizeNearestNeighbor();
)");
  CHECK(render_resolver(on(graph, "ethos-u85")).ends_with("<1> resolver;\nresolver.AddEthosU();\n"));
  CHECK(contains(render_resolver(on(custom)), "AddEthosU();\n// TensorFlow Lite Micro has no kernel for Mine,"));
  CHECK(render_resolver(on(compiled)).ends_with("<2> resolver;\nresolver.AddEthosU();\nresolver.AddConv2D();\n"));
  CHECK(contains(render_resolver(std::vector{on(graph)[0], on(compiled)[0]}), "<4> resolver;"));
  CHECK(contains(error_of([&graph] { render_resolver(on(graph, "armnn-cpuref")); }), "an Ethos-U or tflite-micro"));
}

TEST_CASE("Only an NPU runs what Vela has compiled, and all the rest is on the CPU") {
  const Graph graph = alternating(1, custom_op("ethos-u"));
  const json report = json::parse(render_json(on(graph)))["reports"][0];
  CHECK(report["cost"]["npu_operators"] == 1);
  CHECK(report["cost"]["cpu_operators"] == 2);
  CHECK(report["cost"]["cpu_macs"] == 2048);
  CHECK(report["summary"]["supported"] == 2);
  CHECK(report["operators"][1]["supported"] == false);
  const std::string text = render_text(on(graph), {.verbose = true});
  CHECK(contains(text, "1 segment that Vela has compiled, with 2 operators left on the CPU"));
  CHECK(contains(text, "ethos-u  #1  int8[1,4,4,8] -> int8[1,4,4,8]  runs on the NPU"));

  const Graph whole = wholly_compiled();
  CHECK(contains(render_text(on(whole, "acl-neon")), "0 of 1 operator"));
  CHECK_FALSE(contains(render_text(on(whole, "acl-neon")), "CPU"));
}

TEST_CASE("A gain or an alternative for part of a cause says of how many") {
  Network net;
  const TensorId x = net.map({sin}, {net.conv(net.input(floats({1, 4, 4, 8})))});
  const Graph graph = net.finish({x});
  CHECK(contains(render_text(on(graph)), "1 of these 2 operators with"));
  CHECK(contains(render_text(on(graph)), "(the rest have another cause too)"));
  CHECK(contains(render_text(on(graph)), "none by itself, since another cause also keeps it on the CPU"));
}

TEST_CASE("Several reports make a table, in text and in Markdown") {
  const Graph graph = alternating(1, {relu}), other = alternating(2, {zeros_like});
  const std::vector reports{on(graph)[0], make_report(other, require_target("ethos-u55", "5.1"), {.model = "b"})};
  CHECK(render_text(reports) == R"(What runs on ethos-u55 (Vela 5.1)
  model       operators  MACs    segments  crossing  hazards  main obstacle
  net.tflite     3 of 3  100%           1       0 B        0  none known
  b              3 of 5  100%  at least 3     512 B        0  The NPU has no ZEROS_LIKE, and the model has 2
)");
  CHECK(contains(render_markdown(reports),
                 "|---|--:|--:|--:|--:|--:|---|\n| net.tflite | 3 of 3 | 100% | 1 | 0 B | 0 | none known |\n"));
}

TEST_CASE("A model with no operators gets a report in every format") {
  const Graph graph = GraphBuilder{}.finish();
  CHECK(contains(render_text(on(graph)), "0 of 0 operators"));
  CHECK(contains(render_markdown(on(graph)), "0 of 0 operators"));
  CHECK(contains(render_html(on(graph)), "0 of 0 operators"));
  CHECK(json::parse(render_json(on(graph)))["reports"][0]["cost"]["largest_tensor"].is_null());
}

TEST_CASE("Every real model's report is short, and leads with its hazard or else the share", "[.corpus]") {
  for (const auto& file : std::filesystem::directory_iterator{corpus() + "/real"}) {
    if (file.path().extension() != ".tflite") continue;
    const Graph graph = load_model(file.path().string());
    for (const Prebuilt& entry : prebuilt_targets()) {
      if (entry.target.graph.all_or_nothing) continue;  // Those are for TOSA.
      const std::string text = render_text(std::vector{make_report(graph, entry.target)});
      INFO(file.path() << "\n" << text);
      CHECK(line_count(text) <= 60);
      const char* usual = contains(text, "\n  compiled ") ? "\n  compiled " : "\n  on ";
      const std::string heading = first_lines(text, 1);
      const char* fault = contains(heading, "under TFLite Micro") ? "\n  firmware " : "\n  hazard ";
      CHECK(contains(first_lines(text, 2), contains(heading, " will ") ? fault : usual));
    }
  }
}

}  // namespace opgate::test::formats_test
