#include <map>

#include <opgate/frontend/load.hpp>
#include <opgate/report/inspection.hpp>

#include "io/npy.hpp"
#include "steps.hpp"
#include "support/checks.hpp"
#include "support/compiled_writer.hpp"

namespace opgate::test::raw_output_test {

/// In the order of their names, which puts cmd_data first as Vela does.
using Arrays = std::map<std::string, std::string>;

template <class T>
std::string text_of(std::span<const T> elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

std::string bytes_array(std::span<const std::byte> bytes) {
  return io::npy::write_header(DataType::uint8, std::vector<std::int64_t>{std::ssize(bytes)}) + text_of(bytes);
}

std::string numbers(const std::vector<std::int64_t>& values) {
  return io::npy::write_header(DataType::int64, std::vector<std::int64_t>{std::ssize(values)}) +
         text_of(std::span{values});
}

Arrays copying_model() {
  return {{"cmd_data", bytes_array(payload_of(Words{}.copy(0, 32, 32).stop().bytes(), chips::ethos_u65_256))},
          {"weight_data", bytes_array(std::vector<std::byte>(48))},
          {"scratch_shape", numbers({64})},
          {"scratch_fast_shape", numbers({4096})},
          {"scratch_fast_region", numbers({2})},
          {"input_shape", numbers({1, 2, 8})},
          {"input_elem_size", numbers({2})},
          {"input_offset", numbers({0})},
          {"output_shape", numbers({1, 1, 32})},
          {"output_elem_size", numbers({1})},
          {"output_offset", numbers({32})}};
}

/// NumPy gives a member's size in its header, or in a Zip64 record, as its version of Python chooses.
std::string archive_of(const Arrays& arrays, bool zip64) {
  std::string file;
  const auto add = [&file](auto... values) { ((file += text_of(std::span<const decltype(values)>{&values, 1})), ...); };
  for (const auto& [name, array] : arrays) {
    const std::uint32_t size = zip64 ? ~0U : static_cast<std::uint32_t>(array.size());
    file += "PK\x03\x04" + std::string(14, '\0');
    add(size, size, static_cast<std::uint16_t>(name.size() + 4), static_cast<std::uint16_t>(zip64 ? 20 : 0));
    file += name + ".npy";
    if (zip64) add(std::uint32_t{0x00100001}, std::uint64_t{array.size()}, std::uint64_t{array.size()});
    file += array;
  }
  return file;
}

Inspection inspected(std::string_view file) { return inspect(load_compiled_model(std::as_bytes(std::span{file}))); }

TEST_CASE("Vela's raw output is read as a model of one segment") {
  for (const bool zip64 : {false, true}) {
    const Inspection found = inspected(archive_of(copying_model(), zip64));
    CHECK(found.container == "raw");
    CHECK(found.target == "ethos-u65-256");
    CHECK(found.arena_bytes == 64);
    CHECK(found.staging_bytes == 4096);
    CHECK(found.constant_bytes == 48);
    CHECK(found.inputs.at(0).type == DataType::int16);
    CHECK(found.inputs[0].shape == std::vector{1, 2, 8});
    CHECK(found.outputs.at(0).offset == 32);
    CHECK(found.segments.at(0).transfers == 1);
  }
}

TEST_CASE("what wants a source model says what the raw output is") {
  const std::string file = archive_of(copying_model(), true);
  CHECK(contains(error_of([&] { load_model(std::as_bytes(std::span{file})); }), "Vela's raw output"));
}

TEST_CASE("damaged raw output is refused with the cause") {
  const std::string file = archive_of(copying_model(), true);
  for (std::size_t size = 42; size < file.size(); size += 7) {
    CHECK(contains(error_of([&] { inspected(file.substr(0, size)); }), "raw output of Vela's is"));
  }
  const auto refusal_with = [](const std::string& name, const std::string& array) {
    Arrays arrays = copying_model();
    arrays[name] = array;
    return error_of([&] { inspected(archive_of(arrays, false)); });
  };
  CHECK(contains(refusal_with("input_offset", numbers({0, 16})), "do not match"));
  CHECK(contains(refusal_with("output_offset", numbers({-1})), "out of range"));
  CHECK(contains(refusal_with("input_elem_size", numbers({3})), "elements of 3 bytes"));
  CHECK(contains(refusal_with("weight_data", numbers({1})), "does not hold bytes"));
}

}  // namespace opgate::test::raw_output_test
