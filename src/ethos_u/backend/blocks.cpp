#include "ethos_u/backend/blocks.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <vector>

#include "ethos_u/evaluator/pixels.hpp"
#include "ethos_u/stream/blocks.hpp"
#include "ethos_u/timing/operation_cost.hpp"

namespace opgate::detail::backend {
namespace {

using evaluator::round_up;
using stream::Block;
using stream::Operation;

/// Whether fewer multipliers stand idle if a convolution takes several taps at a time, and fewer channels.
bool prefers_part_kernel_first(const Primitive& primitive, const Hardware& chip) {
  const std::int64_t bytes = element_size(primitive.input.type), depth = primitive.input.depth;
  const std::int64_t taps = std::int64_t{primitive.kernel.size.h} * primitive.kernel.size.w;
  const std::int64_t group = chip.input_micro_block.depth;
  return depth <= group || round_up(depth, group) * round_up(taps, 4 / bytes) <= round_up(depth, 32 / bytes) * taps;
}

/// The sides that cut `size` into equal parts, the longest first.
std::vector<int> sides_for(int size, int step, int most) {
  std::vector<int> sides;
  for (int side = static_cast<int>(std::min<std::int64_t>(round_up(size, step), most)); side > 0; side -= step) {
    if (side == step || ceil_div(size, side - step) > ceil_div(size, side)) sides.push_back(side);
  }
  return sides;
}

double cycles_of(const Operation& operation, const Hardware& chip, const timing::MemorySystem& system) {
  constexpr double for_traffic = 0.02;  // Other work may want the memory too.
  const timing::OperationCost cost = timing::cost_of(operation, chip, system);
  const auto [first, second] = cost.ports;
  return std::max({std::max(cost.macs, cost.output) + cost.fill_and_drain, first, second}) +
         for_traffic * (first + second);
}

}  // namespace

Operation operation_of(const Primitive& primitive, std::span<const std::byte> constants, const Hardware& chip) {
  Operation operation{.primitive = primitive, .core_count = chip.cores};
  const FeatureMap& second = primitive.input2;
  if (is_binary(primitive.type) && second.buffer == constant_buffer && elements_of(second) == 1 &&
      second.type != DataType::int32) {
    evaluator::with_element_type(second.type,
                                 [&]<class T>(T) { operation.scalar = load<T>(&constants[second.offset]); });
  }
  operation.part_kernel_first = primitive.type == PrimitiveType::conv && prefers_part_kernel_first(primitive, chip);
  const bool pools = has_window(primitive.type) && !has_weights(primitive.type);
  if (primitive.input.type == DataType::int16 && !pools) operation.accumulator_bits = 40;
  return operation;
}

bool set_block(Operation& operation, Block block, const Hardware& chip) {
  operation.block = block;
  const stream::BanksNeeded needed = stream::banks_needed(operation, chip);
  const std::int32_t end = chip.shared_buffer.usable_banks(operation.uses_table());
  const auto input_end = static_cast<std::int32_t>(Hardware::SharedBuffer::output_banks + needed.input);
  const auto accumulators_start = static_cast<std::int32_t>(end - needed.accumulators);
  operation.banks = {is_elementwise(operation.primitive.type) ? end : input_end, input_end, accumulators_start};
  return input_end + (operation.reads_input2() ? needed.input : 0) <= accumulators_start;
}

double choose_block(Operation& operation, const Hardware& chip, const timing::MemorySystem& system, int depth) {
  const FeatureMap& output = operation.primitive.output;
  const Block &micro = chip.micro_block, &most = chip.max_block;
  std::vector<int> depths{depth};
  if (depth == 0) {
    depths = sides_for(output.depth, evaluator::brick_depth, most.depth);
    const auto whole = static_cast<int>(round_up(output.depth, std::int64_t{micro.depth} * chip.cores));
    if (whole < depths.front()) depths.front() = whole;
  }
  const std::vector<int> heights = sides_for(output.height, micro.height, most.height);
  const std::vector<int> widths = sides_for(output.width, micro.width, most.width);

  Block best;
  double least = std::numeric_limits<double>::infinity();
  for (const int deep : depths) {
    auto width = widths.begin();
    // A higher block can only be narrower.
    for (const auto height : std::views::reverse(heights)) {
      while (width != widths.end() && !set_block(operation, {height, *width, deep}, chip)) ++width;
      if (width == widths.end()) break;
      if (const double cycles = cycles_of(operation, chip, system); cycles < least) {
        least = cycles;
        best = operation.block;
      }
    }
  }
  if (best == Block{} && depth != 0) return choose_block(operation, chip, system);
  set_block(operation, best, chip);
  return least;
}

}  // namespace opgate::detail::backend
