#include <opgate/report/fix.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "io/staged_file.hpp"

namespace opgate::cli {

int fix_command(const FixArguments& arguments) {
  if (io::would_replace(arguments.output, arguments.model)) {
    throw Error(ErrorCode::invalid, "--output names the model itself, which fix never changes; name another file");
  }
  const FixedModel fixed = fix_model(arguments.model, require_target(arguments.target, arguments.vela),
                                     {.exact = arguments.exact, .change_ports = arguments.change_ports});
  fixed.save(arguments.output);
  print(arguments.format == "json" ? fix_json(fixed) : fix_text(fixed, wants_colour()));
  return exit_done;
}

}  // namespace opgate::cli
