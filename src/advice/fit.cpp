#include <utility>

#include <opgate/compiler/compile.hpp>
#include <opgate/report/inspection.hpp>

#include "advice/steps.hpp"

namespace opgate::detail::reporting {
namespace {

Footprint footprint_of_compiled(std::span<const std::byte> file, const CompileOptions& options) {
  const Inspection found =
      inspect(load_compiled_model(file), {.system_config = options.system_config, .memory_mode = options.memory_mode});
  const Inspection::Estimate estimate = found.estimate.value_or(Inspection::Estimate{});
  return {.target = found.target,
          .system_config = estimate.system_config,
          .memory_mode = estimate.memory_mode,
          .arena_bytes = found.arena_bytes,
          .staging_bytes = found.staging_bytes,
          .file_bytes = std::ssize(file),
          .estimated_cycles = estimate.cycles,
          .clock_hz = estimate.clock_hz,
          .segments = found.segments.size(),
          .cpu_operators = found.cpu_operators.size()};
}

}  // namespace

void add_fit(Report& report, std::span<const std::byte> file, CompileOptions options, Fit fit) {
  options.target = report.target().name;
  options.sram_bytes = fit.sram_limit;
  try {
    if (file.empty()) throw Error(ErrorCode::unknown_format, "only a .tflite file can be compiled");
    fit.footprint = report.as_compiled ? footprint_of_compiled(file, options) : compile(file, options).footprint;
  } catch (const DoesNotFit& misfit) {
    fit.footprint = misfit.smallest();
  } catch (const Error& error) {
    // These two are the request's fault, and not the model's.
    if (error.code() == ErrorCode::unknown_name || error.code() == ErrorCode::invalid) throw;
    fit.obstacle = error.what();
  }
  report.fit = std::move(fit);
}

}  // namespace opgate::detail::reporting
