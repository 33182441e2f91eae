#include <string>

#include <fmt/format.h>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>
#include <opgate/targets/hardware.hpp>

#include "advice/phrases.hpp"
#include "ethos_u/lowering/model.hpp"

namespace opgate {
namespace {

Declined worded(const Graph& graph, const detail::lowering::Refusal& refusal) {
  const SourceOperator op =
      detail::lowering::label(graph.subgraphs()[refusal.subgraph], refusal.subgraph, refusal.node);
  const std::string subject = fmt::format("cannot lower {} #{}{}{}", op.type, op.index,
                                          op.subgraph > 0 ? fmt::format(" of subgraph {}", op.subgraph) : "",
                                          op.name.empty() ? "" : " (" + detail::reporting::shortened(op.name) + ")");
  if (refusal.reason.empty()) return {subject + ": " + refusal.text, {}};
  const RuleInfo& rule = refusal.reason.rule();
  return {fmt::format("{}: {}: {}. {}", subject, rule.id, to_string(refusal.reason), doc(rule)), rule.id};
}

void require_lowerable(const Target& target) {
  if (target.hardware != nullptr && target.hardware->family == Hardware::Family::ethos_u85) {
    throw Error(
        ErrorCode::not_modelled,
        fmt::format("lower does not handle {}, which has other primitives than the Ethos-U55 and U65", target.name));
  }
  const OpSet strange = target.ops - detail::lowering::cookbook.ops - detail::lowering::left_to_host;
  if (!strange.empty()) {
    throw Error(ErrorCode::not_modelled,
                fmt::format("lower does not handle {}, since it has no Ethos-U55 primitives for that target's {}",
                            target.name, name(*strange.begin())));
  }
}

}  // namespace

Program lower(const Graph& graph, const Target& target) {
  return lower(graph, target, require_target("ethos-u55-native"));
}

Program lower(const Graph& graph, const Target& target, const Target& hardware) {
  require_lowerable(target);
  if (detail::is_compiled(graph)) {
    throw Declined("cannot lower a model that Vela has already compiled; give the file that was given to Vela", {});
  }
  try {
    return detail::lowering::lower_model(graph, target, hardware);
  } catch (const detail::lowering::Refusal& refusal) {
    throw worded(graph, refusal);
  }
}

}  // namespace opgate
