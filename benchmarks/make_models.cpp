// make_models DIR: writes the models that the benchmarks of time and memory read.

#include <cstdio>
#include <filesystem>
#include <string>

#include <opgate/graph/builder.hpp>

#include "layers.hpp"
#include "support/tflite_writer.hpp"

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
  test::save(folder / "valid.tflite", test::write_tflite(benchmark::convolution(1)));
  test::save(folder / "invalid.tflite", test::write_tflite(benchmark::convolution(6)));
  write_huge(folder / "huge.tflite");
}
