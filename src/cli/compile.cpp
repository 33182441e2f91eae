#include <string>

#include <opgate/compiler/compile.hpp>
#include <opgate/report/footprint.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "io/staged_file.hpp"

namespace opgate::cli {

int compile_command(const CompileArguments& arguments) {
  CompileOptions options{.target = arguments.target,
                         .optimise = arguments.optimise == "size" ? Optimise::size : Optimise::speed,
                         .system_config = arguments.system_config,
                         .memory_mode = arguments.memory_mode,
                         .ignore_ops = arguments.ignore_ops};
  if (!arguments.sram.empty()) options.sram_bytes = parse_size(arguments.sram);
  if (io::would_replace(arguments.output, arguments.model))
    throw Error(ErrorCode::invalid, "--output names the model itself, which would be lost");
  try {
    const auto [file, footprint] = compile(arguments.model, options);
    io::StagedFile{arguments.output, file}.commit();
    print(arguments.format == "json" ? footprint_json(footprint) : footprint_text(footprint, arguments.output));
  } catch (const Declined& declined) {
    complain(declined.what());
    return exit_model_at_fault;
  }
  return exit_done;
}

}  // namespace opgate::cli
