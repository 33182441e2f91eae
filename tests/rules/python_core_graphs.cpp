#include <utility>
#include <vector>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/graph/builder.hpp>

#include "rules/python_core_operators.hpp"
#include "support/checks.hpp"

namespace opgate::test::python_core_graphs_test {

using namespace old_vela;

/// Reshapes one input to the shape of the square root of another.
Graph reshape_like(const Sizes& pattern) {
  GraphBuilder builder;
  const TensorId data = builder.add_tensor(map({6}));
  const TensorId other = builder.add_tensor({DataType::float32, pattern});
  const TensorId root = builder.add_tensor({DataType::float32, pattern});
  const TensorId shape = builder.add_tensor({DataType::int32, {static_cast<std::int32_t>(pattern.size())}});
  const TensorId result = builder.add_tensor(map({2, 3}));
  builder.add_node({.type = ops::sqrt}, {{other}, {root}});
  builder.add_node({.type = ops::shape}, {{root}, {shape}});
  builder.add_node({.type = ops::reshape}, {{data, shape}, {result}});
  builder.set_inputs({data, other});
  builder.set_outputs({result});
  return std::move(builder).finish();
}

TEST_CASE("Vela 3.12 folds a SHAPE, and drops what only fed it") {
  const std::vector<Verdict> verdicts = check_model(reshape_like({2, 3}), vela312()).subgraphs[0];
  CHECK(verdicts[0].unused);
  CHECK(verdicts[1].supported());
  CHECK(verdicts[2].supported());
}

TEST_CASE("a SHAPE that Vela 3.12 refuses leaves its reader on the CPU") {
  const std::vector<Verdict> verdicts = check_model(reshape_like({1, 1, 1, 2, 3}), vela312()).subgraphs[0];
  CHECK_FALSE(verdicts[0].unused);
  CHECK_FALSE(verdicts[1].supported());
  REQUIRE(verdicts[2].violations.size() == 1);
  CHECK(verdicts[2].violations[0].rule().id == "parameter.constant");
}

TEST_CASE("Vela 3.12 ignores shape signatures, and the first input of a CONCATENATION") {
  Operator relu = made(ops::relu, {map({1, 4})});
  relu.inputs[0].traits.dynamic_axes = 2;
  CHECK(broken(vela312(), relu).empty());
  // It goes to the NPU, and only then is the missing scale missed.
  CHECK(broken(vela312(), made(ops::concatenation, {{DataType::int8, {2}}, map({2})})) == Ids{"legacy.missing-scale"});
}

}  // namespace opgate::test::python_core_graphs_test
