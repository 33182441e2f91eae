#pragma once

#include <string_view>
#include <vector>

#include <opgate/prebuilt.hpp>
#include <opgate/report/report.hpp>

namespace opgate::test {

inline std::vector<Report> on(const Graph& graph, std::string_view target = "ethos-u55",
                              std::string_view vela = "5.1") {
  return {make_report(graph, require_target(target, vela), {.model = "net.tflite"})};
}

}  // namespace opgate::test
