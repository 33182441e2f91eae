#pragma once

#include <opgate/bind/target.hpp>
#include <opgate/rules/ethos_u/types.hpp>
#include <opgate/rules/python_core/aborts.hpp>
#include <opgate/rules/python_core/arithmetic.hpp>
#include <opgate/rules/python_core/miscompiles.hpp>
#include <opgate/rules/python_core/movement.hpp>
#include <opgate/rules/python_core/slices.hpp>
#include <opgate/rules/python_core/whole_model.hpp>
#include <opgate/targets/ethos_u_limits.hpp>

/// Where Vela's Python core stops or emits a wrong program. A hazard that some release mends has a name, by which that
/// release lifts it in ethos_u55_python_core.hpp.
namespace opgate::detail::python_core {

using namespace ethos_u;
using namespace rules::python_core;
using u55::limits;

inline constexpr Rank four_axes{4};
inline constexpr Dimensions short_axes{{1, limits.axis - 1}};

/// Vela checks an operator in two rounds: whether it makes sense, and then whether the NPU can run it.
template <class Hazard, auto... Earlier>
using InFirstRound = After<Hazard, rules::FeatureMapTypes{types::integers}, HasQuantization{}, four_axes,
                           NoComputedScalars{}, HasOptions{}, Earlier...>;
template <class Hazard, auto... Earlier>
using InSecondRound = InFirstRound<Hazard, rules::FeatureMapTypes{narrow_types}, short_axes, OneScale{}, Earlier...>;

inline constexpr OpSet stablehlo = [] {
  OpSet types;
  for (const OpType type : ops::all) {
    if (name(type).starts_with("STABLEHLO_")) types.insert(type);
  }
  return types;
}();

/// Python allows 1000 nested calls. Vela needs three for each operator, and some more around them.
inline constexpr std::int64_t longest_chain = 330;

// clang-format off
inline constexpr OpSet cuts = rules::detail::cutting_ops, slices{ops::slice, ops::strided_slice};
inline constexpr OpSet joins{ops::concatenation, ops::pack};
inline constexpr OpSet sliding{ops::average_pool_2d, ops::conv_2d, ops::depthwise_conv_2d, ops::max_pool_2d};
inline constexpr TypeSet newest_types{types::int2, types::uint4, types::float8_e4m3fn, types::float8_e5m2, types::unknown};

using LastingHazards = Sets<
    On<stablehlo | OpSet{ops::unknown}, KnownOperator{}>,
    On<ops::all, KnownTypes{{}, newest_types}, ReadableConstants{{}, {types::int4, types::bfloat16}},
       CalledSubgraphs{}, ShallowGraph{{}, longest_chain}>,
    On<OpSet{ops::custom}, CustomOptionsStored{}>,
    On<ops::weighted | cuts | joins | OpSet{ops::add, ops::mean, ops::mul, ops::pad, ops::sub, ops::transpose},
       InFirstRound<ComparableScales>{}>,
    On<ops::reshapes, InFirstRound<OneScaleToCompare>{}>,
    On<cuts | joins, ScalesToCopyWith{}>,
    On<OpSet{ops::slice}, StatedColumns{}>,
    On<OpSet{ops::unpack}, UnpackAxisSpelling{}>,
    On<OpSet{ops::average_pool_2d}, AverageWithinStride{{}, limits.stride}>,
    On<OpSet{ops::mean, ops::split}, InFirstRound<ReadableParameters>{}>,
    On<OpSet{ops::split_v}, InSecondRound<ReadableParameters>{}>,
    On<OpSet{ops::strided_slice}, InFirstRound<BoundsForEveryAxis, rules::ConstantParameters{}, SliceMasks{}>{}>,
    On<ops::weighted, BiasToEncode{}, EncodableBias{{}, bias_range(limits)}>,
    On<ops::convolutions, OneScaleForFeatureMaps{}>,
    On<OpSet{ops::shape}, NarrowShapeOutput{}>>;

using NewerThanTensorFlow212 = On<OpSet{ops::bitcast, ops::bitwise_xor, ops::right_shift}, KnownOperator{}>;
using NewerThanTensorFlow214 = On<OpSet{ops::dilate, ops::reduce_window}, KnownOperator{}>;
using Bfloat16 = On<ops::all, KnownTypes{{}, {types::bfloat16}}>;
using ComputedWeights = On<ops::convolutions, WeightsReadyFirst{}>;
using SliceOffsets = On<OpSet{ops::strided_slice}, AbsoluteEnds{}>;
using AlignedRow = On<ops::resizes, InSecondRound<RowsToAlign, SingleBatch{}>{}>;
using AlignedNearest = On<OpSet{ops::resize_nearest_neighbor}, OneChannelToAlign{}>;
using StrideAfterSlice = On<sliding, StrideAfterCut{{}, 1}, PaddingAfterCut{}>;
using SliceOfSlice = On<cuts, CutOfCut{}>;
using GroupsWithOneScale = On<OpSet{ops::conv_2d}, GroupsHaveOwnScales{}>;
using DilatedUnsigned = On<OpSet{ops::conv_2d, ops::depthwise_conv_2d}, DilatedWithZeros{{}, limits.dilation}>;
using RunTimeSize = On<ops::resizes,
    InSecondRound<ReadableParameters, SingleBatch{}, rules::ResizeFactors{u55::resize_factors}, rules::UniformResize{}>{}>;

using Hazards39 = Joined<LastingHazards, Sets<
    NewerThanTensorFlow212, NewerThanTensorFlow214, Bfloat16, SliceOffsets, AlignedRow, AlignedNearest, StrideAfterSlice,
    SliceOfSlice, GroupsWithOneScale, DilatedUnsigned, RunTimeSize, ComputedWeights>>;

// These came with later releases.
using UnquantisedTranspose = On<OpSet{ops::transpose}, ScalesToCopyWith{}>;
using Mirrors = On<OpSet{ops::mirror_pad}, ScalesToCopyWith{}, InFirstRound<ComparableScales>{},
    After<ReadableParameters, rules::FeatureMapTypes{narrow_types | TypeSet{types::int32}},
          rules::ParameterTypes{{types::int32}}, four_axes, InputRank{3}, short_axes, OneScale{}, SingleBatch{}>{}>;
using MirrorOfThreeAxes = On<OpSet{ops::mirror_pad}, FourAxesToMirror{}>;
using SliceOfTwoAxes = On<OpSet{ops::strided_slice}, ThreeAxesToSlice{}>;
using ClampedSlice = On<slices, BeginsWithinClamp{}, EndsWithinClamp{}>;
using SlicesSince42 = Sets<On<sliding, StrideAfterCut{{}, 2}>, On<OpSet{ops::slice}, StatedRows{}>, On<slices, VectorToItsEnd{}>>;
// clang-format on

}  // namespace opgate::detail::python_core
