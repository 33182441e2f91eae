#pragma once

#include <opgate/bind/target.hpp>
#include <opgate/rules/vela/dilation.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/miscompiles.hpp>
#include <opgate/rules/vela/padding.hpp>
#include <opgate/rules/vela/reading.hpp>
#include <opgate/rules/vela/slicing.hpp>
#include <opgate/targets/ethos_u_common.hpp>

/// Where Regor, Vela's C++ core, stops, crashes or emits a wrong program: first on every Ethos-U, then on each.
namespace opgate::ethos_u {

namespace vela = rules::vela;

// clang-format off

using ReadingHazards = Sets<
    On<ops::all, vela::FiniteScales{}, vela::ReadableConstants{}, vela::KnownActivation{}>,
    On<OpSet{ops::arg_max, ops::hard_swish}, vela::ExpectedInputType{{}, {types::int8, types::uint8}}>,
    On<OpSet{ops::unidirectional_sequence_lstm},
       vela::ExpectedInputType{{}, {types::int8, types::int16}}, vela::LstmOperands{}>,
    On<OpSet{ops::exp, ops::gather, ops::maximum, ops::minimum, ops::softmax, ops::unidirectional_sequence_lstm},
       vela::ExpectedOutputType{}>,
    On<OpSet{ops::add, ops::mul, ops::sub}, vela::KeepsSignedness{}>,
    On<ops::reshapes | OpSet{ops::abs, ops::add, ops::concatenation, ops::exp, ops::leaky_relu, ops::maximum,
                             ops::minimum, ops::mul, ops::pad, ops::rsqrt, ops::softmax, ops::squared_difference,
                             ops::sub},
       vela::StoredShapesAgree{}>,
    On<ops::reshapes, vela::ReshapeKeepsScale{}>,
    On<OpSet{ops::depthwise_conv_2d}, vela::StoredDepthMultiplier{}>,
    On<OpSet{ops::split}, vela::SplitAxisSpelling{}>,
    On<ops::reductions | OpSet{ops::arg_max, ops::pad, ops::split, ops::split_v}, vela::ParameterKnownEarly{}>>;

using LoweringHazards = Sets<
    On<ops::all, vela::NoEmptyTensors{}>,
    On<ops::weighted | OpSet{ops::softmax}, vela::AccumulatedDepth{{}, common_limits.axis}>,
    On<ops::weighted | OpSet{ops::mean, ops::prelu, ops::squared_difference}, vela::ScalesToLowerWith{}>,
    On<OpSet{ops::reverse_v2, ops::split_v, ops::tile}, vela::ParametersToLowerWith{}>,
    On<OpSet{ops::prelu}, vela::UnsignedPrelu{}>,
    On<OpSet{ops::softmax}, vela::SymmetricWideSoftmax{}>>;

using Miscompilations = Sets<
    On<OpSet{ops::conv_2d, ops::depthwise_conv_2d}, vela::DilationMisread{}>,
    On<ops::convolutions | OpSet{ops::max_pool_2d}, vela::PaddingFitsRegister{common_limits.padding_before}>,
    On<OpSet{ops::fully_connected}, vela::NoBiasToDrop{}>,
    On<OpSet{ops::sum}, vela::SumOverOneAxis{}>,
    On<OpSet{ops::mirror_pad}, vela::MirrorsImageAxes{}>,
    On<OpSet{ops::strided_slice}, vela::SliceMisread{}>,
    On<OpSet{ops::max_pool_2d, ops::neg}, vela::NothingToRescale{}>,
    On<OpSet{ops::unidirectional_sequence_lstm}, vela::WholeCellClip{}, vela::TanhCell{}>>;

/// Vela 5.2 mends these two.
using UnbiasedGroups = On<OpSet{ops::conv_2d}, vela::GroupsHaveBias{}>;
using BroadcastBatches = On<OpSet{ops::batch_matmul}, vela::NoBroadcastBatch{}>;

using Hazards51 = Joined<ReadingHazards, LoweringHazards, Miscompilations, Sets<UnbiasedGroups, BroadcastBatches>>;

using NewIn52 = Sets<On<OpSet{ops::elu, ops::gelu}, vela::StoredShapesAgree{}>>;
using MendedIn52 = Sets<UnbiasedGroups, BroadcastBatches>;

namespace u55 {

using Hazards = Sets<
    On<ops::all, vela::NoBooleanPorts{}>,
    On<ops::convolutions, vela::WeightsToEncode{}>,
    On<ops::weighted, vela::BiasSurvives{{}, limits.bias_bits}>,
    On<OpSet{ops::conv_2d}, vela::GroupedStride{{}, max_stride}, vela::UnpaddedLargeStride{max_stride}>,
    On<OpSet{ops::fully_connected}, vela::LowerableInputs{{}, {types::int32}}>,
    On<OpSet{ops::average_pool_2d}, vela::NothingToRescale{}>,
    On<OpSet{ops::sum}, vela::TransposableSum{{}, limits.axis}>,
    On<ops::resizes | OpSet{ops::arg_max}, vela::SingleImage{}>,
    On<ops::resizes, vela::NoCollapsedAxis{}, vela::DefinedResize{}>>;

}  // namespace u55

namespace u85 {

using Hazards = Sets<
    On<ops::weighted | ops::pools | ops::relus | ops::resizes |
           OpSet{ops::batch_matmul, ops::exp, ops::logistic, ops::quantize, ops::softmax, ops::tanh},
       vela::LowerableInputs{{}, wide_types}>,
    On<ops::comparisons | logic |
           OpSet{ops::abs, ops::add, ops::cast, ops::div, ops::leaky_relu, ops::maximum, ops::minimum, ops::mul, ops::neg,
                 ops::prelu, ops::reduce_max, ops::reduce_min, ops::sub, ops::sum},
       vela::LowerableInputs{{}, {types::int64}}>,
    On<selects, vela::LowerableInputs{{}, {types::uint8, types::int64}}>,
    On<OpSet{ops::add, ops::div, ops::mul, ops::sub}, vela::NarrowFusedActivation{}>,
    On<OpSet{ops::conv_2d, ops::depthwise_conv_2d}, vela::WeightsToRewrite{{}, limits.dilation}>,
    On<OpSet{ops::transpose_conv}, vela::WeightsToEncode{}>,
    On<ops::weighted, vela::BiasSurvives{{}, limits.bias_bits}>>;

}  // namespace u85

// clang-format on

}  // namespace opgate::ethos_u
