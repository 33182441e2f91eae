#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "rewrite/rules/functions.hpp"
#include "rewrite/steps.hpp"

/// Operators that move values, and other ways to lay out what any operator reads and writes.
namespace opgate::detail::rewriting::movement {

/// More slices than this make a longer program than the operator is worth.
inline constexpr std::size_t most_parts = 128;

inline TensorId pick_by_product(Steps& steps, TensorId x, const Sizes& indices) {
  const TensorView from = steps.view(x);
  const Format format = Format::of(from);
  Filter filter = Filter::whole(OpType::conv_2d, {std::ssize(indices), 1, 1, from.channels()}, format);
  for (std::int64_t i = 0; i < std::ssize(indices); ++i) filter.at(i, 0, 0, indices[i]) = 1;
  return steps.convolve(x, filter, format);
}

/// The result has the right elements in order, in any shape.
inline TensorId pick_by_slices(Steps& steps, TensorId x, int axis, const Sizes& indices) {
  const std::int64_t count = std::ssize(indices), size = steps.view(x).shape[axis], repeats = count / size;
  const auto is_repeat = [&, i = std::int64_t{0}](std::int64_t index) mutable { return index == i++ / repeats; };
  if (repeats > 1 && count % size == 0 && std::ranges::all_of(indices, is_repeat)) {
    expect(repeats <= static_cast<std::int64_t>(most_parts));
    return steps.join(std::vector(repeats, steps.around(x, axis)), 3);
  }
  const std::int64_t step = count > 1 ? indices[1] - indices[0] : 1;
  const bool is_even = step > 0 && indices == counting(count, indices[0], step);
  if (axis == 3 && is_even && step > 1) {
    x = steps.around(x, axis);
    axis = 2;
  }
  if (is_even) return steps.slice(x, axis, indices[0], count, step);
  std::vector<TensorId> parts;
  for (std::int64_t first = 0, end = 1; first < count; first = end++) {
    while (end < count && indices[end] == indices[end - 1] + 1) ++end;
    expect(parts.size() < most_parts);
    parts.push_back(steps.slice(x, axis, indices[first], end - first));
  }
  return steps.join(parts, axis);
}

inline bool keeps_channels(const Picks& picks, const Sizes& sizes) {
  return picks.empty() || picks.back() == counting(sizes.empty() ? 1 : sizes.back());
}

inline TensorId pick(Steps& steps, TensorId x, const Picks& picks) {
  Sizes sizes = steps.sizes(x);
  sizes.insert(sizes.begin(), picks.size() - sizes.size(), 1);
  const bool by_product = steps.site.form == 1;
  expect(!by_product || !keeps_channels(picks, sizes));
  for (int axis = 0; axis < std::ssize(picks); ++axis) {
    if (picks[axis] == counting(sizes[axis])) continue;
    // An image stays as it is. Anything else is seen as one, with this axis for its width.
    const std::span all{sizes};
    const bool is_image = sizes.size() == 4 && sizes[0] == 1 && axis > 0;
    const bool is_product = by_product && axis + 1 == std::ssize(picks);
    const Sizes around{1, product(all.first(axis)), sizes[axis], product(all.subspan(axis + 1))};
    x = steps.reshape(x, is_image ? sizes : is_product ? Sizes{1, 1, around[1], around[2]} : around);
    x = is_product ? pick_by_product(steps, x, picks[axis])
                   : pick_by_slices(steps, x, is_image ? axis : 2, picks[axis]);
    sizes[axis] = std::ssize(picks[axis]);
  }
  return x;
}

/// A GATHER_ND picks rows, once the axes that it indexes are one.
inline TensorId gather_rows(Steps& steps) {
  const Shape& shape = steps.op.input().shape;
  const Sizes indices = integers_of(steps.op.input(1));
  const auto depth = static_cast<int>(steps.op.input(1).channels());
  Sizes rows(indices.size() / depth);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const auto axis = static_cast<int>(i % depth);
    expect(indices[i] >= 0 && indices[i] < shape[axis]);
    rows[i / depth] = rows[i / depth] * shape[axis] + indices[i];
  }
  const std::int64_t length = shape.product(depth, shape.rank());
  if (length == 1) return pick(steps, steps.reshape(steps.data, {shape.elements()}), {rows});
  return pick(steps, steps.reshape(steps.data, {shape.product(0, depth), length}), {rows, counting(length)});
}

inline std::string slices_and_joins(RewriteSite& site) {
  Steps steps{site};
  if (is_float(steps.op.data().type) || (site.form == 1 && Format::of(steps.op.data()).scale <= 0)) return {};
  std::vector<TensorId> results;
  for (std::size_t output = 0; output < steps.node.outputs.size(); ++output) {
    const std::optional<Picks> picks = picks_of(steps.op, output);
    if ((!picks && steps.op.type != OpType::gather_nd) || output >= most_parts) return {};
    if (picks && site.form == 1 && keeps_channels(*picks, steps.sizes(steps.data))) return {};
    results.push_back(picks ? pick(steps, steps.data, *picks) : gather_rows(steps));
  }
  for (std::size_t output = 0; output < results.size(); ++output)
    steps.replace(steps.node.outputs[output], results[output]);
  if (site.form == 1) return "The elements that it takes are known, so pick them with a 1x1 CONV_2D of zeros and ones.";
  return "The elements that it takes are known, so slice them out and join them.";
}

inline std::string join_in_groups(RewriteSite& site) {
  Steps steps{site};
  const auto is_alike = [&](TensorId id) { return steps.format(id) == Format::of(steps.op.output()); };
  if (steps.op.activation != Activation::none || !std::ranges::all_of(steps.node.inputs, is_alike)) return {};
  const TensorId joined = steps.join({steps.node.inputs.begin(), steps.node.inputs.end()}, steps.op.attributes.axis);
  if (steps.editor.node_count() <= steps.editor.source().nodes.size() + 1) return {};
  steps.finish(joined);
  return fmt::format("Join the {} inputs in groups, and then the groups.", steps.node.inputs.size());
}

inline std::string pixel_shuffle(RewriteSite& site) {
  Steps steps{site};
  const Extent block{steps.op.attributes.block_size, steps.op.attributes.block_size};
  if (steps.op.input().rank() != 4) return {};
  steps.finish(steps.op.type == OpType::depth_to_space ? steps.to_space(steps.data, block)
                                                       : steps.to_depth(steps.data, block));
  return fmt::format("Move the {} blocks with a RESHAPE, a TRANSPOSE by [0,2,1,3] and a RESHAPE.", spell(block));
}

/// The pixels at one place of each block make one image of the batch.
inline std::string batch_shuffle(RewriteSite& site) {
  Steps steps{site};
  const OpView& op = steps.op;
  Sizes block = integers_of(op.input(1)), margins = integers_of(op.input(2));
  if (op.input().rank() != std::ssize(block) + 2 || block.size() > 2) return {};
  const bool to_batch = op.type == OpType::space_to_batch_nd, is_row = block.size() == 1;
  if (is_row) {
    block.insert(block.begin(), 1);
    margins.insert(margins.begin(), 2, 0);
  }
  const TensorView &whole = to_batch ? op.input() : op.output(), &parts = to_batch ? op.output() : op.input();
  const std::int64_t rows = whole.shape[0] * (is_row ? 1 : parts.height()), columns = parts.width(),
                     depth = whole.channels();
  const Sizes image{whole.shape[0], is_row ? 1 : whole.height(), whole.width(), depth};
  if (to_batch) {
    const TensorId padded =
        steps.pad(steps.reshape(steps.data, image), {margins[0], margins[1], margins[2], margins[3]});
    steps.finish(steps.transpose(steps.reshape(padded, {rows, block[0], columns, block[1], depth}), {1, 3, 0, 2, 4}));
  } else {
    const TensorId woven =
        steps.transpose(steps.reshape(steps.data, {block[0], block[1], rows, columns, depth}), {2, 0, 3, 1, 4});
    const TensorId uncropped = steps.reshape(woven, {image[0], rows / image[0] * block[0], columns * block[1], depth});
    steps.finish(steps.slice(uncropped, {0, margins[0], margins[2], 0}, image));
  }
  return fmt::format("Move the pixels of each {}x{} block {} the batch with a TRANSPOSE between RESHAPEs.", block[0],
                     block[1], to_batch ? "into" : "out of");
}

inline std::string pad_by_joining(RewriteSite& site) {
  Steps steps{site};
  const Format format = Format::of(steps.op.input());
  if (!is_quantized(steps.op.input()) || format != Format::of(steps.op.output())) return {};
  const Sizes amounts = integers_of(steps.op.input(1));
  const std::int64_t fill = steps.op.input(2).present() ? integers_of(steps.op.input(2)).at(0) : format.zero_point;
  Sizes sizes = sizes_of(steps.op.input());
  TensorId x = steps.data;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    if (amounts[2 * axis] + amounts[2 * axis + 1] == 0) continue;
    const std::int64_t before = product(std::span{sizes}.first(axis)),
                       after = product(std::span{sizes}.subspan(axis + 1));
    const auto border = [&](std::int64_t size) {
      return steps.constant(format.tensor({1, before, size, after}).filled(fill));
    };
    std::vector<TensorId> parts{steps.reshape(x, {1, before, sizes[axis], after})};
    if (amounts[2 * axis] > 0) parts.insert(parts.begin(), border(amounts[2 * axis]));
    if (amounts[2 * axis + 1] > 0) parts.push_back(border(amounts[2 * axis + 1]));
    x = steps.join(parts, 2);
    sizes[axis] = steps.op.output().shape[static_cast<int>(axis)];
  }
  steps.finish(x);
  return "Join the border on as a constant, with a CONCATENATION for each axis.";
}

/// Swapping an image's height with its width sends the front of a list of axes to its back. That can put each axis in
/// its place, from the last.
inline std::string transpose_in_steps(RewriteSite& site) {
  Steps steps{site};
  const Sizes order = integers_of(steps.op.input(1)), sizes = sizes_of(steps.op.input());
  Sizes axes = counting(std::ssize(order));
  const auto elements = [&](auto first, auto last) {
    std::int64_t count = 1;
    while (first != last) count *= sizes[*first++];
    return count;
  };
  TensorId x = steps.data;
  int swaps = 0;
  for (auto end = axes.end(); end != axes.begin(); --end) {
    const auto middle = std::find(axes.begin(), end, order[end - axes.begin() - 1]) + 1;
    const Sizes image{1, elements(axes.begin(), middle), elements(middle, end), elements(end, axes.end())};
    if (image[1] > 1 && image[2] > 1) {
      x = steps.transpose(steps.reshape(x, image), {0, 2, 1, 3});
      ++swaps;
    }
    std::rotate(axes.begin(), middle, end);
  }
  steps.finish(x);
  if (swaps == 0) return "It moves only axes of size 1, so use a RESHAPE.";
  return fmt::format("Use {} TRANSPOSE by [0,2,1,3] between RESHAPEs.",
                     swaps == 1 ? "one" : fmt::format("{} times a", swaps));
}

inline std::string signed_data(RewriteSite& site) {
  Steps steps{site};
  if (steps.op.input().type != DataType::uint8 || !is_quantized(steps.op.input()) || !is_quantized(steps.op.output()))
    return {};
  const Format result = Format::of(steps.op.output());
  std::vector<TensorId> inputs(steps.node.inputs.begin(), steps.node.inputs.end());
  inputs[0] = steps.as_signed(steps.data);
  steps.finish(steps.convert(steps.add(steps.op, inputs, result.as(DataType::int8)), result));
  return "QUANTIZE the uint8 data to int8 before it, and back after it.";
}

inline TensorId one_batch(Steps& steps, TensorId x) {
  const TensorView from = steps.view(x);
  return steps.reshape(x, {1, from.shape.product(0, from.rank() - 2), from.width(), from.channels()});
}

/// The same stored values in another format, by an operator that a compiler does not merge with its neighbours.
inline TensorId copied(Steps& steps, TensorId x, const Format& result) {
  const TensorView from = steps.view(x);
  expect(is_quantized(from) && result.type == from.type);
  const Format format = Format::of(from);
  Filter ones =
      Filter::whole(OpType::depthwise_conv_2d, {1, 1, 1, from.channels()}, format, double{result.scale} / format.scale);
  std::ranges::fill(ones.weights, 1);
  ones.biases.assign(from.channels(), format.zero_point - result.zero_point);
  return steps.reshape(steps.convolve(one_batch(steps, x), ones, result), sizes_of(from));
}

/// The images lie one below another in memory, so they can be cut and joined along the height.
inline std::string image_by_image(RewriteSite& site) {
  Steps steps{site};
  const TensorView& from = steps.op.data();
  constexpr std::int64_t most_images = 32;
  if (from.rank() != 4 || steps.op.output().rank() != 4 || from.batch() <= 1 || from.batch() > most_images) return {};
  const TensorId stacked = steps.reshape(steps.data, {1, from.batch() * from.height(), from.width(), from.channels()});
  std::vector<TensorId> results;
  for (std::int64_t image = 0; image < from.batch(); ++image) {
    const TensorId one = steps.slice(stacked, 1, image * from.height(), from.height());
    // Vela takes a resize apart into steps, which lose their places in a larger tensor.
    const auto apart = [&](TensorId x) {
      return ops::resizes.contains(steps.op.type) ? copied(steps, x, steps.format(x)) : x;
    };
    results.push_back(apart(steps.again(apart(one), steps.op)));
  }
  steps.finish(steps.join(results, 1));
  return fmt::format("SLICE out each of the {} images, take them one by one, and join the results along the height.",
                     from.batch());
}

/// Neighbouring axes that are broadcast alike can be one.
inline std::vector<Sizes> merged_shapes(const OpView& op) {
  const Shape& output = op.output().shape;
  std::vector<Sizes> shapes(op.inputs.size());
  std::vector<bool> previous;
  for (int distance = output.rank(); distance-- > 0;) {
    if (output.from_end(distance) == 1) continue;
    std::vector<bool> spread;
    for (const TensorView& input : op.inputs) spread.push_back(input.shape.from_end(distance) == 1);
    const bool merges = spread == previous && (distance > 0 || shapes[0].size() == 3);
    for (std::size_t i = 0; i < shapes.size(); ++i)
      (merges ? shapes[i].back() : shapes[i].emplace_back(1)) *= op.input(i).shape.from_end(distance);
    previous = spread;
  }
  for (Sizes& shape : shapes) shape.insert(shape.begin(), shape.size() < 4 ? 4 - shape.size() : 0, 1);
  return shapes;
}

inline std::string one_image(RewriteSite& site) {
  Steps steps{site};
  const OpView& op = steps.op;
  const Shape& shape = op.output().shape;
  if (!is_quantized(op.input()) || steps.node.outputs.size() != 1) return {};
  OpView options = op;
  std::vector<Sizes> shapes;
  if (op.type == OpType::concatenation || op.type == OpType::pack) {
    const int axis = op.attributes.axis < 0 ? op.attributes.axis + shape.rank() : op.attributes.axis;
    const std::int64_t rows = shape.product(0, axis), depth = shape.product(axis + 1, shape.rank());
    for (const TensorView& input : op.inputs) shapes.push_back({1, rows, input.elements() / rows / depth, depth});
    options = {.type = OpType::concatenation, .activation = op.activation, .attributes = {.axis = 2}};
  } else if (op.type == OpType::softmax) {
    shapes = {{1, 1, shape.elements() / shape.from_end(0), shape.from_end(0)}};
  } else {
    shapes = merged_shapes(op);
  }
  std::vector<TensorId> inputs;
  bool changes = op.type == OpType::pack;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    changes = changes || shapes[i] != sizes_of(op.input(i));
    const Tensor reshaped = Tensor::copy_of(op.input(i)).with_shape({shapes[i].begin(), shapes[i].end()});
    inputs.push_back(op.input(i).constant() ? steps.constant(reshaped)
                                            : steps.reshape(steps.node.inputs[i], shapes[i]));
  }
  if (!changes) return {};
  const TensorId result = steps.add(options, inputs, Format::of(op.output()));
  steps.finish(result);
  return fmt::format("RESHAPE the operands so that it gives {}, and RESHAPE that back.", spell(steps.sizes(result)));
}

inline std::string broadcast_first(RewriteSite& site) {
  Steps steps{site};
  const Shape& to = steps.op.output().shape;
  const auto is_spread = [&to](const TensorView& input) { return input.elements() < to.elements(); };
  if (steps.op.inputs.size() != 2 || !std::ranges::all_of(steps.op.inputs, is_spread)) return {};
  const std::size_t place = steps.op.input().constant() ? 1 : 0;
  Picks picks;
  for (int distance = to.rank(); distance-- > 0;) {
    picks.push_back(counting(to.from_end(distance), 0, steps.op.input(place).shape.from_end(distance) == 1 ? 0 : 1));
  }
  const Sizes sizes = sizes_of(steps.op.output());
  steps.editor.set_input(site.node, place, steps.reshape(pick(steps, steps.node.inputs[place], picks), sizes));
  return fmt::format("Repeat input {} to fill {} first, so that only the other is broadcast.", place, spell(sizes));
}

inline bool has_hazard_of_neighbours(const RewriteSite& site) {
  const auto is_of_lowering = [](const Violation& each) {
    return each.rule().stage == Stage::lowering && is_hazard(each.rule().kind);
  };
  return std::ranges::any_of(site.model.violations, is_of_lowering);
}

inline std::string copy_between(RewriteSite& site) {
  if (!has_hazard_of_neighbours(site)) return {};
  Steps steps{site};
  if (site.form == 1) {
    const TensorId output = steps.node.outputs[0];
    if (steps.node.outputs.size() != 1 || steps.readers(output).empty()) return {};
    const TensorId own = steps.twin(output), copy = copied(steps, own, steps.format(output));
    steps.editor.set_output(site.node, 0, own);
    steps.editor.set_output(steps.editor.writers(copy).front(), 0, output);
    return "Copy its result with a 1x1 DEPTHWISE_CONV_2D, so that the compiler cannot merge it with what reads it.";
  }
  if (steps.op.type == OpType::quantize) {  // Vela would merge it into a convolution too.
    const Sizes sizes = steps.sizes(steps.data);
    const TensorId pooled = steps.add({.type = OpType::max_pool_2d}, {one_batch(steps, steps.data)});
    steps.editor.set_input(site.node, 0, steps.reshape(pooled, sizes));
    return "Copy its input with a 1x1 MAX_POOL_2D, so that the compiler cannot merge it with what writes that.";
  }
  bool copies = false;
  for (std::size_t i = 0; i < steps.node.inputs.size(); ++i) {
    const TensorId input = steps.node.inputs[i];
    const std::optional<Node> writer = steps.writer(input);
    if (!writer || ops::weighted.contains(writer->op.type) || !is_quantized(steps.view(input))) continue;
    steps.editor.set_input(site.node, i, copied(steps, input, steps.format(input)));
    copies = true;
  }
  if (!copies) return {};
  return "Copy its input with a 1x1 DEPTHWISE_CONV_2D, so that the compiler cannot merge it with what writes that.";
}

/// TFLite passes these operators' stored values on, whatever their output's scale says.
inline std::string keep_scale(RewriteSite& site) {
  Steps steps{site};
  const Format from = Format::of(steps.op.input()), to = Format::of(steps.op.output());
  if (from == to || !is_quantized(steps.op.output()) || steps.op.type == OpType::squeeze) return {};
  if (ops::reshapes.contains(steps.op.type)) {
    steps.finish(copied(steps, steps.data, to));
  } else {
    steps.finish(steps.again(copied(steps, steps.data, to), steps.op));
  }
  return "Give the input the output's scale and zero point first, with a 1x1 DEPTHWISE_CONV_2D that keeps its values.";
}

/// Moving values and converting them can be done in either order.
inline std::string move_integers(RewriteSite& site) {
  Steps steps{site};
  GraphEditor& editor = steps.editor;
  const std::size_t place = steps.op.data_operand().index;
  if (steps.op.data().type != DataType::float32) return {};
  const auto retyped = [&](TensorId like, TensorId integers) { return steps.twin(like, steps.format(integers)); };
  if (site.form == 0) {
    const std::optional<Node> before = steps.writer(steps.data);
    if (!functions::converts(before, OpType::dequantize) || !is_quantized(before->op.input())) return {};
    const NodeId conversion = editor.writers(steps.data).front();
    const bool is_alone = steps.readers(steps.data).size() == 1 && !steps.escapes(steps.data);
    editor.set_input(site.node, place, before->inputs[0]);
    for (std::size_t i = 0; i < steps.node.outputs.size(); ++i) {
      const TensorId output = steps.node.outputs[i], moved = retyped(output, before->inputs[0]);
      editor.set_output(site.node, i, moved);
      if (i == 0 && is_alone && steps.node.outputs.size() == 1) {
        editor.set_input(conversion, 0, moved);
        editor.set_output(conversion, 0, output);
      } else if (steps.escapes(output) || !steps.readers(output).empty()) {
        // A QUANTIZE of it can read the integers.
        for (const TensorId result : functions::quantized_results(steps, output)) {
          if (steps.view(result).type != steps.view(moved).type) return {};
          steps.replace(result, steps.convert(moved, steps.format(result)));
        }
      }
    }
    return "Move the integers, before they are made float.";
  }
  const TensorId output = steps.node.outputs[0];
  if (steps.node.outputs.size() != 1 || steps.readers(output).size() != 1) return {};
  const NodeId conversion = steps.readers(output).front();
  if (editor.node(conversion).op.type != OpType::quantize) return {};
  const std::vector<TensorId> results = functions::quantized_results(steps, output);
  const TensorId early = retyped(steps.data, results[0]);
  editor.set_input(conversion, 0, steps.data);
  editor.set_output(conversion, 0, early);
  editor.set_input(site.node, place, early);
  editor.set_output(site.node, 0, results[0]);
  return "QUANTIZE first, and move the integers.";
}

}  // namespace opgate::detail::rewriting::movement
