#include <boost/hana/tuple.hpp>

#include <opgate/graph/operator.hpp>
#include <opgate/report/wording.hpp>

#include "engine/toy_target.hpp"
#include "support/checks.hpp"

namespace opgate::test::check_test {

struct Strict : Extends<toy::Npu> {
  static constexpr std::string_view name = "strict";
};
struct Reshapes {
  static constexpr OpSet ops{OpType::reshape};
};
struct Grandchild : Extends<Strict> {
  static constexpr std::string_view name = "grandchild";
  using sets = Sets<toy::Windowed, Reshapes>;
};

}  // namespace opgate::test::check_test

namespace opgate {

template <>
struct Binding<test::check_test::Strict, test::toy::Windowed> {
  static constexpr auto rules =
      drop<test::toy::NoTanh>(replace(Binding<test::toy::Npu, test::toy::Windowed>::rules, test::toy::Stride{{1, 2}}));
};
template <>
struct Binding<test::check_test::Grandchild, test::check_test::Reshapes> {
  static constexpr auto rules = hana::make_tuple(as<Kind::aborts, Stage::reading>(test::toy::Depth{{1, 2, 3}}));
};

}  // namespace opgate

namespace opgate::test::check_test {

constexpr const Target& npu = target<toy::Npu>;

Operator pool(int stride, DataType type = DataType::int8, int depth = 4) {
  const Tensor image{type, {1, 8, 8, depth}};
  return {OpType::max_pool_2d, {image}, {image}, {.stride = {stride, stride}}};
}

Operator with_tanh(const Operator& op) {
  return op.with([](Operator& copy) { copy.activation = Activation::tanh; });
}

constexpr Result check_constant_pool(int stride) {
  const std::array<std::int32_t, 4> dims{1, 8, 8, 4};
  const std::array image{TensorView{DataType::int8, dims}};
  return check(npu, {OpType::max_pool_2d, image, image, {.stride = {stride, 1}}});
}

static_assert(check_constant_pool(3).valid);
static_assert(check_constant_pool(4).reason.rule().id == "toy.stride");
static_assert(!for_each_violation(npu, OpView{}, [](const Reason&) {}));

TEST_CASE("check gives the first failure, and the visit gives all in order") {
  const Operator op = pool(4, DataType::float32, 5);
  const auto [valid, reason] = check(npu, op.view());
  CHECK_FALSE(valid);
  CHECK(reason.rule().id == "toy.type");
  CHECK(broken(npu, op) == Ids{"toy.type", "toy.stride", "toy.depth"});
  CHECK(broken(npu, pool(3)).empty());
  CHECK(check(npu, pool(3).view()).reason.empty());
}

TEST_CASE("a structural failure ends the visit, and a semantic one does not") {
  CHECK(broken(npu, pool(4).with([](Operator& op) { op.inputs.clear(); })) == Ids{"toy.input"});
  const Operator wrong_rank = pool(4).with([](Operator& op) { op.outputs[0].shape = {4}; });
  CHECK(broken(npu, wrong_rank) == Ids{"toy.rank", "toy.stride"});
  CHECK(check_limits(npu, wrong_rank.view()).reason.rule().id == "toy.stride");
}

TEST_CASE("a hazard leaves the verdict alone, and needs an accepted operator") {
  CHECK(check(npu, with_tanh(pool(3)).view()).valid);
  CHECK(broken(npu, with_tanh(pool(3))) == Ids{"toy.tanh"});
  CHECK(broken(npu, with_tanh(pool(4))) == Ids{"toy.stride"});
}

TEST_CASE("an operator that the target does not list fails closed, and for that reason alone") {
  for (const OpType type : {OpType::conv_2d, OpType::unknown, static_cast<OpType>(250), static_cast<OpType>(9999)}) {
    CHECK(broken(npu, pool(4).with([type](Operator& op) { op.type = type; })) == Ids{"op.unsupported"});
  }
}

TEST_CASE("an exempt operator is spared a generic rule") {
  CHECK(broken(npu, pool(1, DataType::float32).with([](Operator& op) { op.type = OpType::reshape; })).empty());
}

TEST_CASE("a derived target tightens, drops and adds rules, and its own child keeps that") {
  for (const Target& derived : {target<Strict>, target<Grandchild>}) {
    CHECK(broken(derived, with_tanh(pool(2))).empty());
    CHECK(broken(derived, pool(3, DataType::float32)) == Ids{"toy.type", "toy.stride"});
    CHECK(derived.release == "1.0");
  }
  const Operator reshape = pool(1).with([](Operator& op) { op.type = OpType::reshape; });
  CHECK(broken(target<Strict>, reshape).empty());
  CHECK(broken(target<Grandchild>, reshape) == Ids{"toy.depth"});
  CHECK(check(target<Grandchild>, reshape.view()).valid);
}

TEST_CASE("rules are listed and worded with no model") {
  Ids docs;
  for (const RuleInfo* rule : npu.limits_for(OpType::max_pool_2d)) docs.push_back(doc(*rule));
  CHECK(docs == Ids{"The input must be int8 or int16.", "Strides must be in [1, 3].", "The depth must be 4, 8 or 16.",
                    "TANH must not be fused."});
  CHECK(remedy(*npu.limits_for(OpType::max_pool_2d)[0]) == "Convert to int8 or int16.");
}

TEST_CASE("a reason outlives its operator") {
  const Result result = check(npu, pool(1).with([](Operator& op) { op.outputs[0].shape = {256}; }).view());
  CHECK(to_string(result.reason) == "input 0 is [1,8,8,4] but the output is [256]");
}

TEST_CASE("a reason cuts short the shapes that it cannot hold") {
  const std::vector<std::int32_t> ones(max_rank - 1, 1);
  const std::array<std::int32_t, 3> dims{7, 8, 9};
  CHECK(to_string(fail("{} {} {}", Shape{ones}, Shape{dims}, Shape{dims}).reason).ends_with("1] [7,...] [...]"));
}

constexpr bool well_worded(std::string_view doc, std::string_view remedy) {
  return detail::wording_matches_limits(doc, {}, remedy, toy::Stride{}.limits());
}
static_assert(well_worded("In {range}.", "Use {range}."));
static_assert(!well_worded("In {rnage}.", "Use less."));
static_assert(!well_worded("In [1, 3].", "Use {range}."));
static_assert(!well_worded("In {range}.", "Use {range."));

}  // namespace opgate::test::check_test
