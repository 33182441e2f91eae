#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <opgate/graph/builder.hpp>
#include <opgate/rules/tosa/detail/output_shape.hpp>

/// Valid TOSA operators for tests to start from.
namespace opgate::test::tosa {

using Sizes = std::vector<std::int32_t>;
using Numbers = std::vector<std::int64_t>;

inline Tensor i8(Sizes shape) { return {DataType::int8, std::move(shape)}; }
inline Tensor i16(Sizes shape) { return {DataType::int16, std::move(shape)}; }
inline Tensor i32(Sizes shape) { return {DataType::int32, std::move(shape)}; }
inline Tensor f32(Sizes shape) { return {DataType::float32, std::move(shape)}; }
inline Tensor flags(Sizes shape) { return {DataType::boolean, std::move(shape)}; }

inline Tensor number(DataType type, std::int64_t value = 0) { return Tensor{type, {1}}.with_values({value}); }
inline Tensor shape_of(const Numbers& sizes) {
  return Tensor{DataType::int64, {static_cast<std::int32_t>(sizes.size())}}.with_values(sizes);
}

/// The operator with an output of this type, and of the shape that its inputs give.
inline Operator giving(DataType type, Operator op) {
  const Dims shape = rules::tosa::detail::output_shape(op.view()).value_or(Dims{1});
  op.outputs = {Tensor::copy_of({type, shape.shape()})};
  return op;
}

inline Operator plain(OpType type, std::vector<Tensor> inputs, std::int32_t axis = 0) {
  const DataType data = inputs[0].type;
  return giving(type == OpType::tosa_argmax ? DataType::int32 : data,
                {.type = type, .inputs = std::move(inputs), .attributes = {.axis = axis}});
}

inline Kernel window(Extent stride = {}, Border border = {}, Extent dilation = {}) {
  return {.stride = stride, .dilation = dilation, .padding = Padding::given, .border = border};
}

inline Operator convolution(OpType type, const Tensor& input, Sizes weights, const Kernel& kernel = window()) {
  const DataType sum = input.type == DataType::int16 ? DataType::int48 : DataType::int32;
  Operator op{type,
              {input, i8(std::move(weights)).filled(1), number(sum), number(input.type), number(DataType::int8)},
              {},
              kernel};
  op.tosa.acc_type = sum;
  return giving(sum, op);
}

inline Operator conv(const Tensor& input, Sizes weights, const Kernel& kernel = window()) {
  return convolution(OpType::tosa_conv2d, input, std::move(weights), kernel);
}

inline Operator average(const Tensor& input, Extent size, Kernel kernel = window()) {
  kernel.size = size;
  Operator op{OpType::tosa_avg_pool2d, {input, number(input.type), number(input.type)}, {}, kernel};
  op.tosa.acc_type = DataType::int32;
  return giving(input.type, op);
}

inline Operator matmul(const Tensor& a, const Tensor& b) {
  return giving(a.type == DataType::int16 ? DataType::int48 : DataType::int32,
                {OpType::tosa_matmul, {a, b, number(a.type), number(a.type)}});
}

inline Operator rescale(const Tensor& input, DataType output, std::int64_t shift = 30) {
  const bool scale32 = input.type != DataType::int48;
  Operator op{OpType::tosa_rescale,
              {input, number(scale32 ? DataType::int32 : DataType::int16, 1 << 14), number(DataType::int8, shift),
               number(input.type), number(output)}};
  op.tosa.scale32 = scale32;
  return giving(output, op);
}

inline Operator clamp(const Tensor& input, float least, float most) {
  return plain(OpType::tosa_clamp, {input}).with([&](Operator& op) { op.tosa = {.min_val = least, .max_val = most}; });
}

/// With half-pixel centres.
inline Operator enlarge(const Tensor& input, std::int64_t factor) {
  return plain(OpType::tosa_resize, {input, shape_of({2 * factor, 2, 2 * factor, 2}),
                                     shape_of({1 - factor, 1 - factor}), shape_of({factor - 1, factor - 1})});
}

inline Operator permute(const Tensor& input, const Numbers& perms) {
  Operator op{OpType::tosa_transpose, {input}};
  for (const std::int64_t axis : perms) op.tosa.perms.push_back(axis);
  return giving(input.type, op);
}

inline Operator extend(const Tensor& input, const Numbers& sides, std::int64_t value = 0) {
  return plain(OpType::tosa_pad, {input, shape_of(sides), number(input.type, value)});
}

/// A model in which each operator's first input is the output of the one before.
inline Graph chain(const std::vector<Operator>& operators, std::string_view location = {}) {
  GraphBuilder builder;
  const auto add = [&builder](const Tensor& tensor) {
    return builder.add_tensor(tensor, "t" + std::to_string(builder.current().tensors.size()));
  };
  TensorId last = add(operators[0].inputs[0]);
  std::vector<TensorId> fed{last};
  for (const Operator& op : operators) {
    Links links{{last}};
    for (std::size_t i = 1; i < op.inputs.size(); ++i) {
      links.inputs.push_back(add(op.inputs[i]));
      if (op.inputs[i].contents == Tensor::Contents::run_time) fed.push_back(links.inputs.back());
    }
    links.outputs = {last = add(op.outputs[0])};
    builder.add_node(op.view(), links);
    builder.current().nodes.back().location = builder.arena().copy(location);
  }
  builder.set_inputs(fed);
  builder.set_outputs({last});
  return std::move(builder).finish();
}

}  // namespace opgate::test::tosa
