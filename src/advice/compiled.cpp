#include "advice/compiled.hpp"

#include <algorithm>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/targets/hardware.hpp>

namespace opgate::advice {
namespace {

/// A family's name, such as ethos-u55, stands for every size.
Result accepts(const Target& target, const Hardware& own) {
  if (target.hardware == nullptr) return pass();
  const bool one_size = target.name == target.hardware->name;
  if (one_size ? own.name == target.name : own.family == target.hardware->family) return pass();
  const std::string_view wanted = one_size ? target.hardware->name : name(target.hardware->family);
  return fail("it is compiled for {}, so the driver of an {} will refuse it", own.name.data(), wanted.data());
}

}  // namespace

Target own_target(const CompiledFor& compiled, std::string_view vela) {
  const std::string_view chip = compiled.hardware->name;
  if (!vela.empty() || !compiled.python_core) return require_target(chip, vela);
  // The Python core states its release, perhaps as "3.9.0.dev4", unless it is older than any that is modelled.
  const std::string_view stated = compiled.release;
  const Version own = parse_version(stated.substr(0, stated.find('.', stated.find('.') + 1))).value_or(Version{});
  Target nearest = require_target(chip);
  for (const Prebuilt& entry : prebuilt_targets()) {
    if (nearest.version() > own && std::ranges::count(entry.configurations, chip) > 0) {
      nearest = require_target(chip, entry.vela);
    }
  }
  return nearest;
}

std::optional<CompiledFor> ask_driver(const Graph& graph, ModelVerdicts& verdicts) {
  if (!detail::runs_as_compiled(graph, verdicts)) return std::nullopt;
  std::optional<CompiledFor> compiled = compiled_for(graph);
  if (!compiled) return std::nullopt;
  verdicts.violations.clear();
  if (Result result = accepts(verdicts.targets.front(), *compiled->hardware); !result) {
    result.reason.attribute_to(driver_npu_rule);
    verdicts.violations.push_back({result.reason});
  }
  return compiled;
}

}  // namespace opgate::advice
