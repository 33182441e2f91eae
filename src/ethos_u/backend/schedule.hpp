#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "ethos_u/backend/flow.hpp"
#include "ethos_u/backend/tactics.hpp"

namespace opgate::detail::backend {

/// One way to run the tasks from `first` up to `end`: a single one whole, or a cascade if they are cut into stripes.
struct Group {
  std::size_t first = 0;
  std::size_t end = 0;
  Cut cut{};               ///< In a cascade, only the weights that gain by it are copied to SRAM.
  bool overlaps = false;   ///< Its output takes the place of the rows that it has read.
  bool frugal = false;     ///< It spends no memory on speed.
  std::int64_t bytes = 0;  ///< All that is in the arena while it runs.
  double cycles = 0;
};

/// What the groups of a schedule may take.
struct Allowance {
  std::int64_t bytes = saturated;
  std::int64_t frugal_bytes = saturated;  ///< A frugal group may take this much.
  bool overlaps = false;
};

/// The input whose memory a task's output can take over, element by element.
std::optional<BufferId> replaced_input(const Flow& flow, const std::vector<Uses>& uses, std::size_t task);

/// Divides a flow's tasks into groups.
class Scheduler {
 public:
  Scheduler(const Flow& flow, Setting& setting);

  const std::vector<Uses>& uses() const { return uses_; }
  Tactics& tactics() { return tactics_; }

  /// Until this is called, each task is a group by itself.
  void consider_cascades();

  /// The least that the largest group of any schedule takes.
  std::int64_t least_bytes(bool overlaps) const;

  /// The frugal allowance must be at least least_bytes().
  std::vector<Group> fastest(const Allowance& allowance) const;

  /// What one task of a group does.
  Cut cut_in(const Group& group, std::size_t task);

 private:
  void add_whole(std::size_t task);
  void add_cascades(std::size_t first, std::size_t end, std::int64_t all_bytes, std::int64_t to_beat);
  void add(Group group);

  const Flow& flow_;
  Setting& setting_;
  std::vector<Uses> uses_;
  std::vector<std::int64_t> live_;
  Tactics tactics_;
  std::vector<std::vector<Group>> choices_;  ///< By their first task. The first is that task, whole and frugal.
  std::int64_t effort_left_ = 20'000'000;
  bool cascades_considered_ = false;
};

}  // namespace opgate::detail::backend
