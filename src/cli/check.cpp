#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include <opgate/frontend/load.hpp>
#include <opgate/report/survey.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "io/read_file.hpp"

namespace opgate::cli {

int check_command(const CheckArguments& arguments) {
  const SurveyRequest request{.targets = arguments.targets,
                              .backends = arguments.backends,
                              .vela = arguments.vela,
                              .ignore_ops = arguments.ignore_ops,
                              .fail_on = arguments.fail_on,
                              .allow = arguments.allow,
                              .sram = arguments.sram,
                              .flash = arguments.flash,
                              .system_config = arguments.system_config,
                              .memory_mode = arguments.memory_mode};
  RenderOptions options{.verbose = arguments.verbose, .colour = wants_colour()};
  std::deque<std::vector<std::byte>> files;
  std::deque<Graph> graphs;
  std::vector<NamedModel> models;
  for (const std::string& path : arguments.models) {
    const std::string name = path == "-" ? "standard input" : path;
    try {
      const auto file =
          request.asks_about_memory() ? std::span{files.emplace_back(io::read_file(path))} : std::span<std::byte>{};
      models.push_back(
          {name, graphs.emplace_back(request.asks_about_memory() ? load_model(file) : load_model(path)), file});
    } catch (const Error& error) {
      complain(name + ": " + std::string{error.cause()});
      options.unreadable.push_back({name, std::string{error.cause()}});
    }
  }
  if (models.empty()) return exit_bad_input;

  const Survey result = survey(models, request, options.unreadable);
  std::ranges::for_each(result.notes, complain);
  print(render(arguments.format, result.reports, options));
  std::ranges::for_each(result.failures, complain);
  if (!options.unreadable.empty()) return exit_bad_input;
  return result.passed() ? exit_done : exit_model_at_fault;
}

}  // namespace opgate::cli
