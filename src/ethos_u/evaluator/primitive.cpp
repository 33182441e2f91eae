#include "ethos_u/evaluator/primitive.hpp"

namespace opgate::detail::evaluator {

void run(const Job& job, Workspace& workspace) {
  const PrimitiveType type = job.primitive.type;
  if (has_weights(type)) return run_convolution(job, workspace);
  if (has_window(type) && !is_pointwise(job.primitive, job.modes)) return run_pooling(job, workspace);
  run_elementwise(job, workspace);
}

// A step is a multiplication in a convolution. Any other element costs several, and so does each move of a window's
// tap to another pixel, which is most of the work where there are few channels.
std::int64_t steps_of(const Primitive& primitive) {
  constexpr std::int64_t per_element = 16;
  const std::int64_t outputs = elements_of(primitive.output);
  const std::int64_t moved = saturating_mul(saturating_add(outputs, elements_of(primitive.input)), per_element);
  if (!has_window(primitive.type)) return moved;
  const std::int64_t taps = saturating_mul(outputs, taps_of(primitive));
  if (!has_weights(primitive.type)) return saturating_add(moved, saturating_mul(taps, per_element));
  const std::int64_t visits = saturating_mul(pixels_of(primitive.output), window_of(primitive));
  return saturating_add(saturating_add(moved, taps), saturating_mul(visits, per_element));
}

// Its channels, and a convolution its unpacked operands.
std::int64_t working_bytes(const Primitive& primitive) {
  std::int64_t values = 4 * (std::int64_t{primitive.input.depth} + primitive.output.depth);
  if (has_weights(primitive.type)) {
    values = saturating_add(saturating_add(values, elements_of(primitive.input)),
                            saturating_mul(taps_of(primitive), primitive.output.depth + Filter::channel_group));
  }
  return saturating_mul(values, sizeof(std::int64_t));
}

void require_within_limits(std::int64_t peak_bytes, std::int64_t steps) {
  const auto require = [](std::int64_t count, std::int64_t limit, const char* what) {
    if (count <= limit) return;
    throw Error(ErrorCode::over_limit,
                "the segment needs more than " + std::to_string(limit) + what + ", which is the evaluator's limit");
  };
  require(peak_bytes, program_limits::evaluator_bytes, " bytes at once");
  require(steps, program_limits::evaluator_steps, " steps");
}

}  // namespace opgate::detail::evaluator
