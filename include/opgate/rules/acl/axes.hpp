#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/rules/acl/types.hpp>

/// Compute Library's rules for operators that name axes. It numbers dimensions from 0 at the
/// innermost. Where a caller lists paddings or a permutation, Attributes::count is the list's length.
namespace opgate::rules::acl {

struct SoftmaxAxis {
  static constexpr std::string_view id = "acl.softmax-axis", doc = "The axis must be one that the input has.",
                                    why = "The library counts no outer dimension of size 1.",
                                    remedy = "Name an axis from minus the rank up to one less than the rank.";
  constexpr Result operator()(const OpView& op) const {
    const int rank = std::max(op.input().rank(), 1);
    return Range{-rank, rank - 1}.contains(op.attributes.axis)
               ? pass()
               : fail("the axis lies outside an input of rank {}", rank);
  }
};

struct AxisReach {
  static constexpr std::string_view id = "acl.axis",
                                    doc =
                                        "Only dimensions {range}, counted from the innermost, may be named by an axis.",
                                    why = "The kernels reach no further.",
                                    remedy = "Merge inner axes with a reshape first.";
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const {
    const bool attribute = (lib::joins | OpSet{OpType::gather, OpType::unpack}).contains(op.type);
    const TensorView& axes = op.input(op.type == OpType::split ? 0 : 1 + std::size_t{op.type == OpType::split_v});
    const int rank = op.type == OpType::pack ? op.input().rank() + 1 : std::max(op.data().rank(), 1);
    for (std::size_t i = 0, count = attribute ? 1 : axes.value_count(); i < count; ++i) {
      const std::int64_t dimension = lib::dimension_of(attribute ? op.attributes.axis : axes.integer(i), rank);
      if (!range.contains(dimension)) return fail("the axis is dimension {}", dimension);
    }
    return pass();
  }
};

struct AxisCount {
  static constexpr std::string_view id = "acl.axis-count",
                                    doc = "A reduction must name one axis; a mean may name as many as the input has.",
                                    why = "The kernel reduces one axis, and only the mean chains several.",
                                    remedy = "Reduce one axis at a time.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t count = op.input(1).elements();
    const int most = op.type == OpType::mean ? std::max(op.input().rank(), 1) : 1;
    return Range{1, most}.contains(count) ? pass() : fail("{} axes are named", count);
  }
};

struct JoinedCount {
  static constexpr std::string_view id = "acl.concat-inputs", doc = "There must be at least {min} inputs.",
                                    why = "The library does not take a concatenation for a copy.",
                                    remedy = "Remove the operator.";
  std::size_t min = no_default;
  constexpr auto limits() const { return std::array{Limit{"min", min}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.inputs.size() >= min ? pass() : fail("the number of inputs is {}", op.inputs.size());
  }
};

template <Elements Allowed>
struct DepthJoinType {
  static constexpr std::string_view
      id = "acl.concat-depth-type",
      doc = "Tensors joined along dimension {dimension}, counted from the innermost, must be {types}.",
      why = "That dimension has a kernel of its own, with fewer types.",
      remedy = "Reshape so that another dimension is joined.";
  std::int64_t dimension = no_default;
  constexpr auto limits() const {
    return std::array{Limit{"dimension", dimension}, Limit{"types", lib::spelt<Allowed>.c_str()}};
  }
  constexpr Result operator()(const OpView& op) const {
    if (lib::dimension_of(op.attributes.axis, op.input().rank()) != dimension) return pass();
    return lib::has_type(op, Operand::input(), Allowed);
  }
};

struct PadReach {
  static constexpr std::string_view id = "acl.pad-dimensions",
                                    doc = "Padding with a constant may cover only the innermost {max} dimensions.",
                                    why = "The kernel takes no more pairs.",
                                    remedy = "Merge the axes that are not padded with a reshape.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.attributes.count > max) return fail("the padding covers {} dimensions", op.attributes.count);
    const std::int64_t rank = op.input().rank();
    for (std::int64_t entry = 0; entry < 2 * (rank - max); ++entry) {
      if (op.input(1).integer(static_cast<std::size_t>(entry)) != 0)
        return fail("the padding covers {} dimensions", rank - entry / 2);
    }
    return pass();
  }
};

struct MirrorWidth {
  static constexpr std::string_view
      id = "acl.mirror-width",
      doc = "REFLECT padding must be shorter than its axis, and SYMMETRIC padding no longer.",
      why = "The padding is one mirrored slice of the input.", remedy = "Pad in several steps.";
  static constexpr Stage stage = Stage::lowering;
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t entry = 0; entry < 2 * static_cast<std::size_t>(op.input().rank()); ++entry) {
      const std::int64_t size = op.input().shape[static_cast<std::int64_t>(entry / 2)];
      const std::int64_t pad = op.input(1).integer(entry);
      if (pad > size - (op.attributes.reflect ? 1 : 0)) return fail("an axis of size {} is padded by {}", size, pad);
    }
    return pass();
  }
};

struct PermuteReach {
  static constexpr std::string_view id = "acl.permute-dimensions",
                                    doc = "A permutation must cover the innermost n dimensions, for n in {range}.",
                                    why = "The kernel has a table of those permutations.",
                                    remedy = "Merge axes that move together with a reshape.";
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"range", range}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t listed = op.attributes.count;
    if (listed != 0 && !range.contains(listed)) return fail("the permutation has length {}", listed);
    const std::int64_t rank = op.input().rank();
    for (std::int64_t axis = 0; axis < rank - range.max && op.input(1).values.known(); ++axis) {
      if (op.input(1).integer(static_cast<std::size_t>(axis)) != axis)
        return fail("the permutation has length {}", rank - axis);
    }
    return pass();
  }
};

struct PermuteWidth {
  static constexpr std::string_view
      id = "acl.permute-width",
      doc = "Elements may be at most {bits} bits wide.",
      why = "The library validates and configures a wider permutation, and then stops when it runs.",
      remedy = "Cast to a narrower type first.";
  static constexpr Kind kind = Kind::aborts;
  int bits = no_default;
  constexpr auto limits() const { return std::array{Limit{"bits", bits}}; }
  constexpr Result operator()(const OpView& op) const {
    return bit_width(op.input().type) <= bits ? pass() : fail("the elements are {}", op.input().type);
  }
};

}  // namespace opgate::rules::acl
