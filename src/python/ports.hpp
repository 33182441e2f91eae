#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <opgate/compiler/program.hpp>

#include "module.hpp"

/// Ports and their values, to and from Python.
namespace opgate::python {

inline nb::list rows_of(const std::vector<Port>& ports) {
  nb::list rows;
  for (const Port& port : ports) {
    rows.append(nb::make_tuple(to_str(port.name), name(port.type), port.shape, port.scale, port.zero_point));
  }
  return rows;
}

inline std::vector<std::span<const std::byte>> spans_of(const std::vector<nb::bytes>& inputs) {
  std::vector<std::span<const std::byte>> spans;
  spans.reserve(inputs.size());
  for (const nb::bytes& input : inputs) spans.push_back(span_of(input));
  return spans;
}

inline nb::list list_of(const std::vector<std::vector<std::byte>>& outputs) {
  nb::list results;
  for (const std::vector<std::byte>& output : outputs) results.append(nb::bytes(output.data(), output.size()));
  return results;
}

}  // namespace opgate::python
