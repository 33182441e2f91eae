#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include <opgate/graph/operator.hpp>
#include <opgate/shape/infer.hpp>

namespace opgate::test::peer {

/// The operators whose layers Arm NN 20.08 has.
inline constexpr OpSet shared_operators = [] {
  using enum OpType;
  // clang-format off
  return ops::weighted | ops::pools | ops::comparisons | ops::resizes | OpSet{
      add, sub, mul, div, maximum, minimum, prelu, relu, relu6, relu_n1_to_1, logistic, tanh, elu, hard_swish,
      leaky_relu, sqrt, square, abs, exp, neg, rsqrt, mean, arg_max, arg_min, softmax, log_softmax, l2_normalization,
      local_response_normalization, instance_normalization, floor, quantize, dequantize, pad, depth_to_space,
      space_to_depth, space_to_batch_nd, batch_to_space_nd, strided_slice, transpose, reshape, gather, fill, rank,
      concatenation, split, constant};
  // clang-format on
}();

struct Query {
  Operator op;
  std::vector<std::size_t> tensors{0};  ///< The inputs that are not parameters.
};

/// Draws operators whose shapes make sense and whose types may not.
class Queries {
 public:
  explicit Queries(std::uint32_t seed) : random_(seed) {}

  Query draw(OpType type) {
    Query query{{type, {Tensor{DataType::float32, any_shape()}}}};
    add_inputs(query);
    Operator& op = query.op;
    const Dims dims = type == OpType::constant ? Dims{3, 2} : infer_shape(op.view()).dims;
    const Tensor output{DataType::float32, {dims.shape().stored().begin(), dims.shape().stored().end()}};
    op.outputs.assign(type == OpType::split ? 2 : 1, output);
    choose_types(query);
    const OpSet fusing =
        ops::weighted | ops::pools |
        OpSet{OpType::add, OpType::sub, OpType::mul, OpType::div, OpType::concatenation, OpType::l2_normalization};
    if (fusing.contains(type) && one_in(2)) op.activation = static_cast<Activation>(between(1, 4));
    return query;
  }

 private:
  using Sizes = std::vector<std::int32_t>;
  enum class Scales { none, one, one_symmetric, per_channel };
  struct Element {
    DataType type;
    Scales scales = Scales::none;
  };

  // The standard distributions differ between libraries, and the counts in the docs should not.
  std::int32_t between(std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(random_() % static_cast<std::uint32_t>(high - low + 1));
  }
  bool one_in(std::int32_t times) { return between(1, times) == 1; }

  Sizes shape_of_rank(std::int32_t rank) {
    Sizes sizes;
    for (std::int32_t axis = 0; axis < rank; ++axis) sizes.push_back(between(1, 4));
    return sizes;
  }
  Sizes any_shape() { return shape_of_rank(one_in(12) ? 6 : between(1, 5)); }
  Sizes image() { return {4, 2 * between(2, 6), 2 * between(2, 6), 4 * between(1, 2)}; }

  Tensor broadcast_partner(const Tensor& tensor) {
    Sizes sizes{tensor.shape.begin() + between(0, static_cast<std::int32_t>(tensor.shape.size())), tensor.shape.end()};
    for (std::int32_t& size : sizes) size = one_in(3) ? 1 : size;
    return tensor.with_shape(sizes);
  }

  void add_inputs(Query& query) {
    Operator& op = query.op;
    const OpSet on_images = ops::pools | ops::resizes |
                            OpSet{OpType::depth_to_space, OpType::space_to_depth, OpType::space_to_batch_nd,
                                  OpType::batch_to_space_nd, OpType::instance_normalization};
    if (on_images.contains(op.type)) op.inputs[0].shape = image();
    op.kernel = {.size = {between(1, 3), between(1, 3)}, .stride = {between(1, 3), between(1, 3)}};
    op.kernel.padding = one_in(2) ? Padding::same : Padding::valid;
    op.attributes.block_size = 2;
    if (ops::weighted.contains(op.type)) return add_weights(query);
    if (!detail::shapes::groups::broadcasters.contains(op.type)) return add_parameters(query);
    op.inputs.push_back(broadcast_partner(op.inputs[0]));
    query.tensors = {0, 1};
  }

  void add_weights(Query& query) {
    Operator& op = query.op;
    const Tensor data{DataType::float32, image()};
    const bool depthwise = op.type == OpType::depthwise_conv_2d;
    const std::int32_t depth = data.shape[3];
    const std::int32_t filters = depthwise ? depth : between(2, 5);
    Sizes weights{depthwise ? 1 : filters, op.kernel.size.h, op.kernel.size.w, depth};
    if (op.type == OpType::fully_connected) weights = {filters, depth};
    op.inputs = {data, data.with_shape(weights)};
    query.tensors = {0, 1};
    if (op.type == OpType::transpose_conv) {
      op.inputs = {Tensor{}, op.inputs[1], data};
      query.tensors = {2, 1};
    }
    if (one_in(4)) return;
    query.tensors.push_back(op.inputs.size());
    op.inputs.push_back(data.with_shape(one_in(10) ? Sizes{1, filters} : Sizes{filters}));
  }

  void add_parameters(Query& query) {
    Operator& op = query.op;
    std::vector<Tensor>& inputs = op.inputs;
    const Tensor data = inputs[0];
    const auto rank = static_cast<std::int32_t>(data.shape.size());
    const std::int32_t axis = between(0, rank - 1);
    const auto repeated = [](std::int32_t count, std::int64_t value) {
      return int32_list(std::vector<std::int64_t>(static_cast<std::size_t>(count), value));
    };
    std::vector<std::int64_t> reversed;
    for (std::int32_t i = rank; i-- > 0;) reversed.push_back(i);
    op.attributes.axis = one_in(2) ? 0 : axis;
    op.attributes.keep_dims = one_in(2);

    switch (op.type) {
      case OpType::mean: inputs.push_back(int32_list({axis, between(-rank, rank - 1)})); break;
      case OpType::arg_max:
      case OpType::arg_min: inputs.push_back(int32_scalar(axis)); break;
      case OpType::pad: inputs.push_back(repeated(2 * rank, between(0, 2)).with_shape({rank, 2})); break;
      case OpType::transpose: inputs.push_back(int32_list(reversed)); break;
      case OpType::reshape: inputs.push_back(int32_list({1, -1})); break;
      case OpType::strided_slice: inputs = {data, repeated(rank, 0), repeated(rank, 3), repeated(rank, 2)}; break;
      case OpType::resize_bilinear:
      case OpType::resize_nearest_neighbor: inputs.push_back(int32_list({between(1, 20), between(1, 20)})); break;
      case OpType::space_to_batch_nd:
      case OpType::batch_to_space_nd:
        inputs = {data, repeated(2, 2), repeated(4, 0).with_shape({2, 2})};
        if (one_in(4)) inputs = {data.with_shape({4, 6, 3}), repeated(1, 2), repeated(2, 0).with_shape({1, 2})};
        break;
      case OpType::gather: inputs.push_back({DataType::int32, shape_of_rank(between(1, 2))}); break;
      case OpType::fill: query = {{op.type, {repeated(rank, 2), Tensor{DataType::float32}.filled(0)}}, {}}; break;
      case OpType::constant: query = {{op.type}, {}}; break;
      case OpType::concatenation: query = {{op.type, {data, data, data}, {}, {}, {}, op.attributes}, {0, 1, 2}}; break;
      case OpType::split:
        query = {{op.type, {int32_scalar(axis), data}, {}, {}, {}, {.count = 2}}, {1}};
        inputs[1].shape[static_cast<std::size_t>(axis)] *= 2;
        break;
      default: break;
    }
  }

  Element any_element() {
    using enum DataType;
    constexpr std::array<Element, 10> elements{{{float32},
                                                {float16},
                                                {bfloat16},
                                                {int32},
                                                {boolean},
                                                {uint8, Scales::one},
                                                {int16, Scales::one},
                                                {int8, Scales::one},
                                                {int8, Scales::one_symmetric},
                                                {int8, Scales::per_channel}}};
    return elements[static_cast<std::size_t>(between(0, elements.size() - 1))];
  }

  static void set_element(Tensor& tensor, Element element) {
    const bool per_channel = element.scales == Scales::per_channel && !tensor.shape.empty();
    const auto count = static_cast<std::size_t>(per_channel ? tensor.shape[0] : 1);
    tensor.type = element.type;
    tensor.scales.assign(element.scales == Scales::none ? 0 : count, 0.5F);
    tensor.zero_points.assign(tensor.scales.size(), 0);
    tensor.traits.symmetric = element.scales == Scales::one_symmetric;
  }

  /// Mostly one type throughout, so that both verdicts are common.
  void choose_types(Query& query) {
    Operator& op = query.op;
    const Element usual = any_element();
    const auto mostly = [this](Element element) { return one_in(6) ? any_element() : element; };
    for (std::size_t i = 0; i < query.tensors.size(); ++i) {
      Tensor& input = op.inputs[query.tensors[i]];
      const bool integer_bias = i == 2 && ops::weighted.contains(op.type) && !is_float(usual.type);
      set_element(input, mostly(integer_bias ? Element{DataType::int32} : usual));
      if (one_in(5)) input = input.constant_somehow();
    }
    if (op.type == OpType::gather) set_element(op.inputs[1], mostly({DataType::int32}));

    Element result = usual;
    if (ops::comparisons.contains(op.type)) result = {DataType::boolean};
    if (OpSet{OpType::arg_max, OpType::arg_min, OpType::rank}.contains(op.type)) result = {DataType::int32};
    if (op.type == OpType::quantize || op.type == OpType::dequantize) result = any_element();
    for (Tensor& output : op.outputs) set_element(output, mostly(result));
  }

  std::mt19937 random_;
};

}  // namespace opgate::test::peer
