#include <opgate/targets/ethos_u55_vela312.hpp>

#include "support/checks.hpp"

namespace opgate::test::named_sets_test {

template <class Sheet, class... Set>
constexpr std::size_t rules_in(Sets<Set...> /*sets*/) {
  return (detail::rule_count<Sheet, Set> + ...);
}

template <class Sheet>
constexpr std::size_t all_rules = rules_in<Sheet>(detail::sets_of<Sheet>());

template <class Rule, class Rules>
constexpr std::size_t count(const Rules& /*rules*/) {
  return detail::count_with_id<Rules, Rule>;
}

TEST_CASE("A set that holds a convolution brings its rules to any sheet that lists it") {
  STATIC_REQUIRE(count<rules::StaticShape>(ethos_u::AnyOperator::rules) == 1);
  STATIC_REQUIRE(count<rules::NoRunTimeScalars>(ethos_u::Computing::rules) == 1);
  STATIC_REQUIRE(count<rules::Quantized>(ethos_u::Rescaling::rules) == 1);
  STATIC_REQUIRE(count<rules::ConstantBias>(ethos_u::Weighted::rules) == 1);
  STATIC_REQUIRE(count<rules::TransposedOutputSize>(ethos_u::TransposeConv::rules) == 1);
}

TEST_CASE("Vela 3.12 has each of its rules once, under the named sets") {
  STATIC_REQUIRE(all_rules<EthosU55Vela312> == all_rules<detail::python_core::EthosU55Vela312>);
  STATIC_REQUIRE(count<rules::ConstantWeights>(Binding<EthosU55Vela312, ethos_u::Weighted>::rules) == 1);
  STATIC_REQUIRE(count<rules::ReducedElements>(Binding<EthosU55Vela312, ethos_u::Mean>::rules) == 3);
  STATIC_REQUIRE(detail::rule_count<EthosU55Vela312, ethos_u::AnyOperator> == 0);
}

}  // namespace opgate::test::named_sets_test
