#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/rules/semantic/axes.hpp>
#include <opgate/shape/infer.hpp>

namespace opgate::detail {

/// Whether the sizes stored for the inputs are those that the operator will meet. A window slides
/// over each image alone, so there the size of the batch does not matter.
constexpr bool has_firm_inputs(const OpView& op) {
  const bool per_image = (ops::convolutions | ops::pools).contains(op.type);
  for (const TensorView& input : op.inputs) {
    if (input.provisional || (input.dynamic_axes >> (per_image ? 1U : 0U)) != 0) return false;
  }
  return true;
}

/// Whether an output may have the shape that was inferred for it. One of rank 0 has no shape yet,
/// and leading axes of size 1 do not count, since toolchains add and drop them freely.
constexpr bool admits(const TensorView& output, const Dims& inferred) {
  const int rank = output.rank();
  if (rank == 0 || inferred == output.shape) return true;
  for (int distance = 0; distance < rank || distance < inferred.rank(); ++distance) {
    if (output.shape.from_end(distance) == inferred.shape().from_end(distance)) continue;
    if (!output.is_dynamic(rank - 1 - distance)) return false;
  }
  return true;
}

/// A TFLite file may keep a RESHAPE's shape and a SQUEEZE's axes in options that opgate does not
/// read. All that is then known of the output is how many elements it has.
constexpr bool keeps_only_elements(const OpView& op) {
  if (op.type == OpType::squeeze) return !op.input(1).present();
  return op.type == OpType::reshape && (op.input(1).rank() != 1 || !is_integer(op.input(1).type));
}

constexpr bool has_many_outputs(OpType type) {
  return type == OpType::split || type == OpType::split_v || type == OpType::unpack;
}

}  // namespace opgate::detail

namespace opgate::rules::semantic {

struct Broadcast : Malformed {
  static constexpr std::string_view
      id = "shape.broadcast",
      doc = "The inputs must broadcast: counted from the last axis, their sizes are equal or one of them is 1.",
      why = "Otherwise their elements cannot be paired.",
      remedy = "Reshape one input so that the axes which belong together line up.";

  constexpr Result operator()(const OpView& op) const {
    const TensorView& a = op.input(0);
    const TensorView& b = op.input(1);
    for (int i = a.rank() - 1, j = b.rank() - 1; i >= 0 && j >= 0; --i, --j) {
      if (a.shape[i] == 1 || b.shape[j] == 1 || a.shape[i] == b.shape[j]) continue;
      if (a.provisional || b.provisional || a.is_dynamic(i) || b.is_dynamic(j)) continue;
      return fail("they are {} and {}", a.shape, b.shape);
    }
    return pass();
  }
};

struct BiasLength : Malformed {
  static constexpr std::string_view id = "shape.bias", doc = "A bias must have one element for each output channel.",
                                    why = "Each channel adds its own.",
                                    remedy = "Export the model again: its weights and bias no longer match.";

  constexpr Result operator()(const OpView& op) const {
    const TensorView& bias = op.bias();
    if (!bias.present() || bias.elements() == detail::shapes::output_channels(op)) return pass();
    if (!detail::has_firm_inputs(op) || op.library.reshaped) return pass();
    return fail("the bias is {} and there are {} channels", bias.shape, detail::shapes::output_channels(op));
  }
};

struct FilterRank : Malformed {
  static constexpr std::string_view id = "shape.filter", doc = "A convolution's weights must have {rank} axes.",
                                    why =
                                        "TFLite tells the filters, the rows, the columns and the depth by their "
                                        "position, and refuses to load the model.",
                                    remedy = "Export the model again. A one-dimensional kernel needs a height of 1.";
  static constexpr int rank = 4;
  constexpr auto limits() const { return std::array{Limit{"rank", rank}}; }

  constexpr Result operator()(const OpView& op) const {
    const TensorView& weights = op.weights();
    return weights.rank() == rank || weights.provisional ? pass() : fail("the weights are {}", weights.shape);
  }
};

/// Not malformed, since TFLite runs some such operators, to no purpose.
struct PositiveWindow {
  static constexpr Stage stage = Stage::semantics;
  static constexpr std::string_view id = "window.positive",
                                    doc = "A window's size, strides and dilations must be at least 1.",
                                    why = "Otherwise it covers nothing, or does not move forwards.",
                                    remedy = "Export the model again, or mend the tool that wrote this operator.";

  constexpr Result operator()(const OpView& op) const {
    const Extent size = op.kernel_size();
    const Extent stride = op.kernel.stride;
    const Extent dilation = op.kernel.dilation;
    if (!detail::shapes::is_positive(size)) return fail("the window is {}x{}", size.h, size.w);
    if (!detail::shapes::is_positive(stride)) return fail("the stride is {}x{}", stride.h, stride.w);
    return detail::shapes::is_positive(dilation) ? pass() : fail("the dilation is {}x{}", dilation.h, dilation.w);
  }
};

struct PartCount : Malformed {
  static constexpr std::string_view id = "shape.parts",
                                    doc = "There must be one output for each part that the input is split into.",
                                    why = "Otherwise a part has nowhere to go, or an output is never written.",
                                    remedy = "Export the model again, keeping the parts that it does not use.";

  constexpr Result operator()(const OpView& op) const {
    std::int64_t parts = op.attributes.count;
    const bool counted = parts == 0 || parts == std::ssize(op.outputs);
    if (counted && op.type == OpType::unpack && detail::has_firm_inputs(op)) {
      const auto axis = detail::shapes::resolve_axis(op.attributes.axis, op.input().rank());
      if (axis) parts = op.input().shape[*axis];
    }
    if (parts == 0 || parts == std::ssize(op.outputs)) return pass();
    return fail("there are {} parts and {} outputs", parts, op.outputs.size());
  }
};

/// Both halves are one rule so that the shapes are inferred once.
struct ShapesFollow : Malformed {
  static constexpr std::string_view
      id = "shape.consistent",
      doc = "The inputs' shapes must fit each other and the operator's options, and give the outputs' shapes.",
      why = "Otherwise the operator has no result, or no room for it.",
      remedy = "Export the model again, or mend the shapes in the tool that wrote this operator.";

  constexpr Result operator()(const OpView& op) const {
    if (detail::keeps_only_elements(op)) return keeps_elements(op);
    const std::size_t outputs = detail::has_many_outputs(op.type) ? op.outputs.size() : 1;
    for (std::size_t i = 0; i < outputs; ++i) {
      const Inferred inferred = infer_shape(op, i);
      const TensorView& output = op.output(i);
      if (inferred.known() && (output.provisional || detail::admits(output, inferred.dims))) continue;
      if (inferred.inconsistent()) return refuse_inputs(op, inferred);
      if (!inferred.known() || !detail::has_firm_inputs(op)) break;
      return fail("{} is {}, but the inputs give {}", Operand::output(i), output.shape, inferred.dims);
    }
    return pass();
  }

 private:
  static constexpr Result keeps_elements(const OpView& op) {
    const TensorView& output = op.output();
    if (output.rank() == 0 || output.provisional || output.dynamic_axes != 0) return pass();
    if (output.elements() == op.input().elements() || !detail::has_firm_inputs(op)) return pass();
    return fail("the input is {} and the output {}, which holds another number of elements", op.input().shape,
                output.shape);
  }

  static constexpr Result refuse_inputs(const OpView& op, const Inferred& inferred) {
    if (inferred.has_own_rule || !detail::has_firm_inputs(op)) return pass();
    const Operand data = op.data_operand();
    if (inferred.culprit == data) return fail("{}: {} is {}", inferred.fault, data, op.data().shape);
    return fail("{}: {} is {} and {} is {}", inferred.fault, data, op.data().shape, inferred.culprit,
                op[inferred.culprit].shape);
  }
};

/// TFLite resizes such an output itself, so the model is not malformed.
struct StoredShape {
  static constexpr std::string_view
      id = "shape.stale",
      doc = "The shape that the file stores for an output must be the one that the inputs give.",
      why = "TFLite's interpreter recomputes it, but a compiler plans memory and sizes its work by the stored one.",
      remedy = "Export the model again with the input shapes that it will run on, instead of editing them in the file.";
  static constexpr Kind kind = Kind::miscompiles;

  constexpr Result operator()(const OpView& op) const {
    const std::size_t outputs = detail::has_many_outputs(op.type) ? op.outputs.size() : 1;
    for (std::size_t i = 0; i < outputs; ++i) {
      const TensorView& output = op.output(i);
      if (!output.provisional) continue;
      if (detail::keeps_only_elements(op) || !detail::has_firm_inputs(op)) break;
      const Inferred inferred = infer_shape(op, i);
      if (!inferred.known() || detail::admits(output, inferred.dims)) continue;
      if (ops::reshapes.contains(op.type) && output.elements() == op.input().elements()) continue;
      return fail("the output is stored as {}, but the inputs give {}", output.shape, inferred.dims);
    }
    return pass();
  }
};

}  // namespace opgate::rules::semantic
