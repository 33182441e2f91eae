#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/compiler/program.hpp>
#include <opgate/core/check.hpp>

/// Shows a primitive to the rule engine as the operator that it is.
namespace opgate::detail {

/// In the order of PrimitiveType.
inline constexpr std::array<OpType, primitive_names.size()> operator_of_primitive{
    // clang-format off
    ops::conv_2d, ops::depthwise_conv_2d, ops::max_pool_2d, ops::average_pool_2d, ops::sum, ops::abs, ops::leaky_relu,
    ops::count_leading_zeros, ops::add, ops::sub, ops::mul, ops::minimum, ops::maximum, ops::left_shift, ops::right_shift,
    // clang-format on
};

/// What a TensorView points at.
struct TensorFacts {
  std::array<std::int32_t, 4> shape;
  std::array<std::int64_t, 1> zero_point;

  static TensorFacts of(const FeatureMap& map) { return {{1, map.height, map.width, map.depth}, {map.zero_point}}; }

  /// A primitive's scales are integers of its own, so each tensor's is 1.
  TensorView view(DataType type, Values values = {}) const {
    static constexpr std::array<float, 1> unit{1};
    return {.type = type, .shape = shape, .quantization = {unit, zero_point}, .values = values};
  }
};

inline Result check_primitive(const Target& hardware, const Primitive& primitive, Values weight_values, Values biases) {
  static constexpr auto depth_axis = to_bytes(std::array<std::int32_t, 1>{3});
  const auto [kernel_h, kernel_w] = primitive.kernel.size;
  const std::int32_t channels = primitive.output.depth;
  const bool is_conv = primitive.type == PrimitiveType::conv;

  const TensorFacts input = TensorFacts::of(primitive.input);
  const TensorFacts input2 = TensorFacts::of(primitive.input2);
  const TensorFacts output = TensorFacts::of(primitive.output);
  const TensorFacts weights{{is_conv ? channels : 1, kernel_h, kernel_w, primitive.input.depth},
                            {primitive.weights.zero_point}};
  const TensorFacts bias{{1, 1, 1, channels}, {0}};

  std::array<TensorView, 3> inputs{input.view(primitive.input.type)};
  if (has_weights(primitive.type)) {
    inputs[1] = weights.view(primitive.weights.type, weight_values);
    inputs[2] = bias.view(DataType::int64, biases);
  } else if (is_binary(primitive.type)) {
    inputs[1] = input2.view(primitive.input2.type);
  } else if (primitive.type == PrimitiveType::reduce_sum) {
    inputs[1] = {.type = DataType::int32, .values = Values{depth_axis}};
  }
  // The zero point and the type rules bear on what enters a table, not on what it gives.
  const bool looks_up = primitive.function == OutputFunction::table;
  const TensorView result = output.view(looks_up ? table_index_type(primitive.output.type) : primitive.output.type);

  OpView op{operator_of_primitive[static_cast<std::size_t>(primitive.type)], inputs, {&result, 1}, primitive.kernel};
  op.kernel.padding = Padding::given;
  return check_limits(hardware, op);
}

/// The primitive's weights and biases must lie within `constants`.
inline Result check_primitive(const Target& hardware, const Primitive& primitive,
                              std::span<const std::byte> constants) {
  if (!has_weights(primitive.type)) return check_primitive(hardware, primitive, {}, {});
  return check_primitive(hardware, primitive, Values{constants.subspan(primitive.weights.values)},
                         Values{constants.subspan(primitive.weights.biases)});
}

}  // namespace opgate::detail
