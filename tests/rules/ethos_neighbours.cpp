#include <string>
#include <vector>

#include <opgate/analysis/segments.hpp>
#include <opgate/analysis/verdicts.hpp>

#include "rules/ethos_operators.hpp"
#include "support/checks.hpp"

namespace opgate::test::ethos_neighbours_test {

using namespace ethos;
using Op = OpType;

/// A letter for each operator: N on the NPU, m merged into another, u unused, C on the CPU.
std::string placement(const Graph& graph, const Target& target = u55(), const CheckOptions& options = {}) {
  std::string letters;
  const ModelVerdicts model = check_model(graph, target, options);
  for (const Verdict& verdict : model.subgraphs[0]) {
    const char kept = verdict.merged_into ? 'm' : 'N';
    const char used = verdict.supported() ? kept : 'C';
    letters += verdict.unused ? 'u' : used;
  }
  return letters;
}

Ids violations(const Graph& graph, const Target& target = u55()) {
  Ids ids;
  const ModelVerdicts model = check_model(graph, target);
  for (const Verdict& verdict : model.subgraphs[0]) {
    for (const Violation& violation : verdict.violations) ids.emplace_back(violation.rule().id);
  }
  return ids;
}

TEST_CASE("the dilation pattern is merged into its convolution") {
  const Graph graph = chain(dilation_pattern());
  CHECK(placement(graph) == "mNm");
  CHECK(violations(graph).empty());

  GraphEditor editor{graph.subgraphs()[0]};
  passes::merge_dilation(editor, {u55()});
  REQUIRE(editor.result().nodes.size() == 1);
  const OpView op = editor.node(1).op;
  CHECK(op.kernel.dilation == Extent{2, 2});
  CHECK(op.border() == Border{2, 2, 2, 2});
  CHECK(Dims{1, 8, 8, 2} == op.data().shape);
  CHECK(Dims{1, 8, 8, 2} == op.output().shape);
}

TEST_CASE("a 1-D pattern takes its reshapes along") {
  CHECK(placement(chain(dilation_pattern_1d(true))) == "mmNmm");
  CHECK(violations(chain(dilation_pattern_1d(true))).empty());
}

TEST_CASE("the pattern stays apart if its convolution cannot be merged") {
  std::vector<Operator> activated = dilation_pattern();
  activated[1].activation = Activation::relu;
  CHECK(placement(chain(activated)) == "CNC");

  const Graph strided = chain(dilation_pattern({4, 4, 4, 4}, {.stride = {4, 4}}));
  CHECK(placement(strided) == "CNC");
  CHECK(placement(strided, u85()) == "mNm");
  CHECK(placement(chain(dilation_pattern()), u55(), {.ignored = {Op::batch_to_space_nd}}) == "CNC");
}

TEST_CASE("a second reader keeps the pattern apart, unless it is unused") {
  const auto with_reader = [](bool is_output) {
    const std::vector<Operator> ops = dilation_pattern();
    GraphBuilder builder;
    for (const Tensor& tensor :
         {ops[0].inputs[0], ops[0].inputs[1], ops[0].inputs[2], ops[0].outputs[0], ops[1].inputs[1], ops[1].outputs[0],
          ops[2].inputs[2], ops[2].outputs[0], ops[0].outputs[0]}) {
      builder.add_tensor(tensor);
    }
    builder.add_node(ops[0].view(), {{0, 1, 2}, {3}});
    builder.add_node(ops[1].view(), {{3, 4}, {5}});
    builder.add_node(ops[2].view(), {{5, 1, 6}, {7}});
    builder.add_node({.type = Op::relu}, {{3}, {8}});
    builder.set_outputs(is_output ? std::vector{7, 8} : std::vector{7});
    return std::move(builder).finish();
  };
  CHECK(placement(with_reader(true)) == "CNCN");
  CHECK(placement(with_reader(false)) == "mNmu");
}

TEST_CASE("a pattern that Vela merges wrongly is a hazard") {
  const Ids hazard{"vela.dilation-pattern"};
  CHECK(violations(chain(dilation_pattern({4, 0, 2, 2}))) == hazard);
  CHECK(violations(chain(dilation_pattern({2, 2, 2, 2}, {.stride = {2, 2}}))) == hazard);
  CHECK(violations(chain(dilation_pattern({2, 2, 2, 2}, {.dilation = {2, 1}}))) == hazard);
  CHECK(violations(chain(dilation_pattern_1d(false))) == hazard);
  CHECK(violations(chain(dilation_pattern_1d(true, {4, 0}))) == hazard);
  CHECK(violations(chain(dilation_pattern({0, 0, 0, 0}, {.padding = Padding::same}))).empty());
}

TEST_CASE("a PAD counts as the padding of the convolution that it is folded into") {
  CHECK(violations(chain(padded_conv(1, 3, 4))) == Ids{"vela.folded-padding"});
  CHECK(violations(chain(padded_conv(1, 3, 4)), u85()).empty());
  CHECK(violations(chain(padded_conv(1, 3, 3))).empty());
  CHECK(violations(chain(padded_conv(128, 129, 1)), u85()) == Ids{"vela.truncated-padding"});
  CHECK(violations(chain(padded_conv(128, 128, 1)), u85()).empty());
}

/// Copies one variable to the model's output and its input to the variable.
Graph delay_line(DataType type) {
  GraphBuilder builder;
  for (const Tensor& tensor : {Tensor{resource}, image(type), image(type)}) builder.add_tensor(tensor);
  builder.add_node({.type = Op::var_handle}, {{}, {0}});
  builder.add_node({.type = Op::read_variable}, {{0}, {1}});
  builder.add_node({.type = Op::assign_variable}, {{0, 2}, {}});
  builder.set_inputs({2});
  builder.set_outputs({1});
  return std::move(builder).finish();
}

TEST_CASE("variables reach only Ethos-U85, from Vela 5.2, and take their handle along") {
  CHECK(placement(delay_line(int8), u85()) == "mNN");
  CHECK(placement(delay_line(float32), u85()) == "CCC");
  CHECK(placement(delay_line(int8), u85("5.1")) == "CCC");
  CHECK(placement(delay_line(int8), u55()) == "CCC");
}

/// The operator, with one operand computed from the shape of its data.
Graph with_computed(const Operator& op, std::size_t operand, bool exported = false) {
  GraphBuilder builder;
  Links links{.outputs = {builder.add_tensor(op.outputs[0])}};
  for (const Tensor& input : op.inputs) links.inputs.push_back(builder.add_tensor(input));
  const TensorId data = links.inputs[op.view().data_operand().index];
  links.inputs[operand] = builder.add_tensor({int32, {4}});
  builder.add_node({.type = Op::shape}, {{data}, {links.inputs[operand]}});
  builder.add_node(op.view(), links);
  builder.set_inputs({data});
  builder.set_outputs({links.outputs[0], exported ? links.inputs[operand] : no_tensor});
  return std::move(builder).finish();
}

TEST_CASE("what computes only the shape of a reshape or a resize on the NPU is unused") {
  const auto alike = [](Op type, const Tensor& tensor) { return Operator{type, {tensor, int32_list({})}, {tensor}}; };
  for (const Target& target : {u55(), u55("5.1"), u85(), u85("5.1")}) {
    CHECK(placement(with_computed(alike(Op::reshape, image(int8)), 1), target) == "uN");
    CHECK(placement(with_computed(alike(Op::resize_bilinear, image(int8)), 1), target) == "uN");
    CHECK(placement(with_computed(alike(Op::reshape, image(int8)), 1, true), target) == "CN");
    CHECK(placement(with_computed(alike(Op::reshape, image(float32)), 1), target) == "CC");
  }
  const Tensor pixel = map({1, 1, 1, 1});
  CHECK(placement(with_computed({Op::transpose_conv, {int32_list({}), pixel.filled(1), pixel}, {pixel}}, 0)) == "CN");

  const Graph graph = with_computed(alike(Op::reshape, image(int8)), 1);
  const Partition parts = partition(graph.subgraphs()[0], placements_of(check_model(graph, u55()).subgraphs[0]));
  CHECK(parts.segments.at(0).inputs == graph.subgraphs()[0].inputs);
}

TEST_CASE("Vela reads an unused operator, but does not lower it") {
  GraphBuilder builder;
  for (const Tensor& tensor : {map({1, 0}), map({1, 0}), image(float32), image(float32)}) builder.add_tensor(tensor);
  builder.add_node({.type = Op::relu}, {{0}, {1}});
  builder.add_node({.type = Op::hard_swish}, {{2}, {3}});
  builder.add_node({.type = Op::add, .activation = Activation::sign_bit}, {{0, 0}, {builder.add_tensor(map({1, 0}))}});
  const Graph graph = std::move(builder).finish();
  CHECK(placement(graph) == "uuu");
  CHECK(violations(graph) == Ids{"vela.input-type", "tensor.type"});
}

}  // namespace opgate::test::ethos_neighbours_test
