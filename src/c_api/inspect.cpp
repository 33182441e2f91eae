#include <cstddef>
#include <string>
#include <vector>

#include <opgate/report/inspection.hpp>
#include <opgate/report/wording.hpp>

#include "boundary.hpp"
#include "op_reader.hpp"

namespace opgate::c {
namespace {

/// The caller sees only the base, and the functions cast back.
struct FullInspection : opgate_inspection {
  explicit FullInspection(const Inspection& found) : opgate_inspection{} {
    target = strings.keep(found.target);
    compiler = strings.keep(found.compiler);
    arena_bytes = found.arena_bytes;
    staging_bytes = found.staging_bytes.value_or(0);
    constant_bytes = found.constant_bytes;
    command_bytes = found.command_bytes;
    segment_count = found.segments.size();
    cpu_operator_count = found.cpu_operators.size();
    estimated_cycles = found.estimate ? found.estimate->cycles : -1;
    estimated_seconds = found.estimate ? found.estimate->seconds() : -1;
    text = strings.keep(inspection_text(found));
    json = strings.keep(inspection_json(found));
    for (const Inspection::Violation& violation : found.violations) {
      if (violation.advisory) continue;
      const RuleInfo& rule = *violation.rule;
      violations.push_back({strings.keep(rule.id), static_cast<opgate_kind>(rule.kind), strings.keep(doc(rule)),
                            strings.keep(violation.reason), strings.keep(remedy(rule))});
    }
  }

  Strings strings;
  std::vector<opgate_violation> violations;
};

InspectOptions options_from(const opgate_inspect_options* given) {
  if (given == nullptr) return {};
  const auto options = read_sized<opgate_inspect_options>(given, "options");
  const auto text = [](const char* words) { return std::string{words == nullptr ? "" : words}; };
  return {text(options.model), text(options.system_config), text(options.memory_mode), options.commands != 0};
}

}  // namespace
}  // namespace opgate::c

using opgate::c::FullInspection;

opgate_status opgate_inspect(const void* bytes, size_t size, const opgate_inspect_options* options,
                             opgate_inspection** inspection, opgate_error* error) {
  return opgate::c::guarded(error, [&] {
    *opgate::c::required(inspection, "inspection") = nullptr;
    const auto file = opgate::c::array_of(static_cast<const std::byte*>(bytes), size, "bytes");
    *inspection = new FullInspection{inspect(opgate::load_compiled_model(file), opgate::c::options_from(options))};
  });
}

const opgate_violation* opgate_inspection_violation(const opgate_inspection* inspection, size_t index) {
  if (inspection == nullptr) return nullptr;
  return opgate::c::element_at(static_cast<const FullInspection*>(inspection)->violations, index);
}

void opgate_inspection_free(opgate_inspection* inspection) { delete static_cast<FullInspection*>(inspection); }
