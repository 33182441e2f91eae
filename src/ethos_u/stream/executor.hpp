#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <opgate/graph/error.hpp>

#include "ethos_u/evaluator/filter.hpp"
#include "ethos_u/stream/stream.hpp"

namespace opgate::detail::stream {

/// Memory that the caller owns. Two regions may be the same memory.
struct Region {
  std::span<const std::byte> bytes{};
  std::byte* writable = nullptr;  ///< The same bytes, unless they are constants.

  static Region read_only(std::span<const std::byte> constants) { return {constants}; }
  static Region read_write(std::span<std::byte> memory) { return {memory, memory.data()}; }
};

using Regions = std::array<Region, region_count>;

/// A step that has no known result: it leaves its region, its weights are damaged, or a sum overflows.
class StepError : public Error {
 public:
  StepError(const Error& error, std::size_t index, bool overflow) : Error(error), step(index), overflowed(overflow) {}

  std::size_t step;
  bool overflowed;  ///< The cause lies in the values, so other inputs may run.
};

/// Runs a stream on flat memory, finishing each step before the next. Keep one for a batch of inputs: it holds on to
/// the weights that it has decoded, so a region that it may only read must never change.
class Executor {
 public:
  /// Called with the index of a step that is an operation or a transfer.
  using Observer = std::function<void(std::size_t step)>;

  /// The stream must outlive it. Throws Error if running the stream is past the evaluator's limits.
  explicit Executor(const Stream& stream);
  Executor(Executor&&) noexcept;
  Executor& operator=(Executor&&) noexcept;
  ~Executor();

  /// `before` sees a step's inputs in memory, known to lie within their regions, and `after` its output.
  /// Throws StepError, and leaves the memory part written.
  void run(const Regions& regions, const Observer& after = {}, const Observer& before = {});

  /// The weights, biases and scales of the conv or the depthwise that is being observed. They last until the next step.
  const evaluator::Filter& filter() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// An operand of an operation that is being observed, as a dense NHWC tensor of its FeatureMap's shape and type.
std::vector<std::byte> read_input(const Operation& operation, const Regions& regions);
std::vector<std::byte> read_input2(const Operation& operation, const Regions& regions);
std::vector<std::byte> read_output(const Operation& operation, const Regions& regions);

}  // namespace opgate::detail::stream
