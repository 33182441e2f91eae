#include "ethos_u/timing/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <variant>

#include "ethos_u/timing/operation_cost.hpp"

namespace opgate::detail::timing {
namespace {

/// A part of the NPU that does its jobs in order.
class Queue {
 public:
  /// When at most `unfinished` of the latest jobs are left.
  double down_to(std::size_t unfinished) const {
    return unfinished < ends_.size() ? ends_[ends_.size() - 1 - unfinished] : 0;
  }

  void add(double end) { ends_.push_back(end); }

 private:
  std::vector<double> ends_;
};

class Timeline {
 public:
  Timeline(const Hardware& chip, const MemorySystem& system) : chip_(&chip), system_(&system) {}

  StepTime operator()(const stream::Wait& wait) {
    const Queue& queue = wait.what == stream::Wait::For::transfers ? transfers_ : operations_;
    now_ = std::max(now_, queue.down_to(static_cast<std::size_t>(wait.unfinished)));
    return {};
  }

  StepTime operator()(const stream::Operation& operation) {
    const OperationCost cost = cost_of(operation, *chip_, *system_);
    const double start = start_in(operations_, chip_->kernels_in_flight);
    // It follows straight on if that leaves the last one time to finish, and the stream lets it.
    const bool overlaps = start > now_ && operation.block_dependency == most_block_overlap;
    const double overhead = overlaps ? 0 : cost.fill_and_drain;
    const double work = std::max(cost.macs, cost.output);
    Pace pace{start + work + overhead, overhead > work ? "latency" : cost.macs > cost.output ? "MACs" : "output unit"};
    for (std::size_t port = 0; port < cost.ports.size(); ++port) {
      if (cost.ports[port] > 0) pace.hold_until(occupy(port, start, cost.ports[port]), system_->ports[port].name);
    }
    return finish(operations_, pace);
  }

  /// It shares each port with the operations, so it delays those that need all of a port's time.
  StepTime operator()(const stream::Transfer& transfer) {
    const double start = start_in(transfers_, chip_->transfers_in_flight);
    Pace pace{start, "latency"};
    const auto use = [&](const stream::ByteRange& range, int Memory::*latency) {
      if (range.region == stream::shared_buffer) return;
      const Memory& memory = system_->memory_of(range.region);
      const double cycles = static_cast<double>(range.size) / memory.bytes_per_cycle;
      occupy(system_->port_of(range.region), start, cycles);
      pace.hold_until(start + cycles + memory.*latency, cycles < memory.*latency ? "latency" : memory.name);
    };
    use(transfer.source, &Memory::read_latency);
    use(transfer.destination, &Memory::write_latency);
    return finish(transfers_, pace);
  }

 private:
  static constexpr int most_block_overlap = 3;

  /// When a step ends, and what keeps it from ending sooner.
  struct Pace {
    double end;
    std::string_view limit;

    void hold_until(double time, std::string_view cause) {
      if (time > end) *this = {time, cause};
    }
  };

  /// The commands stall until the queue has room. The job then starts once the one before it is done.
  double start_in(const Queue& queue, int capacity) {
    now_ = std::max(now_, queue.down_to(static_cast<std::size_t>(capacity - 1)));
    return std::max(now_, queue.down_to(0));
  }

  /// Returns when the port has moved this and all that was asked of it before.
  double occupy(std::size_t port, double start, double cycles) {
    return port_free_[port] = std::max(port_free_[port], start) + cycles;
  }

  StepTime finish(Queue& queue, const Pace& pace) {
    constexpr double longest = 1e14;  // Over a day, and far from overflow however many segments are added up.
    queue.add(pace.end);
    const std::int64_t before = end_;
    end_ = std::max<std::int64_t>(end_, std::llround(std::min(pace.end, longest)));
    return {end_ - before, pace.limit};
  }

  const Hardware* chip_;
  const MemorySystem* system_;
  Queue operations_;
  Queue transfers_;
  std::array<double, MemorySystem::port_count> port_free_{};
  double now_ = 0;        ///< When the next command is read.
  std::int64_t end_ = 0;  ///< When every step so far is done.
};

}  // namespace

std::vector<StepTime> time_steps(const stream::Stream& stream, const MemorySystem& system) {
  Timeline timeline{stream.hardware, system};
  std::vector<StepTime> times;
  times.reserve(stream.steps.size());
  for (const stream::Step& step : stream.steps) times.push_back(std::visit(timeline, step.action));
  return times;
}

}  // namespace opgate::detail::timing
