#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <opgate/bind/binding.hpp>
#include <opgate/shape/inferred.hpp>

#include "ethos_u/lowering/scales.hpp"
#include "ethos_u/lowering/tensors.hpp"

namespace opgate::detail::lowering {

/// An operator to lower, with a dense array for each of its feature maps.
struct Job {
  OpView op;
  const Node& node;
  Tensors& tensors;
  std::vector<Array> outputs;

  Array input(std::size_t index = 0) const {
    require(op.input(index).present(), "an input is missing");
    const Array& array = tensors[node.inputs[index]];
    const Sizes stated = sizes_of(op.input(index).shape);
    return product(stated) == array.elements() ? array.reshaped(stated) : array;
  }
  const Array& output() const { return outputs.front(); }

  /// The fused activation.
  Range clamp() const { return clamp_for(op.activation, output()); }

  /// The values of an input that holds axes, sizes or offsets, of which there are at least `least`.
  Sizes parameter(std::size_t index, std::int64_t least = 0) const {
    const shapes::IndexList list{op.input(index)};
    require(list.known(), "a parameter is computed at run time");
    require(list.size() >= least, shapes_disagree);
    Sizes values;
    for (std::int64_t i = 0; i < list.size(); ++i) values.push_back(list[i]);
    return values;
  }

  /// Those of `array` that the second input lists, as bits.
  std::uint32_t axes_of(const Array& array) const {
    std::uint32_t axes = 0;
    for (const std::int64_t axis : parameter(1)) axes |= array.rank() > 0 ? 1U << array.resolve(axis) : 0;
    return axes;
  }
};

/// How the operators of a set become primitives. Specialise it with
/// `static void lower(Emitter&, const Job&)`, and list the set in recipes/cookbook.hpp.
template <OperatorSet Set>
struct Recipe;

/// The set of just these operators.
template <OpType... Types>
struct Only {
  static constexpr OpSet ops{Types...};
};

/// The recipes of some sets, erased into a table by operator type.
struct Cookbook {
  OpSet ops{};
  std::array<void (*)(Emitter&, const Job&), op_type_capacity> recipes{};

  template <class... Set>
  constexpr explicit Cookbook(Sets<Set...> /*sets*/) : ops((Set::ops | ...)) {
    static_assert((Set::ops.size() + ...) == (Set::ops | ...).size(), "an operator has two recipes");
    (bind(Set::ops, &Recipe<Set>::lower), ...);
  }

 private:
  constexpr void bind(const OpSet& types, void (*recipe)(Emitter&, const Job&)) {
    for (const OpType type : types) recipes[static_cast<std::size_t>(type)] = recipe;
  }
};

}  // namespace opgate::detail::lowering
