#include "ethos_u/backend/order.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace opgate::detail::backend {
namespace {

using Order = std::vector<std::size_t>;

/// For each task, the earlier ones that it must follow.
std::vector<Order> prerequisites_in(const Flow& flow) {
  std::vector<Order> before(flow.tasks.size());
  // A buffer's latest writer, and its readers since.
  std::vector<Order> writer(flow.buffers.size()), readers(flow.buffers.size());
  for (std::size_t task = 0; task < flow.tasks.size(); ++task) {
    const auto follow = [&](const Order& earlier) {
      before[task].insert(before[task].end(), earlier.begin(), earlier.end());
    };
    for_each_read(flow.tasks[task], [&](BufferId buffer) {
      follow(writer[buffer]);
      readers[buffer].push_back(task);
    });
    for_each_write(flow.tasks[task], [&](BufferId buffer) {
      follow(std::exchange(writer[buffer], {task}));
      follow(std::exchange(readers[buffer], {}));
    });
    std::erase(before[task], task);
  }
  return before;
}

/// Each item comes just after those that it needs, taken from the first or from the last. It starts from the items that
/// nothing needs.
Order on_demand(std::vector<Order> needs, bool last_first) {
  std::vector<bool> wanted(needs.size()), seen(needs.size());
  for (Order& items : needs) {
    std::ranges::sort(items);
    if (!last_first) std::ranges::reverse(items);
    for (const std::size_t item : items) wanted[item] = true;
  }
  Order order, path;
  for (std::size_t root = 0; root < needs.size(); ++root) {
    if (!wanted[root]) path.push_back(root);
    while (!path.empty()) {
      Order& rest = needs[path.back()];
      if (rest.empty()) {
        order.push_back(path.back());
        path.pop_back();
        continue;
      }
      if (!seen[rest.back()]) path.push_back(rest.back());
      seen[rest.back()] = true;
      rest.pop_back();
    }
  }
  return order;
}

/// Where each CPU operator and each segment starts, and then the number of tasks.
Order unit_starts(const Flow& flow) {
  Order starts;
  for (std::size_t task = 0; task < flow.tasks.size(); ++task) {
    if (!flow.tasks[task].on_npu()) starts.push_back(task);
  }
  starts.push_back(flow.tasks.size());
  return starts;
}

Order order_between_units(const Flow& flow, bool last_first) {
  const std::vector<Order> before = prerequisites_in(flow);
  const Order starts = unit_starts(flow);
  std::vector<Order> needs(starts.size() - 1);
  Order unit_of(before.size());
  for (std::size_t unit = 0; unit < needs.size(); ++unit) {
    for (std::size_t task = starts[unit]; task < starts[unit + 1]; ++task) {
      unit_of[task] = unit;
      for (const std::size_t earlier : before[task]) {
        if (earlier < starts[unit]) needs[unit].push_back(unit_of[earlier]);
      }
    }
  }
  Order order;
  for (const std::size_t unit : on_demand(std::move(needs), last_first)) {
    for (std::size_t task = starts[unit]; task < starts[unit + 1]; ++task) order.push_back(task);
  }
  return order;
}

Order order_within_segments(const Flow& flow, bool last_first) {
  const std::vector<Order> before = prerequisites_in(flow);
  const Order starts = unit_starts(flow);
  Order order;
  for (std::size_t unit = 0; unit + 1 < starts.size(); ++unit) {
    order.push_back(starts[unit]);
    const std::size_t first = starts[unit] + 1;
    std::vector<Order> needs(starts[unit + 1] - first);
    for (std::size_t own = 0; own < needs.size(); ++own) {
      for (const std::size_t earlier : before[first + own]) {
        if (earlier >= first) needs[own].push_back(earlier - first);
      }
    }
    for (const std::size_t own : on_demand(std::move(needs), last_first)) order.push_back(first + own);
  }
  return order;
}

/// The peak, and then the sum over all tasks.
std::pair<std::int64_t, double> burden_of(const Flow& flow) {
  const std::vector<std::int64_t> live = live_bytes(flow, uses_in(flow));
  return {std::ranges::max(live), std::accumulate(live.begin(), live.end(), 0.0)};
}

}  // namespace

void reorder(Flow& flow) {
  if (flow.tasks.empty()) return;
  auto least = burden_of(flow);
  for (const auto method : {order_between_units, order_within_segments}) {
    for (const bool last_first : {false, true}) {
      const Order order = method(flow, last_first);
      if (std::ranges::is_sorted(order)) continue;
      Flow other{flow.subgraph, flow.buffers};
      for (const std::size_t task : order) other.tasks.push_back(flow.tasks[task]);
      if (const auto burden = burden_of(other); burden < least) {
        least = burden;
        flow = std::move(other);
      }
    }
  }
}

}  // namespace opgate::detail::backend
