#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/padding.hpp>
#include <opgate/rules/vela/stages.hpp>

/// Vela has the operator after a slice or a split read its part straight from the whole tensor. Some cannot.
namespace opgate::rules::vela {

inline constexpr std::string_view copy_the_slice =
    "Put an operator that changes nothing, such as a MAXIMUM with the lowest value, between the slice and this one.";

struct PaddedSlice : Miscompiles {
  static constexpr std::string_view
      id = "vela.sliced-padding",
      doc =
          "A window with padding at the top or the left must not read a slice that skips along that axis. Nor may it "
          "read any slice if it has a batch or a depth multiplier, or is a transposed convolution.",
      why = "Vela loses that padding when it breaks the operator into steps, which shifts the result.",
      remedy = copy_the_slice;
  constexpr Result operator()(const OpView& op) const {
    if (op.producer(op.data_operand().index) == nullptr) return pass();
    if (op.type == OpType::transpose_conv) {
      const auto part = detail::part_read(op, op.data_operand());
      if (!part || part->size == part->whole || op.kernel_size() == Extent{1, 1}) return pass();
      return fail("its input is {} of {}", part->size, part->whole);
    }
    const Border border = detail::folded_border(op);
    if ((border.top == 0 && border.left == 0) || detail::splits_into_groups(op)) return pass();
    const OpView& reader = op.border().empty() ? *op.producer() : op;  // The PAD, if that was folded in.
    const auto part = detail::part_read(reader, Operand::input());
    if (!part) return pass();
    const bool skips = (border.top > 0 && part->has_stride(2)) || (border.left > 0 && part->has_stride(1));
    if ((!skips && part->size == part->whole) || pools_everything(op, border)) return pass();
    if (!skips && detail::images_in(op.data()) == 1 && !detail::splits_by_multiplier(op)) return pass();
    return fail("it pads a slice of {} by {} at the top and {} at the left", part->whole, border.top, border.left);
  }

 private:
  /// A pool leaves its padding out, so one window over the whole of each padded axis can be shifted without harm.
  static constexpr bool pools_everything(const OpView& op, const Border& border) {
    const TensorView &input = op.data(), &output = op.output();
    const bool rows = border.top == 0 || (output.height() == 1 && input.height() + border.top <= op.kernel.size.h);
    const bool columns = border.left == 0 || (output.width() == 1 && input.width() + border.left <= op.kernel.size.w);
    return ops::pools.contains(op.type) && rows && columns;
  }
};

struct UnskippedOperand : Miscompiles {
  static constexpr std::string_view
      id = "vela.strided-operand",
      doc = "A slice with a stride must not be paired, element by element, with a tensor that has none.",
      why = "Vela compares their extents before the stride, and so broadcasts one of them along that axis.",
      remedy = copy_the_slice;
  constexpr Result operator()(const OpView& op) const {
    const bool unary = op.type == OpType::softmax;  // It subtracts each row's maximum.
    if (unary && op.data().channels() == 1) return pass();
    for (std::size_t input = 0; input < (unary ? 1U : 2U); ++input) {
      const auto part = detail::part_read(op, Operand::input(input));
      if (!part || part->skipping == 0) continue;
      const auto partner = unary ? std::nullopt : detail::part_read(op, Operand::input(1 - input));
      const Shape& other = op.input(unary ? 0 : 1 - input).shape;
      for (const int distance : {1, 2}) {
        if (!part->skips(distance) || other.from_end(distance) == 1 || (partner && partner->skips(distance))) continue;
        return fail("{} takes {} from {}", Operand::input(input), part->size, part->whole);
      }
    }
    return pass();
  }
};

struct ReducedSlice : Miscompiles {
  static constexpr std::string_view
      id = "vela.sliced-reduction",
      doc = "A reduction that Vela has to reshape must not read a slice.",
      why =
          "The NPU takes a maximum along the width of one image, and a sum along the last of three axes. Vela reshapes "
          "the input of any other, forgets the slice, and reduces the wrong values.",
      remedy = copy_the_slice;
  constexpr Result operator()(const OpView& op) const {
    const int axis = rules::detail::listed_axis(op), rank = op.data().rank();
    const auto part = detail::part_read(op, Operand::input());
    if (!part || axis < 0) return pass();
    // The axis keeps its number, though the whole tensor may have more axes than the slice.
    const int whole_rank = part->whole.rank();
    if (part->size == part->whole && whole_rank == rank) return pass();
    if (op.type == OpType::sum) {
      const bool direct = axis == rank - 1 && op.data().quantization.zero_point() == 0;
      if (!direct || detail::images_in(op.data()) > 1 || whole_rank == std::min(rank, 3)) return pass();
    } else if (whole_rank == rank) {
      if (axis == rank - 2 && detail::images_in(op.data()) == 1) return pass();
      if (part->is_prefix() && part->size[axis] == part->whole[axis]) return pass();
    }
    return fail("it reduces axis {} of a slice of {}", axis, part->whole);
  }
};

struct MultipliedSlice : Miscompiles {
  static constexpr std::string_view
      id = "vela.sliced-matmul",
      doc = "The first input of a matrix product must not be a slice.",
      why = "Vela forgets the slice, and multiplies the first elements of the whole tensor.", remedy = copy_the_slice;
  constexpr Result operator()(const OpView& op) const {
    if (op.type == OpType::fully_connected && op.weights().constant()) return pass();
    const bool transposed = op.attributes.adj_x && (op.data().width() > 1 || op.data().channels() > 1);
    if (transposed || detail::images_in(op.data()) > 1) return pass();  // Either way the slice is copied first.
    const auto part = detail::part_read(op, Operand::input());
    if (!part || (part->is_prefix() && op.data().width() == part->whole.shape().from_end(1))) return pass();
    // Vela does remember which one matrix of a batch it is.
    const Shape whole = part->whole.shape(), size = part->size.shape();
    const bool one_matrix = size.from_end(2) == 1 && size.elements() == whole.from_end(1) * whole.from_end(0);
    if (one_matrix && whole.product(0, whole.rank() - 3) == 1) return pass();
    return fail("it is {} of {}", part->size, part->whole);
  }
};

namespace detail {

/// A slice that an operator of several images reads from a tensor of another rank, which is above 4 for one of them.
constexpr std::optional<Part> part_of_other_rank(const OpView& op) {
  if (splits_into_groups(op)) return std::nullopt;
  if (op.type == OpType::pack) {  // Its new axis changes the shape that it reads, unless that is a leading one.
    const int axis = op.attributes.axis < 0 ? op.attributes.axis + op.output().rank() : op.attributes.axis;
    if (op.data().shape.product(0, axis) > 1) return std::nullopt;
  }
  constexpr OpSet positional = ops::convolutions | ops::pools | ops::pads | OpSet{ops::concatenation, ops::pack};
  const std::size_t first = op.data_operand().index;
  const std::size_t count = ops::weighted.contains(op.type) ? 1 : std::min<std::size_t>(op.inputs.size(), 64);
  for (std::size_t input = first; input < first + count; ++input) {
    const auto part = part_read(op, Operand::input(input));
    if (!part || images_in(op.input(input)) <= 1) continue;
    if (part->size == part->whole && !positional.contains(op.type)) continue;  // Vela flattens the whole tensor.
    if (padded_rank(part->whole.shape()) != padded_rank(op.output().shape)) return part;
  }
  return std::nullopt;
}

}  // namespace detail

struct SlicedImagesStop : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.unpacked-batch",
      doc = "An operator must not read a batch of images that a slice took from a tensor with more axes.",
      why =
          "Vela splits the batch along the axes of the output, never reaches the input's last such axis, and crashes.",
      remedy = copy_the_slice;
  constexpr Result operator()(const OpView& op) const {
    const auto part = detail::part_of_other_rank(op);
    if (!part || part->whole.rank() < op.output().rank() || part->size.shape().from_end(3) == 1) return pass();
    return fail("it reads {} of {}", part->size, part->whole);
  }
};

struct SlicedImagesAstray : Miscompiles {
  static constexpr std::string_view
      id = "vela.sliced-rank",
      doc = "An operator of several images must not read a slice of a tensor with another number of leading axes.",
      why = "Vela steps through the leading axes of both by position, and so along the wrong axes of the input.",
      remedy = copy_the_slice;
  constexpr Result operator()(const OpView& op) const {
    const auto part = detail::part_of_other_rank(op);
    if (!part || !SlicedImagesStop{}(op).valid) return pass();
    return fail("it reads {} of {}, and writes {}", part->size, part->whole, op.output().shape);
  }
};

struct WidenedSlice : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.sliced-difference",
      doc = "A SQUARED_DIFFERENCE must not read a slice that Vela has already met by another way.",
      why =
          "Vela works back from the last output. Once it has merged the slice into the step that widens it to int32, "
          "it takes that step for a slice too, removes it, and stops.",
      remedy = copy_the_slice;
  constexpr Result operator()(const OpView& op) const {
    for (const std::uint32_t input : {0U, 1U}) {
      const Flow& flow = op.flow(Operand::input(input));
      if (flow.reached_from == &op && flow.reached_as == input) continue;
      if (op.input(input).type == DataType::int32 || !detail::part_read(op, Operand::input(input))) continue;
      return fail("{} is a slice that is also used elsewhere", Operand::input(input));
    }
    return pass();
  }
};

}  // namespace opgate::rules::vela
