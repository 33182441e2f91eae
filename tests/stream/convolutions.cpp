#include <algorithm>
#include <cstdint>
#include <vector>

#include "bench.hpp"

namespace opgate::test::convolutions_test {

using stream::Operation;
using stream::Upscale;

/// Gives the map either layout, and perhaps four tiles, each in a quarter of the 128 KiB from its offset.
void scatter(Dice& dice, FeatureMap& map, stream::Placement& placement) {
  if (dice.coin()) {
    placement.layout = stream::Layout::brick;
    map.column_stride = 16 * bit_width(map.type) / 8;
    placement.brick_stride = map.width * map.column_stride;
    map.row_stride = ceil_div(map.depth, 16) * placement.brick_stride;
  }
  if (dice.coin() && map.height * map.row_stride <= 0x8000) {
    placement.left_width = dice.between(1, map.width);
    placement.top_heights = {dice.between(1, map.height), dice.between(1, map.height)};
    placement.later_tiles = {map.offset + 0x18000, map.offset + 0x8000, map.offset + 0x10000};
  }
}

struct Layer {
  Operation operation;
  Numbers weights;  // [output channel, row, column, input channel]
  Numbers biases;
  std::vector<Scale> scales;

  bool is_conv() const { return operation.primitive.type == PrimitiveType::conv; }
  int inputs() const { return is_conv() ? operation.primitive.input.depth : 1; }
  std::int64_t weight(int output, int row, int column, int input) const {
    const Extent size = operation.primitive.kernel.size;
    return weights[((output * size.h + row) * size.w + column) * inputs() + input];
  }
};

Layer random_layer(Dice& dice, const Hardware& chip) {
  const bool is_conv = dice.between(0, 2) > 0;
  const auto upscale = dice.one_of({Upscale::none, Upscale::none, Upscale::nearest, Upscale::zeros});
  const bool tall = dice.coin();
  const auto side = [&dice](bool may_be_long) {
    return may_be_long ? dice.one_of({1, 2, 5, 9}) : dice.one_of({1, 1, 3});
  };
  Kernel kernel{
      {side(tall), side(!tall)}, {dice.between(1, 3), dice.between(1, 3)}, {dice.between(1, 2), dice.between(1, 2)}};
  const auto rows = static_cast<int>(dilated(kernel.size.h, kernel.dilation.h));
  const auto columns = static_cast<int>(dilated(kernel.size.w, kernel.dilation.w));
  kernel.border = {dice.between(0, rows / 2), dice.between(0, (rows - 1) / 2), dice.between(0, columns / 2),
                   dice.between(0, (columns - 1) / 2)};
  const auto stored = [upscale](std::int64_t read) {
    return static_cast<int>(upscale == Upscale::none ? read : (read + 1) / 2);
  };

  const int height = dice.between(1, 3), width = dice.between(1, 3), channels = dice.one_of({1, 3, 18, 37});
  FeatureMap input = arena_map(
      0, dice.narrow_type(), stored((height - 1) * kernel.stride.h + rows - kernel.border.top - kernel.border.bottom),
      stored((width - 1) * kernel.stride.w + columns - kernel.border.left - kernel.border.right),
      is_conv ? dice.one_of({1, 7, 17, 35}) : channels);
  input.zero_point = input.type == DataType::int16 ? 0 : dice.between(0, 127);
  FeatureMap output = arena_map(0x20000, DataType::int16, height, width, channels);
  output.zero_point = dice.between(-9, 9);

  Layer layer{operation_of(is_conv ? PrimitiveType::conv : PrimitiveType::depthwise, input, output), {}, {}, {}};
  Operation& operation = layer.operation;
  operation.primitive.kernel = kernel;
  operation.modes.upscale = upscale;
  operation.part_kernel_first = is_conv && dice.coin();
  operation.block.depth = dice.one_of({16, 32});
  operation.core_count = chip.cores;
  scatter(dice, operation.primitive.input, operation.input);
  scatter(dice, operation.primitive.output, operation.output);
  layer.weights = dice.numbers(channels * kernel.size.h * kernel.size.w * layer.inputs(), {-255, 255});
  layer.biases = dice.numbers(channels, {-99999, 99999});
  for (int c = 0; c < channels; ++c) {
    layer.scales.push_back(
        {static_cast<std::uint32_t>(dice.between(1 << 20, 1 << 21)), input.type == DataType::int16 ? 34 : 26});
  }
  return layer;
}

/// The nine loops of docs/command-streams.md, for one core's channels.
std::vector<std::int16_t> in_stream_order(const Layer& layer, const std::vector<int>& channels, const Hardware& chip) {
  const Operation& operation = layer.operation;
  const Kernel& kernel = operation.primitive.kernel;
  const bool wide = operation.primitive.input.type == DataType::int16, part_kernel = operation.part_kernel_first;
  const bool depth_first = layer.is_conv() && !part_kernel;
  const int outputs = static_cast<int>(channels.size()), inputs = layer.inputs();
  const int block = operation.block.depth / chip.cores, group = chip.macs == 32 ? 4 : 8;
  const int input_block = depth_first && !wide ? 32 : 16;
  const int tap_group = depth_first ? 1 : part_kernel && wide ? 2 : 4;
  std::vector<std::int16_t> list;
  // clang-format off
  for (int o1 = 0; o1 < outputs; o1 += block)
  for (int i1 = 0; i1 < inputs; i1 += input_block)
  for (int top = 0; top < kernel.size.h; top += 8 / kernel.dilation.h)
  for (int left = 0; left < kernel.size.w; left += 8 / kernel.dilation.w) {
    const int h = std::min(8 / kernel.dilation.h, kernel.size.h - top), w = std::min(8 / kernel.dilation.w, kernel.size.w - left);
    for (int i2 = 0; i2 < (part_kernel ? std::min(input_block, inputs - i1) : 1); i2 += 8)
    for (int o2 = o1; o2 < std::min(o1 + block, outputs); o2 += group)
    for (int t = 0; t < ceil_div(h * w, tap_group) * tap_group; ++t)
    for (int i3 = 0; i3 < (depth_first ? input_block : 1); i3 += 8)
    for (int o = o2; o < o2 + group; ++o)
    for (int i = i1 + i2 + i3; i < i1 + i2 + i3 + (layer.is_conv() ? 8 : 1); ++i) {
      const bool exists = o < outputs && i < inputs && t < h * w;
      list.push_back(static_cast<std::int16_t>(exists ? layer.weight(channels[o], top + t / w, left + t % w, i) : 0));
    }
  }
  // clang-format on
  return list;  // NOLINT(readability-misleading-indentation): the loops above are not indented
}

void add_constants(Bench& bench, Layer& layer) {
  for (int core = 0; core < bench.chip.cores; ++core) {
    std::vector<int> channels;
    std::vector<std::byte> records;
    for (int c = core; c < layer.operation.primitive.output.depth; c += bench.chip.cores) {
      channels.push_back(c);
      for (int byte = 0; byte < 5; ++byte) records.push_back(static_cast<std::byte>(layer.biases[c] >> 8 * byte));
      for (int byte = 0; byte < 4; ++byte)
        records.push_back(static_cast<std::byte>(layer.scales[c].multiplier >> 8 * byte));
      records.push_back(static_cast<std::byte>(layer.scales[c].shift));
    }
    layer.operation.cores[core] = {bench.add_constant(plain_weights(in_stream_order(layer, channels, bench.chip))),
                                   bench.add_constant(records)};
  }
}

Numbers expected_of(const Layer& layer, const Numbers& values) {
  const Primitive& primitive = layer.operation.primitive;
  const auto& [size, stride, dilation, padding, border] = primitive.kernel;
  const FeatureMap &input = primitive.input, &output = primitive.output;
  const Upscale upscale = layer.operation.modes.upscale;
  // The stored row or column under a tap, or -1.
  const auto source = [upscale](std::int64_t place, std::int64_t before, std::int64_t padded,
                                std::int64_t after) -> std::int64_t {
    if (place < before || place >= padded - after) return -1;
    if (upscale == Upscale::zeros && (place - before) % 2 != 0) return -1;
    return (place - before) / (upscale == Upscale::none ? 1 : 2);
  };
  Numbers results;
  for (int index = 0; index < output.height * output.width * output.depth; ++index) {
    const int c = index % output.depth, x = index / output.depth % output.width,
              y = index / output.depth / output.width;
    std::int64_t sum = layer.biases[c];
    for (int tap = 0; tap < size.h * size.w; ++tap) {
      const std::int64_t row = source(y * stride.h + tap / size.w * dilation.h, border.top,
                                      (output.height - 1) * stride.h + dilated(size.h, dilation.h), border.bottom);
      const std::int64_t column = source(x * stride.w + tap % size.w * dilation.w, border.left,
                                         (output.width - 1) * stride.w + dilated(size.w, dilation.w), border.right);
      for (int i = 0; row >= 0 && column >= 0 && i < layer.inputs(); ++i) {
        const std::int64_t value = values[(row * input.width + column) * input.depth + (layer.is_conv() ? i : c)];
        sum += (value - input.zero_point) * layer.weight(c, tap / size.w, tap % size.w, i);
      }
    }
    const auto [multiplier, shift] = layer.scales[c];
    const std::int64_t scaled = (sum * multiplier + (std::int64_t{1} << (shift - 1))) >> shift;
    results.push_back(std::clamp<std::int64_t>(scaled + output.zero_point, -32768, 32767));
  }
  return results;
}

Numbers random_input(Dice& dice, Bench& bench, const Operation& operation) {
  const FeatureMap& input = operation.primitive.input;
  Numbers values = dice.numbers(input.height * input.width * input.depth, limits_of(input.type));
  bench.store(input, values, operation.input);
  return values;
}

TEST_CASE("a convolution is exact on every chip, in every order of weights, layout, tiling and upscaling") {
  for (int seed = 0; seed < 180; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Bench bench{*runnable_chips[seed % runnable_chips.size()]};
    Layer layer = random_layer(dice, bench.chip);
    add_constants(bench, layer);
    const Numbers values = random_input(dice, bench, layer.operation);
    bench.run({layer.operation});
    CHECK(bench.load(layer.operation.primitive.output, layer.operation.output) == expected_of(layer, values));
  }
}

TEST_CASE("weights that a transfer has replaced are decoded afresh") {
  Dice dice(1);
  Bench bench;
  Layer first = random_layer(dice, bench.chip);
  Layer second = first;
  std::ranges::reverse(second.weights);
  std::vector<StreamAction> actions;
  for (Layer* layer : {&first, &second}) {
    add_constants(bench, *layer);
    stream::ByteRange& weights = layer->operation.cores[0].weights;
    const stream::ByteRange buffer{1, std::ssize(bench.arena), weights.size};
    actions.emplace_back(stream::Transfer{weights, buffer});
    weights = buffer;
    actions.emplace_back(layer->operation);
  }
  bench.arena.resize(first.operation.cores[0].weights.end());

  const stream::Stream decoded = stream::decode(commands_of(actions, bench.chip), bench.chip);
  stream::Executor executor{decoded};
  for (int run = 0; run < 2; ++run) {
    const Numbers values = random_input(dice, bench, first.operation);
    std::vector<Numbers> seen;
    executor.run(bench.regions(), [&](std::size_t step) {
      if (step % 2 == 1) seen.push_back(bench.load(first.operation.primitive.output, first.operation.output));
    });
    CHECK(seen == std::vector{expected_of(first, values), expected_of(second, values)});
    CHECK(seen[0] != seen[1]);
  }
}

TEST_CASE("constants that do not suit their convolution are refused") {
  Dice dice(2);
  Bench bench;
  Layer layer = random_layer(dice, bench.chip);
  add_constants(bench, layer);
  stream::CoreConstants& core = layer.operation.cores[0];
  const auto error = [&] { return error_of([&] { bench.run({layer.operation}); }); };
  SECTION("weights") {
    core.weights.size -= 16;
    CHECK(contains(error(), "its weights are damaged"));
  }
  SECTION("scales") {
    core.scales.size -= 16;
    CHECK(contains(error(), "cannot hold the biases and scales"));
  }
}

}  // namespace opgate::test::convolutions_test
