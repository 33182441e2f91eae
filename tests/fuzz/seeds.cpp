// fuzz_seeds FOLDER MODEL... writes each fuzzer's seeds to a folder in FOLDER: each model, each of its operators alone,
// since small inputs mutate better, what those lower and compile to, and the parts of a compiled model.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/compiler/compiled_model.hpp>
#include <opgate/frontend/load.hpp>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/stream/executor.hpp"
#include "ethos_u/stream/weights.hpp"
#include "exercise.hpp"
#include "io/npy.hpp"
#include "io/read_file.hpp"
#include "stream_input.hpp"
#include "support/stream_writer.hpp"
#include "support/tflite_writer.hpp"
#include "support/tosa_writer.hpp"

namespace opgate::fuzz {
namespace {

void write_compiled_seed(const std::filesystem::path& path, std::vector<std::byte> source,
                         std::span<const std::byte> file) {
  const auto length = static_cast<std::uint32_t>(source.size());
  source.insert(source.end(), file.begin(), file.end());
  test::save(path, Numbered{length, source}.written());
}

void write_array_seeds(const std::filesystem::path& folder) {
  const std::vector<std::int64_t> shape{4, 1, 2, 3};
  for (const DataType type : {DataType::int8, DataType::int16, DataType::int32, DataType::float32, DataType::float64}) {
    const std::string file = io::npy::write_header(type, shape) + std::string(24 * bit_width(type) / 8, '@');
    const auto bytes = std::as_bytes(std::span{file});
    test::save(folder / name(type), {bytes.begin(), bytes.end()});
  }
}

void write_seeds(const std::filesystem::path& folder, const std::string& name, const Graph& graph) {
  if (is_tosa(graph)) return test::save(folder / "tosa" / name, test::write_tosa(graph));
  const std::vector<std::byte> source = test::write_tflite(graph);
  test::save(folder / "tflite" / name, source);
  if (const auto file = compiled(source, name.size())) write_compiled_seed(folder / "compiled" / name, source, *file);
  if (const auto program = lowered(graph)) test::save(folder / "program" / name, pack(*program));
}

/// The first segment, and each of its operations alone with the weights that it reads.
void write_stream_seeds(const std::filesystem::path& folder, const std::string& name, const CompiledModel& model) {
  using namespace detail::stream;
  const Hardware& chip = *model.container().hardware;
  const detail::NpuSegment& segment = model.container().segments[0];
  const auto save_stream = [&](const std::string& file, std::vector<std::byte> commands,
                               std::span<const std::byte> constants) {
    const auto number = std::ssize(commands) * 256 + (std::ranges::find(chips::all, &chip) - chips::all.begin());
    commands.insert(commands.end(), constants.begin(), constants.end());
    test::save(folder / "stream" / file, Numbered{static_cast<std::uint32_t>(number), commands}.written());
  };
  save_stream(name, {segment.payload.commands.begin(), segment.payload.commands.end()}, segment.constants);

  const Stream stream = decode(segment.payload.commands, chip);
  std::vector<std::byte> arena(model.container().arena_bytes), staging(segment.region_bytes[2]);
  const Regions regions{Region::read_only(segment.constants), Region::read_write(arena), Region::read_write(staging)};
  Executor{stream}.run(regions, {}, [&](std::size_t step) {
    if (stream.steps[step].operation() == nullptr) return;
    Operation operation = *stream.steps[step].operation();
    const std::string file = name + "-" + std::to_string(step);
    std::vector<std::byte> constants;
    for (CoreConstants& core : operation.cores) {
      for (ByteRange* range : {&core.weights, &core.scales}) {
        const auto bytes = regions[range->region].bytes.subspan(range->offset, range->size);
        *range = {0, std::ssize(constants), range->size};
        constants.insert(constants.end(), bytes.begin(), bytes.end());
      }
    }
    save_stream(file, test::commands_of({operation}, chip), constants);
    if (constants.empty()) return;
    const auto count = static_cast<std::uint32_t>(WeightOrder{operation, 0, chip}.size());
    test::save(folder / "weights" / file,
               Numbered{count, std::span{constants}.first(operation.cores[0].weights.size)}.written());
  });
}

void write_all_seeds(const std::filesystem::path& folder, const std::filesystem::path& model) {
  const std::string name = model.stem().string();
  const std::vector<std::byte> file = io::read_file(model.string());
  if (const auto compiled = unless_refused([&file] { return load_compiled_model(file); })) {
    write_compiled_seed(folder / "compiled" / name, {}, file);
    if (model.extension() == ".tflite") write_stream_seeds(folder, name, *compiled);
    return;
  }
  const Graph graph = load_model(file);
  write_seeds(folder, name, graph);
  const std::span<const Node> nodes = graph.subgraphs()[0].nodes;
  for (std::size_t i = 0; nodes.size() > 1 && i < nodes.size(); ++i) {
    write_seeds(folder, name + "-" + std::to_string(i), graph_of(Operator::copy_of(nodes[i].op)));
  }
}

}  // namespace
}  // namespace opgate::fuzz

int main(int argc, char** argv) {
  opgate::fuzz::write_array_seeds(std::filesystem::path{argv[1]} / "npy");
  for (int i = 2; i < argc; ++i) opgate::fuzz::write_all_seeds(argv[1], argv[i]);
}
