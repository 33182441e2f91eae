#include <array>
#include <random>

#include <opgate/analysis/rewrites.hpp>
#include <opgate/prebuilt.hpp>

#include "analysis/rewrite_cases.hpp"
#include "support/checks.hpp"

namespace opgate::test::rewrites_test {

using namespace rewrite_cases;

std::vector<Case> all_cases() {
  std::vector<Case> cases = images();
  for (Case& more : tensors()) cases.push_back(std::move(more));
  return cases;
}

TEST_CASE("Applying a rewrite removes the violation, and gives the same output tensor") {
  const Target target = require_target("ethos-u55", "5.1");
  for (const auto& [op, advice, in_keras] : all_cases()) {
    INFO(advice);
    CHECK_FALSE(broken(target, op).empty());
    const auto rewrite = find_rewrite(target, op.view());
    CHECK((rewrite ? rewrite->advice : "none") == advice);
    if (!rewrite) continue;
    if (!in_keras.empty()) CHECK(rewrite->in_keras == in_keras);
    for (const Operator& step : rewrite->steps) CHECK(broken(target, step).empty());
    CHECK(rewrite->steps.front().inputs[0].shape == op.inputs[op.type == transpose_conv ? 2 : 0].shape);
    CHECK(rewrite->steps.back().outputs[0].shape == op.outputs[0].shape);
    CHECK(rewrite->steps.back().outputs[0].type == op.outputs[0].type);
  }
}

TEST_CASE("A rewrite that the target would refuse too is not offered") {
  const Target target = require_target("ethos-u55");
  const auto offered = [&target](const Operator& op) { return find_rewrite(target, op.view()).has_value(); };
  CHECK_FALSE(offered({arg_max, {int8s({1, 2304, 17}), int32_scalar(1)}, {Tensor{DataType::int32, {1, 17}}}}));
  CHECK_FALSE(offered(resize(resize_bilinear, {4, 4}, {12, 12})));
  CHECK_FALSE(offered({gather, {int8s({6, 4}), int32_list({2, 0})}, {int8s({2, 4})}}));
  CHECK_FALSE(offered({square, {floats({4})}, {floats({4})}}));
}

TEST_CASE("A rewrite that looks right but gives other results is not offered") {
  const Target target = require_target("ethos-u55");
  const Tensor image = int8s({1, 24, 24, 2});
  CHECK_FALSE(find_rewrite(target, resize(resize_bilinear, {2, 2}, {16, 16}, {.half_pixel_centers = true}).view()));
  const Operator padded{average_pool_2d, {image}, {image}, {.size = {9, 9}, .padding = Padding::same}};
  CHECK_FALSE(find_rewrite(target, padded.view()));
}

TEST_CASE("Whatever is offered for a damaged operator is still accepted by the target") {
  const Target target = require_target("ethos-u55");
  constexpr std::array<std::int32_t, 8> odd{0,          -1, 1, 2, 7, 1 << 15, std::numeric_limits<std::int32_t>::max(),
                                            unknown_dim};
  std::mt19937 random{5};
  const auto any = [&random](auto& list) -> auto& { return list[random() % list.size()]; };
  for (const Case& original : all_cases()) {
    for (int trial = 0; trial < 100; ++trial) {
      Operator op = original.op;
      Tensor& tensor = any(random() % 2 == 0 ? op.inputs : op.outputs);
      switch (random() % 6) {
        case 0: tensor.shape.resize(random() % 6, any(odd)); break;
        case 1: op.inputs.resize(random() % 3); break;
        case 2:
          op.kernel = {{any(odd), any(odd)}, {any(odd), any(odd)}, {any(odd), any(odd)}, op.kernel.padding};
          break;
        case 3: op.attributes.axis = op.attributes.block_size = any(odd); break;
        case 4: tensor = tensor.with_values({any(odd), any(odd)}); break;
        default:
          if (!tensor.shape.empty()) any(tensor.shape) = any(odd);
      }
      for (const Operator& step : find_rewrite(target, op.view()).value_or(Rewrite{}).steps) {
        REQUIRE(broken(target, step).empty());
      }
    }
  }
}

}  // namespace opgate::test::rewrites_test
