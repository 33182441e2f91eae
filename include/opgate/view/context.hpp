#pragma once

#include <cstdint>
#include <span>

namespace opgate {

class Graph;
struct OpView;

/// Where a tensor comes from and goes to, once every operator is placed.
struct Flow {
  std::int32_t tensor = -1;  ///< Its position in its subgraph, or -1 if that is not known.
  /// The operator that writes it, or null unless the target runs that.
  const OpView* producer = nullptr;
  std::uint32_t output = 0;  ///< Which output of `producer` it is.
  /// Each operator that reads it, once, with null for one that the target does not run.
  std::span<const OpView* const> readers{};
  /// The reader, and which input of it, by which a depth-first walk back from the last output first meets the tensor.
  /// The walk takes an operator's last input first. Null if that reader is not on the target, or there is none.
  const OpView* reached_from = nullptr;
  std::uint32_t reached_as = 0;
};

inline constexpr Flow unknown_flow{};

/// What is known of an operator's surroundings when it is checked as part of a model. Only the hazards of
/// Stage::lowering are shown its neighbours, since those are not placed before.
struct Context {
  /// The operators that a pass has merged into this one.
  std::span<const OpView* const> absorbed{};
  /// A flow for each tensor of the subgraph, and the positions of this operator's among them.
  std::span<const Flow> flows{};
  std::span<const std::int32_t> inputs{}, outputs{};
  bool ignored = false;  ///< The user keeps operators of this type off the target.
  /// Set only in the one view that stands for the model itself, which the hazards of Stage::reading are asked about.
  const Graph* model = nullptr;
};

}  // namespace opgate
