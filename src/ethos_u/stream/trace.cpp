#include "ethos_u/stream/trace.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <opgate/graph/error.hpp>

namespace opgate::detail::stream {
namespace {

void keep_latest(std::deque<Trace::Event>& events, std::int64_t count) {
  while (std::ssize(events) > count) events.pop_front();
}

}  // namespace

Trace::Trace(const Hardware& chip, const MemoryMap& memory, Budget& budget)
    : chip_(chip), memory_(memory), budget_(budget) {
  for (const std::int64_t bytes : memory.region_bytes) {
    if (bytes <= limits::checked_region_bytes) continue;
    throw Error(ErrorCode::over_limit, "a region has more than " + std::to_string(limits::checked_region_bytes) +
                                           " bytes, which is the limit");
  }
  for (const HostTensor& tensor : memory.inputs) written_.insert(paid(clipped(tensor.bytes)));
  for (const HostTensor& tensor : memory.live) {
    written_.insert(paid(clipped(tensor.bytes)));
    live_.insert(paid(clipped(tensor.bytes)));
  }
}

ByteRange Trace::bounds(int region) const {
  if (region != shared_buffer) return {region, 0, memory_.region_bytes[region]};
  const Hardware::SharedBuffer& buffer = chip_.shared_buffer;
  return {region, buffer.table_address(), buffer.bytes() - buffer.table_address()};
}

ByteRange Trace::clipped(ByteRange bytes) const { return intersection(bytes, bounds(bytes.region)); }

Trace::Event Trace::prepare(const Step& step) const {
  Event event{&step};
  for_each_access(step, [&](const Access& access) {
    const ByteRange hull = access.bytes.hull();
    (clipped(hull).size == hull.size ? event.accesses : event.strays).push_back(access);
  });
  if (const Operation* operation = step.operation(); operation != nullptr && operation->takes_table_banks(chip_)) {
    event.accesses.push_back({Access::Role::working_memory, bounds(shared_buffer)});
  }
  return event;
}

void Trace::record(Event event) {
  const Step& step = *event.step;
  if (const Wait* wait = step.wait()) {
    keep_latest(wait->what == Wait::For::transfers ? transfers_ : operations_, wait->unfinished);
    return;
  }
  // A stray write counts as far as it goes, so that one fault is not reported again by all that follows from it.
  for (const Access& access : event.strays) {
    if (access.writes()) written_.insert(paid(clipped(access.bytes.hull())));
  }
  for (const Access& access : event.accesses) {
    if (access.role == Access::Role::working_memory) {
      written_.erase(paid(access.bytes));
    } else if (access.writes()) {
      step.transfer() != nullptr&& event.strays.empty() ? copy_state(*step.transfer())
                                                        : written_.insert(paid(access.bytes));
    }
  }
  const bool is_transfer = step.transfer() != nullptr;
  std::deque<Event>& running = is_transfer ? transfers_ : operations_;
  running.push_back(std::move(event));
  keep_latest(running, is_transfer ? chip_.transfers_in_flight : chip_.kernels_in_flight);
}

/// A transfer moves padding along with a tensor. That is harmless until an operation reads it.
void Trace::copy_state(const Transfer& transfer) {
  const ByteRange source = transfer.source, destination = transfer.destination;
  const auto rest = [source](std::int64_t from) { return ByteRange{source.region, from, source.end() - from}; };
  std::vector<ByteRange> gaps;
  for (auto start = find_unwritten(source); start;) {
    const std::int64_t end = written_.find_present(rest(*start)).value_or(source.end());
    gaps.push_back({destination.region, destination.offset + *start - source.offset, end - *start});
    budget_.spend(8 * sizeof(ByteRange));
    start = written_.find_absent(rest(end));
  }
  written_.insert(paid(destination));
  for (const ByteRange& gap : gaps) written_.erase(gap);
}

std::optional<std::int64_t> Trace::find_unwritten(const Lattice& bytes) {
  return is_constant(bytes.hull().region) ? std::nullopt : written_.find_absent(paid(bytes));
}

std::optional<std::int64_t> Trace::find_live(const Lattice& bytes) {
  return memory_.live.empty() ? std::nullopt : live_.find_present(paid(bytes));
}

const HostTensor* Trace::live_tensor_at(ByteRange bytes) {
  budget_.spend(std::ssize(memory_.live));
  const auto found = std::ranges::find_if(
      memory_.live, [bytes](const HostTensor& tensor) { return intersection(tensor.bytes, bytes).size > 0; });
  return found == memory_.live.end() ? nullptr : &*found;
}

std::optional<std::int64_t> Trace::find_shared(const Lattice& a, const Lattice& b) {
  const ByteRange common = intersection(a.hull(), b.hull());
  if (common.size == 0) return std::nullopt;
  if (a.runs() == 1 && b.runs() == 1) return common.offset;
  scratch_.insert(paid(a));
  const auto found = scratch_.find_present(paid(b));
  scratch_.erase(paid(a));
  return found;
}

Lattice Trace::paid(const Lattice& bytes) {
  budget_.spend(ByteSet::work_for(bytes));
  return bytes;
}

}  // namespace opgate::detail::stream
