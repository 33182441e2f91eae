#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <opgate/core/rule_info.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/kernel/call.hpp>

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

/// The rank that the inputs need for the options to name only axes that they have. The library lets
/// most operators name an outer dimension of size 1, but not a softmax or a mean.
inline std::size_t rank_for(const kernel::Call& call) {
  std::int64_t rank = std::max<std::int64_t>(std::ssize(call.paddings), 1);
  if (call.type == OpType::transpose) rank = std::max<std::int64_t>(rank, std::ssize(call.axes));
  if (call.type == OpType::concatenation || (reducers.contains(call.type) && call.type != OpType::mean)) {
    for (const std::int64_t axis : call.axes) rank = std::max(rank, axis + 1);
    for (const kernel::TensorInfo& input : call.inputs)
      rank = std::max<std::int64_t>(rank, std::ssize(to_tensor(input).shape));
  }
  return static_cast<std::size_t>(std::min<std::int64_t>(rank, max_rank));
}

/// The input in which a TFLite operator takes its axes, paddings or permutation.
inline Tensor option_input(const kernel::Call& call, std::int64_t rank) {
  std::vector<std::int64_t> values;
  if (reducers.contains(call.type)) {
    for (const std::int32_t axis : call.axes) values.push_back(mirrored(axis));
    return int32_list(values);
  }
  for (std::int64_t d = rank - 1; d >= 0; --d) {
    const auto at = static_cast<std::size_t>(d);
    if (call.type == OpType::transpose) {
      values.push_back(rank - 1 - (at < call.axes.size() ? call.axes[at] : d));
    } else {
      for (const std::size_t side : {0U, 1U}) values.push_back(at < call.paddings.size() ? call.paddings[at][side] : 0);
    }
  }
  return int32_list(values);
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

  op.attributes.axis = mirrored(call.axes.empty() ? 0 : call.axes.front());
  op.attributes.count =
      static_cast<std::int32_t>(call.type == OpType::transpose ? call.axes.size() : call.paddings.size());
  if ((reducers | ops::pads | OpSet{OpType::transpose}).contains(call.type)) {
    op.inputs.push_back(option_input(call, std::ssize(op.inputs.front().shape)));
  }
  if (op.kernel.padding == Padding::valid && !op.kernel.border.empty()) op.kernel.padding = Padding::given;
  if (call.global) {
    const TensorView image = op.inputs.front().view();
    op.kernel.size = {static_cast<std::int32_t>(image.height()), static_cast<std::int32_t>(image.width())};
    op.library.crossed_layout = false;
  }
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
  if (type == OpType::concatenation) return {1, std::numeric_limits<std::int32_t>::max()};
  if (type == OpType::weights_reshape) return {1, 2};
  if (type == OpType::matrix_multiply || ops::binary_arithmetic.contains(type)) return {2, 2};
  return (ops::weighted | OpSet{OpType::gemm, OpType::gemm_lowp}).contains(type) ? Range{2, 3} : Range{1, 1};
}

inline Result check_operands(const kernel::Call& call) {
  if (!input_count(call.type).contains(std::ssize(call.inputs))) {
    return broken(operands_rule, fail("{} cannot take {} inputs", call.type, call.inputs.size()));
  }
  if (call.type == OpType::transpose ? call.axes.empty() : call.axes.size() > 1 && !reducers.contains(call.type)) {
    return broken(operands_rule, fail("{} cannot take {} axes", call.type, call.axes.size()));
  }
  if (!call.paddings.empty() && !ops::pads.contains(call.type)) {
    return broken(operands_rule, fail("{} takes no paddings", call.type));
  }
  if (call.indices && !ops::pools.contains(call.type))
    return broken(operands_rule, fail("{} gives no indices", call.type));
  return pass();
}

}  // namespace opgate::detail::acl
