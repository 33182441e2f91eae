#include <vector>

#include "calls.hpp"

namespace opgate::test::outputs_test {

using namespace calls;

TensorShape shape_of(const Call& call) { return configured(call).shape; }

TEST_CASE("an empty output gets its shape, x first") {
  const TensorInfo image = f32({27, 13, 2});
  CHECK(shape_of({OpType::add, {f32({1, 13}), f32({27, 1, 2})}}) == TensorShape{27, 13, 2});
  CHECK(shape_of({.type = OpType::concatenation, .inputs = {image, image}, .axes = {3}}) == TensorShape{27, 13, 2, 2});
  CHECK(shape_of({.type = OpType::pad, .inputs = {image}, .paddings = {{1, 2}}}) == TensorShape{30, 13, 2});
  CHECK(shape_of({.type = OpType::pad, .inputs = {image}, .paddings = {{}, {}, {}, {1, 1}}}) ==
        TensorShape{27, 13, 2, 3});
  CHECK(shape_of({.type = OpType::transpose, .inputs = {image}, .axes = {1, 0}}) == TensorShape{13, 27, 2});
  CHECK(shape_of({.type = OpType::transpose, .inputs = {image}, .axes = {3, 2, 0, 1}}) == TensorShape{1, 2, 27, 13});
  CHECK(shape_of({.type = OpType::mean, .inputs = {image}, .axes = {-1, 0}}) == TensorShape{13});
  CHECK(shape_of({.type = OpType::sum, .inputs = {image}, .axes = {3}}) == TensorShape{27, 13, 2});
  CHECK(shape_of({.type = OpType::max_pool_2d, .inputs = {image}, .global = true}) == TensorShape{1, 1, 2});
  CHECK(shape_of({.type = OpType::gemm, .inputs = {f32({4, 6}), f32({5, 4})}, .options = {.output_depth = 2}}) ==
        TensorShape{5, 3, 2});
  CHECK(shape_of({OpType::fully_connected, {f32({4, 6, 2}), f32({4, 5})}}) == TensorShape{5, 6, 2});
  CHECK(shape_of({.type = OpType::depthwise_conv_2d,
                  .inputs = {image, f32({3, 3, 4})},
                  .attributes = {.depth_multiplier = 2}}) == TensorShape{25, 11, 4});

  Call pool{.type = OpType::max_pool_2d, .inputs = {image}, .kernel = {.size = {2, 2}, .stride = {2, 2}}};
  CHECK(shape_of(pool) == TensorShape{13, 6, 2});
  pool.options.round_up = true;
  pool.indices.emplace();
  CHECK(configure(neon(), pool).valid);
  CHECK(*pool.indices == TensorInfo{{14, 7, 2}, Element::u32});
}

TEST_CASE("an empty output gets its type, layout and quantisation") {
  const TensorInfo input{{8, 2}, Element::qasymm8_signed, Layout::nhwc, {0.5F}, 3};
  CHECK(configured({OpType::relu, {input}}) == input);
  CHECK(configured({OpType::dequantize, {input}}) == f32({8, 2}, Layout::nhwc));
  CHECK(configured({OpType::softmax, {input}}) == TensorInfo{{8, 2}, input.type, input.layout, {1.0F / 256}, -128});
  CHECK(configured({OpType::relu, {input}, {.scales = {2}}}) == TensorInfo{{8, 2}, input.type, input.layout, {2}});
  CHECK(configured({.type = OpType::arg_max, .inputs = {input}, .axes = {0}}).type == Element::s32);
}

TEST_CASE("what cannot be inferred must be given") {
  CHECK(refusal({OpType::quantize, {f32({4})}}) == "output 0 has no type");
  CHECK(refusal({OpType::resize_bilinear, {f32({4})}}) == "the output is empty, and the inputs do not tell its shape");
  CHECK(refusal({OpType::add, {f32({4}), f32({3})}}) == "the shapes do not broadcast");
  CHECK(refusal({OpType::tanh, {{{4}, Element::qasymm8, Layout::nchw, {1}}}}) ==
        "the output has scale 1 and zero point 0, not 1/128 and 128");
  CHECK(configured({OpType::reshape, {f32({4})}}) == TensorInfo{});
}

TEST_CASE("an output that is set is checked, and never overwritten") {
  CHECK(configured({OpType::relu, {f32({4, 2})}, f32({4, 2, 1})}).shape == TensorShape{4, 2, 1});
  CHECK(refusal({OpType::relu, {f32({4, 2})}, f32({2, 4})}) == "the output is [2,4], not [4,2]");
  CHECK(refusal({OpType::reshape, {f32({4, 2})}, f32({9})}) ==
        "the output is [9], which does not hold the elements of [4,2]");
  CHECK(configured({.type = OpType::relu, .inputs = {f32({4})}, .options = {.in_place = true}}) == TensorInfo{});
}

TEST_CASE("a list of paddings or a permutation counts at its own length") {
  const TensorInfo five = f32({2, 2, 2, 2, 2});
  CHECK(refusal({.type = OpType::pad, .inputs = {five}, .paddings = {{}, {}, {}, {}}}).empty());
  CHECK(refusal({.type = OpType::pad, .inputs = {five}, .paddings = {{}, {}, {}, {}, {}}}) ==
        "the padding covers 5 dimensions");
  CHECK(refusal({.type = OpType::transpose, .inputs = {five}, .axes = {0}}) == "the permutation has length 1");
  CHECK(refusal({.type = OpType::transpose, .inputs = {five}, .axes = {0, 2}}) == "the axes are no permutation");
}

TEST_CASE("a call with the wrong operands says so") {
  CHECK(refusal({OpType::add}) == "ADD cannot take 0 inputs");
  CHECK(refusal({OpType::relu, {f32({4}), f32({4})}}) == "RELU cannot take 2 inputs");
  CHECK(refusal({.type = OpType::softmax, .inputs = {f32({4})}, .axes = {0, 0}}) == "SOFTMAX cannot take 2 axes");
  CHECK(refusal({OpType::cos, {f32({4})}}) == "the target has no COS");
}

}  // namespace opgate::test::outputs_test
