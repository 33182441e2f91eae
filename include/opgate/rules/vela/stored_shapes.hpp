#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/ethos_u/shapes.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/stages.hpp>
#include <opgate/shape/infer.hpp>

/// TFLite works out each output's shape when it loads a model, so a file may hold placeholders and leftovers. Vela
/// first checks the stored shapes against each other, and then compiles by shape_signature.
namespace opgate::rules::vela {

namespace detail {

/// Vela spares such a tensor some checks. The first axis does not count, unless it is the only one.
constexpr bool is_open(const TensorView& tensor) { return tensor.dynamic_axes > (tensor.rank() == 1 ? 0U : 1U); }

/// Vela sizes the steps of a softmax and a transpose by the input, and their working memory gives the output room.
constexpr bool is_sized_by_input(const OpView& op) {
  return op.type == OpType::softmax || op.type == OpType::transpose;
}

}  // namespace detail

struct StoredShapesAgree : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.stored-shape",
      doc = "The shapes that the file stores for the inputs and the output must agree.",
      why = "TFLite works out an output's shape when it loads a model. Vela trusts the file, and rejects a mismatch.",
      remedy = "Convert the model again with a current converter and fixed input shapes.";
  constexpr Result operator()(const OpView& op) const {
    // Vela goes by such a tensor's signature, which a view does not hold.
    if (find_tensor(op, [](const TensorView& tensor) { return tensor.stale_signature; })) return pass();
    if (ops::reshapes.contains(op.type)) return same_size(op.input(), op.output());
    switch (op.type) {
      case OpType::batch_matmul: return batches(op);
      case OpType::concatenation: return parts(op);
      case OpType::conv_2d: return groups(op);
      case OpType::fully_connected: return op.attributes.keep_dims ? same_rank(op) : pass();
      case OpType::pad: return detail::is_open(op.output()) ? pass() : as_inferred(op);
      case OpType::softmax: return op.output().shape_omitted ? mismatch(op) : as_inferred(op);
      case OpType::split: return even_split(op);
      case OpType::transpose: return rank_of(op.data()) == op.input(1).channels() ? pass() : misfit(op, 1);
      case OpType::unidirectional_sequence_lstm: return same_rank(op);
      default: return elementwise(op);
    }
  }
  static constexpr std::string_view remedy_for(const OpView& /*op*/, const Surroundings& around) {
    return around.open_model_input ? "Export the model with every dimension of its inputs fixed, the batch size too."
                                   : "";
  }

  static constexpr Result same_size(const TensorView& input, const TensorView& output) {
    if (detail::is_open(input) || detail::is_open(output)) return pass();
    if (input.shape_omitted != output.shape_omitted) {
      return fail("{} has no shape", input.shape_omitted ? Operand::input() : Operand::output());
    }
    return input.elements() == output.elements() ? pass() : fail("{} becomes {}", input.shape, output.shape);
  }

 private:
  /// Vela reads a scalar as a list of one.
  static constexpr int rank_of(const TensorView& tensor) { return std::max(tensor.rank(), 1); }

  static constexpr Result mismatch(const OpView& op, std::size_t input = 0) {
    return fail("{} is stored as {} and the output as {}", Operand::input(input), op.input(input).shape,
                op.output().shape);
  }

  static constexpr Result misfit(const OpView& op, std::size_t input) {
    return fail("{} is stored as {} and {} as {}", op.data_operand(), op.data().shape, Operand::input(input),
                op.input(input).shape);
  }

  static constexpr Result same_rank(const OpView& op) {
    return rank_of(op.data()) == rank_of(op.output()) ? pass() : mismatch(op);
  }

  static constexpr Result as_inferred(const OpView& op) {
    const Inferred inferred = infer_shape(op);
    if (!inferred.known()) return pass();
    if (same_rank(op).valid && detail::same_from_end(inferred.dims.shape(), op.output().shape)) return pass();
    return fail("the output is stored as {}, not {}", op.output().shape, inferred.dims);
  }

  static constexpr Result elementwise(const OpView& op) {
    const Shape& output = op.output().shape;
    const auto fits = [&output](const TensorView& input) { return detail::same_once_padded(input.shape, output); };
    if (std::ranges::any_of(op.inputs, fits)) return pass();
    const Inferred inferred = infer_shape(op);
    if (!inferred.known()) return inferred.inconsistent() ? misfit(op, 1) : pass();
    if (detail::same_once_padded(inferred.dims.shape(), output)) return pass();
    return fail("the output is stored as {}, not {}", output, inferred.dims);
  }

  static constexpr Result parts(const OpView& op) {
    const TensorView& output = op.output();
    const int axis = op.attributes.axis < 0 ? op.attributes.axis + output.rank() : op.attributes.axis;
    std::int64_t joined = 0;
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      const Shape& part = op.inputs[i].shape;
      if (part.rank() != output.rank()) return mismatch(op, i);
      for (int other = 0; other < part.rank(); ++other) {
        if (other != axis && part[other] != output.shape[other]) return mismatch(op, i);
      }
      joined += part[axis];
    }
    if (output.rank() == 0 || output.is_dynamic(axis) || joined == output.shape[axis]) return pass();
    return fail("the inputs come to {} along axis {}, but the output is stored as {}", joined, axis, output.shape);
  }

  static constexpr Result batches(const OpView& op) {
    const Shape &left = op.input(0).shape, &right = op.input(1).shape, &output = op.output().shape;
    if (std::min(left.rank(), right.rank()) < 2) return misfit(op, 1);
    if (output.rank() != std::max(left.rank(), right.rank())) return mismatch(op);
    for (int distance = 2; distance < output.rank(); ++distance) {
      const std::int64_t a = left.from_end(distance), b = right.from_end(distance);
      if (a != b && a != 1 && b != 1) return misfit(op, 1);
      if (output.from_end(distance) != std::max(a, b)) return mismatch(op, a >= b ? 0 : 1);
    }
    return pass();
  }

  static constexpr Result groups(const OpView& op) {
    const std::int64_t depth = op.data().channels(), per_group = op.weights().channels();
    if (op.data().shape_omitted) return pass();
    const bool divides = per_group > 0 && depth >= per_group && depth % per_group == 0;
    return divides && op.weights().shape[0] % (depth / per_group) == 0 ? pass() : misfit(op, 1);
  }

  static constexpr Result even_split(const OpView& op) {
    if (op.input(0).value_count() == 0) return pass();
    const Shape& shape = op.data().shape;
    const std::int64_t named = op.input(0).integer(), count = op.attributes.count;
    const std::int64_t axis = named < 0 ? named + shape.rank() : named;
    if (axis >= 0 && axis < shape.rank() && shape[axis] > 0 && (count <= 0 || shape[axis] % count == 0)) return pass();
    return fail("axis {} of {} does not split into {}", named, shape, count);
  }
};

struct BroadcastRanks : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.broadcast-rank",
      doc = "If both inputs are broadcast and one has more than 4 axes, they must have the same rank.",
      why = "Vela pairs their axes from the first, not from the last, and rejects the model if those do not fit.",
      remedy = "Give the shorter input leading axes of size 1 with a RESHAPE.";
  constexpr Result operator()(const OpView& op) const {
    const Shape &a = op.input(0).shape, &b = op.input(1).shape;
    const int rank_a = detail::padded_rank(a), rank_b = detail::padded_rank(b);
    if (rank_a == rank_b) return pass();
    if (detail::same_once_padded(a, op.output().shape) || detail::same_once_padded(b, op.output().shape)) return pass();
    for (int axis = 0; axis < std::min(rank_a, rank_b); ++axis) {
      const std::int64_t size_a = a.from_end(rank_a - 1 - axis), size_b = b.from_end(rank_b - 1 - axis);
      if (size_a != size_b && size_a != 1 && size_b != 1) return fail("they are {} and {}", a, b);
    }
    return pass();
  }
};

struct BroadcastInSteps : Miscompiles {
  static constexpr std::string_view
      id = "vela.broadcast-steps",
      doc = "If the output has more than 4 axes and holds several images, an input that varies must have as many axes.",
      why =
          "Vela steps through the leading axes of both inputs by position, and so along the wrong axes of the shorter.",
      remedy = BroadcastRanks::remedy;
  constexpr Result operator()(const OpView& op) const {
    const int rank = op.output().rank();
    if (rank <= 4 || detail::images_in(op.output()) <= 1) return pass();
    const auto is_misread = [rank](const TensorView& input) {
      const int own = detail::padded_rank(input.shape);
      bool varies = false;
      for (int axis = 0; own < rank && axis < rank - 3; ++axis) varies |= input.shape.from_end(own - 1 - axis) != 1;
      return varies;
    };
    const auto shorter = find_input(op, is_misread);
    // Vela does add the missing axes to the slopes of any other PRELU.
    if (!shorter || (op.type == OpType::prelu && !detail::has_gentle_slopes(op))) return pass();
    return fail("{} is {} and the output {}", *shorter, op[*shorter].shape, op.output().shape);
  }
};

struct RepeatedInputSecond : Miscompiles {
  static constexpr std::string_view
      id = "vela.broadcast-order",
      doc =
          "An input of more than 4 axes that is broadcast must come second, unless the other input keeps as many axes.",
      why =
          "The NPU repeats only its second input. Vela fails to swap the two if their ranks differ, as they also do "
          "once it has flattened a batch that meets a single value.",
      remedy = "Swap the inputs, or RESHAPE the repeated one to at most 4 axes.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView &first = op.input(0), &second = op.input(1);
    if (first.rank() <= 4 || first.elements() >= second.elements() || second.elements() != op.output().elements())
      return pass();
    const bool single = first.elements() == 1;
    if (single && first.constant() && bit_width(first.type) <= 16) return pass();  // It goes into a register.
    const bool ranks_differ = second.rank() < first.rank() || (single && detail::images_in(second) > 1);
    return ranks_differ ? fail("they are {} and {}", first.shape, second.shape) : pass();
  }
};

struct OpenAxisIsOne : Miscompiles {
  static constexpr std::string_view
      id = "vela.open-axis",
      doc = "A first axis that is left open must come to 1.",
      why = "Vela compiles for a size of 1 wherever the first axis is open, so the rest of it is never computed.",
      remedy = "Export the model with a fixed batch size.";
  constexpr Result operator()(const OpView& op) const {
    // A slice of everything is done in place, so its size does not matter.
    if (detail::slices.contains(op.type) && op.output().shape == op.data().shape) return pass();
    if (has_room_anyway(op)) return pass();
    const auto is_several = [](const TensorView& t) { return t.is_dynamic(0) && t.shape[0] != 1; };
    const auto stored = detail::is_sized_by_input(op) ? find_input(op, is_several) : find_feature_map(op, is_several);
    if (stored && !needs_only_first(op)) return fail("{} is stored as {}", *stored, op[*stored].shape);
    for (std::size_t i = 0; i < std::min<std::size_t>(op.outputs.size(), 64); ++i) {
      if (!op.output(i).is_dynamic(0)) continue;
      const Inferred inferred = infer_shape(op, i);
      if (!inferred.known() || inferred.dims.rank() != op.output(i).rank() || inferred.dims[0] == 1) continue;
      if (inferred.dims == op.output(i).shape) continue;
      return fail("{} comes to {}", Operand::output(i), inferred.dims);
    }
    return pass();
  }

 private:
  static constexpr bool needs_only_first(const OpView& op) {
    const bool slices = op.type == OpType::slice || op.type == OpType::strided_slice;
    return slices && op.output().rank() == op.data().rank() && op.output().shape[0] == 1 && op.input(1).integer() == 0;
  }

  /// A copy and a table are sized by their input, so they are right if that fits the least room that a tensor gets.
  static constexpr bool has_room_anyway(const OpView& op) {
    constexpr OpSet sized_by_input = ops::reshapes | OpSet{ops::hard_swish, ops::logistic, ops::tanh};
    const TensorView& output = op.output();
    return sized_by_input.contains(op.type) && !op.data().is_dynamic(0) && output.graph_output &&
           saturating_mul(op.data().elements(), bit_width(output.type)) <= detail::least_tensor_bytes * 8;
  }
};

struct StoredOutputShape : Miscompiles {
  static constexpr std::string_view
      id = "vela.shapeless-output",
      doc = "An output of several elements must have its shape in the file.",
      why = "TFLite works the shape out when it loads the model. Vela computes one element.",
      remedy = StoredShapesAgree::remedy;
  constexpr Result operator()(const OpView& op) const {
    if (op.output().rank() != 0 || op.data().elements() <= 1) return pass();
    if (NoRunTimeScalars::shaped_by_inputs.contains(op.type) && !op.output().graph_output) return pass();
    const Inferred inferred = infer_shape(op);
    return inferred.known() && inferred.dims.shape().elements() > 1 ? fail("it comes to {}", inferred.dims) : pass();
  }
};

struct CurrentSignature : Miscompiles {
  static constexpr std::string_view
      id = "vela.stale-signature",
      doc = "A tensor's shape_signature must agree with its shape.",
      why = "TFLite goes by the shape and Vela by the signature, so the NPU is programmed for another tensor.",
      remedy = "Mend the tool that edited this model so that it updates shape_signature too, or removes it.";
  constexpr Result operator()(const OpView& op) const {
    const auto is_stale = [](const TensorView& tensor) { return tensor.stale_signature; };
    const auto stale = detail::is_sized_by_input(op) ? find_input(op, is_stale) : find_tensor(op, is_stale);
    return stale ? fail("the shape_signature of {} contradicts its shape", *stale) : pass();
  }
};

}  // namespace opgate::rules::vela
