// make_models DIR: writes the models that the benchmarks of time and memory read.

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <random>
#include <string>

#include <opgate/graph/builder.hpp>

#include "layers.hpp"
#include "support/tflite_writer.hpp"
#include "support/tosa_operators.hpp"
#include "support/tosa_writer.hpp"

namespace {

using namespace opgate;
namespace schema = opgate::detail::tflite;

/// Every tenth operator falls back to the CPU, so that segments and violations grow with the model.
/// In a chain each reads the one before; otherwise all read the input, and all are outputs.
Graph many_operators(int count, bool chain) {
  const Tensor image = Tensor{DataType::int8, {1, 8, 8, 8}}.quantized(0.1F);
  GraphBuilder builder;
  const TensorId input = builder.add_tensor(image, "input");
  std::vector<TensorId> results{input};
  for (int i = 0; i < count; ++i) {
    const TensorId source = chain ? results.back() : input;
    results.push_back(builder.add_tensor(image, "layer" + std::to_string(i)));
    builder.add_node({i % 10 == 9 ? OpType::sin : OpType::relu}, {{source}, {results.back()}});
  }
  builder.set_inputs({input});
  builder.set_outputs({chain ? results.end() - 1 : results.begin() + 1, results.end()});
  return std::move(builder).finish();
}

/// A network that grows by one operator at a time, each reading the result of the one before.
class Chain {
 public:
  explicit Chain(const Tensor& input) : last_(builder_.add_tensor(input, "input")) { builder_.set_inputs({last_}); }

  TensorId last() const { return last_; }

  /// The operator's other inputs must be constants, unless `second` is given.
  void add(const Operator& op, TensorId second = no_tensor) {
    Links links{{last_}};
    if (second != no_tensor) links.inputs.push_back(second);
    while (links.inputs.size() < op.inputs.size()) links.inputs.push_back(add_tensor(op.inputs[links.inputs.size()]));
    links.outputs = {last_ = add_tensor(op.outputs[0])};
    builder_.add_node(op.view(), links);
  }

  Graph finish() && {
    builder_.set_outputs({last_});
    return std::move(builder_).finish();
  }

 private:
  TensorId add_tensor(const Tensor& tensor) {
    return builder_.add_tensor(tensor, "t" + std::to_string(builder_.current().tensors.size()));
  }

  GraphBuilder builder_;
  TensorId last_;
};

/// Each block is a convolution with weights of its own, a float square for fix to replace, and a residual sum.
Graph residual_blocks(int count) {
  std::minstd_rand random;
  const Tensor image = Tensor{DataType::int8, {1, 16, 16, 32}}.quantized(0.05F), real{DataType::float32, image.shape};
  Chain chain{image};
  for (int i = 0; i < count; ++i) {
    Operator conv = benchmark::convolution(1);
    conv.inputs[0] = conv.outputs[0] = image;
    std::ranges::generate(conv.inputs[1].data, [&random] { return static_cast<std::byte>(random() % 15 - 7); });
    const TensorId start = chain.last();
    chain.add(conv);
    chain.add({OpType::dequantize, {image}, {real}});
    chain.add({OpType::square, {real}, {real}});
    chain.add({OpType::quantize, {real}, {image}});
    chain.add({OpType::sub, {image, image}, {image}}, start);
  }
  return std::move(chain).finish();
}

/// Each block is a convolution, a rescale and a clamp.
Graph tosa_blocks(int count) {
  namespace tosa = test::tosa;
  const Tensor image = tosa::i8({1, 16, 16, 32});
  const Operator conv = tosa::conv(image, {32, 1, 1, 32});
  Chain chain{image};
  for (int i = 0; i < count; ++i) {
    chain.add(conv);
    chain.add(tosa::rescale(conv.outputs[0], DataType::int8));
    chain.add(tosa::clamp(image, 0, 100));
  }
  return std::move(chain).finish();
}

/// One FULLY_CONNECTED whose 3 GiB of weights lie after the flatbuffer, and all have to be summed.
/// The file is sparse where the file system allows.
void write_huge(const std::filesystem::path& path) {
  constexpr std::int32_t inputs = 1 << 16;
  constexpr std::int32_t outputs = 3 << 14;
  constexpr std::uint64_t offset = 4096;
  constexpr std::uint64_t size = std::uint64_t{inputs} * outputs;

  flatbuffers::FlatBufferBuilder file;
  const auto matrix = [&file](std::int32_t rows, std::int32_t columns, std::uint32_t buffer) {
    const std::vector shape{rows, columns};
    const std::vector scales{0.1F};
    const std::vector<std::int64_t> zero_points{0};
    const auto quantization = schema::CreateQuantizationDirect(file, &scales, &zero_points);
    return schema::CreateTensorDirect(file, &shape, test::writer::code_of(DataType::int8), buffer, "matrix",
                                      quantization);
  };
  const std::vector tensors{matrix(1, inputs, 0), matrix(outputs, inputs, 1), matrix(1, outputs, 0)};
  const std::vector operands{0, 1};
  const std::vector fed{0};
  const std::vector results{2};
  const std::vector operators{schema::CreateOperatorDirect(file, 0, &operands, &results)};
  const std::vector subgraphs{schema::CreateSubgraphDirect(file, &tensors, &fed, &results, &operators)};
  const std::vector kinds{
      schema::CreateOperatorKind(file, 0, 0, 1, static_cast<std::int32_t>(OpType::fully_connected))};
  const std::vector buffers{schema::CreateBuffer(file), schema::CreateBuffer(file, 0, offset, size)};
  test::save(path,
             test::writer::finish(file, schema::CreateModelDirect(file, 3, &kinds, &subgraphs, nullptr, &buffers)));
  std::filesystem::resize_file(path, offset + size);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: make_models DIR\n", stderr);
    return 2;
  }
  const std::filesystem::path folder = argv[1];
  for (const int count : {1'000, 10'000, 100'000}) {
    test::save(folder / ("chain-" + std::to_string(count) + ".tflite"),
               test::write_tflite(many_operators(count, true)));
    test::save(folder / ("wide-" + std::to_string(count) + ".tflite"),
               test::write_tflite(many_operators(count, false)));
  }
  for (const int count : {20, 200}) {
    const std::string stem = "blocks-" + std::to_string(count);
    test::save(folder / (stem + ".tflite"), test::write_tflite(residual_blocks(count)));
    test::save(folder / (stem + ".tosa"), test::write_tosa(tosa_blocks(count)));
  }
  test::save(folder / "valid.tflite", test::write_tflite(benchmark::convolution(1)));
  test::save(folder / "invalid.tflite", test::write_tflite(benchmark::convolution(6)));
  write_huge(folder / "huge.tflite");
}
