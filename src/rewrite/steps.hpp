#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/graph/editor.hpp>
#include <opgate/rewrite/rule.hpp>

#include "rewrite/draft.hpp"
#include "rewrite/operands.hpp"

namespace opgate::detail::rewriting {

/// How a tensor stores its values.
struct Format {
  DataType type = DataType::none;
  float scale = 0;  ///< 0 if it is not quantised.
  std::int64_t zero_point = 0;

  static Format of(const TensorView& tensor);
  /// The int16 that just holds `largest`.
  static Format int16_up_to(double largest) { return {DataType::int16, static_cast<float>(largest / 32767)}; }
  /// The same real numbers in an 8-bit type, from another.
  Format as(DataType other) const { return {other, scale, zero_point + range_of(other).min - range_of(type).min}; }
  Tensor tensor(const Sizes& sizes) const;
  friend bool operator==(const Format&, const Format&) = default;
};

/// The constants of a convolution. Its weights are [outputs, height, width, inputs], or [1, height, width, outputs].
struct Filter {
  using Weight = std::int16_t;  ///< There may be millions.

  OpType type = OpType::conv_2d;
  Sizes sizes{};
  std::vector<Weight> weights{};
  DataType weight_type = DataType::int8;
  std::vector<float> scales{};  ///< One, or one for each output.
  std::int64_t zero_point = 0;
  Sizes biases{};  ///< Zeros if it is empty.
  DataType bias_type = DataType::none;

  static Filter of(const OpView& convolution);
  static std::vector<Weight> weights_in(const TensorView& constant);

  /// Whole weights that stand for themselves times `scale`, in the type that suits the data. They start as zeros.
  static Filter whole(OpType type, Sizes sizes, const Format& data, double scale = 1);

  /// A CONV_2D's filter of other sizes that is all zeros, whose outputs repeat this one's scales and biases.
  Filter blank(Sizes new_sizes) const;

  std::int64_t outputs() const { return sizes[type == OpType::conv_2d ? 0 : 3]; }
  Weight& at(std::int64_t a, std::int64_t y, std::int64_t x, std::int64_t b) {
    return weights.at(((a * sizes[1] + y) * sizes[2] + x) * sizes[3] + b);
  }
};

/// "[1,8,8,4]"
std::string spell(const Sizes& sizes);
/// "3x3"
std::string spell(Extent extent);

/// Builds the operators that take the place of one. Each call adds an operator, works out its shape and gives its
/// result; one that would do nothing adds none. It gives up on operands that do not fit.
///
/// Where the batch is open, reshapes and slices leave the first axis open too.
class Steps {
 public:
  explicit Steps(RewriteSite& rewrite_site);

  RewriteSite& site;
  GraphEditor& editor;
  const Node node;
  const OpView op;
  const TensorId data;  ///< What the operator works on.

  TensorView view(TensorId id) const { return editor.tensor(id).view; }
  Sizes sizes(TensorId id) const { return sizes_of(view(id)); }
  Format format(TensorId id) const { return Format::of(view(id)); }
  /// Whether something other than an operator reads it.
  bool escapes(TensorId id) const;
  std::optional<Node> writer(TensorId id);
  std::vector<NodeId> readers(TensorId id);

  /// A new run-time tensor of the same shape, and of the same format unless another is given.
  TensorId twin(TensorId like, std::optional<Format> other = {});
  TensorId constant(const Tensor& tensor);
  TensorId list(const Sizes& values) { return constant(int32_list(values)); }
  /// One real number, held exactly in a quantised type.
  TensorId number(double value, DataType type);

  /// The result has the format of the data unless another is given.
  TensorId add(const OpView& options, const std::vector<TensorId>& inputs, std::optional<Format> result = {});
  /// The operator that is being replaced, on other data and with the options of `options`.
  TensorId again(TensorId x, const OpView& options);

  TensorId reshape(TensorId x, const Sizes& to);
  /// As an image of one batch that has `axis` for its width: [1, before, size, after].
  TensorId around(TensorId x, int axis);
  TensorId transpose(TensorId x, const Sizes& order);
  /// `count` elements of each axis, from `first` and `step` apart.
  TensorId slice(TensorId x, const Sizes& first, const Sizes& count, Sizes step = {});
  TensorId slice(TensorId x, int axis, std::int64_t first, std::int64_t count, std::int64_t step = 1);
  TensorId join(std::vector<TensorId> parts, int axis);
  /// With the zero point, unless a stored value is given.
  TensorId pad(TensorId image, const Border& border, std::optional<std::int64_t> fill = {});
  TensorId convert(TensorId x, const Format& to);
  /// uint8 as the int8 that stands for the same.
  TensorId as_signed(TensorId x);
  TensorId convolve(TensorId image, const Filter& filter, const Format& result, const Kernel& kernel = {},
                    Activation activation = Activation::none);
  /// Spreads channels out into blocks of pixels, and the reverse.
  TensorId to_space(TensorId image, Extent block);
  TensorId to_depth(TensorId image, Extent block);

  /// Has `original`, in its own shape, hold `result`, and erases what wrote it before.
  void replace(TensorId original, TensorId result);
  void finish(TensorId result) { replace(node.outputs[0], result); }

 private:
  std::size_t next_number() const;
  bool is_new(TensorId id) const { return id >= std::ssize(editor.source().tensors); }
  bool is_spoilt_by_reshape(TensorId x);
  TensorId add_result(const Format& format, const Sizes& shape, OpType type);

  bool is_open_ = false;
};

}  // namespace opgate::detail::rewriting
