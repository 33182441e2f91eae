#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include <opgate/compiler/program_file.hpp>
#include <opgate/frontend/load.hpp>

#include "harness.hpp"
#include "support/folder.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test::files_test {

namespace fs = std::filesystem;

const std::string format_1 = OPGATE_SOURCE_DIR "/tests/compiler/format-1";
const std::string spotter = OPGATE_SOURCE_DIR "/examples/models/keyword_spotter.tflite";

std::string read(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}
void write(const std::string& path, const std::string& text) { std::ofstream{path, std::ios::binary} << text; }

/// The exit status. What it prints goes to the file "said".
int command(const Folder& folder, const std::string& arguments) {
  const std::string line = "cd '" + folder.path() + "' && '" OPGATE_COMMAND "' " + arguments + " >said 2>&1";
  REQUIRE(std::system((line + "; echo $? >status").c_str()) == 0);
  return std::stoi(read(folder / "status"));
}

Numbers fixture_input() {
  return tabulated({32}, [](const Sizes& i) { return i[0] * 37 % 256 - 128; });
}

/// What TFLite 2.19.1's reference kernels give for the model that the fixture came from.
const std::vector<Numbers> fixture_outputs{{-78, -85, -89, -101, -80, -80, -94, -82, -88, -95, -60, -93}};

TEST_CASE("a program in format 1 still opens, and gives what it gave") {
  Evaluator evaluator{load_program(format_1)};
  CHECK(evaluate(evaluator, {fixture_input()}) == fixture_outputs);
}

TEST_CASE("saving what was loaded gives the same files") {
  const Folder folder;
  save_program(load_program(format_1), folder / "new/deep");
  for (const std::string file : {"/program.json", "/constants.bin"})
    CHECK(read(folder / "new/deep" + file) == read(format_1 + file));
  CHECK(std::distance(fs::directory_iterator{folder / "new/deep"}, {}) == 2);
}

TEST_CASE("a name of any bytes stays text") {
  const Folder folder;
  Program program = load_program(format_1);
  program.inputs[0].name = "a\"b\\\n\xff";
  save_program(program, folder.path());
  CHECK(load_program(folder.path()).inputs[0].name == "a\"b\\\n\xef\xbf\xbd");
}

TEST_CASE("damage is named") {
  const Folder folder;
  fs::copy(format_1, folder.path());
  const std::string text = read(folder / "program.json");
  const auto after = [&](const std::string& from, const std::string& to) {
    std::string changed = text;
    write(folder / "program.json", changed.replace(changed.find(from), from.size(), to));
    return error_of([&] { load_program(folder.path()); });
  };
  CHECK(contains(after(R"("format": 1)", R"("format": 2)"), "reads format 1, not 2"));
  CHECK(contains(after(R"("type": "conv")", R"("type": "CONV_2D")"),
                 "segments[0].primitives[0].type: expected one of conv,"));
  CHECK(contains(after(R"("offset": 0)", R"("offset": 1)"),
                 "segments[0].primitives[0]: a feature map lies outside its buffer"));
  CHECK(contains(after(R"("stride": [1, 1])", R"("stride": [2, 1])"),
                 "the window does not cover the padded input exactly"));
  CHECK(contains(after(R"("rounding")", R"("shift": 3, "rounding")"), "shift: this primitive takes none"));
  CHECK(contains(after(R"(-22, "shape")", R"(40000, "shape")"), "quantization.input-zero-point"));

  write(folder / "program.json", text);
  std::string constants = read(folder / "constants.bin");
  constants[3] ^= 1;
  write(folder / "constants.bin", constants);
  CHECK(contains(error_of([&] { load_program(folder.path()); }), "constants.bin is damaged"));
  fs::remove(folder / "constants.bin");
  const std::string missing = error_of([&] { load_program(folder.path()); });
  CHECK(contains(missing, "cannot read " + folder.path()));
  CHECK(contains(missing, "constants.bin"));
}

TEST_CASE("no change to a number makes the evaluator stray") {
  const Program sound = load_program(format_1);
  int refused = 0;
  for_seeds(1500, [&](Dice& dice) {
    Program program = sound;
    std::vector<Primitive>& primitives = program.segments[0].primitives;
    Primitive& p = primitives[dice.between(0, std::ssize(primitives) - 1)];
    FeatureMap& map = *dice.one_of({&p.input, &p.input2, &p.output});
    const auto value = dice.one_of<std::int64_t>({-1, 0, 1, 2, 3, 64, 65536, 2147483647, saturated, -saturated});
    if (dice.coin()) {
      *dice.one_of({&map.offset, &map.row_stride, &map.column_stride, &p.table, &p.weights.values, &p.weights.biases,
                    &p.weights.multipliers, &p.weights.shifts, &p.kernel.border.top, &p.kernel.border.right,
                    &p.clamp.min}) = value;
    } else {
      *dice.one_of({&map.buffer, &map.zero_point, &map.height, &map.width, &map.depth, &p.scale.shift, &p.kernel.size.h,
                    &p.kernel.stride.w, &p.kernel.dilation.h, &p.weights.zero_point}) =
          static_cast<std::int32_t>(value);
    }
    const std::string error = error_of([&] {
      Evaluator evaluator{program};
      evaluate(evaluator, {fixture_input()});
    });
    INFO(error);
    CHECK((error.empty() || error.starts_with("segments[0].primitives[") || error.starts_with("primitive ")));
    refused += error.empty() ? 0 : 1;
  });
  CHECK(refused > 300);
}

TEST_CASE("a save that fails leaves the old program whole") {
  const Folder folder;
  fs::copy(format_1 + "/constants.bin", folder.path());
  fs::create_directory(folder / "program.json");
  CHECK(contains(error_of([&] { save_program(Program{}, folder.path()); }), "cannot write"));
  CHECK(read(folder / "constants.bin") == read(format_1 + "/constants.bin"));
  CHECK(std::distance(fs::directory_iterator{folder.path()}, {}) == 2);
}

TEST_CASE("the commands lower, list and run", "[posix]") {
  const Folder folder;
  CHECK(command(folder, "lower '" + spotter + "' --output program") == 0);
  CHECK(load_program(folder / "program").segments.size() == lower(load_model(spotter), u55()).segments.size());
  CHECK(command(folder, "lower '" + spotter + "' --format text") == 0);
  CHECK(contains(read(folder / "said"), "\nsegment 0\n"));
  CHECK(command(folder, "lower '" + spotter + "' --target ethos-u85-256 --output other") == 2);
  CHECK(contains(read(folder / "said"), "lower does not handle ethos-u85-256"));
  CHECK_FALSE(fs::exists(folder / "other"));

  const auto raw = [](const Numbers& values) { return std::string(values.begin(), values.end()); };
  write(folder / "in", raw(fixture_input()));
  CHECK(command(folder, "run '" + format_1 + "' --input in --output out") == 0);
  CHECK(read(folder / "out") == raw(fixture_outputs[0]));
  CHECK(command(folder, "run '" + format_1 + "' --input in --output out more") == 2);
  CHECK(contains(read(folder / "said"), "--output names 2 files, but there is 1 output"));
  write(folder / "in", "short");
  CHECK(command(folder, "run '" + format_1 + "' --input in --output out") == 2);
  CHECK(contains(read(folder / "said"), "has 5 bytes, but the input image is int8[1,4,4,2], which takes 32"));
  CHECK(read(folder / "out") == raw(fixture_outputs[0]));
}

TEST_CASE("a model that cannot be lowered has exit status 1, and writes nothing", "[posix]") {
  const Folder folder;
  const Tensor pixel = Tensor{DataType::int8, {1, 1, 1, 1}}.quantized(0.5F);
  save(folder / "model.tflite", write_tflite(Operator{ops::conv_2d, {pixel, pixel, int32_list({0})}, {pixel}}));
  CHECK(command(folder, "lower model.tflite --output program") == 1);
  CHECK(contains(read(folder / "said"), "weights.constant"));
  CHECK_FALSE(fs::exists(folder / "program"));
}

}  // namespace opgate::test::files_test
