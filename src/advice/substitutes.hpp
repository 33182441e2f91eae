#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/analysis/detail/causes/structure.hpp>
#include <opgate/view/op_set.hpp>

#include "advice/phrases.hpp"
#include "advice/vocabulary.hpp"

/// What to write in place of an operator that the target lacks, or that the converter leaves in float.
namespace opgate::detail::reporting {

struct Substitute {
  OpType type;
  OpSet uses;
  std::string_view advice;
};

inline constexpr std::array substitutes = [] {
  using enum OpType;
  return std::array{
      Substitute{add_n, {add}, "ADD_N as a + b + c"},
      Substitute{depth_to_space,
                 {reshape, transpose},
                 "DEPTH_TO_SPACE by b as reshape(transpose(reshape(x, [H,W,b,-1]), [0,2,1,3]), [1,H*b,W*b,-1])"},
      Substitute{div, {mul, rsqrt}, "DIV by a positive y as x * rsqrt(y) * rsqrt(y)"},
      Substitute{elu, {relu, exp, sub, add}, "ELU as relu(x) + exp(x - relu(x)) - 1"},
      Substitute{hard_swish, {mul, add, minimum, maximum}, "HARD_SWISH as x * clip(x / 6 + 0.5, 0, 1)"},
      Substitute{l2_normalization, {mul, sum, add, rsqrt}, "L2_NORMALIZATION as x * rsqrt(sum(x * x) + epsilon)"},
      Substitute{
          log_softmax, {exp, sum, log, sub}, "LOG_SOFTMAX as x - log(sum(exp(x))) (coarse if x has a wide range)"},
      Substitute{neg, {mul}, "NEG as x * -1"},
      Substitute{pow, {mul}, "POW with a whole exponent as a product, such as x * x * x"},
      Substitute{prelu, {mul, maximum}, "PRELU with slopes a <= 1 as maximum(x, a * x)"},
      Substitute{space_to_depth,
                 {reshape, transpose},
                 "SPACE_TO_DEPTH by b as reshape(transpose(reshape(x, [H/b,b,W/b,-1]), [0,2,1,3]), [1,H/b,W/b,-1])"},
      Substitute{sqrt, {mul, rsqrt}, "SQRT of a positive x as x * rsqrt(x)"},
      Substitute{square, {mul}, "SQUARE as x * x"},
  };
}();

/// The converter leaves these in float even in an int8 model, whatever its settings.
inline constexpr OpSet never_quantized{OpType::add_n, OpType::cast, OpType::div,  OpType::elu,
                                       OpType::neg,   OpType::pow,  OpType::sqrt, OpType::square};

/// A formula with an RSQRT in it needs 16 bits: in int8, x * rsqrt(x) is up to 7 steps from SQRT.
inline bool is_fine_enough(const Substitute& substitute, const Target& target) {
  if (!substitute.uses.contains(OpType::rsqrt)) return true;
  const Tensor wide = Tensor{DataType::int16, {1, 2, 2, 1}}.quantized(1);
  return check(target, Operator{OpType::rsqrt, {wide}, {wide}}.view()).valid;
}

/// "Write SQUARE as x * x and NEG as x * -1.", for those of `types` whose stand-ins the target has. Empty if there are
/// none.
inline std::string describe_substitutes(const OpSet& types, bool int16, const Target& target) {
  std::vector<std::string> ways;
  bool widen = false;
  for (const Substitute& substitute : substitutes) {
    if (!types.contains(substitute.type) || !(substitute.uses - target.ops).empty()) continue;
    if (!is_fine_enough(substitute, target)) continue;
    ways.emplace_back(substitute.advice);
    widen = widen || (!int16 && substitute.uses.contains(OpType::rsqrt));
  }
  if (ways.empty()) return "";
  return fmt::format(
      "Write {}.{}", join_words(ways, "and"),
      widen ? " A formula with rsqrt is too coarse in int8, so QUANTIZE to int16 before it and back after it." : "");
}

/// For float operators of these types, in a network with 16-bit activations or with 8-bit ones.
inline std::string island_fix(const OpSet& types, bool int16, const Target& target, const Vocabulary& words) {
  const OpSet inside = types - causes::conversions;
  const OpSet to_replace = int16 ? inside : (inside - target.ops) | (inside & never_quantized);
  if (words.tflite_converter && !int16 && inside.contains(OpType::split) && to_replace.empty()) {
    return "The converter now and then leaves a SPLIT in float if one of its outputs is unused, as in an unrolled GRU "
           "whose biases are still zero. Convert again, or slice out the parts that you need.";
  }
  if (to_replace.empty()) {
    return fmt::format("{} runs that on integers. {} If it stays in float, write it with other operators.",
                       capitalised(std::string{device(target)}), words.quantise_the_rest);
  }
  const std::string ways = describe_substitutes(to_replace, int16, target);
  if (!int16 && (to_replace - target.ops).empty() && !to_replace.contains(OpType::cast)) {
    return fmt::format(
        "{} runs that on int8, but the converter leaves it in float. In the file, one int8 operator can replace it and "
        "the conversions around it. {}",
        capitalised(std::string{device(target)}),
        ways.empty() ? "Or use other operators." : "Or " + as_clause(ways) + ".");
  }
  return fmt::format("The converter leaves in float what it has no {} form of. {} Or move that work out of the model.",
                     int16 ? "16x8" : "integer", ways.empty() ? "Use other operators." : ways);
}

}  // namespace opgate::detail::reporting
