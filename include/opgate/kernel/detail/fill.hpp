#pragma once

#include <algorithm>
#include <cstddef>

#include <opgate/kernel/detail/edge.hpp>
#include <opgate/rules/acl/arithmetic.hpp>

namespace opgate::detail::acl {

inline const kernel::TensorInfo& data_of(const kernel::Call& call) {
  return call.inputs[selects.contains(call.type) ? 1 : 0];
}

inline void fill_quantization(kernel::TensorInfo& output, const kernel::Call& call) {
  const kernel::TensorInfo& input = data_of(call);
  if (!output.scales.empty() || output.type != input.type) return;
  const bool softmax = call.type == OpType::softmax || call.type == OpType::log_softmax;
  if (const auto fixed = fixed_output(call.type, output.type); fixed && softmax) {
    output.scales = {fixed->scale()};
    output.offset = static_cast<std::int32_t>(fixed->offset);
  } else {
    output.scales = input.scales;
    output.offset = input.offset;
  }
}

inline void fill_output(const kernel::Call& call, const OpView& view, std::size_t index, kernel::TensorInfo& output) {
  const kernel::TensorInfo& input = data_of(call);
  if (output.type == Element::unknown) {
    output.type = output_type(view);
    output.fixed_point_position = input.fixed_point_position;
  }
  fill_quantization(output, call);

  const Inferred inferred = output_shape(view, index);
  const Shape shape = inferred.dims.shape();
  if (output.empty() && inferred.known() && std::ranges::all_of(shape.stored(), [](std::int32_t n) { return n > 0; })) {
    output.shape = x_first(shape);
    output.layout = call.type == OpType::col2im ? Layout::nchw : input.layout;
    output.channels = input.channels;
  }
}

/// Gives the outputs the shape and type that they lack, from the inference that the rules check them
/// against. What cannot be inferred is left for a rule to explain.
inline void fill_outputs(kernel::Call& call) {
  const auto unset = [](const kernel::TensorInfo& info) { return info.empty() || info.type == Element::unknown; };
  if (call.inputs.empty()) return;
  if (!call.options.in_place && (unset(call.output) || std::ranges::any_of(call.more_outputs, unset))) {
    const Operator op = to_operator(call);
    const auto view = op.view();
    for (std::size_t i = 0; i <= call.more_outputs.size(); ++i) {
      kernel::TensorInfo& output = i == 0 ? call.output : call.more_outputs[i - 1];
      if (unset(output)) fill_output(call, view, i, output);
    }
  }
  if (call.indices && call.indices->empty()) call.indices->shape = output_of(call).shape;
  if (call.indices && call.indices->type == Element::unknown) call.indices->type = Element::u32;
}

}  // namespace opgate::detail::acl
