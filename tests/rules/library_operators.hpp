#pragma once

#include <cstddef>
#include <vector>

#include <opgate/graph/operator.hpp>

/// Operators of many operands, for the tests of Compute Library and Arm NN.
namespace opgate::test::library_operators {

/// A plain LSTM of two units on one batch, in float or quantised as TFLite does it. A sequence has three steps.
inline Operator lstm_of(OpType type, DataType element) {
  const bool floats = is_float(element);
  const Tensor data = floats ? Tensor{element, {1, 2}} : Tensor{element, {1, 2}}.quantized(0.5F);
  const Tensor sequence = type == OpType::lstm ? data : data.with_shape({1, 3, 2});
  Operator op{type, std::vector<Tensor>(20), {sequence}};
  op.inputs[0] = sequence;
  for (std::size_t i = 1; i <= 8; ++i) op.inputs[i] = data.with_shape({2, 2}).constant_somehow();
  for (std::size_t i = 12; i <= 15; ++i)
    op.inputs[i] = Tensor{floats ? element : DataType::int32, {2}}.constant_somehow();
  op.inputs[18] = data;
  op.inputs[19] = floats ? data : data.with_type(DataType::int16).quantized(1.0F / 4096);
  return op;
}

inline Operator detection_of(const Tensor& like) {
  const Tensor floats{DataType::float32, {1, 3}};
  return {
      .type = OpType::custom,
      .inputs = {like.with_shape({1, 6, 4}), like.with_shape({1, 6, 3}), like.with_shape({6, 4}).constant_somehow()},
      .outputs = {floats.with_shape({1, 3, 4}), floats, floats, floats.with_shape({1})},
      .custom_code = "TFLite_Detection_PostProcess"};
}

}  // namespace opgate::test::library_operators
