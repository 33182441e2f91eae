#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <opgate/rules/tosa/groups.hpp>
#include <opgate/view/data_type.hpp>

/// Where a TOSA 1.0 file keeps what opgate uses. It is a FlatBuffers file, whose tables number their fields.
namespace opgate::io::tosa {

// clang-format off
struct FileSlot     { enum : std::uint8_t { version, regions }; };
struct VersionSlot  { enum : std::uint8_t { major_number, minor_number, patch, draft }; };
struct RegionSlot   { enum : std::uint8_t { name, blocks }; };
struct BlockSlot    { enum : std::uint8_t { name, operators, tensors, inputs, outputs, shapes }; };
struct OperatorSlot { enum : std::uint8_t { code, attribute_tag, attributes, inputs, outputs, location }; };
struct TensorSlot   { enum : std::uint8_t { name, shape, type, data, variable, unranked, variable_name, offset, size }; };
struct ShapeSlot    { enum : std::uint8_t { name, rank, data }; };
// clang-format on

/// In the order of the file's codes. The code of a shape gives int64.
inline constexpr std::array data_types{
    DataType::unknown, DataType::boolean,       DataType::int4,       DataType::int8,    DataType::int16,
    DataType::int32,   DataType::int48,         DataType::float32,    DataType::float16, DataType::bfloat16,
    DataType::int64,   DataType::float8_e4m3fn, DataType::float8_e5m2};

/// An operator's code, which is also the tag of its table of attributes.
constexpr std::uint32_t code_of(OpType type) {
  return static_cast<std::uint32_t>(type) - static_cast<std::uint32_t>(OpType::tosa_argmax) + 1;
}

// clang-format off
enum class Field : std::uint8_t {
  none, kernel, stride, dilation, pad, acc_type, local_bound, axis, nan_mode, min_val, max_val, perms, mode, round, inverse,
  scale32, rounding_mode, per_channel, input_unsigned, output_unsigned, operator_name, block,
};
// clang-format on

/// The fields of an operator's table of attributes, in order.
constexpr std::array<Field, 5> fields_of(OpType type) {
  using enum Field;
  if (tosa_ops::forward_convolutions.contains(type)) return {pad, stride, dilation, local_bound, acc_type};
  if (tosa_ops::control_flow.contains(type)) return {block, block};
  switch (type) {
    case OpType::tosa_transpose_conv2d: return {pad, stride, local_bound, acc_type};
    case OpType::tosa_avg_pool2d: return {kernel, stride, pad, acc_type};
    case OpType::tosa_max_pool2d: return {kernel, stride, pad, nan_mode};
    case OpType::tosa_argmax:
    case OpType::tosa_reduce_max:
    case OpType::tosa_reduce_min: return {axis, nan_mode};
    case OpType::tosa_maximum:
    case OpType::tosa_minimum: return {nan_mode};
    case OpType::tosa_clamp: return {min_val, max_val, nan_mode};
    case OpType::tosa_fft2d: return {inverse, local_bound};
    case OpType::tosa_rfft2d: return {local_bound};
    case OpType::tosa_arithmetic_right_shift: return {round};
    case OpType::tosa_transpose: return {perms};
    case OpType::tosa_resize: return {mode};
    case OpType::tosa_rescale: return {scale32, rounding_mode, per_channel, input_unsigned, output_unsigned};
    case OpType::tosa_custom: return {operator_name};
    default: return {tosa_ops::along_an_axis.contains(type) ? axis : none};
  }
}

}  // namespace opgate::io::tosa
