#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "ethos_u/lowering/emitter.hpp"

/// Elementwise work on arrays of any rank and size, as primitives of three axes. No input of theirs repeats or goes
/// backwards, but for a second input that is broadcast.
namespace opgate::detail::lowering {

/// One axis that the output and both inputs, in that order, step along together.
struct Loop {
  std::int64_t size = 1;
  std::array<std::int64_t, 3> strides{};
};

inline Loop loop_along(const std::array<Array, 3>& operands, std::size_t axis) {
  return {operands[0].shape[axis], {operands[0].strides[axis], operands[1].strides[axis], operands[2].strides[axis]}};
}

/// The axes in the output's order in memory, with neighbours merged wherever every operand allows.
inline std::vector<Loop> loops_over(const std::array<Array, 3>& operands, std::int64_t longest) {
  std::vector<Loop> axes;
  for (std::size_t axis = 0; axis < operands[0].shape.size(); ++axis) {
    if (const Loop loop = loop_along(operands, axis); loop.size > 1) axes.push_back(loop);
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

/// Takes the innermost loop for the depth, if it is contiguous. The second input may repeat along it.
inline Loop take_depth(std::vector<Loop>& loops, const std::array<Array, 3>& operands) {
  const auto contiguous = [&](std::size_t i) {
    return loops.back().size == 1 || loops.back().strides[i] == element_size(operands[i].type);
  };
  if (loops.empty() || !contiguous(0) || !contiguous(1) || !(contiguous(2) || loops.back().strides[2] == 0)) return {};
  const Loop depth = loops.back();
  loops.pop_back();
  return depth;
}

/// The loops that end in a height, a width and a depth. An image keeps its own, so that its rows are those of its
/// neighbours. Otherwise the two longest become the height and the width.
inline std::vector<Loop> arrange_loops(const std::array<Array, 3>& operands, std::int64_t longest) {
  const Sizes& shape = operands[0].shape;
  std::vector<Loop> loops;
  for (std::size_t axis = shape.size() > 3 ? shape.size() - 3 : 0; axis < shape.size(); ++axis)
    loops.push_back(loop_along(operands, axis));
  const bool fits = std::ranges::all_of(loops, [longest](const Loop& loop) { return loop.size <= longest; });
  Loop depth = take_depth(loops, operands);
  while (loops.size() < 2) loops.emplace(loops.begin());
  if (!fits || loops.size() > 2 || loops[0].size * loops[1].size * depth.size != operands[0].elements()) {
    loops = loops_over(operands, longest);
    depth = take_depth(loops, operands);
    while (loops.size() < 2) loops.emplace(loops.begin());
    if (loops.size() > 2) std::ranges::stable_sort(loops, {}, &Loop::size);
  }
  loops.push_back(depth);
  return loops;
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

/// The output, an input that does not repeat, and a second one, all of one shape.
inline void emit_tiles(Emitter& emitter, Primitive primitive, std::array<Array, 3> operands) {
  for (int axis = 0; axis < operands[0].rank(); ++axis) {
    if (operands[1].strides[axis] >= 0) continue;
    for (Array& operand : operands) operand = operand.reversed(axis);
  }
  const std::int64_t longest = emitter.capacity().axis;
  const std::vector<Loop> loops = arrange_loops(operands, longest);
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

/// A pool cannot read int32, so wider types are copied as int16 lanes.
inline Array as_copied(const Array& array) {
  return element_size(array.type) <= 2 ? array.raw() : array.as_lanes(DataType::int16);
}

/// output = primitive(input), element by element. The default primitive, a 1x1 average pool, passes its input to the
/// output stage. Where the input is broadcast, one result is made and then doubled until the axis is full.
inline void map_elements(Emitter& emitter, const Primitive& primitive, const Array& output, const Array& input) {
  if (output.elements() == 0) return;
  const Array whole = input.broadcast_to(output.shape);
  const auto before_repeats = [&whole](Array array, int end) {
    for (int axis = 0; axis < end; ++axis) {
      if (whole.repeats_along(axis)) array = array.slice(axis, 0, 1);
    }
    return array;
  };
  const Array once = before_repeats(whole, whole.rank());
  emit_tiles(emitter, primitive, {before_repeats(output, whole.rank()), once, once});
  for (int axis = whole.rank() - 1; axis >= 0; --axis) {
    if (!whole.repeats_along(axis)) continue;
    const Array part = as_copied(before_repeats(output, axis));
    for (std::int64_t done = 1; done < part.shape[axis]; done *= 2) {
      const Array source = part.slice(axis, 0, std::min(done, part.shape[axis] - done));
      emit_tiles(emitter, {}, {part.slice(axis, done, source.shape[axis]), source, source});
    }
  }
}

/// Moves stored values unchanged.
inline void copy(Emitter& emitter, const Array& output, const Array& input) {
  require(input.type == output.type, "its input and its output differ in type");
  map_elements(emitter, {}, as_copied(output), as_copied(input));
}

inline Array dense_copy(Emitter& emitter, const Array& input) {
  Array result = emitter.temporary_like(input);
  copy(emitter, result, input);
  return result;
}

/// output = primitive(a, b), element by element. Both inputs are broadcast, which the hardware does only for the
/// second, so they may have to change places.
inline void map_elements(Emitter& emitter, Primitive primitive, const Array& output, const Array& a, const Array& b) {
  if (!is_binary(primitive.type)) return map_elements(emitter, primitive, output, a);
  if (output.elements() == 0) return;
  Array first = a.broadcast_to(output.shape), second = b.broadcast_to(output.shape);
  if (first.repeats() && second.repeats()) {
    first = dense_copy(emitter, first);
  } else if (first.repeats()) {
    std::swap(first, second);
    primitive.reversed = true;
    if (primitive.input_scale) primitive.input_scale->input ^= 1;
  }
  emit_tiles(emitter, primitive, {output, first, second});
}

}  // namespace opgate::detail::lowering
