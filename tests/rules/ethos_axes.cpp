#include <numeric>

#include "rules/ethos_operators.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"

/// The operators that reduce, resize, reorder and index.
namespace opgate::test::ethos_axes_test {

using namespace ethos;
using Op = OpType;

const Boundaries means{[](Cases& add) {
  const auto mean = [](Sizes shape, const List& axes, DataType type = int8) {
    return reduce(Op::mean, map(std::move(shape), type), axes);
  };
  add(u55(), "shape.batch", mean({1, 2, 2, 2}, {1}), mean({2, 2, 2, 2}, {1}));
  add(u55(), "mean.channels", mean({1, 2, 1, 2}, {-1}), mean({1, 2, 2, 2}, {-1}));
  add(u55(), "mean.axis-size", mean({1, 4096, 1, 2}, {1}), mean({1, 4097, 1, 2}, {1}));
  add(u55(), "mean.elements", mean({1, 256, 256, 1}, {1, 2}, int16), mean({1, 256, 257, 1}, {1, 2}, int16));
  add(u55(), "mean.elements", mean({1, 4096, 2048, 1}, {1, 2}, uint8), mean({1, 4096, 2049, 1}, {1, 2}, uint8));
  add(u55(), "mean.elements", mean({1, 4096, 4096, 1}, {1, 2}), mean({1, 4096, 4097, 1}, {1, 2}));
}};

const Boundaries other_reductions{[](Cases& add) {
  add(u55(), "argmax.axis", arg_max(image(), -1), arg_max(image(), 2));
  add(u55(), "argmax.depth", arg_max(map({2, 127}), 1), arg_max(map({2, 128}), 1));
  add(u55(), "shape.area", unary(Op::softmax, map({256, 256, 2})), unary(Op::softmax, map({256, 257, 2})));

  const Operator reverse = make(Op::reverse_v2, {image(), int32_list({1})});
  add(u55(), "reverse.axes", run_time(reverse, 1), reverse);  // Vela takes run-time axes, and crashes.
}};

constexpr Attributes aligned{.align_corners = true}, half_pixel{.half_pixel_centers = true};

const Boundaries u55_resizes{[](Cases& add) {
  const auto nearest = [](Extent from, Extent to, Attributes flags = {}) {
    return resize(Op::resize_nearest_neighbor, from, to, flags);
  };
  add(u55(), "resize.factor", nearest({2, 2}, {16, 16}), nearest({2, 2}, {32, 32}));
  add(u55(), "resize.factor", nearest({1, 1}, {3, 3}), nearest({2, 2}, {6, 6}));
  add(u55(), "resize.factor", nearest({4, 4}, {4, 4}), nearest({4, 4}, {2, 2}));
  add(u55(), "resize.factor", nearest({3, 3}, {5, 5}, aligned), nearest({3, 3}, {6, 6}, aligned));
  add(u55(), "resize.factor", nearest({1, 3}, {1, 5}, aligned), nearest({1, 3}, {2, 5}, aligned));
  add(u55(), "resize.uniform", nearest({1, 2}, {1, 8}), nearest({2, 2}, {4, 8}));

  const auto bilinear = [](Extent to) { return resize(Op::resize_bilinear, {2, 2}, to, half_pixel); };
  add(u55(), "resize.half-pixel", bilinear({4, 4}), bilinear({8, 8}));
  add(u55(), "resize.half-pixel", nearest({2, 2}, {2, 2}, half_pixel), bilinear({2, 2}));
}};

const Boundaries u85_resizes{[](Cases& add) {
  const auto bilinear = [](Extent to, Attributes flags = {}) { return resize(Op::resize_bilinear, {2, 2}, to, flags); };
  const auto nearest = [](Extent to, Attributes flags = {}) {
    return resize(Op::resize_nearest_neighbor, {2, 2}, to, flags);
  };
  add(u85(), "resize.flags", bilinear({3, 3}, aligned),
      bilinear({3, 3}, {.align_corners = true, .half_pixel_centers = true}));
  add(u85(), "resize.largest-factor", nearest({2, 2049}), nearest({2, 2050}));
  add(u85(), "resize.largest-factor", nearest({2, 2049}, aligned), nearest({2, 2050}, aligned));
  add(u85(), "resize.largest-factor", bilinear({2, 4096}), bilinear({2, 4096}, half_pixel));
  add(u85(), "resize.largest-factor", nearest({2, 1}), nearest({2, 1}, aligned));
  add(u85(), "resize.power-of-two", bilinear({2, 32}), bilinear({2, 6}));
  add(u85(), "resize.power-of-two", bilinear({4, 4}), bilinear({4, 5}));
}};

Operator permute(Sizes shape, const List& order, DataType type = int8) {
  return make(Op::transpose, {map(std::move(shape), type), int32_list(order)});
}

Operator reverse_axes(std::size_t rank) {
  List order(rank);
  std::iota(order.rbegin(), order.rend(), 0);
  return permute(Sizes(rank, 2), order);
}

const Boundaries transposes{[](Cases& add) {
  add(u55(), "transpose.rank", reverse_axes(8), reverse_axes(9));
  add(u55(), "transpose.size", permute({2, 65536}, {1, 0}), permute({2, 65537}, {1, 0}));
  const Operator tall = permute({65537, 2}, {1, 0});
  const Operator open = tall.with([](Operator& op) {
    op.inputs[0].traits.dynamic_axes = 1;
    op.outputs[0].traits.dynamic_axes = 2;
  });
  add(u55(), "transpose.size", open, tall);
  add(u55("5.0"), "regor.transpose-batch", permute({2, 256, 256, 2}, {0, 3, 1, 2}),
      permute({2, 256, 257, 2}, {0, 3, 1, 2}));
  add(u55("5.0"), "regor.transpose-batch", permute({2, 256, 257, 2}, {0, 2, 1, 3}),
      permute({2, 256, 2, 257}, {0, 2, 1, 3}));
  add(u55("5.0"), "regor.transpose-batch", permute({256, 2, 2, 257}, {0, 3, 2, 1}),
      permute({256, 2, 2, 257}, {0, 3, 1, 2}));
  add(u55(), "transpose.size", permute({2, 65537}, {0, 1}), permute({1, 65537, 2, 1}, {0, 3, 1, 2}));
  add(u55(), "transpose.size", permute({256, 2, 2, 256}, {0, 2, 1, 3}), permute({256, 2, 2, 257}, {0, 2, 1, 3}));

  const char *order = "transpose.int32-order", *size = "transpose.int32-size";
  add(u55(), order, permute({2, 2, 3, 4}, {0, 1, 3, 2}, int32), permute({2, 2, 3, 4}, {0, 2, 1, 3}, int32));
  add(u55(), order, permute({2, 3, 4}, {1, 0, 2}, int32), permute({2, 3, 4}, {2, 1, 0}, int32));
  add(u55(), order, permute({1, 1, 2, 2}, {0, 1, 2, 3}, int32), permute({1, 1, 1, 2, 2}, {0, 1, 2, 3, 4}, int32));
  add(u55(), size, permute({1, 32768}, {0, 1}, int32), permute({1, 32769}, {0, 1}, int32));
  add(u55(), size, permute({2, 1, 16384}, {1, 0, 2}, int32), permute({2, 1, 16385}, {1, 0, 2}, int32));
  add(u55(), size, permute({256, 256, 1, 2}, {0, 1, 3, 2}, int32), permute({256, 257, 1, 2}, {0, 1, 3, 2}, int32));
}};

const Boundaries slices{[](Cases& add) {
  const auto stepping = [](const List& strides) { return slice(map({4, 4, 4}), {0, 0, 0}, {4, 4, 4}, strides); };
  add(u55(), "slice.strides", stepping({2, 3, 1}), stepping({1, 1, 2}));
  add(u55(), "slice.strides", slice(map({4, 4}), {0, 0}, {3, 4}, {1, 1}), slice(map({4, 4}), {3, 0}, {0, 4}, {-1, 1}));
  add(u55(), "slice.empty", slice(map({4}), {2}, {3}, {1}), slice(map({4}), {2}, {2}, {1}));
}};

Operator scatter(const List& indices, std::int32_t coordinates = 1, std::int32_t rows = 8) {
  const auto count = static_cast<std::int32_t>(indices.size()) / coordinates;
  const Tensor updates = map(coordinates == 1 ? Sizes{count, 2} : Sizes{count});
  const Tensor positions = Tensor{int32, {count, coordinates}}.with_values(indices);
  return {Op::scatter_nd, {positions, updates, int32_list({rows, 2})}, {map({rows, 2})}};
}

const Boundaries indexing{[](Cases& add) {
  const auto gather = [](std::int32_t axis) {
    return make(Op::gather, {map({4, 4}), int32_list({1})}, {.axis = axis});
  };
  add(u85(), "gather.axis", gather(-2), gather(1));
  add(u85(), "scatter.rows", scatter({0, 1}), scatter({0, 1}, 2));
  add(u85(), "scatter.indices", scatter({5, 0, 3}), scatter({5, 0, 5}));
  add(u85(), "scatter.indices", scatter({0}), run_time(scatter({0}), 0));
  add(u85(), "scatter.indices", scatter({300000, 0, 131072}, 1, 400000), scatter({300000, 0, 300000}, 1, 400000));
}};

// Not a boundary, since Vela 5.0 aborts on this model unforeseen; docs/vela.md lists that gap.
TEST_CASE("a transpose's open first axis counts as 1, even if its output has a fixed size") {
  const Operator open = permute({65537, 2}, {1, 0}).with([](Operator& op) { op.inputs[0].traits.dynamic_axes = 1; });
  CHECK(check(u55(), open.view()).valid);
}

}  // namespace opgate::test::ethos_axes_test
