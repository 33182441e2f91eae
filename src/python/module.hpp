#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

/// The private module opgate._core. The package's Python files make the public interface from it.
namespace opgate::python {

namespace nb = nanobind;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

inline std::span<const std::byte> span_of(const nb::bytes& bytes) {
  return std::as_bytes(std::span{bytes.c_str(), bytes.size()});
}

/// Names come from models and paths, and need not be UTF-8.
inline nb::str to_str(std::string_view text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

void bind_checking(nb::module_& module);
void bind_compiling(nb::module_& module);
void bind_fixing(nb::module_& module);
void bind_graphs(nb::module_& module);
void bind_inspecting(nb::module_& module);
void bind_programs(nb::module_& module);
void bind_running(nb::module_& module);

}  // namespace opgate::python
