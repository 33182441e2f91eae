#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include <opgate/frontend/detail/nnapi/reader.hpp>
#include <opgate/shape/detail/lstm_operands.hpp>
#include <opgate/shape/infer.hpp>

/// What a signature cannot say: how operands bear on each other, the inputs that a layer needs and
/// NNAPI leaves implicit, and the shapes of the outputs.
namespace opgate::nnapi::detail {

inline std::vector<TensorView> views_of(std::span<const Use> uses) {
  std::vector<TensorView> views;
  views.reserve(uses.size());
  for (const Use& use : uses) views.push_back(use.view);
  return views;
}

/// The shape of the draft's outputs, which all have the same, unless it depends on run-time values.
inline Inferred infer(const Draft& draft) {
  const HeldOpView op{options_of(draft.type, draft.parameters), views_of(draft.inputs), {}};
  const Inferred inferred = infer_shape(op);
  if (!inferred.inconsistent()) return inferred;
  const Place& place = draft.places[std::min<std::size_t>(inferred.culprit.index, draft.places.size() - 1)];
  const TensorView& culprit = op[inferred.culprit];
  if (inferred.culprit == op.data_operand() || (culprit.constant() && culprit.type == DataType::int32)) {
    place.refuse(demands::consistent_shapes, "{} ({}): {}; the data is {}", inferred.fault, op.data().shape);
  }
  place.refuse(demands::consistent_shapes, "{} ({}) is {} and the data is {}: {}", culprit.shape, op.data().shape,
               inferred.fault);
}

/// A bias has the scale of the products that it is added to. NNAPI leaves that out for per-channel
/// weights, and otherwise lets it be a little off.
inline void settle_bias_scale(const TensorView& data, const TensorView& weights, TensorView& bias, Tensors& tensors) {
  constexpr float tolerance = 0.01F;
  if (bias.type != DataType::int32 || !data.quantization.present() || !weights.quantization.present()) return;
  std::vector<float> scales;
  for (const float scale : weights.quantization.scales()) scales.push_back(scale * data.quantization.scale());
  const bool left_out = weights.quantization.per_axis() || !bias.quantization.present();
  if (!left_out && std::abs(bias.quantization.scale() - scales[0]) > tolerance * scales[0]) return;
  const std::vector<std::int64_t> zero_points(scales.size());
  bias.quantization = {tensors.keep<float>(scales), tensors.keep<std::int64_t>(zero_points)};
}

inline void complete_bias(Draft& draft, Tensors& tensors) {
  const OpView op{.type = draft.type};
  const std::size_t position = op.bias_operand().index;
  const TensorView& weights = draft.inputs[1].view;
  TensorView& bias = draft.inputs[position].view;
  const int channel_axis = draft.type == OpType::depthwise_conv_2d ? 3 : 0;
  if (const std::int64_t channels = weights.shape[channel_axis]; bias.elements() != channels) {
    draft.places[position].refuse(demands::consistent_shapes, "{} ({}) has {} entries for {} channels", bias.elements(),
                                  channels);
  }
  if (weights.quantization.per_axis() && weights.quantization.axis() != channel_axis) {
    draft.places[1].refuse(demands::operand_data, "{} ({}) has its scales along axis {}, not {}",
                           weights.quantization.axis(), channel_axis);
  }
  settle_bias_scale(draft.inputs[op.data_operand().index].view, weights, bias, tensors);
}

inline void verify_convolution(const Draft& draft) {
  const TensorView& image = draft.inputs[0].view;
  const TensorView& filter = draft.inputs[1].view;
  const std::int64_t groups = draft.parameters.count;
  if (image.channels() != filter.channels() * groups) {
    draft.places[1].refuse(demands::consistent_shapes, "{} ({}) covers {} channels, but the data has {}",
                           filter.channels() * groups, image.channels());
  }
  // Every group would share all of an image's scales.
  if (groups > 1 && (image.quantization.per_axis() || draft.outputs[0].view.quantization.per_axis())) {
    draft.places[0].refuse(demands::operand_type, "{} ({}) or the result has a scale for each channel");
  }
  if (image.layout == Layout::nchw && !filter.constant()) {
    draft.places[1].refuse(demands::constant_operand, "{} ({}) is not constant, and the layout is NCHW");
  }
}

inline void complete_depthwise(Draft& draft) {
  const TensorView& filter = draft.inputs[1].view;
  if (filter.batch() != 1) {
    draft.places[1].refuse(demands::consistent_shapes, "{} ({}) is {}, but must begin with 1", filter.shape);
  }
  draft.parameters.multiplier = static_cast<std::int32_t>(ceil_div(filter.channels(), draft.inputs[0].view.channels()));
}

/// Refuses a given output shape that the scheme's padding does not lead to.
inline void verify_transposed_shape(const Draft& draft) {
  const Dims wanted = infer(draft).dims;
  const TensorView output{.shape = wanted.shape(), .layout = draft.outputs[0].view.layout};
  const TensorView& filter = draft.inputs[1].view;
  const auto total_padding = [&draft](std::int64_t size, std::int64_t taps, std::int64_t stride) {
    if (draft.parameters.scheme != Parameters::same_padding) return 0;
    const std::int64_t total = (ceil_div(size, stride) - 1) * stride + taps - size;
    if (total < 0) draft.places[0].refuse(demands::converter_limit, "{} ({}) calls for a padding of {}", total);
    return static_cast<std::int32_t>(total);
  };
  Draft padded = draft;
  padded.inputs[0] = {};
  padded.parameters.scheme = Parameters::explicit_padding;
  padded.parameters.top = total_padding(output.height(), filter.height(), draft.parameters.stride_h);
  padded.parameters.left = total_padding(output.width(), filter.width(), draft.parameters.stride_w);
  if (const Dims reached = infer(padded).dims; !(reached == wanted)) {
    draft.places[0].refuse(demands::consistent_shapes, "{} ({}) holds {}, but the other inputs give {}", wanted,
                           reached);
  }
}

inline void complete_transposed(Draft& draft, Tensors& tensors) {
  if (draft.inputs[0].view.present()) return verify_transposed_shape(draft);
  draft.set_input(0, tensors.add_list(infer(draft).dims, "output shape"));
}

inline void complete_resize(Draft& draft, Tensors& tensors) {
  const Parameters& given = draft.parameters;
  const Place width{opgate::Operand::input(1), "width"};
  const Place height{opgate::Operand::input(2), "height"};
  if ((given.width > 0) != (given.height > 0)) height.refuse(demands::operand_type, "{} ({}) lacks the width's type");
  const auto resized = [](const Place& place, std::int64_t size, float scale) {
    const double scaled = std::floor(static_cast<float>(size) * scale);
    if (scaled >= 1 && scaled <= int32_max) return static_cast<std::int64_t>(scaled);
    place.refuse(demands::parameter_range, "{} ({}) holds {}, which gives a size of {}", scale, scaled);
  };
  const TensorView& image = draft.inputs[0].view;
  const Dims size = given.width > 0 ? Dims{given.height, given.width}
                                    : Dims{resized(height, image.height(), given.height_scale),
                                           resized(width, image.width(), given.width_scale)};
  draft.set_input(1, tensors.add_list(size, "size"));
}

inline void complete_transpose(Draft& draft, Tensors& tensors) {
  if (draft.inputs.size() > 1) return;
  Dims reversed;
  for (int axis = draft.inputs[0].view.rank(); axis-- > 0;) reversed.push_back(axis);
  draft.set_input(1, tensors.add_list(reversed, "permutation"));
}

inline void verify_shrunk_axes(const Draft& draft) {
  for (std::size_t axis = 0; axis < draft.inputs[1].view.value_count(); ++axis) {
    const auto entry = [&](std::size_t list) { return draft.inputs[list].view.integer(axis); };
    const bool shrunk = ((draft.parameters.shrink_mask >> axis) & 1) != 0;
    if (!shrunk || (entry(3) >= 0 && std::abs(entry(2) - entry(1)) <= 1)) continue;
    refuse(demands::converter_limit, "shrunk axis {} runs from {} to {} by {}, not forwards over one element", axis,
           entry(1), entry(2), entry(3));
  }
}

inline void verify_shuffle(const Draft& draft) {
  const Shape& shape = draft.inputs[0].view.shape;
  const std::int64_t size = shape[*opgate::detail::shapes::resolve_axis(draft.parameters.axis, shape.rank())];
  if (size % draft.parameters.count == 0) return;
  refuse(demands::consistent_shapes, "input 1 (groups) holds {}, which does not divide {}", draft.parameters.count,
         size);
}

inline void verify_dequantize(const Draft& draft) {
  if (const int axis = draft.inputs[0].view.quantization.axis(); axis != 0) {
    draft.places[0].refuse(demands::converter_limit, "{} ({}) has its scales along axis {}, not 0", axis);
  }
}

inline void verify_block_size(const Draft& draft) {
  if (draft.parameters.block == 1) refuse(demands::converter_limit, "input 1 (block size) is 1, which moves nothing");
}

/// Each operand's sizes follow from those of the data and the two states.
inline void verify_lstm(const Draft& draft) {
  using opgate::detail::lstm_cell_state;
  using opgate::detail::LstmPart;
  constexpr std::size_t projection = 16, recurrent_to_input = 5, input_gate_bias = 12;
  const Shape& data = draft.inputs[0].view.shape;
  const std::int64_t batch = data[draft.parameters.time_major != 0 ? 1 : 0];
  const std::int64_t units = draft.inputs[lstm_cell_state].view.shape[1];
  const bool projects = draft.inputs[projection].view.present();
  const std::int64_t results = projects ? draft.inputs[lstm_cell_state - 1].view.shape[1] : units;
  const auto wanted = [&](std::size_t input) -> Dims {
    switch (opgate::detail::lstm_part(input)) {
      case LstmPart::weights:
        if (input == projection) return {results, units};
        return {units, input < recurrent_to_input ? data.from_end(0) : results};
      case LstmPart::projection_bias: return {results};
      case LstmPart::output_state: return {batch, results};
      case LstmPart::cell_state: return {batch, units};
      default: return {units};
    }
  };
  for (std::size_t input = 1; input < draft.inputs.size(); ++input) {
    const TensorView& tensor = draft.inputs[input].view;
    if (tensor.present() && !(wanted(input) == tensor.shape)) {
      draft.places[input].refuse(demands::consistent_shapes, "{} ({}) is {}, not {}", tensor.shape, wanted(input));
    }
  }
  for (const std::size_t input : {recurrent_to_input, input_gate_bias}) {
    if (draft.inputs[input].view.present() != draft.inputs[1].view.present()) {
      refuse(demands::operand_count, "inputs 1, 5 and 12, which make the input gate, must be given together");
    }
  }
}

inline void complete_inputs(Draft& draft, Tensors& tensors) {
  if (ops::weighted.contains(draft.type)) complete_bias(draft, tensors);
  switch (draft.type) {
    case OpType::conv_2d: return verify_convolution(draft);
    case OpType::depthwise_conv_2d: return complete_depthwise(draft);
    case OpType::transpose_conv: return complete_transposed(draft, tensors);
    case OpType::resize_bilinear:
    case OpType::resize_nearest_neighbor: return complete_resize(draft, tensors);
    case OpType::transpose: return complete_transpose(draft, tensors);
    case OpType::strided_slice: return verify_shrunk_axes(draft);
    case OpType::channel_shuffle: return verify_shuffle(draft);
    case OpType::lstm:
    case OpType::unidirectional_sequence_lstm: return verify_lstm(draft);
    case OpType::dequantize: return verify_dequantize(draft);
    case OpType::depth_to_space:
    case OpType::space_to_depth: return verify_block_size(draft);
    default: return;
  }
}

/// Whether a shape agrees with a declared one, in which 0 stands for any size and no dimensions for any shape.
inline bool agrees(const Shape& declared, const Dims& shape) {
  bool same = declared.rank() == 0 || declared.rank() == shape.rank();
  for (int axis = 0; same && axis < declared.rank(); ++axis)
    same = declared[axis] == 0 || declared[axis] == shape[axis];
  return same;
}

/// An LSTM also gives its two states: a sequence after its result, and a step before that and after any scratch buffer.
inline Inferred output_shape(const Draft& draft, std::size_t position, const Inferred& usual) {
  using opgate::detail::lstm_cell_state;
  const bool step = draft.type == OpType::lstm;
  if (!step && (draft.type != OpType::unidirectional_sequence_lstm || position == 0)) return usual;
  const Shape& cell = draft.inputs[lstm_cell_state].view.shape;
  if (position == (step ? draft.outputs.size() - 2 : 2)) return Dims{cell};
  if (step && position + 4 == draft.outputs.size())
    return Dims{cell[0], cell[1] * (draft.inputs[1].view.present() ? 4 : 3)};
  return Dims{draft.inputs[lstm_cell_state - 1].view.shape};
}

/// Gives each dynamic output its shape, and holds each static one to the same.
inline void complete_outputs(Draft& draft, Tensors& tensors) {
  const Inferred usual = infer(draft);
  for (std::size_t position = 0; position < draft.outputs.size(); ++position) {
    const Inferred inferred = output_shape(draft, position, usual);
    // An NNAPI tensor cannot have rank 0: a single element is [1].
    const Dims shape = inferred.dims.rank() == 0 && draft.type != OpType::rank ? Dims{1} : inferred.dims;
    const Place place{opgate::Operand::output(position), "result"};
    Use& output = draft.outputs[position];
    const auto index = static_cast<OperandIndex>(output.id);
    if (tensors.defined(index)) place.refuse(demands::data_flow, "{} ({}), operand {}, is written twice", index);
    tensors.define(index);
    if (!inferred.known()) {
      if (!tensors.shaped(index)) place.refuse(demands::known_shape, "{} ({}) has a shape that cannot be inferred");
      continue;
    }
    if (!agrees(output.view.shape, shape)) {
      place.refuse(demands::consistent_shapes, "{} ({}) is {}, but the inputs give {}", output.view.shape, shape);
    }
    if (shape.shape().elements() == 0) place.refuse(demands::converter_limit, "{} ({}) would be empty: {}", shape);
    if (const auto sizes = shape.shape().stored(); std::ranges::find(sizes, int32_max) != sizes.end()) {
      place.refuse(demands::converter_limit, "{} ({}) would have an axis of {} or more", int32_max);
    }
    tensors.set_shape(index, shape);
    output.view.shape = tensors.use(index).view.shape;
  }
  // As in TFLite, the layer's result comes first.
  if (draft.type == OpType::lstm) std::ranges::rotate(draft.outputs, draft.outputs.end() - 1);
}

}  // namespace opgate::nnapi::detail
