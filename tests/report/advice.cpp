#include <string>
#include <vector>

#include <opgate/frontend/load.hpp>

#include "analysis/network.hpp"
#include "report/reports.hpp"
#include "support/checks.hpp"

namespace opgate::test::advice_test {

using enum OpType;

const std::vector<std::int32_t> image{1, 4, 4, 8};

/// An operator of this type whose output is like `x`.
TensorId apply(Network& net, OpType type, TensorId x) {
  const bool binary = ops::binary_arithmetic.contains(type) || type == add_n || type == prelu;
  return net.map({.type = type, .attributes = {.block_size = 1}}, std::vector(binary ? 2 : 1, x));
}

/// The fixes for a float operator between integer ones.
std::string island_fixes(OpType type, DataType activations = DataType::int8) {
  Network net;
  const Tensor integers = int8s(image).with_type(activations);
  const TensorId inner = apply(net, type, net.dequantize(net.map({relu}, {net.input(integers, "keras_tensor")})));
  const Graph graph = net.finish({net.map({relu}, {net.add({quantize}, {inner}, integers)})});
  const std::vector<Report> reports = on(graph, "ethos-u55", "5.2");
  std::string fixes;
  for (const Finding& finding : reports[0].findings) fixes += finding.fix + "\n";
  return fixes;
}

TEST_CASE("A float island that opgate fix can mend is advised so") {
  CHECK(contains(island_fixes(square), "with one MUL. In a .tflite file, opgate fix does that (square)."));
  CHECK(contains(island_fixes(elu), "(elu-8)"));
  CHECK(contains(island_fixes(hard_swish, DataType::int16), "(hard-swish-16)"));
}

TEST_CASE("The converter's settings are blamed for a float island only if it could have been quantised") {
  CHECK(contains(island_fixes(softmax), "only TFLITE_BUILTINS_INT8"));
  CHECK(contains(island_fixes(l2_normalization), "no integer form of. Use other operators"));
  CHECK(contains(island_fixes(exp, DataType::int16), "no 16x8 form of. Use other operators"));
}

Finding first_finding(const Graph& graph) { return on(graph, "ethos-u55", "5.2")[0].findings.at(0); }

TEST_CASE("A missing operator that ends the model can be left out") {
  CHECK(contains(first_finding(graph_of({log_softmax, {int8s({1, 8})}, {int8s({1, 8})}})).fix, "leave it out"));
}

TEST_CASE("A float layer that the target lacks is not told to quantise") {
  Network net;
  const TensorId volume = net.dequantize(net.input(int8s({1, 2, 4, 4, 8})));
  const TensorId layer = net.map({conv_3d}, {volume, net.tensor(floats({1, 1, 1, 8, 8}).filled(1))});
  CHECK(first_finding(net.finish({net.quantize(layer)})).title == "The NPU has no CONV_3D");
}

TEST_CASE("Both halves of a dilation are one cause, whose fix depends on what keeps them apart") {
  const auto dilation = [](int branches, bool dynamic, bool reshaped = false) {
    Network net;
    Tensor whole = int8s(image), parts = int8s({4, 2, 2, 8});
    whole.traits.dynamic_axes = parts.traits.dynamic_axes = dynamic ? 1 : 0;
    const TensorId block = net.tensor(int32_list({2, 2})),
                   none = net.tensor(int32_list({0, 0, 0, 0}).with_shape({2, 2}));
    TensorId split = net.add({space_to_batch_nd}, {net.input(whole), block, none}, parts);
    if (reshaped) split = net.map({reshape}, {split, net.tensor(int32_list({4, 2, 2, 8}))});
    std::vector<TensorId> outputs(static_cast<std::size_t>(branches));
    for (TensorId& output : outputs)
      output = net.add({batch_to_space_nd}, {net.map({relu}, {net.conv(split)}), block, none}, whole);
    // An open batch size is a hazard too, with a finding of its own.
    const auto findings = on(net.finish(outputs), "ethos-u55", "5.2")[0].findings;
    const auto found =
        std::ranges::find_if(findings, [](const auto& f) { return contains(f.title, "The NPU has no"); });
    REQUIRE(found != findings.end());
    return *found;
  };
  CHECK(dilation(2, false).title == "The NPU has no BATCH_TO_SPACE_ND or SPACE_TO_BATCH_ND, and the model has 3");
  CHECK(contains(dilation(2, true).fix, "one convolution with all their filters"));
  CHECK(contains(dilation(2, true, true).fix, "one convolution with all their filters"));
  CHECK(contains(dilation(1, true).fix, "every dimension fixed"));
  CHECK_FALSE(contains(dilation(1, false).fix, "fixed"));
}

TEST_CASE("The batch size is blamed only where it is at fault") {
  const Graph five_axes = graph_of({mean, {int8s({1, 2, 3, 4, 5, 6}), int32_list({1, 3, 5})}, {int8s({1, 3, 5})}});
  CHECK(contains(first_finding(five_axes).fix, "(reduce-axes)"));

  Tensor rows = int8s({1, 32});
  const auto fix = [&rows] {
    Network net;
    const TensorId x = net.input(rows), sizes = net.input(Tensor{DataType::int32, {3}});
    Tensor output = int8s({1, 12, 32});
    output.traits.dynamic_axes = 1;
    return first_finding(net.finish({net.add({reshape}, {x, sizes}, output)})).fix;
  };
  CHECK(contains(fix(), "current converter"));
  rows.traits.dynamic_axes = 1;
  CHECK(fix() == "Export the model with every dimension of its inputs fixed, the batch size too.");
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
  check_advice("so that the model's inputs are int8", [](Network& net, bool followed) {
    return net.conv(followed ? net.input(int8s({1, 4, 4, 8})) : net.quantize(net.input(floats({1, 4, 4, 8}))));
  });
  check_advice("inference_input_type=tf.int8", [](Network& net, bool followed) {
    return net.conv(followed ? net.input(int8s(image)) : net.quantize(net.input(floats(image), "keras_tensor")));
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
  check_advice("slice them out and join them", [](Network& net, bool followed) {
    const TensorId x = net.input(int8s({1, 2, 8}));
    if (!followed) return net.map({reverse_v2}, {x, net.tensor(int32_list({1}))});
    const auto step = [&](std::int64_t at) {
      return net.add({slice}, {x, net.tensor(int32_list({0, at, 0})), net.tensor(int32_list({1, 1, 8}))},
                     int8s({1, 1, 8}));
    };
    return net.add({.type = concatenation, .attributes = {.axis = 1}}, {step(1), step(0)}, int8s({1, 2, 8}));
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

TEST_CASE("No advice leads to what the target refuses, aborts on or computes differently") {
  const auto fix = [](const Operator& op) { return first_finding(graph_of(op)).fix; };
  const Tensor x = int8s({1, 8, 8, 2});
  const std::string reversed =
      fix({strided_slice, {x, int32_list({0, 7, 0, 0}), int32_list({1, -9, 8, 2}), int32_list({1, -1, 1, 1})}, {x}});
  CHECK(contains(reversed, "slice them out and join them"));
  CHECK_FALSE(contains(reversed, "REVERSE_V2"));

  const std::string batched = fix({resize_bilinear, {int8s({2, 4, 4, 2}), int32_list({8, 8})}, {int8s({2, 8, 8, 2})}});
  CHECK(contains(batched, "join the results along the height"));
  CHECK_FALSE(contains(batched, "SPLIT"));

  const std::string averaged =
      fix({average_pool_2d, {int8s({1, 9, 9, 2})}, {int8s({1, 9, 9, 2})}, {.size = {9, 9}, .padding = Padding::same}});
  CHECK(contains(averaged, "DEPTHWISE_CONV_2D of ones"));
  CHECK(fix({resize_bilinear, {x, int32_list({60, 60})}, {int8s({1, 60, 60, 2})}, {}, {}, {.half_pixel_centers = true}})
            .starts_with("Train the model"));

  const Graph root = graph_of({sqrt, {int8s({1, 64, 64, 8})}, {int8s({1, 64, 64, 8})}});
  CHECK(contains(first_finding(root).fix, "QUANTIZE to int16"));
  CHECK_FALSE(contains(on(root, "ethos-u55", "3.12")[0].findings.at(0).fix, "RSQRT"));
}

TEST_CASE("Advice speaks of a framework only to a model that came from it") {
  const auto [input, framework, phrase] = GENERATE(table<std::string, Framework, std::string>(
      {{"input", Framework::unknown, "Quantise every layer, weights and activations both"},
       {"models/input", Framework::unknown, "Export the model with a fixed batch size"},
       {"torch.nn.modules.conv.Conv2d_stem;", Framework::pytorch, "before you export it from PyTorch"},
       {"serving_default_keras_tensor_3:0", Framework::keras, "keras.Input(shape, batch_size=1)"},
       {"sequential_2/conv2d/Relu", Framework::keras, "keras.Input(shape, batch_size=1)"},
       {"functional/x", Framework::keras, "optimizations=[tf.lite.Optimize.DEFAULT]"}}));
  Network in_float, mixed;
  const Graph unquantised = in_float.finish({in_float.conv(in_float.input(floats(image), input))});

  Tensor open = floats({1, 24, 24, 8});
  open.traits.dynamic_axes = 1;
  const TensorId x = mixed.input(open, input);
  const TensorId strided =
      mixed.add({.type = conv_2d, .kernel = {.stride = {4, 4}, .padding = Padding::same}},
                {mixed.quantize(x), mixed.tensor(int8s({8, 7, 7, 8}).filled(1))}, int8s({1, 6, 6, 8}));
  const Graph troubled = mixed.finish({strided, mixed.add({shape}, {x}, Tensor{DataType::int32, {4}})});

  CHECK(on(troubled)[0].framework == framework);
  const std::string text = render_json(on(unquantised)) + render_json(on(troubled));
  CHECK(contains(text, phrase));
  for (const char* word : {"tf.", "keras."}) CHECK(contains(text, word) == (framework == Framework::keras));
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
