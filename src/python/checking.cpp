#include <utility>

#include <opgate/frontend/load.hpp>
#include <opgate/report/survey.hpp>

#include "module.hpp"

namespace opgate::python {
namespace {

using Words = std::vector<std::string>;

using GivenModels = std::vector<std::tuple<const Graph*, std::string, nb::bytes>>;

Survey survey_models(const GivenModels& given, Words targets, Words backends, std::string vela, Words ignore_ops,
                     Words fail_on, Words allow, std::string sram, std::string flash, std::string system_config,
                     std::string memory_mode) {
  std::vector<NamedModel> models;
  models.reserve(given.size());
  for (const auto& [graph, name, file] : given) models.push_back({name, *graph, span_of(file)});
  const nb::gil_scoped_release unlocked;
  return survey(models, {.targets = std::move(targets),
                         .backends = std::move(backends),
                         .vela = std::move(vela),
                         .ignore_ops = std::move(ignore_ops),
                         .fail_on = std::move(fail_on),
                         .allow = std::move(allow),
                         .sram = std::move(sram),
                         .flash = std::move(flash),
                         .system_config = std::move(system_config),
                         .memory_mode = std::move(memory_mode)});
}

/// All its reports, or the one at `index`.
std::string render_survey(const Survey& result, std::optional<std::size_t> index, std::string_view format,
                          bool verbose) {
  const std::span<const Report> reports = index ? std::span{&result.reports.at(*index), 1} : std::span{result.reports};
  return render(format, reports, {.verbose = verbose});
}

}  // namespace

void bind_checking(nb::module_& module) {
  const nb::class_<Graph> graph(module, "Graph");
  module.def("load_file", [](const nb::bytes& path) {
    const std::string name{path.c_str(), path.size()};
    const nb::gil_scoped_release unlocked;
    return load_model(name);
  });
  module.def(
      "load_bytes",
      [](const nb::bytes& bytes) {
        const auto contents = span_of(bytes);
        const nb::gil_scoped_release unlocked;
        return load_model(contents);
      },
      nb::keep_alive<0, 1>());

  nb::class_<Survey>(module, "Survey")
      .def_ro("notes", &Survey::notes)
      .def("render", render_survey, nb::arg().none(), nb::arg(), nb::arg(), WithoutGil{});
  module.def("split_lists", [](const Words& lists) { return split_lists(lists); });
  module.def("survey", survey_models, nb::keep_alive<0, 1>());
}

}  // namespace opgate::python
