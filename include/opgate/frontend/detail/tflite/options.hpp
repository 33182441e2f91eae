#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <opgate/frontend/detail/tflite/fields.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate::detail::tflite {

/// Calls `visit(std::type_identity<Table>{})` with the table that holds this operator's options, if it has one.
template <class Visit>
void with_options_table(OpType type, Visit visit) {
  using enum OpType;
  using std::type_identity;
  if (ops::pools.contains(type)) return visit(type_identity<Pool>{});
  if (ops::reductions.contains(type)) return visit(type_identity<Reduction>{});
  switch (type) {
    case add: return visit(type_identity<Add>{});
    case arg_max: return visit(type_identity<ArgMax>{});
    case arg_min: return visit(type_identity<ArgMin>{});
    case batch_matmul: return visit(type_identity<BatchMatmul>{});
    case bidirectional_sequence_lstm: return visit(type_identity<TwoWayLstm>{});
    case bidirectional_sequence_rnn: return visit(type_identity<TwoWayRnn>{});
    case concatenation: return visit(type_identity<Concatenation>{});
    case conv_2d: return visit(type_identity<Conv>{});
    case conv_3d:
    case conv_3d_transpose: return visit(type_identity<Conv3d>{});
    case depth_to_space: return visit(type_identity<DepthToSpace>{});
    case depthwise_conv_2d: return visit(type_identity<DepthwiseConv>{});
    case div: return visit(type_identity<Div>{});
    case fully_connected: return visit(type_identity<FullyConnected>{});
    case gather: return visit(type_identity<Gather>{});
    case gelu: return visit(type_identity<Gelu>{});
    case l2_normalization: return visit(type_identity<L2Norm>{});
    case leaky_relu: return visit(type_identity<LeakyRelu>{});
    case lstm: return visit(type_identity<Lstm>{});
    case mirror_pad: return visit(type_identity<MirrorPad>{});
    case mul: return visit(type_identity<Mul>{});
    case one_hot: return visit(type_identity<OneHot>{});
    case pack: return visit(type_identity<Pack>{});
    case reshape: return visit(type_identity<Reshape>{});
    case resize_bilinear: return visit(type_identity<ResizeBilinear>{});
    case resize_nearest_neighbor: return visit(type_identity<ResizeNearest>{});
    case rnn: return visit(type_identity<Rnn>{});
    case shape: return visit(type_identity<ShapeOf>{});
    case softmax: return visit(type_identity<Softmax>{});
    case space_to_depth: return visit(type_identity<SpaceToDepth>{});
    case split: return visit(type_identity<Split>{});
    case split_v: return visit(type_identity<SplitV>{});
    case squeeze: return visit(type_identity<Squeeze>{});
    case strided_slice: return visit(type_identity<StridedSlice>{});
    case sub: return visit(type_identity<Sub>{});
    case svdf: return visit(type_identity<Svdf>{});
    case transpose_conv: return visit(type_identity<TransposeConv>{});
    case unidirectional_sequence_lstm: return visit(type_identity<SequenceLstm>{});
    case unidirectional_sequence_rnn: return visit(type_identity<SequenceRnn>{});
    case unpack: return visit(type_identity<Unpack>{});
    default: return;
  }
}

/// A table in which every field has its default.
template <class Table>
const Table& default_table() {
  // The offset of the root, a field directory with no entries, and the root pointing back at that.
  alignas(4) static constexpr std::array<std::uint8_t, 12> bytes{8, 0, 0, 0, 4, 0, 4, 0, 4, 0, 0, 0};
  return *flatbuffers::GetRoot<Table>(bytes.data());
}

inline Padding padding_of(std::uint8_t code) {
  if (code == padding_same) return Padding::same;
  if (code == padding_valid) return Padding::valid;
  throw Error(ErrorCode::damaged,
              "an operator has padding mode " + std::to_string(code) + ", which is neither SAME nor VALID");
}

inline Activation activation_of(std::uint8_t code) {
  return code < static_cast<std::uint8_t>(Activation::unknown) ? static_cast<Activation>(code) : Activation::unknown;
}

// The schema gives a field the same name in every table, so each is copied in one place.

template <class Table>
void copy_kernel(const Table& from, Kernel& to) {
  if constexpr (requires { from.padding(); }) to.padding = padding_of(from.padding());
  if constexpr (requires { from.size_h(); }) to.size = {from.size_h(), from.size_w()};
  if constexpr (requires { from.stride_h(); }) to.stride = {from.stride_h(), from.stride_w()};
  if constexpr (requires { from.dilation_h(); }) to.dilation = {from.dilation_h(), from.dilation_w()};
}

template <class Table>
void copy_numbers(const Table& from, Attributes& to) {
  if constexpr (requires { from.axis(); }) to.axis = from.axis();
  if constexpr (requires { from.batch_dims(); }) to.batch_dims = from.batch_dims();
  if constexpr (requires { from.count(); }) to.count = from.count();
  if constexpr (requires { from.depth_multiplier(); }) to.depth_multiplier = from.depth_multiplier();
  if constexpr (requires { from.block_size(); }) to.block_size = from.block_size();
  if constexpr (requires { from.alpha(); }) to.alpha = from.alpha();
  if constexpr (requires { from.beta(); }) to.beta = from.beta();
  if constexpr (requires { from.cell_clip(); }) to.cell_clip = from.cell_clip();
  if constexpr (requires { from.proj_clip(); }) to.proj_clip = from.proj_clip();
  if constexpr (std::is_same_v<Table, StridedSlice>) {
    to.begin_mask = from.begin_mask();
    to.end_mask = from.end_mask();
    to.ellipsis_mask = from.ellipsis_mask();
    to.new_axis_mask = from.new_axis_mask();
    to.shrink_axis_mask = from.shrink_axis_mask();
  }
}

template <class Table>
void copy_flags(const Table& from, Attributes& to) {
  if constexpr (requires { from.keep_dims(); }) to.keep_dims = from.keep_dims();
  if constexpr (requires { from.align_corners(); }) to.align_corners = from.align_corners();
  if constexpr (requires { from.half_pixel_centers(); }) to.half_pixel_centers = from.half_pixel_centers();
  if constexpr (requires { from.adj_x(); }) to.adj_x = from.adj_x();
  if constexpr (requires { from.adj_y(); }) to.adj_y = from.adj_y();
  if constexpr (requires { from.approximate(); }) to.approximate = from.approximate();
  if constexpr (requires { from.offset(); }) to.offset = from.offset();
  if constexpr (requires { from.mode(); }) to.reflect = from.mode() == 0;
  if constexpr (requires { from.time_major(); }) to.time_major = from.time_major();
  if constexpr (requires { from.diagonal_recurrent(); }) to.diagonal_recurrent = from.diagonal_recurrent();
  if constexpr (requires { from.pot_scale_int16(); }) to.pot_scale_int16 = from.pot_scale_int16();
  if constexpr (requires { from.weights_order(); }) to.shuffled_weights = from.weights_order() != 0;
}

/// Fills in the options for `op.type`. As in TFLite, a table meant for another operator counts as missing.
inline void read_options(const Operator& stored, OpView& op) {
  with_options_table(op.type, [&]<class Table>(std::type_identity<Table>) {
    const bool present = stored.options_type() == OptionsTraits<Table>::enum_value && stored.options() != nullptr;
    const Table& options = present ? *static_cast<const Table*>(stored.options()) : default_table<Table>();
    if constexpr (requires { options.activation(); }) op.activation = activation_of(options.activation());
    copy_kernel(options, op.kernel);
    copy_numbers(options, op.attributes);
    copy_flags(options, op.attributes);
    op.options_omitted = !present;
    // TFLite zeroes what is missing, which for these two is not the schema's default.
    if (!present) op.attributes.pot_scale_int16 = op.attributes.time_major = false;
  });
}

template <class Table>
void append_callees(const Table* table, std::vector<std::int32_t>& callees) {
  if (table == nullptr) return;
  if constexpr (requires { table->when_true(); }) callees.push_back(table->when_true());
  if constexpr (requires { table->when_false(); }) callees.push_back(table->when_false());
  if constexpr (requires { table->condition(); }) callees.push_back(table->condition());
  if constexpr (requires { table->body(); }) callees.push_back(table->body());
  if constexpr (requires { table->bodies(); }) {
    for (const std::int32_t body : elements_of(table->bodies())) callees.push_back(body);
  }
}

/// The subgraphs that an operator runs: IF's true then false branch, WHILE's condition then body.
inline std::vector<std::int32_t> callees_of(const Operator& stored) {
  std::vector<std::int32_t> callees;
  const auto append = [&callees](const auto*... tables) { (append_callees(tables, callees), ...); };
  append(stored.options_as_If(), stored.options_as_While(), stored.options_as_Call(), stored.options_as_CallOnce());
  if (stored.hlo_options() == nullptr) return callees;
  append(stored.hlo_options_as_HloCase(), stored.hlo_options_as_HloComposite(), stored.hlo_options_as_HloCustomCall(),
         stored.hlo_options_as_HloReduce(), stored.hlo_options_as_HloReduceWindow(), stored.hlo_options_as_HloScatter(),
         stored.hlo_options_as_HloSort(), stored.hlo_options_as_HloWhile());
  return callees;
}

}  // namespace opgate::detail::tflite
