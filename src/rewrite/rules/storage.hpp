#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <opgate/passes/drop_unused.hpp>
#include <opgate/report/wording.hpp>

#include "advice/phrases.hpp"
#include "io/tflite/details.hpp"
#include "rewrite/definitions.hpp"
#include "rewrite/rules/functions.hpp"
#include "rewrite/shapes.hpp"
#include "rewrite/steps.hpp"

/// Rewrites of how a model is stored and called, which leave its arithmetic alone.
namespace opgate::detail::rewriting::storage {

/// Has every operator that reads or writes `from` use `to`.
inline void relink(GraphEditor& editor, TensorId from, TensorId to) {
  while (!editor.readers(from).empty()) {
    const NodeId id = editor.readers(from).front();
    const std::span<const TensorId> inputs = editor.node(id).inputs;
    editor.set_input(id, std::ranges::find(inputs, from) - inputs.begin(), to);
  }
  while (!editor.writers(from).empty()) {
    const NodeId id = editor.writers(from).front();
    const std::span<const TensorId> outputs = editor.node(id).outputs;
    editor.set_output(id, std::ranges::find(outputs, from) - outputs.begin(), to);
  }
}

/// The port keeps its name and its place, and becomes the integer tensor.
inline std::string float_io(RewriteSite& site) {
  Steps steps{site};
  if (steps.node.inputs.size() != 1 || steps.node.outputs.size() != 1) return {};
  const bool is_input = steps.op.type == OpType::quantize;
  const TensorId port = is_input ? steps.data : steps.node.outputs[0],
                 inner = is_input ? steps.node.outputs[0] : steps.data;
  TensorView view = steps.view(port);
  const TensorView integers = steps.view(inner);
  if (view.type != DataType::float32 || view.graph_input != is_input || view.graph_output == is_input) return {};
  if (!is_quantized(integers) || integers.graph_input || integers.graph_output || integers.constant()) return {};
  const std::vector<NodeId> others = steps.readers(port);
  if (!is_input && !others.empty()) return {};
  if (!is_input) steps.editor.erase(site.node);
  if (!is_input) relink(steps.editor, inner, port);
  for (const NodeId id : others) {
    const Node conversion = steps.editor.node(id);
    if (!functions::converts(conversion, OpType::quantize) ||
        Format::of(conversion.op.output()) != Format::of(integers))
      return {};
    if (conversion.op.output().graph_output) return {};
    steps.editor.erase(id);
    relink(steps.editor, conversion.outputs[0], port);
  }
  view.type = integers.type;
  view.quantization = integers.quantization;
  site.model.redescribed[port] = view;
  site.model.restates = true;
  return fmt::format("Take the {} out, so that the {} is {}.", name(steps.op.type), is_input ? "input" : "output",
                     name(view.type));
}

inline std::string cast_input(RewriteSite& site) {
  Steps steps{site};
  TensorView port = steps.op.input();
  if (!port.graph_input || port.graph_output || !narrow_types.contains(port.type) ||
      steps.readers(steps.data).size() != 1)
    return {};
  if (steps.op.output().type != DataType::float32) return {};
  port.quantization = stored_view(Tensor{}.quantized(1), steps.editor.arena()).quantization;
  site.model.redescribed[steps.data] = port;
  for (const TensorId result : functions::quantized_results(steps, steps.node.outputs[0])) {
    if (bit_width(steps.view(result).type) != bit_width(port.type)) return {};
    steps.replace(result, steps.add({.type = OpType::quantize}, {steps.data}, steps.format(result)));
  }
  site.model.port_notes[steps.data] = "It takes the same values as before.";
  return "Give the input scale 1 and zero point 0, and QUANTIZE it with no CAST.";
}

inline bool gives_wide_positions(const OpView& op) {
  return (op.type == OpType::arg_max || op.type == OpType::arg_min) && op.output().type == DataType::int64;
}

inline std::string int32_output(RewriteSite& site) {
  Steps steps{site};
  TensorView port = steps.op.output();
  if (!gives_wide_positions(steps.op) || !port.graph_output || !steps.readers(steps.node.outputs[0]).empty()) return {};
  port.type = DataType::int32;
  site.model.redescribed[steps.node.outputs[0]] = port;
  steps.editor.set_operator(site.node, steps.op);
  return "Have it write its positions in int32.";
}

inline std::string int32_positions(RewriteSite& site) {
  Steps steps{site};
  const std::optional<Node> search = steps.writer(steps.data);
  if (!search || !gives_wide_positions(search->op) || steps.op.output().type != DataType::int32) return {};
  if (steps.readers(steps.data).size() != 1 || steps.escapes(steps.data)) return {};
  steps.editor.erase(site.node);
  steps.editor.set_output(steps.editor.writers(steps.data).front(), 0, steps.node.outputs[0]);
  return fmt::format("Have the {} write its positions in int32, with no CAST.", name(search->op.type));
}

/// What TFLite reads past, or reads either way.
inline std::string plain_options(RewriteSite& site) {
  Steps steps{site};
  OpView op = steps.op;
  std::vector<std::string> done;
  if (std::exchange(op.options_omitted, false)) done.emplace_back("write its table of options");
  if (op.type == OpType::depthwise_conv_2d) {
    const auto multiplier = static_cast<std::int32_t>(op.output().channels() / op.input().channels());
    if (std::exchange(op.attributes.depth_multiplier, multiplier) != multiplier)
      done.emplace_back("store its true depth multiplier");
  }
  if (op.type == OpType::concatenation && op.attributes.axis < 0) {
    op.attributes.axis += op.output().rank();
    done.emplace_back("count its axis from the front");
  }
  if (!done.empty()) steps.editor.set_operator(site.node, op);

  constexpr OpSet with_axes = ops::reductions | OpSet{ops::split, ops::arg_max, ops::arg_min};
  constexpr OpSet with_indices = ops::pads | OpSet{ops::transpose, ops::expand_dims, ops::gather, ops::gather_nd};
  const bool names_axes = with_axes.contains(op.type);
  const std::size_t place = op.type == OpType::split ? 0 : 1;
  if ((names_axes || with_indices.contains(op.type)) && op.input(place).constant()) {
    const Sizes stored = integers_of(op.input(place));
    Sizes plain = stored;
    for (std::int64_t& value : plain) value += names_axes && value < 0 ? op.data().rank() : 0;
    if (!std::ranges::all_of(plain, [](std::int64_t value) { return range_of(DataType::int32).contains(value); }))
      return {};
    if (plain != stored || op.input(place).type != DataType::int32) {
      steps.editor.set_input(
          site.node, place,
          steps.constant(Format{DataType::int32}.tensor(sizes_of(op.input(place))).with_values(plain)));
      done.emplace_back(names_axes ? "list its axes in int32, from the front" : "store its parameters in int32");
    }
  }
  if (done.empty()) return {};
  site.model.restates = true;
  return reporting::capitalised(join_words(done, "and")) + ".";
}

inline std::string settled(RewriteSite& site, bool closes_sizes) {
  SettledShapes shapes = settle_shapes(site.editor.source(), closes_sizes, site.editor.arena());
  if (!site.model.setting.is_entry || shapes.changed.empty()) return {};
  for (const NodeId id : shapes.folded) site.editor.erase(id);
  site.model.redescribed = std::move(shapes.changed);
  std::string done = fmt::format("store the true shape of {}", counted(shapes.corrected, "tensor"));
  if (shapes.corrected == 0) done = "leave no size open";
  if (shapes.folded.empty()) return done;
  return fmt::format("{}, and make constants of {} that worked out sizes", done,
                     counted(shapes.folded.size(), "operator"));
}

inline std::string stale_shapes(RewriteSite& site) {
  const std::string done = settled(site, !site.model.setting.open_batch);
  return done.empty() ? done : reporting::capitalised(done) + ".";
}

/// Any other open size is stored as 1, which says nothing of the size that is meant.
inline std::string freeze_shapes(RewriteSite& site) {
  const Subgraph& graph = site.editor.source();
  const auto is_fixable = [&graph](TensorId id) { return graph.tensor(id).view.dynamic_axes <= 1; };
  if (!site.model.setting.open_batch || !std::ranges::all_of(graph.inputs, is_fixable)) return {};
  const std::string done = settled(site, true);
  return done.empty() ? done : fmt::format("Fix the batch at the size that the file stores, {}.", done);
}

inline std::string sparse_weights(RewriteSite& site) {
  GraphEditor& editor = site.editor;
  const Setting& setting = site.model.setting;
  std::int64_t elements = 0;
  for (TensorId id = 0; id < std::ssize(editor.source().tensors); ++id) {
    TensorView view = editor.tensor(id).view;
    if (!view.sparse || !view.constant() || editor.readers(id).empty()) continue;
    elements = saturating_add(elements, view.elements());
    if (view.elements() <= 0 || elements > most_elements) return {};
    // A forecast has no file to read the indices from, and the values do not bear on it.
    const std::vector<std::byte> dense = setting.file.empty()
                                             ? std::vector<std::byte>(view.byte_size())
                                             : io::dense_values(setting.file, setting.subgraph, id, view);
    view.values = Values{editor.arena().copy(std::span{dense})};
    view.sparse = false;
    site.model.redescribed[id] = view;
  }
  if (elements == 0) return {};
  for (const NodeId id : editor.find({OpType::densify})) {
    const Node node = editor.node(id);
    if (node.inputs.size() != 1 || node.outputs.size() != 1 || node.op.output().graph_output) continue;
    if (!site.model.redescribed.contains(node.inputs[0]) || !node.op.output().present()) continue;
    TensorView view = node.op.output();
    view.values = site.model.redescribed[node.inputs[0]].values;
    site.model.redescribed[node.outputs[0]] = view;
    editor.erase(id);
  }
  return "Store the sparse constants in full.";
}

inline std::string unused_operators(RewriteSite& site) {
  GraphEditor live{site.editor.source()};
  passes::drop_unused(live);
  std::size_t count = 0;
  for (NodeId id = 0; id < live.node_count(); ++id) {
    if (live.present(id)) continue;
    if (may_have_effects(site.editor.node(id))) return {};
    site.editor.erase(id);
    ++count;
  }
  if (count == 0) return {};
  return fmt::format("Drop {} that no output depends on.", counted(count, "operator"));
}

/// The resource variables of one subgraph.
class Variables {
 public:
  Variables(const Setting& setting, std::size_t subgraph) : is_forecast_(setting.file.empty()) {
    if (!is_forecast_) names_ = io::variable_names(setting.file, subgraph);
  }

  /// A forecast takes each handle for a variable of its own.
  std::string name_of(const Node& use) const {
    expect(!use.inputs.empty() && (is_forecast_ || names_.contains(use.inputs[0])));
    return is_forecast_ ? std::to_string(use.inputs[0]) : names_.at(use.inputs[0]);
  }

 private:
  bool is_forecast_;
  std::map<TensorId, std::string> names_;
};

/// The real value that each variable starts with. One that starts with several would lose them, so it gives up.
inline std::map<std::string, double> initial_values(const Setting& setting) {
  std::map<std::string, double> values;
  const Variables variables{setting, 1};
  for (const Node& node : setting.model->subgraphs()[1].nodes) {
    if (node.op.type == OpType::var_handle) continue;
    const Numbers stored = numbers_of(node.op.input(1));
    expect(node.op.type == OpType::assign_variable && !stored.empty() &&
           std::ranges::count(stored, stored[0]) == std::ssize(stored));
    const Format format = Format::of(node.op.input(1));
    values[variables.name_of(node)] =
        (stored[0] - static_cast<double>(format.zero_point)) * (format.scale != 0 ? format.scale : 1);
  }
  return values;
}

inline std::string state_io(RewriteSite& site) {
  GraphEditor& editor = site.editor;
  ModelAccess& model = site.model;
  const std::vector<NodeId> once = editor.find({OpType::call_once}),
                            uses = editor.find({OpType::read_variable, OpType::assign_variable});
  // No other subgraph may touch the variables.
  if (uses.empty() || once.size() > 1 || model.setting.subgraph != 0 ||
      model.setting.model->subgraphs().size() != 1 + once.size())
    return {};
  if (!once.empty() && !std::ranges::equal(editor.node(once[0]).callees, std::array{1})) return {};
  const auto starts = once.empty() ? std::map<std::string, double>{} : initial_values(model.setting);
  const Variables variables{model.setting, 0};

  struct State {
    TensorId input = no_tensor, current = no_tensor;
    NodeId last_use = 0;
  };
  std::map<std::string, State> states;
  std::vector<std::string> order;
  for (const NodeId id : uses) {
    const Node use = editor.node(id);
    const std::string name = variables.name_of(use);
    if (!states.contains(name)) order.push_back(name);
    State& state = states[name];
    state.last_use = id;
    editor.erase(id);
    const bool reads = use.op.type == OpType::read_variable;
    const TensorView& value = reads ? use.op.output() : use.op.input(1);
    if (!value.present() || (reads && value.graph_output) || value.rank() <= 0 || value.elements() <= 0) return {};
    if (reads && state.current == no_tensor) {
      Tensor port = Format::of(value).tensor(sizes_of(value));
      state.current = state.input = editor.add_tensor(port, name + "/in");
    }
    if (!reads) {
      state.current = use.inputs[1];
      continue;
    }
    const TensorView held = editor.tensor(state.current).view;
    if (Format::of(held) != Format::of(value) || held.shape != value.shape) return {};
    relink(editor, use.outputs[0], state.current);
  }

  for (const std::string& name : order) {
    const State& state = states[name];
    if (state.input == no_tensor) continue;  // It is written before it is read, so it carries nothing between runs.
    const TensorView from = editor.tensor(state.input).view, to = editor.tensor(state.current).view;
    if (Format::of(from) != Format::of(to) || from.shape != to.shape) return {};
    TensorId output = state.current;
    if (to.graph_output || editor.writers(output).empty() || std::ranges::count(model.new_outputs, output) > 0) {
      output = editor.add_tensor(Format::of(from).tensor(sizes_of(from)), name + "/out");
      editor.add_node({.type = OpType::reshape},
                      {{state.current, editor.add_tensor(int32_list(sizes_of(from)), name + "/shape")}, {output}},
                      state.last_use);
    }
    const std::string start = starts.contains(name) ? fmt::format("every element standing for {:g}", starts.at(name))
                                                    : "the values that you mean it to have";
    model.port_notes[state.input] = fmt::format("Start it with {}, and before each later run copy output {} to it.",
                                                start, editor.outputs().size() + model.new_outputs.size());
    model.new_inputs.push_back(state.input);
    model.new_outputs.push_back(output);
  }
  for (const NodeId id : editor.find({OpType::var_handle, OpType::call_once})) {
    for (const TensorId handle : editor.node(id).outputs)
      if (!editor.readers(handle).empty() || editor.tensor(handle).view.graph_output) return {};
    editor.erase(id);
  }
  model.drops_initialiser = !once.empty();
  return fmt::format("Give each of {} an input and an output of the model.",
                     counted(model.new_inputs.size(), "variable"));
}

}  // namespace opgate::detail::rewriting::storage
