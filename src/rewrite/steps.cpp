#include "rewrite/steps.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "advice/strides.hpp"

namespace opgate::detail::rewriting {

namespace {

bool only_reshapes(const Node& node) {
  return ops::reshapes.contains(node.op.type) && is_ordinary(node.op) &&
         same_quantization(node.op.input().quantization, node.op.output().quantization);
}

Tensor holding(const Tensor& tensor, std::span<const Filter::Weight> weights) {
  if (bit_width(tensor.type) != 8) return tensor.with_values({weights.begin(), weights.end()});
  std::vector<std::byte> bytes(weights.size());
  std::ranges::transform(weights, bytes.begin(), [](Filter::Weight weight) { return static_cast<std::byte>(weight); });
  return tensor.with_bytes(bytes);
}

}  // namespace

Format Format::of(const TensorView& tensor) {
  const Quantization& quantization = tensor.quantization;
  expect(!quantization.per_axis());
  return {tensor.type, quantization.present() ? quantization.scale() : 0, quantization.zero_point()};
}

Tensor Format::tensor(const Sizes& sizes) const {
  expect(product(sizes) > 0 && product(sizes) <= most_elements);
  Tensor result{type, {sizes.begin(), sizes.end()}};
  return scale != 0 ? result.quantized(scale, zero_point) : result;
}

std::vector<Filter::Weight> Filter::weights_in(const TensorView& constant) {
  expect(is_integer(constant.type) && bit_width(constant.type) <= 16 && constant.type != DataType::uint16);
  const std::span<const std::byte> bytes = constant.values.bytes();
  if (constant.type == DataType::int8 && std::ssize(bytes) == constant.elements()) {
    const auto* first = reinterpret_cast<const std::int8_t*>(bytes.data());
    return {first, first + bytes.size()};
  }
  const Sizes values = integers_of(constant);
  return {values.begin(), values.end()};
}

Filter Filter::of(const OpView& convolution) {
  const TensorView &weights = convolution.weights(), &bias = convolution.bias();
  const Quantization& quantization = weights.quantization;
  const std::span<const std::int64_t> zeros = quantization.zero_points();
  expect(weights.rank() == 4 && weights.elements() <= most_weights && quantization.present() &&
         std::ranges::count(zeros, zeros[0]) == std::ssize(zeros));
  Filter filter{.type = convolution.type == OpType::depthwise_conv_2d ? convolution.type : OpType::conv_2d,
                .sizes = sizes_of(weights),
                .weights = weights_in(weights),
                .weight_type = weights.type,
                .scales = {quantization.scales().begin(), quantization.scales().end()},
                .zero_point = zeros[0],
                .biases = bias.present() ? integers_of(bias) : Sizes{},
                .bias_type = bias.type};
  expect(filter.scales.size() == 1 || std::ssize(filter.scales) == filter.outputs());
  expect(filter.biases.empty() || std::ssize(filter.biases) == filter.outputs());
  return filter;
}

Filter Filter::whole(OpType type, Sizes sizes, const Format& data, double scale) {
  expect(product(sizes) <= most_weights && data.scale > 0);
  std::vector<Weight> weights(product(sizes));
  return {type,
          std::move(sizes),
          std::move(weights),
          data.type == DataType::uint8 ? data.type : DataType::int8,
          {static_cast<float>(scale)}};
}

Filter Filter::blank(Sizes new_sizes) const {
  expect(product(new_sizes) <= most_weights);
  std::vector zeros(product(new_sizes), static_cast<Weight>(zero_point));
  Filter filter{OpType::conv_2d, new_sizes, std::move(zeros), weight_type, {}, zero_point, {}, bias_type};
  for (std::int64_t output = 0; output < new_sizes[0]; ++output) {
    if (scales.size() > 1 || output == 0) filter.scales.push_back(scales[output % scales.size()]);
    if (!biases.empty()) filter.biases.push_back(biases[output % biases.size()]);
  }
  return filter;
}

std::string spell(const Sizes& sizes) { return fmt::format("[{}]", fmt::join(sizes, ",")); }
std::string spell(Extent extent) { return fmt::format("{}x{}", extent.h, extent.w); }

Steps::Steps(RewriteSite& rewrite_site)
    : site(rewrite_site),
      editor(site.editor),
      node(editor.node(site.node)),
      op(node.op),
      data(op.data_operand().index < node.inputs.size() ? node.inputs[op.data_operand().index] : no_tensor),
      is_open_(site.model.setting.open_batch && op.output().is_dynamic(0)) {}

std::size_t Steps::next_number() const { return editor.tensor_count() + site.model.setting.tensors_elsewhere; }

bool Steps::escapes(TensorId id) const { return std::ranges::count(editor.outputs(), id) > 0; }

std::optional<Node> Steps::writer(TensorId id) {
  const std::span<const NodeId> writers = editor.writers(id);
  return writers.size() == 1 ? std::optional{editor.node(writers[0])} : std::nullopt;
}

std::vector<NodeId> Steps::readers(TensorId id) {
  const std::span<const NodeId> listed = editor.readers(id);
  std::vector<NodeId> each(listed.begin(), listed.end());
  std::ranges::sort(each);
  each.erase(std::unique(each.begin(), each.end()), each.end());
  return each;
}

TensorId Steps::twin(TensorId like, std::optional<Format> other) {
  Tensor tensor = (other ? *other : format(like)).tensor(sizes(like));
  tensor.traits.dynamic_axes = view(like).dynamic_axes;
  return editor.add_tensor(tensor, fmt::format("{}/twin_{}", editor.tensor(like).name, next_number()));
}

TensorId Steps::constant(const Tensor& tensor) {
  return editor.add_tensor(tensor, fmt::format("{}/constant_{}", editor.source().name_of(node), next_number()));
}

TensorId Steps::number(double value, DataType type) {
  // The finer its scale, the less an ADD loses of its other operand.
  const std::int64_t steps = type == DataType::int16 ? 16384 : 64, zero = type == DataType::uint8 ? 128 : 0;
  const Format exact{type, static_cast<float>((value == 0 ? 1e-3 : std::abs(value)) / static_cast<double>(steps)),
                     zero};
  return constant(exact.tensor({1}).filled(zero + (value > 0 ? steps : value < 0 ? -steps : 0)));
}

TensorId Steps::add_result(const Format& result, const Sizes& shape, OpType type) {
  Tensor tensor = result.tensor(shape);
  // Vela takes an open axis for 1, so only one of that size says that it is open.
  tensor.traits.dynamic_axes = is_open_ && !shape.empty() && shape[0] == 1 ? 1 : 0;
  return editor.add_tensor(tensor, fmt::format("{}/{}_{}", editor.source().name_of(node), name(type), next_number()));
}

TensorId Steps::add(const OpView& options, const std::vector<TensorId>& inputs, std::optional<Format> result) {
  std::vector<TensorView> views(inputs.size());
  std::ranges::transform(inputs, views.begin(), [this](TensorId id) { return view(id); });
  OpView added{options.type, views, {}, options.kernel, options.activation, options.attributes};
  const std::optional<Dims> shape = true_shape(added, added, 0);
  expect(shape.has_value());
  const TensorId output =
      add_result(result ? *result : Format::of(added.data()), sizes_of({.shape = shape->shape()}), added.type);
  added.inputs = {};
  editor.add_node(added, {inputs, {output}}, site.node);
  return output;
}

TensorId Steps::again(TensorId x, const OpView& options) {
  std::vector<TensorId> inputs(node.inputs.begin(), node.inputs.end());
  inputs.at(op.data_operand().index) = x;
  return add(options, inputs, Format::of(op.output()));
}

/// Vela's Python core hands a RESHAPE's output to the operator before it. If it then rebuilds that operator, it takes
/// the new shape for that operator's own. No rule foresees this, so a rewrite puts a copy between them.
bool Steps::is_spoilt_by_reshape(TensorId x) {
  const std::optional<Node> last = writer(x);
  if (!last || !reporting::uses_python_core(site.target) || !is_quantized(view(x))) return false;
  constexpr OpSet rebuilt{
      OpType::squared_difference, OpType::split,      OpType::split_v, OpType::unpack, OpType::logistic, OpType::tanh,
      OpType::hard_swish,         OpType::leaky_relu, OpType::prelu,   OpType::exp,    OpType::rsqrt};
  if (!ops::convolutions.contains(last->op.type) && !ops::pools.contains(last->op.type))
    return rebuilt.contains(last->op.type);
  const std::optional<Node> before = last->inputs.empty() ? std::nullopt : writer(last->inputs[0]);
  return before && before->op.type == OpType::pad;
}

TensorId Steps::reshape(TensorId x, const Sizes& to) {
  if (sizes(x) == to) return x;
  // Two in a row are one. That also spares the tensor between them, whose axes may be too many for the target.
  if (const auto earlier = writer(x); earlier && only_reshapes(*earlier)) {
    return reshape(earlier->inputs[0], to);
  }
  expect(!to.empty() && product(to) == view(x).elements());
  if (is_spoilt_by_reshape(x)) x = add({.type = OpType::maximum}, {x, x});
  Sizes stored = to;
  if (is_open_) stored[0] = -1;
  return add({.type = OpType::reshape}, {x, list(stored)});
}

TensorId Steps::around(TensorId x, int axis) {
  const Shape shape = view(x).shape;
  return reshape(x, {1, shape.product(0, axis), shape[axis], shape.product(axis + 1, shape.rank())});
}

TensorId Steps::transpose(TensorId x, const Sizes& order) {
  const Sizes from = sizes(x);
  Sizes to, moved;
  for (const std::int64_t axis : order) {
    if (to.emplace_back(from.at(axis)) > 1) moved.push_back(axis);
  }
  return std::ranges::is_sorted(moved) ? reshape(x, to) : add({.type = OpType::transpose}, {x, list(order)});
}

TensorId Steps::slice(TensorId x, const Sizes& first, const Sizes& count, Sizes step) {
  const Sizes whole = sizes(x);
  if (count == whole) return x;
  const bool leaves_open = is_open_ && count[0] == whole[0];
  step.resize(whole.size(), 1);
  Sizes end = first;
  for (std::size_t axis = 0; axis < end.size(); ++axis) {
    if (count[axis] == 1) step[axis] = 1;
    end[axis] += (count[axis] - 1) * step[axis] + 1;
  }
  if (std::ranges::max(step) == 1) {
    Sizes taken = count;
    if (leaves_open) taken[0] = -1;
    return add({.type = OpType::slice}, {x, list(first), list(taken)});
  }
  const TensorId thinned = add({.type = OpType::strided_slice, .attributes = {.end_mask = leaves_open ? 1 : 0}},
                               {x, list(first), list(end), list(step)});
  // Vela has the next operator do the skipping, and gets that right for a pool but for few others.
  return site.target.graph.npu && is_quantized(view(x)) ? add({.type = OpType::max_pool_2d}, {thinned}) : thinned;
}

TensorId Steps::slice(TensorId x, int axis, std::int64_t first, std::int64_t count, std::int64_t step) {
  Sizes counts = sizes(x), firsts(counts.size()), steps(counts.size(), 1);
  firsts.at(axis) = first;
  counts[axis] = count;
  steps[axis] = step;
  return slice(x, firsts, counts, steps);
}

TensorId Steps::join(std::vector<TensorId> parts, int axis) {
  // TensorFlow Lite Micro's kernel takes no more, and the model should run there before it is compiled too.
  constexpr std::size_t most_inputs = 10;
  while (parts.size() > 1) {
    std::vector<TensorId> joined;
    for (std::size_t first = 0; first < parts.size(); first += most_inputs) {
      const auto some = std::span{parts}.subspan(first, std::min(most_inputs, parts.size() - first));
      const OpView options{.type = OpType::concatenation, .attributes = {.axis = axis}};
      joined.push_back(some.size() == 1 ? some[0] : add(options, {some.begin(), some.end()}));
    }
    parts = std::move(joined);
  }
  return parts.at(0);
}

TensorId Steps::pad(TensorId image, const Border& border, std::optional<std::int64_t> fill) {
  if (border.empty()) return image;
  const Tensor amounts = int32_list({0, 0, border.top, border.bottom, border.left, border.right, 0, 0});
  std::vector<TensorId> inputs{image, constant(amounts.with_shape({4, 2}))};
  if (fill == format(image).zero_point) fill.reset();
  if (fill) inputs.push_back(constant(format(image).tensor({1}).filled(*fill)));
  return add({.type = fill ? OpType::padv2 : OpType::pad}, inputs);
}

TensorId Steps::convert(TensorId x, const Format& to) {
  if (format(x) == to) return x;
  // There and back between int8 and uint8 is no change.
  const std::optional<Node> earlier = bit_width(to.type) == 8 ? writer(x) : std::nullopt;
  if (earlier && earlier->op.type == OpType::quantize && is_quantized_byte(earlier->op.input()) &&
      is_quantized_byte(view(x)) && Format::of(earlier->op.input()) == to && format(x).as(to.type) == to) {
    return earlier->inputs[0];
  }
  // TFLite has no kernel between uint8 and int16.
  if (to.type == DataType::int16) x = as_signed(x);
  if (to.type == DataType::uint8 && view(x).type == DataType::int16) x = convert(x, to.as(DataType::int8));
  return add({.type = OpType::quantize}, {x}, to);
}

TensorId Steps::as_signed(TensorId x) {
  return view(x).type == DataType::uint8 ? convert(x, format(x).as(DataType::int8)) : x;
}

TensorId Steps::convolve(TensorId image, const Filter& filter, const Format& result, const Kernel& kernel,
                         Activation activation) {
  const Format input = format(image);
  const bool is_depthwise = filter.type == OpType::depthwise_conv_2d;
  // TFLite Micro and some releases of Vela want a scale for each channel, which uint8 cannot have.
  std::vector<float> scales = filter.scales;
  if (filter.weight_type != DataType::uint8) scales.resize(filter.outputs(), scales[0]);
  const Tensor weights =
      Format{filter.weight_type}
          .tensor(filter.sizes)
          .per_axis(scales, Sizes(scales.size(), filter.zero_point), is_depthwise && scales.size() > 1 ? 3 : 0);
  for (float& scale : scales) scale *= input.scale;
  DataType bias_type = filter.bias_type;
  if (bias_type == DataType::none) bias_type = input.type == DataType::int16 ? DataType::int64 : DataType::int32;
  const Tensor bias = Format{bias_type}.tensor({filter.outputs()}).per_axis(scales, Sizes(scales.size()));

  OpView options{.type = filter.type, .kernel = kernel, .activation = activation};
  if (is_depthwise)
    options.attributes.depth_multiplier = static_cast<std::int32_t>(filter.outputs() / view(image).channels());
  const TensorId weight_id = constant(holding(weights, filter.weights));
  return add(options,
             {image, weight_id, constant(filter.biases.empty() ? bias.filled(0) : bias.with_values(filter.biases))},
             result);
}

TensorId Steps::to_space(TensorId image, Extent block) {
  const TensorView from = view(image);
  const std::int64_t run = from.channels() / block.h;
  const TensorId rows =
      transpose(reshape(image, {from.batch() * from.height(), from.width(), block.h, run}), {0, 2, 1, 3});
  return reshape(rows, {from.batch(), from.height() * block.h, from.width() * block.w, run / block.w});
}

TensorId Steps::to_depth(TensorId image, Extent block) {
  const TensorView from = view(image);
  const std::int64_t height = from.height() / block.h, width = from.width() / block.w, run = block.w * from.channels();
  const TensorId blocks = transpose(reshape(image, {from.batch() * height, block.h, width, run}), {0, 2, 1, 3});
  return reshape(blocks, {from.batch(), height, width, block.h * run});
}

void Steps::replace(TensorId original, TensorId result) {
  const std::vector<NodeId> next = readers(original);
  if (sizes(result) != sizes(original) && next.size() == 1 && !escapes(original) &&
      only_reshapes(editor.node(next[0]))) {
    return replace(editor.node(next[0]).outputs[0], result);
  }
  const Sizes shape = sizes(original);
  result = reshape(result, shape);
  const bool is_spare = is_new(result) && editor.readers(result).empty();
  if (!is_spare) {
    Sizes stored = shape;
    if (is_open_ && !stored.empty()) stored[0] = -1;
    result = add({.type = OpType::reshape}, {result, list(stored)});
  }
  const std::span<const NodeId> writers = editor.writers(original);
  for (const NodeId old : std::vector(writers.begin(), writers.end())) editor.erase(old);
  editor.set_output(editor.writers(result).front(), 0, original);
}

}  // namespace opgate::detail::rewriting
