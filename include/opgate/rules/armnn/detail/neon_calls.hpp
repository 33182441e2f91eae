#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <opgate/rules/acl/detail/plans.hpp>

/// The calls to Compute Library that Arm NN's CpuAcc backend makes for an operator.
namespace opgate::rules::detail {

/// Whether the backend moves the stored values as they are, without a function that could requantise them.
constexpr bool shares_memory(const OpView& op) {
  constexpr std::int64_t batch_dimension = 3;
  const int rank = op.data().rank();
  std::int64_t axis = op.attributes.axis;
  if (op.type == OpType::concatenation) return acl::lib::dimension_of(axis, rank) == batch_dimension;
  if (acl::lib::splits.contains(op.type)) axis = op.input(op.type == OpType::split ? 0 : 2).integer();
  return rank <= 2 || op.outputs.size() < 2 || acl::lib::dimension_of(axis, rank) != 0;
}

/// A constant list of int32 that owns its values.
template <std::size_t Size>
class Int32List {
 public:
  constexpr explicit Int32List(const std::array<std::int32_t, Size>& values) : bytes_(to_bytes(values)) {}
  constexpr TensorView view() const { return {.type = DataType::int32, .shape = shape, .values = Values{bytes_}}; }

 private:
  static constexpr std::array<std::int32_t, 1> shape{Size};
  std::array<std::byte, Size * sizeof(std::int32_t)> bytes_;
};

constexpr std::int32_t entry(const TensorView& list, std::size_t index) {
  return static_cast<std::int32_t>(list.integer(index));
}

constexpr TensorView reshaped(TensorView tensor, const Dims& dims) {
  tensor.shape = dims.shape();
  return tensor;
}

constexpr Result check_step(const Target& library, const OpView& op, const ComposedStep::Inputs& inputs,
                            const TensorView& output) {
  return check_limits(library, ComposedStep{"", op, inputs, output}.op());
}

/// The input becomes one row for each result.
constexpr Result check_as_rows(const Target& library, const OpView& op) {
  const std::int64_t depth = op.weights().shape.from_end(0);
  if (depth <= 0) return check_limits(library, op);
  // A dynamic size's stand-in may leave less than one row.
  const Dims rows{std::max<std::int64_t>(op.input().elements() / depth, 1), depth};
  const Dims results{rows[0], op.weights().shape.from_end(1)};
  return check_step(library, op, {reshaped(op.input(), rows), op.weights(), op.bias()}, reshaped(op.output(), results));
}

/// One axis is reduced at a time, in the input's type. The outermost goes first, and is the hardest to reach.
constexpr Result check_axis_by_axis(const Target& library, const OpView& op) {
  const int rank = op.input().rank();
  int outermost = rank - 1;
  for (std::size_t i = 0; i < op.input(1).value_count(); ++i) {
    outermost = std::min(outermost, opgate::detail::shapes::resolve_axis(op.input(1).integer(i), rank).value_or(0));
  }
  const Int32List<1> axis{{outermost}};
  const ComposedStep first{
      "", op, {op.input(), axis.view()}, op.input(), [](const OpView& step) { return infer_shape(step).dims; }};
  return check_limits(library, first.op());
}

/// A batch of sequences becomes a batch of images one pixel wide.
constexpr Result check_as_images(const Target& library, const OpView& op) {
  const Shape& in = op.input().shape;
  const Shape& out = op.output().shape;
  const Dims input{in[0], in[1], 1, in[2]};
  const Dims output{out[0], out[1], 1, out[2]};
  const Int32List<2> blocks{{entry(op.input(1), 0), 1}};
  const Int32List<4> margins{{entry(op.input(2), 0), entry(op.input(2), 1), 0, 0}};
  return check_step(library, op, {reshaped(op.input(), input), blocks.view(), margins.view()},
                    reshaped(op.output(), output));
}

/// The backend lists every axis of a permutation. The library takes any number only if it moves none but the last two.
constexpr bool moves_outer_axes(const OpView& op) {
  for (int axis = 0; axis < op.input().rank() - 2; ++axis) {
    if (entry(op.input(1), static_cast<std::size_t>(axis)) != axis) return true;
  }
  return false;
}

constexpr Result check_typed_call(const Target& library, OpView op) {
  if (op.type == OpType::fully_connected) return check_as_rows(library, op);
  if (op.type == OpType::square)
    return check_step(library, {.type = OpType::mul}, {op.input(), op.input()}, op.output());

  if (acl::lib::batch_shuffles.contains(op.type) && op.input().rank() == 3) return check_as_images(library, op);
  if ((ops::reductions - OpSet{OpType::mean}).contains(op.type) && op.input(1).elements() > 1) {
    return check_axis_by_axis(library, op);
  }
  if (op.type == OpType::transpose && moves_outer_axes(op)) op.attributes.count = op.input().rank();
  if (op.type == OpType::floor_div) op.type = OpType::div;
  op.attributes.batch_dims = 0;  // The layer has no such field.
  return check_limits(library, op);
}

/// Arm NN has no plain integers of 8 or 16 bits, and takes each for a quantised one.
constexpr bool is_plain_integer(const TensorView& tensor) {
  return TypeSet{DataType::int8, DataType::uint8, DataType::int16}.contains(tensor.type) &&
         !tensor.quantization.present();
}

inline constexpr std::array<float, 1> no_scale{};
inline constexpr std::array<std::int64_t, 1> no_zero_point{};

/// A copy in `room` with Arm NN's types, if it fits.
constexpr std::span<const TensorView> quantize_integers(std::span<const TensorView> tensors,
                                                        std::span<TensorView> room) {
  if (tensors.size() > room.size()) return tensors;
  std::ranges::transform(tensors, room.begin(), [](TensorView tensor) {
    if (is_plain_integer(tensor)) tensor.quantization = {no_scale, no_zero_point};
    return tensor;
  });
  return room.first(tensors.size());
}

[[gnu::noinline]] constexpr Result check_neon_call(const Target& library, const OpView& op) {
  if (std::ranges::none_of(op.inputs, is_plain_integer) && std::ranges::none_of(op.outputs, is_plain_integer)) {
    return check_typed_call(library, op);
  }
  // Rules do not allocate. Only a join has more inputs than this.
  constexpr std::size_t most_inputs = 64;
  std::array<TensorView, most_inputs> inputs{};
  std::array<TensorView, 1> output{};
  OpView typed = op;
  typed.inputs = quantize_integers(op.inputs, inputs);
  if (op.inputs.size() <= most_inputs) typed.outputs = quantize_integers(op.outputs, output);
  return check_typed_call(library, typed);
}

}  // namespace opgate::rules::detail
