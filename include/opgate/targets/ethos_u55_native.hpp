#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/common/weights.hpp>
#include <opgate/rules/ethos_u/native/feature_maps.hpp>
#include <opgate/rules/ethos_u/native/kernels.hpp>
#include <opgate/rules/ethos_u/quantization.hpp>
#include <opgate/rules/ethos_u/shapes.hpp>
#include <opgate/rules/ethos_u/types.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/targets/ethos_u_limits.hpp>
#include <opgate/targets/semantics.hpp>

/// What one primitive of an Ethos-U55 or U65 can do, with no compiler's help. It judges a model's
/// operators, and every primitive that lower() emits.
namespace opgate::native {

inline constexpr const Hardware::Limits& limits = ethos_u::u55::limits;
inline constexpr TypeSet narrow = ethos_u::narrow_types;
inline constexpr TypeSet any_width = narrow | TypeSet{types::int32};

// clang-format off
struct Weighted     { static constexpr OpSet ops = ops::weighted; };
struct Convolutions { static constexpr OpSet ops = ops::convolutions; };
struct Conv         { static constexpr OpSet ops{ops::conv_2d}; };
struct Depthwise    { static constexpr OpSet ops{ops::depthwise_conv_2d}; };
struct Upscaling    { static constexpr OpSet ops{ops::transpose_conv}; };
struct Pools        { static constexpr OpSet ops{ops::average_pool_2d, ops::max_pool_2d}; };
struct AveragePool  { static constexpr OpSet ops{ops::average_pool_2d}; };
struct Sliding      { static constexpr OpSet ops = Conv::ops | Depthwise::ops | Pools::ops; };
struct ReduceSum    { static constexpr OpSet ops{ops::sum}; };
struct MinMax       { static constexpr OpSet ops{ops::minimum, ops::maximum}; };
struct Shifts       { static constexpr OpSet ops{ops::left_shift, ops::right_shift}; };
struct Binary       { static constexpr OpSet ops = MinMax::ops | Shifts::ops | OpSet{ops::add, ops::sub, ops::mul}; };
struct BitCounting  { static constexpr OpSet ops{ops::count_leading_zeros, ops::left_shift}; };
struct RightShift   { static constexpr OpSet ops{ops::right_shift}; };

/// A 1x1 average pool does each of these, with a scale, a clamp or a table.
inline constexpr OpSet copies = ops::relus | OpSet{ops::quantize, ops::logistic, ops::tanh, ops::exp, ops::log, ops::rsqrt, ops::hard_swish};

struct NarrowInput  { static constexpr OpSet ops = Weighted::ops | Pools::ops | copies; };
struct NarrowOnly   { static constexpr OpSet ops = MinMax::ops | OpSet{ops::abs, ops::leaky_relu}; };
struct AnyWidth     { static constexpr OpSet ops = ops::all - NarrowOnly::ops - BitCounting::ops; };
struct Unweighted   { static constexpr OpSet ops = ops::all - Weighted::ops; };
struct AnyOperator  { static constexpr OpSet ops = ops::all; };
// clang-format on

}  // namespace opgate::native

namespace opgate {

struct EthosU55Native : Extends<TfliteSemantics> {
  static constexpr std::string_view name = "ethos-u55-native",
                                    summary = "One Ethos-U55 or U65 primitive, with no compiler's help";
  static constexpr const Hardware* hardware = ethos_u::u55::usual_size;
  static constexpr OpSet ops = native::NarrowInput::ops | native::NarrowOnly::ops | native::Binary::ops |
                               native::BitCounting::ops | native::ReduceSum::ops;
  static constexpr GraphTraits graph{.npu = true};
  using sets = Sets<native::AnyWidth, native::NarrowOnly, native::BitCounting, native::NarrowInput, native::RightShift,
                    native::AnyOperator, native::Unweighted, native::Sliding, native::Convolutions, native::Conv,
                    native::Depthwise, native::Upscaling, native::Weighted, native::Pools, native::AveragePool,
                    native::Binary, native::MinMax, native::ReduceSum>;
};

template <>
struct Binding<EthosU55Native, native::AnyWidth> {
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{native::any_width});
};
template <>
struct Binding<EthosU55Native, native::NarrowOnly> {
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{native::narrow});
};
template <>
struct Binding<EthosU55Native, native::BitCounting> {
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{{types::int32}});
};
template <>
struct Binding<EthosU55Native, native::NarrowInput> {
  static constexpr auto rules = make_rules(rules::hardware::InputTypes{native::narrow});
};
template <>
struct Binding<EthosU55Native, native::RightShift> {
  static constexpr auto rules = make_rules(rules::hardware::InputTypes{{types::int32}});
};

template <>
struct Binding<EthosU55Native, native::AnyOperator> {
  static constexpr TypeSet with_sign{types::int8, types::int16};
  static constexpr auto rules = make_rules(
      rules::StaticShape{}, rules::hardware::SingleImage{}, rules::hardware::AxisSizes{{1, native::limits.axis}},
      rules::Quantized{native::narrow}, rules::InputZeroPoint{{with_sign, {-32768, 32767}}},
      rules::OutputZeroPoint{{with_sign, {-32768, 32767}}}, rules::InputZeroPoint{{{types::uint8}, {0, 65535}}},
      rules::OutputZeroPoint{{{types::uint8}, {0, 65535}}}, rules::InputZeroPoint{{{types::int32}, {0, 0}}},
      rules::OutputZeroPoint{{{types::int32}, {0, 0}}}, rules::hardware::NativeActivation{});
};
template <>
struct Binding<EthosU55Native, native::Unweighted> {
  static constexpr auto rules = make_rules(rules::PerTensor{});
};

template <>
struct Binding<EthosU55Native, native::Sliding> {
  static constexpr auto rules =
      make_rules(rules::StrideRange{{1, native::limits.stride}},
                 rules::hardware::PaddingSize{native::limits.padding_before, native::limits.padding_after});
};
template <>
struct Binding<EthosU55Native, native::Convolutions> {
  static constexpr auto rules = make_rules(rules::DilationRange{{1, native::limits.dilation}},
                                           rules::WindowSize{native::limits.kernel.height, native::limits.kernel.area});
};
template <>
struct Binding<EthosU55Native, native::Conv> {
  static constexpr auto rules = make_rules(rules::hardware::Ungrouped{});
};
template <>
struct Binding<EthosU55Native, native::Depthwise> {
  static constexpr auto rules = make_rules(rules::hardware::NoDepthMultiplier{});
};
template <>
struct Binding<EthosU55Native, native::Upscaling> {
  static constexpr auto rules = make_rules(rules::TransposedStride{native::limits.upscale});
};
template <>
struct Binding<EthosU55Native, native::Weighted> {
  static constexpr auto rules =
      make_rules(rules::WeightTypes{{types::int8, types::uint8}}, rules::ConstantWeights{},
                 rules::hardware::WeightRange{native::limits.weight}, rules::WeightSum{native::limits.weight_sum},
                 rules::BiasTypes{{types::int32, types::int64}}, rules::ConstantBias{},
                 rules::BiasRange{ethos_u::bias_range(native::limits)});
};

template <>
struct Binding<EthosU55Native, native::Pools> {
  static constexpr auto rules = make_rules(rules::WindowSize{native::limits.pool.height, native::limits.pool.area},
                                           rules::hardware::PoolKeepsType{});
};
template <>
struct Binding<EthosU55Native, native::AveragePool> {
  static constexpr auto rules = make_rules(rules::PaddedWindowSize{native::limits.padded_average});
};

template <>
struct Binding<EthosU55Native, native::Binary> {
  static constexpr auto rules = make_rules(rules::hardware::InputsOfOneType{}, rules::hardware::OneSidedBroadcast{});
};
template <>
struct Binding<EthosU55Native, native::MinMax> {
  static constexpr auto rules = make_rules(rules::SameQuantization{});
};
template <>
struct Binding<EthosU55Native, native::ReduceSum> {
  static constexpr auto rules = make_rules(rules::hardware::DepthReduction{});
};

}  // namespace opgate
