#include "nnapi/calls.hpp"

namespace opgate::test::calls {

namespace {

constexpr std::int32_t same = 1;
constexpr std::int32_t valid = 2;
constexpr bool nchw = true;
constexpr bool nhwc = false;

// Heights differ from widths throughout, so that no two positions can be swapped unnoticed.
std::vector<Call> windowed() {
  const nnapi::Operand image = fed({1, 9, 12, 4});
  const nnapi::Operand planes = fed({1, 4, 9, 12});
  const nnapi::Operand filter = fixed({6, 3, 2, 4});
  const nnapi::Operand taps = fixed({1, 3, 2, 8});
  const nnapi::Operand halves = fixed({6, 3, 2, 2});
  const nnapi::Operand six = fixed({6});
  const nnapi::Operand eight = fixed({8});
  std::vector<Call> all{
      {Op::conv_2d, {image, filter, six, same, 3, 2, 0}, {1, 5, 4, 6}},
      {Op::conv_2d, {planes, filter, six, valid, 3, 2, 1, nchw}, {1, 6, 4, 4}},
      {Op::conv_2d, {image, filter, six, valid, 1, 1, 0, nhwc, 2, 3}, {1, 3, 10, 6}},
      {Op::conv_2d, {image, filter, six, 1, 2, 0, 5, 1, 2, 0}, {1, 6, 14, 6}},
      {Op::conv_2d, {planes, filter, six, 1, 2, 0, 5, 1, 2, 0, nchw, 4, 2}, {1, 6, 5, 11}},
      {Op::depthwise_conv_2d, {image, taps, eight, same, 3, 2, 2, 0}, {1, 5, 4, 8}},
      {Op::depthwise_conv_2d, {planes, taps, eight, valid, 1, 1, 2, 0, nchw, 2, 3}, {1, 8, 3, 10}},
      {Op::depthwise_conv_2d, {image, taps, eight, 1, 2, 0, 5, 1, 2, 2, 3}, {1, 6, 14, 8}},
      {Op::depthwise_conv_2d, {planes, taps, eight, 1, 2, 0, 5, 1, 2, 2, 0, nchw, 4, 2}, {1, 8, 5, 11}},
      {Op::grouped_conv_2d, {image, halves, six, same, 3, 2, 2, 0, nhwc}, {1, 5, 4, 6}},
      {Op::grouped_conv_2d, {planes, halves, six, valid, 3, 2, 2, 0, nchw}, {1, 6, 4, 4}},
      {Op::grouped_conv_2d, {image, halves, six, 1, 2, 0, 5, 1, 2, 2, 0, nhwc}, {1, 6, 14, 6}},
      {Op::grouped_conv_2d, {planes, halves, six, 1, 2, 0, 5, 1, 2, 2, 1, nchw}, {1, 6, 6, 14}},
      {Op::transpose_conv_2d, {image, filter, six, list({1, 27, 24, 6}), same, 2, 3, 0, nhwc}, {1, 27, 24, 6}},
      {Op::transpose_conv_2d, {planes, filter, six, list({1, 6, 19, 13}), valid, 1, 2, 0, nchw}, {1, 6, 19, 13}},
      {Op::transpose_conv_2d, {image, filter, six, 1, 2, 0, 5, 1, 2, 0, nhwc}, {1, 14, 10, 6}},
      {Op::transpose_conv_2d, {planes, filter, six, 1, 2, 0, 5, 1, 2, 1, nchw}, {1, 6, 14, 10}},
      {Op::depth_to_space, {image, 2}, {1, 18, 24, 1}},
      {Op::depth_to_space, {planes, 2, nchw}, {1, 1, 18, 24}},
      {Op::space_to_depth, {image, 3}, {1, 3, 4, 36}},
      {Op::space_to_depth, {planes, 3, nchw}, {1, 36, 3, 4}},
      {Op::space_to_batch_nd, {image, list({2, 3}), pairs({1, 0, 0, 3})}, {6, 5, 5, 4}},
      {Op::space_to_batch_nd, {planes, list({3, 2}), pairs({0, 0, 0, 0}), nchw}, {6, 4, 3, 6}},
      {Op::batch_to_space_nd, {fed({6, 5, 5, 4}), list({2, 3})}, {1, 10, 15, 4}},
      {Op::batch_to_space_nd, {fed({6, 4, 5, 5}), list({2, 3}), nchw}, {1, 4, 10, 15}},
      {Op::instance_normalization, {planes, 1.0F, 0.0F, 1e-5F, nchw}, {1, 4, 9, 12}},
      {Op::l2_normalization, {image}, {1, 9, 12, 4}},
      {Op::local_response_normalization, {image, 2, 1.0F, 1e-4F, 0.75F}, {1, 9, 12, 4}},
  };
  for (const Op pool : {Op::average_pool_2d, Op::l2_pool_2d, Op::max_pool_2d}) {
    all.push_back({pool, {image, valid, 3, 2, 2, 5, 0}, {1, 3, 4, 4}});
    all.push_back({pool, {planes, same, 3, 2, 2, 5, 0, nchw}, {1, 4, 5, 4}});
    all.push_back({pool, {image, 1, 2, 0, 5, 1, 2, 2, 3, 2}, {1, 6, 14, 4}});
    all.push_back({pool, {planes, 1, 2, 0, 5, 1, 2, 2, 3, 0, nchw}, {1, 4, 6, 14}});
  }
  for (const Op resize : {Op::resize_bilinear, Op::resize_nearest_neighbor}) {
    all.push_back({resize, {image, 7, 5}, {1, 5, 7, 4}});
    all.push_back({resize, {planes, 2.0F, 0.5F, nchw, false, true}, {1, 4, 4, 24}});
  }
  return all;
}

std::vector<Call> elementwise() {
  const nnapi::Operand box = fed({2, 3, 4});
  const nnapi::Operand truths = fed({2, 1, 4}, Type::tensor_bool8);
  std::vector<Call> all{
      {Op::prelu, {box, fixed({4})}, {2, 3, 4}},
      {Op::elu, {box, 1.0F}, {2, 3, 4}},
      {Op::softmax, {box, 1.0F}, {2, 3, 4}},
      {Op::softmax, {box, 1.0F, -3}, {2, 3, 4}},
      {Op::log_softmax, {box, 1.0F, 2}, {2, 3, 4}},
      {Op::cast, {box}, {2, 3, 4}, Type::tensor_int32},
      {Op::quantize, {box}, {2, 3, 4}, Type::tensor_quant8_asymm},
      {Op::dequantize, {fed({5}, Type::tensor_quant8_symm)}, {5}},
      {Op::logical_not, {truths}, {2, 1, 4}, Type::tensor_bool8},
      {Op::logical_and, {truths, fed({3, 1}, Type::tensor_bool8)}, {2, 3, 4}, Type::tensor_bool8},
      {Op::logical_or, {truths, truths}, {2, 1, 4}, Type::tensor_bool8},
  };
  for (const Op op : {Op::add, Op::sub, Op::mul, Op::div}) all.push_back({op, {fed({3, 1}), box, 1}, {2, 3, 4}});
  for (const Op op : {Op::maximum, Op::minimum, Op::pow}) all.push_back({op, {box, fixed({4})}, {2, 3, 4}});
  for (const Op op : {Op::equal, Op::not_equal, Op::greater, Op::greater_equal, Op::less, Op::less_equal}) {
    all.push_back({op, {box, fed({1})}, {2, 3, 4}, Type::tensor_bool8});
  }
  for (const Op op : {Op::relu, Op::relu1, Op::relu6, Op::logistic, Op::tanh, Op::hard_swish, Op::abs, Op::exp, Op::log,
                      Op::neg, Op::rsqrt, Op::sin, Op::sqrt, Op::floor}) {
    all.push_back({op, {box}, {2, 3, 4}});
  }
  return all;
}

std::vector<Call> reshaping() {
  const nnapi::Operand box = fed({2, 3, 4});
  const Type bytes = Type::tensor_quant8_asymm;
  std::vector<Call> all{
      {Op::fully_connected, {box, fixed({5, 12}), fixed({5}), 1}, {2, 5}},
      {Op::batch_matmul, {box, fed({2, 5, 4}), false, true}, {2, 3, 5}},
      {Op::mean, {box, list({1}), 2}, {2, 1, 4}},
      {Op::mean, {box, list({1}), -1}, {2, 4}},
      {Op::argmax, {box, -2}, {2, 4}, Type::tensor_int32},
      {Op::argmin, {fed({7}), 0}, {1}, Type::tensor_int32},
      {Op::concatenation, {box, fed({2, 1, 4}), box, -2}, {2, 7, 4}},
      {Op::concatenation, {box, 0}, {2, 3, 4}},
      {Op::split, {box, -1, 2}, {2, 3, 2}, Type::tensor_float32, 2},
      {Op::reshape, {box, list({-1, 6})}, {4, 6}},
      {Op::squeeze, {fed({1, 3, 1})}, {3}},
      {Op::squeeze, {fed({1, 3, 1}), list({-1})}, {1, 3}},
      {Op::expand_dims, {box, 3}, {2, 3, 4, 1}},
      {Op::transpose, {box, list({1, 2, 0})}, {3, 4, 2}},
      {Op::transpose, {box, omitted()}, {4, 3, 2}},
      {Op::pad, {box, pairs({0, 1, 2, 3, 0, 0})}, {3, 8, 4}},
      {Op::pad_v2, {fed({2}), pairs({1, 2}), 0.5F}, {5}},
      {Op::pad_v2, {fed({2}, bytes), pairs({1, 2}), 255}, {5}, bytes},
      {Op::strided_slice, {box, list({1, 1, 1}), list({2, 2, 2}), list({1, 1, 1}), 2, 4, 1}, {2, 3}},
      {Op::gather, {box, 1, fed({5, 6}, Type::tensor_int32)}, {2, 5, 6, 4}},
      {Op::reverse, {box, list({-1})}, {2, 3, 4}},
      {Op::tile, {box, list({3, 1, 2})}, {6, 3, 8}},
      {Op::channel_shuffle, {box, 2, -1}, {2, 3, 4}},
      {Op::fill, {list({3, 5}), 1.5F}, {3, 5}},
      {Op::fill, {list({3}), 7}, {3}, Type::tensor_int32},
      {Op::rank, {box}, {}, Type::int32},
  };
  for (const Op op : {Op::reduce_max, Op::reduce_min, Op::reduce_prod, Op::reduce_sum}) {
    all.push_back({op, {box, list({-3, 2, 0}), true}, {1, 3, 1}});
    all.push_back({op, {box, list({0, 1, 2}), false}, {1}});
  }
  return all;
}

}  // namespace

const std::vector<Call>& samples() {
  static const std::vector<Call> all = [] {
    std::vector<Call> joined;
    for (const std::vector<Call>& part : {windowed(), elementwise(), reshaping()}) {
      joined.insert(joined.end(), part.begin(), part.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace opgate::test::calls
