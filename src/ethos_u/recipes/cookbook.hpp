#pragma once

#include "ethos_u/recipes/arithmetic.hpp"
#include "ethos_u/recipes/convolution.hpp"
#include "ethos_u/recipes/curves.hpp"
#include "ethos_u/recipes/layout.hpp"
#include "ethos_u/recipes/lstm.hpp"
#include "ethos_u/recipes/matmul.hpp"
#include "ethos_u/recipes/pooling.hpp"
#include "ethos_u/recipes/rectifiers.hpp"
#include "ethos_u/recipes/reductions.hpp"
#include "ethos_u/recipes/regions.hpp"
#include "ethos_u/recipes/resize.hpp"
#include "ethos_u/recipes/softmax.hpp"

namespace opgate::detail::lowering {

// clang-format off
inline constexpr Cookbook cookbook{Sets<
    Convolutions, TransposedConvolution, FullyConnected, BatchMatmul, Pools,
    AddOrSub, Multiply, MinOrMax, SquaredDifference,
    Quantize, Relus, Absolute, Negate, LeakyRelu, Prelu,
    Sigmoids, RealFunctions, InverseRoot, HardSwish, Softmax,
    Sum, Mean, Extremes, ArgMax, Resizes,
    Reshapes, Shuffles, Tile, Joins, Splits, ShapeOf,
    Slice, StridedSlice, ConstantPads, MirrorPad, BatchShuffles,
    Lstm>{}};
// clang-format on

/// Operators that a target may accept, but that stay with the host. The runtime owns a resource
/// variable. The bit operators are listed by ethos-u55-native for the sake of primitives, and
/// TFLite's RIGHT_SHIFT rounds down where the hardware's rounds to the nearest.
inline constexpr OpSet left_to_host{ops::read_variable, ops::assign_variable, ops::count_leading_zeros, ops::left_shift,
                                    ops::right_shift};

}  // namespace opgate::detail::lowering
