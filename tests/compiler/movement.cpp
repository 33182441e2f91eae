#include <numeric>

#include "harness.hpp"

namespace opgate::test::movement_test {

struct Source {
  Tensor tensor;
  Numbers values;

  Source(Dice& dice, int least_rank, int most_rank)
      : tensor(dice.tensor(dice.narrow_type(), dice.shape(least_rank, most_rank, 3))), values(dice.numbers(tensor)) {}

  int rank() const { return static_cast<int>(tensor.shape.size()); }
  std::int64_t operator[](const Sizes& place) const { return at(values, tensor.shape, place); }

  /// `value(place)` is what belongs at each place of the output.
  template <class Value>
  void check(OpType type, std::vector<Tensor> parameters, const Sizes& shape, Value value,
             Attributes attributes = {}) const {
    INFO(name(type));
    parameters.insert(parameters.begin(), tensor);
    const Operator op{
        .type = type, .inputs = parameters, .outputs = {tensor.with_shape(shape)}, .attributes = attributes};
    CHECK(output_of(op, {values}) == tabulated(shape, value));
  }
};

Tensor list(const Sizes& values) { return int32_list({values.begin(), values.end()}); }

TEST_CASE("TRANSPOSE, TILE and the reshapes") {
  for_seeds(40, [](Dice& dice) {
    Source source{dice, 1, 5};
    const Sizes shape = source.tensor.shape;
    Sizes order(shape.size());
    std::iota(order.begin(), order.end(), 0);
    for (int axis = 1; axis < source.rank(); ++axis) std::swap(order[axis], order[dice.between(0, axis)]);
    Sizes permuted, multiples, tiled;
    for (int axis = 0; axis < source.rank(); ++axis) {
      permuted.push_back(shape[order[axis]]);
      tiled.push_back(shape[axis] * multiples.emplace_back(dice.one_of({1, 1, 2})));
    }
    source.check(ops::transpose, {list(order)}, permuted, [&](const Sizes& to) {
      Sizes from(to.size());
      for (std::size_t axis = 0; axis < to.size(); ++axis) from[order[axis]] = to[axis];
      return source[from];
    });
    source.check(ops::tile, {list(multiples)}, tiled, [&](Sizes place) {
      for (std::size_t axis = 0; axis < place.size(); ++axis) place[axis] %= shape[axis];
      return source[place];
    });

    const auto count = static_cast<std::int32_t>(source.values.size());
    const auto in_order = [&](const Sizes& to) { return source.values[to.back()]; };
    source.check(ops::reshape, {list({count})}, {count}, in_order);
    source.tensor = Tensor{DataType::int32, {1, count}};
    source.values = dice.numbers(source.tensor);
    source.check(ops::expand_dims, {int32_scalar(0)}, {1, 1, count}, in_order);
    source.check(ops::squeeze, {list({0})}, {count}, in_order);
    source.check(ops::transpose, {list({1, 0})}, {count, 1}, [&](const Sizes& to) { return source.values[to[0]]; });
  });
}

TEST_CASE("the pads, on every axis") {
  for_seeds(40, [](Dice& dice) {
    const Source source{dice, 1, 4};
    const bool reflect = dice.coin();
    Sizes paddings;
    Sizes shape = source.tensor.shape;
    for (std::int32_t& size : shape) {
      const std::int32_t most = std::min(size - (reflect ? 1 : 0), 2);
      for (int side = 0; side < 2; ++side) size += paddings.emplace_back(dice.between(0, most));
    }
    const Tensor list_of_pairs = list(paddings).with_shape({source.rank(), 2});
    const auto padded_with = [&](std::optional<std::int64_t> fill) {
      return [&, fill](Sizes place) {
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
          const std::int32_t size = source.tensor.shape[axis];
          std::int32_t& i = place[axis] -= paddings[2 * axis];
          if (fill && (i < 0 || i >= size)) return *fill;
          if (i < 0) i = -i - (reflect ? 0 : 1);
          if (i >= size) i = 2 * size - i - (reflect ? 2 : 1);
        }
        return source[place];
      };
    };
    source.check(ops::pad, {list_of_pairs}, shape, padded_with(zero_of(source.tensor)));
    source.check(ops::padv2, {list_of_pairs, source.tensor.with_shape({1}).filled(77)}, shape, padded_with(77));
    source.check(ops::mirror_pad, {list_of_pairs}, shape, padded_with(std::nullopt), {.reflect = reflect});
  });
}

TEST_CASE("SLICE and STRIDED_SLICE") {
  for_seeds(40, [](Dice& dice) {
    const Source source{dice, 1, 5};
    Sizes begin, end, steps, sizes, stepped;
    for (int axis = 0; axis < source.rank(); ++axis) {
      const std::int32_t size = source.tensor.shape[axis];
      sizes.push_back(dice.between(1, size - begin.emplace_back(dice.between(0, size - 1))));
      end.push_back(begin.back() + sizes.back());
      steps.push_back(Range{2, 3}.contains(source.rank() - axis) ? dice.between(1, 3) : 1);
      stepped.push_back((sizes.back() - 1) / steps.back() + 1);
    }
    const auto by = [&](const Sizes& step) {
      return [&, step](Sizes place) {
        for (std::size_t axis = 0; axis < place.size(); ++axis) place[axis] = begin[axis] + place[axis] * step[axis];
        return source[place];
      };
    };
    source.check(ops::slice, {list(begin), list(sizes)}, sizes, by(Sizes(begin.size(), 1)));
    source.check(ops::strided_slice, {list(begin), list(end), list(steps)}, stepped, by(steps));
  });
}

TEST_CASE("STRIDED_SLICE honours each mask") {
  Dice dice{1};
  Source source{dice, 1, 1};
  source.tensor.shape = {3, 2, 4, 5};
  source.values = dice.numbers(source.tensor);
  // x[-2, None, ..., :3]
  source.check(ops::strided_slice, {list({-2, 0, 0, 2}), list({-1, 0, 0, 3}), list({1, 1, 1, 1})}, {1, 2, 4, 3},
               [&](const Sizes& to) {
                 return source[{1, to[1], to[2], to[3]}];
               },
               {.begin_mask = 8, .ellipsis_mask = 4, .new_axis_mask = 2, .shrink_axis_mask = 1});
}

TEST_CASE("splitting gives the parts, and joining them gives the whole") {
  for_seeds(30, [](Dice& dice) {
    const Source source{dice, 2, 4};
    const std::int32_t axis = dice.between(0, source.rank() - 1);
    const std::int32_t count = source.tensor.shape[axis];
    Tensor part = source.tensor;
    part.shape[axis] = 1;
    Tensor flat = part;
    flat.shape.erase(flat.shape.begin() + axis);
    std::vector<Numbers> parts;
    parts.reserve(count);
    for (std::int32_t i = 0; i < count; ++i) {
      parts.push_back(tabulated(part.shape, [&](Sizes place) {
        place[axis] = i;
        return source[place];
      }));
    }
    const auto make = [&](OpType type, std::vector<Tensor> inputs, std::vector<Tensor> outputs) {
      return Operator{.type = type,
                      .inputs = std::move(inputs),
                      .outputs = std::move(outputs),
                      .attributes = {.axis = axis, .count = count}};
    };
    const std::vector<Tensor> slabs(count, part);
    const std::vector<Tensor> planes(count, flat);
    CHECK(outputs_of(make(ops::split, {int32_scalar(axis), source.tensor}, slabs), {source.values}) == parts);
    CHECK(outputs_of(make(ops::split_v, {source.tensor, list(Sizes(count, 1)), int32_scalar(axis)}, slabs),
                     {source.values}) == parts);
    CHECK(outputs_of(make(ops::unpack, {source.tensor}, planes), {source.values}) == parts);
    CHECK(output_of(make(ops::concatenation, slabs, {source.tensor}), parts) == source.values);
    CHECK(output_of(make(ops::pack, planes, {source.tensor}), parts) == source.values);
  });
}

TEST_CASE("CONCATENATION rescales an input that is quantised otherwise") {
  const Tensor tensor = Tensor{DataType::uint8, {2}}.quantized(0.5F, 100);
  const Operator op{ops::concatenation, {tensor, tensor.quantized(0.25F, 10)}, {tensor.with_shape({4})}};
  CHECK(output_of(op, {{1, 2}, {7, 255}}) == Numbers{1, 2, 98, 223});
}

TEST_CASE("a dilation spelt with batch shuffles equals the dilated convolution") {
  Dice dice{2};
  const Tensor image = dice.tensor(DataType::int8, {1, 7, 8, 2});
  Tensor weights = Tensor{DataType::int8, {3, 3, 3, 2}}.quantized(0.01F);
  weights = weights.with_values(dice.numbers(weights));
  const Tensor bias = int32_list({5, -70, 900});
  const Tensor result = dice.tensor(DataType::int8, {1, 7, 8, 3}, 20);

  GraphBuilder builder;
  const auto add = [&builder](const Tensor& tensor) { return builder.add_tensor(tensor); };
  const Numbers block{2, 3};
  const bool open_batch = GENERATE(false, true);
  const auto add_batch = [&](Tensor tensor) {
    if (open_batch) tensor.shape[0] = 1;
    tensor.traits.dynamic_axes = open_batch ? 1 : 0;
    return add(tensor);
  };
  const std::vector<TensorId> path{add_batch(image), add_batch(image.with_shape({6, 6, 5, 2})),
                                   add_batch(result.with_shape({6, 4, 3, 3})), add_batch(result)};
  builder.add_node({ops::space_to_batch_nd},
                   {{path[0], add(int32_list(block)), add(list({2, 3, 3, 4}).with_shape({2, 2}))}, {path[1]}});
  builder.add_node({ops::conv_2d}, {{path[1], add(weights), add(bias)}, {path[2]}});
  builder.add_node({ops::batch_to_space_nd},
                   {{path[2], add(int32_list(block)), add(list({0, 1, 0, 1}).with_shape({2, 2}))}, {path[3]}});
  builder.set_inputs({path[0]});
  builder.set_outputs({path[3]});
  Evaluator evaluator{lower(std::move(builder).finish(), u55())};

  const Numbers values = dice.numbers(image);
  const Operator dilated{
      ops::conv_2d, {image, weights, bias}, {result}, {.dilation = {2, 3}, .padding = Padding::same}};
  CHECK(evaluate(evaluator, {values}) == outputs_of(dilated, {values}));
}

}  // namespace opgate::test::movement_test
