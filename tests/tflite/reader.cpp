#include <algorithm>
#include <cstring>
#include <filesystem>

#include <opgate/frontend/load.hpp>

#include "raw_model.hpp"

namespace opgate::test::reader_test {

using enum DataType;

const Tensor image = Tensor{int8, {1, 8, 8, 2}}.quantized(0.5F, -3);
const Tensor weights = Tensor{int8, {2, 1, 1, 2}}.per_axis({0.25F, 0.125F}, {0, 7}).with_values({1, -2, 3, -4});
const Operator conv{OpType::conv_2d, {image, weights, {}}, {image}};

bool lies_in(const void* address, std::span<const std::byte> bytes) {
  return std::less_equal<const void*>{}(bytes.data(), address) &&
         std::less<const void*>{}(address, bytes.data() + bytes.size());
}

void require_conv(const OpView& op) {
  REQUIRE(op.type == OpType::conv_2d);
  REQUIRE(op.inputs.size() == 3);
  CHECK(op.data().type == int8);
  CHECK(op.data().shape == image.view().shape);
  CHECK(op.data().quantization.scale() == 0.5F);
  CHECK(op.data().quantization.zero_point() == -3);
  CHECK(op.weights().quantization.scale(1) == 0.125F);
  CHECK(op.weights().quantization.zero_point(1) == 7);
  CHECK(op.weights().integer(3) == -4);
  CHECK_FALSE(op.bias().present());
}

TEST_CASE("a TFLite operator comes with its tensors, and its weights are not copied") {
  const Loaded model{write_tflite(conv)};
  require_conv(model.op());
  CHECK(model.op().data().graph_input);
  CHECK(model.op().output().graph_output);
  CHECK_FALSE(model.op().data().constant());
  CHECK(lies_in(model.op().weights().values.bytes().data(), model.bytes));
  CHECK(model.graph.subgraphs()[0].name_of(model.node()) == "output0");
}

TEST_CASE("a TFLite model keeps its description and its metadata") {
  const auto plan = to_bytes(std::array{7, -1});
  GraphBuilder builder;
  builder.begin_subgraph();
  builder.set_description("by hand");
  builder.borrow_metadata({"plan", plan});
  const Loaded model{write_tflite(std::move(builder).finish())};
  CHECK(model.graph.description() == "by hand");
  CHECK(std::ranges::equal(model.graph.metadata("plan").value(), plan));
  CHECK_FALSE(model.graph.metadata("other"));
}

TEST_CASE("a TFLite model keeps the oddities that a compiler may trip over") {
  const Loaded plain{write_tflite(conv)};
  CHECK_FALSE(plain.op().options_omitted);
  for (const TensorView& input : plain.op().inputs) {
    CHECK_FALSE((input.stale_signature || input.external || input.empty_buffer));
  }

  Operator odd{OpType::fully_connected, {image, weights, int32_list({})}, {image}};
  odd.options_omitted = true;
  odd.inputs[0].traits.stale_signature = odd.inputs[1].traits.external = odd.inputs[2].traits.empty_buffer = true;
  const Loaded model{write_tflite(odd)};
  CHECK(model.op().options_omitted);
  CHECK(model.op().input(0).stale_signature);
  CHECK(model.op().input(1).external);
  CHECK(model.op().input(2).empty_buffer);
}

TEST_CASE("a TFLite model can lie at any address, with anything after it") {
  const Bytes plain = write_tflite(conv);
  for (std::size_t shift = 0; shift < 8; ++shift) {
    Bytes padded(shift);
    padded.insert(padded.end(), plain.begin(), plain.end());
    for (const std::byte each : bytes_of("PK\3\4labels.txt")) padded.push_back(each);
    const Graph graph = read_tflite(std::span{padded}.subspan(shift));
    require_conv(graph.subgraphs()[0].nodes[0].op);
  }
}

TEST_CASE("the larger of the two operator codes holds") {
  const auto type_of = [](std::int8_t narrow, std::int32_t wide) {
    RawModel raw;
    raw.kinds.push_back(schema::CreateOperatorKind(raw.file, narrow, 0, 1, wide));
    raw.op(0, {}, {});
    return Loaded{raw.finish()}.op().type;
  };
  CHECK(type_of(25, 0) == OpType::softmax);
  CHECK(type_of(0, 25) == OpType::softmax);
  CHECK(type_of(127, 150) == OpType::gelu);
  CHECK(type_of(127, 230) == OpType::unknown);
  CHECK(type_of(127, static_cast<std::int32_t>(OpType::gemm)) == OpType::unknown);
  CHECK(type_of(-1, -1) == OpType::unknown);
}

TEST_CASE("an operator that is newer than opgate goes by its number") {
  RawModel raw;
  raw.kinds.push_back(schema::CreateOperatorKind(raw.file, 127, 0, 1, 230));
  raw.op(0, {}, {});
  CHECK(display_type(Loaded{raw.finish()}.op()) == "UNKNOWN_230");
}

TEST_CASE("custom operators keep their names, and a newer type is unknown") {
  const Loaded model{write_tflite(Operator{.type = OpType::custom, .inputs = {{qs8, {4}}}, .custom_code = "ethos-u"})};
  CHECK(display_type(model.op()) == "ethos-u");
  CHECK(model.op().input().type == unknown);
}

TEST_CASE("a tensor's traits survive the file") {
  Tensor tensor = Tensor{int8, {1, 1, 4}}.per_axis({1, 2, 3, 4}, {0, 0, 0, 0}, 2);
  tensor.traits = {.dynamic_axes = 0b011, .variable = true, .sparse = true};
  const Loaded model{write_tflite(Operator{.type = OpType::relu, .inputs = {{int8}}, .intermediates = {tensor}})};
  const TensorView& read = model.op().intermediates[0];
  CHECK(read.dynamic_axes == 0b011);
  CHECK(read.shape[0] == 1);
  CHECK(read.quantization.axis() == 2);
  CHECK((read.variable && read.sparse));
  CHECK_FALSE((model.op().input().variable || model.op().input().sparse || model.op().input().shape_omitted));
}

TEST_CASE("a tensor may leave out every field") {
  RawModel raw;
  raw.tensors.push_back(schema::CreateTensor(raw.file));
  raw.op(raw.kind(OpType::relu), {0}, {0});
  const Loaded model{raw.finish()};
  CHECK(model.tensor().type == float32);
  CHECK(model.tensor().shape_omitted);
  CHECK(model.graph.subgraphs()[0].name_of(model.node()).empty());
}

TEST_CASE("an empty tensor is constant only if nothing writes it") {
  RawModel raw;
  for (int i = 0; i < 3; ++i) raw.tensor({0}, raw.buffer({}));
  raw.tensor({4}, raw.buffer({}));
  raw.op(raw.kind(OpType::mean), {0, 1}, {2});
  raw.end_subgraph({0}, {2});
  const Loaded model{raw.finish()};
  CHECK(model.op().input(1).values.known());
  for (const std::size_t id : {0, 2, 3}) CHECK_FALSE(model.tensor(id).constant());
}

TEST_CASE("zero points that are aligned to four bytes only are read") {
  for (const int words_before : {0, 1}) {
    RawModel raw;
    for (int i = 0; i < words_before; ++i) raw.file.PushElement(0);
    const auto halves = raw.file.CreateVector(RawModel::Ints{-5, -1});
    const std::uint32_t length = 1;
    std::memcpy(raw.file.GetCurrentBufferPointer(), &length, sizeof length);
    raw.tensor({1}, 0, "t", schema::CreateQuantization(raw.file, raw.file.CreateVector(std::vector{1.0F}), halves.o));
    raw.file.CreateVector(std::vector<std::int64_t>{0});  // Makes the whole file a multiple of eight bytes.
    const Loaded model{raw.finish()};
    CHECK(model.tensor().quantization.zero_point() == -5);
    CHECK(schema::is_aligned_for<std::int64_t>(model.tensor().quantization.zero_points().data()));
  }
}

Bytes blockwise_model(std::int32_t scales, std::int32_t zero_points) {
  RawModel raw;
  const auto blocks = schema::CreateBlockwise(raw.file, scales, zero_points).Union();
  raw.tensor({2, 32}, 0, "w", schema::CreateQuantization(raw.file, 0, 0, schema::Scheme::Blockwise, blocks));
  raw.tensor({2, 1});
  return raw.finish();
}

TEST_CASE("blockwise quantisation is checked, and is not affine") {
  CHECK_FALSE(Loaded{blockwise_model(1, no_tensor)}.tensor().quantization.present());
  CHECK(contains(refusal(blockwise_model(2, no_tensor)), "tensor 2"));
  CHECK(contains(refusal(blockwise_model(1, 3)), "tensor 3"));
}

TEST_CASE("quantisation along several axes is checked, and is not affine") {
  const auto model = [](std::int32_t scales) {
    RawModel raw;
    const auto scheme = schema::CreateMultiAxis(raw.file, scales, no_tensor).Union();
    raw.tensor({2, 32}, 0, "w", schema::CreateQuantization(raw.file, 0, 0, schema::Scheme::MultiAxis, scheme));
    raw.tensor({2, 1});
    return raw.finish();
  };
  CHECK_FALSE(Loaded{model(1)}.tensor().quantization.present());
  CHECK(contains(refusal(model(2)), "tensor 2"));
}

TEST_CASE("values in another file are constant and unknown") {
  RawModel raw;
  raw.tensors.push_back(schema::CreateTensor(raw.file, 0, 0, 0, 0, 0, false, 0, 0, true, 1));
  const Loaded model{raw.finish()};
  CHECK(model.tensor().constant());
  CHECK_FALSE(model.tensor().values.known());
}

TEST_CASE("control flow names its subgraphs") {
  RawModel raw;
  raw.op(raw.kind(OpType::while_op), {}, {}, writer::tagged(schema::CreateWhile(raw.file, 2, 1)));
  raw.op(raw.kind(OpType::if_op), {}, {}, writer::tagged(schema::CreateIf(raw.file, 1, 2)));
  raw.op(raw.kind(OpType::call_once), {}, {}, writer::tagged(schema::CreateCallOnce(raw.file, 2)));
  const auto composite = schema::CreateHloComposite(raw.file, 1).Union();
  raw.operators.push_back(schema::CreateOperator(raw.file, raw.kind(OpType::stablehlo_composite), 0, 0,
                                                 schema::Options::NONE, 0, 0, 0, schema::HloOptions::HloComposite,
                                                 composite));
  raw.end_subgraph();
  raw.end_subgraph();
  raw.op(raw.kind(OpType::tanh), {}, {});
  raw.end_subgraph();

  const Loaded model{raw.finish()};
  const std::vector<RawModel::Ints> expected{{2, 1}, {1, 2}, {2}, {1}};
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK(std::ranges::equal(model.node(i).callees, expected[i]));
  REQUIRE(model.graph.subgraphs().size() == 3);
  CHECK(model.graph.subgraphs()[2].nodes.at(0).op.type == OpType::tanh);
}

// Our writer shares the reader's schema, so only a file from TensorFlow's converter can show that the schema is right.
TEST_CASE("a converted model reads as the script that made it says") {
  const Graph graph = load_model(OPGATE_SOURCE_DIR "/examples/models/segmenter.tflite");
  const Subgraph& main = graph.subgraphs()[0];
  REQUIRE(main.nodes.size() == 12);
  const OpView& op = main.nodes[3].op;
  CHECK(main.name_of(main.nodes[3]) == "downsample");
  CHECK(op.type == OpType::conv_2d);
  CHECK(op.kernel_size() == Extent{7, 7});
  CHECK(op.kernel.stride == Extent{4, 4});
  CHECK(op.kernel.padding == Padding::same);
  CHECK(op.activation == Activation::relu6);
  CHECK(op.weights().quantization.scale_count() == 24);
  CHECK(op.weights().value_count() == 24 * 7 * 7 * 16);
  CHECK(op.bias().type == int32);
  CHECK(main.nodes[11].op.input(1).integer() == 3);
}

TEST_CASE("every published model loads", "[.corpus]") {
  int models = 0;
  for (const auto& entry : std::filesystem::directory_iterator{corpus() + "/real"}) {
    if (entry.path().extension() != ".tflite") continue;
    INFO(entry.path());
    CHECK_FALSE(load_model(entry.path().string()).subgraphs()[0].nodes.empty());
    ++models;
  }
  CHECK(models > 0);
}

}  // namespace opgate::test::reader_test
