#include <algorithm>
#include <cstdint>

#include "ethos_u/evaluator/pixels.hpp"

namespace opgate::detail::evaluator {
namespace {

/// Folds each channel under one pixel's window into `values`, and gives the number of taps that were not padding.
template <class T, class Fold>
std::int64_t fold_window(const Job& job, const Window& window, std::int64_t pixel, Wide values, Fold fold) {
  const FeatureMap& input = job.primitive.input;
  const Placement& placement = job.input.placement;
  const std::int64_t depth = input.depth;
  const std::int64_t group = group_depth(input, placement);
  const std::int64_t zero_point = input.zero_point;
  std::int64_t count = 0;
  window.for_each_tap(pixel, [&](std::int64_t /*tap*/, std::int64_t y, std::int64_t x) {
    std::int64_t offset = placement.pixel(input, y, x);
    for (std::int64_t first = 0; first < depth; first += group, offset += placement.brick_stride) {
      const std::byte* from = job.input.memory + offset;
      std::int64_t* to = &values[first];
      const std::int64_t channels = std::min(group, depth - first);
      for (std::int64_t c = 0; c < channels; ++c) to[c] = fold(to[c], load<T>(from, c) - zero_point);
    }
    ++count;
  });
  return count;
}

template <class T>
void pool_pixel(const Job& job, const Window& window, std::int64_t pixel, Wide values) {
  if (job.primitive.type == PrimitiveType::max_pool) {
    std::ranges::fill(values, -saturated);
    const auto larger = [](std::int64_t a, std::int64_t b) { return std::max(a, b); };
    if (fold_window<T>(job, window, pixel, values, larger) == 0) std::ranges::fill(values, 0);
    return;
  }
  std::ranges::fill(values, 0);
  const auto add = [](std::int64_t a, std::int64_t b) { return saturating_add(a, b); };
  const std::int64_t count = fold_window<T>(job, window, pixel, values, add);
  if (count <= 1) return;
  require_bits(values, 32, "the accumulator");
  if (job.primitive.kernel.border.empty()) return;
  for (std::int64_t& sum : values) sum = (sum + (sum < 0 ? -count : count) / 2) / count;
}

}  // namespace

void run_pooling(const Job& job, Workspace& workspace) {
  const Window window{job};
  const std::int64_t depth = job.primitive.output.depth;
  for_each_batch(job, batch_of(depth), workspace, [&](std::int64_t first, std::int64_t count, Wide values) {
    with_element_type(job.primitive.input.type, [&]<class T>(T) {
      for (std::int64_t p = 0; p < count; ++p) pool_pixel<T>(job, window, first + p, values.subspan(p * depth, depth));
    });
    apply_scale(workspace.vectors, job, values);
  });
}

}  // namespace opgate::detail::evaluator
