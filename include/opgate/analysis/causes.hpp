#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <opgate/analysis/cause.hpp>
#include <opgate/analysis/detail/causes/sorter.hpp>

namespace opgate {

namespace detail::causes {

/// How many causes get Gain::segments_after.
inline constexpr std::size_t causes_measured_in_full = 24;

/// For ranking only: a hand-over to the NPU and back weighs as much as this many steps of the CPU.
inline constexpr std::int64_t segment_weight = 2'000;

inline void weigh_moves(DraftCause& draft, std::span<const PlacedSubgraph> model, std::span<Traffic> traffic) {
  Gain& gain = draft.cause.gain;
  gain.operators = draft.moves.size();
  for (const auto [subgraph, index] : draft.moves) {
    gain.macs = saturating_add(gain.macs, model[subgraph].macs(index));

    const std::int64_t before = traffic[subgraph].bytes();
    traffic[subgraph].move(index, Placement::cpu, Placement::npu);
    gain.crossing_bytes_saved += before - traffic[subgraph].bytes();
  }
  for (const auto [subgraph, index] : draft.moves) traffic[subgraph].move(index, Placement::npu, Placement::cpu);
  draft.score = saturating_add(draft.score, std::max<std::int64_t>(gain.crossing_bytes_saved, 0));
}

/// `moves` is in the model's order.
inline std::size_t segments_after(std::span<const NodeRef> moves, std::span<const PlacedSubgraph> model) {
  std::size_t count = 0;
  for (std::size_t s = 0; s < model.size(); ++s) {
    std::vector<Placement> placements = model[s].placements;
    for (; !moves.empty() && moves.front().subgraph == s; moves = moves.subspan(1)) {
      placements[moves.front().index] = Placement::npu;
    }
    count += count_segments(rounds(model[s].dependencies, placements), placements);
  }
  return count;
}

/// What blocks the whole model comes first, in the order of CauseKind, and then the greatest gain.
inline void rank(std::vector<DraftCause>& drafts) {
  std::ranges::stable_sort(drafts, {}, [](const DraftCause& draft) {
    return std::tuple{std::min(draft.cause.kind, CauseKind::partly_quantized), -draft.score, -draft.most_work};
  });
}

inline std::vector<Cause> find(std::span<const PlacedSubgraph> model, std::span<const Target> targets) {
  if (targets.empty()) return {};
  std::vector<DraftCause> drafts = Sorter{model, targets}.drafts();
  if (drafts.empty()) return {};

  std::vector<Traffic> traffic(model.begin(), model.end());
  for (DraftCause& draft : drafts) weigh_moves(draft, model, traffic);
  rank(drafts);

  const std::size_t segments = segments_after({}, model);
  for (DraftCause& draft : std::span{drafts}.first(std::min(drafts.size(), causes_measured_in_full))) {
    const std::size_t after = draft.moves.empty() ? segments : segments_after(draft.moves, model);
    draft.cause.gain.segments_after = after;
    const auto saved = static_cast<std::int64_t>(segments - std::min(segments, after));
    draft.score = saturating_add(draft.score, saved * segment_weight);
  }
  rank(drafts);

  std::vector<Cause> found;
  found.reserve(drafts.size());
  for (DraftCause& draft : drafts) found.push_back(std::move(draft.cause));
  return found;
}

}  // namespace detail::causes

/// The model's violations grouped under their causes, the most pressing first, in linear time.
inline std::vector<Cause> find_causes(const Graph& graph, const ModelVerdicts& verdicts) {
  return detail::causes::find(detail::place(graph, verdicts), verdicts.targets);
}

}  // namespace opgate
