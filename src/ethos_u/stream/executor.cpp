#include "ethos_u/stream/executor.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "ethos_u/evaluator/primitive.hpp"
#include "ethos_u/stream/footprint.hpp"
#include "ethos_u/stream/weights.hpp"

namespace opgate::detail::stream {
namespace {

using evaluator::Filter;

std::span<const std::byte> bytes_at(ByteRange range, const Regions& regions) {
  return range.size == 0 ? std::span<const std::byte>{} : regions[range.region].bytes.subspan(range.offset, range.size);
}

void require_affordable(const Stream& stream) {
  constexpr std::int64_t per_weight = 16;
  std::int64_t steps = 0;
  std::int64_t peak = 0;
  const auto spend = [&steps](std::int64_t count, std::int64_t each) {
    steps = saturating_add(steps, saturating_mul(count, each));
  };
  for (const Step& step : stream.steps) {
    if (const Transfer* transfer = step.transfer()) spend(transfer->source.size, 1);
    const Operation* operation = step.operation();
    if (operation == nullptr) continue;
    spend(evaluator::steps_of(operation->primitive), 1);
    peak = std::max(peak, evaluator::working_bytes(operation->primitive));
    for (int core = 0; has_weights(operation->primitive.type) && core < operation->core_count; ++core) {
      spend(WeightOrder{*operation, core, stream.hardware}.size(), per_weight);
      spend(operation->cores[core].weights.size + operation->cores[core].scales.size, per_weight);
    }
  }
  evaluator::require_within_limits(peak, steps);
}

std::vector<std::byte> read_dense(const FeatureMap& map, const Placement& placement, const Regions& regions) {
  const std::int64_t size = element_size(map.type);
  const std::byte* memory = regions[map.buffer].bytes.data();
  std::vector<std::byte> dense(elements_of(map) * size);
  evaluator::for_each_strip(map, placement, 0, evaluator::pixels_of(map), [&](const evaluator::Strip& strip) {
    for (std::int64_t x = 0; x < strip.pixels; ++x) {
      std::memcpy(&dense[((strip.pixel + x) * map.depth + strip.channel) * size],
                  memory + strip.offset + x * map.column_stride, strip.channels * size);
    }
  });
  return dense;
}

}  // namespace

/// Decoded filters, known by all that they are made from. An address will do only for constants, since transfers reuse
/// a buffer.
class FilterCache {
 public:
  const Filter& get(const Operation& operation, const Regions& regions, const Hardware& hardware) {
    make_key(operation, regions);
    if (const auto found = kept_.find(key_); found != kept_.end()) return found->second;

    std::array<CoreBytes, 2> cores;
    std::ranges::transform(operation.cores, cores.begin(), [&regions](const CoreConstants& core) {
      return CoreBytes{bytes_at(core.weights, regions), bytes_at(core.scales, regions)};
    });
    Filter filter = read_filter(operation, cores, hardware);
    const std::int64_t size = std::ssize(key_) + filter.bytes();
    if (size > room_) return passing_.emplace(std::move(filter));
    room_ -= size;
    return kept_.emplace(key_, std::move(filter)).first->second;
  }

 private:
  void make_key(const Operation& operation, const Regions& regions) {
    const Primitive& primitive = operation.primitive;
    const Kernel& kernel = primitive.kernel;
    key_.clear();
    const auto append = [this](std::span<const std::byte> bytes) {
      key_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    };
    const auto append_numbers = [&append](auto... numbers) {
      const std::array all{static_cast<std::int64_t>(numbers)...};
      append(std::as_bytes(std::span{all}));
    };
    append_numbers(primitive.type, primitive.input.type, primitive.input.depth, primitive.output.depth, kernel.size.h,
                   kernel.size.w, kernel.dilation.h, kernel.dilation.w, primitive.rounding, operation.modes.truncates,
                   operation.block.depth, operation.part_kernel_first, operation.core_count);
    for (const CoreConstants& core : operation.cores) {
      for (const ByteRange range : {core.weights, core.scales}) {
        const std::span<const std::byte> bytes = bytes_at(range, regions);
        const bool constant = bytes.empty() || regions[range.region].writable == nullptr;
        append_numbers(bytes.size(), constant ? reinterpret_cast<std::uintptr_t>(bytes.data()) : 0);
        if (!constant) append(bytes);
      }
    }
  }

  std::map<std::string, Filter> kept_;  // A hash would read all of a long key.
  std::optional<Filter> passing_;
  std::string key_;
  std::int64_t room_ = std::int64_t{1} << 29;
};

struct Executor::State {
  const Stream& stream;
  std::vector<std::byte> shared{};  ///< Only its tables are modelled.
  FilterCache filters{};
  const Filter* filter = nullptr;  ///< Of the latest conv or depthwise.
  evaluator::Workspace workspace{};

  Region region(int index, const Regions& regions) {
    return index == shared_buffer ? Region::read_write(shared) : regions[index];
  }

  /// Finds every fault that does not depend on the values.
  void prepare(const Step& step, const Regions& regions) {
    const Operation* operation = step.operation();
    if (operation != nullptr && operation->unmodelled != nullptr) {
      throw Error(ErrorCode::not_modelled, std::string{"it uses "} + operation->unmodelled + ", which is not modelled");
    }
    for_each_access(step, [&](const Access& access) {
      const ByteRange hull = access.bytes.hull();
      const Region memory = region(hull.region, regions);
      const bool inside = hull.offset >= 0 && hull.end() <= std::ssize(memory.bytes);
      if (inside && (memory.writable != nullptr || !access.writes())) return;
      throw Error(ErrorCode::damaged,
                  "it takes bytes " + std::to_string(hull.offset) + " to " + std::to_string(hull.end() - 1) + " of " +
                      region_name(hull.region) + " for its " + access.name() + ", but " +
                      (inside ? "it may only read them" : "there are only " + std::to_string(memory.bytes.size())));
    });
    if (operation != nullptr && has_weights(operation->primitive.type))
      filter = &filters.get(*operation, regions, stream.hardware);
  }

  void run(const Transfer& transfer, const Regions& regions) {
    if (transfer.source.size == 0) return;
    std::memmove(region(transfer.destination.region, regions).writable + transfer.destination.offset,
                 region(transfer.source.region, regions).bytes.data() + transfer.source.offset, transfer.source.size);
  }

  void run(const Operation& operation, const Regions& regions) {
    const Primitive& primitive = operation.primitive;
    evaluator::Job job{.primitive = primitive,
                       .input = {regions[primitive.input.buffer].bytes.data(), operation.input},
                       .input2 = {regions[primitive.input2.buffer].bytes.data(), operation.input2},
                       .output = {regions[primitive.output.buffer].writable, operation.output},
                       .filter = filter,
                       .modes = operation.modes};
    if (operation.scalar) job.input2.memory = reinterpret_cast<const std::byte*>(&*operation.scalar);
    if (operation.uses_table()) job.table = &shared[primitive.table];
    evaluator::run(job, workspace);
  }
};

Executor::Executor(const Stream& stream) : state_(std::make_unique<State>(State{stream})) {
  require_affordable(stream);
}
Executor::Executor(Executor&&) noexcept = default;
Executor& Executor::operator=(Executor&&) noexcept = default;
Executor::~Executor() = default;

void Executor::run(const Regions& regions, const Observer& after, const Observer& before) {
  const Stream& stream = state_->stream;
  state_->shared.assign(stream.hardware.shared_buffer.bytes(), std::byte{});
  for (std::size_t index = 0; index < stream.steps.size(); ++index) {
    const Step& step = stream.steps[index];
    if (step.wait() != nullptr) continue;
    const Operation* operation = step.operation();
    // What an observer throws is its own affair.
    const auto as_this_step = [&](auto work) {
      try {
        work();
      } catch (const Error& error) {
        const std::string subject = "the " +
                                    std::string{operation != nullptr ? name(operation->primitive.type) : "transfer"} +
                                    " at byte " + std::to_string(step.position) + " of the commands";
        throw StepError(error.within(subject), index, dynamic_cast<const evaluator::UnknownResult*>(&error) != nullptr);
      }
    };
    as_this_step([&] { state_->prepare(step, regions); });
    if (before) before(index);
    as_this_step(
        [&] { operation != nullptr ? state_->run(*operation, regions) : state_->run(*step.transfer(), regions); });
    if (after) after(index);
  }
}

const Filter& Executor::filter() const { return *state_->filter; }

std::vector<std::byte> read_input(const Operation& operation, const Regions& regions) {
  return read_dense(operation.primitive.input, operation.input, regions);
}

std::vector<std::byte> read_input2(const Operation& operation, const Regions& regions) {
  const FeatureMap& map = operation.primitive.input2;
  if (!operation.scalar) return read_dense(map, operation.input2, regions);
  const auto bytes = std::as_bytes(std::span{&*operation.scalar, 1}).first(element_size(map.type));
  return {bytes.begin(), bytes.end()};
}

std::vector<std::byte> read_output(const Operation& operation, const Regions& regions) {
  return read_dense(operation.primitive.output, operation.output, regions);
}

}  // namespace opgate::detail::stream
