#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <opgate/compiler/verify.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/report/verification.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "io/tensor_file.hpp"
#include "progress.hpp"

namespace opgate::cli {
namespace {

void compare_given(Verifier& verifier, const InputArguments& arguments) {
  io::InputFiles files{arguments.words, verifier.inputs(), {arguments.batch, arguments.quantize}};
  Progress progress{files.batch().count};
  for (std::int64_t i = 0; i < files.batch().count; ++i, progress.advance()) {
    const io::InputFiles::Values values = files.next();
    verifier.compare(std::vector<std::span<const std::byte>>{values.begin(), values.end()});
  }
}

void compare_generated(Verifier& verifier, std::int64_t count) {
  Progress progress{count};
  for (std::int64_t i = 0; i < count; ++i, progress.advance()) verifier.compare_generated(1);
}

}  // namespace

int verify_command(const VerifyArguments& arguments) {
  Graph source = load_model(arguments.model);
  if (is_compiled_model(source)) {
    throw Error(ErrorCode::invalid,
                arguments.model + " is a compiled model; name the source first, and then what Vela made of it");
  }
  Verifier verifier{std::move(source), load_compiled_model(arguments.compiled), {arguments.tolerance, arguments.seed}};
  arguments.inputs.words.empty() ? compare_generated(verifier, arguments.count.value_or(verifier.usual_count()))
                                 : compare_given(verifier, arguments.inputs);

  Verification result = verifier.result();
  result.source = arguments.model;
  result.compiled = arguments.compiled;
  print(arguments.format == "json" ? verification_json(result) : verification_text(result, wants_colour()));
  switch (result.outcome) {
    case Verification::Outcome::agree: return exit_done;
    case Verification::Outcome::incomplete: return exit_bad_input;
    default: return exit_model_at_fault;
  }
}

}  // namespace opgate::cli
