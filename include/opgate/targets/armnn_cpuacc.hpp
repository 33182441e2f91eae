#pragma once

#include <string_view>

#include <opgate/rules/armnn/neon.hpp>
#include <opgate/targets/acl_neon.hpp>
#include <opgate/targets/armnn_cpuref.hpp>

/// The sets of Arm NN's Neon backend, which hands most layers to Compute Library.
namespace opgate::detail::cpuacc_sheet {

using namespace cpuref_sheet;

inline constexpr OpSet listed = ArmnnCpuRef2308::ops - OpSet{ceil, reverse_v2, shape};
inline constexpr OpSet splitting = acl::dividers;

struct Described {
  static constexpr OpSet ops = ops::all;
  static constexpr auto rules = make_rules(KnownTypes{known});
};
struct Constant {
  static constexpr OpSet ops{constant};
  static constexpr auto rules = make_rules(OutputType{constants | bfloat16});
};
/// The layers that could otherwise take a type that no Constant layer holds.
struct ConstantData {
  static constexpr OpSet ops = ops::comparisons | ops::reshapes | ops::resizes | splitting | acl::batch_shuffles |
                               acl::joins |
                               OpSet{add,         sub,           mul,  square,         logical_and,    logical_or,
                                     logical_not, cast,          rank, transpose,      gather,         gather_nd,
                                     slice,       strided_slice, tile, space_to_depth, depth_to_space, channel_shuffle};
  static constexpr auto rules = make_rules(ConstantTensors{{constants | bfloat16}});
};

// Layers that the backend judges by itself

struct Splitter {
  static constexpr OpSet ops = splitting;
  static constexpr auto rules = make_rules(KeepsType{}, NeonSplitRank{4});
};
struct GatherNd {
  static constexpr OpSet ops{gather_nd};
  static constexpr auto rules = make_rules(KeepsType{}, IndexType{int32});
};
struct Floor {
  static constexpr OpSet ops{floor};
  static constexpr auto rules = make_rules(InputType{{types::float32}}, KeepsType{});
};
struct FloorDiv {
  static constexpr OpSet ops{floor_div};
  static constexpr auto rules = make_rules(InputType{int32 | TypeSet{types::float32}});
};
struct Lstm {
  static constexpr OpSet ops{lstm};
  static constexpr auto rules = make_rules(StepLstmTypes{floats}, LstmWeights{});
};
/// Each step is a call of Compute Library's LSTM.
struct SequenceLstm {
  static constexpr OpSet ops{unidirectional_sequence_lstm};
  static constexpr auto rules = make_rules(LstmWeights{}, rules::acl::LstmTypes{}, rules::acl::LstmCellScale{9},
                                           KeepsType{}, TimeMajorSequence{});
};
struct Custom {
  static constexpr OpSet ops{custom};
  static constexpr auto rules = make_rules(rules::CustomListed<volume_pools>{}, VolumePoolTypes{floats | bytes});
};

// What it asks before it calls Compute Library

struct Convolution {
  static constexpr OpSet ops{conv_2d, depthwise_conv_2d};
  static constexpr auto rules = make_rules(ConstantBias{}, KeepsType{});
};
struct FourAxes {
  static constexpr OpSet ops{softmax, log_softmax, slice, strided_slice,  gather,
                             tile,    pad,         padv2, space_to_depth, depth_to_space};
  static constexpr auto rules = make_rules(NeonRank{{0, 4}});
};
/// Arm NN takes a scalar for a vector of one, and so expects a stack of them to have another axis.
struct Stack {
  static constexpr OpSet ops{pack};
  static constexpr auto rules = make_rules(NeonRank{{1, 4}});
};
struct Transpose {
  static constexpr OpSet ops{transpose};
  static constexpr auto rules = make_rules(rules::acl::PermuteWidth{32});
};
/// The backend must be able to spell the value to pad with.
struct Pad {
  static constexpr OpSet ops = ops::pads;
  static constexpr auto rules = make_rules(InputType{standard | int32});
};
struct ChannelShuffle {
  static constexpr OpSet ops{channel_shuffle};
  static constexpr auto rules = make_rules(NeonRank{{4, 4}});
};
struct Sharing {
  static constexpr OpSet ops = splitting | OpSet{concatenation, gather_nd};
  static constexpr auto rules = make_rules(SharedQuantization{});
};

struct Functions {
  static constexpr OpSet ops =
      listed - splitting -
      OpSet{unidirectional_sequence_lstm, custom, gather_nd, floor, fill, rank, constant, input, output};
  static constexpr auto rules = make_rules(NeonFunction<acl_sheet::Kernels>{});
};

using All = Sets<cpuref::AnyLayer, Described, Constant, ConstantData, cpuref::Parameterised, Splitter, GatherNd, Floor,
                 FloorDiv, Lstm, SequenceLstm, Custom, Convolution, FourAxes, Stack, Transpose, Pad, ChannelShuffle,
                 Sharing, Functions>;

}  // namespace opgate::detail::cpuacc_sheet

namespace opgate {

struct ArmnnCpuAcc : Extends<Semantics> {
  static constexpr std::string_view name = "armnn-cpuacc", release = "Arm NN 23.08",
                                    summary = "Arm NN's fast CPU backend, CpuAcc, which runs Compute Library.";
  static constexpr OpSet ops = detail::cpuacc_sheet::listed;
  using sets = detail::cpuacc_sheet::All;
};

}  // namespace opgate
