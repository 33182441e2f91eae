#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include <opgate/compiler/compiled_model.hpp>
#include <opgate/compiler/evaluate.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/compiler/program_file.hpp>
#include <opgate/compiler/run.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

#include "ethos_u/compiled/executorch_program.hpp"
#include "ethos_u/format/ports.hpp"
#include "ethos_u/run/domain.hpp"
#include "ethos_u/run/interpreter.hpp"
#include "ethos_u/run/npu.hpp"
#include "io/platform.hpp"

namespace opgate {
namespace detail::running {

/// One way of running, behind a Runner.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// The values fit the inputs.
  virtual std::vector<Bytes> run(Inputs given) = 0;
  virtual void reset() = 0;
  virtual std::unique_ptr<Engine> fork() const = 0;

  std::vector<Port> inputs;
  std::vector<Port> outputs;
  std::string owner = "the model";

 protected:
  void select(std::size_t segment, std::size_t count) {
    require_segment(segment, count);
    owner = fmt::format("segment {}", segment);
  }

  void set_inputs(TensorValues& values, Inputs given) const {
    values.clear();
    for (std::size_t i = 0; i < given.size(); ++i) values.set(inputs[i].tensor, {given[i].begin(), given[i].end()});
  }

  std::vector<Bytes> outputs_in(TensorValues& values) const {
    std::vector<Bytes> results;
    for (const Port& port : outputs) {
      const ByteSpan result = values[port.tensor];
      results.emplace_back(result.begin(), result.end());
    }
    return results;
  }
};

namespace {

class LoweredProgram : public Engine {
 public:
  LoweredProgram(Program lowered, std::optional<std::size_t> segment)
      : evaluator_(std::move(lowered)), segment_(segment) {
    const Program& program = evaluator_.program();
    segment ? select(*segment, program.segments.size()) : require_no_cpu_operators(program);
    inputs = segment ? program.segments[*segment].inputs : program.inputs;
    outputs = segment ? program.segments[*segment].outputs : program.outputs;
  }

  std::vector<Bytes> run(Inputs given) override {
    return segment_ ? evaluator_.run_segment(*segment_, given) : evaluator_.run(given);
  }
  void reset() override { evaluator_.reset(); }
  std::unique_ptr<Engine> fork() const override {
    return std::make_unique<LoweredProgram>(evaluator_.program(), segment_);
  }

 private:
  Evaluator evaluator_;
  std::optional<std::size_t> segment_;
};

class CompiledSegment : public Engine {
 public:
  CompiledSegment(const CompiledModel& model, std::size_t segment) : npu_(model), segment_(segment) {
    select(segment, model.container().segments.size());
    npu_.require_planned(segment);
    if (!npu_.stands_alone(segment)) {
      throw Error(ErrorCode::not_modelled, fmt::format("segment {} cannot be run on its own: it reads what an earlier "
                                                       "one leaves in the arena, or writes only a part of an output",
                                                       segment));
    }
    const std::size_t subgraph = model.container().segments[segment].subgraph;
    inputs = ports_of(model.graph().subgraphs()[subgraph], npu_.inputs(segment));
    outputs = ports_of(model.graph().subgraphs()[subgraph], npu_.outputs(segment));
    values_.emplace(npu_.values_for(subgraph));
  }

  std::vector<Bytes> run(Inputs given) override {
    set_inputs(*values_, given);
    npu_.run(segment_, *values_);
    return outputs_in(*values_);
  }
  void reset() override { npu_.reset(); }
  std::unique_ptr<Engine> fork() const override { return std::make_unique<CompiledSegment>(npu_.model(), segment_); }

 private:
  Npu npu_;
  std::size_t segment_;
  std::optional<TensorValues> values_;
};

/// The main subgraph from end to end. In a compiled one the NPU takes its segments, and the interpreter the rest.
class WholeModel : public Engine {
 public:
  explicit WholeModel(std::shared_ptr<const Graph> source)
      : source_(std::move(source)), interpreter_(main_of(*source_)), values_(interpreter_.subgraph()) {
    plan(interpreter_.subgraph());
  }

  explicit WholeModel(const CompiledModel& model)
      : npu_(model), interpreter_(main_of(model.graph())), values_(npu_->values_for(0)) {
    plan(main_of(model.graph()));
  }

  std::vector<Bytes> run(Inputs given) override {
    set_inputs(values_, given);
    for (const std::size_t node : nodes_) {
      run_node(node);
      for (const TensorId id : interpreter_.reads(node)) {
        if (last_reader_[id] == node) values_.release(id);
      }
    }
    return outputs_in(values_);
  }

  void reset() override {
    values_.reset();
    if (npu_) npu_->reset();
  }

  std::unique_ptr<Engine> fork() const override {
    return npu_ ? std::make_unique<WholeModel>(npu_->model()) : std::make_unique<WholeModel>(source_);
  }

 private:
  static const Subgraph& main_of(const Graph& graph) {
    if (graph.subgraphs().empty()) throw Error(ErrorCode::damaged, "the model is empty");
    if (graph.description() == executorch_description && graph.subgraphs().size() > 1) {
      throw Error(ErrorCode::not_modelled,
                  "this ExecuTorch program has several delegates, and opgate does not run what lies between them; run "
                  "one of them with --segment");
    }
    return graph.subgraphs().front();
  }

  std::optional<std::size_t> segment_at(std::size_t node) const {
    return npu_ ? npu_->segment_at(0, node) : std::nullopt;
  }

  void plan(const Subgraph& main) {
    std::vector<TensorId> fed = main.inputs;
    if (npu_) std::erase_if(fed, [this](TensorId id) { return npu_->is_working_memory(0, id); });
    inputs = ports_of(main, fed);
    outputs = ports_of(main, main.outputs);

    // Every segment runs, since two may each write a part of one tensor.
    std::vector<TensorId> wanted = main.outputs;
    for (std::size_t node = 0; node < main.nodes.size(); ++node) {
      if (!segment_at(node)) continue;
      npu_->require_planned(*segment_at(node));
      nodes_.push_back(node);
      wanted.insert(wanted.end(), interpreter_.reads(node).begin(), interpreter_.reads(node).end());
    }
    const auto is_given = [this](TensorId id) {
      const TensorView& tensor = interpreter_.subgraph().tensor(id).view;
      return tensor.graph_input || (!npu_ && tensor.constant());
    };
    for (const std::size_t node : interpreter_.nodes_for(wanted, is_given)) {
      if (segment_at(node)) continue;
      require_kernel(node);
      nodes_.push_back(node);
    }
    std::ranges::sort(nodes_);

    last_reader_.resize(main.tensors.size());
    for (const std::size_t node : nodes_) {
      for (const TensorId id : interpreter_.reads(node)) last_reader_[id] = node;
    }
    for (const TensorId id : main.outputs) last_reader_[id] = main.nodes.size();
  }

  void require_kernel(std::size_t node) {
    std::string cause = interpreter_.obstacle(node);
    if (cause.empty()) cause = why_untrusted(interpreter_.subgraph().nodes[node].op);
    if (cause.empty()) return;
    if (cause.ends_with('.')) cause.pop_back();
    throw Error(ErrorCode::not_modelled,
                fmt::format("cannot run {}{}: {}. NPU segments can be run one at a time{}",
                            describe(label(interpreter_.subgraph(), 0, node)), npu_ ? " on the CPU" : "", cause,
                            npu_ ? fmt::format("; it has {}", npu_->model().container().segments.size()) : ""));
  }

  void run_node(std::size_t node) {
    const std::optional<std::size_t> segment = segment_at(node);
    try {
      segment ? npu_->run(*segment, values_) : interpreter_.run(node, values_);
    } catch (const Error& error) {
      throw error.within("cannot run " + (segment ? fmt::format("segment {}", *segment)
                                                  : describe(label(interpreter_.subgraph(), 0, node))));
    }
  }

  std::shared_ptr<const Graph> source_;
  std::optional<Npu> npu_;
  Interpreter interpreter_;
  TensorValues values_;
  std::vector<std::size_t> nodes_;
  std::vector<std::size_t> last_reader_;  ///< By tensor.
};

std::unique_ptr<Engine> engine_for(const CompiledModel& model, std::optional<std::size_t> segment) {
  if (segment) return std::make_unique<CompiledSegment>(model, *segment);
  return std::make_unique<WholeModel>(model);
}

std::unique_ptr<Engine> engine_for(Graph model, std::optional<std::size_t> segment) {
  if (is_compiled_model(model)) return engine_for(CompiledModel{std::move(model)}, segment);
  if (segment) return std::make_unique<LoweredProgram>(lower(model, require_target(default_target)), segment);
  return std::make_unique<WholeModel>(std::make_shared<const Graph>(std::move(model)));
}

}  // namespace
}  // namespace detail::running

Runner::Runner(std::unique_ptr<detail::running::Engine> engine) : engine_(std::move(engine)) {
  detail::require_sized(engine_->inputs);
  detail::require_sized(engine_->outputs);
  detail::require_room_for(engine_->outputs);
}
Runner::Runner(Graph model, std::optional<std::size_t> segment)
    : Runner(detail::running::engine_for(std::move(model), segment)) {}
Runner::Runner(const CompiledModel& model, std::optional<std::size_t> segment)
    : Runner(detail::running::engine_for(model, segment)) {}
Runner::Runner(Program program, std::optional<std::size_t> segment)
    : Runner(std::make_unique<detail::running::LoweredProgram>(std::move(program), segment)) {}
Runner::Runner(Runner&&) noexcept = default;
Runner& Runner::operator=(Runner&&) noexcept = default;
Runner::~Runner() = default;

const std::vector<Port>& Runner::inputs() const { return engine_->inputs; }
const std::vector<Port>& Runner::outputs() const { return engine_->outputs; }

std::vector<Runner::Bytes> Runner::run(Inputs inputs) {
  detail::require_fitting(engine_->inputs, inputs, engine_->owner);
  return engine_->run(inputs);
}

void Runner::reset() { engine_->reset(); }

Runner Runner::fork() const { return Runner{engine_->fork()}; }

Runner load_runner(const std::string& path, std::optional<std::size_t> segment) {
  if (std::error_code unknown; std::filesystem::is_directory(io::platform::native(path), unknown))
    return Runner{load_program(path), segment};
  if (path.ends_with(".npz") || path.ends_with(".pte")) return Runner{load_compiled_model(path), segment};
  return Runner{load_model(path), segment};
}

}  // namespace opgate
