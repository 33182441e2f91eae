#include <string>
#include <tuple>

#include <opgate/prebuilt.hpp>
#include <opgate/report/fix.hpp>

#include "module.hpp"

namespace opgate::python {

void bind_fixing(nb::module_& module) {
  module.def("fix", [](const nb::bytes& contents, const std::string& name, const std::string& target,
                       const std::string& vela, bool exact, bool change_ports) {
    const auto file = span_of(contents);
    FixedModel fixed;
    {
      const nb::gil_scoped_release unlocked;
      const Target chosen = require_target(target.empty() ? default_target : target, vela);
      try {
        fixed = fix_model(file, chosen, {.exact = exact, .change_ports = change_ports});
      } catch (const Error& error) {
        throw error.in_file(name);
      }
    }
    fixed.model = name;
    return std::tuple{nb::bytes{reinterpret_cast<const char*>(fixed.file.data()), fixed.file.size()}, fix_json(fixed),
                      fix_text(fixed)};
  });
  module.def("save_file", [](const nb::bytes& contents, const nb::bytes& path) {
    const auto file = span_of(contents);
    FixedModel{.file = {file.begin(), file.end()}}.save({path.c_str(), path.size()});
  });
}

}  // namespace opgate::python
