// A .npy or raw file, as `run` and `verify` read it for a port.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "exercise.hpp"
#include "io/staged_file.hpp"
#include "io/tensor_file.hpp"
#include "support/folder.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace opgate;
  static const test::Folder folder;
  io::StagedFile{folder / "input", std::as_bytes(std::span{data, size})}.commit();
  for (const DataType type : {DataType::int8, DataType::int16, DataType::int32}) {
    const Port port{.name = "input", .type = type, .shape = {1, 2, 3}, .scale = 0.5F};
    fuzz::unless_refused([&] {
      io::TensorReader reader{folder / "input", port, {.raw_batch = size % 4 == 0, .quantize = true}};
      for (std::int64_t i = 0; i < reader.batch().count; ++i) {
        if (std::ssize(reader.next()) != port.byte_size()) std::abort();
      }
      return true;
    });
  }
  return 0;
}
