#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <opgate/report/wording.hpp>

#include "rules/library_operators.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"

namespace opgate::test::acl_neon_test {

using library_operators::detection_of;
using library_operators::lstm_of;
using Op = OpType;
using Type = DataType;
using Sizes = std::vector<std::int32_t>;

Target neon() { return require_target("acl-neon"); }

Tensor f32(Sizes shape = {4}) { return {Type::float32, std::move(shape)}; }
Tensor plain(Type type, Sizes shape = {4}) { return {type, std::move(shape)}; }
Tensor q8(Sizes shape = {4}) { return plain(Type::int8, std::move(shape)).quantized(0.5F); }
Tensor q16() { return plain(Type::int16).quantized(0.5F); }
Tensor nchw(const Tensor& tensor) { return tensor.with_layout(Layout::nchw); }

Operator unary(Op type, const Tensor& tensor) { return {type, {tensor}, {tensor}}; }
Operator binary(Op type, const Tensor& tensor) { return {type, {tensor, tensor}, {tensor}}; }
Operator with(Operator op, const LibraryOptions& options) {
  op.library = options;
  return op;
}
Operator with_input(Operator op, std::size_t index, const Tensor& tensor) {
  op.inputs.resize(std::max(op.inputs.size(), index + 1));
  op.inputs[index] = tensor;
  return op;
}
Operator with_output(Operator op, const Tensor& tensor) {
  op.outputs[0] = tensor;
  return op;
}

Operator conv(const Tensor& like = f32(), std::int32_t side = 3) {
  const Tensor weights = like.with_shape({2, side, side, 4}).constant_somehow();
  return {Op::conv_2d, {like.with_shape({1, 8, 8, 4}), weights}, {like.with_shape({1, 9 - side, 9 - side, 2})}};
}
Operator depthwise(std::int32_t side = 3) {
  return {Op::depthwise_conv_2d, {q8({1, 8, 8, 4}), q8({1, side, 3, 4})}, {q8({1, 9 - side, 6, 4})}};
}
Operator dense(const Tensor& like = f32()) {
  return {Op::fully_connected, {like.with_shape({2, 4}), like.with_shape({3, 4})}, {like.with_shape({2, 3})}};
}
Operator product(Op type, const Tensor& like = f32()) {
  return {type, {like.with_shape({2, 4}), like.with_shape({4, 3})}, {like.with_shape({2, 3})}};
}
Operator pool(Op type, const Tensor& like = f32(), std::int32_t side = 2) {
  return {type, {like.with_shape({1, 4, 4, 1})}, {like.with_shape({1, 5 - side, 5 - side, 1})}, {.size = {side, side}}};
}
Operator reduce(Op type, const Tensor& input, const std::vector<std::int64_t>& axes) {
  Tensor output = input;
  for (const std::int64_t axis : axes) output.shape[axis] = 1;
  return {.type = type, .inputs = {input, int32_list(axes)}, .outputs = {output}, .attributes = {.keep_dims = true}};
}
Operator join(const Tensor& part, std::int32_t axis, std::int32_t count = 2) {
  Tensor whole = part;
  whole.shape[axis] *= count;
  return {
      .type = Op::concatenation, .inputs = std::vector(count, part), .outputs = {whole}, .attributes = {.axis = axis}};
}
Operator pad(Op type, const Sizes& shape, std::size_t axis, std::int32_t before) {
  std::vector<std::int64_t> pairs(2 * shape.size());
  pairs[2 * axis] = before;
  Tensor output = f32(shape);
  output.shape[axis] += before;
  return {type, {f32(shape), int32_list(pairs).with_shape({static_cast<std::int32_t>(shape.size()), 2})}, {output}};
}
Operator permute(Type type, const std::vector<std::int64_t>& order) {
  const Tensor cube = plain(type, Sizes(order.size(), 2));
  return {Op::transpose, {cube, int32_list(order)}, {cube}};
}
Operator resize(Op type, const Tensor& like) {
  return {type, {like.with_shape({1, 2, 2, 2}), int32_list({2, 2})}, {like.with_shape({1, 2, 2, 2})}};
}
Operator im2col(const Tensor& like) { return {Op::im2col, {like.with_shape({1, 2, 2, 3})}, {like.with_shape({4, 3})}}; }
Operator weights_reshape(const Tensor& like, std::int32_t biases) {
  return {Op::weights_reshape, {like.with_shape({2, 1, 1, 3}), like.with_shape({biases})}, {like.with_shape({4, 2})}};
}

const Boundaries input_types{[](Cases& add) {
  const auto type = [&add](const auto& make, const Tensor& good, const Tensor& bad) {
    add(neon(), "acl.input-type", make(good), make(bad));
  };
  const auto of = [](auto make, Op op) { return [=](const Tensor& tensor) { return make(op, tensor); }; };
  const Tensor s32 = plain(Type::int32);
  type([](const Tensor& t) { return join(t, 0); }, plain(Type::float64), plain(Type::complex64));
  type(of(binary, Op::pow), f32(), s32);
  type(of(binary, Op::div), s32, q8());
  type(of(binary, Op::add), plain(Type::uint8), plain(Type::int8));
  type(of(binary, Op::maximum), plain(Type::int16), q16());
  type(of(unary, Op::relu6), q16(), s32);
  type(of(unary, Op::dequantize), q16(), plain(Type::float16));
  type(of(product, Op::gemm), plain(Type::bfloat16), s32);
  type(of(product, Op::gemm_lowp), q8(), f32());
  type(of(resize, Op::resize_bilinear), plain(Type::int16), q16());
  type([](const Tensor& t) { return reduce(Op::sum, t, {0}); }, s32, q16());
  type([](const Tensor& t) { return dense(t); }, q8(), q16());
  type([](const Tensor& t) { return conv(t); }, q8(), q16());
}};

const Boundaries other_types{[](Cases& add) {
  const Operator lowp = product(Op::gemm_lowp, q8());
  const Operator sums = with_output(lowp, plain(Type::int32, {2, 3}));
  const Operator argmax{Op::arg_max, {f32({2, 4}), int32_scalar(1)}, {plain(Type::int32, {2})}};
  const Operator quantize{Op::quantize, {f32()}, {q8()}};
  const Operator dequantize{Op::dequantize, {q8()}, {f32()}};
  add(neon(), "acl.output-type", sums, with_output(lowp, f32({2, 3})));
  add(neon(), "acl.output-type", argmax, with_output(argmax, plain(Type::int64, {2})));
  add(neon(), "acl.output-type", quantize, with_output(quantize, q16()));
  add(neon(), "acl.output-type", dequantize, with_output(dequantize, plain(Type::float64)));
  add(neon(), "acl.weights-type", lowp, with_input(lowp, 1, f32({4, 3})));
  add(neon(), "acl.weights-type", conv(), with_input(conv(), 1, plain(Type::int8, {2, 3, 3, 4})));
  add(neon(), "acl.weights-agree", depthwise(), with_input(depthwise(), 1, f32({1, 3, 3, 4})));
  add(neon(), "acl.inputs-agree", dense(q8()), with_input(dense(q8()), 1, q8({3, 4}).per_axis({1, 1, 1}, {0, 0, 0})));
  add(neon(), "acl.output-agrees", unary(Op::relu, f32()), with_output(unary(Op::relu, f32()), q8()));
  add(neon(), "acl.bias-type", with_input(conv(q8()), 2, plain(Type::int32, {2})), with_input(conv(q8()), 2, q8({2})));
  add(neon(), "acl.output-stage", with_input(lowp, 2, plain(Type::int32, {3})),
      with_input(sums, 2, plain(Type::int32, {3})));
  add(neon(), "acl.gemm-output-type", with_output(product(Op::gemm, plain(Type::bfloat16)), f32({2, 3})),
      with_output(product(Op::gemm, plain(Type::float16)), f32({2, 3})));
  add(neon(), "acl.convolution-output-type", with_output(conv(q8()), f32({1, 6, 6, 2})),
      with_output(conv(q8()), plain(Type::int32, {1, 6, 6, 2})));
  add(neon(), "acl.mul-types", with_output(binary(Op::mul, plain(Type::uint8)), plain(Type::int16)),
      with_output(binary(Op::mul, plain(Type::uint8)), plain(Type::int32)));
  add(neon(), "acl.same-quantization", unary(Op::squeeze, q8()),
      with_output(unary(Op::squeeze, q8()), q8().quantized(1)));

  Operator symmetric = quantize;
  symmetric.outputs[0].traits.symmetric = true;
  add(neon(), "acl.symmetric-source", symmetric, with_input(symmetric, 0, plain(Type::float16)));
  add(require_target("acl-neon-armv8.0"), "acl.cpu-features", binary(Op::add, f32()),
      binary(Op::add, plain(Type::float16)));
}};

const Boundaries tensors{[](Cases& add) {
  const auto relu = [](Sizes shape) { return unary(Op::relu, f32(std::move(shape))); };
  add(neon(), "acl.rank", relu({1, 2, 2, 2, 2, 2, 2}), relu({2, 2, 2, 2, 2, 2, 2}));
  add(neon(), "acl.size", relu({INT32_MAX - 16}), relu({INT32_MAX - 15}));
  add(neon(), "acl.size", relu({2, INT32_MAX / 4}), relu({2, INT32_MAX / 4 + 1}));
  add(neon(), "acl.size", relu({1}), relu({0}));
  add(neon(), "acl.operand-rank", unary(Op::softmax, f32({1, 2, 2, 2, 2})), unary(Op::softmax, f32({2, 2, 2, 2, 2})));
  add(neon(), "acl.operand-rank", conv(), with_input(conv(), 1, f32({2, 2, 3, 3, 4})));
  add(neon(), "acl.operand-rank", dense(), with_input(dense(), 1, f32({3, 2, 4})));
  add(neon(), "acl.output-shape", im2col(f32()), with_output(im2col(f32()), f32({3, 4})));
  add(neon(), "acl.layout", pool(Op::max_pool_2d), with_output(pool(Op::max_pool_2d), nchw(f32({1, 3, 3, 1}))));

  Tensor complex = f32({2, 2, 2});
  complex.traits.lanes = 2;
  add(neon(), "acl.channels", reduce(Op::sum, complex, {0}), reduce(Op::sum, complex, {1}));
}};

const Boundaries arithmetic{[](Cases& add) {
  const auto asked = [](const Operator& op, ActivationFunction function) { return with(op, {.activation = function}); };
  const auto scaled = [](float scale, RoundingPolicy rounding = RoundingPolicy::to_zero) {
    return with(binary(Op::mul, f32()), {.scale = scale, .rounding = rounding});
  };
  add(neon(), "acl.activation", unary(Op::gelu, q8()), unary(Op::elu, q8()));
  add(neon(), "acl.activation", unary(Op::relu6, q16()), unary(Op::relu, q16()));
  add(neon(), "acl.fixed-quantization", unary(Op::tanh, q8().quantized(1.0F / 128)),
      unary(Op::tanh, q8().quantized(1.0F / 128, 1)));
  add(neon(), "acl.fixed-quantization", unary(Op::log_softmax, q8().quantized(16.0F / 256, 127)),
      unary(Op::log_softmax, q8().quantized(1.0F / 256, 127)));
  add(neon(), "acl.fused-activation",
      binary(Op::add, f32()).with([](Operator& op) { op.activation = Activation::relu; }),
      asked(binary(Op::add, f32()), ActivationFunction::relu));
  add(neon(), "acl.fused-clamp", asked(dense(q8()), ActivationFunction::bounded_relu),
      asked(dense(q8()), ActivationFunction::gelu));
  add(neon(), "acl.overflow", with(binary(Op::sub, plain(Type::int16)), {.wrap = true}),
      with(binary(Op::sub, q16()), {.wrap = true}));
  add(neon(), "acl.mul-scale", scaled(1.0F / 32768), scaled(1.0F / 65536));
  add(neon(), "acl.mul-scale", scaled(1.0F / 255, RoundingPolicy::to_nearest_up), scaled(1.0F / 255));
}};

const Boundaries axes{[](Cases& add) {
  const Sizes five(5, 2);
  const auto softmax = [](std::int32_t axis) {
    return unary(Op::softmax, f32({2, 2})).with([axis](Operator& op) { op.attributes.axis = axis; });
  };
  add(neon(), "acl.softmax-axis", softmax(-2), softmax(-3));
  add(neon(), "acl.axis", reduce(Op::mean, f32(five), {1}), reduce(Op::mean, f32(five), {0}));
  add(neon(), "acl.axis", join(f32(five), 1), join(f32(five), 0));
  add(neon(), "acl.axis-count", reduce(Op::mean, f32({2, 2}), {0, 1}), reduce(Op::sum, f32({2, 2}), {0, 1}));
  add(neon(), "acl.constant-options", reduce(Op::sum, f32(), {0}),
      with_input(reduce(Op::sum, f32(), {0}), 1, plain(Type::int32, {1})));
  add(neon(), "acl.concat-inputs", join(f32(), 0, 2), join(f32(), 0, 1));
  add(neon(), "acl.concat-depth-type", join(plain(Type::int32, five), 1), join(plain(Type::int32, five), 2));
  add(neon(), "acl.pad-dimensions", pad(Op::pad, five, 1, 1), pad(Op::pad, five, 0, 1));
  add(neon(), "acl.mirror-width", pad(Op::mirror_pad, {3}, 0, 2), pad(Op::mirror_pad, {3}, 0, 3));
  add(neon(), "acl.permute-dimensions", permute(Type::float32, {0, 4, 2, 3, 1}),
      permute(Type::float32, {1, 0, 2, 3, 4}));
  add(neon(), "acl.permute-width", permute(Type::int32, {1, 0}), permute(Type::int64, {1, 0}));
}};

const Boundaries images{[](Cases& add) {
  const Operator max = pool(Op::max_pool_2d);
  const auto padded = [](Op type, std::int32_t top) {
    Operator op = with(with_output(pool(type, q8()), q8({1, 3 + top, 3, 1})), {.include_padding = true});
    op.kernel.padding = Padding::given;
    op.kernel.border.top = top;
    return op;
  };
  const auto indexed = [](Operator op) {
    op.outputs.push_back(op.outputs[0].with_type(Type::uint32));
    return op;
  };
  add(neon(), "acl.window-options", max, max.with([](Operator& op) { op.kernel.stride.w = 0; }));
  add(neon(), "acl.kernel-fits", depthwise(8), depthwise(9));
  add(neon(), "acl.pool-fits", pool(Op::max_pool_2d, f32(), 4), pool(Op::max_pool_2d, f32(), 5));
  add(neon(), "acl.pool-fits", max, with(max, {.crossed_layout = true}));
  add(neon(), "acl.pool-padding", padded(Op::max_pool_2d, 1), padded(Op::max_pool_2d, 2));
  add(neon(), "acl.pool-padding", padded(Op::average_pool_2d, 0), padded(Op::average_pool_2d, 1));
  add(neon(), "acl.pool-indices", indexed(max), indexed(pool(Op::max_pool_2d, f32(), 3)));

  const Operator bytes = resize(Op::resize_bilinear, nchw(plain(Type::uint8)));
  add(neon(), "acl.resize-options", bytes, with(bytes, {.use_padding = true}));
  add(neon(), "acl.resize-kernel", with(bytes, {.area = true}),
      with(resize(Op::resize_bilinear, nchw(f32())), {.area = true}));
  add(neon(), "acl.resize-kernel", resize(Op::resize_bilinear, plain(Type::int8)),
      resize(Op::resize_nearest_neighbor, plain(Type::int8)));
}};

const Boundaries layers{[](Cases& add) {
  const auto by = [](ConvMethod method, std::int32_t side) { return with(conv(f32(), side), {.method = method}); };
  add(neon(), "acl.constant-weights", conv(), with_input(conv(), 1, f32({2, 3, 3, 4})));
  add(neon(), "acl.groups", conv(), with_input(conv(), 1, f32({2, 3, 3, 2}).constant_somehow()));
  add(neon(), "acl.reshaped", dense(), dense().with([](Operator& op) { op.attributes.shuffled_weights = true; }));
  add(neon(), "acl.convolution-method", by(ConvMethod::winograd, 5), by(ConvMethod::winograd, 7));
  add(neon(), "acl.bias-shape", with_input(conv(), 2, f32({1, 2})), with_input(conv(), 2, f32({2, 1})));
  add(neon(), "acl.depth-multiplier", depthwise(),
      depthwise().with([](Operator& op) { op.attributes.depth_multiplier = 2; }));
  add(neon(), "acl.convolution-stages", conv(), with_input(conv(), 1, q8({2, 3, 3, 4}).constant_somehow()));
  add(neon(), "acl.fully-connected-stages", dense(), with_input(dense(), 0, f32({4, 2})));
}};

const Boundaries kernels{[](Cases& add) {
  const Operator multiply = product(Op::matrix_multiply);
  const auto blocks = [](std::int32_t m) {
    return with({Op::matrix_multiply, {f32({2, 12}), f32({2, 12})}, {f32({m, 5})}}, {.interleaving = {m, 5, 3}});
  };
  const auto plus = [](const Tensor& c) {
    return with_input(product(Op::gemm), 2, c).with([](Operator& op) { op.attributes.beta = 2; });
  };
  const auto fold = [](std::int32_t rows) {
    return Operator{Op::col2im, {f32({rows, 5})}, {f32({5, 2, 3})}, {.size = {2, 3}}};
  };
  add(neon(), "acl.product-shape", multiply, with_input(multiply, 1, f32({5, 3})));
  add(neon(), "acl.interleaved-shapes", blocks(8), blocks(9));
  add(neon(), "acl.gemm-addend", plus(f32({2, 3})), plus(f32({3})));
  add(neon(), "acl.appended-bias-shape", weights_reshape(f32(), 2), weights_reshape(f32(), 3));
  add(neon(), "acl.appended-bias-type", im2col(q8()), with(im2col(q8()), {.bias_column = true}));
  add(neon(), "acl.col2im-rows", fold(6), fold(7));

  const Target old = require_target("acl-neon-fixed-point");
  const Operator fixed = product(Op::matrix_multiply, plain(Type::qs8));
  const Operator mismatched = with_input(fixed, 1, plain(Type::qs8, {5, 3}));
  add(old, "acl.input-type", weights_reshape(plain(Type::qs16), 2), weights_reshape(plain(Type::int16), 2));
  add(old, "acl.fixed-point-position", fixed,
      fixed.with([](Operator& op) { op.outputs[0].traits.fixed_point_position = 1; }));
  add(old, "acl.vector-product-shape", mismatched, with_output(mismatched, plain(Type::qs8, {3})));
}};

Operator compare(const Tensor& like) { return with_output(binary(Op::less, like), plain(Type::boolean)); }

const Boundaries elementwise{[](Cases& add) {
  const auto cast = [](Type from, Type to) { return with_output(unary(Op::cast, plain(from)), plain(to)); };
  const auto range = [](Type type) {
    return Operator{Op::range, std::vector(3, plain(type, {}).filled(1)), {plain(type)}};
  };
  const auto select = [](Op type, const Sizes& condition) {
    return Operator{type, {plain(Type::boolean, condition), f32({2, 2}), f32({2, 2})}, {f32({2, 2})}};
  };
  const Operator bytes = binary(Op::bitwise_xor, plain(Type::uint8));
  const Operator words = binary(Op::mul, q16().with_shape({2, 4}));
  add(neon(), "acl.input-type", unary(Op::abs, plain(Type::int32)), unary(Op::abs, q16()));
  add(neon(), "acl.input-type", compare(plain(Type::boolean)), compare(q16()));
  add(neon(), "acl.input-type", bytes, binary(Op::bitwise_xor, plain(Type::int8)));
  add(neon(), "acl.output-type", compare(f32()), binary(Op::less, f32()));
  add(neon(), "acl.output-type", range(Type::int32), range(Type::int64));
  add(neon(), "acl.cast", cast(Type::int64, Type::float32), cast(Type::int64, Type::int32));
  add(neon(), "acl.same-shapes", bytes, with_input(bytes, 1, plain(Type::uint8, {1})));
  add(neon(), "acl.mul-broadcast", with_input(words, 1, q16()), with_input(words, 1, q16().with_shape({2, 1})));
  add(neon(), "acl.select", select(Op::select, {2}), select(Op::select_v2, {2}));
  add(neon(), "acl.fixed-quantization", unary(Op::log_softmax, plain(Type::uint8).quantized(1.0F / 16, 255)),
      unary(Op::log_softmax, plain(Type::uint8).quantized(1.0F / 256)));

  const Operator sum = with_output(reduce(Op::sum, q8({2, 4}), {0}), q8({1, 4}).quantized(1));
  add(neon(), "acl.same-quantization", sum, sum.with([](Operator& op) { op.attributes.keep_dims = false; }));
  const Operator halves = join(plain(Type::float16), 0);
  add(require_target("acl-neon-armv8.0"), "acl.cpu-features", halves,
      halves.with([](Operator& op) { op.activation = Activation::relu; }));
}};

const Boundaries movement{[](Cases& add) {
  const Sizes five(5, 2);
  const Operator gather{Op::gather, {f32({1, 4}), plain(Type::int32, {1})}, {f32({1, 4})}};
  const auto reverse = [](const Tensor& tensor, const std::vector<std::int64_t>& listed) {
    return Operator{Op::reverse_v2, {tensor, int32_list(listed)}, {tensor}};
  };
  add(neon(), "acl.index-type", gather, with_input(gather, 1, plain(Type::int64, {1})));
  add(neon(), "acl.gather-batches", gather, gather.with([](Operator& op) { op.attributes.batch_dims = 1; }));
  add(neon(), "acl.input-type", reverse(f32(), {0}), reverse(plain(Type::int64), {0}));
  add(neon(), "acl.reverse-axes", reverse(f32({1, 2, 2, 2, 2}), {1, 2, 3, 4}),
      reverse(f32({1, 2, 2, 2, 2}), {0, 1, 2, 3, 4}));

  const auto slice = [](std::int64_t step, const Attributes& masks, const Sizes& result) {
    return Operator{.type = Op::strided_slice,
                    .inputs = {f32({4, 4}), int32_list({0, 0}), int32_list({4, 4}), int32_list({step, 1})},
                    .outputs = {f32(result)},
                    .attributes = masks};
  };
  const auto unpack = [](const Sizes& whole, const Sizes& part) {
    return Operator{
        .type = Op::unpack, .inputs = {f32(whole)}, .outputs = {f32(part), f32(part)}, .attributes = {.count = 2}};
  };
  add(neon(), "acl.slice-masks", slice(1, {}, {4, 4}), slice(1, {.ellipsis_mask = 1}, {4, 4}));
  add(neon(), "acl.slice-masks", slice(1, {}, {4, 4}), slice(1, {.new_axis_mask = 1}, {1, 4, 4}));
  add(neon(), "acl.dropped-axes", slice(1, {.shrink_axis_mask = 2}, {4}), slice(1, {.shrink_axis_mask = 3}, {}));
  add(neon(), "acl.dropped-axes", slice(2, {}, {2, 4}), slice(2, {.shrink_axis_mask = 2}, {2}));
  add(neon(), "acl.dropped-axes", unpack({2, 1}, {1}), unpack({2}, {}));

  const auto split = [](std::int32_t count) {
    return Operator{.type = Op::split,
                    .inputs = {int32_scalar(0), f32()},
                    .outputs = std::vector(count, f32({4 / count})),
                    .attributes = {.count = count}};
  };
  const auto pack = [](std::int32_t axis) {
    return Operator{.type = Op::pack,
                    .inputs = {f32(Sizes(5, 1))},
                    .outputs = {f32(Sizes(6, 1))},
                    .attributes = {.axis = axis, .count = 1}};
  };
  add(neon(), "acl.split-outputs", split(2), split(1));
  add(neon(), "acl.axis", pack(1), pack(0));
  add(neon(), "acl.tile-dimensions", {Op::tile, {f32(five), int32_list({1, 2, 1, 1, 1})}, {f32({2, 4, 2, 2, 2})}},
      {Op::tile, {f32(five), int32_list({2, 1, 1, 1, 1})}, {f32({4, 2, 2, 2, 2})}});

  const auto unfold = [](std::int32_t block) {
    return Operator{.type = Op::depth_to_space,
                    .inputs = {f32({1, 1, 1, block * block})},
                    .outputs = {f32({1, block, block, 1})},
                    .attributes = {.block_size = block}};
  };
  const auto shuffle = [](std::int32_t axis, std::int32_t groups) {
    return unary(Op::channel_shuffle, f32({4, 4, 4})).with([=](Operator& op) {
      op.attributes = {.axis = axis, .count = groups};
    });
  };
  add(neon(), "acl.block-size", unfold(2), unfold(1));
  add(neon(), "acl.image-blocks", {Op::space_to_batch_nd, {f32({1, 2, 1, 3}), int32_list({2, 1})}, {f32({2, 1, 1, 3})}},
      {Op::space_to_batch_nd, {f32({1, 2, 3}), int32_list({2})}, {f32({2, 1, 3})}});
  add(neon(), "acl.shuffle-groups", shuffle(2, 2), shuffle(2, 4));
  add(neon(), "acl.shuffle-groups", shuffle(0, 2), shuffle(1, 2));
}};

const Boundaries further_layers{[](Cases& add) {
  const Tensor unsigned_bytes = plain(Type::uint8).quantized(0.5F);
  const Tensor bias = plain(Type::int32, {2});
  add(neon(), "acl.mixed-signs", with_input(conv(unsigned_bytes), 1, conv(q8()).inputs[1]),
      with_input(conv(q8()), 1, conv(unsigned_bytes).inputs[1]));
  add(neon(), "acl.constant-bias", with_input(conv(q8()), 2, bias.filled(0)), with_input(conv(q8()), 2, bias));

  const auto spread = [](std::int32_t side) {
    return Operator{Op::transpose_conv,
                    {int32_list({1, side, 6, 1}), f32({1, 2, 2, 1}).filled(0), f32({1, 3, 3, 1})},
                    {f32({1, side, 6, 1})},
                    {.stride = {2, 2}}};
  };
  add(neon(), "acl.transposed-size", spread(6), spread(7));
  add(neon(), "acl.transposed-size", spread(4), spread(3));

  const Operator volume{Op::conv_3d, {f32({1, 2, 2, 2, 3}), f32({1, 1, 1, 3, 4})}, {f32({1, 2, 2, 2, 4})}};
  add(neon(), "acl.conv3d", volume, volume.with([](Operator& op) { op.kernel.dilation.w = 2; }));
  add(neon(), "acl.conv3d", volume, with_input(volume, 1, f32({1, 1, 1, 1, 4})));
  const Operator batches = binary(Op::batch_matmul, f32({3, 2, 2}));
  add(neon(), "acl.matmul-batches", batches, with_input(batches, 1, f32({2, 2})));
}};

const Boundaries networks{[](Cases& add) {
  const Operator floats = lstm_of(Op::lstm, Type::float32);
  const Operator bytes = lstm_of(Op::lstm, Type::int8);
  const auto with_cell = [&bytes](float scale) { return with_input(bytes, 19, bytes.inputs[19].quantized(scale)); };
  add(neon(), "acl.lstm-types", floats, with_input(floats, 2, bytes.inputs[2]));
  add(neon(), "acl.lstm-types", bytes, with_input(bytes, 19, bytes.inputs[18]));
  add(neon(), "acl.lstm-cell-scale", with_cell(1.0F / 512), with_cell(1.0F / 256));
  add(neon(), "op.not-modelled", floats, floats.with([](Operator& op) { op.inputs.resize(5); }));

  const Operator detection = detection_of(f32());
  add(neon(), "acl.detection-types", detection_of(q8()), detection_of(q16()));
  add(neon(), "acl.detection-shapes", detection, with_input(detection, 0, f32({2, 6, 4})));
  add(neon(), "op.unsupported", detection, detection.with([](Operator& op) { op.custom_code = "Mine"; }));
}};

TEST_CASE("an operator is either lacking or not modelled, and a release can tell which") {
  const Operator scatter{Op::scatter_nd, {plain(Type::int32, {1, 1}), f32({1}), int32_list({4})}, {f32()}};
  CHECK(broken(neon(), unary(Op::cos, f32())) == Ids{"op.unsupported"});
  CHECK(broken(neon(), scatter) == Ids{"op.not-modelled"});
  CHECK(broken(require_target("acl-neon-armv8.0-24.11"), scatter) == Ids{"op.unsupported"});
  CHECK(broken(require_target("acl-neon-fixed-point"), binary(Op::add, f32())) == Ids{"op.not-modelled"});
}

TEST_CASE("only a release after 24.11 dequantises in a convolution") {
  const Operator op = with_output(conv(q8()), f32({1, 6, 6, 2}));
  CHECK(broken(require_target("acl-neon-armv8.0"), op).empty());
  CHECK(broken(require_target("acl-neon-armv8.0-24.11"), op) == Ids{"acl.output-agrees"});
}

TEST_CASE("acl-neon refuses an int32 POW, and says what it takes") {
  const auto [valid, reason] = check(neon(), binary(Op::pow, plain(Type::int32)).view());
  REQUIRE_FALSE(valid);
  CHECK(doc(reason.rule()) == "The input must be F16 or F32.");
  CHECK(to_string(reason) == "input 0 is int32, the library's S32");
}

TEST_CASE("acl-neon takes a model's convolution with SAME padding, per-channel weights and a fused activation") {
  Operator op = with_input(conv(q8()), 1, q8({2, 3, 3, 4}).per_axis({1, 2}, {0, 0}).filled(1));
  op = with_output(with_input(op, 2, plain(Type::int32, {2}).filled(0)), q8({1, 4, 4, 2}));
  op.kernel = {.stride = {2, 2}, .padding = Padding::same};
  op.activation = Activation::relu6;
  CHECK(broken(neon(), op).empty());
}

TEST_CASE("acl-neon does not hold a dynamic size's stand-in against an operator") {
  for (Operator op : {conv(), depthwise(), pool(Op::max_pool_2d)}) {
    op.inputs[0].shape[1] = op.outputs[0].shape[1] = 1;
    op.inputs[0].traits.dynamic_axes = op.outputs[0].traits.dynamic_axes = 0b10;
    CHECK(check_limits(neon(), op.view()).valid);
  }
}

TEST_CASE("acl-neon asks no bias type of an input that it cannot take") {
  CHECK_FALSE(breaks(neon(), with_input(conv(q16()), 2, plain(Type::int64, {2})), "acl.bias-type"));
}

TEST_CASE("a CPU without F16 arithmetic still moves F16 data") {
  CHECK(broken(require_target("acl-neon-armv8.0"), permute(Type::float16, {1, 0})).empty());
}

TEST_CASE("acl-neon does not repeat what made an operator malformed") {
  CHECK(broken(neon(), with_input(binary(Op::add, f32()), 1, f32({3}))).size() == 1);
}

}  // namespace opgate::test::acl_neon_test
