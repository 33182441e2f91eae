#include <cstdint>
#include <string>
#include <vector>

#include <opgate/report/wording.hpp>
#include <opgate/targets/semantics.hpp>

#include "support/boundary.hpp"
#include "support/checks.hpp"

namespace opgate::test::semantic_rules_test {

using Sizes = std::vector<std::int32_t>;

constexpr const Target& any = target<Semantics>;
constexpr const Target& tflite = target<TfliteSemantics>;

Tensor fed(const Sizes& shape) { return {DataType::int8, shape}; }

Tensor provisional(Tensor tensor) {
  tensor.traits.provisional = true;
  return tensor;
}

Tensor dynamic(Tensor tensor, int axis) {
  tensor.traits.dynamic_axes |= 1U << axis;
  return tensor;
}

Operator relu(const Tensor& input, const Tensor& output = {}) { return {ops::relu, {input}, {output}}; }
Operator sum_of(const Tensor& a, const Tensor& b) { return {ops::add, {a, b}, {Tensor{}}}; }
Operator mean(const Tensor& axes) { return {ops::mean, {fed({2, 3, 4}), axes}, {Tensor{}}}; }
Operator transpose(const Tensor& order) { return {ops::transpose, {fed({2, 3, 4}), order}, {Tensor{}}}; }

Operator along(OpType type, std::int32_t axis) {
  return {.type = type, .inputs = {fed({2, 2}), fed({2, 2})}, .outputs = {Tensor{}}, .attributes = {.axis = axis}};
}

Operator conv(const Tensor& input, std::int32_t biases = 8) {
  return {ops::conv_2d, {input, fed({8, 3, 3, 4}).filled(1), {DataType::int32, {biases}}}, {Tensor{}}};
}

Operator unpack(std::size_t outputs) { return {ops::unpack, {fed({3, 2})}, std::vector<Tensor>(outputs, fed({2}))}; }

const Boundaries structure{[](Cases& add) {
  const Operator sum = sum_of(fed({2}), fed({2}));
  add(any, "operands.count", sum, sum.with([](Operator& op) { op.inputs.pop_back(); }));
  add(any, "operands.count", sum, sum.with([](Operator& op) { op.inputs.push_back(fed({2})); }));
  add(any, "operands.count", sum, sum.with([](Operator& op) { op.inputs[1] = {}; }));
  add(any, "operands.count", sum, sum.with([](Operator& op) { op.outputs.clear(); }));
  add(any, "tensor.shape", relu(fed(Sizes(max_rank, 1))), relu(fed(Sizes(max_rank + 1, 1))));
  add(any, "tensor.shape", relu(fed({2, 0})), relu(fed({2, -1})));
  add(any, "tensor.data-size", relu(fed({3}).with_values({1, 2, 3})), relu(fed({3}).with_values({1, 2})));
}};

const Boundaries types{[](Cases& add) {
  add(any, "operands.index-type", mean({DataType::int64, {1}}), mean({DataType::float32, {1}}));
  add(tflite, "operands.input-types", sum_of(fed({2}), fed({2})), sum_of(fed({2}), {DataType::uint8, {2}}));
  add(tflite, "operands.output-type", {ops::abs, {fed({2})}, {fed({2})}},
      {ops::abs, {fed({2})}, {{DataType::int16, {2}}}});
}};

const Boundaries axes{[](Cases& add) {
  add(any, "axis.range", mean(int32_list({0, 2})), mean(int32_list({0, 3})));
  add(any, "axis.range", mean(int32_list({-3})), mean(int32_list({-4})));
  add(any, "axis.range", along(ops::concatenation, 1), along(ops::concatenation, 2));
  add(any, "axis.range", along(ops::pack, -3), along(ops::pack, -4));

  const Operator valid = transpose(int32_list({2, 0, 1}));
  add(any, "transpose.permutation", valid, transpose(int32_list({3, 0, 1})));
  add(any, "transpose.permutation", valid, transpose(int32_list({-1, 0, 1})));
  add(any, "transpose.permutation", valid, transpose(int32_list({1, 0, 1})));
  add(any, "transpose.permutation", valid, transpose(int32_list({1, 0})));
  add(any, "transpose.permutation", valid, transpose(int32_list({2, 0, 1}).with_shape({1, 3})));
}};

const Boundaries shapes{[](Cases& add) {
  add(any, "shape.broadcast", sum_of(fed({2, 4}), fed({1})), sum_of(fed({2, 4}), fed({2})));
  add(any, "shape.bias", conv(fed({1, 5, 5, 4}), 8), conv(fed({1, 5, 5, 4}), 7));
  add(any, "window.positive", conv(fed({1, 5, 5, 4})),
      conv(fed({1, 5, 5, 4})).with([](Operator& op) { op.kernel.stride.w = 0; }));
  add(tflite, "shape.filter", conv(fed({1, 5, 5, 4}), 1).with([](Operator& op) {
    op.inputs[1].shape = {1, 3, 3, 4};
  }),
      conv(fed({1, 5, 5, 4}), 1).with([](Operator& op) {
        op.inputs[1].shape = {3, 3, 4};
      }));
  add(any, "shape.parts", unpack(3), unpack(3).with([](Operator& op) { op.attributes.count = 2; }));
  add(any, "shape.parts", unpack(3), unpack(2));
  add(any, "shape.consistent", conv(fed({1, 5, 5, 4})), conv(fed({1, 5, 5, 5})));
  add(any, "shape.consistent", relu(fed({2, 3}), fed({2, 3})), relu(fed({2, 3}), fed({2, 4})));
  add(any, "shape.consistent", unpack(3), unpack(3).with([](Operator& op) { op.outputs[2] = fed({3}); }));
  add(any, "shape.consistent", {ops::reshape, {fed({2, 3})}, {fed({6})}}, {ops::reshape, {fed({2, 3})}, {fed({7})}});
  add(tflite, "shape.stale", relu(fed({2, 3}), provisional(fed({2, 3}))), relu(fed({2, 3}), provisional(fed({2, 4}))));
}};

TEST_CASE("a semantic fault is reported once, by the rule that names it") {
  CHECK(broken(any, mean(int32_list({3}))) == Ids{"axis.range"});
  CHECK(broken(any, transpose(int32_list({1, 0, 1}))) == Ids{"transpose.permutation"});
  CHECK(broken(any, sum_of(fed({4}), fed({3}))) == Ids{"shape.broadcast"});
}

TEST_CASE("a shape fault shows the shapes") {
  CHECK(to_string(check(any, conv(fed({1, 5, 5, 5})).view()).reason) ==
        "the input's depth is no multiple of the filters': input 0 is [1,5,5,5] and input 1 is [8,3,3,4]");
  CHECK(to_string(check(any, relu(fed({2, 3}), fed({2, 4})).view()).reason) ==
        "output 0 is [2,4], but the inputs give [2,3]");
}

TEST_CASE("a size that is not settled yet is not malformed") {
  CHECK(broken(any, relu(fed({2, 3}), fed({}))).empty());
  CHECK(broken(any, relu(fed({2, 3}), dynamic(fed({1, 3}), 0))).empty());
  CHECK(broken(any, relu(fed({2, 3}), provisional(fed({7})))).empty());
  CHECK(broken(any, sum_of(provisional(fed({4})), fed({3}))).empty());
  CHECK(broken(any, conv(dynamic(fed({1, 1, 5, 4}), 1))).empty());
  CHECK(broken(any, conv(dynamic(fed({1, 1, 5, 4}), 0))) == Ids{"shape.consistent"});
}

TEST_CASE("mixed types are left to a target that is not for TFLite models") {
  CHECK(broken(any, sum_of(fed({2}), {DataType::uint8, {2}})).empty());
}

}  // namespace opgate::test::semantic_rules_test
