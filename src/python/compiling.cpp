#include <string>
#include <utility>

#include <opgate/compiler/compile.hpp>
#include <opgate/report/footprint.hpp>

#include "io/staged_file.hpp"
#include "module.hpp"

namespace opgate::python {

void bind_compiling(nb::module_& module) {
  module.def("compile", [](const nb::bytes& contents, std::string target, bool for_size, const std::string& sram,
                           std::string system_config, std::string memory_mode, std::vector<std::string> ignore_ops) {
    CompileOptions options{std::move(target),
                           for_size ? Optimise::size : Optimise::speed,
                           {},
                           std::move(system_config),
                           std::move(memory_mode),
                           std::move(ignore_ops)};
    if (!sram.empty()) options.sram_bytes = parse_size(sram);
    const auto [file, footprint] = [&options, model = span_of(contents)] {
      const nb::gil_scoped_release unlocked;
      return compile(model, options);
    }();
    return std::tuple{nb::bytes{file.data(), file.size()}, footprint_json(footprint), footprint_text(footprint)};
  });
  module.def("save", [](const nb::bytes& path, const nb::bytes& contents) {
    io::StagedFile{{path.c_str(), path.size()}, span_of(contents)}.commit();
  });
}

}  // namespace opgate::python
