#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/early_regor/limits.hpp>
#include <opgate/rules/ethos_u/indexing.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/rules/python_core/aborts.hpp>
#include <opgate/rules/python_core/arithmetic.hpp>
#include <opgate/rules/python_core/movement.hpp>
#include <opgate/rules/python_core/windows.hpp>
#include <opgate/targets/ethos_u85_vela4_hazards.hpp>
#include <opgate/targets/release.hpp>
#include <opgate/targets/semantics.hpp>

/// Ethos-U85 under Vela 4.0 in full, and then what 4.1 and 4.2 changed. These releases have no list of checks: they
/// rewrite what they can, and leave to the CPU what still has no NPU operation. So they refuse little and abort on
/// much.
namespace opgate {

namespace detail::vela4 {

// clang-format off
inline constexpr OpSet listed = ops::weighted | ops::resizes | ops::reshapes | arithmetic | OpSet{
    ops::abs, ops::arg_max, ops::average_pool_2d, ops::batch_matmul, ops::cast, ops::concatenation, ops::div, ops::equal,
    ops::exp, ops::gather, ops::greater, ops::greater_equal, ops::hard_swish, ops::leaky_relu, ops::logical_and,
    ops::logical_not, ops::logical_or, ops::logistic, ops::max_pool_2d, ops::mean, ops::neg, ops::not_equal, ops::pack,
    ops::pad, ops::prelu, ops::quantize, ops::reduce_min, ops::relu, ops::relu6, ops::relu_n1_to_1, ops::reverse_v2,
    ops::rsqrt, ops::scatter_nd, ops::slice, ops::softmax, ops::split, ops::split_v, ops::strided_slice, ops::sum, ops::tanh,
    ops::transpose, ops::unpack};

inline constexpr OpSet run_as_pools = ops::pools | ops::relus | OpSet{ops::logistic, ops::quantize, ops::tanh};
inline constexpr OpSet cuts{ops::slice, ops::split, ops::split_v, ops::strided_slice, ops::unpack};
inline constexpr OpSet tables{ops::exp, ops::hard_swish, ops::logistic, ops::rsqrt};
inline constexpr OpSet copies = ops::reshapes | OpSet{ops::concatenation, ops::pack, ops::pad, ops::reverse_v2, ops::transpose, ops::unpack};

inline constexpr rules::FeatureMapTypes no_floats{narrow_types | wide_types | TypeSet{types::boolean}};
inline constexpr rules::ResizeFactorAtMost resize_factors{limits.resize, limits.resize / 2};

// The limits that a later release lifts.
using NarrowCuts = On<cuts, rules::FeatureMapTypes{narrow_types}>;
using NarrowReductions = On<OpSet{ops::reduce_min, ops::sum}, rules::DataInputTypes{narrow_types}>;
using UnrolledConvolution = On<OpSet{ops::conv_2d}, ValidLargeStride{limits.stride}>;
using DepthwiseStride = On<OpSet{ops::depthwise_conv_2d}, rules::StrideRange{{1, limits.stride}}>;
using SignalsAlongWidth = On<OpSet{ops::transpose_conv}, rules::python_core::UpsamplesWidth{}>;
using OneStepTranspose = On<OpSet{ops::transpose}, TransposesImages{}>;
using OneStepReverse = On<OpSet{ops::reverse_v2}, ReversesOneImageAxis{}>;
using NearestFactors = On<OpSet{ops::resize_nearest_neighbor}, resize_factors>;
using BilinearFactors = On<OpSet{ops::resize_bilinear}, resize_factors, rules::PowerOfTwoResize{}>;
using ShortSums = On<OpSet{ops::sum}, SumAxesFit{limits.axis}>;
using PlainMasks = On<OpSet{ops::strided_slice}, rules::python_core::SliceMasks{}>;

using Limits40 = Sets<
    On<ops::all - cuts - OpSet{ops::rsqrt}, no_floats>,
    NarrowCuts, NarrowReductions,
    On<run_as_pools, PoolTypes{}>,
    On<ops::weighted | OpSet{ops::mean}, rules::DataInputTypes{narrow_types}>,
    On<OpSet{ops::rsqrt}, rules::FeatureMapTypes{{types::int8, types::int16}}>,
    UnrolledConvolution,
    DepthwiseStride,
    On<OpSet{ops::transpose_conv}, rules::TransposedStride{limits.upscale}>, SignalsAlongWidth,
    On<ops::pools, PoolStride{limits.stride}>,
    On<OpSet{ops::reverse_v2, ops::transpose}, rules::ConstantParameters{}>,
    On<OpSet{ops::gather}, rules::GatherAxis{}>,
    On<OpSet{ops::scatter_nd}, rules::ScatterRows{}>,
    FullyConnected, Mean, Transpose, Custom, OneStepTranspose, OneStepReverse, NearestFactors, BilinearFactors, PlainMasks>;

/// A hazard of a rewrite, which operators with floats or scalars do not reach.
template <class Hazard>
using IfRewritten = rules::python_core::After<Hazard, no_floats, rules::NoRunTimeScalars{}>;

// The hazards that a later release mends.
using RewrittenFloats = On<(copies - OpSet{ops::transpose}) | OpSet{
    ops::batch_matmul, ops::gather, ops::leaky_relu, ops::neg, ops::prelu, ops::softmax,
    ops::squared_difference}, WritableOnCpu{{}, types::floats}>;
using WideCopies = On<copies - OpSet{ops::transpose}, WritableOnCpu{{}, {types::int64}}>;
using RewrittenBools = On<OpSet{ops::gather, ops::unpack}, WritableOnCpu{{}, {types::boolean}}>;

/// The same for operators that are rewritten only within these limits.
template <auto... Limits>
using IfWithin = rules::python_core::After<WritableOnCpu, Limits...>;
using RewrittenTranspose = On<OpSet{ops::transpose},
    IfWithin<rules::ConstantParameters{}, TransposesImages{}>{{{}, types::floats}},
    IfWithin<rules::ConstantParameters{}, TransposesImages{}>{{{}, {types::int64}}}>;
using RewrittenUpscale = On<OpSet{ops::transpose_conv}, IfWithin<rules::TransposedStride{limits.upscale}>{{{}, types::floats}}>;
using RewrittenNearest = On<OpSet{ops::resize_nearest_neighbor}, IfWithin<resize_factors>{{{}, types::floats}}>;
using RewrittenBilinear = On<OpSet{ops::resize_bilinear}, IfWithin<resize_factors, rules::PowerOfTwoResize{}>{{{}, types::floats}}>;
using RewrittenScatter = On<OpSet{ops::scatter_nd}, IfWithin<rules::ScatterRows{}>{{{}, types::floats}}>;

using RunTimeReverse = On<OpSet{ops::reverse_v2}, as<Kind::aborts, Stage::preparing>(rules::ConstantParameters{})>;
using WidePaddings = On<OpSet{ops::pad}, as<Kind::aborts, Stage::reading>(rules::ParameterTypes{{types::int32}})>;
using WideUnpack = On<OpSet{ops::unpack}, WritableOnCpu{{}, {types::int32}}>;
using WidePad = On<OpSet{ops::pad}, WritableUnlessQuantized{{{}, {types::int32}}}>;
using NewerOperators = On<OpSet{ops::gelu, ops::reduce_all, ops::relu_0_to_1}, WritableOperator{}>;
using Scalars = On<run_as_pools | tables | arithmetic | ops::comparisons | u85::logic | OpSet{ops::abs, ops::leaky_relu, ops::pack}, ShapedOperands{}>;
using TwoSidedBroadcast = On<arithmetic, as<Kind::aborts, Stage::reading>(rules::python_core::OneSidedBroadcast{})>;
using SliceRanges = On<OpSet{ops::strided_slice}, RangeForEachAxis{}>;
using UncheckedFactors = On<OpSet{ops::resize_bilinear}, as<Kind::miscompiles>(rules::PowerOfTwoResize{})>;
using SteppedBias = On<OpSet{ops::depthwise_conv_2d}, NarrowBiasInSteps{{}, limits.stride}>;
using UnwritableSelect = On<OpSet{ops::select}, IfRewritten<WritableOperator>{}>;

using Hazards40 = Joined<LastingHazards, Sets<
    On<ops::weighted | tables | OpSet{ops::mean, ops::prelu, ops::softmax, ops::squared_difference},
       unchecked(rules::Quantized{narrow_types | wide_types})>,
    On<ops::weighted, unchecked(rules::WeightTypes{{types::int8, types::uint8}}), unchecked(rules::BiasTypes{wide_types}),
       as<Kind::miscompiles>(rules::ConstantBias{})>,
    On<OpSet{ops::mirror_pad, ops::padv2, ops::scatter_nd, ops::slice}, unchecked(rules::ConstantParameters{})>,
    On<OpSet{ops::mean, ops::strided_slice},
       IfRewritten<decltype(as<Kind::aborts, Stage::preparing>(rules::ConstantParameters{}))>{}>,
    RunTimePaddings, RunTimeFilter, RunTimeDepthwiseFilter, WideArithmetic, RewrittenFloats, WideCopies, WideUnpack,
    WidePad, NewerOperators, Scalars, TwoSidedBroadcast, SliceRanges, JoinAxis, ReshapedScalars, RewrittenBools, RewrittenTranspose,
    RewrittenUpscale, RewrittenNearest, RewrittenBilinear, RewrittenScatter, RunTimeReverse, WidePaddings>>;

struct EthosU85Vela40 : Extends<TfliteSemantics> {
  static constexpr std::string_view name = "ethos-u85", release = "Vela 4.0",
                                    summary = "Arm Ethos-U85, as Vela compiles for it";
  static constexpr const Hardware* hardware = u85::usual_size;
  static constexpr OpSet ops = listed;
  static constexpr GraphTraits graph = [] {
    GraphTraits traits = common_graph;
    traits.merges_dilation_on_cpu = true;
    return traits;
  }();
  using sets = Joined<Limits40, Hazards40>;
};

/// It cuts most operators to fit the NPU, and leaves floats and scalars alone from the start.
struct EthosU85Vela41 : Follows<EthosU85Vela40> {
  static constexpr std::string_view release = "Vela 4.1";
  static constexpr GraphTraits graph = common_graph;
  static constexpr OpSet ops = base::ops | OpSet{ops::reduce_all, ops::reduce_any, ops::reduce_max, ops::tile};
  using lifts = Sets<NarrowReductions, UnrolledConvolution, SignalsAlongWidth, OneStepTranspose, OneStepReverse,
                     NearestFactors, BilinearFactors, RewrittenFloats, WideCopies, WideUnpack, NewerOperators, Scalars, TwoSidedBroadcast,
                     DepthwiseStride, RewrittenBools, RewrittenTranspose, RewrittenUpscale, RewrittenNearest, RewrittenBilinear,
                     RewrittenScatter, RunTimeReverse, WidePaddings>;
  using sets = Sets<On<OpSet{ops::depthwise_conv_2d}, StrideBeyondDilation{limits.stride}>,
                    On<ops::all, rules::NoRunTimeScalars{}>,
                    On<(run_as_pools - OpSet{ops::max_pool_2d}) | OpSet{ops::fully_connected}, AxesFit{limits.axis}>,
                    On<OpSet{ops::transpose_conv}, rules::UnitBatch{}>,
                    On<OpSet{ops::add, ops::div, ops::mul, ops::sub}, ActivationFollowsToNpu{{}, limits.axis}>,
                    On<OpSet{ops::softmax}, SoftmaxRows{{}, limits.axis}>,
                    On<OpSet{ops::depthwise_conv_2d}, NarrowBiasToShare{}>, SteppedBias, ShortSums,
                    On<OpSet{ops::fully_connected}, as<Kind::aborts, Stage::preparing>(rules::MatmulSize{limits.axis})>,
                    LargeMatmul, RunTimeAxes, UncheckedFactors, UnwritableSelect>;
};

struct EthosU85Vela42 : Follows<EthosU85Vela41> {
  static constexpr std::string_view release = "Vela 4.2";
  static constexpr OpSet ops = base::ops | ops::pads | u85::selects;
  using lifts = Sets<NarrowCuts, PlainMasks, WidePad, SliceRanges, UncheckedFactors, UnwritableSelect, SteppedBias, ShortSums>;
  using sets = Sets<On<cuts, no_floats>,
                    On<OpSet{ops::strided_slice}, rules::python_core::UnitStrides{}>,
                    On<ops::resizes, resize_factors>,
                    On<OpSet{ops::resize_bilinear}, rules::PowerOfTwoResize{}>,
                    On<OpSet{ops::scatter_nd}, rules::DistinctIndices{}>,
                    GroupsWithOneScale>;
};
// clang-format on

}  // namespace detail::vela4

using detail::vela4::EthosU85Vela40;
using detail::vela4::EthosU85Vela41;
using detail::vela4::EthosU85Vela42;

}  // namespace opgate
