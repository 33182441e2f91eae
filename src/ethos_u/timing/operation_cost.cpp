#include "ethos_u/timing/operation_cost.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace opgate::detail::timing {
namespace {

using stream::Operation;

/// A part of a feature map. Its sizes are real numbers so that no product of an untrusted stream's can overflow.
struct Box {
  double height = 1;
  double width = 1;
  double depth = 1;

  double plane() const { return height * width; }
  double volume() const { return plane() * depth; }
};

template <class Shaped>
Box box_of(const Shaped& shaped) {
  return {static_cast<double>(shaped.height), static_cast<double>(shaped.width), static_cast<double>(shaped.depth)};
}

double pieces(double whole, double piece) { return std::ceil(whole / piece); }
double round_up(double value, double step) { return pieces(value, step) * step; }

Box pieces(const Box& whole, const Box& piece) {
  return {pieces(whole.height, piece.height), pieces(whole.width, piece.width), pieces(whole.depth, piece.depth)};
}

Box within(const Box& box, const Box& bounds) {
  return {std::min(box.height, bounds.height), std::min(box.width, bounds.width), std::min(box.depth, bounds.depth)};
}

double bytes_each(const FeatureMap& map) { return bit_width(map.type) / 8.0; }

/// Cycles for each result, for one core of 32, 64, 128 and 256 MACs.
using Rates = std::array<double, 4>;

namespace rates {

constexpr Rates unary_int32{2, 1, 0.75, 0.625};
constexpr Rates binary_int32{3, 1.5, 1.25, 1.125};
constexpr Rates widening_mul{3, 1.5, 0.75, 0.5};
constexpr Rates wide_product{3, 1.5, 0.75, 0.375};
constexpr Rates add{6, 3, 1.5, 0.75};
constexpr Rates max_pool{1, 0.5, 0.25, 0.125};
constexpr Rates plain{2, 1, 0.5, 0.25};
constexpr Rates lookup{1, 1, 1, 1};

}  // namespace rates

class Costing {
 public:
  Costing(const Operation& operation, const Hardware& chip, const MemorySystem& system)
      : operation_(operation), primitive_(operation.primitive), chip_(chip), system_(system) {}

  OperationCost cost() && {
    cost_.output =
        output_rate() * stored(primitive_.output, elementwise() ? operation_.output.layout : Layout{}).volume();
    const double last_write = write(stored(primitive_.output, operation_.output.layout).volume());
    const double first_read = elementwise() ? read_operands() : walk_windows();
    cost_.fill_and_drain = first_read + last_write + std::min(cost_.macs, cost_.output) / blocks().volume();
    return cost_;
  }

 private:
  using Layout = stream::Layout;

  bool sums_depth() const {
    return primitive_.type == PrimitiveType::conv || primitive_.type == PrimitiveType::reduce_sum;
  }
  bool elementwise() const { return !has_window(primitive_.type) && !sums_depth(); }

  Box block() const { return within(box_of(operation_.block), box_of(primitive_.output)); }
  Box blocks() const { return pieces(box_of(primitive_.output), block()); }

  /// Bricks are read and written whole.
  static Box stored(const FeatureMap& map, Layout layout) {
    Box box = box_of(map);
    if (layout == Layout::brick) box.depth = round_up(box.depth, evaluator::brick_depth);
    return box;
  }

  double output_rate() const {
    const auto size = static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(chip_.macs / chip_.cores / 32)));
    const double floor = primitive_.function == OutputFunction::clamp ? 0 : rates::lookup.at(size);
    return std::max(arithmetic_rates().at(size), floor) / chip_.cores;
  }

  const Rates& arithmetic_rates() const {
    if (elementwise() && primitive_.input.type == DataType::int32) {
      return is_binary(primitive_.type) ? rates::binary_int32 : rates::unary_int32;
    }
    switch (primitive_.type) {
      case PrimitiveType::mul:
        return primitive_.output.type == DataType::int32 ? rates::widening_mul : rates::wide_product;
      case PrimitiveType::add:
      case PrimitiveType::sub: return rates::add;
      case PrimitiveType::max_pool: return rates::max_pool;
      default: return !elementwise() && operation_.accumulator_bits > 32 ? rates::wide_product : rates::plain;
    }
  }

  /// Counts the MACs' steps and what they read. Returns the cycles until the first block has its input.
  double walk_windows() {
    const Kernel& kernel = primitive_.kernel;
    const Box input = stored(primitive_.input, operation_.input.layout);
    const Box window = input_block();
    double steps = 0;
    double sub_kernels = 0;
    // A large kernel is walked as so many whole sub-kernels and what is left at the edges.
    const auto parts = [this](int size) {
      return std::array{std::pair{size / chip_.sub_kernel, chip_.sub_kernel},
                        std::pair{size % chip_.sub_kernel > 0 ? 1 : 0, size % chip_.sub_kernel}};
    };
    for (const auto& [down, rows] : parts(kernel.size.h)) {
      for (const auto& [across, columns] : parts(kernel.size.w)) {
        sub_kernels += 1.0 * down * across;
        steps += 1.0 * down * across * cycles_of_sub_kernel(rows * columns, window.depth);
      }
    }
    const double share_of_blocks = pieces(box_of(primitive_.output), micro_block()).volume() / micro_blocks().volume();
    cost_.macs = steps * share_of_blocks / chip_.cores;

    // Nothing is kept from one block to the next: the input comes again for each block of output channels that sums
    // over it, and the weights come again for each block of the plane.
    for (const stream::CoreConstants& core : operation_.cores) {
      for (const stream::ByteRange& range : {core.weights, core.scales}) {
        occupy(range.region, static_cast<double>(range.size) * blocks().plane());
      }
    }
    const double passes = sub_kernels * blocks().plane() * (sums_depth() ? blocks().depth : 1);
    return read(primitive_.input, operation_.input.layout, window,
                within(window, input).plane() * input.depth * passes);
  }

  /// What one block of output needs at a time.
  Box input_block() const {
    const Kernel& kernel = primitive_.kernel;
    const double upscale = operation_.modes.upscale == stream::Upscale::none ? 1 : 2;
    const auto span = [&](double outputs, double stride, double size, double dilation, double step) {
      const double reach = std::min<double>((size - 1) * dilation + 1, chip_.sub_kernel);
      return round_up(((outputs - 1) * stride + reach) / upscale, step);
    };
    const Box whole = box_of(operation_.block);
    Box box{span(whole.height, kernel.stride.h, kernel.size.h, kernel.dilation.h, chip_.micro_block.height),
            span(whole.width, kernel.stride.w, kernel.size.w, kernel.dilation.w, chip_.micro_block.width), whole.depth};
    if (sums_depth()) {
      const bool int16 = primitive_.input.type == DataType::int16;
      const double most = int16 || operation_.part_kernel_first ? 16 : 32;
      box.depth = round_up(std::min<double>(primitive_.input.depth, most), int16 ? 4 : 8);
    }
    return box;
  }

  /// A convolution along one row lays a square micro-block flat.
  Box micro_block() const {
    const Box micro = box_of(chip_.micro_block);
    const bool along_row = primitive_.type == PrimitiveType::conv && primitive_.output.height == 1 &&
                           primitive_.output.width % 2 == 0 && primitive_.kernel.size.h == 1;
    return along_row ? Box{1, micro.plane(), micro.depth} : micro;
  }

  Box micro_blocks() const { return pieces(block(), micro_block()); }

  /// For one block, on one core. A step applies one tap, or a few, to every micro-block of the plane in 4 cycles
  /// each, but is never quicker than the loading of its weights.
  double cycles_of_sub_kernel(double taps, double input_block_depth) const {
    const Box count = micro_blocks();
    const double bytes = bytes_each(primitive_.input);
    const double weight_load = 4.0 * chip_.micro_block.depth;
    if (primitive_.type == PrimitiveType::depthwise) {
      return std::max(weight_load, 4 * count.plane() * bytes) * pieces(taps, 4) * count.depth;
    }
    if (!sums_depth()) return std::max(taps, 4.0) * count.volume() * (chip_.macs == 32 ? 1 : 4 * bytes);
    const double depth = std::min<double>(input_block_depth, primitive_.input.depth);
    const double steps = operation_.part_kernel_first ? pieces(taps * bytes, 4) * pieces(depth, 8) : taps;
    return std::max(weight_load, 4 * count.plane()) * steps * count.depth * pieces(primitive_.input.depth, depth);
  }

  /// A broadcast operand is fetched again for each block, unless it is one value.
  double read_operands() {
    const auto read_operand = [this](const FeatureMap& map, Layout layout) {
      const double elements = box_of(map).volume() == 1 ? 1 : stored(primitive_.output, layout).volume();
      return read(map, layout, box_of(operation_.block), elements);
    };
    const double first = read_operand(primitive_.input, operation_.input.layout);
    return operation_.reads_input2() ? std::max(first, read_operand(primitive_.input2, operation_.input2.layout))
                                     : first;
  }

  /// Both return the cycles for one block.
  double read(const FeatureMap& map, Layout layout, const Box& part, double elements) {
    const bool whole_pixels = part.depth == map.depth;
    const double run =
        layout == Layout::brick ? evaluator::brick_depth * part.width : part.depth * (whole_pixels ? part.width : 1);
    return system_.memory_of(map.buffer).read_latency + move(map, part, run, elements);
  }

  /// Each core writes at most a brick's depth at a time.
  double write(double elements) {
    const FeatureMap& map = primitive_.output;
    const Box part = box_of(operation_.block);
    const double channels = evaluator::brick_depth * chip_.cores;
    double run = std::min(channels, part.depth);
    if (operation_.output.layout == Layout::brick) {
      run = channels * part.width;
    } else if (part.depth == map.depth && part.depth <= evaluator::brick_depth) {
      run = part.depth * part.width;
    }
    return system_.memory_of(map.buffer).write_latency + move(map, part, run, elements);
  }

  /// Elements come in runs of adjacent ones, and a run that is shorter than a burst takes as long as a burst.
  double move(const FeatureMap& map, const Box& part, double run, double elements) {
    const Memory& memory = system_.memory_of(map.buffer);
    const double bytes_charged = std::max(bytes_each(map), memory.burst_bytes / run);
    occupy(map.buffer, elements * bytes_charged);
    return within(part, box_of(map)).volume() * bytes_charged / memory.bytes_per_cycle;
  }

  void occupy(int region, double bytes) {
    cost_.ports[system_.port_of(region)] += bytes / system_.memory_of(region).bytes_per_cycle;
  }

  const Operation& operation_;
  const Primitive& primitive_;
  const Hardware& chip_;
  const MemorySystem& system_;
  OperationCost cost_;
};

}  // namespace

OperationCost cost_of(const stream::Operation& operation, const Hardware& chip, const MemorySystem& system) {
  return Costing{operation, chip, system}.cost();
}

}  // namespace opgate::detail::timing
