#pragma once

#include <cstdint>
#include <utility>

#include "ethos_u/lowering/map_elements.hpp"
#include "ethos_u/lowering/scales.hpp"

/// The steps that most recipes are made of.
namespace opgate::detail::lowering {

/// Reshapes a view, by way of a copy if it is not dense.
inline Array reshape(Emitter& emitter, const Array& input, const Sizes& shape) {
  return (input.is_dense() ? input : dense_copy(emitter, input)).reshaped(shape);
}

/// Copies from a constant, which has as many of the last axes as keep it small.
inline void fill(Emitter& emitter, const Array& output, std::int64_t value) {
  constexpr std::int64_t most_elements = 1024;
  if (output.elements() == 0) return;
  Sizes shape = output.shape;
  for (std::size_t axis = 0; product(shape) > most_elements; ++axis) shape[axis] = 1;
  copy(emitter, output, emitter.constant(output.type, Sizes(product(shape), value)).reshaped(shape));
}

/// Writes the input into the output at `before`, and `value` everywhere else.
inline void pad_into(Emitter& emitter, Array output, const Array& input, const Sizes& before, std::int64_t value) {
  require(output.rank() == input.rank(), shapes_disagree);
  for (int axis = 0; axis < input.rank(); ++axis) {
    const std::int64_t end = before[axis] + input.shape[axis];
    fill(emitter, output.slice(axis, 0, before[axis]), value);
    fill(emitter, output.slice(axis, end, output.shape[axis] - end), value);
    output = output.slice(axis, before[axis], input.shape[axis]);
  }
  copy(emitter, output, input);
}

/// A new array that holds primitive(a, b).
inline Array compute(Emitter& emitter, const Primitive& primitive, DataType type, const Array& a, const Array& b) {
  Array result = emitter.temporary(type, broadcast_sizes(a.shape, b.shape));
  map_elements(emitter, primitive, result, a, b);
  return result;
}

/// output = (input - its zero point) x the scale of `output_stage`, through the rest of it. Only int8 is copied to
/// int32; other types get there by adding 0. A multiplier next to int32 is an operand.
inline void requantize(Emitter& emitter, Primitive output_stage, const Array& output, Array input) {
  if (input.type != DataType::int32) {
    if (output.type != DataType::int32 || input.type == DataType::int8)
      return map_elements(emitter, output_stage, output, input);
    const Array zero = emitter.scalar(input.type, 0);
    output_stage.type = PrimitiveType::add;
    if (output_stage.scale.multiplier == 1) return map_elements(emitter, output_stage, output, input, zero);
    input = compute(emitter, {.type = PrimitiveType::add}, DataType::int32, input, zero);
  }
  const Array multiplier = emitter.scalar(DataType::int32, std::exchange(output_stage.scale.multiplier, 1));
  output_stage.type = PrimitiveType::mul;
  map_elements(emitter, output_stage, output, input, multiplier);
}

/// Runs a binary primitive with a full output scale, whatever the types. Next to int32 the hardware
/// shifts but does not multiply, so there the multiplier is the operand of a second primitive. A difference
/// of bytes goes to int16 the same way.
inline void map_elements_scaled(Emitter& emitter, Primitive primitive, const Array& output, const Array& a,
                                const Array& b) {
  const bool widens_difference =
      primitive.type == PrimitiveType::sub && element_size(a.type) == 1 && element_size(output.type) == 2;
  if (a.type != DataType::int32 && output.type != DataType::int32 && !widens_difference)
    return map_elements(emitter, primitive, output, a, b);
  const Primitive output_stage{.scale = std::exchange(primitive.scale, {}),
                               .rounding = primitive.rounding,
                               .clamp = std::exchange(primitive.clamp, Primitive::widest_clamp)};
  requantize(emitter, output_stage, output, compute(emitter, primitive, DataType::int32, a, b));
}

/// The output stage of TFLite's kernels.
inline Primitive scaling(double factor, Range clamp = Primitive::widest_clamp) {
  return {.scale = to_scale(factor), .rounding = Rounding::twice, .clamp = clamp};
}

inline Primitive as(PrimitiveType type, Primitive output_stage = {}) {
  output_stage.type = type;
  return output_stage;
}

/// Gives the input's real values the output's type and quantisation.
inline void convert(Emitter& emitter, const Array& output, const Array& input, Range clamp = Primitive::widest_clamp) {
  requantize(emitter, scaling(double{input.scale} / output.scale, clamp), output, input);
}

inline bool is_alike(const Array& a, const Array& b) {
  return a.type == b.type && a.scale == b.scale && a.zero_point == b.zero_point;
}

/// For work that can only give results of one type and quantisation, those of `form`.
/// Calls `write(destination, clamp)`, and converts afterwards if the output has others.
template <class Write>
void write_as(Emitter& emitter, const Array& form, const Array& output, Range clamp, Write write) {
  if (is_alike(form, output)) return write(output, clamp);
  const Array interim = emitter.temporary(form.type, output.shape).quantized_as(form);
  write(interim, Primitive::widest_clamp);
  convert(emitter, output, interim, clamp);
}

/// Formulas on whole arrays, for recipes with many steps. Each call is one elementwise primitive
/// whose result is a new array of one type. A right shift rounds to the nearest.
class Formula {
 public:
  Formula(Emitter& emitter, DataType type) : emitter_(&emitter), type_(type) {}

  Array number(std::int64_t value) const { return emitter_->scalar(type_, value); }

  Array add(const Array& a, const Array& b) const { return apply(as(PrimitiveType::add), a, b); }
  Array sub(const Array& a, const Array& b) const { return apply(as(PrimitiveType::sub), a, b); }
  Array mul(const Array& a, const Array& b, int shift = 0) const {
    return apply({.type = PrimitiveType::mul, .scale = {1, shift}}, a, b);
  }
  Array shl(const Array& a, const Array& b) const { return apply(as(PrimitiveType::shl), a, b); }
  Array shr(const Array& a, const Array& b) const { return apply(as(PrimitiveType::shr), a, b); }
  Array clz(const Array& a) const { return apply(as(PrimitiveType::clz), a, a); }

  Array scaled(const Array& a, const Primitive& output_stage) const {
    Array result = emitter_->temporary(type_, a.shape);
    requantize(*emitter_, output_stage, result, a);
    return result;
  }

  Array apply(const Primitive& primitive, const Array& a, const Array& b) const {
    return compute(*emitter_, primitive, type_, a, b);
  }

 private:
  Emitter* emitter_;
  DataType type_;
};

}  // namespace opgate::detail::lowering
