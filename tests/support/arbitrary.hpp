#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#include <opgate/graph/operator.hpp>
#include <opgate/rules/semantic/detail/operand_lists.hpp>
#include <opgate/rules/tosa/detail/output_shape.hpp>
#include <opgate/rules/tosa/detail/signatures.hpp>

namespace opgate::test {

/// Makes operators, the same ones from a seed on every platform.
///
/// Pure noise would never get past the structure rules. So each operator starts as a plausible one
/// of its type, and each choice in it then goes wild with a chance that differs between operators.
class Arbitrary {
 public:
  explicit Arbitrary(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(random_() % bound); }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// Any type, now and then one that is no enumerator.
  OpType op_type() { return static_cast<OpType>(below(op_type_capacity + 2)); }

  OpType op_type(const OpSet& types) {
    auto member = types.begin();
    for (std::size_t skip = below(types.size()); skip > 0; --skip) ++member;
    return *member;
  }

  Operator op(OpType type) {
    odds_ = one_of<std::size_t>({3, 12, 40, 200, 1000});
    type_ = one_of({DataType::int8, DataType::int8, DataType::int8, DataType::uint8, DataType::int16, DataType::int32,
                    DataType::float32, DataType::float32, DataType::float16, DataType::qs8});
    shape_.assign(one_of<std::size_t>({1, 2, 3, 4, 4, 4, 4, 5}), 1);
    for (std::size_t axis = below(2); axis < shape_.size(); ++axis) shape_[axis] = dimension();

    Operator op{.type = type, .kernel = kernel(), .attributes = attributes(), .library = library()};
    op.activation = static_cast<Activation>(wild() ? below(9) : 0);
    if (dialect_of(type) == Dialect::tosa) return with_tosa_operands(std::move(op));
    const detail::OperandList list = detail::operand_list(type);
    const std::size_t inputs = wild() ? below(26) : list.least + below(list.most > list.least ? 2 : 1);
    for (std::size_t i = 0; i < inputs; ++i) op.inputs.push_back(input(op, i));
    for (std::size_t i = 0, outputs = wild() ? below(4) : 1; i < outputs; ++i) op.outputs.push_back(output(op, i));
    op.intermediates.assign(wild() ? below(7) : 0, tensor(type_, shape_, false));
    return op;
  }

 private:
  using Sizes = std::vector<std::int32_t>;
  using Int32 = std::numeric_limits<std::int32_t>;
  using Int64 = std::numeric_limits<std::int64_t>;
  using Float = std::numeric_limits<float>;

  bool wild() { return below(odds_) == 0; }
  bool coin() { return below(2) == 0; }

  std::int32_t small(std::int32_t least, std::int32_t most) {
    if (wild()) return one_of({0, -1, -2, 31, 32, 255, 65535, 65536, 65537, Int32::max(), Int32::min(), -Int32::max()});
    return least + static_cast<std::int32_t>(below(static_cast<std::size_t>(most - least) + 1));
  }

  std::int64_t large(std::int32_t least, std::int32_t most) {
    return wild() ? one_of<std::int64_t>({Int64::max(), Int64::min(), 1LL << 40, -(1LL << 39)}) : small(least, most);
  }

  float real() {
    if (!wild()) return one_of({0.5F, 1.0F / 256});
    return one_of(
        {0.0F, -1.0F, Float::quiet_NaN(), Float::infinity(), -Float::infinity(), Float::max(), Float::denorm_min()});
  }

  std::int32_t dimension() { return small(1, 4); }
  Extent extent(std::int32_t most) { return {small(1, most), small(1, most)}; }

  Kernel kernel() {
    return {extent(3),
            extent(2),
            wild() ? extent(3) : Extent{},
            static_cast<Padding>(below(wild() ? 5 : 3)),
            {large(0, 1), large(0, 1), large(0, 1), large(0, 1)}};
  }

  Attributes attributes() {
    Attributes made{.axis = small(-1, 1),
                    .batch_dims = small(0, 0),
                    .count = small(1, 1),
                    .depth_multiplier = small(1, 1),
                    .block_size = small(1, 2)};
    for (std::int32_t* mask :
         {&made.begin_mask, &made.end_mask, &made.ellipsis_mask, &made.new_axis_mask, &made.shrink_axis_mask}) {
      *mask = below(4) == 0 ? small(0, 7) : 0;
    }
    for (float* number : {&made.alpha, &made.beta, &made.cell_clip, &made.proj_clip}) *number = real();
    for (bool* flag :
         {&made.keep_dims, &made.align_corners, &made.half_pixel_centers, &made.adj_x, &made.adj_y, &made.offset,
          &made.reflect, &made.time_major, &made.diagonal_recurrent, &made.pot_scale_int16}) {
      *flag = below(3) == 0;
    }
    made.shuffled_weights = wild();
    return made;
  }

  LibraryOptions library() {
    LibraryOptions made;
    if (below(4) != 0) return made;
    made.interleaving = {small(0, 4), small(0, 4), small(0, 4), static_cast<std::uint8_t>(small(1, 2)),
                         static_cast<std::uint8_t>(small(1, 2))};
    made.scale = real();
    made.groups = small(1, 1);
    made.output_depth = small(0, 1);
    made.method = static_cast<ConvMethod>(below(6));
    made.activation = static_cast<ActivationFunction>(wild() ? below(20) : 0);
    for (bool* flag : {&made.fast_math, &made.wrap, &made.round_up, &made.include_padding, &made.transposed_weights,
                       &made.reshaped, &made.input_3d, &made.bias_column, &made.area, &made.in_place}) {
      *flag = below(4) == 0;
    }
    return made;
  }

  Operator with_tosa_operands(Operator op) {
    namespace tosa = rules::tosa::detail;
    op.tosa = {.depth = {small(1, 1), small(1, 1), small(0, 0), small(0, 0)}, .min_val = real(), .max_val = real()};
    const auto rank = static_cast<std::int32_t>(shape_.size());
    for (std::int32_t axis = rank; axis-- > 0;) op.tosa.perms.push_back(large(axis, axis));
    op.outputs = {tensor(type_, shape_, false)};
    for (std::size_t i = 0, count = wild() ? below(7) : tosa::signature_of(op.type).input_count; i < count; ++i) {
      const tosa::Slot slot = tosa::slot_of(op.view(), i);
      const bool own_type = op.inputs.size() < 2 && slot.type <= tosa::Typed::as_weights;
      Sizes sizes = shape_;
      if (slot.most_rank < max_rank) sizes.resize(static_cast<std::size_t>(slot.most_rank), 1);
      if (slot.part != tosa::Part::tensor)
        sizes = {slot.part == tosa::Part::list ? one_of({1, 2, 4, rank, 2 * rank}) : 1};
      op.inputs.push_back(tensor(own_type ? type_ : tosa::expected_type(op.view(), slot.type), sizes, i > 0));
    }
    if (const auto dims = tosa::output_shape(op.view()))
      op.outputs[0].shape = Tensor::copy_of({type_, dims->shape()}).shape;
    return op;
  }

  Tensor input(const Operator& op, std::size_t index) {
    const OpView roles{.type = op.type};
    const auto rank = static_cast<std::int32_t>(shape_.size());
    if (index < 8 && ((detail::operand_list(op.type).indices >> index) & 1) != 0) {
      if (ops::pads.contains(op.type)) return tensor(DataType::int32, {rank, 2}, true);
      return tensor(DataType::int32, {one_of({1, 2, rank, rank})}, true);
    }
    if (!ops::weighted.contains(op.type) || Operand::input(index) == roles.data_operand()) {
      const bool omitted = op.type == OpType::unidirectional_sequence_lstm && index > 8;
      return omitted && !wild() ? Tensor{} : tensor(type_, shape_, below(6) == 0);
    }
    const std::int32_t depth = shape_.back();
    if (Operand::input(index) == roles.bias_operand())
      return tensor(coin() ? DataType::int32 : DataType::int64, {depth}, true);
    const DataType type = is_integer(type_) ? DataType::int8 : type_;
    if (op.type == OpType::fully_connected) return tensor(type, {depth, depth}, true);
    return tensor(type, {op.type == OpType::depthwise_conv_2d ? 1 : depth, small(1, 2), small(1, 2), depth}, true);
  }

  Tensor output(const Operator& op, std::size_t index) {
    const Inferred inferred = infer_shape(op.view(), index);
    const auto sizes = inferred.dims.shape().stored();
    return tensor(type_, inferred.known() ? Sizes{sizes.begin(), sizes.end()} : shape_, false);
  }

  Tensor tensor(DataType type, const Sizes& shape, bool constant) {
    Tensor made{wild() ? static_cast<DataType>(below(26)) : type, shape};
    if (wild()) made.shape.resize(one_of<std::size_t>({0, 0, 1, 2, 3, 4, 5, 6, 7, 8, max_rank, max_rank + 1, 40}), 1);
    for (std::int32_t& size : made.shape) size = wild() ? dimension() : size;
    quantize(made);
    flag(made.traits);
    if (constant == wild()) return made;
    return wild() ? made.constant_somehow() : made.with_values(values(made));
  }

  void quantize(Tensor& made) {
    const std::size_t usual = is_float(made.type) ? 0 : 1;
    for (std::size_t left = wild() ? below(5) : usual; left > 0; --left) made.scales.push_back(real());
    for (std::size_t left = wild() ? below(5) : made.scales.size(); left > 0; --left)
      made.zero_points.push_back(large(0, 0));
    made.quantized_axis = small(0, 0);
    made.unknown_scales = wild() && coin() ? 1 : 0;
  }

  void flag(TensorView& traits) {
    traits.layout = wild() ? Layout::nchw : Layout::nhwc;
    traits.dynamic_axes = wild() ? static_cast<std::uint32_t>(small(1, 15)) : 0;
    traits.lanes = static_cast<std::uint8_t>(small(1, 1));
    traits.fixed_point_position = static_cast<std::uint8_t>(small(0, 0));
    for (bool* set : {&traits.variable, &traits.graph_input, &traits.graph_output, &traits.sparse, &traits.symmetric,
                      &traits.shape_omitted, &traits.provisional}) {
      *set = wild();
    }
  }

  /// Too few for a large shape, and now and then for a small one. Half the lists count up, as a permutation does.
  std::vector<std::int64_t> values(const Tensor& made) {
    constexpr std::int64_t most = 256;
    const std::int64_t elements = Shape{made.shape}.elements();
    std::vector<std::int64_t> entries(wild() || elements < 0 || elements > most ? below(9)
                                                                                : static_cast<std::size_t>(elements));
    const bool counts = coin();
    for (std::size_t i = 0; i < entries.size(); ++i)
      entries[i] = counts && !wild() ? static_cast<std::int64_t>(i) : large(0, 2);
    if (counts && entries.size() > 1) std::swap(entries.back(), entries[below(entries.size())]);
    return entries;
  }

  std::mt19937_64 random_;
  std::size_t odds_ = 1;  ///< One choice in this many is wild.
  DataType type_ = DataType::int8;
  Sizes shape_;
};

}  // namespace opgate::test
