#include "ethos_u/evaluator/narrow_scales.hpp"

#include <algorithm>
#include <cstdlib>

#include "ethos_u/evaluator/vectorised.hpp"

namespace opgate::detail::evaluator {
namespace {

constexpr int first_shift = 31;
constexpr std::int64_t unit = std::int64_t{1} << first_shift;
constexpr std::int64_t largest_product = unit * unit - unit;  // After the first shift, it and one less fit 32 bits.

template <class Group>
OPGATE_IN_LOOP void scale_group(const Group& __restrict group, const std::int32_t* __restrict sums,
                                std::int32_t* __restrict values) {
  for (int c = 0; c < NarrowScales::channel_group; ++c) {
    const std::uint32_t raised = static_cast<std::uint32_t>(sums[c]) + std::uint32_t{unit};
    const std::uint64_t product = std::uint64_t{raised} * group.multipliers[c] + group.offsets[c];
    const auto rounded = static_cast<std::int32_t>(product >> first_shift);
    values[c] = (rounded - (sums[c] < group.thresholds[c] ? 1 : 0)) >> group.shifts[c];
  }
}

}  // namespace

NarrowScales::NarrowScales(std::int64_t channels) : channels_(channels), groups_(ceil_div(channels, channel_group)) {}

void NarrowScales::set(std::int64_t channel, std::int64_t bias, Rescaler rescaler) {
  const Scale scale = rescaler.scale();
  const std::int64_t for_sign = rescaler.nudge(-1) - rescaler.nudge(0);
  // A short shift is lengthened, with the product to match. The longest leaves nothing of a product within reach, and
  // nor does one less.
  const int shift = std::clamp(scale.shift, first_shift, 2 * first_shift);
  const auto to_match = [&](std::int64_t n) {
    return shift < scale.shift ? n >> (scale.shift - shift) : n << (shift - scale.shift);
  };
  const std::int64_t multiplier = to_match(scale.multiplier), nudge = to_match(rescaler.nudge(0));
  if (multiplier >= 2 * unit || (for_sign != 0 && for_sign != -unit)) {
    reach_ = -1;
    return;
  }
  bias = clamp_to({-largest_product, largest_product}, bias);
  reach_ = std::min(reach_, (largest_product - nudge) / (multiplier + 1) - std::abs(bias));

  const Range narrow = range_of(DataType::int32);
  Group& group = groups_[channel / channel_group];
  const std::int64_t c = channel % channel_group;
  group.offsets[c] = static_cast<std::uint64_t>(bias - unit) * multiplier + nudge;
  group.multipliers[c] = static_cast<std::uint32_t>(multiplier);
  group.thresholds[c] = static_cast<std::int32_t>(for_sign == 0 ? narrow.min : clamp_to(narrow, -bias));
  group.shifts[c] = shift - first_shift;
}

void NarrowScales::apply(Vectors vectors, std::int64_t pixels, const std::int32_t* sums, std::int32_t* values) const {
  vectorised(vectors, [=, groups = std::span{groups_}, channels = channels_] {
    const std::int32_t* from = sums;
    for (std::int64_t p = 0; p < pixels; ++p) {
      std::int32_t* to = values + p * channels;
      for (const Group& group : groups) {
        scale_group(group, from, to);
        from += channel_group;
        to += channel_group;
      }
    }
  });
}

}  // namespace opgate::detail::evaluator
