#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/rules/acl/types.hpp>

namespace opgate::detail::acl {

/// A shape's innermost dimension and the next.
constexpr std::int64_t columns(const TensorView& matrix) { return matrix.shape.from_end(0); }
constexpr std::int64_t rows(const TensorView& matrix) { return matrix.shape.from_end(1); }

constexpr Result inner_sizes_agree(const OpView& op) {
  if (columns(op.input(0)) == rows(op.input(1))) return pass();
  return fail("A has {} columns but B has {} rows", columns(op.input(0)), rows(op.input(1)));
}

constexpr Result is_matrix(const char* name, const TensorView& matrix, std::int64_t width, std::int64_t height) {
  if (columns(matrix) == width && rows(matrix) == height) return pass();
  return fail("{} has {} columns and {} rows, not {} and {}", name, columns(matrix), rows(matrix), width, height);
}

}  // namespace opgate::detail::acl

/// Compute Library's rules for matrix products, and for the kernels that arrange their operands.
namespace opgate::rules::acl {

struct ProductShape {
  static constexpr std::string_view
      id = "acl.product-shape",
      doc = "A must have as many columns as B has rows, and the result A's rows and B's columns.",
      why = "The product is not defined otherwise.",
      remedy = "Reshape or transpose an operand. Reshape a fully connected layer's input to one row for each result.";
  constexpr Result operator()(const OpView& op) const {
    if (op.library.interleaving.k != 0 && op.type == OpType::matrix_multiply) return pass();
    if (Result result = lib::inner_sizes_agree(op); !result) return result;
    if (lib::has_dynamic_axis(op)) return pass();
    const TensorView& a = op.input();
    const TensorView& out = op.output();
    const std::int64_t width = lib::columns(op.input(1));
    if (op.library.output_depth == 0) return lib::is_matrix("the result", out, width, lib::product_rows(op));
    const bool folds = lib::rows(out) * out.shape.from_end(2) == lib::product_rows(op) &&
                       (!op.library.input_3d || lib::rows(out) == lib::rows(a));
    return folds && lib::columns(out) == width
               ? pass()
               : fail("A is {}, B {} and the result {}", a.shape, op.input(1).shape, out.shape);
  }
};

struct SameBatches {
  static constexpr std::string_view id = "acl.matmul-batches", doc = "Both operands must have the same batch axes.",
                                    why = "The function does not broadcast.",
                                    remedy = "Tile the smaller operand, or use FULLY_CONNECTED for a single matrix.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& a = op.input(0).shape;
    const Shape& b = op.input(1).shape;
    for (int d = 2; d < std::max(a.rank(), b.rank()) && !lib::has_dynamic_axis(op); ++d) {
      if (a.from_end(d) != b.from_end(d)) return fail("the operands are {} and {}", a, b);
    }
    return pass();
  }
};

struct MixedSigns {
  static constexpr std::string_view id = "acl.mixed-signs", doc = "Signed data must not have unsigned weights.",
                                    why = "The library can change the sign of the data, but not of the weights.",
                                    remedy = "Store the weights as int8.";
  constexpr Result operator()(const OpView& op) const {
    const bool mixed =
        lib::element(op.input()) == Element::qasymm8_signed && lib::element(op.weights()) == Element::qasymm8;
    return mixed ? lib::follows_input(op, OpView::weights_operand()) : pass();
  }
};

struct VectorProductShape {
  static constexpr std::string_view
      id = "acl.vector-product-shape",
      doc = "For a result of one row, A must have as many columns as B has rows.",
      why = "Any other product takes operands that are already in blocks, whose shapes the kernel does not check.",
      remedy = "Reshape or transpose an operand.";
  constexpr Result operator()(const OpView& op) const {
    return lib::rows(op.output()) == 1 ? lib::inner_sizes_agree(op) : pass();
  }
};

struct InterleavedShapes {
  static constexpr std::string_view
      id = "acl.interleaved-shapes",
      doc =
          "Interleaved operands must hold A in blocks of {rows} rows and B in blocks of {bytes} bytes, each times its "
          "multiplier, and the result must be m by n.",
      why = "The kernel reads a block at a time.",
      remedy = "Pass the m, n and k with which the operands were arranged.";
  std::int64_t rows = no_default;
  std::int64_t bytes = no_default;
  constexpr auto limits() const { return std::array{Limit{"rows", rows}, Limit{"bytes", bytes}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto [m, n, k, a_multiplier, b_multiplier] = op.library.interleaving;
    if (k == 0) return pass();
    const std::int64_t height = rows * a_multiplier;
    const std::int64_t width = ceil_div(bytes * 8 * b_multiplier, bit_width(op.input(1).type));
    if (Result a = lib::is_matrix("A", op.input(0), height * k, ceil_div(m, height)); !a) return a;
    if (n == 0) return lib::is_matrix("the result", op.output(), lib::columns(op.output()), m);
    if (Result b = lib::is_matrix("B", op.input(1), width * k, ceil_div(n, width)); !b) return b;
    return lib::is_matrix("the result", op.output(), n, m);
  }
};

struct NotReshaped {
  static constexpr std::string_view id = "acl.reshaped",
                                    doc = "Weights and matrices must not be rearranged beforehand.",
                                    why = "The function arranges them itself.", remedy = "Pass them as they are.";
  constexpr Result operator()(const OpView& op) const {
    if (op.library.reshaped) return fail("an operand is already reshaped");
    if (op.attributes.shuffled_weights) return fail("the weights are shuffled");
    return op.weights().sparse ? fail("the weights are sparse") : pass();
  }
};

struct GemmOutputType {
  static constexpr std::string_view id = "acl.gemm-output-type",
                                    doc = "The result must have A's type, or be F32 if A is BFLOAT16.",
                                    why = "The kernels convert in no other way.",
                                    remedy = "Convert in an operator of its own.";
  constexpr Result operator()(const OpView& op) const {
    return lib::element(op.output()) == lib::output_type(op) ? pass() : lib::follows_input(op, Operand::output());
  }
};

struct ScaledAddend {
  static constexpr std::string_view
      id = "acl.gemm-addend",
      doc = "Unless beta is 0 or 1, C must have the result's type, rows and columns, and nothing may be read as 3-D.",
      why = "A scaled C is added by a kernel that does not broadcast.",
      remedy = "Scale C beforehand, and use a beta of 1.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& c = op.bias();
    if (!c.present() || op.attributes.beta == 0 || op.attributes.beta == 1) return pass();
    if (op.library.input_3d || op.library.output_depth != 0) return fail("the product is 3-D");
    if (c.type != op.output().type)
      return fail("C is {} but the result {}", lib::type_name(c), lib::type_name(op.output()));
    return lib::is_matrix("C", c, lib::columns(op.output()), lib::rows(op.output()));
  }
};

struct BiasNeedsOutputStage {
  static constexpr std::string_view id = "acl.output-stage",
                                    doc = "A quantised product with a bias must have a quantised result.",
                                    why = "The bias is added by the stage that requantises.",
                                    remedy = "Ask for an 8-bit result, or add the bias afterwards.";
  constexpr Result operator()(const OpView& op) const {
    return op.bias().present() ? lib::has_type(op, Operand::output(), elements::q8) : pass();
  }
};

struct BiasShape {
  static constexpr std::string_view id = "acl.bias-shape",
                                    doc = "A bias must be a vector with one value for each output channel.",
                                    why = "The kernel does not broadcast it.", remedy = "Expand or flatten the bias.";
  constexpr Result operator()(const OpView& op) const {
    if (!op.bias().present()) return pass();
    const Dims wanted{lib::output_channels(op)};
    return lib::same_shape(op.bias().shape, wanted.shape()) ? pass()
                                                            : fail("the bias is {}, not {}", op.bias().shape, wanted);
  }
};

struct AppendedBiasShape {
  static constexpr std::string_view
      id = "acl.appended-bias-shape",
      doc = "With weights of four or five dimensions, the bias must have their outer one or two.",
      why = "Each filter's column ends in its own bias.", remedy = "Give the bias one value for each filter.";
  constexpr Result operator()(const OpView& op) const {
    const Shape& weights = op.input().shape;
    const int rank = lib::dimensions(weights);
    if (!op.input(1).present() || (rank != 4 && rank != 5)) return pass();
    const Dims wanted = lib::with_inner(weights, 3, {});
    return lib::same_shape(op.input(1).shape, wanted.shape())
               ? pass()
               : fail("the bias is {}, not {}", op.input(1).shape, wanted);
  }
};

struct NoQuantizedBias {
  static constexpr std::string_view id = "acl.appended-bias-type",
                                    doc = "No bias may be appended to asymmetrically quantised data.",
                                    why = "Such a bias is wider than the data.",
                                    remedy = "Give the bias to the product.";
  constexpr Result operator()(const OpView& op) const {
    const bool appends = op.type == OpType::im2col ? op.library.bias_column : op.input(1).present();
    return appends && lib::is(op.input(), elements::asymmetric)
               ? fail("a bias is appended to {}", lib::type_name(op.input()))
               : pass();
  }
};

struct FoldedRows {
  static constexpr std::string_view id = "acl.col2im-rows",
                                    doc = "The input must have one row for each pixel of the output.",
                                    why = "Each row becomes a pixel.", remedy = "Pass the convolution's output size.";
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.size;
    if (lib::rows(op.input()) == std::int64_t{h} * w) return pass();
    return fail("the input has {} rows, for an output {} high and {} wide", lib::rows(op.input()), h, w);
  }
};

}  // namespace opgate::rules::acl
