#include "ethos_u/backend/schedule.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "ethos_u/backend/cascade.hpp"

namespace opgate::detail::backend {
namespace {

constexpr std::size_t longest_cascade = 32;
constexpr std::int32_t most_stripes = 512;
constexpr std::int32_t most_slices = 32;

/// Of two ways that take nearly as long, the one with less memory is the better.
constexpr double cycles_for_byte = 1.0 / 64;

auto addresses_of(const FeatureMap& map) {
  return std::tuple{element_size(map.type), map.offset,       map.height, map.width, map.depth,
                    map.row_stride,         map.column_stride};
}

}  // namespace

std::optional<BufferId> replaced_input(const Flow& flow, const std::vector<Uses>& uses, std::size_t task) {
  const Primitive& primitive = flow.tasks[task].primitive;
  const auto now = static_cast<std::int64_t>(task);
  if (!flow.tasks[task].on_npu() || !maps_elements(primitive) || uses[primitive.output.buffer].life.first != now)
    return std::nullopt;
  std::optional<BufferId> replaced;
  for_each_input(primitive, [&](const FeatureMap& input) {
    bool possible = !replaced && input.buffer != constant_buffer && uses[input.buffer].life.last == now;
    for_each_input(primitive, [&](const FeatureMap& map) {
      possible = possible && (map.buffer != input.buffer || addresses_of(map) == addresses_of(primitive.output));
    });
    if (possible) replaced = input.buffer;
  });
  return replaced;
}

Scheduler::Scheduler(const Flow& flow, Setting& setting)
    : flow_(flow),
      setting_(setting),
      uses_(uses_in(flow)),
      live_(live_bytes(flow, uses_)),
      tactics_(flow, setting),
      choices_(flow.tasks.size()) {
  for (std::size_t task = 0; task < flow.tasks.size(); ++task) add_whole(task);
}

void Scheduler::add_whole(std::size_t task) {
  const Primitive& primitive = flow_.tasks[task].primitive;
  Group group{.first = task, .end = task + 1, .frugal = true, .bytes = live_[task]};
  if (const auto input = replaced_input(flow_, uses_, task))
    group.bytes -= aligned(std::min(flow_.buffers[*input].bytes, flow_.buffers[primitive.output.buffer].bytes));
  add(group);
  if (!flow_.tasks[task].on_npu() || !has_weights(primitive.type)) return;
  const std::int64_t slices = tactics_.may_slice(task) ? ceil_div(primitive.output.depth, evaluator::brick_depth) : 1;
  for (group.cut.slices = 1; group.cut.slices < 2 * slices && group.cut.slices <= most_slices; group.cut.slices *= 2)
    add(group);
}

/// Adds what its tasks cost.
void Scheduler::add(Group group) {
  std::int64_t weight_room = 0;
  for (std::size_t task = group.first; task < group.end && flow_.tasks[task].on_npu(); ++task) {
    const Tactic tactic = tactics_.of(task, cut_in(group, task));
    weight_room += tactic.weight_room;
    group.cycles += tactic.cycles + cycles_for_byte * static_cast<double>(tactic.weight_room);
  }
  if (group.cut.slices > 0) {
    const bool staged = setting_.system.has_dedicated_sram();
    if (weight_room == 0 || !setting_.system.has_second_memory() ||
        (staged && weight_room > setting_.staging_bytes / 2))
      return;
    group.frugal = group.frugal && staged;
    if (!staged) group.bytes += weight_room;
  }
  choices_[group.first].push_back(group);
}

Cut Scheduler::cut_in(const Group& group, std::size_t task) {
  const Cut direct{group.cut.rows};
  if (group.cut.rows == 0 || group.cut.slices == 0) return group.cut;
  return tactics_.of(task, group.cut).cycles < tactics_.of(task, direct).cycles ? group.cut : direct;
}

void Scheduler::consider_cascades() {
  if (std::exchange(cascades_considered_, true)) return;
  const std::size_t tasks = flow_.tasks.size();
  const auto whole_bytes = [this](std::size_t task) { return choices_[task].front().bytes; };
  std::int64_t floor = 0;  // No schedule takes less.
  std::vector<std::int64_t> born(tasks);
  for (std::size_t task = 0; task < tasks; ++task) {
    if (!can_be_striped(flow_.tasks[task])) floor = std::max(floor, whole_bytes(task));
  }
  for (std::size_t id = 0; id < uses_.size(); ++id) {
    const auto birth = static_cast<std::size_t>(uses_[id].life.first);
    if (birth < tasks) born[birth] += aligned(flow_.buffers[id].bytes);
  }
  for (std::size_t first = 0; first < tasks; ++first) {
    std::int64_t all_bytes = live_[first] - born[first], to_beat = 0;
    const std::size_t limit = std::min(tasks, first + longest_cascade);
    for (std::size_t last = first; last < limit && can_be_striped(flow_.tasks[last]) && effort_left_ > 0; ++last) {
      all_bytes += born[last];
      to_beat = std::max(to_beat, whole_bytes(last));
      if (to_beat > floor) add_cascades(first, last + 1, all_bytes, to_beat);
    }
  }
}

/// `all_bytes` has every buffer whole that is alive at any time during the tasks.
void Scheduler::add_cascades(std::size_t first, std::size_t end, std::int64_t all_bytes, std::int64_t to_beat) {
  std::int32_t tallest = 0;
  for (std::size_t task = first; task < end; ++task)
    tallest = std::max(tallest, flow_.tasks[task].primitive.output.height);
  const auto fewest_rows = static_cast<std::int32_t>(ceil_div(tallest, most_stripes));
  for (std::int32_t rows = fewest_rows; rows < tallest; rows *= 2) {
    const std::optional<Cascade> cascade = cascade_of(flow_, uses_, first, end, rows);
    effort_left_ -= static_cast<std::int64_t>(8 * (end - first) + (cascade ? cascade->stripes.size() : 0));
    if (!cascade) return;
    std::int64_t bytes = all_bytes;
    for (const Ring& ring : cascade->rings) bytes += ring.bytes() - aligned(flow_.buffers[ring.buffer].bytes);
    const std::int64_t least = bytes - (cascade->overlap ? cascade->overlap->bytes : 0);
    if (least >= to_beat) return;
    for (const std::int32_t slices : {0, 1}) {
      if (bytes < to_beat) add({first, end, {rows, slices}, false, rows == fewest_rows, bytes});
      if (least < bytes) add({first, end, {rows, slices}, true, rows == fewest_rows, least, 1});
    }
  }
}

std::int64_t Scheduler::least_bytes(bool overlaps) const {
  std::vector<std::int64_t> from(choices_.size() + 1);
  for (std::size_t task = choices_.size(); task-- > 0;) {
    from[task] = saturated;
    for (const Group& group : choices_[task]) {
      if (group.frugal && (overlaps || !group.overlaps))
        from[task] = std::min(from[task], std::max(group.bytes, from[group.end]));
    }
  }
  return from.front();
}

std::vector<Group> Scheduler::fastest(const Allowance& allowance) const {
  std::vector<double> from(choices_.size() + 1);
  std::vector<const Group*> best(choices_.size());
  for (std::size_t task = choices_.size(); task-- > 0;) {
    from[task] = std::numeric_limits<double>::infinity();
    for (const Group& group : choices_[task]) {
      const bool allowed = group.bytes <= (group.frugal ? allowance.frugal_bytes : allowance.bytes) &&
                           (allowance.overlaps || !group.overlaps);
      if (!allowed || group.cycles + from[group.end] >= from[task]) continue;
      from[task] = group.cycles + from[group.end];
      best[task] = &group;
    }
  }
  std::vector<Group> groups;
  for (std::size_t task = 0; task < best.size(); task = best[task]->end) groups.push_back(*best[task]);
  return groups;
}

}  // namespace opgate::detail::backend
