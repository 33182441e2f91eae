#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

#include <opgate/rules/acl/arithmetic.hpp>
#include <opgate/rules/acl/axes.hpp>
#include <opgate/rules/acl/images.hpp>
#include <opgate/rules/acl/layers.hpp>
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
    Op::leaky_relu, Op::logistic, Op::tanh, Op::hard_swish, Op::gelu, Op::elu, Op::abs, Op::square, Op::sqrt};
inline constexpr OpSet softmaxes{Op::softmax, Op::log_softmax};
inline constexpr OpSet reductions{Op::sum, Op::reduce_max, Op::reduce_min, Op::reduce_prod};
inline constexpr OpSet index_reductions{Op::arg_max, Op::arg_min};
inline constexpr OpSet layers{Op::conv_2d, Op::depthwise_conv_2d, Op::fully_connected};
inline constexpr OpSet movers = ops::reshapes | ops::pads | OpSet{Op::transpose, Op::weights_reshape, Op::col2im};
inline constexpr OpSet listed =
    layers | lib::products | ops::pools | ops::binary_arithmetic | activations | softmaxes | reductions |
    index_reductions | movers | ops::resizes |
    OpSet{Op::mean, Op::concatenation, Op::quantize, Op::dequantize, Op::im2col};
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
  static constexpr OpSet ops = listed - movers;
  static constexpr auto rules = make_rules(acl::SingleChannel{.dimension = 2});
};

// Input types.

struct AnyType {
  static constexpr OpSet ops = (movers - OpSet{Op::weights_reshape}) | OpSet{Op::concatenation};
  static constexpr auto rules = make_rules(acl::InputType<known>{});
};
struct FloatOnly {
  static constexpr OpSet ops{Op::pow, Op::l2_pool_2d};
  static constexpr auto rules = make_rules(acl::InputType<fp>{});
};
struct FloatOrQuantized {
  static constexpr OpSet ops =
      softmaxes |
      OpSet{Op::depthwise_conv_2d, Op::fully_connected, Op::max_pool_2d, Op::average_pool_2d, Op::mean, Op::quantize};
  static constexpr auto rules = make_rules(acl::InputType<fp | q8>{});
};
struct Arithmetic {
  static constexpr OpSet ops{Op::add, Op::sub, Op::mul};
  static constexpr auto rules = make_rules(acl::InputType<arithmetic>{});
};
struct Elementwise {
  static constexpr OpSet ops{Op::maximum, Op::minimum, Op::squared_difference};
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

// Convolutions and products.

struct Windowed {
  static constexpr OpSet ops = ops::pools | OpSet{Op::conv_2d, Op::depthwise_conv_2d, Op::im2col, Op::col2im};
  static constexpr auto rules = make_rules(acl::WindowOptions{});
};
struct TwoImages {
  static constexpr OpSet ops = ops::pools | OpSet{Op::conv_2d, Op::depthwise_conv_2d};
  static constexpr auto rules = make_rules(acl::SameLayout{});
};
struct Convolution {
  static constexpr OpSet ops{Op::conv_2d};
  static constexpr auto rules =
      make_rules(acl::InputType<multiplied>{}, acl::WeightsType<multiplied | Elements{qsymm8_per_channel}>{},
                 acl::OperandRank{.input = 1, .max = 4}, acl::SingleGroup{}, acl::ConstantWeights{}, acl::NotReshaped{},
                 acl::MethodApplies{}, acl::ConvolutionStages<Kernels>{}, acl::ConvolutionOutputType{});
};
struct Depthwise {
  static constexpr OpSet ops{Op::depthwise_conv_2d};
  static constexpr auto rules = make_rules(acl::WeightsAgree{}, acl::DepthMultiplier{}, acl::KernelFits{});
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
  static constexpr auto rules = make_rules(
      acl::InputType<q8>{}, acl::WeightsType<q8 | Elements{qsymm8, qsymm8_per_channel}>{},
      acl::OutputType<q8 | Elements{s32}>{}, acl::NotReshaped{}, acl::ProductShape{}, acl::BiasNeedsOutputStage{});
};
struct Biased {
  static constexpr OpSet ops = layers | OpSet{Op::gemm_lowp};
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
  static constexpr auto rules = make_rules(acl::MulTypes{}, acl::MulScale{.shifts = {0, 15}, .divisor = 255});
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

// What several families share.

struct WithOptionInputs {
  static constexpr OpSet ops = Reducing::ops | ops::pads | ops::resizes | OpSet{Op::transpose};
  static constexpr auto rules = make_rules(acl::ConstantOptions{});
};
struct OneInputType {
  static constexpr OpSet ops =
      (ops::binary_arithmetic - Mul::ops) |
      OpSet{Op::concatenation, Op::fully_connected, Op::gemm, Op::matrix_multiply, Op::weights_reshape};
  static constexpr auto rules = make_rules(acl::InputsAgree{});
};
struct KeepsType {
  static constexpr OpSet ops =
      listed - index_reductions - OpSet{Op::conv_2d, Op::gemm, Op::gemm_lowp, Op::mul, Op::quantize, Op::dequantize};
  static constexpr auto rules = make_rules(acl::OutputAgrees{});
};
struct KeepsQuantization {
  static constexpr OpSet ops = (movers - ops::pads) | OpSet{Op::im2col};
  static constexpr auto rules = make_rules(acl::SameQuantization{});
};
struct Activated {
  static constexpr OpSet ops = activations | layers | ops::pools |
                               OpSet{Op::add, Op::sub, Op::mul, Op::div, Op::concatenation, Op::gemm, Op::gemm_lowp};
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
                 Reductions, Windowed, TwoImages, Convolution, Depthwise, FullyConnected, Gemm, GemmLowp, Biased,
                 MatrixMultiply, WeightsReshape, Im2Col, Col2Im, Pools, Mul, Saturating, Softmaxes, Reducing,
                 IndexReductions, Concatenation, ConstantPads, MirrorPad, Permute, Resizes, Quantize, Dequantize,
                 WithOptionInputs, OneInputType, KeepsType, KeepsQuantization, Activated, FixedRange, Unfused, Shaped>;

}  // namespace opgate::acl_neon

namespace opgate {

struct AclNeon : Extends<Semantics> {
  static constexpr std::string_view name = "acl-neon",
                                    summary = "Arm Compute Library on a CPU with F16 and BF16 arithmetic";
  static constexpr OpSet ops = detail::acl_sheet::listed;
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

constexpr const Target& detail::acl_sheet::Kernels::get() { return target<AclNeon>; }

}  // namespace opgate
