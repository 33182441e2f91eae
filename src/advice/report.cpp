#include <span>

#include <opgate/graph/error.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/report.hpp>

#include "advice/build.hpp"

namespace opgate {

Report make_report(const Graph& graph, const Target& target, const ReportOptions& options) {
  return detail::reporting::build_report(graph, std::span{&target, 1}, upgrades_from(target), options);
}

Report make_report(const Graph& graph, std::span<const Target> backends, const ReportOptions& options) {
  if (backends.empty()) throw Error(ErrorCode::invalid, "a report needs at least one backend");
  Report report = detail::reporting::build_report(graph, backends, upgrades_from(backends[0]), options);
  report.lists_backends = true;
  return report;
}

}  // namespace opgate
