#pragma once

#include <opgate/passes/adopt_signatures.hpp>
#include <opgate/passes/drop_unused.hpp>
#include <opgate/passes/fold_padding.hpp>
#include <opgate/passes/fold_shapes.hpp>
#include <opgate/passes/ignore_shape_operands.hpp>
#include <opgate/passes/merge_dilation.hpp>
#include <opgate/passes/resolve_variable_handles.hpp>
#include <opgate/passes/shape_results.hpp>

namespace opgate {

/// Does to a subgraph what the target's compiler does before it places operators: the target's own passes, and then
/// those that its GraphTraits switch on.
inline void run_passes(GraphEditor& editor, const Placer& placer) {
  const GraphTraits& traits = placer.target.graph;
  for (const Pass pass : traits.passes) pass(editor, placer);
  passes::shape_results(editor, placer, traits.shapes_results);
  if (traits.adopts_signatures) passes::adopt_signatures(editor, placer);
  if (traits.folds_shape) passes::fold_shapes(editor, placer);
  // First, since a reader that is unused must not defeat a pattern.
  if (traits.drops_unused) passes::drop_unused(editor);
  if (traits.folds_padding) passes::fold_padding(editor, placer);
  if (traits.merges_dilation_pattern) passes::merge_dilation(editor, placer);
  if (traits.ignores_shape_operands) passes::ignore_shape_operands(editor, placer);
  if (traits.ignores_shape_operands && traits.drops_unused) passes::drop_unused(editor);
  if (traits.resolves_variable_handles) passes::resolve_variable_handles(editor, placer);
}

}  // namespace opgate
