#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <opgate/analysis/alternatives.hpp>
#include <opgate/analysis/detail/rewrites/images.hpp>
#include <opgate/analysis/detail/rewrites/tensors.hpp>
#include <opgate/analysis/detail/rewrites/windows.hpp>
#include <opgate/graph/builder.hpp>

namespace opgate {

namespace detail::rewrites {

/// Proposals do arithmetic on sizes, so they take only operators whose sizes are known and modest.
inline bool is_ordinary(const OpView& op) {
  const auto ordinary = [](const TensorView& tensor) {
    constexpr std::int64_t most_elements = std::int64_t{1} << 30;
    return tensor.layout == Layout::nhwc && tensor.rank() <= max_rank && tensor.elements() <= most_elements &&
           std::ranges::all_of(tensor.shape.stored(), [](std::int32_t size) { return size > 0; });
  };
  return op.input().present() && op.outputs.size() == 1 && op.output().present() &&
         std::ranges::all_of(op.inputs, ordinary) && ordinary(op.output());
}

inline void propose_for_image(const OpView& op, Proposals& proposals) {
  if (op.input().rank() != 4 || op.output().rank() != 4) return;
  if (ops::resizes.contains(op.type)) return propose_for_resize(op, proposals);
  if (op.type == OpType::depth_to_space || op.type == OpType::space_to_depth) {
    return propose_for_block_move(op, proposals);
  }
  if (ops::pools.contains(op.type) || op.type == OpType::conv_2d || op.type == OpType::depthwise_conv_2d) {
    propose_for_window(op, proposals);
  }
}

/// The better ones come first.
inline Proposals propose(const OpView& op) {
  Proposals proposals;
  switch (op.type) {
    case OpType::arg_max:
    case OpType::arg_min: propose_for_arg_reduction(op, proposals); break;
    case OpType::mean:
      propose_for_mean(op, proposals);
      propose_mean_of_four_axes(op, proposals);
      [[fallthrough]];
    case OpType::sum:
    case OpType::reduce_max:
    case OpType::reduce_min: propose_one_axis_at_a_time(op, proposals); break;
    case OpType::transpose_conv: propose_for_transposed(op, proposals); break;
    case OpType::gather: propose_for_gather(op, proposals); break;
    case OpType::batch_matmul: propose_for_matmul(op, proposals); break;
    case OpType::minimum:
    case OpType::maximum: propose_for_extremum(op, proposals); break;
    case OpType::add_n: propose_for_sum_of_many(op, proposals); break;
    case OpType::broadcast_to: propose_for_broadcast(op, proposals); break;
    case OpType::square:
    case OpType::div:
    case OpType::gelu: propose_for_arithmetic(op, proposals); break;
    default: propose_for_image(op, proposals);
  }
  return proposals;
}

/// The steps as a model. An input like the last step's output reads that, and any other is the model's.
inline Graph wire(const std::vector<Operator>& steps) {
  GraphBuilder builder;
  std::vector<TensorId> inputs, outputs, unread;
  const Tensor* last = nullptr;
  for (const Operator& step : steps) {
    Links links;
    for (const Tensor& input : step.inputs) {
      const bool fed = input.type != DataType::none && input.contents == Tensor::Contents::run_time;
      if (fed && last != nullptr && input.shape == last->shape && input.type == last->type) {
        links.inputs.push_back(outputs.back());
        last = nullptr;
        continue;
      }
      links.inputs.push_back(input.type == DataType::none ? no_tensor : builder.add_tensor(input));
      if (fed) inputs.push_back(links.inputs.back());
    }
    if (last != nullptr) unread.push_back(outputs.back());
    last = &step.outputs[0];
    links.outputs = {outputs.emplace_back(builder.add_tensor(*last))};
    builder.add_node(step.view(), links);
  }
  unread.push_back(outputs.back());
  builder.set_inputs(std::move(inputs));
  builder.set_outputs(std::move(unread));
  return std::move(builder).finish();
}

/// A compiler can take each step and still stop on two together, as Vela does on some PADs before a convolution.
inline bool accepts(const Target& target, const std::vector<Operator>& steps) {
  if (!std::ranges::all_of(steps, [&target](const Operator& step) { return runs_cleanly(target, step.view()); }))
    return false;
  const ModelVerdicts together = check_model(wire(steps), target);
  return std::ranges::all_of(together.subgraphs[0], [](const Verdict& verdict) { return verdict.violations.empty(); });
}

/// The bytes of an operator's values and scales.
inline std::size_t stored_bytes(const OpView& op) {
  std::size_t bytes = 0;
  for (const std::span<const TensorView> tensors : {op.inputs, op.outputs, op.intermediates}) {
    for (const TensorView& tensor : tensors) {
      const Quantization& quantization = tensor.quantization;
      bytes +=
          tensor.values.bytes().size() + quantization.scales().size_bytes() + quantization.zero_points().size_bytes();
    }
  }
  return bytes;
}

/// Finds rewrites for one model. Each step of each proposal owns a copy of its constants, so those have a budget.
class Finder {
 public:
  static constexpr std::size_t bytes_per_operator = std::size_t{16} << 20U;
  static constexpr std::size_t bytes_per_model = std::size_t{64} << 20U;

  std::optional<Rewrite> find(const Target& target, const OpView& op) {
    const std::size_t bytes = stored_bytes(op);
    if (!is_ordinary(op) || bytes > std::min(bytes_left_, bytes_per_operator)) return std::nullopt;
    Proposals proposals = propose(op);
    if (!proposals.empty()) bytes_left_ -= bytes;
    for (Rewrite& rewrite : proposals) {
      if (accepts(target, rewrite.steps)) return std::move(rewrite);
    }
    return std::nullopt;
  }

 private:
  std::size_t bytes_left_ = bytes_per_model;
};

}  // namespace detail::rewrites

/// Operators that do this one's job and that the target runs cleanly, if opgate knows of any. It seeks none for an
/// operator with very large constants: see docs/model-files.md.
inline std::optional<Rewrite> find_rewrite(const Target& target, const OpView& op) {
  return detail::rewrites::Finder{}.find(target, op);
}

}  // namespace opgate
