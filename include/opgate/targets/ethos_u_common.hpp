#pragma once

#include <cstdint>

#include <opgate/bind/target.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/common/weights.hpp>
#include <opgate/rules/ethos_u/lstm.hpp>
#include <opgate/rules/ethos_u/quantization.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/ethos_u/shapes.hpp>
#include <opgate/rules/ethos_u/transpose.hpp>
#include <opgate/rules/ethos_u/types.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/rules/vela/reading.hpp>
#include <opgate/rules/vela/slicing.hpp>
#include <opgate/targets/ethos_u_limits.hpp>

/// The sets of operators that Regor, Vela's C++ core, treats alike on every Ethos-U, and the rules that they share.
/// Each NPU's sheet binds the sets that hold a convolution in full, so that its rules can be read in one place.
namespace opgate::ethos_u {

// clang-format off
/// What Regor has run on every Ethos-U for as long as it has had a list.
inline constexpr OpSet regor_ops = ops::weighted | ops::resizes | ops::reshapes | ops::pads | ops::relus | OpSet{
    ops::abs, ops::add, ops::arg_max, ops::average_pool_2d, ops::batch_matmul, ops::concatenation, ops::exp,
    ops::hard_swish, ops::leaky_relu, ops::log, ops::logistic, ops::max_pool_2d, ops::maximum, ops::mean, ops::minimum,
    ops::mul, ops::pack, ops::prelu, ops::quantize, ops::reduce_max, ops::reduce_min, ops::reverse_v2,
    ops::rsqrt, ops::slice, ops::softmax, ops::split, ops::split_v, ops::squared_difference, ops::strided_slice,
    ops::sub, ops::sum, ops::tanh, ops::tile, ops::transpose, ops::unidirectional_sequence_lstm, ops::unpack};
// clang-format on

/// The same from Vela 5.1 on.
inline constexpr OpSet common_ops = regor_ops | OpSet{ops::neg};

inline constexpr GraphTraits common_graph{.npu = true,
                                          .drops_unused = true,
                                          .merges_dilation_pattern = true,
                                          .folds_padding = true,
                                          .ignores_shape_operands = true,
                                          .shapes_results = rules::NoRunTimeScalars::shaped_by_inputs,
                                          .adopts_signatures = true};

inline constexpr OpSet variable_access{ops::read_variable, ops::assign_variable};

/// Those that only an Ethos-U85 runs.
namespace u85 {
inline constexpr OpSet logic{ops::logical_and, ops::logical_not, ops::logical_or, ops::reduce_all, ops::reduce_any};
inline constexpr OpSet selects{ops::select, ops::select_v2};
}  // namespace u85

/// Those whose types are the same on every NPU.
inline constexpr OpSet commonly_typed{ops::elu, ops::gelu, ops::log, ops::rsqrt};

struct SignedTables {
  static constexpr OpSet ops{ops::log, ops::rsqrt};
  static constexpr auto rules = make_rules(rules::FeatureMapTypes{{types::int8, types::int16}}, rules::KeepsType{});
};

struct AnyOperator {
  static constexpr OpSet ops = ops::all;
  static constexpr auto rules = make_rules(rules::StaticShape{});
};

struct Computing {
  static constexpr OpSet ops = ops::all - variable_access;
  static constexpr auto rules = make_rules(rules::NoRunTimeScalars{});
};

/// Regor holds a scale as a 32-bit multiplier and a shift to the right.
inline constexpr std::int64_t scale_bound = std::int64_t{1} << 32;

/// Some of the operators that only move or select values are exempt.
struct Rescaling {
  static constexpr OpSet ops = Computing::ops - ops::pads -
                               OpSet{ops::arg_max,    ops::expand_dims, ops::gather, ops::quantize,  ops::reduce_all,
                                     ops::reduce_any, ops::scatter_nd,  ops::select, ops::select_v2, ops::transpose};
  static constexpr auto rules = make_rules(rules::Quantized{narrow_types}, rules::ScaleBelow{scale_bound});
};

struct Unweighted {
  static constexpr OpSet ops = ops::all - ops::weighted;
  static constexpr auto rules = make_rules(rules::PerTensor{});
};

/// The rest ignore their zero points, as TFLite's kernels do.
struct Offsetting {
  static constexpr OpSet ops =
      ops::all - ops::resizes - OpSet{ops::average_pool_2d, ops::div, ops::unidirectional_sequence_lstm};
};

/// Those that can have a fused activation.
struct Fusing {
  static constexpr OpSet ops =
      ops::weighted | ops::pools | OpSet{ops::add, ops::concatenation, ops::div, ops::mul, ops::sub};
};

struct Parameterised {
  static constexpr OpSet ops =
      ops::pads | OpSet{ops::mean, ops::scatter_nd, ops::slice, ops::strided_slice, ops::transpose};
  static constexpr auto rules = make_rules(rules::ConstantParameters{});
};

struct Weighted {
  static constexpr OpSet ops = ops::weighted;
  static constexpr auto rules = make_rules(rules::WeightTypes{{types::int8, types::uint8}},
                                           rules::BiasTypes{wide_types}, rules::ConstantBias{}, rules::BiasVector{});
};

struct FullyConnected {
  static constexpr OpSet ops{ops::fully_connected};
  static constexpr auto rules = make_rules(rules::WeightMatrix{});
};

struct TransposeConv {
  static constexpr OpSet ops{ops::transpose_conv};
  static constexpr auto rules = make_rules(rules::TransposedOutputSize{});
};

struct Pools {
  static constexpr OpSet ops = ops::pools;
  static constexpr auto rules = make_rules(rules::WindowSize{common_limits.pool.height, common_limits.pool.area});
};

struct AveragePool {
  static constexpr OpSet ops{ops::average_pool_2d};
  static constexpr auto rules = make_rules(rules::PaddedWindowSize{common_limits.padded_average});
};

struct MinMax {
  static constexpr OpSet ops{ops::minimum, ops::maximum};
  static constexpr auto rules = make_rules(rules::SameQuantization{});
};

struct Mean {
  static constexpr OpSet ops{ops::mean};
  static constexpr auto rules =
      make_rules(rules::UnitBatch{}, rules::ReducedChannels{}, rules::ReducedAxisSize{common_limits.kernel.area},
                 rules::ReducedElements{types::int8, mean_elements_int8},
                 rules::ReducedElements{types::uint8, mean_elements_uint8},
                 rules::ReducedElements{types::int16, mean_elements_int16});
};

struct Log {
  static constexpr OpSet ops{ops::log};
  static constexpr auto rules = make_rules(rules::KeepsShape{});
};

struct Softmax {
  static constexpr OpSet ops{ops::softmax};
  static constexpr auto rules = make_rules(rules::ImageArea{common_limits.axis});
};

struct Pads {
  static constexpr OpSet ops = ops::pads;
  static constexpr auto rules = make_rules(rules::ParameterTypes{wide_types});
};

struct StridedSlice {
  static constexpr OpSet ops{ops::strided_slice};
  static constexpr auto rules = make_rules(rules::vela::SliceStrides{}, rules::vela::SliceNotEmpty{});
};

struct Transpose {
  static constexpr OpSet ops{ops::transpose};
  static constexpr auto rules = make_rules(rules::TransposeRank{8});
};

struct Lstm {
  static constexpr OpSet ops{ops::unidirectional_sequence_lstm};
  static constexpr auto rules = make_rules(rules::LstmInputGate{}, rules::LstmNoPeepholes{}, rules::LstmNoProjection{},
                                           rules::LstmNoNormalization{});
};

struct Custom {
  static constexpr OpSet ops{ops::custom};
  static constexpr auto rules = make_rules(rules::vela::NotCompiledYet{});
};

struct Resizes {
  static constexpr OpSet ops = ops::resizes;
};

struct Bilinear {
  static constexpr OpSet ops{ops::resize_bilinear};
};

using CommonSets = Sets<SignedTables, AnyOperator, Computing, Rescaling, Unweighted, Offsetting, Fusing, Parameterised,
                        Weighted, FullyConnected, TransposeConv, Pools, AveragePool, MinMax, Mean, Log, Softmax, Pads,
                        StridedSlice, Transpose, Lstm, Custom, Resizes, Bilinear>;

}  // namespace opgate::ethos_u
