#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <opgate/graph/operator.hpp>
#include <opgate/report/wording.hpp>
#include <opgate/shape/infer.hpp>

#include "support/catch.hpp"

namespace opgate::test::infer_test {

using Sizes = std::vector<std::int32_t>;

Tensor fed(const Sizes& shape) { return {DataType::float32, shape}; }
Tensor nchw(const Sizes& shape) { return fed(shape).with_layout(Layout::nchw); }
Tensor list(const std::vector<std::int64_t>& values) { return int32_list(values); }
Tensor computed_list(std::int32_t length) { return {DataType::int32, {length}}; }

std::string shape_of(const Operator& op, std::size_t output = 0) {
  const Inferred inferred = infer_shape(op.view(), output);
  if (inferred.known()) return to_string(inferred.dims.shape());
  return inferred.inconsistent() ? "inconsistent" : "untold";
}

std::string shape_of(OpType type, const std::vector<Tensor>& inputs, const Attributes& attributes = {}) {
  return shape_of({.type = type, .inputs = inputs, .attributes = attributes});
}

std::string windowed(OpType type, const std::vector<Tensor>& inputs, const Kernel& kernel) {
  return shape_of({.type = type, .inputs = inputs, .kernel = kernel});
}

constexpr std::array<std::int32_t, 2> matrix{2, 3};
constexpr std::array<TensorView, 1> one_matrix{TensorView{DataType::int8, matrix}};
static_assert(infer_shape({.type = OpType::unpack, .inputs = one_matrix}).dims == Dims{3});

TEST_CASE("elementwise operators keep or broadcast their shapes") {
  CHECK(shape_of(ops::log_softmax, {fed({2, 3})}) == "[2,3]");
  CHECK(shape_of(ops::pow, {fed({4, 1, 3}), fed({2, 1})}) == "[4,2,3]");
  CHECK(shape_of(ops::less, {fed({}), fed({0, 5})}) == "[0,5]");
  CHECK(shape_of(ops::add, {fed({4}), fed({3})}) == "inconsistent");
  CHECK(shape_of(ops::select_v2, {fed({2, 1, 1}), fed({3, 1}), fed({4})}) == "[2,3,4]");
  CHECK(shape_of(ops::select, {fed({2}), fed({2, 5}), fed({2, 5})}) == "[2,5]");
  CHECK(shape_of(ops::select, {fed({5}), fed({2, 5}), fed({2, 5})}) == "inconsistent");
  CHECK(shape_of(ops::custom, {fed({2})}) == "untold");
}

TEST_CASE("a window's output follows its padding, stride, dilation and layout") {
  const std::vector<Tensor> conv{fed({2, 10, 9, 6}), fed({8, 3, 2, 6})};
  CHECK(windowed(ops::conv_2d, conv, {}) == "[2,8,8,8]");
  CHECK(windowed(ops::conv_2d, conv, {.stride = {3, 2}, .padding = Padding::same}) == "[2,4,5,8]");
  CHECK(windowed(ops::conv_2d, conv, {.stride = {2, 1}, .dilation = {2, 3}}) == "[2,3,6,8]");
  CHECK(windowed(ops::conv_2d, conv, {.padding = Padding::given, .border = {1, 2, 0, 4}}) == "[2,11,12,8]");
  CHECK(windowed(ops::conv_2d, conv, {.dilation = {9, 1}}) == "inconsistent");
  CHECK(windowed(ops::conv_2d, conv, {.stride = {0, 1}}) == "inconsistent");
  CHECK(windowed(ops::conv_2d, {nchw({2, 6, 10, 9}), conv[1]}, {}) == "[2,8,8,8]");
  CHECK(windowed(ops::conv_2d, {nchw({1, 6, 10, 9}), nchw({4, 6, 3, 1})}, {}) == "[1,4,8,9]");
  CHECK(windowed(ops::conv_2d, {conv[0], fed({8, 1, 1, 3})}, {}) == "[2,10,9,8]");
  CHECK(windowed(ops::conv_2d, {conv[0], fed({8, 1, 1, 2})}, {}) == "inconsistent");
  CHECK(windowed(ops::conv_2d, {conv[0], fed({8, 1, 1, 4})}, {}) == "inconsistent");
  CHECK(windowed(ops::depthwise_conv_2d, {conv[0], fed({1, 3, 3, 12})}, {}) == "[2,8,7,12]");
  CHECK(windowed(ops::depthwise_conv_2d, {conv[0], fed({1, 3, 3, 8})}, {}) == "inconsistent");

  Operator pool{ops::l2_pool_2d, {nchw({1, 3, 7, 8})}, {}, {.size = {2, 2}, .stride = {2, 2}}};
  CHECK(shape_of(pool) == "[1,3,3,4]");
  pool.library.round_up = true;
  CHECK(shape_of(pool) == "[1,3,4,4]");
}

TEST_CASE("a transposed convolution takes its shape operand, or else follows its padding") {
  const Tensor weights = fed({5, 3, 3, 2});
  const Tensor image = fed({1, 4, 6, 2});
  CHECK(windowed(ops::transpose_conv, {list({1, 9, 13, 5}), weights, image}, {}) == "[1,9,13,5]");
  CHECK(windowed(ops::transpose_conv, {computed_list(4), weights, image}, {}) == "untold");
  CHECK(windowed(ops::transpose_conv, {{}, weights, image}, {.stride = {2, 2}}) == "[1,9,13,5]");
  CHECK(windowed(ops::transpose_conv, {{}, weights, image}, {.stride = {2, 2}, .padding = Padding::same}) ==
        "[1,8,12,5]");
  CHECK(windowed(ops::transpose_conv, {{}, weights, image}, {.padding = Padding::given, .border = {1, 1, 0, 3}}) ==
        "[1,4,5,5]");
  CHECK(windowed(ops::transpose_conv, {{}, weights, fed({1, 4, 6, 3})}, {}) == "inconsistent");
}

TEST_CASE("matrix products contract one axis") {
  CHECK(shape_of(ops::fully_connected, {fed({2, 3, 4}), fed({7, 6})}) == "[4,7]");
  CHECK(shape_of(ops::fully_connected, {fed({2, 3, 4}), fed({7, 4})}, {.keep_dims = true}) == "[2,3,7]");
  CHECK(shape_of(ops::fully_connected, {fed({2, 3, 4}), fed({7, 5})}) == "inconsistent");
  CHECK(shape_of(ops::batch_matmul, {fed({5, 1, 2, 3}), fed({6, 3, 4})}) == "[5,6,2,4]");
  CHECK(shape_of(ops::batch_matmul, {fed({3, 2}), fed({4, 3})}, {.adj_x = true, .adj_y = true}) == "[2,4]");
  CHECK(shape_of(ops::batch_matmul, {fed({2, 3}), fed({4, 3})}) == "inconsistent");
}

TEST_CASE("axes count from either end") {
  const Tensor cube = fed({2, 3, 4});
  CHECK(shape_of(ops::reduce_prod, {cube, list({-1, 0, 2})}) == "[3]");
  CHECK(shape_of(ops::mean, {cube, list({-3})}, {.keep_dims = true}) == "[1,3,4]");
  CHECK(shape_of(ops::sum, {cube, list({})}) == "[2,3,4]");
  CHECK(shape_of(ops::sum, {cube, list({3})}) == "inconsistent");
  CHECK(shape_of(ops::sum, {cube, list({-4})}) == "inconsistent");
  CHECK(shape_of(ops::sum, {cube, computed_list(1)}) == "untold");
  CHECK(shape_of(ops::arg_min, {cube, int32_scalar(1)}) == "[2,4]");
  CHECK(shape_of(ops::expand_dims, {cube, int32_scalar(-1)}) == "[2,3,4,1]");
  CHECK(shape_of(ops::squeeze, {fed({1, 3, 1})}) == "[3]");
  CHECK(shape_of(ops::squeeze, {fed({1, 3, 1}), list({-1})}) == "[1,3]");
  CHECK(shape_of(ops::squeeze, {fed({1, 3, 1}), list({1})}) == "inconsistent");
  CHECK(shape_of(ops::gather, {cube, fed({2, 7})}, {.axis = -1, .batch_dims = 1}) == "[2,3,7]");
}

TEST_CASE("joins and splits add up") {
  const Tensor cube = fed({2, 6, 4});
  CHECK(shape_of(ops::concatenation, {cube, fed({2, 1, 4})}, {.axis = -2}) == "[2,7,4]");
  CHECK(shape_of(ops::concatenation, {cube, fed({2, 1, 4})}) == "inconsistent");
  CHECK(shape_of(ops::pack, {cube, cube, cube}, {.axis = 3}) == "[2,6,4,3]");
  CHECK(shape_of(ops::pack, {cube, cube}, {.count = 3}) == "inconsistent");
  CHECK(shape_of(ops::unpack, {cube}, {.axis = 1}) == "[2,4]");
  CHECK(shape_of(ops::split, {int32_scalar(1), cube}, {.count = 3}) == "[2,2,4]");
  CHECK(shape_of(ops::split, {int32_scalar(1), cube}, {.count = 4}) == "inconsistent");

  const Operator uneven{ops::split_v, {cube, list({1, -1, 2}), int32_scalar(1)}};
  CHECK(shape_of(uneven, 0) == "[2,1,4]");
  CHECK(shape_of(uneven, 1) == "[2,3,4]");
  CHECK(shape_of(uneven, 2) == "[2,2,4]");
  CHECK(shape_of(ops::split_v, {cube, list({1, 2}), int32_scalar(1)}) == "inconsistent");
  CHECK(shape_of(ops::split_v, {cube, list({-1, -1}), int32_scalar(1)}) == "inconsistent");
}

TEST_CASE("regions are cut and grown") {
  const Tensor plane = fed({5, 8});
  CHECK(shape_of(ops::mirror_pad, {plane, list({1, 2, 0, 3})}) == "[8,11]");
  CHECK(shape_of(ops::pad, {plane, list({1, -2, 0, 3})}) == "inconsistent");
  CHECK(shape_of(ops::tile, {plane, list({2, 3})}) == "[10,24]");
  CHECK(shape_of(ops::slice, {plane, list({1, 2}), list({-1, 6})}) == "[4,6]");
  CHECK(shape_of(ops::slice, {plane, list({1, 2}), list({-1, 7})}) == "inconsistent");
  CHECK(shape_of(ops::resize_bilinear, {nchw({1, 3, 4, 4}), list({6, 7})}) == "[1,3,6,7]");
}

TEST_CASE("a strided slice is Python's") {
  const auto cut = [](const std::vector<std::int64_t>& begin, const std::vector<std::int64_t>& end,
                      const std::vector<std::int64_t>& strides, const Attributes& masks = {}) {
    return shape_of(ops::strided_slice, {fed({5, 8, 3}), list(begin), list(end), list(strides)}, masks);
  };
  CHECK(cut({1, -7}, {99, -1}, {1, 4}) == "[4,2,3]");                                          // [1:99, -7:-1:4]
  CHECK(cut({0}, {0}, {-2}, {.begin_mask = 1, .end_mask = 1}) == "[3,8,3]");                   // [::-2]
  CHECK(cut({3}, {1}, {1}) == "[0,8,3]");                                                      // [3:1]
  CHECK(cut({0, 1}, {0, 2}, {1, 1}, {.ellipsis_mask = 1, .shrink_axis_mask = 2}) == "[5,8]");  // [..., 1]
  CHECK(cut({0, 2}, {0, 4}, {1, 1}, {.new_axis_mask = 1}) == "[1,2,8,3]");                     // [None, 2:4]
  CHECK(cut({1}, {3}, {1}, {.offset = true}) == "[3,8,3]");
  CHECK(cut({1}, {3}, {0}) == "inconsistent");
}

TEST_CASE("shuffles keep their elements") {
  CHECK(shape_of(ops::reshape, {fed({2, 6}), list({-1, 4})}) == "[3,4]");
  CHECK(shape_of(ops::reshape, {fed({2, 3}), list({7})}) == "inconsistent");
  CHECK(shape_of(ops::reshape, {fed({2, 3}), list({-1, 4})}) == "inconsistent");
  CHECK(shape_of(ops::transpose, {fed({2, 3, 4}), list({2, 0, 1})}) == "[4,2,3]");
  CHECK(shape_of(ops::transpose, {fed({2, 3, 4}), list({2, 0, 0})}) == "inconsistent");
  CHECK(shape_of(ops::space_to_depth, {fed({1, 4, 6, 3})}, {.block_size = 2}) == "[1,2,3,12]");
  CHECK(shape_of(ops::depth_to_space, {nchw({1, 12, 2, 3})}, {.block_size = 2}) == "[1,3,4,6]");
  CHECK(shape_of(ops::depth_to_space, {fed({1, 2, 3, 6})}, {.block_size = 2}) == "inconsistent");
  CHECK(shape_of(ops::space_to_batch_nd, {fed({1, 5, 6, 2}), list({2, 3}), list({1, 0, 0, 0})}) == "[6,3,2,2]");
  CHECK(shape_of(ops::batch_to_space_nd, {fed({6, 3, 2, 2}), list({2, 3}), list({1, 0, 0, 0})}) == "[1,5,6,2]");
  CHECK(shape_of(ops::batch_to_space_nd, {nchw({6, 2, 3, 2}), list({2, 3})}) == "[1,2,6,6]");
}

TEST_CASE("some shapes are spelt out") {
  CHECK(shape_of(ops::fill, {list({2, 3}), fed({})}) == "[2,3]");
  CHECK(shape_of(ops::fill, {list({2, -3}), fed({})}) == "inconsistent");
  CHECK(shape_of(ops::scatter_nd, {list({0}), fed({1}), list({9})}) == "[9]");
  CHECK(shape_of(ops::rank, {fed({2, 3})}) == "[]");
  CHECK(shape_of(ops::shape, {fed({2, 3})}) == "[2]");
}

}  // namespace opgate::test::infer_test
