#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/lowering.hpp>
#include <opgate/rules/vela/stages.hpp>

/// Vela merges a QUANTIZE with its neighbour if the tensor between the two has zero point 0 and no other use.
namespace opgate::rules::vela {

namespace detail {

/// For an integer type of at most 32 bits.
constexpr Range range_of(DataType type) {
  const std::int64_t count = std::int64_t{1} << std::clamp(bit_width(type), 1, 32);
  return is_unsigned(type) ? Range{0, count - 1} : Range{-count / 2, count / 2 - 1};
}

constexpr bool keeps_scale(const OpView& op) {
  return op.data().quantization.scale() == op.output().quantization.scale();
}

constexpr bool can_vanish(const OpView& op, Operand operand) {
  const TensorView& tensor = op[operand];
  return tensor.quantization.present() && tensor.quantization.zero_point() == 0 && !tensor.graph_output &&
         op.flow(operand).readers.size() == 1;
}

}  // namespace detail

struct UnclampedQuantize : Miscompiles {
  static constexpr std::string_view
      id = "vela.merged-quantize",
      doc =
          "A QUANTIZE that Vela merges into the arithmetic before it must give only values that its input's type can "
          "hold. Vela does so if that input has zero point 0 and one of the two keeps the scale.",
      why = "Vela clamps the result to the range of the input's type, so int8 to uint8 never gives more than 127.",
      remedy = "Give the model int8 outputs in place of uint8, or make the input of the QUANTIZE an output too.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView &input = op.data(), &output = op.output();
    const Flow* flow = detail::flow_before_reshapes(op, Operand::input());
    if (flow == nullptr || flow->producer == nullptr || !detail::can_vanish(op, Operand::input())) return pass();
    if (!(output.quantization.scale() > 0) || !takes_over(*flow->producer, op)) return pass();

    const Range before = detail::range_of(input.type), after = detail::range_of(output.type);
    const auto converted = [&](std::int64_t value) {
      const double steps = static_cast<double>(value) * input.quantization.scale() / output.quantization.scale();
      return steps + static_cast<double>(output.quantization.zero_point());
    };
    const bool above = after.max > before.max && converted(before.max) > static_cast<double>(before.max + 1);
    const bool below = after.min < before.min && converted(before.min) < static_cast<double>(before.min - 1);
    return above || below ? fail("it turns {} into {} after {}", input.type, output.type, flow->producer->type)
                          : pass();
  }

 private:
  static constexpr bool takes_over(const OpView& producer, const OpView& quantize) {
    constexpr OpSet rescaling =
        ops::weighted | ops::binary_arithmetic | OpSet{ops::abs,   ops::batch_matmul, ops::mean,
                                                       ops::prelu, ops::quantize,     ops::resize_nearest_neighbor,
                                                       ops::sum};
    if (producer.activation != Activation::none || detail::splits_into_groups(producer)) return false;
    if (producer.type == OpType::neg || producer.type == OpType::reduce_min) return true;
    if (producer.type == OpType::quantize && detail::keeps_scale(producer)) return true;
    return rescaling.contains(producer.type) && detail::keeps_scale(quantize);
  }
};

struct MinimumOfOneType : AbortsOnLowering {
  static constexpr std::string_view
      id = "vela.requantized-minimum",
      doc = "A REDUCE_MIN with zero point 0 must not lie next to a QUANTIZE that changes the type and keeps the scale.",
      why = "Vela merges the two, and stops because the NPU takes a maximum only within one type.",
      remedy = "Keep one type around the REDUCE_MIN, or take the REDUCE_MAX of the negated input.";
  constexpr Result operator()(const OpView& op) const {
    const Flow* source = detail::flow_before_reshapes(op, Operand::input());
    if (source != nullptr && only_retypes(source->producer) && fits(*source->producer) &&
        detail::can_vanish(op, Operand::input())) {
      return fail("its input is converted from {}", source->producer->data().type);
    }
    if (!detail::can_vanish(op, Operand::output())) return pass();
    const OpView* reader = op.flow(Operand::output()).readers[0];
    return only_retypes(reader) ? fail("its output is converted to {}", reader->output().type) : pass();
  }

 private:
  /// Before an operator, Vela merges a conversion only if the value furthest from the zero point survives it.
  static constexpr bool fits(const OpView& quantize) {
    const Range before = detail::range_of(quantize.data().type), after = detail::range_of(quantize.output().type);
    const std::int64_t zero_point = std::clamp(quantize.data().quantization.zero_point(), before.min, before.max);
    const std::int64_t furthest = (zero_point < 0 ? before.max : before.min) - zero_point;
    return after.min <= furthest && furthest <= after.max;
  }

  static constexpr bool only_retypes(const OpView* op) {
    return op != nullptr && op->type == OpType::quantize && op->data().type != op->output().type &&
           detail::keeps_scale(*op);
  }
};

}  // namespace opgate::rules::vela
