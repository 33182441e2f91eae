#include "ethos_u/backend/plan.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "ethos_u/backend/blocks.hpp"

namespace opgate::detail::backend {
namespace {

std::vector<Claim> claims_in_arena(const Plan& plan) {
  std::vector<Claim> claims = plan.claims;
  for (std::size_t id = 0; id < plan.staging.offsets.size(); ++id) {
    if (plan.staging.offsets[id] != Allocation::unplaced) claims[id] = {};
  }
  return claims;
}

/// Turns a schedule into moves, and finds memory for them.
class PlanMaker {
 public:
  PlanMaker(const Flow& flow, Setting& setting, Scheduler& scheduler)
      : flow_(flow), setting_(setting), scheduler_(scheduler) {
    plan_.owners.resize(flow.buffers.size());
    std::iota(plan_.owners.begin(), plan_.owners.end(), 0);
    for (const Buffer& buffer : flow.buffers) plan_.claims.push_back({aligned(buffer.bytes)});
  }

  Plan make(const Allowance& allowance, std::int64_t enough) && {
    for (const Group& group : scheduler_.fastest(allowance)) group.cut.rows > 0 ? add_cascade(group) : add_whole(group);
    if (allowance.bytes == saturated && setting_.system.has_second_memory()) keep_shared_filters();
    find_lifetimes();
    const bool staged = setting_.system.has_dedicated_sram();
    fetch_early(staged ? saturated : allowance.bytes);
    if (staged) stage();
    plan_.arena =
        allocate(claims_in_arena(plan_), plan_.overlaps, std::max(std::ranges::max(plan_.arena_in_use()), enough));
    plan_.flow = flow_;
    return std::move(plan_);
  }

 private:
  std::int64_t now() const { return std::ssize(plan_.moves); }

  void add_whole(const Group& group) {
    if (!flow_.tasks[group.first].on_npu()) return plan_.moves.push_back({{group.first}});
    const FeatureMap& output = flow_.tasks[group.first].primitive.output;
    if (const auto input = replaced_input(flow_, scheduler_.uses(), group.first)) {
      Claim& claim = plan_.claims[plan_.owners[output.buffer] = plan_.owners[*input]];
      claim.bytes = std::max(claim.bytes, plan_.claims[output.buffer].bytes);
    }
    const Tactic tactic = scheduler_.tactics().of(group.first, group.cut);
    for (std::int32_t first = 0; first < output.depth; first += tactic.channels) {
      Move move{{group.first, 0, output.height}, first, std::min(tactic.channels, output.depth - first), tactic.block};
      if (group.cut.slices > 0) claim_weights(move);
      plan_.moves.push_back(move);
    }
  }

  void add_cascade(const Group& group) {
    const Cascade cascade = cascade_of(flow_, scheduler_.uses(), group.first, group.end, group.cut.rows).value();
    for (const Ring& ring : cascade.rings) {
      plan_.rings[ring.buffer] = ring;
      plan_.claims[ring.buffer].bytes = ring.bytes();
    }
    if (const auto overlap = cascade.overlap; overlap && group.overlaps)
      plan_.overlaps.push_back({overlap->lower, plan_.owners[overlap->upper], overlap->bytes});
    std::vector<std::optional<BufferId>> weights(group.end - group.first);
    for (const Stripe& stripe : cascade.stripes) {
      const Cut cut = scheduler_.cut_in(group, stripe.task);
      const Tactic tactic = scheduler_.tactics().of(stripe.task, cut);
      std::optional<BufferId>& fetched = weights[stripe.task - group.first];
      Move move{stripe, 0, tactic.channels, tactic.block, fetched};
      if (cut.slices > 0 && !fetched) claim_weights(move);
      fetched = move.weights;
      plan_.moves.push_back(move);
    }
  }

  EncodedFilter filter_of(const Move& move) { return setting_.filters.encode(operation_of(flow_, move, setting_)); }

  /// A filter that several operations of a segment use is copied to SRAM once, and stays there.
  void keep_shared_filters() {
    std::map<std::tuple<std::size_t, const Streams*, const Streams*>, Move*> first_users;
    for (Move& move : plan_.moves) {
      const Task& task = flow_.tasks[move.stripe.task];
      if (!task.on_npu() || !has_weights(task.primitive.type)) continue;
      const EncodedFilter filter = filter_of(move);
      const auto [first, fresh] = first_users.try_emplace({task.segment, filter.scales, filter.weights}, &move);
      if (fresh) continue;
      if (!first->second->weights) claim_weights(*first->second);
      move.weights = first->second->weights;
      move.fetch = Move::Fetch::never;
    }
  }

  void claim_weights(Move& move) {
    move.weights = static_cast<BufferId>(plan_.claims.size());
    move.fetch = Move::Fetch::just_before;
    plan_.claims.push_back({filter_of(move).bytes()});
  }

  void find_lifetimes() {
    const auto use = [this](BufferId buffer, std::int64_t time) {
      plan_.claims[plan_.owners[buffer]].life.include(time);
    };
    for (std::int64_t time = 0; time < now(); ++time) {
      const Move& move = plan_.moves[time];
      for_each_read(flow_.tasks[move.stripe.task], [&](BufferId buffer) { use(buffer, time); });
      for_each_write(flow_.tasks[move.stripe.task], [&](BufferId buffer) { use(buffer, time); });
      if (move.weights) plan_.claims[*move.weights].life.include(time);
    }
    for (BufferId buffer = 0; buffer < std::ssize(flow_.buffers); ++buffer) {
      if (flow_.buffers[buffer].from_start) use(buffer, -1);
      if (flow_.buffers[buffer].to_end) use(buffer, now());
    }
  }

  /// Weights arrive while the operation before theirs runs, if there is room for them then.
  void fetch_early(std::int64_t most_bytes) {
    const std::vector<std::int64_t> claimed = claimed_bytes(plan_.claims, plan_.overlaps, now());
    for (std::int64_t time = 1; time < now(); ++time) {
      Move& move = plan_.moves[time];
      if (move.fetch == Move::Fetch::never || !flow_.tasks[plan_.moves[time - 1].stripe.task].on_npu()) continue;
      Claim& claim = plan_.claims[move.weights.value()];
      if (claimed[time - 1] + claim.bytes > most_bytes) continue;
      move.fetch = Move::Fetch::during_previous;
      claim.life.include(time - 1);
    }
  }

  /// The dedicated SRAM takes the weights first, and then what only one segment uses, from the smallest up.
  void stage() {
    const std::int64_t buffers = std::ssize(flow_.buffers);
    std::vector<bool> visible(plan_.claims.size());
    for (BufferId buffer = 0; buffer < buffers; ++buffer) {
      if (flow_.buffers[buffer].tensor != no_tensor) visible[plan_.owners[buffer]] = true;
    }
    std::vector<BufferId> order;
    for (BufferId id = 0; id < std::ssize(visible); ++id) {
      if (!visible[id]) order.push_back(id);
    }
    std::ranges::stable_sort(order, {}, [&](BufferId id) { return std::pair{id < buffers, plan_.claims[id].bytes}; });
    plan_.staging = allocate_within(plan_.claims, order, setting_.staging_bytes);
    const auto is_staged = [this](BufferId id) { return plan_.staging.offsets[id] != Allocation::unplaced; };
    std::erase_if(plan_.overlaps,
                  [&](const Overlap& overlap) { return is_staged(overlap.lower) || is_staged(overlap.upper); });
  }

  const Flow& flow_;
  Setting& setting_;
  Scheduler& scheduler_;
  Plan plan_;
};

/// Buffers seldom pack without gaps, so a schedule is asked for ever less, in these hundredths, until its plan fits.
constexpr std::array<std::int64_t, 6> shares{100, 97, 92, 84, 70, 0};

}  // namespace

stream::Operation operation_of(const Flow& flow, const Move& move, const Setting& setting) {
  const Primitive rows = stripe_of(flow.tasks[move.stripe.task].primitive, move.stripe.first, move.stripe.rows);
  stream::Operation operation =
      operation_of(slice_of(rows, move.first_channel, move.channels), setting.constants, setting.chip);
  set_block(operation, move.block, setting.chip);
  return operation;
}

std::vector<std::int64_t> Plan::arena_in_use() const {
  return claimed_bytes(claims_in_arena(*this), overlaps, std::max<std::int64_t>(std::ssize(moves), 1));
}

Plan fastest_plan(const Flow& flow, Setting& setting) {
  Scheduler scheduler{flow, setting};
  return PlanMaker{flow, setting, scheduler}.make({}, 0);
}

Plan plan_within(const Flow& flow, Setting& setting, std::int64_t bytes) {
  Scheduler scheduler{flow, setting};
  scheduler.consider_cascades();
  std::optional<Plan> smallest;
  // Aims at a size, and says whether the smallest plan so far is within it.
  const auto reaches = [&](std::int64_t goal, bool overlaps) {
    const std::int64_t least = scheduler.least_bytes(overlaps);
    for (const std::int64_t share : shares) {
      if (least > goal || (smallest && smallest->arena.bytes <= goal)) break;
      const std::int64_t allowed = share == 100 ? goal : goal / 100 * share;
      Plan plan = PlanMaker{flow, setting, scheduler}.make({allowed, std::max(allowed, least), overlaps}, goal);
      if (!smallest || plan.arena.bytes < smallest->arena.bytes) smallest = std::move(plan);
    }
    return smallest && smallest->arena.bytes <= goal;
  };
  if (reaches(bytes, true) || reaches(bytes, false)) return std::move(smallest).value();
  // The answer must not depend on the size that was asked for, so that asking for it succeeds.
  smallest.reset();
  for (const bool overlaps : {true, false}) reaches(scheduler.least_bytes(overlaps), overlaps);
  return std::move(smallest).value();
}

}  // namespace opgate::detail::backend
