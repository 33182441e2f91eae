#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "ethos_u/backend/allocate.hpp"
#include "ethos_u/backend/cascade.hpp"
#include "ethos_u/backend/schedule.hpp"

namespace opgate::detail::backend {

/// One operation of the NPU, or a task that is no primitive.
struct Move {
  /// When its weights are copied to SRAM.
  enum class Fetch : std::uint8_t { never, just_before, during_previous };

  Stripe stripe{};
  std::int32_t first_channel = 0;
  std::int32_t channels = 0;
  stream::Block block{};
  std::optional<BufferId> weights{};  ///< The claim from which it reads them.
  Fetch fetch = Fetch::never;
};

/// Its feature maps still name the flow's buffers, and its weights have no place.
stream::Operation operation_of(const Flow& flow, const Move& move, const Setting& setting);

/// When everything of a flow happens, and where it lies.
struct Plan {
  Flow flow{};
  std::vector<Move> moves{};
  std::vector<Claim> claims{};     ///< One for each buffer, and then those for weights. Times count moves.
  std::vector<BufferId> owners{};  ///< For each buffer, the claim that holds it. Working in place makes them share.
  std::map<BufferId, Ring> rings{};
  std::vector<Overlap> overlaps{};
  Allocation arena{};
  Allocation staging{};  ///< What it places is not in the arena.

  /// The bytes that are claimed during each move. A plan with no move has one entry.
  std::vector<std::int64_t> arena_in_use() const;
};

/// The quickest, however large.
Plan fastest_plan(const Flow& flow, Setting& setting);

/// The quickest that is found with an arena of at most `bytes`, or else the one with the smallest arena.
Plan plan_within(const Flow& flow, Setting& setting, std::int64_t bytes);

}  // namespace opgate::detail::backend
