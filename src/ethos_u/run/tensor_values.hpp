#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <opgate/graph/graph.hpp>

namespace opgate::detail::running {

using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;
using Inputs = std::span<const ByteSpan>;

/// What the tensors of one subgraph hold during a run. A constant always has its values, and so has a variable, which
/// starts at its zero point.
class TensorValues {
 public:
  /// The subgraph must outlive it.
  explicit TensorValues(const Subgraph& subgraph) : subgraph_(&subgraph), slots_(subgraph.tensors.size()) {}

  /// From now on the tensor lies in `memory`, where others may overwrite it.
  void place(TensorId id, std::span<std::byte> memory) { slots_[id].place = memory; }

  bool has(TensorId id) const;

  /// Throws Error if it has no values.
  ByteSpan operator[](TensorId id);

  /// Throws Error if they do not fill the tensor, or pass the evaluator's limit on memory.
  void set(TensorId id, Bytes values);

  /// Forgets a tensor, unless it is a variable.
  void release(TensorId id);

  /// Forgets everything but the variables, ready for another run.
  void clear();

  /// Forgets the variables too.
  void reset();

 private:
  struct Slot {
    std::optional<Bytes> own{};  ///< Engaged once it is written, and empty if it has a place.
    std::optional<std::span<std::byte>> place{};
  };

  const TensorView& view(TensorId id) const { return subgraph_->tensor(id).view; }
  void require_room_for(TensorId id) const;
  void forget(Slot& slot);

  const Subgraph* subgraph_;
  std::vector<Slot> slots_;
  std::int64_t held_ = 0;
};

}  // namespace opgate::detail::running
