#include "rewrite/proof.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include <opgate/analysis/work.hpp>
#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/graph/detail/dependencies.hpp>

#include "ethos_u/verify/stimulus.hpp"
#include "rewrite/definitions.hpp"

namespace opgate::detail::rewriting {
namespace {

using Views = std::map<TensorId, TensorView>;

/// The run-time tensors that the nodes read and do not write.
Views free_inputs(std::span<const Node> nodes) {
  Views inputs;
  for (const Node& node : nodes) {
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
      if (node.inputs[i] != no_tensor && !node.op.input(i).constant()) inputs.emplace(node.inputs[i], node.op.input(i));
    }
  }
  for (const Node& node : nodes) {
    for (const TensorId id : node.outputs) inputs.erase(id);
  }
  return inputs;
}

/// The new operators may read further back than the old ones, past some that stay for the sake of other readers.
/// This adds those to the old ones.
void reach_back(std::vector<Node>& nodes, const Subgraph& graph, const Views& goal) {
  constexpr int most_added = 64;
  const std::vector<std::size_t> producer = producers(graph);
  for (int added = 0; added < most_added; ++added) {
    std::optional<NodeId> latest;
    for (const auto& [id, view] : free_inputs(nodes)) {
      if (!goal.contains(id) && producer[id] != no_node) latest = std::max(latest.value_or(0), producer[id]);
    }
    if (!latest ||
        !(is_elementwise(graph.nodes[*latest].op.type) || ops::reshapes.contains(graph.nodes[*latest].op.type)))
      break;
    nodes.push_back(graph.nodes[*latest]);
  }
  std::ranges::stable_sort(nodes, {}, [&producer](const Node& node) {
    return node.outputs.empty() || node.outputs[0] == no_tensor ? no_node : producer[node.outputs[0]];
  });
}

/// Gives the nodes the shapes that follow from `known`, and adds their outputs to that. False if they do not fit.
bool follow_shapes(std::vector<Node>& nodes, Views& known, Arena& arena) {
  const auto with_known_shapes = [&](std::span<const TensorView> stored, std::span<const TensorId> ids) {
    const std::span<TensorView> views = arena.allocate<TensorView>(stored.size());
    for (std::size_t i = 0; i < views.size(); ++i) {
      views[i] = stored[i];
      if (known.contains(ids[i])) views[i].shape = known[ids[i]].shape;
    }
    return views;
  };
  for (Node& node : nodes) {
    const OpView stored = node.op;
    node.op.inputs = with_known_shapes(stored.inputs, node.inputs);
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
      const std::optional<Dims> shape = true_shape(stored, node.op, i);
      if (!shape) return false;
      known[node.outputs[i]].shape = arena.copy(shape->shape().stored());
    }
    node.op.outputs = with_known_shapes(stored.outputs, node.outputs);
  }
  return true;
}

std::int64_t steps_of(std::span<const Node> nodes) {
  std::int64_t steps = 0;
  for (const Node& node : nodes) {
    const std::int64_t taps =
        ops::pools.contains(node.op.type) ? std::int64_t{node.op.kernel.size.h} * node.op.kernel.size.w : 0;
    // The evaluator does many multiply-accumulates in the time that a plain definition takes for one element.
    steps = saturating_add(steps, saturating_add(cpu_work(node.op) - multiply_accumulates(node.op) / 16 * 15,
                                                 saturating_mul(taps, node.op.output().elements()) / 4));
  }
  return steps;
}

Numbers generated(const TensorView& tensor, TensorId id, std::int64_t index) {
  const verifying::Bytes bytes = verifying::Stimulus{.index = index}.generate(tensor, static_cast<std::uint64_t>(id));
  return numbers_of({.type = tensor.type, .shape = tensor.shape, .values = Values{bytes}});
}

/// The type's values in turn, from the one at `first`.
Numbers sweep(const TensorView& tensor, std::int64_t first) {
  const Range range = range_of(tensor.type);
  Numbers values(tensor.elements());
  for (double& value : values) value = static_cast<double>(range.min + first++ % (range.max - range.min + 1));
  return values;
}

}  // namespace

Replacement::Replacement(const Draft& before, const Draft& after)
    : stored_{difference(before, after), difference(after, before)} {
  std::set<TensorId> live{after.graph.outputs.begin(), after.graph.outputs.end()};
  for (const Node& node : after.graph.nodes) live.insert(node.inputs.begin(), node.inputs.end());
  for (const Node& node : stored_.before) {
    for (const TensorId id : node.outputs) {
      if (id != no_tensor && live.contains(id)) outputs_[id] = is_quantized(before.graph.tensor(id).view);
    }
  }
  stored_.inputs = free_inputs(stored_.after);
  reach_back(stored_.before, before.graph, stored_.inputs);
  stored_.inputs.merge(free_inputs(stored_.before));
  if (!before.setting.open_batch) return;

  Functions larger = stored_;
  larger.storage = std::make_shared<Arena>();
  bool is_open = false;
  for (auto& [id, view] : larger.inputs) {
    Dims dims{view.shape};
    for (int axis = 0; axis < view.rank(); ++axis) dims.set(axis, dims[axis] * (view.is_dynamic(axis) ? 2 : 1));
    view.shape = larger.storage->copy(dims.shape().stored());
    is_open = is_open || view.dynamic_axes != 0;
  }
  Views old_shapes = larger.inputs, new_shapes = larger.inputs;
  if (!is_open || !follow_shapes(larger.before, old_shapes, *larger.storage)) return;
  const auto agrees = [&](const auto& output) {
    return old_shapes[output.first].shape == new_shapes[output.first].shape;
  };
  closes_sizes_ = !follow_shapes(larger.after, new_shapes, *larger.storage) || !std::ranges::all_of(outputs_, agrees);
  if (!closes_sizes_) enlarged_ = std::move(larger);
}

bool Replacement::keeps_sizes_open() const { return !closes_sizes_; }

bool Replacement::is_function_of_one_value() const {
  if (stored_.inputs.size() != 1 || !narrow_types.contains(stored_.inputs.begin()->second.type)) return false;
  const auto is_uniform = [](const TensorView& tensor) {
    const Numbers values = numbers_of(tensor);
    return std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end() && !tensor.quantization.per_axis();
  };
  return std::ranges::all_of(stored_.before, [&](const Node& node) {
    return is_elementwise(node.op.type) && std::ranges::all_of(node.op.inputs, is_uniform);
  });
}

Measurement Replacement::measure() const {
  expect(!outputs_.empty(), "it leaves nothing to compare");
  Measurement measurement{is_function_of_one_value() ? Change::Proof::every_input : Change::Proof::sampled};
  compare(stored_, measurement);
  if (enlarged_) compare(*enlarged_, measurement);
  expect(measurement.values > 0, "the old operators have no defined result");
  return measurement;
}

void Replacement::compare(const Functions& functions, Measurement& measurement) const {
  // One run of each of the five patterns at least, and more while they are cheap.
  constexpr std::int64_t least_runs = 5, most_runs = 64, cheap_steps = 200'000, most_steps = std::int64_t{1} << 30;
  const std::int64_t steps =
      std::max<std::int64_t>(saturating_add(steps_of(functions.before), steps_of(functions.after)), 1);
  expect(steps <= most_steps, "it is too large to run");
  const Computation old_way{functions.before}, new_way{functions.after};

  const auto compare_on = [&](auto values_for) {
    Computation::Tensors wanted;
    for (const auto& [id, view] : functions.inputs) wanted[id] = values_for(view, id);
    Computation::Tensors got = wanted;
    old_way.run(wanted);
    new_way.run(got);
    for (const auto& [id, has_steps] : outputs_) {
      const Numbers &a = wanted[id], &b = got[id];
      expect(a.size() == b.size(), "it leaves a tensor unwritten");
      for (std::size_t i = 0; i < a.size(); ++i) {
        if (std::isnan(a[i])) continue;
        ++measurement.values;
        if (a[i] == b[i]) continue;
        const bool is_near = has_steps && !std::isnan(b[i]);
        measurement.error = is_near ? std::max(measurement.error, std::abs(a[i] - b[i])) : HUGE_VAL;
      }
    }
  };

  const bool is_second_size = &functions != &stored_, sweeps = measurement.proof == Change::Proof::every_input;
  if (sweeps && !is_second_size) {
    const TensorView& input = functions.inputs.begin()->second;
    for (std::int64_t first = 0; first < std::int64_t{1} << bit_width(input.type); first += input.elements()) {
      compare_on([first](const TensorView& view, TensorId) { return sweep(view, first); });
    }
  }
  const std::int64_t runs = sweeps || is_second_size ? 1 : std::clamp(cheap_steps / steps, least_runs, most_runs);
  for (std::int64_t run = 0; run < runs && measurement.error <= 1; ++run) {
    compare_on([run](const TensorView& view, TensorId id) { return generated(view, id, run); });
  }
}

}  // namespace opgate::detail::rewriting
