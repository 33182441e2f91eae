#include "ethos_u/backend/tactics.hpp"

#include <algorithm>

#include "ethos_u/backend/blocks.hpp"
#include "ethos_u/backend/cascade.hpp"
#include "ethos_u/compiled/container.hpp"

namespace opgate::detail::backend {
namespace {

/// An operation's commands have to be stored and fetched, which the timing model leaves out.
constexpr double cycles_for_commands = 100;

/// The share of the first transfer that the operation before it is not expected to hide.
constexpr double exposed_share = 0.5;

/// A copy must gain this much, or weights that are read only once would seem to gain by it.
constexpr double transfer_margin = 1.1;

std::vector<std::int64_t> key_of(const stream::Operation& operation, int depth) {
  const Primitive& primitive = operation.primitive;
  const Kernel& kernel = primitive.kernel;
  const stream::ByteRange& weights = operation.cores[0].weights;
  std::vector<std::int64_t> key;
  const auto add = [&key](auto... numbers) { (key.push_back(static_cast<std::int64_t>(numbers)), ...); };
  add(depth, primitive.type, primitive.function, operation.reads_input2(), weights.region, weights.size, kernel.size.h,
      kernel.size.w, kernel.stride.h, kernel.stride.w, kernel.dilation.h, kernel.dilation.w);
  for (const FeatureMap& map : {primitive.input, primitive.input2, primitive.output})
    add(map.buffer, map.type, map.height, map.width, map.depth);
  return key;
}

}  // namespace

Primitive slice_of(Primitive primitive, std::int32_t first, std::int32_t channels) {
  primitive.output.offset += first * element_size(primitive.output.type);
  primitive.output.depth = channels;
  Weights& weights = primitive.weights;
  weights.values += first * taps_of(primitive);
  weights.biases += first * std::int64_t{sizeof(std::int64_t)};
  weights.multipliers += first * std::int64_t{sizeof(std::uint32_t)};
  weights.shifts += first;
  return primitive;
}

Tactics::Tactics(const Flow& flow, Setting& setting) : flow_(flow), setting_(setting) {
  for (std::size_t index = 0; index < flow.tasks.size(); ++index) {
    const Task& task = flow.tasks[index];
    if (task.on_npu() && has_weights(task.primitive.type))
      ++sharing_.try_emplace(Filters::identity_of(task.primitive), Sharing{index}).first->second.tasks;
  }
}

bool Tactics::may_slice(std::size_t task) const {
  const Primitive& primitive = flow_.tasks[task].primitive;
  return primitive.type == PrimitiveType::conv && sharing_.at(Filters::identity_of(primitive)).tasks == 1;
}

Tactic Tactics::of(std::size_t task, Cut cut) {
  const auto [entry, fresh] = found_.try_emplace({task, cut.rows, cut.slices});
  if (!fresh) return entry->second;
  const Primitive& primitive = flow_.tasks[task].primitive;
  if (!has_weights(primitive.type)) return entry->second = search(task, {cut.rows}, 0);
  // The order of the weights depends on the block's depth, so all who share them must agree on that.
  const Sharing sharing = sharing_.at(Filters::identity_of(primitive));
  const int depth = sharing.tasks > 1 ? search(sharing.first_task, {.slices = 1}, 0).block.depth : 0;
  return entry->second = search(task, cut, depth);
}

Tactic Tactics::search(std::size_t task, Cut cut, int depth) {
  const Primitive& whole = flow_.tasks[task].primitive;
  const Hardware& chip = setting_.chip;
  const timing::MemorySystem& system = setting_.system;
  const FeatureMap& output = whole.output;
  const std::int32_t rows = cut.rows > 0 ? std::min(cut.rows, output.height) : output.height;
  const std::int64_t step = std::int64_t{evaluator::brick_depth} * chip.cores;
  Tactic tactic{.channels = static_cast<std::int32_t>(std::min<std::int64_t>(
                    evaluator::round_up(ceil_div(output.depth, std::max(cut.slices, 1)), step), output.depth))};
  const std::int64_t filter_bytes = has_weights(whole.type) ? setting_.filters.estimate(whole) : 0;
  const std::int64_t slice_bytes = aligned(filter_bytes * tactic.channels / output.depth);

  stream::Operation operation = operation_of(
      slice_of(stripe_of(whole, (output.height - rows) / 2, rows), 0, tactic.channels), setting_.constants, chip);
  const int sram = system.has_dedicated_sram() ? regions::staging : regions::arena;
  const auto to_region = [&](FeatureMap& map) {
    const auto is_staged = [this](const Buffer& buffer) {
      return buffer.tensor == no_tensor && buffer.bytes <= setting_.staging_bytes / 2;
    };
    map.buffer = map.buffer == constant_buffer          ? regions::constants
                 : is_staged(flow_.buffers[map.buffer]) ? sram
                                                        : regions::arena;
  };
  for_each_input(operation.primitive, to_region);
  to_region(operation.primitive.output);
  operation.cores[0].weights = {cut.slices > 0 ? sram : regions::constants, 0, slice_bytes};

  const auto [entry, fresh] = blocks_.try_emplace(key_of(operation, depth));
  if (fresh) {
    const double cycles = choose_block(operation, chip, system, depth);
    entry->second = {operation.block, cycles};
  }
  tactic.block = entry->second.first;

  const std::int64_t slices = ceil_div(output.depth, tactic.channels);
  const double work = entry->second.second * output.height / rows * output.depth / tactic.channels;
  tactic.cycles = work + cycles_for_commands * static_cast<double>(slices * ceil_div(output.height, rows));
  if (cut.slices == 0) return tactic;
  const timing::Memory& source = system.memory_of(regions::constants);
  const double transfer =
      transfer_margin * static_cast<double>(slice_bytes) / source.bytes_per_cycle + source.read_latency;
  const double waiting = std::max(transfer - work / static_cast<double>(slices), 0.0);
  tactic.cycles += std::max(exposed_share * transfer, waiting) + static_cast<double>(slices - 1) * waiting +
                   cycles_for_commands * static_cast<double>(slices);
  tactic.weight_room = std::min<std::int64_t>(slices, 2) * slice_bytes;
  return tactic;
}

}  // namespace opgate::detail::backend
