#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>
#include <opgate/rules/semantic/axes.hpp>
#include <opgate/rules/semantic/shapes.hpp>
#include <opgate/rules/semantic/structure.hpp>
#include <opgate/rules/semantic/types.hpp>

namespace opgate {

/// Each set brings its rules, which a sheet can override like any other binding.
namespace semantic_sets {

using enum OpType;
using namespace rules::semantic;

struct KnownOperands {
  static constexpr OpSet ops = detail::ops_with(&detail::OperandList::least);
  static constexpr auto rules = make_rules(OperandCount{});
};

struct AnyOperator {
  static constexpr OpSet ops = ops::all;
  static constexpr auto rules = make_rules(TensorShape{}, DataSize{});
};

struct Indexed {
  static constexpr OpSet ops = detail::ops_with(&detail::OperandList::indices);
  static constexpr auto rules = make_rules(IndexType{});
};

struct AlongAxes {
  static constexpr OpSet ops =
      ops::reductions | OpSet{arg_max, arg_min,    channel_shuffle, concatenation, cumsum,  expand_dims, gather,
                              pack,    reverse_v2, split,           split_v,       squeeze, unpack};
  static constexpr auto rules = make_rules(AxisRange{});
};

struct Permuting {
  static constexpr OpSet ops{transpose};
  static constexpr auto rules = make_rules(Permutation{});
};

struct Broadcasting {
  static constexpr OpSet ops = detail::shapes::groups::broadcasters;
  static constexpr auto rules = make_rules(Broadcast{});
};

struct Windowed {
  static constexpr OpSet ops = ops::convolutions | ops::pools;
  static constexpr auto rules = make_rules(PositiveWindow{});
};

struct Biased {
  static constexpr OpSet ops = ops::weighted;
  static constexpr auto rules = make_rules(BiasLength{});
};

struct Splitting {
  static constexpr OpSet ops{split, split_v, unpack};
  static constexpr auto rules = make_rules(PartCount{});
};

struct Inferable {
  static constexpr OpSet ops = KnownOperands::ops;
  static constexpr auto rules = make_rules(ShapesFollow{});
};

// The type rules leave out the operators whose type TFLite overwrites, and those that Vela compiles
// with mixed types, since placement follows Vela.

struct AlikeInputs {
  static constexpr OpSet ops{add, floor_div, floor_mod, mul, pow, sub};
  static constexpr auto rules = make_rules(InputTypesAgree{});
};

struct TypeKeeping {
  static constexpr OpSet ops =
      ops::pools | OpSet{abs, cos, elu, gelu, hard_swish, leaky_relu, rsqrt, sin, sqrt, square};
  static constexpr auto rules = make_rules(OutputKeepsType{});
};

struct Convolving {
  static constexpr OpSet ops = ops::convolutions;
  static constexpr auto rules = make_rules(FilterRank{});
};

struct StoredOutputs {
  static constexpr OpSet ops = Inferable::ops;
  static constexpr auto rules = make_rules(StoredShape{});
};

}  // namespace semantic_sets

/// What makes an operator well formed, whatever runs it. Every target Extends this one.
struct Semantics {
  static constexpr std::string_view name = "semantics";
  static constexpr OpSet ops = ops::all;
  using sets = Sets<semantic_sets::KnownOperands, semantic_sets::AnyOperator, semantic_sets::Indexed,
                    semantic_sets::AlongAxes, semantic_sets::Permuting, semantic_sets::Broadcasting,
                    semantic_sets::Windowed, semantic_sets::Biased, semantic_sets::Splitting, semantic_sets::Inferable>;
};

/// What holds besides for a target that compiles TFLite models.
struct TfliteSemantics : Extends<Semantics> {
  static constexpr std::string_view name = "tflite-semantics";
  using sets = Sets<semantic_sets::AlikeInputs, semantic_sets::TypeKeeping, semantic_sets::Convolving,
                    semantic_sets::StoredOutputs>;
};

}  // namespace opgate
