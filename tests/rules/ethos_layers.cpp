#include <algorithm>
#include <cstddef>
#include <vector>

#include "rules/ethos_operators.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"

/// Convolutions, pools, matrix products and the LSTM.
namespace opgate::test::ethos_layers_test {

using namespace ethos;
using Op = OpType;

/// One channel of int8 weights, each 255 from their zero point but the last, that add up to `sum`.
Tensor heavy_weights(std::int64_t sum, std::int32_t rows) {
  const auto count = static_cast<std::size_t>(ceil_div(sum / 255 + 1, rows) * rows);
  std::vector<std::byte> bytes(count, std::byte{0x80});
  std::fill_n(bytes.begin(), sum / 255, std::byte{0x7F});
  bytes[static_cast<std::size_t>(sum / 255)] = static_cast<std::byte>(sum % 255 - 128);
  return map({1, rows, 1, static_cast<std::int32_t>(count) / rows}, int8, -128).with_bytes(bytes);
}

Operator heavy_conv(DataType type, std::int64_t sum, std::int32_t rows = 1) {
  const Tensor weights = heavy_weights(sum, rows);
  return conv(map(weights.shape, type), weights);
}

/// The second of two interleaved channels adds up to `sum`.
Operator heavy_depthwise(std::int64_t sum) {
  const Tensor heavy = heavy_weights(sum, 128);
  std::vector<std::byte> bytes;
  for (const std::byte weight : heavy.data) bytes.insert(bytes.end(), {std::byte{0x80}, weight});
  const Sizes shape{1, 128, heavy.shape[3], 2};
  return make(Op::depthwise_conv_2d, {map(shape), heavy.with_shape(shape).with_bytes(bytes), bias_for(heavy, 2)});
}

const Boundaries weights{[](Cases& add) {
  constexpr std::int64_t narrow = 127 * 65536, wide = narrow * 256;
  add(u55(), "weights.sum", heavy_conv(int16, narrow), heavy_conv(int16, narrow + 1));
  add(u85(), "weights.sum", heavy_conv(int8, narrow), heavy_conv(int8, narrow + 1));
  add(u85(), "weights.sum", heavy_depthwise(narrow), heavy_depthwise(narrow + 1));
  add(u85(), "weights.sum", heavy_conv(int16, wide, 128), heavy_conv(int16, wide + 1, 128));
  add(u55(), "weights.type", dense(int16), with_input(dense(int16), 1, ones({2, 4}, int16)));
  add(u55(), "weights.matrix", with_input(dense(), 1, ones({2, 1, 1, 4})), with_input(dense(), 1, ones({2, 2, 1, 4})));
}};

const Boundaries biases{[](Cases& add) {
  add(u55(), "bias.type", dense(), with_input(dense(), 2, ones({2}, int16)));
  add(u55(), "bias.constant", with_input(dense(), 2, Tensor{}), run_time(dense(), 2));
  add(u55(), "bias.shape", with_input(dense(), 2, ones({1, 2}, int32)), with_input(dense(), 2, ones({2, 1}, int32)));
  add(u55(), "bias.maximum", wide_bias((1LL << 40) - 1), wide_bias(1LL << 40));
  add(u85(), "bias.maximum", wide_bias((1LL << 48) - 1), wide_bias(1LL << 48));
}};

const Boundaries strides{[](Cases& add) {
  const auto same = [](Extent stride) { return conv({.stride = stride, .padding = Padding::same}); };
  add(u55(), "window.stride", depthwise({.stride = {3, 3}}), depthwise({.stride = {3, 4}}));
  add(u55(), "window.large-stride", same({3, 3}), same({4, 3}));
  add(u55(), "window.large-stride", same({9, 1}), same({8, 1}));
  add(u55(), "window.large-stride", conv({.stride = {4, 4}}), conv({.stride = {4, 4}, .dilation = {1, 2}}));

  const auto patches = [](std::int32_t size) {
    return conv(map({1, size, size, 2}), ones({2, 4, 4, 2}), {.stride = {4, 4}, .padding = Padding::same});
  };
  add(u55(), "window.large-stride", patches(8), patches(9));
}};

const Boundaries transposed_convolutions{[](Cases& add) {
  const char* stride = "transpose-conv.stride";
  add(u55(), stride, transposed({2, 2}, {3, 3}, {2, 2}, {4, 4}), transposed({2, 2}, {3, 3}, {3, 3}, {6, 6}));
  add(u55(), stride, transposed({1, 2}, {1, 3}, {1, 2}, {1, 4}), transposed({2, 2}, {1, 3}, {1, 2}, {2, 4}));
  add(u55(), stride, transposed({2, 1}, {3, 1}, {2, 1}, {4, 1}), transposed({2, 1}, {3, 2}, {2, 1}, {4, 1}));
  add(u55(), "transpose-conv.output-size", transposed({2, 2}, {3, 3}, {2, 2}, {4, 4}),
      transposed({2, 2}, {3, 3}, {2, 2}, {4, 3}));
}};

const Boundaries pools{[](Cases& add) {
  add(u55(), "window.size", pool(Op::max_pool_2d, {256, 1}), pool(Op::max_pool_2d, {257, 1}));
  add(u55(), "window.size", pool(Op::average_pool_2d, {256, 256}), pool(Op::average_pool_2d, {256, 257}));
  add(u55(), "window.padded-size", pool(Op::average_pool_2d, {8, 8}, Padding::same),
      pool(Op::average_pool_2d, {8, 9}, Padding::same));
}};

const Boundaries products{[](Cases& add) {
  const auto product = [](std::int32_t summed, std::int32_t columns, DataType type = int8) {
    return make(Op::batch_matmul, {map({1, summed}, type), map({summed, columns}, type)});
  };
  add(u55(), "matmul.input-type", product(2, 2), product(2, 2, int16));
  add(u55(), "matmul.input-type", dense(int16), run_time(dense(int16), 1));
  add(u55(), "matmul.size", product(65536, 1), product(65537, 1));
  add(u55(), "matmul.size", product(1, 65536), product(1, 65537));
}};

const Boundaries cells{[](Cases& add) {
  add(u55(), "lstm.input-gate", lstm(), with_input(lstm(), 1, Tensor{}));
  add(u55(), "lstm.peephole", lstm(), with_input(lstm(), 11, ones({2}, int16)));
  add(u55(), "lstm.projection", lstm(), with_input(lstm(), 16, ones({2, 2})));
  add(u55(), "lstm.normalization", lstm(), with_input(lstm(), 23, ones({2}, int16)));
}};

TEST_CASE("Ethos-U85 has no limits on strides or matrix products") {
  CHECK(broken(u85(), depthwise({.stride = {4, 4}, .padding = Padding::same})).empty());
  CHECK(broken(u85(), transposed({2, 2}, {3, 3}, {3, 3}, {6, 6})).empty());
  CHECK(broken(u85(), run_time(dense(int16), 1)).empty());
}

}  // namespace opgate::test::ethos_layers_test
