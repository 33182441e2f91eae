#pragma once

#include <string_view>

#include <opgate/rules/common/weights.hpp>
#include <opgate/rules/tosa_npu/axes.hpp>
#include <opgate/rules/tosa_npu/miscompiles.hpp>
#include <opgate/rules/tosa_npu/operands.hpp>
#include <opgate/rules/tosa_npu/windows.hpp>
#include <opgate/targets/ethos_u_limits.hpp>
#include <opgate/targets/tosa.hpp>

/// The Ethos-U NPUs as Vela compiles TOSA for them. It consults no list of supported operators there, so the limits are
/// whatever its rewriting and splitting leave undone.
namespace opgate {
namespace detail::tosa_npu_sheet {

using namespace tosa_ops;
using namespace rules::tosa_npu;
using rules::ConstantBias, rules::ConstantWeights;
namespace u55 = ethos_u::u55;

inline constexpr OpSet u85_ops = all - curves - transforms - free_form - OpSet{tosa_pow, tosa_reduce_product};
inline constexpr OpSet u55_ops =
    u85_ops - bitwise - logical - comparisons - OpSet{tosa_bitwise_not, tosa_logical_not, tosa_logical_right_shift,
                                                      tosa_intdiv,      tosa_select,      tosa_reduce_all,
                                                      tosa_reduce_any,  tosa_gather,      tosa_scatter};

inline constexpr Stride stride{u55::limits.stride, u55::limits.dilation};
inline constexpr TransposedStride transposed_stride{u55::limits.upscale};

// clang-format off
using EveryNpu = Sets<
    On<all, rules::tosa::LevelRank{rules::tosa::level_8k.rank}, IntegersOnly{}>,
    On<all - OpSet{tosa_table}, ConstantParameters{}>,
    On<OpSet{tosa_conv2d, tosa_depthwise_conv2d}, FoldedPadValue{}>,
    On<OpSet{tosa_conv2d, tosa_conv3d, tosa_transpose_conv2d}, InputChannels{ethos_u::common_limits.axis}>,
    On<OpSet{tosa_transpose_conv2d}, ConstantWeights{}, ConstantBias{}>>;

using U55 = Sets<
    On<all, NoFlags{}>,
    On<forward_convolutions | OpSet{tosa_rescale}, FusedAccumulator{}>,
    On<OpSet{tosa_arithmetic_right_shift, tosa_logical_left_shift}, InputTypes{{types::int32}}>,
    On<OpSet{tosa_reduce_max, tosa_reduce_min}, InputTypes{{types::int8, types::int16}}>,
    On<OpSet{tosa_argmax, tosa_matmul, tosa_transpose_conv2d}, InputTypes{{types::int8}}>,
    On<forward_convolutions, ConstantWeights{}, ConstantBias{}>,
    On<forward_convolutions | pools, stride, WidePadding{{}, u55::limits.padding_before}>,
    On<OpSet{tosa_conv2d}, StrideAfterPad{u55::limits.stride, u55::limits.dilation}>,
    On<OpSet{tosa_conv3d}, FlatKernel{}, DepthPadding{}>,
    On<OpSet{tosa_transpose_conv2d}, transposed_stride, LeadingOutPad{}>,
    On<OpSet{tosa_avg_pool2d}, PaddedAverage{u55::limits.padded_average}>,
    On<OpSet{tosa_resize}, NearestOnly{}, ResizeFactor{u55::resize_factors}, EvenResize{}>,
    On<OpSet{tosa_cast}, NarrowingCast{}>,
    On<OpSet{tosa_arithmetic_right_shift}, RoundedShift{}>,
    On<OpSet{tosa_argmax}, ArgMaxShape{u55::arg_max_depth}>,
    On<OpSet{tosa_reverse}, ReversedAxis{}>,
    // An int32 element moves as four bytes along the depth.
    On<OpSet{tosa_transpose, tosa_reduce_sum, tosa_matmul, tosa_depthwise_conv2d},
       TransposeSize{u55::limits.axis, u55::limits.axis / 4}>>;

using BeforeVela51 = Sets<On<windowed, IdleStride{stride, transposed_stride}>>;
// clang-format on

}  // namespace detail::tosa_npu_sheet

struct EthosU85Tosa : Extends<TosaSemantics> {
  static constexpr std::string_view name = "ethos-u85-tosa", release = "Vela 5.2",
                                    summary = "The rules by which ethos-u85 answers for TOSA";
  static constexpr OpSet ops = detail::tosa_npu_sheet::u85_ops;
  static constexpr const Hardware* hardware = ethos_u::u85::usual_size;
  static constexpr GraphTraits graph{
      .npu = true, .drops_unused = true, .passes = TosaSemantics::graph.passes, .all_or_nothing = true};
  using sets = detail::tosa_npu_sheet::EveryNpu;
};

struct EthosU55Tosa : Extends<EthosU85Tosa> {
  static constexpr std::string_view name = "ethos-u55-tosa",
                                    summary = "The rules by which ethos-u55 and ethos-u65 answer for TOSA";
  static constexpr OpSet ops = detail::tosa_npu_sheet::u55_ops;
  static constexpr const Hardware* hardware = ethos_u::u55::usual_size;
  using sets = detail::tosa_npu_sheet::U55;
};

struct EthosU55TosaVela50 : Extends<EthosU55Tosa> {
  static constexpr std::string_view name = EthosU55Tosa::name, release = "Vela 5.0", summary = EthosU55Tosa::summary;
  using sets = detail::tosa_npu_sheet::BeforeVela51;
};

}  // namespace opgate
