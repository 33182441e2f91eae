#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <opgate/report/survey.hpp>

#include "analysis/network.hpp"
#include "report/reports.hpp"
#include "support/checks.hpp"

namespace opgate::test::firmware_test {

Graph arg_max_along_rows(DataType result) {
  return graph_of({OpType::arg_max, {int8s({1, 4, 8}), int32_scalar(1)}, {Tensor{result, {1, 8}}}});
}

Report gated(const Graph& graph, const char* target, std::vector<std::string> allowed = {}) {
  return make_report(graph, require_target(target),
                     {.policy = {.allowed_names = std::move(allowed), .fail_on_firmware = true}});
}

TEST_CASE("An operator that is left to the CPU is judged by Micro's rules") {
  const Graph narrow = arg_max_along_rows(DataType::int32), wide = arg_max_along_rows(DataType::int64);
  CHECK(gated(narrow, "ethos-u55").breaches.empty());
  CHECK(gated(wide, "ethos-u85").firmware.empty());
  CHECK(gated(wide, "ethos-u55", {"micro.output-type"}).breaches.empty());
  CHECK(gated(wide, "ethos-u55", {"ARG_MAX"}).breaches.empty());
  CHECK(make_report(wide, require_target("ethos-u55")).breaches.empty());

  const std::vector reports{gated(wide, "ethos-u55")};
  CHECK(reports[0].breaches.firmware == std::vector<NodeRef>{{0, 0}});
  CHECK(reports[0].outlook == Outlook::no_known_fault);
  const std::string text = render_text(reports);
  CHECK(text.substr(0, text.find('\n')).ends_with("will not run under TFLite Micro"));
  CHECK(contains(text, "TensorFlow Lite Micro refuses ARG_MAX #0"));
  CHECK(contains(render_resolver(reports), "will refuse ARG_MAX, since the output must be int32"));
  const auto json = nlohmann::json::parse(render_json(reports))["reports"][0];
  CHECK(json["firmware"][0]["rule"] == "micro.output-type");
  CHECK(json["failures"][0]["gate"] == "firmware");
}

TEST_CASE("What Micro runs and gets wrong is told from what it refuses") {
  const Graph graph = graph_of({OpType::space_to_batch_nd,
                                {int8s({1, 3, 4, 8}), int32_list({2, 2}), int32_list({1, 0, 0, 0}).with_shape({2, 2})},
                                {int8s({4, 2, 2, 8})}});
  const std::vector reports{gated(graph, "ethos-u55")};
  CHECK(contains(render_text(reports), "will compute wrongly under TFLite Micro"));
  CHECK_FALSE(reports[0].breaches.empty());
}

TEST_CASE("Micro alone gets a resolver with every operator") {
  const Graph graph = arg_max_along_rows(DataType::int32);
  const std::string code = render_resolver(std::vector{gated(graph, "tflite-micro")});
  CHECK(code.ends_with("<1> resolver;\nresolver.AddArgMax();\n"));
}

}  // namespace opgate::test::firmware_test
