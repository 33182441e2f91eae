#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <opgate/analysis/verdicts.hpp>

#include "nnapi/calls.hpp"

namespace opgate::test::faults_test {

using namespace calls;

/// Whether the one complaint is of this rule, and names the operation and its input.
bool blames(const nnapi::Model& model, std::string_view rule, std::size_t input) {
  const std::string said = complaints(model);
  UNSCOPED_INFO(said);
  return said.starts_with(fmt::format("nnapi.{}: {}: input {} (", rule, name(model.operations[0].type), input));
}

TEST_CASE("a missing, mistyped or non-constant operand is named") {
  for (const Call& sample : samples()) {
    for (std::size_t input = 0; input < sample.inputs.size(); ++input) {
      const nnapi::Operand& original = sample.inputs[input];
      // Before dilations, only the flag's type tells the two forms of padding apart.
      const bool tells_form = original.type == Type::boolean && input >= 7 && input + 1 < sample.inputs.size();
      if (original.lifetime == Lifetime::no_value || tells_form) continue;
      const auto with = [&](const nnapi::Operand& operand) {
        nnapi::Model model = sample.model();
        model.operands[input] = operand;
        return model;
      };
      CHECK(blames(with(nnapi::constant<std::uint32_t>(Type::uint32, {}, {1})), "operand-type", input));

      if (!original.value.empty() && !(sample.type == Op::fill && input == 0)) {
        CHECK(blames(with(fed(original.dimensions, original.type)), "constant-operand", input));
        nnapi::Operand overlong = original;
        overlong.value.emplace_back();
        CHECK(blames(with(overlong), "operand-data", input));
      }
      if (input == 0) CHECK(blames(with(omitted()), "operand-count", input));
    }
  }
}

TEST_CASE("an axis lies in [-rank, rank), as a signed number") {
  constexpr std::int32_t lowest = std::numeric_limits<std::int32_t>::min();
  const nnapi::Operand box = fed({2, 2, 2});
  for (const std::int32_t axis : {lowest, -4, -3, -1, 0, 2, 3, 5}) {
    const std::vector<Call> calls{
        {Op::reduce_prod, {box, list({0, axis}), true}},
        {Op::mean, {box, list({axis}), 0}},
        {Op::argmax, {box, axis}, {}, Type::tensor_int32},
        {Op::gather, {box, axis, fed({1}, Type::tensor_int32)}},
        {Op::concatenation, {box, box, axis}},
        {Op::split, {box, axis, 1}},
        {Op::channel_shuffle, {box, 2, axis}},
        {Op::softmax, {box, 1.0F, axis}},
        {Op::squeeze, {fed({1, 1, 1}), list({axis})}},
        {Op::expand_dims, {fed({2, 2}), axis}},
    };
    for (const Call& call : calls) {
      INFO(name(call.type) << " on axis " << axis << ": " << complaints(call));
      CHECK((axis >= -3 && axis < 3 ? complaints(call).empty() : complaints(call).starts_with("nnapi.axis-range")));
    }
  }
}

std::vector<std::pair<Call, std::string>> faulty_calls() {
  const nnapi::Operand row = fed({4});
  const nnapi::Operand image = fed({1, 4, 4, 4});
  const nnapi::Operand filter = fixed({2, 1, 1, 4});
  const nnapi::Operand bias = fixed({2});
  const Type bytes = Type::tensor_quant8_asymm;
  nnapi::Operand channels = fixed({2, 3}, Type::tensor_quant8_symm_per_channel);
  channels.channel_scales = {1, 1, 1};
  nnapi::Operand columns = channels;
  columns.channel_dimension = 1;
  nnapi::Operand planes = fed({1, 1, 1, 3}, Type::tensor_quant8_symm_per_channel);
  planes.channel_scales = {1, 1, 1};
  planes.channel_dimension = 3;
  // clang-format off
  return {
      {{Op::select, {row}}, "operation: SELECT: there are no layers for operation code 84"},
      {{static_cast<Op>(-7), {}}, "operation: UNKNOWN: there are no layers for operation code -7"},
      {{Op::add, {row}}, "operand-count: ADD: input 1 (second tensor) is missing"},
      {{Op::relu, {row, row}}, "operand-count: RELU: there are 2 inputs, but this form has 1"},
      {{Op::relu, {row}, {}, Type::tensor_float32, 0}, "operand-count: RELU: output 0 (result) is missing"},
      {{Op::split, {row, 0, 2}}, "operand-count: SPLIT: there are 1 outputs, not 2"},
      {{Op::concatenation, {}}, "operand-count: CONCATENATION: input 0 (data) is missing"},
      {{Op::conv_2d, {image, filter, bias, 0, 0, 0, 0, 1, 1}}, "operand-count: CONV_2D: input 9 (activation) is missing"},
      {{Op::conv_2d, {image, filter, bias, 1, 1, 1, 0, false, 2}},
       "operand-count: CONV_2D: input 9 (dilation height) is missing"},
      {{Op::conv_2d, {row, filter, bias, 1, 1, 1, 0}}, "operand-type: CONV_2D: input 0 (data) is [4], not of rank 4"},
      {{Op::space_to_depth, {image, 2, 1}}, "operand-type: SPACE_TO_DEPTH: input 2 (layout) is INT32, not BOOL"},
      {{Op::softmax, {fed({4}, Type::tensor_float16), 1.0F}},
       "operand-type: SOFTMAX: input 1 (beta) is FLOAT32, not FLOAT16"},
      {{Op::resize_bilinear, {image, 2, 2.0F}}, "operand-type: RESIZE_BILINEAR: input 2 (height) lacks the width's type"},
      {{Op::dequantize, {channels}}, "operand-data: DEQUANTIZE: input 0 (data) has 3 scales for axis 0 of [2,3]"},
      {{Op::relu, {nnapi::Operand{bytes, {4}}}}, "operand-data: RELU: input 0 (data) has scale 0"},
      {{Op::relu, {nnapi::Operand{bytes, {4}, 1, -1}}},
       "operand-data: RELU: input 0 (data) has zero point -1, outside [0, 255]"},
      {{Op::conv_2d, {image, fed({2, 1, 1, 4}), bias, 1, 1, 1, 0, true}},
       "constant-operand: CONV_2D: input 1 (filter) is not constant, and the layout is NCHW"},
      {{Op::tile, {row, fixed({1}, Type::tensor_int32)}}, "constant-operand: TILE: input 1 (multiples) has no value"},
      {{Op::add, {row, row, 5}}, "parameter-range: ADD: input 2 (activation) is 5, which names none"},
      {{Op::max_pool_2d, {image, 1, 0, 1, 1, 1, 0}},
       "parameter-range: MAX_POOL_2D: input 2 (stride width) holds 0, less than 1"},
      {{Op::pad_v2, {fed({4}, bytes), pairs({1, 1}), 256}, {}, bytes},
       "parameter-range: PAD_V2: input 2 (value) is 256, which uint8 cannot hold"},
      {{Op::resize_bilinear, {image, 0.2F, 1.0F}},
       "parameter-range: RESIZE_BILINEAR: input 1 (width) holds 0.2, which gives a size of 0"},
      {{Op::reduce_prod, {image, list({5}), false}}, "axis-range: REDUCE_PROD: input 1 (axes) holds 5, outside [-4, 4)"},
      {{Op::strided_slice, {row, list({0}), list({1, 1}), list({1}), 0, 0, 0}},
       "list-length: STRIDED_SLICE: input 2 (end) has 2 entries, not 1"},
      {{Op::pad, {image, pairs({1, 1})}}, "list-length: PAD: input 1 (paddings) has 2 entries, not 8"},
      {{Op::relu, {nnapi::Operand{.dimensions = {4}}}}, "data-flow: RELU: input 0 (data), operand 0, has no value yet"},
      {{Op::relu, {fed({0, 4})}}, "unknown-shape: RELU: input 0 (data), operand 0, has no known shape"},
      {{Op::fill, {fed({2}, Type::tensor_int32), 0.0F}},
       "unknown-shape: FILL: output 0 (result) has a shape that cannot be inferred"},
      {{Op::pow, {row, fed({3})}},
       "shapes: POW: input 1 (second tensor) is [3] and the data is [4]: the shapes do not broadcast"},
      {{Op::conv_2d, {image, fixed({2, 1, 1, 2}), bias, 1, 1, 1, 0}},
       "shapes: CONV_2D: input 1 (filter) covers 2 channels, but the data has 4"},
      {{Op::conv_2d, {image, filter, fixed({3}), 1, 1, 1, 0}}, "shapes: CONV_2D: input 2 (bias) has 3 entries for 2 channels"},
      {{Op::depthwise_conv_2d, {image, filter, fixed({4}), 1, 1, 1, 1, 0}},
       "shapes: DEPTHWISE_CONV_2D: input 1 (filter) is [2,1,1,4], but must begin with 1"},
      {{Op::transpose_conv_2d, {image, filter, bias, list({1, 5, 4, 2}), 2, 1, 1, 0, false}},
       "shapes: TRANSPOSE_CONV_2D: input 3 (output shape) holds [1,5,4,2], but the other inputs give [1,4,4,2]"},
      {{Op::channel_shuffle, {row, 3, 0}}, "shapes: CHANNEL_SHUFFLE: input 1 (groups) holds 3, which does not divide 4"},
      {{Op::transpose_conv_2d, {image, filter, bias, list({1, 8, 8, 2}), 1, 2, 2, 0, false}},
       "converter-limit: TRANSPOSE_CONV_2D: input 3 (output shape) calls for a padding of -1"},
      {{Op::transpose, {fed({1, 1, 1, 1, 1})}}, "converter-limit: TRANSPOSE: input 0 (data) has rank 5, outside [1, 4]"},
      {{Op::elu, {fed({4}, bytes), 1.0F}}, "converter-limit: ELU: input 0 (data) is TENSOR_QUANT8_ASYMM, not a float tensor"},
      {{Op::l2_normalization, {image, -1}}, "converter-limit: L2_NORMALIZATION: input 1 (axis) must be left out"},
      {{Op::depth_to_space, {image, 1}}, "converter-limit: DEPTH_TO_SPACE: input 1 (block size) is 1, which moves nothing"},
      {{Op::dequantize, {columns}}, "converter-limit: DEQUANTIZE: input 0 (data) has its scales along axis 1, not 0"},
      {{Op::strided_slice, {row, list({0}), list({2}), list({1}), 0, 0, 1}},
       "converter-limit: STRIDED_SLICE: shrunk axis 0 runs from 0 to 2 by 1, not forwards over one element"},
      {{Op::tile, {row, list({1 << 30})}},
       "converter-limit: TILE: output 0 (result) would have an axis of 2147483647 or more"},
      {{Op::max_pool_2d, {image, 2, 1, 1, 5, 1, 0}},
       "converter-limit: MAX_POOL_2D: output 0 (result) would be empty: [1,4,0,4]"},
      {{Op::grouped_conv_2d, {planes, fixed({3, 1, 1, 1}), fixed({3}), 1, 1, 1, 3, 0, false}},
       "operand-type: GROUPED_CONV_2D: input 0 (data) or the result has a scale for each channel"},
      {{Op::grouped_conv_2d, {fed({1, 1, 1, 65537}), fixed({65537, 1, 1, 1}), fixed({65537}), 1, 1, 1, 65537, 0, false}},
       "converter-limit: GROUPED_CONV_2D: its 65537 groups take the model past 65536 in all"},
  };
  // clang-format on
}

TEST_CASE("each of the converter's rules says what is wrong") {
  std::set<std::string> reached;
  for (const auto& [call, expected] : faulty_calls()) {
    CHECK(complaints(call) == "nnapi." + expected);
    reached.insert("nnapi." + expected.substr(0, expected.find(':')));
  }
  for (const RuleInfo& rule : nnapi::rules()) CHECK(reached.contains(std::string{rule.id}));
}

TEST_CASE("a faulty operation does not stop the others") {
  nnapi::Model model = Call{Op::relu, {fed({4})}, {4}}.model();
  const auto unshaped = model.add({});
  model.operations = {
      {Op::add, {0, 99}, {1}},      {Op::neg, {1}, {model.add({})}},        {Op::neg, {0}, {1}},
      {Op::slice, {0}, {unshaped}}, {Op::neg, {unshaped}, {model.add({})}}, {Op::abs, {0}, {model.add({})}}};
  std::vector<std::string> said;
  for (const auto& verdict : on_cpuref(model).operations) said.push_back(complaints(verdict));
  CHECK(said == Ids{"nnapi.operand-count: ADD: input 1 (second tensor) is operand 99, which the model does not have",
                    "", "nnapi.data-flow: NEG: output 0 (result), operand 1, already has a value",
                    "nnapi.operation: SLICE: there are no layers for operation code 86",
                    "nnapi.unknown-shape: NEG: input 0 (data), operand 2, has no known shape", ""});
}

TEST_CASE("a model whose own inputs are out of range is an error") {
  CHECK(error_of([] { on_cpuref({.inputs = {3}}); }) ==
        "the model's inputs or outputs include operand 3, but it has only 0");
  CHECK(on_cpuref({}).operations.empty());
}

void damage(nnapi::Model& model, std::mt19937& random) {
  constexpr std::array<std::uint32_t, 10> numbers{0, 1, 2, 3, 4, 7, 65536, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
  const auto pick = [&random](auto& among) -> auto& { return among[random() % among.size()]; };
  nnapi::Operation& operation = model.operations[0];
  nnapi::Operand& operand = pick(model.operands);
  switch (random() % 9) {
    case 0: operand.type = static_cast<Type>(random() % 17); break;
    case 1: operand.lifetime = static_cast<Lifetime>(random() % 9); break;
    case 2: operand.dimensions.resize(random() % 18, 1); break;
    case 3: operation.type = static_cast<Op>(random() % 107); break;
    case 4: operation.inputs.resize(random() % 15); break;
    case 5: pick(operation.outputs) = pick(numbers); break;
    case 6:
      if (!operand.dimensions.empty()) pick(operand.dimensions) = pick(numbers);
      break;
    default:
      if (operand.value.size() < 4) break;
      std::memcpy(&operand.value[random() % (operand.value.size() / 4) * 4], &pick(numbers), 4);
  }
}

TEST_CASE("a damaged model gets a verdict with a reason, and the same one from check_model") {
  const std::array board{require_target("ethos-u55-128"), require_target("armnn-cpuref")};
  std::mt19937 random{6};
  int supported = 0;
  constexpr int rounds = 6000;
  for (int round = 0; round < rounds; ++round) {
    Call call = samples()[random() % samples().size()];
    if (round % 2 == 0) call.result = {};
    nnapi::Model model = call.model();
    for (int times = round % 3; times >= 0; --times) damage(model, random);

    const nnapi::OperationVerdict verdict = nnapi::convert(model, board).operations.at(0);
    const Verdict reported = check_model(nnapi::to_graph(model), board).subgraphs.at(0).at(0);
    INFO("round " << round << ": " << complaints(verdict));
    REQUIRE((verdict.supported || !verdict.violations.empty()));
    REQUIRE(reported.supported() == verdict.supported);
    supported += verdict.supported ? 1 : 0;
  }
  CHECK(Range{rounds / 10, rounds / 2}.contains(supported));
}

}  // namespace opgate::test::faults_test
