#pragma once

#include <opgate/view/op_set.hpp>

/// TOSA's operators, in groups that share their operands.
namespace opgate::tosa_ops {

using enum OpType;

inline constexpr OpSet all = ops::in_dialect(Dialect::tosa);

inline constexpr OpSet forward_convolutions{tosa_conv2d, tosa_conv3d, tosa_depthwise_conv2d};
inline constexpr OpSet convolutions = forward_convolutions | OpSet{tosa_transpose_conv2d};
inline constexpr OpSet pools{tosa_avg_pool2d, tosa_max_pool2d};
inline constexpr OpSet windowed = convolutions | pools;
inline constexpr OpSet transforms{tosa_fft2d, tosa_rfft2d};

inline constexpr OpSet curves{tosa_ceil,       tosa_cos,   tosa_erf,     tosa_exp, tosa_floor, tosa_log,
                              tosa_reciprocal, tosa_rsqrt, tosa_sigmoid, tosa_sin, tosa_tanh};
inline constexpr OpSet unary =
    curves | OpSet{tosa_abs, tosa_bitwise_not, tosa_cast, tosa_clamp, tosa_clz, tosa_identity, tosa_logical_not};

inline constexpr OpSet shifts{tosa_arithmetic_right_shift, tosa_logical_left_shift, tosa_logical_right_shift};
inline constexpr OpSet bitwise{tosa_bitwise_and, tosa_bitwise_or, tosa_bitwise_xor};
inline constexpr OpSet logical{tosa_logical_and, tosa_logical_or, tosa_logical_xor};
inline constexpr OpSet comparisons{tosa_equal, tosa_greater, tosa_greater_equal};
inline constexpr OpSet binary = shifts | bitwise | logical | comparisons |
                                OpSet{tosa_add, tosa_intdiv, tosa_maximum, tosa_minimum, tosa_pow, tosa_sub};
inline constexpr OpSet broadcasting = binary | OpSet{tosa_mul, tosa_select};

inline constexpr OpSet reductions{tosa_reduce_all, tosa_reduce_any,     tosa_reduce_max,
                                  tosa_reduce_min, tosa_reduce_product, tosa_reduce_sum};
inline constexpr OpSet along_an_axis = reductions | OpSet{tosa_argmax, tosa_concat, tosa_reverse};
inline constexpr OpSet movers{tosa_concat, tosa_pad, tosa_reshape, tosa_reverse, tosa_slice, tosa_tile, tosa_transpose};

inline constexpr OpSet constants{tosa_const, tosa_const_shape};
inline constexpr OpSet variables{tosa_variable, tosa_variable_read, tosa_variable_write};
inline constexpr OpSet control_flow{tosa_cond_if, tosa_while_loop};
/// Those whose operands are lists of any tensors.
inline constexpr OpSet free_form = control_flow | variables | OpSet{tosa_custom};

}  // namespace opgate::tosa_ops
