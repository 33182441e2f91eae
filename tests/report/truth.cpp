#include <array>
#include <limits>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <opgate/prebuilt.hpp>
#include <opgate/report/survey.hpp>

#include "analysis/network.hpp"
#include "report/reports.hpp"
#include "support/checks.hpp"

/// A report leads with what is gravest, and no figure in it reads as more than it is.
namespace opgate::test::truth_test {

using enum OpType;
using nlohmann::json;

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }
json json_of(const std::vector<Report>& reports) { return json::parse(render_json(reports))["reports"][0]; }

/// Whether each format for people has the words. They must have nothing that a format escapes.
bool all_say(const std::vector<Report>& reports, const std::string& words) {
  std::string text = render_text(reports);
  for (std::size_t at = text.find("\n  "); at != std::string::npos; at = text.find("\n  ", at)) {
    text.replace(at, text.find_first_not_of(' ', at + 1) - at, " ");
  }
  return contains(text, words) && contains(render_markdown(reports), words) && contains(render_html(reports), words);
}

Graph aborting() {
  return graph_of({resize_bilinear, {int8s({2, 4, 4, 2}), int32_list({8, 8})}, {int8s({2, 8, 8, 2})}});
}
Graph miscompiled() { return graph_of({sum, {int8s({1, 4, 4, 8}), int32_list({1, 2})}, {int8s({1, 8})}}); }
Graph malformed() { return graph_of({add, {int8s({4}), int8s({3})}, {int8s({4})}}); }

TEST_CASE("The first line of every format says that a model will fail") {
  const auto [make, outlook, words] =
      GENERATE(table<Graph (*)(), std::string, std::string>({{aborting, "aborts", "will not compile"},
                                                             {miscompiled, "miscompiles", "will compute wrongly"},
                                                             {malformed, "malformed", "is malformed"}}));
  const Graph graph = make(), sound = alternating(1, {zeros_like});
  const std::vector<Report> reports = on(graph);
  const std::string heading = "net.tflite on ethos-u55 (Vela 5.1) " + words;
  CHECK(first_line(render_text(reports)) == heading);
  CHECK(first_line(render_markdown(reports)) == "### " + heading);
  CHECK(contains(render_html(reports), "<title>opgate: " + heading + "</title>"));
  CHECK(contains(render_html(reports), "<h1 class=bad>" + heading + "</h1>"));
  CHECK(contains(render_resolver(reports), "// It " + words));
  CHECK(json_of(reports)["outlook"] == outlook);
  CHECK_FALSE(contains(render_text(reports, {.verbose = true}), "runs on the NPU"));

  const std::string table = render_text(std::vector{on(sound)[0], reports[0]});
  CHECK(first_line(table).ends_with(": 1 of 2 will fail"));
  CHECK(contains(table, "net.tflite  " + words + "  "));
  CHECK(json_of(on(sound))["outlook"] == "no-known-fault");
}

TEST_CASE("A share of a model that does not compile is said to wait on that") {
  const Graph graph = aborting();
  CHECK(all_say(on(graph), "once it compiles, 1 of 1 operator"));
}

TEST_CASE("Memory and segments are given as floors") {
  const Graph graph = alternating(2), whole = alternating(2, {relu});
  CHECK(all_say(on(graph), "at least 128 B"));
  CHECK(all_say(on(graph), "in at least 3 segments"));
  CHECK(all_say(on(whole), "in 1 segment"));
}

TEST_CASE("A float island names its layers") {
  Network net;
  const TensorId x = net.dequantize(net.conv(net.input(int8s({1, 4, 4, 8}))));
  const std::string layer = "functional/layer_normalization_12/moments/Square_1";
  const Graph graph = net.finish({net.conv(net.quantize(net.map({square}, {x}, layer + ";functional/other")))});
  CHECK(all_say(on(graph), layer + " (SQUARE "));
  CHECK(all_say(on(graph), "(square)"));
  CHECK(json_of(on(graph))["causes"][0]["layers"] ==
        json{{{"subgraph", 0}, {"index", 2}, {"name", layer + ";functional/other"}}});
}

TEST_CASE("Unused operators are counted apart, in the summary and in the page's graph") {
  Network net;
  const TensorId x = net.input(int8s({1, 4, 4, 8}));
  net.map({relu}, {x});
  const Graph graph = net.finish({net.conv(x)});
  CHECK(all_say(on(graph), "1 of 1 operator"));
  CHECK(all_say(on(graph), "dropped by the compiler, and not counted above"));
  CHECK(contains(render_html(on(graph)), R"("unused":true,"band":"Unused")"));
}

Graph convolution(std::int32_t side, std::int32_t taps, const Kernel& kernel) {
  const std::int32_t out = kernel.padding == Padding::same ? side : (side - taps) / kernel.stride.h + 1;
  return graph_of(
      {conv_2d, {int8s({1, side, side, 4}), int8s({4, taps, taps, 4}).filled(1)}, {int8s({1, out, out, 4})}, kernel});
}

Graph dilated_by(std::int32_t gap, std::int32_t taps = 3) {
  return convolution(80, taps, {.dilation = {gap, gap}, .padding = Padding::same});
}

TEST_CASE("What is accepted but costly gets a warning, which changes no verdict and no gate") {
  const Graph graph = dilated_by(36);
  const NamedModel model{"net", graph};
  const Survey result = survey({&model, 1}, {.fail_on = {"cpu,hazard"}});
  CHECK(result.passed());
  CHECK(all_say(result.reports, "fills the 3x3 kernel out to 37x37 with zeros, which makes 152 times the multiply"));
  CHECK_FALSE(contains(render_text(result.reports), "None"));
  const json report = json_of(result.reports);
  CHECK(report["warnings"][0]["kind"] == "wide-dilation");
  CHECK(report["outlook"] == "no-known-fault");
  CHECK(report["causes"].empty());
  CHECK(report["operators"][0]["violations"].empty());
}

TEST_CASE("A dilation is warned of only where Vela must fill the kernel out") {
  const auto warned = [](const Graph& graph, const char* target = "ethos-u55") {
    return !on(graph, target)[0].warnings.empty();
  };
  CHECK_FALSE(warned(dilated_by(2)));
  CHECK(warned(dilated_by(3)));        // 49 taps for 9
  CHECK_FALSE(warned(dilated_by(4)));  // 25 taps for 9
  CHECK_FALSE(warned(dilated_by(36, 1)));
  CHECK(warned(dilated_by(36), "ethos-u85"));
  CHECK_FALSE(warned(dilated_by(36), "armnn-cpuref"));

  Network net;
  const TensorId block = net.tensor(int32_list({6, 6}));
  const auto margins = [&net](std::int64_t each) {
    return net.tensor(int32_list({each, each, each, each}).with_shape({2, 2}));
  };
  const TensorId parts =
      net.add({space_to_batch_nd}, {net.input(int8s({1, 24, 24, 4})), block, margins(6)}, int8s({36, 6, 6, 4}));
  const TensorId inner = net.add({conv_2d}, {parts, net.tensor(int8s({4, 3, 3, 4}).filled(1))}, int8s({36, 4, 4, 4}));
  CHECK(warned(net.finish({net.add({batch_to_space_nd}, {inner, block, margins(0)}, int8s({1, 24, 24, 4}))})));
}

TEST_CASE("A large stride is warned of where Vela makes an operation for each pixel") {
  const Graph patches = convolution(64, 4, {.stride = {4, 4}}), few = convolution(8, 4, {.stride = {4, 4}}),
              small = convolution(63, 3, {.stride = {3, 3}});
  CHECK(all_say(on(patches), "an operation for each of the 256 output pixels"));
  CHECK(json_of(on(patches, "ethos-u85"))["warnings"][0]["kind"] == "large-stride");
  CHECK(on(few)[0].warnings.empty());
  CHECK(on(small)[0].warnings.empty());
}

TEST_CASE("A hazard that belongs to no operator heads every format, and trips the gate") {
  Network net;
  net.tensor(int8s({4}).quantized(std::numeric_limits<float>::infinity()), "stray");
  const Graph graph = net.finish({net.conv(net.input(int8s({1, 4, 4, 8})))});
  const std::array models{NamedModel{"net", graph}};
  const Survey result = survey(models, {.fail_on = {"hazard"}});
  CHECK(first_line(render_text(result.reports)).ends_with("will not compile"));
  CHECK(all_say(result.reports, "aborts on a tensor that no operator uses"));
  CHECK(all_say(result.reports, "tensor 0 (stray)"));
  const json report = json_of(result.reports);
  CHECK(report["violations"][0]["rule"] == "vela.finite-scales");
  CHECK(report["violations"][0]["tensor"] == 0);
  CHECK(report["failures"][0]["gate"] == "hazard");
  CHECK(result.failures ==
        std::vector<std::string>{
            "net on ethos-u55-128: --fail-on hazard: a tensor that no operator uses (vela.finite-scales)"});
  CHECK(survey(models, {}).passed());
  CHECK(survey(models, {.fail_on = {"hazard"}, .allow = {"vela.finite-scales"}}).passed());
}

}  // namespace opgate::test::truth_test
