#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/compiler/program.hpp>
#include <opgate/graph/error.hpp>

/// Whether a program means anything. One that passes reads and writes nothing out of bounds.
/// Each `fault_in` gives static text, or null if all is well.
namespace opgate::detail {

/// What a primitive may refer to.
struct Storage {
  std::span<const std::int64_t> buffers;
  std::span<const std::byte> constants;

  bool has_buffer(std::int32_t buffer) const { return buffer >= 0 && buffer < std::ssize(buffers); }
  bool has_constants(std::int64_t offset, std::int64_t size) const {
    return offset >= 0 && size <= std::ssize(constants) - offset;
  }
};

inline const char* fault_in(const FeatureMap& map, const Storage& storage) {
  if (!feature_map_types.contains(map.type)) return "a feature map has a type that no primitive takes";
  if (map.height < 1 || map.width < 1 || map.depth < 1) return "a feature map is empty";
  if (map.buffer != constant_buffer && !storage.has_buffer(map.buffer)) return "a feature map names no buffer";
  const std::int64_t size = element_size(map.type);
  if (map.offset % size != 0 || map.row_stride % size != 0 || map.column_stride % size != 0) {
    return "an offset or a stride is not a multiple of the element size";
  }
  std::int64_t first = map.offset;
  std::int64_t end = saturating_add(map.offset, map.depth * size);
  for (const std::int64_t reach :
       {saturating_mul(map.row_stride, map.height - 1), saturating_mul(map.column_stride, map.width - 1)}) {
    std::int64_t& bound = reach < 0 ? first : end;
    bound = saturating_add(bound, reach);
  }
  const std::int64_t bytes =
      map.buffer == constant_buffer ? std::ssize(storage.constants) : storage.buffers[map.buffer];
  return first >= 0 && end <= bytes ? nullptr : "a feature map lies outside its buffer";
}

/// The hardware derives how much it reads from the output, so the input must be exactly that.
inline const char* fault_in_window(const Primitive& primitive) {
  const auto [size, stride, dilation, padding, border] = primitive.kernel;
  const auto fits = [](std::int64_t inputs, std::int64_t outputs, std::int64_t span, std::int64_t step,
                       std::int64_t before, std::int64_t after) {
    return before >= 0 && after >= 0 &&
           (outputs - 1) * step + span == saturating_add(inputs, saturating_add(before, after));
  };
  if (std::min({size.h, size.w, stride.h, stride.w, dilation.h, dilation.w}) < 1) return "the window is empty";
  const FeatureMap& input = primitive.input;
  const FeatureMap& output = primitive.output;
  if (!fits(input.height, output.height, dilated(size.h, dilation.h), stride.h, border.top, border.bottom) ||
      !fits(input.width, output.width, dilated(size.w, dilation.w), stride.w, border.left, border.right)) {
    return "the window does not cover the padded input exactly";
  }
  if (primitive.type != PrimitiveType::conv && input.depth != output.depth) return "the depths differ";
  const bool always_meets_input = dilation == Extent{} && std::max(border.top, border.bottom) < size.h &&
                                  std::max(border.left, border.right) < size.w;
  return has_weights(primitive.type) || always_meets_input ? nullptr : "a pool's window can miss its input";
}

inline const char* fault_in_shapes(const Primitive& primitive) {
  if (has_window(primitive.type)) return fault_in_window(primitive);
  const FeatureMap& a = primitive.input;
  const FeatureMap& b = primitive.input2;
  const FeatureMap& output = primitive.output;
  const std::int32_t depth = primitive.type == PrimitiveType::reduce_sum ? 1 : a.depth;
  if (output.height != a.height || output.width != a.width || output.depth != depth) {
    return "the output's shape does not follow from the input's";
  }
  const auto fits = [](std::int32_t size, std::int32_t full) { return size == full || size == 1; };
  const bool broadcasts = fits(b.height, a.height) && fits(b.width, a.width) && fits(b.depth, a.depth);
  return !is_binary(primitive.type) || broadcasts ? nullptr : "the second input does not broadcast to the first";
}

inline const char* fault_in_weights(const Primitive& primitive, const Storage& storage) {
  const Weights& weights = primitive.weights;
  const std::int64_t channels = primitive.output.depth;
  if (weights.type != DataType::int8 && weights.type != DataType::uint8) return "the weights are not 8-bit";
  if (!range_of(weights.type).contains(weights.zero_point)) return "the weights' zero point is outside their type";
  if (!storage.has_constants(weights.values, saturating_mul(taps_of(primitive), channels)) ||
      !storage.has_constants(weights.biases, channels * 8) ||
      !storage.has_constants(weights.multipliers, channels * 4) || !storage.has_constants(weights.shifts, channels)) {
    return "the weights, biases or scales lie outside the constants";
  }
  const auto too_far = [](std::byte shift) { return std::to_integer<int>(shift) > Scale::max_shift; };
  const auto shifts = storage.constants.subspan(weights.shifts, channels);
  return std::ranges::any_of(shifts, too_far) ? "a channel's shift is out of range" : nullptr;
}

/// Whether the hardware multiplies by Primitive::scale, or at least shifts by it.
constexpr bool takes_shift(const Primitive& primitive) {
  using enum PrimitiveType;
  const PrimitiveType type = primitive.type;
  if (type == average_pool) return primitive.kernel.border.empty();
  return type == reduce_sum || type == abs || type == lrelu || type == add || type == sub || type == mul;
}
constexpr bool takes_multiplier(const Primitive& primitive) {
  return takes_shift(primitive) && !(is_binary(primitive.type) && primitive.input.type == DataType::int32);
}
constexpr bool takes_rounding(const Primitive& primitive) {
  return takes_shift(primitive) || has_weights(primitive.type);
}
constexpr bool takes_clamp(const Primitive& primitive) {
  return primitive.function == OutputFunction::clamp && primitive.output.type != DataType::int32;
}

inline const char* fault_in_scales(const Primitive& primitive) {
  const Scale scale = primitive.scale;
  if (!Range{0, Scale::max_shift}.contains(scale.shift)) return "the shift is out of range";
  if ((scale.shift != 0 && !takes_shift(primitive)) || (scale.multiplier != 1 && !takes_multiplier(primitive))) {
    return "it has a scale that this primitive would ignore";
  }
  if (!primitive.input_scale) return nullptr;
  const bool adds = primitive.type == PrimitiveType::add || primitive.type == PrimitiveType::sub;
  if (!adds || primitive.input.type == DataType::int32) return "only an 8- or 16-bit add or sub scales an input";
  const Range shifts{0, Scale::max_shift - input_scale_bits(primitive.input.type)};
  const bool sound =
      Range{0, 1}.contains(primitive.input_scale->input) && shifts.contains(primitive.input_scale->scale.shift);
  return sound ? nullptr : "the input's scale is out of range";
}

inline const char* fault_in_function(const Primitive& primitive, const Storage& storage) {
  const DataType type = primitive.output.type;
  const Range clamp = primitive.clamp;
  switch (primitive.function) {
    case OutputFunction::clamp:
      if (type == DataType::int32) return clamp == Primitive::widest_clamp ? nullptr : "an int32 output has no clamp";
      return clamp.min <= clamp.max && range_of(type).contains(clamp.min) && range_of(type).contains(clamp.max)
                 ? nullptr
                 : "the clamp is not a range of the output's type";
    case OutputFunction::table:
      return storage.has_constants(primitive.table, table_bytes(type)) ? nullptr
                                                                       : "the table lies outside the constants";
    default: return type == DataType::int16 ? nullptr : "tanh and sigmoid give int16";
  }
}

inline const char* fault_in(const Primitive& primitive, const Storage& storage) {
  if (primitive.type > PrimitiveType::shr || primitive.function > OutputFunction::sigmoid)
    return "it is of no known type";
  if (primitive.output.buffer == constant_buffer) return "it writes to the constants";
  const char* fault = fault_in(primitive.input, storage);
  if (fault == nullptr && is_binary(primitive.type)) fault = fault_in(primitive.input2, storage);
  if (fault == nullptr) fault = fault_in(primitive.output, storage);
  if (fault == nullptr) fault = fault_in_shapes(primitive);
  if (fault == nullptr && has_weights(primitive.type)) fault = fault_in_weights(primitive, storage);
  if (fault == nullptr) fault = fault_in_scales(primitive);
  return fault != nullptr ? fault : fault_in_function(primitive, storage);
}

inline const char* fault_in_ports(const ProgramSegment& segment, const Storage& storage) {
  const auto out_of_range = [](std::int64_t size) { return !Range{0, program_limits::buffer_bytes}.contains(size); };
  if (std::ranges::any_of(segment.buffers, out_of_range)) return "a buffer's size is out of range";
  std::vector<bool> taken(segment.buffers.size());
  for (const std::vector<Port>* ports : {&segment.inputs, &segment.outputs, &segment.variables}) {
    for (const Port& port : *ports) {
      if (!storage.has_buffer(port.buffer) || taken[port.buffer]) return "a port has no buffer of its own";
      if (element_size(port.type) == 0 || port.byte_size() != segment.buffers[port.buffer]) {
        return "a port's type and shape do not fill its buffer";
      }
      taken[port.buffer] = true;
    }
  }
  return nullptr;
}

/// As a path into program.json.
inline std::string locate(std::size_t segment) { return "segments[" + std::to_string(segment) + "]"; }
inline std::string locate(std::size_t segment, std::size_t primitive) {
  return locate(segment) + ".primitives[" + std::to_string(primitive) + "]";
}

inline void require_consistent(const Program& program) {
  std::int64_t primitives = 0;
  for (const ProgramSegment& segment : program.segments) primitives += std::ssize(segment.primitives);
  if (primitives > program_limits::primitives) {
    throw Error(ErrorCode::over_limit,
                "more than " + std::to_string(program_limits::primitives) + " primitives, which is the limit");
  }
  std::int64_t weight_bytes = 0;
  for (std::size_t s = 0; s < program.segments.size(); ++s) {
    const ProgramSegment& segment = program.segments[s];
    const Storage storage{segment.buffers, program.constants};
    if (const char* fault = fault_in_ports(segment, storage)) throw Error(ErrorCode::damaged, locate(s) + ": " + fault);
    for (std::size_t p = 0; p < segment.primitives.size(); ++p) {
      if (const char* fault = fault_in(segment.primitives[p], storage))
        throw Error(ErrorCode::damaged, locate(s, p) + ": " + fault);
      weight_bytes = saturating_add(weight_bytes, weight_bytes_of(segment.primitives[p]));
      if (weight_bytes > program_limits::weight_bytes) {
        throw Error(ErrorCode::over_limit, "the primitives read more than " +
                                               std::to_string(program_limits::weight_bytes) +
                                               " bytes of weights between them, which is the limit");
      }
    }
  }
}

}  // namespace opgate::detail
