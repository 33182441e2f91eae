#include <algorithm>
#include <vector>

#include <opgate/core/check.hpp>
#include <opgate/prebuilt.hpp>

#include "advice/phrases.hpp"
#include "advice/remedies.hpp"
#include "advice/steps.hpp"
#include "registry/families.hpp"

namespace opgate::detail::reporting {

void add_firmware_faults(Report& report, const Policy& policy) {
  if (!is_npu(report.target()) || report.lists_backends || report.target().graph.all_or_nothing) return;
  const Target& micro = micro_targets().front().target;
  Activations activations;
  for (const NodeRef at : fallbacks(report)) {
    const Node& node = report.node(at);
    if (is_converted(node) || has_blanks(node.op)) continue;
    bool excused = true;
    for_each_violation(micro, node.op, [&](const Reason& reason) {
      if (reason.rule().stage < Stage::limits) return;  // The NPU's own rules have said the same.
      report.firmware.push_back({at, reason, remedy_at(report, at, reason.rule(), activations)});
      excused = excused && policy.allows(reason.rule().id);
    });
    if (policy.fail_on_firmware && !excused && !policy.allows(node.op)) report.breaches.firmware.push_back(at);
  }
}

}  // namespace opgate::detail::reporting
