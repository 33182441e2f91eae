#pragma once

#include <cstddef>

#include <opgate/compiler/program.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate::detail::lowering {

bool has_recipe(OpType type);

/// Whether the recipe reads the values of an input. It has no use for one that only gives a shape.
constexpr bool reads_values(OpType type, std::size_t input) {
  if (type == OpType::transpose_conv) return input > 0;
  return type != OpType::shape && (input == 0 || !(ops::reshapes | ops::resizes).contains(type));
}

/// One operator as a program of one segment, whether or not any target would accept it. A port's `tensor` counts
/// through the operator's inputs and then its outputs. A variable is both an input and an output.
/// Throws Error with the cause, which does not name the operator.
Program lower_alone(const OpView& op);

}  // namespace opgate::detail::lowering
