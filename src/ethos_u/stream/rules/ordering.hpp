#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>

#include <opgate/core/rule_info.hpp>

#include "ethos_u/stream/blocks.hpp"
#include "ethos_u/stream/trace.hpp"

/// The NPU starts a step before the earlier ones have finished, unless the stream tells it to wait.
namespace opgate::detail::stream::rules {

/// Fails if the event and one of the latest `count` that are running touch the same byte, and either writes it.
inline Result require_apart(const Trace::Event& event, const std::deque<Trace::Event>& running, int count,
                            Trace& trace) {
  for (auto other = running.rbegin(); other != running.rend() && count-- > 0; ++other) {
    for (const Access& own : event.accesses) {
      for (const Access& theirs : other->accesses) {
        const auto byte = own.writes() || theirs.writes() ? trace.find_shared(own.bytes, theirs.bytes) : std::nullopt;
        if (!byte) continue;
        return fail("byte {} of {} is in its {}, and in the {} of the unfinished step at byte {} of the commands",
                    *byte, region_name(own.bytes.hull().region), own.name(), theirs.name(), other->step->position);
      }
    }
  }
  return pass();
}

struct WaitsForTransfers {
  static constexpr std::string_view
      id = "stream.dma-wait",
      doc = "A step must wait for any transfer that writes what it uses, or reads what it writes.",
      why = "Transfers run beside the steps that follow them, so the result would depend on timing.",
      remedy = "Put a DMA_WAIT before the step.";
  Result operator()(const Trace::Event& event, Trace& trace) const {
    // A transfer starts only when there is room for it, so the oldest has then finished.
    const int others = trace.chip().transfers_in_flight - (event.step->transfer() != nullptr ? 1 : 0);
    return require_apart(event, trace.transfers(), others, trace);
  }
};

struct WaitsForOperations {
  static constexpr std::string_view
      id = "stream.kernel-wait",
      doc = "A transfer must wait for any operation that writes what it uses, or reads what it writes.",
      why = "Operations run beside the transfers that follow them, so the result would depend on timing.",
      remedy = "Put a KERNEL_WAIT before the transfer.";
  Result operator()(const Trace::Event& event, Trace& trace) const {
    if (event.step->transfer() == nullptr) return pass();
    return require_apart(event, trace.operations(), trace.chip().kernels_in_flight, trace);
  }
};

struct BlockDependency {
  static constexpr std::string_view
      id = "stream.block-dependency",
      doc =
          "An operation must not start while the one before it has still to write its first input, or still needs a "
          "table that it will destroy.",
      why = "BLOCKDEP says how many blocks of the earlier operation may be unfinished when the next one starts.",
      remedy = "Lower BLOCKDEP; 0 is always safe.";
  Result operator()(const Trace::Event& event, Trace& trace) const {
    const Operation* operation = event.step->operation();
    if (operation == nullptr || operation->block_dependency == 0 || trace.operations().empty()) return pass();
    const Operation& earlier = *trace.operations().back().step->operation();
    if (earlier.uses_table() && operation->takes_table_banks(trace.chip())) {
      return fail("BLOCKDEP is {}, and it takes the banks of the earlier table", operation->block_dependency);
    }
    if (!event.strays.empty() || !trace.operations().back().strays.empty()) return pass();
    for (std::int32_t later = 0; later < operation->block_dependency; ++later) {
      if (!starts_by_reading(*operation, earlier, block_from_the_end(earlier, later), trace)) continue;
      return fail("BLOCKDEP is {}, and at most {} is safe", operation->block_dependency, later);
    }
    return pass();
  }

  static bool starts_by_reading(const Operation& operation, const Operation& earlier, const Part& block, Trace& trace) {
    const Part first = first_read(operation, trace.chip());
    bool found = false;
    for_each_lattice(earlier.primitive.output, earlier.output, block, [&](const Lattice& written) {
      const auto compare = [&](const Lattice& read) { found = found || trace.find_shared(written, read); };
      for_each_lattice(operation.primitive.input, operation.input, first, compare);
      if (operation.reads_input2()) for_each_lattice(operation.primitive.input2, operation.input2, first, compare);
    });
    return found;
  }
};

}  // namespace opgate::detail::stream::rules
