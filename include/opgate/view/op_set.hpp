#pragma once

#include <opgate/view/dialect.hpp>
#include <opgate/view/enum_set.hpp>
#include <opgate/view/op_type.hpp>

namespace opgate {

using OpSet = EnumSet<OpType, op_type_capacity>;

/// Groups of operators that share their operands and attributes, whatever the target.
namespace ops {

using enum OpType;

/// The operator types of one dialect.
constexpr OpSet in_dialect(Dialect dialect) {
  OpSet types;
  for (const OpType type : OpSet::all()) {
    if (dialect_of(type) == dialect) types.insert(type);
  }
  return types;
}

/// Every type whose operands are in TFLite's order. A further dialect does not join it, so `all - others` never
/// binds a rule to operands that it was not written for. OpSet::all() has every dialect.
inline constexpr OpSet all = in_dialect(Dialect::tflite) | in_dialect(Dialect::library);

inline constexpr OpSet convolutions{conv_2d, depthwise_conv_2d, transpose_conv};
inline constexpr OpSet weighted = convolutions | OpSet{fully_connected};
inline constexpr OpSet pools{average_pool_2d, max_pool_2d, l2_pool_2d};
inline constexpr OpSet resizes{resize_bilinear, resize_nearest_neighbor};
inline constexpr OpSet reshapes{reshape, squeeze, expand_dims};
inline constexpr OpSet pads{pad, padv2, mirror_pad};
inline constexpr OpSet relus{relu, relu6, relu_0_to_1, relu_n1_to_1};
inline constexpr OpSet reductions{mean, sum, reduce_max, reduce_min, reduce_prod, reduce_all, reduce_any};
inline constexpr OpSet comparisons{equal, not_equal, greater, greater_equal, less, less_equal};
inline constexpr OpSet binary_arithmetic{add, sub, mul, div, maximum, minimum, pow, squared_difference};

}  // namespace ops
}  // namespace opgate
