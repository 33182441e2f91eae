#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/vela/axes.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/stages.hpp>

/// Vela keeps one shape for a tensor, and another for each operator that reads or writes it. They come apart where it
/// removes a reshape or drops an axis, and some of its steps then go by the wrong one.
namespace opgate::rules::vela {

namespace detail {

/// A reshape that reads the tensor and moves its axes. The tensor then takes the shape of that one's output.
constexpr const OpView* reshaper_of(const OpView& op, Operand operand) {
  for (const OpView* reader : first_readers(op.flow(operand))) {
    if (reader != nullptr && only_reshapes(*reader) && !same_from_end(op[operand].shape, reader->output().shape)) {
      return reader;
    }
  }
  return nullptr;
}

}  // namespace detail

struct UnreshapedMinimum : Miscompiles {
  static constexpr std::string_view
      id = "vela.reshaped-minimum",
      doc = "Neither the input nor the result of a REDUCE_MIN may go straight into a reshape that moves its axes.",
      why = "Vela takes a minimum by negating twice, and gives a negation the reshaped tensor.",
      remedy = "Put another operator before the reshape, or take the REDUCE_MAX of the negated input.";
  constexpr Result operator()(const OpView& op) const {
    if (const OpView* reshape = detail::reshaper_of(op, Operand::input())) {
      return fail("its input {} also becomes {}", op.data().shape, reshape->output().shape);
    }
    const OpView* reshape = detail::reshaper_of(op, Operand::output());
    if (reshape == nullptr) return pass();
    const bool shared = op.flow(Operand::output()).readers.size() > 1;
    if (shared || (op.output().graph_output && reshape->output().graph_output)) return pass();  // A copy parts them.
    return fail("{} becomes {}", op.output().shape, reshape->output().shape);
  }
};

struct UnreshapedOperand : Miscompiles {
  static constexpr std::string_view
      id = "vela.reshaped-broadcast",
      doc = "If both inputs are broadcast, the first must not also go into a reshape that moves its axes.",
      why = "Vela expands the first input in a step of its own, and gives that step the reshaped tensor.",
      remedy = "Swap the inputs, or put another operator before the reshape.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t elements = op.output().elements();
    if (op.input(0).elements() == elements || op.input(1).elements() == elements) return pass();
    const OpView* reshape = detail::reshaper_of(op, Operand::input());
    return reshape == nullptr ? pass() : fail("{} also becomes {}", op.input(0).shape, reshape->output().shape);
  }
};

struct UnreshapedMirror : Miscompiles {
  static constexpr std::string_view
      id = "vela.reshaped-mirror",
      doc = "The result of a MIRROR_PAD that adds columns must not go straight into a reshape.",
      why =
          "Vela mirrors the columns within the output. For the reshape it copies that output, and then takes the "
          "columns from the copy before it is made.",
      remedy = "Put an operator that changes nothing, such as a MAXIMUM with the lowest value, before the reshape.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& output = op.output();
    if (output.width() == op.data().width()) return pass();
    for (const OpView* reader : detail::first_readers(op.flow(Operand::output()))) {
      if (reader == nullptr || !detail::only_reshapes(*reader)) continue;
      const TensorView& reshaped = reader->output();
      if (reshaped.shape == output.shape && !(output.graph_output && reshaped.graph_output)) continue;
      return fail("{} becomes {}", output.shape, reshaped.shape);
    }
    return pass();
  }
};

struct RegainedAxis : Miscompiles {
  static constexpr std::string_view
      id = "vela.regained-axis",
      doc =
          "A tensor that has lost a last axis of size 1, by a slice, a SUM or a reshape, must not go only to a PACK, a "
          "MEAN or a REDUCE_MAX along its last axis.",
      why =
          "Its writer and its reader then both take it to have one channel, which the NPU's layout pads to 16. Vela "
          "reserves room for the shape without that axis, and other tensors are overwritten.",
      remedy = "Keep the axis, as x[..., i:i+1] and keepdims=True do, and use CONCATENATION in place of PACK.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t columns = op.data().channels();
    if (columns == 1 || !reads_one_channel(op)) return pass();
    for (std::size_t input = 0; input < op.inputs.size(); ++input) {
      const Operand operand = Operand::input(input);
      const Flow* flow = detail::flow_before_reshapes(op, operand);
      if (flow == nullptr || flow->producer == nullptr || op.flow(operand).readers.size() != 1) continue;
      if (op[operand].graph_output || flow->producer->output(flow->output).graph_output) continue;
      const Dims written = as_written(*flow->producer, flow->output);
      if (written.shape().from_end(0) != 1 || written.shape().from_end(1) != columns) continue;
      return fail("{} is written as {}", operand, written);
    }
    return pass();
  }

 private:
  /// Whether Vela lays the last axis along the width.
  static constexpr bool reads_one_channel(const OpView& op) {
    const int rank = op.data().rank();
    if (op.type == OpType::pack) return op.attributes.axis == -1 || op.attributes.axis == rank;
    if (op.type == OpType::mean) return rank <= 4 && rules::detail::reduced_sizes(op).shape().from_end(0) > 1;
    return rules::detail::listed_axis(op) == rank - 1;
  }

  /// The shape that Vela's step gives to an output, or none if that is not known or is never laid out in bricks.
  static constexpr Dims as_written(const OpView& op, std::uint32_t output) {
    if (detail::slices.contains(op.type)) return detail::part_taken_by(op, output).size;
    if (op.type == OpType::sum) return sum_as_written(op);
    if ((ops::convolutions | ops::pools).contains(op.type)) return Dims{op.output().shape};
    if (!(ops::binary_arithmetic | ops::relus).contains(op.type)) return {};
    // Vela folds more than one brick of such values into a deeper shape, unless it must keep track of their positions.
    bool in_position = op.output().elements() <= 16;
    for (std::size_t input = 0; input < op.inputs.size(); ++input) {
      const std::int64_t elements = op.input(input).elements();
      in_position |=
          (elements != 1 && elements != op.output().elements()) || detail::part_read(op, Operand::input(input));
    }
    return in_position ? Dims{op.output().shape} : Dims{};
  }

  static constexpr Dims sum_as_written(const OpView& op) {
    const int axis = rules::detail::listed_axis(op);
    if (axis < 0) return {};
    if (detail::sums_directly(op)) return Dims{op.output().shape};
    const Shape& shape = op.data().shape;
    Dims written;
    written.push_back(axis == shape.rank() - 1 ? shape.from_end(1) : shape.product(axis + 1, shape.rank()));
    written.push_back(1);
    return written;
  }
};

}  // namespace opgate::rules::vela
