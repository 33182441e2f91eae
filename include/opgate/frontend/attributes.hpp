#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/frontend/attribute_value.hpp>
#include <opgate/frontend/detail/tosa_attributes.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/rules/tosa/groups.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate {
namespace detail {

struct NamedAttribute {
  std::string_view name;
  OpSet operators;
  void (*set)(OpView&, const AttributeValue&);
};

/// Follows a chain of members from the operator to a field, and assigns to that.
template <auto... members>
void set_field(OpView& op, const AttributeValue& value) {
  assign((op.*....*members), value);
}

template <auto member>
inline constexpr auto in_kernel = set_field<&OpView::kernel, member>;

template <auto member>
inline constexpr auto in_attributes = set_field<&OpView::attributes, member>;

template <auto member>
inline constexpr auto in_tosa = set_field<&OpView::tosa, member>;

constexpr auto make_named_attributes() {
  using enum OpType;
  using A = Attributes;
  using T = TosaOptions;
  constexpr OpSet dilating{conv_2d, depthwise_conv_2d, conv_3d, conv_3d_transpose, im2col};
  constexpr OpSet sliding = dilating | ops::pools | OpSet{transpose_conv};
  constexpr OpSet lstms{lstm, unidirectional_sequence_lstm, bidirectional_sequence_lstm};
  constexpr OpSet recurrent = lstms | OpSet{rnn, unidirectional_sequence_rnn, bidirectional_sequence_rnn};
  constexpr OpSet fusing =
      sliding | recurrent | OpSet{fully_connected, add, sub, mul, div, concatenation, l2_normalization, svdf, gemm};
  return std::to_array<NamedAttribute>({
      {"kernel_size", ops::pools | OpSet{im2col}, in_kernel<&Kernel::size>},
      {"stride", sliding, in_kernel<&Kernel::stride>},
      {"dilation", dilating, in_kernel<&Kernel::dilation>},
      {"padding", sliding, [](OpView& op, const AttributeValue& value) { assign_padding(op.kernel, value); }},
      {"activation", fusing, set_field<&OpView::activation>},
      {"depth_multiplier", {depthwise_conv_2d}, in_attributes<&A::depth_multiplier>},
      {"axis", {concatenation, pack, unpack, gather, one_hot, channel_shuffle}, in_attributes<&A::axis>},
      {"batch_dims", {gather}, in_attributes<&A::batch_dims>},
      {"count", {split, split_v, pack, unpack, channel_shuffle}, in_attributes<&A::count>},
      {"block_size", {depth_to_space, space_to_depth}, in_attributes<&A::block_size>},
      {"begin_mask", {strided_slice}, in_attributes<&A::begin_mask>},
      {"end_mask", {strided_slice}, in_attributes<&A::end_mask>},
      {"ellipsis_mask", {strided_slice}, in_attributes<&A::ellipsis_mask>},
      {"new_axis_mask", {strided_slice}, in_attributes<&A::new_axis_mask>},
      {"shrink_axis_mask", {strided_slice}, in_attributes<&A::shrink_axis_mask>},
      {"offset", {strided_slice}, in_attributes<&A::offset>},
      {"alpha", {leaky_relu, elu, gemm}, in_attributes<&A::alpha>},
      {"beta", {softmax, log_softmax, gemm}, in_attributes<&A::beta>},
      {"keep_dims", ops::reductions | OpSet{fully_connected}, in_attributes<&A::keep_dims>},
      {"shuffled_weights", {fully_connected}, in_attributes<&A::shuffled_weights>},
      {"align_corners", ops::resizes, in_attributes<&A::align_corners>},
      {"half_pixel_centers", ops::resizes, in_attributes<&A::half_pixel_centers>},
      {"adj_x", {batch_matmul}, in_attributes<&A::adj_x>},
      {"adj_y", {batch_matmul}, in_attributes<&A::adj_y>},
      {"approximate", {gelu}, in_attributes<&A::approximate>},
      {"mode", {mirror_pad}, [](OpView& op, const AttributeValue& value) { assign_mirror_mode(op.attributes, value); }},
      {"pot_scale_int16", {add, sub}, in_attributes<&A::pot_scale_int16>},
      {"cell_clip", lstms, in_attributes<&A::cell_clip>},
      {"proj_clip", lstms, in_attributes<&A::proj_clip>},
      {"time_major", recurrent - OpSet{lstm, rnn}, in_attributes<&A::time_major>},
      {"diagonal_recurrent", {unidirectional_sequence_lstm}, in_attributes<&A::diagonal_recurrent>},
      {"fast_math", {conv_2d}, set_field<&OpView::library, &LibraryOptions::fast_math>},

      {"kernel", tosa_ops::pools, in_kernel<&Kernel::size>},
      {"stride", tosa_ops::windowed, set_along_window<&Kernel::stride, &TosaOptions::Depth::stride>},
      {"dilation", tosa_ops::forward_convolutions, set_along_window<&Kernel::dilation, &TosaOptions::Depth::dilation>},
      {"pad", tosa_ops::forward_convolutions | tosa_ops::pools, set_tosa_padding},
      {"out_pad", {tosa_transpose_conv2d}, set_tosa_padding},
      {"acc_type", tosa_ops::convolutions | OpSet{tosa_avg_pool2d}, in_tosa<&T::acc_type>},
      {"local_bound", tosa_ops::convolutions | tosa_ops::transforms, in_tosa<&T::local_bound>},
      {"axis", tosa_ops::along_an_axis, in_attributes<&A::axis>},
      {"nan_mode",
       {tosa_argmax, tosa_max_pool2d, tosa_clamp, tosa_maximum, tosa_minimum, tosa_reduce_max, tosa_reduce_min},
       in_tosa<&T::nan_mode>},
      {"min_val", {tosa_clamp}, in_tosa<&T::min_val>},
      {"max_val", {tosa_clamp}, in_tosa<&T::max_val>},
      {"perms", {tosa_transpose}, in_tosa<&T::perms>},
      {"mode", {tosa_resize}, in_tosa<&T::mode>},
      {"round", {tosa_arithmetic_right_shift}, in_tosa<&T::round>},
      {"inverse", {tosa_fft2d}, in_tosa<&T::inverse>},
      {"scale32", {tosa_rescale}, in_tosa<&T::scale32>},
      {"rounding_mode", {tosa_rescale}, in_tosa<&T::rounding_mode>},
      {"per_channel", {tosa_rescale}, in_tosa<&T::per_channel>},
      {"input_unsigned", {tosa_rescale}, in_tosa<&T::input_unsigned>},
      {"output_unsigned", {tosa_rescale}, in_tosa<&T::output_unsigned>},
  });
}

inline constexpr auto named_attributes = make_named_attributes();

/// The attributes that an operator of this type takes.
inline std::vector<std::string_view> attribute_names(OpType type) {
  std::vector<std::string_view> names;
  for (const NamedAttribute& attribute : named_attributes) {
    if (attribute.operators.contains(type)) names.push_back(attribute.name);
  }
  return names;
}

/// As set_attribute(), but the caller says in the Error which attribute it was.
inline void set_named(OpView& op, std::string_view attribute, const AttributeValue& value) {
  for (const NamedAttribute& each : named_attributes) {
    if (each.name == attribute && each.operators.contains(op.type)) return each.set(op, value);
  }

  std::string known;
  for (const std::string_view each : attribute_names(op.type)) known.append(known.empty() ? "" : ", ").append(each);
  const bool axis_is_input = attribute == "axis" && (ops::reductions | OpSet{ops::arg_max, ops::arg_min, ops::split,
                                                                             ops::split_v, ops::expand_dims})
                                                        .contains(op.type);
  if (axis_is_input)
    throw Error(ErrorCode::unknown_name, std::string{name(op.type)} + " takes its axis as a constant input");
  throw Error(ErrorCode::unknown_name,
              std::string{name(op.type)} + " has no such attribute; it has " + (known.empty() ? "none" : known));
}

inline void set_named(Operator& op, std::string_view attribute, const AttributeValue& value) {
  OpView options{op.type, {}, {}, op.kernel, op.activation, op.attributes, {}, {}, op.library};
  options.tosa = op.tosa;
  set_named(options, attribute, value);
  op.kernel = options.kernel;
  op.activation = options.activation;
  op.attributes = options.attributes;
  op.library = options.library;
  op.tosa = options.tosa;
}

}  // namespace detail

/// Gives the attributes that only repeat what the operands say their values. Call it before set_attribute().
template <class Op>
void set_implied_attributes(Op& op) {
  if (op.type == OpType::pack) op.attributes.count = static_cast<std::int32_t>(op.inputs.size());
  if (OpSet{ops::split, ops::split_v, ops::unpack}.contains(op.type)) {
    op.attributes.count = static_cast<std::int32_t>(op.outputs.size());
  }
}

/// Sets an attribute of an Operator or an OpView by the name that docs/operator-json.md gives it:
///
///     set_attribute(conv, "padding", "same");
///
/// Throws Error if the operator's type has no such attribute or the value is of the wrong kind. Whether
/// the value makes sense, as a stride of 0 does not, is for the rules to say.
template <class Op>
void set_attribute(Op& op, std::string_view attribute, const AttributeValue& value) {
  try {
    detail::set_named(op, attribute, value);
  } catch (const Error& error) {
    throw error.within("attribute " + std::string{attribute});
  }
}

}  // namespace opgate
