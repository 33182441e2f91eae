#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <opgate/core/rule_info.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/kernel/call.hpp>
#include <opgate/rules/common/custom_codes.hpp>
#include <opgate/shape/infer.hpp>

/// The one place where x-first descriptors become the engine's operators, and reasons come back.
namespace opgate::detail::acl {

constexpr DataType storage_of(Element type) {
  using enum Element;
  switch (type) {
    case u8:
    case qasymm8: return DataType::uint8;
    case s8:
    case qasymm8_signed:
    case qsymm8:
    case qsymm8_per_channel: return DataType::int8;
    case u16:
    case qasymm16: return DataType::uint16;
    case s16:
    case qsymm16: return DataType::int16;
    case u32: return DataType::uint32;
    case s32: return DataType::int32;
    case u64: return DataType::uint64;
    case s64: return DataType::int64;
    case f16: return DataType::float16;
    case bfloat16: return DataType::bfloat16;
    case f32: return DataType::float32;
    case f64: return DataType::float64;
    case qs8: return DataType::qs8;
    case qs16: return DataType::qs16;
    default: return DataType::none;
  }
}

/// Outer dimensions of size 1 are dropped, or added, to come as near to `rank` as they can.
inline Tensor to_tensor(const kernel::TensorInfo& info, std::size_t rank = 1) {
  Tensor tensor{storage_of(info.type), info.shape.empty() ? kernel::TensorShape{0} : info.shape};
  while (!tensor.shape.empty() && tensor.shape.back() == 1) tensor.shape.pop_back();
  tensor.shape.resize(std::max(tensor.shape.size(), rank), 1);
  std::reverse(tensor.shape.begin(), tensor.shape.end());

  if (rules::acl::elements::quantized.contains(info.type)) {
    const bool per_channel = info.type == Element::qsymm8_per_channel;
    tensor.scales = info.scales;
    if (!per_channel || tensor.scales.empty()) tensor.scales.resize(1);
    tensor.zero_points.assign(tensor.scales.size(), info.offset);
    tensor.quantized_axis = per_channel ? unnamed_axis : 0;
    tensor.traits.symmetric = !rules::acl::elements::asymmetric.contains(info.type);
  }
  tensor.contents = info.constant ? Tensor::Contents::unknown_constant : Tensor::Contents::run_time;
  tensor.traits.layout = info.layout;
  tensor.traits.lanes = info.channels;
  tensor.traits.fixed_point_position = info.fixed_point_position;
  return tensor;
}

inline kernel::TensorShape x_first(const Shape& shape) {
  const auto sizes = shape.stored().last(static_cast<std::size_t>(dimensions(shape)));
  return sizes.empty() ? kernel::TensorShape{1} : kernel::TensorShape{sizes.rbegin(), sizes.rend()};
}

/// The axis that counts from the other end.
constexpr std::int32_t mirrored(std::int32_t axis) { return -1 - axis; }

inline constexpr OpSet reducers = ops::reductions | OpSet{OpType::arg_max, OpType::arg_min};

inline constexpr OpSet slicers{OpType::slice, OpType::strided_slice};

/// The rank that the inputs need for the options to name only axes that they have. The library lets
/// a reduction, a pad, a permutation or a tile name an outer dimension of size 1, but not a softmax, a mean or a slice.
inline std::size_t rank_for(const kernel::Call& call) {
  std::int64_t rank = std::max<std::int64_t>({std::ssize(call.paddings), std::ssize(call.multiples), 1});
  if (call.type == OpType::transpose) rank = std::max<std::int64_t>(rank, std::ssize(call.axes));
  if (call.type == OpType::batch_matmul) rank = 2;
  if (call.type == OpType::channel_shuffle) rank = 3;
  if (batch_shuffles.contains(call.type)) rank = 4;
  if (call.type == OpType::concatenation || (reducers.contains(call.type) && call.type != OpType::mean)) {
    for (const std::int64_t axis : call.axes) rank = std::max(rank, axis + 1);
    for (const kernel::TensorInfo& input : call.inputs)
      rank = std::max<std::int64_t>(rank, std::ssize(to_tensor(input).shape));
  }
  return static_cast<std::size_t>(std::min<std::int64_t>(rank, max_rank));
}

/// A list with the entries that `entries(d)` gives for each dimension, outermost first.
template <class Entries>
Tensor per_dimension(std::size_t rank, Entries entries) {
  std::vector<std::int64_t> values;
  for (std::size_t d = rank; d-- > 0;) {
    for (const std::int64_t value : entries(d)) values.push_back(value);
  }
  return int32_list(values);
}

inline Tensor paddings_input(const kernel::Call& call, std::size_t rank) {
  return per_dimension(
      rank, [&](std::size_t d) { return d < call.paddings.size() ? call.paddings[d] : std::array<std::int32_t, 2>{}; });
}

inline Tensor multiples_input(const kernel::Call& call, std::size_t rank) {
  return per_dimension(rank,
                       [&](std::size_t d) { return std::array{d < call.multiples.size() ? call.multiples[d] : 1}; });
}

inline void add_slice_inputs(const kernel::Call& call, std::size_t rank, Operator& op) {
  const auto size = [&call](std::size_t d) { return static_cast<std::int32_t>(call.inputs.front()[d]); };
  const auto interval = [&](std::size_t d) {
    return d < call.intervals.size() ? call.intervals[d] : kernel::Interval{0, size(d)};
  };
  op.inputs.push_back(per_dimension(rank, [&](std::size_t d) { return std::array{interval(d).start}; }));
  if (call.type == OpType::slice) {
    op.inputs.push_back(per_dimension(rank, [&](std::size_t d) {
      const std::int64_t end = interval(d).end < 0 ? size(d) : std::min(interval(d).end, size(d));
      return std::array{std::max<std::int64_t>(end - interval(d).start, 0)};
    }));
    return;
  }
  op.inputs.push_back(per_dimension(rank, [&](std::size_t d) { return std::array{interval(d).end}; }));
  op.inputs.push_back(per_dimension(rank, [&](std::size_t d) { return std::array{interval(d).stride}; }));
  for (std::int32_t* mask : {&op.attributes.begin_mask, &op.attributes.end_mask, &op.attributes.shrink_axis_mask}) {
    std::uint32_t reversed = 0;
    for (std::size_t d = 0; d < rank; ++d) {
      reversed =
          reversed << 1U | (shapes::has_bit(static_cast<std::uint32_t>(*mask), static_cast<std::int64_t>(d)) ? 1U : 0U);
    }
    *mask = static_cast<std::int32_t>(reversed);
  }
}

/// Adds the inputs in which a TFLite operator takes what are options to the library, and puts all in TFLite's order.
inline void add_option_inputs(const kernel::Call& call, Operator& op) {
  std::vector<Tensor>& inputs = op.inputs;
  const std::size_t rank = inputs.empty() ? 0 : inputs.front().shape.size();
  if (reducers.contains(call.type)) {
    std::vector<std::int64_t> axes(call.axes.size());
    std::ranges::transform(call.axes, axes.begin(), mirrored);
    inputs.push_back(int32_list(axes));
  } else if (call.type == OpType::transpose) {
    inputs.push_back(per_dimension(rank, [&](std::size_t d) {
      const std::int64_t source = d < call.axes.size() ? call.axes[d] : static_cast<std::int64_t>(d);
      return std::array{static_cast<std::int64_t>(rank) - 1 - source};
    }));
  } else if (ops::pads.contains(call.type)) {
    inputs.push_back(paddings_input(call, rank));
  } else if (call.type == OpType::tile) {
    inputs.push_back(multiples_input(call, rank));
  } else if (batch_shuffles.contains(call.type)) {
    inputs.insert(inputs.end(), {multiples_input(call, 2), paddings_input(call, 2)});
  } else if (slicers.contains(call.type)) {
    add_slice_inputs(call, rank, op);
  } else if (call.type == OpType::split) {
    inputs.insert(inputs.begin(), int32_scalar(op.attributes.axis));
  } else if (call.type == OpType::split_v) {
    const auto d = static_cast<std::size_t>(mirrored(op.attributes.axis));
    std::vector<std::int64_t> sizes{call.output[d]};
    for (const kernel::TensorInfo& output : call.more_outputs) sizes.push_back(output[d]);
    inputs.insert(inputs.end(), {int32_list(sizes), int32_scalar(op.attributes.axis)});
  } else if (call.type == OpType::transpose_conv) {
    std::swap(inputs[0], inputs[1]);
    inputs.insert(inputs.begin(), Tensor{});
  }
}

/// Attributes::count: a shuffle's groups, the parts of a split or a stack, or the length of the caller's list.
inline std::int32_t count_of(const kernel::Call& call) {
  if (call.type == OpType::channel_shuffle) return call.attributes.count;
  std::size_t count = call.paddings.size() + call.multiples.size();
  if (call.type == OpType::transpose) count = call.axes.size();
  if (call.type == OpType::pack) count = call.inputs.size();
  if (dividers.contains(call.type)) count = 1 + call.more_outputs.size();
  return static_cast<std::int32_t>(count);
}

inline const kernel::TensorInfo& output_of(const kernel::Call& call) {
  return call.options.in_place ? call.inputs.front() : call.output;
}

/// The call must have passed check_operands().
inline Operator to_operator(const kernel::Call& call) {
  Operator op{.type = call.type, .kernel = call.kernel, .attributes = call.attributes, .library = call.options};
  const std::size_t rank = rank_for(call);
  for (const kernel::TensorInfo& input : call.inputs) op.inputs.push_back(to_tensor(input, rank));
  op.outputs.push_back(to_tensor(output_of(call)));
  if (call.indices) op.outputs.push_back(to_tensor(*call.indices));
  for (const kernel::TensorInfo& output : call.more_outputs) op.outputs.push_back(to_tensor(output));
  if (call.type == OpType::custom) op.custom_code = rules::detection_post_process;

  op.attributes.axis = mirrored(call.axes.empty() ? 0 : call.axes.front());
  if (call.type == OpType::channel_shuffle)
    op.attributes.axis = mirrored(call.inputs[0].layout == Layout::nchw ? 2 : 0);
  op.attributes.count = count_of(call);
  if (op.kernel.padding == Padding::valid && !op.kernel.border.empty()) op.kernel.padding = Padding::given;
  if (call.global && !op.inputs.empty()) {
    const TensorView image = op.inputs.front().view();
    op.kernel.size = {static_cast<std::int32_t>(image.height()), static_cast<std::int32_t>(image.width())};
    op.library.crossed_layout = false;
  }
  add_option_inputs(call, op);
  return op;
}

/// The same failure, with its shapes x first.
inline Result x_first(const Result& result) {
  if (result) return result;
  Evidence evidence = result.reason.evidence();
  for (const Seen& seen : evidence.seen) {
    if (const auto* shape = seen.shape()) {
      std::reverse(evidence.dims.begin() + shape->first, evidence.dims.begin() + shape->first + shape->kept);
    }
  }
  Reason reason{evidence};
  reason.attribute_to(result.reason.rule());
  reason.set_step(result.reason.step().data());
  return {false, reason};
}

/// A failure of one of the rules that only a descriptor can break, and that no target therefore lists.
inline Result broken(const RuleInfo& rule, Result result) {
  result.reason.attribute_to(rule);
  return result;
}

inline constexpr RuleInfo operands_rule{.id = "kernel.operands",
                                        .kind = Kind::malformed,
                                        .stage = Stage::structure,
                                        .doc = "A call must have the tensors and axes that its function takes.",
                                        .why = "The function knows them by their place.",
                                        .remedy = "Give the data, then any weights and bias."};

constexpr Range input_count(OpType type) {
  if (joins.contains(type)) return {1, std::numeric_limits<std::int32_t>::max()};
  if (sources.contains(type)) return {0, 0};
  if (type == OpType::weights_reshape) return {1, 2};
  if (type == OpType::rnn) return {5, 5};
  if (type == OpType::lstm) return {20, 24};
  if (selects.contains(type) || type == OpType::custom) return {3, 3};
  if (pairs.contains(type) || type == OpType::gather || type == OpType::reverse_v2) return {2, 2};
  return biased.contains(type) ? Range{2, 3} : Range{1, 1};
}

/// The lists that only some functions take.
inline Result check_lists(const kernel::Call& call) {
  const OpType type = call.type;
  const bool blocks = batch_shuffles.contains(type);
  if (blocks && call.paddings.size() > 2) return fail("{} cannot take {} paddings", type, call.paddings.size());
  if (blocks ? call.multiples.size() != 2 : call.multiples.empty() == (type == OpType::tile)) {
    return fail("{} cannot take {} multiples", type, call.multiples.size());
  }
  if (call.intervals.size() > (slicers.contains(type) ? to_tensor(call.inputs.front()).shape.size() : 0)) {
    return fail("{} cannot take {} intervals of this input", type, call.intervals.size());
  }
  for (const kernel::Interval& interval : call.intervals) {
    if (type == OpType::slice && (interval.start < 0 || interval.stride != 1))
      return fail("SLICE cannot start at {} with a stride of {}", interval.start, interval.stride);
  }
  if (!call.more_outputs.empty() && !dividers.contains(type) && type != OpType::custom) {
    return fail("{} has one output", type);
  }
  return pass();
}

/// What the library asks of a descriptor that a model's tensor can always be given.
inline Result check_descriptors(const kernel::Call& call) {
  if (call.options.in_place && call.inputs.empty()) return fail("{} has no input to overwrite", call.type);
  if (call.type == OpType::batch_matmul && (call.inputs[0].constant || call.inputs[1].constant)) {
    return fail("BATCH_MATMUL takes no operand that is marked as constant");
  }
  const bool batched =
      call.type == OpType::rnn || (call.type == OpType::lstm && call.inputs[0].type == Element::qasymm8_signed);
  if (batched && to_tensor(call.inputs[0]).shape.size() != 2) return fail("{} needs an input of rank 2", call.type);
  return pass();
}

inline Result check_operands(const kernel::Call& call) {
  if (!input_count(call.type).contains(std::ssize(call.inputs))) {
    return broken(operands_rule, fail("{} cannot take {} inputs", call.type, call.inputs.size()));
  }
  if (call.type == OpType::transpose ? call.axes.empty() : call.axes.size() > 1 && !reducers.contains(call.type)) {
    return broken(operands_rule, fail("{} cannot take {} axes", call.type, call.axes.size()));
  }
  if (!call.paddings.empty() && !(ops::pads | batch_shuffles).contains(call.type)) {
    return broken(operands_rule, fail("{} takes no paddings", call.type));
  }
  if (call.indices && !ops::pools.contains(call.type))
    return broken(operands_rule, fail("{} gives no indices", call.type));
  if (const Result lists = check_lists(call); !lists) return broken(operands_rule, lists);
  if (const Result descriptors = check_descriptors(call); !descriptors) return broken(operands_rule, descriptors);
  return pass();
}

}  // namespace opgate::detail::acl
