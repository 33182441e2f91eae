#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/early_regor/limits.hpp>
#include <opgate/rules/ethos_u/activation.hpp>
#include <opgate/rules/ethos_u/indexing.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/targets/ethos_u85_vela4_hazards.hpp>
#include <opgate/targets/ethos_u_common.hpp>
#include <opgate/targets/ethos_u_hazards.hpp>
#include <opgate/targets/ethos_u_vela52.hpp>
#include <opgate/targets/release.hpp>
#include <opgate/targets/semantics.hpp>

/// Ethos-U85 under Vela 4.3 in full, and then what each later release changed. Every size has the same rules. Earlier
/// releases had no list of checks: see ethos_u85_early.hpp.
namespace opgate {

namespace ethos_u::u85 {

inline constexpr TypeSet feature_map_types = narrow_types | wide_types | TypeSet{types::boolean};

/// An input of these types can have no zero point but 0.
inline constexpr TypeSet symmetric = feature_map_types - TypeSet{types::int8, types::uint8};

struct Typed {
  static constexpr OpSet ops = ops::all - commonly_typed;
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{feature_map_types});
};

struct Gather {
  static constexpr OpSet ops{ops::gather};
  static constexpr auto rules = make_rules(rules::GatherAxis{});
};

struct Scatter {
  static constexpr OpSet ops{ops::scatter_nd};
  static constexpr auto rules = make_rules(rules::ScatterRows{}, rules::DistinctIndices{});
};

// The limits of 4.3 that a later release lifts.
using SmallMatrices = On<OpSet{ops::fully_connected}, rules::early_regor::AxesFit{limits.axis}>;
using AverageStride = On<OpSet{ops::average_pool_2d}, rules::early_regor::PoolStride{limits.stride}>;
using ConstantReverse = On<OpSet{ops::reverse_v2}, rules::ConstantParameters{}>;
using Upscaling = On<OpSet{ops::transpose_conv}, rules::TransposedStride{limits.upscale}>;
using SymmetricResize = On<ops::resizes, rules::InputZeroPoint{{symmetric, {0, 0}}}>;

}  // namespace ethos_u::u85

struct EthosU85Vela43 : Extends<TfliteSemantics> {
  static constexpr std::string_view name = "ethos-u85", release = "Vela 4.3",
                                    summary = "Arm Ethos-U85, as Vela compiles for it";
  static constexpr const Hardware* hardware = ethos_u::u85::usual_size;
  static constexpr OpSet ops = ethos_u::regor_ops | (ops::comparisons - OpSet{ops::less}) | ethos_u::u85::logic |
                               ethos_u::u85::selects | OpSet{ops::cast, ops::div, ops::gather, ops::scatter_nd};
  static constexpr GraphTraits graph = ethos_u::common_graph;
  using sets =
      Joined<Sets<ethos_u::u85::Typed>, ethos_u::CommonSets,
             Sets<ethos_u::u85::Gather, ethos_u::u85::Scatter, ethos_u::u85::SmallMatrices, ethos_u::u85::AverageStride,
                  ethos_u::u85::ConstantReverse, ethos_u::u85::Upscaling, ethos_u::u85::SymmetricResize>,
             detail::vela4::Hazards43>;
};

// With the sets above, the bindings from here to TransposeConv are all that 4.3 asks of a convolution.

template <>
struct Binding<EthosU85Vela43, ethos_u::AnyOperator> {
  static constexpr auto rules = make_rules();
};

template <>
struct Binding<EthosU85Vela43, ethos_u::Computing> {
  static constexpr auto rules = make_rules(rules::NoRunTimeScalars{});
};

template <>
struct Binding<EthosU85Vela43, ethos_u::Rescaling> {
  static constexpr auto rules = make_rules(rules::Quantized{ethos_u::u85::feature_map_types});
};

template <>
struct Binding<EthosU85Vela43, ethos_u::Offsetting> {
  static constexpr auto rules =
      make_rules(rules::InputZeroPoint{{{types::int8}, {-128, 127}}}, rules::InputZeroPoint{{{types::uint8}, {0, 255}}},
                 rules::InputZeroPoint{{ethos_u::u85::symmetric, {0, 0}}},
                 rules::OutputZeroPoint{{ethos_u::wide_types | TypeSet{types::int8, types::int16}, {-128, 127}}},
                 rules::OutputZeroPoint{{{types::uint8}, {0, 255}}});
};

template <>
struct Binding<EthosU85Vela43, ethos_u::Fusing> {
  static constexpr auto rules = make_rules(rules::FusedActivationOutput{ethos_u::u85::feature_map_types},
                                           rules::FusedActivationZeroPoint{{ethos_u::u85::symmetric, {0, 0}}});
};

template <>
struct Binding<EthosU85Vela43, ethos_u::Weighted> {
  static constexpr auto rules = make_rules(
      rules::WeightTypes{{types::int8, types::uint8}}, rules::BiasTypes{ethos_u::wide_types}, rules::ConstantBias{},
      rules::BiasVector{}, rules::WeightSum{ethos_u::u85::limits.weight_sum, {types::int8, types::uint8}},
      rules::WeightSum{ethos_u::u85::limits.weight_sum_int16, {types::int16}},
      rules::BiasAtMost{ethos_u::largest_accepted_bias(ethos_u::u85::limits)});
};

template <>
struct Binding<EthosU85Vela43, ethos_u::TransposeConv> {
  static constexpr auto rules = make_rules(rules::TransposedOutputSize{});
};

template <>
struct Binding<EthosU85Vela43, ethos_u::Mean> {
  static constexpr auto rules = append(ethos_u::Mean::rules, rules::DataInputTypes{ethos_u::narrow_types});
};

template <>
struct Binding<EthosU85Vela43, ethos_u::Resizes> {
  static constexpr auto rules = make_rules(
      rules::OneResizeFlag{},
      rules::ResizeFactorAtMost{.max = ethos_u::u85::limits.resize, .max_half_pixel = ethos_u::u85::limits.resize / 2});
};

template <>
struct Binding<EthosU85Vela43, ethos_u::Bilinear> {
  static constexpr auto rules = make_rules(rules::PowerOfTwoResize{});
};

/// It cuts matrix products and average pools to fit, and a convolution can have run-time weights.
struct EthosU85Vela44 : Follows<EthosU85Vela43> {
  static constexpr std::string_view release = "Vela 4.4";
  using lifts = Sets<ethos_u::u85::SmallMatrices, ethos_u::u85::AverageStride, ethos_u::u85::ConstantReverse,
                     detail::vela4::LargeMatmul, detail::vela4::RunTimeFilter, detail::vela4::GroupsWithOneScale>;
  using sets = Joined<detail::vela4::NewIn44, Sets<detail::vela4::GroupsIn44>>;
};

/// It cuts transposed convolutions to fit, and heeds shape signatures.
struct EthosU85Vela45 : Follows<EthosU85Vela44> {
  static constexpr std::string_view release = "Vela 4.5";
  using lifts = Sets<ethos_u::u85::Upscaling, ethos_u::u85::SymmetricResize, detail::vela4::RunTimeDepthwiseFilter,
                     detail::vela4::GroupsIn44, detail::vela4::RunTimePaddings, detail::vela4::JoinAxis,
                     detail::vela4::ReshapedScalars>;
  using sets = detail::vela4::NewIn45;
};

template <>
struct Binding<EthosU85Vela45, ethos_u::AnyOperator> {
  static constexpr auto rules = make_rules(rules::StaticShape{});
};

/// Wide tensors need no quantisation. Its hazards are those of the Ethos-U55, which now has the same compiler.
struct EthosU85Vela50 : Follows<EthosU85Vela45> {
  static constexpr std::string_view release = "Vela 5.0";
  using lifts = Joined<detail::vela4::Hazards43, detail::vela4::NewIn44, detail::vela4::NewIn45>;
  using sets = Joined<ethos_u::Hazards51, ethos_u::u85::Hazards>;
};

template <>
struct Binding<EthosU85Vela50, ethos_u::Rescaling> {
  static constexpr auto rules = make_rules(rules::Quantized{ethos_u::narrow_types | TypeSet{types::boolean}},
                                           rules::ScaleBelow{ethos_u::scale_bound});
};

struct EthosU85Vela51 : Follows<EthosU85Vela50> {
  static constexpr std::string_view release = "Vela 5.1";
  static constexpr OpSet ops = base::ops | OpSet{ops::less, ops::neg};
  using lifts = Sets<ethos_u::u85::SlicedActivation>;
  using sets = ethos_u::u85::NewIn51;
};

template <>
struct Binding<EthosU85Vela51, ethos_u::Rescaling> {
  static constexpr auto rules =
      replace(Binding<EthosU85Vela50, ethos_u::Rescaling>::rules, rules::Quantized{ethos_u::narrow_types});
};

/// On this NPU it also keeps variables in the NPU's memory.
struct EthosU85Vela52 : Extends<ethos_u::Vela52<EthosU85Vela51>> {
  static constexpr std::string_view name = EthosU85Vela51::name, summary = EthosU85Vela51::summary;
  static constexpr OpSet ops = base::ops | ethos_u::variable_access;
  static constexpr GraphTraits graph = [] {
    GraphTraits traits = ethos_u::common_graph;
    traits.resolves_variable_handles = true;
    return traits;
  }();
};

/// The newest release that opgate models.
using EthosU85 = EthosU85Vela52;

}  // namespace opgate
