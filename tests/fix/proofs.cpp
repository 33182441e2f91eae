#include <array>

#include <opgate/compiler/run.hpp>
#include <opgate/graph/editor.hpp>
#include <opgate/report/fix.hpp>

#include "fix/models.hpp"

namespace opgate::test::fixing::proofs_test {

/// Puts an operator of one input in the place of any other, rightly or wrongly.
template <OpType Type>
std::string become(RewriteSite& site) {
  const Node node = site.editor.node(site.node);
  site.editor.add_node({.type = Type}, {{node.inputs[0]}, {node.outputs[0]}}, site.node);
  site.editor.erase(site.node);
  return "Use another operator.";
}

FixedModel with_own(const Operator& op, std::string (*apply)(RewriteSite&), Fidelity fidelity = Fidelity::one_step) {
  const std::array own{RewriteRule{.id = "mine", .ops = {op.type}, .fidelity = fidelity, .apply = apply}};
  return fixed(graph_of(op), {.rewrites = own});
}

TEST_CASE("A host's rewrite is kept only if it is right on the model's own numbers") {
  const Tensor x = map({300}, DataType::int16);
  const FixedModel right = with_own({cast, {x}, {x}}, become<quantize>, Fidelity::exact);
  REQUIRE(uses(right, "mine"));
  CHECK(right.changes[0].proof == Change::Proof::every_input);
  CHECK(right.changes[0].values_compared >= 65536);

  const FixedModel wrong = with_own({cast, {x}, {x}}, become<relu>);
  CHECK(wrong.changes.empty());
  CHECK(wrong.left.at(0).why == "mine would be 32768 steps off here.");
}

TEST_CASE("A rewrite that cannot be proven is not applied") {
  const FixedModel model = with_own({l2_normalization, {map({8})}, {map({8})}}, become<relu>);
  CHECK(model.changes.empty());
  CHECK(contains(model.left.at(0).why, "mine could not be proven: L2_NORMALIZATION"));
  CHECK(contains(error_of([] { with_own({cast, {map({8})}, {map({8})}}, nullptr); }), "a rewrite needs"));
}

TEST_CASE("A form that is more than a step off for these scales is not applied") {
  const Graph graph = in_float(elu, map({64}, DataType::int16).quantized(4e-6F));
  const FixedModel model = fixed(graph);
  CHECK(model.changes.empty());
  CHECK(model.file == write_tflite(graph));
  CHECK(contains(fix_text(model), "elu-16 would be"));
}

TEST_CASE("With --exact, a rewrite that may be a step off is applied only where every input shows that it is not") {
  CHECK(uses(fixed(in_float(elu, map({64})), {.exact = true}), "elu-8"));
  const Tensor image = map({1, 12, 12, 2});
  const Graph pool = graph_of({average_pool_2d, {image}, {image}, {.size = {9, 9}, .padding = Padding::same}});
  CHECK(fixed(pool, {.exact = true}).changes.empty());
}

TEST_CASE("The cheapest form is taken") {
  CHECK(uses(fixed(in_float(square, map({4000}))), "square"));
  const auto reversed = [](std::int32_t depth) {
    const Tensor x = map({1, 4, 4, depth});
    return fixed(graph_of({reverse_v2, {x, int32_list({3})}, {x}})).changes.at(0).description;
  };
  CHECK(contains(reversed(32), "CONV_2D"));
}

TEST_CASE("An open batch stays open, or else is fixed only with leave") {
  Tensor from = map({1, 3, 5, 8}), to = map({1, 6, 10, 2});
  from.traits.dynamic_axes = to.traits.dynamic_axes = 1;
  const FixedModel shuffled = fixed(graph_of({depth_to_space, {from}, {to}, {}, {}, {.block_size = 2}}));
  CHECK((uses(shuffled, "pixel-shuffle") && shuffled.ports.empty()));
  CHECK(load_model(shuffled.file).subgraphs()[0].nodes[0].op.input(1).integer() == -1);

  const Graph over_batch = graph_of({sum, {from, int32_list({0, 1, 2})}, {map({8})}});
  CHECK(contains(fixed(over_batch).left.at(0).why, "with --change-ports"));
  const FixedModel frozen = fixed(over_batch, {.change_ports = true});
  CHECK((uses(frozen, "freeze-shapes") && frozen.left.empty()));
  CHECK(frozen.ports.at(0).before->shape[0] == -1);
}

TEST_CASE("A fixed model gives its source's results when it is run") {
  const Kernel by_5{.stride = {5, 5}, .padding = Padding::same};
  const Operator op{conv_2d, {map({1, 23, 19, 3}), weights({4, 7, 7, 3}), biases(4)}, {map({1, 5, 4, 4})}, by_5};
  const FixedModel model = fixed(graph_of(op));
  REQUIRE(model.changes.size() == 1);
  const Tensor image = weights({1, 23, 19, 3});
  const std::array<std::span<const std::byte>, 1> inputs{image.data};
  CHECK((Runner{graph_of(op)}.run(inputs) == Runner{load_model(model.file)}.run(inputs)));
}

}  // namespace opgate::test::fixing::proofs_test
