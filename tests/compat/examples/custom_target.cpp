// Two targets defined outside opgate: one from nothing, and one as its differences from Ethos-U55.
#include <fmt/format.h>

#include <opgate/bind/fused.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/report/wording.hpp>
#include <opgate/targets/ethos_u55.hpp>

using namespace opgate;

struct ChannelMultiple {
  static constexpr std::string_view id = "my.channel-multiple",
                                    doc = "The output's channels must be a multiple of {lanes}.",
                                    why = "The datapath writes {lanes} channels at a time.",
                                    remedy = "Round the layer's filters up to a multiple of {lanes}.";
  std::int64_t lanes;
  constexpr auto limits() const { return std::array{Limit{"lanes", lanes}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.output().channels() % lanes == 0) return pass();
    return fail("{} has {} channels", Operand::output(), op.output().channels());
  }
};

struct Everything {
  static constexpr OpSet ops = ops::all;
};
struct Convolutions {
  static constexpr OpSet ops = ops::convolutions;
};

struct TinyDsp : Extends<Semantics> {
  static constexpr std::string_view name = "tiny-dsp";
  static constexpr OpSet ops{ops::conv_2d, ops::depthwise_conv_2d, ops::add};
  using sets = Sets<Everything, Convolutions>;
};

template <>
struct opgate::Binding<TinyDsp, Everything> {
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{{types::int16}});
};
template <>
struct opgate::Binding<TinyDsp, Convolutions> {
  static constexpr auto rules = make_rules(rules::StrideRange{{1, 1}}, ChannelMultiple{4});
};

struct MyNpu : Extends<EthosU55> {
  static constexpr std::string_view name = "my-npu";
  using sets = Sets<Convolutions>;
};

// Add a rule.
template <>
struct opgate::Binding<MyNpu, Convolutions> {
  static constexpr auto rules = make_rules(ChannelMultiple{8});
};

// Tighten one.
template <>
struct opgate::Binding<MyNpu, ethos_u::u55::Depthwise> {
  static constexpr auto rules = replace(Binding<EthosU55, ethos_u::u55::Depthwise>::rules, rules::StrideRange{{1, 2}});
};

// Drop one.
template <>
struct opgate::Binding<MyNpu, ethos_u::AveragePool> {
  static constexpr auto rules = drop<rules::PaddedWindowSize>(Binding<EthosU55, ethos_u::AveragePool>::rules);
};

// Targets work at compile time too.
static_assert(!check(target<TinyDsp>, OpView{OpType::softmax}).valid);

constexpr const Target& quick_dsp = fused_target<TinyDsp, ops::depthwise_conv_2d>;
static_assert(!check(quick_dsp, OpView{OpType::depthwise_conv_2d}).valid);

namespace {

/// Prints what the target says, and returns whether it runs the operator.
bool ask(const Target& npu, const Operator& op) {
  fmt::print("{} on {}\n", name(op.type), npu.name);
  return for_each_violation(npu, op.view(), [](const Reason& reason) {
    fmt::print("  {}: {}. {}\n", reason.rule().id, to_string(reason), remedy(reason.rule()));
  });
}

}  // namespace

int main() {
  const Tensor image = Tensor{DataType::int8, {1, 9, 9, 4}}.quantized(0.5F);
  const Tensor weights = image.with_shape({1, 3, 3, 4}).filled(1);
  const Operator depthwise{
      OpType::depthwise_conv_2d, {image, weights}, {image.with_shape({1, 3, 3, 4})}, {.stride = {3, 3}}};
  const Operator pool{OpType::average_pool_2d, {image}, {image}, {.size = {9, 9}, .padding = Padding::same}};

  const bool stricter = ask(target<EthosU55>, depthwise) && !ask(target<MyNpu>, depthwise);
  const bool looser = !ask(target<EthosU55>, pool) && ask(target<MyNpu>, pool);
  return stricter && looser && !ask(target<TinyDsp>, depthwise) && !check(quick_dsp, depthwise.view()) ? 0 : 1;
}
