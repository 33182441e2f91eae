#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/bind/target.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

#include "analysis/network.hpp"
#include "support/catch.hpp"

namespace opgate::test::checking_test {

template <OpType Replacement>
void square_as(GraphEditor& editor, const Placer& placer) {
  for (const NodeId id : editor.find({OpType::square})) {
    if (!placer.may_rewrite(editor, id)) continue;
    const Node square = editor.node(id);
    editor.add_node({Replacement}, {{square.inputs[0], square.inputs[0]}, {square.outputs[0]}}, id);
    editor.erase(id);
  }
}

template <OpType Replacement>
Target u55_with_pass() {
  static constexpr std::array<Pass, 1> own{square_as<Replacement>};
  Target u55 = require_target("ethos-u55-128");
  u55.graph.passes = own;
  return u55;
}

Graph squares() {
  Network net;
  return net.finish({net.map({OpType::abs}, {net.map({OpType::square}, {net.input(int8s({4}))})})});
}

TEST_CASE("A host's pass decides both the verdict and the program") {
  const Graph graph = squares();
  CHECK_FALSE(check_model(graph, require_target("ethos-u55-128")).subgraphs[0][0].supported());
  const Verdict verdict = check_model(graph, u55_with_pass<OpType::mul>()).subgraphs[0][0];
  CHECK(verdict.supported());
  CHECK_FALSE(verdict.unused);

  const Program program = lower(graph, u55_with_pass<OpType::mul>());
  CHECK(program.cpu_operators.empty());
  REQUIRE(program.segments.size() == 1);
  CHECK(program.segments[0].primitives.front().type == PrimitiveType::mul);
  CHECK(program.segments[0].primitives.front().source == 0);
  CHECK(program.segments[0].primitives.back().source == 1);
}

TEST_CASE("What a pass makes is judged, and an ignored operator is left alone") {
  const Graph graph = squares();
  const Verdict verdict = check_model(graph, u55_with_pass<OpType::pow>()).subgraphs[0][0];
  CHECK_FALSE(verdict.supported());
  CHECK(verdict.violations.at(0).reason.step() == "as rewritten");
  CHECK_FALSE(
      check_model(graph, u55_with_pass<OpType::mul>(), {.ignored = {OpType::square}}).subgraphs[0][0].supported());
}

TEST_CASE("A convolution's own intermediates do not make it part of a pattern") {
  const Tensor image = int8s({1, 8, 8, 1});
  Operator conv{OpType::conv_2d, {image, int8s({1, 3, 3, 1}).filled(1)}, {int8s({1, 2, 2, 1})}, {.stride = {4, 4}}};
  for (int count = 1; count <= 2; ++count) {
    conv.intermediates.push_back(int32_list({0, 0, 1, 1, 1, 1, 0, 0}));
    const Verdict verdict = check_model(graph_of(conv), require_target("ethos-u55")).subgraphs[0][0];
    CHECK(verdict.supported());
    CHECK(verdict.violations.empty());
  }
}

TEST_CASE("An elementwise result that is stored as a scalar is none to its readers") {
  const auto reader_runs = [](OpType writer) {
    Network net;
    const TensorId result = net.add({writer}, {net.input(int8s({1, 1}))}, int8s({}));
    const Graph graph = net.finish({net.add({OpType::relu}, {result}, int8s({1, 1}))});
    return check_model(graph, require_target("ethos-u55")).subgraphs[0][1].supported();
  };
  CHECK(reader_runs(OpType::abs));
  CHECK_FALSE(reader_runs(OpType::relu));
}

TEST_CASE("Vela 4.0 merges a dilation pattern that it cannot run") {
  Network net;
  const TensorId block = net.tensor(int32_list({2, 2})), none = net.tensor(int32_list({0, 0, 0, 0}).with_shape({2, 2}));
  const TensorId split =
      net.add({OpType::space_to_batch_nd}, {net.input(floats({1, 4, 4, 2})), block, none}, floats({4, 2, 2, 2}));
  const TensorId inner = net.map({OpType::conv_2d}, {split, net.tensor(floats({2, 1, 1, 2}).filled(1))});
  const Graph graph = net.finish({net.add({OpType::batch_to_space_nd}, {inner, block, none}, floats({1, 4, 4, 2}))});
  CHECK(check_model(graph, require_target("ethos-u85", "4.0")).subgraphs[0][0].merged_into);
  CHECK_FALSE(check_model(graph, require_target("ethos-u85", "4.1")).subgraphs[0][0].merged_into);
}

TEST_CASE("A resize is placed by a stale shape_signature, as Vela does") {
  const auto verdict = [](const std::vector<std::int32_t>& signature) {
    GraphBuilder builder;
    Tensor larger = int8s({1, 8, 8, 2});
    larger.traits.stale_signature = true;
    const TensorId input = builder.add_tensor(int8s({1, 4, 4, 2})), size = builder.add_tensor(int32_list({8, 8}));
    const TensorId output = builder.add_tensor(larger);
    builder.current().stale_signatures = {{}, {}, Shape{signature}};
    builder.add_node({.type = OpType::resize_nearest_neighbor}, {{input, size}, {output}});
    builder.set_inputs({input});
    builder.set_outputs({output});
    const Graph graph = std::move(builder).finish();
    return check_model(graph, require_target("ethos-u55")).subgraphs[0][0].supported();
  };
  CHECK(verdict({-1, 16, 16, 2}));
  CHECK_FALSE(verdict({-1, 7, 8, 2}));
}

TEST_CASE("A tensor that no operator uses can stop the compiler") {
  for (const float scale : {1.0F, std::numeric_limits<float>::infinity()}) {
    Network net;
    const TensorId stray = net.tensor(int8s({4}).quantized(scale));
    const Graph graph = net.finish({net.map({OpType::abs}, {net.input(int8s({4}))})});
    const ModelVerdicts model = check_model(graph, require_target("ethos-u55"));
    CHECK(model.subgraphs[0][0].violations.empty());
    REQUIRE(model.violations.size() == (scale == 1 ? 0 : 1));
    for (const ModelViolation& violation : model.violations) {
      CHECK(violation.rule().id == "vela.finite-scales");
      CHECK(violation.tensor == stray);
    }
  }
}

struct SharedAfterAbs {
  static constexpr Kind kind = Kind::miscompiles;
  static constexpr std::string_view id = "test.shared", doc = "Not after a shared ABS.", why = "A test.",
                                    remedy = "None.";
  constexpr Result operator()(const OpView& op) const {
    if (op.producer() == nullptr || op.producer()->type != OpType::abs) return pass();
    const auto readers = op.producer()->flow(Operand::output()).readers;
    return fail("{} readers, {} elsewhere", readers.size(), std::ranges::count(readers, nullptr));
  }
};

struct OneSubgraph {
  static constexpr Kind kind = Kind::aborts;
  static constexpr Stage stage = Stage::reading;
  static constexpr std::string_view id = "test.subgraphs", doc = "One subgraph.", why = "A test.", remedy = "None.";
  Result operator()(const OpView& op) const {
    return op.model() == nullptr || op.model()->subgraphs().size() == 1 ? pass() : fail("it has more");
  }
};

struct Neighbourly {
  static constexpr std::string_view name = "neighbourly";
  static constexpr OpSet ops{OpType::abs, OpType::add};
  using sets = Sets<On<OpSet{OpType::add}, SharedAfterAbs{}>, On<OpSet::all(), OneSubgraph{}>>;
};

TEST_CASE("A hazard of lowering sees where its neighbours were placed") {
  Network net;
  const TensorId shared = net.map({OpType::abs}, {net.input(int8s({4}))});
  const Graph graph = net.finish({net.map({OpType::add}, {shared, shared}), net.map({OpType::sin}, {shared})});
  const ModelVerdicts model = check_model(graph, target<Neighbourly>);
  CHECK(to_string(model.subgraphs[0][1].violations.at(0).reason) == "2 readers, 1 elsewhere");
  CHECK(check_model(graph, target<Neighbourly>, {.ignored = {OpType::abs}}).subgraphs[0][1].violations.empty());
  CHECK(model.violations.empty());
}

TEST_CASE("A hazard of reading is asked about the model itself") {
  Network net;
  net.next_subgraph({net.input(int8s({4}))});
  const ModelVerdicts model = check_model(net.finish({net.input(int8s({4}))}), target<Neighbourly>);
  REQUIRE(model.violations.size() == 1);
  CHECK(model.violations[0].tensor == no_tensor);
}

}  // namespace opgate::test::checking_test
