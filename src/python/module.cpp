#include "module.hpp"

#include <exception>

#include <opgate/compiler/compile.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/prebuilt_docs.hpp>

namespace opgate::python {
namespace {

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto raise = [](const char* type_name, auto... arguments) {
    const nb::object type = nb::module_::import_("opgate._errors").attr(type_name);
    PyErr_SetObject(type.ptr(), type(to_str(arguments)...).ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const DoesNotFit& error) {
    const nb::object type = nb::module_::import_("opgate._errors").attr("DoesNotFit");
    PyErr_SetObject(type.ptr(), type(to_str(error.what()), error.smallest().arena_bytes).ptr());
  } catch (const Declined& error) {
    raise("Declined", error.what(), error.rule());
  } catch (const Error& error) {
    raise("Error", error.what(), name(error.code()));
  }
}

using Words = std::vector<std::string>;

void bind_catalogue(nb::module_& module) {
  module.def(
      "rules_json",
      [](const Words& targets, std::string_view vela, const Words& types) {
        return document_rules({targets, vela, types}, DocFormat::json);
      },
      WithoutGil{});
  module.def("explain", explain_rule, WithoutGil{});
  module.def("targets", [] {
    std::vector<std::tuple<std::string_view, std::string_view, std::string_view, Words>> rows;
    for (const Prebuilt& entry : prebuilt_targets()) {
      rows.emplace_back(entry.target.name, entry.vela, entry.target.summary,
                        Words{entry.configurations.begin(), entry.configurations.end()});
    }
    return rows;
  });
}

}  // namespace
}  // namespace opgate::python

NB_MODULE(_core, module) {
  nanobind::register_exception_translator(opgate::python::raise_in_python);
  module.attr("version") = OPGATE_VERSION;
  module.attr("default_target") = opgate::default_target;
  opgate::python::bind_catalogue(module);
  opgate::python::bind_checking(module);
  opgate::python::bind_compiling(module);
  opgate::python::bind_graphs(module);
  opgate::python::bind_fixing(module);
  opgate::python::bind_inspecting(module);
  opgate::python::bind_programs(module);
  opgate::python::bind_running(module);
}
