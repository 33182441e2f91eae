#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "ethos_u/lowering/emitter.hpp"

/// Elementwise work on arrays of any rank and size, as primitives of three axes.
namespace opgate::detail::lowering {

/// One axis that the output and both inputs, in that order, step along together.
struct Loop {
  std::int64_t size = 1;
  std::array<std::int64_t, 3> strides{};
};

/// The axes in the output's order in memory, with neighbours merged wherever every operand allows.
inline std::vector<Loop> loops_over(const std::array<Array, 3>& operands, std::int64_t longest) {
  std::vector<Loop> axes;
  for (std::size_t axis = 0; axis < operands[0].shape.size(); ++axis) {
    const Loop loop{operands[0].shape[axis],
                    {operands[0].strides[axis], operands[1].strides[axis], operands[2].strides[axis]}};
    if (loop.size > 1) axes.push_back(loop);
  }
  std::ranges::stable_sort(axes, {}, [](const Loop& loop) { return std::abs(loop.strides[0]); });

  std::vector<Loop> merged;
  for (const Loop& outer : axes) {
    bool continues = !merged.empty() && merged.back().size * outer.size <= longest;
    for (std::size_t i = 0; continues && i < operands.size(); ++i) {
      continues = outer.strides[i] == merged.back().size * merged.back().strides[i];
    }
    if (continues) {
      merged.back().size *= outer.size;
    } else {
      merged.push_back(outer);
    }
  }
  std::ranges::reverse(merged);
  return merged;
}

/// Takes the innermost loop for the depth, if it is contiguous. Only the second input can repeat
/// along the depth, so the inputs change places if the first one does.
inline Loop take_depth(std::vector<Loop>& loops, std::array<Array, 3>& operands, Primitive& primitive) {
  const auto contiguous = [&](std::size_t i) { return loops.back().strides[i] == element_size(operands[i].type); };
  if (loops.empty() || !contiguous(0)) return {};
  if (is_binary(primitive.type) && loops.back().strides[1] == 0 && contiguous(2)) {
    std::swap(operands[1], operands[2]);
    for (Loop& loop : loops) std::swap(loop.strides[1], loop.strides[2]);
    primitive.reversed = true;
    if (primitive.input_scale) primitive.input_scale->input ^= 1;
  }
  if (!contiguous(1) || !(contiguous(2) || loops.back().strides[2] == 0)) return {};
  const Loop depth = loops.back();
  loops.pop_back();
  return depth;
}

/// The part of one operand that a primitive covers. The last three loops are its axes, cut to
/// `longest`; `index` says which cut of those, and which step of the others.
inline FeatureMap tile_of(const Array& whole, std::size_t operand, const std::vector<Loop>& loops, const Sizes& index,
                          std::int64_t longest) {
  Array tile{whole.buffer, whole.offset, whole.type, {}, {}, whole.zero_point};
  for (std::size_t axis = 0; axis < loops.size(); ++axis) {
    const bool within = axis + 3 >= loops.size();
    const std::int64_t stride = loops[axis].strides[operand];
    const std::int64_t first = index[axis] * (within ? longest : 1);
    tile.offset += first * stride;
    if (!within) continue;
    tile.shape.push_back(operand == 2 && stride == 0 ? 1 : std::min(longest, loops[axis].size - first));
    tile.strides.push_back(stride);
  }
  return tile.feature_map();
}

/// output = primitive(a, b), element by element. The inputs are broadcast.
inline void map_elements(Emitter& emitter, Primitive primitive, const Array& output, const Array& a, const Array& b) {
  if (output.elements() == 0) return;
  const std::int64_t longest = emitter.capacity().axis;
  std::array<Array, 3> operands{output, a.broadcast_to(output.shape), b.broadcast_to(output.shape)};
  std::vector<Loop> loops = loops_over(operands, longest);
  const Loop depth = take_depth(loops, operands, primitive);

  // The two longest of the rest become the height and the width.
  while (loops.size() < 2) loops.emplace(loops.begin());
  if (loops.size() > 2) std::ranges::stable_sort(loops, {}, &Loop::size);
  loops.push_back(depth);

  Sizes counts;
  for (const Loop& loop : loops)
    counts.push_back(counts.size() + 3 < loops.size() ? loop.size : ceil_div(loop.size, longest));
  emitter.expect_primitives(product(counts));
  Sizes index(counts.size());
  do {
    primitive.output = tile_of(operands[0], 0, loops, index, longest);
    primitive.input = tile_of(operands[1], 1, loops, index, longest);
    if (is_binary(primitive.type)) primitive.input2 = tile_of(operands[2], 2, loops, index, longest);
    emitter.emit(primitive);
  } while (advance(index, counts));
}

/// With one input. The default primitive, a 1x1 average pool, passes its input to the output stage.
inline void map_elements(Emitter& emitter, const Primitive& primitive, const Array& output, const Array& input) {
  map_elements(emitter, primitive, output, input, input);
}

}  // namespace opgate::detail::lowering
