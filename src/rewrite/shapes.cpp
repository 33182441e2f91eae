#include "rewrite/shapes.hpp"

#include <algorithm>
#include <cmath>

#include <opgate/passes/settle_dynamic_sizes.hpp>
#include <opgate/rules/semantic/shapes.hpp>

#include "rewrite/definitions.hpp"

namespace opgate::detail::rewriting {
namespace {

class Settler {
 public:
  Settler(const Subgraph& graph, bool closes_sizes, Arena& arena)
      : graph_(&graph), closes_(closes_sizes), arena_(&arena), unsure_(graph.tensors.size()) {}

  SettledShapes settle() && {
    for (const TensorId id : graph_->inputs) describe(id, view(id).shape);
    for (NodeId id = 0; id < graph_->nodes.size(); ++id) {
      Node node = graph_->nodes[id];
      for (const TensorId input : node.inputs) {
        if (view(input).constant() && view(input).stale_signature) describe(input, view(input).shape);
      }
      node.op.inputs = views(node.inputs);
      settle_outputs(graph_->nodes[id].op, node);
      node.op.outputs = views(node.outputs);
      if (closes_ && fold(node)) result_.folded.push_back(id);
    }
    return std::move(result_);
  }

 private:
  const TensorView& view(TensorId id) const {
    const auto found = result_.changed.find(id);
    return found != result_.changed.end() ? found->second : graph_->tensor(id).view;
  }

  std::span<const TensorView> views(std::span<const TensorId> ids) {
    const std::span<TensorView> all = arena_->allocate<TensorView>(ids.size());
    std::ranges::transform(ids, all.begin(), [this](TensorId id) { return view(id); });
    return all;
  }

  bool is_unsure(TensorId id) const { return id != no_tensor && unsure_[id]; }

  void describe(TensorId id, const Shape& shape) {
    TensorView now = view(id);
    const bool fits = closes_ ? now.shape == shape : differs_only_where_dynamic(now, Dims{shape});
    const bool is_wrong = !fits || now.stale_signature || now.shape_omitted;
    if (!is_wrong && !(closes_ && now.dynamic_axes != 0)) return;
    if (closes_ || now.rank() != shape.rank()) now.dynamic_axes = 0;
    now.shape = arena_->copy(shape.stored());
    now.stale_signature = now.shape_omitted = false;
    result_.corrected += is_wrong ? 1 : 0;
    result_.changed[id] = now;
  }

  void settle_outputs(const OpView& stored, const Node& node) {
    const bool from_unsure = std::ranges::any_of(node.inputs, [this](TensorId id) { return is_unsure(id); });
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
      const TensorId id = node.outputs[i];
      if (id == no_tensor) continue;
      const bool inferable = !from_unsure && !has_blanks(node.op) && (i == 0 || has_many_outputs(node.op.type));
      if (const auto shape = inferable ? true_shape(stored, node.op, i) : std::nullopt) {
        describe(id, shape->shape());
        continue;
      }
      // With no formula, the file is believed if it states the whole shape and has been right so far.
      const bool inputs_stand =
          std::ranges::equal(stored.inputs, node.op.inputs, {}, &TensorView::shape, &TensorView::shape);
      unsure_[id] = from_unsure || !inputs_stand || view(id).dynamic_axes != 0 || view(id).rank() == 0;
      if (view(id).type == DataType::resource) unsure_[id] = false;
    }
  }

  bool fold(const Node& node) {
    constexpr std::int64_t most_folded = 1 << 20;
    const auto is_known = [](const TensorView& input) { return input.constant(); };
    const auto is_foldable = [](const TensorView& output) {
      return !output.graph_output && output.elements() <= most_folded;
    };
    if (node.inputs.empty() || !std::ranges::all_of(node.op.outputs, is_foldable)) return false;
    if (node.op.type == OpType::shape ? is_unsure(node.inputs[0]) : !std::ranges::all_of(node.op.inputs, is_known)) {
      return false;
    }
    // Arithmetic on real numbers is not for this to round.
    const OpType type = node.op.type;
    const DataType result = node.op.output().type;
    const bool is_index =
        (result == DataType::int32 || result == DataType::int64) && !node.op.output().quantization.present();
    const bool follows = std::ranges::any_of(node.inputs, [this](TensorId id) { return result_.changed.contains(id); });
    if (!is_index && type != OpType::fill &&
        !(follows && (ops::reshapes.contains(type) || type == OpType::tile || type == OpType::broadcast_to))) {
      return false;
    }
    Computation::Tensors values;
    try {
      Computation{std::span{&node, 1}}.run(values);
    } catch (const Error&) {
      return false;
    }
    for (const auto& [id, numbers] : values) {
      if (std::ranges::any_of(numbers, [](double value) { return !(std::abs(value) < 0x1p31); })) return false;
    }
    for (const auto& [id, numbers] : values) {
      TensorView constant = view(id);
      const std::vector<std::byte> bytes = bytes_of(numbers, constant.type);
      constant.values = Values{arena_->copy(std::span{bytes})};
      result_.changed[id] = constant;
    }
    return true;
  }

  const Subgraph* graph_;
  bool closes_;
  Arena* arena_;
  std::vector<bool> unsure_;
  SettledShapes result_;
};

}  // namespace

SettledShapes settle_shapes(const Subgraph& graph, bool closes_sizes, Arena& arena) {
  return Settler{graph, closes_sizes, arena}.settle();
}

bool has_stale_shapes(const Subgraph& graph) {
  Arena arena;
  return settle_shapes(graph, false, arena).corrected > 0;
}

}  // namespace opgate::detail::rewriting
