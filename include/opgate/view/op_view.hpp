#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include <opgate/view/attributes.hpp>
#include <opgate/view/context.hpp>
#include <opgate/view/dialect.hpp>
#include <opgate/view/kernel.hpp>
#include <opgate/view/library_options.hpp>
#include <opgate/view/op_set.hpp>
#include <opgate/view/tensor_view.hpp>
#include <opgate/view/tosa_options.hpp>

namespace opgate {

/// Names one of an operator's tensors without pointing at it.
struct Operand {
  enum class Role : std::uint8_t { input, output, intermediate };
  Role role = Role::input;
  std::uint32_t index = 0;

  static constexpr Operand input(std::size_t index = 0) { return {Role::input, static_cast<std::uint32_t>(index)}; }
  static constexpr Operand output(std::size_t index = 0) { return {Role::output, static_cast<std::uint32_t>(index)}; }
  static constexpr Operand intermediate(std::size_t index = 0) {
    return {Role::intermediate, static_cast<std::uint32_t>(index)};
  }

  friend constexpr bool operator==(const Operand&, const Operand&) = default;
};

/// What a rule may know about an operator. It owns nothing. Operands are in the order of its dialect, with
/// absent_tensor for an omitted one.
struct OpView {
  OpType type = OpType::unknown;
  std::span<const TensorView> inputs{};
  std::span<const TensorView> outputs{};
  Kernel kernel{};
  Activation activation = Activation::none;
  Attributes attributes{};
  std::span<const TensorView> intermediates{};
  std::string_view custom_code{};  ///< The name of a CUSTOM operator.
  LibraryOptions library{};
  DialectOptions dialect{};
  const Context* context = nullptr;  ///< Null for an operator on its own.
  bool options_omitted = false;      ///< The file lacks the operator's table of options, so they have their defaults.
  TosaOptions tosa{};

  constexpr const TensorView& input(std::size_t index = 0) const { return at(inputs, index); }
  constexpr const TensorView& output(std::size_t index = 0) const { return at(outputs, index); }

  constexpr const TensorView& operator[](Operand operand) const {
    if (operand.role == Operand::Role::intermediate) return at(intermediates, operand.index);
    return operand.role == Operand::Role::input ? input(operand.index) : output(operand.index);
  }

  /// The operator of this type that a pass has merged into this one, or null.
  constexpr const OpView* absorbed(OpType wanted) const {
    if (context == nullptr) return nullptr;
    for (const OpView* other : context->absorbed) {
      if (other->type == wanted) return other;
    }
    return nullptr;
  }

  /// Where an input or an output comes from and goes to; unknown_flow for an operator on its own.
  constexpr const Flow& flow(Operand operand) const {
    if (context == nullptr || operand.role == Operand::Role::intermediate) return unknown_flow;
    const std::span<const std::int32_t> ids = operand.role == Operand::Role::input ? context->inputs : context->outputs;
    if (operand.index >= ids.size() || ids[operand.index] < 0) return unknown_flow;
    return context->flows[static_cast<std::size_t>(ids[operand.index])];
  }

  /// The operator that writes an input, or null unless that is known and the same target runs it.
  constexpr const OpView* producer(std::size_t index = 0) const { return flow(Operand::input(index)).producer; }

  /// Whether the user keeps operators of this type off the target.
  constexpr bool ignored() const { return context != nullptr && context->ignored; }

  /// The model, if this view stands for that and not for an operator; otherwise null.
  constexpr const Graph* model() const { return context != nullptr ? context->model : nullptr; }

  /// The input that the operator works on: the first, unless a shape or an axis comes before it.
  constexpr Operand data_operand() const {
    if (type == OpType::transpose_conv) return Operand::input(2);
    return Operand::input(type == OpType::split ? 1 : 0);
  }
  /// For the convolutions and FULLY_CONNECTED.
  static constexpr Operand weights_operand() { return Operand::input(1); }
  constexpr Operand bias_operand() const { return Operand::input(type == OpType::transpose_conv ? 3 : 2); }

  constexpr const TensorView& data() const { return (*this)[data_operand()]; }
  constexpr const TensorView& weights() const { return (*this)[weights_operand()]; }
  constexpr const TensorView& bias() const { return (*this)[bias_operand()]; }

  /// The taps of a convolution or a pool, before dilation.
  constexpr Extent kernel_size() const {
    if (!ops::convolutions.contains(type)) return kernel.size;
    return {static_cast<std::int32_t>(weights().height()), static_cast<std::int32_t>(weights().width())};
  }

  /// The padding of a forward convolution or a pool as four numbers. SAME can come to none.
  constexpr Border border() const {
    if (kernel.padding != Padding::same) return kernel.padding == Padding::given ? kernel.border : Border{};
    const Extent size = kernel_size();
    const std::int64_t rows = same_padding(data().height(), dilated(size.h, kernel.dilation.h), kernel.stride.h);
    const std::int64_t columns = same_padding(data().width(), dilated(size.w, kernel.dilation.w), kernel.stride.w);
    return {rows / 2, rows - rows / 2, columns / 2, columns - columns / 2};
  }

 private:
  static constexpr const TensorView& at(std::span<const TensorView> tensors, std::size_t index) {
    return index < tensors.size() ? tensors[index] : absent_tensor;
  }
};

static_assert(std::is_trivially_copyable_v<OpView> && std::is_trivially_copyable_v<TensorView>);

}  // namespace opgate
