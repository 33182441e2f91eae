#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/rules/tosa/operands.hpp>

/// TOSA's rules for the parameters of its arithmetic.
namespace opgate::rules::tosa {

struct ClampOrder : Malformed {
  static constexpr std::string_view id = "tosa.clamp", doc = "min_val must be at most max_val, and neither may be NaN.",
                                    why = "Otherwise no value lies between them.", remedy = "Swap the bounds.";
  constexpr Result operator()(const OpView& op) const {
    return op.tosa.min_val <= op.tosa.max_val ? pass() : fail("they are {} and {}", op.tosa.min_val, op.tosa.max_val);
  }
};

struct TableLength : Malformed {
  static constexpr std::string_view id = "tosa.table",
                                    doc = "A table must have {narrow} entries for int8, and {wide} for int16.",
                                    why = "An int8 value picks an entry, and an int16 value lies between two.",
                                    remedy = detail::mend_the_exporter;
  static constexpr std::int64_t narrow = 256, wide = 513;
  constexpr auto limits() const { return std::array{Limit{"narrow", narrow}, Limit{"wide", wide}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t entries = op.input(1).elements();
    return entries == (op.input().type == DataType::int8 ? narrow : wide) ? pass() : fail("it has {}", entries);
  }
};

struct RescaleMode : Malformed {
  static constexpr std::string_view
      id = "tosa.rescale",
      doc =
          "At most one side may be unsigned, and neither if one has 32 bits or more. int48 rules out scale32, double "
          "rounding needs it, and per_channel needs an axis.",
      why = "The product must fit in 64 bits, and an unsigned type is only for a model's inputs and outputs.",
      remedy = "Rescale in two steps, through a signed type.";
  constexpr Result operator()(const OpView& op) const {
    const TosaOptions& mode = op.tosa;
    const DataType input = op.input().type, output = op.output().type;
    if (mode.input_unsigned && mode.output_unsigned) return fail("both sides are unsigned");
    if ((mode.input_unsigned || mode.output_unsigned) && (bit_width(input) >= 32 || bit_width(output) >= 32)) {
      return fail("it takes {} to {}, and one side is unsigned", input, output);
    }
    if (mode.scale32 && input == DataType::int48) return fail("it has scale32 for {}", input);
    if (!mode.scale32 && mode.rounding_mode == TosaOptions::Rounding::double_round)
      return fail("it rounds twice without scale32");
    return mode.per_channel && op.input().rank() == 0 ? fail("it is per_channel for a scalar") : pass();
  }
};

struct ScaleValues : Malformed {
  static constexpr std::string_view
      id = "tosa.scale",
      doc =
          "RESCALE's multipliers must not be negative, and its shifts must be in {rescale}. MUL's shift must be in "
          "{mul} for int32, and otherwise 0.",
      why = "TOSA leaves the result of any other unpredictable.",
      remedy = "Calibrate again, and prune channels whose weights are nearly all zero, which give extreme scales.";
  static constexpr Range rescale{2, 62}, mul{0, 63};
  constexpr auto limits() const { return std::array{Limit{"rescale", rescale}, Limit{"mul", mul}}; }
  constexpr Result operator()(const OpView& op) const {
    const bool rescales = op.type == OpType::tosa_rescale;
    const Range allowed = rescales ? rescale : op.input().type == DataType::int32 ? mul : Range{};
    const TensorView &multipliers = op.input(1), &shifts = op.input(2);
    for (std::size_t i = 0, count = shifts.value_count(); i < count; ++i) {
      if (!allowed.contains(shifts.integer(i))) return fail("shift {} is {}", i, shifts.integer(i));
    }
    for (std::size_t i = 0, count = rescales ? multipliers.value_count() : 0; i < count; ++i) {
      if (multipliers.integer(i) < 0) return fail("multiplier {} is {}", i, multipliers.integer(i));
    }
    return pass();
  }
};

}  // namespace opgate::rules::tosa
