#include <algorithm>
#include <cstddef>
#include <vector>

#include "nnapi/calls.hpp"

namespace opgate::test::conversion_test {

using namespace calls;

const OpView& layer(const nnapi::Conversion& conversion, std::size_t index = 0) {
  return conversion.graph.subgraphs()[0].nodes.at(index).op;
}

TEST_CASE("every operation with a signature has a sample") {
  for (const auto& signature : nnapi::detail::slots::signatures) {
    if (signature.outputs.back() > 1) continue;  // The LSTMs have a file of their own.
    INFO(name(signature.operation));
    CHECK(std::ranges::find(samples(), signature.operation, &Call::type) != samples().end());
  }
}

TEST_CASE("each form of each operation converts, with its output given, partly given or left out") {
  for (const Call& sample : samples()) {
    Sizes partial = sample.result;
    if (!partial.empty()) partial.back() = 0;
    for (const Sizes& declared : {sample.result, partial, Sizes{}}) {
      Call call = sample;
      call.result = declared;
      const nnapi::Conversion conversion = on_cpuref(call.model());
      INFO(name(call.type) << " with " << call.inputs.size() << " inputs: " << complaints(conversion.operations[0]));
      CHECK(conversion.operations[0].supported);
      const auto shape = conversion.graph.subgraphs()[0].tensors[call.inputs.size()].view.shape.stored();
      CHECK(Sizes(shape.begin(), shape.end()) == sample.result);
    }
  }
}

TEST_CASE("an output of another shape is malformed") {
  for (Call call : samples()) {
    if (call.result.empty()) continue;
    ++call.result.back();
    INFO(complaints(call));
    CHECK(complaints(call).starts_with("nnapi.shapes: " + std::string{name(call.type)} + ": output 0 (result) is ["));
  }
}

TEST_CASE("the seven binary operations take one path") {
  for (const Op op : {Op::add, Op::sub, Op::mul, Op::div, Op::maximum, Op::minimum, Op::pow}) {
    const std::string main = name(op) + std::string{"[2,4,3]"};
    CHECK(layers_of({op, {fed({2, 4, 3}), fed({1, 4, 1})}}) == main);
    CHECK(layers_of({op, {fed({3}), fed({2, 4, 3}), 2}}) == "RESHAPE[1,1,3] " + main + " RELU_N1_TO_1[2,4,3]");
  }
}

TEST_CASE("the layers of an operation are joined up, and a reshaped input keeps its place and scale") {
  const Type bytes = Type::tensor_quant8_asymm;
  const nnapi::Conversion conversion =
      on_cpuref(Call{Op::sub, {fed({3}, bytes), fed({2, 3}, bytes), 3}, {}, bytes}.model());
  const std::vector<Node>& nodes = conversion.graph.subgraphs()[0].nodes;
  REQUIRE(nodes.size() == 3);
  CHECK(nodes[0].inputs[0] == 0);
  CHECK(nodes[1].inputs[0] == nodes[0].outputs[0]);
  CHECK(nodes[1].inputs[1] == 1);
  CHECK(nodes[2].inputs[0] == nodes[1].outputs[0]);
  CHECK(nodes[2].outputs[0] == 3);
  CHECK(nodes[1].op.input().quantization.scale() == 0.5F);
  CHECK(nodes[1].op.activation == Activation::none);
  CHECK_FALSE(nodes[1].op.output().graph_output);
}

TEST_CASE("each layer is checked in turn") {
  const Type ints = Type::tensor_int32;
  CHECK(complaints({Op::add, {fed({2}, ints), fed({2}, ints), 0}, {}, ints}).empty());
  CHECK(complaints({Op::add, {fed({2}, ints), fed({2}, ints), 1}, {}, ints}) ==
        "armnn.input-type: fused activation: input 0 is int32");

  const Type truths = Type::tensor_bool8;
  CHECK(complaints({Op::logical_or, {fed({2, 2}, truths), fixed({2}, truths)}, {}, truths}) ==
        "armnn.constant-type: broadcast reshape: input 0 is a constant of type bool");
}

TEST_CASE("an inferred output meets the same rules as a given one") {
  for (const Sizes& declared : {Sizes{1, 2, 2, 2, 2, 2}, Sizes{}}) {
    CHECK(complaints({Op::expand_dims, {fed({2, 2, 2, 2, 2}), 0}, declared}) == "armnn.rank: output 0 has 6");
  }
}

TEST_CASE("the layers of one operation can go to different backends") {
  const Type bytes = Type::tensor_quant8_asymm_signed;
  const std::array board{require_target("ethos-u55-128"), require_target("armnn-cpuref")};
  const Call call{Op::div, {fed({1, 4}, bytes), fed({1, 4}, bytes), 1}, {}, bytes};
  const nnapi::Conversion conversion = nnapi::convert(call.model(), board);
  REQUIRE(conversion.layers.size() == 2);
  CHECK(conversion.layers[0].backend == 1);
  CHECK(conversion.layers[1].backend == 0);
  CHECK(conversion.operations[0].supported);
  CHECK(complaints(conversion.operations[0]) == "op.unsupported: the target has no DIV");
  CHECK(conversion.operations[0].violations[0].backend == 0);
  CHECK_FALSE(nnapi::convert(call.model(), {}).operations[0].supported);
}

TEST_CASE("scalars reach the layer's options") {
  const Call conv{Op::conv_2d, {fed({1, 2, 20, 20}), fixed({1, 3, 3, 2}), fixed({1}), 1, 2, 3, 4, 5, 6, 0, true, 7, 8}};
  const nnapi::Conversion conversion = on_cpuref(conv.model());
  CHECK(layer(conversion).border() == Border{.top = 3, .bottom = 4, .left = 1, .right = 2});
  CHECK(layer(conversion).kernel.stride == Extent{.h = 6, .w = 5});
  CHECK(layer(conversion).kernel.dilation == Extent{.h = 8, .w = 7});
  CHECK(layer(conversion).input().channels() == 2);

  const Type halves = Type::tensor_float16;
  const nnapi::Operand quarter = nnapi::constant<std::uint16_t>(Type::float16, {}, {0x3400});
  CHECK(layer(on_cpuref(Call{Op::softmax, {fed({4}, halves), quarter}, {}, halves}.model())).attributes.beta == 0.25F);
}

TEST_CASE("one tensor can be read in both layouts") {
  nnapi::Model model = Call{Op::depth_to_space, {fed({1, 4, 6, 8}), 2, true}}.model();
  model.operations.push_back({Op::depth_to_space, {0, 1}, {model.add({})}});
  const nnapi::Conversion conversion = on_cpuref(model);
  CHECK(layers_of(conversion) == "DEPTH_TO_SPACE[1,1,12,16] DEPTH_TO_SPACE[1,8,12,2]");
  CHECK((conversion.operations[0].supported && conversion.operations[1].supported));
}

TEST_CASE("a fully connected layer takes rows") {
  CHECK(layers_of({Op::fully_connected, {fed({2, 3, 4}), fixed({5, 4}), fixed({5}), 0}}) ==
        "RESHAPE[6,4] FULLY_CONNECTED[6,5]");
}

TEST_CASE("each group of a convolution gets its own weights, scales and biases") {
  const Type bytes = Type::tensor_quant8_asymm;
  nnapi::Operand filter =
      nnapi::constant<std::int8_t>(Type::tensor_quant8_symm_per_channel, {4, 1, 1, 1}, {1, 2, 3, 4});
  filter.channel_scales = {1, 2, 4, 8};
  const Call call{
      Op::grouped_conv_2d, {fed({1, 3, 3, 2}, bytes), filter, list({5, 6, 7, 8}), 1, 1, 1, 2, 1, false}, {}, bytes};
  const nnapi::Conversion conversion = on_cpuref(call.model());
  CHECK(conversion.operations[0].supported);
  CHECK(layers_of(conversion) ==
        "SPLIT[1,3,3,1] CONV_2D[1,3,3,2] CONV_2D[1,3,3,2] CONCATENATION[1,3,3,4] RELU[1,3,3,4]");
  const OpView& second = layer(conversion, 2);
  CHECK(second.weights().integer(0) == 3);
  CHECK(second.weights().quantization.scale(1) == 8);
  CHECK(second.bias().integer(0) == 7);
  CHECK(second.bias().quantization.scale(0) == 0.5F * 4);
}

TEST_CASE("a bias scale within 1% of the product is set to it") {
  const auto settled = [](float scale) {
    const Type bytes = Type::tensor_quant8_asymm;
    Call call{Op::fully_connected, {fed({1, 4}, bytes), fixed({1, 4}, bytes), list({0}), 0}, {}, bytes};
    call.inputs[2].scale = scale;
    return layer(on_cpuref(call.model())).bias().quantization.scale();
  };
  CHECK(settled(0.252F) == 0.25F);
  CHECK(settled(0.253F) == 0.253F);
}

TEST_CASE("a shape flows through an operation that no backend takes") {
  const Type ints = Type::tensor_int32;
  nnapi::Model model = Call{Op::relu, {fed({2, 3}, ints)}, {}, ints}.model();
  model.operations.push_back({Op::neg, {1}, {model.add({ints})}});
  const nnapi::Conversion conversion = on_cpuref(model);
  CHECK_FALSE(conversion.operations[0].supported);
  CHECK(conversion.operations[1].supported);
  CHECK(layers_of(conversion) == "RELU[2,3] NEG[2,3]");
}

}  // namespace opgate::test::conversion_test
