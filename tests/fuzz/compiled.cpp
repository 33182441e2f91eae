// A compiled model, through the container's reader, the disassembler, the estimate and run. After a first part that is
// not empty, it is also verified against that.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "exercise.hpp"
#include "stream_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace opgate;
  const auto input = fuzz::Numbered::read(std::as_bytes(std::span{data, size}));
  const auto middle = input.bytes.begin() + std::min<std::ptrdiff_t>(input.number, std::ssize(input.bytes));
  // Copies, which are aligned as files are.
  const std::vector source(input.bytes.begin(), middle), file(middle, input.bytes.end());
  const auto model = fuzz::unless_refused([&file] { return load_compiled_model(file); });
  if (!model) return 0;
  fuzz::inspect_and_run(*model, file);
  fuzz::verified(source, *model);
  return 0;
}
