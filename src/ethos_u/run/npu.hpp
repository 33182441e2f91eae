#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <opgate/compiler/compiled_model.hpp>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/run/tensor_values.hpp"
#include "ethos_u/stream/check.hpp"
#include "ethos_u/stream/executor.hpp"

namespace opgate::detail::running {

/// The part of a runtime that serves the `ethos-u` operators of a compiled model: it owns the regions, puts each
/// tensor where the plan says, and executes the streams.
class Npu {
 public:
  /// An operation that is being observed, with what reads its operands.
  struct Moment {
    const stream::Operation& operation;
    const stream::Regions& regions;
    const stream::Executor& executor;
  };
  using Observer = std::function<void(const Moment&)>;

  /// Throws Error for an Ethos-U85, a damaged stream or one past the limits.
  explicit Npu(CompiledModel model);

  const CompiledModel& model() const { return model_; }
  const stream::Stream& stream(std::size_t segment) const { return segments_[segment].stream; }

  /// The evaluator's steps for one pass through every segment.
  std::int64_t work() const { return work_; }

  /// The segment that a node stands for, if it is an `ethos-u` operator.
  std::optional<std::size_t> segment_at(std::size_t subgraph, std::size_t node) const;

  /// Early releases of Vela list the arena and the staging memory among a subgraph's inputs.
  bool is_working_memory(std::size_t subgraph, TensorId id) const { return working_memories_.contains({subgraph, id}); }

  /// What a caller gives to a segment and gets from it. Variables stay in the NPU's memory.
  const std::vector<TensorId>& inputs(std::size_t segment) const { return segments_[segment].inputs; }
  const std::vector<TensorId>& outputs(std::size_t segment) const { return segments_[segment].outputs; }

  /// Values for a subgraph whose planned tensors lie in the arena, so that a stream which damages one does so here too.
  TensorValues values_for(std::size_t subgraph);

  /// Throws Error if the plan gives one of the segment's tensors no place, so that the stream would miss it.
  void require_planned(std::size_t segment) const;

  /// Whether its ports are all that it shares with other segments. Vela also passes tensors through the arena without
  /// listing them, and has several segments each write a part of one.
  bool stands_alone(std::size_t segment);

  /// Takes the segment's inputs from `values`, and sets its outputs there. Throws Error, or stream::StepError.
  void run(std::size_t segment, TensorValues& values, const Observer& after = {}, const Observer& before = {});

  /// Puts the variables at their zero points. All other memory holds zeros, or else the noise of a seed.
  void reset(std::optional<std::uint64_t> noise = {});

 private:
  struct Segment {
    stream::Stream stream;
    std::vector<TensorId> inputs{}, outputs{};
    std::optional<stream::Executor> executor{};
    std::optional<bool> stands_alone{};
  };

  const Container& container() const { return model_.container(); }
  bool shares_arena() const { return !container().segments.front().payload.separate_io; }
  const Subgraph& subgraph_of(const NpuSegment& segment) const { return model_.graph().subgraphs()[segment.subgraph]; }
  bool is_port(const NpuSegment& segment, const PlacedTensor& placed) const;
  /// None unless the tensor has a place, and all of it is within its region.
  std::optional<std::span<std::byte>> bytes_of(const PlacedTensor& placed);
  PlacedTensor in_arena(std::size_t subgraph, TensorId id) const;

  CompiledModel model_;
  std::deque<Segment> segments_;  ///< An executor points at its stream.
  std::set<std::pair<std::size_t, TensorId>> working_memories_;
  std::array<Bytes, regions::count> memory_;
  std::int64_t work_ = 0;
  std::vector<stream::MemoryMap> maps_;  ///< Made when first needed.
  stream::Budget checking_;
};

}  // namespace opgate::detail::running
