#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/core/no_default.hpp>
#include <opgate/core/rule_info.hpp>

#include "ethos_u/stream/blocks.hpp"
#include "ethos_u/stream/weights.hpp"

/// What each step must be, whatever came before it.
namespace opgate::detail::stream::rules {

struct RegistersSet {
  static constexpr std::string_view id = "stream.unset-register",
                                    doc =
                                        "Each register that a step uses must have been set earlier in the same stream.",
                                    why = "The driver may reset the NPU between two streams, and may not.",
                                    remedy = "Set the register before the stream's first operation.";
  constexpr Result operator()(const Step& step, const Hardware& /*chip*/) const {
    return step.unset_register == nullptr ? pass() : fail("nothing has set {}", step.unset_register);
  }
};

struct KnownModes {
  static constexpr Kind kind = Kind::unsupported;
  static constexpr std::string_view
      id = "stream.unmodelled",
      doc = "An operation must use only modes whose results are known.",
      why = "opgate's model of the NPU is inferred from what Vela writes, and Vela never writes the others.",
      remedy = "Test this model on a board or on Arm's simulator, since opgate cannot run it.";
  constexpr Result operator()(const Operation& operation, const Hardware& /*chip*/) const {
    return operation.unmodelled == nullptr ? pass() : fail("it uses {}", operation.unmodelled);
  }
};

struct Aligned {
  static constexpr std::string_view
      id = "stream.alignment",
      doc =
          "The addresses, strides and lengths of bricks, weights, scales and transfers must be multiples of {bytes} "
          "bytes, and those of a linear feature map multiples of its element. An Ethos-U65 aligns only the transfers "
          "to and from its shared buffer.",
      why = "The NPU moves these in whole words of its bus.",
      remedy = "Place the data at such a multiple, and pad its length to one.";
  std::int64_t bytes = no_default;
  constexpr auto limits() const { return std::array{Limit{"bytes", bytes}}; }

  Result operator()(const Step& step, const Hardware& chip) const {
    Result result = pass();
    const auto require = [&result](const char* what, const char* whose, std::int64_t value, std::int64_t multiple) {
      if (result && value % multiple != 0)
        result = fail("the {} of its {} is {}, and no multiple of {}", what, whose, value, multiple);
    };
    const auto range = [&](const char* whose, ByteRange part) {
      require("address", whose, part.offset, bytes);
      require("length", whose, part.size, bytes);
    };
    const auto map = [&](const char* whose, const FeatureMap& elements, const Placement& placement) {
      const std::int64_t multiple = placement.layout == Layout::brick ? bytes : element_size(elements.type);
      for (int tile = 0; tile < 4; ++tile) require("address", whose, placement.base(elements, tile), multiple);
      for (const std::int64_t stride : {elements.row_stride, elements.column_stride, placement.brick_stride}) {
        require("stride", whose, stride, multiple);
      }
    };
    if (const Transfer* transfer = step.transfer()) {
      const bool every = chip.family == Hardware::Family::ethos_u55;
      if (every || transfer->source.region == shared_buffer) range("source", transfer->source);
      if (every || transfer->destination.region == shared_buffer) range("destination", transfer->destination);
    } else if (const Operation* operation = step.operation()) {
      map("input", operation->primitive.input, operation->input);
      if (operation->reads_input2()) map("second input", operation->primitive.input2, operation->input2);
      map("output", operation->primitive.output, operation->output);
      for (const CoreConstants& core : operation->cores) {
        range("weights", core.weights);
        range("scales", core.scales);
      }
    }
    return result;
  }
};

struct EnoughScales {
  static constexpr std::string_view
      id = "stream.scales",
      doc = "A convolution's scales must have a record of {bytes} bytes for each output channel.",
      why = "The record holds the channel's bias, multiplier and shift.",
      remedy = "Give each core the records of all its channels.";
  constexpr auto limits() const { return std::array{Limit{"bytes", ChannelRecord::bytes}}; }
  Result operator()(const Operation& operation, const Hardware& chip) const {
    for (int core = 0; has_weights(operation.primitive.type) && core < operation.core_count; ++core) {
      const std::int64_t channels = WeightOrder{operation, core, chip}.channels();
      const std::int64_t size = operation.cores[core].scales.size;
      if (size < channels * ChannelRecord::bytes)
        return fail("core {} has {} bytes for {} channels", core, size, channels);
    }
    return pass();
  }
};

struct LinearSum {
  static constexpr std::string_view id = "stream.sum-layout",
                                    doc = "A sum over channels of int32 must have a linear input.",
                                    why = "Every release of Vela takes care not to give it bricks.",
                                    remedy = "Have the operation before it write a linear feature map.";
  constexpr Result operator()(const Operation& operation, const Hardware& /*chip*/) const {
    const Primitive& primitive = operation.primitive;
    const bool sums_int32 = primitive.type == PrimitiveType::reduce_sum && primitive.input.type == DataType::int32;
    return sums_int32 && operation.input.layout == Layout::brick ? fail("it reads bricks") : pass();
  }
};

struct BlockShape {
  static constexpr std::string_view
      id = "stream.block-shape",
      doc =
          "A block must be a whole number of the NPU's micro-blocks, and its depth a multiple of {depth} unless it "
          "covers the output's.",
      why = "The NPU computes one micro-block at a time, and writes whole bricks.",
      remedy = "Round the block up to such a shape.";
  constexpr auto limits() const { return std::array{Limit{"depth", evaluator::brick_depth}}; }
  constexpr Result operator()(const Operation& operation, const Hardware& chip) const {
    const auto [height, width, depth] = operation.block;
    const Block& micro = chip.micro_block;
    if (height % micro.height != 0 || width % micro.width != 0 || depth % micro.depth != 0) {
      return fail("it is {}x{}x{}, and a micro-block is {}x{}x{}", height, width, depth, micro.height, micro.width,
                  micro.depth);
    }
    const std::int32_t channels = operation.primitive.output.depth;
    if (depth >= channels || depth % evaluator::brick_depth == 0) return pass();
    return fail("it has {} of the output's {} channels", depth, channels);
  }
};

struct BlockFits {
  static constexpr std::string_view
      id = "stream.shared-buffer",
      doc =
          "A block's inputs and accumulators must fit the banks of the shared buffer that the stream gives them, "
          "which must not overlap each other or the tables.",
      why = "The NPU holds two blocks of each there, and does not check that they fit.",
      remedy = "Use a smaller block, or divide the banks differently.";
  constexpr Result operator()(const Operation& operation, const Hardware& chip) const {
    constexpr std::int32_t start = Hardware::SharedBuffer::output_banks;
    const std::int32_t end = chip.shared_buffer.usable_banks(operation.uses_table());
    const auto [input_end, input2_start, accumulators_start] = operation.banks;
    const BanksNeeded needed = banks_needed(operation, chip);
    const auto require = [](const char* what, std::int64_t banks, std::int32_t first, std::int32_t stop) {
      if (stop - first >= banks) return pass();
      return fail("its {} {} banks, from bank {}, and must end by bank {}", what, banks, first, stop);
    };
    const std::int32_t inputs_end = std::min(input_end, end);
    if (operation.reads_input2()) {
      const Result first = require("input takes", needed.input, start, input2_start);
      return first ? require("second input takes", needed.input, input2_start, inputs_end) : first;
    }
    if (is_elementwise(operation.primitive.type)) return require("input takes", needed.input, start, inputs_end);
    const Result first = require("input takes", needed.input, start, std::min(inputs_end, accumulators_start));
    return first ? require("accumulators take", needed.accumulators, accumulators_start, end) : first;
  }
};

}  // namespace opgate::detail::stream::rules
