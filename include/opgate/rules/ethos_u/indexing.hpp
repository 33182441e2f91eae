#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>

namespace opgate::rules {

struct GatherAxis {
  static constexpr std::string_view id = "gather.axis", doc = "The axis must be the first one after the batch axes.",
                                    why = "The NPU gathers whole runs of memory.",
                                    remedy = "Move the axis to the front with a TRANSPOSE, and back afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t axis = std::int64_t{op.attributes.axis} + (op.attributes.axis < 0 ? op.data().rank() : 0);
    if (axis == op.attributes.batch_dims) return pass();
    return fail("the axis is {} and batch_dims is {}", axis, op.attributes.batch_dims);
  }
};

struct ScatterRows {
  static constexpr std::string_view id = "scatter.rows", doc = "Each index must have one coordinate.",
                                    why = "The NPU scatters along the first axis only.",
                                    remedy = "Merge the indexed axes with a RESHAPE, and flatten the indices to match.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t coordinates = op.input(0).shape.from_end(0);
    return coordinates == 1 ? pass() : fail("each has {}", coordinates);
  }
};

struct DistinctIndices {
  static constexpr std::string_view
      id = "scatter.indices",
      doc = "The indices must be constant, and no two may be equal.",
      why = "Updates to one place must be added up, but the NPU would write one over the other.",
      remedy = "Make the indices constant, and add up the updates that share an index beforehand.";

  constexpr Result operator()(const OpView& op) const {
    const TensorView& indices = op.input(0);
    if (!indices.constant()) return fail("{} is computed at run time", Operand::input(0));
    if (indices.shape.from_end(0) != 1) return pass();  // Coordinates may repeat.
    std::int64_t first = 0;
    for (int round = 0; round < max_rounds; ++round) {
      const Run found = run_from(indices, first);
      if (found.repeated) return fail("index {} is repeated", found.index);
      if (found.index == saturated) return pass();
      first = found.index;
    }
    return fail("the indices are spread too widely to compare");
  }

  // A rule cannot allocate, so it ticks off one band of values at a time, for a bounded time.
  static constexpr std::int64_t band = 1 << 17;
  static constexpr int max_rounds = 128;

  /// A repeat in the band that starts at `first`, or else the lowest index above that band.
  struct Run {
    bool repeated = false;
    std::int64_t index = saturated;
  };

  static constexpr Run run_from(const TensorView& indices, std::int64_t first) {
    std::array<std::uint64_t, band / 64> seen{};
    Run next;
    const std::size_t count = indices.value_count();
    for (std::size_t i = 0; i < count; ++i) {
      const std::int64_t index = indices.integer(i);
      if (index < first) continue;
      if (index - first >= band) {
        next.index = std::min(next.index, index);
        continue;
      }
      std::uint64_t& word = seen[static_cast<std::size_t>(index - first) / 64];
      const std::uint64_t bit = std::uint64_t{1} << ((index - first) % 64);
      if ((word & bit) != 0) return {true, index};
      word |= bit;
    }
    return next;
  }
};

}  // namespace opgate::rules
