#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/python_core/aborts.hpp>
#include <opgate/rules/python_core/miscompiles.hpp>

namespace opgate::rules::detail {

inline constexpr OpSet cutting_ops{ops::slice, ops::split, ops::split_v, ops::strided_slice, ops::unpack};

/// Where one output of a slice or a split begins along an axis of its input, which is counted from the back.
constexpr std::int64_t cut_offset(const OpView& cut, std::size_t output, int from_end) {
  const int rank = cut.data().rank();
  const int axis = rank - 1 - from_end;
  if (axis < 0 || rank > max_rank) return 0;
  if (cut.type == OpType::slice || cut.type == OpType::strided_slice) {
    if ((static_cast<std::uint32_t>(cut.attributes.begin_mask) >> axis & 1U) != 0) return 0;
    const std::int64_t begin = cut.input(1).integer(static_cast<std::size_t>(axis));
    return begin < 0 ? saturating_add(begin, cut.data().shape[axis]) : begin;
  }
  const std::int64_t along =
      cut.type == OpType::unpack ? cut.attributes.axis : cut.input(cut.type == OpType::split ? 0 : 2).integer();
  if (along != axis && along != axis - rank) return 0;
  std::int64_t offset = 0;
  for (std::size_t earlier = 0; earlier < output; ++earlier) {
    offset += cut.type == OpType::unpack ? 1 : cut.output(earlier).shape[axis];
  }
  return offset;
}

/// The slice or split that Vela's Python core does away with, by having this operator read a part of that one's
/// input; or null if it makes a copy.
constexpr const OpView* cut_read_in_place(const OpView& op) {
  const Flow& flow = op.flow(op.data_operand());
  const OpView* cut = flow.producer;
  if (cut == nullptr || !cutting_ops.contains(cut->type) || op.data().graph_output) return nullptr;
  if (cut->data().rank() != op.data().rank()) return nullptr;
  for (std::size_t axis = 0; cut->type == OpType::strided_slice && axis < cut->input(3).value_count(); ++axis) {
    if (cut->input(3).integer(axis) != 1) return nullptr;
  }
  const auto needs_copy = [](const OpView* reader) { return reader == nullptr || reader->type == OpType::transpose; };
  return std::ranges::any_of(flow.readers, needs_copy) ? nullptr : cut;
}

/// Whether a copy, a pool or a convolution reads the slice. Only those go by the size that Vela works out for it.
constexpr bool is_read_by_window(const OpView& slice) {
  constexpr OpSet elementwise{ops::abs, ops::add, ops::maximum, ops::minimum, ops::mul, ops::sub};
  const auto readers = slice.flow(Operand::output()).readers;
  return readers.empty() || slice.output().graph_output || std::ranges::any_of(readers, [&](const OpView* reader) {
           return reader == nullptr || !elementwise.contains(reader->type);
         });
}

/// The columns that a slice of two or three axes takes, and the bound to which Vela 3.12 to 4.1 wrongly hold them.
struct ClampedColumns {
  constexpr explicit ClampedColumns(const OpView& slice) {
    const int rank = slice.data().rank();
    if ((rank != 2 && rank != 3) || slice.output().rank() != rank || !is_read_by_window(slice)) return;
    begin = cut_offset(slice, 0, 1);
    end = saturating_add(begin, slice.output().width());
    bound = slice.data().height();
  }

  std::int64_t begin = 0, end = 0, bound = 0;
};

}  // namespace opgate::rules::detail

/// The hazards of slices and splits in Vela's Python core, which turns each into an offset and a size for its reader.
namespace opgate::rules::python_core {

struct StatedColumns : AbortsOnLowering {
  static constexpr std::string_view id = "legacy.open-columns",
                                    doc = "The size along the last axis but one must not be -1.",
                                    why =
                                        "TFLite takes that for the rest of the axis. Vela takes it for a size, and "
                                        "asserts that the slice ends after it begins.",
                                    remedy = "Write the size out, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const auto rank = static_cast<std::size_t>(op.data().rank());
    return rank >= 2 && op.input(2).integer(rank - 2) == -1 && detail::is_read_by_window(op) ? fail("it is -1")
                                                                                             : pass();
  }
};

struct StatedRows : AbortsOnLowering {
  static constexpr std::string_view id = "legacy.open-rows",
                                    doc =
                                        "The height must not be -1 in a slice that drops more than one row at the top.",
                                    why = StatedColumns::why, remedy = StatedColumns::remedy;
  constexpr Result operator()(const OpView& op) const {
    const auto rank = static_cast<std::size_t>(op.data().rank());
    const bool open = rank >= 3 && op.input(2).integer(rank - 3) == -1 && detail::cut_offset(op, 0, 2) > 1;
    return open && detail::is_read_by_window(op) ? fail("it is -1") : pass();
  }
};

struct VectorToItsEnd : AbortsOnLowering {
  static constexpr std::string_view
      id = "legacy.slice-vector",
      doc = "A slice of an input with one axis must run to its end.",
      why = "Vela gives a slice size 0 along the axes that the input lacks, and computes a negative address.",
      remedy = "Add an axis in front with a RESHAPE, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    if (op.data().rank() != 1 || !detail::is_read_by_window(op)) return pass();
    const std::int64_t end = saturating_add(detail::cut_offset(op, 0, 0), op.output().elements());
    return end < op.data().elements() ? fail("it ends at {} of {}", end, op.data().shape) : pass();
  }
};

struct BeginsWithinClamp : AbortsOnLowering {
  static constexpr std::string_view id = "legacy.clamped-begin",
                                    doc =
                                        "Along the last axis but one, a slice of two axes must not begin beyond 1, nor "
                                        "one of three beyond the size of its first axis.",
                                    why =
                                        "Vela lines the slice's axes up with those of an image from the wrong end, and "
                                        "clamps each to another's size.",
                                    remedy = "Give the input four axes with a RESHAPE, or move to Vela 4.2.";
  constexpr Result operator()(const OpView& op) const {
    const detail::ClampedColumns columns{op};
    return columns.begin > columns.bound ? fail("it begins at {} of {}", columns.begin, op.data().shape) : pass();
  }
};

struct EndsWithinClamp : Miscompiles {
  static constexpr std::string_view id = "legacy.clamped-end",
                                    doc =
                                        "Along the last axis but one, a slice of two axes must not span position 1, "
                                        "nor one of three the size of its first axis.",
                                    why = BeginsWithinClamp::why, remedy = BeginsWithinClamp::remedy;
  constexpr Result operator()(const OpView& op) const {
    const auto [begin, end, bound] = detail::ClampedColumns{op};
    return begin < bound && bound < end ? fail("it runs from {} to {} of {}", begin, end, op.data().shape) : pass();
  }
};

struct PaddingAfterCut : Miscompiles {
  static constexpr std::string_view
      id = "legacy.padding-after-slice",
      doc = "If a slice or a split drops the top rows of the input, the operator must not pad above it.",
      why = "Vela reads the part in place, and takes the dropped rows where there should be padding.",
      remedy = "Pad before the slice and use VALID padding here, or move to Vela 4.2.";
  constexpr Result operator()(const OpView& op) const {
    const OpView* cut = detail::cut_read_in_place(op);
    if (cut == nullptr || op.border().top == 0) return pass();
    const std::int64_t rows = detail::cut_offset(*cut, op.flow(op.data_operand()).output, 2);
    return rows == 0 ? pass() : fail("a {} drops {} rows", cut->type, rows);
  }
};

struct StrideAfterCut : Miscompiles {
  static constexpr std::string_view
      id = "legacy.stride-after-slice",
      doc = "Along an axis where a slice or a split drops the start of the input, the stride must be at most {max}.",
      why = "Vela reads the part in place, and multiplies its offset by the stride.",
      remedy = "Slice after this operator instead of before it, or move to Vela 5.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const OpView* cut = detail::cut_read_in_place(op);
    if (cut == nullptr) return pass();
    const std::size_t part = op.flow(op.data_operand()).output;
    const std::int64_t rows = detail::cut_offset(*cut, part, 2), columns = detail::cut_offset(*cut, part, 1);
    if ((rows == 0 || op.kernel.stride.h <= max) && (columns == 0 || op.kernel.stride.w <= max)) return pass();
    return fail("a {} drops {} rows and {} columns, and the stride is {}x{}", cut->type, rows, columns,
                op.kernel.stride.h, op.kernel.stride.w);
  }
};

struct CutOfCut : Miscompiles {
  static constexpr std::string_view
      id = "legacy.slice-of-slice",
      doc = "A slice or a split of the result of another must begin where that result does.",
      why = "Vela reads both in place, and the first one's offset replaces the second's instead of adding to it.",
      remedy = "Cut each part from the original tensor in one step, or move to Vela 4.4.";
  constexpr Result operator()(const OpView& op) const {
    const OpView* cut = detail::cut_read_in_place(op);
    for (int axis = 0; cut != nullptr && axis < std::min(op.data().rank(), max_rank); ++axis) {
      if (detail::cut_offset(op, op.outputs.size() - 1, axis) != 0) return fail("its input comes from a {}", cut->type);
    }
    return pass();
  }
};

struct AbsoluteEnds : Miscompiles {
  static constexpr std::string_view id = "legacy.slice-offset",
                                    doc = "A slice's ends must not be offsets from its beginnings.",
                                    why = "This release does not know the option, and takes them for positions.",
                                    remedy = "Write the ends as positions.";
  constexpr Result operator()(const OpView& op) const {
    for (int axis = 0; op.attributes.offset && axis < std::min(op.data().rank(), max_rank); ++axis) {
      if (detail::cut_offset(op, 0, axis) != 0) return fail("they are offsets");
    }
    return pass();
  }
};

}  // namespace opgate::rules::python_core
