#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

/// Models that have been compiled for an Ethos-U. Compiled into opgate::prebuilt.
namespace opgate {

namespace detail {
struct Container;
}  // namespace detail

/// Whether the model has an `ethos-u` operator, which holds commands for the NPU.
bool is_compiled_model(const Graph& graph);

/// What Vela wrote, ready to be inspected, run or verified. Copies share the file.
///
///     const CompiledModel model{load_model("net_vela.tflite")};
class CompiledModel {
 public:
  /// Throws Error with the cause if the model is not a compiled one, or is damaged.
  explicit CompiledModel(Graph graph);

  /// The file as a model: one `ethos-u` operator for each NPU segment, and the operators left to the CPU.
  const Graph& graph() const { return *graph_; }

  /// The one NPU whose driver accepts it, such as "ethos-u55-128".
  std::string_view target() const;

  const detail::Container& container() const { return *container_; }

 private:
  std::shared_ptr<const Graph> graph_;
  std::shared_ptr<const detail::Container> container_;
};

/// Reads a .tflite file, or the .npz file that is Vela's raw output. The model points into the bytes, which must
/// outlive it. Throws Error with the cause.
CompiledModel load_compiled_model(std::span<const std::byte> bytes);

/// The model keeps the file mapped. The path "-" is standard input. Throws Error with the path and the cause.
CompiledModel load_compiled_model(const std::string& path);

}  // namespace opgate
