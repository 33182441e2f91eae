// A model that Vela compiled, or its raw output, through the container's reader, the disassembler and the estimate.

#include <cstddef>
#include <cstdint>
#include <span>

#include <opgate/report/inspection.hpp>

#include "exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace opgate;
  const auto bytes = std::as_bytes(std::span{data, size});
  const auto found = fuzz::unless_refused([bytes] { return inspect(load_compiled_model(bytes), {.commands = true}); });
  if (found) {
    inspection_text(*found);
    inspection_json(*found);
  }
  return 0;
}
