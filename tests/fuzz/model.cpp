// Any model format, through check, the reports, lower, the program's reader and run, and then fix, compile, inspect and
// verify. What opgate compiles must compute what its source does.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>

#include <opgate/frontend/detail/signatures.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/report/verification.hpp>

#include "exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace opgate;
  const auto bytes = std::as_bytes(std::span{data, size});
  const auto graph = fuzz::unless_refused([bytes] { return load_model(bytes); });
  if (!graph) return 0;
  const std::size_t choice = std::hash<std::string_view>{}(detail::as_text(bytes));
  fuzz::report(*graph, choice);
  // What we write we must be able to read, so this unpack() may not refuse.
  if (const auto program = fuzz::lowered(*graph)) fuzz::run(fuzz::unpack(fuzz::pack(*program)), bytes);

  const auto fixed = fuzz::fixed(*graph, bytes, choice);
  const std::span<const std::byte> source = fixed ? *fixed : bytes;
  const auto file = fuzz::compiled(source, choice);
  if (!file || is_compiled_model(*graph)) return 0;
  const CompiledModel model = load_compiled_model(*file);
  fuzz::inspect_and_run(model, bytes);
  const auto result = fuzz::verified(source, model);
  if (result && (result->outcome == Verification::Outcome::differ || result->outcome == Verification::Outcome::faulty))
    throw std::logic_error(verification_text(*result));
  return 0;
}
