#include "ethos_u/lowering/lower.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>
#include <opgate/targets/hardware.hpp>

#include "ethos_u/format/ports.hpp"
#include "ethos_u/lowering/alone.hpp"
#include "ethos_u/lowering/model.hpp"

namespace opgate {
namespace {

std::string cause_of(const detail::lowering::Refusal& refusal) {
  if (refusal.reason.empty()) return refusal.text;
  const RuleInfo& rule = refusal.reason.rule();
  return fmt::format("{}: {}. {}", rule.id, to_string(refusal.reason), doc(rule));
}

Declined worded(const Graph& graph, const detail::lowering::Refusal& refusal) {
  const SourceOperator op = detail::label(graph.subgraphs()[refusal.subgraph], refusal.subgraph, refusal.node);
  return {fmt::format("cannot lower {}: {}", detail::describe(op), cause_of(refusal)),
          refusal.reason.empty() ? "" : refusal.reason.rule().id};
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

bool detail::lowering::has_recipe(OpType type) { return cookbook.ops.contains(type); }

Program detail::lowering::lower_alone(const OpView& op) {
  static const Target hardware = require_target("ethos-u55-native");
  Subgraph subgraph;
  std::vector<TensorId> operands;
  Segment segment{.nodes = {0}};
  const auto add = [&](const TensorView& tensor) {
    operands.push_back(tensor.present() ? static_cast<TensorId>(operands.size()) : no_tensor);
    subgraph.tensors.push_back({"", tensor});
    return operands.back();
  };
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const TensorView& input = op.input(i);
    if (add(input) == no_tensor || !reads_values(op.type, i)) continue;
    if (input.variable || !input.constant()) segment.inputs.push_back(operands.back());
  }
  for (const TensorView& output : op.outputs) segment.outputs.push_back(add(output));
  for (const TensorId id : segment.inputs) {
    if (op.input(id).variable) segment.outputs.push_back(id);
  }
  const std::span<const TensorId> ids = operands;
  subgraph.nodes.push_back({op, ids.first(op.inputs.size()), ids.subspan(op.inputs.size())});

  Program program{.segments = {{}}};
  Emitter emitter{program, hardware};
  try {
    SegmentLowering{emitter, subgraph}.lower(segment);
  } catch (const Refusal& refusal) {
    throw Error(refusal.too_large ? ErrorCode::over_limit : ErrorCode::not_modelled, cause_of(refusal));
  }
  return program;
}

Program lower(const Graph& graph, const Target& target) {
  return lower(graph, target, require_target("ethos-u55-native"));
}

Program lower(const Graph& graph, const Target& target, const Target& hardware) {
  return detail::lowering::lower_all_but({}, graph, target, hardware);
}

Program detail::lowering::lower_all_but(const OpSet& ignored, const Graph& graph, const Target& target,
                                        const Target& hardware, Turn turn) {
  require_lowerable(target);
  if (detail::is_compiled(graph)) {
    throw Declined("cannot lower a model that is already compiled; give the file that was given to the compiler", {});
  }
  if (is_tosa(graph)) throw Declined("cannot lower TOSA; give a TFLite model", {});
  try {
    return lower_model(graph, target, hardware, {.ignored = ignored}, turn);
  } catch (const Refusal& refusal) {
    throw worded(graph, refusal);
  }
}

}  // namespace opgate
