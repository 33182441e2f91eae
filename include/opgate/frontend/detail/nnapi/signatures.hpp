#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <opgate/frontend/detail/nnapi/slots.hpp>
#include <opgate/frontend/nnapi/codes.hpp>
#include <opgate/view/op_type.hpp>
#include <opgate/view/shape.hpp>

/// Each operation's inputs, in NNAPI's order, and the layer that it becomes.
namespace opgate::nnapi::detail {

struct Signature {
  OperationType operation{};
  OpType layer = OpType::unknown;
  std::span<const Slot> inputs{};
  /// The form with four paddings, where `inputs` is the one with a padding scheme.
  std::span<const Slot> explicit_inputs{};
  /// What the converter takes for the first input.
  Range ranks{1, max_rank};
  bool floats_only = false;
  /// The numbers of outputs that it may have. A SPLIT has as many as its count says.
  std::array<std::size_t, 2> outputs{1, 1};
};

namespace slots {

inline constexpr Slot data = tensor("data", 0), image = tensor("data", 0, 4), other = tensor("second tensor", 1),
                      filter = tensor("filter", 1, 4), bias = tensor("bias", 2, 1);
inline constexpr Slot scheme = integer("padding scheme", &P::scheme, {P::same_padding, P::valid_padding}),
                      left = integer("left padding", &P::left, non_negative),
                      right = integer("right padding", &P::right, non_negative),
                      top = integer("top padding", &P::top, non_negative),
                      bottom = integer("bottom padding", &P::bottom, non_negative);
inline constexpr Slot stride_w = integer("stride width", &P::stride_w, positive),
                      stride_h = integer("stride height", &P::stride_h, positive),
                      window_w = integer("window width", &P::width, positive),
                      window_h = integer("window height", &P::height, positive),
                      dilation_w = optional(integer("dilation width", &P::dilation_w, positive)),
                      dilation_h = optional(integer("dilation height", &P::dilation_h, positive), Need::with_previous);
inline constexpr Slot activation = integer("activation", &P::activation), layout = flag("layout", &P::nchw),
                      groups = integer("groups", &P::count, positive),
                      multiplier = integer("depth multiplier", nullptr),  // The filter's shape decides it.
    beta = real("beta", &P::beta);
inline constexpr Slot axes{.name = "axes", .holds = Holds::axes, .input = 1, .rank = 1};
inline constexpr Slot blocks = list("block sizes", 1, 2, positive);
inline constexpr Slot paddings{
    .name = "paddings", .holds = Holds::list, .input = 1, .range = non_negative, .rank = 2, .entries_per_axis = 2};
inline constexpr Slot no_axis{.name = "axis", .holds = Holds::refused, .need = Need::optional};

// clang-format off
inline constexpr std::array unary{data};
inline constexpr std::array binary{data, other};
inline constexpr std::array arithmetic{data, other, optional(activation)};

inline constexpr std::array conv{
    image, filter, bias, scheme, stride_w, stride_h, activation, optional(layout), dilation_w, dilation_h};
inline constexpr std::array conv_explicit{
    image, filter, bias, left, right, top, bottom, stride_w, stride_h, activation, optional(layout), dilation_w,
    dilation_h};
inline constexpr std::array depthwise{
    image, constant(filter), bias, scheme, stride_w, stride_h, multiplier, activation, optional(layout), dilation_w,
    dilation_h};
inline constexpr std::array depthwise_explicit{
    image, constant(filter), bias, left, right, top, bottom, stride_w, stride_h, multiplier, activation,
    optional(layout), dilation_w, dilation_h};
inline constexpr std::array grouped{
    image, constant(filter), constant(bias), scheme, stride_w, stride_h, groups, activation, layout};
inline constexpr std::array grouped_explicit{
    image, constant(filter), constant(bias), left, right, top, bottom, stride_w, stride_h, groups, activation, layout};
inline constexpr std::array transposed{
    tensor("data", 2, 4), constant(filter), constant(tensor("bias", 3, 1)), list("output shape", 0, 4, positive),
    scheme, stride_w, stride_h, activation, layout};
inline constexpr std::array transposed_explicit{
    transposed[0], transposed[1], transposed[2], left, right, top, bottom, stride_w, stride_h, activation, layout};
inline constexpr std::array pool{
    image, scheme, stride_w, stride_h, window_w, window_h, activation, optional(layout)};
inline constexpr std::array pool_explicit{
    image, left, right, top, bottom, stride_w, stride_h, window_w, window_h, activation, optional(layout)};

inline constexpr std::array fully_connected{data, tensor("weights", 1, 2), bias, activation};
inline constexpr std::array batch_matmul{data, other, flag("adjoint 0", &P::adj_x), flag("adjoint 1", &P::adj_y)};
inline constexpr std::array elu{data, real("alpha", &P::alpha)};
inline constexpr std::array reduce{data, axes, flag("keep dimensions", &P::keep_dims)};
inline constexpr std::array mean{data, axes, integer("keep dimensions", &P::keep_dims)};
inline constexpr std::array arg{data, axis(1)};
inline constexpr std::array softmax{data, beta, optional(axis())};
inline constexpr std::array log_softmax{data, beta, axis()};
inline constexpr std::array l2_norm{data, no_axis};
inline constexpr std::array local_norm{
    data, integer("radius", nullptr, non_negative), real("bias"), real("alpha", &P::alpha), beta, no_axis};
inline constexpr std::array instance_norm{image, real("gamma"), beta, real("epsilon"), layout};

/// The first slot stands for any number of tensors.
inline constexpr std::array concatenation{data, axis()};
inline constexpr std::array split{tensor("data", 1), axis(0), integer("count", &P::count, positive)};
inline constexpr std::array reshape{data, list("shape", 1, 0, {-1, int32_max})};
inline constexpr std::array squeeze{data, optional(axes)};
inline constexpr std::array expand_dims{data, Slot{.name = "axis", .holds = Holds::new_axis, .input = 1}};
inline constexpr std::array transpose{data, optional(per_axis("permutation", 1))};
inline constexpr std::array pad{data, paddings};
inline constexpr std::array pad_v2{data, paddings, Slot{.name = "value", .holds = Holds::element, .input = 2}};
inline constexpr std::array fill{tensor("shape", 0, 1), Slot{.name = "value", .holds = Holds::element, .input = 1}};
inline constexpr std::array tile{data, per_axis("multiples", 1, positive)};
inline constexpr std::array gather{data, axis(), tensor("indices", 1)};
inline constexpr std::array shuffle{data, groups, axis()};
inline constexpr std::array strided_slice{
    data, per_axis("begin", 1), per_axis("end", 2), per_axis("strides", 3), integer("begin mask", &P::begin_mask),
    integer("end mask", &P::end_mask), integer("shrink mask", &P::shrink_mask)};
inline constexpr std::array resize{
    image, size_or_scale("width", &P::width, &P::width_scale), size_or_scale("height", &P::height, &P::height_scale),
    optional(layout), optional(flag("align corners", &P::align_corners)),
    optional(flag("half-pixel centres", &P::half_pixel))};
inline constexpr std::array block_shuffle{image, integer("block size", &P::block, positive), optional(layout)};
inline constexpr std::array batch_to_space{image, blocks, optional(layout)};
inline constexpr std::array space_to_batch{image, blocks, list("paddings", 2, 4, non_negative, 2), optional(layout)};

inline constexpr std::array reverse{data, Slot{.name = "axis", .holds = Holds::axes, .input = 1, .rank = 1, .entries = 1}};

/// The twenty tensors with which every LSTM begins, and then `rest`.
template <class... Rest>
constexpr auto lstm_with(int data_rank, Rest... rest) {
  const auto matrix = [](const char* name, int input) { return constant(tensor(name, input, 2)); };
  const auto vector = [](const char* name, int input) { return constant(tensor(name, input, 1)); };
  return std::array{
      tensor("data", 0, data_rank), optional(matrix("input-to-input weights", 1)),
      matrix("input-to-forget weights", 2), matrix("input-to-cell weights", 3), matrix("input-to-output weights", 4),
      optional(matrix("recurrent-to-input weights", 5)), matrix("recurrent-to-forget weights", 6),
      matrix("recurrent-to-cell weights", 7), matrix("recurrent-to-output weights", 8),
      optional(vector("cell-to-input weights", 9)), optional(vector("cell-to-forget weights", 10)),
      optional(vector("cell-to-output weights", 11), Need::with_previous), optional(vector("input gate bias", 12)),
      vector("forget gate bias", 13), vector("cell bias", 14), vector("output gate bias", 15),
      optional(matrix("projection weights", 16)), optional(vector("projection bias", 17)),
      tensor("output state", 18, 2), tensor("cell state", 19, 2), rest...};
}

inline constexpr Slot cell_activation = integer("activation", nullptr, {0, 6}),
    cell_clip = real("cell clip", &P::cell_clip), projection_clip = real("projection clip", &P::proj_clip),
    input_norm = optional(constant(tensor("input normalisation weights", 20, 1))),
    forget_norm = optional(constant(tensor("forget normalisation weights", 21, 1))),
    cell_norm = optional(constant(tensor("cell normalisation weights", 22, 1)), Need::with_previous),
    output_norm = optional(constant(tensor("output normalisation weights", 23, 1)), Need::with_previous);
inline constexpr std::array lstm = lstm_with(
    2, cell_activation, cell_clip, projection_clip, input_norm, forget_norm, cell_norm, output_norm);
inline constexpr std::array sequence_lstm = lstm_with(
    3, cell_activation, cell_clip, projection_clip, flag("time major", &P::time_major), input_norm, forget_norm,
    cell_norm, output_norm);
inline constexpr std::array quantized_lstm = lstm_with(
    2, input_norm, forget_norm, cell_norm, output_norm, cell_clip, projection_clip, real("input gate scale"),
    real("forget gate scale"), real("cell gate scale"), real("output gate scale"),
    integer("hidden state zero point", nullptr), real("hidden state scale"));

using From = OperationType;
using To = OpType;

inline constexpr auto signatures = std::to_array<Signature>({
    {From::add, To::add, arithmetic},
    {From::sub, To::sub, arithmetic},
    {From::mul, To::mul, arithmetic},
    {From::div, To::div, arithmetic},
    {From::maximum, To::maximum, arithmetic},
    {From::minimum, To::minimum, arithmetic},
    {From::pow, To::pow, arithmetic},
    {From::equal, To::equal, binary},
    {From::not_equal, To::not_equal, binary},
    {From::greater, To::greater, binary},
    {From::greater_equal, To::greater_equal, binary},
    {From::less, To::less, binary},
    {From::less_equal, To::less_equal, binary},
    {From::logical_and, To::logical_and, binary},
    {From::logical_or, To::logical_or, binary},
    {From::prelu, To::prelu, binary},

    {From::conv_2d, To::conv_2d, conv, conv_explicit},
    {From::depthwise_conv_2d, To::depthwise_conv_2d, depthwise, depthwise_explicit},
    {From::grouped_conv_2d, To::conv_2d, grouped, grouped_explicit},
    {From::transpose_conv_2d, To::transpose_conv, transposed, transposed_explicit},
    {From::average_pool_2d, To::average_pool_2d, pool, pool_explicit},
    {From::l2_pool_2d, To::l2_pool_2d, pool, pool_explicit},
    {From::max_pool_2d, To::max_pool_2d, pool, pool_explicit},
    {From::fully_connected, To::fully_connected, fully_connected},
    {From::batch_matmul, To::batch_matmul, batch_matmul},
    {.operation = From::lstm, .layer = To::lstm, .inputs = lstm, .floats_only = true, .outputs = {4, 4}},
    {.operation = From::quantized_lstm, .layer = To::lstm, .inputs = quantized_lstm, .outputs = {3, 3}},
    {.operation = From::unidirectional_sequence_lstm, .layer = To::unidirectional_sequence_lstm,
     .inputs = sequence_lstm, .floats_only = true, .outputs = {1, 3}},

    {From::relu, To::relu, unary},
    {From::relu1, To::relu_n1_to_1, unary},
    {From::relu6, To::relu6, unary},
    {From::logistic, To::logistic, unary},
    {From::tanh, To::tanh, unary},
    {From::hard_swish, To::hard_swish, unary},
    {.operation = From::elu, .layer = To::elu, .inputs = elu, .floats_only = true},
    {From::abs, To::abs, unary},
    {From::exp, To::exp, unary},
    {From::log, To::log, unary},
    {From::logical_not, To::logical_not, unary},
    {From::neg, To::neg, unary},
    {From::rsqrt, To::rsqrt, unary},
    {From::sin, To::sin, unary},
    {From::sqrt, To::sqrt, unary},
    {From::floor, To::floor, unary},
    {From::cast, To::cast, unary},
    {From::quantize, To::quantize, unary},
    {From::dequantize, To::dequantize, unary},

    {From::reduce_max, To::reduce_max, reduce},
    {From::reduce_min, To::reduce_min, reduce},
    {From::reduce_prod, To::reduce_prod, reduce},
    {From::reduce_sum, To::sum, reduce},
    {From::mean, To::mean, mean},
    {From::argmax, To::arg_max, arg},
    {From::argmin, To::arg_min, arg},
    {From::softmax, To::softmax, softmax},
    {.operation = From::log_softmax, .layer = To::log_softmax, .inputs = log_softmax, .floats_only = true},
    {.operation = From::l2_normalization, .layer = To::l2_normalization, .inputs = l2_norm, .ranks = {4, 4}},
    {.operation = From::local_response_normalization, .layer = To::local_response_normalization, .inputs = local_norm,
     .ranks = {4, 4}},
    {.operation = From::instance_normalization, .layer = To::instance_normalization, .inputs = instance_norm,
     .floats_only = true},

    {From::concatenation, To::concatenation, concatenation},
    {From::split, To::split, split},
    {From::reshape, To::reshape, reshape},
    {.operation = From::squeeze, .layer = To::squeeze, .inputs = squeeze, .ranks = {1, 4}},
    {From::expand_dims, To::expand_dims, expand_dims},
    {.operation = From::transpose, .layer = To::transpose, .inputs = transpose, .ranks = {1, 4}},
    {.operation = From::strided_slice, .layer = To::strided_slice, .inputs = strided_slice, .ranks = {1, 4}},
    {From::pad, To::pad, pad},
    {From::pad_v2, To::padv2, pad_v2},
    {From::gather, To::gather, gather},
    {From::tile, To::tile, tile},
    {From::channel_shuffle, To::channel_shuffle, shuffle},
    {From::resize_bilinear, To::resize_bilinear, resize},
    {From::resize_nearest_neighbor, To::resize_nearest_neighbor, resize},
    {From::depth_to_space, To::depth_to_space, block_shuffle},
    {From::space_to_depth, To::space_to_depth, block_shuffle},
    {From::batch_to_space_nd, To::batch_to_space_nd, batch_to_space},
    {From::space_to_batch_nd, To::space_to_batch_nd, space_to_batch},
    {From::reverse, To::reverse_v2, reverse},
    {From::fill, To::fill, fill},
    {From::rank, To::rank, unary},
});
// clang-format on

}  // namespace slots

/// Null for an operation that is not converted.
constexpr const Signature* find_signature(OperationType operation) {
  for (const Signature& signature : slots::signatures) {
    if (signature.operation == operation) return &signature;
  }
  return nullptr;
}

}  // namespace opgate::nnapi::detail
