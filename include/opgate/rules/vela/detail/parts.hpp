#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <opgate/rules/vela/detail/shapes.hpp>
#include <opgate/rules/vela/slicing.hpp>
#include <opgate/view/dims.hpp>
#include <opgate/view/op_view.hpp>

/// Vela saves the copy that a slice or a concatenation would make by having its neighbour read or write part of the
/// larger tensor. This says where it does so.
namespace opgate::rules::vela::detail {

/// Vela gives every tensor at least this much memory.
inline constexpr std::int64_t least_tensor_bytes = 16;

/// Whether a TRANSPOSE changes the order of the elements, which one that moves only axes of size 1 does not.
constexpr bool reorders(const OpView& transpose) {
  std::int64_t previous = 0;
  for (std::size_t entry = 0; entry < transpose.input(1).value_count(); ++entry) {
    const std::int64_t axis = transpose.input(1).integer(entry);
    if (transpose.data().shape[axis] == 1) continue;
    if (axis < previous) return true;
    previous = axis;
  }
  return false;
}

/// Whether Vela removes the operator, and makes one tensor of its input and its output.
constexpr bool only_reshapes(const OpView& op) {
  return ops::reshapes.contains(op.type) || (op.type == OpType::transpose && !reorders(op));
}

/// The readers of a tensor, up to a bound on the work for each operator.
constexpr std::span<const OpView* const> first_readers(const Flow& flow) {
  constexpr std::size_t most = 64;
  return flow.readers.first(std::min(flow.readers.size(), most));
}

/// Where an input comes from once the reshapes are gone, or null if Vela puts a copy in the place of one.
constexpr const Flow* flow_before_reshapes(const OpView& op, Operand input) {
  const Flow* flow = &op.flow(input);
  for (int step = 0; step < 4 && flow->producer != nullptr && only_reshapes(*flow->producer); ++step) {
    flow = &flow->producer->flow(Operand::input());
    if (flow->readers.size() > 1) return nullptr;
  }
  return flow;
}

/// The padding that the NPU is asked for.
constexpr Border folded_border(const OpView& op) {
  const Border own = op.border();
  const OpView* pad = op.absorbed(OpType::pad);
  if (pad == nullptr) pad = op.absorbed(OpType::padv2);
  if (pad == nullptr || !own.empty()) return own;
  const auto entry = [pad](std::size_t index) {
    return std::clamp<std::int64_t>(pad->input(1).integer(index), 0, INT32_MAX);
  };
  if (entry(0) + entry(1) + entry(6) + entry(7) != 0) return own;

  const std::int64_t height = dilated(op.kernel_size().h, op.kernel.dilation.h);
  const std::int64_t width = dilated(op.kernel_size().w, op.kernel.dilation.w);
  // Padding that the last window does not reach is left out.
  const auto reached = [](std::int64_t padding, std::int64_t padded, std::int64_t span, std::int64_t stride) {
    return std::max<std::int64_t>(padding - (padded - span) % std::max<std::int64_t>(stride, 1), 0);
  };
  const Border folded{entry(2), reached(entry(3), op.data().height(), height, op.kernel.stride.h), entry(4),
                      reached(entry(5), op.data().width(), width, op.kernel.stride.w)};
  const bool fits = std::max(folded.top, folded.bottom) < height && std::max(folded.left, folded.right) < width;
  return fits ? folded : own;
}

/// Part of a tensor.
struct Part {
  Dims whole{}, size{};
  bool offset = false;         ///< It does not start at the first element.
  std::uint32_t skipping = 0;  ///< Bit i is set if it skips elements along the ith axis from the last.
  std::uint32_t striding = 0;  ///< Likewise if it has a stride there, even one that it never takes.

  constexpr bool skips(int distance) const { return ((skipping >> distance) & 1U) != 0; }
  constexpr bool has_stride(int distance) const { return ((striding >> distance) & 1U) != 0; }

  /// Whether it is the first so many elements in memory, so that to forget the rest of the tensor does no harm.
  constexpr bool is_prefix() const {
    int axis = 0;
    while (axis < size.rank() && size[axis] == 1) ++axis;
    const int rank = size.rank();
    return !offset && skipping == 0 && size.shape().product(axis + 1, rank) == whole.shape().product(axis + 1, rank);
  }
};

constexpr Part part_taken_by(const OpView& slice, std::uint32_t output) {
  const Shape& whole = slice.data().shape;
  Part part{.whole = Dims{whole}, .size = Dims{slice.output(output).shape}, .offset = output > 0};
  const int rank = part.whole.rank();
  if (slice.type == OpType::unpack) {
    part.size = part.whole;
    part.size.set(slice.attributes.axis < 0 ? slice.attributes.axis + rank : slice.attributes.axis, 1);
  } else if (slice.type == OpType::slice) {
    for (int axis = 0; axis < rank; ++axis) part.offset |= slice.input(1).integer(static_cast<std::size_t>(axis)) != 0;
  } else if (slice.type == OpType::strided_slice) {
    const auto cuts = cuts_of(slice, Reader::vela);
    part.size = part.whole;
    for (int axis = 0; axis < rank; ++axis) {
      const Cut& cut = cuts[axis];
      if (cut.stride < 1) continue;
      part.size.set(axis, cut.count());
      part.offset |= cut.begin != 0;
      if (cut.stride > 1) part.striding |= 1U << (rank - 1 - axis);
      if (cut.stride > 1 && cut.count() > 1) part.skipping |= 1U << (rank - 1 - axis);
    }
  }
  return part;
}

inline constexpr OpSet slices{ops::slice, ops::split, ops::split_v, ops::strided_slice, ops::unpack};

/// The part of a larger tensor that the operator reads for an input, if a slice has been merged into it.
constexpr std::optional<Part> part_read(const OpView& op, Operand input) {
  const Flow* flow = flow_before_reshapes(op, input);
  if (flow == nullptr || flow->producer == nullptr || !slices.contains(flow->producer->type)) return std::nullopt;
  const auto readers = first_readers(*flow);
  if (std::ranges::find(readers, nullptr) != readers.end()) return std::nullopt;

  const Part part = part_taken_by(*flow->producer, flow->output);
  return same_from_end(part.size.shape(), op[input].shape) ? std::optional{part} : std::nullopt;
}

/// The part of a larger tensor that the output becomes, if it goes only into a concatenation or a padding.
constexpr std::optional<Part> part_joined(const OpView& op) {
  const Flow& flow = op.flow(Operand::output());
  const TensorView& output = op.output();
  if (flow.readers.size() != 1 || flow.readers[0] == nullptr || output.graph_output || images_in(output) > 1) {
    return std::nullopt;
  }
  const OpView& join = *flow.readers[0];
  if (join.output().elements() == output.elements()) return std::nullopt;
  if (join.output().quantization.scale() != output.quantization.scale()) return std::nullopt;

  Part part{.whole = Dims{join.output().shape}, .size = Dims{output.shape}};
  const auto is_ours = [&](std::size_t input) { return join.flow(Operand::input(input)).tensor == flow.tensor; };
  if (join.type == OpType::concatenation) {
    int uses = 0;
    for (std::size_t input = 0; input < join.inputs.size(); ++input) uses += is_ours(input) ? 1 : 0;
    part.offset = !is_ours(0);
    return uses == 1 ? std::optional{part} : std::nullopt;
  }
  if (!ops::pads.contains(join.type) || !is_ours(0)) return std::nullopt;
  // A mirror reads its input again for the rows that it adds, and a convolution takes the padding over.
  if (join.type == OpType::mirror_pad && join.output().height() != output.height()) return std::nullopt;
  const auto padded = join.flow(Operand::output()).readers;
  const bool only_image = join.output().channels() == output.channels() && images_in(join.output()) == 1;
  if (only_image && padded.size() == 1 && padded[0] != nullptr && padded[0]->absorbed(join.type) != nullptr &&
      !folded_border(*padded[0]).empty()) {
    return std::nullopt;
  }
  for (int axis = 0; axis < part.size.rank(); ++axis) {
    part.offset |= join.input(1).integer(static_cast<std::size_t>(axis) * 2) != 0;
  }
  return part;
}

/// The part that the operator itself writes. A fused activation becomes a step of its own, and writes it instead.
constexpr std::optional<Part> part_written(const OpView& op) {
  return op.activation == Activation::none ? part_joined(op) : std::nullopt;
}

}  // namespace opgate::rules::vela::detail
