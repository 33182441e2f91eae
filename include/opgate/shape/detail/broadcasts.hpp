#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <opgate/shape/inferred.hpp>

/// Operators whose inputs are stretched to a common shape.
namespace opgate::detail::shapes {

/// NumPy's rule: aligned at the innermost axis, two sizes are equal or one of them is 1.
constexpr std::optional<Dims> broadcast(const Shape& a, const Shape& b) {
  Dims dims;
  for (int distance = (a.rank() > b.rank() ? a.rank() : b.rank()) - 1; distance >= 0; --distance) {
    const std::int64_t left = a.from_end(distance);
    const std::int64_t right = b.from_end(distance);
    if (left != right && left != 1 && right != 1) return std::nullopt;
    dims.push_back(left == 1 ? right : left);
  }
  return dims;
}

constexpr Inferred broadcast_inputs(const OpView& op, std::size_t count) {
  Dims dims{op.input().shape};
  for (std::size_t input = 1; input < count; ++input) {
    const std::optional<Dims> common = broadcast(dims.shape(), op.input(input).shape);
    if (!common) return (count == 2 ? named_fault : inconsistent)(input, "the shapes do not broadcast");
    dims = *common;
  }
  return dims;
}

/// SELECT does not broadcast, but its condition may be a scalar or pick whole rows.
constexpr Inferred select(const OpView& op) {
  const Shape& condition = op.input(0).shape;
  const Shape& chosen = op.input(1).shape;
  const Shape& other = op.input(2).shape;
  if (condition.elements() == 1 && chosen.elements() == 1 && other.elements() == 1) return Dims{chosen};
  if (chosen != other) return inconsistent(2, "the two choices differ in shape");
  const bool picks_rows = condition.rank() == 1 && condition[0] == chosen[0];
  if (condition.rank() != 0 && !picks_rows && condition != chosen) {
    return inconsistent(1, "the condition does not match the choices");
  }
  return Dims{chosen};
}

constexpr Inferred batch_matmul(const OpView& op) {
  const Shape& a = op.input(0).shape;
  const Shape& b = op.input(1).shape;
  if (a.rank() < 2 || b.rank() < 2) return inconsistent(1, "a matrix needs two axes");
  const int a_inner = op.attributes.adj_x ? 1 : 0;
  const int b_inner = op.attributes.adj_y ? 0 : 1;
  if (a.from_end(a_inner) != b.from_end(b_inner)) return inconsistent(1, "the contracted axes differ in size");

  Dims a_batches;
  Dims b_batches;
  append_axes(a_batches, a, 0, a.rank() - 2);
  append_axes(b_batches, b, 0, b.rank() - 2);
  std::optional<Dims> dims = broadcast(a_batches.shape(), b_batches.shape());
  if (!dims) return inconsistent(1, "the batch axes do not broadcast");
  dims->push_back(a.from_end(1 - a_inner));
  dims->push_back(b.from_end(1 - b_inner));
  return *dims;
}

}  // namespace opgate::detail::shapes
