#pragma once

#include <cstdint>
#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/early_regor/hazards.hpp>
#include <opgate/rules/early_regor/limits.hpp>
#include <opgate/rules/ethos_u/activation.hpp>
#include <opgate/rules/ethos_u/matmul.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/targets/ethos_u_common.hpp>
#include <opgate/targets/ethos_u_hazards.hpp>
#include <opgate/targets/ethos_u_vela52.hpp>
#include <opgate/targets/release.hpp>
#include <opgate/targets/semantics.hpp>

/// Ethos-U55 under Vela 5.0 in full, and then what each later release changed. Every size, and the Ethos-U65, has the
/// same rules. Earlier releases compiled for it with another core: see ethos_u55_python_core.hpp.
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
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{narrow_types | wide_types}, rules::ArgMaxAxis{},
                                           rules::ArgMaxDepth{arg_max_depth});
};

struct Narrow {
  static constexpr OpSet ops = ops::all - Int32::ops - ArgMax::ops - commonly_typed;
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{narrow_types});
};

/// Vela can compute each of their outputs by itself.
struct Unrollable {
  static constexpr OpSet ops = ops::pools | OpSet{ops::conv_2d};
  static constexpr auto rules = make_rules(rules::LargeStride{max_stride});
};

using StridesNeverTaken = On<Unrollable::ops, rules::early_regor::LargeStrideOfOneOutput{max_stride}>;
using BatchedTranspose = On<OpSet{ops::transpose}, rules::early_regor::FoldableBatch{{}, limits.axis}>;

struct Depthwise {
  static constexpr OpSet ops{ops::depthwise_conv_2d};
  static constexpr auto rules = make_rules(rules::StrideRange{{1, max_stride}});
};

struct Matmuls {
  static constexpr OpSet ops{ops::batch_matmul, ops::fully_connected};
  static constexpr auto rules = make_rules(rules::MatmulInputTypes{{types::int8}}, rules::MatmulSize{limits.axis});
};

struct ExpandDims {
  static constexpr OpSet ops{ops::expand_dims};
  static constexpr auto rules = make_rules(rules::ParameterTypes{{types::int32}});
};

struct Reverse {
  static constexpr OpSet ops{ops::reverse_v2};
  static constexpr auto rules = make_rules(rules::ReversesNothing{});
};

}  // namespace ethos_u::u55

struct EthosU55Vela50 : Extends<TfliteSemantics> {
  static constexpr std::string_view name = "ethos-u55", release = "Vela 5.0",
                                    summary = "Arm Ethos-U55, as Vela compiles for it";
  static constexpr const Hardware* hardware = ethos_u::u55::usual_size;
  static constexpr OpSet ops = ethos_u::regor_ops;
  static constexpr GraphTraits graph = ethos_u::common_graph;
  using sets = Joined<
      Sets<ethos_u::u55::Narrow, ethos_u::u55::Int32>, ethos_u::CommonSets,
      Sets<ethos_u::u55::ArgMax, ethos_u::u55::Unrollable, ethos_u::u55::StridesNeverTaken, ethos_u::u55::Depthwise,
           ethos_u::u55::Matmuls, ethos_u::u55::ExpandDims, ethos_u::u55::Reverse, ethos_u::u55::BatchedTranspose>,
      ethos_u::Hazards51, ethos_u::u55::Hazards>;
};

// With the sets above, the bindings from here to TransposeConv are all that is asked of a convolution.

template <>
struct Binding<EthosU55Vela50, ethos_u::AnyOperator> {
  static constexpr auto rules = make_rules(rules::StaticShape{});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::Computing> {
  static constexpr auto rules = make_rules(rules::NoRunTimeScalars{});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::Rescaling> {
  static constexpr auto rules =
      make_rules(rules::Quantized{ethos_u::narrow_types}, rules::ScaleBelow{ethos_u::scale_bound});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::Offsetting> {
  static constexpr auto rules =
      make_rules(rules::InputZeroPoint{{{types::int32}, {0, 0}}}, rules::OutputZeroPoint{{{types::int32}, {0, 0}}},
                 rules::UnsignedZeroPoint{});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::Fusing> {
  static constexpr auto rules = make_rules(rules::FusedActivationOutput{ethos_u::narrow_types});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::Weighted> {
  static constexpr auto rules =
      make_rules(rules::WeightTypes{{types::int8, types::uint8}}, rules::BiasTypes{ethos_u::wide_types},
                 rules::ConstantBias{}, rules::BiasVector{}, rules::WeightSum{ethos_u::u55::limits.weight_sum},
                 rules::BiasAtMost{ethos_u::largest_accepted_bias(ethos_u::u55::limits)});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::TransposeConv> {
  static constexpr auto rules =
      make_rules(rules::TransposedOutputSize{}, rules::TransposedStride{ethos_u::u55::limits.upscale});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::Transpose> {
  /// An int32 moves as four bytes, or is copied as two int16.
  static constexpr std::int64_t axis = ethos_u::u55::limits.axis;
  static constexpr auto rules =
      append(ethos_u::Transpose::rules, rules::early_regor::NarrowTransposeSize{axis}, rules::WideTransposeOrder{},
             rules::WideTransposeSize{.max = axis, .max_carried = axis / 4, .max_copied = axis / 2});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::Resizes> {
  static constexpr auto rules = make_rules(rules::ResizeFactors{ethos_u::u55::resize_factors}, rules::UniformResize{});
};

template <>
struct Binding<EthosU55Vela50, ethos_u::Bilinear> {
  static constexpr auto rules = make_rules(rules::HalfPixelFactor{ethos_u::u55::limits.upscale});
};

struct EthosU55Vela51 : Follows<EthosU55Vela50> {
  static constexpr std::string_view release = "Vela 5.1";
  static constexpr OpSet ops = ethos_u::common_ops;
  using lifts = Sets<ethos_u::u55::StridesNeverTaken, ethos_u::u55::BatchedTranspose>;
  using sets = ethos_u::u55::NewIn51;
};

template <>
struct Binding<EthosU55Vela51, ethos_u::Transpose> {
  static constexpr auto rules =
      append(drop<rules::early_regor::NarrowTransposeSize>(Binding<EthosU55Vela50, ethos_u::Transpose>::rules),
             rules::NarrowTransposeSize{ethos_u::u55::limits.axis});
};

struct EthosU55Vela52 : Extends<ethos_u::Vela52<EthosU55Vela51>> {
  static constexpr std::string_view name = EthosU55Vela51::name, summary = EthosU55Vela51::summary;
  static constexpr OpType fused = ops::conv_2d;
  using sets = ethos_u::u55::NewIn52;
};

/// The newest release that opgate models.
using EthosU55 = EthosU55Vela52;

}  // namespace opgate
