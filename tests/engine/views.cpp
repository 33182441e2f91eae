#include <algorithm>
#include <limits>

#include <opgate/graph/builder.hpp>

#include "support/checks.hpp"

namespace opgate::test::views_test {

template <OpSet>
struct Keyed {};
static_assert(!std::is_same_v<Keyed<OpSet{ops::conv_2d}>, Keyed<OpSet{ops::transpose_conv}>>,
              "the same bit of two words");

TEST_CASE("every operator type and data type is found by its name") {
  for (const OpType type : ops::all) CHECK(parse_op_type(name(type)) == type);
  for (const DataType type : TypeSet::all()) CHECK(parse_data_type(name(type)) == type);
  CHECK(parse_op_type("conv_2d") == OpType::conv_2d);
  CHECK_FALSE(parse_op_type("CONV2D"));
  CHECK(name(op_type_from_builtin(119)) == "WHILE");
  CHECK(op_type_from_builtin(256) == OpType::unknown);
  CHECK(op_type_from_builtin(-1) == OpType::unknown);
}

TEST_CASE("a set visits its members in order, across words") {
  std::vector<OpType> members;
  for (const OpType type : OpSet{OpType::col2im, OpType::add, OpType::select}) members.push_back(type);
  CHECK(members == std::vector{OpType::add, OpType::select, OpType::col2im});
  CHECK((ops::weighted & ops::convolutions) == ops::convolutions);
}

TEST_CASE("constants of every integer type read back, and reads past the end give 0") {
  for (const DataType type : types::signed_integers) {
    const Tensor tensor = Tensor{type, {3}}.with_values({-2, 1, -1});
    const TensorView view = tensor.view();
    CHECK(view.value_count() == 3);
    CHECK(std::vector{view.integer(0), view.integer(1), view.integer(2), view.integer(4)} ==
          std::vector<std::int64_t>{-2, 1, -1, 0});
  }
  CHECK(Tensor{DataType::int16, {1000}}.with_values({1, 2}).view().value_count() == 2);
}

TEST_CASE("sizes saturate") {
  const Tensor huge{DataType::int64, {1 << 30, 1 << 30, 1 << 30}};
  CHECK(huge.view().elements() == saturated);
  CHECK(huge.view().byte_size() > std::int64_t{1} << 59);
}

TEST_CASE("image axes follow the layout") {
  const Tensor image{DataType::int8, {2, 3, 4}};
  CHECK(image.view().batch() == 1);
  CHECK(image.view().channels() == 4);
  CHECK(image.with_layout(Layout::nchw).view().channels() == 2);
}

TEST_CASE("SAME padding puts the smaller half first, and can come to none") {
  const auto border = [](int size, int taps, int stride) {
    const Kernel kernel{.size = {taps, 1}, .stride = {stride, 1}, .padding = Padding::same};
    return Operator{OpType::max_pool_2d, {{DataType::int8, {1, size, 1, 1}}}, {}, kernel}.view().border();
  };
  CHECK(border(8, 4, 1) == Border{1, 2, 0, 0});
  CHECK(border(9, 3, 2) == Border{1, 1, 0, 0});
  CHECK(border(8, 4, 4).empty());
}

TEST_CASE("a plain view of an operator lasts until the operator changes") {
  Operator op{OpType::abs, {{DataType::int8, {2}}}, {{DataType::int8, {3}}}};
  const OpView first = op.view();
  const OpView second = op.view();
  CHECK(first.inputs.data() == second.inputs.data());
  CHECK(first.output().elements() == 3);

  const Operator copy = op;
  op.inputs[0] = op.inputs[0].with_type(DataType::int16).quantized(0.5F).filled(7);
  op.outputs[0].traits.variable = true;
  const OpView changed = op.view();
  CHECK(changed.input().type == DataType::int16);
  CHECK(changed.input().quantization.scale() == 0.5F);
  CHECK(changed.input().integer(1) == 7);
  CHECK(changed.output().variable);
  CHECK(copy.view().input().type == DataType::int8);
}

TEST_CASE("a host's 64-bit dimensions are narrowed exactly, or not at all") {
  using Sizes = std::vector<std::int64_t>;
  constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
  const auto shape = HostShape::from(Sizes{std::numeric_limits<std::int64_t>::min(), largest, -1, unknown_dim});
  REQUIRE(shape);
  const TensorView tensor = shape->tensor(DataType::int8);
  CHECK(std::ranges::equal(tensor.shape.stored(), Sizes{1, largest, 1, unknown_dim}));
  CHECK(tensor.dynamic_axes == 0b101);

  CHECK_FALSE(HostShape::from(Sizes{largest + 1}));
  CHECK_FALSE(HostShape::from(std::vector{~std::size_t{0}}));
  CHECK(HostShape::from(Sizes(max_rank, 1)));
  CHECK_FALSE(Tensor::from(DataType::int8, Sizes(max_rank + 1, 1)));

  const Tensor weights =
      Tensor::from(DataType::int8, Sizes{2, -1})->quantized_from(std::array{0.5, 0.25}, std::array{3, 4});
  CHECK(weights.view().is_dynamic(1));
  CHECK(weights.view().quantization.scale(1) == 0.25F);
  CHECK(weights.view().quantization.zero_point(1) == 4);
}

TEST_CASE("a graph keeps its views when it moves and its source dies") {
  const Tensor vector{DataType::int8, {2}};
  Graph first = graph_of({OpType::add, {vector.quantized(0.5F, 3), vector.with_values({4, 5})}, {vector}});
  const Graph graph = std::move(first);
  const OpView& op = graph.subgraphs()[0].nodes[0].op;
  CHECK(op.input(0).quantization.zero_point() == 3);
  CHECK(op.input(0).graph_input);
  CHECK(op.input(1).integer(1) == 5);
  CHECK_FALSE(op.input(1).graph_input);
  CHECK(op.output().graph_output);
}

TEST_CASE("the builder refuses an index that is out of range") {
  GraphBuilder builder;
  builder.add_tensor({DataType::int8, {1}});
  CHECK(contains(error_of([&] { builder.add_node({OpType::abs}, {{1}, {0}}); }), "tensor 1"));
  CHECK(contains(error_of([&] { builder.set_outputs({-2}); }), "tensor -2"));
  builder.add_node({OpType::while_op}, {.callees = {1}});
  CHECK(contains(error_of([&] { std::move(builder).finish(); }), "subgraph 1"));
}

TEST_CASE("integers narrower than a byte are packed from the low bits up") {
  const Tensor pairs = Tensor{DataType::int2, {5}}.with_values({1, -2, -1, 0, 1});
  CHECK(pairs.data == std::vector{std::byte{0b00'11'10'01}, std::byte{0b01}});
  CHECK(pairs.view().byte_size() == 2);
  CHECK(pairs.view().integer(1) == -2);
  CHECK(pairs.view().integer(4) == 1);
  const Tensor nibbles = Tensor{DataType::uint4, {2}}.with_values({3, 15});
  CHECK(nibbles.view().integer(1) == 15);
}

TEST_CASE("sums and products are exact up to the last value that fits, and then saturate") {
  constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min(), half = std::int64_t{1} << 62;
  CHECK(saturating_mul(half - 1, 2) == saturated - 1);
  CHECK(saturating_mul(half, 2) == saturated);
  CHECK(saturating_mul(half, -2) == least);
  CHECK(saturating_mul(half + 1, -2) == -saturated);
  CHECK(saturating_mul(least, -1) == saturated);
  CHECK(saturating_mul(0, least) == 0);
  CHECK(saturating_add(half, half - 2) == saturated - 1);
  CHECK(saturating_add(half, half) == saturated);
  CHECK(saturating_add(-half, -half) == least);
  CHECK(saturating_add(least, -1) == -saturated);
}

}  // namespace opgate::test::views_test
