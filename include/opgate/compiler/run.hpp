#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <opgate/compiler/program.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

/// Compiled into opgate::prebuilt.
namespace opgate {

class CompiledModel;

namespace detail::running {
class Engine;
}  // namespace detail::running

/// Runs a model, a model that Vela compiled for an Ethos-U55 or U65, or a lowered program, in the NPU's integer
/// arithmetic. It is a model of the hardware: docs/run.md says what it rests on.
///
///     Runner runner = load_runner("net_vela.tflite");
///     const std::vector<Runner::Bytes> results = runner.run(inputs);
class Runner {
 public:
  using Bytes = std::vector<std::byte>;
  using Inputs = std::span<const std::span<const std::byte>>;

  /// With `segment`, only that NPU segment is run, from its own inputs to its own outputs. Those of a model that is not
  /// compiled are the ones that lower() gives for the default target. Throws Error if something cannot be run.
  explicit Runner(Graph model, std::optional<std::size_t> segment = {});
  explicit Runner(const CompiledModel& model, std::optional<std::size_t> segment = {});
  explicit Runner(Program program, std::optional<std::size_t> segment = {});
  Runner(Runner&&) noexcept;
  Runner& operator=(Runner&&) noexcept;
  ~Runner();

  const std::vector<Port>& inputs() const;
  const std::vector<Port>& outputs() const;

  /// Tensors are dense and little-endian, in the order of the ports. Throws Error for an input of the wrong size, or
  /// for a result that is not known, as after an overflow.
  std::vector<Bytes> run(Inputs inputs);

  /// Puts the variables, which each run updates, back to their zero points.
  void reset();

  /// A runner of the same model with memory of its own, for another thread. Its variables start afresh.
  Runner fork() const;

 private:
  explicit Runner(std::unique_ptr<detail::running::Engine> engine);

  std::unique_ptr<detail::running::Engine> engine_;
};

/// For a model's file, or the folder of a program.
Runner load_runner(const std::string& path, std::optional<std::size_t> segment = {});

}  // namespace opgate
