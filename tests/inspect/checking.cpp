#include <nlohmann/json.hpp>

#include <opgate/prebuilt_docs.hpp>
#include <opgate/report/survey.hpp>

#include "steps.hpp"
#include "support/checks.hpp"
#include "support/compiled_writer.hpp"

namespace opgate::test::checking_test {

Graph compiled(const Hardware& chip, const std::string& description = "Vela Optimised",
               const std::string& payload_name = "ethos_u_command_stream") {
  CompiledWriter writer{chip, 4096};
  writer.description = description;
  writer.payload_name = payload_name;
  const Tensor row{DataType::int8, {1, 32}};
  const TensorId x = writer.place(row, "x", 0), y = writer.place(row, "y", 32);
  writer.segment(Words{}.copy(0, 32, 32).stop().bytes(), {x}, {y});
  return std::move(writer).finish({x}, {y});
}

Survey surveyed(const Graph& graph, SurveyRequest request = {}) {
  request.fail_on = {"cpu", "hazard"};
  return survey(std::array{NamedModel{"net", graph}}, request);
}

TEST_CASE("with no target, a compiled model is checked for its own NPU, and its arena is given") {
  for (const Hardware* chip : chips::all) {
    const Graph graph = compiled(*chip);
    const Survey result = surveyed(graph);
    CHECK(result.passed());
    CHECK(result.reports.at(0).target().name == chip->name);
    CHECK(contains(render_text(result.reports), "an arena of 4.0 KiB"));
    CHECK(nlohmann::json::parse(render_json(result.reports))["reports"][0]["compiled"]["arena_bytes"] == 4096);
  }
}

TEST_CASE("a compiled model is checked for its own release of Vela, or the nearest") {
  const auto release = [](const std::string& description, const std::string& vela = "") {
    const Graph graph = compiled(chips::ethos_u55_64, description, "main_command_stream");
    const Survey result = surveyed(graph, {.vela = vela});
    CHECK(result.notes.empty());
    return std::string{result.reports.at(0).target().release};
  };
  CHECK(release("Vela 3.12.0 Optimised") == "Vela 3.12");
  CHECK(release("Vela 3.12.1.dev4+g1a2b Optimised") == "Vela 3.12");
  CHECK(release("Vela 3.12.0 Optimised", "5.1") == "Vela 5.1");
  CHECK(release("Vela Optimised").starts_with("Vela 3."));
}

TEST_CASE("a model that is compiled for another NPU or size is a hazard") {
  const Graph graph = compiled(chips::ethos_u55_256);
  for (const std::string target : {"ethos-u55-256", "ethos-u55"}) CHECK(surveyed(graph, {{target}}).passed());
  for (const std::string target : {"ethos-u55-128", "ethos-u65-256", "ethos-u65", "ethos-u85-256"}) {
    const Survey result = surveyed(graph, {{target}});
    CHECK(contains(result.failures.at(0), "driver.npu"));
    CHECK(result.reports[0].outlook == Outlook::aborts);
    CHECK(contains(render_text(result.reports), "compiled for ethos-u55-256, so the driver of an " + target));
    CHECK(surveyed(graph, {.targets = {target}, .allow = {"driver.npu"}}).passed());
  }
  CHECK(contains(explain_rule("driver.npu"), "--accelerator-config"));
}

}  // namespace opgate::test::checking_test
