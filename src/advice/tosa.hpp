#pragma once

#include <string_view>

#include <opgate/rules/tosa/groups.hpp>

namespace opgate::detail::reporting {

/// A way around a TOSA operator that an NPU lacks, in the terms of PyTorch. Empty if opgate knows of none.
constexpr std::string_view missing_tosa_fix(OpType type) {
  using namespace tosa_ops;
  if ((comparisons | logical | OpSet{tosa_select, tosa_logical_not, tosa_reduce_all, tosa_reduce_any}).contains(type)) {
    return "Use torch.maximum, torch.minimum or torch.clamp in place of a comparison and torch.where, or multiply by a "
           "mask of numbers.";
  }
  switch (type) {
    case tosa_gather:
    case tosa_scatter:
      return "Take fixed positions with slices and torch.cat. Look an nn.Embedding up in the application, and give the "
             "model its result.";
    case tosa_intdiv: return "Multiply by the reciprocal before quantising, or divide in the application.";
    case tosa_cond_if:
    case tosa_while_loop:
      return "Export each branch or step as a model of its own, and branch or loop in the application.";
    default: return {};
  }
}

}  // namespace opgate::detail::reporting
