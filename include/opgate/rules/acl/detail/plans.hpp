#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include <opgate/core/compose.hpp>
#include <opgate/rules/acl/detail/methods.hpp>
#include <opgate/rules/acl/matrices.hpp>

/// The steps of Compute Library's composed operators. See core/compose.hpp.
namespace opgate::detail::acl {

constexpr OpView product_for(const TensorView& a) {
  return {.type = is(a, rules::acl::elements::q8) ? OpType::gemm_lowp : OpType::gemm};
}

constexpr std::int32_t narrowed(std::int64_t size) {
  return static_cast<std::int32_t>(std::min<std::int64_t>(size, std::numeric_limits<std::int32_t>::max()));
}

/// The product of a convolution's patches and filters. NHWC is already that product's own order.
template <class Visit>
constexpr void multiply_into_image(const OpView& op, const ComposedStep::Inputs& operands, bool image_rows,
                                   Visit& visit) {
  const Plane size = convolved(op);
  OpView product = product_for(op.input());
  if (op.input().layout == Layout::nhwc) {
    product.library.output_depth = narrowed(size.h);
    product.library.input_3d = image_rows;
    visit(ComposedStep{"matrix multiply", product, operands, op.output()});
    return;
  }
  TensorView like = output_type(op) == element(op.input()) ? op.input() : TensorView{.type = DataType::float32};
  if (like.type == op.output().type) like = op.output();
  const ComposedStep multiply{"matrix multiply", product, operands, like, product_shape};
  visit(multiply);
  const OpView fold{.type = OpType::col2im, .kernel = {.size = {narrowed(size.h), narrowed(size.w)}}};
  visit(ComposedStep{"col2im", fold, {multiply.output()}, op.output()});
}

/// Only the GEMM method has steps.
struct ConvolutionPlan {
  template <class Visit>
  constexpr void operator()(const OpView& op, Visit visit) const {
    if (convolution_method(op) != ConvMethod::gemm) return;
    const ComposedStep filters{
        "weights reshape", {.type = OpType::weights_reshape}, {op.weights()}, op.weights(), weights_reshape_shape};
    visit(filters);

    const bool pointwise = op.kernel_size() == Extent{} && op.kernel.stride == Extent{};
    if (pointwise && op.input().layout == Layout::nhwc) {
      multiply_into_image(op, {op.input(), filters.output(), op.bias()}, true, visit);
      return;
    }
    OpView unfold{.type = OpType::im2col, .kernel = op.kernel, .library = {.round_up = op.library.round_up}};
    unfold.kernel.size = op.kernel_size();
    const ComposedStep patches{"im2col", unfold, {op.input()}, op.input(), im2col_shape};
    visit(patches);
    multiply_into_image(op, {patches.output(), filters.output(), op.bias()}, false, visit);
  }
};

/// Whether the input is taken for images, each of which makes one row. The output's shape tells.
constexpr bool flattens(const OpView& op) {
  const Shape& input = op.input().shape;
  const Shape& output = op.output().shape;
  if (output.from_end(1) <= 1) return dimensions(input) > 1;
  for (int d = 3; d < max_dimensions; ++d) {
    if (input.from_end(d) != output.from_end(d - 2)) return false;
  }
  return true;
}

struct FullyConnectedPlan {
  static constexpr auto swap = to_bytes(std::array<std::int32_t, 2>{1, 0});
  static constexpr std::array<std::int32_t, 1> swap_shape{2};

  template <class Visit>
  constexpr void operator()(const OpView& op, Visit visit) const {
    const Dims matrix{rows(op.weights()), columns(op.weights())};
    TensorView weights = op.weights();
    weights.shape = matrix.shape();
    const TensorView order{.type = DataType::int32, .shape = swap_shape, .values = Values{swap}};
    const ComposedStep transpose{
        "transpose", {.type = OpType::transpose}, {weights, order}, weights, [](const OpView& step) {
          return infer_shape(step).dims;
        }};
    if (!op.library.transposed_weights) visit(transpose);

    const ComposedStep flatten{"flatten", {.type = OpType::reshape}, {op.input()}, op.input(), flattened_shape};
    if (flattens(op)) visit(flatten);

    const TensorView& a = flattens(op) ? flatten.output() : op.input();
    const TensorView& b = op.library.transposed_weights ? weights : transpose.output();
    visit(ComposedStep{"matrix multiply", product_for(a), {a, b, op.bias()}, op.output()});
  }
};

}  // namespace opgate::detail::acl
