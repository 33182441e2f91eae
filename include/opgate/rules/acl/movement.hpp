#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/rules/acl/types.hpp>

/// Compute Library's rules for the functions that pick, repeat or rearrange elements.
namespace opgate::rules::acl {

template <Elements Allowed>
struct IndexType {
  static constexpr std::string_view id = "acl.index-type", doc = "The indices or axes must be {types}.",
                                    why = "The kernel reads them from a tensor, and reads no other type.",
                                    remedy = "Cast them to int32.";
  constexpr auto limits() const { return std::array{Limit{"types", lib::spelt<Allowed>.c_str()}}; }
  constexpr Result operator()(const OpView& op) const { return lib::has_type(op, Operand::input(1), Allowed); }
};

struct UnbatchedGather {
  static constexpr std::string_view id = "acl.gather-batches", doc = "A gather must have no batch dimensions.",
                                    why = "The kernel applies the same indices to every batch.",
                                    remedy = "Gather from each batch in turn, and concatenate.";
  constexpr Result operator()(const OpView& op) const {
    return op.attributes.batch_dims == 0 ? pass() : fail("batch_dims is {}", op.attributes.batch_dims);
  }
};

struct ReversedAxes {
  static constexpr std::string_view id = "acl.reverse-axes", doc = "At most {max} axes may be listed.",
                                    why = "The kernel reads no more.", remedy = "Leave out the axes of size 1.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.input(1).elements() <= max ? pass() : fail("{} axes are listed", op.input(1).elements());
  }
};

struct SliceMasks {
  static constexpr std::string_view id = "acl.slice-masks", doc = "A slice must have no ellipsis and no new axis.",
                                    why = "The function takes only the begin, end and shrink masks.",
                                    remedy = "List every axis, and add a new one with a reshape.";
  constexpr Result operator()(const OpView& op) const {
    if (op.attributes.ellipsis_mask != 0) return fail("ellipsis_mask is {}", op.attributes.ellipsis_mask);
    return op.attributes.new_axis_mask == 0 ? pass() : fail("new_axis_mask is {}", op.attributes.new_axis_mask);
  }
};

struct DroppedAxes {
  static constexpr std::string_view
      id = "acl.dropped-axes",
      doc =
          "At least one axis must remain, and dropping an axis must not move another into a place with a different "
          "stride.",
      why =
          "The library takes a scalar for an empty tensor, and looks each stride up by its axis's place in the output.",
      remedy = "Keep the axis at size 1, and drop it with a reshape.";
  constexpr Result operator()(const OpView& op) const {
    const int rank = op.input().rank();
    if (op.type == OpType::unpack) return rank > 1 ? pass() : fail("no axis of {} remains", op.input().shape);
    if (op.attributes.shrink_axis_mask == 0 || !SliceMasks{}(op)) return pass();
    const auto stride = [&op](int axis) {
      return axis < op.input(3).elements() ? op.input(3).integer(static_cast<std::size_t>(axis)) : 1;
    };
    int kept = 0;
    for (int axis = rank - 1; axis >= 0; --axis) {
      if (opgate::detail::shapes::has_bit(static_cast<std::uint32_t>(op.attributes.shrink_axis_mask), axis)) continue;
      const std::int64_t read = stride(rank - 1 - kept);
      const bool longer = stride(axis) > 0 ? read > stride(axis) : read < stride(axis);
      const bool harmless = op.output().shape.from_end(kept++) == 1 && longer;
      if (read != stride(axis) && !harmless)
        return fail("axis {} has stride {}, but {} is read", axis, stride(axis), read);
    }
    return kept > 0 ? pass() : fail("no axis of {} remains", op.input().shape);
  }
};

struct SplitCount {
  static constexpr std::string_view id = "acl.split-outputs", doc = "There must be at least {min} outputs.",
                                    why = "The library does not take a split for a copy.",
                                    remedy = "Remove the operator.";
  std::size_t min = no_default;
  constexpr auto limits() const { return std::array{Limit{"min", min}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.outputs.size() >= min ? pass() : fail("the number of outputs is {}", op.outputs.size());
  }
};

struct TileReach {
  static constexpr std::string_view id = "acl.tile-dimensions",
                                    doc = "Only the innermost {max} dimensions may be repeated.",
                                    why = "The kernel takes no more multiples.",
                                    remedy = "Merge the axes that are not repeated with a reshape.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.attributes.count > max) return fail("there are {} multiples", op.attributes.count);
    const std::int64_t rank = op.input().rank();
    for (std::int64_t axis = 0; axis < rank - max && op.input(1).constant(); ++axis) {
      if (op.input(1).integer(static_cast<std::size_t>(axis)) != 1)
        return fail("dimension {} is repeated", rank - 1 - axis);
    }
    return pass();
  }
};

struct BlockSize {
  static constexpr std::string_view id = "acl.block-size", doc = "The block size must be at least {min}.",
                                    why = "The library does not take the function for a copy.",
                                    remedy = "Remove the operator.";
  std::int32_t min = no_default;
  constexpr auto limits() const { return std::array{Limit{"min", min}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.attributes.block_size >= min ? pass() : fail("it is {}", op.attributes.block_size);
  }
};

struct ImageBlocks {
  static constexpr std::string_view
      id = "acl.image-blocks",
      doc = "The input must be a batch of images, with a block size for their height and one for their width.",
      why = "The kernel moves blocks of two dimensions.",
      remedy = "Give a sequence a width of 1 with a reshape, and that axis a block size of 1.";
  constexpr Result operator()(const OpView& op) const {
    if (op.input().rank() == 4 && op.input(1).elements() == 2) return pass();
    return fail("the input is {}, with {} block sizes", op.input().shape, op.input(1).elements());
  }
};

struct ShuffleGroups {
  static constexpr std::string_view
      id = "acl.shuffle-groups",
      doc = "The shuffled axis must be an image's channels, in two or more equal groups of two or more.",
      why = "The library has a kernel for NHWC and one for NCHW, and takes neither for a copy.",
      remedy = "Use a reshape and a transpose, or remove a shuffle that changes nothing.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t dimension = lib::dimension_of(op.attributes.axis, op.input().rank());
    if (dimension != 0 && dimension != 2) return fail("the axis is dimension {}", dimension);
    const std::int64_t channels = op.input().shape.from_end(static_cast<int>(dimension));
    const std::int32_t groups = op.attributes.count;
    if (groups > 1 && groups < channels && channels % groups == 0) return pass();
    return fail("{} channels are in {} groups", channels, groups);
  }
};

struct SelectOperands {
  static constexpr std::string_view
      id = "acl.select",
      doc =
          "Both choices must have one shape. The condition must be U8, and have that shape or, for SELECT, one value "
          "for each index of the outermost axis.",
      why = "The kernel does not broadcast.", remedy = "Tile the smaller operand first.";
  constexpr Result operator()(const OpView& op) const {
    if (Result type = lib::has_type(op, Operand::input(), {Element::u8}); !type) return type;
    const Shape& condition = op.input(0).shape;
    const Shape& choice = op.input(1).shape;
    const bool by_row = op.type == OpType::select && condition.rank() == 1 && condition[0] == choice[0];
    const bool fit = lib::same_shape(choice, op.input(2).shape) && (by_row || lib::same_shape(condition, choice));
    if (fit || lib::has_dynamic_axis(op)) return pass();
    return fail("the condition is {}, and the choices {} and {}", condition, choice, op.input(2).shape);
  }
};

}  // namespace opgate::rules::acl
