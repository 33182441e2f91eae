#pragma once

#include <algorithm>

#include <opgate/kernel/detail/edge.hpp>
#include <opgate/rules/acl/arithmetic.hpp>

namespace opgate::detail::acl {

inline void fill_quantization(kernel::TensorInfo& output, const kernel::Call& call) {
  const kernel::TensorInfo& input = call.inputs.front();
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

/// Gives the outputs the shape and type that they lack, from the inference that the rules check them
/// against. What cannot be inferred is left for a rule to explain.
inline void fill_outputs(kernel::Call& call) {
  const kernel::TensorInfo& input = call.inputs.front();
  kernel::TensorInfo& output = call.output;
  if (!call.options.in_place && (output.empty() || output.type == Element::unknown)) {
    const Operator op = to_operator(call);
    const auto view = op.view();
    if (output.type == Element::unknown) {
      output.type = output_type(view);
      output.fixed_point_position = input.fixed_point_position;
    }
    fill_quantization(output, call);

    const Inferred inferred = output_shape(view);
    const Shape shape = inferred.dims.shape();
    if (output.empty() && inferred.known() &&
        std::ranges::all_of(shape.stored(), [](std::int32_t n) { return n > 0; })) {
      output.shape = x_first(shape);
      output.layout = call.type == OpType::col2im ? Layout::nchw : input.layout;
      output.channels = input.channels;
    }
  }
  if (call.indices && call.indices->empty()) call.indices->shape = output_of(call).shape;
  if (call.indices && call.indices->type == Element::unknown) call.indices->type = Element::u32;
}

}  // namespace opgate::detail::acl
