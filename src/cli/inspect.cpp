#include <string>

#include <opgate/report/inspection.hpp>

#include "commands.hpp"
#include "console.hpp"

namespace opgate::cli {

int inspect_command(const InspectArguments& arguments) {
  const std::string name = arguments.model == "-" ? "standard input" : arguments.model;
  const CompiledModel model = load_compiled_model(arguments.model);
  const Inspection found = [&] {
    try {
      return inspect(model, {name, arguments.system_config, arguments.memory_mode, arguments.commands});
    } catch (const Error& error) {
      throw error.in_file(name);
    }
  }();
  print(arguments.format == "json" ? inspection_json(found) : inspection_text(found));
  return exit_done;
}

}  // namespace opgate::cli
