#pragma once

#include <span>

#include <opgate/view/op_set.hpp>

namespace opgate {

class GraphEditor;
struct Placer;

/// A step that prepares a graph for placement. Include passes/pass.hpp to write one.
using Pass = void (*)(GraphEditor&, const Placer&);

/// What a target's compiler does that spans several operators, and that no rule can therefore see.
struct GraphTraits {
  /// The target is an NPU: what it does not run is left to the CPU beside it. Reports word it so.
  bool npu = false;
  /// Operators that reach no output are dropped before placement.
  bool drops_unused = false;
  /// SPACE_TO_BATCH_ND, a convolution and BATCH_TO_SPACE_ND become one dilated convolution, if the
  /// target runs that.
  bool merges_dilation_pattern = false;
  /// A PAD becomes the padding of a convolution that reads it, after both are placed.
  bool folds_padding = false;
  /// A VAR_HANDLE disappears if the target runs every operator that reads it.
  bool resolves_variable_handles = false;
  /// A reshape or a resize that the target runs goes by its output's stored shape and does not read
  /// its second input, so operators that only compute that input are unused.
  bool ignores_shape_operands = false;
  /// A SHAPE that the target accepts becomes a constant.
  bool folds_shape = false;
  /// The target's own passes, which run before the above, in checking and in lowering alike. Each must leave the
  /// graph computing what it did. The array must outlive the target.
  std::span<const Pass> passes{};
  /// Nothing stands by to run what the target does not, so one such operator fails the whole model.
  bool all_or_nothing = false;
  /// Where the result of one of these operators is stored as a scalar, the compiler gives it its inputs' shape.
  OpSet shapes_results{};
  /// The compiler goes by the sizes in a tensor's shape_signature, even if its shape differs.
  bool adopts_signatures = false;
  /// With `merges_dilation_pattern`, it merges the three even if it cannot run the result.
  bool merges_dilation_on_cpu = false;
};

}  // namespace opgate
