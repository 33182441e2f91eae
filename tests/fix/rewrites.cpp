#include <deque>
#include <set>
#include <sstream>

#include <opgate/report/fix.hpp>
#include <opgate/report/report.hpp>

#include "fix/models.hpp"

namespace opgate::test::fixing::rewrites_test {

struct Case {
  std::string_view rewrite;
  Graph graph;
  Target target = u55();
};

Tensor open(Tensor tensor) {
  tensor.traits.dynamic_axes = 1;
  return tensor;
}

Graph resize(Extent from, Extent to, const Attributes& options, std::int32_t batch = 1) {
  return graph_of({resize_bilinear,
                   {map({batch, from.h, from.w, 2}), int32_list({to.h, to.w})},
                   {map({batch, to.h, to.w, 2})},
                   {},
                   {},
                   options});
}

template <class Build>
Graph built(Build build) {
  Network net;
  const TensorId output = build(net);
  return net.finish({output});
}

void add_functions(std::deque<Case>& cases) {
  const Tensor x = map({1, 4, 4, 3}), wide = map({1, 8, 8, 8}, DataType::int16), big = map({1, 64, 64, 8});
  cases.push_back({"square", in_float(square, big)});
  cases.push_back({"sqrt", in_float(sqrt, big.quantized(0.04F, -128))});
  cases.push_back({"hard-swish-16", in_float(hard_swish, wide)});
  cases.push_back({"elu-8", in_float(elu, x)});
  cases.push_back({"elu-16", in_float(elu, wide)});
  cases.push_back({"constant-factor", in_float(neg, big)});
  cases.push_back({"table", in_float(sin, x)});
  cases.push_back({"table", in_float(floor, map({5}, DataType::uint8))});
  cases.push_back({"requantize", built([&](Network& net) { return net.quantize(net.dequantize(net.input(x))); })});
  cases.push_back(
      {"sum-in-pairs", built([&](Network& net) {
         return net.quantize(net.map({add_n}, {net.dequantize(net.input(x)), net.dequantize(net.input(x))}));
       })});
  cases.push_back({"move-integers", built([&](Network& net) {
                     return net.quantize(net.add(
                         {reshape}, {net.dequantize(net.input(x)), net.tensor(int32_list({48}))}, floats({48})));
                   })});
}

void add_windows(std::deque<Case>& cases) {
  const Tensor image = map({1, 24, 24, 2}), small = map({1, 6, 6, 2});
  const Kernel by_4{.size = {7, 7}, .stride = {4, 4}, .padding = Padding::same};
  const auto add = [&cases](std::string_view rewrite, const Operator& op, std::string_view vela = "5.2") {
    cases.push_back({rewrite, graph_of(op), u55(vela)});
  };
  add("large-stride", {conv_2d, {image, weights({2, 7, 7, 2}), biases(2)}, {small}, by_4});
  add("large-stride", {depthwise_conv_2d, {image, weights({1, 7, 7, 2}), biases(2)}, {small}, by_4});
  add("large-stride", {max_pool_2d, {image}, {small}, by_4}, "4.2");
  add("large-stride", {average_pool_2d, {image}, {small}, {.size = {4, 4}, .stride = {4, 4}}}, "4.2");
  add("explicit-padding", {max_pool_2d,
                           {map({1, 60, 60, 2})},
                           {map({1, 2, 2, 2})},
                           {.size = {33, 33}, .stride = {31, 31}, .padding = Padding::same}});
  add("patch-convolution",
      {conv_2d, {map({1, 32, 32, 3}), weights({16, 8, 8, 3}), biases(16)}, {map({1, 4, 4, 16})}, {.stride = {8, 8}}});
  add("padded-average", {average_pool_2d, {image}, {image}, {.size = {9, 9}, .padding = Padding::same}});
  add("transpose-conv", {transpose_conv, {int32_list({1, 24, 24, 2}), weights({2, 7, 7, 2}), small}, {image}, by_4});
  add("full-convolution",
      {depthwise_conv_2d,
       {small, weights({1, 1, 1, 4}), biases(4)},
       {map({1, 6, 6, 4})},
       {},
       {},
       {.depth_multiplier = 2}},
      "4.2");
  add("plain-options",
      {depthwise_conv_2d, {small, weights({1, 1, 1, 2}), biases(2)}, {small}, {}, {}, {.depth_multiplier = 7}});
  add("constant-matmul", {batch_matmul, {map({2, 6, 4}), weights({4, 3})}, {map({2, 6, 3})}}, "4.2");
  cases.push_back({"bilinear-4", resize({3, 4}, {12, 16}, {.half_pixel_centers = true})});
  cases.push_back({"bilinear-4", resize({3, 4}, {24, 32}, {.half_pixel_centers = true})});
  cases.push_back({"resize-chain", resize({3, 3}, {33, 33}, {.align_corners = true})});
  cases.push_back({"resize-down", resize({8, 8}, {4, 4}, {.half_pixel_centers = true})});
  cases.push_back({"batch-resize", resize({4, 4}, {8, 8}, {}, 2)});
  cases.push_back(
      {"copy-between", built([&](Network& net) {
         const TensorId part = net.add({strided_slice},
                                       {net.input(image), net.tensor(int32_list({0, 0, 0, 0})),
                                        net.tensor(int32_list({1, 24, 24, 2})), net.tensor(int32_list({1, 4, 4, 1}))},
                                       small);
         return net.map({.type = max_pool_2d, .kernel = {.size = {3, 3}, .padding = Padding::same}}, {part});
       })});
}

void add_movements(std::deque<Case>& cases) {
  const Tensor x = map({1, 6, 5, 4}), bytes = x.with_type(DataType::uint8), positions{DataType::int32, {1, 5, 4}};
  const auto add = [&cases](std::string_view rewrite, const Operator& op, const Target& target = u55()) {
    cases.push_back({rewrite, graph_of(op), target});
  };
  add("reduce-axes", {mean, {x, int32_list({3})}, {map({1, 6, 5})}});
  add("reduce-axes", {sum, {x, int32_list({1, 3})}, {map({1, 5})}});
  add("reduce-axes", {mean, {map({1, 5000, 4}), int32_list({1})}, {map({1, 4})}});
  add("extreme-as-pool", {reduce_min, {x, int32_list({1})}, {map({1, 5, 4})}}, u55("4.2"));
  add("sum-as-convolution", {sum, {x, int32_list({1, 2})}, {map({1, 4})}}, u55("4.2"));
  add("arg-max-last", {arg_min, {x, int32_scalar(1)}, {positions}});
  add("pixel-shuffle", {depth_to_space, {x}, {map({1, 12, 10, 1})}, {}, {}, {.block_size = 2}});
  add("transpose-in-steps", {space_to_depth, {map({1, 12, 10, 1})}, {x}, {}, {}, {.block_size = 2}}, u55("4.2"));
  add("constant-gather", {gather, {x, int32_list({4, 0, 1})}, {map({1, 3, 5, 4})}, {}, {}, {.axis = 1}});
  add("constant-gather", {reverse_v2, {map({1, 2, 2, 200}), int32_list({3})}, {map({1, 2, 2, 200})}});
  add("constant-gather", {gather_nd, {x, int32_list({0, 5, 0, 2}).with_shape({2, 2})}, {map({2, 5, 4})}});
  const Tensor margins = int32_list({0, 0, 1, 0}).with_shape({2, 2}), parts = map({4, 3, 3, 4});
  add("batch-shuffle", {space_to_batch_nd, {x, int32_list({2, 2}), margins}, {parts}});
  add("batch-shuffle", {batch_to_space_nd, {parts, int32_list({2, 2}), margins}, {x}});
  add("pad-by-joining", {padv2, {map({3, 4}), margins, map({1}).filled(7)}, {map({3, 5})}}, u55("4.2"));
  cases.push_back({"transpose-in-steps", built([&](Network& net) {
                     const TensorId groups = net.add({reshape}, {net.input(x), net.tensor(int32_list({1, 6, 5, 2, 2}))},
                                                     map({1, 6, 5, 2, 2}));
                     const TensorId shuffled = net.map({transpose}, {groups, net.tensor(int32_list({0, 1, 2, 4, 3}))});
                     return net.add({reshape}, {shuffled, net.tensor(int32_list({1, 6, 5, 4}))}, x);
                   }),
                   u55("4.2")});
  add("signed-data", {transpose, {bytes, int32_list({0, 2, 1, 3})}, {bytes.with_shape({1, 5, 6, 4})}});
  add("one-image", {OpType::add, {map({2, 6, 5, 4}), map({4})}, {map({2, 6, 5, 4})}}, u55("4.2"));
  add("broadcast-first", {mul, {map({1, 6, 5, 1}), weights({4})}, {x}}, u55("4.2"));
  add("keep-scale", {reshape, {x, int32_list({120})}, {map({120}).quantized(0.1F, -9)}});

  const Target micro = require_target("tflite-micro");
  add("join-in-groups", {concatenation, std::vector(12, map({2})), {map({24})}}, micro);
  add("plain-options",
      {pad, {map({2}), int32_list({}).with_type(DataType::int64).with_shape({1, 2}).filled(1)}, {map({4})}}, micro);
  add("padded-batches",
      {space_to_batch_nd, {x, int32_list({2, 2}), int32_list({0, 0, 1, 0}).with_shape({2, 2})}, {map({4, 3, 3, 4})}},
      micro);
  add("int32-output", {arg_max, {x, int32_scalar(1)}, {positions.with_type(DataType::int64)}}, micro);
  cases.push_back({"int32-positions", built([&](Network& net) {
                     const TensorId wide =
                         net.add({arg_max}, {net.input(x), net.tensor(int32_scalar(3))}, {DataType::int64, {1, 6, 5}});
                     return net.add({cast}, {wide}, {DataType::int32, {1, 6, 5}});
                   })});
}

void add_storage(std::deque<Case>& cases) {
  const Tensor x = map({1, 4, 4, 3});
  cases.push_back({"float-io", built([](Network& net) {
                     return net.dequantize(net.conv(net.quantize(net.input(floats({1, 2, 2, 4})))));
                   })});
  cases.push_back({"bool-output", graph_of({greater, {x, map({}).filled(20)}, {{DataType::boolean, x.shape}}})});
  cases.push_back({"cast-input", built([](Network& net) {
                     return net.quantize(net.add({cast}, {net.input({DataType::uint8, {8}})}, floats({8})));
                   })});
  cases.push_back({"stale-shapes", built([&](Network& net) {
                     return net.map({relu}, {net.add({abs}, {net.input(x)}, map({1, 1}))});
                   })});
  cases.push_back(
      {"freeze-shapes", built([&](Network& net) {
         const TensorId input = net.input(open(x)), sizes = net.add({shape}, {input}, {DataType::int32, {4}});
         return net.map({add}, {input, net.add({fill}, {sizes, net.tensor(map({}).filled(9))}, open(x))});
       })});
  cases.push_back({"unused-operators", built([&](Network& net) {
                     net.map({hard_swish}, {net.input(floats({4}))});
                     return net.map({relu}, {net.input(x)});
                   })});
  cases.push_back({"unused-tensors", built([&](Network& net) {
                     net.tensor({DataType::int2, {4}});
                     return net.map({relu}, {net.input(x)});
                   })});
  cases.push_back({"state-io", built([&](Network& net) {
                     const TensorId handle = net.add({var_handle}, {}, {DataType::resource});
                     const TensorId total = net.map({add}, {net.input(x), net.add({read_variable}, {handle}, x)});
                     net.link({assign_variable}, {{handle, total}});
                     return total;
                   })});
}

const std::deque<Case>& all_cases() {
  static const std::deque<Case> cases = [] {
    std::deque<Case> all;
    for (const auto add_some : {add_functions, add_windows, add_movements, add_storage}) add_some(all);
    return all;
  }();
  return cases;
}

TEST_CASE("Each rewrite mends a model, which check foresees and a second fix leaves alone") {
  for (const auto& [rewrite, graph, target] : all_cases()) {
    const Bytes file = write_tflite(graph);
    const FixedModel model = fix_model(file, target, {.change_ports = true});
    INFO(rewrite << ": " << fix_text(model));
    CHECK(uses(model, rewrite));
    CHECK(model.left.empty());
    CHECK(fix_model(model.file, target, {.change_ports = true}).changes.empty());

    const Graph given = load_model(file);
    CHECK((make_report(given, target).fix.with_changed_ports == FixForecast::Left{}));
  }
}

TEST_CASE("Without leave the ports stay, and with --exact no error is made") {
  for (const auto& [rewrite, graph, target] : all_cases()) {
    const FixedModel model = fixed(graph, {.exact = true}, target);
    INFO(rewrite << ": " << fix_text(model));
    CHECK((model.ports.empty() || rewrite == "stale-shapes"));
    for (const Change& change : model.changes) CHECK(change.error == 0);
  }
}

TEST_CASE("A model of any length is mended throughout, but for a result that is also read far away") {
  // To check the whole of the longer one for each trial would pass the search's limit.
  const std::size_t blocks = GENERATE(3, 700);
  const Tensor integers = map({1, 4});
  Network net;
  TensorId x = net.input(integers), first_square = no_tensor;
  for (std::size_t i = 0; i < blocks; ++i) {
    const TensorId real = net.map({square}, {net.dequantize(x)});
    if (i == 0) first_square = real;
    x = net.map({relu}, {net.add({quantize}, {real}, integers)});
  }
  const TensorId far = net.map(custom_op("mine"), {net.dequantize(x), first_square});
  const FixedModel model = fixed(net.finish({far}));
  CHECK(model.changes.size() == blocks - 1);

  const Graph graph = load_model(model.file);
  const Subgraph& result = graph.subgraphs()[0];
  const Node& last = result.nodes.back();
  REQUIRE(last.op.type == custom);
  CHECK(result.nodes.at(detail::producers(result)[last.inputs[1]]).op.type == square);
  std::set<std::string_view> names;
  for (const GraphTensor& tensor : result.tensors) CHECK((tensor.name.empty() || names.insert(tensor.name).second));
}

TEST_CASE("Every rewrite has a case, and names only rules that exist") {
  std::set<std::string_view> tested{"sparse-weights", "memory-plan"}, rules;  // Those two are in files.cpp.
  for (const Case& each : all_cases()) tested.insert(each.rewrite);
  for (const Prebuilt& entry : prebuilt_targets()) {
    for (const RuleInfo& rule : entry.target.rules) rules.insert(rule.id);
  }
  for (const RewriteRule& rewrite : builtin_rewrites()) {
    INFO(rewrite.id);
    CHECK(tested.contains(rewrite.id));
    std::istringstream ids{std::string{rewrite.rules}};
    for (std::string id; ids >> id;) {
      INFO(id);
      CHECK(rules.contains(id));
    }
  }
}

TEST_CASE("A damaged model is fixed or refused, and is never made worse") {
  std::mt19937 random{7};
  for (const auto& [rewrite, graph, target] : all_cases()) {
    const Bytes sound = write_tflite(graph);
    for (int trial = 0; trial < (sound.size() < 1500 ? 25 : 5); ++trial) {
      Bytes file = sound;
      file[random() % file.size() / 4 * 4] = static_cast<std::byte>(random() % 12);
      try {
        const FixedModel model = fix_model(file, target, {.change_ports = true});
        INFO(rewrite << " " << trial << ": " << fix_text(model));
        REQUIRE(model.after.hazards <= model.before.hazards);
      } catch (const Error& error) {
        REQUIRE(error.code() != ErrorCode::invalid);
      }
    }
  }
}

}  // namespace opgate::test::fixing::rewrites_test
