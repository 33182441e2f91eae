#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <opgate/rules/tosa/groups.hpp>
#include <opgate/view/op_view.hpp>

/// What each TOSA operator takes and gives.
namespace opgate::rules::tosa::detail {

/// Where an operand's type comes from.
enum class Typed : std::uint8_t { as_data, as_weights, as_output, boolean, int8, int32, shape, multiplier };

enum class Part : std::uint8_t {
  tensor,
  list,        ///< A parameter with one axis.
  number,      ///< A parameter of shape [1].
  zero_point,  ///< A number that only int8 may use.
};

struct Slot {
  Typed type = Typed::as_data;
  std::int8_t least_rank = 0;
  std::int8_t most_rank = max_rank;
  Part part = Part::tensor;
};

struct Signature {
  std::array<Slot, 5> inputs{};
  std::size_t input_count = 0;
  std::size_t output_count = 1;
};

constexpr auto make_signatures() {
  using namespace tosa_ops;
  using enum Typed;
  std::array<Signature, all.size()> table{};
  const auto take = [&table](const OpSet& types, std::initializer_list<Slot> inputs, std::size_t outputs = 1) {
    for (const OpType type : types) {
      Signature& signature = table[static_cast<std::size_t>(type) - opgate::detail::first_tosa_op];
      for (const Slot& slot : inputs) signature.inputs[signature.input_count++] = slot;
      signature.output_count = outputs;
    }
  };
  const auto ranked = [](std::int8_t rank, Typed type = as_data) { return Slot{type, rank, rank}; };
  const auto list = [](Typed type) { return Slot{type, 1, 1, Part::list}; };
  const auto number = [](Typed type) { return Slot{type, 1, 1, Part::number}; };
  const auto zero = [](Typed type) { return Slot{type, 1, 1, Part::zero_point}; };
  const Slot any{}, with_axes{as_data, 1}, bias = ranked(1, as_output);

  take(convolutions - OpSet{tosa_conv3d}, {ranked(4), ranked(4, as_weights), bias, zero(as_data), zero(as_weights)});
  take({tosa_conv3d}, {ranked(5), ranked(5, as_weights), bias, zero(as_data), zero(as_weights)});
  take({tosa_avg_pool2d}, {ranked(4), zero(as_data), zero(as_output)});
  take({tosa_max_pool2d}, {ranked(4)});
  take({tosa_matmul}, {ranked(3), ranked(3), zero(as_data), zero(as_data)});
  take({tosa_fft2d}, {ranked(3), ranked(3)}, 2);
  take({tosa_rfft2d}, {ranked(3)}, 2);
  take(unary, {any});
  take(binary, {any, any});
  take({tosa_mul}, {any, any, number(int8)});
  take({tosa_negate}, {any, zero(as_data), zero(as_output)});
  take({tosa_table}, {any, list(as_data)});
  take({tosa_select}, {{boolean}, any, any});
  take(along_an_axis | OpSet{tosa_transpose}, {with_axes});  // CONCAT repeats its one slot.
  take({tosa_pad}, {with_axes, list(shape), number(as_data)});
  take({tosa_reshape}, {any, list(shape)});
  take({tosa_slice}, {with_axes, list(shape), list(shape)});
  take({tosa_tile}, {with_axes, list(shape)});
  take({tosa_gather}, {ranked(3), ranked(2, int32)});
  take({tosa_scatter}, {ranked(3), ranked(2, int32), ranked(3)});
  take({tosa_resize}, {ranked(4), list(shape), list(shape), list(shape)});
  take({tosa_rescale}, {any, list(multiplier), list(int8), zero(as_data), zero(as_output)});
  return table;
}

inline constexpr auto signatures = make_signatures();

/// An operator of another dialect takes nothing.
constexpr const Signature& signature_of(OpType type) {
  if (dialect_of(type) != Dialect::tosa) type = OpType::tosa_const;
  return signatures[static_cast<std::size_t>(type) - opgate::detail::first_tosa_op];
}

/// An input that the operator does not take has the first slot.
constexpr const Slot& slot_of(const OpView& op, std::size_t input) {
  const Signature& signature = signature_of(op.type);
  return signature.inputs[input < signature.input_count ? input : 0];
}

/// The type that the operator works on.
constexpr DataType data_type(const OpView& op) {
  if (tosa_ops::constants.contains(op.type)) return op.output().type;
  return op.input(op.type == OpType::tosa_select ? 1 : 0).type;
}

/// A shape is held as a list of int64, a type that no TOSA 1.0 tensor has.
inline constexpr DataType shape_type = DataType::int64;

constexpr DataType expected_type(const OpView& op, Typed typed) {
  switch (typed) {
    case Typed::as_data: return data_type(op);
    case Typed::as_weights: return op.weights().type;
    case Typed::as_output: return op.output().type;
    case Typed::boolean: return DataType::boolean;
    case Typed::int8: return DataType::int8;
    case Typed::int32: return DataType::int32;
    case Typed::shape: return shape_type;
    default: return op.tosa.scale32 ? DataType::int32 : DataType::int16;
  }
}

/// Some types that some operators take, over all of TOSA's profiles and extensions.
struct Typing {
  OpSet ops;
  TypeSet data;
  TypeSet output{};   ///< Empty for the data's own type.
  TypeSet weights{};  ///< Of a convolution; empty for the data's own type.
};

constexpr auto make_typings() {
  using namespace tosa_ops;
  using enum DataType;
  const TypeSet narrow{int8, int16}, whole{int8, int16, int32}, real{float16, bfloat16, float32};
  const TypeSet tiny{float8_e4m3fn, float8_e5m2}, flag{boolean}, word{int32};
  return std::to_array<Typing>({
      {convolutions, {int8}, word, {int8, int4}},
      {convolutions, {int16}, {int48}, {int8}},
      {convolutions, real},
      {convolutions | OpSet{tosa_matmul}, tiny, {float16}},
      {{tosa_matmul}, {int8}, word},
      {{tosa_matmul}, {int16}, {int48}},
      {{tosa_matmul}, real, {float32}},
      {{tosa_matmul}, {float16}},
      {pools, narrow | real | tiny},
      {{tosa_argmax}, narrow | real | tiny, word},
      {transforms, {float32}},
      {{tosa_clamp, tosa_resize}, narrow | real},
      {{tosa_resize}, {int8}, word},
      {{tosa_resize}, {int16}, {int48}},
      {curves | OpSet{tosa_pow, tosa_reduce_product, tosa_mul}, real},
      {{tosa_add, tosa_sub, tosa_maximum, tosa_minimum, tosa_abs, tosa_reduce_sum}, word | real},
      {{tosa_intdiv, tosa_clz}, word},
      {comparisons, word | real, flag},
      {{tosa_mul}, whole, word},
      {shifts | bitwise | OpSet{tosa_bitwise_not}, whole},
      {logical | OpSet{tosa_logical_not, tosa_reduce_all, tosa_reduce_any}, flag},
      {{tosa_negate, tosa_reduce_max, tosa_reduce_min}, whole | real},
      {{tosa_table}, {int8}},
      {{tosa_table}, {int16}, word},
      {{tosa_select}, flag | whole | real},
      {movers, flag | whole | real | tiny},
      {{tosa_gather, tosa_scatter}, whole | real | tiny},
      {{tosa_identity, tosa_const}, flag | whole | real | tiny | TypeSet{int4, int48}},
      {{tosa_const_shape}, {shape_type}},
      {{tosa_rescale}, whole | TypeSet{int48}, whole},
      {{tosa_cast}, flag, whole},
      {{tosa_cast}, {int8}, flag | real | TypeSet{int16, int32}},
      {{tosa_cast}, {int16}, flag | real | TypeSet{int8, int32}},
      {{tosa_cast}, word, flag | real | narrow},
      {{tosa_cast}, {float16, bfloat16}, whole | tiny | TypeSet{float32}},
      {{tosa_cast}, {float32}, whole | tiny | TypeSet{float16, bfloat16}},
      {{tosa_cast}, tiny, real},
  });
}

inline constexpr auto typings = make_typings();

}  // namespace opgate::rules::tosa::detail
