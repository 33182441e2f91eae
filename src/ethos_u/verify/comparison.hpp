#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <opgate/compiler/verify.hpp>

#include "ethos_u/run/interpreter.hpp"
#include "ethos_u/run/npu.hpp"
#include "ethos_u/verify/correspondence.hpp"
#include "ethos_u/verify/diagnosis.hpp"

namespace opgate::detail::verifying {

/// Compares one subgraph with its compiled form.
///
/// The segments run in the arena, in the file's order. What an operator on the CPU would write is fed to both models
/// alike, and what it would read is compared. A tensor that goes from one segment to another is left where it lies.
class Comparison {
 public:
  /// Both must outlive it. `index` is the compiled subgraph's. Throws Error if they are not the same model.
  Comparison(const Graph& source, running::Npu& npu, std::size_t index, std::optional<std::int64_t> tolerance);
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  const Subgraph& source() const { return interpreter_.subgraph(); }

  /// Given values are for the source's inputs.
  void compare(const Stimulus& stimulus);

  /// Adds its part to a result that has its hazards already.
  void report(Verification& result) const;

 private:
  using Pair = Correspondence::Pair;

  /// A tensor to compare, just before a node of the compiled subgraph reads it or at the subgraph's end.
  struct Checkpoint {
    Pair tensor{};
    std::size_t before = 0;
    Verification::Tensor result{};
    std::optional<std::size_t> digest{};  ///< Of its first expected values.
    std::optional<Diagnosis> diagnosis{};
    bool worse = false;  ///< The latest input gave its largest difference.
  };
  using Visit = std::function<void(Checkpoint&)>;

  void place_checkpoints();
  void add_checkpoint(Pair tensor, std::size_t before, std::optional<std::size_t> segment);
  bool same_size(Pair tensor) const;

  void play(const Stimulus& stimulus, Trace* trace, const Visit& visit);
  void feed(Pair tensor, Bytes values);
  void stand_in_for(std::size_t node, const Stimulus& stimulus);
  void run_segment(std::size_t segment, Trace* trace);
  ByteSpan expected(TensorId id);
  void measure(Checkpoint& checkpoint, const Stimulus& stimulus);
  void diagnose_latest(const Stimulus& stimulus);
  void explain(const Diagnosis& diagnosis, const std::vector<Verification::Hazard>& hazards,
               Verification::Difference& difference) const;

  running::Npu* npu_;
  std::size_t index_;
  std::size_t source_index_;
  const Subgraph* compiled_;
  std::optional<std::int64_t> tolerance_;
  running::Interpreter interpreter_;
  Correspondence matched_;
  std::vector<Checkpoint> checkpoints_;  ///< In the order of `before`.
  std::set<TensorId> observed_;          ///< Compiled tensors that a segment or a checkpoint reads.

  // Of the input in hand.
  running::TensorValues reference_;
  running::TensorValues actual_;
  std::set<TensorId> fed_;                   ///< Tensors of the source.
  std::map<TensorId, std::string> spoiled_;  ///< Compiled tensors whose values mean nothing, and why.
  std::string arena_spoiled_;                ///< Why a segment has not left there what later ones may read.

  std::map<std::size_t, Verification::Violation> failures_;  ///< By segment.
  std::set<std::size_t> imitated_;  ///< Source nodes whose results had to be generated, though the inputs were given.
  int diagnoses_left_ = 16;
};

}  // namespace opgate::detail::verifying
