#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/compiler/detail/arithmetic.hpp>

#include "rewrite/definitions.hpp"
#include "rewrite/steps.hpp"

/// Functions of one tensor, which a converter often leaves in float between a DEQUANTIZE and a QUANTIZE.
namespace opgate::detail::rewriting::functions {

inline bool converts(const std::optional<Node>& node, OpType type) {
  return node && node->op.type == type && node->inputs.size() == 1 && node->outputs.size() == 1 &&
         is_ordinary(node->op);
}

/// The tensor that `id` was dequantised from, or else itself.
inline TensorId source_of(Steps& steps, TensorId id) {
  const auto writer = steps.writer(id);
  return converts(writer, OpType::dequantize) ? writer->inputs[0] : id;
}

inline bool reads_quantized(Steps& steps) { return is_quantized(steps.view(source_of(steps, steps.data))); }

inline TensorId quantized_source(Steps& steps, TensorId id) {
  id = source_of(steps, id);
  expect(is_quantized(steps.view(id)));
  return id;
}

/// The quantised tensors that `id` is, or becomes.
inline std::vector<TensorId> quantized_results(Steps& steps, TensorId id) {
  if (is_quantized(steps.view(id))) return {id};
  std::vector<TensorId> results;
  for (const NodeId reader : steps.readers(id)) {
    const Node node = steps.editor.node(reader);
    expect(converts(node, OpType::quantize) && is_quantized(node.op.output()));
    results.push_back(node.outputs[0]);
  }
  expect(!results.empty() && !steps.escapes(id));
  return results;
}

/// Replaces each quantised result of the operator with `build(x, its format)`, where x is the quantised input.
template <class Build>
void on_integers(Steps& steps, Build build) {
  const TensorId x = quantized_source(steps, steps.data);
  for (const TensorId result : quantized_results(steps, steps.node.outputs[0])) {
    expect(steps.view(result).type == steps.view(x).type);
    steps.replace(result, build(x, steps.format(result)));
  }
}

/// The real numbers of a constant, which may be dequantised as the model runs.
inline Numbers real_constant(Steps& steps, TensorId id) {
  id = source_of(steps, id);
  const Format format = steps.format(id);
  Numbers values = numbers_of(steps.view(id));
  expect(!values.empty());
  for (double& value : values)
    value = format.scale != 0 ? (value - static_cast<double>(format.zero_point)) * format.scale : value;
  return values;
}

/// Whether the operator raises its input to this power.
inline bool has_exponent(Steps& steps, OpType own_type, double exponent) {
  if (steps.op.type == own_type) return true;
  const auto is_exponent = [exponent](double value) { return std::abs(value - exponent) < 1e-4; };
  return std::ranges::all_of(real_constant(steps, steps.node.inputs[1]), is_exponent);
}

inline std::string square(RewriteSite& site) {
  Steps steps{site};
  if (!reads_quantized(steps) || !has_exponent(steps, OpType::square, 2)) return {};
  on_integers(steps, [&](TensorId x, const Format& result) {
    return steps.add({.type = OpType::mul}, {x, x}, result);
  });
  return "Multiply the integer tensor by itself, with one MUL.";
}

/// Each int8 value falls on a sample of the int16 RSQRT's table.
inline std::string sqrt(RewriteSite& site) {
  Steps steps{site};
  if (!reads_quantized(steps) || !has_exponent(steps, OpType::sqrt, 0.5)) return {};
  on_integers(steps, [&](TensorId x, const Format& result) {
    const Format from = steps.format(x);
    expect(bit_width(from.type) == 8);
    const TensorId wide = steps.convert(x, {DataType::int16, from.scale / 128});
    const TensorId inverse = steps.add({.type = OpType::rsqrt}, {wide}, Format::int16_up_to(1 / std::sqrt(from.scale)));
    const TensorId root = steps.add({.type = OpType::mul, .activation = Activation::relu}, {wide, inverse},
                                    Format{DataType::int16, result.scale / 128});
    return steps.convert(root, result);
  });
  return "QUANTIZE to int16, take x * RSQRT(x) there, and QUANTIZE back.";
}

inline std::string hard_swish_16(RewriteSite& site) {
  Steps steps{site};
  on_integers(steps, [&](TensorId x, const Format& result) {
    expect(result.type == DataType::int16);
    const TensorId ramp = steps.add({.type = OpType::add, .activation = Activation::relu6},
                                    {x, steps.number(3, result.type)}, Format::int16_up_to(6));
    const TensorId gate =
        steps.add({.type = OpType::mul}, {ramp, steps.number(1.0 / 6, result.type)}, Format::int16_up_to(1));
    return steps.add({.type = OpType::mul}, {x, gate}, result);
  });
  return "Take x * RELU6(x + 3) / 6 in int16, with one ADD and two MULs.";
}

inline std::string elu_8(RewriteSite& site) {
  Steps steps{site};
  if (!is_float(steps.op.input().type) || !reads_quantized(steps)) return {};
  on_integers(steps, [&](TensorId x, const Format& result) {
    expect(result.type == DataType::int8);
    return steps.add(steps.op, {x}, result);
  });
  return fmt::format("Use the int8 {}, with no DEQUANTIZE and QUANTIZE around it.", name(steps.op.type));
}

inline std::string elu_16(RewriteSite& site) {
  Steps steps{site};
  on_integers(steps, [&](TensorId x, const Format& result) {
    expect(result.type == DataType::int16);
    const TensorId above = steps.add({.type = OpType::relu}, {x});
    const TensorId below = steps.add({.type = OpType::sub}, {x, above});
    const TensorId curve = steps.add({.type = OpType::exp}, {below}, Format::int16_up_to(1));
    return steps.add({.type = OpType::add},
                     {above, steps.add({.type = OpType::sub}, {curve, steps.number(1, result.type)})}, result);
  });
  return "Take RELU(x) + EXP(x - RELU(x)) - 1 in int16.";
}

inline std::string constant_factor(RewriteSite& site) {
  Steps steps{site};
  const bool negates = steps.op.type == OpType::neg, divides = steps.op.type == OpType::div;
  if ((steps.op.type == OpType::mul && !is_float(steps.op.input().type)) || !reads_quantized(steps)) return {};
  Numbers factors = negates ? Numbers{-1} : real_constant(steps, steps.node.inputs[1]);
  double largest = 0;
  for (double& factor : factors) largest = std::max(largest, std::abs(factor = divides ? 1 / factor : factor));
  if (!std::isnormal(static_cast<float>(largest))) return {};
  on_integers(steps, [&](TensorId x, const Format& result) {
    const double most = result.type == DataType::int16 ? 32767 : 127;
    const Format format{result.type, static_cast<float>(largest / most), result.type == DataType::uint8 ? 128 : 0};
    Sizes stored;
    for (const double factor : factors) stored.push_back(format.zero_point + std::llround(factor / largest * most));
    const Tensor constant = format.tensor(factors.size() == 1 ? Sizes{1} : sizes_of(steps.op.input(1)));
    return steps.add({.type = OpType::mul, .activation = steps.op.activation},
                     {x, steps.constant(constant.with_values(stored))}, result);
  });
  return fmt::format("Multiply the integer tensor by {}.", negates   ? "-1"
                                                           : divides ? "the reciprocal of the constant"
                                                                     : "the constant");
}

/// The partial sums are in int16, so that only the last step rounds by much.
inline std::string sum_in_pairs(RewriteSite& site) {
  Steps steps{site};
  std::vector<TensorId> terms;
  double largest = 0;
  for (const TensorId input : steps.node.inputs) {
    const TensorView term = steps.view(terms.emplace_back(quantized_source(steps, input)));
    if (term.type != DataType::int8) return {};
    largest += 255.0 * term.quantization.scale();
  }
  const Format wide = Format::int16_up_to(largest);
  TensorId sum = steps.convert(terms[0], wide);
  for (const TensorId term : std::span{terms}.subspan(1))
    sum = steps.add({.type = OpType::add}, {sum, steps.convert(term, wide)});
  for (const TensorId result : quantized_results(steps, steps.node.outputs[0])) {
    steps.replace(result, steps.convert(sum, steps.format(result)));
  }
  return fmt::format("Add the {} integer tensors in pairs, in int16.", terms.size());
}

inline std::string requantize(RewriteSite& site) {
  Steps steps{site};
  if (!is_float(steps.op.input().type) || !is_quantized(steps.op.output()) || !reads_quantized(steps)) return {};
  const TensorId x = quantized_source(steps, steps.data);
  const Format result = Format::of(steps.op.output());
  if (bit_width(result.type) != bit_width(steps.view(x).type)) return {};
  steps.finish(steps.convert(x, result));
  return "Go from the one integer tensor to the other, without the floats between them.";
}

/// Elementwise operators that work one tensor out from one 8-bit tensor alone.
struct Chain {
  TensorId source = no_tensor;
  std::vector<Node> nodes{};

  /// Goes back from `result` until only one tensor is read, and that one lies before the operator at the site.
  static Chain to(Steps& steps, TensorId result) {
    Chain chain;
    std::set<TensorId> frontier{result};
    bool has_site = false;
    while (!has_site || frontier.size() != 1 || !is_quantized_byte(steps.view(*frontier.begin()))) {
      std::optional<NodeId> latest;
      for (const TensorId id : frontier) {
        for (const NodeId writer : steps.editor.writers(id)) latest = std::max(latest.value_or(0), writer);
      }
      expect(latest && chain.nodes.size() < longest_chain);
      const Node node = steps.editor.node(*latest);
      expect(is_elementwise(node.op.type) && node.outputs.size() == 1);
      chain.nodes.insert(chain.nodes.begin(), node);
      has_site = has_site || latest == steps.site.node;
      frontier.erase(node.outputs[0]);
      for (const TensorId input : node.inputs) {
        if (!steps.view(input).constant()) frontier.insert(input);
      }
    }
    chain.source = *frontier.begin();
    expect(steps.view(chain.source).elements() == steps.view(result).elements());
    return chain;
  }

  /// Its result for each of the 256 inputs, from the lowest.
  Numbers tabulate(const TensorView& input) const {
    static constexpr std::array<std::int32_t, 1> all{256}, one{1};
    Arena arena;
    std::set<TensorId> varying{source};
    const auto resized = [&](std::span<const TensorView> stored, std::span<const TensorId> ids) {
      const std::span<TensorView> views = arena.allocate<TensorView>(stored.size());
      for (std::size_t i = 0; i < views.size(); ++i) {
        const Numbers values = numbers_of(views[i] = stored[i]);
        expect(std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end());
        views[i].shape = varying.contains(ids[i]) ? Shape{all} : Shape{one};
      }
      return views;
    };
    std::vector<Node> small = nodes;
    for (Node& node : small) {
      if (std::ranges::any_of(node.inputs, [&](TensorId id) { return varying.contains(id); }))
        varying.insert(node.outputs[0]);
      if (node.op.type == OpType::select) node.op.type = OpType::select_v2;
      node.op.inputs = resized(node.op.inputs, node.inputs);
      node.op.outputs = resized(node.op.outputs, node.outputs);
    }
    const Sizes inputs = counting(256, range_of(input.type).min);
    Computation::Tensors values{{source, Numbers(inputs.begin(), inputs.end())}};
    Computation{small}.run(values);
    return values[small.back().outputs[0]];
  }
};

/// The first convolution has a channel for each step of the table, which is 1 from that input up. The second adds up
/// the steps that have been passed.
inline TensorId look_up(Steps& steps, TensorId source, const Numbers& table, const Format& result) {
  const auto first = std::ranges::find_if(table, [](double value) { return !std::isnan(value); });
  expect(table.size() == 256 && first != table.end());
  const Range stored = range_of(result.type);
  Sizes thresholds, rises;
  const auto start = static_cast<std::int64_t>(*first);
  for (std::int64_t i = 1, level = start; i < 256; ++i) {
    while (!std::isnan(table[i]) && level != static_cast<std::int64_t>(table[i])) {
      thresholds.push_back(stored.min + i);
      level += rises.emplace_back(clamp_to({-127, 127}, static_cast<std::int64_t>(table[i]) - level));
    }
  }
  if (rises.empty()) thresholds = rises = {0};

  // The tensor between the two must fit the memory of a small device.
  constexpr std::int64_t widest = std::int64_t{512} << 10;
  const TensorView view = steps.view(source);
  const auto count = std::ssize(rises);
  expect(view.elements() * count <= widest);
  const Format input = steps.format(source).as(result.type), passed{result.type, input.scale, stored.max - 1};
  const TensorId pixels =
      steps.reshape(steps.convert(source, input), {1, view.elements() / view.channels(), view.channels(), 1});

  Filter compare = Filter::whole(OpType::conv_2d, {count, 1, 1, 1}, input);
  for (std::int64_t i = 0; i < count; ++i) {
    // Any positive weight would do. Vela gives convolutions with equal weights the same biases, so these tell them
    // apart.
    const std::int64_t bias = input.zero_point - thresholds[i] + 1;
    compare.weights[i] = static_cast<Filter::Weight>(2 + (bias % 126 + 126) % 126);
    compare.biases.push_back(bias * compare.weights[i]);
  }
  Filter total = Filter::whole(OpType::conv_2d, {1, 1, 1, count}, passed, double{result.scale} / input.scale);
  total.zero_point = stored.min + 128;
  std::ranges::transform(rises, total.weights.begin(),
                         [&total](std::int64_t rise) { return static_cast<Filter::Weight>(rise + total.zero_point); });
  total.biases = {start - result.zero_point};
  return steps.convolve(steps.convolve(pixels, compare, passed, {}, Activation::relu), total, result);
}

/// The first 8-bit tensors that follow from `id`, element by element. False if anything else follows from it.
inline bool find_results(Steps& steps, TensorId id, std::set<TensorId>& results, int& reach) {
  if (is_quantized_byte(steps.view(id))) {
    results.insert(id);
    return true;
  }
  return !steps.escapes(id) && --reach > 0 && std::ranges::all_of(steps.readers(id), [&](NodeId reader) {
    const Node node = steps.editor.node(reader);
    return is_elementwise(node.op.type) && node.outputs.size() == 1 &&
           find_results(steps, node.outputs[0], results, reach);
  });
}

inline std::string describe(const Chain& chain) {
  std::vector<std::string_view> types;
  for (const Node& node : chain.nodes) {
    const bool tells = node.op.type != OpType::quantize && node.op.type != OpType::dequantize;
    if (tells && std::ranges::count(types, name(node.op.type)) == 0) types.push_back(name(node.op.type));
  }
  return types.empty() ? "the conversions" : fmt::to_string(fmt::join(types, ", "));
}

inline std::string table(RewriteSite& site) {
  Steps steps{site};
  std::set<TensorId> results;
  int reach = 32;
  if (!find_results(steps, steps.node.outputs[0], results, reach) || results.empty()) return {};
  std::vector<Chain> chains;
  chains.reserve(results.size());
  for (const TensorId result : results) chains.push_back(Chain::to(steps, result));
  for (const Chain& chain : chains) {
    const TensorId result = chain.nodes.back().outputs[0];
    steps.replace(result, look_up(steps, chain.source, chain.tabulate(steps.view(chain.source)), steps.format(result)));
  }
  return fmt::format("Work out {} for all 256 inputs, and look the result up with two 1x1 CONV_2D.",
                     describe(chains[0]));
}

inline std::string bool_output(RewriteSite& site) {
  Steps steps{site};
  const TensorId port = steps.node.outputs[0];
  if (!steps.op.output().graph_output || steps.op.output().type != DataType::boolean || !steps.readers(port).empty())
    return {};
  const Chain chain = Chain::to(steps, port);
  const Format flag{DataType::int8, 1, 0};
  steps.replace(port, look_up(steps, chain.source, chain.tabulate(steps.view(chain.source)), flag));
  TensorView view = stored_view(flag.tensor(steps.sizes(port)), steps.editor.arena());
  view.dynamic_axes = steps.op.output().dynamic_axes;
  site.model.redescribed[port] = view;
  site.model.port_notes[port] = "It holds 1 for true and 0 for false.";
  return fmt::format("Look {} up with two 1x1 CONV_2D, and make the output int8.", describe(chain));
}

}  // namespace opgate::detail::rewriting::functions
