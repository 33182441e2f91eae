#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/graph/operator.hpp>

namespace opgate {

/// Operators that could stand in for one that a target refuses.
struct Rewrite {
  std::string advice{};  ///< A sentence, with this operator's numbers.
  /// In the order in which they run. The last writes a tensor like the original's output.
  std::vector<Operator> steps{};
  std::string in_keras{};  ///< A further sentence for the owner of a Keras model; often empty.
};

namespace detail::rewrites {

using Sizes = std::vector<std::int64_t>;
using Proposals = std::vector<Rewrite>;

inline Sizes sizes_of(const TensorView& tensor) { return {tensor.shape.stored().begin(), tensor.shape.stored().end()}; }

inline std::string describe(const Sizes& sizes) { return fmt::format("[{}]", fmt::join(sizes, ",")); }

/// The tensor in another shape, as one step hands it to the next.
inline Tensor passed_on(const Tensor& tensor, const Sizes& sizes) {
  Tensor result{.type = tensor.type, .scales = tensor.scales, .zero_points = tensor.zero_points};
  result.unknown_scales = tensor.unknown_scales;
  for (const std::int64_t size : sizes) result.shape.push_back(static_cast<std::int32_t>(size));
  return result;
}

/// Operators applied one after another to an operator's data.
class Chain {
 public:
  explicit Chain(const OpView& op) : current_(Tensor::copy_of(op.data())) {}

  const Tensor& current() const { return current_; }

  /// An operator whose output has the type and scale of its input.
  Chain& then(OpType type, const Sizes& output, std::vector<Tensor> parameters = {}, const Kernel& kernel = {}) {
    parameters.insert(parameters.begin(), current_);
    return append({type, std::move(parameters), {passed_on(current_, output)}, kernel});
  }

  Chain& reshape(const Sizes& sizes) {
    return sizes == sizes_of(current_.view()) ? *this : then(OpType::reshape, sizes, {int32_list(sizes)});
  }

  Chain& transpose(const Sizes& permutation) {
    Sizes sizes;
    for (const std::int64_t axis : permutation) sizes.push_back(current_.shape[static_cast<std::size_t>(axis)]);
    return then(OpType::transpose, sizes, {int32_list(permutation)});
  }

  /// The operator, fed from the chain and writing a tensor of these sizes.
  Chain& apply(Operator op, const Sizes& output) {
    op.inputs[0] = current_;
    op.outputs[0] = passed_on(op.outputs[0], output);
    return append(std::move(op));
  }

  Chain& append(Operator op) {
    current_ = op.outputs[0];
    steps_.push_back(std::move(op));
    return *this;
  }

  Rewrite advise(std::string advice, std::string in_keras = {}) {
    return {std::move(advice), std::move(steps_), std::move(in_keras)};
  }

 private:
  Tensor current_;
  std::vector<Operator> steps_;
};

}  // namespace detail::rewrites
}  // namespace opgate
