#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <nanobind/stl/unique_ptr.h>

#include <opgate/compiler/run.hpp>
#include <opgate/compiler/verify.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/report/verification.hpp>

#include "module.hpp"
#include "ports.hpp"

namespace opgate::python {
namespace {

/// Its work changes its state, and gives up the GIL, so it needs a lock of its own.
template <class Worker>
class Locked {
 public:
  explicit Locked(Worker worker) : worker_(std::move(worker)) {}

  /// For what never changes.
  const Worker& peek() const { return worker_; }

  template <class Work>
  auto with(Work work) {
    const nb::gil_scoped_release unlocked;
    const std::scoped_lock lock{mutex_};
    return work(worker_);
  }

 private:
  Worker worker_;
  std::mutex mutex_;
};

using SharedRunner = Locked<Runner>;
using SharedVerifier = Locked<Verifier>;

/// With a copy of the bytes. An error names the file.
Graph graph_of(std::span<const std::byte> contents, const std::string& name) {
  const auto copy = std::make_shared<const std::vector<std::byte>>(contents.begin(), contents.end());
  try {
    Graph graph = load_model(*copy);
    graph.keep_alive(copy);
    return graph;
  } catch (const Error& error) {
    throw error.in_file(name);
  }
}

void bind_runner(nb::module_& module) {
  nb::class_<SharedRunner>(module, "Runner")
      .def("ports",
           [](const SharedRunner& shared) {
             return nb::make_tuple(rows_of(shared.peek().inputs()), rows_of(shared.peek().outputs()));
           })
      .def("run",
           [](SharedRunner& shared, const std::vector<nb::bytes>& inputs) {
             const auto spans = spans_of(inputs);
             return list_of(shared.with([&spans](Runner& runner) { return runner.run(spans); }));
           })
      .def("reset", [](SharedRunner& shared) { shared.with([](Runner& runner) { runner.reset(); }); })
      .def("fork", [](SharedRunner& shared) {
        return std::make_unique<SharedRunner>(shared.with([](Runner& runner) { return runner.fork(); }));
      });
  module.def(
      "model_runner",
      [](const nb::bytes& contents, const std::string& name, std::optional<std::size_t> segment) {
        const auto file = span_of(contents);
        const nb::gil_scoped_release unlocked;
        return std::make_unique<SharedRunner>(Runner{graph_of(file, name), segment});
      },
      nb::arg("contents"), nb::arg("name"), nb::arg("segment").none());
  module.def(
      "folder_runner",
      [](const nb::bytes& folder, std::optional<std::size_t> segment) {
        const std::string path{folder.c_str(), folder.size()};
        const nb::gil_scoped_release unlocked;
        return std::make_unique<SharedRunner>(load_runner(path, segment));
      },
      nb::arg("folder"), nb::arg("segment").none());
}

void bind_verifier(nb::module_& module) {
  nb::class_<SharedVerifier>(module, "Verifier")
      .def("inputs", [](const SharedVerifier& shared) { return rows_of(shared.peek().inputs()); })
      .def("usual_count", [](const SharedVerifier& shared) { return shared.peek().usual_count(); })
      .def("compare",
           [](SharedVerifier& shared, const std::vector<nb::bytes>& inputs) {
             const auto spans = spans_of(inputs);
             shared.with([&spans](Verifier& verifier) { verifier.compare(spans); });
           })
      .def("compare_generated",
           [](SharedVerifier& shared) { shared.with([](Verifier& verifier) { verifier.compare_generated(1); }); })
      .def("result", [](SharedVerifier& shared, const std::string& source, const std::string& compiled) {
        Verification found = shared.with([](Verifier& verifier) { return verifier.result(); });
        found.source = source;
        found.compiled = compiled;
        return std::tuple{verification_json(found), verification_text(found)};
      });
  module.def(
      "verifier",
      [](const nb::bytes& source, const std::string& source_name, const nb::bytes& compiled,
         const std::string& compiled_name, std::optional<std::int64_t> tolerance, std::uint64_t seed) {
        const auto source_file = span_of(source), compiled_file = span_of(compiled);
        const nb::gil_scoped_release unlocked;
        return std::make_unique<SharedVerifier>(Verifier{graph_of(source_file, source_name),
                                                         CompiledModel{graph_of(compiled_file, compiled_name)},
                                                         {tolerance, seed}});
      },
      nb::arg("source"), nb::arg("source_name"), nb::arg("compiled"), nb::arg("compiled_name"),
      nb::arg("tolerance").none(), nb::arg("seed"));
}

}  // namespace

void bind_running(nb::module_& module) {
  bind_runner(module);
  bind_verifier(module);
}

}  // namespace opgate::python
