#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "nnapi/calls.hpp"

namespace opgate::test::lstms_test {

using namespace calls;

struct Types {
  Type data = Type::tensor_float32, weights = data, bias = data, cell = data;
};

/// Two batches of three features and four units, with no peepholes and no projection. The outputs have no shapes.
nnapi::Model lstm(Op type, const Sizes& data, const std::vector<Argument>& rest, const std::vector<Type>& outputs,
                  const Types& types = {}) {
  Call call{.type = type, .inputs = std::vector<Argument>(20, omitted()), .results = 0};
  call.inputs[0] = fed(data, types.data);
  for (std::size_t gate = 0; gate < 4; ++gate) {
    call.inputs[1 + gate] = fixed({4, 3}, types.weights);
    call.inputs[5 + gate] = fixed({4, 4}, types.weights);
    call.inputs[12 + gate] = fixed({4}, types.bias);
  }
  call.inputs[18] = fed({2, 4}, types.data);
  call.inputs[19] = fed({2, 4}, types.cell);
  if (types.cell != types.data) call.inputs[19].scale = 1.0F / 4096;
  call.inputs.insert(call.inputs.end(), rest.begin(), rest.end());

  nnapi::Model model = call.model();
  for (const Type output_type : outputs) {
    nnapi::Operand output = fed({}, output_type);
    output.lifetime = Lifetime::subgraph_output;
    model.operations[0].outputs.push_back(model.add(output));
  }
  return model;
}

constexpr Type floats = Type::tensor_float32;

nnapi::Model float_step() { return lstm(Op::lstm, {2, 3}, {4, 0.0F, 0.0F}, std::vector(4, floats)); }

/// The shapes of the operation's outputs, in NNAPI's order, once both backends have taken it.
std::string results(const nnapi::Model& model) {
  CHECK(complaints(nnapi::convert(model, std::array{require_target("armnn-cpuacc")}).operations[0]).empty());
  const nnapi::Conversion conversion = on_cpuref(model);
  CHECK(complaints(conversion.operations[0]).empty());
  std::string text;
  for (const nnapi::OperandIndex index : model.operations[0].outputs) {
    text += to_string(conversion.graph.subgraphs()[0].tensor(static_cast<TensorId>(index)).view.shape);
  }
  return text;
}

TEST_CASE("each LSTM gives its states and its result in NNAPI's order") {
  CHECK(results(float_step()) == "[2,16][2,4][2,4][2,4]");
  CHECK(layers_of(on_cpuref(float_step())) == "LSTM[2,4]");
  CHECK(results(lstm(Op::unidirectional_sequence_lstm, {2, 5, 3}, {4, 0.0F, 0.0F, false}, {floats})) == "[2,5,4]");
  CHECK(results(lstm(Op::unidirectional_sequence_lstm, {5, 2, 3}, {4, 0.0F, 0.0F, true}, std::vector(3, floats))) ==
        "[5,2,4][2,4][2,4]");

  const Types bytes{Type::tensor_quant8_asymm_signed, Type::tensor_quant8_symm, Type::tensor_int32,
                    Type::tensor_quant16_symm};
  const std::vector<Argument> scales{omitted(), omitted(), omitted(), omitted(), 0.0F, 0.0F,
                                     0.5F,      0.5F,      0.5F,      0.5F,      0,    0.5F};
  CHECK(results(lstm(Op::quantized_lstm, {2, 3}, scales, {bytes.data, bytes.cell, bytes.data}, bytes)) ==
        "[2,4][2,4][2,4]");
}

TEST_CASE("an LSTM's operands must fit each other") {
  nnapi::Model model = float_step();
  model.operands[6].dimensions = {4, 3};
  CHECK(complaints(model) == "nnapi.shapes: LSTM: input 6 (recurrent-to-forget weights) is [4,3], not [4,4]");
  model = float_step();
  model.operands[5] = omitted();
  CHECK(contains(complaints(model), "must be given together"));
  model = float_step();
  model.operations[0].outputs.pop_back();
  CHECK(complaints(model) == "nnapi.operand-count: LSTM: there are 3 outputs, not 4");
}

TEST_CASE("the one LSTM that is not converted is called not modelled") {
  CHECK(contains(complaints(Call{Op::quantized_16bit_lstm, {fed({2, 3})}}), "not modelled"));
}

}  // namespace opgate::test::lstms_test
