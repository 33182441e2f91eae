#pragma once

#include <string_view>
#include <utility>

#include <opgate/core/rule_info.hpp>

/// The kernels of TensorFlow Lite Micro, by the names that micro_mutable_op_resolver.h gives them after "Add".
namespace opgate::detail::micro {

using enum OpType;

// clang-format off
inline constexpr std::pair<OpType, std::string_view> builtin_kernels[]{
  {abs, "Abs"}, {add, "Add"}, {add_n, "AddN"}, {arg_max, "ArgMax"}, {arg_min, "ArgMin"},
  {assign_variable, "AssignVariable"}, {average_pool_2d, "AveragePool2D"}, {batch_matmul, "BatchMatMul"},
  {batch_to_space_nd, "BatchToSpaceNd"}, {broadcast_args, "BroadcastArgs"}, {broadcast_to, "BroadcastTo"},
  {call_once, "CallOnce"}, {cast, "Cast"}, {ceil, "Ceil"}, {concatenation, "Concatenation"}, {conv_2d, "Conv2D"},
  {cos, "Cos"}, {cumsum, "CumSum"}, {depth_to_space, "DepthToSpace"}, {depthwise_conv_2d, "DepthwiseConv2D"},
  {dequantize, "Dequantize"}, {div, "Div"}, {dynamic_update_slice, "DynamicUpdateSlice"}, {elu, "Elu"},
  {embedding_lookup, "EmbeddingLookup"}, {equal, "Equal"}, {exp, "Exp"}, {expand_dims, "ExpandDims"}, {fill, "Fill"},
  {floor, "Floor"}, {floor_div, "FloorDiv"}, {floor_mod, "FloorMod"}, {fully_connected, "FullyConnected"},
  {gather, "Gather"}, {gather_nd, "GatherNd"}, {greater, "Greater"}, {greater_equal, "GreaterEqual"},
  {hard_swish, "HardSwish"}, {if_op, "If"}, {l2_normalization, "L2Normalization"}, {l2_pool_2d, "L2Pool2D"},
  {leaky_relu, "LeakyRelu"}, {less, "Less"}, {less_equal, "LessEqual"}, {log, "Log"}, {log_softmax, "LogSoftmax"},
  {logical_and, "LogicalAnd"}, {logical_not, "LogicalNot"}, {logical_or, "LogicalOr"}, {logistic, "Logistic"},
  {max_pool_2d, "MaxPool2D"}, {maximum, "Maximum"}, {mean, "Mean"}, {minimum, "Minimum"}, {mirror_pad, "MirrorPad"},
  {mul, "Mul"}, {neg, "Neg"}, {not_equal, "NotEqual"}, {pack, "Pack"}, {pad, "Pad"}, {padv2, "PadV2"}, {prelu, "Prelu"},
  {quantize, "Quantize"}, {read_variable, "ReadVariable"}, {reduce_all, "ReduceAll"}, {reduce_max, "ReduceMax"},
  {reduce_min, "ReduceMin"}, {relu, "Relu"}, {relu6, "Relu6"}, {reshape, "Reshape"},
  {resize_bilinear, "ResizeBilinear"}, {resize_nearest_neighbor, "ResizeNearestNeighbor"}, {reverse_v2, "ReverseV2"},
  {round, "Round"}, {rsqrt, "Rsqrt"}, {select_v2, "SelectV2"}, {shape, "Shape"}, {sin, "Sin"}, {slice, "Slice"},
  {softmax, "Softmax"}, {space_to_batch_nd, "SpaceToBatchNd"}, {space_to_depth, "SpaceToDepth"}, {split, "Split"},
  {split_v, "SplitV"}, {sqrt, "Sqrt"}, {square, "Square"}, {squared_difference, "SquaredDifference"},
  {squeeze, "Squeeze"}, {strided_slice, "StridedSlice"}, {sub, "Sub"}, {sum, "Sum"}, {svdf, "Svdf"}, {tanh, "Tanh"},
  {transpose, "Transpose"}, {transpose_conv, "TransposeConv"},
  {unidirectional_sequence_lstm, "UnidirectionalSequenceLSTM"}, {unpack, "Unpack"}, {var_handle, "VarHandle"},
  {while_op, "While"}, {zeros_like, "ZerosLike"},
};

inline constexpr std::pair<std::string_view, std::string_view> custom_kernels[]{
  {"ethos-u", "EthosU"}, {"CIRCULAR_BUFFER", "CircularBuffer"}, {"TFLM_DECODE", "Decode"},
  {"TFLite_Detection_PostProcess", "DetectionPostprocess"}, {"SignalDelay", "Delay"}, {"SignalEnergy", "Energy"},
  {"SignalFftAutoScale", "FftAutoScale"}, {"SignalFilterBank", "FilterBank"}, {"SignalFilterBankLog", "FilterBankLog"},
  {"SignalFilterBankSpectralSubtraction", "FilterBankSpectralSubtraction"},
  {"SignalFilterBankSquareRoot", "FilterBankSquareRoot"}, {"SignalFramer", "Framer"}, {"SignalIrfft", "Irfft"},
  {"SignalOverlapAdd", "OverlapAdd"}, {"SignalPCAN", "PCAN"}, {"SignalRfft", "Rfft"}, {"SignalStacker", "Stacker"},
  {"SignalWindow", "Window"},
};
// clang-format on

inline constexpr OpSet with_kernels = [] {
  OpSet types{custom};
  for (const auto& [type, kernel] : builtin_kernels) types.insert(type);
  return types;
}();

/// Empty if Micro has none.
constexpr std::string_view kernel_for(const OpView& op) {
  for (const auto& [type, kernel] : builtin_kernels) {
    if (op.type == type) return kernel;
  }
  for (const auto& [code, kernel] : custom_kernels) {
    if (op.type == custom && op.custom_code == code) return kernel;
  }
  return {};
}

}  // namespace opgate::detail::micro

namespace opgate::rules::micro {

struct KnownCustomOperator {
  static constexpr std::string_view
      id = "micro.custom",
      doc = "A custom operator must be one that comes with Micro.",
      why = "The interpreter refuses a model with an operator that is not in its resolver.",
      remedy = "Write a kernel and register it with the resolver's AddCustom, or do that work in the application.";
  constexpr Result operator()(const OpView& op) const {
    return opgate::detail::micro::kernel_for(op).empty() ? fail("Micro has no kernel of its name") : pass();
  }
};

}  // namespace opgate::rules::micro
