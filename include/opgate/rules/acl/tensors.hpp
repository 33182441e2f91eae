#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/acl/detail/shapes.hpp>

namespace opgate::detail::acl {

/// The first failure of `test(operand, tensor)` among the tensors that the library is given.
template <class Test>
constexpr Result each_tensor(const OpView& op, Test test) {
  const auto [first, last] = tensor_inputs(op);
  for (std::size_t i = first; i < last; ++i) {
    if (!op.input(i).present()) continue;
    if (Result result = test(Operand::input(i), op.input(i)); !result) return result;
  }
  return test(Operand::output(), op.output());
}

/// A model stores a stand-in for a dynamic size, so shapes that hold one cannot be compared yet.
constexpr bool has_dynamic_axis(const OpView& op) {
  bool dynamic = op.output().dynamic_axes != 0;
  for (const TensorView& input : op.inputs) dynamic = dynamic || input.dynamic_axes != 0;
  return dynamic;
}

}  // namespace opgate::detail::acl

/// Compute Library's limits on ranks, sizes and shapes. The rules of Stage::lowering wait until all
/// else holds, so that they do not repeat what made a model's operator malformed.
namespace opgate::rules::acl {

struct Rank {
  static constexpr std::string_view
      id = "acl.rank",
      doc = "A tensor may have at most {max} dimensions, not counting outer ones of size 1.",
      why = "A tensor descriptor has room for no more.", remedy = "Merge neighbouring axes with a reshape.";
  int max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    return lib::each_tensor(op, [this](Operand operand, const TensorView& tensor) {
      return tensor.rank() <= max || lib::dimensions(tensor.shape) <= max ? pass()
                                                                          : fail("{} is {}", operand, tensor.shape);
    });
  }
};

struct OperandRank {
  static constexpr std::string_view
      id = "acl.operand-rank",
      doc = "Input {input} may have at most {max} dimensions, not counting outer ones of size 1.",
      why = "The kernel loops over no more.", remedy = "Merge its outer axes with a reshape.";
  std::size_t input = no_default;
  int max = no_default;
  constexpr auto limits() const { return std::array{Limit{"input", input}, Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Shape& shape = op.input(input).shape;
    return shape.rank() <= max || lib::dimensions(shape) <= max ? pass()
                                                                : fail("{} is {}", Operand::input(input), shape);
  }
};

struct Size {
  static constexpr std::string_view
      id = "acl.size",
      doc = "A tensor must have 1 to {elements} elements, and a step along its outermost axis at most {stride} bytes.",
      why = "Kernels index with 32 bits, and the library takes a tensor with no elements for one that is not set.",
      remedy = "Split the tensor, or remove an operator that has nothing to compute.";
  std::int64_t elements = no_default;
  std::int64_t stride = no_default;
  constexpr auto limits() const { return std::array{Limit{"elements", elements}, Limit{"stride", stride}}; }
  constexpr Result operator()(const OpView& op) const {
    return lib::each_tensor(op, [this](Operand operand, const TensorView& tensor) {
      const std::int64_t count = tensor.elements();
      if (count == 0 && operand == Operand::output()) return pass();  // OutputShape knows why
      bool fits = count <= elements;
      for (const std::int64_t size : tensor.shape) fits = fits && size > 0;
      if (!fits) return fail("{} is {}", operand, tensor.shape);
      if (tensor.byte_size() <= stride) return pass();
      const std::int64_t step = tensor.byte_size() / tensor.shape.from_end(lib::dimensions(tensor.shape) - 1);
      return step <= stride ? pass()
                            : fail("{} is {}, with an outermost step of {} bytes", operand, tensor.shape, step);
    });
  }
};

struct SingleChannel {
  static constexpr std::string_view
      id = "acl.channels",
      doc =
          "An element must hold one value, except in a plain F32 sum over dimension {dimension}, where it may hold "
          "two.",
      why = "A descriptor's channel count is for pixels and complex numbers, which the kernels do not take.",
      remedy = "Give the values an axis of their own.";
  std::int64_t dimension = no_default;
  constexpr auto limits() const { return std::array{Limit{"dimension", dimension}}; }
  constexpr Result operator()(const OpView& op) const {
    const bool complex_sum = op.input().lanes == 2 && op.type == OpType::sum && !op.library.scaled_sum &&
                             op.input().type == DataType::float32 &&
                             lib::dimension_of(op.input(1).integer(), op.input().rank()) == dimension;
    return lib::each_tensor(op, [complex_sum](Operand operand, const TensorView& tensor) {
      return tensor.lanes == (complex_sum ? 2 : 1) ? pass()
                                                   : fail("{} has {} values in each element", operand, tensor.lanes);
    });
  }
};

struct ConstantOptions {
  static constexpr std::string_view id = "acl.constant-options",
                                    doc = "Axes, paddings, permutations, sizes and other options must be constant.",
                                    why = "The library takes them when a function is configured, before anything runs.",
                                    remedy =
                                        "Convert the model with fixed input shapes, so that they fold to constants.";
  constexpr Result operator()(const OpView& op) const {
    const auto [first, last] = lib::tensor_inputs(op);
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      if ((i < first || i >= last) && op.input(i).present() && !op.input(i).constant())
        return fail("{} is computed at run time", Operand::input(i));
    }
    return pass();
  }
};

struct SameLayout {
  static constexpr std::string_view id = "acl.layout",
                                    doc = "A convolution's weights and a pool's output must have the input's layout.",
                                    why = "The kernel finds the height, width and channels of both by one layout.",
                                    remedy = "Permute one of them.";
  constexpr Result operator()(const OpView& op) const {
    const Operand other = ops::pools.contains(op.type) ? Operand::output() : OpView::weights_operand();
    if (op[other].layout == op.data().layout) return pass();
    return fail("{} is {} and the input is not", other, op[other].layout == Layout::nhwc ? "NHWC" : "NCHW");
  }
};

struct OutputShape {
  static constexpr std::string_view
      id = "acl.output-shape",
      doc = "The inputs must fit together, and the output have the shape that they give it.",
      why = "The kernel's window is laid over the output.", remedy = "Correct the shape, or let configure fill it in.";
  static constexpr Stage stage = Stage::lowering;
  constexpr Result operator()(const OpView& op) const {
    if (lib::has_dynamic_axis(op)) return pass();
    for (std::size_t i = 0; i < std::max<std::size_t>(op.outputs.size(), 1); ++i) {
      if (Result result = follows(op, i); !result) return result;
      if (!lib::dividers.contains(op.type)) break;
    }
    return pass();
  }

 private:
  static constexpr Result follows(const OpView& op, std::size_t output) {
    const Inferred expected = lib::output_shape(op, output);
    const Shape& shape = op.output(output).shape;
    if (expected.inconsistent()) return fail("{}", expected.fault);
    if (shape.elements() == 0) return fail("the output is empty, and the inputs do not tell its shape");
    if (ops::reshapes.contains(op.type) && shape.elements() != op.input().elements()) {
      return fail("the output is {}, which does not hold the elements of {}", shape, op.input().shape);
    }
    // A gather's indices may have lost or gained axes of size 1.
    if (op.type == OpType::gather && shape.elements() == expected.dims.shape().elements()) return pass();
    // The library compares only the rows and columns of a product, as ProductShape does.
    if (!expected.known() || lib::products.contains(op.type) || op.type == OpType::fully_connected) return pass();
    return lib::same_shape(shape, expected.dims.shape()) ? pass()
                                                         : fail("the output is {}, not {}", shape, expected.dims);
  }
};

}  // namespace opgate::rules::acl
