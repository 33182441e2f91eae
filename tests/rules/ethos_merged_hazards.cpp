#include <string>
#include <utility>
#include <vector>

#include "rules/ethos_operators.hpp"
#include "support/boundary.hpp"

/// The hazards that arise where Vela merges an operator with its neighbour, each beside a pair that it gets right.
namespace opgate::test::ethos_merged_hazards_test {

using namespace ethos;
using Op = OpType;

/// A model in which `second` reads the output of `first` as each of these inputs.
Graph pair(const Operator& first, const Operator& second, const std::vector<std::size_t>& readings,
           bool shows_both = false) {
  GraphBuilder builder;
  std::vector<TensorId> inputs;
  const auto add = [&](const Tensor& tensor, bool is_read) {
    const TensorId id = builder.add_tensor(tensor, "tensor" + std::to_string(builder.current().tensors.size()));
    if (is_read && !tensor.view().constant()) inputs.push_back(id);
    return id;
  };
  Links one, two;
  for (const Tensor& input : first.inputs) one.inputs.push_back(add(input, true));
  one.outputs = {add(first.outputs[0], false)};
  two.inputs.assign(second.inputs.size(), no_tensor);
  for (const std::size_t reading : readings) two.inputs[reading] = one.outputs[0];
  for (std::size_t i = 0; i < two.inputs.size(); ++i) {
    if (two.inputs[i] == no_tensor) two.inputs[i] = add(second.inputs[i], true);
  }
  two.outputs = {add(second.outputs[0], false)};
  builder.add_node(first.view(), one);
  builder.add_node(second.view(), two);
  builder.set_inputs(inputs);
  builder.set_outputs({two.outputs[0], shows_both ? one.outputs[0] : no_tensor});
  return std::move(builder).finish();
}

/// The operator, reading a slice of a tensor that is longer along one axis.
Graph after_slice(const Operator& op, std::size_t axis, std::int32_t stride = 1) {
  const std::size_t data = op.view().data_operand().index;
  const Tensor& part = op.inputs[data];
  Sizes whole = part.shape;
  whole[axis] = whole[axis] * stride + 1;
  List begin(whole.size(), 0), strides(whole.size(), 1);
  begin[axis] = 1;
  strides[axis] = stride;
  return pair(slice(part.with_shape(whole), begin, {whole.begin(), whole.end()}, strides), op, {data});
}

/// The operator, whose output is the second half of a concatenation.
Graph before_join(const Operator& op, std::int32_t axis) {
  return pair(op, make(Op::concatenation, {op.outputs[0], op.outputs[0]}, {.axis = axis}), {1});
}

Operator multiplying(std::int32_t multiplier, Kernel kernel = {}) {
  const Tensor weights = ones({1, 3, 3, 2 * multiplier});
  return make(Op::depthwise_conv_2d, {image(), weights, bias_for(image(), 2 * multiplier)},
              {.depth_multiplier = multiplier}, kernel);
}

const Boundaries padded_slices{[](Cases& add) {
  constexpr Kernel same{.padding = Padding::same};
  const auto pooled = [](std::int32_t batch) {
    return make(Op::max_pool_2d, {map({batch, 4, 4, 2})}, {}, {.size = {3, 3}, .padding = Padding::same});
  };
  add(u55(), "vela.sliced-padding", after_slice(pooled(1), 3), after_slice(pooled(2), 3));
  add(u55(), "vela.sliced-padding", after_slice(pooled(1), 2), after_slice(pooled(1), 2, 2));
  add(u55(), "vela.sliced-padding", after_slice(multiplying(1, same), 3), after_slice(multiplying(2, same), 3));
  const auto enlarged = [](std::int32_t taps) {
    return giving(transposed({4, 4}, {taps, taps}, {2, 2}, {8, 8}), image());
  };
  add(u55(), "vela.sliced-padding", after_slice(enlarged(1), 3), after_slice(enlarged(2), 3));
}};

const Boundaries other_slices{[](Cases& add) {
  const Operator sum = binary(Op::add, image());
  add(u55(), "vela.strided-operand", after_slice(sum, 1), after_slice(sum, 1, 2));
  add(u55(), "vela.strided-operand", after_slice(with_input(sum, 1, map({2})), 2, 2), after_slice(sum, 2, 2));
  const auto reduced = [](Op type, std::int64_t axis) { return after_slice(reduce(type, image(), {axis}), 3); };
  add(u55(), "vela.sliced-reduction", reduced(Op::reduce_max, 2), reduced(Op::reduce_max, 1));
  add(u55(), "vela.sliced-reduction", reduced(Op::sum, 1), reduced(Op::sum, 3));
  const Operator product = make(Op::batch_matmul, {map({1, 3, 2}), ones({1, 2, 2})});
  add(u55(), "vela.sliced-matmul", after_slice(product, 0), after_slice(product, 2));

  const Operator rows = slice(map({1, 4, 8}), {0, 0, 0}, {1, 2, 8}, {1, 1, 1});
  const Operator difference = binary(Op::squared_difference, rows.outputs[0]);
  add(u55(), "vela.sliced-difference", pair(rows, difference, {0}), pair(rows, difference, {0, 1}));
  add(u55(), "vela.sliced-difference", pair(rows, difference, {1}), pair(rows, difference, {1}, true));

  const Operator column = slice(map({9, 3}), {0, 1}, {9, 2}, {1, 1}, {.shrink_axis_mask = 2});
  const auto stacked = [&column](std::int32_t axis) {
    return pair(column, make(Op::pack, {column.outputs[0], column.outputs[0]}, {.axis = axis, .count = 2}), {0});
  };
  add(u55(), "vela.regained-axis", stacked(0), stacked(1));
}};

const Boundaries joins{[](Cases& add) {
  const Operator smooth = resize(Op::resize_bilinear, {4, 4}, {8, 8}, {.half_pixel_centers = true});
  const Operator plain = resize(Op::resize_bilinear, {4, 4}, {8, 8});
  const Operator cornered = resize(Op::resize_nearest_neighbor, {4, 4}, {7, 7}, {.align_corners = true});
  add(u55(), "vela.joined-shape", before_join(plain, 0), before_join(smooth, 0));
  add(u55(), "vela.joined-shape", before_join(cornered, 0), before_join(cornered, 3));
  const auto deepened = [](std::int64_t channels) {
    const Operator first = multiplying(2);
    return pair(first, make(Op::pad, {first.outputs[0], paddings({0, 0, 0, 0, 0, 0, 0, channels})}), {0});
  };
  add(u55(), "vela.joined-shape", deepened(0), deepened(2));
  const auto clamped_sum = [](std::int32_t batch) { return fused(binary(Op::add, Tensor{int32, {batch, 4, 4, 4}})); };
  add(u85(), "vela.merged-activation", before_join(clamped_sum(2), 1), before_join(clamped_sum(1), 1));
  const auto of_depth = [](std::int32_t depth) { return fused(binary(Op::add, Tensor{int32, {1, 2, 2, depth}})); };
  add(u85(), "vela.merged-activation", before_join(of_depth(4), 1), before_join(of_depth(5), 1));
  add(u85(), "vela.merged-activation", before_join(of_depth(8), 1), before_join(of_depth(7), 1));
  add(u85(), "vela.merged-activation", after_slice(clamped_sum(1), 1), after_slice(clamped_sum(2), 1));
  add(u85("5.0"), "regor.sliced-activation", before_join(clamped_sum(1), 1), after_slice(clamped_sum(1), 1));
  const auto product = [](const Sizes& shape) { return before_join(binary(Op::batch_matmul, map(shape)), -2); };
  add(u55(), "vela.joined-offset", product({2, 3, 3}), product({1, 2, 3, 3}));
  const Operator row = resize(Op::resize_nearest_neighbor, {1, 4}, {1, 7}, {.align_corners = true});
  add(u55(), "vela.joined-shape", before_join(row, 1), before_join(row, 2));
  add(u55(), "vela.joined-offset", before_join(plain, 3), before_join(smooth, 3));
  add(u55(), "vela.joined-offset", before_join(multiplying(2), 0), before_join(multiplying(2), 1));
  add(u55(), "vela.joined-offset", before_join(reduce(Op::reduce_max, image(), {2}), 3),
      before_join(reduce(Op::reduce_max, image(), {1}), 3));
}};

/// A model in which the operator's first input is also flattened, or else reshaped to the shape that it has.
Graph beside_reshape(const Operator& op, bool flattens) {
  const Tensor& input = op.inputs[0];
  const Operator other =
      flattens ? reshape(input) : make(Op::reshape, {input, int32_list({input.shape.begin(), input.shape.end()})});
  GraphBuilder builder;
  std::vector<TensorId> inputs{builder.add_tensor(input, "input")}, outputs;
  for (const Operator& each : {op, other}) {
    const std::string number = std::to_string(outputs.size());
    const TensorId second = builder.add_tensor(each.inputs[1], "operand" + number);
    if (!each.inputs[1].view().constant()) inputs.push_back(second);
    outputs.push_back(builder.add_tensor(each.outputs[0], "output" + number));
    builder.add_node(each.view(), {{inputs[0], second}, {outputs.back()}});
  }
  builder.set_inputs(inputs);
  builder.set_outputs(outputs);
  return std::move(builder).finish();
}

const Boundaries reshapes{[](Cases& add) {
  const Operator lowest = reduce(Op::reduce_min, map({3, 2}), {1});
  add(u55(), "vela.reshaped-minimum", beside_reshape(lowest, false), beside_reshape(lowest, true));
  const Operator crossed = make(Op::add, {map({1, 3, 1, 4}), map({1, 1, 2, 4})});
  add(u55(), "vela.reshaped-broadcast", beside_reshape(crossed, false), beside_reshape(crossed, true));

  const auto mirrored = [](std::int64_t rows) {
    const Operator mirror = make(Op::mirror_pad, {image(), paddings({0, 0, rows, 0, 1 - rows, 0, 0, 0})});
    return chain({mirror, reshape(mirror.outputs[0])});
  };
  add(u55(), "vela.reshaped-mirror", mirrored(1), mirrored(0));

  const auto averaged = [](std::int64_t axis) {
    const Operator sum = reduce(Op::sum, map({16, 1, 27}), {0});
    return chain({sum, reduce(Op::mean, sum.outputs[0], {axis})});
  };
  add(u55(), "vela.regained-axis", averaged(1), averaged(2));
}};

const Boundaries conversions{[](Cases& add) {
  const auto then_unsigned = [](const Operator& op, std::int64_t zero_point) {
    const Operator first = giving(op, image(int8, zero_point));
    return pair(first, giving(unary(Op::quantize, first.outputs[0]), image(uint8, zero_point + 128)), {0});
  };
  add(u55(), "vela.merged-quantize", then_unsigned(dense(), 1), then_unsigned(dense(), 0));
  add(u55(), "vela.merged-quantize", then_unsigned(fused(dense()), 0), then_unsigned(binary(Op::mul, image()), 0));
  const auto lowest = [&](std::int64_t zero_point) {
    return then_unsigned(reduce(Op::reduce_min, image(int8, zero_point), {2}), zero_point);
  };
  add(u55(), "vela.requantized-minimum", lowest(1), lowest(0));
}};

const Boundaries slices_of_other_ranks{[](Cases& add) {
  const auto from_stack = [](const Operator& op) {
    Sizes whole = op.inputs[0].shape;
    whole.insert(whole.begin(), 2);
    const Operator first = slice(map(whole), List(whole.size(), 0), {whole.begin(), whole.end()}, List(whole.size(), 1),
                                 {.shrink_axis_mask = 1});
    return pair(first, op, {0});
  };
  const auto pooled = [&](std::int32_t batch) {
    return from_stack(make(Op::max_pool_2d, {map({batch, 4, 4, 2})}, {}, {.size = {2, 2}}));
  };
  add(u55(), "vela.unpacked-batch", pooled(1), pooled(2));
  const auto added = [&](std::int32_t outer) { return from_stack(binary(Op::add, map({outer, 1, 2, 2, 2}))); };
  add(u55(), "vela.sliced-rank", added(1), added(3));
}};

const Boundaries other_neighbours{[](Cases& add) {
  const auto flattened = [](std::int64_t axis) {
    const Operator lowest = reduce(Op::reduce_min, image(), {axis});
    return pair(lowest, make(Op::reshape, {lowest.outputs[0], int32_list({1, 4, 2})}), {0});
  };
  add(u55(), "vela.reshaped-minimum", flattened(1), flattened(2));

  const auto filled = [](std::int64_t value) {
    std::vector<Operator> both = padded_conv(2, 3, 4);
    both[0].type = Op::padv2;
    both[0].inputs.push_back(map({}).filled(value));
    return chain(both);
  };
  add(u55(), "vela.folded-padding", filled(1), filled(0));

  const auto twice = [](std::int32_t dilation) {
    const Tensor weights = map({2, 2, 2, 2}).with_values({9, -3, 5, 1, -7, 2, 8, -4, 3, 6, -9, 4, -2, 7, -5, 1});
    const Operator op = conv(map({1, 9, 9, 2}), weights, {.dilation = {dilation, dilation}, .padding = Padding::same});
    GraphBuilder builder;
    const TensorId shared = builder.add_tensor(weights, "weights"), bias = builder.add_tensor(op.inputs[2], "bias");
    std::vector<TensorId> inputs, outputs;
    for (const std::string name : {"left", "right"}) {
      inputs.push_back(builder.add_tensor(op.inputs[0], name));
      outputs.push_back(builder.add_tensor(op.outputs[0], name + "_features"));
      builder.add_node(op.view(), {{inputs.back(), shared, bias}, {outputs.back()}});
    }
    builder.set_inputs(inputs);
    builder.set_outputs(outputs);
    return std::move(builder).finish();
  };
  add(u55(), "vela.shared-dilated-weights", twice(2), twice(3));

  const auto positions = [](DataType type) {
    GraphBuilder builder;
    std::vector<TensorId> inputs, outputs;
    for (const std::string name : {"a", "b"}) {
      inputs.push_back(builder.add_tensor(map({1, 16, 3}), name));
      outputs.push_back(builder.add_tensor({type, {1, 16}}, name + "_max"));
      const TensorId axis = builder.add_tensor(int32_scalar(2), name + "_axis");
      builder.add_node({.type = Op::arg_max}, {{inputs.back(), axis}, {outputs.back()}});
    }
    builder.set_inputs(inputs);
    builder.set_outputs(outputs);
    return std::move(builder).finish();
  };
  add(u55(), "vela.int64-indices", positions(int32), positions(int64));
}};

}  // namespace opgate::test::ethos_merged_hazards_test
