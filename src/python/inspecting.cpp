#include <string>
#include <tuple>

#include <opgate/report/inspection.hpp>

#include "module.hpp"

namespace opgate::python {

void bind_inspecting(nb::module_& module) {
  module.def("inspect", [](const nb::bytes& contents, const std::string& name, const std::string& system_config,
                           const std::string& memory_mode, bool commands) {
    const auto file = span_of(contents);
    const nb::gil_scoped_release unlocked;
    try {
      const Inspection found = inspect(load_compiled_model(file), {name, system_config, memory_mode, commands});
      return std::tuple{inspection_json(found), inspection_text(found)};
    } catch (const Error& error) {
      throw error.in_file(name);
    }
  });
}

}  // namespace opgate::python
