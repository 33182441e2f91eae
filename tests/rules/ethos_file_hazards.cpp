#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

#include <opgate/analysis/verdicts.hpp>

#include "rules/ethos_operators.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"

/// The hazards that lie in how a model is stored, each beside the nearest model that Vela gets right.
namespace opgate::test::ethos_file_hazards_test {

using namespace ethos;
using Op = OpType;

Operator without_options(Operator op) {
  op.options_omitted = true;
  return op;
}

Tensor opened(Tensor tensor, std::uint32_t axes = 1) {
  tensor.traits.dynamic_axes = axes;
  return tensor;
}

/// A RELU, in a file that also holds whatever `add` puts there.
template <class Add>
Graph relu_beside(Add add) {
  GraphBuilder builder;
  const Links links{{builder.add_tensor(image(), "input")}, {builder.add_tensor(image(), "output")}};
  builder.add_node({.type = Op::relu}, links);
  builder.set_inputs(links.inputs);
  builder.set_outputs(links.outputs);
  add(builder);
  return std::move(builder).finish();
}

Graph with_unused(const Tensor& tensor) {
  return relu_beside([&tensor](GraphBuilder& builder) { builder.add_tensor(tensor, "unused"); });
}

Graph with_metadata(std::string_view name) {
  static constexpr auto plan = to_bytes(std::array{0, 1, 2, 64, 128});
  return relu_beside([name](GraphBuilder& builder) { builder.borrow_metadata({name, plan}); });
}

const Boundaries files{[](Cases& add) {
  add(u55(), "vela.finite-scales", with_unused(image()),
      with_unused(image().quantized(std::numeric_limits<float>::infinity())));
  add(u55(), "vela.tensor-type", with_unused(image(bfloat16)), with_unused(image(unknown)));
  add(u55(), "vela.memory-plan", with_metadata("notes"), with_metadata("OfflineMemoryAllocation"));
  add(u55(), "vela.missing-options", without_options(binary(Op::add, image())), without_options(dense()));
  const auto doubled = [](DataType type) {
    return without_options(make(Op::resize_bilinear, {image(type), int32_list({8, 8})}));
  };
  add(u55(), "vela.missing-options", doubled(float32), doubled(int8));
}};

const Boundaries constants{[](Cases& add) {
  const auto stored = [](const Operator& op, bool TensorView::*flag) {
    return op.with([flag](Operator& copy) { copy.inputs[1].traits.*flag = true; });
  };
  const Operator to_scalar = make(Op::reshape, {map({1}), int32_list({})});
  add(u55(), "vela.empty-constant", to_scalar, stored(to_scalar, &TensorView::empty_buffer));
  add(u55(), "vela.sparse-constant", dense(), stored(dense(), &TensorView::sparse));
  add(u55(), "vela.external-constant", dense(), stored(dense(), &TensorView::external));
  add(u55(), "vela.run-time-weights", conv(), stored(conv(), &TensorView::external));
}};

Operator joined(const Tensor& first, const Tensor& second, std::int32_t axis) {
  return make(Op::concatenation, {first, second}, {.axis = axis});
}

/// As if the converter could not work out the input's shape, and had stored 1 for each axis.
Operator with_placeholder(Operator op, std::size_t index = 0) {
  Tensor& input = op.inputs[index];
  input = opened(input.with_shape(Sizes(input.shape.size(), 1)), (1U << input.shape.size()) - 1);
  return op;
}

const Boundaries stored_shapes{[](Cases& add) {
  const Operator skip = joined(image(), image(), 3);
  add(u55(), "vela.stored-shape", skip, with_placeholder(skip));
  add(u55(), "vela.stored-shape", conv(), with_placeholder(conv()));
  const auto padded = [](const List& pairs) {
    return giving(make(Op::pad, {opened(map({1, 4})), paddings(pairs)}), opened(map({}))).with([](Operator& op) {
      op.outputs[0].shape[0] = 1;
    });
  };
  add(u55(), "vela.stored-shape", padded({0, 0, 1, 1}), padded({1, 1, 0, 0}));
  const Operator product = make(Op::batch_matmul, {opened(map({2, 3, 4})), map({2, 4, 5})});
  add(u55(), "vela.stored-shape",
      with_input(product, 0, map({2, 3, 4})).with([](Operator& op) { op.outputs[0].traits.dynamic_axes = 0; }),
      with_output_shape(product, {1, 3, 5}));
  add(u55(), "vela.broadcast-rank", make(Op::add, {map({1, 2, 1, 2, 4}), map({1, 1, 3, 2, 4})}),
      make(Op::add, {map({1, 2, 1, 2, 4}), map({3, 2, 4})}));

  const Operator log = unary(Op::log, map({3, 4}));
  add(u55(), "shape.same", log,
      with_output_shape(log, {1, 4}).with([](Operator& op) { op.outputs[0].traits.provisional = true; }));
}};

const Boundaries signatures{[](Cases& add) {
  const auto doubled = [](std::int32_t axis) {
    return joined(opened(map({1, 8})), opened(map({1, 8})), axis).with([](Operator& op) {
      op.outputs[0].shape[0] = 1;
    });
  };
  const auto curved = [](std::int32_t rows) {
    return with_input(unary(Op::elu, map({rows, 8})), 0, opened(map({rows, 8})));
  };
  add(u55(), "shape.same", curved(1), curved(5));
  add(u55(), "vela.open-axis", doubled(1), doubled(0));
  const auto copied = [&](std::int32_t size) {
    const Operator op = make(Op::expand_dims, {map({size}), int32_scalar(1)});
    Tensor result = opened(op.outputs[0]);
    result.traits.graph_output = true;
    return giving(op, result);
  };
  add(u55(), "vela.open-axis", copied(16), copied(17));
  add(u55(), "vela.open-axis", unary(Op::neg, opened(map({1, 8}))), unary(Op::neg, opened(map({2, 8}))));
  const Operator pooled = make(Op::max_pool_2d, {image()}, {}, {.size = {2, 2}});
  add(u55(), "vela.stale-signature", pooled,
      pooled.with([](Operator& op) { op.outputs[0].traits.stale_signature = true; }));
}};

/// Copies one variable to the model's output, and the model's input to the variable.
Graph delay_line(const Tensor& read, const Tensor& assigned) {
  GraphBuilder builder;
  const TensorId handle = builder.add_tensor({resource}, "handle");
  const TensorId output = builder.add_tensor(read, "output"), input = builder.add_tensor(assigned, "input");
  builder.add_node({.type = Op::var_handle}, {{}, {handle}});
  builder.add_node({.type = Op::read_variable}, {{handle}, {output}});
  builder.add_node({.type = Op::assign_variable}, {{handle, input}, {}});
  builder.set_inputs({input});
  builder.set_outputs({output});
  return std::move(builder).finish();
}

const Boundaries variables{[](Cases& add) {
  add(u85(), "vela.scalar-variable", delay_line(map({1}), map({1})), delay_line(map({}), map({})));
  add(u85(), "vela.shared-variable", delay_line(image(), image()), delay_line(image(float32), image()));
}};

Ids hazards(const Graph& graph, const Target& target, OpSet ignored) {
  Ids ids;
  const ModelVerdicts model = check_model(graph, target, {.ignored = ignored});
  for (const Verdict& verdict : model.subgraphs[0]) {
    for (const Violation& violation : verdict.violations) {
      if (is_hazard(violation.rule().kind)) ids.emplace_back(violation.rule().id);
    }
  }
  return ids;
}

TEST_CASE("to ignore an operator cures one abort and causes another") {
  const Graph sum = graph_of(run_time(reduce(Op::sum, image(), {1}), 1));
  CHECK(hazards(sum, u55(), {}) == Ids{"vela.run-time-parameter"});
  CHECK(hazards(sum, u55(), {Op::sum}).empty());

  const Graph variable = delay_line(image(), image());
  CHECK(hazards(variable, u85(), {Op::read_variable}) == Ids{"vela.shared-variable"});
  CHECK(hazards(variable, u85(), {Op::read_variable, Op::assign_variable}).empty());
}

}  // namespace opgate::test::ethos_file_hazards_test
