#pragma once

#include <opgate/bind/target.hpp>
#include <opgate/rules/vela/after_slice.hpp>
#include <opgate/rules/vela/axes.hpp>
#include <opgate/rules/vela/before_join.hpp>
#include <opgate/rules/vela/dilation.hpp>
#include <opgate/rules/vela/file.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/miscompiles.hpp>
#include <opgate/rules/vela/padding.hpp>
#include <opgate/rules/vela/reading.hpp>
#include <opgate/rules/vela/requantizing.hpp>
#include <opgate/rules/vela/reshaped.hpp>
#include <opgate/rules/vela/slicing.hpp>
#include <opgate/rules/vela/stored_shapes.hpp>
#include <opgate/rules/vela/types.hpp>
#include <opgate/rules/vela/variables.hpp>
#include <opgate/targets/ethos_u_common.hpp>

/// Where Regor, Vela's C++ core, stops, crashes or emits a wrong program: first on every Ethos-U, then on each.
namespace opgate::ethos_u {

namespace vela = rules::vela;

inline constexpr OpSet checked_arithmetic = ops::binary_arithmetic - OpSet{ops::div, ops::pow};

/// These read a slice in place, and take a batch one image at a time.
inline constexpr OpSet image_by_image =
    ops::convolutions | ops::pools | ops::relus | ops::binary_arithmetic |
    OpSet{ops::abs,        ops::concatenation, ops::elu,      ops::exp,   ops::gelu, ops::hard_swish,
          ops::leaky_relu, ops::log,           ops::logistic, ops::neg,   ops::pack, ops::pad,
          ops::padv2,      ops::prelu,         ops::quantize, ops::rsqrt, ops::tanh};

// clang-format off

using ReadingHazards = Sets<
    On<ops::all, vela::KnownTypes{}, vela::FiniteScales{}, vela::ReadableConstants{}, vela::FilledBuffers{},
       vela::KnownActivation{}, vela::NoMemoryPlan{}, vela::InternalConstants{}, vela::ConstantBlock{}>,
    On<OpSet{ops::concatenation, ops::depthwise_conv_2d, ops::fully_connected, ops::softmax, ops::split},
       vela::OptionsToCheck{}>,
    On<ops::resizes | OpSet{ops::split_v}, vela::OptionsToPlaceWith{}>,
    On<OpSet{ops::arg_max}, vela::ExpectedIndexType{{}, wide_types}>,
    On<OpSet{ops::gather}, vela::ExpectedIndexType{{}, wide_types | TypeSet{types::int16}}>,
    On<OpSet{ops::transpose}, vela::ExpectedIndexType{{}, {types::int32, types::uint32}}>,
    On<OpSet{ops::softmax}, vela::NonNegativeBeta{}>,
    On<OpSet{ops::arg_max, ops::hard_swish}, vela::ExpectedInputType{{}, {types::int8, types::uint8}}>,
    On<OpSet{ops::unidirectional_sequence_lstm},
       vela::ExpectedInputType{{}, {types::int8, types::int16}}, vela::LstmOperands{}>,
    On<OpSet{ops::exp, ops::gather, ops::maximum, ops::minimum, ops::softmax, ops::unidirectional_sequence_lstm},
       vela::ExpectedOutputType{}>,
    On<OpSet{ops::add, ops::mul, ops::sub}, vela::KeepsSignedness{}>,
    On<ops::reshapes | checked_arithmetic |
           OpSet{ops::abs, ops::concatenation, ops::conv_2d, ops::exp, ops::fully_connected, ops::leaky_relu, ops::pad,
                 ops::rsqrt, ops::softmax, ops::split, ops::transpose, ops::unidirectional_sequence_lstm},
       vela::StoredShapesAgree{}>,
    On<checked_arithmetic, vela::BroadcastRanks{}>,
    On<ops::reshapes, vela::ReshapeKeepsScale{}>,
    On<OpSet{ops::depthwise_conv_2d}, vela::StoredDepthMultiplier{}>,
    On<OpSet{ops::split}, vela::SplitAxisSpelling{}>,
    On<ops::reductions | OpSet{ops::arg_max, ops::pad, ops::split, ops::split_v}, vela::ParameterKnownEarly{}>>;

using LoweringHazards = Sets<
    On<ops::all, vela::NoEmptyTensors{}>,
    On<ops::weighted | OpSet{ops::softmax}, vela::AccumulatedDepth{{}, common_limits.axis}>,
    On<ops::weighted | OpSet{ops::mean, ops::prelu, ops::squared_difference}, vela::ScalesToLowerWith{}>,
    On<OpSet{ops::reverse_v2, ops::split_v, ops::tile}, vela::ParametersToLowerWith{}>,
    On<OpSet{ops::mean}, vela::MeanOuterAxes{}>,
    On<OpSet{ops::reduce_max, ops::reduce_min}, vela::ShortMovedAxis{{}, common_limits.axis}>,
    On<OpSet{ops::squared_difference}, vela::WidenedSlice{}>,
    On<OpSet{ops::prelu}, vela::SlopesOfOneSign{}, vela::UnsignedPrelu{}>,
    On<OpSet{ops::softmax}, vela::SymmetricWideSoftmax{}>>;

using Miscompilations = Sets<
    On<ops::all, vela::OpenAxisIsOne{}, vela::StoredOutputShape{}, vela::CurrentSignature{}, vela::DenseConstants{}>,
    On<OpSet{ops::mean}, vela::MeanWithinImage{}>,
    On<OpSet{ops::batch_matmul}, vela::FourAxes{}>,
    On<OpSet{ops::reduce_max, ops::reduce_min}, vela::KeptAxes{}>,
    On<checked_arithmetic | OpSet{ops::prelu}, vela::BroadcastInSteps{}>,
    On<OpSet{ops::exp}, vela::ExpFitsTable{}>,
    On<ops::pads | OpSet{ops::transpose}, vela::NothingToOffset{}>,
    On<OpSet{ops::conv_2d}, vela::PaddedGroups{}, vela::BatchedGroups{}>,
    On<OpSet{ops::conv_2d, ops::depthwise_conv_2d}, vela::DilationMisread{},
       vela::OwnDilatedWeights{common_limits.dilation}>,
    On<ops::convolutions | OpSet{ops::max_pool_2d}, vela::PaddingFitsRegister{common_limits.padding_before}>,
    On<OpSet{ops::fully_connected}, vela::NoBiasToDrop{}, vela::FlatRows{}>,
    On<OpSet{ops::quantize}, vela::ScalesToConvertWith{}>,
    On<OpSet{ops::sum}, vela::SumOverOneAxis{}>,
    On<OpSet{ops::mirror_pad}, vela::MirrorsImageAxes{}, vela::UnreshapedMirror{}>,
    On<OpSet{ops::strided_slice}, vela::SliceMisread{}>,
    On<OpSet{ops::max_pool_2d, ops::neg}, vela::NothingToRescale{}>,
    On<OpSet{ops::unidirectional_sequence_lstm}, vela::WholeCellClip{}, vela::TanhCell{}>>;

/// Vela 5.2 mends these.
using UnbiasedGroups = On<OpSet{ops::conv_2d}, vela::GroupsHaveBias{}>;
using BroadcastBatches = On<OpSet{ops::batch_matmul}, vela::NoBroadcastBatch{}>;
using OuterSoftmax = On<OpSet{ops::softmax}, vela::FourAxes{}>;

using Hazards51 = Joined<ReadingHazards, LoweringHazards, Miscompilations, Sets<UnbiasedGroups, BroadcastBatches, OuterSoftmax>>;

using NewIn51 = Sets<On<OpSet{ops::depthwise_conv_2d}, vela::JoinedStops{}, vela::BatchedPointwise{}>>;
using NewIn52 = Sets<On<OpSet{ops::batch_matmul, ops::elu, ops::gelu}, vela::StoredShapesAgree{}>,
                     On<variable_access, vela::ShapedVariable{}, vela::VariableInOnePlace{}>>;
using MendedIn52 = Sets<UnbiasedGroups, BroadcastBatches, OuterSoftmax>;

namespace u55 {

using Hazards = Sets<
    On<ops::all, vela::NoBooleanPorts{}>,
    On<ops::convolutions, vela::WeightsToEncode{}>,
    On<ops::weighted, vela::BiasSurvives{{}, limits.bias_bits}>,
    On<OpSet{ops::conv_2d}, vela::GroupedStride{{}, max_stride}, vela::UnpaddedLargeStride{max_stride}>,
    On<OpSet{ops::fully_connected}, vela::LowerableInputs{{}, {types::int32}}>,
    On<OpSet{ops::strided_slice}, vela::SliceMisreadAsEmpty{}>,
    On<OpSet{ops::average_pool_2d}, vela::NothingToRescale{}>,
    On<OpSet{ops::sum}, vela::TransposableSum{{}, limits.axis}, vela::KeptSumAxis{}>,
    On<ops::resizes | OpSet{ops::arg_max}, vela::SingleImage{}>,
    On<ops::resizes, vela::NoCollapsedAxis{}>,
    On<OpSet{ops::resize_bilinear}, vela::DefinedResize{}>,
    On<OpSet{ops::unidirectional_sequence_lstm}, vela::LstmWeightsToEncode{}>,
    On<ops::convolutions | ops::pools, vela::PaddedSlice{}>,
    On<OpSet{ops::add, ops::maximum, ops::minimum, ops::mul, ops::softmax, ops::sub}, vela::UnskippedOperand{}>,
    On<OpSet{ops::reduce_max, ops::sum}, vela::ReducedSlice{}>,
    On<OpSet{ops::batch_matmul, ops::fully_connected}, vela::MultipliedSlice{}>,
    On<OpSet{ops::batch_matmul, ops::depthwise_conv_2d, ops::fully_connected, ops::reduce_max, ops::resize_bilinear},
       vela::JoinedAstray{}>,
    On<image_by_image, vela::SlicedImagesStop{}, vela::SlicedImagesAstray{}>,
    On<checked_arithmetic - OpSet{ops::squared_difference}, vela::UnreshapedOperand{}, vela::RepeatedInputSecond{}>,
    On<OpSet{ops::reduce_min}, vela::UnreshapedMinimum{}>,
    On<OpSet{ops::mean, ops::pack, ops::reduce_max}, vela::RegainedAxis{}>,
    On<OpSet{ops::depthwise_conv_2d, ops::transpose}, vela::SignedTranspose{}>,
    On<OpSet{ops::add, ops::mul, ops::sub}, vela::PlainWideArithmetic{}>,
    On<OpSet{ops::arg_max}, vela::NarrowIndices{}>>;

using NewIn51 = Joined<ethos_u::NewIn51, Sets<On<ops::resizes, vela::JoinedStops{}>>>;
using NewIn52 = Sets<On<OpSet{ops::reduce_min}, vela::MinimumOfOneType{}>,
                     On<OpSet{ops::quantize}, vela::UnclampedQuantize{}>>;

}  // namespace u55

namespace u85 {

inline constexpr OpSet with_activation{ops::add, ops::div, ops::mul, ops::sub};
using SlicedActivation = On<with_activation, vela::UnslicedWideActivation{}>;

using Hazards = Sets<
    On<ops::weighted | ops::pools | ops::relus | OpSet{ops::quantize},
       vela::LowerableInputs{{}, wide_types}>,
    On<ops::resizes | OpSet{ops::batch_matmul, ops::exp, ops::logistic, ops::softmax, ops::tanh},
       vela::LowerableInputs{{}, wide_types | TypeSet{types::boolean}}>,
    On<OpSet{ops::neg, ops::prelu, ops::sum}, vela::LowerableInputs{{}, {types::int64, types::boolean}}>,
    On<ops::comparisons | logic |
           OpSet{ops::abs, ops::add, ops::cast, ops::div, ops::leaky_relu, ops::maximum, ops::minimum, ops::mul,
                 ops::reduce_max, ops::reduce_min, ops::sub},
       vela::LowerableInputs{{}, {types::int64}}>,
    On<selects, vela::LowerableInputs{{}, {types::uint8, types::int64}}>,
    On<with_activation, vela::NarrowFusedActivation{}>, SlicedActivation,
    On<OpSet{ops::conv_2d, ops::depthwise_conv_2d}, vela::WeightsToRewrite{{}, limits.dilation}>,
    On<OpSet{ops::transpose_conv}, vela::WeightsToEncode{}>,
    On<OpSet{ops::cast}, vela::ChangingCast{}>,
    On<OpSet{ops::strided_slice}, vela::SliceMisreadAsClosed{}>,
    On<OpSet{ops::resize_nearest_neighbor}, vela::CentredNearest{}>,
    On<ops::weighted, vela::BiasSurvives{{}, limits.bias_bits}>>;

using NewIn51 = Joined<ethos_u::NewIn51, Sets<On<with_activation, vela::UnmergedWideActivation{}>>>;

}  // namespace u85

// clang-format on

}  // namespace opgate::ethos_u
