#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

/// Models that have been compiled for an Ethos-U. Compiled into opgate::prebuilt.
namespace opgate {

struct Hardware;

namespace detail {
struct Container;
}  // namespace detail

/// Whether the model has an `ethos-u` operator, which holds commands for the NPU.
bool is_compiled_model(const Graph& graph);

/// What a compiled model asks of a board, as far as that can be told without decoding its commands.
struct CompiledFor {
  const Hardware* hardware = nullptr;  ///< Never null. targets/hardware.hpp defines it.
  std::string release{};               ///< Vela's, such as "3.11.0"; empty if the file does not state it.
  bool python_core = false;            ///< It was compiled by the older of Vela's two compilers.
  std::int64_t arena_bytes = 0;
  std::optional<std::int64_t> staging_bytes{};  ///< None unless it was compiled for a dedicated SRAM.
  bool by_opgate = false;                       ///< And not by Vela.
};

/// None if the model is not a compiled one, or is damaged. CompiledModel says why.
std::optional<CompiledFor> compiled_for(const Graph& graph);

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
