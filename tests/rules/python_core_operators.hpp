#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <opgate/graph/operator.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/shape/infer.hpp>

/// Small operators that Vela 3.12 takes, for its boundary tests to vary.
namespace opgate::test::old_vela {

using Sizes = std::vector<std::int32_t>;
using Entries = std::vector<std::int64_t>;

inline Target vela312() { return require_target("ethos-u55", "3.12"); }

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

}  // namespace opgate::test::old_vela
