#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>

/// The scales and zero points that TensorFlow Lite Micro's kernels insist on.
namespace opgate::rules::micro {

namespace detail {

inline constexpr std::string_view converter_does_it =
    "Quantise the model with TensorFlow's converter, which sees to this.";

}  // namespace detail

struct SameQuantization {
  static constexpr std::string_view id = "micro.same-quantization",
                                    doc = "Data of {types} must have the output's scale and zero point.",
                                    why = "The kernel copies or compares stored values, and does not rescale them.",
                                    remedy = "Give both the same quantisation, and rescale with a QUANTIZE.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const Quantization& wanted = op.output().quantization;
    const auto other = find_data_input(op, [&](const TensorView& tensor) {
      const Quantization& own = tensor.quantization;
      return types.contains(tensor.type) && (own.scale() != wanted.scale() || own.zero_point() != wanted.zero_point());
    });
    return other ? fail("{} is quantised differently", *other) : pass();
  }
};

struct SymmetricInt16 {
  static constexpr std::string_view id = "micro.int16-zero-point", doc = "With int16 data, every zero point must be 0.",
                                    why = "The int16 kernel adds no offset.", remedy = detail::converter_does_it;
  constexpr Result operator()(const OpView& op) const {
    if (op.data().type != DataType::int16) return pass();
    const auto offset =
        find_feature_map(op, [](const TensorView& tensor) { return tensor.quantization.zero_point() != 0; });
    return offset ? fail("that of {} is {}", *offset, op[*offset].quantization.zero_point()) : pass();
  }
};

struct FixedOutput {
  static constexpr std::string_view id = "micro.output-quantization",
                                    doc =
                                        "From {type} to {type}, the output must have a scale of 1/{steps} and a zero "
                                        "point of {zero_point}.",
                                    why = "The kernel writes the function's range in that form only.",
                                    remedy = detail::converter_does_it;
  DataType type = no_default;
  std::int64_t steps = no_default;
  std::int64_t zero_point = no_default;
  constexpr auto limits() const {
    return std::array{Limit{"type", type}, Limit{"steps", steps}, Limit{"zero_point", zero_point}};
  }
  constexpr Result operator()(const OpView& op) const {
    if (op.input().type != type || op.output().type != type) return pass();
    const Quantization& own = op.output().quantization;
    const double ratio = double{own.scale()} * static_cast<double>(steps);
    constexpr double slack = 0.001;
    if (ratio > 1 - slack && ratio < 1 + slack && own.zero_point() == zero_point) return pass();
    return fail("they are {} and {}", own.scale(), own.zero_point());
  }
};

struct PlainInt32 {
  static constexpr std::string_view id = "micro.quantized-int32", doc = "An int32 input must have no scale.",
                                    why = "The int32 kernel works on plain integers.",
                                    remedy = "Remove the tensor's quantisation, or compute in int8 or int16.";
  constexpr Result operator()(const OpView& op) const {
    const auto scaled = find_input(
        op, [](const TensorView& tensor) { return tensor.type == DataType::int32 && tensor.quantization.present(); });
    return scaled ? fail("{} has one", *scaled) : pass();
  }
};

struct SymmetricTable {
  static constexpr std::string_view id = "micro.table-zero-point",
                                    doc = "An int8 table that gives float32 must have a zero point of 0.",
                                    why = "The kernel multiplies each entry by the scale, and adds no offset.",
                                    remedy = detail::converter_does_it;
  constexpr Result operator()(const OpView& op) const {
    if (op.input(1).type != DataType::int8 || op.output().type != DataType::float32) return pass();
    const std::int64_t zero_point = op.input(1).quantization.zero_point();
    return zero_point == 0 ? pass() : fail("it is {}", zero_point);
  }
};

}  // namespace opgate::rules::micro
