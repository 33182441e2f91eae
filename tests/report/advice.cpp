#include <string>
#include <vector>

#include <opgate/frontend/load.hpp>
#include <opgate/report/check/stand_ins.hpp>

#include "analysis/network.hpp"
#include "report/reports.hpp"
#include "support/checks.hpp"

namespace opgate::test::advice_test {

using enum OpType;

TEST_CASE("A float island's advice names operators that the target runs") {
  for (const auto& [type, uses, advice] : detail::reporting::stand_ins) {
    Network net;
    const TensorId x = net.conv(net.input(int8s({1, 4, 4, 8})));
    const auto apply = [&net](OpType op, TensorId y) {
      return net.map({op}, std::vector(ops::binary_arithmetic.contains(op) || op == add_n ? 2 : 1, y));
    };
    const Graph island = net.finish({net.conv(net.quantize(apply(type, net.dequantize(x))))});
    CHECK(contains(on(island)[0].findings[0].fix, advice));

    net = {};
    TensorId y = net.conv(net.input(int8s({1, 4, 4, 8})));
    for (const OpType step : uses) y = apply(step, y);
    const Graph mended = net.finish({net.conv(y)});
    CHECK(on(mended)[0].findings.empty());
  }
}

TEST_CASE("A float island of operators that the target has only needs quantising") {
  Network net;
  const TensorId x = net.dequantize(net.conv(net.input(int8s({1, 4, 4, 8}))));
  const Graph island = net.finish({net.conv(net.quantize(net.map({exp}, {x})))}), mended = alternating(1, {exp});
  CHECK(on(island)[0].findings[0].fix.starts_with("The NPU runs that on integers"));
  CHECK(on(mended)[0].findings.empty());
}

TEST_CASE("Weights are to be frozen only if they are no activation") {
  const auto fix = [](bool computed) {
    Network net;
    const TensorId x = net.input(int8s({8, 8}));
    const TensorId weights = computed ? net.map({relu}, {x}) : net.input(int8s({8, 8}));
    const Graph graph = net.finish({net.map({fully_connected}, {x, weights})});
    return on(graph, "ethos-u55", "3.12")[0].findings.at(0).fix;
  };
  CHECK(fix(true).starts_with("It multiplies two activations"));
  CHECK(fix(false).starts_with("Freeze the weights"));
}

TEST_CASE("An integer operator is not told to quantise") {
  const Graph graph = graph_of(
      {quantize, {Tensor{DataType::int16, {2}}.quantized(0.5F)}, {Tensor{DataType::int32, {2}}.quantized(0.5F)}});
  CHECK(
      contains(on(graph)[0].findings.at(0).fix, "quantising will not help. Keep its tensors to int8, int16 or uint8"));
}

TEST_CASE("The CPU is said to read or write state only if it does") {
  Network net;
  const TensorId handle = net.add({var_handle}, {}, Tensor{DataType::resource, {}});
  const Graph graph = net.finish({net.conv(net.add({read_variable}, {handle}, int8s({1, 4, 4, 8})))});
  CHECK(on(graph)[0].findings.at(0).title == "The model keeps state in variables, which the CPU reads");

  net = {};
  net.link({call_once}, {});
  const Graph set_up = net.finish({net.conv(net.input(int8s({1, 4, 4, 8})))});
  CHECK(on(set_up, "ethos-u85")[0].findings.at(0).title.ends_with("which the CPU only sets up (CALL_ONCE)"));
}

/// `build(net, followed)` gives the output of a model, before or after its owner follows the advice.
template <class Build>
void check_advice(std::string_view advice, Build build, std::string_view vela = "5.2") {
  INFO(advice);
  Network before, after;
  const Graph faulty = before.finish({build(before, false)}), mended = after.finish({build(after, true)});
  CHECK(contains(on(faulty, "ethos-u55", vela)[0].findings.at(0).fix, advice));
  CHECK(on(mended, "ethos-u55", vela)[0].findings.empty());
}

TEST_CASE("Following advice that has no numbers leaves nothing to fix") {
  check_advice("inference_input_type=tf.int8", [](Network& net, bool followed) {
    return net.conv(followed ? net.input(int8s({1, 4, 4, 8})) : net.quantize(net.input(floats({1, 4, 4, 8}))));
  });
  check_advice("End the model before #1", [](Network& net, bool followed) {
    const TensorId scores = net.conv(net.input(int8s({1, 4, 4, 8})));
    return followed ? scores : net.map({log_softmax}, {net.dequantize(scores)});
  });
  check_advice("quantise them to int8 or int16", [](Network& net, bool followed) {
    const TensorId x = net.input(followed ? int8s({4}) : Tensor{DataType::int32, {4}});
    return net.map({maximum}, {x, x});
  });
  check_advice("Quantise the weights to int8", [](Network& net, bool followed) {
    return net.conv(net.input(int8s({1, 4, 4, 8})), followed ? DataType::int8 : DataType::int16);
  });
  check_advice("Freeze the weights", [](Network& net, bool followed) {
    const Tensor weights = int8s({8, 1, 1, 8});
    const TensorId x = net.input(int8s({1, 4, 4, 8})),
                   bias = net.tensor(Tensor{DataType::int32, {8}}.quantized(0.25F).filled(0));
    return net.map({conv_2d}, {x, followed ? net.tensor(weights.filled(1)) : net.input(weights), bias});
  });
  const auto biased = [](Network& net, bool followed) {
    const TensorId x = net.input(int8s({1, 8})), weights = net.tensor(int8s({8, 8}).filled(1));
    const TensorId source = net.input(followed ? int8s({1, 8}) : Tensor{DataType::int32, {1, 8}}.quantized(0.25F));
    const TensorId bias = net.map({add}, {source, source});
    if (!followed) return net.map({fully_connected}, {x, weights, bias});
    return net.map({add}, {net.map({fully_connected}, {x, weights}), bias});
  };
  check_advice("add it with an ADD of its own", biased, "3.12");
}

TEST_CASE("An NNAPI model is not sent to TensorFlow's converter") {
  const auto [operands, operations, target, advice] = GENERATE(table<std::string, std::string, std::string,
                                                                     std::string>(
      {{R"({"type": "TENSOR_FLOAT32", "dimensions": [4]}, {"type": "TENSOR_FLOAT32", "dimensions": [4]})",
        R"({"type": "RELU", "inputs": [0], "outputs": [1]})", "ethos-u55", "TENSOR_QUANT8_ASYMM_SIGNED"},
       {R"({"type": "TENSOR_FLOAT32", "dimensions": [4]}, {"type": "TENSOR_QUANT8_ASYMM", "scale": 1},
          {"type": "TENSOR_QUANT8_ASYMM", "scale": 1})",
        R"({"type": "QUANTIZE", "inputs": [0], "outputs": [2]}, {"type": "RELU", "inputs": [2], "outputs": [1]})",
        "ethos-u55", "Take these conversions out"},
       {R"({"type": "TENSOR_QUANT8_ASYMM", "scale": 1, "dimensions": [1, 2]}, {"type": "TENSOR_QUANT8_ASYMM", "scale": 2},
          {"type": "TENSOR_QUANT8_ASYMM_SIGNED", "scale": 1, "dimensions": [1, 2], "value": [1, 2]},
          {"type": "TENSOR_INT32", "scale": 1, "dimensions": [1], "value": [0]}, {"type": "INT32", "value": 0})",
        R"({"type": "FULLY_CONNECTED", "inputs": [0, 2, 3, 4], "outputs": [1]})", "armnn-cpuref",
        "Give the weights"}}));
  const std::string text = R"({"format": 1, "inputs": [0], "outputs": [1], "operands": [)" + operands +
                           R"(], "operations": [)" + operations + "]}";
  const Graph graph = load_model(std::as_bytes(std::span{text}));
  const std::string report = render_text(on(graph, target));
  INFO(report);
  CHECK(contains(on(graph, target)[0].findings.at(0).fix, advice));
  for (const char* word : {"tf.", "eras", "converter", "Micro"}) CHECK_FALSE(contains(report, word));
}

}  // namespace opgate::test::advice_test
