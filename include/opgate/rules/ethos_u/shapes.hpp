#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>

namespace opgate::rules {

namespace detail {

/// The batch size that a compiler works with: it fixes a dynamic first axis at 1.
constexpr std::int64_t fixed_batch(const TensorView& tensor) {
  return tensor.rank() == 4 && tensor.is_dynamic(0) ? 1 : tensor.batch();
}

}  // namespace detail

struct StaticShape {
  static constexpr std::string_view
      id = "shape.static",
      doc = "Only the first axis of a tensor may be dynamic.",
      why = "Memory is laid out at compile time. A dynamic first axis is fixed at 1; no other can be guessed.",
      remedy = "Export the model with a fixed input shape.";
  constexpr Result operator()(const OpView& op) const {
    const auto dynamic = find_tensor(op, [](const TensorView& tensor) { return tensor.dynamic_axes > 1; });
    if (!dynamic) return pass();
    return fail("axis {} of {} is dynamic", std::countr_zero(op[*dynamic].dynamic_axes & ~1U), *dynamic);
  }
};

struct NoRunTimeScalars {
  static constexpr std::string_view
      id = "shape.scalar",
      doc = "A tensor that is computed at run time must have at least one axis.",
      why = "The compiler cannot tell a scalar from a tensor whose shape is missing.",
      remedy = "Give the tensor the shape [1], for example by keeping the dimensions of a reduction.";
  constexpr Result operator()(const OpView& op) const {
    const auto is_scalar = [](const TensorView& tensor) { return tensor.rank() == 0 && !tensor.constant(); };
    auto scalar = find_input(op, is_scalar);
    if (!scalar && !shaped_by_inputs.contains(op.type)) scalar = find_output(op, is_scalar);
    return scalar ? fail("{} is a scalar", *scalar) : pass();
  }

  /// An output of these that has no shape is given its inputs'.
  static constexpr OpSet shaped_by_inputs{ops::abs,        ops::add,         ops::div,         ops::elu,
                                          ops::equal,      ops::gelu,        ops::greater,     ops::greater_equal,
                                          ops::leaky_relu, ops::logical_and, ops::logical_not, ops::logical_or,
                                          ops::maximum,    ops::minimum,     ops::mul,         ops::neg,
                                          ops::not_equal,  ops::quantize,    ops::sub};
};

struct KeepsShape {
  static constexpr std::string_view id = "shape.same", doc = "The output must be stored with the input's shape.",
                                    why =
                                        "The compiler compares the two for this operator, and does not recompute one.",
                                    remedy = "Export the model again with the input shapes that it will run on.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView &input = op.data(), &output = op.output();
    if (output.rank() == 0 || (!output.provisional && input.is_dynamic(0) == output.is_dynamic(0))) return pass();
    bool same = input.rank() == output.rank();
    for (int axis = 0; same && axis < input.rank(); ++axis) {
      same = (input.is_dynamic(axis) ? 1 : input.shape[axis]) == (output.is_dynamic(axis) ? 1 : output.shape[axis]);
    }
    return same ? pass() : fail("{} becomes {}", input.shape, output.shape);
  }
};

struct UnitBatch {
  static constexpr std::string_view id = "shape.batch", doc = "The input's batch size must be 1.",
                                    why =
                                        "The NPU works on one image at a time, and nothing loops over the batch here.",
                                    remedy = "Export the model with batch size 1, or fold the batch into the height.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t batch = detail::fixed_batch(op.data());
    return batch <= 1 ? pass() : fail("the batch size is {}", batch);
  }
  static constexpr std::string_view remedy_for(const OpView& op, const Surroundings& /*around*/) {
    if (op.data().rank() <= 4 || op.data().shape[0] != 1) return {};
    return "Every axis before the last three counts towards the batch. Merge neighbouring axes with a reshape, to "
           "leave four, of which the first has size 1.";
  }
};

struct ImageArea {
  static constexpr std::string_view id = "shape.area",
                                    doc = "The input's height times its width must be at most {max}.",
                                    why = "The two axes are folded into one, whose size must fit a hardware register.",
                                    remedy = "Split the input along its height, and join the results.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& input = op.data();
    const std::int64_t area = input.height() * input.width();
    return area <= max ? pass() : fail("{} x {} is {}", input.height(), input.width(), area);
  }
};

}  // namespace opgate::rules
