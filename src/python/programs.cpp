#include <memory>
#include <mutex>
#include <utility>

#include <nanobind/stl/unique_ptr.h>

#include <opgate/compiler/evaluate.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/compiler/program_file.hpp>
#include <opgate/graph/graph.hpp>
#include <opgate/prebuilt.hpp>

#include "module.hpp"
#include "ports.hpp"

namespace opgate::python {
namespace {

/// A run changes the variables, and gives up the GIL, so it needs a lock of its own.
class Runnable {
 public:
  explicit Runnable(Program program) : evaluator_(std::move(program)) {}

  const Program& program() const { return evaluator_.program(); }

  nb::list run(std::optional<std::size_t> segment, const std::vector<nb::bytes>& inputs) {
    const auto spans = spans_of(inputs);
    std::vector<Evaluator::Bytes> outputs;
    {
      const nb::gil_scoped_release unlocked;
      const std::scoped_lock lock{mutex_};
      outputs = segment ? evaluator_.run_segment(*segment, spans) : evaluator_.run(spans);
    }
    return list_of(outputs);
  }

  void reset() {
    const std::scoped_lock lock{mutex_};
    evaluator_.reset();
  }

 private:
  Evaluator evaluator_;
  std::mutex mutex_;
};

/// The inputs and outputs of the model, and then of each segment.
nb::list ports_of(const Runnable& runnable) {
  nb::list pairs;
  const auto add = [&pairs](const auto& part) {
    pairs.append(nb::make_tuple(rows_of(part.inputs), rows_of(part.outputs)));
  };
  add(runnable.program());
  for (const ProgramSegment& segment : runnable.program().segments) add(segment);
  return pairs;
}

std::string path_of(const nb::bytes& path) { return {path.c_str(), path.size()}; }

}  // namespace

void bind_programs(nb::module_& module) {
  nb::class_<Runnable>(module, "Program")
      .def("ports", ports_of)
      .def("run", &Runnable::run, nb::arg("segment").none(), nb::arg("inputs"))
      .def("reset", &Runnable::reset, WithoutGil{})
      .def("save", [](const Runnable& runnable, const nb::bytes& folder) {
        const std::string path = path_of(folder);
        const nb::gil_scoped_release unlocked;
        save_program(runnable.program(), path);
      });
  module.def(
      "lower",
      [](const Graph& graph, std::string_view target, std::string_view vela) {
        return std::make_unique<Runnable>(lower(graph, require_target(target, vela)));
      },
      WithoutGil{});
  module.def("load_program", [](const nb::bytes& folder) {
    const std::string path = path_of(folder);
    const nb::gil_scoped_release unlocked;
    return std::make_unique<Runnable>(load_program(path));
  });
}

}  // namespace opgate::python
