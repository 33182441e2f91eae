#include "ethos_u/run/interpreter.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <opgate/graph/detail/dependencies.hpp>
#include <opgate/shape/infer.hpp>

#include "ethos_u/format/ports.hpp"
#include "ethos_u/lowering/alone.hpp"
#include "ethos_u/run/domain.hpp"
#include "io/real_numbers.hpp"

namespace opgate::detail::running {
namespace {

/// An operator's operands as a port of lower_alone() counts them.
TensorId operand(const Node& node, const Port& port) {
  const auto position = static_cast<std::size_t>(port.tensor);
  return position < node.inputs.size() ? node.inputs[position] : node.outputs[position - node.inputs.size()];
}

bool converts_floats(const Subgraph& subgraph, const Node& node) {
  if (node.inputs.size() != 1 || node.outputs.size() != 1) return false;
  const auto between = [&](TensorId real, TensorId stored) {
    return subgraph.tensor(real).view.type == DataType::float32 && io::is_quantized(port_of(subgraph, stored));
  };
  return (node.op.type == OpType::quantize && between(node.inputs[0], node.outputs[0])) ||
         (node.op.type == OpType::dequantize && between(node.outputs[0], node.inputs[0]));
}

void require_meaning(const OpView& op) {
  if (const std::string fault = why_malformed(op); !fault.empty()) throw Error(ErrorCode::invalid, fault);
}

/// Weights, axes and the like that come at run time, which a recipe may need as constants.
bool has_late_operands(const OpView& op) {
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const TensorView& input = op.input(i);
    if (Operand::input(i) == op.data_operand() || !lowering::reads_values(op.type, i)) continue;
    if (input.present() && !input.constant() && !input.variable) return true;
  }
  return false;
}

Program lower_with_values(const Node& node, TensorValues& values) {
  std::vector<TensorView> inputs(node.op.inputs.begin(), node.op.inputs.end());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const bool late = inputs[i].present() && !inputs[i].constant() && !inputs[i].variable;
    if (late && lowering::reads_values(node.op.type, i)) inputs[i].values = Values{values[node.inputs[i]]};
  }
  OpView op = node.op;
  op.inputs = inputs;
  require_meaning(op);
  return lowering::lower_alone(op);
}

void evaluate(Evaluator& evaluator, const Node& node, TensorValues& values) {
  const ProgramSegment& segment = evaluator.program().segments.front();
  std::vector<ByteSpan> inputs;
  inputs.reserve(segment.inputs.size());
  for (const Port& port : segment.inputs) inputs.push_back(values[operand(node, port)]);
  std::vector<Bytes> results = evaluator.run_segment(0, inputs);
  for (std::size_t i = 0; i < results.size(); ++i) values.set(operand(node, segment.outputs[i]), std::move(results[i]));
}

}  // namespace

Interpreter::Interpreter(Subgraph stored) : subgraph_(std::move(stored)), producers_(producers(subgraph_)) {
  kernels_.reserve(subgraph_.nodes.size());
  for (Node& node : subgraph_.nodes) {
    Kernel& kernel = kernels_.emplace_back();
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
      if (node.inputs[i] != no_tensor && lowering::reads_values(node.op.type, i))
        kernel.reads.push_back(node.inputs[i]);
    }
    if (is_converted(node)) continue;
    settle_shapes(node);
    fold(kernels_.size() - 1);
  }
}

std::optional<std::size_t> Interpreter::producer(TensorId id) const {
  if (id == no_tensor || producers_[id] == no_node) return std::nullopt;
  return producers_[id];
}

std::vector<std::size_t> Interpreter::nodes_for(std::vector<TensorId> wanted,
                                                const std::function<bool(TensorId)>& known) const {
  std::set<std::size_t> nodes;
  while (!wanted.empty()) {
    const TensorId id = wanted.back();
    wanted.pop_back();
    const auto node = producer(id);
    if (!node || known(id) || !nodes.insert(*node).second) continue;
    wanted.insert(wanted.end(), reads(*node).begin(), reads(*node).end());
  }
  return {nodes.begin(), nodes.end()};
}

void Interpreter::run(std::size_t node_index, TensorValues& values) {
  const Node& node = subgraph_.nodes[node_index];
  Kernel& kernel = prepared(node_index);
  if (!kernel.obstacle.empty()) throw Error(ErrorCode::not_modelled, kernel.obstacle);
  if (kernel.evaluator) return evaluate(*kernel.evaluator, node, values);
  if (converts_floats(subgraph_, node)) {
    const TensorId from = node.inputs[0], to = node.outputs[0];
    return values.set(to, node.op.type == OpType::quantize ? io::quantize(port_of(subgraph_, to), values[from])
                                                           : io::dequantize(port_of(subgraph_, from), values[from]));
  }
  Evaluator evaluator{lower_with_values(node, values)};
  evaluate(evaluator, node, values);
}

void Interpreter::settle_shapes(Node& node) {
  node.op.inputs = views_of(subgraph_, node.inputs, arena_);
  for (std::size_t i = 0; i < node.outputs.size(); ++i) {
    if (node.outputs[i] == no_tensor) continue;
    TensorView& output = subgraph_.tensors[node.outputs[i]].view;
    if (!output.provisional && output.dynamic_axes == 0) continue;
    const Inferred inferred = infer_shape(node.op, i);
    if (inferred.known()) output.shape = arena_.copy(inferred.dims.shape().stored());
  }
  node.op.outputs = views_of(subgraph_, node.outputs, arena_);
}

/// Converters work out sizes with operators, from SHAPE. Later shapes follow only once those sizes are constants.
void Interpreter::fold(std::size_t node_index) {
  const Node& node = subgraph_.nodes[node_index];
  const auto is_short_list = [this](TensorId id) {
    const TensorView& tensor = subgraph_.tensor(id).view;
    return (tensor.type == DataType::int32 || tensor.type == DataType::int64) && tensor.elements() <= 2 * max_rank;
  };
  const auto is_known_list = [&](TensorId id) { return is_short_list(id) && subgraph_.tensor(id).view.constant(); };
  if (!std::ranges::all_of(node.outputs, is_short_list) || !std::ranges::all_of(reads(node_index), is_known_list))
    return;
  Kernel& kernel = prepared(node_index);
  if (!kernel.evaluator) return;
  try {
    const std::vector<Bytes> results = kernel.evaluator->run_segment(0, {});
    for (std::size_t i = 0; i < results.size(); ++i) {
      subgraph_.tensors[node.outputs[i]].view.values = Values{arena_.copy(ByteSpan{results[i]})};
    }
  } catch (const Error& error) {
    kernel.obstacle = error.what();
  }
}

Interpreter::Kernel& Interpreter::prepared(std::size_t node_index) {
  const Node& node = subgraph_.nodes[node_index];
  Kernel& kernel = kernels_[node_index];
  if (std::exchange(kernel.prepared, true) || converts_floats(subgraph_, node)) return kernel;
  if (is_converted(node) || !lowering::has_recipe(node.op.type)) {
    kernel.obstacle = "opgate has no kernel for it";
    return kernel;
  }
  if (is_float(node.op.data().type) && lowering::reads_values(node.op.type, 0) &&
      !ops::reshapes.contains(node.op.type)) {
    kernel.obstacle = "opgate has no floating-point kernels";
    return kernel;
  }
  try {
    require_meaning(node.op);
    Program program = lowering::lower_alone(node.op);
    count(program);
    kernel.evaluator.emplace(std::move(program));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_modelled || !has_late_operands(node.op)) kernel.obstacle = error.what();
  }
  return kernel;
}

/// The limits of one program hold for all the operators together.
void Interpreter::count(const Program& program) {
  primitives_ += std::ssize(program.segments.front().primitives);
  constant_bytes_ += std::ssize(program.constants);
  if (primitives_ <= program_limits::primitives && constant_bytes_ <= program_limits::constant_bytes) return;
  throw Error(ErrorCode::over_limit,
              fmt::format("the model needs more than {} primitives or {} bytes of constants, which are the limits",
                          program_limits::primitives, program_limits::constant_bytes));
}

}  // namespace opgate::detail::running
