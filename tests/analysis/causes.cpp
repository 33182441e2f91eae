#include <string>
#include <vector>

#include <opgate/analysis/causes.hpp>
#include <opgate/prebuilt.hpp>

#include "analysis/network.hpp"
#include "support/checks.hpp"

// Where a cause's advice names a change, the test builds the model both ways.
namespace opgate::test::causes_test {

using enum OpType;

const std::vector<std::int32_t> image{1, 4, 4, 8};

std::vector<Cause> causes_of(const Graph& graph, std::string_view target = "ethos-u55",
                             const CheckOptions& options = {}) {
  return find_causes(graph, check_model(graph, require_target(target), options));
}

/// Such as "float-io: 0 2; limits: 1".
std::string digest(const std::vector<Cause>& causes) {
  std::string text;
  for (const Cause& cause : causes) {
    text += (text.empty() ? "" : "; ") + std::string{name(cause.kind)} + ":";
    for (const NodeRef at : cause.operators) text += " " + std::to_string(at.index);
  }
  return text;
}

std::string digest(const Graph& graph) { return digest(causes_of(graph)); }

Graph two_layers(const Tensor& input, DataType weights = DataType::none) {
  Network net;
  return net.finish({net.conv(net.conv(net.input(input), weights))});
}

TEST_CASE("A model that is not integer-quantised has one cause, which quantising it removes") {
  CHECK(digest(two_layers(floats(image))) == "float-model: 0 1");
  CHECK(digest(two_layers(floats(image), DataType::int8)) == "dynamic-range: 0 1");
  CHECK(digest(two_layers(int8s(image))).empty());

  Network net;
  const auto widened = [&net](std::vector<std::int32_t> shape) {
    return net.dequantize(net.tensor(Tensor{DataType::float16, std::move(shape)}.filled(0)));
  };
  const TensorId out = net.map({conv_2d}, {net.input(floats(image)), widened({8, 1, 1, 8}), widened({8})});
  CHECK(digest(net.finish({out})) == "float16-model: 0 1 2");
}

TEST_CASE("Float is no cause on a target that runs it") {
  CHECK(causes_of(two_layers(floats(image)), "armnn-cpuref").empty());
  CHECK(digest(causes_of(graph_of({svdf, {floats({1, 4})}, {floats({1, 4})}}), "armnn-cpuref")).find("float") ==
        std::string::npos);
}

TEST_CASE("What quantising would not mend is a second cause, and no gain of either") {
  Network net;
  const auto causes = causes_of(net.finish({net.map({sin}, {net.conv(net.input(floats(image)))})}));
  REQUIRE(digest(causes) == "float-model: 0 1; missing-operator: 1");
  CHECK(causes[0].gain.operators == 1);
  CHECK(causes[1].gain.operators == 0);
  CHECK(causes[1].rules == std::vector<std::string_view>{"op.unsupported"});
}

TEST_CASE("Float operators in an integer network are told apart by where they stand") {
  Network net;
  const auto integer_input = [&net] { return net.conv(net.input(int8s(image))); };
  SECTION("inputs and outputs") {
    const TensorId out = net.dequantize(net.conv(net.quantize(net.input(floats(image)))));
    CHECK(digest(net.finish({out})) == "float-io: 0 2");
  }
  SECTION("an island") {
    const TensorId out = net.conv(net.quantize(net.map({elu}, {net.dequantize(integer_input())})));
    CHECK(digest(net.finish({out})) == "float-island: 1 2 3");
  }
  SECTION("a layer with weights") {
    const TensorId out = net.conv(net.quantize(net.conv(net.dequantize(integer_input()))));
    CHECK(digest(net.finish({out})) == "partly-quantized: 1 2 3");
  }
  SECTION("a layer that the target lacks") {
    const TensorId volume = net.dequantize(net.input(int8s({1, 2, 4, 4, 8})));
    const TensorId layer = net.map({conv_3d}, {volume, net.tensor(floats({1, 1, 1, 8, 8}).filled(1))});
    const TensorId out = net.quantize(layer);
    CHECK(digest(net.finish({out, integer_input()})) == "missing-operator: 0 1 2");
  }
  SECTION("a head") {
    const TensorId out = net.conv(net.quantize(net.map({log}, {net.input(floats(image))})));
    CHECK(digest(net.finish({out})) == "pre-processing: 0 1");
  }
  SECTION("a tail") {
    CHECK(digest(net.finish({net.map({log_softmax}, {net.dequantize(integer_input())})})) == "post-processing: 1 2");
  }
  SECTION("the network without them") { CHECK(digest(net.finish({net.conv(integer_input())})).empty()); }
}

TEST_CASE("A custom operator is post-processing at the end, but not in the middle") {
  Network net;
  const TensorId boxes = net.map(custom_op("Decode"), {net.conv(net.input(int8s(image)))});
  CHECK(digest(net.finish({net.map({sin}, {boxes})})) == "post-processing: 1 2");
  CHECK(digest(alternating(2, custom_op("Decode"))) == "custom-operator: 1 3");
  CHECK(digest(alternating(1, custom_op("ethos-u"))) == "already-compiled: 1");
}

TEST_CASE("A dynamic shape and its arithmetic are one cause, which fixing the shape removes") {
  const auto padded = [](bool dynamic) {
    Network net;
    Tensor input = int8s(image);
    input.traits.dynamic_axes = dynamic ? 0b0110 : 0;
    const TensorId x = net.conv(net.input(input));
    TensorId sizes = net.tensor(int32_list({1, 4, 4, 8}));
    if (dynamic)
      sizes = net.map({floor_div}, {net.add({shape}, {x}, Tensor{DataType::int32, {4}}), net.tensor(int32_list({1}))});
    return net.finish({net.map({reshape}, {x, sizes})});
  };
  CHECK(digest(padded(true)) == "dynamic-shape: 0 1 2 3");
  CHECK(digest(padded(false)).empty());
}

TEST_CASE("State in variables is one cause, which passing the state in and out removes") {
  Network net;
  const TensorId x = net.input(int8s(image));
  SECTION("in a variable") {
    const TensorId handle = net.add({var_handle}, {}, Tensor{DataType::resource});
    const TensorId state = net.map({add}, {x, net.add({read_variable}, {handle}, int8s(image))});
    net.link({assign_variable}, {{handle, state}});
    CHECK(digest(net.finish({net.conv(state)})) == "state-variables: 0 1 3");
  }
  SECTION("as an input and an output") {
    const TensorId state = net.map({add}, {x, net.input(int8s(image))});
    CHECK(digest(net.finish({net.conv(state), state})).empty());
  }
}

TEST_CASE("Arithmetic on indices is one cause, whatever its operators") {
  Network net;
  const TensorId index = net.input(Tensor{DataType::int32, {4}});
  CHECK(digest(net.finish({net.map({maximum}, {net.map({floor_div}, {index, index}), index})})) ==
        "index-arithmetic: 0 1");
}

TEST_CASE("Repeats collapse, and the greater gain comes first") {
  Network net;
  TensorId x = net.conv(net.map({cos}, {net.conv(net.input(int8s(image)))}));
  for (int i = 0; i < 3; ++i) x = net.conv(net.map({sin}, {x}));
  const auto causes = causes_of(net.finish({x}));
  REQUIRE(digest(causes) == "missing-operator: 3 5 7; missing-operator: 1");
  CHECK(causes[0].gain.operators == 3);
  CHECK(causes[0].gain.crossing_bytes_saved == 6 * 128);
  CHECK(causes[0].gain.segments_after == 2);
  CHECK(causes[1].gain.crossing_bytes_saved == 2 * 128);
  CHECK(causes[1].gain.segments_after == 4);
}

TEST_CASE("Faults and hazards come before fall-backs") {
  Network net;
  const TensorId x = net.map({sin}, {net.input(int8s(image))});
  const TensorId total = net.add({sum}, {x, net.tensor(int32_list({1, 2}))}, int8s({1, 8}));
  const Graph graph = net.finish({net.map({add}, {total, net.input(int8s({3}))})});
  const std::string found = digest(find_causes(graph, check_model(graph, require_target("ethos-u55", "5.1"))));
  CHECK(found.starts_with("malformed: 2"));
  CHECK(found.ends_with("miscompiles: 1; missing-operator: 0"));
}

TEST_CASE("What the user ignores, and what is not known, are causes of their own") {
  CHECK(digest(causes_of(two_layers(int8s(image)), "ethos-u55", {.ignored = {conv_2d}})) == "ignored: 0 1");
  const auto in_float = causes_of(two_layers(floats(image)), "ethos-u55", {.ignored = {conv_2d}});
  CHECK(digest(in_float) == "float-model: 0 1; ignored: 0 1");
  CHECK(in_float.back().gain.operators == 0);
  const Tensor vague = int8s({1, unknown_dim, 10});
  CHECK(digest(graph_of({softmax, {vague}, {vague}})) == "undecided: 0");
}

}  // namespace opgate::test::causes_test
