#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace opgate {

/// What an operator computes. Values below 256 are TFLite's built-in operator codes, and those
/// operators take TFLite's operands in TFLite's order. Those from 288 are TOSA 1.0's, in the order
/// of its codes and with its operands. The rest belong to other toolchains.
enum class OpType : std::uint16_t {
  // clang-format off
  add = 0, average_pool_2d, concatenation, conv_2d, depthwise_conv_2d, depth_to_space, dequantize, embedding_lookup,
  floor, fully_connected,
  hashtable_lookup = 10, l2_normalization, l2_pool_2d, local_response_normalization, logistic, lsh_projection, lstm,
  max_pool_2d, mul, relu,
  relu_n1_to_1 = 20, relu6, reshape, resize_bilinear, rnn, softmax, space_to_depth, svdf, tanh, concat_embeddings,
  skip_gram = 30, call, custom, embedding_lookup_sparse, pad, unidirectional_sequence_rnn, gather, batch_to_space_nd,
  space_to_batch_nd, transpose,
  mean = 40, sub, div, squeeze, unidirectional_sequence_lstm, strided_slice, bidirectional_sequence_rnn, exp,
  topk_v2, split,
  log_softmax = 50, delegate, bidirectional_sequence_lstm, cast, prelu, maximum, arg_max, minimum, less, neg,
  padv2 = 60, greater, greater_equal, less_equal, select, slice, sin, transpose_conv, sparse_to_dense, tile,
  expand_dims = 70, equal, not_equal, log, sum, sqrt, rsqrt, shape, pow, arg_min,
  fake_quant = 80, reduce_prod, reduce_max, pack, logical_or, one_hot, logical_and, logical_not, unpack, reduce_min,
  floor_div = 90, reduce_any, square, zeros_like, fill, floor_mod, range, resize_nearest_neighbor, leaky_relu,
  squared_difference,
  mirror_pad = 100, abs, split_v, unique, ceil, reverse_v2, add_n, gather_nd, cos, where,
  rank = 110, elu, reverse_sequence, matrix_diag, quantize, matrix_set_diag, round, hard_swish, if_op, while_op,
  non_max_suppression_v4 = 120, non_max_suppression_v5, scatter_nd, select_v2, densify, segment_sum, batch_matmul,
  placeholder_for_greater_op_codes, cumsum, call_once,
  broadcast_to = 130, rfft2d, conv_3d, imag, real, complex_abs, hashtable, hashtable_find, hashtable_import,
  hashtable_size,
  reduce_all = 140, conv_3d_transpose, var_handle, read_variable, assign_variable, broadcast_args,
  random_standard_normal, bucketize, random_uniform, multinomial,
  gelu = 150, dynamic_update_slice, relu_0_to_1, unsorted_segment_prod, unsorted_segment_max, unsorted_segment_sum,
  atan2, unsorted_segment_min, sign, bitcast,
  bitwise_xor = 160, right_shift, stablehlo_logistic, stablehlo_add, stablehlo_divide, stablehlo_multiply,
  stablehlo_maximum, stablehlo_reshape, stablehlo_clamp, stablehlo_concatenate,
  stablehlo_broadcast_in_dim = 170, stablehlo_convolution, stablehlo_slice, stablehlo_custom_call, stablehlo_reduce,
  stablehlo_abs, stablehlo_and, stablehlo_cosine, stablehlo_exponential, stablehlo_floor,
  stablehlo_log = 180, stablehlo_minimum, stablehlo_negate, stablehlo_or, stablehlo_power, stablehlo_remainder,
  stablehlo_rsqrt, stablehlo_select, stablehlo_subtract, stablehlo_tanh,
  stablehlo_scatter = 190, stablehlo_compare, stablehlo_convert, stablehlo_dynamic_slice,
  stablehlo_dynamic_update_slice, stablehlo_pad, stablehlo_iota, stablehlo_dot_general, stablehlo_reduce_window,
  stablehlo_sort,
  stablehlo_while = 200, stablehlo_gather, stablehlo_transpose, dilate, stablehlo_rng_bit_generator, reduce_window,
  stablehlo_composite, stablehlo_shift_left, stablehlo_cbrt, stablehlo_case,

  unknown = 256, input, output, constant, channel_shuffle, instance_normalization, count_leading_zeros, left_shift,
  gemm, gemm_lowp,
  matrix_multiply = 266, weights_reshape, im2col, col2im,

  tosa_argmax = 288, tosa_avg_pool2d, tosa_conv2d, tosa_conv3d, tosa_depthwise_conv2d, tosa_fft2d, tosa_matmul,
  tosa_max_pool2d, tosa_rfft2d, tosa_transpose_conv2d, tosa_clamp, tosa_erf, tosa_sigmoid, tosa_tanh, tosa_add,
  tosa_arithmetic_right_shift, tosa_bitwise_and, tosa_bitwise_or, tosa_bitwise_xor, tosa_intdiv, tosa_logical_and,
  tosa_logical_left_shift, tosa_logical_right_shift, tosa_logical_or, tosa_logical_xor, tosa_maximum, tosa_minimum,
  tosa_mul, tosa_pow, tosa_sub, tosa_table, tosa_abs, tosa_bitwise_not, tosa_ceil, tosa_clz, tosa_cos, tosa_exp,
  tosa_floor, tosa_log, tosa_logical_not, tosa_negate, tosa_reciprocal, tosa_rsqrt, tosa_sin, tosa_select, tosa_equal,
  tosa_greater, tosa_greater_equal, tosa_reduce_all, tosa_reduce_any, tosa_reduce_max, tosa_reduce_min,
  tosa_reduce_product, tosa_reduce_sum, tosa_concat, tosa_pad, tosa_reshape, tosa_reverse, tosa_slice, tosa_tile,
  tosa_transpose, tosa_gather, tosa_scatter, tosa_resize, tosa_cast, tosa_rescale, tosa_const, tosa_identity,
  tosa_custom, tosa_cond_if, tosa_while_loop, tosa_variable, tosa_variable_write, tosa_variable_read,
  tosa_const_shape,
  // clang-format on
};

/// Every OpType is below this.
inline constexpr std::size_t op_type_capacity = 384;

namespace detail {

// clang-format off
inline constexpr std::array<std::string_view, 210> builtin_op_names{
  "ADD", "AVERAGE_POOL_2D", "CONCATENATION", "CONV_2D", "DEPTHWISE_CONV_2D", "DEPTH_TO_SPACE", "DEQUANTIZE",
  "EMBEDDING_LOOKUP", "FLOOR", "FULLY_CONNECTED", "HASHTABLE_LOOKUP", "L2_NORMALIZATION", "L2_POOL_2D",
  "LOCAL_RESPONSE_NORMALIZATION", "LOGISTIC", "LSH_PROJECTION", "LSTM", "MAX_POOL_2D", "MUL", "RELU", "RELU_N1_TO_1",
  "RELU6", "RESHAPE", "RESIZE_BILINEAR", "RNN", "SOFTMAX", "SPACE_TO_DEPTH", "SVDF", "TANH", "CONCAT_EMBEDDINGS",
  "SKIP_GRAM", "CALL", "CUSTOM", "EMBEDDING_LOOKUP_SPARSE", "PAD", "UNIDIRECTIONAL_SEQUENCE_RNN", "GATHER",
  "BATCH_TO_SPACE_ND", "SPACE_TO_BATCH_ND", "TRANSPOSE", "MEAN", "SUB", "DIV", "SQUEEZE",
  "UNIDIRECTIONAL_SEQUENCE_LSTM", "STRIDED_SLICE", "BIDIRECTIONAL_SEQUENCE_RNN", "EXP", "TOPK_V2", "SPLIT",
  "LOG_SOFTMAX", "DELEGATE", "BIDIRECTIONAL_SEQUENCE_LSTM", "CAST", "PRELU", "MAXIMUM", "ARG_MAX", "MINIMUM", "LESS",
  "NEG", "PADV2", "GREATER", "GREATER_EQUAL", "LESS_EQUAL", "SELECT", "SLICE", "SIN", "TRANSPOSE_CONV",
  "SPARSE_TO_DENSE", "TILE", "EXPAND_DIMS", "EQUAL", "NOT_EQUAL", "LOG", "SUM", "SQRT", "RSQRT", "SHAPE", "POW",
  "ARG_MIN", "FAKE_QUANT", "REDUCE_PROD", "REDUCE_MAX", "PACK", "LOGICAL_OR", "ONE_HOT", "LOGICAL_AND",
  "LOGICAL_NOT", "UNPACK", "REDUCE_MIN", "FLOOR_DIV", "REDUCE_ANY", "SQUARE", "ZEROS_LIKE", "FILL", "FLOOR_MOD",
  "RANGE", "RESIZE_NEAREST_NEIGHBOR", "LEAKY_RELU", "SQUARED_DIFFERENCE", "MIRROR_PAD", "ABS", "SPLIT_V", "UNIQUE",
  "CEIL", "REVERSE_V2", "ADD_N", "GATHER_ND", "COS", "WHERE", "RANK", "ELU", "REVERSE_SEQUENCE", "MATRIX_DIAG",
  "QUANTIZE", "MATRIX_SET_DIAG", "ROUND", "HARD_SWISH", "IF", "WHILE", "NON_MAX_SUPPRESSION_V4",
  "NON_MAX_SUPPRESSION_V5", "SCATTER_ND", "SELECT_V2", "DENSIFY", "SEGMENT_SUM", "BATCH_MATMUL",
  "PLACEHOLDER_FOR_GREATER_OP_CODES", "CUMSUM", "CALL_ONCE", "BROADCAST_TO", "RFFT2D", "CONV_3D", "IMAG", "REAL",
  "COMPLEX_ABS", "HASHTABLE", "HASHTABLE_FIND", "HASHTABLE_IMPORT", "HASHTABLE_SIZE", "REDUCE_ALL",
  "CONV_3D_TRANSPOSE", "VAR_HANDLE", "READ_VARIABLE", "ASSIGN_VARIABLE", "BROADCAST_ARGS", "RANDOM_STANDARD_NORMAL",
  "BUCKETIZE", "RANDOM_UNIFORM", "MULTINOMIAL", "GELU", "DYNAMIC_UPDATE_SLICE", "RELU_0_TO_1",
  "UNSORTED_SEGMENT_PROD", "UNSORTED_SEGMENT_MAX", "UNSORTED_SEGMENT_SUM", "ATAN2", "UNSORTED_SEGMENT_MIN", "SIGN",
  "BITCAST", "BITWISE_XOR", "RIGHT_SHIFT", "STABLEHLO_LOGISTIC", "STABLEHLO_ADD", "STABLEHLO_DIVIDE",
  "STABLEHLO_MULTIPLY", "STABLEHLO_MAXIMUM", "STABLEHLO_RESHAPE", "STABLEHLO_CLAMP", "STABLEHLO_CONCATENATE",
  "STABLEHLO_BROADCAST_IN_DIM", "STABLEHLO_CONVOLUTION", "STABLEHLO_SLICE", "STABLEHLO_CUSTOM_CALL",
  "STABLEHLO_REDUCE", "STABLEHLO_ABS", "STABLEHLO_AND", "STABLEHLO_COSINE", "STABLEHLO_EXPONENTIAL",
  "STABLEHLO_FLOOR", "STABLEHLO_LOG", "STABLEHLO_MINIMUM", "STABLEHLO_NEGATE", "STABLEHLO_OR", "STABLEHLO_POWER",
  "STABLEHLO_REMAINDER", "STABLEHLO_RSQRT", "STABLEHLO_SELECT", "STABLEHLO_SUBTRACT", "STABLEHLO_TANH",
  "STABLEHLO_SCATTER", "STABLEHLO_COMPARE", "STABLEHLO_CONVERT", "STABLEHLO_DYNAMIC_SLICE",
  "STABLEHLO_DYNAMIC_UPDATE_SLICE", "STABLEHLO_PAD", "STABLEHLO_IOTA", "STABLEHLO_DOT_GENERAL",
  "STABLEHLO_REDUCE_WINDOW", "STABLEHLO_SORT", "STABLEHLO_WHILE", "STABLEHLO_GATHER", "STABLEHLO_TRANSPOSE",
  "DILATE", "STABLEHLO_RNG_BIT_GENERATOR", "REDUCE_WINDOW", "STABLEHLO_COMPOSITE", "STABLEHLO_SHIFT_LEFT",
  "STABLEHLO_CBRT", "STABLEHLO_CASE",
};
inline constexpr std::array<std::string_view, 14> other_op_names{
  "UNKNOWN", "INPUT", "OUTPUT", "CONSTANT", "CHANNEL_SHUFFLE", "INSTANCE_NORMALIZATION", "COUNT_LEADING_ZEROS",
  "LEFT_SHIFT", "GEMM", "GEMM_LOWP", "MATRIX_MULTIPLY", "WEIGHTS_RESHAPE", "IM2COL", "COL2IM",
};
inline constexpr std::array<std::string_view, 75> tosa_op_names{
  "TOSA_ARGMAX", "TOSA_AVG_POOL2D", "TOSA_CONV2D", "TOSA_CONV3D", "TOSA_DEPTHWISE_CONV2D", "TOSA_FFT2D",
  "TOSA_MATMUL", "TOSA_MAX_POOL2D", "TOSA_RFFT2D", "TOSA_TRANSPOSE_CONV2D", "TOSA_CLAMP", "TOSA_ERF", "TOSA_SIGMOID",
  "TOSA_TANH", "TOSA_ADD", "TOSA_ARITHMETIC_RIGHT_SHIFT", "TOSA_BITWISE_AND", "TOSA_BITWISE_OR", "TOSA_BITWISE_XOR",
  "TOSA_INTDIV", "TOSA_LOGICAL_AND", "TOSA_LOGICAL_LEFT_SHIFT", "TOSA_LOGICAL_RIGHT_SHIFT", "TOSA_LOGICAL_OR",
  "TOSA_LOGICAL_XOR", "TOSA_MAXIMUM", "TOSA_MINIMUM", "TOSA_MUL", "TOSA_POW", "TOSA_SUB", "TOSA_TABLE", "TOSA_ABS",
  "TOSA_BITWISE_NOT", "TOSA_CEIL", "TOSA_CLZ", "TOSA_COS", "TOSA_EXP", "TOSA_FLOOR", "TOSA_LOG", "TOSA_LOGICAL_NOT",
  "TOSA_NEGATE", "TOSA_RECIPROCAL", "TOSA_RSQRT", "TOSA_SIN", "TOSA_SELECT", "TOSA_EQUAL", "TOSA_GREATER",
  "TOSA_GREATER_EQUAL", "TOSA_REDUCE_ALL", "TOSA_REDUCE_ANY", "TOSA_REDUCE_MAX", "TOSA_REDUCE_MIN",
  "TOSA_REDUCE_PRODUCT", "TOSA_REDUCE_SUM", "TOSA_CONCAT", "TOSA_PAD", "TOSA_RESHAPE", "TOSA_REVERSE", "TOSA_SLICE",
  "TOSA_TILE", "TOSA_TRANSPOSE", "TOSA_GATHER", "TOSA_SCATTER", "TOSA_RESIZE", "TOSA_CAST", "TOSA_RESCALE",
  "TOSA_CONST", "TOSA_IDENTITY", "TOSA_CUSTOM", "TOSA_COND_IF", "TOSA_WHILE_LOOP", "TOSA_VARIABLE",
  "TOSA_VARIABLE_WRITE", "TOSA_VARIABLE_READ", "TOSA_CONST_SHAPE",
};
// clang-format on

inline constexpr auto first_other_op = static_cast<std::size_t>(OpType::unknown);
inline constexpr auto first_tosa_op = static_cast<std::size_t>(OpType::tosa_argmax);

static_assert(builtin_op_names.size() == static_cast<std::size_t>(OpType::stablehlo_case) + 1);
static_assert(first_other_op + other_op_names.size() == static_cast<std::size_t>(OpType::col2im) + 1);
static_assert(first_tosa_op + tosa_op_names.size() == static_cast<std::size_t>(OpType::tosa_const_shape) + 1);

}  // namespace detail

/// The operator with this TFLite code, or `unknown` if the code is newer than this library.
constexpr OpType op_type_from_builtin(std::int64_t code) {
  return code >= 0 && code < std::ssize(detail::builtin_op_names) ? static_cast<OpType>(code) : OpType::unknown;
}

/// Whether the value is one of the enumerators.
constexpr bool is_defined(OpType type) {
  const auto code = static_cast<std::size_t>(type);
  return code < detail::builtin_op_names.size() || code - detail::first_other_op < detail::other_op_names.size() ||
         code - detail::first_tosa_op < detail::tosa_op_names.size();
}

/// TFLite's spelling, such as "CONV_2D", or TOSA's after "TOSA_". The text is static and ends in a null.
constexpr std::string_view name(OpType type) {
  const auto code = static_cast<std::size_t>(is_defined(type) ? type : OpType::unknown);
  if (code >= detail::first_tosa_op) return detail::tosa_op_names[code - detail::first_tosa_op];
  return code < detail::first_other_op ? detail::builtin_op_names[code]
                                       : detail::other_op_names[code - detail::first_other_op];
}

/// The inverse of name(), in either letter case.
constexpr std::optional<OpType> parse_op_type(std::string_view text) {
  const auto spells = [text](std::string_view upper) {
    bool same = text.size() == upper.size();
    for (std::size_t i = 0; same && i < text.size(); ++i) {
      same = (text[i] >= 'a' && text[i] <= 'z' ? text[i] - 'a' + 'A' : text[i]) == upper[i];
    }
    return same;
  };
  for (std::size_t code = 0; code < op_type_capacity; ++code) {
    const auto type = static_cast<OpType>(code);
    if (is_defined(type) && spells(name(type))) return type;
  }
  return std::nullopt;
}

}  // namespace opgate
