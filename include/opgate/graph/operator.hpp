#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/graph/detail/view_store.hpp>
#include <opgate/graph/tensor.hpp>
#include <opgate/view/detail/borrow.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate {

/// An OpView that holds its own array of tensor views. It cannot be copied, since it points into itself.
class HeldOpView : public OpView {
 public:
  HeldOpView(const OpView& op, std::vector<TensorView> input_views, std::vector<TensorView> output_views,
             std::vector<TensorView> intermediate_views = {})
      : OpView(op),
        inputs_(std::move(input_views)),
        outputs_(std::move(output_views)),
        intermediates_(std::move(intermediate_views)) {
    inputs = inputs_;
    outputs = outputs_;
    intermediates = intermediates_;
  }
  HeldOpView(const HeldOpView&) = delete;
  HeldOpView& operator=(const HeldOpView&) = delete;
  HeldOpView(HeldOpView&&) = default;
  HeldOpView& operator=(HeldOpView&&) = default;
  ~HeldOpView() = default;

 private:
  std::vector<TensorView> inputs_, outputs_, intermediates_;
};

/// An operator that owns its tensors, for tests and frontends:
///
///     const Operator pool{OpType::max_pool_2d, {image}, {pooled}, {.size = {2, 2}, .stride = {2, 2}}};
///     check(target, pool.view());
struct Operator {
  OpType type = OpType::unknown;
  std::vector<Tensor> inputs{};
  std::vector<Tensor> outputs{};
  Kernel kernel{};
  Activation activation = Activation::none;
  Attributes attributes{};
  std::vector<Tensor> intermediates{};
  std::string custom_code{};
  LibraryOptions library{};
  DialectOptions dialect{};  ///< The one thing that it does not own.
  bool options_omitted = false;
  TosaOptions tosa{};
  detail::ViewStore views{};  // Last, so that nobody initialises it.

  /// Valid until this operator changes or dies, as is a plain OpView copied from it.
  HeldOpView view() const OPGATE_BORROWS {
    HeldOpView op{{type, {}, {}, kernel, activation, attributes, {}, custom_code, library, dialect}, {}, {}};
    op.options_omitted = options_omitted;
    op.tosa = tosa;
    const std::span<const TensorView> tensors = views.views_of({inputs, outputs, intermediates});
    op.inputs = tensors.first(inputs.size());
    op.outputs = tensors.subspan(inputs.size(), outputs.size());
    op.intermediates = tensors.last(intermediates.size());
    return op;
  }

  /// A copy after `change(copy)`.
  template <class Change>
  Operator with(Change change) const {
    Operator copy = *this;
    change(copy);
    return copy;
  }

  /// A copy of everything that the view sees, values included.
  static Operator copy_of(const OpView& op) {
    return {op.type,       copies_of(op.inputs), copies_of(op.outputs),       op.kernel,
            op.activation, op.attributes,        copies_of(op.intermediates), std::string{op.custom_code},
            op.library,    op.dialect,           op.options_omitted,          op.tosa};
  }

 private:
  static std::vector<Tensor> copies_of(std::span<const TensorView> seen) {
    std::vector<Tensor> tensors;
    tensors.reserve(seen.size());
    for (const TensorView& view : seen) tensors.push_back(Tensor::copy_of(view));
    return tensors;
  }
};

}  // namespace opgate
