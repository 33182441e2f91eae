#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <opgate/shape/infer.hpp>

namespace opgate::detail {

/// The inputs that an operator type takes.
struct OperandList {
  static constexpr std::uint8_t any_number = 0xFF;

  std::uint8_t least = 0;  ///< Those after these may be left out. 0 if opgate does not know the operator's inputs.
  std::uint8_t most = any_number;
  std::uint8_t indices = 0;  ///< Bit i is set if input i holds axes, sizes or positions.
};

inline constexpr auto operand_lists = [] {
  using enum OpType;
  constexpr std::uint8_t first = 1;
  constexpr std::uint8_t second = 2;
  constexpr std::uint8_t third = 4;
  constexpr std::uint8_t fourth = 8;

  std::array<OperandList, op_type_capacity> lists{};
  const auto declare = [&lists](const OpSet& types, OperandList list) {
    for (const OpType type : types) lists[static_cast<std::size_t>(type)] = list;
  };
  declare(shapes::groups::shape_keepers | ops::pools, {1, 1});
  declare({depth_to_space, rank, shape, space_to_depth, unpack}, {1, 1});
  declare(shapes::groups::broadcasters | OpSet{batch_matmul}, {2, 2});
  declare(ops::reductions | ops::resizes, {2, 2, second});
  declare({arg_max, arg_min, broadcast_to, cumsum, expand_dims, gather, reverse_v2, tile, transpose}, {2, 2, second});
  declare({fill, split}, {2, 2, first});
  declare({reshape}, {1, 2});
  declare({squeeze}, {1, 2, second});
  declare(ops::pads, {2, 3, second});
  declare({conv_2d, depthwise_conv_2d, fully_connected}, {2, 3});
  declare({transpose_conv}, {3, 4, first});
  declare({batch_to_space_nd, space_to_batch_nd}, {2, 3, second | third});
  declare({select, select_v2}, {3, 3});
  declare({slice, split_v}, {3, 3, second | third});
  declare({scatter_nd}, {3, 3, first | third});
  declare({strided_slice}, {4, 4, second | third | fourth});
  declare({concatenation, pack}, {1});
  declare({unidirectional_sequence_lstm}, {20, 24});
  return lists;
}();

constexpr OperandList operand_list(OpType type) {
  const auto code = static_cast<std::size_t>(type);
  return code < operand_lists.size() ? operand_lists[code] : OperandList{};
}

/// The operator types for which a member of their list is not 0.
constexpr OpSet ops_with(std::uint8_t OperandList::*member) {
  OpSet types;
  for (const OpType type : ops::all) {
    if (operand_list(type).*member != 0) types.insert(type);
  }
  return types;
}

}  // namespace opgate::detail
