#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#include <opgate/frontend/load.hpp>

#include "io/mapped_file.hpp"
#include "raw_model.hpp"
#include "support/folder.hpp"

namespace opgate::test::files_test {

using namespace std::string_view_literals;

const std::string example = OPGATE_SOURCE_DIR "/examples/models/keyword_spotter.tflite";
constexpr std::size_t example_operators = 8;

std::size_t operators_in(const std::string& path) { return load_model(path).subgraphs()[0].nodes.size(); }

TEST_CASE("a model is known by its content, whatever its name") {
  const Folder folder;
  for (const char* name : {"MODEL.TFLITE", "model.json", "no extension", "modèle é.bin"}) {
    std::filesystem::copy_file(example, io::platform::native(folder / name));
    CHECK(operators_in(folder / name) == example_operators);
  }
  std::filesystem::copy_file(OPGATE_SOURCE_DIR "/examples/operators/strided_conv.json", folder / "conv.tflite");
  CHECK(operators_in(folder / "conv.tflite") == 1);
  CHECK(operators_in(OPGATE_SOURCE_DIR "/examples/models/mixed.nnapi.json") > 1);
}

TEST_CASE("a pipe is read to its end", "[posix]") {
  const Folder folder;
  const std::string pipe = folder / "pipe";
  REQUIRE(std::system(("mkfifo '" + pipe + "'").c_str()) == 0);
  Bytes sent(200'000);
  for (std::size_t i = 0; i < sent.size(); ++i) sent[i] = static_cast<std::byte>(i % 251);
  std::thread sender{[&] { save(pipe, sent); }};
  const opgate::detail::MappedFile file{pipe};
  sender.join();
  CHECK(std::ranges::equal(file.bytes(), sent));
}

TEST_CASE("a dash is standard input") {
  REQUIRE(std::freopen(example.c_str(), "rb", stdin) != nullptr);
  CHECK(operators_in("-") == example_operators);
  const Folder folder;
  save(folder / "empty", {});
  REQUIRE(std::freopen((folder / "empty").c_str(), "rb", stdin) != nullptr);
  CHECK(error_of([] { load_model("-"); }) == "standard input: the file is empty; download or export it again");
  // Windows keeps a file that is open.
  REQUIRE(std::freopen(example.c_str(), "rb", stdin) != nullptr);
}

TEST_CASE("a path that gives no file is named with the cause") {
  const Folder folder;
  CHECK(error_of([&] { load_model(folder / "absent"); }) == folder / "absent: No such file or directory");
  CHECK(contains(error_of([&] { load_model(folder / "."); }), "this is a folder"));
  CHECK(contains(error_of([] { load_model(example + '\0' + "x"); }), "null character"));
}

TEST_CASE("a file that is not a model is called what it is") {
  const std::string keras = "PK\3\4" + std::string(26, '\0') + "metadata.json{}";
  const std::string tar = std::string(257, 'n') + "ustar";
  const std::string licensed = "/*" + std::string(10'000, ' ') + "*/ unsigned char model[] = {";
  const std::pair<std::string_view, std::string_view> files[]{
      {tar, "tar or xz archive"},
      {"\xfd\x37zXZ", "tar or xz archive"},
      {"<?xml version=\"1.0\"?><Error>", "error page"},
      {licensed, "C source"},
      {"", "empty"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "git lfs pull"},
      {"\n\n<!DOCTYPE html>\n<html lang=\"en\">", "web page"},
      {"<html><head><title>404</title>", "web page"},
      {"\x1f\x8b\x08\0\0\0\0\0"sv, "gunzip"},
      {"PK\3\4\x14\0\0\0\x08\0"sv, "unzip"},
      {"unsigned char model_tflite[] = {\n  0x1c, 0x00, 0x00, 0x00, 0x54, 0x46, 0x4c, 0x33,", "xxd -r -p"},
      {"// Licence\nalignas(16) const uint8_t g[] = {0x20,0x0,0x0,0x0,0x54,0x46,0x4c,0x33,", "C source"},
      {"\x10\0\0\0TOSA\0\0"sv, "cut off or damaged"},
      {"\x1c\0\0\0ET12eh00"sv, "ExecuTorch"},
      {"\x08\x09\x12\x07pytorch", "ONNX"},
      {"\x89HDF\r\n\x1a\n", "Keras"},
      {keras, "Keras"},
      {"\xff\xfe{\0"sv, "UTF-16"},
      {"{\"modelTopology\": {}}", "JSON is not a model"},
      {"\x08\x01\x12\x07", "neither a TFLite model nor JSON"},
      {"// A note\n{}", "starts with a comment"},
      {"```json\n{}", "Markdown fence"},
      {"TFL3", "neither a TFLite model nor JSON"},
  };
  for (const auto& [content, cause] : files) {
    const Bytes bytes = bytes_of(content);
    const std::string message = error_of([&bytes] { load_model(bytes); });
    INFO(message);
    CHECK(contains(message, cause));
    CHECK_FALSE(contains(message, "\n"));
  }
}

TEST_CASE("a model that merely contains a signature is read") {
  RawModel raw;
  raw.tensor({1}, 0, "<html unsigned char ");
  const Bytes bytes = raw.finish();
  CHECK(load_model(bytes).subgraphs()[0].tensors.size() == 1);
}

// The file has a hole in place of the weights, so it takes no room on disk.
TEST_CASE("a model of 3 GiB keeps its buffers after its tables") {
  constexpr std::int32_t gibibyte = 1 << 30;
  constexpr std::uint64_t tables = 4096;
  RawModel raw;
  for (std::uint32_t i = 0; i < 3; ++i) {
    raw.buffers.push_back(schema::CreateBuffer(raw.file, 0, tables + std::uint64_t{i} * gibibyte, gibibyte));
    raw.tensor({gibibyte}, i + 1);
  }
  raw.op(raw.kind(OpType::add_n), {0, 1, 2}, {});
  const Folder folder;
  const std::string path = folder / "large.tflite";
  save(path, raw.finish());
  std::filesystem::resize_file(path, tables + 3ULL * gibibyte - 1);
  CHECK(contains(error_of([&path] { load_model(path); }), "cut off"));

  std::ofstream{path, std::ios::app | std::ios::binary} << '\x2a';
  const Graph graph = load_model(path);
  CHECK(graph.subgraphs()[0].nodes[0].op.input(2).integer(gibibyte - 1) == 0x2a);
}

}  // namespace opgate::test::files_test
