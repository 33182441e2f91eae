#include "ethos_u/evaluator/filter.hpp"

#include "ethos_u/evaluator/pixels.hpp"

namespace opgate::detail::evaluator {

Filter::Filter(const Primitive& primitive) : biases(primitive.output.depth), rescalers(primitive.output.depth) {
  const std::int64_t channels = primitive.output.depth;
  if (primitive.type == PrimitiveType::conv) {
    channel_stride = round_up(taps_of(primitive), weight_group);
    tap_stride = primitive.input.depth;
    weights.resize(round_up(channels, channel_group) * channel_stride);
  } else {
    tap_stride = channels;
    weights.resize(taps_of(primitive) * channels);
  }
}

Filter::Filter(const Primitive& primitive, std::span<const std::byte> constants) : Filter(primitive) {
  const Weights stored = primitive.weights;
  const std::int64_t channels = primitive.output.depth;
  // The program has the same order, without the padding.
  const std::int64_t rows = primitive.type == PrimitiveType::conv ? channels : 1;
  const std::int64_t length = taps_of(primitive) * channels / rows;
  with_element_type(stored.type, [&]<class T>(T) {
    for (std::int64_t row = 0; row < rows; ++row) {
      const std::byte* from = &constants[stored.values + row * length];
      std::int16_t* to = &weights[row * channel_stride];
      for (std::int64_t i = 0; i < length; ++i) to[i] = static_cast<std::int16_t>(load<T>(from, i) - stored.zero_point);
    }
  });
  for (std::int64_t c = 0; c < channels; ++c) {
    biases[c] = load<std::int64_t>(&constants[stored.biases], c);
    const Scale scale{load<std::uint32_t>(&constants[stored.multipliers], c),
                      load<std::uint8_t>(&constants[stored.shifts], c)};
    rescalers[c] = {scale, primitive.rounding};
  }
}

}  // namespace opgate::detail::evaluator
