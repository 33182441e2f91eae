// Any model format, through check, the reports, lower, the program's reader and run.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include <opgate/frontend/detail/signatures.hpp>
#include <opgate/frontend/load.hpp>

#include "exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace opgate;
  const auto bytes = std::as_bytes(std::span{data, size});
  const auto graph = fuzz::unless_refused([bytes] { return load_model(bytes); });
  if (!graph) return 0;
  fuzz::report(*graph, std::hash<std::string_view>{}(detail::as_text(bytes)));
  // What we write we must be able to read, so this unpack() may not refuse.
  if (const auto program = fuzz::lowered(*graph)) fuzz::run(fuzz::unpack(fuzz::pack(*program)), bytes);
  return 0;
}
