#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/rules/tosa/detail/output_shape.hpp>
#include <opgate/rules/tosa/operands.hpp>

/// TOSA's rules for axes and shapes.
namespace opgate::rules::tosa {

struct OutputShape : Malformed {
  static constexpr std::string_view id = "tosa.output-shape",
                                    doc = "An output must have the shape that the inputs and attributes give.",
                                    why = "The shapes in a TOSA file are final.", remedy = detail::mend_the_exporter;
  constexpr Result operator()(const OpView& op) const {
    const detail::MaybeDims expected = detail::output_shape(op);
    for (std::size_t i = 0; expected && i < op.outputs.size(); ++i) {
      if (*expected != op.outputs[i].shape)
        return fail("{} is {}, not {}", Operand::output(i), op.outputs[i].shape, *expected);
    }
    return pass();
  }
};

struct AxisRange : Malformed {
  static constexpr std::string_view id = "tosa.axis", doc = "The axis must be in [0, rank).",
                                    why = "TOSA does not count axes from the back.",
                                    remedy = "Add the rank to a negative axis.";
  constexpr Result operator()(const OpView& op) const {
    return detail::has_axis(op) ? pass() : fail("it is {}, and the rank {}", op.attributes.axis, op.input().rank());
  }
};

struct ReducedAxis : Malformed {
  static constexpr std::string_view id = "tosa.reduced-axis",
                                    doc = "The output must keep the reduced axis, with size 1.",
                                    why = "A reduction does not change the rank.",
                                    remedy = "Drop the axis with a RESHAPE afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& output = op.output().shape;
    if (output.rank() == op.input().rank() && output[op.attributes.axis] == 1) return pass();
    return fail("it takes {} to {} along axis {}", op.input().shape, output, op.attributes.axis);
  }
};

struct Permutation : Malformed {
  static constexpr std::string_view id = "tosa.permutation", doc = "perms must list each axis of the input once.",
                                    why = "Otherwise an axis is lost.",
                                    remedy = "List each axis once, counting from 0 at the front.";
  constexpr Result operator()(const OpView& op) const {
    const TosaOptions::Permutation& perms = op.tosa.perms;
    if (detail::is_permutation(perms, op.input().rank())) return pass();
    return fail("it is {}, and the rank {}", detail::each_axis(perms.size, [&perms](int i) { return perms[i]; }),
                op.input().rank());
  }
};

struct Broadcast : Malformed {
  static constexpr std::string_view id = "tosa.broadcast",
                                    doc = "The inputs must have one rank, and on each axis one size or the size 1.",
                                    why = "TOSA does not line up axes from the back, as TFLite and PyTorch do.",
                                    remedy = "Give the smaller input its missing axes with a RESHAPE.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 1; i < detail::broadcast_inputs(op); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Shape &a = op.input(j).shape, &b = op.input(i).shape;
        bool pairs = a.rank() == b.rank();
        for (int axis = 0; pairs && axis < a.rank(); ++axis) pairs = a[axis] == 1 || b[axis] == 1 || a[axis] == b[axis];
        if (!pairs) return fail("they are {} and {}", a, b);
      }
    }
    return pass();
  }
};

struct InputsAgree : Malformed {
  static constexpr std::string_view
      id = "tosa.input-shapes",
      doc =
          "The inputs must agree in the axes that they share. CONCAT's differ only along its axis, MATMUL takes "
          "[N,H,C] and [N,C,W], and GATHER and SCATTER take [N,K,C], [N,W] and [N,W,C], with W at most K for SCATTER.",
      why = "Only elementwise operators broadcast.", remedy = "Repeat the smaller input with a TILE.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 1; i < op.inputs.size(); ++i) {
      if (detail::slot_of(op, i).part != detail::Part::tensor || agrees(op, i)) continue;
      return fail("{} is {}, and {} is {}", Operand::input(), op.input().shape, Operand::input(i), op.inputs[i].shape);
    }
    return pass();
  }

 private:
  static constexpr bool agrees(const OpView& op, std::size_t input) {
    const Shape &first = op.input().shape, &other = op.input(input).shape;
    switch (op.type) {
      case OpType::tosa_matmul: return first[0] == other[0] && first[2] == other[1];
      case OpType::tosa_gather: return first[0] == other[0];
      case OpType::tosa_scatter:
        if (input == 1) return first[0] == other[0] && other[1] <= first[1];
        return Dims{first[0], op.input(1).shape[1], first[2]} == other;
      case OpType::tosa_concat:
        for (int axis = 0; axis < first.rank() && detail::has_axis(op); ++axis) {
          if (axis != op.attributes.axis && first[axis] != other[axis]) return false;
        }
        return first.rank() == other.rank();
      default: return first == other;
    }
  }
};

struct ListLengths : Malformed {
  static constexpr std::string_view
      id = "tosa.list-length",
      doc =
          "A list must have one entry for each axis, or two for a padding or a resize's scale. RESCALE has one "
          "multiplier and one shift, or with per_channel one for each index of the last axis.",
      why = "No entry has a default.", remedy = detail::mend_the_exporter;
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 1; i < op.inputs.size(); ++i) {
      if (detail::slot_of(op, i).part != detail::Part::list || op.inputs[i].elements() == wanted(op, i)) continue;
      return fail("{} has {} entries, not {}", Operand::input(i), op.inputs[i].elements(), wanted(op, i));
    }
    return pass();
  }

 private:
  static constexpr std::int64_t wanted(const OpView& op, std::size_t input) {
    switch (op.type) {
      case OpType::tosa_pad: return std::int64_t{2} * op.input().rank();
      case OpType::tosa_resize: return input == 1 ? 4 : 2;
      case OpType::tosa_rescale: return op.tosa.per_channel ? op.input().channels() : 1;
      default: return op.input().rank();
    }
  }
};

struct Region : Malformed {
  static constexpr std::string_view
      id = "tosa.region",
      doc = "PAD must not remove elements, and SLICE must take at least one, all inside its input.",
      why = "Neither counts from the back, and neither clips.", remedy = "Crop with a SLICE, and extend with a PAD.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView &first = op.input(1), &sizes = op.input(2);
    const bool slices = op.type == OpType::tosa_slice;
    for (std::size_t i = 0; i < first.value_count() && i < std::size_t{2} * max_rank; ++i) {
      const std::int64_t start = first.integer(i);
      if (start < 0) return fail("entry {} of {} is {}", i, Operand::input(1), start);
      if (!slices || i >= sizes.value_count()) continue;
      const std::int64_t size = sizes.integer(i), whole = op.input().shape[static_cast<std::int64_t>(i)];
      if (size < 1 || saturating_add(start, size) > whole)
        return fail("it takes {} from {} on axis {}, which has {}", size, start, i, whole);
    }
    return pass();
  }
};

struct SameElements : Malformed {
  static constexpr std::string_view id = "tosa.elements", doc = "The output must have as many elements as the input.",
                                    why = "A reshape moves no data.", remedy = detail::mend_the_exporter;
  constexpr Result operator()(const OpView& op) const {
    if (op.input().elements() == op.output().elements()) return pass();
    return fail("it takes {} to {}", op.input().shape, op.output().shape);
  }
};

}  // namespace opgate::rules::tosa
