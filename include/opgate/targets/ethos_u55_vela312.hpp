#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

#include <boost/hana/fold_left.hpp>

#include <opgate/bind/target.hpp>
#include <opgate/rules/vela312/arithmetic.hpp>
#include <opgate/rules/vela312/movement.hpp>
#include <opgate/rules/vela312/tensors.hpp>
#include <opgate/rules/vela312/windows.hpp>
#include <opgate/targets/ethos_u55.hpp>

/// Ethos-U55 and U65 under Vela 3.12, the last release with the Python core, as its differences from 5.1.
namespace opgate {

namespace detail::vela312 {

using namespace ethos_u;
namespace vela312 = rules::vela312;

// clang-format off
inline constexpr OpSet listed = (EthosU55Vela51::ops | OpSet{ops::shape}) - OpSet{
    ops::batch_matmul, ops::log, ops::neg, ops::padv2, ops::reduce_max, ops::reduce_min, ops::relu_0_to_1,
    ops::reverse_v2, ops::sum, ops::tile};

/// SHAPE is folded to a constant before most rules run.
inline constexpr OpSet computed = listed - OpSet{ops::shape};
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

inline constexpr std::int64_t max_weight_sum = 127 << 16;

/// These come first, since a wrong type is the usual cause of whatever else fails.
using Types = Sets<
    On<computed - specially_typed, rules::FeatureMapTypes{narrow_types}>,
    On<wide, rules::FeatureMapTypes{narrow_types | TypeSet{types::int32}}>,
    On<signed_only, rules::FeatureMapTypes{{types::int8, types::int16}}>,
    On<OpSet{ops::hard_swish}, rules::FeatureMapTypes{{types::int8, types::uint8}}>,
    On<OpSet{ops::rsqrt}, rules::FeatureMapTypes{{types::int8}}>,
    On<OpSet{ops::arg_max}, vela312::ArgMaxTypes{{types::int8, types::uint8}, wide_types}>,
    On<signed_only | OpSet{ops::maximum, ops::minimum, ops::softmax}, rules::KeepsType{}>,
    On<OpSet{ops::add, ops::mul, ops::sub}, vela312::Signedness{}>>;

using Tensors = Sets<
    On<listed, vela312::Rank{4}, vela312::UsableScales{}>,
    On<listed - OpSet{ops::quantize}, vela312::NoComputedScalars{}>,
    On<listed - take_scalars, vela312::NoConstantScalars{}>,
    On<computed, vela312::Dimensions{{1, 65535}}>,
    On<computed - cuts - OpSet{ops::fully_connected, ops::reshape, ops::softmax, ops::squeeze}, vela312::SingleBatch{}>,
    On<computed - OpSet{ops::arg_max, ops::mirror_pad, ops::transpose}, vela312::HasQuantization{}>,
    On<computed - ops::convolutions, vela312::OneScale{}>>;

using Operators = Sets<
    On<ops::convolutions, rules::WindowSize{.max_height = 64, .max_area = 4096}, vela312::SymmetricWeights{}>,
    On<OpSet{ops::conv_2d, ops::transpose_conv}, rules::WeightSum{max_weight_sum}>,
    On<OpSet{ops::conv_2d, ops::average_pool_2d}, vela312::FoldableStride{u55::max_stride}>,
    On<OpSet{ops::depthwise_conv_2d}, vela312::DepthMultiplier{}, vela312::DepthwiseWeightSum{max_weight_sum}>,
    On<OpSet{ops::max_pool_2d}, vela312::MaxPoolStride{u55::max_stride}>,
    On<OpSet{ops::fully_connected, ops::mean}, vela312::InputRank{2}>,
    On<OpSet{ops::unidirectional_sequence_lstm}, vela312::InputRank{3}, vela312::LstmForm{}>,
    On<ops::resizes, vela312::InputRank{4}>,
    On<binary | OpSet{ops::squared_difference}, vela312::OneSidedBroadcast{}>,
    On<ops::reshapes, rules::SameQuantization{}>,
    On<ops::resizes | OpSet{ops::arg_max, ops::reshape, ops::split, ops::split_v}, rules::ConstantParameters{}>,
    On<shape_checked, vela312::StoredOutput{}>,
    On<OpSet{ops::mirror_pad}, rules::ParameterTypes{{types::int32}}, vela312::MirrorsWithinInput{}>>;
// clang-format on

/// The rules that decide placement. opgate does not foretell where this release crashes or miscompiles.
template <class Rules>
constexpr auto without_hazards(const Rules& rules) {
  return hana::fold_left(rules, make_rules(), []<class R>(const auto& kept, R rule) {
    if constexpr (is_hazard(kind_of<R>())) {
      return kept;
    } else {
      return append(kept, rule);
    }
  });
}

/// The limits of 5.1 that this release lacks, or has in another form above.
template <class Set>
concept Superseded =
    std::same_as<Set, u55::Narrow> || std::same_as<Set, u55::Int32> || std::same_as<Set, SignedTables> ||
    std::same_as<Set, AnyOperator> || std::same_as<Set, Computing> || std::same_as<Set, Rescaling> ||
    std::same_as<Set, Unweighted> || std::same_as<Set, Offsetting> || std::same_as<Set, u55::Unrollable> ||
    std::same_as<Set, u55::Matmuls> || std::same_as<Set, u55::ExpandDims>;

}  // namespace detail::vela312

/// It takes 5.1's sets through `sets` and their rules through the first Binding below, and not through
/// Extends, so that its own rules on types can come before them.
struct EthosU55Vela312 : Extends<TfliteSemantics> {
  static constexpr std::string_view name = EthosU55Vela51::name, release = "Vela 3.12",
                                    summary = EthosU55Vela51::summary;
  static constexpr OpSet ops = detail::vela312::listed;
  static constexpr GraphTraits graph{.npu = true, .drops_unused = true, .folds_shape = true};
  using sets =
      Joined<detail::vela312::Types, detail::vela312::Tensors, EthosU55Vela51::sets, detail::vela312::Operators>;
};

template <class Set>
struct Binding<EthosU55Vela312, Set> {
  static constexpr auto rules = detail::vela312::without_hazards(Binding<EthosU55Vela51, Set>::rules);
};

template <detail::vela312::Superseded Set>
struct Binding<EthosU55Vela312, Set> {
  static constexpr auto rules = make_rules();
};

template <>
struct Binding<EthosU55Vela312, ethos_u::Fusing> {
  static constexpr auto rules = make_rules(rules::vela312::FusedActivation{ethos_u::narrow_types});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::Weighted> {
  static constexpr auto rules =
      append(drop<rules::ConstantBias, rules::BiasVector>(ethos_u::Weighted::rules), rules::ConstantWeights{},
             rules::vela312::FlatBias{}, rules::BiasRange{{1 - (1LL << 39), (1LL << 40) - 1}});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::TransposeConv> {
  static constexpr auto rules =
      append(Binding<EthosU55Vela51, ethos_u::TransposeConv>::rules, rules::vela312::UpsamplesWidth{});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::AveragePool> {
  static constexpr auto rules =
      make_rules(rules::vela312::PaddedAverage{.max_size = 8, .max_stride = ethos_u::u55::max_stride});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::Mean> {
  static constexpr auto rules = append(drop<rules::UnitBatch, rules::ReducedAxisSize>(ethos_u::Mean::rules),
                                       rules::vela312::MeanAxesFromFront{}, rules::vela312::MeanSize{4096});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::u55::ArgMax> {
  static constexpr auto rules = drop<rules::FeatureMapTypes>(ethos_u::u55::ArgMax::rules);
};

template <>
struct Binding<EthosU55Vela312, ethos_u::Softmax> {
  static constexpr auto rules = make_rules(rules::vela312::SoftmaxBeta{});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::Resizes> {
  static constexpr auto rules = append(Binding<EthosU55Vela51, ethos_u::Resizes>::rules,
                                       rules::vela312::ResizesBothAxes{}, rules::OneResizeFlag{});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::Pads> {
  static constexpr auto rules = make_rules(rules::vela312::PadsImageAxes{});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::StridedSlice> {
  static constexpr auto rules =
      make_rules(rules::vela312::PlainSlice{}, rules::vela312::ForwardRanges{}, rules::vela312::ImageStrides{});
};

template <>
struct Binding<EthosU55Vela312, ethos_u::Transpose> {
  static constexpr auto rules = make_rules(rules::vela312::SwapsTwoAxes{});
};

}  // namespace opgate
