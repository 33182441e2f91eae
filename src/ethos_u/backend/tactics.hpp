#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "ethos_u/backend/constants.hpp"
#include "ethos_u/backend/flow.hpp"
#include "ethos_u/timing/memory_system.hpp"

namespace opgate::detail::backend {

/// What a model is compiled for, and its constants.
struct Setting {
  const Hardware& chip;
  timing::MemorySystem system;
  std::int64_t staging_bytes;  ///< The size of the dedicated SRAM, if the system has one.
  std::span<const std::byte> constants;
  Filters filters{constants, chip};
};

/// How one primitive is cut into operations.
struct Cut {
  std::int32_t rows = 0;  ///< Of a stripe; 0 for all.
  /// 0 if the weights are read where they lie. Otherwise they are copied to SRAM, in so many slices of the output's
  /// channels, each while the one before it is in use.
  std::int32_t slices = 0;
};

struct Tactic {
  stream::Block block{};
  std::int32_t channels = 0;     ///< Of a slice.
  std::int64_t weight_room = 0;  ///< The SRAM that its weights are expected to take.
  double cycles = 0;             ///< For the whole primitive.
};

/// The primitive that makes just these channels of a conv's output.
Primitive slice_of(Primitive primitive, std::int32_t first, std::int32_t channels);

/// Finds the block, and the cost, of each way to cut a flow's primitives.
class Tactics {
 public:
  Tactics(const Flow& flow, Setting& setting);

  Tactic of(std::size_t task, Cut cut);

  /// A filter that several primitives use stays whole, so that it is stored once.
  bool may_slice(std::size_t task) const;

 private:
  struct Sharing {
    std::size_t first_task = 0;
    std::int64_t tasks = 0;
  };

  Tactic search(std::size_t task, Cut cut, int depth);

  const Flow& flow_;
  Setting& setting_;
  std::map<Filters::Identity, Sharing> sharing_;
  std::map<std::tuple<std::size_t, std::int32_t, std::int32_t>, Tactic> found_;   ///< By task and cut.
  std::map<std::vector<std::int64_t>, std::pair<stream::Block, double>> blocks_;  ///< By all that bears on the choice.
};

}  // namespace opgate::detail::backend
