#pragma once

#include <cstdint>
#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/ethos_u/activation.hpp>
#include <opgate/rules/ethos_u/matmul.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/rules/vela/padding.hpp>
#include <opgate/targets/ethos_u_common.hpp>
#include <opgate/targets/ethos_u_hazards.hpp>
#include <opgate/targets/ethos_u_vela52.hpp>
#include <opgate/targets/semantics.hpp>

/// Ethos-U55 under Vela 5. Ethos-U65 and every MAC configuration have the same rules.
namespace opgate {

namespace ethos_u::u55 {

struct Int32 {
  static constexpr OpSet ops =
      ops::reshapes | OpSet{ops::add, ops::batch_matmul, ops::fully_connected, ops::mirror_pad, ops::mul, ops::neg,
                            ops::sub, ops::sum,          ops::transpose};
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{narrow_types | TypeSet{types::int32}});
};

struct ArgMax {
  static constexpr OpSet ops{ops::arg_max};
  static constexpr auto rules =
      make_rules(rules::FeatureMapTypes{narrow_types | wide_types}, rules::ArgMaxAxis{}, rules::ArgMaxDepth{127});
};

struct Narrow {
  static constexpr OpSet ops = ops::all - Int32::ops - ArgMax::ops - commonly_typed;
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{narrow_types});
};

inline constexpr std::int64_t max_stride = 3;

/// Vela can compute each of their outputs by itself.
struct Unrollable {
  static constexpr OpSet ops = ops::pools | OpSet{ops::conv_2d};
  static constexpr auto rules = make_rules(rules::LargeStride{max_stride});
};

struct Depthwise {
  static constexpr OpSet ops{ops::depthwise_conv_2d};
  static constexpr auto rules = make_rules(rules::StrideRange{{1, max_stride}});
};

struct Matmuls {
  static constexpr OpSet ops{ops::batch_matmul, ops::fully_connected};
  static constexpr auto rules = make_rules(rules::MatmulInputTypes{{types::int8}}, rules::MatmulSize{1 << 16});
};

struct ExpandDims {
  static constexpr OpSet ops{ops::expand_dims};
  static constexpr auto rules = make_rules(rules::ParameterTypes{{types::int32}});
};

struct Reverse {
  static constexpr OpSet ops{ops::reverse_v2};
  static constexpr auto rules = make_rules(rules::ReversesNothing{});
};

// clang-format off
using Hazards = Sets<
    On<ops::all, vela::NoBooleanPorts{}>,
    On<ops::convolutions, vela::WeightsToEncode{}>,
    On<ops::weighted, vela::BiasSurvives{{}, 40}>,
    On<OpSet{ops::conv_2d}, vela::GroupedStride{{}, max_stride}, vela::UnpaddedLargeStride{max_stride}>,
    On<OpSet{ops::fully_connected}, vela::LowerableInputs{{}, {types::int32}}>,
    On<OpSet{ops::average_pool_2d}, vela::NothingToRescale{}>,
    On<OpSet{ops::sum}, vela::TransposableSum{{}, 1 << 16}>,
    On<ops::resizes | OpSet{ops::arg_max}, vela::SingleImage{}>,
    On<ops::resizes, vela::NoCollapsedAxis{}, vela::DefinedResize{}>>;
// clang-format on

}  // namespace ethos_u::u55

struct EthosU55Vela51 : Extends<TfliteSemantics> {
  static constexpr std::string_view name = "ethos-u55", release = "Vela 5.1",
                                    summary = "Arm Ethos-U55, as Vela compiles for it";
  static constexpr OpSet ops = ethos_u::common_ops;
  static constexpr GraphTraits graph = ethos_u::common_graph;
  using sets = Joined<Sets<ethos_u::u55::Narrow, ethos_u::u55::Int32>, ethos_u::CommonSets,
                      Sets<ethos_u::u55::ArgMax, ethos_u::u55::Unrollable, ethos_u::u55::Depthwise,
                           ethos_u::u55::Matmuls, ethos_u::u55::ExpandDims, ethos_u::u55::Reverse>,
                      ethos_u::Hazards51, ethos_u::u55::Hazards>;
};

template <>
struct Binding<EthosU55Vela51, ethos_u::Offsetting> {
  static constexpr auto rules =
      make_rules(rules::InputZeroPoint{{{types::int32}, {0, 0}}}, rules::OutputZeroPoint{{{types::int32}, {0, 0}}},
                 rules::UnsignedZeroPoint{});
};

template <>
struct Binding<EthosU55Vela51, ethos_u::Fusing> {
  static constexpr auto rules = make_rules(rules::FusedActivationOutput{ethos_u::narrow_types});
};

template <>
struct Binding<EthosU55Vela51, ethos_u::Weighted> {
  static constexpr auto rules =
      append(ethos_u::Weighted::rules, rules::WeightSum{127 << 16}, rules::BiasAtMost{(1LL << 40) - 1});
};

template <>
struct Binding<EthosU55Vela51, ethos_u::TransposeConv> {
  static constexpr auto rules = append(ethos_u::TransposeConv::rules, rules::TransposedStride{2});
};

template <>
struct Binding<EthosU55Vela51, ethos_u::Transpose> {
  static constexpr auto rules =
      append(ethos_u::Transpose::rules, rules::NarrowTransposeSize{1 << 16}, rules::WideTransposeOrder{},
             rules::WideTransposeSize{.max = 1 << 16, .max_carried = 1 << 14, .max_copied = 1 << 15});
};

template <>
struct Binding<EthosU55Vela51, ethos_u::Resizes> {
  static constexpr auto rules = make_rules(rules::ResizeFactors{{2, 4, 8}}, rules::UniformResize{});
};

template <>
struct Binding<EthosU55Vela51, ethos_u::Bilinear> {
  static constexpr auto rules = make_rules(rules::HalfPixelFactor{2});
};

struct EthosU55Vela52 : Extends<ethos_u::Vela52<EthosU55Vela51>> {
  static constexpr std::string_view name = EthosU55Vela51::name, summary = EthosU55Vela51::summary;
};

/// The newest release that opgate models.
using EthosU55 = EthosU55Vela52;

}  // namespace opgate
