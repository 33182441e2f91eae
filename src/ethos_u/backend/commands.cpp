#include "ethos_u/backend/commands.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <utility>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/stream/check.hpp"
#include "ethos_u/stream/encode.hpp"

namespace opgate::detail::backend {
namespace {

using stream::ByteRange;
using stream::Operation;
using stream::Wait;

/// Which table each slot of the shared buffer holds.
class TableSlots {
 public:
  static constexpr std::int64_t slot_bytes = Hardware::SharedBuffer::table_slot_bytes;

  void clear() { held_ = {}; }

  std::optional<std::int64_t> find(ByteRange table) const {
    const auto found = std::ranges::find(held_, table);
    return found == held_.end() ? std::nullopt : std::optional{found - held_.begin()};
  }

  /// Tables of one slot take turns. A larger one starts at the first, as Vela's do.
  std::int64_t load(ByteRange table) {
    const std::int64_t slots = table.size / slot_bytes;
    const std::int64_t slot = slots > 1 ? 0 : next_;
    if (slot * slot_bytes < held_.front().size) held_.front() = {};
    std::fill_n(held_.begin() + slot, slots, ByteRange{});
    held_[slot] = table;
    next_ = (slot + slots) % std::ssize(held_);
    return slot;
  }

 private:
  std::array<ByteRange, Hardware::SharedBuffer::table_banks * Hardware::SharedBuffer::bank_bytes / slot_bytes> held_{};
  std::int64_t next_ = 0;
};

/// Constant feature maps that share bytes are stored together.
class ConstantMaps {
 public:
  explicit ConstantMaps(const Flow& flow) {
    std::map<std::int64_t, std::int64_t> ends;
    for (const Task& task : flow.tasks) {
      for_each_input(task.primitive, [&ends](const FeatureMap& map) {
        if (map.buffer != constant_buffer) return;
        std::int64_t& end = ends[map.offset / alignment * alignment];
        end = std::max(end, map.offset + reach_of(map));
      });
    }
    for (const auto& [start, end] : ends) {
      const bool joins = !ends_.empty() && start < ends_.rbegin()->second;
      std::int64_t& joined = joins ? ends_.rbegin()->second : ends_[start];
      joined = std::max(joined, end);
    }
  }

  /// From the program's constants to the file's.
  std::int64_t place(std::int64_t offset, std::span<const std::byte> program, ConstantRegion& region) const {
    const auto [start, end] = *std::prev(ends_.upper_bound(offset));
    return region.add(program.subspan(start, end - start)) + offset - start;
  }

 private:
  std::map<std::int64_t, std::int64_t> ends_;  ///< By their starts.
};

class SegmentWriter {
 public:
  SegmentWriter(const Plan& plan, std::int64_t base, Setting& setting, ConstantRegion& constants,
                const ConstantMaps& maps)
      : plan_(plan), base_(base), setting_(setting), constants_(constants), maps_(maps), encoder_(setting.chip) {}

  std::vector<std::byte> write(std::span<const Move> moves) && {
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (i > 0) encoder_.add(Wait{Wait::For::operations, 0});
      write(moves[i]);
      if (i + 1 < moves.size() && moves[i + 1].fetch == Move::Fetch::during_previous) fetch_weights(moves[i + 1]);
    }
    return std::move(encoder_).finish();
  }

 private:
  void write(const Move& move) {
    Operation operation = operation_of(plan_.flow, move, setting_);
    Primitive& primitive = operation.primitive;
    if (move.fetch == Move::Fetch::just_before) fetch_weights(move);
    if (has_weights(primitive.type)) place_weights(operation, move);
    if (operation.uses_table()) place_table(primitive);
    if (operation.takes_table_banks(setting_.chip)) tables_.clear();
    place(primitive.input, operation.input);
    if (operation.reads_input2()) place(primitive.input2, operation.input2);
    place(primitive.output, operation.output);
    if (const Result result = stream::check_precedent(operation); !result)
      throw Unprecedented{result.reason, plan_.flow.subgraph, primitive.source};
    if (std::exchange(transferring_, false)) encoder_.add(Wait{Wait::For::transfers, 0});
    encoder_.add(operation);
  }

  ByteRange address_of(BufferId claim) const {
    const std::int64_t bytes = plan_.claims[claim].bytes;
    const bool staged = plan_.arena.offsets[claim] == Allocation::unplaced;
    return staged ? ByteRange{regions::staging, plan_.staging.offsets[claim], bytes}
                  : ByteRange{regions::arena, base_ + plan_.arena.offsets[claim], bytes};
  }

  ByteRange stored(std::span<const std::byte> bytes) {
    return {regions::constants, constants_.add(bytes), std::ssize(bytes)};
  }

  void transfer(ByteRange source, ByteRange destination) {
    encoder_.add(stream::Transfer{source, destination});
    transferring_ = true;
  }

  /// The weights follow the scales in SRAM, and in the constants too unless another filter has one of them.
  void fetch_weights(const Move& move) {
    const EncodedFilter filter = setting_.filters.encode(operation_of(plan_.flow, move, setting_));
    const ByteRange scales = stored(filter.scales->bytes), weights = stored(filter.weights->bytes);
    const ByteRange whole = address_of(move.weights.value());
    if (scales.end() == weights.offset) return transfer({scales.region, scales.offset, whole.size}, whole);
    transfer(scales, {whole.region, whole.offset, scales.size});
    transfer(weights, {whole.region, whole.offset + scales.size, weights.size});
  }

  void place_weights(Operation& operation, const Move& move) {
    const EncodedFilter filter = setting_.filters.encode(operation);
    const auto place_streams = [&](const Streams& streams, std::int64_t skipped,
                                   ByteRange stream::CoreConstants::*part) {
      ByteRange start = move.weights ? address_of(*move.weights) : stored(streams.bytes);
      if (move.weights) start.offset += skipped;
      for (std::size_t core = 0; core < streams.cores.size(); ++core)
        operation.cores[core].*
            part = {start.region, start.offset + streams.cores[core].offset, streams.cores[core].size};
    };
    place_streams(*filter.scales, 0, &stream::CoreConstants::scales);
    place_streams(*filter.weights, std::ssize(filter.scales->bytes), &stream::CoreConstants::weights);
  }

  void place_table(Primitive& primitive) {
    const ByteRange table = stored(setting_.constants.subspan(primitive.table, table_bytes(primitive.output.type)));
    const std::optional<std::int64_t> held = tables_.find(table);
    const std::int64_t slot = held ? *held : tables_.load(table);
    primitive.table = setting_.chip.shared_buffer.table_address() + slot * TableSlots::slot_bytes;
    if (!held) transfer(table, {stream::shared_buffer, primitive.table, table.size});
  }

  /// Rows that pass the end of a ring are a second tile, at its start.
  void place(FeatureMap& map, stream::Placement& placement) {
    if (map.buffer == constant_buffer) {
      map.buffer = regions::constants;
      map.offset = maps_.place(map.offset, setting_.constants, constants_);
      return;
    }
    const ByteRange memory = address_of(plan_.owners[map.buffer]);
    if (const auto found = plan_.rings.find(map.buffer); found != plan_.rings.end()) {
      const Ring& ring = found->second;
      map.offset %= ring.rows * ring.row_bytes;
      if (const std::int64_t left = ring.rows - map.offset / ring.row_bytes; left < map.height) {
        placement.top_heights.fill(static_cast<std::int32_t>(left));
        placement.later_tiles[1] = memory.offset + map.offset % ring.row_bytes;
      }
    }
    map.buffer = memory.region;
    map.offset += memory.offset;
  }

  const Plan& plan_;
  std::int64_t base_;
  Setting& setting_;
  ConstantRegion& constants_;
  const ConstantMaps& maps_;
  stream::Encoder encoder_;
  TableSlots tables_;
  bool transferring_ = false;
};

}  // namespace

std::map<std::size_t, std::vector<std::byte>> commands_for(const Plan& plan, std::int64_t base, Setting& setting,
                                                           ConstantRegion& constants) {
  const ConstantMaps maps{plan.flow};
  const auto task_of = [&plan](const Move& move) -> const Task& { return plan.flow.tasks[move.stripe.task]; };
  std::map<std::size_t, std::vector<std::byte>> commands;
  for (auto move = plan.moves.begin(); move != plan.moves.end(); ++move) {
    if (task_of(*move).kind != Task::Kind::entry) continue;
    const auto end = std::ranges::find_if_not(move + 1, plan.moves.end(), &Task::on_npu, task_of);
    commands[task_of(*move).segment] = SegmentWriter{plan, base, setting, constants, maps}.write({move + 1, end});
  }
  return commands;
}

}  // namespace opgate::detail::backend
