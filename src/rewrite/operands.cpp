#include "rewrite/operands.hpp"

#include <algorithm>
#include <cmath>

#include <opgate/core/decide.hpp>
#include <opgate/shape/infer.hpp>

namespace opgate::detail::rewriting {
namespace {

int axis_within(std::int64_t axis, int rank) {
  const std::optional<int> resolved = shapes::resolve_axis(axis, rank);
  expect(resolved.has_value(), "an axis is out of range");
  return *resolved;
}

/// A view does not show which axes a SQUEEZE names, but its stored shapes do.
std::optional<Dims> squeezed_shape(const OpView& stored, const OpView& op) {
  const TensorView &from = stored.input(), &to = stored.output();
  if (from.shape == op.input().shape && from.elements() == to.elements()) return Dims{to.shape};
  if (from.rank() != op.input().rank()) return std::nullopt;
  Dims dims;
  for (int axis = 0; axis < from.rank(); ++axis) {
    const int next = dims.rank();
    if (next < to.rank() && from.shape[axis] == to.shape[next] && from.is_dynamic(axis) == to.is_dynamic(next)) {
      dims.push_back(op.input().shape[axis]);
    }
  }
  const bool fits = dims.rank() == to.rank() && dims.shape().elements() == op.input().elements();
  return fits ? std::optional{dims} : std::nullopt;
}

void pick_strided(const OpView& op, Picks& picks) {
  const Attributes& masks = op.attributes;
  const Sizes begins = integers_of(op.input(1)), strides = integers_of(op.input(3));
  const auto has = [](std::int32_t mask, std::size_t entry) { return (mask >> entry & 1) != 0; };
  expect(infer_shape(op).known());
  std::size_t axis = 0;
  for (std::size_t entry = 0; entry < begins.size(); ++entry) {
    if (has(masks.ellipsis_mask, entry)) {
      axis = picks.size();
      for (std::size_t later = entry + 1; later < begins.size(); ++later)
        axis -= has(masks.new_axis_mask, later) ? 0 : 1;
    } else if (!has(masks.new_axis_mask, entry)) {
      const std::int64_t size = std::ssize(picks[axis]), step = strides[entry];
      const std::int64_t open_begin = step > 0 ? 0 : size - 1;
      const std::int64_t begin =
          has(masks.begin_mask, entry) ? open_begin : shapes::slice_bound(begins[entry], size, step > 0);
      const bool shrinks = has(masks.shrink_axis_mask, entry);
      picks[axis++] = counting(shrinks ? 1 : shapes::strided_length(op, static_cast<int>(entry), size), begin, step);
    }
  }
}

void pick_part(const OpView& op, std::size_t output, Picks& picks) {
  const bool unpacks = op.type == OpType::unpack;
  const std::int64_t named =
      unpacks ? op.attributes.axis : integers_of(op.input(op.type == OpType::split ? 0 : 2)).at(0);
  const int axis = axis_within(named, op.data().rank());
  const auto length = [&](std::size_t part) { return unpacks ? 1 : op.output(part).shape[axis]; };
  std::int64_t first = 0;
  for (std::size_t part = 0; part < output; ++part) first += length(part);
  picks[axis] = counting(length(output), first);
}

Sizes mirrored(std::int64_t size, std::int64_t before, std::int64_t after, bool reflect) {
  const std::int64_t edge = reflect ? 0 : 1;
  Sizes indices = counting(before + size + after, -before);
  for (std::int64_t& index : indices) {
    if (index < 0 || index >= size) index = index < 0 ? -index - edge : 2 * (size - 1) - index + edge;
  }
  return indices;
}

float resize_scale(const OpView& op, int axis) {
  const std::int64_t to = op.output().shape[axis], ends = op.attributes.align_corners && to > 1 ? 1 : 0;
  return static_cast<float>(op.input().shape[axis] - ends) / static_cast<float>(to - ends);
}

/// None if a bilinear resize blends any pixels.
std::optional<Sizes> resized(const OpView& op, int axis) {
  std::vector<double> points;
  if (op.type == OpType::resize_bilinear) points = sample_points(op, axis);
  for (std::int64_t i = std::ssize(points); i < op.output().shape[axis]; ++i) {
    const float point =
        (static_cast<float>(i) + (op.attributes.half_pixel_centers ? 0.5F : 0)) * resize_scale(op, axis);
    points.push_back(op.attributes.align_corners ? std::round(point) : std::floor(point));
  }
  Sizes indices;
  for (const double point : points) {
    const double within = std::clamp(point, 0.0, static_cast<double>(op.input().shape[axis] - 1));
    if (within != std::floor(within)) return std::nullopt;
    indices.push_back(static_cast<std::int64_t>(within));
  }
  return indices;
}

/// False if the operator does more than pick.
bool narrow_picks(const OpView& op, std::size_t output, Picks& picks) {
  const Shape &from = op.data().shape, &to = op.output().shape;
  switch (op.type) {
    case OpType::gather:
      picks[axis_within(op.attributes.axis, from.rank())] = integers_of(op.input(1));
      return op.attributes.batch_dims == 0;
    case OpType::reverse_v2:
      for (const std::int64_t axis : integers_of(op.input(1)))
        std::ranges::reverse(picks[axis_within(axis, from.rank())]);
      return true;
    case OpType::slice:
      for (int axis = 0; axis < from.rank(); ++axis) picks[axis] = counting(to[axis], op.input(1).integer(axis));
      return true;
    case OpType::strided_slice: pick_strided(op, picks); return true;
    case OpType::split:
    case OpType::split_v:
    case OpType::unpack: pick_part(op, output, picks); return true;
    case OpType::tile:
    case OpType::broadcast_to:
      expect(to.rank() >= from.rank());
      picks.resize(to.rank());
      for (int axis = 0; axis < to.rank(); ++axis) {
        picks[axis] = counting(to[axis]);
        for (std::int64_t& index : picks[axis]) index %= from.from_end(to.rank() - 1 - axis);
      }
      return true;
    case OpType::mirror_pad:
      for (int axis = 0; axis < from.rank(); ++axis) {
        const std::int64_t before = op.input(1).integer(2 * axis);
        picks[axis] = mirrored(from[axis], before, to[axis] - from[axis] - before, op.attributes.reflect);
      }
      return true;
    case OpType::resize_bilinear:
    case OpType::resize_nearest_neighbor:
      expect(from.rank() == 4 && !(op.attributes.align_corners && op.attributes.half_pixel_centers));
      for (const int axis : {1, 2}) picks[axis] = resized(op, axis).value_or(Sizes{});
      return !picks[1].empty() && !picks[2].empty();
    default: return false;
  }
}

}  // namespace

void give_up(const std::string& why) { throw Error(ErrorCode::not_modelled, why); }

Sizes sizes_of(const TensorView& tensor) { return {tensor.shape.stored().begin(), tensor.shape.stored().end()}; }

std::int64_t product(std::span<const std::int64_t> sizes) {
  std::int64_t count = 1;
  for (const std::int64_t size : sizes) count = saturating_mul(count, size);
  return count;
}

Sizes counting(std::int64_t count, std::int64_t first, std::int64_t step) {
  expect(count >= 0 && count <= most_elements);
  Sizes numbers(count);
  for (std::int64_t i = 0; i < count; ++i) numbers[i] = saturating_add(first, saturating_mul(i, step));
  return numbers;
}

Sizes integers_of(const TensorView& tensor) {
  const auto count = static_cast<std::int64_t>(tensor.value_count());
  expect(tensor.constant() && is_integer(tensor.type) && count == tensor.elements(), "an operand is not constant");
  Sizes values(count);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = tensor.integer(i);
  return values;
}

bool is_quantized(const TensorView& tensor) {
  const Quantization& quantization = tensor.quantization;
  return narrow_types.contains(tensor.type) && quantization.present() && !quantization.per_axis() &&
         std::isnormal(quantization.scale()) && quantization.scale() > 0 &&
         Range{-32768, 32767}.contains(quantization.zero_point());
}

std::optional<Dims> true_shape(const OpView& stored, const OpView& op, std::size_t output) {
  if (op.data().rank() > max_rank || op.output(output).rank() > max_rank) return std::nullopt;
  if (op.type == OpType::squeeze) return squeezed_shape(stored, op);
  if (op.type == OpType::add_n || op.type == OpType::densify) return Dims{op.input().shape};
  if (op.type == OpType::gather_nd) {
    const Shape &data = op.input().shape, &indices = op.input(1).shape;
    if (indices.rank() == 0 || !Range{0, data.rank()}.contains(indices.from_end(0))) return std::nullopt;
    Dims dims;
    shapes::append_axes(dims, indices, 0, indices.rank() - 1);
    shapes::append_axes(dims, data, static_cast<int>(indices.from_end(0)), data.rank());
    return dims;
  }
  const Inferred inferred = infer_shape(op, output);
  return inferred.known() ? std::optional{inferred.dims} : std::nullopt;
}

bool is_ordinary(const OpView& op) {
  const auto ordinary = [](const TensorView& tensor) {
    const bool whole = !tensor.constant() || static_cast<std::int64_t>(tensor.value_count()) == tensor.elements();
    return whole && tensor.layout == Layout::nhwc && !tensor.sparse && !tensor.variable && tensor.rank() <= max_rank &&
           tensor.elements() <= most_elements &&
           std::ranges::all_of(tensor.shape.stored(), [](std::int32_t size) { return size > 0; });
  };
  constexpr std::size_t most_operands = 1024;
  if (op.outputs.empty() || op.inputs.size() + op.outputs.size() > most_operands || has_blanks(op)) return false;
  if (!std::ranges::all_of(op.inputs, ordinary) || !std::ranges::all_of(op.outputs, ordinary)) return false;
  for (std::size_t i = 0; i < op.outputs.size(); ++i) {
    const std::optional<Dims> shape = true_shape(op, op, i);
    if (!op.output(i).present() || op.output(i).constant() || !shape || *shape != op.output(i).shape) return false;
  }
  return true;
}

bool is_elementwise(OpType type) {
  using enum OpType;
  // clang-format off
  static constexpr OpSet elementwise = ops::binary_arithmetic | ops::comparisons | ops::relus | OpSet{
      abs, add_n, cast, ceil, cos, dequantize, elu, exp, floor, floor_div, floor_mod, gelu, hard_swish, leaky_relu, log,
      logical_and, logical_not, logical_or, logistic, neg, prelu, quantize, round, rsqrt, select, select_v2, sign, sin,
      sqrt, square, tanh};
  // clang-format on
  return elementwise.contains(type);
}

std::vector<bool> reduced_axes(const OpView& op) {
  std::vector<bool> reduced(op.input().rank());
  for (const std::int64_t axis : integers_of(op.input(1))) reduced[axis_within(axis, op.input().rank())] = true;
  return reduced;
}

std::optional<Picks> picks_of(const OpView& op, std::size_t output) {
  const TensorView& data = op.data();
  for (const TensorView& input : op.inputs) {
    if (&input != &data && !input.constant()) return std::nullopt;
  }
  Picks picks;
  for (const std::int64_t size : data.shape) picks.push_back(counting(size));
  if (!narrow_picks(op, output, picks)) return std::nullopt;

  std::int64_t count = 1;
  for (std::size_t axis = 0; axis < picks.size(); ++axis) {
    const Range within{0, data.shape.from_end(static_cast<int>(picks.size() - 1 - axis)) - 1};
    expect(std::ranges::all_of(picks[axis], [within](std::int64_t index) { return within.contains(index); }),
           "an index is out of range");
    count = saturating_mul(count, std::ssize(picks[axis]));
  }
  expect(count == op.output(output).elements());
  return picks;
}

std::vector<double> sample_points(const OpView& resize, int axis) {
  const std::int64_t count = resize.output().shape[axis], ends = resize.attributes.align_corners && count > 1 ? 1 : 0;
  const bool centred = resize.attributes.half_pixel_centers;
  // The kernel for signed integers works in 1024ths of a pixel, and the other in float.
  constexpr std::int64_t unit = 1024;
  const std::int64_t step = (unit * (resize.input().shape[axis] - ends) + (count - ends) / 2) / (count - ends);
  const bool fixed_point = resize.input().type == DataType::int8 || resize.input().type == DataType::int16;
  const float scale = resize_scale(resize, axis), half = centred ? 0.5F : 0;
  std::vector<double> points;
  for (std::int64_t i = 0; i < count; ++i) {
    const std::int64_t units = i * step + (centred ? step / 2 - unit / 2 : 0);
    points.push_back(fixed_point ? static_cast<double>(units) / unit : (static_cast<float>(i) + half) * scale - half);
  }
  return points;
}

}  // namespace opgate::detail::rewriting
