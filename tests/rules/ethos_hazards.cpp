#include <limits>

#include "rules/ethos_operators.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"

/// A reproducer for each hazard, beside the nearest operator that Vela gets right.
namespace opgate::test::ethos_hazards_test {

using namespace ethos;
using Op = OpType;

Operator halves(const Tensor& input, std::int64_t axis) {
  Operator op = make(Op::split, {int32_scalar(axis), input}, {.count = 2});
  op.outputs.push_back(op.outputs[0]);
  return op;
}

const Boundaries reading_tensors{[](Cases& add) {
  const Operator relu = unary(Op::relu, image());
  add(u55(), "vela.finite-scales", relu, giving(relu, image().quantized(0)));
  add(u55(), "vela.finite-scales", relu, unary(Op::sin, image().quantized(std::numeric_limits<float>::infinity())));
  add(u55(), "vela.constant-type", dense(), with_input(dense(), 1, ones({2, 4}, int4)));

  const auto negation = [](Sizes shape) {
    Operator op = unary(Op::logical_not, map(std::move(shape), boolean));
    op.inputs[0].traits.graph_input = true;
    return op;
  };
  add(u55(), "vela.bool-port", negation({}), negation({1}));
}};

const Boundaries reading_types{[](Cases& add) {
  add(u55(), "vela.input-type", unary(Op::hard_swish, image(uint8)), unary(Op::hard_swish, image(float32)));
  add(u55(), "vela.input-type", arg_max(image(), 3), arg_max(image(int16), 3));
  add(u55(), "vela.input-type", lstm(), lstm(float32));
  add(u55(), "vela.output-type", giving(unary(Op::softmax, image()), image(int16)),
      giving(unary(Op::softmax, image(uint8)), image(int16)));

  const Operator sum = binary(Op::add, image(uint8));
  add(u55(), "vela.signedness", giving(sum, image(int32)), giving(sum, image()));
  add(u55(), "vela.fused-activation", fused(sum, Activation::tanh), fused(sum, Activation::sign_bit));
  add(u55(), "vela.reshape-scale", giving(reshape(image()), image(int8, 1)),
      giving(reshape(image()), image().quantized(0.25F)));
}};

const Boundaries reading_shapes{[](Cases& add) {
  add(u55(), "vela.stored-shape", with_output_shape(unary(Op::neg, image()), {}),
      with_output_shape(unary(Op::abs, image()), {}));

  const Operator scalar = reshape(map({}));
  add(u55(), "vela.stored-shape", scalar, scalar.with([](Operator& op) { op.inputs[0].traits.shape_omitted = true; }));
  add(u55(), "vela.depth-multiplier", depthwise(),
      depthwise().with([](Operator& op) { op.attributes.depth_multiplier = 0; }));
  add(u55(), "vela.split-axis", halves(map({2, 4}), -1), halves(map({4}), -1));
  add(u55(), "vela.lstm-operands", lstm(), lstm().with([](Operator& op) { op.intermediates.pop_back(); }));

  const Operator mean = reduce(Op::mean, image(float32), {1});
  add(u55(), "vela.run-time-parameter", mean, run_time(mean, 1));
  const Operator pad = run_time(make(Op::pad, {map({2, 2}), paddings({0, 0, 1, 1})}), 1);
  add(u55(), "vela.run-time-parameter", pad.with([](Operator& op) { op.outputs[0].traits.dynamic_axes = 2; }), pad);
}};

Operator grouped(Kernel kernel = {}) { return conv(map({1, 9, 9, 4}), ones({2, 3, 3, 2}), kernel); }

const Boundaries lowering_convolutions{[](Cases& add) {
  const Operator upsampling = transposed({2, 2}, {3, 3}, {2, 2}, {4, 4});
  add(u55(), "vela.run-time-weights", conv(), run_time(conv(), 1));
  add(u85(), "vela.run-time-weights", run_time(conv(), 1), run_time(upsampling, 1));
  add(u85(), "vela.rewritten-weights", run_time(conv({.dilation = {2, 2}}), 1),
      run_time(conv({.dilation = {2, 3}}), 1));
  add(u85(), "vela.rewritten-weights", grouped(), run_time(grouped(), 1));
  add(u55("5.1"), "vela.grouped-bias", with_input(conv(), 2, Tensor{}), with_input(grouped(), 2, Tensor{}));
  add(u55(), "vela.grouped-stride", grouped({.stride = {3, 3}}), grouped({.stride = {4, 3}}));

  const auto deep = [](std::int32_t depth) { return dense(map({1, depth}), ones({1, depth})); };
  add(u55(), "vela.summed-depth", deep(65536), deep(65537));
  add(u85(), "vela.summed-depth", unary(Op::softmax, map({65536})), unary(Op::softmax, map({65537})));
}};

const Boundaries lowering_types{[](Cases& add) {
  const Tensor scaled = image(int32).quantized(0.5F);
  const auto select = [](DataType type) {
    return giving(make(Op::select, {image(boolean), image(type), image(type)}), image(type));
  };
  add(u55(), "vela.lowered-type", giving(dense(), scaled), dense(map({1, 4}, int32).quantized(0.5F), ones({2, 4})));
  add(u85(), "vela.lowered-type", unary(Op::relu, image(int16)), unary(Op::relu, image(int32)));
  add(u85(), "vela.lowered-type", binary(Op::add, image(int32)), binary(Op::add, image(int64)));
  add(u85(), "vela.lowered-type", select(int8), select(uint8));
  add(u85(), "vela.lowered-type", unary(Op::neg, image()), unary(Op::neg, image(boolean)));
  add(u85(), "vela.lowered-type", unary(Op::softmax, image()), unary(Op::softmax, image(boolean)));
  add(u85(), "vela.missing-scale", binary(Op::squared_difference, scaled),
      binary(Op::squared_difference, image(int32)));
  add(u85(), "vela.wide-activation", fused(binary(Op::mul, image(int32))), fused(binary(Op::mul, scaled)));
  add(u55(), "vela.softmax-zero-point", unary(Op::softmax, image(int16)), unary(Op::softmax, image(int16, 1)));

  const auto prelu = [](std::int64_t halves, DataType slopes = uint8) {
    return giving(make(Op::prelu, {image(uint8), map({2}, slopes).with_values({1, halves})}), image(uint8, 1));
  };
  add(u55(), "vela.slope-type", prelu(1, int8), prelu(3, int8));
  add(u55(), "vela.slope-type", prelu(3), make(Op::prelu, {image(int8), map({2}, uint8).with_values({1, 3})}));
  add(u55(), "vela.unsigned-prelu", prelu(3), prelu(2));
  add(u55(), "vela.unsigned-prelu", prelu(1), prelu(0));
  for (const DataType slopes : {int8, int16}) add(u55(), "vela.unsigned-prelu", prelu(3), prelu(2, slopes));

  // Slopes are scanned in blocks, and then one by one.
  const auto many_slopes = [](std::size_t place, int halves, DataType type) {
    constexpr std::int32_t count = 2100;
    std::vector<std::byte> slopes(count, type == int8 ? std::byte{0xFF} : std::byte{1});
    slopes[place] = static_cast<std::byte>(halves);
    const Tensor data = image(uint8).with_shape({1, 1, 1, count});
    return giving(make(Op::prelu, {data, map({count}, type).with_bytes(slopes)}),
                  image(uint8, 1).with_shape(data.shape));
  };
  for (const std::size_t place : {0, 2047, 2099}) {
    for (const DataType type : {uint8, int8})
      add(u55(), "vela.unsigned-prelu", many_slopes(place, 3, type), many_slopes(place, 2, type));
  }
}};

const Boundaries lowering_shapes{[](Cases& add) {
  add(u55(), "vela.empty-tensor", unary(Op::relu, map({1, 1})), unary(Op::relu, map({1, 0})));
  add(u55(), "vela.sum-size", reduce(Op::sum, map({65536, 2}), {0}), reduce(Op::sum, map({65537, 2}), {0}));
  add(u55(), "vela.batch", arg_max(map({2, 2, 2}), 2), arg_max(map({2, 1, 2, 2}), 3));
  add(u55(), "vela.batch", resize(Op::resize_bilinear, {1, 1}, {2, 2}, {}, 2),
      resize(Op::resize_bilinear, {2, 2}, {4, 4}, {}, 2));

  const auto to_line = [](std::int32_t rows) {
    return resize(Op::resize_nearest_neighbor, {rows, 3}, {1, 5}, {.align_corners = true});
  };
  add(u55(), "vela.resize-to-line", to_line(1), to_line(2));

  const Operator tile = make(Op::tile, {map({2, 2}), int32_list({1, 2})});
  add(u55(), "vela.lowered-parameter", tile, run_time(tile, 1));
}};

Operator wide_conv(std::int32_t dilation) {
  return conv(map({1, 1, 300, 1}), ones({1, 1, 3, 1}), {.dilation = {1, dilation}, .padding = Padding::same});
}

const Boundaries miscompiled_layers{[](Cases& add) {
  const Operator product = run_time(dense(), 1);
  add(u55(), "vela.dropped-bias", product, with_input(product, 2, product.inputs[2].with_values({0, 7})));
  add(u55(), "vela.truncated-bias", wide_bias((1LL << 39) - 1), wide_bias(1LL << 39));
  add(u55(), "vela.truncated-bias", wide_bias(-(1LL << 39)), wide_bias(-(1LL << 39) - 1));
  add(u85(), "vela.truncated-bias", wide_bias((1LL << 47) - 1), wide_bias(1LL << 47));
  add(u55(), "vela.truncated-padding", wide_conv(127), wide_conv(128));
  add(u85(), "vela.truncated-padding", transposed({1, 300}, {1, 255}, {1, 1}, {1, 300}),
      transposed({1, 300}, {1, 256}, {1, 1}, {1, 300}));
  add(u55("5.1"), "vela.broadcast-batch", make(Op::batch_matmul, {map({1, 2, 2}), map({2, 2})}),
      make(Op::batch_matmul, {map({3, 2, 2}), map({2, 2})}));

  const auto clipped = [](float clip) { return lstm().with([clip](Operator& op) { op.attributes.cell_clip = clip; }); };
  add(u55(), "vela.lstm-clip", clipped(10), clipped(10.5F));
  add(u55(), "vela.lstm-activation", lstm(), fused(lstm(), Activation::relu));
}};

const Boundaries miscompiled_axes{[](Cases& add) {
  add(u55(), "vela.sum-axes", reduce(Op::sum, image(), {1, 0, -3}), reduce(Op::sum, image(), {1, 2}));
  add(u55(), "vela.mirror-axes", make(Op::mirror_pad, {image(), paddings({0, 0, 1, 1, 1, 1, 0, 0})}),
      make(Op::mirror_pad, {image(), paddings({0, 0, 0, 0, 0, 0, 0, 1})}));

  const auto with_new_axis = [](std::int32_t rows) {  // x[None, :]
    return slice(map({rows, 4}), {0, 0}, {0, 0}, {1, 1}, {.begin_mask = 2, .end_mask = 2, .new_axis_mask = 1});
  };
  add(u55(), "vela.slice-region", with_new_axis(1), with_new_axis(2));
  add(u55(), "vela.slice-region", slice(map({8}), {0}, {4}, {1}, {.offset = true}),
      slice(map({8}), {1}, {4}, {1}, {.offset = true}));

  const Tensor finer = image().quantized(0.25F);
  add(u55(), "vela.missing-rescale", unary(Op::neg, image()), giving(unary(Op::neg, image()), finer));
  const auto negated = [](float scale) { return giving(unary(Op::neg, image()), image().quantized(scale)); };
  add(u55(), "vela.missing-rescale", negated(0.496F), negated(0.49F));
  add(u55(), "vela.unscaled-quantize", unary(Op::quantize, image(int8, 9)),
      giving(unary(Op::quantize, image(int8, 9)), Tensor{int8}));
  for (const Op type : {Op::neg, Op::quantize}) {
    Operator shapeless = with_output_shape(unary(type, image()), {});
    shapeless.outputs[0].traits.graph_output = true;
    add(u55(), "vela.shapeless-output", unary(type, image()), shapeless);
  }

  const auto summed = [](std::int64_t zero_point) {
    return make(Op::sum, {map({6, 5}, int8, zero_point), int32_list({1})});
  };
  add(u55(), "vela.dropped-axis", summed(1), summed(0));
  const auto highest = [](std::int32_t rows) { return make(Op::reduce_max, {map({1, rows, 1}), int32_list({2})}); };
  add(u55(), "vela.dropped-long-axis", highest(65536), highest(65537));
  const auto in_groups = [](std::int32_t batch) { return conv(map({batch, 3, 2, 4}), ones({2, 1, 1, 2})); };
  add(u55(), "vela.grouped-batch", in_groups(1), in_groups(4));
  const auto multiplied = [](const Sizes& shape) { return run_time(dense(map(shape), ones({2, 8})), 1); };
  add(u55(), "vela.unflattened-input", multiplied({1, 8}), multiplied({1, 2, 4}));
  const Tensor single = map({1, 1, 1, 1, 1}), images = map({3, 3, 1, 1, 4});
  add(u55(), "vela.broadcast-order", make(Op::mul, {images, single}), make(Op::mul, {single, images}));
  add(u55(), "vela.broadcast-order", make(Op::add, {map({1, 1, 1, 2}), map({3, 3, 2})}),
      make(Op::add, {map({1, 1, 1, 1, 2}), map({3, 3, 2})}));
  const auto sloped = [](std::int64_t steepest) {
    return make(Op::prelu, {map({1, 2, 2, 1, 1}), map({2, 2, 1, 1}).with_values({0, 1, steepest, -1})});
  };
  add(u55(), "vela.broadcast-steps", sloped(3), sloped(2));

  add(u55(), "vela.missing-rescale", giving(pool(Op::average_pool_2d, {3, 3}), finer),
      giving(pool(Op::average_pool_2d, {3, 3}, Padding::same), finer));
  add(u55(), "vela.resize-flags", resize(Op::resize_bilinear, {3, 3}, {5, 5}, {.align_corners = true}),
      resize(Op::resize_bilinear, {3, 3}, {5, 5}, {.align_corners = true, .half_pixel_centers = true}));
}};

const Boundaries reading_parameters{[](Cases& add) {
  const auto softmax = [](float beta) { return make(Op::softmax, {image(float32)}, {.beta = beta}); };
  add(u55(), "vela.softmax-beta", softmax(0), softmax(-1));
  const auto swapped = [](DataType type) {
    return make(Op::transpose, {map({2, 3}), Tensor{type, {2}}.with_values({1, 0})});
  };
  add(u55(), "vela.index-type", swapped(int32), swapped(int64));
  add(u55(), "vela.index-type", arg_max(image(), 3), giving(arg_max(image(), 3), Tensor{int16}));
  const auto gathered = [](DataType type) { return make(Op::gather, {map({2, 3}), Tensor{type, {1}}.filled(1)}); };
  add(u55(), "vela.index-type", gathered(int32), gathered(int8));
  add(u55(), "vela.lstm-weights", lstm(), run_time(lstm(), 2));
  const auto under_new_axis = [](std::int64_t ignored) {
    return slice(map({4, 8}), {ignored, 0}, {2, 4}, {1, 1}, {.new_axis_mask = 1});
  };
  add(u55(), "vela.reversed-slice", under_new_axis(0), under_new_axis(3));
  add(u85(), "vela.emptied-slice", under_new_axis(3), under_new_axis(2));
}};

const Boundaries wide_types_and_tables{[](Cases& add) {
  const auto swapped = [](Sizes shape, DataType type) {
    return make(Op::transpose, {map(std::move(shape), type), int32_list({1, 0})});
  };
  add(u55(), "vela.unsigned-transpose", swapped({2, 3}, int8), swapped({2, 3}, uint8));
  add(u55(), "vela.unsigned-transpose", swapped({1, 3}, uint8), swapped({3, 3}, uint8));
  const Operator doubling = make(Op::depthwise_conv_2d, {image(uint8), ones({1, 1, 1, 4}, uint8), bias_for(image(), 4)},
                                 {.depth_multiplier = 2});
  const Operator bright = giving(doubling, image(uint8).quantized(0.25F));
  add(u55(), "vela.unsigned-transpose", bright, fused(bright));
  add(u55(), "vela.moved-zero-point", swapped({2, 3}, int8), giving(swapped({2, 3}, int8), image(int8, 9)));
  add(u55(), "vela.quantized-int32", binary(Op::add, image(int32)), binary(Op::add, image(int32).quantized(1)));
  const auto exponential = [](float scale) { return unary(Op::exp, image().quantized(scale)); };
  add(u55(), "vela.exp-overflow", exponential(0.15F), exponential(0.16F));
  add(u85(), "vela.bool-cast", giving(unary(Op::cast, image(boolean)), image()), unary(Op::cast, image(boolean)));
  const Tensor flags = image(boolean).quantized(1);
  add(u85("5.0"), "vela.bool-cast", giving(unary(Op::cast, flags), image()), unary(Op::cast, flags));
  const auto offset = [](std::int32_t batch) {
    return fused(make(Op::sub, {map({batch, 2, 2, 2}, int32), map({2}, int32)}));
  };
  add(u85(), "vela.wide-activation", offset(1), offset(2));
}};

const Boundaries lost_axes{[](Cases& add) {
  const auto dropping = [](const List& axes) { return make(Op::reduce_max, {image(), int32_list(axes)}); };
  add(u55(), "vela.dropped-axis", dropping({1, 2}), dropping({3}));
  add(u55(), "vela.dropped-axis", dropping({1}), dropping({2}));
  const auto mean = [](Sizes shape, std::int64_t axis) { return reduce(Op::mean, map(std::move(shape)), {axis}); };
  add(u55(), "vela.mean-rank", mean({1, 1, 3, 4, 3}, 3), mean({1, 1, 3, 4, 3}, 4));
  add(u55(), "vela.mean-rank", mean({1, 1, 1, 3, 4, 3}, 3), mean({1, 2, 1, 3, 4, 3}, 3));
  add(u55(), "vela.mean-axes", mean({1, 1, 1, 4, 3}, 3), mean({1, 1, 1, 4, 3}, 4));
  add(u55("5.1"), "vela.outer-axes", unary(Op::softmax, map({1, 2, 1, 2, 4})),
      unary(Op::softmax, map({2, 1, 1, 2, 4})));
  add(u55(), "vela.outer-axes", binary(Op::batch_matmul, map({1, 2, 1, 2, 2})),
      binary(Op::batch_matmul, map({2, 1, 1, 2, 2})));
  const auto scaled = [](Sizes shape) { return make(Op::add, {map({2, 1, 3, 2, 2}), map(std::move(shape))}); };
  add(u55(), "vela.broadcast-steps", scaled({1, 1, 3, 2, 2}), scaled({3, 2, 2}));
}};

const Boundaries batches_and_pixels{[](Cases& add) {
  const auto groups = [](std::int32_t batch) {
    return conv(map({batch, 4, 4, 4}), ones({2, 3, 3, 2}), {.padding = Padding::same});
  };
  add(u55(), "vela.grouped-padding", groups(1), groups(2));
  const auto first_column = [](std::int32_t batch) {
    return make(Op::depthwise_conv_2d, {map({batch, 1, 2, 1}), ones({1, 1, 1, 3}), bias_for(image(), 3)},
                {.depth_multiplier = 3}, {.stride = {1, 2}});
  };
  add(u55(), "vela.strided-batch", first_column(1), first_column(3));
  add(u85(), "vela.nearest-centers", resize(Op::resize_nearest_neighbor, {4, 4}, {12, 8}),
      resize(Op::resize_nearest_neighbor, {8, 8}, {4, 4}));
}};

TEST_CASE("a nearest resize with both flags has a result, and Vela gets it right") {
  const Attributes both{.align_corners = true, .half_pixel_centers = true};
  CHECK(broken(u55(), resize(Op::resize_nearest_neighbor, {4, 5}, {7, 9}, both)).empty());
}

const Boundaries rewritten_convolutions{[](Cases& add) {
  add(u55(), "vela.folded-padding", chain(padded_conv(3, 3, 4)), chain(padded_conv(2, 3, 4)));
  add(u55(), "vela.dilation-pattern", chain(dilation_pattern()), chain(dilation_pattern({4, 0, 2, 2})));
  for (const std::size_t end : {0, 2}) {
    std::vector<Operator> open_block = dilation_pattern();
    open_block[end] = run_time(open_block[end], 1);
    add(u55(), "vela.run-time-block", chain(dilation_pattern()), chain(open_block));
  }
}};

TEST_CASE("Vela 5.2 mends three hazards") {
  CHECK(broken(u55(), unary(Op::softmax, map({2, 1, 1, 2, 4}))).empty());
  CHECK(broken(u55(), with_input(grouped(), 2, Tensor{})).empty());
  CHECK(broken(u85(), make(Op::batch_matmul, {map({3, 2, 2}), map({2, 2})})).empty());
}

TEST_CASE("a hazard leaves the placement alone, and one of lowering needs the NPU") {
  CHECK(check(u55(), run_time(conv(), 1).view()).valid);
  CHECK(broken(u55(), run_time(depthwise({.stride = {4, 4}}), 1)) == Ids{"window.stride"});
}

}  // namespace opgate::test::ethos_hazards_test
