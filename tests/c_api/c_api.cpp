#include <array>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>

#include <opgate.h>

#include "support/checks.hpp"

namespace opgate::test::c_api_test {

using Report = std::unique_ptr<opgate_report, decltype(&opgate_report_free)>;

auto open_u55() {
  opgate_target* target = nullptr;
  REQUIRE(opgate_target_open("ethos-u55-128", "5.1", &target, nullptr) == OPGATE_OK);
  return std::unique_ptr<opgate_target, decltype(&opgate_target_free)>{target, opgate_target_free};
}

/// A depthwise convolution, which a test may spoil.
struct Depthwise {
  std::array<std::int32_t, 4> image{1, 1, 1, 4};
  std::array<std::int8_t, 4> weights{1, 2, 3, 4};
  float scale = 0.5F;
  std::int64_t zero_point = 0;
  std::int64_t stride = 1;
  opgate_tensor output{sizeof(opgate_tensor), "int8", image.data(), 4, 1, &scale, &zero_point, 0, 0, 0, nullptr, 0};
  std::array<opgate_tensor, 2> inputs{output, output};
  opgate_attribute attribute{sizeof(opgate_attribute), "stride", nullptr, &stride, 1, 0};
  opgate_op op{sizeof(opgate_op), "DEPTHWISE_CONV_2D", inputs.data(), 2, &output, 1, &attribute, 1, nullptr, 0};

  Depthwise() {
    inputs[1].data = weights.data();
    inputs[1].data_size = weights.size();
  }

  /// The answer, which must be the same with and without a report.
  std::pair<opgate_answer, Report> check() const {
    opgate_answer quick{};
    opgate_answer full{};
    opgate_report* report = nullptr;
    REQUIRE(opgate_check_op(open_u55().get(), &op, &quick, nullptr, nullptr) == OPGATE_OK);
    REQUIRE(opgate_check_op(open_u55().get(), &op, &full, &report, nullptr) == OPGATE_OK);
    CHECK(quick == full);
    return {full, Report{report, opgate_report_free}};
  }

  std::string error() const {
    opgate_error error{};
    opgate_answer answer{};
    CHECK(opgate_check_op(open_u55().get(), &op, &answer, nullptr, &error) == OPGATE_BAD_INPUT);
    return error.message;
  }
};

TEST_CASE("an error has a code, which the longest message leaves whole") {
  opgate_error error{};
  opgate_report* report = nullptr;
  const auto code_for = [&](const std::string& model) {
    CHECK(opgate_check_model(open_u55().get(), model.data(), model.size(), &report, &error) == OPGATE_BAD_INPUT);
    return std::string{opgate_error_code(&error)};
  };
  CHECK(code_for("plain words") == "unknown_format");
  CHECK(code_for(R"({"format": 2, "operator": "ADD"})") == "unknown_format");
  CHECK(code_for("{") == "damaged");
  CHECK(code_for("....TFL3") == "damaged");
  CHECK(code_for(std::string(100, '[')) == "over_limit");

  const std::string relu = R"({"format": 1, "operator": "RELU", "inputs": [], "outputs": []})";
  CHECK(code_for(relu + "\n" + '\0' + "more") == "damaged");
  CHECK(error.message == std::string{"this is not valid JSON: line 2 has a null character"});

  opgate_rules* rules = nullptr;
  const Depthwise layer{};
  opgate_op op = layer.op;
  const std::string name(1000, 'x');
  const opgate_attribute attribute{sizeof(opgate_attribute), name.c_str(), "", nullptr, 0, 0};
  op.attributes = &attribute;
  opgate_answer answer{};
  CHECK(opgate_check_op(open_u55().get(), &op, &answer, nullptr, &error) == OPGATE_BAD_INPUT);
  CHECK(opgate_error_code(&error) == std::string{"unknown_name"});
  CHECK(std::string{error.message}.size() == sizeof error.message - 2);
  CHECK(opgate_list_rules(nullptr, nullptr, &rules, &error) == OPGATE_BAD_INPUT);
  CHECK(opgate_error_code(&error) == std::string{"invalid"});
}

TEST_CASE("a survey compares targets and applies gates, as the command does") {
  const std::string sine = R"({"format": 1, "operator": "SIN", "inputs": [{"type": "int8", "shape": [4], "scale": 1}],
      "outputs": [{"type": "int8", "shape": [4], "scale": 1}]})";
  opgate_request request{};
  request.struct_size = sizeof request;
  opgate_error error{};
  const auto ask = [&] {
    opgate_survey* made = nullptr;
    opgate_survey_model(&request, sine.data(), sine.size(), &made, &error);
    return std::unique_ptr<opgate_survey, decltype(&opgate_survey_free)>{made, opgate_survey_free};
  };
  CHECK(contains(ask()->report, "model on ethos-u55-128"));
  CHECK(ask()->failure_count == 0);

  request.fail_on = "cpu";
  request.model_name = "sine";
  CHECK(ask()->failures[0] == std::string{"sine on ethos-u55-128: --fail-on cpu: SIN #0"});
  request.allow = "MyOp, SIN";
  CHECK(ask()->failure_count == 0);
  CHECK(contains(ask()->notes[0], "MyOp has no effect"));

  request.targets = "all";
  request.format = "markdown";
  CHECK(contains(ask()->report, "\n| acl-neon |"));
  request.format = "pdf";
  CHECK(ask() == nullptr);
  CHECK(opgate_error_code(&error) == std::string{"unknown_name"});
}

TEST_CASE("an operator is accepted at the limit and refused past it, in a report that outlives the target") {
  Depthwise layer;
  layer.stride = 3;
  CHECK(layer.check().first == OPGATE_YES);
  layer.stride = 4;
  const auto [answer, report] = layer.check();
  CHECK(answer == OPGATE_NO);
  const opgate_verdict* verdict = opgate_report_verdict(report.get(), 0);
  REQUIRE(opgate_verdict_violation(verdict, 0) != nullptr);
  CHECK(opgate_verdict_violation(verdict, 0)->rule == std::string{"window.stride"});
  CHECK(contains(opgate_verdict_violation(verdict, 0)->reason, "4x4"));
  CHECK(opgate_verdict_violation(verdict, 1) == nullptr);
  CHECK(opgate_report_verdict(report.get(), 1) == nullptr);
}

TEST_CASE("unknown scales leave the answer undecided, and are named") {
  Depthwise layer;
  layer.inputs[1].scales = nullptr;
  const auto [answer, report] = layer.check();
  CHECK(answer == OPGATE_UNDECIDED);
  const opgate_need* need = opgate_verdict_need(opgate_report_verdict(report.get(), 0), 0);
  REQUIRE(need != nullptr);
  CHECK(need->operand == std::string{"input 1"});
  CHECK(need->fact == std::string{"quantization"});
}

TEST_CASE("zero points default to 0, and an axis can be dynamic") {
  Depthwise layer;
  layer.inputs[0].zero_points = nullptr;
  CHECK(layer.check().first == OPGATE_YES);
  layer.inputs[0].dynamic_axes = 2;
  CHECK(layer.check().first == OPGATE_NO);
}

TEST_CASE("a caller built against a shorter or a longer struct is understood") {
  Depthwise layer;
  layer.op.struct_size = offsetof(opgate_op, attributes);
  layer.stride = 4;
  CHECK(layer.check().first == OPGATE_YES);

  struct Longer {
    opgate_tensor tensor;
    std::int64_t later_field;
  };
  std::array<Longer, 2> inputs{{{layer.inputs[0], 0}, {layer.inputs[1], 0}}};
  for (Longer& input : inputs) input.tensor.struct_size = sizeof input;
  layer.op.inputs = &inputs[0].tensor;
  CHECK(layer.check().first == OPGATE_YES);
  inputs[1].later_field = 1;
  CHECK(contains(layer.error(), "does not have"));
}

TEST_CASE("a wrong description is an error that names the cause") {
  const auto error_after = [](auto spoil) {
    Depthwise layer;
    spoil(layer);
    return layer.error();
  };
  CHECK(contains(error_after([](Depthwise& layer) { layer.op.struct_size = 0; }), "struct_size"));
  CHECK(contains(error_after([](Depthwise& layer) { layer.op.type = "CONV2D"; }), "did you mean CONV_2D"));
  CHECK(contains(error_after([](Depthwise& layer) { layer.op.inputs = nullptr; }), "op.inputs is null"));
  CHECK(contains(error_after([](Depthwise& layer) { layer.output.type = "i8"; }), "'i8'"));
  CHECK(contains(error_after([](Depthwise& layer) { layer.output.flags = 8; }), "a flag"));
  CHECK(contains(error_after([](Depthwise& layer) { layer.output.shape = nullptr; }), "shape is null"));
  CHECK(contains(error_after([](Depthwise& layer) { layer.attribute.name = "strid"; }), "strid"));

  opgate_error error{};
  opgate_target* target = nullptr;
  CHECK(opgate_target_open("ethos-u99", nullptr, &target, &error) == OPGATE_BAD_INPUT);
  CHECK(contains(error.message, "ethos-u85"));
  CHECK(opgate_target_open(nullptr, nullptr, &target, nullptr) == OPGATE_BAD_INPUT);
}

TEST_CASE("a model in memory gets a verdict for each operator, and a cut one an error") {
  std::ifstream file{OPGATE_SOURCE_DIR "/examples/models/segmenter.tflite", std::ios::binary};
  const std::string bytes{std::istreambuf_iterator<char>{file}, {}};
  opgate_report* made = nullptr;
  REQUIRE(opgate_check_model(open_u55().get(), bytes.data(), bytes.size(), &made, nullptr) == OPGATE_OK);
  const Report report{made, opgate_report_free};
  std::string placements;
  while (const opgate_verdict* verdict = opgate_report_verdict(report.get(), placements.size())) {
    placements += verdict->answer == OPGATE_YES ? 'N' : 'C';
  }
  CHECK(placements == "NNNCNNNNNNCC");

  CHECK(opgate_check_model(open_u55().get(), bytes.data(), bytes.size() / 2, &made, nullptr) == OPGATE_BAD_INPUT);
  CHECK(made == nullptr);
}

TEST_CASE("rules are listed for one operator type") {
  opgate_rules* rules = nullptr;
  REQUIRE(opgate_list_rules(open_u55().get(), "ARG_MAX", &rules, nullptr) == OPGATE_OK);
  std::string constraints;
  for (std::size_t i = 0; opgate_rules_at(rules, i) != nullptr; ++i)
    constraints += opgate_rules_at(rules, i)->constraint;
  opgate_rules_free(rules);
  CHECK(contains(constraints, "at most 127"));
  CHECK_FALSE(contains(constraints, "Strides"));
}

TEST_CASE("a graph is checked from the caller's own arrays") {
  Depthwise layer;
  layer.stride = 4;
  const std::array tensors{layer.inputs[0], layer.inputs[1], layer.output, layer.output, layer.output};
  const std::array<const char*, 5> names{"image", nullptr, "filtered", "result", "spare"};
  std::array<std::int32_t, 5> ids{0, 1, 2, 3, 4};
  std::array nodes{opgate_node{sizeof(opgate_node), "DEPTHWISE_CONV_2D", ids.data(), 2, &ids[2], 1, &layer.attribute, 1,
                               nullptr, 0, nullptr},
                   opgate_node{sizeof(opgate_node), "ABS", &ids[2], 1, &ids[3], 1, nullptr, 0, nullptr, 0, nullptr},
                   opgate_node{sizeof(opgate_node), "ABS", &ids[2], 1, &ids[4], 1, nullptr, 0, nullptr, 0, nullptr}};
  const opgate_graph graph{sizeof(opgate_graph), tensors.data(), 5, nodes.data(), 3, ids.data(), 1, &ids[3], 1,
                           names.data()};

  opgate_report* made = nullptr;
  REQUIRE(opgate_check_graph(open_u55().get(), &graph, &made, nullptr) == OPGATE_OK);
  const Report report{made, opgate_report_free};
  CHECK(opgate_report_verdict(made, 0)->answer == OPGATE_NO);
  CHECK(std::string{opgate_report_verdict(made, 0)->name} == "filtered");
  CHECK(opgate_report_verdict(made, 1)->answer == OPGATE_YES);
  CHECK(opgate_report_verdict(made, 1)->unused == 0);
  CHECK(opgate_report_verdict(made, 2)->unused == 1);

  ids[4] = 5;
  opgate_error error{};
  CHECK(opgate_check_graph(open_u55().get(), &graph, &made, &error) == OPGATE_BAD_INPUT);
  CHECK(std::string{error.message} == "node 2: the model refers to tensor 5 but has only 5");
  CHECK(made == nullptr);
}

}  // namespace opgate::test::c_api_test
