#include <algorithm>
#include <span>
#include <vector>

#include <opgate/graph/error.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/report.hpp>

#include "advice/build.hpp"

namespace opgate {
namespace {

/// What a Vela user could move to, the easiest first: a newer release, another chip, or both.
std::vector<Target> upgrades_from(const Target& target) {
  const std::span<const Prebuilt> all = prebuilt_targets();
  const auto same_release = [&](const Prebuilt& entry) {
    return !entry.vela.empty() && entry.target.release == target.release;
  };
  const auto current = std::ranges::find_if(all, same_release);
  if (current == all.end()) return {};

  std::vector<Target> releases, chips, both;
  for (auto entry = all.begin(); entry != all.end(); ++entry) {
    const bool same_chip = entry->target.name == target.name ||
                           std::ranges::find(entry->configurations, target.name) != entry->configurations.end();
    if (entry < current && same_chip) releases.emplace_back(entry->target).name = target.name;
    if (entry < current && !same_chip) both.push_back(entry->target);
    if (same_release(*entry) && !same_chip) chips.push_back(entry->target);
  }
  releases.insert(releases.end(), chips.begin(), chips.end());
  releases.insert(releases.end(), both.begin(), both.end());
  return releases;
}

}  // namespace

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
