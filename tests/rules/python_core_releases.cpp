#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/graph/builder.hpp>

#include "rules/python_core_operators.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"

namespace opgate::test::python_core_releases_test {

using namespace old_vela;

Operator whole_pool(std::int32_t size) {
  return pool(ops::max_pool_2d, {1, size, size, 2}, {{size, size}, {size, size}});
}
Operator padded_channels() { return padded(ops::pad, {1, 2, 2, 2}, {0, 0, 0, 0, 0, 0, 0, 1}); }
Operator softmax(const Sizes& shape) { return made(ops::softmax, {map(shape)}); }

const Boundaries limits{[](Cases& add) {
  const Target first = u55_with("3.9");
  const Operator whole = cut({4, 4, 4}, {1, 1, 1});
  add(first, "legacy.options", sum({4}, {4}), without_options(sum({4}, {4})));
  add(first, "legacy.stride-of-one-output", strided(3, 3, {3, 3}), strided(4, 4, {4, 1}));
  add(first, "legacy.stride-of-one-output", strided(1, 5, {1, 5}), strided(1, 4, {1, 5}));
  add(first, "legacy.global-pool", whole_pool(3), whole_pool(4));
  add(first, "legacy.transposed-doubling", upsample(2, 2, {2, 2}), upsample(2, 2, {1, 1}));
  add(first, "legacy.slice-ellipsis", whole, cut({4, 4, 4}, {1, 1, 1}, {.ellipsis_mask = 1}));
  add(first, "legacy.unit-strides", whole, cut({4, 4, 4}, {1, 2, 1}));
  add(u55_with("4.1"), "legacy.pad-batch", padded_channels(), padded(ops::pad, {1, 2, 2, 2}, {0, 1, 0, 0, 0, 0, 0, 0}));
  add(u55_with("4.1"), "shape.area", softmax({1, 255, 257, 2}), softmax({1, 256, 256, 2}));
  add(u55_with("4.2"), "legacy.resize-to-line", aligned(resize({1, 1, 3, 1}, {1, 5})),
      aligned(resize({1, 2, 3, 1}, {1, 5})));
}};

Operator custom() { return {.type = ops::custom, .inputs = {map({2})}, .outputs = {map({2})}, .custom_code = "Mine"}; }

Operator joined_per_channel(std::int32_t output_scales) {
  const auto scaled = [](std::int32_t size, std::int32_t scales) {
    const auto count = static_cast<std::size_t>(scales);
    return map({size}).per_axis(std::vector<float>(count, 0.5F), Entries(count, 0));
  };
  return {ops::concatenation, {scaled(2, 2), scaled(2, 2)}, {scaled(4, output_scales)}};
}

Operator shape_as_output(DataType type) {
  Operator op{ops::shape, {map({2, 2})}, {Tensor{type, {2}}}};
  op.outputs[0].traits.graph_output = true;
  return op;
}

Operator cut_matrix(const Entries& end) {
  return made(ops::strided_slice,
              {map({4, 4}), int32_list(Entries(end.size(), 1)), int32_list(end), int32_list(Entries(end.size(), 1))});
}

const Boundaries aborts{[](Cases& add) {
  using enum DataType;
  const Target old = vela312();
  const Operator plain = strided(4, 4, {});
  const Operator average = mean({1, 2, 2, 2}, {1});
  const Operator swapped = transpose({2, 3}, {1, 0});
  add(old, "legacy.operator-code", unary(ops::sqrt, int8), Operator{ops::stablehlo_abs, {map({2})}, {map({2})}});
  add(old, "legacy.tensor-type", unary(ops::sqrt, float16), unary(ops::sqrt, bfloat16));
  add(old, "legacy.tensor-type", plain, with_input(plain, 1, plain.inputs[1].with_type(int2)));
  add(old, "legacy.constant-type", plain, with_input(plain, 1, map({2, 1, 1, 2}, int4).filled(1)));
  add(old, "legacy.custom-options", custom(), without_options(custom()));
  add(old, "legacy.scale-counts", joined_per_channel(1), joined_per_channel(4));
  const Operator squeezed = made(ops::squeeze, {map({1, 2}), int32_list({0})});
  add(old, "legacy.reshape-scales", squeezed, with_input(squeezed, 0, map({1, 2}).per_axis({0.5F, 0.25F}, {0, 0}, 1)));
  add(old, "legacy.run-time-parameter", average, with_input(average, 1, {int32, {1}}));
  // A float operator is left to the CPU before its axes are read.
  add(old, "legacy.run-time-parameter", Operator{ops::mean, {{float32, {2, 2}}, {int32, {1}}}, {{float32, {2}}}},
      with_input(average, 1, {int32, {1}}));
  add(old, "legacy.short-slice", cut_matrix({3, 3}), cut_matrix({3}));
  add(old, "legacy.slice-rank", cut({4, 4, 4}, {1, 1, 1}), cut_matrix({3, 3}));
  add(old, "legacy.resize-one-row", aligned(resize({1, 3, 1, 1}, {5, 1})), aligned(resize({1, 1, 3, 1}, {1, 5})));
  add(old, "legacy.nearest-corners", aligned(resize({1, 3, 3, 1}, {5, 5})), aligned(resize({1, 3, 3, 2}, {5, 5})));
  add(old, "legacy.run-time-bias", plain, with_input(plain, 2, map({2}, int32)));
  add(old, "legacy.bias-bits", wide_bias((1LL << 39) - 1), wide_bias(1LL << 39));
  add(old, "legacy.feature-map-scales", plain, with_output(plain, plain.outputs[0].per_axis({1, 2}, {0, 0}, 3)));
  add(old, "legacy.grouped-scales", grouped(true), grouped(false));
  add(old, "legacy.missing-scale", swapped, with_output(with_input(swapped, 0, {int8, {2, 3}}), {int8, {3, 2}}));
  add(u55_with("3.9"), "legacy.missing-scale", made(ops::concatenation, {map({2}), map({2})}),
      made(ops::concatenation, {{int8, {2}}, map({2})}));
  add(old, "legacy.mirror-rank", padded(ops::mirror_pad, {1, 3, 3, 2}, {0, 0, 1, 0, 0, 0, 0, 0}),
      padded(ops::mirror_pad, {3, 3, 2}, {1, 0, 0, 0, 0, 0}));
  const auto unpacked = [](std::int32_t axis) {
    return Operator{ops::unpack, {map({1, 4, 2})}, {map({1, 4}), map({1, 4})}, {}, {}, {.axis = axis, .count = 2}};
  };
  add(old, "legacy.unpack-axis", unpacked(2), unpacked(-1));
  add(old, "legacy.wide-shape", shape_as_output(int32), shape_as_output(int64));
}};

/// A subgraph that applies one operator again and again, with this many tensors that nothing uses.
void add_chain(GraphBuilder& builder, OpType type, int length, const Tensor& like, int unused = 0) {
  TensorId last = builder.add_tensor(like);
  builder.set_inputs({last});
  for (int step = 0; step < length; ++step) {
    const TensorId next = builder.add_tensor(like);
    builder.add_node({.type = type}, {{last}, {next}});
    last = next;
  }
  builder.set_outputs({last});
  for (int step = 0; step < unused; ++step) builder.add_tensor(like);
}

const Boundaries whole_models{[](Cases& add) {
  const auto chain = [](OpType type, int length, int unused = 0) {
    GraphBuilder builder;
    add_chain(builder, type, length, map({2}), unused);
    return std::move(builder).finish();
  };
  add(vela312(), "legacy.recursion", chain(ops::abs, 330), chain(ops::abs, 331));
  add(vela312(), "legacy.recursion", chain(ops::relu, 331), chain(ops::abs, 331));
  add(vela312(), "legacy.operator-code", chain(ops::abs, 1, 1), chain(ops::stablehlo_abs, 1));
  const auto with_half_weights = [](bool activated_first) {
    const Tensor image{DataType::float32, {1, 2, 2, 1}}, weights{DataType::float32, {1, 1, 1, 1}};
    GraphBuilder builder;
    TensorId data = builder.add_tensor(image, "input");
    builder.set_inputs({data});
    const auto then = [&](OpType type, const std::vector<TensorId>& inputs, const Tensor& output) {
      const TensorId result = builder.add_tensor(output, name(type));
      builder.add_node({.type = type}, {inputs, {result}});
      return result;
    };
    if (activated_first) data = then(ops::relu, {data}, image);
    const Tensor halves = weights.with_type(DataType::float16).with_bytes(std::vector<std::byte>(2));
    const TensorId widened = then(ops::dequantize, {builder.add_tensor(halves, "weights")}, weights);
    builder.set_outputs({then(ops::conv_2d, {data, widened}, image)});
    return std::move(builder).finish();
  };
  add(vela312(), "legacy.hoisted-operator", with_half_weights(true), with_half_weights(false));
  const auto two_signatures = [](const Tensor& like) {
    GraphBuilder builder;
    add_chain(builder, ops::abs, 1, like);
    builder.begin_subgraph("second");
    add_chain(builder, ops::abs, 1, like);
    return std::move(builder).finish();
  };
  add(vela312(), "legacy.second-signature", two_signatures({DataType::float32, {2}}), two_signatures(map({2})));
}};

Operator dilated_unsigned(std::int32_t dilation) {
  const Tensor weights = Tensor{DataType::uint8, {1, 2, 2, 1}}.quantized(0.5F, 100).filled(103);
  return completed(
      {ops::conv_2d, {map({1, 8, 8, 1}, DataType::uint8), weights, bias(1)}, {}, {.dilation = {dilation, dilation}}});
}

/// A model in which `reader` works on 8x8 pixels of a larger image.
Graph after_slice(const Operator& reader, const Entries& corner = {0, 0, 2, 0}) {
  GraphBuilder builder;
  const TensorId image = builder.add_tensor(map({1, 10, 10, 2}));
  const TensorId begin = builder.add_tensor(int32_list(corner));
  const TensorId size = builder.add_tensor(int32_list({1, 8, 8, 2}));
  Links links;
  for (const Tensor& input : reader.inputs) links.inputs.push_back(builder.add_tensor(input));
  links.outputs = {builder.add_tensor(reader.outputs[0])};
  builder.add_node({.type = ops::slice}, {{image, begin, size}, {links.inputs[0]}});
  builder.add_node({.type = reader.type, .kernel = reader.kernel}, links);
  builder.set_inputs({image});
  builder.set_outputs(links.outputs);
  return std::move(builder).finish();
}

Operator rows_from(std::int64_t first) {
  return made(ops::slice, {map({1, 8, 8, 2}), int32_list({0, first, 0, 0}), int32_list({1, 4, 8, 2})});
}

Operator sliced(const Sizes& input, const Entries& begin, const Entries& size) {
  return made(ops::slice, {map(input), int32_list(begin), int32_list(size)});
}

const Boundaries slices{[](Cases& add) {
  const Target clamping = u55_with("4.1");
  const Target later = u55_with("4.2");
  const Sizes image{1, 6, 8, 16};
  add(later, "legacy.open-columns", sliced(image, {0, 0, 2, 0}, {1, 6, 6, -1}),
      sliced(image, {0, 0, 2, 0}, {1, 6, -1, 16}));
  add(later, "legacy.open-rows", sliced(image, {0, 2, 0, 0}, {1, 4, 8, 16}),
      sliced(image, {0, 2, 0, 0}, {1, -1, 8, 16}));
  add(later, "legacy.slice-vector", sliced({16}, {2}, {14}), sliced({16}, {2}, {13}));
  add(clamping, "legacy.clamped-begin", sliced({4, 8, 16}, {0, 4, 0}, {4, 3, 16}),
      sliced({4, 8, 16}, {0, 5, 0}, {4, 3, 16}));
  add(clamping, "legacy.clamped-end", sliced({8, 16}, {0, 0}, {1, 5}), sliced({8, 16}, {0, 0}, {4, 5}));
}};

Operator wide_average(std::int32_t channels) {
  return pool(ops::average_pool_2d, {1, 8, 8, channels}, {{3, 4}, {3, 4}});
}

const Boundaries miscompilations{[](Cases& add) {
  const Target old = vela312();
  const Operator padding = conv({1, 8, 8, 2}, {2, 3, 3, 2}, {.padding = Padding::same});
  add(old, "legacy.average-stride", wide_average(1), wide_average(4));
  add(old, "legacy.padding-after-slice", after_slice(padding), after_slice(padding, {0, 2, 0, 0}));
  add(old, "legacy.dilated-zero-point", dilated_unsigned(2), dilated_unsigned(3));
  add(u55_with("3.9"), "legacy.slice-offset", cut({2, 2, 2}, {1, 1, 1}), cut({2, 2, 2}, {1, 1, 1}, {.offset = true}));
  add(old, "legacy.stride-after-slice", after_slice(strided(8, 8, {2, 1})), after_slice(strided(8, 8, {1, 2})));
  add(u55_with("4.2"), "legacy.stride-after-slice", after_slice(strided(8, 8, {1, 2})),
      after_slice(strided(8, 8, {1, 3})));
  add(old, "legacy.slice-of-slice", after_slice(rows_from(0)), after_slice(rows_from(1)));
}};

/// The oldest release from which on every one takes the operator without a hazard.
std::string clean_since(std::string_view npu, const Operator& op) {
  std::string since = "never";
  for (const Prebuilt& entry : prebuilt_targets()) {
    if (entry.target.name != npu) continue;
    if (!broken(entry.target, op).empty()) break;
    since = entry.vela;
  }
  return since;
}

TEST_CASE("each release of the Python core brings what its source shows") {
  const Operator product = fully_connected({1, 4});
  CHECK(clean_since("ethos-u65", strided(4, 4, {})) == "3.9");
  CHECK(clean_since("ethos-u65", transpose({2, 3}, {1, 0})) == "3.10");
  CHECK(clean_since("ethos-u65", padded(ops::mirror_pad, {1, 3, 3, 2}, {0, 0, 1, 0, 0, 0, 0, 0})) == "3.11");
  CHECK(clean_since("ethos-u65", cut({4, 4, 4}, {1, 2, 1})) == "3.12");
  CHECK(clean_since("ethos-u65", with_input(product, 1, product.inputs[1].per_axis({1, 2}, {0, 0}))) == "4.0");
  CHECK(clean_since("ethos-u65", padded_channels()) == "4.1");
  CHECK(clean_since("ethos-u65", resize({1, 1, 4, 2}, {1, 8})) == "4.2");
  CHECK(clean_since("ethos-u65", unary(ops::relu_0_to_1, DataType::int8)) == "4.3");
  CHECK(clean_since("ethos-u65", dilated_unsigned(3)) == "4.5");
  CHECK(clean_since("ethos-u65", relu({2, 2, 2, 2})) == "5.0");
  CHECK(clean_since("ethos-u65", made(ops::neg, {map({4})})) == "5.1");
}

TEST_CASE("each release for the Ethos-U85 brings what its source shows") {
  CHECK(clean_since("ethos-u85", strided(4, 4, {})) == "4.0");
  CHECK(clean_since("ethos-u85", sum({3, 1}, {1, 4})) == "4.1");
  CHECK(clean_since("ethos-u85", padded(ops::mirror_pad, {1, 3, 3, 2}, {0, 0, 1, 0, 0, 0, 0, 0})) == "4.2");
  CHECK(clean_since("ethos-u85", unary(ops::log, DataType::int8)) == "4.3");
  CHECK(clean_since("ethos-u85", average({4, 4}, {4, 4})) == "4.4");
  CHECK(clean_since("ethos-u85", upsample(2, 2, {3, 3})) == "4.5");
  CHECK(clean_since("ethos-u85", Operator{ops::abs, {{DataType::int32, {2}}}, {{DataType::int32, {2}}}}) == "5.0");
}

TEST_CASE("forcing weights to be symmetric moves a convolution to the NPU, where it is wrong") {
  using Ids = std::vector<std::string>;
  const Operator plain = strided(4, 4, {});
  const Operator asymmetric = with_input(plain, 1, plain.inputs[1].quantized(0.5F, 1));
  const Target forced = require_target("ethos-u65-512", "4.2.0 --force-symmetric-int-weights");
  CHECK_FALSE(check(u55_with("4.2"), asymmetric.view()).valid);
  CHECK(check(forced, asymmetric.view()).valid);
  CHECK(broken(forced, asymmetric) == Ids{"legacy.forced-zero-point"});
  CHECK(broken(forced, strided(7, 7, {4, 1})) == Ids{"legacy.stride"});
  CHECK(forced.name == "ethos-u65-512");
  CHECK(broken(u55_with("--force-symmetric-int-weights"), asymmetric).empty());
}

}  // namespace opgate::test::python_core_releases_test
