#include "ethos_u/backend/flow.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace opgate::detail::backend {
namespace {

class FlowBuilder {
 public:
  FlowBuilder(const Subgraph& subgraph, std::size_t index)
      : subgraph_(subgraph), flow_{.subgraph = index, .buffers = {Buffer{}}}, buffers_(subgraph.tensors.size()) {}

  void add_operator(NodeId id) {
    const Node& node = subgraph_.nodes[id];
    Task task{.kind = Task::Kind::cpu, .primitive = {.source = id}};
    bool has_effects = node.outputs.empty() || !node.callees.empty() || node.op.type == OpType::custom;
    for (const TensorId input : node.inputs) {
      const TensorView& view = subgraph_.tensor(input).view;
      if (!view.present() || (view.constant() && !view.variable)) continue;
      (view.variable ? task.writes : task.reads).push_back(buffer_of(input));
      has_effects = has_effects || view.type == DataType::resource;
    }
    for (const TensorId output : node.outputs) {
      if (output != no_tensor) task.writes.push_back(buffer_of(output));
    }
    if (has_effects) task.writes.push_back(hidden_state);
    flow_.tasks.push_back(std::move(task));
  }

  void add_segment(const ProgramSegment& segment, std::size_t index) {
    std::vector<BufferId> renamed(segment.buffers.size());
    Task entry{.kind = Task::Kind::entry, .segment = index, .primitive = {.source = segment.operators.front().index}};
    for (const std::vector<Port>* ports : {&segment.inputs, &segment.variables, &segment.outputs}) {
      for (const Port& port : *ports) {
        const BufferId buffer = renamed[port.buffer] = buffer_of(port.tensor);
        flow_.buffers[buffer].bytes = std::max<std::int64_t>(port.byte_size(), 1);
        const bool written_here = ports == &segment.outputs;
        if (!written_here || port.byte_size() == 0) (written_here ? entry.writes : entry.reads).push_back(buffer);
      }
    }
    flow_.tasks.push_back(std::move(entry));
    for (std::size_t own = 0; own < renamed.size(); ++own) {
      if (renamed[own] == hidden_state) renamed[own] = add({segment.buffers[own]});
    }
    const auto rename = [&renamed](FeatureMap& map) {
      if (map.buffer != constant_buffer) map.buffer = renamed[map.buffer];
    };
    for (Primitive primitive : segment.primitives) {
      for_each_input(primitive, rename);
      rename(primitive.output);
      flow_.tasks.push_back({.segment = index, .primitive = primitive});
    }
  }

  Flow finish() && {
    for (const TensorId id : subgraph_.inputs) flow_.buffers[buffer_of(id)].from_start = true;
    for (const TensorId id : subgraph_.outputs) flow_.buffers[buffer_of(id)].to_end = true;
    return std::move(flow_);
  }

 private:
  /// Operators that act on more than their outputs all write this, and so keep their order.
  static constexpr BufferId hidden_state = 0;

  BufferId add(const Buffer& buffer) {
    flow_.buffers.push_back(buffer);
    return static_cast<BufferId>(flow_.buffers.size() - 1);
  }

  /// Unless a segment uses it, the runtime keeps a variable elsewhere, and sizes a tensor that has no stored shape.
  BufferId buffer_of(TensorId id) {
    if (id == no_tensor) return hidden_state;
    if (buffers_[id] != hidden_state) return buffers_[id];
    const TensorView& view = subgraph_.tensor(id).view;
    const bool planned =
        !view.variable && !view.constant() && !view.external && !(view.provisional && view.rank() == 0);
    return buffers_[id] = add({planned ? view.byte_size() : 0, id, view.variable, view.variable});
  }

  const Subgraph& subgraph_;
  Flow flow_;
  std::vector<BufferId> buffers_;  ///< By tensor.
};

}  // namespace

Flow flow_of(const Graph& graph, const Program& program, std::size_t subgraph) {
  FlowBuilder builder{graph.subgraphs()[subgraph], subgraph};
  const auto own = std::ranges::equal_range(program.segments, subgraph, {}, &ProgramSegment::subgraph);
  auto next = static_cast<std::size_t>(own.begin() - program.segments.begin());
  const auto add_segments_before = [&](std::size_t end) {
    for (; next < end; ++next) builder.add_segment(program.segments[next], next);
  };
  const auto subgraph_of = [](const CpuOperator& op) { return op.source.subgraph; };
  for (const CpuOperator& op : std::ranges::equal_range(program.cpu_operators, subgraph, {}, subgraph_of)) {
    add_segments_before(op.before_segment);
    builder.add_operator(op.source.index);
  }
  add_segments_before(static_cast<std::size_t>(own.end() - program.segments.begin()));
  return std::move(builder).finish();
}

std::vector<Uses> uses_in(const Flow& flow) {
  std::vector<Uses> uses(flow.buffers.size());
  std::vector<std::int64_t> written(flow.buffers.size());
  for (std::size_t time = 0; time < flow.tasks.size(); ++time) {
    const Task& task = flow.tasks[time];
    const auto note = [&](BufferId buffer, std::vector<std::size_t> Uses::*list) {
      std::vector<std::size_t>& tasks = uses[buffer].*list;
      if (tasks.empty() || tasks.back() != time) tasks.push_back(time);
      uses[buffer].life.include(static_cast<std::int64_t>(time));
    };
    for_each_read(task, [&](BufferId buffer) { note(buffer, &Uses::readers); });
    for_each_write(task, [&](BufferId buffer) {
      note(buffer, &Uses::writers);
      written[buffer] += task.on_npu() ? bytes_of(task.primitive.output) : flow.buffers[buffer].bytes;
    });
  }
  for (std::size_t id = 0; id < uses.size(); ++id) {
    const Buffer& buffer = flow.buffers[id];
    if (buffer.from_start) uses[id].life.include(-1);
    if (buffer.to_end) uses[id].life.include(std::ssize(flow.tasks));
    uses[id].written_once = written[id] == (buffer.from_start ? 0 : buffer.bytes);
  }
  return uses;
}

std::vector<std::int64_t> live_bytes(const Flow& flow, const std::vector<Uses>& uses) {
  const std::int64_t tasks = std::ssize(flow.tasks);
  std::vector<std::int64_t> live(tasks + 1);
  for (std::size_t id = 0; id < uses.size(); ++id) {
    const Lifetime life = uses[id].life;
    if (life.empty()) continue;
    live[std::max<std::int64_t>(life.first, 0)] += aligned(flow.buffers[id].bytes);
    live[std::min(life.last + 1, tasks)] -= aligned(flow.buffers[id].bytes);
  }
  std::partial_sum(live.begin(), live.end(), live.begin());
  live.pop_back();
  return live;
}

}  // namespace opgate::detail::backend
