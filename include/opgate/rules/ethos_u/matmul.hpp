#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>

/// Products of two feature maps: BATCH_MATMUL, and FULLY_CONNECTED with run-time weights.
namespace opgate::rules {

namespace detail {

constexpr bool multiplies_feature_maps(const OpView& op) {
  return op.type == OpType::batch_matmul || !op.weights().constant();
}

}  // namespace detail

struct MatmulInputTypes {
  static constexpr std::string_view
      id = "matmul.input-type",
      doc = "The first input of a BATCH_MATMUL, or of a FULLY_CONNECTED with run-time weights, must be {types}.",
      why = "The product is built from elementwise multiplications and sums, which hold no wider values.",
      remedy = "Quantise the operator to {types}. If one side is constant, use a FULLY_CONNECTED with it as weights.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    if (!detail::multiplies_feature_maps(op) || types.contains(op.data().type)) return pass();
    return fail("{} is {}", op.data_operand(), op.data().type);
  }
};

struct MatmulSize {
  static constexpr std::string_view
      id = "matmul.size",
      doc =
          "A BATCH_MATMUL, or a FULLY_CONNECTED with run-time weights, must sum over at most {max} elements and give "
          "at most {max} columns.",
      why = "Each of the two becomes the depth of a hardware operation.",
      remedy = "Split the product into blocks, then add or join their results.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (!detail::multiplies_feature_maps(op)) return pass();
    const std::int64_t summed = op.data().shape.from_end(op.attributes.adj_x ? 1 : 0);
    if (summed > max) return fail("it sums over {} elements", summed);
    const std::int64_t columns = op.output().shape.from_end(0);
    return columns <= max ? pass() : fail("the output has {} columns", columns);
  }
};

}  // namespace opgate::rules
