#include <cmath>
#include <cstdint>
#include <string>

#include <fmt/ranges.h>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/frontend/nnapi/json.hpp>

#include "nnapi/calls.hpp"

namespace opgate::test::json_test {

using namespace calls;

std::string with_operand(const std::string& operand) {
  return R"({"format": 1, "operations": [], "inputs": [], "outputs": [], "operands": [)" + operand + "]}";
}

nnapi::Operand operand(const std::string& json) { return nnapi::parse_model(with_operand(json)).operands.at(0); }
std::string refusal(const std::string& json) {
  return error_of([&json] { operand(json); });
}

TEST_CASE("the example file gets one verdict for each operation") {
  const Graph graph = load_model(std::string{OPGATE_SOURCE_DIR} + "/examples/models/mixed.nnapi.json");
  const ModelVerdicts model = check_model(graph, require_target("armnn-cpuref"));
  std::string said;
  for (std::size_t i = 0; i < model.subgraphs[0].size(); ++i) {
    const OpView& op = graph.subgraphs()[0].nodes[i].op;
    said += fmt::format("{}{} {}; ", display_type(op), to_string(op.output().shape), model.subgraphs[0][i].supported());
  }
  CHECK(said == "CONV_2D[1,8,8,4] true; POW[1,8,8,4] true; REDUCE_PROD[1,4] true; ADD[4] false; ");
  CHECK(to_string(model.subgraphs[0][3].violations.at(0).reason) == "fused activation: input 0 is int32");
}

TEST_CASE("a code is a number or a name") {
  for (const char* type :
       {"14", R"("TENSOR_QUANT8_ASYMM_SIGNED")", R"("ANEURALNETWORKS_TENSOR_QUANT8_ASYMM_SIGNED")"}) {
    CHECK(operand(fmt::format(R"({{"type": {}}})", type)).type == Type::tensor_quant8_asymm_signed);
  }
  CHECK(operand(R"({"type": 1, "lifetime": 5})").lifetime == Lifetime::no_value);
  CHECK(static_cast<int>(Op::resize_nearest_neighbor) == 94);
  CHECK(std::string{name(static_cast<Op>(70))} == "POW");
}

TEST_CASE("an optional key that is null is as good as left out") {
  const nnapi::Operand read = operand(R"({"type": "INT32", "name": null, "scale": null, "value": null})");
  CHECK(read.name.empty());
  CHECK(read.scale == 0);
  CHECK_FALSE(read.constant());
}

TEST_CASE("a value makes a constant, stored as its type") {
  CHECK(operand(R"({"type": "INT32", "value": -2})").value == nnapi::scalar(-2).value);
  CHECK(operand(R"({"type": "FLOAT32", "value": [0.1]})").value == nnapi::scalar(0.1F).value);
  CHECK(operand(R"({"type": "BOOL", "value": 1})").value == nnapi::scalar(true).value);
  CHECK(operand(R"({"type": "TENSOR_FLOAT16", "value": [1, -0.1, 65504]})").value ==
        nnapi::constant<std::uint16_t>(Type::tensor_float16, {}, {0x3C00, 0xAE66, 0x7BFF}).value);
  CHECK(operand(R"({"type": "BOOL", "value": true})").constant());
}

TEST_CASE("every finite float16 survives a round trip") {
  namespace half = nnapi::detail::half;
  int finite = 0;
  int survivors = 0;
  for (int bits = 0; bits <= 0xFFFF; ++bits) {
    const float value = half::to_float(static_cast<std::uint16_t>(bits));
    if (!std::isfinite(value)) continue;
    ++finite;
    survivors += half::from_double(value) == bits ? 1 : 0;
  }
  CHECK(finite == 63488);
  CHECK(survivors == finite);
}

TEST_CASE("a fault in the file is named by its path") {
  CHECK(refusal(R"({"type": "TENSOR_FLOAT"})").starts_with("operands[0].type: expected one of NNAPI's codes"));
  CHECK(refusal(R"({"type": 3, "shape": [1]})").starts_with("operands[0]: unknown key"));
  CHECK(refusal(R"({"type": 3, "dimensions": [-1]})").starts_with("operands[0].dimensions[0]: expected a whole"));
  CHECK(
      refusal(R"({"type": 5, "value": [0, 256]})").starts_with("operands[0].value[1]: expected a whole number from 0"));
  CHECK(refusal(R"({"type": 10, "value": 1e5})").starts_with("operands[0].value: expected a number that fits"));
  CHECK(refusal(R"({"type": 1, "value": 1, "lifetime": 1})") == "operands[0].value: only a constant has a value");
  CHECK(refusal(R"({"type": 15, "value": 1})") == "operands[0].value: an operand of this type cannot have a value");
  CHECK(
      refusal(R"({"type": 1, "lifetime": 8})").starts_with("operands[0].lifetime: expected one of NNAPI's lifetimes"));
  CHECK(contains(error_of([] { nnapi::parse_model(R"({"format": 2})"); }), "reads format 1, not 2"));
}

TEST_CASE("a small file cannot ask for a great deal of work") {
  std::string scales = "1";
  std::string uses = "0";
  for (int i = 1; i < 2000; ++i) {
    scales += ",1";
    uses += ",0";
  }
  const std::string text = fmt::format(R"({{"format": 1, "inputs": [], "outputs": [],
      "operands": [{{"type": 11, "channel_scales": [{}]}}],
      "operations": [{{"type": 2, "inputs": [{}], "outputs": []}}]}})",
                                       scales, uses);
  CHECK(contains(error_of([&text] { nnapi::parse_model(text); }), "reuses the same data"));
}

TEST_CASE("a model's own inputs count like an operation's") {
  const auto with_inputs = [](std::size_t count) {
    const std::string text = fmt::format(
        R"({{"format": 1, "operations": [], "outputs": [], "operands": [{{"type": 3, "name": "{}"}}], "inputs": [{}]}})",
        std::string(10'000, 'x'), fmt::join(std::vector<int>(count), ","));
    return error_of([&text] { nnapi::parse_model(text); });
  };
  CHECK(with_inputs(1).empty());
  CHECK(contains(with_inputs(1000), "reuses the same data"));
}

TEST_CASE("a rule that every group of a convolution breaks is reported once") {
  const auto violations_with = [](std::uint32_t groups) {
    const Call call{
        Op::grouped_conv_2d,
        {fed({1, 1, 1, groups}), fixed({groups, 1, 1, 1}), fixed({groups}), 1, 1, 1, std::int32_t(groups), 0, false}};
    return check_model(nnapi::to_graph(call.model()), require_target("ethos-u55")).subgraphs[0][0].violations.size();
  };
  CHECK(violations_with(2) > 0);
  CHECK(violations_with(50) == violations_with(2));
}

}  // namespace opgate::test::json_test
