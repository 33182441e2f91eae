#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "ethos_u/backend/allocate.hpp"
#include "ethos_u/backend/flow.hpp"

/// A cascade runs neighbouring primitives in turns, a few rows at a time, so that what passes between them is never
/// whole.
namespace opgate::detail::backend {

/// Some rows of a task's output.
struct Stripe {
  std::size_t task = 0;
  std::int32_t first = 0;
  std::int32_t rows = 0;
};

/// A buffer of which only the latest rows are kept. Row r lies where row r % `rows` would.
struct Ring {
  BufferId buffer = 0;
  std::int64_t rows = 0;
  std::int64_t row_bytes = 0;

  std::int64_t bytes() const { return aligned(rows * row_bytes); }
};

struct Cascade {
  std::vector<Stripe> stripes{};  ///< In the order in which they run.
  std::vector<Ring> rings{};
  std::optional<Overlap> overlap{};  ///< How far its output may take the place of its input.
};

bool can_be_striped(const Task& task);

/// The primitive that makes just these rows.
Primitive stripe_of(Primitive primitive, std::int32_t first, std::int32_t rows);

/// For the tasks from `first` up to `end`, all of which can be striped, with at most `rows` rows in a stripe. None if
/// they do not agree on what a row is, or if one but the last feeds none of the others.
std::optional<Cascade> cascade_of(const Flow& flow, const std::vector<Uses>& uses, std::size_t first, std::size_t end,
                                  std::int32_t rows);

}  // namespace opgate::detail::backend
