#pragma once

#include <opgate/bind/target.hpp>
#include <opgate/rules/early_regor/hazards.hpp>
#include <opgate/rules/ethos_u/matmul.hpp>
#include <opgate/rules/vela/file.hpp>
#include <opgate/rules/vela/stored_shapes.hpp>
#include <opgate/targets/ethos_u_common.hpp>

/// Where Vela 4 stops, crashes or emits a wrong program on an Ethos-U85, in those ways that several of its releases
/// have in common.
namespace opgate::detail::vela4 {

using namespace ethos_u;
using namespace rules::early_regor;
namespace vela = rules::vela;
using u85::limits;

/// A limit that the release does not check, and then runs into.
template <class Rule>
constexpr auto unchecked(Rule rule) {
  return as<Kind::aborts>(rule);
}

// clang-format off
inline constexpr OpSet arithmetic{ops::add, ops::maximum, ops::minimum, ops::mul, ops::squared_difference, ops::sub};

/// These last from 4.0 to 4.5.
using LastingHazards = Sets<
    On<ops::all, vela::KnownTypes{}, vela::FiniteScales{}, vela::ReadableConstants{}, vela::NoEmptyTensors{}>,
    On<OpSet{ops::arg_max, ops::hard_swish}, vela::ExpectedInputType{{}, {types::int8, types::uint8}}>,
    On<OpSet{ops::unidirectional_sequence_lstm}, vela::ExpectedInputType{{}, {types::int8, types::int16}}, vela::LstmOperands{}>,
    On<OpSet{ops::exp, ops::gather, ops::maximum, ops::minimum, ops::softmax}, vela::ExpectedOutputType{}>,
    On<OpSet{ops::add, ops::mul, ops::sub}, vela::KeepsSignedness{}>,
    On<arithmetic | ops::reshapes | OpSet{ops::abs, ops::concatenation, ops::exp, ops::leaky_relu, ops::pad, ops::rsqrt, ops::softmax},
       vela::StoredShapesAgree{}>,
    On<ops::reshapes, vela::ReshapeKeepsScale{}>,
    On<OpSet{ops::depthwise_conv_2d}, vela::StoredDepthMultiplier{}>,
    On<OpSet{ops::split}, vela::SplitAxisSpelling{}>,
    On<OpSet{ops::arg_max, ops::split, ops::split_v}, vela::ParameterKnownEarly{}>,
    On<OpSet{ops::tile}, vela::ParametersToLowerWith{}>,
    On<OpSet{ops::transpose_conv}, vela::WeightsToEncode{}>,
    On<ops::weighted, vela::BiasSurvives{{}, limits.bias_bits}>,
    On<OpSet{ops::fully_connected}, vela::NoBiasToDrop{}>,
    On<OpSet{ops::batch_matmul}, vela::NoBroadcastBatch{}>>;

using RunTimePaddings = On<OpSet{ops::pad}, as<Kind::aborts, Stage::reading>(rules::ConstantParameters{})>;
using JoinAxis = On<OpSet{ops::concatenation}, JoinAxisSpelling{}>;
using ReshapedScalars = On<ops::reshapes, NoReshapedScalar{}>;
using RunTimeFilter = On<OpSet{ops::conv_2d}, vela::WeightsToEncode{}>;
using RunTimeDepthwiseFilter = On<OpSet{ops::depthwise_conv_2d}, vela::WeightsToEncode{}>;
using LargeMatmul = On<OpSet{ops::batch_matmul}, unchecked(rules::MatmulSize{limits.axis})>;
using GroupsWithOneScale = On<OpSet{ops::conv_2d}, GroupsHaveOwnScales{}>;
using RunTimeAxes = On<ops::reductions - OpSet{ops::mean, ops::sum}, vela::ParametersToLowerWith{}>;
using WideArithmetic = On<arithmetic | ops::comparisons | u85::selects |
                              OpSet{ops::abs, ops::cast, ops::div, ops::neg, ops::reduce_max, ops::reduce_min, ops::sum},
                          vela::LowerableInputs{{}, {types::int64}}>;
using WideActivation = On<OpSet{ops::add, ops::div, ops::mul, ops::sub}, vela::NarrowFusedActivation{}>;

using WideQuantize = On<OpSet{ops::quantize}, vela::LowerableInputs{{}, wide_types}>;

using Hazards43 = Joined<LastingHazards, Sets<RunTimePaddings, RunTimeFilter, RunTimeDepthwiseFilter, LargeMatmul,
                                              GroupsWithOneScale, RunTimeAxes, WideArithmetic, WideActivation, JoinAxis,
                                              WideQuantize, ReshapedScalars>>;

/// What 4.4 no longer leaves to the CPU, it cannot always compile.
using NewIn44 = Sets<On<OpSet{ops::fully_connected}, vela::AccumulatedDepth{{}, limits.axis}>,
                     On<OpSet{ops::reverse_v2}, vela::ParametersToLowerWith{}>>;
using GroupsIn44 = On<OpSet{ops::conv_2d}, as<Kind::miscompiles>(GroupsHaveOwnScales{}), StridedGroupsHaveOwnScales{{}, limits.stride}>;
using NewIn45 = Sets<On<ops::reductions, vela::ParameterKnownEarly{}>>;
// clang-format on

}  // namespace opgate::detail::vela4
