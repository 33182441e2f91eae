#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/core/backends.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>

#include "engine/toy_target.hpp"
#include "support/checks.hpp"

namespace opgate::test::backends_test {

/// A user's own target, which takes every operator that has an input.
struct Anything {
  static constexpr std::string_view name = "anything";
  static constexpr OpSet ops = ops::all;
  using sets = Sets<toy::Everything>;
};

constexpr std::array backends{target<toy::Npu>, target<Anything>, target<toy::Npu>};

constexpr std::array<std::int32_t, 4> dims{1, 8, 8, 4};
constexpr std::array image{TensorView{DataType::int8, dims}};
constexpr OpView pool(std::int32_t stride) { return {OpType::max_pool_2d, image, image, {.stride = {stride, stride}}}; }

static_assert(choose_backend(backends, pool(3)) == 0);
static_assert(choose_backend(backends, pool(4)) == 1);
static_assert(choose_backend(backends, pool(4), [](std::size_t, const Reason&) {}) == 1);
static_assert(!choose_backend({}, pool(1)));

Ids heard(const OpView& op) {
  Ids ids;
  choose_backend(backends, op, [&ids](std::size_t backend, const Reason& reason) {
    ids.push_back(std::to_string(backend) + " " + std::string{reason.rule().id});
  });
  return ids;
}

TEST_CASE("every reason of the earlier backends is handed over, and later ones are not asked") {
  constexpr std::array floats{TensorView{DataType::float32, dims}};
  CHECK(heard(pool(1)).empty());
  CHECK(heard({OpType::max_pool_2d, floats, floats, {.stride = {4, 4}}}) == Ids{"0 toy.type", "0 toy.stride"});
}

TEST_CASE("a hazard on the chosen backend is handed over too") {
  OpView op = pool(1);
  op.activation = Activation::tanh;
  CHECK(choose_backend(backends, op) == 0);
  CHECK(heard(op) == Ids{"0 toy.tanh"});
}

TEST_CASE("a malformed operator has no backend, and is called so once") {
  const OpView op{OpType::max_pool_2d, {}, image};
  CHECK_FALSE(choose_backend(backends, op));
  CHECK(heard(op) == Ids{"0 toy.input"});
}

TEST_CASE("the NPU takes a quantised ResNet and leaves the float one to Arm NN", "[.corpus]") {
  const std::array board{require_target("ethos-u55-128"), require_target("armnn-cpuref")};
  for (const auto& [model, backend] : {std::pair{"int8", 0U}, std::pair{"float", 1U}}) {
    const Graph graph = load_model(corpus() + "/real/mlperf_resnet_" + model + ".tflite");
    const ModelVerdicts verdicts = check_model(graph, board);
    REQUIRE(verdicts.subgraphs[0].size() == 16);
    for (const Verdict& verdict : verdicts.subgraphs[0]) CHECK(verdict.backend == backend);
  }
}

}  // namespace opgate::test::backends_test
