#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <opgate/analysis/segments.hpp>
#include <opgate/analysis/verdicts.hpp>
#include <opgate/passes/settle_dynamic_sizes.hpp>
#include <opgate/shape/infer.hpp>

#include "ethos_u/format/ports.hpp"
#include "ethos_u/recipes/cookbook.hpp"

/// From a whole model and its verdicts to a program.
namespace opgate::detail::lowering {

/// A file may leave an output's shape out, or give it other leading axes of size 1. Any other
/// disagreement would make its readers' shapes wrong too.
inline Sizes output_shape(const OpView& op, std::size_t index) {
  const Shape& stored = op.output(index).shape;
  const Inferred inferred = infer_shape(op, index);
  if (!inferred.known() || (ops::reshapes.contains(op.type) && stored.rank() > 0)) return sizes_of(stored);
  const Shape shape = inferred.dims.shape();
  for (int distance = 0; stored.rank() > 0 && distance < std::max(stored.rank(), shape.rank()); ++distance) {
    require(stored.from_end(distance) == shape.from_end(distance),
            "the stored shape of an output does not follow from the inputs");
  }
  return sizes_of(shape);
}

inline constexpr OpSet on_images = ops::convolutions | ops::pools | ops::resizes | BatchShuffles::ops;

/// Lowers one segment into the program's last.
class SegmentLowering {
 public:
  SegmentLowering(Emitter& emitter, const Subgraph& subgraph)
      : emitter_(emitter), subgraph_(subgraph), tensors_(emitter, subgraph) {}

  void lower(const Segment& segment) {
    ProgramSegment& lowered = emitter_.segment();
    emitter_.set_source(segment.nodes.front());
    for (const TensorId id : segment.inputs) lowered.inputs.push_back(enter(id));
    for (const TensorId id : segment.variables) lowered.variables.push_back(enter(id));
    for (const std::size_t node : segment.nodes) {
      emitter_.set_source(node);
      lowered.operators.push_back(label(subgraph_, lowered.subgraph, node));
      lower_operator(subgraph_.nodes[node]);
    }
    for (const TensorId id : segment.outputs) lowered.outputs.push_back(leave(id));
  }

 private:
  Port enter(TensorId id) {
    const TensorView& view = subgraph_.tensor(id).view;
    tensors_.allocate(id, sizes_of(view.shape));
    return port_at(id, tensors_[id]);
  }

  /// After a reshape, an output may share its bytes with a constant or with another port.
  Port leave(TensorId id) {
    emitter_.set_source(producers_[id]);
    const Array& array = tensors_[id];
    const bool shared = array.buffer == constant_buffer || ported_.contains(array.buffer);
    return port_at(id, shared ? dense_copy(emitter_, array) : array);
  }

  Port port_at(TensorId id, const Array& array) {
    Port port = port_of(subgraph_, id);
    emitter_.count_port_name(port.name);
    if (Shape{port.shape}.elements() != array.elements()) port.shape.assign(array.shape.begin(), array.shape.end());
    port.buffer = array.buffer;
    ported_.insert(array.buffer);
    return port;
  }

  void lower_operator(const Node& node) {
    const auto is_vague = [](const TensorView& tensor) { return !tensor.quantization.known(); };
    const auto is_planar = [](const TensorView& tensor) { return tensor.layout != Layout::nhwc; };
    require(!rules::find_tensor(node.op, is_vague), "a scale is not known");
    require(!on_images.contains(node.op.type) || !rules::find_tensor(node.op, is_planar),
            "an image's channels are not its last axis");
    Job job{node.op, node, tensors_, {}};
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
      const TensorId id = node.outputs[i];
      const bool fresh = !tensors_.has(id);
      require(id != no_tensor && (fresh || node.op.output(i).variable), "an output is missing, or already has a value");
      if (fresh) tensors_.allocate(id, output_shape(node.op, i));
      job.outputs.push_back(tensors_[id]);
      producers_[id] = emitter_.source();
    }
    if (std::ranges::all_of(job.outputs, [](const Array& output) { return output.elements() == 0; })) return;

    const auto recipe = cookbook.recipes[static_cast<std::size_t>(node.op.type)];
    if (node.op.activation != Activation::tanh || Lstm::ops.contains(node.op.type)) return recipe(emitter_, job);
    // A fused TANH follows as a step of its own, between tensors that are quantised alike.
    const Array output = std::exchange(job.outputs.front(), emitter_.temporary_like(job.output()));
    job.op.activation = Activation::none;
    recipe(emitter_, job);
    squash(emitter_, OutputFunction::tanh, output, job.output());
  }

  Emitter& emitter_;
  const Subgraph& subgraph_;
  Tensors tensors_;
  std::unordered_map<TensorId, std::size_t> producers_;
  std::unordered_set<std::int32_t> ported_;
};

/// Vela merges the batch shuffles round a convolution without reading their paddings. If those come
/// at run time, only the host can honour them.
inline bool stays_with_host(const OpView& op) {
  return left_to_host.contains(op.type) ||
         (BatchShuffles::ops.contains(op.type) && (rules::is_run_time(op.input(1)) || rules::is_run_time(op.input(2))));
}

/// Throws the Refusal for the first malformed operator.
inline std::vector<Placement> place(const Subgraph& subgraph, std::size_t index, std::span<const Verdict> verdicts) {
  std::vector<Placement> placements = placements_of(verdicts);
  for (std::size_t node = 0; node < verdicts.size(); ++node) {
    for (const Violation& violation : verdicts[node].violations) {
      if (violation.rule().kind == Kind::malformed)
        throw Refusal{.reason = violation.reason, .subgraph = index, .node = node};
    }
    if (placements[node] == Placement::npu && stays_with_host(subgraph.nodes[node].op))
      placements[node] = Placement::cpu;
  }
  return placements;
}

inline void lower_subgraph(Emitter& emitter, Program& program, const Subgraph& subgraph, std::size_t index,
                           std::span<const Verdict> verdicts, Turn turn) {
  Partition parts = partition(subgraph, Dependencies{subgraph}, place(subgraph, index, verdicts), turn);
  const PortOrder input_order{subgraph.inputs}, output_order{subgraph.outputs};
  for (Segment& segment : parts.segments) {
    std::ranges::stable_sort(segment.inputs, {}, std::cref(input_order));
    std::ranges::stable_sort(segment.outputs, {}, std::cref(output_order));
  }
  for (const Step& step : parts.steps) {
    if (step.placement == Placement::cpu) {
      program.cpu_operators.push_back({label(subgraph, index, step.index), program.segments.size()});
      continue;
    }
    program.segments.push_back({.subgraph = index});
    try {
      SegmentLowering{emitter, subgraph}.lower(parts.segments[step.index]);
    } catch (Refusal& refusal) {
      refusal.subgraph = index;
      refusal.node = emitter.source();
      // What a recipe cannot do, a hazard has usually foreseen, and has better words for.
      const std::vector<Violation>& hazards = verdicts[refusal.node].violations;
      if (refusal.reason.empty() && !refusal.too_large && !hazards.empty()) refusal.reason = hazards.front().reason;
      throw;
    }
  }
}

/// A port of the model has the shape that its segment worked out, if the file gives none.
inline std::vector<Port> model_ports(const Program& program, const Subgraph& subgraph, std::span<const TensorId> ids) {
  std::unordered_map<TensorId, const Port*> computed;
  for (const ProgramSegment& segment : program.segments) {
    for (const Port& port : segment.outputs) computed[port.tensor] = &port;
  }
  std::vector<Port> ports;
  for (const TensorId id : ids) {
    ports.push_back(port_of(subgraph, id));
    if (computed.contains(id)) ports.back().shape = computed[id]->shape;
  }
  return ports;
}

/// The program, and a refusal, speak of the model as the user has it.
inline void lower_edited(Emitter& emitter, Program& program, const Subgraph& subgraph, std::size_t index,
                         std::span<const Verdict> verdicts, Turn turn) {
  const auto origin = [&subgraph](std::size_t node) { return subgraph.nodes[node].origin.value_or(node); };
  const std::size_t first = program.segments.size();
  try {
    lower_subgraph(emitter, program, subgraph, index, verdicts, turn);
  } catch (Refusal& refusal) {
    refusal.node = origin(refusal.node);
    throw;
  }
  for (ProgramSegment& segment : std::span{program.segments}.subspan(first)) {
    for (Primitive& primitive : segment.primitives) primitive.source = origin(primitive.source);
  }
}

/// Throws Refusal.
inline Program lower_model(const Graph& graph, const Target& target, const Target& hardware,
                           const CheckOptions& options, Turn turn) {
  const std::span<const Subgraph> subgraphs = graph.subgraphs();
  Program program{.target = std::string{target.name}, .release = std::string{target.release}};
  Emitter emitter{program, hardware};
  // The passes that imitate a compiler decide only where operators go, since they imitate its mistakes too.
  Target imitated = target;
  imitated.graph.passes = {};
  for (std::size_t index = 0; index < subgraphs.size(); ++index) {
    GraphEditor editor{subgraphs[index]};
    for (const Pass pass : target.graph.passes) pass(editor, {target, options.ignored});
    const std::vector<Verdict> verdicts = check_subgraph(editor.result(), std::span{&imitated, 1}, options);
    passes::settle_dynamic_sizes(editor);
    const Subgraph& subgraph = editor.result();
    lower_edited(emitter, program, subgraph, index, verdicts, turn);
    if (index > 0) continue;
    program.inputs = model_ports(program, subgraph, subgraph.inputs);
    program.outputs = model_ports(program, subgraph, subgraph.outputs);
  }
  return program;
}

}  // namespace opgate::detail::lowering
