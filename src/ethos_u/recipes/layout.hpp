#pragma once

#include <cstddef>
#include <cstdint>

#include "ethos_u/lowering/recipe.hpp"
#include "ethos_u/lowering/tables.hpp"

/// Operators that move stored values about. Each is a copy between two views.
namespace opgate::detail::lowering {

struct Reshapes {
  static constexpr OpSet ops = ops::reshapes;
};

template <>
struct Recipe<Reshapes> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array reshaped = job.input().reshaped(job.output().shape);
    // A variable can change later, so it cannot lend its bytes.
    const bool shares = !job.op.input().variable && !job.op.output().variable && reshaped.type == job.output().type;
    if (!shares) return copy(emitter, job.output(), reshaped);
    emitter.discard(job.output());
    job.tensors.place(job.node.outputs[0], reshaped);
  }
};

using Shuffles = Only<ops::transpose, ops::reverse_v2>;

template <>
struct Recipe<Shuffles> {
  static void lower(Emitter& emitter, const Job& job) {
    if (job.op.type == OpType::transpose) return copy(emitter, job.output(), job.input().permuted(job.parameter(1)));
    Array output = job.output();
    for (const std::int64_t axis : job.parameter(1)) output = output.reversed(axis);
    copy(emitter, output, job.input());
  }
};

using Tile = Only<ops::tile>;

template <>
struct Recipe<Tile> {
  static void lower(Emitter& emitter, const Job& job) {
    Array input = job.input();
    Array output = job.output().with_rank(input.rank());
    const Sizes multiples = job.parameter(1, input.rank());
    for (int axis = input.rank() - 1; axis >= 0; --axis) {
      input = input.with_axis(axis);
      output = output.split(axis, multiples[axis]);
    }
    copy(emitter, output, input);
  }
};

using Joins = Only<ops::concatenation, ops::pack>;

template <>
struct Recipe<Joins> {
  static void lower(Emitter& emitter, const Job& job) {
    const bool packs = job.op.type == OpType::pack;
    const Array& output = job.output();
    const int axis = output.resolve(job.op.attributes.axis);
    std::int64_t next = 0;
    for (std::size_t i = 0; i < job.op.inputs.size(); ++i) {
      const Array input = packs ? job.input(i).with_rank(output.rank() - 1).with_axis(axis) : job.input(i);
      place(emitter, output.slice(axis, next, input.size(axis)), input, job.clamp());
      next += input.size(axis);
    }
    require(next == output.shape[axis], shapes_disagree);
  }

 private:
  static void place(Emitter& emitter, const Array& output, const Array& input, Range clamp) {
    if (element_size(input.type) > 2 || (is_alike(input, output) && clamp == Primitive::widest_clamp)) {
      return copy(emitter, output, input);
    }
    if (element_size(input.type) == 2) return convert(emitter, output, input, clamp);
    // TFLite rescales in float here, which only a table can match.
    const float factor = input.scale * (1 / output.scale);
    const float bias = -static_cast<float>(input.zero_point) * factor;
    const Range allowed{saturating_add(clamp.min, -output.zero_point), saturating_add(clamp.max, -output.zero_point)};
    look_up(emitter, output, input, [&](std::int64_t value) {
      return round_into(allowed, static_cast<float>(value + input.zero_point) * factor + bias);
    });
  }
};

using Splits = Only<ops::split, ops::split_v, ops::unpack>;

template <>
struct Recipe<Splits> {
  static void lower(Emitter& emitter, const Job& job) {
    const Array input = job.input(job.op.data_operand().index);
    const bool unpacks = job.op.type == OpType::unpack;
    const int axis =
        input.resolve(unpacks ? job.op.attributes.axis : job.parameter(job.op.type == OpType::split ? 0 : 2, 1)[0]);
    std::int64_t next = 0;
    for (const Array& whole : job.outputs) {
      const Array output = unpacks ? whole.with_rank(input.rank() - 1).with_axis(axis) : whole.with_rank(input.rank());
      copy(emitter, output, input.slice(axis, next, output.shape[axis]));
      next += output.shape[axis];
    }
  }
};

using ShapeOf = Only<ops::shape>;

template <>
struct Recipe<ShapeOf> {
  static void lower(Emitter& emitter, const Job& job) {
    copy(emitter, job.output(), emitter.constant(job.output().type, sizes_of(job.op.input().shape)));
  }
};

}  // namespace opgate::detail::lowering
