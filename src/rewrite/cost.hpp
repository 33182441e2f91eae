#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <opgate/analysis/work.hpp>
#include <opgate/rewrite/fix.hpp>
#include <opgate/targets/hardware.hpp>

#include "advice/strides.hpp"
#include "rewrite/operands.hpp"

/// What operators take on a target, roughly: enough to choose between forms that differ by a factor.
namespace opgate::detail::rewriting {

/// Where each output pixel is an operation of its own, each fetches its commands, and the weights again.
inline std::int64_t refetched_bytes(const OpView& op, const Target& target) {
  constexpr std::int64_t command_bytes = 256;
  return saturating_mul(reporting::unrolled_pixels(op, target), counted_bytes(op.weights()) + command_bytes);
}

inline Work work_of(const OpView& op, const Target& target) {
  Work work{.macs = multiply_accumulates(op)};
  if (ops::pools.contains(op.type)) {
    work.macs = saturating_mul(op.output().elements(), std::int64_t{op.kernel.size.h} * op.kernel.size.w);
  }
  for (const std::span<const TensorView> tensors : {op.inputs, op.outputs}) {
    for (const TensorView& tensor : tensors)
      (tensor.constant() ? work.constant_bytes : work.bytes_moved) += counted_bytes(tensor);
  }
  if (op.type == OpType::reduce_min) work.bytes_moved *= 4;  // It is a maximum between two negations.
  if (ops::reshapes.contains(op.type)) work.bytes_moved = 0;
  if (op.type == OpType::slice || op.type == OpType::strided_slice) work.bytes_moved = 2 * counted_bytes(op.output());
  work.bytes_moved = saturating_add(work.bytes_moved, refetched_bytes(op, target));
  return work;
}

inline Work work_of(std::span<const Node> nodes, const Target& target) {
  Work total;
  for (const Node& node : nodes) {
    const Work work = work_of(node.op, target);
    total = {saturating_add(total.macs, work.macs), saturating_add(total.bytes_moved, work.bytes_moved),
             total.constant_bytes + work.constant_bytes};
  }
  return total;
}

/// In about the cycles of a small NPU. Its multipliers take eight input channels at a time, a depthwise window keeps an
/// eighth of them busy, a transposition moves a few bytes with each step, and constants come from slow memory.
inline double cost_of(std::span<const Node> nodes, const Target& target) {
  constexpr double macs_per_cycle = 128, lanes = 8, bytes_per_cycle = 4, transposition = 6, start = 50;
  double cycles = 0;
  for (const Node& node : nodes) {
    const OpView& op = node.op;
    const Work work = work_of(op, target);
    const double depth = op.type == OpType::conv_2d ? static_cast<double>(op.weights().channels()) : 1;
    const bool has_window =
        op.type == OpType::conv_2d || op.type == OpType::depthwise_conv_2d || ops::pools.contains(op.type);
    cycles += static_cast<double>(work.macs) / macs_per_cycle * (has_window ? std::max(lanes / depth, 1.0) : 1);
    cycles +=
        static_cast<double>(work.bytes_moved) / bytes_per_cycle * (op.type == OpType::transpose ? transposition : 1);
    cycles += static_cast<double>(work.constant_bytes) + static_cast<double>(refetched_bytes(op, target)) + start;
  }
  return cycles;
}

}  // namespace opgate::detail::rewriting
