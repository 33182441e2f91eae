#include "ethos_u/run/domain.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/format.h>

#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

namespace opgate::detail::running {
namespace {

/// Their recipes move stored values, whatever those stand for.
constexpr OpSet only_moving =
    ops::reshapes | OpSet{ops::slice,     ops::strided_slice, ops::split, ops::split_v, ops::unpack,
                          ops::transpose, ops::reverse_v2,    ops::tile,  ops::shape};

/// The starts of the ids of rules that keep an operator off the NPU and that no recipe relies on: it cuts the work up,
/// or else refuses. Any other rule, and so any new one, must hold.
constexpr auto immaterial = std::to_array<std::string_view>(
    {"argmax.", "bias.constant", "bias.shape", "matmul.", "mean.", "op.unsupported", "parameter.", "resize.half-pixel",
     "shape.", "transpose-conv.", "weights.sum", "window."});

template <class Matters>
std::string first_broken(const OpView& op, Matters matters) {
  static const Target target = require_target(default_target);
  for (const RuleInfo* rule : target.rules_for(op.type)) {
    if (matters(*rule) && !rule->holds(op))
      return fmt::format("{}: {}", rule->id, to_string(explain(*rule, op).reason));
  }
  return {};
}

}  // namespace

std::string why_malformed(const OpView& op) {
  const std::string broken = first_broken(op, [](const RuleInfo& rule) { return rule.kind == Kind::malformed; });
  return broken.empty() ? "" : "it is malformed (" + broken + ")";
}

std::string why_untrusted(const OpView& op) {
  const bool converts = is_float(op.input().type) || is_float(op.output().type);
  if (only_moving.contains(op.type) || (converts && (op.type == OpType::quantize || op.type == OpType::dequantize)))
    return {};
  const std::string broken = first_broken(op, [](const RuleInfo& rule) {
    const auto starts_id = [&rule](std::string_view start) { return rule.id.starts_with(start); };
    return rule.kind == Kind::unsupported && std::ranges::none_of(immaterial, starts_id);
  });
  return broken.empty() ? "" : "opgate has no kernel for this form of it (" + broken + ")";
}

}  // namespace opgate::detail::running
