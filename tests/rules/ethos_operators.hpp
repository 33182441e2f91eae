#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/graph/builder.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/shape/infer.hpp>

/// Well-formed operators for the Ethos-U tests, in few words.
namespace opgate::test::ethos {

using enum DataType;
using Sizes = std::vector<std::int32_t>;
using List = std::vector<std::int64_t>;

inline Target u55(std::string_view vela = "5.2") { return require_target("ethos-u55", vela); }
inline Target u85(std::string_view vela = "5.2") { return require_target("ethos-u85", vela); }

/// Quantised if its type is a narrow integer.
inline Tensor map(Sizes shape, DataType type = int8, std::int64_t zero_point = 0) {
  const Tensor tensor{type, std::move(shape)};
  return is_integer(type) && bit_width(type) <= 16 ? tensor.quantized(0.5F, zero_point) : tensor;
}

inline Tensor image(DataType type = int8, std::int64_t zero_point = 0) { return map({1, 4, 4, 2}, type, zero_point); }

/// Constant, with every byte 1.
inline Tensor ones(Sizes shape, DataType type = int8) {
  const Tensor tensor = map(std::move(shape), type);
  return tensor.with_bytes(std::vector(static_cast<std::size_t>(tensor.view().byte_size()), std::byte{1}));
}

inline Tensor paddings(const List& pairs, DataType type = int32) {
  return Tensor{type, {static_cast<std::int32_t>(pairs.size() / 2), 2}}.with_values(pairs);
}

/// Its output is like its data input, with the shape that follows.
inline Operator make(OpType type, std::vector<Tensor> inputs, Attributes attributes = {}, Kernel kernel = {}) {
  Operator op{type, std::move(inputs), {Tensor{}}, kernel, Activation::none, attributes};
  const auto view = op.view();
  const Inferred inferred = infer_shape(view);
  const Shape shape = inferred.known() ? inferred.dims.shape() : view.data().shape;
  Tensor output = Tensor::copy_of(view.data()).with_shape({shape.stored().begin(), shape.stored().end()});
  output.contents = Tensor::Contents::run_time;
  op.outputs = {output};
  return op;
}

inline Operator unary(OpType type, const Tensor& input) { return make(type, {input}); }
inline Operator binary(OpType type, const Tensor& input) { return make(type, {input, input}); }

inline Operator with_input(Operator op, std::size_t index, const Tensor& input) {
  op.inputs.at(index) = input;
  return op;
}

inline Operator run_time(Operator op, std::size_t index) {
  op.inputs.at(index).contents = Tensor::Contents::run_time;
  return op;
}

/// With the type and the quantisation of `like` on its output.
inline Operator giving(Operator op, const Tensor& like) {
  op.outputs[0] = like.with_shape(op.outputs[0].shape);
  return op;
}

inline Operator with_output_shape(Operator op, Sizes shape) {
  op.outputs[0].shape = std::move(shape);
  return op;
}

inline Operator fused(Operator op, Activation activation = Activation::relu) {
  op.activation = activation;
  return op;
}

inline Tensor bias_for(const Tensor& input, std::int32_t channels) {
  return Tensor{input.type == int16 ? int64 : int32, {channels}}.quantized(0.25F).filled(0);
}

inline Operator conv(const Tensor& input, const Tensor& weights, Kernel kernel = {}) {
  return make(OpType::conv_2d, {input, weights, bias_for(input, weights.shape[0])}, {}, kernel);
}

inline Operator conv(Kernel kernel = {}) { return conv(map({1, 9, 9, 2}), ones({2, 3, 3, 2}), kernel); }

inline Operator depthwise(Kernel kernel = {}) {
  return make(OpType::depthwise_conv_2d, {map({1, 9, 9, 2}), ones({1, 3, 3, 2}), bias_for(image(), 2)}, {}, kernel);
}

/// With SAME padding, from `input` to `output` rows and columns.
inline Operator transposed(Extent input, Extent taps, Extent stride, Extent output) {
  return make(OpType::transpose_conv,
              {int32_list({1, output.h, output.w, 2}), ones({2, taps.h, taps.w, 2}), map({1, input.h, input.w, 2})}, {},
              {.stride = stride, .padding = Padding::same});
}

inline Operator dense(const Tensor& input, const Tensor& weights) {
  return make(OpType::fully_connected, {input, weights, bias_for(input, weights.shape[0])});
}

inline Operator dense(DataType type = int8) { return dense(map({1, 4}, type), ones({2, 4})); }

inline Operator wide_bias(std::int64_t value) {
  return with_input(dense(int16), 2, bias_for(image(int16), 2).with_values({0, value}));
}

inline Operator pool(OpType type, Extent window, Padding padding = Padding::valid) {
  return make(type, {map({1, window.h, window.w, 1})}, {}, {.size = window, .padding = padding});
}

inline Operator reduce(OpType type, const Tensor& input, const List& axes) {
  return make(type, {input, int32_list(axes)}, {.keep_dims = true});
}

inline Operator arg_max(const Tensor& input, std::int64_t axis) {
  return giving(make(OpType::arg_max, {input, int32_scalar(axis)}), Tensor{int32});
}

inline Operator resize(OpType type, Extent from, Extent to, Attributes flags = {}, std::int32_t batch = 1) {
  return make(type, {map({batch, from.h, from.w, 1}), int32_list({to.h, to.w})}, flags);
}

inline Operator reshape(const Tensor& input) {
  return make(OpType::reshape, {input, int32_list({input.view().elements()})});
}

inline Operator slice(const Tensor& input, const List& begin, const List& end, const List& strides,
                      Attributes masks = {}) {
  return make(OpType::strided_slice, {input, int32_list(begin), int32_list(end), int32_list(strides)}, masks);
}

/// A plain cell with 2 inputs and 2 units, over 2 steps.
inline Operator lstm(DataType type = int8) {
  Operator op{OpType::unidirectional_sequence_lstm, std::vector<Tensor>(24), {map({1, 2, 2}, type)}};
  op.activation = Activation::tanh;
  op.inputs[0] = map({1, 2, 2}, type);
  for (std::size_t gate = 0; gate < 4; ++gate) {
    op.inputs[1 + gate] = op.inputs[5 + gate] = ones({2, 2});
    op.inputs[12 + gate] = bias_for(image(), 2);
  }
  op.inputs[18] = map({1, 2}, type);
  op.inputs[19] = map({1, 2}, int16).quantized(1.0F / 2048);
  op.inputs[18].traits.variable = op.inputs[19].traits.variable = true;
  op.intermediates.assign(5, map({0}));
  return op;
}

/// A model of operators, each of which reads the output of the one before as its first input.
inline Graph chain(const std::vector<Operator>& operators) {
  GraphBuilder builder;
  TensorId last = builder.add_tensor(operators.front().inputs[0], "input");
  builder.set_inputs({last});
  for (const Operator& op : operators) {
    Links links{.inputs = {last}};
    const auto add = [&builder](const Tensor& tensor) {
      return builder.add_tensor(tensor, "tensor" + std::to_string(builder.current().tensors.size()));
    };
    for (std::size_t i = 1; i < op.inputs.size(); ++i) links.inputs.push_back(add(op.inputs[i]));
    last = add(op.outputs[0]);
    links.outputs = {last};
    builder.add_node(op.view(), links);
  }
  builder.set_outputs({last});
  return std::move(builder).finish();
}

/// SPACE_TO_BATCH_ND by 2x2 of an 8x8 image, a 3x3 convolution and BATCH_TO_SPACE_ND.
inline std::vector<Operator> dilation_pattern(const List& padding = {2, 2, 2, 2}, Kernel kernel = {}) {
  const Tensor block = int32_list({2, 2});
  const Operator split = make(OpType::space_to_batch_nd, {map({1, 8, 8, 2}), block, paddings(padding)});
  const Operator inner = conv(split.outputs[0], ones({2, 3, 3, 2}), kernel);
  return {split, inner, make(OpType::batch_to_space_nd, {inner.outputs[0], block, paddings({0, 0, 0, 0})})};
}

/// The same over a sequence, which is given a height or a width of 1 for the convolution.
inline std::vector<Operator> dilation_pattern_1d(bool along_width, const List& padding = {2, 2}) {
  const Tensor block = int32_list({2});
  const Operator split = make(OpType::space_to_batch_nd, {map({1, 8, 2}), block, paddings(padding)});
  const Operator lift = make(OpType::expand_dims, {split.outputs[0], int32_scalar(along_width ? 1 : 2)});
  const Operator inner = conv(lift.outputs[0], ones(along_width ? Sizes{2, 1, 3, 2} : Sizes{2, 3, 1, 2}));
  const Operator drop = make(OpType::reshape, {inner.outputs[0], int32_list({2, 4, 2})});
  return {split, lift, inner, drop, make(OpType::batch_to_space_nd, {drop.outputs[0], block, paddings({0, 0})})};
}

/// A PAD of `left` columns, and a convolution `taps` wide.
inline std::vector<Operator> padded_conv(std::int32_t left, std::int32_t taps, std::int32_t stride) {
  const Operator pad = make(OpType::pad, {map({1, 1, 200, 1}), paddings({0, 0, 0, 0, left, 0, 0, 0})});
  return {pad, conv(pad.outputs[0], ones({1, 1, taps, 1}), {.stride = {1, stride}})};
}

}  // namespace opgate::test::ethos
