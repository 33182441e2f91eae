#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/micro/kernels.hpp>
#include <opgate/rules/micro/operands.hpp>
#include <opgate/rules/micro/quantization.hpp>
#include <opgate/rules/micro/types.hpp>
#include <opgate/rules/micro/wrong_results.hpp>
#include <opgate/targets/semantics.hpp>

/// The reference kernels of TensorFlow Lite Micro, as of October 2026.
namespace opgate {

namespace detail::micro {

using namespace rules::micro;

// clang-format off
inline constexpr DataType f32 = DataType::float32, i4 = DataType::int4, i8 = DataType::int8, i16 = DataType::int16,
                          i32 = DataType::int32, i64 = DataType::int64, u8 = DataType::uint8, u32 = DataType::uint32,
                          boolean = DataType::boolean;

using DataTypes = Sets<
    On<OpSet{ceil, cos, exp, floor, floor_div, floor_mod, l2_pool_2d, log, neg, round, sin, sqrt, square},
       InputTypes{{f32}}>,
    On<OpSet{add_n, arg_max, arg_min, batch_to_space_nd, cumsum, depth_to_space, elu, embedding_lookup, gather, gather_nd,
             hard_swish, l2_normalization, log_softmax, mirror_pad, prelu, reduce_max, reduce_min, resize_bilinear,
             space_to_batch_nd, space_to_depth, svdf},
       InputTypes{{f32, i8}}>,
    On<ops::weighted | OpSet{abs, average_pool_2d, batch_matmul, expand_dims, leaky_relu, logistic, max_pool_2d, mean, relu,
                             relu6, resize_nearest_neighbor, rsqrt, select_v2, softmax, sum, tanh, transpose,
                             unidirectional_sequence_lstm},
       InputTypes{{f32, i8, i16}}>,
    On<OpSet{add, dynamic_update_slice, mul, pad, padv2, split, split_v, squared_difference, sub, unpack},
       InputTypes{{f32, i8, i16, i32}}>,
    On<OpSet{greater, maximum, minimum, pack},               InputTypes{{f32, i8, i16, i32, i64}}>,
    On<OpSet{concatenation},                                 InputTypes{{f32, i8, i16, i32, i64, boolean}}>,
    On<OpSet{slice, strided_slice},                          InputTypes{{f32, i8, i16, i32, boolean}}>,
    On<OpSet{div, fill},                                     InputTypes{{f32, i8, i32}}>,
    On<OpSet{greater_equal, less, less_equal, zeros_like},   InputTypes{{f32, i8, i32, i64}}>,
    On<OpSet{equal, not_equal},                              InputTypes{{f32, i8, i32, i64, boolean}}>,
    On<OpSet{reverse_v2},                                    InputTypes{{f32, i8, u8, i16, i32, i64, boolean}}>,
    On<OpSet{logical_and, logical_not, logical_or, reduce_all}, InputTypes{{boolean}}>>;

using Conversions = Sets<
    On<OpSet{cast}, InputTypes{{f32, i8, i16, i32, u32, boolean}}, OutputTypes{{f32, i8, i16, i32, u32, boolean}}>,
    On<OpSet{dequantize}, InputTypes{{i8, u8, i16}}, OutputTypes{{f32}}>,
    On<OpSet{quantize},
       InputTypes{{f32, i8, u8, i16, i32}}, Conversion{f32, {i8, i16}}, Conversion{i8, {i8, u8, i16, i32}},
       Conversion{u8, {i8}}, Conversion{i16, {i8, i16, i32}}, Conversion{i32, {i8, i16}}>,
    On<OpSet{softmax}, Conversion{f32, {f32}}, Conversion{i8, {i8, i16}}, Conversion{i16, {i16}}>,
    On<OpSet{embedding_lookup}, Conversion{f32, {f32}}, Conversion{i8, {f32, i8}}, SymmetricTable{}>,
    On<OpSet{arg_max, arg_min, shape}, OutputTypes{{i32}}>,
    On<ops::all - ops::comparisons - OpSet{arg_max, arg_min, assign_variable, call_once, cast, custom, dequantize,
                                           embedding_lookup, if_op, quantize, read_variable, shape, softmax, var_handle,
                                           while_op},
       OneType{}>>;

using Weights = Sets<
    On<ops::weighted | OpSet{batch_matmul, svdf, unidirectional_sequence_lstm}, WeightTypes{f32, {f32}}>,
    On<OpSet{conv_2d, depthwise_conv_2d, fully_connected}, WeightTypes{i8, {i4, i8}}>,
    On<OpSet{batch_matmul, svdf, transpose_conv, unidirectional_sequence_lstm}, WeightTypes{i8, {i8}}>,
    On<ops::weighted | OpSet{unidirectional_sequence_lstm}, WeightTypes{i16, {i8}}>,
    On<OpSet{batch_matmul}, WeightTypes{i16, {i16}}>,
    On<OpSet{depthwise_conv_2d}, NoOmittedBias{}>,
    On<ops::all, DenseConstants{}, NonEmptyOutputs{}>>;

using Scales = Sets<
    On<OpSet{average_pool_2d, max_pool_2d}, SameQuantization{{i8, i16}}>,
    On<OpSet{concatenation, reduce_max, reduce_min}, SameQuantization{{i8}}>,
    On<OpSet{abs, batch_matmul, concatenation, logistic, rsqrt, softmax, tanh}, SymmetricInt16{}>,
    On<OpSet{logistic, softmax}, FixedOutput{i8, 256, -128}>,
    On<OpSet{logistic, softmax, tanh}, FixedOutput{i16, 32768, 0}>,
    On<OpSet{log_softmax}, FixedOutput{i8, 16, 127}>,
    On<OpSet{add, div, sub}, PlainInt32{}>>;

using Parameters = Sets<
    On<OpSet{embedding_lookup}, IndexType{0}>,
    On<OpSet{arg_max, arg_min, expand_dims, gather, gather_nd, pad, padv2}, IndexType{1}>,
    On<OpSet{fill, split}, Constant{0}>,
    On<ops::resizes | OpSet{broadcast_to, expand_dims, pad, padv2, strided_slice, transpose}, Constant{1}>,
    On<OpSet{split_v, strided_slice}, Constant{2}>,
    On<OpSet{strided_slice}, Constant{3}, PlainSlice{}>,
    On<OpSet{l2_normalization, strided_slice}, Rank{4}>,
    On<OpSet{broadcast_to, pad, padv2, slice, transpose}, Rank{5}>,
    On<OpSet{prelu}, FloatRank{4}>,
    On<OpSet{concatenation}, JoinedInputs{10}, NoActivation{}>,
    On<OpSet{resize_bilinear}, OneResizeFlag{}>,
    On<OpSet{unidirectional_sequence_lstm}, PlainLstm{}>,
    On<OpSet{custom}, KnownCustomOperator{}>>;

using WrongResults = Sets<
    On<OpSet{add}, Int32Activation{}>,
    On<OpSet{relu6}, Relu6Rescales{}>,
    On<OpSet{space_to_batch_nd}, PaddedBatches{}>,
    On<OpSet{transpose_conv}, NarrowBias{}>>;
// clang-format on

}  // namespace detail::micro

struct TfliteMicro : Extends<TfliteSemantics> {
  static constexpr std::string_view name = "tflite-micro",
                                    summary = "TensorFlow Lite Micro's reference kernels, on any microcontroller";
  static constexpr OpSet ops = detail::micro::with_kernels;
  using sets = Joined<detail::micro::DataTypes, detail::micro::Conversions, detail::micro::Weights,
                      detail::micro::Scales, detail::micro::Parameters, detail::micro::WrongResults>;
};

}  // namespace opgate
