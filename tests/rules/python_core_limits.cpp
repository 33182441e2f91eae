#include <cstdint>
#include <limits>
#include <vector>

#include "rules/python_core_operators.hpp"
#include "support/boundary.hpp"

namespace opgate::test::python_core_limits_test {

using namespace old_vela;

const Boundaries types{[](Cases& add) {
  using enum DataType;
  const Target old = vela312();
  add(old, "tensor.type", made(ops::squeeze, {map({1, 4}, int16), int32_list({0})}),
      made(ops::squeeze, {map({1, 4}, int32), int32_list({0})}));
  add(old, "tensor.type", sum({4}, {4}, int32), sum({4}, {4}, int64));
  add(old, "tensor.type", unary(ops::exp, int16), unary(ops::exp, uint8));
  add(old, "tensor.type", unary(ops::hard_swish, uint8), unary(ops::hard_swish, int16));
  add(old, "tensor.type", unary(ops::rsqrt, int8), unary(ops::rsqrt, int16));
  add(old, "tensor.keeps-type", unary(ops::softmax, int8), with_output(unary(ops::softmax, int8), map({1, 4}, int16)));
  add(old, "legacy.argmax-types", arg_max(uint8), arg_max(int16));
  add(old, "legacy.signedness", with_output(sum({4}, {4}), map({4}, int16)),
      with_output(sum({4}, {4}), map({4}, uint8)));
  add(old, "legacy.activation", fused(sum({4}, {4}), Activation::relu), fused(sum({4}, {4}, int32), Activation::relu));
  add(old, "legacy.activation", fused(sum({4}, {4}), Activation::tanh), fused(sum({4}, {4}), Activation::sign_bit));
}};

const Boundaries tensors{[](Cases& add) {
  const Target old = vela312();
  const Tensor bare{DataType::int8, {2}};
  const Operator joined = made(ops::concatenation, {map({2}), map({2})});
  const Operator product = fully_connected({1, 4});
  add(old, "legacy.rank", relu({1, 1, 1, 2}), relu({1, 1, 1, 1, 2}));
  add(old, "legacy.dimension", relu({65535}), relu({65536}));
  add(old, "legacy.dimension", relu({1}), relu({0}));
  add(old, "legacy.batch", relu({1, 2, 2, 2}), relu({2, 2, 2, 2}));
  add(old, "legacy.scalar", sum({4}, {1}), sum({4}, {}));
  add(old, "legacy.constant-scalar", made(ops::prelu, {map({4}), map({1}).filled(1)}),
      made(ops::prelu, {map({4}), map({}).filled(1)}));
  add(old, "legacy.quantized", joined, with_input(joined, 1, bare));
  add(old, "legacy.per-tensor", product, with_input(product, 1, product.inputs[1].per_axis({1, 2}, {0, 0})));
  add(old, "legacy.scale", relu({2}), with_output(relu({2}), bare.quantized(0)));
  add(old, "legacy.scale", relu({2}), with_input(relu({2}), 0, bare.quantized(std::numeric_limits<float>::infinity())));
  add(old, "legacy.input-rank", product, fully_connected({4}));
}};

const Boundaries windows{[](Cases& add) {
  const Target old = vela312();
  const Operator plain = strided(4, 4, {});
  add(old, "legacy.stride", strided(7, 7, {3, 3}), strided(7, 7, {4, 1}));
  add(old, "legacy.stride", strided(4, 10, {4, 4}), strided(4, 11, {1, 4}));
  add(old, "window.size", conv({1, 64, 1, 1}, {1, 64, 1, 1}), conv({1, 65, 1, 1}, {1, 65, 1, 1}));
  add(old, "window.size", conv({1, 64, 64, 1}, {1, 64, 64, 1}), conv({1, 64, 65, 1}, {1, 64, 65, 1}));
  add(old, "weights.constant", plain, with_input(plain, 1, map({2, 1, 1, 2})));
  add(old, "legacy.symmetric-weights", plain, with_input(plain, 1, plain.inputs[1].quantized(0.5F, 1)));
  add(old, "legacy.bias-shape", with_input(plain, 2, bias(2).with_shape({2, 1})),
      with_input(plain, 2, map({2, 1}, DataType::int32)));
  add(old, "bias.range", wide_bias((1LL << 39) - 1), wide_bias(1LL << 40));
  add(old, "bias.range", wide_bias(1 - (1LL << 39)), wide_bias(-(1LL << 39)));
  add(old, "legacy.depth-multiplier", depthwise(1, 2), depthwise(2, 2));
  add(old, "legacy.depthwise-sum", depthwise(1024, 1, 8, 127), depthwise(1025, 1, 8, 127));
  add(old, "legacy.transposed-stride", upsample(1, 4, {1, 2}), upsample(4, 1, {2, 1}));
  add(old, "legacy.max-pool-stride", pool(ops::max_pool_2d, {1, 4, 4, 2}, {{4, 4}, {4, 4}}),
      pool(ops::max_pool_2d, {1, 5, 4, 2}, {{4, 4}, {4, 4}}));
  add(old, "legacy.padded-average", average({8, 8}), average({8, 9}));
  add(old, "legacy.padded-average", average({12, 12}, {12, 12}), average({4, 4}, {1, 4}));
}};

const Boundaries arithmetic{[](Cases& add) {
  const Target old = vela312();
  add(old, "legacy.broadcast", sum({3, 4}, {1, 4}), sum({3, 1}, {1, 4}));
  add(old, "legacy.softmax-beta", made(ops::softmax, {map({1, 4})}), made(ops::softmax, {map({1, 4})}, {.beta = -1}));
  add(old, "legacy.mean-axis", mean({1, 2, 2, 2}, {2}), mean({1, 2, 2, 2}, {-2}));
  add(old, "legacy.mean-size", mean({1, 2, 4096, 1}, {1}), mean({1, 2, 4097, 1}, {1}));
  add(old, "legacy.mean-size", mean({1, 1, 2, 4096}, {3}), mean({1, 1, 2, 4097}, {3}));
  add(old, "legacy.input-rank", resize({1, 2, 2, 2}, {4, 4}), resize({2, 2, 2}, {4, 4}));
  add(old, "legacy.resize-axes", resize({1, 1, 4, 2}, {2, 8}), resize({1, 1, 4, 2}, {1, 8}));
  add(old, "legacy.lstm-form", lstm(), lstm().with([](Operator& op) { op.inputs[19].traits.variable = false; }));
  add(old, "legacy.lstm-form", lstm(), lstm().with([](Operator& op) { op.intermediates.pop_back(); }));
  add(old, "legacy.input-rank", lstm(), with_output(with_input(lstm(), 0, map({2, 4})), map({2, 4})));
}};

const Boundaries movement{[](Cases& add) {
  const Target old = vela312();
  const Operator whole = cut({4, 4, 4}, {1, 1, 1});
  const Operator mirrored = padded(ops::mirror_pad, {1, 3, 3, 2}, {0, 0, 2, 0, 0, 2, 0, 0});
  const Operator joined = made(ops::concatenation, {map({2}), map({2})});
  add(old, "legacy.stored-shape", joined, with_output(joined, map({5})));
  add(old, "legacy.pad-axes", padded(ops::pad, {2, 2, 2}, {1, 1, 1, 1, 0, 0}),
      padded(ops::pad, {2, 2, 2}, {0, 0, 0, 0, 0, 1}));
  add(old, "legacy.pad-axes", padded(ops::pad, {1, 2, 2}, {0, 0, 1, 0, 0, 0}), padded(ops::pad, {2, 2}, {1, 0, 0, 0}));
  add(old, "legacy.mirror-size", mirrored, padded(ops::mirror_pad, {1, 3, 3, 2}, {0, 0, 4, 0, 0, 0, 0, 0}));
  add(old, "parameter.type", mirrored,
      padded(ops::mirror_pad, {1, 3, 3, 2}, {0, 0, 2, 0, 0, 2, 0, 0}, DataType::int64));
  add(old, "legacy.slice-masks", whole, cut({4, 4, 4}, {1, 1, 1}, {.ellipsis_mask = 1}));
  add(old, "legacy.slice-masks", whole, cut({2, 2, 2}, {1, 1, 1}, {.offset = true}));
  add(old, "legacy.slice-range", cut({2, 4, 4}, {1, 1, 1}), cut({0, 4, 4}, {-1, 1, 1}));
  add(old, "legacy.slice-strides", cut({4, 4, 4}, {2, 2, 1}), cut({4, 4, 4}, {1, 1, 2}));
  add(old, "legacy.transpose", transpose({1, 2, 3, 4}, {0, 2, 1, 3}), transpose({1, 2, 3, 4}, {0, 3, 1, 2}));
  add(old, "legacy.transpose", transpose({1, 3, 4}, {0, 2, 1}), transpose({2, 3, 4}, {0, 2, 1}));
}};

}  // namespace opgate::test::python_core_limits_test
