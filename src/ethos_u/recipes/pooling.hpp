#pragma once

#include "ethos_u/lowering/recipe.hpp"
#include "ethos_u/lowering/windows.hpp"

namespace opgate::detail::lowering {

using Pools = Only<ops::average_pool_2d, ops::max_pool_2d>;

template <>
struct Recipe<Pools> {
  static void lower(Emitter& emitter, const Job& job) {
    const PrimitiveType type =
        job.op.type == OpType::max_pool_2d ? PrimitiveType::max_pool : PrimitiveType::average_pool;
    write_as(emitter, job.input(), job.output(), job.clamp(), [&](const Array& output, Range clamp) {
      pool(emitter, {.type = type, .clamp = clamp}, output, job.input(), window_of(job.op));
    });
  }
};

}  // namespace opgate::detail::lowering
