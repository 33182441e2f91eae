#pragma once

#include <tuple>

#include "ethos_u/stream/rules/memory.hpp"
#include "ethos_u/stream/rules/operations.hpp"
#include "ethos_u/stream/rules/ordering.hpp"
#include "ethos_u/stream/rules/precedent.hpp"

namespace opgate::detail::stream::rules {

/// What a command stream for an Ethos-U55 or U65 must obey, besides ethos-u55-native for each of its operations.
/// A rule's first parameter says what it judges: an Operation, any Step, a step in its Trace, or the Stop. Those
/// with no second parameter judge only what opgate compiles.
inline constexpr std::tuple sheet{
    // clang-format off
    RegistersSet{}, KnownModes{}, Aligned{16}, EnoughScales{}, LinearSum{}, BlockShape{}, BlockFits{},
    WithinRegion{}, ConstantsKept{}, LiveTensorsKept{}, InputKept{}, WrittenBeforeRead{}, TableLoaded{},
    WaitsForTransfers{}, WaitsForOperations{}, BlockDependency{},
    OutputsWritten{}, OutputsApart{},
    InputsAdvance{}, PixelsApart{}, KnownConversions{}, WideningOnlyShifts{},
    // clang-format on
};

}  // namespace opgate::detail::stream::rules
