#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>

namespace opgate::rules {

namespace detail {

/// The first zero point of the tensor that is outside the range.
constexpr std::optional<std::int64_t> zero_point_outside(const TensorView& tensor, Range range) {
  for (const std::int64_t zero_point : tensor.quantization.zero_points()) {
    if (!range.contains(zero_point)) return zero_point;
  }
  return std::nullopt;
}

}  // namespace detail

struct Quantized {
  static constexpr std::string_view
      id = "quantization.present",
      doc = "Feature maps and weights of {types} must have a scale and a zero point.",
      why = "The NPU rescales each result from its inputs' scales to its output's.",
      remedy = "Quantise the model with a representative data set, instead of casting values to integers.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto is_bare = [this](const TensorView& t) { return !t.quantization.present() && types.contains(t.type); };
    auto bare = find_feature_map(op, is_bare);
    if (!bare && with_weights.contains(op.type) && is_bare(op.weights())) bare = OpView::weights_operand();
    return bare ? fail("{} is {} with no quantisation", *bare, op[*bare].type) : pass();
  }

  static constexpr OpSet with_weights = ops::weighted | OpSet{ops::unidirectional_sequence_lstm};
};

struct PerTensor {
  static constexpr std::string_view id = "quantization.per-tensor",
                                    doc = "Each tensor must have one scale and zero point, not one for each channel.",
                                    why = "Only convolutions have a scale for each channel in hardware.",
                                    remedy = "Quantise this operator's tensors per tensor.";
  constexpr Result operator()(const OpView& op) const {
    const auto found = find_tensor(
        op, [](const TensorView& tensor) { return tensor.quantization.per_axis() && tensor.quantization.present(); });
    return found ? fail("{} has {} scales", *found, op[*found].quantization.scale_count()) : pass();
  }
};

struct ScaleBelow {
  static constexpr std::string_view
      id = "quantization.scale",
      doc = "A tensor's scale must be below {limit}.",
      why = "A scale becomes a multiplier and a shift to the right, and a larger one would need a shift to the left.",
      remedy = "Normalise the values, and look for outliers or infinities in the calibration data.";
  std::int64_t limit = no_default;
  constexpr auto limits() const { return std::array{Limit{"limit", limit}}; }
  constexpr Result operator()(const OpView& op) const {
    const auto huge = find_tensor(op, [bound = static_cast<float>(limit)](const TensorView& tensor) {
      return tensor.quantization.scale() >= bound;
    });
    return huge ? fail("{} has scale {}", *huge, op[*huge].quantization.scale()) : pass();
  }
};

struct SameQuantization {
  static constexpr std::string_view id = "quantization.same",
                                    doc = "Each data input must have the output's scale and zero point.",
                                    why = "The NPU compares and copies stored values here, and rescales nothing.",
                                    remedy = "Put a QUANTIZE before each input that differs.";
  constexpr Result operator()(const OpView& op) const {
    const Quantization& wanted = op.output().quantization;
    const auto other = find_data_input(
        op, [&wanted](const TensorView& input) { return !same_quantization(input.quantization, wanted); });
    if (!other) return pass();
    const Quantization& seen = op[*other].quantization;
    return fail("{} has scale {} and zero point {}; the output has {} and {}", *other, seen.scale(), seen.zero_point(),
                wanted.scale(), wanted.zero_point());
  }
};

namespace detail {

/// What the rules on zero points share. They differ in which tensors they search.
struct ZeroPointLimit {
  static constexpr std::string_view why = "The hardware has no wider offset for that type.",
                                    remedy = "Quantise 16-bit and wider tensors symmetrically, with zero point 0.";
  TypeSet types = no_default;
  Range range = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}, Limit{"range", range}}; }

  constexpr auto is_outside() const {
    return [this](const TensorView& tensor) {
      return types.contains(tensor.type) && detail::zero_point_outside(tensor, range);
    };
  }

  constexpr Result verdict(const OpView& op, Found found) const {
    if (!found) return pass();
    return fail("{} is {} with zero point {}", *found, op[*found].type, *detail::zero_point_outside(op[*found], range));
  }
};

}  // namespace detail

struct InputZeroPoint : detail::ZeroPointLimit {
  static constexpr std::string_view id = "quantization.input-zero-point",
                                    doc = "The zero point of a data input of {types} must be in {range}.";
  constexpr Result operator()(const OpView& op) const { return verdict(op, find_data_input(op, is_outside())); }
};

struct OutputZeroPoint : detail::ZeroPointLimit {
  static constexpr std::string_view id = "quantization.output-zero-point",
                                    doc = "The zero point of an output of {types} must be in {range}.";
  constexpr Result operator()(const OpView& op) const { return verdict(op, find_output(op, is_outside())); }
};

struct UnsignedZeroPoint {
  static constexpr std::string_view id = "quantization.unsigned-zero-point",
                                    doc = "The zero point of a uint8 feature map must not be negative.",
                                    why = "The hardware reads it as unsigned.",
                                    remedy = "Quantise the tensor over a range that includes 0.";
  constexpr Result operator()(const OpView& op) const {
    constexpr detail::ZeroPointLimit limit{{DataType::uint8}, {0, saturated}};
    return limit.verdict(op, find_feature_map(op, limit.is_outside()));
  }
};

}  // namespace opgate::rules
