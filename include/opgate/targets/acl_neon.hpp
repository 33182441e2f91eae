#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include <opgate/rules/acl/arithmetic.hpp>
#include <opgate/rules/acl/axes.hpp>
#include <opgate/rules/acl/images.hpp>
#include <opgate/rules/acl/layers.hpp>
#include <opgate/rules/acl/movement.hpp>
#include <opgate/rules/acl/networks.hpp>
#include <opgate/targets/semantics.hpp>

/// Shorthand for the data sheet below.
namespace opgate::detail::acl_sheet {

using namespace rules::acl::elements;
using Op = OpType;
using Fn = ActivationFunction;
using rules::acl::Elements;
using rules::acl::Functions;
namespace acl = rules::acl;
namespace lib = acl::lib;

/// The target that checks the stages of composed operators.
struct Kernels {
  static constexpr const Target& get();
};

// clang-format off
inline constexpr OpSet activations = ops::relus | OpSet{
    Op::leaky_relu, Op::logistic, Op::tanh, Op::hard_swish, Op::gelu, Op::elu, Op::square, Op::sqrt};
inline constexpr OpSet softmaxes{Op::softmax, Op::log_softmax};
inline constexpr OpSet reductions{Op::sum, Op::reduce_max, Op::reduce_min, Op::reduce_prod};
inline constexpr OpSet index_reductions{Op::arg_max, Op::arg_min};
inline constexpr OpSet slices{Op::slice, Op::strided_slice};
inline constexpr OpSet unary_functions{Op::exp, Op::log, Op::rsqrt, Op::sin, Op::round};
inline constexpr OpSet normalizations{
    Op::l2_normalization, Op::local_response_normalization, Op::instance_normalization};
inline constexpr OpSet on_bytes{Op::logical_and, Op::logical_or, Op::logical_not, Op::bitwise_xor};
inline constexpr OpSet movers = ops::reshapes | ops::pads | slices | lib::joins | lib::splits | lib::batch_shuffles | OpSet{
    Op::transpose, Op::gather, Op::unpack, Op::tile, Op::reverse_v2, Op::space_to_depth, Op::depth_to_space,
    Op::channel_shuffle, Op::fill, Op::zeros_like, Op::weights_reshape, Op::col2im};
inline constexpr OpSet listed =
    lib::biased | lib::pairs | ops::pools | activations | unary_functions | on_bytes | softmaxes | normalizations |
    reductions | index_reductions | movers | ops::resizes | lib::selects | OpSet{
    Op::abs, Op::neg, Op::floor, Op::mean, Op::quantize, Op::dequantize, Op::cast, Op::range, Op::rnn, Op::lstm,
    Op::im2col};

/// Some function computes each of these, or nearly, if its operands are rearranged or its results completed.
inline constexpr OpSet near_a_function{
    Op::broadcast_to, Op::embedding_lookup, Op::non_max_suppression_v4, Op::non_max_suppression_v5};
inline constexpr std::array custom_operators{rules::detection_post_process};
// clang-format on

inline constexpr std::int64_t int32_max = std::numeric_limits<std::int32_t>::max();
inline constexpr Elements arithmetic = fp | q8 | Elements{u8, s16, s32, qsymm16};
inline constexpr Elements multiplied = fp | q8 | Elements{bfloat16};
inline constexpr Functions clamps{Fn::relu, Fn::bounded_relu, Fn::lu_bounded_relu};
inline constexpr Functions curves{Fn::logistic, Fn::tanh, Fn::hard_swish};

}  // namespace opgate::detail::acl_sheet

/// The sets of the Compute Library targets, each with today's rules.
namespace opgate::acl_neon {

using namespace detail::acl_sheet;

struct Everything {
  static constexpr OpSet ops = listed;
  static constexpr auto rules =
      make_rules(acl::Rank{lib::max_dimensions}, acl::Size{.elements = int32_max - 16, .stride = int32_max});
};
/// The operators that compute, and so need the CPU to have arithmetic for their type.
struct Computing {
  static constexpr OpSet ops = (listed - movers) | OpSet{Op::concatenation};
  static constexpr auto rules = make_rules(acl::SingleChannel{.dimension = 2});
};

// Input types.

struct AnyType {
  static constexpr OpSet ops = (movers - OpSet{Op::weights_reshape, Op::reverse_v2}) | lib::selects;
  static constexpr auto rules = make_rules(acl::InputType<known>{});
};
struct FloatOnly {
  static constexpr OpSet ops = normalizations | OpSet{Op::pow, Op::l2_pool_2d, Op::floor, Op::rnn};
  static constexpr auto rules = make_rules(acl::InputType<fp>{});
};
struct FloatOrQuantized {
  static constexpr OpSet ops =
      softmaxes | unary_functions | OpSet{Op::depthwise_conv_2d, Op::transpose_conv,  Op::conv_3d, Op::fully_connected,
                                          Op::max_pool_2d,       Op::average_pool_2d, Op::mean,    Op::quantize};
  static constexpr auto rules = make_rules(acl::InputType<fp | q8>{});
};
struct Arithmetic {
  static constexpr OpSet ops{Op::add, Op::sub, Op::mul};
  static constexpr auto rules = make_rules(acl::InputType<arithmetic>{});
};
struct Elementwise {
  static constexpr OpSet ops{Op::maximum, Op::minimum, Op::squared_difference, Op::prelu};
  static constexpr auto rules = make_rules(acl::InputType<fp | q8 | Elements{s16, s32}>{});
};
struct Div {
  static constexpr OpSet ops{Op::div};
  static constexpr auto rules = make_rules(acl::InputType<fp | Elements{s32}>{});
};
struct Activations {
  static constexpr OpSet ops = activations;
  static constexpr auto rules = make_rules(acl::InputType<fp | q8 | Elements{qsymm16}>{});
};
struct Reductions {
  static constexpr OpSet ops = reductions | index_reductions;
  static constexpr auto rules = make_rules(acl::InputType<fp | q8 | Elements{s32}>{});
};
struct Signs {
  static constexpr OpSet ops{Op::abs, Op::neg};
  static constexpr auto rules = Reductions::rules;
};
struct Comparisons {
  static constexpr OpSet ops = ops::comparisons;
  static constexpr auto rules =
      make_rules(acl::InputType<fp | q8 | Elements{u8, s16, s32}>{}, acl::OutputType<Elements{u8}>{});
};
struct Bytes {
  static constexpr OpSet ops = on_bytes;
  static constexpr auto rules = make_rules(acl::InputType<Elements{u8}>{});
};

// Convolutions and products.

struct Windowed {
  static constexpr OpSet ops = ops::pools | ops::convolutions | OpSet{Op::im2col, Op::col2im};
  static constexpr auto rules = make_rules(acl::WindowOptions{});
};
struct TwoImages {
  static constexpr OpSet ops = ops::pools | ops::convolutions;
  static constexpr auto rules = make_rules(acl::SameLayout{});
};
struct Convolution {
  static constexpr OpSet ops{Op::conv_2d};
  static constexpr auto rules = make_rules(
      acl::InputType<multiplied>{}, acl::WeightsType<multiplied | Elements{qsymm8_per_channel}>{},
      acl::OperandRank{.input = 1, .max = 4}, acl::SingleGroup{}, acl::ConstantWeights{}, acl::ConstantBias{},
      acl::NotReshaped{}, acl::MethodApplies{}, acl::ConvolutionStages<Kernels>{}, acl::ConvolutionOutputType{});
};
struct Depthwise {
  static constexpr OpSet ops{Op::depthwise_conv_2d};
  static constexpr auto rules = make_rules(acl::WeightsAgree{}, acl::DepthMultiplier{}, acl::KernelFits{});
};
struct TransposedConvolution {
  static constexpr OpSet ops{Op::transpose_conv};
  static constexpr auto rules =
      make_rules(acl::WeightsAgree{}, acl::ConstantWeights{}, acl::ConstantBias{}, acl::TransposedOutputSize{});
};
struct Convolution3d {
  static constexpr OpSet ops{Op::conv_3d};
  static constexpr auto rules = make_rules(acl::VolumeConvolution{});
};
struct BatchMatMul {
  static constexpr OpSet ops{Op::batch_matmul};
  static constexpr auto rules = make_rules(acl::InputType<multiplied>{}, acl::SameBatches{});
};
struct FullyConnected {
  static constexpr OpSet ops{Op::fully_connected};
  static constexpr auto rules = make_rules(acl::OperandRank{.input = 1, .max = 2}, acl::NotReshaped{},
                                           acl::FusedClamp<clamps>{}, acl::FullyConnectedStages<Kernels>{});
};
struct Gemm {
  static constexpr OpSet ops{Op::gemm};
  static constexpr auto rules = make_rules(acl::InputType<fp | Elements{bfloat16}>{}, acl::GemmOutputType{},
                                           acl::NotReshaped{}, acl::ProductShape{}, acl::ScaledAddend{});
};
struct GemmLowp {
  static constexpr OpSet ops{Op::gemm_lowp};
  static constexpr auto rules =
      make_rules(acl::InputType<q8>{}, acl::WeightsType<q8 | Elements{qsymm8, qsymm8_per_channel}>{},
                 acl::OutputType<q8 | Elements{s32}>{}, acl::MixedSigns{}, acl::NotReshaped{}, acl::ProductShape{},
                 acl::BiasNeedsOutputStage{});
};
struct Biased {
  static constexpr OpSet ops = lib::biased - OpSet{Op::gemm};
  static constexpr auto rules = make_rules(acl::BiasType{}, acl::BiasShape{});
};
struct MatrixMultiply {
  static constexpr OpSet ops{Op::matrix_multiply};
  static constexpr auto rules =
      make_rules(acl::InputType<fp>{}, acl::ProductShape{}, acl::InterleavedShapes{.rows = 4, .bytes = 16});
};
struct WeightsReshape {
  static constexpr OpSet ops{Op::weights_reshape};
  static constexpr auto rules = make_rules(acl::InputType<known>{}, acl::NoQuantizedBias{}, acl::AppendedBiasShape{});
};
struct Im2Col {
  static constexpr OpSet ops{Op::im2col};
  static constexpr auto rules =
      make_rules(acl::InputType<multiplied>{}, acl::NoQuantizedBias{}, acl::SingleGroup{}, acl::KernelFits{});
};
struct Col2Im {
  static constexpr OpSet ops{Op::col2im};
  static constexpr auto rules = make_rules(acl::FoldedRows{});
};

// The other operators.

struct Pools {
  static constexpr OpSet ops = ops::pools;
  static constexpr auto rules = make_rules(acl::PoolFits{}, acl::QuantizedPoolPadding{}, acl::PoolIndices{.side = 2});
};
struct Mul {
  static constexpr OpSet ops{Op::mul};
  static constexpr auto rules = make_rules(acl::MulTypes{}, acl::MulBroadcast<Elements{u8, s16, qsymm16}>{},
                                           acl::MulScale{.shifts = {0, 15}, .divisor = 255});
};
struct Saturating {
  static constexpr OpSet ops{Op::sub, Op::mul};
  static constexpr auto rules = make_rules(acl::Saturates{});
};
struct Softmaxes {
  static constexpr OpSet ops = softmaxes;
  static constexpr auto rules = make_rules(acl::OperandRank{.input = 0, .max = 4}, acl::SoftmaxAxis{});
};
struct Reducing {
  static constexpr OpSet ops = reductions | index_reductions | OpSet{Op::mean};
  static constexpr auto rules = make_rules(acl::AxisCount{}, acl::AxisReach{{0, 3}});
};
struct IndexReductions {
  static constexpr OpSet ops = index_reductions;
  static constexpr auto rules = make_rules(acl::OutputType<Elements{u32, s32}>{});
};
struct Concatenation {
  static constexpr OpSet ops{Op::concatenation};
  static constexpr auto rules =
      make_rules(acl::JoinedCount{2}, acl::AxisReach{{0, 3}}, acl::DepthJoinType<fp | q8>{.dimension = 2});
};
struct ConstantPads {
  static constexpr OpSet ops{Op::pad, Op::padv2};
  static constexpr auto rules = make_rules(acl::PadReach{4});
};
struct MirrorPad {
  static constexpr OpSet ops{Op::mirror_pad};
  static constexpr auto rules = make_rules(acl::MirrorWidth{});
};
struct Permute {
  static constexpr OpSet ops{Op::transpose};
  static constexpr auto rules = make_rules(acl::PermuteReach{{2, 4}}, acl::PermuteWidth{32});
};
struct Resizes {
  static constexpr OpSet ops = ops::resizes;
  static constexpr auto rules =
      make_rules(acl::InputType<fp | q8 | Elements{u8, s8, s16}>{}, acl::ResizeOptions{}, acl::ResizeKernel{});
};
struct Quantize {
  static constexpr OpSet ops{Op::quantize};
  static constexpr auto rules = make_rules(acl::OutputType<asymmetric | Elements{qsymm8}>{}, acl::SymmetricFromFloat{});
};
struct Dequantize {
  static constexpr OpSet ops{Op::dequantize};
  static constexpr auto rules = make_rules(acl::InputType<quantized - Elements{qasymm16}>{}, acl::OutputType<fp>{});
};
struct Cast {
  static constexpr OpSet ops{Op::cast};
  static constexpr auto rules = make_rules(acl::CastPair{});
};
struct BitwiseXor {
  static constexpr OpSet ops{Op::bitwise_xor};
  static constexpr auto rules = make_rules(acl::NoBroadcast{});
};
struct Select {
  static constexpr OpSet ops = lib::selects;
  static constexpr auto rules = make_rules(acl::SelectOperands{});
};
struct Sequence {
  static constexpr OpSet ops{Op::range};
  static constexpr auto rules = make_rules(acl::OutputType<fp | Elements{u8, s8, u16, s16, u32, s32}>{});
};
struct Lstm {
  static constexpr OpSet ops{Op::lstm};
  static constexpr auto rules = make_rules(acl::FullLstm{}, acl::LstmTypes{}, acl::LstmCellScale{9});
};
struct Custom {
  static constexpr OpSet ops{Op::custom};
  static constexpr auto rules = make_rules(rules::CustomListed<custom_operators>{},
                                           acl::DetectionTypes<q8 | Elements{f32}>{}, acl::DetectionShapes{4});
};

// Operators that pick, repeat or rearrange elements.

struct FourDimensional {
  static constexpr OpSet ops = slices | OpSet{Op::gather,     Op::pack,           Op::unpack,        Op::split_v,
                                              Op::reverse_v2, Op::space_to_depth, Op::depth_to_space};
  static constexpr auto rules = make_rules(acl::OperandRank{.input = 0, .max = 4});
};
struct AlongAnAxis {
  static constexpr OpSet ops = lib::splits | OpSet{Op::gather, Op::unpack};
  static constexpr auto rules = make_rules(acl::AxisReach{{0, 3}});
};
struct Gather {
  static constexpr OpSet ops{Op::gather};
  static constexpr auto rules = make_rules(acl::IndexType<Elements{u32, s32}>{}, acl::UnbatchedGather{});
};
struct Reverse {
  static constexpr OpSet ops{Op::reverse_v2};
  static constexpr auto rules = make_rules(acl::InputType<known - Elements{u64, s64, f64}>{},
                                           acl::IndexType<Elements{u32, s32}>{}, acl::ReversedAxes{4});
};
struct StridedSlice {
  static constexpr OpSet ops{Op::strided_slice};
  static constexpr auto rules = make_rules(acl::SliceMasks{});
};
struct Dropping {
  static constexpr OpSet ops{Op::strided_slice, Op::unpack};
  static constexpr auto rules = make_rules(acl::DroppedAxes{});
};
struct Splits {
  static constexpr OpSet ops = lib::splits;
  static constexpr auto rules = make_rules(acl::SplitCount{2});
};
/// Its data is its second input.
struct EqualSplit {
  static constexpr OpSet ops{Op::split};
  static constexpr auto rules = make_rules(acl::OperandRank{.input = 1, .max = 4});
};
struct Stack {
  static constexpr OpSet ops{Op::pack};
  static constexpr auto rules = make_rules(acl::AxisReach{{0, 4}});
};
struct Tile {
  static constexpr OpSet ops{Op::tile};
  static constexpr auto rules = make_rules(acl::TileReach{4});
};
struct DepthToSpace {
  static constexpr OpSet ops{Op::depth_to_space};
  static constexpr auto rules = make_rules(acl::BlockSize{2});
};
struct BatchShuffles {
  static constexpr OpSet ops = lib::batch_shuffles;
  static constexpr auto rules = make_rules(acl::ImageBlocks{});
};
struct ChannelShuffle {
  static constexpr OpSet ops{Op::channel_shuffle};
  static constexpr auto rules = make_rules(acl::ShuffleGroups{});
};

// What several families share.

struct WithOptionInputs {
  static constexpr OpSet ops = Reducing::ops | ops::pads | ops::resizes | slices | lib::splits | lib::batch_shuffles |
                               lib::sources | OpSet{Op::transpose, Op::tile};
  static constexpr auto rules = make_rules(acl::ConstantOptions{});
};
struct OneInputType {
  static constexpr OpSet ops =
      (lib::pairs - Mul::ops) | lib::joins | lib::selects | OpSet{Op::fully_connected, Op::conv_3d, Op::gemm, Op::rnn};
  static constexpr auto rules = make_rules(acl::InputsAgree{});
};
struct KeepsType {
  static constexpr OpSet ops =
      listed - index_reductions - ops::comparisons - lib::sources -
      OpSet{Op::conv_2d, Op::gemm, Op::gemm_lowp, Op::mul, Op::quantize, Op::dequantize, Op::cast};
  static constexpr auto rules = make_rules(acl::OutputAgrees{});
};
struct KeepsQuantization {
  static constexpr OpSet ops =
      ops::reshapes | reductions | OpSet{Op::transpose,         Op::gather,          Op::pack,   Op::reverse_v2,
                                         Op::space_to_batch_nd, Op::weights_reshape, Op::im2col, Op::col2im};
  static constexpr auto rules = make_rules(acl::SameQuantization{});
};
struct Activated {
  static constexpr OpSet ops =
      activations | lib::biased | ops::pools |
      OpSet{Op::add, Op::sub, Op::mul, Op::div, Op::concatenation, Op::l2_normalization, Op::rnn};
  static constexpr auto rules =
      make_rules(acl::ActivationKernel<fp, clamps | curves | Functions{Fn::leaky_relu, Fn::gelu},
                                       curves | Functions{Fn::lu_bounded_relu}>{});
};
struct FixedRange {
  static constexpr OpSet ops = Activated::ops | softmaxes;
  static constexpr auto rules = make_rules(acl::FixedQuantization{});
};
struct Unfused {
  static constexpr OpSet ops = ops::binary_arithmetic | ops::pools;
  static constexpr auto rules = make_rules(acl::NothingFused{});
};
/// Last, so that a stage that fails is named before the output's shape is blamed.
struct Shaped {
  static constexpr OpSet ops = listed;
  static constexpr auto rules = make_rules(acl::OutputShape{});
};

using All = Sets<Everything, Computing, AnyType, FloatOnly, FloatOrQuantized, Arithmetic, Elementwise, Div, Activations,
                 Reductions, Signs, Comparisons, Bytes, Windowed, TwoImages, Convolution, Depthwise,
                 TransposedConvolution, Convolution3d, BatchMatMul, FullyConnected, Gemm, GemmLowp, Biased,
                 MatrixMultiply, WeightsReshape, Im2Col, Col2Im, Pools, Mul, Saturating, Softmaxes, Reducing,
                 IndexReductions, Concatenation, ConstantPads, MirrorPad, Permute, Resizes, Quantize, Dequantize, Cast,
                 BitwiseXor, Select, Sequence, Lstm, Custom, FourDimensional, AlongAnAxis, Gather, Reverse,
                 StridedSlice, Dropping, Splits, EqualSplit, Stack, Tile, DepthToSpace, BatchShuffles, ChannelShuffle,
                 WithOptionInputs, OneInputType, KeepsType, KeepsQuantization, Activated, FixedRange, Unfused, Shaped>;

}  // namespace opgate::acl_neon

namespace opgate {

struct AclNeon : Extends<Semantics> {
  static constexpr std::string_view name = "acl-neon",
                                    summary = "Arm Compute Library on a CPU with F16 and BF16 arithmetic";
  static constexpr OpSet ops = detail::acl_sheet::listed | acl_neon::Custom::ops;
  static constexpr OpSet unmodelled = detail::acl_sheet::near_a_function | OpSet{OpType::scatter_nd};
  using sets = acl_neon::All;
};

/// The same library on a CPU, or in a build, with no 16-bit floating-point arithmetic.
struct AclNeonArmv80 : Extends<AclNeon> {
  static constexpr std::string_view name = "acl-neon-armv8.0",
                                    summary = "Arm Compute Library on a CPU without F16 or BF16 arithmetic";
};

template <>
struct Binding<AclNeonArmv80, acl_neon::Computing> {
  static constexpr auto rules = append(Binding<AclNeon, acl_neon::Computing>::rules,
                                       rules::acl::MissingArithmetic{{DataType::float16, DataType::bfloat16}});
};

/// That build as release 24.11 had it, which is the one that the rules are compared with.
struct AclNeon2411 : Extends<AclNeonArmv80> {
  static constexpr std::string_view name = "acl-neon-armv8.0-24.11", release = "Compute Library 24.11",
                                    summary = "Arm Compute Library 24.11 on a CPU without F16 or BF16 arithmetic";
  /// Its scatter refuses every call.
  static constexpr OpSet unmodelled = detail::acl_sheet::near_a_function;
};

/// No convolution dequantises yet.
template <>
struct Binding<AclNeon2411, acl_neon::Convolution> {
  static constexpr auto rules =
      append(drop<rules::acl::ConvolutionOutputType>(Binding<AclNeon, acl_neon::Convolution>::rules),
             rules::acl::OutputAgrees{});
};

constexpr const Target& detail::acl_sheet::Kernels::get() { return target<AclNeon>; }

}  // namespace opgate
