#pragma once

#include <array>
#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/passes/fuse_rescale.hpp>
#include <opgate/rules/tosa/level.hpp>
#include <opgate/rules/tosa/shapes.hpp>
#include <opgate/rules/tosa/values.hpp>
#include <opgate/rules/tosa/windows.hpp>

namespace opgate {
namespace detail::tosa_sheet {

using namespace tosa_ops;
using namespace rules::tosa;

inline constexpr OpSet fixed_form = all - free_form;
inline constexpr OpSet computing = fixed_form - constants;
/// Vela takes these operators' stored shapes on trust.
inline constexpr OpSet trusted = reductions | OpSet{tosa_reshape};

inline constexpr std::array<Pass, 1> layer_passes{passes::fuse_rescale};

// clang-format off
using WellFormed = Sets<
    On<fixed_form, OperandCount{}, OperandRanks{}, AttributeTable{}>,
    On<all, Dimensions{}, rules::semantic::DataSize{}>,
    On<fixed_form, Types{}, OperandTypes{}>,
    On<constants, ConstantData{}>,
    On<convolutions | OpSet{tosa_avg_pool2d}, Accumulator{}>,
    On<convolutions | OpSet{tosa_avg_pool2d, tosa_matmul, tosa_negate, tosa_rescale}, ZeroPoints{}>,
    On<windowed, PositiveWindow{}, WindowPadding{}>,
    On<forward_convolutions | pools, ExactStride{}>,
    On<convolutions, Channels{}>,
    On<transforms, PowerOfTwo{}>,
    On<broadcasting, Broadcast{}>,
    On<along_an_axis, AxisRange{}>,
    On<reductions, ReducedAxis{}>,
    On<OpSet{tosa_concat, tosa_fft2d, tosa_gather, tosa_matmul, tosa_scatter}, InputsAgree{}>,
    On<OpSet{tosa_pad, tosa_rescale, tosa_resize, tosa_slice, tosa_tile}, ListLengths{}>,
    On<OpSet{tosa_pad, tosa_slice}, Region{}>,
    On<OpSet{tosa_reshape}, SameElements{}>,
    On<OpSet{tosa_transpose}, Permutation{}>,
    On<OpSet{tosa_resize}, ResizeMode{}, ResizeParameters{}>,
    On<OpSet{tosa_rescale}, RescaleMode{}>,
    On<OpSet{tosa_clamp}, ClampOrder{}>,
    On<OpSet{tosa_cond_if}, Condition{}>,
    On<computing - trusted, OutputShape{}>>;

using Strict = Sets<
    On<trusted, OutputShape{}>,
    On<OpSet{tosa_table}, TableLength{}>,
    On<OpSet{tosa_mul, tosa_rescale}, ScaleValues{}>>;

template <Level level>
using Within = Sets<
    On<all, LevelRank{level.rank}, LevelSize{level.bytes}>,
    On<windowed | transforms, LevelWindow{level.kernel, level.stride}>,
    On<OpSet{tosa_resize}, LevelScale{level.scale}>,
    On<control_flow | OpSet{tosa_concat, tosa_custom}, LevelList{level.list}>>;
// clang-format on

}  // namespace detail::tosa_sheet

/// The part of TOSA's rules that Vela enforces too. Every TOSA target Extends this one.
struct TosaSemantics {
  static constexpr OpSet ops = tosa_ops::all;
  static constexpr GraphTraits graph{.passes = detail::tosa_sheet::layer_passes, .all_or_nothing = true};
  using sets = detail::tosa_sheet::WellFormed;
};

/// All of them, within a level.
template <rules::tosa::Level level>
struct TosaAtLevel : Extends<TosaSemantics> {
  using sets = Joined<detail::tosa_sheet::Strict, detail::tosa_sheet::Within<level>>;
};

struct Tosa10 : Extends<TosaAtLevel<rules::tosa::level_8k>> {
  static constexpr std::string_view
      name = "tosa-1.0",
      summary = "Version 1.0 of the TOSA specification, with every profile and extension, at level 8K";
};

}  // namespace opgate
