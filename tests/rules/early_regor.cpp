#include <cstdint>

#include "rules/python_core_operators.hpp"
#include "support/boundary.hpp"

namespace opgate::test::early_regor_test {

using namespace old_vela;

Operator sliding(const Sizes& input, Extent stride, Padding padding) {
  return conv(input, {2, 3, 3, 2}, {.stride = stride, .padding = padding});
}

Operator requantised(DataType output) { return {ops::quantize, {map({4})}, {map({4}, output)}}; }
Operator reversed(const Entries& axes) { return made(ops::reverse_v2, {map({2, 2, 2, 2}), int32_list(axes)}); }
Operator bare(OpType type, DataType data) { return {type, {{data, {2}}}, {{data, {2}}}}; }

const Boundaries limits{[](Cases& add) {
  using enum DataType;
  const Target first = u85_with("4.0");
  add(first, "regor.pool-types", requantised(int32), requantised(uint8));
  add(first, "regor.pool-stride", average({4, 4}, {3, 3}), average({4, 4}, {4, 3}));
  add(first, "regor.pool-stride", average({12, 12}, {12, 12}), average({6, 6}, {6, 6}));
  add(first, "regor.valid-stride", sliding({1, 8, 8, 2}, {4, 4}, Padding::valid),
      sliding({1, 8, 8, 2}, {4, 4}, Padding::same));
  const auto stepping = [](std::int32_t dilation) {
    return made(ops::depthwise_conv_2d, {map({1, 9, 9, 1}), map({1, 3, 3, 1}).filled(1), bias(1)})
        .with([dilation](Operator& op) {
          op.kernel = {.stride = {4, 4}, .dilation = {dilation, dilation}, .padding = Padding::same};
          op.outputs[0].shape = {1, 3, 3, 1};
        });
  };
  add(u85_with("4.1"), "regor.dilated-stride", stepping(2), stepping(1));
  add(first, "regor.transpose-axes", transpose({2, 2, 3, 4}, {0, 3, 1, 2}), transpose({2, 2, 3, 4}, {1, 0, 2, 3}));
  add(first, "regor.transpose-axes", transpose({2, 1, 3, 4}, {1, 0, 2, 3}), transpose({2, 3, 1, 4}, {1, 0, 2, 3}));
  add(first, "regor.transpose-axes", transpose({1, 3, 1, 4}, {1, 0, 2, 3}), transpose({1, 3, 1, 4}, {1, 2, 0, 3}));
  add(first, "regor.reverse-axis", reversed({1}), reversed({0}));
  add(first, "regor.reverse-axis", reversed({-1}), reversed({1, 2}));
  add(u85_with("4.3"), "regor.axis-size", fully_connected({1, 65536}), fully_connected({1, 65537}));
  add(u85_with("4.5"), "quantization.present", unary(ops::abs, int32), bare(ops::abs, int32));
  add(u85_with("5.0"), "quantization.present", bare(ops::abs, int32), bare(ops::logical_not, boolean));
  add(u55_with("5.0"), "regor.stride-of-one-output", sliding({1, 2, 2, 2}, {3, 3}, Padding::same),
      sliding({1, 2, 2, 2}, {4, 3}, Padding::same));
  add(u55_with("5.0"), "regor.transpose-size", transpose({2, 2, 128, 128}, {1, 0, 2, 3}),
      transpose({2, 2, 128, 129}, {1, 0, 2, 3}));
}};

Operator joined(DataType type) { return made(ops::concatenation, {map({2}, type), map({2}, type)}); }
Operator unpacked(DataType type) { return {ops::unpack, {map({1, 2}, type)}, {map({2}, type)}, {}, {}, {.count = 1}}; }
Operator softmax(const Sizes& shape) { return made(ops::softmax, {map(shape)}); }

Operator multiplied(DataType bias_type) {
  return made(ops::depthwise_conv_2d,
              {map({1, 2, 2, 2}, DataType::int16), map({1, 1, 1, 4}).filled(1), map({4}, bias_type).filled(0)},
              {.depth_multiplier = 2});
}

const Boundaries hazards{[](Cases& add) {
  using enum DataType;
  const Target first = u85_with("4.0");
  const Target later = u85_with("4.2");
  add(first, "regor.rewritten-type", joined(int32), joined(float32));
  add(first, "regor.rewritten-type", joined(int32), joined(int64));
  add(first, "regor.rewritten-type", unpacked(int16), unpacked(int32));
  add(first, "regor.rewritten-type", unpacked(int16), unpacked(boolean));
  const auto swapped = [](const Entries& order) {
    return made(ops::transpose, {{float32, {2, 2, 3, 4}}, int32_list(order)});
  };
  add(first, "regor.rewritten-type", swapped({1, 0, 2, 3}), swapped({0, 1, 3, 2}));
  add(first, "regor.scalar", sum({4}, {}), sum({}, {}));
  const auto paddings_of = [](DataType type) { return padded(ops::pad, {2, 2, 2}, {0, 0, 1, 1, 0, 0}, type); };
  add(first, "parameter.type", paddings_of(int32), paddings_of(int64));
  add(u85_with("4.3"), "vela.lowered-type", requantised(int16), Operator{ops::quantize, {map({4}, int32)}, {map({4})}});
  add(first, "parameter.constant", paddings_of(int32), with_input(paddings_of(int32), 1, {int32, {3, 2}}));
  add(first, "vela.run-time-parameter", arg_max(int8), with_input(arg_max(int8), 1, {int32, {1}}));
  const auto bordered = [](const Tensor& input) {
    const Tensor border = Tensor{int32, {3, 2}}.with_values({0, 0, 1, 1, 0, 0});
    return Operator{ops::pad, {input, border}, {input.with_shape({2, 4, 2})}};
  };
  add(u85_with("4.1"), "regor.rewritten-type", bordered(map({2, 2, 2}, int32)), bordered({int32, {2, 2, 2}}));
  const auto chosen = [](OpType type) { return Operator{type, {{boolean, {4}}, map({4}), map({4})}, {map({4})}}; };
  add(u85_with("4.1"), "regor.unwritable-operator", chosen(ops::select_v2), chosen(ops::select));
  add(first, "regor.unwritable-operator", unary(ops::sqrt, int8), unary(ops::gelu, int8));
  add(first, "regor.scalar", relu({1}), relu({}));
  add(first, "regor.slice-range", cut({2, 4, 4}, {1, 1, 1}), cut({0, 4, 4}, {-1, 1, 1}));
  add(later, "quantization.present", unary(ops::softmax, int8), bare(ops::softmax, int8));
  add(later, "regor.stranded-activation", fused(sum({65536}, {1}), Activation::relu),
      fused(sum({65537}, {1}), Activation::relu));
  const auto of_images = [](std::int32_t batch) {
    const Tensor wide_bias = Tensor{int64, {2}}.quantized(0.25F).filled(0);
    return made(ops::depthwise_conv_2d, {map({batch, 2, 2, 2}, int16), map({1, 1, 1, 2}).filled(1), wide_bias},
                {.depth_multiplier = 1});
  };
  add(u85_with("4.1"), "regor.stepped-bias", of_images(1), of_images(2));
  const auto summed = [](std::int32_t length) { return made(ops::sum, {map({2, length}), int32_list({1})}); };
  add(u85_with("4.1"), "regor.sum-size", summed(65536), summed(65537));
  const auto lifted = [](const Sizes& shape) { return made(ops::expand_dims, {map(shape), int32_list({0})}); };
  add(later, "regor.reshaped-scalar", lifted({1}), lifted({}));
  add(later, "regor.softmax-rows", softmax({2, 256, 128, 2}), softmax({2, 256, 129, 2}));
  add(later, "regor.grouped-scales", grouped(true), grouped(false));
  add(u85_with("4.3"), "regor.grouped-scales", conv({1, 2, 2, 2}, {1024, 1, 1, 2}),
      conv({1, 2, 2, 4}, {1024, 1, 1, 2}));
  const auto strided = [](std::int32_t step) { return conv({1, 9, 9, 4}, {1024, 3, 3, 2}, {.stride = {step, step}}); };
  add(u85_with("4.4"), "regor.strided-groups", strided(3), strided(4));
  add(later, "regor.concatenation-axis", joined(int8), made(ops::concatenation, {map({2}), map({2})}, {.axis = -1}));
  add(later, "regor.sliced-bias", multiplied(int32), multiplied(int64));
}};

}  // namespace opgate::test::early_regor_test
