#include <array>
#include <filesystem>
#include <string>

#include <opgate/frontend/load.hpp>
#include <opgate/frontend/operator_json.hpp>

#include "support/checks.hpp"

namespace opgate::test::operator_json_test {

std::string described(const std::string& type, const std::string& inputs, const std::string& attributes = "{}") {
  return R"({"format": 1, "operator": ")" + type + R"(", "inputs": [)" + inputs +
         R"(], "outputs": [null, null], "attributes": )" + attributes + "}";
}

Tensor tensor(const std::string& fields) { return read_operator_json(described("RELU", "{" + fields + "}")).inputs[0]; }

Operator with_attributes(const std::string& type, const std::string& fields) {
  return read_operator_json(described(type, "", "{" + fields + "}"));
}

std::string refusal(const std::string& text) {
  return error_of([&text] { read_operator_json(text); });
}

std::string tensor_refusal(const std::string& fields) { return refusal(described("RELU", "{" + fields + "}")); }

TEST_CASE("the example operator reads as it is written") {
  const Graph graph = load_model(OPGATE_SOURCE_DIR "/examples/operators/strided_conv.json");
  const OpView& op = graph.subgraphs()[0].nodes.at(0).op;
  CHECK(op.type == OpType::conv_2d);
  CHECK(op.kernel.stride == Extent{4, 4});
  CHECK(op.kernel.padding == Padding::same);
  CHECK(op.activation == Activation::relu6);
  CHECK(op.data().quantization.zero_point() == -128);
  CHECK(op.weights().quantization.scale(1) == 0.03F);
  CHECK(op.weights().quantization.zero_point_count() == 2);
  CHECK((op.weights().constant() && !op.weights().values.known()));
  CHECK(op.bias().integer(1) == -40);
  CHECK(op.output().height() == 8);
}

TEST_CASE("a question mark is a blank, and null is a field left out") {
  const Tensor blank = tensor(R"("type": "int8", "shape": [-1, "?", 3], "scale": "?", "quantized_axis": 2)");
  CHECK(blank.shape == std::vector<std::int32_t>{1, unknown_dim, 3});
  CHECK(blank.traits.dynamic_axes == 1);
  CHECK(blank.unknown_scales == 3);
  CHECK(tensor(R"("type": "int8", "shape": [3], "scale": "?", "zero_point": 0)").unknown_scales == 1);
  CHECK(tensor(R"("type": "int8", "shape": [2], "scale": [1, 2], "zero_point": "?")").unknown_scales == 2);

  const Tensor plain = tensor(R"("type": "INT8", "shape": [], "scale": null, "values": null)");
  CHECK_FALSE((plain.view().quantization.present() || plain.view().constant()));
  CHECK_FALSE(read_operator_json(described("add", "null")).view().input().present());
}

TEST_CASE("values may be lone, flat or nested") {
  CHECK(tensor(R"("type": "int32", "shape": [], "values": -1)").view().integer() == -1);
  CHECK(tensor(R"("type": "uint8", "shape": [2, 2], "values": [[1, 2], [255, 4.0]])").view().integer(2) == 255);
  CHECK(tensor(R"("type": "int4", "shape": [3], "values": [7, -8, -1])").view().integer(1) == -8);
  CHECK(tensor(R"("type": "bool", "shape": [2], "values": [0, true])").view().integer(1) == 1);
  CHECK(tensor(R"("type": "float32", "shape": [1], "values": [0.5])").view().values.load<float>(0) == 0.5F);
  CHECK(tensor(R"("type": "int32", "shape": [0], "values": [])").view().values.known());
  CHECK(tensor(R"("type": "int64", "shape": [], "values": 9223372036854775807)").view().integer() == saturated);
}

TEST_CASE("a fault in a tensor names its field") {
  const std::pair<const char*, const char*> faults[]{
      {R"("shape": [])", R"(inputs[0]: the key "type" is missing)"},
      {R"("type": "int9", "shape": [])", "inputs[0].type: expected one of float32"},
      {R"("type": "int8", "shape": [], "scales": 1)", R"(inputs[0]: unknown key "scales")"},
      {R"("type": "int8", "shape": 4)", "inputs[0].shape: expected a list, found 4"},
      {R"("type": "int8", "shape": [1, null])", R"(inputs[0].shape[1]: expected a size, "?")"},
      {R"("type": "int8", "shape": [-2])", "inputs[0].shape[0]: expected a whole number from -1"},
      {R"("type": "int8", "shape": [2147483648])", "to 2147483647, found 2147483648"},
      {R"("type": "int8", "shape": [1.5])", "found 1.5"},
      {R"("type": "int8", "shape": [1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1])", "more than 16 entries"},
      {R"("type": "int8", "shape": [], "zero_point": 1)", R"("scale" is missing)"},
      {R"("type": "int8", "shape": [], "scale": 1e39)", "inputs[0].scale: expected a number that fits"},
      {R"("type": "int8", "shape": [], "scale": [])", "at least one scale"},
      {R"("type": "int8", "shape": ["?"], "scale": "?", "quantized_axis": 0)", "quantized_axis: the size"},
      {R"("type": "int8", "shape": [2], "scale": 1, "quantized_axis": 1)", "from 0 to 0, found 1"},
      {R"("type": "int8", "shape": [2], "values": [1, 128])", "values[1]: expected a whole number from -128 to 127"},
      {R"("type": "int8", "shape": [99999, 99999], "values": 1)", "9999800001 elements but there are 1"},
      {R"("type": "int8", "shape": ["?"], "values": [1])", "needs a known shape"},
      {R"("type": "float16", "shape": [], "values": 1)", R"(give "?" for float16)"},
      {R"("type": "int8", "shape": [], "layout": "chw")", "layout: expected NHWC or NCHW"},
  };
  for (const auto& [fields, cause] : faults) {
    INFO(tensor_refusal(fields));
    CHECK(contains(tensor_refusal(fields), cause));
  }
}

TEST_CASE("attributes are read by name") {
  const Operator pool =
      with_attributes("MAX_POOL_2D", R"("kernel_size": [2, 3], "stride": 2.0, "padding": [1, 2, 3, 4])");
  CHECK(pool.kernel.size == Extent{2, 3});
  CHECK(pool.kernel.stride == Extent{2, 2});
  CHECK(pool.view().border() == Border{1, 2, 3, 4});
  CHECK(with_attributes("SOFTMAX", R"("beta": 2)").attributes.beta == 2);
  CHECK(with_attributes("LEAKY_RELU", R"("alpha": 0.25)").attributes.alpha == 0.25F);
  CHECK(with_attributes("MEAN", R"("keep_dims": true)").attributes.keep_dims);
  CHECK_FALSE(with_attributes("MIRROR_PAD", R"("mode": "symmetric")").attributes.reflect);
  CHECK(with_attributes("SPLIT", "").attributes.count == 2);
  CHECK(with_attributes("SPLIT", R"("count": 5)").attributes.count == 5);
}

TEST_CASE("an attribute that would be ignored or cut is refused") {
  CHECK(refusal(described("ADD", "", R"({"stride": 2})")) ==
        "attributes.stride: ADD has no such attribute; it has activation, pot_scale_int16");
  CHECK(contains(refusal(described("MEAN", "", R"({"axis": 1})")), "takes its axis as a constant input"));
  CHECK(contains(refusal(described("CONV_2D", "", R"({"stride": [1, 2, 2, 1]})")), "stride: expected [height, width]"));
  CHECK(contains(refusal(described("CONV_2D", "", R"({"padding": "full"})")), R"(left, right], found "full")"));
  CHECK(contains(refusal(described("CONV_2D", "", R"({"activation": "gelu"})")), "one of NONE, RELU"));
  CHECK(contains(refusal(described("GATHER", "", R"({"axis": 4294967296})")), "32 bits"));
  CHECK(contains(refusal(described("SOFTMAX", "", R"({"beta": 1e300})")), "float32"));
  CHECK(contains(refusal(described("MEAN", "", R"({"keep_dims": 2})")), "true or false"));
}

TEST_CASE("a view takes attributes as an operator does") {
  OpView op{OpType::conv_2d};
  set_attribute(op, "padding", "same");
  set_attribute(op, "dilation", 3);
  set_attribute(op, "fast_math", true);
  CHECK(op.kernel.padding == Padding::same);
  CHECK(op.kernel.dilation == Extent{3, 3});
  CHECK(op.library.fast_math);
  CHECK(contains(error_of([&op] { set_attribute(op, "dilation", 0.5); }), "attribute dilation: expected"));
  CHECK(op.kernel.dilation == Extent{3, 3});
}

TEST_CASE("a fault in the document is named") {
  CHECK(refusal(R"({"format": 2, "later": 0})") == "format: this opgate reads format 1, not 2");
  CHECK(refusal("[]") == "expected an object, found a list");
  CHECK(contains(refusal(described("CONV2D", "")), R"(operator: expected a TFLite operator)"));
  CHECK(contains(refusal(R"({"format": 1, "format": 1})"), R"("format" appears twice)"));
  CHECK(contains(refusal("{\n\"format\": 1,}"), "not valid JSON: parse error at line 2"));
  CHECK(contains(refusal("[1e999]"), "not valid JSON"));
  CHECK(refusal("[1, \n]") ==
        "this is not valid JSON: parse error at line 2, column 1: take out the comma before this bracket");
  for (const char* text : {"[NaN]", "[-Infinity]"}) CHECK(refusal(text).ends_with(": JSON has no NaN or Infinity"));
  CHECK(refusal("[1, // one\n2]").ends_with(": JSON has no comments"));
  CHECK(refusal("{'format': 1}").ends_with(": text goes in straight double quotes"));
  CHECK(refusal("[None]").ends_with(": JSON spells these true, false and null"));
  CHECK(refusal(std::string{"{}"} + '\0' + "more").ends_with("line 1 has a null character"));
  CHECK(refusal("\xef\xbb\xbf" + described("RELU", "") + "\r\n").empty());
}

TEST_CASE("JSON nests to the limit and no further") {
  const auto nested = [](std::size_t depth) {
    return error_of([depth] { detail::parse_json(std::string(depth, '[') + std::string(depth, ']')); });
  };
  CHECK(nested(detail::input_limits::json_depth).empty());
  CHECK(contains(nested(detail::input_limits::json_depth + 1), "more than 32 levels"));
  CHECK(contains(nested(1'000'000), "more than 32 levels"));
}

TEST_CASE("a list past its limit is refused before the rest is read") {
  const auto prechecked = [](std::string_view text) {
    return error_of([text] { detail::parse_json(text, std::array{detail::ListLimit{"mark", "items", 3}}); });
  };
  const std::string too_many = "more than 3 items, which is the limit";
  CHECK(prechecked(R"({"mark": 0, "items": [[1, 2], {"a": 1, "b": [2]}, null], "others": [1, 2, 3, 4]})").empty());
  CHECK(prechecked(R"({"inner": {"mark": 0}, "items": [1, 2, 3, 4]})").empty());
  CHECK(prechecked(R"({"mark": 0, "items": [1, "2", [], {}, unread)") == too_many);
  CHECK(prechecked(R"({"items": [1, 2, 3, 4], "mark": unread)") == too_many);
  CHECK(prechecked(R"({"mark": [{"items": [1, 2]}, {"items": [3, 4]}]})") == too_many);

  std::string inputs = "null";
  for (std::size_t more = 0; more < detail::input_limits::described_operands; ++more) inputs += ",null";
  CHECK(refusal(described("ADD_N", inputs)) == "more than 100000 inputs, which is the limit");
}

TEST_CASE("the user's text stays short and on one line in a message") {
  const std::string key = R"(a\n\u001b)" + std::string(5000, 'x');
  for (const std::string& text : {R"({"format": 1, ")" + key + R"(": 0})", described("ADD", "", "{\"" + key + "\": 0}"),
                                  described(key, ""), "[\"" + key + "\xff\"]"}) {
    const std::string message = refusal(text);
    CHECK((!message.empty() && message.size() < 250));
    CHECK(message.find_first_of("\n\x1b\xff") == std::string::npos);
  }
}

}  // namespace opgate::test::operator_json_test
