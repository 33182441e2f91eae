#include <vector>

#include "calls.hpp"

namespace opgate::test::functions_test {

using namespace calls;

TensorShape shape_of(const Call& call) { return configured(call).shape; }

TEST_CASE("the functions that rearrange elements give their outputs a shape, x first") {
  const TensorInfo image = f32({8, 6, 4});
  CHECK(shape_of({.type = OpType::tile, .inputs = {image}, .multiples = {2, 1, 1, 3}}) == TensorShape{16, 6, 4, 3});
  CHECK(shape_of({.type = OpType::pack, .inputs = {image, image}, .axes = {1}}) == TensorShape{8, 2, 6, 4});
  CHECK(shape_of({.type = OpType::gather, .inputs = {image, {{5}, Element::u32}}, .axes = {1}}) ==
        TensorShape{8, 5, 4});
  CHECK(shape_of({.type = OpType::slice, .inputs = {image}, .intervals = {{1, 4}, {2, -1}}}) == TensorShape{3, 4, 4});
  CHECK(shape_of({.type = OpType::strided_slice,
                  .inputs = {image},
                  .attributes = {.end_mask = 1, .shrink_axis_mask = 2},
                  .intervals = {{0, 0, 2}, {3, 4, 1}}}) == TensorShape{4, 4});
  CHECK(shape_of({.type = OpType::space_to_depth, .inputs = {image}, .attributes = {.block_size = 2}}) ==
        TensorShape{4, 3, 16});
  CHECK(shape_of({.type = OpType::space_to_batch_nd, .inputs = {image}, .paddings = {{1, 0}}, .multiples = {3, 2}}) ==
        TensorShape{3, 3, 4, 6});
  CHECK(
      shape_of({.type = OpType::transpose_conv, .inputs = {image, f32({3, 2, 4, 5})}, .kernel = {.stride = {2, 2}}}) ==
      TensorShape{17, 12, 5});
}

TEST_CASE("configure fills in every output of a split") {
  Call split{.type = OpType::split, .inputs = {f32({8, 6})}, .axes = {1}, .more_outputs = {{}, {}}};
  REQUIRE(configure(neon(), split).valid);
  CHECK(split.output.shape == TensorShape{8, 2});
  CHECK(split.more_outputs == std::vector{split.output, split.output});
  split.more_outputs[1].type = Element::f16;
  CHECK(refusal(split) == "input 1 is F32 but output 2 is F16");
}

TEST_CASE("a comparison gives U8, and a select the type of its choices") {
  CHECK(configured({OpType::less, {f32({4}), f32({4})}}).type == Element::u8);
  CHECK(configured({OpType::select, {{{4}, Element::u8}, f32({4}), f32({4})}}).type == Element::f32);
}

TEST_CASE("a call that lacks its lists or has the wrong descriptors is told so") {
  const TensorInfo matrix = f32({4, 4});
  CHECK(refusal({OpType::tile, {matrix}}) == "TILE cannot take 0 multiples");
  CHECK(refusal({.type = OpType::slice, .inputs = {matrix}, .intervals = {{-1, 2}}}) ==
        "SLICE cannot start at -1 with a stride of 1");
  CHECK(refusal({.type = OpType::slice, .inputs = {f32({4, 1})}, .intervals = {{0, 2}, {0, 1}}}) ==
        "SLICE cannot take 2 intervals of this input");
  CHECK(refusal({.type = OpType::relu, .inputs = {matrix}, .more_outputs = {matrix}}) == "RELU has one output");
  CHECK(refusal({.type = OpType::fill, .options = {.in_place = true}}) == "FILL has no input to overwrite");

  Call product{OpType::batch_matmul, {matrix, matrix}};
  CHECK(refusal(product) == "BATCH_MATMUL takes no operand that is marked as constant");
  for (TensorInfo& operand : product.inputs) operand.constant = false;
  CHECK(refusal(product).empty());
}

}  // namespace opgate::test::functions_test
