#pragma once

#include <cstdint>
#include <optional>

#include <opgate/shape/detail/axes.hpp>

/// Operators that keep their input's elements and arrange them in another shape.
namespace opgate::detail::shapes {

/// The second input is the new shape, in which one -1 stands for what is left.
constexpr Inferred reshape(const OpView& op) {
  const IndexList sizes{op.input(1)};
  if (op.input(1).rank() != 1 || !sizes.known() || sizes.size() > max_rank) return untold();
  Dims dims;
  std::optional<int> stretched;
  for (int axis = 0; axis < sizes.size(); ++axis) {
    if (sizes[axis] < -1 || (sizes[axis] == -1 && stretched)) return inconsistent(1, "only one size may be left open");
    if (sizes[axis] == -1) stretched = axis;
    dims.push_back(sizes[axis] == -1 ? 1 : sizes[axis]);
  }
  const std::int64_t elements = op.input().elements();
  if (stretched) {
    const std::int64_t rest = dims.shape().elements();
    if (rest == 0) return untold();
    dims.set(*stretched, elements / rest);
  }
  if (dims.shape().elements() != elements) return inconsistent(1, "the new shape holds another number of elements");
  return dims;
}

constexpr Inferred transpose(const OpView& op) {
  const Shape& input = op.input().shape;
  const IndexList order{op.input(1)};
  if (!order.known()) return untold();
  if (order.size() != input.rank()) return named_fault(1, "the permutation needs one entry for each axis");
  Dims dims;
  std::uint32_t seen = 0;
  for (int i = 0; i < input.rank(); ++i) {
    const std::int64_t axis = order[i];
    if (axis < 0 || axis >= input.rank() || has_bit(seen, axis)) return named_fault(1, "the axes are no permutation");
    seen |= 1U << axis;
    dims.push_back(input[axis]);
  }
  return dims;
}

constexpr Inferred space_to_depth(const OpView& op) {
  const TensorView& image = op.input();
  const std::int64_t block = op.attributes.block_size;
  if (block <= 0 || image.height() % block != 0 || image.width() % block != 0) {
    return inconsistent(0, "the block size does not divide the height and width");
  }
  return image_like(image, image.height() / block, image.width() / block,
                    saturating_mul(image.channels(), block * block));
}

constexpr Inferred depth_to_space(const OpView& op) {
  const TensorView& image = op.input();
  const std::int64_t block = op.attributes.block_size;
  if (block <= 0 || image.channels() % (block * block) != 0) {
    return inconsistent(0, "the square of the block size does not divide the depth");
  }
  return image_like(image, image.height() * block, image.width() * block, image.channels() / (block * block));
}

/// SPACE_TO_BATCH_ND and its inverse: a block size for each image axis, and two margins that the one
/// adds and the other crops. With no third input the margins are 0.
constexpr Inferred batch_shuffle(const OpView& op) {
  const TensorView& image = op.input();
  const IndexList blocks{op.input(1)};
  const IndexList margins{op.input(2)};
  const bool has_margins = op.input(2).present();
  if (!blocks.known() || (has_margins && !margins.known())) return untold();
  const int first = image.layout == Layout::nchw ? 2 : 1;
  if (blocks.size() > image.rank() - first) return inconsistent(1, "there are more block sizes than image axes");
  if (has_margins && margins.size() != 2 * blocks.size()) return inconsistent(2, "each block size needs two margins");

  const bool to_batch = op.type == OpType::space_to_batch_nd;
  Dims dims{image.shape};
  for (std::int64_t i = 0; i < blocks.size(); ++i) {
    const std::int64_t block = blocks[i];
    const std::int64_t margin = margins[2 * i] + margins[2 * i + 1];
    const std::int64_t divided = to_batch ? dims[first + i] + margin : dims[0];
    if (block <= 0 || divided % block != 0) return inconsistent(1, "a block size does not divide its axis");
    const std::int64_t multiplied = saturating_mul(dims[to_batch ? 0 : first + i], block);
    const std::int64_t size = to_batch ? divided / block : saturating_add(multiplied, -margin);
    if (size < 0) return inconsistent(2, "the margins leave less than nothing");
    dims.set(0, to_batch ? multiplied : divided / block);
    dims.set(first + i, size);
  }
  return dims;
}

}  // namespace opgate::detail::shapes
