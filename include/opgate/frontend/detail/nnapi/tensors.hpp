#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/frontend/detail/nnapi/elements.hpp>
#include <opgate/frontend/detail/nnapi/slots.hpp>
#include <opgate/frontend/nnapi/faults.hpp>
#include <opgate/frontend/nnapi/model.hpp>
#include <opgate/graph/builder.hpp>

namespace opgate::nnapi::detail {

/// A tensor as one operation sees it. In NNAPI the layout belongs to the use and not to the tensor.
struct Use {
  TensorId id = no_tensor;
  TensorView view{};
};

/// The graph's tensors: one for each operand, under the same index, and then those that the converter adds.
class Tensors {
 public:
  Tensors(const Model& model, GraphBuilder& builder) : model_(model), builder_(builder) {
    for (const Operand& operand : model.operands) {
      const std::string label = operand.name.empty() ? "operand " + std::to_string(states_.size()) : operand.name;
      builder.add_tensor(tensor_of(operand), label);
      states_.push_back({operand.constant() || operand.lifetime == Lifetime::subgraph_input, has_shape(operand)});
    }
    builder.set_inputs(ports(model.inputs));
    builder.set_outputs(ports(model.outputs));
    for (const OperandIndex input : model.inputs) states_[input].defined = true;
  }

  /// Null if the model has no such operand.
  const Operand* find(OperandIndex index) const {
    return index < model_.operands.size() ? &model_.operands[index] : nullptr;
  }

  Use use(OperandIndex index) const { return {static_cast<TensorId>(index), builder_.current().tensors[index].view}; }

  std::string_view name_of(TensorId id) const { return builder_.current().tensor(id).name; }

  /// Whether it has a value by now.
  bool defined(OperandIndex index) const { return states_[index].defined; }
  void define(OperandIndex index) { states_[index].defined = true; }

  /// Whether its shape was given or has been inferred.
  bool shaped(OperandIndex index) const { return states_[index].shaped; }
  void set_shape(OperandIndex index, const Dims& dims) {
    builder_.current().tensors[index].view.shape = keep(dims.shape().stored());
    states_[index].shaped = true;
  }

  /// Refuses an operand whose parts contradict each other.
  void verify(OperandIndex index, const Place& place) const {
    const Operand& operand = model_.operands[index];
    const auto too_large = [](std::uint32_t size) { return size > int32_max; };
    if (operand.dimensions.size() > max_rank || std::ranges::any_of(operand.dimensions, too_large)) {
      place.refuse(demands::operand_data, "{} ({}) has more than {} dimensions, or one above {}", max_rank, int32_max);
    }
    const TensorView view = use(index).view;
    if (view.values.known() && shaped(index) && std::ssize(operand.value) != view.byte_size()) {
      place.refuse(demands::operand_data, "{} ({}) holds {} bytes, not {}", operand.value.size(), view.byte_size());
    }
    if (storage_of(operand.type).scaling != Storage::Scaling::none) verify_scales(operand, view, place);
  }

  /// A tensor between two layers of one operation.
  Use add_like(const Use& original, const Dims& dims) {
    TensorView view = original.view;
    view.shape = keep(dims.shape().stored());
    view.values = {};
    view.graph_input = view.graph_output = false;
    return add(view, name_of(original.id));
  }

  Use add(const TensorView& view, std::string_view name) { return {builder_.borrow_tensor(view, name), view}; }

  Use add_constant(const Tensor& tensor, std::string_view name) {
    const TensorId id = builder_.add_tensor(tensor, name);
    return {id, builder_.current().tensor(id).view};
  }

  /// The list that spells out a shape.
  Use add_list(const Dims& dims, std::string_view name) {
    const std::span<const std::int32_t> sizes = dims.shape().stored();
    return add_constant(int32_list({sizes.begin(), sizes.end()}), name);
  }

  /// A copy that lives as long as the graph.
  template <class T>
  std::span<const T> keep(std::span<const T> elements) {
    return builder_.arena().copy(elements);
  }

 private:
  struct State {
    bool defined = false;
    bool shaped = false;
  };

  static bool has_shape(const Operand& operand) {
    const std::vector<std::uint32_t>& sizes = operand.dimensions;
    return !storage_of(operand.type).tensor || (!sizes.empty() && std::ranges::find(sizes, 0U) == sizes.end());
  }

  static Tensor tensor_of(const Operand& operand) {
    const Storage storage = storage_of(operand.type);
    Tensor tensor{storage.element};
    for (const std::uint32_t size : operand.dimensions) {
      tensor.shape.push_back(static_cast<std::int32_t>(std::min<std::int64_t>(size, int32_max)));
    }
    if (operand.type == OperandType::tensor_quant8_symm_per_channel) {
      tensor.scales = operand.channel_scales;
      tensor.quantized_axis = static_cast<int>(operand.channel_dimension);
    } else if (storage.scaling != Storage::Scaling::none ||
               (operand.type == OperandType::tensor_int32 && operand.scale != 0)) {
      tensor.scales = {operand.scale};
    }
    tensor.zero_points.assign(tensor.scales.size(), operand.zero_point);
    tensor.traits.symmetric = storage.scaling == Storage::Scaling::symmetric;
    if (operand.constant()) {
      tensor.contents = operand.value.empty() ? Tensor::Contents::unknown_constant : Tensor::Contents::constant;
      tensor.data = operand.value;
    }
    return tensor;
  }

  static void verify_scales(const Operand& operand, const TensorView& view, const Place& place) {
    if (operand.type == OperandType::tensor_quant8_symm_per_channel &&
        (operand.channel_dimension >= operand.dimensions.size() ||
         operand.channel_scales.size() != operand.dimensions[operand.channel_dimension])) {
      place.refuse(demands::operand_data, "{} ({}) has {} scales for axis {} of {}", operand.channel_scales.size(),
                   operand.channel_dimension, view.shape);
    }
    for (const float scale : view.quantization.scales()) {
      if (!(scale > 0) || std::isinf(scale)) place.refuse(demands::operand_data, "{} ({}) has scale {}", scale);
    }
    const auto [lowest, highest] = integer_bounds(view.type);
    if (const Range allowed = view.symmetric ? Range{} : Range{lowest, highest};
        !allowed.contains(operand.zero_point)) {
      place.refuse(demands::operand_data, "{} ({}) has zero point {}, outside [{}, {}]", operand.zero_point,
                   allowed.min, allowed.max);
    }
  }

  std::vector<TensorId> ports(const std::vector<OperandIndex>& indices) const {
    for (const OperandIndex index : indices) {
      if (find(index) != nullptr) continue;
      throw Error(ErrorCode::damaged, "the model's inputs or outputs include operand " + std::to_string(index) +
                                          ", but it has only " + std::to_string(model_.operands.size()));
    }
    return {indices.begin(), indices.end()};
  }

  const Model& model_;
  GraphBuilder& builder_;
  std::vector<State> states_;
};

}  // namespace opgate::nnapi::detail
