#pragma once

#include <string_view>

#include <opgate/rules/armnn/layers.hpp>
#include <opgate/rules/armnn/networks.hpp>
#include <opgate/rules/armnn/types.hpp>
#include <opgate/rules/armnn/weights.hpp>
#include <opgate/targets/semantics.hpp>

/// Shorthand for the data sheet below.
namespace opgate::detail::cpuref_sheet {

using namespace rules::armnn;
using enum OpType;

inline constexpr TypeSet floats{types::float32, types::float16};
inline constexpr TypeSet bytes{types::int8, types::uint8};
inline constexpr TypeSet quantized = bytes | TypeSet{types::int16};
inline constexpr TypeSet int32{types::int32};
inline constexpr TypeSet int64{types::int64};
inline constexpr TypeSet boolean{types::boolean};
inline constexpr TypeSet bfloat16{types::bfloat16};
/// What most layers take.
inline constexpr TypeSet standard = floats | quantized;
inline constexpr TypeSet constants = standard | int32;
inline constexpr TypeSet known = constants | int64 | boolean | bfloat16;

/// The usual layer: one of these types in, though not symmetric int8, and the same out.
constexpr auto takes(TypeSet types) { return make_rules(InputType{types}, AsymmetricInput{}, KeepsType{}); }
constexpr auto takes_symmetric_too(TypeSet types) { return make_rules(InputType{types}, KeepsType{}); }

template <class... Layer>
constexpr OpSet ops_in(Sets<Layer...> /*layers*/) {
  return (Layer::ops | ...);
}

}  // namespace opgate::detail::cpuref_sheet

/// Arm NN's reference backend, layer by layer. It looks at little but types; the shapes that it lets
/// through unchecked are caught by the semantic rules. docs/armnn.md says what was confirmed and how.
namespace opgate::cpuref {

using namespace detail::cpuref_sheet;

struct Constant {
  static constexpr OpSet ops{constant};
  static constexpr auto rules = make_rules(OutputType{constants});
};

// Layers with weights

struct Convolution {
  static constexpr OpSet ops = ops::convolutions | OpSet{conv_3d};
  static constexpr auto rules =
      append(takes_symmetric_too(standard), ConvolutionWeights{bytes}, ConvolutionBias{{floats | int32}});
};
struct FullyConnected {
  static constexpr OpSet ops{fully_connected};
  static constexpr auto rules = append(takes(standard), FullyConnectedWeights{}, FullyConnectedBias{types::int32});
};
struct Lstm {
  static constexpr OpSet ops{lstm};
  static constexpr auto rules = make_rules(StepLstmTypes{floats | TypeSet{types::int16}}, LstmWeights{});
};
struct SequenceLstm {
  static constexpr OpSet ops{unidirectional_sequence_lstm};
  static constexpr TypeSet data{types::float32, types::int8};
  static constexpr auto rules = make_rules(InputType{data}, AsymmetricInput{}, OutputType{data}, AsymmetricOutput{},
                                           LstmWeights{}, SequenceLstmTypes{.weights = data, .biases = data | int32});
};

// Layers that combine tensors

struct ElementwiseBinary {
  static constexpr OpSet ops = ops::binary_arithmetic;
  static constexpr auto rules = append(takes(standard | int32), InputsAlike{});
};
/// A division and, unless that is of integers, a Floor layer.
struct FloorDiv {
  static constexpr OpSet ops{floor_div};
  static constexpr auto rules = make_rules(InputType{floats | int32}, InputsAlike{}, KeepsType{});
};
struct ConcatAndStack {
  static constexpr OpSet ops{concatenation, pack};
  static constexpr auto rules = ElementwiseBinary::rules;
};
struct PreluAndBatchMatMul {
  static constexpr OpSet ops{prelu, batch_matmul};
  static constexpr auto rules = append(takes(standard), InputsAlike{});
};
struct Comparison {
  static constexpr OpSet ops = ops::comparisons;
  static constexpr auto rules = make_rules(InputType{standard | int32 | boolean}, AsymmetricInput{}, InputsAlike{},
                                           OutputType{boolean}, ConstantInputType{constants, 2});
};
struct Logical {
  static constexpr OpSet ops{logical_and, logical_or, logical_not};
  static constexpr auto rules =
      make_rules(InputType{boolean}, InputsAlike{}, KeepsType{}, ConstantInputType{constants, 2});
};

// Layers that compute on one tensor

struct ActivationLayer {
  static constexpr OpSet ops = ops::relus | OpSet{logistic, tanh, elu, gelu, hard_swish, leaky_relu, sqrt};
  static constexpr auto rules = takes(standard);
};
/// SQUARE is a product, which takes the same types.
struct ElementwiseUnary {
  static constexpr OpSet ops{abs, ceil, exp, log, neg, rsqrt, sin, square};
  static constexpr auto rules = takes(standard | int32);
};
struct PoolingAndMean {
  static constexpr OpSet ops = ops::pools | OpSet{mean, l2_normalization};
  static constexpr auto rules = takes(standard);
};
struct Reduce {
  static constexpr OpSet ops{sum, reduce_max, reduce_min, reduce_prod};
  static constexpr auto rules = takes(standard | int32);
};
struct ArgMinMax {
  static constexpr OpSet ops{arg_max, arg_min};
  static constexpr auto rules = make_rules(InputType{standard | int32 | int64}, AsymmetricInput{},
                                           OutputType{int32 | int64}, ConstantInputType{constants});
};
struct SoftmaxAndChannelShuffle {
  static constexpr OpSet ops{softmax, channel_shuffle};
  static constexpr auto rules = takes_symmetric_too(standard);
};
struct FloatOnly {
  static constexpr OpSet ops{log_softmax, instance_normalization};
  static constexpr auto rules = make_rules(InputType{floats}, KeepsType{});
};
struct Floor {
  static constexpr OpSet ops{floor};
  static constexpr auto rules = make_rules(InputType{floats}, OutputType{floats});
};
struct Normalization {
  static constexpr OpSet ops{local_response_normalization};
  static constexpr auto rules =
      make_rules(InputType{standard}, AsymmetricInput{}, OutputType{standard}, AsymmetricOutput{});
};
struct Resize {
  static constexpr OpSet ops = ops::resizes;
  static constexpr auto rules = append(takes_symmetric_too(standard | bfloat16), ConstantInputType{constants});
};

// Layers that convert

struct Quantize {
  static constexpr OpSet ops{quantize};
  static constexpr auto rules = make_rules(InputType{standard}, OutputType{quantized});
};
struct Dequantize {
  static constexpr OpSet ops{dequantize};
  static constexpr auto rules =
      make_rules(InputType{quantized | TypeSet{types::float16}}, OneInputScale{}, OutputType{floats});
};
struct Cast {
  static constexpr OpSet ops{cast};
  static constexpr TypeSet either_side = standard | int32 | int64;
  static constexpr auto rules =
      make_rules(InputType{either_side}, OutputType{either_side}, ConstantInputType{constants});
};

// Layers that move data

struct Rearranging {
  static constexpr OpSet ops =
      ops::pads | OpSet{depth_to_space, space_to_depth, space_to_batch_nd, batch_to_space_nd, split,
                        split_v,        unpack,         strided_slice};
  static constexpr auto rules = takes(standard);
};
struct Slice {
  static constexpr OpSet ops{slice};
  static constexpr auto rules = takes(quantized | int32 | TypeSet{types::float32});
};
struct Transpose {
  static constexpr OpSet ops{transpose};
  static constexpr auto rules = append(takes(standard | bfloat16), ConstantInputType{constants});
};
struct Reshape {
  static constexpr OpSet ops = ops::reshapes;
  static constexpr auto rules =
      make_rules(InputType{standard | int32 | boolean | bfloat16}, AsymmetricInput{}, ConstantInputType{constants});
};
struct Gather {
  static constexpr OpSet ops{gather, gather_nd};
  static constexpr auto rules = append(takes(standard | int32), IndexType{int32});
};
struct Reverse {
  static constexpr OpSet ops{reverse_v2};
  static constexpr auto rules =
      append(takes_symmetric_too(standard | int32 | bfloat16), IndexType{int32}, ConstantInputType{constants});
};
struct Tile {
  static constexpr OpSet ops{tile};
  static constexpr auto rules = make_rules(InputType{standard | int32}, OutputType{standard | int32});
};
struct BroadcastTo {
  static constexpr OpSet ops{broadcast_to};
  static constexpr auto rules = Cast::rules;
};
struct Fill {
  static constexpr OpSet ops{fill};
  static constexpr auto rules = make_rules(InputType{int32}, OutputType{floats | int32});
};
struct RankAndShape {
  static constexpr OpSet ops{rank, shape};
  static constexpr auto rules = make_rules(KnownTypes{known}, OutputType{int32}, ConstantInputType{constants});
};

struct Custom {
  static constexpr OpSet ops{custom};
  static constexpr auto rules =
      make_rules(rules::CustomListed<custom_operators>{}, DetectionInputs{standard}, VolumePoolTypes{standard});
};

// What many layers share

struct AnyLayer {
  static constexpr OpSet ops = ops::all;
  static constexpr auto rules = make_rules(TensorRank{5});
};
struct Fusing {
  static constexpr OpSet ops =
      ops::weighted | ops::pools | OpSet{conv_3d, add, sub, mul, div, concatenation, l2_normalization};
  static constexpr auto rules = make_rules(FusedActivation{standard});
};
struct Parameterised {
  static constexpr OpSet ops = ops::reductions | ArgMinMax::ops | Resize::ops | Rearranging::ops |
                               OpSet{slice, transpose, tile, broadcast_to, fill};
  static constexpr auto rules = make_rules(ConstantParameters{});
};

using Layers =
    Sets<Constant, Convolution, FullyConnected, Lstm, SequenceLstm, ElementwiseBinary, FloorDiv, ConcatAndStack,
         PreluAndBatchMatMul, Comparison, Logical, ActivationLayer, ElementwiseUnary, PoolingAndMean, Reduce, ArgMinMax,
         SoftmaxAndChannelShuffle, FloatOnly, Floor, Normalization, Resize, Quantize, Dequantize, Cast, Rearranging,
         Slice, Transpose, Reshape, Gather, Reverse, Tile, BroadcastTo, Fill, RankAndShape, Custom>;

}  // namespace opgate::cpuref

namespace opgate {

struct ArmnnCpuRef : Extends<Semantics> {
  static constexpr std::string_view name = "armnn-cpuref", release = "Arm NN 2024",
                                    summary = "Arm NN's portable reference backend, CpuRef.";
  static constexpr OpSet ops = detail::cpuref_sheet::ops_in(cpuref::Layers{}) | OpSet{OpType::input, OpType::output};
  using sets = Joined<Sets<cpuref::AnyLayer>, cpuref::Layers, Sets<cpuref::Fusing, cpuref::Parameterised>>;
  static constexpr OpSet unmodelled{OpType::scatter_nd};
};

/// The release that the rules are compared with.
struct ArmnnCpuRef2308 : Extends<ArmnnCpuRef> {
  static constexpr std::string_view name = "armnn-cpuref-23.08", release = "Arm NN 23.08",
                                    summary = "CpuRef as Arm NN 23.08 had it.";
  static constexpr OpSet ops = ArmnnCpuRef::ops - OpSet{OpType::gelu, OpType::broadcast_to, OpType::relu_0_to_1};
  static constexpr OpSet unmodelled{};
};

template <>
struct Binding<ArmnnCpuRef2308, cpuref::Resize> {
  static constexpr auto rules = append(cpuref::Resize::rules, rules::armnn::AsymmetricInput{});
};

template <>
struct Binding<ArmnnCpuRef2308, cpuref::Cast> {
  static constexpr auto rules =
      make_rules(rules::armnn::InputType{cpuref::constants}, rules::armnn::OutputType{cpuref::constants});
};

}  // namespace opgate
