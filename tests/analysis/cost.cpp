#include <opgate/analysis/cost.hpp>
#include <opgate/analysis/policy.hpp>
#include <opgate/prebuilt.hpp>

#include "analysis/network.hpp"
#include "support/catch.hpp"

namespace opgate::test::cost_test {

using enum OpType;

std::int64_t macs(const Operator& op) { return multiply_accumulates(op.view()); }

TEST_CASE("Multiply-accumulates follow each layer's arithmetic") {
  const Tensor image = int8s({1, 10, 10, 4});
  CHECK(macs({conv_2d, {image, int8s({6, 3, 3, 4})}, {int8s({1, 8, 8, 6})}}) == 8 * 8 * 6 * 3 * 3 * 4);
  CHECK(macs({conv_2d, {image, int8s({6, 3, 3, 2})}, {int8s({1, 8, 8, 6})}}) == 8 * 8 * 6 * 3 * 3 * 2);
  CHECK(macs({depthwise_conv_2d, {image, int8s({1, 3, 3, 8})}, {int8s({1, 8, 8, 8})}}) == 8 * 8 * 8 * 3 * 3);
  CHECK(macs({transpose_conv, {{}, int8s({6, 3, 3, 4}), image}, {int8s({1, 20, 20, 6})}}) == 10 * 10 * 4 * 6 * 3 * 3);
  CHECK(macs({fully_connected, {int8s({2, 7}), int8s({5, 7})}, {int8s({2, 5})}}) == 2 * 5 * 7);
  CHECK(macs({batch_matmul, {int8s({3, 2, 7}), int8s({3, 7, 5})}, {int8s({3, 2, 5})}}) == 3 * 2 * 5 * 7);
  CHECK(macs({batch_matmul, {int8s({7, 2}), int8s({7, 5})}, {int8s({2, 5})}, {}, {}, {.adj_x = true}}) == 2 * 5 * 7);
  CHECK(macs({unidirectional_sequence_lstm, {int8s({1, 9, 7}), int8s({5, 7}), int8s({5, 5})}, {int8s({1, 9, 5})}}) ==
        9 * 60);
  CHECK(macs({resize_bilinear, {image}, {int8s({1, 20, 20, 4})}}) == 20 * 20 * 4 * 4);
  CHECK(macs({relu, {image}, {image}}) == 0);
}

TEST_CASE("Multiply-accumulates stay in range whatever the shapes") {
  const Tensor huge = int8s({1 << 30, 1 << 30, 1 << 30, 1 << 30});
  CHECK(macs({conv_2d, {huge, huge}, {huge}}) == saturated);
  CHECK(macs({fully_connected, {{}, int8s({5, 7})}, {int8s({unknown_dim, 5})}}) == 35);
  CHECK(macs({conv_2d}) == 0);
}

TEST_CASE("Cost counts each crossing tensor once, over every subgraph, and nothing that is unused") {
  Network net;
  const TensorId small = net.conv(net.input(int8s({1, 2, 2, 8})));
  const TensorId large = net.add({tile}, {small, net.tensor(int32_list({1, 8, 8, 1}))}, int8s({1, 16, 16, 8}));
  const TensorId pooled =
      net.add({.type = max_pool_2d, .kernel = {.size = {4, 4}, .stride = {4, 4}}}, {large}, int8s({1, 4, 4, 8}));
  const TensorId sum = net.map({add}, {net.map({sin}, {pooled}), net.map({cos}, {pooled})});
  net.map({sin}, {large});
  net.next_subgraph({sum});
  const Graph graph = net.finish({net.conv(net.input(floats({1, 1, 1, 2})))});

  const Cost cost = cost_of(graph, check_model(graph, require_target("ethos-u55")));
  CHECK(cost.npu_operators == 4);
  CHECK(cost.cpu_operators == 3);
  CHECK(cost.npu_macs == 2 * 2 * 8 * 8);
  CHECK(cost.cpu_macs == 4);
  CHECK(cost.segments == 2);
  CHECK(cost.crossing_bytes == 3 * 128);
  // The tiled tensor is larger, but never leaves its segment.
  CHECK(cost.largest_tensor->id == pooled);
  CHECK(cost.largest_tensor->bytes == 128);
}

TEST_CASE("A dynamic size counts as what the inputs make it, and not as the 1 that is stored") {
  const auto open_batch = [](Tensor tensor) {
    tensor.traits.dynamic_axes = 1;
    return tensor;
  };
  Network net;
  const TensorId image = net.input(open_batch(int8s({1, 4, 4, 8})));
  const TensorId phases =
      net.add({space_to_batch_nd}, {image, net.tensor(int32_list({2, 2}))}, open_batch(int8s({1, 2, 2, 8})));
  const Graph graph = net.finish({net.conv(phases)});
  const Cost cost = cost_of(graph, check_model(graph, require_target("ethos-u55")));
  CHECK(cost.npu_macs == 4 * 4 * 8 * 8);
  CHECK(cost.crossing_bytes == 4 * 4 * 8);
}

TEST_CASE("A policy excuses an operator by its type, or by all of the rules that it breaks") {
  const Graph graph = graph_of({arg_max, {int8s({1, 200, 4}), int32_scalar(1)}, {Tensor{DataType::int32, {1, 4}}}});
  const ModelVerdicts verdicts = check_model(graph, require_target("ethos-u55"));
  const auto passes = [&](const Policy& policy) { return find_breaches(graph, verdicts, policy).empty(); };
  CHECK(passes({}));
  CHECK(passes({.fail_on_hazard = true}));
  CHECK_FALSE(passes({.fail_on_cpu = true}));
  CHECK(passes({.fail_on_cpu = true, .allowed_types = {arg_max}}));
  CHECK_FALSE(passes({.fail_on_cpu = true, .allowed_names = {"argmax.axis"}}));
  CHECK(passes({.fail_on_cpu = true, .allowed_names = {"argmax.axis", "argmax.depth"}}));
}

}  // namespace opgate::test::cost_test
