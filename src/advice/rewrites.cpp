#include <span>
#include <string>
#include <utility>

#include <opgate/analysis/rewrites.hpp>

#include "advice/steps.hpp"

namespace opgate::detail::reporting {

void add_rewrites(Report& report, std::span<const Cause> causes) {
  rewrites::Finder finder;
  for (const Cause& cause : causes) {
    if (cause.kind != CauseKind::limits && cause.kind != CauseKind::missing_operator && !is_hazard(cause.kind))
      continue;
    for (const NodeRef at : cause.operators) {
      if (!report.node(at).faults.empty() || report.rewrites.contains(at)) continue;
      auto rewrite = finder.find(report.target(), report.node(at).op);
      if (!rewrite) continue;
      if (report.framework == Framework::keras && !rewrite->in_keras.empty())
        rewrite->advice += " " + rewrite->in_keras;
      report.rewrites.emplace(at, std::move(rewrite->advice));
    }
  }
}

}  // namespace opgate::detail::reporting
