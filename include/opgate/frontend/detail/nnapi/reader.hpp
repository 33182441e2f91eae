#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <opgate/frontend/detail/nnapi/options.hpp>
#include <opgate/frontend/detail/nnapi/signatures.hpp>
#include <opgate/frontend/detail/nnapi/tensors.hpp>
#include <opgate/shape/inferred.hpp>

namespace opgate::nnapi::detail {

/// An operation with its tensors in TFLite's order and its scalars read.
struct Draft {
  OpType type = OpType::unknown;
  Parameters parameters{};
  std::vector<Use> inputs{};
  std::vector<Use> outputs{};
  /// Where each input stood in the operation. One that the converter made counts as the first.
  std::vector<Place> places{};

  void set_input(std::size_t position, const Use& use, const Place& place = {opgate::Operand::input(), "data"}) {
    inputs.resize(std::max(inputs.size(), position + 1));
    places.resize(inputs.size());
    inputs[position] = use;
    places[position] = place;
  }
};

/// Holds an operation's operands against its signature.
class OperationReader {
 public:
  OperationReader(const Operation& operation, const Signature& signature, Tensors& tensors)
      : operation_(operation), signature_(signature), tensors_(tensors), draft_{signature.layer} {}

  Draft read() && {
    read_output(0);
    const std::vector<Slot> slots = slots_of_form();
    if (operation_.inputs.size() > slots.size()) {
      refuse(demands::operand_count, "there are {} inputs, but this form has {}", operation_.inputs.size(),
             slots.size());
    }
    for (std::size_t position = 0; position < slots.size(); ++position) read_input(position, slots[position]);

    const auto [fewest, most] = signature_.outputs;
    std::size_t outputs = operation_.outputs.size() == most ? most : fewest;
    if (draft_.type == OpType::split) outputs = static_cast<std::size_t>(draft_.parameters.count);
    if (operation_.outputs.size() != outputs) {
      refuse(demands::operand_count, "there are {} outputs, not {}", operation_.outputs.size(), outputs);
    }
    for (std::size_t position = 1; position < outputs; ++position) read_output(position);

    if (draft_.parameters.nchw != 0) {
      draft_.inputs[static_cast<std::size_t>(slots[0].input)].view.layout = Layout::nchw;
      draft_.outputs[0].view.layout = Layout::nchw;
    }
    return std::move(draft_);
  }

 private:
  /// No list of axes or sizes is longer, so that none takes long to read.
  static constexpr std::int64_t longest_list = 2 * max_rank;

  std::vector<Slot> slots_of_form() const {
    const std::span<const Slot> form = has_explicit_padding() ? signature_.explicit_inputs : signature_.inputs;
    std::vector<Slot> slots{form.begin(), form.end()};
    if (signature_.operation == OperationType::concatenation && operation_.inputs.size() > slots.size()) {
      slots.insert(slots.begin(), operation_.inputs.size() - slots.size(), form[0]);
      for (std::size_t i = 0; i + 1 < slots.size(); ++i) slots[i].input = static_cast<int>(i);
    }
    return slots;
  }

  /// Where the form with a padding scheme has its layout flag, the other has a number and goes on.
  bool has_explicit_padding() const {
    const auto flag = std::ranges::find(signature_.inputs, Holds::flag, &Slot::holds);
    const auto position = static_cast<std::size_t>(flag - signature_.inputs.begin());
    if (signature_.explicit_inputs.empty() || position + 1 >= operation_.inputs.size()) return false;
    const Operand* operand = tensors_.find(operation_.inputs[position]);
    return operand != nullptr && operand->type != OperandType::boolean;
  }

  bool is_given(const std::vector<OperandIndex>& indices, std::size_t position) const {
    if (position >= indices.size()) return false;
    const Operand* operand = tensors_.find(indices[position]);
    return operand == nullptr || operand->lifetime != Lifetime::no_value;
  }

  /// Makes the operand at `place` the current one.
  void visit(const std::vector<OperandIndex>& indices, const Place& place) {
    place_ = place;
    if (!is_given(indices, place.position.index)) place.refuse(demands::operand_count, "{} ({}) is missing");
    index_ = indices[place.position.index];
    if (tensors_.find(index_) == nullptr) {
      place.refuse(demands::operand_count, "{} ({}) is operand {}, which the model does not have", index_);
    }
    if (!storage_of(operand().type).tensor && !operand().dimensions.empty()) {
      place.refuse(demands::operand_type, "{} ({}) is {}, but has dimensions", name(operand().type));
    }
    tensors_.verify(index_, place);
  }

  const Operand& operand() const { return *tensors_.find(index_); }
  TensorView view() const { return tensors_.use(index_).view; }

  void read_output(std::size_t position) {
    visit(operation_.outputs, {opgate::Operand::output(position), "result"});
    if (draft_.type == OpType::rank) {
      require_type(OperandType::int32);
    } else {
      require_tensor_type();
    }
    if (tensors_.defined(index_)) place_.refuse(demands::data_flow, "{} ({}), operand {}, already has a value", index_);
    draft_.outputs.push_back(tensors_.use(index_));
  }

  void read_input(std::size_t position, const Slot& slot) {
    const bool needed =
        slot.need == Need::required || (slot.need == Need::with_previous && is_given(operation_.inputs, position - 1));
    if (!needed && !is_given(operation_.inputs, position)) return;
    visit(operation_.inputs, {opgate::Operand::input(position), slot.name});
    read_value(slot);
    if (position == 0) admit_data();
    if (slot.input == Slot::nowhere) return;
    const Use use = slot.holds == Holds::element ? as_output_element() : tensors_.use(index_);
    draft_.set_input(static_cast<std::size_t>(slot.input), use, place_);
  }

  void read_value(const Slot& slot) {
    switch (slot.holds) {
      case Holds::tensor:
      case Holds::constant_tensor: return read_tensor(slot);
      case Holds::list:
      case Holds::axes: return read_list(slot);
      case Holds::flag: return read_integer(slot, OperandType::boolean);
      case Holds::real: return read_real(slot, data_.type);
      case Holds::size_or_scale:
        return operand().type == OperandType::int32 ? read_integer(slot) : read_real(slot, data_.type);
      case Holds::element: return is_float(output().type) ? read_real(slot, output().type) : read_integer(slot);
      case Holds::refused: place_.refuse(demands::converter_limit, "{} ({}) must be left out");
      default: return read_integer(slot);
    }
  }

  const TensorView& output() const { return draft_.outputs[0].view; }

  void admit_data() {
    data_ = view();
    if (const Range ranks = signature_.ranks; !ranks.contains(data_.rank())) {
      place_.refuse(demands::converter_limit, "{} ({}) has rank {}, outside [{}, {}]", data_.rank(), ranks.min,
                    ranks.max);
    }
    if (signature_.floats_only && !is_float(data_.type)) {
      place_.refuse(demands::converter_limit, "{} ({}) is {}, not a float tensor", name(operand().type));
    }
  }

  void read_tensor(const Slot& slot) const {
    require_tensor_type();
    if (!tensors_.defined(index_)) place_.refuse(demands::data_flow, "{} ({}), operand {}, has no value yet", index_);
    require_shape(slot);
    if (slot.holds == Holds::constant_tensor) require_constant();
  }

  void read_list(const Slot& slot) const {
    require_type(OperandType::tensor_int32);
    require_value();
    require_shape(slot);
    const TensorView list = view();
    const std::int64_t wanted = slot.entries + slot.entries_per_axis * data_.rank();
    if (wanted > 0 ? list.elements() != wanted : list.elements() > longest_list) {
      place_.refuse(demands::list_length, "{} ({}) has {} entries, {} {}", list.elements(),
                    wanted > 0 ? "not" : "more than", wanted > 0 ? wanted : longest_list);
    }
    if (slot.rank == 2 && list.shape[1] != 2) {
      place_.refuse(demands::list_length, "{} ({}) is {}, not a pair for each axis", list.shape);
    }
    for (std::size_t i = 0; i < list.value_count(); ++i) require_in_range(slot, list.integer(i));
  }

  void read_integer(const Slot& slot, OperandType type = OperandType::int32) {
    require_type(type);
    require_value();
    const std::int64_t value = view().integer();
    require_in_range(slot, value);
    if (slot.integer == &Parameters::activation && !activation_of(value)) {
      place_.refuse(demands::parameter_range, "{} ({}) is {}, which names none", value);
    }
    if (slot.integer != nullptr) draft_.parameters.*slot.integer = static_cast<std::int32_t>(value);
  }

  void read_real(const Slot& slot, DataType beside) {
    const bool is_half = beside == DataType::float16;
    require_type(is_half ? OperandType::float16 : OperandType::float32);
    require_value();
    const Values values = view().values;
    const float value = is_half ? half::to_float(values.load<std::uint16_t>(0)) : values.load<float>(0);
    if (slot.real != nullptr) draft_.parameters.*slot.real = value;
  }

  /// NNAPI passes a quantised value as an INT32, where a layer takes a tensor of its own type.
  Use as_output_element() {
    if (view().type == output().type) return tensors_.use(index_);
    const std::int64_t value = view().integer();
    if (const auto [lowest, highest] = integer_bounds(output().type); value < lowest || value > highest) {
      place_.refuse(demands::parameter_range, "{} ({}) is {}, which {} cannot hold", value, output().type);
    }
    return tensors_.add_constant(Tensor::copy_of(output()).with_shape({}).with_values({value}), place_.name);
  }

  void require_in_range(const Slot& slot, std::int64_t value) const {
    if (slot.holds == Holds::axis || slot.holds == Holds::axes || slot.holds == Holds::new_axis) {
      const int rank = data_.rank() + (slot.holds == Holds::new_axis ? 1 : 0);
      if (opgate::detail::shapes::resolve_axis(value, rank)) return;
      place_.refuse(demands::axis_range, "{} ({}) holds {}, outside [{}, {})", value, -rank, rank);
    }
    if (slot.range.contains(value)) return;
    const bool low = value < slot.range.min;
    place_.refuse(demands::parameter_range, "{} ({}) holds {}, {} {}", value, low ? "less than" : "more than",
                  low ? slot.range.min : slot.range.max);
  }

  void require_type(OperandType type) const {
    if (operand().type == type) return;
    place_.refuse(demands::operand_type, "{} ({}) is {}, not {}", name(operand().type), name(type));
  }

  void require_tensor_type() const {
    const OperandType type = operand().type;
    if (!storage_of(type).tensor) place_.refuse(demands::operand_type, "{} ({}) is {}, not a tensor", name(type));
    if (type == OperandType::tensor_quant16_asymm) {
      place_.refuse(demands::converter_limit, "{} ({}) is {}; use the symmetric type", name(type));
    }
  }

  void require_shape(const Slot& slot) const {
    if (!tensors_.shaped(index_))
      place_.refuse(demands::known_shape, "{} ({}), operand {}, has no known shape", index_);
    if (slot.rank == Slot::any_rank || view().rank() == slot.rank) return;
    place_.refuse(demands::operand_type, "{} ({}) is {}, not of rank {}", view().shape, slot.rank);
  }

  void require_constant() const {
    if (!operand().constant()) place_.refuse(demands::constant_operand, "{} ({}) is not constant");
  }

  void require_value() const {
    require_constant();
    if (operand().value.empty()) place_.refuse(demands::constant_operand, "{} ({}) has no value");
  }

  const Operation& operation_;
  const Signature& signature_;
  Tensors& tensors_;
  Draft draft_;
  TensorView data_{};  // the first input
  OperandIndex index_ = 0;
  Place place_{};
};

}  // namespace opgate::nnapi::detail
