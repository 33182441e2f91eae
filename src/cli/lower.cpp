#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include <opgate/compiler/evaluate.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/compiler/program_file.hpp>
#include <opgate/frontend/detail/signatures.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/program_listing.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "io/mapped_file.hpp"
#include "io/staged_file.hpp"

namespace opgate::cli {
namespace {

std::vector<detail::MappedFile> open_tensors(const std::vector<std::string>& paths) {
  std::vector<detail::MappedFile> files;
  for (const std::string& path : paths) {
    try {
      if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) throw Error("it is a folder");
      files.emplace_back(path);
    } catch (const Error& error) {
      throw Error("cannot read " + path + ": " + error.what());
    }
  }
  return files;
}

/// Opening it anew would empty a file that it is redirected to.
bool is_standard_output(const std::string& path) { return path == "-" || path == "/dev/stdout"; }

/// Asked before the work, which may be long. A segment that the program lacks is left for the evaluator to refuse.
void require_a_file_for_each_result(const Program& program, const RunArguments& arguments) {
  if (arguments.segment >= std::ssize(program.segments)) return;
  const bool whole = arguments.segment < 0;
  const std::size_t results = (whole ? program.outputs : program.segments[arguments.segment].outputs).size();
  if (arguments.outputs.size() == results) return;
  throw Error(fmt::format("--output names {}, but the {} has {}", detail::counted(arguments.outputs.size(), "file"),
                          whole ? "model" : "segment", detail::counted(results, "result")));
}

/// Writes them all or none.
void write_tensors(const std::vector<std::string>& paths, const std::vector<Evaluator::Bytes>& tensors) {
  std::deque<detail::StagedFile> files;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!is_standard_output(paths[i])) files.emplace_back(paths[i], tensors[i]);
  }
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (is_standard_output(paths[i]) && !tensors[i].empty()) print(detail::as_text(tensors[i]));
  }
  for (detail::StagedFile& file : files) file.commit();
}

}  // namespace

int lower_command(const LowerArguments& arguments) {
  if (arguments.output.empty() && arguments.format.empty()) {
    throw Error("give --output DIR to write the program, or --format text to list it");
  }
  const Target target = require_target(arguments.target, arguments.vela);
  try {
    const Program program = lower(load_model(arguments.model), target);
    if (!arguments.output.empty()) save_program(program, arguments.output);
    print(arguments.format.empty()
              ? detail::escape_terminal(arguments.output) + ": " + detail::listing::summary(program) + "\n"
              : program_listing(program));
  } catch (const Declined& declined) {
    complain(declined.what());
    return exit_model_at_fault;
  }
  return exit_done;
}

int run_command(const RunArguments& arguments) {
  Evaluator evaluator{load_program(arguments.program)};
  require_a_file_for_each_result(evaluator.program(), arguments);
  const std::vector<detail::MappedFile> files = open_tensors(arguments.inputs);
  std::vector<std::span<const std::byte>> inputs;
  inputs.reserve(files.size());
  for (const detail::MappedFile& file : files) inputs.push_back(file.bytes());
  write_tensors(arguments.outputs,
                arguments.segment < 0 ? evaluator.run(inputs) : evaluator.run_segment(arguments.segment, inputs));
  return exit_done;
}

}  // namespace opgate::cli
