#include "ethos_u/backend/allocate.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include <opgate/graph/error.hpp>

#include "ethos_u/run/noise.hpp"

namespace opgate::detail::backend {
namespace {

constexpr std::int64_t most_pairs = 20'000'000;

bool needs_memory(const Claim& claim) { return claim.bytes > 0 && !claim.life.empty(); }

/// Puts each claim at the lowest offset that keeps it clear of those that are alive with it.
class FirstFit {
 public:
  FirstFit(std::span<const Claim> claims, std::span<const Overlap> overlaps)
      : claims_(claims), rivals_(claims.size()), overlaps_(claims.size()) {
    for (const Overlap& overlap : overlaps) overlaps_[overlap.lower] = overlap;
    for (BufferId id = 0; id < std::ssize(claims); ++id) {
      if (needs_memory(claims[id])) by_start_.push_back(id);
    }
    std::ranges::stable_sort(by_start_, {}, [&claims](BufferId id) { return claims[id].life.first; });
    std::vector<BufferId> alive;
    for (const BufferId id : by_start_) {
      std::erase_if(alive, [&](BufferId other) { return claims[other].life.last < claims[id].life.first; });
      pairs_ += std::ssize(alive);
      if (pairs_ > most_pairs) {
        throw Error(ErrorCode::over_limit, "more than " + std::to_string(most_pairs) +
                                               " pairs of tensors are in memory together, which is the limit");
      }
      for (const BufferId other : alive) rivals_[other].push_back(id);
      rivals_[id] = alive;
      alive.push_back(id);
    }
  }

  const std::vector<BufferId>& by_start() const { return by_start_; }
  const std::vector<BufferId>& rivals(BufferId id) const { return rivals_[id]; }
  std::int64_t work() const { return pairs_ + std::ssize(by_start_) + 1; }

  Allocation place(std::span<const BufferId> order, std::int64_t capacity = saturated) const {
    Allocation result{std::vector(claims_.size(), Allocation::unplaced)};
    std::vector<std::pair<std::int64_t, std::int64_t>> barred;  // Offsets strictly between the two.
    for (const BufferId id : order) {
      barred.clear();
      for (const BufferId other : rivals_[id]) {
        const std::int64_t offset = result.offsets[other];
        if (offset != Allocation::unplaced) barred.emplace_back(offset - lead(id, other), offset + lead(other, id));
      }
      std::ranges::sort(barred);
      std::int64_t offset = 0;
      for (const auto& [from, until] : barred) {
        if (from < offset) offset = std::max(offset, until);
      }
      if (claims_[id].bytes > capacity - offset) continue;
      result.offsets[id] = offset;
      result.bytes = std::max(result.bytes, offset + claims_[id].bytes);
    }
    return result;
  }

 private:
  /// How far `lower` must start before `upper`.
  std::int64_t lead(BufferId lower, BufferId upper) const {
    return claims_[lower].bytes - (overlaps_[lower].upper == upper ? overlaps_[lower].bytes : 0);
  }

  std::span<const Claim> claims_;
  std::vector<std::vector<BufferId>> rivals_;
  std::vector<Overlap> overlaps_;  ///< By the lower claim.
  std::vector<BufferId> by_start_;
  std::int64_t pairs_ = 0;
};

}  // namespace

std::vector<std::int64_t> claimed_bytes(std::span<const Claim> claims, std::span<const Overlap> overlaps,
                                        std::int64_t end) {
  std::vector<std::int64_t> claimed(end + 1);
  const auto add = [&](Lifetime life, std::int64_t bytes) {
    if (life.empty()) return;
    claimed[std::max<std::int64_t>(life.first, 0)] += bytes;
    claimed[std::min(life.last + 1, end)] -= bytes;
  };
  for (const Claim& claim : claims) add(claim.life, claim.bytes);
  for (const Overlap& overlap : overlaps) {
    const Lifetime a = claims[overlap.lower].life, b = claims[overlap.upper].life;
    add({std::max(a.first, b.first), std::min(a.last, b.last)}, -overlap.bytes);
  }
  std::partial_sum(claimed.begin(), claimed.end(), claimed.begin());
  claimed.pop_back();
  return claimed;
}

Allocation allocate(std::span<const Claim> claims, std::span<const Overlap> overlaps, std::int64_t enough) {
  constexpr std::int64_t most_work = 3'000'000, most_tries = 2000;
  const FirstFit first_fit{claims, overlaps};
  std::vector<BufferId> order = first_fit.by_start();
  std::ranges::stable_sort(order, {}, [&claims](BufferId id) { return -claims[id].bytes; });
  Allocation current = first_fit.place(order), best = current;

  // Each try gives an earlier turn to a claim that is too high, or to one that stands in its way.
  running::Noise noise{0};
  const auto pick = [&noise](std::int64_t count) { return noise.within({0, count - 1}); };
  const auto excess = [&](const Allocation& allocation) {
    std::int64_t sum = 0;
    for (const BufferId id : order)
      sum += std::max<std::int64_t>(allocation.offsets[id] + claims[id].bytes - enough, 0);
    return sum;
  };
  for (std::int64_t tries = std::min(most_tries, most_work / first_fit.work()); tries > 0 && best.bytes > enough;
       --tries) {
    std::vector<BufferId> high = order;
    std::erase_if(high, [&](BufferId id) { return current.offsets[id] + claims[id].bytes <= enough; });
    std::vector<BufferId> other = order;
    BufferId moved = high[pick(std::ssize(high))];
    for (std::int64_t moves = 1 + pick(3); moves > 0; --moves) {
      const std::vector<BufferId>& rivals = first_fit.rivals(moved);
      if (pick(2) == 0 && !rivals.empty()) moved = rivals[pick(std::ssize(rivals))];
      const auto place = std::ranges::find(other, moved);
      std::rotate(other.begin() + pick(place - other.begin() + 1), place, place + 1);
    }
    Allocation tried = first_fit.place(other);
    if (tried.bytes < best.bytes) best = tried;
    if (excess(tried) > excess(current)) continue;
    current = std::move(tried);
    order = std::move(other);
  }
  return best;
}

Allocation allocate_within(std::span<const Claim> claims, std::span<const BufferId> order, std::int64_t capacity) {
  std::vector<BufferId> wanted(order.begin(), order.end());
  std::erase_if(wanted, [&claims](BufferId id) { return !needs_memory(claims[id]); });
  return FirstFit{claims, {}}.place(wanted, capacity);
}

}  // namespace opgate::detail::backend
