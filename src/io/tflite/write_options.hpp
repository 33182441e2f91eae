#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <opgate/frontend/detail/tflite/options.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

/// The inverse of the reader's options.hpp.
namespace opgate::io {

namespace schema = opgate::detail::tflite;

/// A type that TFLite lacks gets a code past the last.
inline std::uint8_t code_of(DataType type) {
  const auto found = std::ranges::find(schema::data_types, type);
  return found == schema::data_types.end() ? 100 : static_cast<std::uint8_t>(found - schema::data_types.begin());
}

inline std::uint8_t code_of(Padding padding) {
  if (padding == Padding::given) throw Error(ErrorCode::invalid, "TFLite has no explicit padding");
  return padding == Padding::same ? schema::padding_same : schema::padding_valid;
}

/// Axes of size 1 whose removal turns the input's shape into the output's.
inline std::vector<std::int32_t> squeezed_axes(const OpView& op) {
  std::vector<std::int32_t> axes;
  for (int axis = 0, kept = 0; axis < op.input().rank(); ++axis) {
    if (kept < op.output().rank() && op.input().shape[axis] == op.output().shape[kept]) {
      ++kept;
    } else {
      axes.push_back(axis);
    }
  }
  return axes;
}

template <class Builder>
void add_kernel(const Kernel& from, Builder& to) {
  if constexpr (requires { to.add_padding(0); }) to.add_padding(code_of(from.padding));
  if constexpr (requires { to.add_size_h(0); }) to.add_size_h(from.size.h);
  if constexpr (requires { to.add_size_w(0); }) to.add_size_w(from.size.w);
  if constexpr (requires { to.add_stride_h(0); }) to.add_stride_h(from.stride.h);
  if constexpr (requires { to.add_stride_w(0); }) to.add_stride_w(from.stride.w);
  if constexpr (requires { to.add_dilation_h(0); }) to.add_dilation_h(from.dilation.h);
  if constexpr (requires { to.add_dilation_w(0); }) to.add_dilation_w(from.dilation.w);
}

template <class Builder>
void add_numbers(const Attributes& from, Builder& to) {
  if constexpr (requires { to.add_axis(0); }) to.add_axis(from.axis);
  if constexpr (requires { to.add_batch_dims(0); }) to.add_batch_dims(from.batch_dims);
  if constexpr (requires { to.add_count(0); }) to.add_count(from.count);
  if constexpr (requires { to.add_depth_multiplier(0); }) to.add_depth_multiplier(from.depth_multiplier);
  if constexpr (requires { to.add_block_size(0); }) to.add_block_size(from.block_size);
  if constexpr (requires { to.add_alpha(0); }) to.add_alpha(from.alpha);
  if constexpr (requires { to.add_beta(0); }) to.add_beta(from.beta);
  if constexpr (requires { to.add_cell_clip(0); }) to.add_cell_clip(from.cell_clip);
  if constexpr (requires { to.add_proj_clip(0); }) to.add_proj_clip(from.proj_clip);
  if constexpr (std::is_same_v<Builder, schema::StridedSliceBuilder>) {
    to.add_begin_mask(from.begin_mask);
    to.add_end_mask(from.end_mask);
    to.add_ellipsis_mask(from.ellipsis_mask);
    to.add_new_axis_mask(from.new_axis_mask);
    to.add_shrink_axis_mask(from.shrink_axis_mask);
  }
}

template <class Builder>
void add_flags(const Attributes& from, Builder& to) {
  if constexpr (requires { to.add_keep_dims(true); }) to.add_keep_dims(from.keep_dims);
  if constexpr (requires { to.add_align_corners(true); }) to.add_align_corners(from.align_corners);
  if constexpr (requires { to.add_half_pixel_centers(true); }) to.add_half_pixel_centers(from.half_pixel_centers);
  if constexpr (requires { to.add_adj_x(true); }) to.add_adj_x(from.adj_x);
  if constexpr (requires { to.add_adj_y(true); }) to.add_adj_y(from.adj_y);
  if constexpr (requires { to.add_approximate(true); }) to.add_approximate(from.approximate);
  if constexpr (requires { to.add_offset(true); }) to.add_offset(from.offset);
  if constexpr (requires { to.add_mode(0); }) to.add_mode(from.reflect ? 0 : 1);
  if constexpr (requires { to.add_time_major(true); }) to.add_time_major(from.time_major);
  if constexpr (requires { to.add_diagonal_recurrent(true); }) to.add_diagonal_recurrent(from.diagonal_recurrent);
  if constexpr (requires { to.add_pot_scale_int16(true); }) to.add_pot_scale_int16(from.pot_scale_int16);
  if constexpr (requires { to.add_weights_order(0); }) to.add_weights_order(from.shuffled_weights ? 1 : 0);
}

struct WrittenOptions {
  schema::Options tag = schema::Options::NONE;
  flatbuffers::Offset<void> table{};
};

template <class Table>
WrittenOptions tagged(flatbuffers::Offset<Table> table) {
  return {schema::OptionsTraits<Table>::enum_value, table.Union()};
}

/// What a view has no field for, such as RESHAPE's new shape, is taken from its output.
template <class Table>
WrittenOptions write_table(flatbuffers::FlatBufferBuilder& file, const OpView& op) {
  if constexpr (std::is_same_v<Table, schema::Reshape>) {
    const auto shape = op.output().shape.stored();
    return tagged(schema::CreateReshape(file, file.CreateVector(std::vector(shape.begin(), shape.end()))));
  } else if constexpr (std::is_same_v<Table, schema::Squeeze>) {
    return tagged(schema::CreateSqueeze(file, file.CreateVector(squeezed_axes(op))));
  } else {
    typename Table::Builder to{file};
    if constexpr (requires { to.add_activation(0); }) to.add_activation(static_cast<std::uint8_t>(op.activation));
    if constexpr (requires { to.add_result_type(0); }) to.add_result_type(code_of(op.output().type));
    add_kernel(op.kernel, to);
    add_numbers(op.attributes, to);
    add_flags(op.attributes, to);
    return tagged(to.Finish());
  }
}

inline WrittenOptions write_options(flatbuffers::FlatBufferBuilder& file, const Node& node) {
  const auto callee = [&node](std::size_t index) { return index < node.callees.size() ? node.callees[index] : 0; };
  switch (node.op.type) {
    case OpType::if_op: return tagged(schema::CreateIf(file, callee(0), callee(1)));
    case OpType::while_op: return tagged(schema::CreateWhile(file, callee(0), callee(1)));
    case OpType::call: return tagged(schema::CreateCall(file, callee(0)));
    case OpType::call_once: return tagged(schema::CreateCallOnce(file, callee(0)));
    default: break;
  }
  WrittenOptions written;
  schema::with_options_table(
      node.op.type, [&]<class Table>(std::type_identity<Table>) { written = write_table<Table>(file, node.op); });
  return written;
}

}  // namespace opgate::io
