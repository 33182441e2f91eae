#include "ethos_u/evaluator/filter.hpp"

#include "ethos_u/evaluator/pixels.hpp"

namespace opgate::detail::evaluator {

Filter::Filter(const Primitive& primitive)
    : tap_stride_(ceil_div(inputs_at_a_tap(primitive), 2) * pair_stride),
      group_stride_(window_of(primitive) * tap_stride_),
      weights_(ceil_div(primitive.output.depth, channel_group) * group_stride_),
      biases_(primitive.output.depth),
      rescalers_(primitive.output.depth),
      narrow_scales_(primitive.output.depth) {}

Filter::Filter(const Primitive& primitive, std::span<const std::byte> constants) : Filter(primitive) {
  const Weights stored = primitive.weights;
  const std::int64_t channels = primitive.output.depth, taps = window_of(primitive);
  const std::int64_t inputs = inputs_at_a_tap(primitive);
  const bool is_conv = primitive.type == PrimitiveType::conv;
  std::vector<std::int16_t> run(inputs);
  with_element_type(stored.type, [&, to = run.data()]<class T>(T) {
    for (std::int64_t c = 0; c < channels; ++c) {
      for (std::int64_t tap = 0; tap < taps; ++tap) {
        const std::byte* from = &constants[stored.values + (is_conv ? (c * taps + tap) * inputs : tap * channels + c)];
        for (std::int64_t i = 0; i < inputs; ++i)
          to[i] = static_cast<std::int16_t>(load<T>(from, i) - stored.zero_point);
        set_weights({c, tap}, inputs, to);
      }
    }
  });
  for (std::int64_t c = 0; c < channels; ++c) {
    const Scale scale{load<std::uint32_t>(&constants[stored.multipliers], c),
                      load<std::uint8_t>(&constants[stored.shifts], c)};
    set_channel(c, load<std::int64_t>(&constants[stored.biases], c), {scale, primitive.rounding});
  }
}

void Filter::set_channel(std::int64_t channel, std::int64_t bias, Rescaler rescaler) {
  biases_[channel] = bias;
  rescalers_[channel] = rescaler;
  narrow_scales_.set(channel, bias, rescaler);
}

std::int64_t Filter::bytes() const {
  const std::size_t own = sizeof(Filter) + std::span{weights_}.size_bytes() + std::span{biases_}.size_bytes() +
                          std::span{rescalers_}.size_bytes();
  return static_cast<std::int64_t>(own) + narrow_scales_.bytes();
}

}  // namespace opgate::detail::evaluator
