#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/graph/operator.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/shape/infer.hpp>

/// Small operators for the tests of releases before Vela 5.1 to vary.
namespace opgate::test::old_vela {

using Sizes = std::vector<std::int32_t>;
using Entries = std::vector<std::int64_t>;

inline Target u55_with(std::string_view release) { return require_target("ethos-u55", release); }
inline Target u85_with(std::string_view release) { return require_target("ethos-u85", release); }
inline Target vela312() { return u55_with("3.12"); }

inline Tensor map(const Sizes& shape, DataType type = DataType::int8) { return Tensor{type, shape}.quantized(0.5F); }

/// Gives the operator the output that its inputs imply, of its data's type unless another is named.
inline Operator completed(Operator op, DataType type = DataType::none) {
  const auto view = op.view();
  const Dims dims = infer_shape(view).dims;
  const auto sizes = dims.shape().stored();
  op.outputs = {map({sizes.begin(), sizes.end()}, type == DataType::none ? view.data().type : type)};
  return op;
}

inline Operator made(OpType type, std::vector<Tensor> inputs, const Attributes& attributes = {}) {
  return completed({.type = type, .inputs = std::move(inputs), .attributes = attributes});
}

inline Operator with_output(Operator op, const Tensor& output) {
  op.outputs[0] = output;
  return op;
}

inline Operator with_input(Operator op, std::size_t index, const Tensor& input) {
  op.inputs[index] = input;
  return op;
}

inline Tensor bias(std::int32_t channels) { return map({channels}, DataType::int32).filled(0); }

inline Operator conv(const Sizes& input, const Sizes& weights, const Kernel& kernel = {}, std::int64_t weight = 1) {
  return completed({ops::conv_2d, {map(input), map(weights).filled(weight), bias(weights[0])}, {}, kernel});
}

inline Operator fully_connected(const Sizes& input) {
  return made(ops::fully_connected, {map(input), map({2, input.back()}).filled(1), bias(2)});
}

inline Operator unary(OpType type, DataType data) { return made(type, {map({1, 4}, data).quantized(1.0F / 4096)}); }

inline Operator relu(const Sizes& shape) { return made(ops::relu, {map(shape)}); }

inline Operator sum(const Sizes& a, const Sizes& b, DataType type = DataType::int8) {
  return made(ops::add, {map(a, type), map(b, type)});
}

inline Operator fused(Operator op, Activation activation) {
  op.activation = activation;
  return op;
}

inline Operator arg_max(DataType type) {
  return completed({ops::arg_max, {map({1, 2, 2, 8}, type), int32_scalar(3)}}, DataType::int32);
}

inline Operator strided(std::int32_t height, std::int32_t width, Extent stride) {
  return conv({1, height, width, 2}, {2, 1, 1, 2}, {.stride = stride});
}

inline Operator pool(OpType type, const Sizes& input, const Kernel& kernel) {
  return completed({type, {map(input)}, {}, kernel});
}

inline Operator average(Extent size, Extent stride = {}) {
  return pool(ops::average_pool_2d, {1, 12, 12, 2}, {.size = size, .stride = stride, .padding = Padding::same});
}

inline Operator depthwise(std::int32_t depth, std::int32_t multiplier, std::int32_t size = 1, std::int64_t weight = 1) {
  const std::int32_t channels = depth * multiplier;
  return made(ops::depthwise_conv_2d,
              {map({1, size, size, depth}), map({1, size, size, channels}).filled(weight), bias(channels)},
              {.depth_multiplier = multiplier});
}

inline Operator upsample(std::int32_t height, std::int32_t width, Extent stride) {
  const Tensor shape = int32_list({1, std::int64_t{height} * stride.h, std::int64_t{width} * stride.w, 2});
  return completed({ops::transpose_conv,
                    {shape, map({2, 1, 1, 2}).filled(1), map({1, height, width, 2})},
                    {},
                    {.stride = stride, .padding = Padding::same}});
}

inline Operator wide_bias(std::int64_t value) {
  return made(ops::conv_2d, {map({1, 2, 2, 1}, DataType::int16), map({1, 1, 1, 1}).filled(1),
                             map({1}, DataType::int64).filled(value)});
}

inline Operator mean(const Sizes& input, const Entries& axes) {
  return made(ops::mean, {map(input), int32_list(axes)}, {.keep_dims = true});
}

inline Operator resize(const Sizes& input, const Entries& size) {
  return made(ops::resize_nearest_neighbor, {map(input), int32_list(size)});
}

inline Operator lstm() {
  Operator op{ops::unidirectional_sequence_lstm, std::vector<Tensor>(24), {map({1, 2, 4})}, {}, Activation::tanh};
  op.inputs[0] = map({1, 2, 4});
  for (std::size_t weights = 1; weights < 9; ++weights) op.inputs[weights] = map({4, 4}).filled(1);
  for (std::size_t gate = 12; gate < 16; ++gate) op.inputs[gate] = bias(4);
  op.inputs[18] = map({1, 4});
  op.inputs[19] = map({1, 4}, DataType::int16);
  op.inputs[18].traits.variable = op.inputs[19].traits.variable = true;
  op.intermediates.assign(5, map({0}));
  return op;
}

inline Operator padded(OpType type, const Sizes& input, const Entries& paddings, DataType index = DataType::int32) {
  return made(type, {map(input), Tensor{index, {static_cast<std::int32_t>(input.size()), 2}}.with_values(paddings)});
}

inline Operator cut(const Entries& end, const Entries& strides, const Attributes& masks = {}) {
  return made(ops::strided_slice, {map({4, 4, 4}), int32_list({1, 1, 1}), int32_list(end), int32_list(strides)}, masks);
}

inline Operator transpose(const Sizes& input, const Entries& order) {
  return made(ops::transpose, {map(input), int32_list(order)});
}

inline Operator without_options(Operator op) {
  op.options_omitted = true;
  return op;
}

inline Operator aligned(Operator op) {
  op.attributes.align_corners = true;
  return op;
}

/// A convolution in two groups, whose weights and bias have a scale for each channel or one for all.
inline Operator grouped(bool per_channel) {
  Operator op = conv({1, 2, 2, 4}, {2, 1, 1, 2});
  for (std::size_t i = 1; per_channel && i < 3; ++i) op.inputs[i] = op.inputs[i].per_axis({0.5F, 0.25F}, {0, 0});
  return op;
}

}  // namespace opgate::test::old_vela
