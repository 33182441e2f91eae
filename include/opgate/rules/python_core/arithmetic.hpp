#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/rules/python_core/former_name.hpp>
#include <opgate/rules/vela/reading.hpp>

/// The operators that compute, apart from convolutions and pools, in Vela's Python core.
namespace opgate::rules::python_core {

struct OneSidedBroadcast {
  static constexpr std::string_view id = "legacy.broadcast", doc = "One input must have exactly the output's shape.",
                                    why = "The NPU repeats the elements of only one input.",
                                    remedy = "Expand one input to the output's shape first, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& output = op.output().shape;
    if (op.input(0).shape == output || op.input(1).shape == output) return pass();
    return fail("{} and {} give {}", op.input(0).shape, op.input(1).shape, output);
  }
};

/// What later releases abort on.
struct Signedness {
  static constexpr std::string_view id = "legacy.signedness", doc = vela::KeepsSignedness::doc,
                                    why = "The compiler does not change signedness within arithmetic.",
                                    remedy = vela::KeepsSignedness::remedy;
  constexpr Result operator()(const OpView& op) const { return vela::KeepsSignedness{}(op); }
};

struct InputRank {
  static constexpr std::string_view id = "legacy.input-rank", doc = "The input must have at least {min} axes.",
                                    why = "The compiler's lowering of this operator expects them.",
                                    remedy = "Reshape the input, adding axes of size 1 in front.";
  int min = no_default;
  constexpr auto limits() const { return std::array{Limit{"min", min}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.data().rank() >= min ? pass() : fail("the input is {}", op.data().shape);
  }
};

struct ArgMaxTypes {
  static constexpr std::string_view id = "legacy.argmax-types",
                                    doc = "The input must be {inputs}, and the output {outputs}.",
                                    why = "The compiler packs each value and its position into 16 bits.",
                                    remedy = "Quantise this operator's input to {inputs}.";
  TypeSet inputs = no_default;
  TypeSet outputs = no_default;
  constexpr auto limits() const { return std::array{Limit{"inputs", inputs}, Limit{"outputs", outputs}}; }
  constexpr Result operator()(const OpView& op) const {
    if (inputs.contains(op.data().type) && outputs.contains(op.output().type)) return pass();
    return fail("the input is {} and the output is {}", op.data().type, op.output().type);
  }
};

struct SoftmaxBeta {
  static constexpr std::string_view id = "legacy.softmax-beta", doc = "Beta must not be negative.",
                                    why = "The table of exponentials covers only arguments up to 0.",
                                    remedy = "Negate the input instead.";
  constexpr Result operator()(const OpView& op) const {
    return op.attributes.beta >= 0 ? pass() : fail("it is {}", op.attributes.beta);
  }
};

struct MeanAxesFromFront {
  static constexpr std::string_view id = "legacy.mean-axis", doc = "No axis may be negative.",
                                    why = "The compiler does not count a mean's axes from the back.",
                                    remedy = "Write the axes as positive numbers, or move to Vela 5.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& axes = op.input(1);
    for (std::size_t i = 0, count = axes.value_count(); i < count; ++i) {
      if (axes.integer(i) < 0) return fail("one is {}", axes.integer(i));
    }
    return pass();
  }
};

struct MeanSize {
  static constexpr std::string_view
      id = "legacy.mean-size",
      doc = "The input's width must be at most {max} even if it is not reduced, and so must a reduced last axis.",
      why = "A mean becomes a convolution, whose kernel the compiler splits only by rows.",
      remedy = "Reshape the input so that the long axis is its height.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.data().shape;
    const int width = shape.rank() < 4 ? 1 : 2;
    if (shape[width] > max) return fail("axis {} has {} elements", width, shape[width]);
    if (shape.from_end(0) <= max || rules::detail::reduced_sizes(op).shape().from_end(0) == 1) return pass();
    return fail("the last axis has {} elements", shape.from_end(0));
  }
};

struct ResizesBothAxes {
  static constexpr std::string_view
      id = "legacy.resize-axes",
      doc = "Unless the image starts as one pixel or keeps its size, both its height and its width must grow.",
      why = "The NPU doubles both axes at once.",
      remedy = "Repeat the row or column with CONCATENATION, or move to Vela 4.2.";
  constexpr Result operator()(const OpView& op) const {
    const detail::Resizing resizing{op};
    return resizing.trivial() || (!resizing.rows.flat() && !resizing.columns.flat()) ? pass() : resizing.refuse();
  }
};

struct NoCollapsedAxis {
  static constexpr std::string_view id = "legacy.resize-to-line", doc = "A resize must not shrink an axis to 1.",
                                    why = "The NPU can only enlarge an image.",
                                    remedy = "Take the first row or column with a SLICE, then resize that.";
  constexpr Result operator()(const OpView& op) const {
    const detail::Resizing resizing{op};
    return resizing.rows.numerator() == 0 || resizing.columns.numerator() == 0 ? resizing.refuse() : pass();
  }
};

struct LstmForm {
  static constexpr std::string_view
      id = "legacy.lstm-form",
      doc =
          "The operator must list {inputs} inputs and {intermediates} intermediates, and keep its state in variables.",
      why = "The compiler unrolls only the fully quantised form that current converters write.",
      remedy = vela::LstmOperands::remedy;
  vela::LstmOperands operands{};
  constexpr auto limits() const { return operands.limits(); }
  constexpr Result operator()(const OpView& op) const {
    constexpr detail::InputSpan states{18, 20};
    const auto plain =
        detail::find_in(op.inputs, states, Operand::Role::input, [](const TensorView& t) { return !t.variable; });
    return plain ? fail("{} is not a variable", *plain) : operands(op);
  }
};

}  // namespace opgate::rules::python_core
