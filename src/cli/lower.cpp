#include <string>

#include <opgate/compiler/lower.hpp>
#include <opgate/compiler/program_file.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/program_listing.hpp>

#include "commands.hpp"
#include "console.hpp"

namespace opgate::cli {

int lower_command(const LowerArguments& arguments) {
  if (arguments.output.empty() && arguments.format.empty()) {
    throw Error(ErrorCode::invalid, "give --output DIR to write the program, or --format text to list it");
  }
  const Target target = require_target(arguments.target, arguments.vela);
  try {
    const Program program = lower(load_model(arguments.model), target);
    if (!arguments.output.empty()) save_program(program, arguments.output);
    print(arguments.format.empty() ? printable(arguments.output) + ": " + program_summary(program) + "\n"
                                   : program_listing(program));
  } catch (const Declined& declined) {
    complain(declined.what());
    return exit_model_at_fault;
  }
  return exit_done;
}

}  // namespace opgate::cli
