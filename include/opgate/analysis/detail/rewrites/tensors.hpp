#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <opgate/analysis/rewrites/chain.hpp>

/// Other ways to reduce, index and combine tensors.
namespace opgate::detail::rewrites {

/// The axes that input 1 names, counted from the front, sorted and without repeats. Empty unless all are valid.
inline Sizes named_axes(const OpView& op) {
  const int rank = op.input().rank();
  Sizes axes;
  for (std::size_t i = 0; i < op.input(1).value_count(); ++i) {
    const std::int64_t axis = op.input(1).integer(i);
    if (axis < -rank || axis >= rank) return {};
    axes.push_back(axis < 0 ? axis + rank : axis);
  }
  std::ranges::sort(axes);
  axes.erase(std::unique(axes.begin(), axes.end()), axes.end());
  return axes;
}

inline void propose_for_arg_reduction(const OpView& op, Proposals& proposals) {
  const Sizes axes = named_axes(op);
  if (axes.size() != 1) return;
  const std::int64_t last = op.input().rank() - 1;
  Sizes order(static_cast<std::size_t>(last + 1));
  std::iota(order.begin(), order.end(), 0);
  std::rotate(order.begin() + axes[0], order.begin() + axes[0] + 1, order.end());

  Chain chain{op};
  std::vector<std::string> words;
  if (op.type == OpType::arg_min) {
    chain.then(OpType::mul, sizes_of(op.input()), {passed_on(chain.current(), {1}).constant_somehow()});
    words.emplace_back("multiply by -1");
  }
  if (axes[0] != last) {
    chain.transpose(order);
    words.push_back("transpose by " + describe(order));
  }
  if (words.empty()) return;
  Operator along_last = Operator::copy_of(op);
  along_last.type = OpType::arg_max;
  along_last.inputs[1] = int32_scalar(last);
  proposals.push_back(
      chain.apply(std::move(along_last), sizes_of(op.output()))
          .advise(fmt::format("First {}, then take ARG_MAX over the last axis.", fmt::join(words, " and "))));
}

/// The MEANs inside a Keras layer are out of its user's reach, but the layer's input is not.
inline std::string note_on_normalization(const OpView& op, const Sizes& axes) {
  const TensorView& x = op.input();
  if (x.rank() != 4 || x.batch() != 1 || axes != Sizes{3} || !op.attributes.keep_dims) return "";
  return fmt::format(
      "If it is part of a LayerNormalization, put Reshape(({}, {})) before that layer and Reshape(({}, {}, {})) "
      "after.",
      std::int64_t{x.height()} * x.width(), x.channels(), x.height(), x.width(), x.channels());
}

/// The same elements, seen as an image whose rows or pixels are averaged.
inline void propose_for_mean(const OpView& op, Proposals& proposals) {
  const Sizes axes = named_axes(op);
  if (axes.empty() || axes.back() - axes.front() + 1 != std::ssize(axes)) return;
  const Shape& shape = op.input().shape;
  const int first = static_cast<int>(axes.front()), end = static_cast<int>(axes.back()) + 1;
  const std::int64_t outer = shape.product(0, first), count = shape.product(first, end);
  const std::int64_t inner = shape.product(end, shape.rank());
  const auto propose = [&](const Sizes& image, const Sizes& over) {
    Operator mean = Operator::copy_of(op);
    mean.inputs[1] = int32_list(over);
    mean.attributes.keep_dims = true;
    proposals.push_back(
        Chain{op}
            .reshape(image)
            .apply(std::move(mean), {1, outer, 1, inner})
            .reshape(sizes_of(op.output()))
            .advise(fmt::format("Reshape to {}, take the MEAN over {} and reshape to {}.", describe(image),
                                over.size() == 1 ? "axis 2" : "axes 1 and 2", describe(sizes_of(op.output()))),
                    note_on_normalization(op, axes)));
  };
  propose({1, outer, count, inner}, {2});

  constexpr std::int64_t most_rows = 256;
  std::int64_t rows = 1;
  for (std::int64_t tried = 2; outer == 1 && tried <= most_rows && tried * tried <= count; ++tried) {
    if (count % tried == 0) rows = tried;
  }
  if (rows > 1) propose({1, rows, count / rows, inner}, {1, 2});
}

/// Neighbouring axes are merged where both are averaged or both are kept, as those of a group normalisation can be.
inline void propose_mean_of_four_axes(const OpView& op, Proposals& proposals) {
  const Sizes axes = named_axes(op);
  if (op.input().rank() <= 4) return;
  Sizes sizes;
  std::vector<bool> averaged;
  for (int axis = 0; axis < op.input().rank(); ++axis) {
    const bool named = std::ranges::binary_search(axes, axis);
    if (op.input().shape[axis] == 1) continue;
    if (averaged.empty() || averaged.back() != named) {
      sizes.push_back(1);
      averaged.push_back(named);
    }
    sizes.back() *= op.input().shape[axis];
  }
  if (sizes.size() > 4) return;
  averaged.insert(averaged.begin(), 4 - sizes.size(), false);
  sizes.insert(sizes.begin(), 4 - sizes.size(), 1);

  const std::string merged = describe(sizes);
  Chain chain{op};
  chain.reshape(sizes);
  Sizes order;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    if (!averaged[axis]) continue;
    sizes[axis] = 1;
    Operator mean = Operator::copy_of(op);
    mean.inputs[1] = int32_list({order.emplace_back(axis)});
    mean.attributes.keep_dims = true;
    chain.apply(std::move(mean), sizes);
  }
  if (order.empty()) return;
  proposals.push_back(
      chain.reshape(sizes_of(op.output()))
          .advise(fmt::format("Reshape to {}, take the MEAN over axis {} with keepdims, and reshape to {}.", merged,
                              fmt::join(order, " and then axis "), describe(sizes_of(op.output())))));
}

inline void propose_one_axis_at_a_time(const OpView& op, Proposals& proposals) {
  const Sizes axes = named_axes(op);
  if (axes.size() < 2) return;
  Chain chain{op};
  Sizes sizes = sizes_of(op.input());
  const Sizes order{axes.rbegin(), axes.rend()};
  for (const std::int64_t axis : order) {
    sizes[static_cast<std::size_t>(axis)] = 1;
    if (!op.attributes.keep_dims) sizes.erase(sizes.begin() + axis);
    chain.apply(Operator::copy_of(op).with([axis](Operator& step) { step.inputs[1] = int32_list({axis}); }), sizes);
  }
  proposals.push_back(chain.advise(fmt::format("Reduce one axis at a time: {}.", fmt::join(order, ", then "))));
}

/// Indices that run on one from another pick a slice.
inline void propose_for_gather(const OpView& op, Proposals& proposals) {
  const TensorView &data = op.input(), &indices = op.input(1);
  const std::int64_t axis = op.attributes.axis < 0 ? op.attributes.axis + data.rank() : op.attributes.axis;
  const auto count = static_cast<std::int64_t>(indices.value_count());
  const std::int64_t first = indices.integer();
  if (count == 0 || op.attributes.batch_dims != 0 || axis < 0 || axis >= data.rank()) return;
  if (first < 0 || first > data.shape[axis] - count) return;
  for (std::int64_t i = 0; i < count; ++i) {
    if (indices.integer(static_cast<std::size_t>(i)) != first + i) return;
  }
  Sizes begin(static_cast<std::size_t>(data.rank())), sizes = sizes_of(data);
  begin[static_cast<std::size_t>(axis)] = first;
  sizes[static_cast<std::size_t>(axis)] = count;
  std::string leading;
  for (std::int64_t i = 0; i < axis; ++i) leading += ":, ";
  proposals.push_back(
      Chain{op}
          .then(OpType::slice, sizes, {int32_list(begin), int32_list(sizes)})
          .reshape(sizes_of(op.output()))
          .advise(
              fmt::format("The indices are constant, so slice instead: x[{}{}:{}]{}.", leading, first, first + count,
                          sizes == sizes_of(op.output()) ? "" : ", reshaped to " + describe(sizes_of(op.output())))));
}

inline void propose_for_matmul(const OpView& op, Proposals& proposals) {
  const TensorView& matrix = op.input(1);
  if (!matrix.constant() || op.attributes.adj_x || matrix.shape.product(0, matrix.rank() - 2) != 1) return;
  const std::int64_t depth = op.input().shape.from_end(0), units = op.output().shape.from_end(0);
  Operator dense{OpType::fully_connected, {{}, {}, {}}, {Tensor::copy_of(op.output())}};
  dense.inputs[1] = passed_on(Tensor::copy_of(matrix), {units, depth}).constant_somehow();
  dense.attributes.keep_dims = true;
  Sizes output = sizes_of(op.input());
  if (output.empty()) return;
  output.back() = units;
  proposals.push_back(
      Chain{op}
          .apply(std::move(dense), output)
          .reshape(sizes_of(op.output()))
          .advise("The second matrix is constant, so make it the weights of a FULLY_CONNECTED, transposed.",
                  fmt::format("In Keras that is Dense({}, use_bias=False).", units)));
}

/// Both inputs brought to the output's scale first.
inline void propose_for_extremum(const OpView& op, Proposals& proposals) {
  Operator extremum = Operator::copy_of(op);
  Rewrite rewrite;
  for (Tensor& input : extremum.inputs) {
    if (same_quantization(input.view().quantization, op.output().quantization)) continue;
    const Tensor rescaled = passed_on(extremum.outputs[0], sizes_of(input.view()));
    rewrite.steps.push_back({OpType::quantize, {input}, {rescaled}});
    input = rescaled;
  }
  if (rewrite.steps.empty() || !op.output().quantization.present()) return;
  rewrite.steps.push_back(std::move(extremum));
  rewrite.advice = fmt::format("QUANTIZE the inputs to the output's scale, {:.6g}, and zero point, {}.",
                               op.output().quantization.scale(), op.output().quantization.zero_point());
  proposals.push_back(std::move(rewrite));
}

/// An operator of another type on the same tensors.
inline Operator retyped(const OpView& op, OpType type, std::vector<Tensor> inputs) {
  return {type, std::move(inputs), {Tensor::copy_of(op.output())}, {}, op.activation};
}

inline void propose_for_sum_of_many(const OpView& op, Proposals& proposals) {
  constexpr std::size_t most_terms = 64;
  if (op.inputs.size() < 2 || op.inputs.size() > most_terms) return;
  Chain chain{op};
  for (const TensorView& term : op.inputs.subspan(1)) {
    chain.apply(retyped(op, OpType::add, {{}, Tensor::copy_of(term)}), sizes_of(op.output()));
  }
  proposals.push_back(
      chain.advise(fmt::format("Add the {} tensors in pairs, with + in place of add_n.", op.inputs.size())));
}

inline void propose_for_broadcast(const OpView& op, Proposals& proposals) {
  const Sizes to = sizes_of(op.output());
  Sizes from, repeats;
  for (std::size_t axis = 0; axis < to.size(); ++axis) {
    from.push_back(op.input().shape.from_end(static_cast<int>(to.size() - 1 - axis)));
    repeats.push_back(to[axis] / from.back());
  }
  const std::string first = from == sizes_of(op.input()) ? "Use" : fmt::format("Reshape to {} and use", describe(from));
  proposals.push_back(Chain{op}
                          .reshape(from)
                          .then(OpType::tile, to, {int32_list(repeats)})
                          .advise(fmt::format("{} TILE by {}.", first, describe(repeats))));
}

inline void propose_for_arithmetic(const OpView& op, Proposals& proposals) {
  if (!op.output().quantization.present()) return;
  const Tensor x = Tensor::copy_of(op.input());
  const Sizes sizes = sizes_of(op.input());
  if (op.type == OpType::square) {
    proposals.push_back({"Write x * x, which becomes MUL.", {retyped(op, OpType::mul, {x, x})}});
  } else if (op.type == OpType::div && op.input(1).constant()) {
    const Tensor reciprocal = Tensor::copy_of(op.input(1)).constant_somehow();
    proposals.push_back(
        {"The divisor is constant, so multiply by its reciprocal.", {retyped(op, OpType::mul, {x, reciprocal})}});
  } else if (op.type == OpType::gelu) {
    proposals.push_back(Chain{op}
                            .then(OpType::mul, sizes, {passed_on(x, {1}).constant_somehow()})
                            .then(OpType::logistic, sizes)
                            .apply(retyped(op, OpType::mul, {{}, x}), sizes)
                            .advise("Write x * sigmoid(1.702 * x), which is within 0.021 of GELU."));
  }
}

}  // namespace opgate::detail::rewrites
