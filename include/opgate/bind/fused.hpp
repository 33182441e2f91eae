#pragma once

#include <array>

#include <opgate/bind/target.hpp>

namespace opgate {

/// `target<Sheet>` with a check() about twice as quick for some operator types, each of which adds most of a second to
/// the build. These take the place of any that the sheet lists as `fused`.
template <class Sheet, OpType... Types>
inline constexpr Target fused_target = [] {
  Target fused = target<Sheet>;
  fused.index.fused = detail::fused_checks<Sheet, Types...>;
  return fused;
}();

}  // namespace opgate
