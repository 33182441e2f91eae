#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/ethos_u/lstm.hpp>
#include <opgate/rules/ethos_u/shapes.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/rules/python_core/arithmetic.hpp>
#include <opgate/rules/python_core/movement.hpp>
#include <opgate/rules/python_core/tensors.hpp>
#include <opgate/rules/python_core/windows.hpp>
#include <opgate/targets/ethos_u55_python_hazards.hpp>
#include <opgate/targets/ethos_u_limits.hpp>
#include <opgate/targets/release.hpp>
#include <opgate/targets/semantics.hpp>

/// Ethos-U55 and U65 under Vela's Python core: release 3.9 in full, and then what each release up to 4.5 changed.
namespace opgate {

namespace detail::python_core {

// clang-format off
inline constexpr OpSet listed = ops::weighted | ops::resizes | ops::reshapes | OpSet{
    ops::abs, ops::add, ops::arg_max, ops::average_pool_2d, ops::concatenation, ops::exp, ops::hard_swish,
    ops::leaky_relu, ops::logistic, ops::max_pool_2d, ops::maximum, ops::mean, ops::minimum, ops::mul,
    ops::pack, ops::pad, ops::prelu, ops::quantize, ops::relu, ops::relu6, ops::relu_n1_to_1, ops::rsqrt, ops::shape,
    ops::slice, ops::softmax, ops::split, ops::split_v, ops::strided_slice, ops::sub, ops::tanh,
    ops::unidirectional_sequence_lstm, ops::unpack};

/// SHAPE is folded to a constant before most rules run.
inline constexpr OpSet computed = ops::all - OpSet{ops::shape};
inline constexpr OpSet wide{ops::add, ops::mirror_pad, ops::mul, ops::sub, ops::transpose};
inline constexpr OpSet signed_only{ops::exp, ops::unidirectional_sequence_lstm};
inline constexpr OpSet specially_typed = wide | signed_only | OpSet{ops::arg_max, ops::hard_swish, ops::rsqrt};
inline constexpr OpSet binary{ops::add, ops::maximum, ops::minimum, ops::mul, ops::sub};
inline constexpr OpSet shape_checked = binary | ops::reshapes | ops::resizes | OpSet{
    ops::abs, ops::concatenation, ops::exp, ops::fully_connected, ops::leaky_relu, ops::pad, ops::rsqrt, ops::shape,
    ops::softmax};
inline constexpr OpSet take_scalars = binary | ops::weighted | OpSet{
    ops::arg_max, ops::expand_dims, ops::mean, ops::quantize, ops::split, ops::split_v};
inline constexpr OpSet fusing = ops::weighted | ops::pools | OpSet{ops::add, ops::concatenation, ops::mul, ops::sub};

// The limits of 3.9 that a later release lifts.
using StridesNeverTaken = On<OpSet{ops::average_pool_2d, ops::conv_2d}, FoldableStrideAtAnySize{limits.stride}>;
using GlobalPools = On<ops::pools, GlobalPoolLikeAnyOther{limits.stride}>;
using AlwaysUpsamples = On<OpSet{ops::transpose_conv}, UpsamplesBothAxes{limits.upscale}>;
using SliceWithoutOffset = On<OpSet{ops::strided_slice}, SliceMasks{}>;
using WholeRanges = On<OpSet{ops::strided_slice}, UnitStrides{}>;
using PerTensorMatrix = On<OpSet{ops::fully_connected}, OneScale{}>;
using UnpaddedChannels = On<OpSet{ops::pad}, PadsImageAxes{}>;
using BothAxesResized = On<ops::resizes, ResizesBothAxes{}>;

/// These come first, since a wrong type is the usual cause of whatever else fails.
using Types = Sets<
    On<computed - specially_typed, rules::FeatureMapTypes{narrow_types}>,
    On<wide, rules::FeatureMapTypes{narrow_types | TypeSet{types::int32}}>,
    On<signed_only, rules::FeatureMapTypes{{types::int8, types::int16}}>,
    On<OpSet{ops::hard_swish}, rules::FeatureMapTypes{{types::int8, types::uint8}}>,
    On<OpSet{ops::rsqrt}, rules::FeatureMapTypes{{types::int8}}>,
    On<OpSet{ops::arg_max}, ArgMaxTypes{{types::int8, types::uint8}, wide_types}>,
    On<signed_only | OpSet{ops::maximum, ops::minimum, ops::softmax}, rules::KeepsType{}>,
    On<OpSet{ops::add, ops::mul, ops::sub}, Signedness{}>>;

using Tensors = Sets<
    On<ops::all, four_axes, UsableScales{}, HasOptions{}>,
    On<ops::all - OpSet{ops::quantize}, NoComputedScalars{}>,
    On<ops::all - take_scalars, NoConstantScalars{}>,
    On<computed, short_axes>,
    On<computed - cuts - OpSet{ops::fully_connected, ops::reshape, ops::softmax, ops::squeeze}, SingleBatch{}>,
    On<computed - OpSet{ops::arg_max, ops::mirror_pad, ops::transpose}, HasQuantization{}>,
    On<computed - ops::weighted, OneScale{}>,
    PerTensorMatrix,
    On<fusing, FusedActivation{narrow_types}>,
    On<ops::pads | ops::resizes | OpSet{ops::arg_max, ops::mean, ops::reshape, ops::slice, ops::split, ops::split_v,
                                        ops::strided_slice, ops::transpose},
       rules::ConstantParameters{}>>;

using Layers = Sets<
    On<ops::weighted,
       rules::WeightTypes{{types::int8, types::uint8}}, rules::BiasTypes{wide_types}, rules::ConstantWeights{}, FlatBias{},
       rules::BiasRange{{bias_range(limits).min + 1, largest_accepted_bias(limits)}}>,
    On<OpSet{ops::fully_connected}, rules::WeightMatrix{}>,
    On<OpSet{ops::transpose_conv}, rules::TransposedOutputSize{}>,
    On<OpSet{ops::depthwise_conv_2d}, rules::StrideRange{{1, limits.stride}}>,
    On<ops::convolutions, rules::WindowSize{limits.kernel.height, limits.kernel.area}, SymmetricWeights{}>,
    On<OpSet{ops::conv_2d, ops::transpose_conv}, rules::WeightSum{limits.weight_sum}>,
    On<OpSet{ops::depthwise_conv_2d}, DepthMultiplier{}, DepthwiseWeightSum{limits.weight_sum}>,
    On<ops::pools, rules::WindowSize{limits.pool.height, limits.pool.area}>,
    On<OpSet{ops::average_pool_2d}, PaddedAverage{.max_size = limits.padded_average, .max_stride = limits.stride}>,
    On<OpSet{ops::conv_2d, ops::average_pool_2d}, FoldableStride{limits.stride}>,
    On<OpSet{ops::max_pool_2d}, MaxPoolStride{limits.stride}>,
    AlwaysUpsamples, StridesNeverTaken, GlobalPools>;

using Operators = Sets<
    On<OpSet{ops::custom}, rules::vela::NotCompiledYet{}>,
    On<OpSet{ops::maximum, ops::minimum} | ops::reshapes, rules::SameQuantization{}>,
    On<OpSet{ops::mean},
       rules::ReducedChannels{}, rules::ReducedElements{types::int8, mean_elements_int8},
       rules::ReducedElements{types::uint8, mean_elements_uint8}, rules::ReducedElements{types::int16, mean_elements_int16},
       MeanAxesFromFront{}, MeanSize{limits.kernel.area}>,
    On<OpSet{ops::softmax}, SoftmaxBeta{}>,
    UnpaddedChannels, SliceWithoutOffset, WholeRanges,
    On<OpSet{ops::strided_slice}, ForwardRanges{}>,
    On<OpSet{ops::unidirectional_sequence_lstm},
       rules::LstmInputGate{}, rules::LstmNoPeepholes{}, rules::LstmNoProjection{}, rules::LstmNoNormalization{},
       InputRank{3}, LstmForm{}>,
    On<ops::resizes,
       rules::ResizeFactors{u55::resize_factors}, rules::UniformResize{}, rules::OneResizeFlag{}, InputRank{4}>,
    BothAxesResized,
    On<OpSet{ops::resize_bilinear}, rules::HalfPixelFactor{limits.upscale}>,
    On<OpSet{ops::arg_max}, rules::ArgMaxAxis{}, rules::ArgMaxDepth{u55::arg_max_depth}>,
    On<OpSet{ops::fully_connected, ops::mean}, InputRank{2}>,
    On<binary | OpSet{ops::squared_difference}, OneSidedBroadcast{}>,
    On<shape_checked, StoredOutput{}>>;

struct EthosU55Vela39 : Extends<TfliteSemantics> {
  static constexpr std::string_view name = "ethos-u55", release = "Vela 3.9", summary = "Arm Ethos-U55, as Vela compiles for it";
  static constexpr const Hardware* hardware = u55::usual_size;
  static constexpr OpSet ops = listed;
  static constexpr GraphTraits graph{.npu = true, .drops_unused = true, .folds_shape = true};
  using sets = Joined<Types, Tensors, Layers, Operators, Hazards39>;
};

struct EthosU55Vela310 : Follows<EthosU55Vela39> {
  static constexpr std::string_view release = "Vela 3.10";
  static constexpr OpSet ops = base::ops | OpSet{ops::squared_difference, ops::transpose};
  using lifts = Sets<AlwaysUpsamples, StridesNeverTaken, GlobalPools, SliceWithoutOffset, SliceOffsets, NewerThanTensorFlow212>;
  using sets = Sets<On<OpSet{ops::transpose_conv}, rules::TransposedStride{limits.upscale}, UpsamplesWidth{}>,
                    On<OpSet{ops::strided_slice}, PlainSlice{}>,
                    On<OpSet{ops::transpose}, SwapsTwoAxes{}>, UnquantisedTranspose>;
};

struct EthosU55Vela311 : Follows<EthosU55Vela310> {
  static constexpr std::string_view release = "Vela 3.11";
  static constexpr OpSet ops = base::ops | OpSet{ops::mirror_pad};
  using lifts = Sets<NewerThanTensorFlow214>;
  using sets = Sets<On<OpSet{ops::mirror_pad}, PadsImageAxes{}, rules::ParameterTypes{{types::int32}}, MirrorsWithinInput{}>,
                    Mirrors, MirrorOfThreeAxes>;
};

struct EthosU55Vela312 : Follows<EthosU55Vela311> {
  static constexpr std::string_view release = "Vela 3.12";
  using lifts = Sets<WholeRanges>;
  using sets = Sets<On<OpSet{ops::strided_slice}, ImageStrides{}>, SliceOfTwoAxes, ClampedSlice>;
};

struct EthosU55Vela40 : Follows<EthosU55Vela312> {
  static constexpr std::string_view release = "Vela 4.0";
  using lifts = Sets<PerTensorMatrix, SliceOfTwoAxes, Bfloat16>;
};

struct EthosU55Vela41 : Follows<EthosU55Vela40> {
  static constexpr std::string_view release = "Vela 4.1";
  using lifts = Sets<UnpaddedChannels>;
  using sets = Sets<On<OpSet{ops::pad}, PadsWithinImage{}>, On<OpSet{ops::softmax}, rules::ImageArea{short_axes.range.max}>>;
};

struct EthosU55Vela42 : Follows<EthosU55Vela41> {
  static constexpr std::string_view release = "Vela 4.2";
  using lifts = Sets<BothAxesResized, AlignedRow, AlignedNearest, MirrorOfThreeAxes, StrideAfterSlice, ClampedSlice,
                     ComputedWeights>;
  using sets = Joined<Sets<On<ops::resizes, NoCollapsedAxis{}>>, SlicesSince42>;
};

struct EthosU55Vela43 : Follows<EthosU55Vela42> {
  static constexpr std::string_view release = "Vela 4.3";
  static constexpr OpSet ops = base::ops | OpSet{ops::relu_0_to_1};
};

struct EthosU55Vela44 : Follows<EthosU55Vela43> {
  static constexpr std::string_view release = "Vela 4.4";
  using lifts = Sets<SliceOfSlice>;
};

struct EthosU55Vela45 : Follows<EthosU55Vela44> {
  static constexpr std::string_view release = "Vela 4.5";
  using lifts = Sets<GroupsWithOneScale, DilatedUnsigned, RunTimeSize>;
};
// clang-format on

}  // namespace detail::python_core

// EthosU55Vela312 is in ethos_u55_vela312.hpp.
using detail::python_core::EthosU55Vela310;
using detail::python_core::EthosU55Vela311;
using detail::python_core::EthosU55Vela39;
using detail::python_core::EthosU55Vela40;
using detail::python_core::EthosU55Vela41;
using detail::python_core::EthosU55Vela42;
using detail::python_core::EthosU55Vela43;
using detail::python_core::EthosU55Vela44;
using detail::python_core::EthosU55Vela45;

}  // namespace opgate
