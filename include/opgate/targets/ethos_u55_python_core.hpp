#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/ethos_u/lstm.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/rules/python_core/arithmetic.hpp>
#include <opgate/rules/python_core/movement.hpp>
#include <opgate/rules/python_core/tensors.hpp>
#include <opgate/rules/python_core/windows.hpp>
#include <opgate/targets/ethos_u_limits.hpp>
#include <opgate/targets/semantics.hpp>

/// Ethos-U55 and U65 under Vela's Python core.
namespace opgate {

namespace detail::python_core {

using namespace ethos_u;
using namespace rules::python_core;
using u55::limits;

// clang-format off
inline constexpr OpSet listed = ops::weighted | ops::resizes | ops::reshapes | OpSet{
    ops::abs, ops::add, ops::arg_max, ops::average_pool_2d, ops::concatenation, ops::exp, ops::hard_swish,
    ops::leaky_relu, ops::logistic, ops::max_pool_2d, ops::maximum, ops::mean, ops::minimum, ops::mirror_pad, ops::mul,
    ops::pack, ops::pad, ops::prelu, ops::quantize, ops::relu, ops::relu6, ops::relu_n1_to_1, ops::rsqrt, ops::shape,
    ops::slice, ops::softmax, ops::split, ops::split_v, ops::squared_difference, ops::squeeze, ops::strided_slice,
    ops::sub, ops::tanh, ops::transpose, ops::unidirectional_sequence_lstm, ops::unpack};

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
inline constexpr OpSet cuts{ops::slice, ops::split, ops::split_v, ops::strided_slice, ops::unpack};
inline constexpr OpSet fusing = ops::weighted | ops::pools | OpSet{ops::add, ops::concatenation, ops::mul, ops::sub};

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
    On<ops::all, Rank{4}, UsableScales{}>,
    On<ops::all - OpSet{ops::quantize}, NoComputedScalars{}>,
    On<ops::all - take_scalars, NoConstantScalars{}>,
    On<computed, Dimensions{{1, limits.axis - 1}}>,
    On<computed - cuts - OpSet{ops::fully_connected, ops::reshape, ops::softmax, ops::squeeze}, SingleBatch{}>,
    On<computed - OpSet{ops::arg_max, ops::mirror_pad, ops::transpose}, HasQuantization{}>,
    On<computed - ops::convolutions, OneScale{}>,
    On<fusing, FusedActivation{narrow_types}>,
    On<ops::pads | ops::resizes | OpSet{ops::arg_max, ops::mean, ops::reshape, ops::slice, ops::split, ops::split_v,
                                        ops::strided_slice, ops::transpose},
       rules::ConstantParameters{}>>;

using Layers = Sets<
    On<ops::weighted,
       rules::WeightTypes{{types::int8, types::uint8}}, rules::BiasTypes{wide_types}, rules::ConstantWeights{}, FlatBias{},
       rules::BiasRange{{bias_range(limits).min + 1, largest_accepted_bias(limits)}}>,
    On<OpSet{ops::fully_connected}, rules::WeightMatrix{}>,
    On<OpSet{ops::transpose_conv}, rules::TransposedOutputSize{}, rules::TransposedStride{limits.upscale}, UpsamplesWidth{}>,
    On<OpSet{ops::depthwise_conv_2d}, rules::StrideRange{{1, limits.stride}}>,
    On<ops::convolutions, rules::WindowSize{limits.kernel.height, limits.kernel.area}, SymmetricWeights{}>,
    On<OpSet{ops::conv_2d, ops::transpose_conv}, rules::WeightSum{limits.weight_sum}>,
    On<OpSet{ops::depthwise_conv_2d}, DepthMultiplier{}, DepthwiseWeightSum{limits.weight_sum}>,
    On<ops::pools, rules::WindowSize{limits.pool.height, limits.pool.area}>,
    On<OpSet{ops::average_pool_2d}, PaddedAverage{.max_size = limits.padded_average, .max_stride = limits.stride}>,
    On<OpSet{ops::conv_2d, ops::average_pool_2d}, FoldableStride{limits.stride}>,
    On<OpSet{ops::max_pool_2d}, MaxPoolStride{limits.stride}>>;

using Operators = Sets<
    On<OpSet{ops::custom}, rules::vela::NotCompiledYet{}>,
    On<OpSet{ops::maximum, ops::minimum} | ops::reshapes, rules::SameQuantization{}>,
    On<OpSet{ops::mean},
       rules::ReducedChannels{}, rules::ReducedElements{types::int8, mean_elements_int8},
       rules::ReducedElements{types::uint8, mean_elements_uint8}, rules::ReducedElements{types::int16, mean_elements_int16},
       MeanAxesFromFront{}, MeanSize{limits.kernel.area}>,
    On<OpSet{ops::softmax}, SoftmaxBeta{}>,
    On<ops::pads, PadsImageAxes{}>,
    On<OpSet{ops::strided_slice}, PlainSlice{}, ForwardRanges{}, ImageStrides{}>,
    On<OpSet{ops::transpose}, SwapsTwoAxes{}>,
    On<OpSet{ops::unidirectional_sequence_lstm},
       rules::LstmInputGate{}, rules::LstmNoPeepholes{}, rules::LstmNoProjection{}, rules::LstmNoNormalization{},
       InputRank{3}, LstmForm{}>,
    On<ops::resizes,
       rules::ResizeFactors{u55::resize_factors}, rules::UniformResize{}, ResizesBothAxes{}, rules::OneResizeFlag{},
       InputRank{4}>,
    On<OpSet{ops::resize_bilinear}, rules::HalfPixelFactor{limits.upscale}>,
    On<OpSet{ops::arg_max}, rules::ArgMaxAxis{}, rules::ArgMaxDepth{u55::arg_max_depth}>,
    On<OpSet{ops::fully_connected, ops::mean}, InputRank{2}>,
    On<binary | OpSet{ops::squared_difference}, OneSidedBroadcast{}>,
    On<shape_checked, StoredOutput{}>,
    On<OpSet{ops::mirror_pad}, rules::ParameterTypes{{types::int32}}, MirrorsWithinInput{}>>;
// clang-format on

}  // namespace detail::python_core

struct EthosU55Vela312 : Extends<TfliteSemantics> {
  static constexpr std::string_view name = "ethos-u55", release = "Vela 3.12",
                                    summary = "Arm Ethos-U55, as Vela compiles for it";
  static constexpr const Hardware* hardware = ethos_u::u55::usual_size;
  static constexpr OpSet ops = detail::python_core::listed;
  static constexpr GraphTraits graph{.npu = true, .drops_unused = true, .folds_shape = true};
  using sets = Joined<detail::python_core::Types, detail::python_core::Tensors, detail::python_core::Layers,
                      detail::python_core::Operators>;
  using lifts = Sets<semantic_sets::StoredOutputs>;
};

}  // namespace opgate
