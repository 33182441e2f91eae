#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include <opgate/core/rule_info.hpp>

#include "ethos_u/stream/stream.hpp"

/// What the registers can say and no stream of Vela's has been seen to. opgate compile keeps to these rules, and
/// nothing else is judged by them.
namespace opgate::detail::stream::rules {

struct Precedent {
  static constexpr Kind kind = Kind::unsupported;
  static constexpr std::string_view
      why = "Vela's streams are the only evidence here of what an NPU does, and none was seen to ask for this.",
      remedy = "Keep the operator on the CPU, or compile the model with Vela.";

  /// The first failure of `judge(rows, columns, pixel bytes)` on an input. An axis is a size and a stride.
  template <class Judge>
  static constexpr Result on_inputs(const Operation& operation, Judge judge) {
    const auto on = [&judge](const FeatureMap& map) {
      return judge(Axis{map.height, map.row_stride}, Axis{map.width, map.column_stride},
                   map.depth * element_size(map.type));
    };
    const Result first = on(operation.primitive.input);
    return first && operation.reads_input2() ? on(operation.primitive.input2) : first;
  }

  struct Axis {
    std::int64_t size, stride;
  };
};

struct InputsAdvance : Precedent {
  static constexpr std::string_view id = "precedent.input-stride",
                                    doc = "What opgate compiles must not read an input with a stride of 0 or less.";
  constexpr Result operator()(const Operation& operation) const {
    return on_inputs(operation, [](Axis rows, Axis columns, std::int64_t /*pixel*/) {
      for (const Axis axis : {rows, columns}) {
        if (axis.size > 1 && axis.stride <= 0) return fail("a stride is {}", axis.stride);
      }
      return pass();
    });
  }
};

struct PixelsApart : Precedent {
  static constexpr std::string_view id = "precedent.overlapping-view",
                                    doc = "What opgate compiles must not read an input whose rows or pixels overlap.";
  constexpr Result operator()(const Operation& operation) const {
    return on_inputs(operation, [](Axis rows, Axis columns, std::int64_t reach) {
      const bool transposed = rows.stride < columns.stride;
      for (const Axis axis : {transposed ? rows : columns, transposed ? columns : rows}) {
        if (axis.size > 1 && axis.stride < reach) return fail("runs of {} bytes are {} apart", reach, axis.stride);
        reach += (axis.size - 1) * axis.stride;
      }
      return pass();
    });
  }
};

struct KnownConversions : Precedent {
  static constexpr std::string_view
      id = "precedent.types",
      doc =
          "What opgate compiles must not have inputs of two widths, nor a convolution to int32, a sum over channels "
          "from "
          "8 bits to int32, a copy from uint8 or int16 to int32, or a subtraction from 8 bits to 16.";
  constexpr Result operator()(const Operation& operation) const {
    const Primitive& primitive = operation.primitive;
    const DataType from = primitive.input.type, to = primitive.output.type;
    if (is_binary(primitive.type) && element_size(from) != element_size(primitive.input2.type))
      return fail("its inputs are {} and {}", from, primitive.input2.type);
    return is_known(primitive.type, from, to) ? pass() : fail("it goes from {} to {}", from, to);
  }

  static constexpr bool is_known(PrimitiveType type, DataType from, DataType to) {
    switch (type) {
      case PrimitiveType::conv: return to != DataType::int32;
      case PrimitiveType::reduce_sum: return to != DataType::int32 || element_size(from) > 1;
      case PrimitiveType::average_pool: return to != DataType::int32 || from == DataType::int8;
      case PrimitiveType::sub: return element_size(to) != 2 || element_size(from) > 1;
      default: return true;
    }
  }
};

struct WideningOnlyShifts : Precedent {
  static constexpr std::string_view
      id = "precedent.multiplier",
      doc = "What opgate compiles must not give a multiplier to an elementwise operation whose output is int32.";
  constexpr Result operator()(const Operation& operation) const {
    const Primitive& primitive = operation.primitive;
    const bool widens = is_elementwise(primitive.type) && primitive.output.type == DataType::int32;
    return widens && primitive.scale.multiplier != 1 ? fail("it is {}", primitive.scale.multiplier) : pass();
  }
};

}  // namespace opgate::detail::stream::rules
